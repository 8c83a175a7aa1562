//! Brings the tree in line with the disk, at a cost that follows what has changed.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cap_std::ambient_authority;
use dir::Dir;
use parking_lot::RwLock;

use crate::listing::list_all;
use crate::tree::{Entries, Tree};
use crate::watch::Watches;
use crate::{Changed, Kind, Stamp};

/// Directories listed between two chances for readers to see the tree.
const BATCH: usize = 256;

/// How hard an update looks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// At what the system has reported.
    Events,
    /// Also at everything that the system does not report on.
    Proof,
    /// At every entry.
    Walk,
}

/// The one writer of the tree.
pub(crate) struct Updater {
    root: PathBuf,
    /// Directories that are listed but never entered.
    closed: Vec<PathBuf>,
    tree: Arc<RwLock<Tree>>,
    pub watches: Watches,
    /// The root as it was at the last walk.
    root_stamp: Option<Stamp>,
    /// Directories that give no events or could not be listed.
    unwatched: BTreeSet<Arc<Path>>,
    /// The user's files with several names. A write through a name elsewhere raises no event here.
    linked: BTreeSet<PathBuf>,
    /// Whether a file could have been written through a hard link that is gone again.
    pub may_have_missed_writes: bool,
}

/// One update.
struct Pass<'a> {
    updater: &'a mut Updater,
    root: Dir,
    /// Whether directories that are known already are listed again.
    walking: bool,
    to_list: Vec<Arc<Path>>,
    /// Changed files whose other names have changed with them.
    shared_inodes: HashSet<u64>,
    newly_linked: Vec<PathBuf>,
    changed: Changed,
}

impl Updater {
    pub fn new(root: PathBuf, closed: Vec<PathBuf>, tree: Arc<RwLock<Tree>>, watches: Watches) -> Self {
        let (unwatched, linked) = Default::default();
        Self {
            root,
            closed,
            tree,
            watches,
            root_stamp: None,
            unwatched,
            linked,
            may_have_missed_writes: false,
        }
    }

    /// Updates the tree and says what has changed. Only a folder that cannot be opened is an error.
    pub fn update(&mut self, mut effort: Effort) -> io::Result<Changed> {
        let earlier_root = self.root_stamp.take();
        let heard = self.watches.drain();
        #[cfg(not(windows))]
        let root_stamp =
            Stamp::of(&cap_std::fs::Metadata::from_just_metadata(std::fs::metadata(&self.root)?));
        #[cfg(windows)]
        let root_stamp = Stamp::of(&Dir::open_ambient_dir(&self.root, ambient_authority())?.dir_metadata()?);
        if heard.overflowed || earlier_root != Some(root_stamp) {
            effort = Effort::Walk;
        }
        self.may_have_missed_writes =
            effort != Effort::Walk && (self.may_have_missed_writes || heard.has_transient_names);
        let mut to_list = heard.unwatched;
        let mut linked = Vec::new();
        match effort {
            Effort::Events => {}
            Effort::Proof => {
                to_list.extend(self.unwatched.iter().cloned());
                linked.extend(self.linked.iter().cloned());
            }
            Effort::Walk => to_list = vec![Path::new("").into()],
        }
        let mut changed = if earlier_root.is_none() { Changed::Everything } else { Changed::nothing() };
        if !(heard.paths.is_empty() && to_list.is_empty() && linked.is_empty()) {
            let mut pass = Pass {
                root: Dir::open_ambient_dir(&self.root, ambient_authority())?,
                updater: self,
                walking: effort == Effort::Walk,
                to_list,
                shared_inodes: HashSet::new(),
                newly_linked: Vec::new(),
                changed,
            };
            heard.paths.iter().for_each(|path| pass.look_at(path, true));
            linked.iter().for_each(|path| pass.look_at(path, false));
            pass.list_directories();
            pass.follow_hard_links();
            changed = pass.changed;
        }
        // Set last, so that after an error the next update walks for the events taken here.
        self.root_stamp = Some(root_stamp);
        Ok(changed)
    }
}

