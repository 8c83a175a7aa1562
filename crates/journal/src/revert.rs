//! Undo and redo: decides what is to be restored, and keeps what that replaces.
//!
//! A turn holds two states for each path. Undo goes to the one and redo to the other, and each first
//! writes what it finds over the state that it leaves. So either can be taken back by the other, even
//! when it overwrote a later edit.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use policy::Rules;

use crate::access::Access;
use crate::disk::Disk;
use crate::history::TurnChange;
use crate::restore::{Restore, Step};
use crate::state::{bytes_of, is_unchanged};
use crate::store::Tx;
use crate::survey::{Blame, Look, Survey, with_ancestors};
use crate::{Change, Journal, Obstacle, Result, Standing, State, Turn, TurnId, head, only_copies, renames};

/// Which way to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To before the turn.
    Undo,
    /// To where the undo started.
    Redo,
}

/// What to do with files that were edited since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OnConflict {
    /// Change nothing and name them.
    Ask,
    /// Leave them as they are and restore the others.
    Keep,
    /// Overwrite these. If there are further ones, change nothing and name them all.
    Overwrite(Vec<PathBuf>),
}

/// An undo or a redo.
#[derive(Clone, Debug)]
pub struct Revert {
    /// Which of the two.
    pub direction: Direction,
    /// The turn. Without one, it is the last that is left to undo, or the last that was undone.
    pub turn: Option<TurnId>,
    /// Looks for that last turn in this chat alone.
    pub chat: Option<String>,
    /// Only these paths and what is below them. Empty means all.
    pub paths: Vec<PathBuf>,
    /// What to do with files that were edited since.
    pub on_conflict: OnConflict,
}

/// What came of an undo or a redo.
#[derive(Debug)]
pub enum Outcome {
    /// There is nothing to undo or redo.
    Nothing,
    /// Nothing was changed, because these files were edited since.
    Conflicts {
        /// The turn that was meant.
        turn: Turn,
        /// The files.
        paths: Vec<PathBuf>,
    },
    /// It was done, as far as it could be.
    Reverted(Reverted),
}

/// What an undo or a redo did.
#[derive(Debug)]
pub struct Reverted {
    /// The turn.
    pub turn: Turn,
    /// What it changed.
    pub changes: Vec<Change>,
    /// What it left as it was, and why.
    pub left: Vec<(PathBuf, Obstacle)>,
    /// Whether git's HEAD is not where it was before the turn.
    pub head_moved: bool,
}

impl Revert {
    /// The whole of the folder's last turn, unless a file was edited since.
    pub fn last(direction: Direction) -> Self {
        Self { direction, turn: None, chat: None, paths: Vec::new(), on_conflict: OnConflict::Ask }
    }

    /// The state that the path should have now, and the one that it is to get.
    fn ends(&self, change: &Change) -> (Option<State>, Option<State>) {
        match self.direction {
            Direction::Undo => (change.after, change.before),
            Direction::Redo => (change.before, change.after),
        }
    }

    fn is_open(&self, one: &TurnChange) -> bool {
        (one.standing == Standing::Undone) == (self.direction == Direction::Redo)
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

    fn pick(&self, tx: &Tx<'_>, disk: &mut Disk) -> Result<Option<(Turn, Vec<TurnChange>)>> {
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
            let is_due =
                |one: &TurnChange| one.change.is_notable() && (is_explicit || one.standing != Standing::Left);
            if changes.iter().any(|one| self.names(one) && is_due(one)) {
                if self.direction == Direction::Undo {
                    let doubtful = only_copies::find(tx, disk, turn.id, &changes)?;
                    for one in &mut changes {
                        one.mixed |= doubtful.contains(&one.change.path);
                    }
                }
                let named = renames::with_other_ends(&changes, |one| self.names(one));
                let is_meant = |one: &&TurnChange| {
                    self.is_open(one) && named.contains(&*one.change.path) || self.needs(one)
                };
                return Ok(Some((turn, changes.iter().filter(is_meant).cloned().collect())));
            }
        }
        Ok(None)
    }

