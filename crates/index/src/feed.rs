//! Tells each user of the index which paths have changed since it last asked.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;

/// A feed that nobody reads stops growing here and says [`Changed::Everything`] instead.
const MOST_PATHS: usize = 50_000;

/// What may have changed.
#[derive(Debug, PartialEq, Eq)]
pub enum Changed {
    /// Any entry: compare them all.
    Everything,
    /// These paths in the folder, parents first. When a directory comes or goes, so does every
    /// entry below it. A file that was opened for writing is here even if its stamp is the same.
    Paths(BTreeSet<PathBuf>),
}

impl Changed {
    pub(crate) fn nothing() -> Self {
        Self::Paths(BTreeSet::new())
    }

    pub(crate) fn is_nothing(&self) -> bool {
        matches!(self, Self::Paths(paths) if paths.is_empty())
    }

    pub(crate) fn add(&mut self, path: impl FnOnce() -> PathBuf) {
        match self {
            Self::Paths(paths) if paths.len() < MOST_PATHS => drop(paths.insert(path())),
            _ => *self = Self::Everything,
        }
    }

    fn add_all(&mut self, more: &Self) {
        match more {
            Self::Everything => *self = Self::Everything,
            Self::Paths(paths) => paths.iter().for_each(|path| self.add(|| path.clone())),
        }
    }
}

/// The changes that one user of the index has not seen yet. At first that is everything.
pub struct Feed(pub(crate) Arc<Unread>);

pub(crate) struct Unread {
    changed: Mutex<Changed>,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Unread {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { changed: Mutex::new(Changed::Everything), wake: Box::new(wake) }
    }

    pub fn add(&self, changed: &Changed) {
        self.changed.lock().add_all(changed);
        (self.wake)();
    }
}

impl Feed {
    /// What the index has noticed since the last call. [`Index::refresh`](crate::Index::refresh)
    /// first makes that complete.
    pub fn take(&self) -> Changed {
        std::mem::replace(&mut self.0.changed.lock(), Changed::nothing())
    }

    /// Makes the next [`take`](Self::take) say everything, for a reader that failed half-way.
    pub fn rewind(&self) {
        *self.0.changed.lock() = Changed::Everything;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_feed_loses_no_path_but_says_everything() {
        let mut changed = Changed::nothing();
        (0..MOST_PATHS).for_each(|number| changed.add(|| number.to_string().into()));
        assert!(matches!(&changed, Changed::Paths(paths) if paths.len() == MOST_PATHS));
        changed.add(|| "one more".into());
        assert_eq!(changed, Changed::Everything);
    }
}
