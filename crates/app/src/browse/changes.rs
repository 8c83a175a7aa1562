//! Tells a front end that shows the tree which directories have changed.

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};
use std::time::Duration;

use crate::OpenFolder;
use index::Changed;
use parking_lot::Mutex;
use protocol::Event;
use tokio::sync::mpsc;
use tokio::task::AbortHandle;

use super::with_slashes;

/// A build changes files all the time, and the tree need not follow faster than this.
const PAUSE: Duration = Duration::from_millis(200);
/// Past this, listing every open directory again is cheaper than naming them.
const MOST_NAMED: usize = 500;

/// The folders whose changes are being sent.
#[derive(Default)]
pub(crate) struct Followed(Mutex<Vec<(Weak<OpenFolder>, AbortHandle)>>);

impl Followed {
    /// Sends this folder's changes from now on, until it is closed.
    pub(super) fn follow(&self, open: &Arc<OpenFolder>) {
        let (mut followed, folder) = (self.0.lock(), Arc::downgrade(open));
        followed.extract_if(.., |(known, _)| known.strong_count() == 0).for_each(|(_, task)| task.abort());
        if followed.iter().any(|(known, _)| known.ptr_eq(&folder)) {
            return;
        }

        let (wake, mut woken) = mpsc::channel(1);
        let feed = open.index.follow(move || _ = wake.try_send(()));
        open.index.start();
        let events = open.events.clone();
        let task = tokio::spawn(async move {
            while woken.recv().await.is_some() {
                if let Some(directories) = directories(feed.take()) {
                    events.send(Event::FolderChanged { directories });
                }
                tokio::time::sleep(PAUSE).await;
            }
        });
        followed.push((folder, task.abort_handle()));
    }
}

/// The directories to name, where none stands for any; `None` if nothing in the tree has changed.
fn directories(changed: Changed) -> Option<Vec<String>> {
    let Changed::Paths(paths) = changed else { return Some(Vec::new()) };
    let shown = paths.iter().filter(|path| !path.iter().any(|name| name == ".git"));
    let parents: BTreeSet<_> = shown.filter_map(|path| path.parent()).collect();
    match parents.len() {
        0 => None,
        1..=MOST_NAMED => Some(parents.into_iter().map(with_slashes).collect()),
        _ => Some(Vec::new()),
    }
}
