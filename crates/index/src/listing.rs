//! Reads directories from the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use dir::Dir;

use crate::Stamp;
use crate::tree::Entries;

/// The entries of a directory in the folder.
pub(crate) fn list(root: &Dir, directory: &Path) -> io::Result<Entries> {
    /// The system takes paths of up to 4,096 bytes, or 1,024 on macOS. A longer one is opened in parts.
    const LONGEST_PART: usize = 700;
    let (mut above, mut part) = (None, PathBuf::from("."));
    for name in directory {
        if part.as_os_str().len() > LONGEST_PART {
            above = Some(above.as_ref().unwrap_or(root).open_dir(std::mem::take(&mut part))?);
        }
        part.push(name);
    }
    let listing = above.as_ref().unwrap_or(root).read_dir(part);
    let stamped = listing?.map(|entry| {
        let entry = entry?;
        Ok((entry.file_name().into_boxed_os_str(), Stamp::of(&entry.metadata()?)))
    });
    let has_just_gone =
        |entry: &io::Result<_>| entry.as_ref().is_err_and(|e| e.kind() == io::ErrorKind::NotFound);
    stamped.filter(|entry| !has_just_gone(entry)).collect()
}

/// [`list`] for each directory, on several threads when there are enough of them.
pub(crate) fn list_all(root: &Dir, directories: &[Arc<Path>]) -> Vec<io::Result<Entries>> {
    const WORTH_A_THREAD: usize = 16;
    let list_each =
        |some: &[Arc<Path>]| some.iter().map(|directory| list(root, directory)).collect::<Vec<_>>();
    if directories.len() < 2 * WORTH_A_THREAD {
        return list_each(directories);
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(8);
    let share = directories.len().div_ceil(threads).max(WORTH_A_THREAD);
    thread::scope(|scope| {
        let start = |some| (some, thread::Builder::new().spawn_scoped(scope, move || list_each(some)));
        let started: Vec<_> = directories.chunks(share).map(start).collect();
        started
            .into_iter()
            .flat_map(|(some, thread)| {
                thread.ok().and_then(|t| t.join().ok()).unwrap_or_else(|| list_each(some))
            })
            .collect()
    })
}
