//! Spare hard links to the files of git's history, against a command that deletes a repository.
//!
//! Git never rewrites its objects and references in place, so a link is as good as a copy and takes no room.
//! Where the profile is on another drive there are no links, and a loss is only noticed.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use cap_std::fs::Dir;
use index::{Changed, Feed, Index, Kind, Stamp};

use crate::disk::Disk;
use crate::restore::create_directory;
use crate::{CallKind, Journal, Result};

/// What in a git folder is history. Its hooks and config have copies, like all that is guarded.
const HISTORY: [&str; 7] = ["HEAD", "index", "packed-refs", "objects", "refs", "reftable", "logs"];

/// This process's knowledge of the folder's repositories.
pub(crate) struct Repositories {
    feed: Feed,
    git_folders: BTreeSet<PathBuf>,
}

/// A repository as a command found it.
#[derive(Clone, Debug)]
pub struct Repository {
    /// Its `.git`.
    pub path: PathBuf,
    objects: Stamp,
}

impl Repositories {
    pub fn new(index: &Index) -> Self {
        Self { feed: index.follow(|| ()), git_folders: BTreeSet::new() }
    }
}

impl Repository {
    fn at(index: &Index, path: &Path) -> Option<Self> {
        index.stamp(&path.join("HEAD"))?;
        Some(Self { path: path.to_owned(), objects: index.stamp(&path.join("objects"))? })
    }

    fn is(&self, other: &Self) -> bool {
        (self.objects.inode, self.objects.modified) == (other.objects.inode, other.objects.modified)
    }

    /// Whether it is known to have been made since this time, in seconds since 1970.
    pub(crate) fn is_newer_than(&self, time: i64) -> bool {
        self.objects.modified / 1_000_000_000 > time
    }
}

impl Journal {
    /// Brings the links in line with the index, which must be current, and returns the repositories.
    pub(crate) fn link_repositories(&self) -> Result<Vec<Repository>> {
        let (index, mut known) = (self.index(), self.0.repositories.lock());
        let tx = self.store().begin()?;
        // Another command may be half-way through deleting one.
        if tx.open_calls(self.directory())?.iter().all(|call| call.kind != CallKind::Command) {
            let changed = known.feed.take();
            if let Changed::Paths(paths) = &changed {
                let in_git =
                    Vec::from_iter(paths.iter().filter_map(|path| Some((git_folder_of(index, path)?, path))));
                known.git_folders.extend(in_git.iter().map(|(git, _)| git.to_path_buf()));
                if !in_git.is_empty() {
                    let mut spare = self.spare()?;
                    in_git.into_iter().for_each(|(_, path)| drop(spare.update(path)));
                }
            } else {
                known.git_folders = index.git_folders().into_iter().collect();
                let mut spare = self.spare()?;
                spare.prune(Path::new("."));
                let tops = known.git_folders.iter().flat_map(|git| HISTORY.map(|name| git.join(name)));
                tops.for_each(|top| drop(spare.update_all(&top)));
            }
        }
        Ok(known.git_folders.iter().filter_map(|path| Repository::at(index, path)).collect())
    }

    /// Those of the `earlier` repositories that are gone, and were not just moved.
    pub(crate) fn lost_among(&self, mut earlier: Vec<Repository>) -> Vec<Repository> {
        let index = self.index();
        earlier.retain(|old| Repository::at(index, &old.path).is_none_or(|now| !now.is(old)));
        if !earlier.is_empty() {
            let now =
                Vec::from_iter(index.git_folders().iter().filter_map(|path| Repository::at(index, path)));
            earlier.retain(|old| !now.iter().any(|one| one.is(old)));
        }
        earlier
    }

    /// Whether [`bring_back`](Self::bring_back) has anything to go on.
    pub fn has_spare_of(&self, repository: &Repository) -> bool {
        self.spare().is_ok_and(|spare| spare.links.exists(repository.path.join("HEAD")))
    }

    /// Puts back each file of a lost repository's history whose place is free.
    pub fn bring_back(&self, repository: &Repository) -> Result<()> {
        let _tx = self.store().begin()?;
        Ok(self.spare()?.put_back(&repository.path)?)
    }

    fn spare(&self) -> io::Result<Spare<'_>> {
        let path = self.directory().join("repositories");
        crate::store::create_private_directory(&path)?;
        let links = Dir::open_ambient_dir(path, cap_std::ambient_authority())?;
        Ok(Spare { index: self.index(), disk: Disk::open(self.index().root())?, links })
    }
}

/// The git folder whose history holds this path, unless that lies among dependencies.
fn git_folder_of<'a>(index: &Index, path: &'a Path) -> Option<&'a Path> {
    let git = path.ancestors().filter(|above| above.ends_with(".git")).last()?;
    let is_history =
        path.strip_prefix(git).ok()?.iter().next().is_none_or(|top| HISTORY.iter().any(|one| top == *one));
    (is_history && !git.ancestors().skip(1).any(|above| index.is_generated(above))).then_some(git)
}

/// The links, under the paths that their files have in the folder.
struct Spare<'a> {
    index: &'a Index,
    disk: Disk,
    links: Dir,
}

impl Spare<'_> {
    fn update(&mut self, path: &Path) -> io::Result<()> {
        let now = self.index.stamp(path).filter(|stamp| matches!(stamp.kind, Kind::File | Kind::Directory));
        let linked = self.links.symlink_metadata(path).ok().map(|found| Stamp::of(&found));
        match (linked, now) {
            (Some(linked), Some(now))
                if linked.kind == now.kind && (now.kind == Kind::Directory || linked.inode == now.inode) =>
            {
                return Ok(());
            }
            (Some(linked), _) if linked.kind == Kind::Directory => self.links.remove_dir_all(path)?,
            (Some(_), _) => self.links.remove_file(path)?,
            (None, _) => {}
        }
        match now {
            Some(now) if now.kind == Kind::Directory => self.links.create_dir_all(path),
            Some(_) => {
                path.parent()
                    .filter(|parent| !self.links.exists(parent))
                    .map(|parent| self.links.create_dir_all(parent))
                    .transpose()?;
                let (parent, name) = self.disk.entry(path)?;
                parent.hard_link(name, &self.links, path)
            }
            None => Ok(()),
        }
    }

    /// Stops at a drive that takes no links.
    fn update_all(&mut self, top: &Path) -> io::Result<()> {
        match self.update(top) {
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => Err(error),
            _ => (self.index.children(top).into_iter().flatten())
                .try_for_each(|child| self.update_all(&top.join(child.name))),
        }
    }

    /// Drops the links whose files went while no Snotra was looking.
    fn prune(&mut self, directory: &Path) {
        for entry in self.links.read_dir(directory).into_iter().flatten().flatten() {
            let path = directory.strip_prefix(".").unwrap_or(directory).join(entry.file_name());
            match self.index.stamp(&path) {
                None => drop(self.update(&path)),
                Some(stamp) if stamp.kind == Kind::Directory => self.prune(&path),
                Some(_) => {}
            }
        }
    }

    fn put_back(&mut self, directory: &Path) -> io::Result<()> {
        create_directory(&mut self.disk, directory)?;
        for entry in self.links.read_dir(directory)? {
            let entry = entry?;
            let path = directory.join(entry.file_name());
            if entry.file_type()?.is_dir() {
                self.put_back(&path)?;
            } else if self.disk.stamp(&path)?.is_none() {
                let (parent, name) = self.disk.entry(&path)?;
                self.links.hard_link(&path, parent, name)?;
            }
        }
        Ok(())
    }
}
