//! Which files have arrived in a task's directory.
//!
//! A file is known by its path, size and time of writing. Files that have left stay known for a while, so that an undo
//! which brings them back starts nothing.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, SystemTime};

use folder::{Entry, Kind};
use parking_lot::Mutex;

use crate::open_folder::OpenFolder;

/// A file that was written more recently may still be growing.
const SETTLED: Duration = Duration::from_secs(5);
/// What browsers and other programs call a file until it is whole.
const UNFINISHED: [&str; 5] = ["part", "partial", "crdownload", "download", "tmp"];

/// One file in the directory.
pub(super) struct Present {
    /// Its path from the folder.
    pub path: String,
    pub is_settled: bool,
}

/// The files in and below `directory` that the model may know of, each by the mark under which it is known.
pub(super) fn present(open: &OpenFolder, directory: &str) -> BTreeMap<String, Present> {
    let (Ok(target), Ok(rules)) = (open.folder.resolve(directory), open.rules()) else {
        return BTreeMap::new();
    };
    let found = Mutex::new(BTreeMap::new());
    let visit = |entry: &Entry| {
        if is_provisional(entry.path) || rules.hidden(entry.path, entry.kind == Kind::Dir).is_some() {
            return false;
        }
        if let (Kind::File, Some((size, written))) = (entry.kind, entry.size_and_time()) {
            let path = rules.places().show(entry.path);
            let seconds = written.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
            // A time in the future comes from another computer's clock, and says nothing.
            let is_settled = written.elapsed().map_or(true, |age| age >= SETTLED);
            let mark = blake3::hash(format!("{size} {seconds} {path}").as_bytes()).to_hex()[..16].to_owned();
            found.lock().insert(mark, Present { path, is_settled });
        }
        true
    };
    // A directory that is missing, or has become a link to the outside, has no arrivals.
    if target.path().starts_with(open.folder.path()) {
        let _ = target.walk(|| visit);
    }
    found.into_inner()
}

/// Whether it is a hidden file, an editor's lock file or a download on its way.
fn is_provisional(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with(['.', '~'])
        || ["thumbs.db", "desktop.ini"].contains(&name.as_str())
        || name.rsplit_once('.').is_some_and(|(_, ending)| UNFINISHED.contains(&ending))
}
