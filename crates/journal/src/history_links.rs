//! Hard links to the files of git's history.
//!
//! Git never rewrites its objects and references in place, so a link is as good as a copy and takes no room.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use cap_std::ambient_authority;
use dir::Dir;
use index::{Index, Kind, Stamp};

use crate::disk::Disk;
use crate::private::create_private_directory;

/// Where the links of deleted repositories are kept.
pub(crate) const LOST: &str = "lost";

/// What in a git folder says where its branches stand. It cannot be mixed with that of another repository.
const STATE: [&str; 7] = ["HEAD", "index", "packed-refs", "refs", "reftable", "logs", "shallow"];
/// The rest of its history. Its hooks and config have copies, like all that is guarded.
const CONTENT: [&str; 3] = ["objects", "info", "worktrees"];

/// Whether a path in the git folder `git` gets a link.
pub(crate) fn is_history(path: &Path, git: &Path) -> bool {
    let top = path.iter().nth(git.iter().count());
    top.is_none_or(|top| STATE.iter().chain(&CONTENT).any(|name| top == *name))
}

/// The links of a deleted repository, as a git folder.
pub(crate) fn lost(journal: &Path, name: &str) -> PathBuf {
    journal.join(LOST).join(name).join(".git")
}

/// The links, under the paths that their files have in the folder.
pub(crate) struct HistoryLinks<'a> {
    index: &'a Index,
    journal: &'a Path,
    disk: Disk,
    links: Dir,
    /// Whether the links that exist are left alone.
    only_adds: bool,
}

impl<'a> HistoryLinks<'a> {
    pub fn open(index: &'a Index, journal: &'a Path, only_adds: bool) -> io::Result<Self> {
        let path = journal.join("repositories");
        create_private_directory(&path)?;
        let links = Dir::open_ambient_dir(path, ambient_authority())?;
        Ok(Self { index, journal, disk: Disk::open(index.root())?, links, only_adds })
    }

    /// Makes one entry as it is in the folder.
    pub fn update(&mut self, path: &Path) -> io::Result<()> {
        let now = self.index.stamp(path).filter(|stamp| matches!(stamp.kind, Kind::File | Kind::Directory));
        if let Ok(linked) = self.links.symlink_metadata(path).map(|found| Stamp::of(&found)) {
            let is_same =
                |now: Stamp| now.kind == linked.kind && (now.kind != Kind::File || now.inode == linked.inode);
            match linked.kind {
                _ if self.only_adds || now.is_some_and(is_same) => return Ok(()),
                Kind::Directory => self.links.remove_dir_all(path)?,
                _ => self.links.remove_file(path)?,
            }
        }
        match now.map(|now| now.kind) {
            Some(Kind::Directory) => self.links.create_dir_all(path),
            Some(_) => {
                self.disk.entry(path).and_then(|(parent, name)| parent.hard_link(name, &self.links, path))
            }
            None => Ok(()),
        }
    }

    /// Makes all entries as they are in the folder.
    pub fn update_all(&mut self, git_folders: &BTreeSet<PathBuf>) {
        self.prune(Path::new(""));
        for git in git_folders {
            // It fails only on a drive that takes no links.
            let _ = self.update_below(git, git);
        }
    }

    fn update_below(&mut self, path: &Path, git: &Path) -> io::Result<()> {
        if let Err(error) = self.update(path)
            && error.kind() == io::ErrorKind::CrossesDevices
        {
            return Err(error);
        }
        let children = self.index.children(path).into_iter().flatten().map(|child| path.join(child.name));
        children.filter(|child| is_history(child, git)).try_for_each(|child| self.update_below(&child, git))
    }

    /// Drops the links whose files went while no Snotra was looking.
    fn prune(&mut self, directory: &Path) {
        for entry in self.links.read_dir(Path::new(".").join(directory)).into_iter().flatten().flatten() {
            let path = directory.join(entry.file_name());
            match self.index.stamp(&path) {
                None => drop(self.update(&path)),
                Some(stamp) if stamp.kind == Kind::Directory => self.prune(&path),
                Some(_) => {}
            }
        }
    }

    /// Moves a git folder's links to [`lost`], unless another command that ran meanwhile has done so.
    pub fn keep_lost(&self, git: &Path, name: &str) {
        let place = lost(self.journal, name);
        let _ = create_private_directory(&place)
            .and_then(|()| fs::rename(self.journal.join("repositories").join(git), place));
    }

    /// Links them into the folder again. What a new repository has put in their place moves to `replaced-…` in it.
    pub fn put_back(&mut self, git: &Path, name: &str) -> io::Result<()> {
        let links = Dir::open_ambient_dir(lost(self.journal, name), ambient_authority())?;
        let aside = git.join(format!("replaced-{}", crate::clock::now()));
        for top in STATE {
            if self.disk.stamp(&git.join(top))?.is_some() {
                self.disk.create_directory(&aside)?;
                self.disk.rename(&git.join(top), &aside.join(top))?;
            }
        }
        self.fill(git, &links)
    }

    fn fill(&mut self, directory: &Path, links: &Dir) -> io::Result<()> {
        self.disk.create_directory(directory)?;
        for entry in links.entries()? {
            let entry = entry?;
            let path = directory.join(entry.file_name());
            if entry.file_type()?.is_dir() {
                self.fill(&path, &entry.open_dir()?)?;
            } else if self.disk.stamp(&path)?.is_none() {
                let (parent, name) = self.disk.entry(&path)?;
                links.hard_link(name, parent, name)?;
            }
        }
        Ok(())
    }
}
