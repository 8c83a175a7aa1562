//! Which changes an undo or redo is about, and how they stand afterwards.
//!
//! To undo several turns at once, their changes are joined path by path: from the oldest turn's earlier state to the
//! newest turn's later one. The result is restored like one turn. Each turn keeps its own states, so redo takes them
//! one by one, oldest first.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Direction, Obstacle, Revert, only_copies, renames};
use crate::disk::Disk;
use crate::history::TurnChange;
use crate::state::{bytes_of, is_unchanged, path_from};
use crate::store::Tx;
use crate::{Result, State, Turn, TurnId, UndoStatus};

/// The changes that an undo or redo is about.
pub(super) struct Selection {
    pub turn: Turn,
    /// The later turns that are undone with it, oldest first.
    pub later: Vec<Turn>,
    /// One for each path, in their order.
    pub changes: Vec<TurnChange>,
    /// Those of the paths that may hold the only copy of something.
    pub only_copies: HashSet<PathBuf>,
    /// The later turns that are not undone with it, each with the paths that it has changed too.
    pub overlaps: Vec<(Turn, Vec<PathBuf>)>,
    /// For each path, the turns whose change to it is meant, oldest first.
    owners: HashMap<PathBuf, Vec<TurnId>>,
}

impl Selection {
    pub fn of(revert: &Revert, tx: &Tx<'_>, disk: &mut Disk) -> Result<Option<Self>> {
        let Some((turn, all, meant)) = revert.pick(tx)? else { return Ok(None) };
        let (later, changes, only_copies, overlaps, owners) = Default::default();
        let mut selection = Self { turn: turn.clone(), later, changes, only_copies, overlaps, owners };
        let mut joined = BTreeMap::new();
        selection.join(&mut joined, turn.id, meant);
        if revert.direction == Direction::Undo {
            selection.only_copies = only_copies::find(tx, disk, turn.id, &all)?;
            for later in
                tx.turns()?.into_iter().rev().filter(|later| later.id > turn.id && later.key.is_some())
            {
                let all = tx.changes_of_turn(later.id)?;
                let not_undone =
                    Vec::from_iter(all.iter().filter(|one| one.undo_status == UndoStatus::Done).cloned());
                let builds_on_it = |one: &&TurnChange| {
                    // Two commands that ran at once hold the very same change.
                    let is_another =
                        |earlier: &TurnChange| earlier.change != one.change && !earlier.change.is_date_only();
                    !one.change.is_directory()
                        && !one.change.is_date_only()
                        && joined.get(&one.change.path).is_some_and(is_another)
                };
                let shared =
                    Vec::from_iter(not_undone.iter().filter(builds_on_it).map(|one| one.change.path.clone()));
                if shared.is_empty() {
                    continue;
                }
                if revert.with_later {
                    selection.only_copies.extend(only_copies::find(tx, disk, later.id, &all)?);
                    selection.join(&mut joined, later.id, not_undone);
                    selection.later.push(later);
                } else {
                    selection.overlaps.push((later, shared));
                }
            }
        }
        selection.changes = joined.into_values().collect();
        Ok(Some(selection))
    }

    /// The changes that are more than one turn's setting of a [date](super::dates).
    pub fn contents(&self) -> impl Iterator<Item = &TurnChange> {
        self.changes
            .iter()
            .filter(|one| !(one.change.is_date_only() && self.owners_of(&one.change.path).len() == 1))
    }

    fn join(&mut self, joined: &mut BTreeMap<PathBuf, TurnChange>, turn: TurnId, changes: Vec<TurnChange>) {
        for next in changes {
            self.owners.entry(next.change.path.clone()).or_default().push(turn);
            if let Some(whole) = joined.get_mut(&next.change.path) {
                let is_edited_between =
                    !is_unchanged(whole.change.after.as_ref(), next.change.before.as_ref());
                whole.mixed |= next.mixed || is_edited_between;
                whole.change.after = next.change.after;
            } else {
                joined.insert(next.change.path.clone(), next);
            }
        }
    }

    /// Counts the overlapping changes of later turns as undone too, since overwriting takes them back. Otherwise
    /// undoing such a turn afterwards would bring this turn's change back.
    pub fn take_along_later_changes(&mut self) {
        for (turn, paths) in self.overlaps.drain(..) {
            for path in paths {
                self.owners.entry(path).or_default().push(turn.id);
            }
            self.later.push(turn);
        }
    }

    fn owners_of(&self, path: &Path) -> &[TurnId] {
        self.owners.get(path).map_or(&[], Vec::as_slice)
    }

    pub fn mark_restoring(&self, tx: &Tx<'_>, path: &Path) -> Result<()> {
        for turn in self.owners_of(path) {
            tx.run(
                "UPDATE turn_changes SET restoring = TRUE WHERE turn = ? AND path = ?",
                (turn.0, bytes_of(path)),
            )?;
        }
        Ok(())
    }

    /// Notes that a path is as before the turn, unless an undo that was cut short has made it so.
    pub fn mark_obsolete(&self, tx: &Tx<'_>, path: &Path) -> Result<()> {
        if let [turn] = self.owners_of(path) {
            let sql = "UPDATE turn_changes SET standing = ? WHERE turn = ? AND path = ? AND NOT restoring";
            tx.run(sql, (UndoStatus::Obsolete, turn.0, bytes_of(path)))?;
        }
        Ok(())
    }

