//! Finds the moves among changes. The journal knows only what was at each path, before and after.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use journal::{Change, State};

/// Which content went from one path to another. Changes are named by their positions.
pub(crate) struct Moves {
    /// For each change: where its later content came from.
    pub source: Vec<Option<usize>>,
    /// For each change: whether its earlier content lives on at another path.
    pub has_left: Vec<bool>,
}

impl Moves {
    /// Pairs each earlier content with at most one later one.
    ///
    /// The very same file is looked for first. Otherwise a deleted duplicate could be taken for the source, and
    /// the file that did move would count as deleted. Equal bytes then find the moves that were made by copying,
    /// but only between a path that is gone and one that is new.
    pub fn among(changes: &[&Change]) -> Self {
        let mut moves = Self { source: vec![None; changes.len()], has_left: vec![false; changes.len()] };
        moves.pair(changes, |change, state| {
            let has_stayed = change.before.zip(change.after).is_some_and(|(old, new)| old.is_identical(&new));
            (!has_stayed).then(|| state.identity())
        });
        moves.pair(changes, |change, state| {
            let comes_or_goes = change.before.is_none() || change.after.is_none();
            state.content_hash().filter(|_| comes_or_goes && state.size > 0).map(|hash| (state.kind, hash))
        });
        moves
    }

    fn pair<K: Eq + Hash>(&mut self, changes: &[&Change], key: impl Fn(&Change, State) -> Option<K>) {
        let mut earlier: HashMap<K, Vec<usize>> = HashMap::new();
        for (at, change) in changes.iter().enumerate().rev().filter(|(at, _)| !self.has_left[*at]) {
            if let Some(key) = change.before.and_then(|before| key(change, before)) {
                earlier.entry(key).or_default().push(at);
            }
        }
        for (at, change) in changes.iter().enumerate() {
            let Some(after) = change.after.filter(|_| self.source[at].is_none()) else { continue };
            let Some(sources) = key(change, after).and_then(|key| earlier.get_mut(&key)) else { continue };
            // A file system may give a new file the number, size and time of one that has just been deleted.
            let may_be_it = |source: &mut usize| {
                let hashes = changes[*source].before.and_then(State::content_hash).zip(after.content_hash());
                hashes.is_none_or(|(old, new)| old == new)
            };
            if let Some(source) = sources.pop_if(may_be_it) {
                (self.source[at], self.has_left[source]) = (Some(source), true);
            }
        }
    }
}

/// `path`, and the other end of each move that begins or ends in it, and so on along a chain of moves. Undoing
/// one end alone would leave the file twice, or nowhere.
pub(crate) fn with_other_ends(path: &Path, changes: &[Change]) -> Vec<PathBuf> {
    let moves = Moves::among(&Vec::from_iter(changes));
    let mut linked = vec![Vec::new(); changes.len()];
    for (to, from) in moves.source.iter().enumerate().filter_map(|(to, from)| Some((to, (*from)?))) {
        // A directory stands for all that is in it, and its files have moves of their own.
        if !changes[to].is_directory() {
            linked[to].push(from);
            linked[from].push(to);
        }
    }
    let mut is_taken = Vec::from_iter(changes.iter().map(|change| change.path.starts_with(path)));
    let mut pending = Vec::from_iter((0..changes.len()).filter(|at| is_taken[*at]));
    let mut paths = vec![path.to_owned()];
    while let Some(at) = pending.pop() {
        for &other in &linked[at] {
            if !std::mem::replace(&mut is_taken[other], true) {
                paths.push(changes[other].path.clone());
                pending.push(other);
            }
        }
    }
    paths
}
