//! The paths that the rules protect, kept up to date change by change.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::RwLock;
use policy::{Hidden, Protection, Rules};

use crate::tree::Tree;
use crate::{Changed, Feed, Kind, Stamp};

/// An entry that is protected otherwise than the directory that holds it.
///
/// Two kinds of entry are listed beyond what the rules say. A directory that cannot be listed counts
/// as blocked, since nobody knows what it holds. A hard link is protected like its other name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Protected {
    /// Its real path.
    pub path: PathBuf,
    /// What it is.
    pub kind: Kind,
    /// What guards it and everything below it.
    pub protection: Protection,
}

pub(crate) struct ProtectedList {
    feed: Feed,
    revision: Option<u64>,
    by_path: BTreeMap<PathBuf, Protected>,
    /// What was last handed out, unless something has changed since.
    current: Option<Arc<[Protected]>>,
}

impl ProtectedList {
    pub fn new(feed: Feed) -> Self {
        Self { feed, revision: None, by_path: BTreeMap::new(), current: None }
    }

    pub fn current(&mut self, root: &Path, tree: &RwLock<Tree>, rules: &Rules) -> Arc<[Protected]> {
        let changed = self.feed.take();
        let tree = tree.read();
        match changed {
            Changed::Paths(paths) if self.revision == Some(rules.revision()) => {
                paths.iter().for_each(|path| self.judge(root, &tree, rules, path, tree.stamp(path)));
            }
            _ => {
                (self.revision, self.by_path, self.current) = (Some(rules.revision()), BTreeMap::new(), None);
                tree.visit(Path::new(""), |path, stamp| {
                    self.judge(root, &tree, rules, path, Some(stamp));
                    true
                });
            }
        }
        let current = self.current.take().unwrap_or_else(|| self.with_hard_links(root, &tree));
        self.current.insert(current).clone()
    }

    /// Judges one path, after the directories above it.
    fn judge(&mut self, root: &Path, tree: &Tree, rules: &Rules, path: &Path, stamp: Option<&Stamp>) {
        let now = stamp.and_then(|stamp| {
            let (real, is_directory) = (root.join(path), stamp.kind == Kind::Directory);
            let mut protection = rules.protection(&real, is_directory);
            // A link may stand for a directory, and a rule such as `contracts/` then means it.
            if stamp.kind == Kind::Link && !protection.any() {
                protection = rules.protection(&real, true);
            }
            if is_directory && tree.entries(path).is_none() && protection.hidden != Some(Hidden::Profile) {
                protection.hidden = Some(Hidden::Blocked);
            }
            (protection.any() && protection != self.inherited(path)).then_some(Protected {
                path: real,
                kind: stamp.kind,
                protection,
            })
        });
        if self.by_path.get(path) != now.as_ref() || stamp.is_some_and(|stamp| stamp.linked) {
            self.current = None;
        }
        match now {
            Some(now) => self.by_path.insert(path.to_owned(), now),
            None => self.by_path.remove(path),
        };
    }

    fn inherited(&self, path: &Path) -> Protection {
        let nearest = path.ancestors().skip(1).find_map(|above| self.by_path.get(above));
        nearest.map(|above| above.protection).unwrap_or_default()
    }

    fn with_hard_links(&self, root: &Path, tree: &Tree) -> Arc<[Protected]> {
        let mut by_inode = HashMap::new();
        for (path, protected) in &self.by_path {
            let mut note = |_: &Path, stamp: &Stamp| {
                if stamp.linked && stamp.kind == Kind::File {
                    add(by_inode.entry(stamp.inode).or_default(), protected.protection);
                }
                true
            };
            tree.stamp(path).map(|stamp| note(path, stamp));
            tree.visit(path, note);
        }
        let mut all = self.by_path.clone();
        let names = if by_inode.is_empty() {
            Vec::new()
        } else {
            tree.names_of(|inode| by_inode.contains_key(&inode))
        };
        for name in names {
            let own = all.get(&name).map_or_else(|| self.inherited(&name), |listed| listed.protection);
            let mut protection = own;
            if let Some(shared) = tree.stamp(&name).and_then(|stamp| by_inode.get(&stamp.inode)) {
                add(&mut protection, *shared);
            }
            if protection != own {
                all.insert(name.clone(), Protected { path: root.join(name), kind: Kind::File, protection });
            }
        }
        all.into_values().collect()
    }
}

/// Adds what guards the content, whichever name it is reached by.
fn add(protection: &mut Protection, more: Protection) {
    if protection.hidden.is_none_or(|why| why == Hidden::Sensitive) {
        protection.hidden = more.hidden.or(protection.hidden);
    }
    protection.read_only = protection.read_only.or(more.read_only);
}
