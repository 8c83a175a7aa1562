//! cap-std's methods that go by path on Windows, on a path that stays whole.
//!
//! That path stays true, since Windows renames no directory that is open without `FILE_SHARE_DELETE`, nor one above it.

use std::ffi::OsString;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use cap_std::AmbientAuthority;
use cap_std::fs::{FileType, Metadata, Permissions};

/// An open directory. What goes by handle is cap-std's own, through `Deref`.
#[derive(Clone, Debug)]
pub struct Dir {
    handle: Arc<cap_std::fs::Dir>,
    /// It starts with `\\?\`, so it may be of any length, and Windows corrects no name in it.
    path: PathBuf,
}

impl Deref for Dir {
    type Target = cap_std::fs::Dir;

    fn deref(&self) -> &Self::Target {
        &self.handle
    }
}

impl Dir {
    pub fn open_ambient_dir(path: impl AsRef<Path>, authority: AmbientAuthority) -> io::Result<Self> {
        let path = path.as_ref().canonicalize()?;
        Ok(Self { handle: cap_std::fs::Dir::open_ambient_dir(&path, authority)?.into(), path })
    }

    /// Its real path, with `\\?\`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    pub fn open_dir(&self, path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { handle: self.handle.open_dir(&path)?.into(), path: self.path.join(path) })
    }

    pub fn entries(&self) -> io::Result<impl Iterator<Item = io::Result<DirEntry>> + use<>> {
        let parent = Arc::new(self.clone());
        Ok(fs::read_dir(&self.path)?.map(move |entry| Ok(DirEntry { parent: parent.clone(), entry: entry? })))
    }

    pub fn read_dir<P: AsRef<Path>>(
        &self,
        path: P,
    ) -> io::Result<impl Iterator<Item = io::Result<DirEntry>> + use<P>> {
        self.open_dir(path)?.entries()
    }

    pub fn create_dir(&self, path: impl AsRef<Path>) -> io::Result<()> {
        self.at(path, |path| fs::create_dir(path))
    }

    pub fn remove_dir(&self, path: impl AsRef<Path>) -> io::Result<()> {
        self.at(path, |path| fs::remove_dir(path))
    }

    pub fn remove_dir_all(&self, path: impl AsRef<Path>) -> io::Result<()> {
        self.at(path, |path| fs::remove_dir_all(path))
    }

    pub fn remove_file(&self, path: impl AsRef<Path>) -> io::Result<()> {
        self.at(path, |path| fs::remove_file(path))
    }

    pub fn rename(&self, from: impl AsRef<Path>, to_dir: &Self, to: impl AsRef<Path>) -> io::Result<()> {
        self.at(from, |from| to_dir.at(to, |to| fs::rename(from, to)))
    }

    pub fn hard_link(&self, from: impl AsRef<Path>, to_dir: &Self, to: impl AsRef<Path>) -> io::Result<()> {
        self.at(from, |from| to_dir.at(to, |to| fs::hard_link(from, to)))
    }

    pub fn read_link_contents(&self, path: impl AsRef<Path>) -> io::Result<PathBuf> {
        self.at(path, |path| fs::read_link(path))
    }

    /// Sets or clears the read-only attribute.
    pub fn set_permissions(&self, path: impl AsRef<Path>, wanted: Permissions) -> io::Result<()> {
        self.at(path, |path| {
            let mut permissions = fs::symlink_metadata(path)?.permissions();
            permissions.set_readonly(wanted.readonly());
            fs::set_permissions(path, permissions)
        })
    }

    /// Acts on the whole path of an entry, while the directory that holds it is open.
    fn at<T>(&self, path: impl AsRef<Path>, act: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let path = path.as_ref();
        if path == Path::new(".") {
            return act(&self.path);
        }
        match path.parent().zip(path.file_name()) {
            Some((parent, name)) if parent.as_os_str().is_empty() => act(&self.path.join(name)),
            Some((parent, name)) => act(&self.open_dir(parent)?.path.join(name)),
            None => Err(io::ErrorKind::InvalidInput.into()),
        }
    }
}

/// What `cap_fs_ext::DirExt` is elsewhere.
pub trait DirExt: Sized {
    fn open_dir_nofollow(&self, path: impl AsRef<Path>) -> io::Result<Self>;
    fn remove_file_or_symlink(&self, path: impl AsRef<Path>) -> io::Result<()>;
    fn symlink(&self, destination: impl AsRef<Path>, path: impl AsRef<Path>) -> io::Result<()>;
}

impl DirExt for Dir {
    fn open_dir_nofollow(&self, path: impl AsRef<Path>) -> io::Result<Self> {
        let handle = cap_fs_ext::DirExt::open_dir_nofollow(&*self.handle, &path)?;
        Ok(Self { handle: handle.into(), path: self.path.join(path) })
    }

    fn remove_file_or_symlink(&self, path: impl AsRef<Path>) -> io::Result<()> {
        use std::os::windows::fs::FileTypeExt;
        self.at(path, |path| {
            // A junction counts as such a link too.
            if fs::symlink_metadata(path)?.file_type().is_symlink_dir() {
                fs::remove_dir(path)
            } else {
                fs::remove_file(path)
            }
        })
    }

    fn symlink(&self, destination: impl AsRef<Path>, path: impl AsRef<Path>) -> io::Result<()> {
        use std::os::windows::fs::{symlink_dir, symlink_file};
        self.at(path, |path| {
            if path.parent().is_some_and(|parent| parent.join(&destination).is_dir()) {
                symlink_dir(destination, path)
            } else {
                symlink_file(destination, path)
            }
        })
    }
}

/// One entry of a listing.
pub struct DirEntry {
    parent: Arc<Dir>,
    entry: fs::DirEntry,
}

impl DirEntry {
    pub fn file_name(&self) -> OsString {
        self.entry.file_name()
    }

    pub fn file_type(&self) -> io::Result<FileType> {
        Ok(Metadata::from_just_metadata(self.entry.metadata()?).file_type())
    }

    /// From the entry itself, since a listing lacks a file's number, and may have an outdated size and time.
    pub fn metadata(&self) -> io::Result<Metadata> {
        self.parent.symlink_metadata(self.file_name())
    }

    pub fn open_dir(&self) -> io::Result<Dir> {
        self.parent.open_dir(self.file_name())
    }
}

/// The number of a directory on its drive, as an inode's is elsewhere.
pub fn number_of(directory: &Path) -> io::Result<u64> {
    let open = Dir::open_ambient_dir(directory, cap_std::ambient_authority())?;
    Ok(cap_fs_ext::MetadataExt::ino(&open.dir_metadata()?))
}
