//! All that changes a place.

use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;

use dir::{DirExt, retry_while_held};

use crate::atomic::{Draft, overwrite};
use crate::handle::Missing;
use crate::kind::Kind;
use crate::target::{CHANGED, Target, Version};

/// A target that may be changed. Tools get one from the gate's capability, for a path in their plan.
///
/// Whatever changes it first checks that it is still as it was when it was resolved.
#[derive(Debug)]
pub struct Writable(Target);

/// Declares a target writable. It is for the gate, and clippy bans it in the crates that act for a model.
pub fn writable_unchecked(target: &Target) -> Writable {
    Writable(target.clone())
}

impl Deref for Writable {
    type Target = Target;

    fn deref(&self) -> &Target {
        &self.0
    }
}

impl Writable {
    /// Creates or replaces the file in one step, with any missing parents. It keeps its mode and owner.
    /// A file with hard links is written in place, since a new file would not have its other names.
    pub fn write(&self, mut bytes: &[u8]) -> io::Result<()> {
        self.check_writable()?;
        if self.other_names() == 0 {
            return self.write_from(&mut bytes, None);
        }
        let (dir, name) = self.parent(Missing::Fail)?;
        let (mut file, metadata) = dir.file_to_write(name)?;
        if Version::of(Some(&metadata)) != self.version() {
            return Err(io::Error::other(CHANGED));
        }
        overwrite(&mut file, bytes)
    }

    /// Like [`write`](Self::write), from a reader and with a mode of choice. It also replaces a link
    /// or a write-protected file.
    pub fn write_from(&self, content: &mut dyn Read, mode: Option<u32>) -> io::Result<()> {
        let (dir, name) = self.parent(Missing::Create)?;
        let like = match self.kind() {
            Kind::File => dir.file(name).ok().map(|(file, _)| file),
            _ => None,
        };
        let unreadable_mode = self.mode().filter(|_| self.kind() == Kind::File && like.is_none());
        let draft = Draft::write(&dir, content, like.as_ref(), mode.or(unreadable_mode))?;
        // Windows does not replace a file that is open.
        drop(like);
        if self.kind() == Kind::Missing {
            return draft.create(name);
        }
        draft.sync()?;
        draft.replace(name, || self.check_in(&dir, name))
    }

    /// Creates the directory and any missing parents, unless it is there.
    pub fn create_dir(&self) -> io::Result<()> {
        let (dir, name) = self.parent(Missing::Create)?;
        dir.ensure_dir(name)
    }

    /// Creates a link to `destination` at this free place, with any missing parents.
    pub fn create_link(&self, destination: &Path) -> io::Result<()> {
        let (dir, name) = self.parent(Missing::Create)?;
        dir.create_link(name, destination)
    }

    /// Removes the file, link or empty directory for good.
    pub fn remove(&self) -> io::Result<()> {
        if self.kind() == Kind::Dir {
            let (dir, name) = self.parent(Missing::Fail)?;
            return dir.0.remove_dir(name);
        }
        let (dir, name) = self.unchanged()?;
        retry_while_held(|| dir.0.remove_file_or_symlink(name))
    }

    /// Removes the file, link or whole tree for good.
    pub fn remove_all(&self) -> io::Result<()> {
        let (dir, name) = self.unchanged()?;
        dir.remove_all(name)
    }

    /// Moves this to `to`, whose missing parents are created. It never replaces anything.
    pub fn move_to(&self, to: &Self) -> io::Result<()> {
        let (dir, name) = self.unchanged()?;
        self.check_movable_to(to)?;
        let (new_dir, new_name) = to.parent(Missing::Create)?;
        dir.move_new(name, &new_dir, new_name)
    }
}
