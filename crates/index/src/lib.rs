//! One live index of the open folder.
//!
//! An [`Index`] knows every entry, also in `.git` and in dependency folders. It is filled in the
//! background and follows the system's events; [`Index::refresh`] proves it current. The journal
//! and the file tree follow it through a [`Feed`], the sandbox asks it for the [`Protected`] paths,
//! and completion uses [`Index::find`].
//!
//! Paths are relative to the folder unless they are called real. The index reads no file's content
//! and enters no link. Methods that say they wait are not for an async thread.

mod feed;
mod find;
mod generated;
mod links;
mod listing;
mod protected;
mod stamp;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod tree;
mod update;
mod watch;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Once, Weak};
use std::thread;
use std::time::Duration;

use parking_lot::{Mutex, RwLock};
use policy::Rules;

use feed::Unread;
pub use feed::{Changed, Feed};
pub use find::Found;
pub use generated::{is_dependency, is_generated};
pub use links::Link;
pub use protected::Protected;
use protected::ProtectedList;
pub use stamp::{Kind, Stamp};
use tree::Tree;
use update::{Effort, Updater};
use watch::{EventWaiter, Watches};

/// How long the background thread lets events gather before it looks at them.
const GATHER: Duration = Duration::from_millis(50);

/// The live index of one folder. Clones share it.
#[derive(Clone)]
pub struct Index(Arc<Shared>);

struct Shared {
    root: PathBuf,
    closed: Vec<PathBuf>,
    tree: Arc<RwLock<Tree>>,
    updater: Mutex<Option<Updater>>,
    feeds: Mutex<Vec<Weak<Unread>>>,
    protected: Mutex<Option<ProtectedList>>,
    started: Once,
    complete: AtomicBool,
    changes_seen: AtomicU64,
}

/// How far the first walk has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The entries known so far.
    pub entries: usize,
    /// Whether that is all of them.
    pub complete: bool,
}

/// One entry of a directory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Child {
    /// Its name.
    pub name: OsString,
    /// Its kind, size and times.
    pub stamp: Stamp,
}

impl Index {
    /// An index of the folder at the real path `root`, which costs nothing until it is first used.
    /// It does not enter the `closed` directories (real paths), such as a profile in the folder.
    pub fn new(root: &Path, closed: &[&Path]) -> Self {
        Self(Arc::new(Shared {
            root: root.to_owned(),
            closed: closed
                .iter()
                .filter_map(|path| path.strip_prefix(root).ok())
                .map(Path::to_owned)
                .collect(),
            tree: Arc::default(),
            updater: Mutex::default(),
            feeds: Mutex::default(),
            protected: Mutex::default(),
            started: Once::new(),
            complete: AtomicBool::new(false),
            changes_seen: AtomicU64::new(0),
        }))
    }

    /// The folder's real path.
    pub fn root(&self) -> &Path {
        &self.0.root
    }

    /// Whether the index stays out of this directory.
    pub fn is_closed(&self, directory: &Path) -> bool {
        self.0.closed.iter().any(|closed| closed == directory)
    }

    /// Begins the first walk in the background, unless that has happened. Returns at once.
    pub fn start(&self) {
        self.0.started.call_once(|| {
            let index = self.clone();
            // Whatever fails here fails again in `refresh`, where there is somebody to tell.
            let _ = thread::Builder::new().name("index".into()).spawn(move || index.update(Effort::Events));
        });
    }

    /// How far the first walk has come.
    pub fn progress(&self) -> Progress {
        Progress { complete: self.0.complete.load(Ordering::Acquire), entries: self.0.tree.read().len() }
    }

    /// A number that grows whenever the index has found a change. It proves nothing, and costs nothing.
    pub fn changes_seen(&self) -> u64 {
        self.0.changes_seen.load(Ordering::Acquire)
    }

    /// Waits until the index and every [`Feed`] hold all changes made before this call.
    pub fn refresh(&self) -> io::Result<()> {
        self.update(Effort::Proof)
    }

    /// Like [`refresh`](Self::refresh), and also finds a write through a hard link that was removed
    /// again, of which no event names the file. That takes a walk, so it is done only if events hint
    /// at such a link and there are at most `most_entries`. Returns false if a doubt remains.
    pub fn refresh_thoroughly(&self, most_entries: usize) -> io::Result<bool> {
        self.refresh()?;
        if !self.0.updater.lock().as_ref().is_some_and(|updater| updater.may_have_missed_writes) {
            return Ok(true);
        }
        let is_affordable = self.progress().entries <= most_entries;
        if is_affordable {
            self.update(Effort::Walk)?;
        }
        Ok(is_affordable)
    }