    /// Stores what is about to be replaced as the state that the opposite direction leads to.
    pub fn set_state_left_behind(
        &self,
        tx: &Tx<'_>,
        path: &Path,
        direction: Direction,
        now: Option<State>,
    ) -> Result<()> {
        let Some(newest) = self.owners_of(path).last() else { return Ok(()) };
        let sql = match direction {
            Direction::Undo => "UPDATE turn_changes SET after = ?, mixed = FALSE WHERE turn = ? AND path = ?",
            Direction::Redo => {
                "UPDATE turn_changes SET before = ?, mixed = FALSE WHERE turn = ? AND path = ?"
            }
        };
        tx.run(sql, (now, newest.0, bytes_of(path))).map(drop)
    }

    pub fn set_undo_statuses(
        &self,
        tx: &Tx<'_>,
        direction: Direction,
        left: &[(PathBuf, Obstacle)],
    ) -> Result<()> {
        let left: HashMap<_, _> = left.iter().map(|(path, obstacle)| (path, obstacle)).collect();
        for (path, turns) in &self.owners {
            let undo_status = match (left.get(path), direction) {
                // Trying again may help.
                (Some(Obstacle::Failed(_)), _) => continue,
                (Some(_), _) => UndoStatus::Left,
                (None, Direction::Undo) => UndoStatus::Undone,
                (None, Direction::Redo) => UndoStatus::Done,
            };
            for turn in turns {
                let sql = "UPDATE turn_changes SET standing = ?, restoring = FALSE
                           WHERE turn = ? AND path = ? AND standing != ?";
                tx.run(sql, (undo_status, turn.0, bytes_of(path), UndoStatus::Obsolete))?;
            }
        }
        if direction == Direction::Undo {
            for turn in self.later.iter().rev().chain([&self.turn]) {
                let sql = "UPDATE turns SET undo_order = (SELECT coalesce(max(undo_order), 0) + 1 FROM turns)
                           WHERE id = ?";
                tx.run(sql, [turn.id.0])?;
            }
        }
        Ok(())
    }
}

/// The paths at which a turn went on from an earlier turn's change that is undone. That one is redone first.
fn resting_on_undone_changes(tx: &Tx<'_>, turn: TurnId) -> Result<HashSet<PathBuf>> {
    let sql = "SELECT own.path FROM turns CROSS JOIN turn_changes AS own CROSS JOIN turn_changes AS earlier
               WHERE turns.id < ?1 AND key IS NOT NULL AND undo_order IS NOT NULL AND own.turn = ?1
               AND earlier.turn = turns.id AND earlier.path = own.path AND earlier.standing = ?2
               AND earlier.after = own.before";
    Ok(tx.all(sql, (turn.0, UndoStatus::Undone), |row| row.get(0).map(path_from))?.into_iter().collect())
}

/// A turn with all its changes, and those of them that are meant.
type Picked = (Turn, Vec<TurnChange>, Vec<TurnChange>);

impl Revert {
    fn is_open(&self, one: &TurnChange) -> bool {
        match self.direction {
            Direction::Undo => matches!(one.undo_status, UndoStatus::Done | UndoStatus::Left),
            Direction::Redo => one.undo_status == UndoStatus::Undone,
        }
    }

    fn names(&self, one: &TurnChange) -> bool {
        self.is_open(one)
            && (self.paths.is_empty() || self.paths.iter().any(|path| one.change.path.starts_with(path)))
    }

    /// Whether it is a missing directory on the way to a named path.
    fn needs(&self, one: &TurnChange) -> bool {
        matches!(self.ends(&one.change), (None, Some(wanted)) if wanted.is_directory())
            && self.paths.iter().any(|path| path.starts_with(&one.change.path))
    }

    fn pick(&self, tx: &Tx<'_>) -> Result<Option<Picked>> {
        let mut turns = tx.turns()?;
        turns.retain(|turn| match self.turn {
            Some(wanted) => turn.id == wanted,
            None => turn.key.is_some() && self.chat.as_ref().is_none_or(|chat| *chat == turn.chat),
        });
        if self.direction == Direction::Redo {
            let sql = "SELECT id, undo_order FROM turns WHERE undo_order IS NOT NULL";
            let order: HashMap<i64, i64> = tx.all(sql, (), |row| row.try_into())?.into_iter().collect();
            turns.sort_by_key(|turn| std::cmp::Reverse(order.get(&turn.id.0).copied()));
        }
        let is_explicit = self.turn.is_some() || !self.paths.is_empty();
        for turn in turns {
            let mut changes = tx.changes_of_turn(turn.id)?;
            if self.direction == Direction::Redo && !is_explicit {
                let waiting = resting_on_undone_changes(tx, turn.id)?;
                changes.retain(|one| !waiting.contains(&one.change.path));
            }
            let is_due = |one: &TurnChange| {
                one.change.is_notable() && (is_explicit || one.undo_status != UndoStatus::Left)
            };
            if changes.iter().any(|one| self.names(one) && is_due(one)) {
                let named = renames::with_other_ends(&changes, |one| self.names(one));
                let is_meant = |one: &&TurnChange| {
                    self.is_open(one) && named.contains(&*one.change.path) || self.needs(one)
                };
                let meant = changes.iter().filter(is_meant).cloned().collect();
                return Ok(Some((turn, changes, meant)));
            }
        }
        Ok(None)
    }
}
