//! Finds what a path means to the caller.
//!
//! The supervisor has the same root and mounts, so only `/proc/self` means something else to it. A path
//! without links is opened in one step. Any other is walked name by name, with the caller's process in the
//! place of `self`. The supervisor's own entries in `/proc`, which are open to it and closed to the command,
//! are refused.

use std::ffi::{OsStr, OsString};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use rustix::fs::{self, AtFlags, CWD, Dir, FileType, Mode, OFlags, ResolveFlags, Statx, StatxFlags};
use rustix::io::{Errno, Result};

use super::caller::Caller;

/// As many links as the kernel follows.
const MOST_LINKS: usize = 40;
const HANDLE: OFlags = OFlags::PATH.union(OFlags::CLOEXEC);

/// A name in an open directory.
pub(super) struct Entry {
    pub directory: OwnedFd,
    /// With its slash at the end, if it had one.
    pub name: OsString,
    pub path: PathBuf,
    /// What is there, if anything.
    pub found: Option<Statx>,
}

/// An open file or directory.
pub(super) struct Object {
    pub handle: OwnedFd,
    pub found: Statx,
    /// What the kernel calls it. For one that was deleted, that is no path to it.
    pub path: PathBuf,
}

/// Where a path leads when its last link is followed too.
pub(super) enum Followed {
    Missing(Entry),
    Found(Object),
}

pub(super) struct Resolver<'a> {
    caller: &'a Caller,
    links: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(caller: &'a Caller) -> Self {
        Self { caller, links: 0 }
    }

    /// The entry that `path` names, from the caller's descriptor `from`.
    pub fn entry(&mut self, from: i32, path: &[u8]) -> Result<Entry> {
        let start = match path.first() {
            None => return Err(Errno::NOENT),
            Some(b'/') => None,
            Some(_) => Some(self.caller.descriptor(from)?),
        };
        self.entry_from(start, path)
    }

    /// What `path` leads to. A link at its end is followed if `follows`, or if a slash comes after it.
    pub fn follow(&mut self, from: i32, path: &[u8], follows: bool) -> Result<Followed> {
        let entry = self.entry(from, path)?;
        self.follow_entry(entry, follows)
    }

    /// Like [`follow`](Self::follow) for something that has to exist, by the flags of a call such as `linkat`.
    pub fn object(&mut self, from: i32, path: &[u8], follows: bool, may_be_empty: bool) -> Result<Object> {
        if path.is_empty() && may_be_empty {
            return Object::new(self.caller.descriptor(from)?);
        }
        match self.follow(from, path, follows)? {
            Followed::Found(object) => Ok(object),
            Followed::Missing(_) => Err(Errno::NOENT),
        }
    }

    fn entry_from(&mut self, start: Option<OwnedFd>, path: &[u8]) -> Result<Entry> {
        let end = path.iter().rposition(|byte| *byte != b'/').map_or(0, |last| last + 1);
        let split = path[..end].iter().rposition(|byte| *byte == b'/').map_or(0, |slash| slash + 1);
        let (above, name, bare): (&[u8], &[u8], &[u8]) =
            if end == 0 { (b"/", b".", b".") } else { (&path[..split], &path[split..], &path[split..end]) };
        let directory = self.directory(start, above)?;
        let found = match describe(&directory, bare) {
            Err(Errno::NOENT) => None,
            found => Some(found?),
        };
        let path = path_of(&directory)?.join(OsStr::from_bytes(bare));
        Ok(Entry { directory, name: OsStr::from_bytes(name).to_owned(), path, found })
    }

    fn directory(&mut self, start: Option<OwnedFd>, path: &[u8]) -> Result<OwnedFd> {
        let mut reached = match start {
            Some(start) if path.is_empty() => return Ok(start),
            Some(start) if !path.starts_with(b"/") => start,
            _ => match open_without_links(CWD, path) {
                Err(Errno::LOOP) => open_without_links(CWD, b"/")?,
                opened => return opened,
            },
        };
        if !path.starts_with(b"/") {
            match open_without_links(&reached, path) {
                Err(Errno::LOOP) => {}
                opened => return opened,
            }
        }
        for name in path.split(|byte| *byte == b'/').filter(|name| !name.is_empty()) {
            let entry = self.entry_from(Some(reached), name)?;
            reached = match self.follow_entry(entry, true)? {
                Followed::Found(object) => object.handle,
                Followed::Missing(_) => return Err(Errno::NOENT),
            };
        }
        Ok(reached)
    }

    fn follow_entry(&mut self, entry: Entry, follows: bool) -> Result<Followed> {
        let Some(found) = entry.found else { return Ok(Followed::Missing(entry)) };
        let name = entry.name.as_bytes();
        let bare = &name[..name.iter().position(|byte| *byte == b'/').unwrap_or(name.len())];
        let wants_directory = bare.len() < name.len();
        let followed = if kind(&found) != FileType::Symlink || !(follows || wants_directory) {
            Followed::Found(Object::at(&entry, bare)?)
        } else {
            self.links += 1;
            if self.links > MOST_LINKS {
                return Err(Errno::LOOP);
            }
            let target = match entry.path.to_str() {
                Some("/proc/self") => self.caller.process()?.to_string().into_bytes(),
                Some("/proc/thread-self") => {
                    format!("{}/task/{}", self.caller.process()?, self.caller.thread).into()
                }
                // A process's links there lead to open files, which need have no path.
                _ if process_of(&entry.path).is_some() => {
                    return Object::new(fs::openat(&entry.directory, name, HANDLE, Mode::empty())?)
                        .map(Followed::Found);
                }
                _ => fs::readlinkat(&entry.directory, bare, [])?.into_bytes(),
            };
            let next = self.entry_from(Some(entry.directory), &target)?;
            self.follow_entry(next, true)?
        };
        match followed {
            Followed::Found(object) if wants_directory && kind(&object.found) != FileType::Directory => {
                Err(Errno::NOTDIR)
            }
            followed => Ok(followed),
        }
    }
}

