//! Notices a command that deletes a git repository, and brings the history back from [spare
//! links](crate::history_links).

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use index::{Changed, Feed, Index};

use crate::history_links::{self, HistoryLinks};
use crate::{Journal, Result};

/// This process's knowledge of the folder's repositories.
pub(crate) struct Repositories {
    feed: Feed,
    git_folders: BTreeSet<PathBuf>,
    /// The paths whose links may be out of date.
    due: BTreeSet<PathBuf>,
}

/// A repository as a command found it.
#[derive(Clone, Debug)]
pub struct Repository {
    /// Its `.git`.
    pub path: PathBuf,
    /// The inode of its `objects` and when that was made, which a move does not change.
    identity: (u64, i64),
}

impl Repositories {
    pub fn new(index: &Index) -> Self {
        Self { feed: index.follow(|| ()), git_folders: BTreeSet::new(), due: BTreeSet::new() }
    }
}

impl Repository {
    fn at(index: &Index, path: &Path) -> Option<Self> {
        index.stamp(&path.join("HEAD"))?;
        let objects = index.stamp(&path.join("objects"))?;
        index.children(&path.join("objects")).filter(|children| !children.is_empty())?;
        Some(Self { path: path.to_owned(), identity: (objects.inode, objects.modified) })
    }

    /// Whether it is known to have been made after this time.
    pub fn is_newer_than(&self, time: SystemTime) -> bool {
        UNIX_EPOCH + Duration::from_nanos(self.identity.1 as u64) > time
    }

    /// What its links are called once it is lost.
    fn name(&self) -> String {
        format!("{}-{}", self.identity.0, self.identity.1)
    }
}

impl Journal {
    /// Brings the links in line with the index, which must be current, and returns the repositories.
    pub(crate) fn link_repositories(&self) -> Result<Vec<Repository>> {
        let (index, known) = (self.index(), &mut *self.0.repositories.lock());
        let tx = self.store().begin()?;
        // Another command may be half-way through deleting one.
        let only_adds = tx.open_calls(self.directory())?.iter().any(|call| call.kind.is_command());
        let history_links = || HistoryLinks::open(index, self.directory(), only_adds);
        match known.feed.take() {
            Changed::Everything => {
                known.git_folders = index.git_folders().collect();
                history_links()?.update_all(&known.git_folders);
            }
            Changed::Paths(paths) => {
                for path in paths {
                    let Some(git) = index.git_folder_of(&path) else { continue };
                    known.git_folders.insert(git.to_owned());
                    known.due.extend(history_links::is_history(&path, git).then(|| path.clone()));
                }
            }
        }
        if !known.due.is_empty() {
            let mut history_links = history_links()?;
            // Where there can be no link, a loss is only noticed.
            known.due.retain(|path| history_links.update(path).is_ok() && only_adds);
        }
        Ok(known.git_folders.iter().filter_map(|path| Repository::at(index, path)).collect())
    }

    /// Those of the `earlier` repositories that are gone, and were not just moved. Their links are put out of the
    /// way of further commands.
    pub(crate) fn lost_among(&self, mut earlier: Vec<Repository>) -> Result<Vec<Repository>> {
        let index = self.index();
        let is_at = |path: &Path, old: &Repository| {
            Repository::at(index, path).is_some_and(|now| now.identity == old.identity)
        };
        earlier.retain(|old| !is_at(&old.path, old) && !index.git_folders().any(|path| is_at(&path, old)));
        for lost in &earlier {
            HistoryLinks::open(index, self.directory(), true)?.keep_lost(&lost.path, &lost.name());
        }
        Ok(earlier)
    }

    /// Whether [`bring_back`](Self::bring_back) has anything to go on.
    pub fn can_bring_back(&self, lost: &Repository) -> bool {
        history_links::lost(self.directory(), &lost.name()).join("HEAD").exists()
    }

    /// Puts a lost repository's history back.
    pub fn bring_back(&self, lost: &Repository) -> Result<()> {
        let _tx = self.store().begin()?;
        Ok(HistoryLinks::open(self.index(), self.directory(), true)?.put_back(&lost.path, &lost.name())?)
    }
}
