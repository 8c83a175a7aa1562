//! The files about which a person has to decide before an undo or redo.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::selection::Selection;
use super::site::RestoreArea;
use super::{Direction, Revert};
use crate::git_state::{self, Part};
use crate::history::TurnChange;
use crate::state::is_unchanged;
use crate::store::Tx;
use crate::{State, TurnId};

/// Why an undo or redo asks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Causes {
    /// The files that may hold an edit which no turn has made.
    pub edited: BTreeSet<PathBuf>,
    /// The files that may be the only copy of something.
    pub only_copies: BTreeSet<PathBuf>,
    /// The files that another program has open.
    pub in_use: BTreeSet<PathBuf>,
    /// The files that later turns have changed too.
    pub changed_later: BTreeSet<PathBuf>,
    /// Those turns, oldest first.
    pub later_turns: Vec<TurnId>,
}

pub(super) struct Conflicts {
    pub paths: BTreeSet<PathBuf>,
    pub causes: Causes,
}

impl Conflicts {
    pub fn find(revert: &Revert, selection: &Selection, site: &mut RestoreArea<'_>, tx: &mut Tx<'_>) -> Self {
        let mut causes = Causes::default();
        for (turn, paths) in &selection.overlaps {
            causes.later_turns.push(turn.id);
            causes.changed_later.extend(paths.iter().cloned());
        }
        let mut paths = causes.changed_later.clone();
        let is_selected = |path: &Path| {
            selection.changes.binary_search_by(|one| one.change.path.as_path().cmp(path)).is_ok()
        };
        for one in selection.contents() {
            let (path, now) = (&one.change.path, site.found(&one.change.path));
            let (expected, wanted) = revert.ends(&one.change);
            if is_unchanged(wanted.as_ref(), now.as_ref()) {
                continue;
            }
            if let Some(in_use) = site.survey.disk.in_use(path, is_selected) {
                causes.in_use.insert(in_use);
                paths.insert(path.clone());
            }
            let is_parked = now.is_none() && expected.is_some_and(|expected| site.has_parked(&expected));
            if causes.changed_later.contains(path) || is_parked {
                continue;
            }
            let part = git_state::part_of(path).map(|(_, part)| part);
            if part == Some(Part::Store)
                || (part == Some(Part::Index) && git_state::stage_the_same(tx, expected, now))
            {
                continue;
            }
            if is_edited(revert, one, now) {
                causes.edited.insert(path.clone());
                paths.insert(path.clone());
            } else if selection.only_copies.contains(path) && !git_state::is_state(path) {
                causes.only_copies.insert(path.clone());
                paths.insert(path.clone());
            }
        }
        Self { paths, causes }
    }
}

/// Whether restoring would overwrite something that the turn did not write.
fn is_edited(revert: &Revert, one: &TurnChange, now: Option<State>) -> bool {
    let (expected, wanted) = revert.ends(&one.change);
    let is_directory = |state: Option<State>| state.map(|state| state.is_directory());
    match (is_directory(now), is_directory(expected), is_directory(wanted)) {
        // Only an empty directory is ever removed.
        (Some(true), Some(true), _) | (Some(true), _, Some(true)) => false,
        // A restore was killed between removing the one kind and making the other.
        (None, Some(expected), Some(wanted)) if expected != wanted => false,
        // A redo finds nothing in its way.
        (None, None, _) if revert.direction == Direction::Redo => false,
        _ => one.mixed || !is_unchanged(expected.as_ref(), now.as_ref()),
    }
}
