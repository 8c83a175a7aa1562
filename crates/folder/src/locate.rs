//! From a path that somebody has written to the [`Target`] that it names.

use std::io;
use std::path::Path;

use crate::open::Folder;
use crate::resolve::{LastLink, Resolved, resolve};
use crate::target::Target;

impl Folder {
    /// What `path` names, with every link followed. It may be relative to the folder, absolute or
    /// start with `~`, and need not exist.
    ///
    /// An error never tells anything about the files on the way, so it may be shown before any rule
    /// was applied: what cannot be reached is a target too, which fails when it is used.
    pub fn resolve(&self, path: impl AsRef<Path>) -> io::Result<Target> {
        self.follow(path.as_ref(), LastLink::Follow)
    }

    /// Like [`resolve`](Self::resolve), but a link at the end is itself the target, as it is for
    /// moving and deleting.
    pub fn resolve_entry(&self, path: impl AsRef<Path>) -> io::Result<Target> {
        self.follow(path.as_ref(), LastLink::Keep)
    }

    /// Exactly this place: a real path, or a path relative to the folder without `..`. No link is
    /// followed, and no name is corrected.
    pub fn at(&self, path: impl AsRef<Path>) -> io::Result<Target> {
        self.check_in_place()?;
        Ok(Target::new(self.clone(), Resolved::exactly(&self.path().join(path))?))
    }

    fn follow(&self, path: &Path, last: LastLink) -> io::Result<Target> {
        self.check_in_place()?;
        let absolute = match (path.strip_prefix("~"), self.home()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.path().join(path),
        };
        Ok(Target::new(self.clone(), resolve(self.path(), &absolute, last)?))
    }

    fn check_in_place(&self) -> io::Result<()> {
        if self.is_in_place() {
            return Ok(());
        }
        Err(io::Error::other("the open folder was moved or removed; the user has to open it again"))
    }
}
