//! The open folder, reached one directory handle at a time.
//!
//! No link is followed, not even one that stays inside: what the journal knows of a path is about
//! that very path, so a directory that was swapped for a link must not lead a restore elsewhere.
//!
//! Unlike the handles in `folder`, these check how each name is spelt and keep the last directory open, because the
//! journal goes through thousands of stored paths that nobody has resolved.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf};

use cap_fs_ext::{FollowSymlinks, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::fs::OpenOptions;
use dir::{Dir, DirExt};
use index::{Kind, Stamp};

pub(crate) struct Disk {
    root: Handle,
    /// The directory last used. Work goes directory by directory, so this saves most of the walks.
    recent: Option<(PathBuf, Handle)>,
}

struct Handle {
    directory: Dir,
    spelling: Spelling,
}

/// How a directory matches names. If it ignores case, `a` still seems to be there after it was renamed
/// to `A`, and undoing the "new" `A` would remove the only file.
enum Spelling {
    Unknown,
    Exact,
    /// Case is ignored, and these are the true names.
    Loose(HashSet<OsString>),
}

impl Handle {
    fn new(directory: Dir) -> Self {
        Self { directory, spelling: Spelling::Unknown }
    }

    /// Fails with "not found" if the entry that answers to `name` is spelt otherwise.
    fn check_spelling(&mut self, name: &OsStr) -> io::Result<()> {
        match &self.spelling {
            Spelling::Exact => return Ok(()),
            Spelling::Loose(names) if names.contains(name) => return Ok(()),
            Spelling::Loose(_) => {}
            Spelling::Unknown => {
                let cases = [name.to_ascii_uppercase(), name.to_ascii_lowercase()];
                let Some(other) = cases.iter().find(|other| *other != name) else { return Ok(()) };
                if self.directory.symlink_metadata(other).is_err() {
                    self.spelling = Spelling::Exact;
                    return Ok(());
                }
            }
        }
        let names: HashSet<_> = names_in(&self.directory)?;
        let is_there = names.contains(name);
        self.spelling = Spelling::Loose(names);
        if is_there { Ok(()) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    fn open(&mut self, name: &OsStr) -> io::Result<Self> {
        let opened = self.directory.open_dir_nofollow(name).map_err(|error| {
            match self.directory.symlink_metadata(name) {
                Ok(entry) if !entry.is_dir() => io::ErrorKind::NotADirectory.into(),
                _ => error,
            }
        })?;
        self.check_spelling(name).map(|()| Self::new(opened))
    }

    fn stamp(&mut self, name: &OsStr) -> io::Result<Stamp> {
        let metadata = self.directory.symlink_metadata(name)?;
        self.check_spelling(name).map(|()| Stamp::of(&metadata))
    }
}

impl Disk {
    pub fn open(root: &Path) -> io::Result<Self> {
        Ok(Self {
            root: Handle::new(Dir::open_ambient_dir(root, cap_std::ambient_authority())?),
            recent: None,
        })
    }

    /// To be called when entries may have been moved or removed.
    pub fn forget_handles(&mut self) {
        (self.recent, self.root.spelling) = (None, Spelling::Unknown);
    }

    fn handle(&mut self, path: &Path) -> io::Result<&mut Handle> {
        let mut recent = self.recent.take();
        if let Some(recent) = recent.take_if(|(recent, _)| recent.as_os_str() == path.as_os_str()) {
            return Ok(&mut self.recent.insert(recent).1);
        }
        let (mut reached, mut rest) = (None, path);
        if let Some((above, handle)) = recent
            && let Ok(below) = path.strip_prefix(above)
        {
            (reached, rest) = (Some(handle), below);
        }
        for component in rest.components() {
            reached = Some(match component {
                Component::Normal(name) => reached.as_mut().unwrap_or(&mut self.root).open(name)?,
                Component::Prefix(_) => continue,
                // On Windows the root is that of the path's drive.
                Component::RootDir => Self::open(path.ancestors().last().unwrap_or(path))?.root,
                _ => return Err(io::ErrorKind::InvalidInput.into()),
            });
        }
        Ok(match reached {
            Some(directory) => &mut self.recent.insert((path.to_owned(), directory)).1,
            None => &mut self.root,
        })
    }

    pub fn directory(&mut self, path: &Path) -> io::Result<&Dir> {
        Ok(&self.handle(path)?.directory)
    }

    /// The directory that holds `path`, and the name in it.
    pub fn entry<'p>(&mut self, path: &'p Path) -> io::Result<(&Dir, &'p OsStr)> {
        let (parent, name) = split(path)?;
        Ok((self.directory(parent)?, name))
    }

    /// What is at `path`, if anything. An error means that it cannot be told.
    pub fn stamp(&mut self, path: &Path) -> io::Result<Option<Stamp>> {
        let (parent, name) = split(path)?;
        match self.handle(parent).and_then(|parent| parent.stamp(name)) {
            Err(e) if matches!(e.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
            stamp => stamp.map(Some),
        }
    }

    /// When the entry was made, in nanoseconds since 1970, if the file system says.
    pub fn created(&mut self, path: &Path) -> Option<i64> {
        let (parent, name) = self.entry(path).ok()?;
        let created = parent.symlink_metadata(name).ok()?.created().ok()?.into_std();
        Some(created.duration_since(std::time::UNIX_EPOCH).ok()?.as_nanos() as i64)
    }

    pub fn names(&mut self, directory: &Path) -> io::Result<Vec<OsString>> {
        names_in(self.directory(directory)?)
    }

    /// Whether a tool has filled this directory.
    pub fn is_generated(&mut self, directory: &Path) -> bool {
        let Ok((parent, name)) = self.entry(directory) else { return false };
        let has = |path: &Path| parent.symlink_metadata(path).is_ok();
        index::is_generated(
            directory,
            |beside| has(beside.as_ref()),
            |inside| has(&Path::new(name).join(inside)),
        )
    }

    /// Opens the regular file with this stamp for reading.
    pub fn open_file(&mut self, path: &Path, stamp: &Stamp) -> io::Result<File> {
        let (parent, name) = self.entry(path)?;
        // Without `nonblock`, a pipe that has just taken the file's place would never open.
        let file = parent
            .open_with(name, OpenOptions::new().read(true).follow(FollowSymlinks::No).nonblock(true))?;
        let opened = Stamp::of(&file.metadata()?);
        if (opened.kind, opened.inode) != (Kind::File, stamp.inode) {
            return Err(io::ErrorKind::NotFound.into());
        }
        Ok(file.into_std())
    }

    /// Makes a directory and those that lead to it, unless they exist.
    pub fn create_directory(&mut self, deepest: &Path) -> io::Result<()> {
        let mut missing = Vec::new();
        for directory in deepest.ancestors() {
            if self.directory(directory).is_ok() {
                break;
            }
            missing.push(directory);
        }
        for directory in missing.into_iter().rev() {
            let (parent, name) = self.entry(directory)?;
            parent.create_dir(name)?;
        }
        Ok(())
    }

    pub fn link_target(&mut self, path: &Path) -> io::Result<PathBuf> {
        let (parent, name) = self.entry(path)?;
        parent.read_link_contents(name)
    }

    pub fn set_mode(&mut self, path: &Path, mode: u16) -> io::Result<()> {
        let (parent, name) = self.entry(path)?;
        set_mode(parent, name, mode)
    }

    pub fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let (source, name) = self.entry(from)?;
        let source = source.try_clone()?;
        let (parent, new_name) = self.entry(to)?;
        let renamed = dir::retry_while_held(|| source.rename(name, parent, new_name));
        self.forget_handles();
        renamed
    }

    /// The file that another program has open, if `path` is one or belongs to one. A lock file for which
    /// `goes_too` holds does not count.
    pub fn in_use(&mut self, path: &Path, goes_too: impl Fn(&Path) -> bool) -> Option<PathBuf> {
        let (parent, name) = self.entry(path).ok()?;
        let in_use = folder::file_in_use(parent, name, |lock| goes_too(&path.with_file_name(lock)))?;
        Some(path.with_file_name(in_use))
    }
}

fn split(path: &Path) -> io::Result<(&Path, &OsStr)> {
    path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput.into())
}

fn names_in<Names: FromIterator<OsString>>(directory: &Dir) -> io::Result<Names> {
    directory.entries()?.map(|entry| Ok(entry?.file_name())).collect()
}

pub(crate) fn set_mode(parent: &Dir, name: &OsStr, mode: u16) -> io::Result<()> {
    let entry = parent.symlink_metadata(name)?;
    // A link has no mode of its own, and some file systems have the same for all files.
    if entry.is_symlink() || Stamp::of(&entry).mode == mode {
        return Ok(());
    }
    let mut permissions = entry.permissions();
    #[cfg(unix)]
    cap_std::fs::PermissionsExt::set_mode(&mut permissions, mode.into());
    #[cfg(not(unix))]
    permissions.set_readonly(mode & 0o200 == 0);
    parent.set_permissions(name, permissions)
}

/// Whether a file has extended attributes or an access list.
pub(crate) fn has_attributes(_file: &File) -> bool {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    return rustix::fs::flistxattr_query(_file).is_ok_and(|length| length > 0);
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    return false;
}