impl Pass<'_> {
    /// Looks at one entry. A file that was `reported` counts as changed whatever its stamp says.
    fn look_at(&mut self, path: &Path, reported: bool) {
        let Some(parent) = path.parent().filter(|parent| self.updater.tree.read().entries(parent).is_some())
        else {
            return;
        };
        let now = match self.root.symlink_metadata(path) {
            Ok(metadata) => Some(Stamp::of(&metadata)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(_) => return self.to_list.push(parent.into()),
        };
        let earlier = self.updater.tree.write().set_stamp(path, now);
        self.compare(|| path.to_owned(), earlier.as_ref(), now.as_ref(), reported);
    }

    /// Draws the consequences of one entry's earlier and present stamp.
    fn compare(
        &mut self,
        path: impl Fn() -> PathBuf,
        earlier: Option<&Stamp>,
        now: Option<&Stamp>,
        reported: bool,
    ) {
        let is_same = match (earlier, now) {
            (Some(earlier), Some(now)) => !reported && now.proves_unchanged_since(earlier),
            (earlier, now) => earlier.is_none() && now.is_none(),
        };
        let directory = |stamp: Option<&Stamp>| stamp.filter(|s| s.kind == Kind::Directory).map(|s| s.inode);
        if directory(earlier).is_some() && directory(earlier) != directory(now) {
            self.forget(&path());
        }
        if directory(now).is_some() && (self.walking || !is_same) {
            self.to_list.push(path().into());
        }
        if is_same {
            return;
        }
        self.changed.add(&path);
        let linked =
            |stamp: Option<&Stamp>| stamp.filter(|s| s.kind == Kind::File && s.linked).map(|s| s.inode);
        if !self.walking {
            self.shared_inodes.extend(linked(earlier).into_iter().chain(linked(now)));
        }
        match (linked(earlier), linked(now)) {
            (None, Some(_)) => self.newly_linked.push(path()),
            (Some(_), None) => drop(self.updater.linked.remove(&path())),
            _ => {}
        }
    }

    /// Drops all that is known below a directory.
    fn forget(&mut self, top: &Path) {
        let tree = self.updater.tree.clone();
        let directories: Vec<_> = tree.read().directories(top).map(|(path, _)| path.clone()).collect();
        for directory in directories {
            self.updater.watches.remove(&directory);
            for (name, stamp) in tree.write().set_entries(&directory, None).into_iter().flatten() {
                self.changed.add(|| directory.join(&*name));
                if stamp.linked {
                    self.updater.linked.remove(&directory.join(&*name));
                    self.shared_inodes.insert(stamp.inode);
                }
            }
        }
    }

    fn list_directories(&mut self) {
        while !self.to_list.is_empty() {
            let mut batch = self.to_list.split_off(self.to_list.len().saturating_sub(BATCH));
            batch.sort();
            batch.dedup();
            batch.retain(|directory| self.start_watching(directory));
            for (directory, entries) in batch.iter().zip(list_all(&self.root, &batch)) {
                match entries {
                    Ok(entries) => self.merge(directory, entries),
                    Err(_) => {
                        if self.updater.tree.read().entries(directory).is_some() {
                            self.changed.add(|| directory.to_path_buf());
                        }
                        self.forget(directory);
                        self.updater.unwatched.insert(directory.clone());
                    }
                }
            }
        }
    }

    fn is_to_be_entered(&self, directory: &Path) -> bool {
        let is_directory = directory.as_os_str().is_empty()
            || self.updater.tree.read().stamp(directory).is_some_and(|stamp| stamp.kind == Kind::Directory);
        is_directory && !self.updater.closed.iter().any(|closed| closed == directory)
    }

    /// The watch comes before the listing, so that no change falls between the two.
    fn start_watching(&mut self, directory: &Arc<Path>) -> bool {
        let is_wanted = self.is_to_be_entered(directory);
        if !is_wanted || self.updater.watches.add(directory) {
            self.updater.unwatched.remove(directory);
        } else {
            self.updater.unwatched.insert(directory.clone());
        }
        is_wanted
    }

    fn merge(&mut self, directory: &Arc<Path>, entries: Entries) {
        if !self.is_to_be_entered(directory) {
            return self.updater.watches.remove(directory);
        }
        let tree = self.updater.tree.clone();
        let mut differences = Vec::new();
        {
            let tree = tree.read();
            let known = tree.entries(directory);
            if known.is_none() && directory.parent().is_some() {
                self.changed.add(|| directory.to_path_buf());
            }
            for (name, now) in &entries {
                let earlier = known.and_then(|known| known.get(name)).copied();
                if now.kind == Kind::Directory || !earlier.is_some_and(|e| now.proves_unchanged_since(&e)) {
                    differences.push((name.clone(), earlier, Some(*now)));
                }
            }
            let gone = known.into_iter().flatten().filter(|(name, _)| !entries.contains_key(*name));
            differences.extend(gone.map(|(name, earlier)| (name.clone(), Some(*earlier), None)));
        }
        tree.write().set_entries(directory, Some(entries));
        for (name, earlier, now) in differences {
            self.compare(|| directory.join(&*name), earlier.as_ref(), now.as_ref(), false);
        }
    }

    fn follow_hard_links(&mut self) {
        let tree = self.updater.tree.clone();
        if !self.shared_inodes.is_empty() {
            let names = tree.read().names_of(|inode| self.shared_inodes.contains(&inode));
            names.iter().for_each(|path| self.look_at(path, false));
            self.list_directories();
        }
        // Package managers link whole dependency folders; looking at those each time would be a walk.
        let tree = tree.read();
        let is_the_users = |path: &PathBuf| !path.ancestors().skip(1).any(|above| tree.is_generated(above));
        self.updater.linked.extend(self.newly_linked.drain(..).filter(is_the_users));
    }
}
