//! A real place, what was there when it was resolved, and the ways to read it.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use cap_fs_ext::MetadataExt;
use cap_std::fs::Metadata;
use paths::RealPath;

use crate::handle::{Handle, Missing};
use crate::kind::Kind;
use crate::open::Folder;
use crate::resolve::Resolved;

pub(crate) const CHANGED: &str = "another program changed it meanwhile";

/// Differs whenever a file was written, replaced, created or removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Version(u128);

impl Version {
    /// The version of this and `other` together, in whichever order they are joined.
    #[must_use]
    pub fn join(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    pub(crate) fn of(metadata: Option<&Metadata>) -> Self {
        let Some(found) = metadata else { return Self::default() };
        // Unlike the time of the last write, the time of the last change cannot be set back.
        #[cfg(unix)]
        let changed = (cap_std::fs::MetadataExt::ctime(found), cap_std::fs::MetadataExt::ctime_nsec(found));
        #[cfg(not(unix))]
        let changed = ();
        let facts = (found.dev(), found.ino(), found.len(), found.modified().ok(), changed);
        let mut digest = [0; 16];
        blake3::Hasher::new().update(format!("{facts:?}").as_bytes()).finalize_xof().fill(&mut digest);
        Self(u128::from_le_bytes(digest))
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// A real place, inside the open folder or outside, and what was there when it was resolved.
///
/// It can only be read. Changing it takes a [`Writable`](crate::Writable).
#[derive(Clone, Debug)]
pub struct Target {
    folder: Folder,
    resolved: Resolved,
    seen: Option<Metadata>,
}

impl Target {
    pub(crate) fn new(folder: Folder, resolved: Resolved) -> Self {
        let mut target = Self { folder, resolved, seen: None };
        target.seen = target.parent(Missing::Fail).and_then(|(dir, name)| dir.metadata(name)).unwrap_or(None);
        target
    }

    /// The real, absolute path.
    pub fn path(&self) -> &Path {
        &self.resolved.path
    }

    /// The path from the open folder (empty for the folder itself), or `None` outside it.
    pub fn relative(&self) -> Option<&Path> {
        self.path().strip_prefix(self.folder.path()).ok()
    }

    /// The other paths that led here through links. Programs that go by name see the file under these.
    pub fn aliases(&self) -> &[PathBuf] {
        &self.resolved.aliases
    }

    /// The names that look like a missing one, if there were too many to choose.
    pub fn look_alikes(&self) -> &[PathBuf] {
        &self.resolved.look_alikes
    }

    /// The folder that this target was resolved from.
    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// What was there.
    pub fn kind(&self) -> Kind {
        self.seen.as_ref().map_or(Kind::Missing, |seen| Kind::of(seen.file_type()))
    }

    /// Its size in bytes.
    pub fn size(&self) -> u64 {
        self.seen.as_ref().map_or(0, Metadata::len)
    }

    /// When it was last written.
    pub fn modified(&self) -> Option<SystemTime> {
        Some(self.seen.as_ref()?.modified().ok()?.into_std())
    }

    /// Its permission bits, on systems that have them.
    pub fn mode(&self) -> Option<u32> {
        #[cfg(unix)]
        return self.seen.as_ref().map(|seen| cap_std::fs::MetadataExt::mode(seen) & 0o7777);
        #[cfg(not(unix))]
        return None;
    }

    /// How many further names (hard links) the file has.
    pub fn other_names(&self) -> u64 {
        self.seen.as_ref().filter(|seen| seen.is_file()).map_or(0, |seen| seen.nlink().saturating_sub(1))
    }

    /// The state that it was in.
    pub fn version(&self) -> Version {
        Version::of(self.seen.as_ref())
    }

    /// Opens the regular file that is there now.
    pub fn open(&self) -> io::Result<File> {
        let (dir, name) = self.parent(Missing::Fail)?;
        // Merely opening a device can act on it, so look first.
        Kind::of(dir.0.symlink_metadata(name)?.file_type()).expect_file()?;
        Ok(dir.file(name)?.0)
    }

    /// The file's first bytes, which tell its format.
    pub fn head(&self) -> io::Result<Vec<u8>> {
        const LENGTH: usize = 1024;
        let mut head = Vec::with_capacity(LENGTH);
        self.open()?.take(LENGTH as u64).read_to_end(&mut head)?;
        Ok(head)
    }

    /// The file's bytes, or `FileTooLarge` if they are more than `limit`.
    pub fn read(&self, limit: u64) -> io::Result<Vec<u8>> {
        let too_large =
            || io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {limit} bytes"));
        let file = self.open()?;
        if self.size() > limit {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(self.size() as usize + 1);
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
    }

    /// Where the link points, as it is written.
    pub fn read_link(&self) -> io::Result<PathBuf> {
        let (dir, name) = self.parent(Missing::Fail)?;
        dir.read_link(name)
    }

    /// The names in the directory, sorted.
    pub fn entries(&self) -> io::Result<Vec<(OsString, Kind)>> {
        let mut entries = self.open_dir()?.entries()?;
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(entries)
    }

    /// Fails unless [`write`](crate::Writable::write) may put a file here: the place is free, or has a file that
    /// is not write-protected.
    pub fn check_writable(&self) -> io::Result<()> {
        let Some(seen) = &self.seen else { return Ok(()) };
        self.kind().expect_file()?;
        if seen.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is write-protected"));
        }
        Ok(())
    }

    /// Fails if nothing was there, or if the place cannot be reached.
    pub fn check_exists(&self) -> io::Result<()> {
        if self.seen.is_some() {
            return Ok(());
        }
        self.open().and(Kind::Missing.expect_file())
    }

    /// Fails unless [`move_to`](crate::Writable::move_to) can be expected to work.
    pub fn check_movable_to(&self, to: &Self) -> io::Result<()> {
        self.check_exists()?;
        if to.seen.is_some() && !to.is_respelling_of(self) {
            let why = "the destination exists; give the whole new path, or delete what is there first";
            return Err(io::Error::new(ErrorKind::AlreadyExists, why));
        }
        if to.path().starts_with(self.path()) {
            return Err(io::Error::new(ErrorKind::InvalidInput, "it cannot be moved into itself"));
        }
        Ok(())
    }

    /// Whether this is `other` under a name in other letter case, on a drive that ignores case.
    pub fn is_respelling_of(&self, other: &Self) -> bool {
        let is_entry = matches!(self.kind(), Kind::File | Kind::Dir);
        is_entry
            && self.path() != other.path()
            && self.version() == other.version()
            && self.path().real_path().is_ok_and(|real| real == other.path())
    }

    /// Fails if the directory that holds it cannot be changed, so that it could be neither moved nor deleted.
    pub fn check_removable(&self) -> io::Result<()> {
        #[cfg(unix)]
        {
            use rustix::fs::{Access, AtFlags, accessat};
            accessat(&self.parent(Missing::Fail)?.0.0, ".", Access::WRITE_OK, AtFlags::empty())?;
        }
        Ok(())
    }

    /// Fails if something else is there now than when this was resolved.
    pub fn check_unchanged(&self) -> io::Result<()> {
        self.unchanged().map(drop)
    }

    pub(crate) fn unchanged(&self) -> io::Result<(Arc<Handle>, &OsStr)> {
        let (dir, name) = self.parent(Missing::Fail)?;
        self.check_in(&dir, name)?;
        Ok((dir, name))
    }

    pub(crate) fn check_in(&self, dir: &Handle, name: &OsStr) -> io::Result<()> {
        if Version::of(dir.metadata(name)?.as_ref()) == self.version() {
            return Ok(());
        }
        Err(io::Error::other(CHANGED))
    }

    pub(crate) fn open_dir(&self) -> io::Result<Handle> {
        let (dir, name) = self.parent(Missing::Fail)?;
        dir.dir(name)
    }

    /// The open directory that holds this target, and its name there.
    pub(crate) fn parent(&self, missing: Missing) -> io::Result<(Arc<Handle>, &OsStr)> {
        let (start, way) = match self.relative() {
            Some(relative) => (self.folder.handle().clone(), relative),
            None => Handle::root_of(self.path()).map(|(root, way)| (Arc::new(root), way))?,
        };
        let (Some(above), Some(name)) = (way.parent(), way.file_name()) else {
            return Ok((start, OsStr::new(".")));
        };
        Ok((start.descend(above, missing)?.map_or(start, Arc::new), name))
    }
}