    /// Whether restoring would overwrite something that the turn did not write.
    fn is_conflict(&self, one: &TurnChange, now: Option<&State>) -> bool {
        let (expected, wanted) = self.ends(&one.change);
        let is_directory = |state: Option<&State>| state.map(State::is_directory);
        let is_harmless =
            match (is_directory(now), is_directory(expected.as_ref()), is_directory(wanted.as_ref())) {
                // Only an empty directory is ever removed.
                (Some(true), Some(true), _) | (Some(true), _, Some(true)) => true,
                // A restore was killed between removing the one kind and making the other.
                (None, Some(expected), Some(wanted)) => expected != wanted,
                _ => false,
            };
        !is_harmless
            && !is_unchanged(wanted.as_ref(), now)
            && (one.mixed || !is_unchanged(expected.as_ref(), now))
    }
}

impl Journal {
    /// Undoes or redoes a turn, or some of its files. If it is cut short, doing it again finishes it.
    pub fn revert(&self, revert: &Revert, rules: &Rules) -> Result<Outcome> {
        if !self.store().exists() {
            return Ok(Outcome::Nothing);
        }
        self.close_orphans(rules)?;
        let mut tx = self.store().begin()?;
        let Some((turn, changes)) = revert.pick(&tx, &mut Disk::open(self.index().root())?)? else {
            return Ok(Outcome::Nothing);
        };
        let mut site = Site::enter(self, rules, &mut tx, &changes)?;

        let (conflicts, mut due): (Vec<_>, Vec<_>) =
            changes.iter().partition(|one| revert.is_conflict(one, site.found(&one.change.path).as_ref()));
        let edited = Vec::from_iter(conflicts.iter().map(|one| one.change.path.clone()));
        let mut left = Vec::new();
        match &revert.on_conflict {
            OnConflict::Keep => {
                let kept =
                    renames::with_other_ends(&changes, |one| edited.binary_search(&one.change.path).is_ok());
                due.retain(|one| !kept.contains(&*one.change.path));
                let paths =
                    changes.iter().map(|one| &one.change.path).filter(|path| kept.contains(path.as_path()));
                left.extend(paths.map(|path| (path.clone(), Obstacle::Edited)));
            }
            OnConflict::Overwrite(allowed) if is_subset(&edited, allowed) => due.extend(conflicts),
            _ if edited.is_empty() => {}
            _ => return tx.commit().map(|()| Outcome::Conflicts { turn, paths: edited }),
        }

        let step = |TurnChange { change, .. }: &TurnChange| {
            Step::new(&change.path, site.found(&change.path), revert.ends(change).1)
        };
        let mut restore = Restore::new(due.into_iter().map(step).collect());
        restore.copy_what_it_replaces(&mut tx, &mut site.survey)?;
        for step in restore.steps() {
            if step.destroys_content() || edited.binary_search(&step.path).is_ok() {
                tx.set_state_left_behind(turn.id, &step.path, revert.direction, step.now)?;
            }
        }
        // From here on, nothing that the restore replaces can be lost.
        tx.commit_to_disk()?;

        let mut tx = self.store().begin()?;
        site.survey.resume();
        let done = restore.run(&mut tx, &mut site.survey.disk, &mut site.access, &mut left);
        site.leave(&mut tx, &done)?;
        tx.set_standings(turn.id, revert.direction, &changes, &left)?;
        let head: Option<Vec<u8>> =
            tx.one("SELECT head FROM turns WHERE id = ?", [turn.id.0], |row| row.get(0))?.flatten();
        tx.commit()?;
        let head_moved = head.zip(head::of(self.index().root())).is_some_and(|(then, now)| then != now);
        Ok(Outcome::Reverted(Reverted { turn, changes: done, left, head_moved }))
    }
}

/// The paths that a restore may touch, and the directories that lead to them.
struct Site<'a> {
    journal: &'a Journal,
    survey: Survey<'a>,
    access: Access<'a>,
    found: BTreeMap<&'a Path, Option<State>>,
}

