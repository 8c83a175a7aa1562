//! An open directory. Its methods take one name, and none of them follows a link.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf};

use cap_fs_ext::{FollowSymlinks, MetadataExt, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::fs::{Metadata, OpenOptions};
use dir::{Dir, DirExt, retry_while_held};

use crate::kind::Kind;

#[derive(Debug)]
pub(crate) struct Handle(pub Dir);

/// What to do about a directory that is missing on the way down.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Missing {
    Fail,
    Create,
}

impl Handle {
    /// Opens the directory at a real path, one name at a time from the root.
    #[cfg(not(windows))]
    pub fn open(real: &Path) -> io::Result<Self> {
        let (root, below) = Self::root_of(real)?;
        Ok(root.descend(below, Missing::Fail)?.unwrap_or(root))
    }

    /// Opens the directory at a real path in one step: on a share, users often may not open those above their own.
    #[cfg(windows)]
    pub fn open(real: &Path) -> io::Result<Self> {
        let dir = Dir::open_ambient_dir(real, cap_std::ambient_authority())?;
        if paths::plain(dir.path().into()) != real {
            return Err(io::Error::other("a link lies on the way"));
        }
        Ok(Self(dir))
    }

    /// The root of `real`'s drive, and the way from there.
    pub fn root_of(real: &Path) -> io::Result<(Self, &Path)> {
        let root = real.ancestors().last().unwrap_or(real);
        let below = real.strip_prefix(root).map_err(io::Error::other)?;
        Ok((Self(Dir::open_ambient_dir(root, cap_std::ambient_authority())?), below))
    }

    /// Opens the directory at `below`; `None` if that is this directory.
    pub fn descend(&self, below: &Path, missing: Missing) -> io::Result<Option<Self>> {
        let mut reached: Option<Self> = None;
        for name in below.components().map(Component::as_os_str) {
            let parent = reached.as_ref().unwrap_or(self);
            reached = Some(match parent.dir(name) {
                Err(error) if error.kind() == io::ErrorKind::NotFound && missing == Missing::Create => {
                    parent.ensure_dir(name)?;
                    parent.dir(name)?
                }
                opened => opened?,
            });
        }
        Ok(reached)
    }

    pub fn dir(&self, name: &OsStr) -> io::Result<Self> {
        self.0.open_dir_nofollow(name).map(Self)
    }

    pub fn ensure_dir(&self, name: &OsStr) -> io::Result<()> {
        match self.0.create_dir(name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => self.dir(name).map(drop),
            made => made,
        }
    }

    /// Opens a regular file for reading. A pipe that has taken its place does not block.
    pub fn file(&self, name: &OsStr) -> io::Result<(File, Metadata)> {
        self.regular_file(name, OpenOptions::new().read(true))
    }

    /// Opens a regular file that exists, to write in it.
    pub fn file_to_write(&self, name: &OsStr) -> io::Result<(File, Metadata)> {
        self.regular_file(name, OpenOptions::new().write(true))
    }

    fn regular_file(&self, name: &OsStr, options: &mut OpenOptions) -> io::Result<(File, Metadata)> {
        let file = self.0.open_with(name, options.follow(FollowSymlinks::No).nonblock(true))?;
        let metadata = file.metadata()?;
        Kind::of(metadata.file_type()).expect_file()?;
        Ok((file.into_std(), metadata))
    }

    /// Creates a file that did not exist, with `mode` before the umask.
    pub fn create(&self, name: &OsStr, mode: u32) -> io::Result<File> {
        let mut options = OpenOptions::new();
        options.write(true).create_new(true);
        #[cfg(unix)]
        cap_std::fs::OpenOptionsExt::mode(&mut options, mode);
        #[cfg(not(unix))]
        let _ = mode;
        Ok(self.0.open_with(name, &options)?.into_std())
    }

    pub fn metadata(&self, name: &OsStr) -> io::Result<Option<Metadata>> {
        match self.0.symlink_metadata(name) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            found => found.map(Some),
        }
    }

    pub fn read_link(&self, name: &OsStr) -> io::Result<PathBuf> {
        self.0.read_link_contents(name)
    }

    pub fn create_link(&self, name: &OsStr, destination: &Path) -> io::Result<()> {
        #[cfg(not(windows))]
        return self.0.symlink_contents(destination, name);
        #[cfg(windows)]
        return self.0.symlink(destination, name);
    }

    /// The names in this directory, in no order.
    pub fn entries(&self) -> io::Result<Vec<(OsString, Kind)>> {
        let mut entries = Vec::new();
        for entry in self.0.entries()? {
            let entry = entry?;
            // Some file systems leave the type out of a listing.
            let kind = match Kind::of(entry.file_type()?) {
                Kind::Special => entry.metadata().map_or(Kind::Special, |found| Kind::of(found.file_type())),
                known => known,
            };
            entries.push((entry.file_name(), kind));
        }
        Ok(entries)
    }

    pub fn check_listable(&self) -> io::Result<()> {
        self.0.entries().map(drop)
    }

    /// Whether `path` still names this very directory.
    pub fn is_at(&self, path: &Path) -> bool {
        let identity = |dir: &Dir| dir.dir_metadata().map(|found| (found.dev(), found.ino())).ok();
        let there = Dir::open_ambient_dir(path, cap_std::ambient_authority()).ok();
        there.and_then(|there| identity(&there)).is_some_and(|there| Some(there) == identity(&self.0))
    }

    /// Renames, unless `new_name` is taken.
    pub fn rename_new(&self, name: &OsStr, to: &Self, new_name: &OsStr) -> io::Result<()> {
        #[cfg(any(target_os = "linux", target_os = "macos"))]
        {
            use rustix::fs::{RenameFlags, renameat_with};
            use rustix::io::Errno;
            match renameat_with(&self.0, name, &to.0, new_name, RenameFlags::NOREPLACE) {
                // NFS and some FUSE file systems lack the flag.
                Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => {}
                renamed => return Ok(renamed?),
            }
        }
        retry_while_held(|| match to.metadata(new_name)? {
            Some(_) => Err(io::ErrorKind::AlreadyExists.into()),
            None => self.0.rename(name, &to.0, new_name),
        })
    }

    /// Removes a file, a link or a whole tree.
    pub fn remove_all(&self, name: &OsStr) -> io::Result<()> {
        let is_dir = self.0.symlink_metadata(name)?.is_dir();
        retry_while_held(|| {
            if is_dir { self.0.remove_dir_all(name) } else { self.0.remove_file_or_symlink(name) }
        })
    }
}
