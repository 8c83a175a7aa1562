//! Ties the two ends of a rename together.

use std::collections::{HashMap, HashSet};
use std::path::Path;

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
