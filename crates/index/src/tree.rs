//! The folder's entries in memory.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Kind, Stamp};

/// The entries of one directory, by name.
pub(crate) type Entries = BTreeMap<Box<OsStr>, Stamp>;

/// Every directory that could be listed, by its path in the folder. The root's path is empty.
#[derive(Default)]
pub(crate) struct Tree {
    directories: BTreeMap<Arc<Path>, Entries>,
    len: usize,
}

impl Tree {
    /// How many entries there are in all.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn entries(&self, directory: &Path) -> Option<&Entries> {
        self.directories.get(directory)
    }

    pub fn stamp(&self, path: &Path) -> Option<&Stamp> {
        self.entries(path.parent()?)?.get(path.file_name()?)
    }

    /// `top` and the directories below it, each before its children.
    pub fn directories<'a>(&'a self, top: &'a Path) -> impl Iterator<Item = (&'a Arc<Path>, &'a Entries)> {
        self.directories
            .range::<Path, _>((Bound::Included(top), Bound::Unbounded))
            .take_while(move |(path, _)| path.starts_with(top))
    }

    /// Shows `see` every entry below `top`, a directory's entries before anything deeper. It enters
    /// the directories for which `see` returns true.
    pub fn visit(&self, top: &Path, mut see: impl FnMut(&Path, &Stamp) -> bool) {
        let mut waiting = vec![top.to_path_buf()];
        while let Some(mut path) = waiting.pop() {
            for (name, stamp) in self.entries(&path).into_iter().flatten() {
                path.push(&**name);
                if see(&path, stamp) && stamp.kind == Kind::Directory {
                    waiting.push(path.clone());
                }
                path.pop();
            }
        }
    }

    /// The paths of the files that have one of these inode numbers.
    pub fn names_of(&self, is_wanted: impl Fn(u64) -> bool) -> Vec<PathBuf> {
        let mut names = Vec::new();
        for (directory, entries) in &self.directories {
            let wanted =
                entries.iter().filter(|(_, stamp)| stamp.kind == Kind::File && is_wanted(stamp.inode));
            names.extend(wanted.map(|(name, _)| directory.join(&**name)));
        }
        names
    }

    /// Sets or removes a directory's own entries and returns the earlier ones.
    pub fn set_entries(&mut self, directory: &Arc<Path>, entries: Option<Entries>) -> Option<Entries> {
        self.len += entries.as_ref().map_or(0, Entries::len);
        let earlier = match entries {
            Some(entries) => self.directories.insert(directory.clone(), entries),
            None => self.directories.remove(directory),
        };
        self.len -= earlier.as_ref().map_or(0, Entries::len);
        earlier
    }

    /// Sets or removes one entry and returns the earlier one.
    pub fn set_stamp(&mut self, path: &Path, stamp: Option<Stamp>) -> Option<Stamp> {
        let (entries, name) = (self.directories.get_mut(path.parent()?)?, path.file_name()?);
        let earlier = match stamp {
            Some(stamp) => entries.insert(name.into(), stamp),
            None => entries.remove(name),
        };
        self.len = self.len + usize::from(stamp.is_some()) - usize::from(earlier.is_some());
        earlier
    }
}