    /// A new feed of changes. `wake` is called, on any thread, whenever there is more in it; it must
    /// return at once and not use the index.
    pub fn follow(&self, wake: impl Fn() + Send + Sync + 'static) -> Feed {
        let unread = Arc::new(Unread::new(wake));
        self.0.feeds.lock().push(Arc::downgrade(&unread));
        Feed(unread)
    }

    /// The paths that `rules` protect, proven current, parents first. Below a listed directory, only
    /// entries that are protected otherwise are listed. Waits for the first walk.
    pub fn protected(&self, rules: &Rules) -> io::Result<Arc<[Protected]>> {
        self.refresh().map(|()| self.protected_as_known(rules))
    }

    /// [`protected`](Self::protected) for a caller that has just refreshed, which can be a walk.
    pub fn protected_as_known(&self, rules: &Rules) -> Arc<[Protected]> {
        let mut list = self.0.protected.lock();
        let list = list.get_or_insert_with(|| ProtectedList::new(self.follow(|| ())));
        list.current(&self.0.root, &self.0.tree, rules)
    }

    /// The entries of a directory by name, or `None` if the index does not know them (yet).
    pub fn children(&self, directory: &Path) -> Option<Vec<Child>> {
        self.start();
        let tree = self.0.tree.read();
        let entries = tree.entries(directory)?.iter();
        Some(entries.map(|(name, stamp)| Child { name: name.into(), stamp: *stamp }).collect())
    }

    /// What the index knows of one entry.
    pub fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.0.tree.read().stamp(path).copied()
    }

    /// Whether this directory is a repository's store, a dependency folder or a build folder.
    pub fn is_generated(&self, directory: &Path) -> bool {
        self.0.tree.read().is_generated(directory)
    }

    /// How many of the entries known so far are outside generated directories.
    pub fn count_ungenerated(&self) -> usize {
        let (tree, mut count) = (self.0.tree.read(), 0);
        tree.visit(Path::new(""), |path, stamp| {
            count += 1;
            stamp.kind == Kind::Directory && !tree.is_generated(path)
        });
        count
    }

    /// Shows `see` each entry known so far, and whether it is a directory. A directory comes before its entries.
    pub fn visit(&self, mut see: impl FnMut(&Path, bool)) {
        self.0.tree.read().visit(Path::new(""), |path, stamp| {
            see(path, stamp.kind == Kind::Directory);
            stamp.kind == Kind::Directory
        });
    }

    /// The `.git` that a path is or lies in, unless that is in another generated directory.
    pub fn git_folder_of<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let git = path.ancestors().filter(|above| above.ends_with(".git")).last()?;
        (!git.ancestors().skip(1).any(|above| self.is_generated(above))).then_some(git)
    }

    /// All such directories among the entries known so far.
    pub fn git_folders(&self) -> impl Iterator<Item = PathBuf> {
        let tree = self.0.tree.read();
        let all = tree.directories(Path::new("")).map(|(path, _)| path.to_path_buf());
        let named = Vec::from_iter(all.filter(|path| path.ends_with(".git")));
        named.into_iter().filter(|path| self.git_folder_of(path) == Some(path))
    }

    /// The best fuzzy matches for `query` among the entries known so far, outside generated
    /// directories. `offer(path, is_directory)` can leave out an entry and all below it.
    pub fn find(&self, query: &str, limit: usize, offer: impl Fn(&Path, bool) -> bool) -> Vec<Found> {
        self.start();
        find::find(&self.0.tree.read(), query, limit, offer)
    }

    fn update(&self, effort: Effort) -> io::Result<()> {
        let shared = &self.0;
        let mut updater = shared.updater.lock();
        let updater = match &mut *updater {
            Some(updater) => updater,
            none => {
                let (watches, bell) = Watches::new(&shared.root)?;
                let index = Arc::downgrade(shared);
                thread::Builder::new().name("index events".into()).spawn(move || keep_up(&index, &bell))?;
                none.insert(Updater::new(
                    shared.root.clone(),
                    shared.closed.clone(),
                    shared.tree.clone(),
                    watches,
                ))
            }
        };
        let changed = updater.update(effort)?;
        shared.complete.store(true, Ordering::Release);
        // Still under the updater's lock, or another refresh could return before the feeds are told.
        if !changed.is_nothing() {
            shared.changes_seen.fetch_add(1, Ordering::Release);
            shared.feeds.lock().retain(|feed| feed.upgrade().inspect(|feed| feed.add(&changed)).is_some());
        }
        Ok(())
    }
}

/// Keeps the tree live and the kernel's queue short. No proof relies on this thread.
fn keep_up(index: &Weak<Shared>, bell: &EventWaiter) {
    while bell.wait() {
        thread::sleep(GATHER);
        let Some(shared) = index.upgrade() else { return };
        if Index(shared).update(Effort::Events).is_err() {
            thread::sleep(20 * GATHER);
        }
    }
}
