//! Where a work tree's git folders are.

use std::path::{Path, PathBuf};

use paths::RealPath;

use crate::file::{Links, path_from, read_small};

/// The git folders of a work tree, as its files name them.
#[derive(Debug, PartialEq, Eq)]
pub struct Dirs {
    /// Holds this work tree's index and `HEAD`.
    pub own: PathBuf,
    /// Holds the objects, references, hooks and config. Only a linked worktree's differs from its own.
    pub common: PathBuf,
}

impl Dirs {
    /// The git folders of the work tree that begins at `root`.
    pub fn of(root: &Path) -> Option<Self> {
        let dot_git = root.join(".git");
        if dot_git.is_dir() {
            return Some(Self { own: dot_git.clone(), common: dot_git });
        }
        let own = gitdir_in(&dot_git, Links::Follow)?;
        let common = path_in(&own.join("commondir"), Links::Follow).unwrap_or_else(|| own.clone());
        Some(Self { own, common })
    }
}

/// The real path that the `.git` file of a linked worktree or a submodule names.
pub fn gitdir_in(dot_git: &Path, links: Links) -> Option<PathBuf> {
    beside(dot_git, read_small(dot_git, links)?.strip_prefix(b"gitdir:")?)
}

/// The real path that a file names which holds nothing else, such as `commondir`.
pub fn path_in(file: &Path, links: Links) -> Option<PathBuf> {
    beside(file, &read_small(file, links)?)
}

fn beside(file: &Path, path: &[u8]) -> Option<PathBuf> {
    file.parent()?.join(path_from(path.trim_ascii())).real_path().ok()
}
