//! The documents that are being looked at, so that the next page or the next cells need no second parse.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use folder::Version;
use parking_lot::Mutex;
use preview::Document;
use protocol::preview::Source;

use crate::OpenFolder;

/// Enough for the three sides of a review.
const MOST: usize = 3;
/// A document that is not asked for in this time gives its memory back.
const KEPT_FOR: Duration = Duration::from_secs(180);

/// The latest is last.
#[derive(Default)]
pub(crate) struct KeptPreviews(Arc<Mutex<Vec<Kept>>>);

struct Kept {
    folder: PathBuf,
    source: Source,
    version: Version,
    document: Arc<Document>,
    used: Instant,
}

impl Kept {
    fn is(&self, open: &OpenFolder, source: &Source) -> bool {
        self.folder == open.folder.path() && self.source == *source
    }
}

impl KeptPreviews {
    pub(super) fn get(&self, open: &OpenFolder, source: &Source, version: Version) -> Option<Arc<Document>> {
        let mut all = self.0.lock();
        let kept = all.iter_mut().find(|kept| kept.is(open, source) && kept.version == version)?;
        kept.used = Instant::now();
        Some(kept.document.clone())
    }

    pub(super) fn forget(&self, open: &OpenFolder, source: &Source) {
        self.0.lock().retain(|kept| !kept.is(open, source));
    }

    pub(super) fn keep(&self, open: &OpenFolder, source: Source, version: Version, document: &Arc<Document>) {
        if !document.has_parts() {
            return;
        }
        self.forget(open, &source);
        let (folder, mut all) = (open.folder.path().to_owned(), self.0.lock());
        all.sort_by_key(|kept| kept.used);
        all.push(Kept { folder, source, version, document: document.clone(), used: Instant::now() });
        if all.len() > MOST {
            all.remove(0);
        }
        let (all, document) = (self.0.clone(), Arc::downgrade(document));
        tokio::spawn(async move {
            while document.strong_count() > 0 {
                tokio::time::sleep(KEPT_FOR).await;
                all.lock().retain(|kept| kept.used.elapsed() < KEPT_FOR);
            }
        });
    }
}
