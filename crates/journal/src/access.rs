//! Lets the journal into directories whose mode keeps their owner out, for a moment.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use index::Kind;

use crate::Result;
use crate::disk::Disk;

const OWNER: u16 = 0o700;

/// Whether the owner of a directory with this mode cannot look at its entries.
pub(crate) fn is_locked(mode: u16) -> bool {
    mode & 0o500 != 0o500
}

/// The modes that directories are to have in the end. Dropping it sets them too.
pub(crate) struct Access<'a> {
    root: &'a Path,
    modes: BTreeMap<PathBuf, u16>,
}

impl<'a> Access<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, modes: BTreeMap::new() }
    }

    /// Gives the owner all rights to a directory that has this mode. Says whether that was needed and
    /// has worked, once for each directory.
    pub fn open(&mut self, directory: &Path, mode: u16) -> bool {
        mode & OWNER != OWNER
            && self.modes.insert(directory.to_owned(), mode).is_none()
            && self.set_mode(directory, mode | OWNER).is_ok()
    }

    /// Gives a directory this mode as soon as its entries can do without access.
    pub fn settle(&mut self, directory: &Path, mode: u16) -> io::Result<()> {
        self.set_mode(directory, mode | OWNER)?;
        if mode & OWNER == OWNER {
            self.modes.remove(directory);
        } else {
            self.modes.insert(directory.to_owned(), mode);
        }
        Ok(())
    }

    /// Sets the final modes, deepest first, and calls `then` after each.
    pub fn close(&mut self, mut then: impl FnMut(&Path) -> Result<()>) -> Result<()> {
        while let Some((directory, mode)) = self.modes.pop_last() {
            // It may be gone by now, or belong to another user and so never have been opened.
            if self.set_mode(&directory, mode).is_ok() {
                then(&directory)?;
            }
        }
        Ok(())
    }

    fn set_mode(&self, directory: &Path, mode: u16) -> io::Result<()> {
        let mut disk = Disk::open(self.root)?;
        match disk.stamp(directory)? {
            Some(stamp) if stamp.kind == Kind::Directory && stamp.mode == mode => Ok(()),
            Some(stamp) if stamp.kind == Kind::Directory => disk.set_mode(directory, mode),
            _ => Err(io::ErrorKind::NotADirectory.into()),
        }
    }
}

impl Drop for Access<'_> {
    fn drop(&mut self) {
        let _ = self.close(|_| Ok(()));
    }
}