impl Object {
    pub fn new(handle: OwnedFd) -> Result<Self> {
        Ok(Self { found: describe(&handle, b"")?, path: path_of(&handle)?, handle })
    }

    fn at(entry: &Entry, name: &[u8]) -> Result<Self> {
        let handle = fs::openat(&entry.directory, name, HANDLE | OFlags::NOFOLLOW, Mode::empty())?;
        if name == b"." || name == b".." {
            return Self::new(handle);
        }
        refuse_supervisor_proc_entries(&entry.path)?;
        Ok(Self { found: describe(&handle, b"")?, path: entry.path.clone(), handle })
    }

    /// A path that leads to this very object, for calls that take no handle.
    pub fn link(&self) -> String {
        link_to(&self.handle)
    }

    /// Fails as the kernel would for something that is hidden or read-only for the command.
    pub fn check_mount_is_writable(&self) -> Result<()> {
        let is_read_only = fs::fstatvfs(&self.handle)?.f_flag.contains(fs::StatVfsMountFlags::RDONLY);
        if is_read_only { Err(Errno::ROFS) } else { Ok(()) }
    }

    /// Whether its [`path`](Self::path) is a name that it has lost.
    pub fn is_deleted(&self) -> bool {
        let is_this = |there: Statx| there.stx_ino == self.found.stx_ino;
        self.path.as_os_str().as_bytes().ends_with(b" (deleted)")
            && !fs::statx(CWD, &self.path, AtFlags::SYMLINK_NOFOLLOW, StatxFlags::INO).is_ok_and(is_this)
    }
}

pub(super) fn kind(found: &Statx) -> FileType {
    FileType::from_raw_mode(found.stx_mode.into())
}

fn describe(directory: &OwnedFd, name: &[u8]) -> Result<Statx> {
    let wanted = StatxFlags::TYPE | StatxFlags::MODE | StatxFlags::INO | StatxFlags::NLINK | StatxFlags::GID;
    fs::statx(directory, name, AtFlags::SYMLINK_NOFOLLOW | AtFlags::EMPTY_PATH, wanted)
}

fn open_without_links(from: impl std::os::fd::AsFd, path: &[u8]) -> Result<OwnedFd> {
    fs::openat2(from, path, HANDLE | OFlags::DIRECTORY, Mode::empty(), ResolveFlags::NO_SYMLINKS)
}

pub(super) fn link_to(handle: &OwnedFd) -> String {
    format!("/proc/self/fd/{}", handle.as_raw_fd())
}

fn path_of(handle: &OwnedFd) -> Result<PathBuf> {
    let path = match fs::readlink(link_to(handle), Vec::with_capacity(256)) {
        Err(Errno::NAMETOOLONG) => long_path_of(handle)?,
        path => PathBuf::from(OsString::from_vec(path?.into_bytes())),
    };
    refuse_supervisor_proc_entries(&path)?;
    Ok(path)
}

/// The kernel tells no path of over 4,096 bytes, so this looks for each directory in the one above it.
fn long_path_of(directory: &OwnedFd) -> Result<PathBuf> {
    let (mut names, mut inner) = (Vec::new(), rustix::io::dup(directory)?);
    loop {
        let inode = describe(&inner, b"")?.stx_ino;
        inner = fs::openat(&inner, "..", OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?;
        let entry =
            Dir::read_from(&inner)?.flatten().find(|entry| entry.ino() == inode).ok_or(Errno::NAMETOOLONG)?;
        names.push(OsStr::from_bytes(entry.file_name().to_bytes()).to_owned());
        match fs::readlink(link_to(&inner), []) {
            Err(Errno::NAMETOOLONG) => {}
            top => {
                return Ok([OsString::from_vec(top?.into_bytes())]
                    .into_iter()
                    .chain(names.into_iter().rev())
                    .collect());
            }
        }
    }
}

/// The process or thread whose directory in `/proc` this path is in.
fn process_of(path: &Path) -> Option<u32> {
    path.strip_prefix("/proc").ok()?.iter().next()?.to_str()?.parse().ok()
}

fn refuse_supervisor_proc_entries(path: &Path) -> Result<()> {
    match process_of(path) {
        Some(thread) if Path::new(&format!("/proc/self/task/{thread}")).exists() => Err(Errno::ACCESS),
        _ => Ok(()),
    }
}
