//! Events on macOS and Windows, which arrive some time after the change and so prove nothing.

use std::io;
use std::path::Path;
use std::sync::{Arc, mpsc};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;

use super::WatchEvents;

/// One watcher for the whole folder.
pub(crate) struct Watches {
    /// Without one, the index is only as fresh as its last refresh.
    _watcher: Option<RecommendedWatcher>,
    events: Arc<Mutex<WatchEvents>>,
}

/// Sleeps until there are events.
pub(crate) struct EventWaiter(mpsc::Receiver<()>);

impl Watches {
    pub fn new(root: &Path) -> io::Result<(Self, EventWaiter)> {
        let (ring, bell) = mpsc::sync_channel(1);
        let events = Arc::new(Mutex::new(WatchEvents::default()));
        let (heard, prefix) = (events.clone(), root.to_owned());
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            let inside = event.paths.iter().filter_map(|path| path.strip_prefix(&prefix).ok());
            let mut heard = heard.lock();
            heard.paths.extend(inside.map(Path::to_owned));
            heard.overflowed |= event.need_rescan();
            // A full channel means that the bell is ringing already.
            let _ = ring.try_send(());
        });
        let watcher = watcher.and_then(|mut new| new.watch(root, RecursiveMode::Recursive).map(|()| new));
        Ok((Self { _watcher: watcher.ok(), events }, EventWaiter(bell)))
    }

    /// Always false: changes may go unreported.
    pub fn add(&mut self, _directory: &Arc<Path>) -> bool {
        false
    }

    pub fn remove(&mut self, _directory: &Path) {}

    pub fn drain(&mut self) -> WatchEvents {
        std::mem::take(&mut self.events.lock())
    }
}

impl EventWaiter {
    /// Returns true when there are events, and false when there will be no more.
    pub fn wait(&self) -> bool {
        self.0.recv().is_ok()
    }
}