impl<'a> Site<'a> {
    /// Reads what is there now.
    fn enter(
        journal: &'a Journal,
        rules: &'a Rules,
        tx: &mut Tx<'_>,
        changes: &'a [TurnChange],
    ) -> Result<Self> {
        let mut survey = Survey::new(journal, rules, Blame::Calls(None))?;
        let (mut access, mut found) = (Access::new(journal.index().root()), BTreeMap::new());
        for path in with_ancestors(changes.iter().map(|one| one.change.path.as_path())) {
            let now = survey.look_now(tx, path, Look { reread: true, ..Look::ALONE })?;
            if let Some(directory) = now.filter(State::is_directory) {
                access.open(path, directory.mode);
            }
            found.insert(path, now);
        }
        Ok(Self { journal, survey, access, found })
    }

    fn found(&self, path: &Path) -> Option<State> {
        self.found.get(path).copied().flatten()
    }

    /// Takes what the restore has `done` into the baseline, as the work of no call.
    fn leave(mut self, tx: &mut Tx<'_>, done: &[Change]) -> Result<()> {
        let restored: HashMap<_, _> =
            done.iter().map(|change| (change.path.as_path(), change.after)).collect();
        let calls = tx.open_calls(self.journal.directory())?;
        self.survey.resume();
        self.survey.blame = Blame::Nobody;
        for (&path, &found) in &self.found {
            let has_copy =
                restored.get(path).is_some_and(|state| state.is_some_and(|state| state.is_copied()));
            let after =
                self.survey.look_now(tx, path, if has_copy { Look::ENDANGERED } else { Look::ALONE })?;
            let change =
                Change { path: path.to_owned(), before: restored.get(path).map_or(found, |s| *s), after };
            // A job or a command has written in the meantime, and that must still be reviewed.
            if !change.is_directory() && !is_unchanged(change.before.as_ref(), change.after.as_ref()) {
                tx.attribute(&change, true, &calls, None)?;
            }
        }
        self.access.close(|path| self.survey.look_now(tx, path, Look::ALONE).map(drop))
    }
}

fn is_subset(some: &[PathBuf], all: &[PathBuf]) -> bool {
    let all: HashSet<_> = all.iter().collect();
    some.iter().all(|path| all.contains(path))
}

impl Tx<'_> {
    fn set_state_left_behind(
        &self,
        turn: TurnId,
        path: &Path,
        direction: Direction,
        now: Option<State>,
    ) -> Result<()> {
        let sql = match direction {
            Direction::Undo => "UPDATE turn_changes SET after = ?, mixed = FALSE WHERE turn = ? AND path = ?",
            Direction::Redo => {
                "UPDATE turn_changes SET before = ?, mixed = FALSE WHERE turn = ? AND path = ?"
            }
        };
        self.run(sql, (now, turn.0, bytes_of(path))).map(drop)
    }

    fn set_standings(
        &self,
        turn: TurnId,
        direction: Direction,
        changes: &[TurnChange],
        left: &[(PathBuf, Obstacle)],
    ) -> Result<()> {
        let left: HashMap<_, _> = left.iter().map(|(path, obstacle)| (path, obstacle)).collect();
        for TurnChange { change, .. } in changes {
            let standing = match (left.get(&change.path), direction) {
                // Trying again may help.
                (Some(Obstacle::Failed(_)), _) => continue,
                (Some(_), _) => Standing::Left,
                (None, Direction::Undo) => Standing::Undone,
                (None, Direction::Redo) => Standing::Done,
            };
            let sql = "UPDATE turn_changes SET standing = ? WHERE turn = ? AND path = ?";
            self.run(sql, (standing, turn.0, bytes_of(&change.path)))?;
        }
        if direction == Direction::Undo {
            let sql = "UPDATE turns SET undo_order = (SELECT coalesce(max(undo_order), 0) + 1 FROM turns) WHERE id = ?";
            self.run(sql, [turn.0])?;
        }
        Ok(())
    }
}
