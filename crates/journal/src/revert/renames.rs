//! Ties the two ends of a rename together.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Revert;
use super::site::RestoreArea;

use crate::history::TurnChange;
use crate::{Change, State};

/// The paths of the `chosen` changes, and of all that renames tie to them. Half a rename cannot be undone.
pub(crate) fn with_other_ends(all: &[TurnChange], chosen: impl Fn(&TurnChange) -> bool) -> HashSet<&Path> {
    let identities =
        |change: &Change| [change.before, change.after].into_iter().flatten().map(State::identity);
    let mut holders: HashMap<_, Vec<&Change>> = HashMap::new();
    for TurnChange { change, .. } in all {
        identities(change).for_each(|identity| holders.entry(identity).or_default().push(change));
    }
    let mut waiting = Vec::from_iter(all.iter().filter(|one| chosen(one)).map(|one| &one.change));
    let mut paths = HashSet::new();
    while let Some(change) = waiting.pop() {
        paths.insert(change.path.as_path());
        waiting.extend(identities(change).filter_map(|identity| holders.remove(&identity)).flatten());
    }
    paths
}

/// Both ends of each rename whose file has been edited since and has no copy. There is nothing to put in its place, so
/// it stays whatever the answer.
pub(super) fn edited_without_copy(
    all: &[TurnChange],
    revert: &Revert,
    site: &RestoreArea<'_>,
) -> HashSet<PathBuf> {
    let wanted = all.iter().filter_map(|one| revert.ends(&one.change).1);
    let uncopied: HashSet<_> =
        wanted.filter(|state| !state.is_copied() && !state.is_directory()).map(State::identity).collect();
    let is_edited = |one: &TurnChange| match (revert.ends(&one.change).0, site.found(&one.change.path)) {
        (Some(expected), Some(now)) => {
            uncopied.contains(&expected.identity()) && !now.is_identical(&expected)
        }
        _ => false,
    };
    if !all.iter().any(is_edited) {
        return HashSet::new();
    }
    with_other_ends(all, is_edited).into_iter().map(PathBuf::from).collect()
}
