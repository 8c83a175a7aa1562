//! Undo and redo: decides what is to be restored, and keeps what that replaces.
//!
//! A turn holds two states for each path. Undo goes to the one and redo to the other, and each first
//! writes what it finds over the state that it leaves. So either can be taken back by the other, even
//! when it overwrote a later edit.

mod conflicts;
mod dates;
mod git;
mod only_copies;
mod renames;
mod restore;
mod selection;
mod site;
mod steps;
mod writer;

use std::path::PathBuf;

use policy::Rules;

use crate::disk::Disk;
use crate::links::Links;
use crate::state::is_unchanged;
use crate::{Change, Journal, Result, State, Turn, TurnId, git_state, head};
pub use conflicts::Causes;
use conflicts::Conflicts;
pub use restore::Obstacle;
use restore::Restore;
use selection::Selection;
use site::RestoreArea;
use steps::Step;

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
    /// Whether an undo also takes back, whole, the later turns that changed the same files.
    pub with_later: bool,
}

/// What came of an undo or a redo.
#[derive(Debug)]
pub enum Outcome {
    /// There is nothing to undo or redo.
    Nothing,
    /// Nothing was changed, because a person has to decide about these files.
    Conflicts {
        /// The turn that was meant.
        turn: Turn,
        /// The files.
        paths: Vec<PathBuf>,
        /// Why.
        causes: Causes,
    },
    /// It was done, as far as it could be.
    Reverted(Reverted),
}

/// What an undo or a redo did.
#[derive(Debug)]
pub struct Reverted {
    /// The turn.
    pub turn: Turn,
    /// The later turns that were undone with it, whole or for some files, oldest first.
    pub later: Vec<Turn>,
    /// The files that it changed although another program has them open.
    pub in_use: Vec<PathBuf>,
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
        Self {
            direction,
            turn: None,
            chat: None,
            paths: Vec::new(),
            on_conflict: OnConflict::Ask,
            with_later: false,
        }
    }

    /// The state that the path should have now, and the one that it is to get.
    fn ends(&self, change: &Change) -> (Option<State>, Option<State>) {
        match self.direction {
            Direction::Undo => (change.after, change.before),
            Direction::Redo => (change.before, change.after),
        }
    }
}

impl Journal {
    /// Undoes or redoes a turn, or some of its files. If it is cut short, doing it again finishes it.
    pub fn revert(&self, revert: &Revert, rules: &Rules) -> Result<Outcome> {
        if !self.store().exists() {
            return Ok(Outcome::Nothing);
        }
        self.restore_true_modes();
        self.close_orphans(rules)?;
        let mut tx = self.store().begin()?;
        let Some(mut selection) = Selection::of(revert, &tx, &mut Disk::open(self.index().root())?)? else {
            return Ok(Outcome::Nothing);
        };
        let mut site = RestoreArea::enter(self, rules, &mut tx, &selection.changes)?;

        let Conflicts { paths: disputed, causes } = Conflicts::find(revert, &selection, &mut site, &mut tx);
        let mut kept = renames::edited_without_copy(&selection.changes, revert, &site);
        match &revert.on_conflict {
            _ if disputed.is_empty() => {}
            OnConflict::Keep => {
                let ends =
                    renames::with_other_ends(&selection.changes, |one| disputed.contains(&one.change.path));
                kept.extend(ends.into_iter().map(PathBuf::from));
            }
            OnConflict::Overwrite(allowed) if disputed.is_subset(&allowed.iter().cloned().collect()) => {
                selection.take_along_later_changes();
            }
            _ => {
                tx.commit()?;
                return Ok(Outcome::Conflicts {
                    turn: selection.turn,
                    paths: Vec::from_iter(disputed),
                    causes,
                });
            }
        }

        git::keep_whole(&mut kept, &selection.changes);
        let hopeless = git::without_commits(&mut tx, self.index().root(), revert, &selection.changes);

        let (mut steps, mut left) = (Vec::new(), Vec::new());
        for change in selection.contents().map(|one| &one.change) {
            let (now, (expected, wanted)) = (site.found(&change.path), revert.ends(change));
            if kept.contains(&change.path) {
                left.push((change.path.clone(), Obstacle::Edited));
            } else if hopeless.contains(&change.path) {
                left.push((change.path.clone(), Obstacle::NoCopy));
            } else if git::stays_on_redo(revert, &change.path) {
                continue;
            } else if !is_unchanged(wanted.as_ref(), now.as_ref()) {
                selection.mark_restoring(&tx, &change.path)?;
                steps.push(Step::new(&change.path, now, wanted));
            } else if revert.direction == Direction::Undo && !is_unchanged(expected.as_ref(), now.as_ref()) {
                selection.mark_obsolete(&tx, &change.path)?;
            }
        }
        let mut restore = Restore::new(steps::plan(steps, site.parked()), Links::open(self.directory())?);
        restore.copy_what_it_replaces(&mut tx, &mut site.survey, self.limits().largest_file)?;
        for step in restore.steps() {
            if step.destroys_content() || disputed.contains(&step.path) {
                selection.set_state_left_behind(&tx, &step.path, revert.direction, step.now)?;
            }
        }
        // From here on, nothing that the restore replaces can be lost.
        tx.commit_to_disk()?;

        let mut tx = self.store().begin()?;
        site.survey.resume();
        let mut done = restore.run(&mut tx, &mut site.survey.disk, &mut site.access, &mut left);
        for change in selection.changes.iter().map(|one| &one.change).filter(|one| !kept.contains(&one.path))
        {
            match dates::restore(revert, change, &mut site.survey.disk) {
                Ok(redated) => done.extend(redated.filter(Change::is_date_only)),
                Err(obstacle) => left.push((change.path.clone(), obstacle)),
            }
        }
        done.sort_by(|a, b| a.path.cmp(&b.path));
        site.leave(&mut tx, &done)?;
        selection.set_undo_statuses(&tx, revert.direction, &left)?;
        let head: Option<Vec<u8>> =
            tx.one("SELECT head FROM turns WHERE id = ?", [selection.turn.id.0], |row| row.get(0))?.flatten();
        tx.commit()?;
        Ok(Outcome::Reverted(Reverted {
            head_moved: !done.iter().any(|change| git_state::is_state(&change.path))
                && head.zip(head::of(self.index().root())).is_some_and(|(then, now)| then != now),
            in_use: if revert.on_conflict == OnConflict::Keep {
                Vec::new()
            } else {
                Vec::from_iter(causes.in_use)
            },
            turn: selection.turn,
            later: selection.later,
            changes: done,
            left,
        }))
    }
}
