//! Opening a folder.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use catalogue::t;
use paths::RealPath;

use crate::handle::Handle;

/// The one folder that a chat works in. Clones share its open directory.
#[derive(Clone, Debug)]
pub struct Folder {
    path: Arc<Path>,
    home: Option<Arc<Path>>,
    handle: Arc<Handle>,
}

/// Why a folder cannot be opened. Its text is for the user.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// There is nothing at this path.
    #[error("{}", t!("folder-missing", path = shown(.0)))]
    Missing(PathBuf),
    /// The path names a file.
    #[error("{}", t!("folder-is-a-file", path = shown(.0)))]
    NotAFolder(PathBuf),
    /// The home folder, or a folder that contains it.
    #[error("{}", t!("folder-is-home", path = shown(.0)))]
    Home(PathBuf),
    /// The root of a drive.
    #[error("{}", t!("folder-is-root", path = shown(.0)))]
    Root(PathBuf),
    /// The system refused.
    #[error("{}", t!("folder-unreadable", path = shown(.0), cause = .1.to_string()))]
    Unreadable(PathBuf, io::Error),
}

fn shown(path: &Path) -> String {
    path.display().to_string()
}

impl Folder {
    /// Opens the folder at `path` for the current user.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        Self::open_with_home(path, std::env::home_dir().as_deref())
    }

    /// Opens the folder at `path` for a user whose home folder is `home`.
    pub fn open_with_home(path: impl AsRef<Path>, home: Option<&Path>) -> Result<Self, OpenError> {
        let given = path.as_ref();
        let refused = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => OpenError::Missing(given.into()),
            io::ErrorKind::NotADirectory => OpenError::NotAFolder(given.into()),
            _ => OpenError::Unreadable(given.into(), error),
        };
        let path = given.real_path().map_err(refused)?;
        let home = home.map(|home| home.real_path().unwrap_or_else(|_| home.into()));
        if path.parent().is_none() {
            return Err(OpenError::Root(path));
        }
        if home.as_ref().is_some_and(|home| home.starts_with(&path)) {
            return Err(OpenError::Home(path));
        }
        let handle = Handle::open(&path).map_err(refused)?;
        handle.check_listable().map_err(refused)?;
        Ok(Self { path: path.into(), home: home.map(Arc::from), handle: Arc::new(handle) })
    }

    /// The folder's real path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The real path of the user's home folder, if there is one.
    pub fn home(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    /// Whether it has not been moved or removed. Rules belong to the folder's path, so they say nothing about a folder that has left it.
    pub fn is_in_place(&self) -> bool {
        self.handle.is_at(&self.path)
    }

    pub(crate) fn handle(&self) -> &Arc<Handle> {
        &self.handle
    }
}
