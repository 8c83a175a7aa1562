//! Temporarily adds the owner's permission bits to entries that the journal could not otherwise read or
//! change.
//!
//! The true mode is first written to a locked file in the journal. So if the process is killed
//! meanwhile, the next one puts it back.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use index::Kind;

use crate::clock::now_in_nanoseconds;
use crate::disk::Disk;
use crate::private::{create_private_directory, private_file};
use crate::state::{join_paths, split_paths};
use crate::{Journal, Result};

const OWNER: u16 = 0o700;

/// The directory of those files. Each entry of one is `MODE/PATH` and a zero byte.
const TRUE_MODES: &str = "modes";

/// Whether the owner of a directory with this mode cannot look at its entries.
pub(crate) fn is_locked(mode: u16) -> bool {
    mode & 0o500 != 0o500
}

/// The modes that entries are to have in the end. Dropping it sets them too.
pub(crate) struct Access<'a> {
    journal: &'a Journal,
    modes: BTreeMap<PathBuf, u16>,
    log: Option<(PathBuf, File)>,
}

impl<'a> Access<'a> {
    pub fn new(journal: &'a Journal) -> Self {
        Self { journal, modes: BTreeMap::new(), log: None }
    }

    /// Gives the owner all rights to an entry that has this mode. Says whether that was needed and
    /// has worked, once for each entry.
    pub fn open(&mut self, path: &Path, mode: u16) -> bool {
        mode & OWNER != OWNER && !self.modes.contains_key(path) && self.settle(path, mode).is_ok()
    }

    /// Gives an entry this mode as soon as the journal can do without access.
    pub fn settle(&mut self, path: &Path, mode: u16) -> io::Result<()> {
        if mode & OWNER != OWNER || self.modes.contains_key(path) {
            self.write_down(path, mode)?;
            self.modes.insert(path.to_owned(), mode);
        }
        self.set_mode(path, mode | OWNER)
    }

    /// Sets the final modes, deepest first, and calls `then` after each.
    pub fn close(&mut self, mut then: impl FnMut(&Path) -> Result<()>) -> Result<()> {
        while let Some((path, mode)) = self.modes.pop_last() {
            // It may be gone by now, or belong to another user and so never have been opened.
            if self.mode_of(&path) == Some(mode | OWNER) && self.set_mode(&path, mode).is_ok() {
                then(&path)?;
            }
        }
        if let Some((log, _lock)) = self.log.take() {
            let _ = fs::remove_file(log);
        }
        Ok(())
    }

    fn write_down(&mut self, path: &Path, mode: u16) -> io::Result<()> {
        let (_, log) = match &mut self.log {
            Some(log) => log,
            none => {
                let directory = self.journal.directory().join(TRUE_MODES);
                create_private_directory(&directory)?;
                let name = directory.join(format!("{}-{}", std::process::id(), now_in_nanoseconds()));
                let file = private_file().open(&name)?;
                file.lock()?;
                none.insert((name, file))
            }
        };
        log.write_all(&join_paths(&[Path::new(&mode.to_string()).join(path)]))
    }

    fn mode_of(&self, path: &Path) -> Option<u16> {
        Some(Disk::open(self.journal.index().root()).ok()?.stamp(path).ok()??.mode)
    }

    fn set_mode(&self, path: &Path, mode: u16) -> io::Result<()> {
        let mut disk = Disk::open(self.journal.index().root())?;
        match disk.stamp(path)? {
            Some(stamp) if matches!(stamp.kind, Kind::Directory | Kind::File) => disk.set_mode(path, mode),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

impl Drop for Access<'_> {
    fn drop(&mut self) {
        let _ = self.close(|_| Ok(()));
    }
}

impl Journal {
    /// Puts back the modes that a killed process had changed.
    pub(crate) fn restore_true_modes(&self) {
        for entry in fs::read_dir(self.directory().join(TRUE_MODES)).into_iter().flatten().flatten() {
            let Some(log) = File::open(entry.path()).ok().filter(|log| log.try_lock().is_ok()) else {
                continue;
            };
            // On Windows a locked file can be read only through the handle that holds the lock.
            let mut bytes = Vec::new();
            let _ = io::Read::read_to_end(&mut &log, &mut bytes);
            let lines = split_paths(&bytes);
            let parse = |line: &PathBuf| {
                let mut parts = line.iter();
                let mode = parts.next()?.to_str()?.parse().ok()?;
                Some((parts.as_path().to_owned(), mode))
            };
            // An empty one may be just about to be locked.
            if !lines.is_empty() {
                let modes = lines.iter().filter_map(parse).collect();
                drop(Access { journal: self, modes, log: Some((entry.path(), log)) });
            }
        }
    }
}
