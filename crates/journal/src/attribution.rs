//! Says which calls a change belongs to, and notes it for them and their turns.
//!
//! Whoever notices a change does this in the same transaction that updates the baseline. So it does
//! not matter which chat or process looks first, or whether the call's own process is still alive.

use std::path::{Path, PathBuf};

use crate::call::{CallKind, CallLock};
use crate::history::UndoStatus;
use crate::state::{Change, State, bytes_of, is_unchanged, split_paths};
use crate::store::Tx;
use crate::{Journal, Result, git_state};

/// A call that has begun and not finished.
pub(crate) struct OpenCall {
    pub id: i64,
    pub turn: i64,
    pub kind: CallKind,
    pub paths: Vec<PathBuf>,
    /// Its process has died, so nobody knows when it ended.
    pub orphaned: bool,
}

impl OpenCall {
    /// A file tool changes what it names, what is below that, and the directories that lead to it.
    pub fn names(&self, path: &Path) -> bool {
        self.kind == CallKind::FileTool
            && self.paths.iter().any(|named| path.starts_with(named) || named.starts_with(path))
    }
}

/// The calls that may have made a change: a file tool that names the path, otherwise every running
/// command, otherwise every background job. `looking` is the call that is just finishing.
fn candidate_calls<'c>(calls: &'c [OpenCall], path: &Path, looking: Option<i64>) -> Vec<&'c OpenCall> {
    let in_order: [&dyn Fn(&OpenCall) -> bool; 4] = [
        &|call| call.names(path) && Some(call.id) == looking,
        &|call| call.names(path) && !call.orphaned,
        &|call| call.names(path) || call.kind.is_command(),
        &|call| matches!(call.kind, CallKind::Job | CallKind::UnpausedJob),
    ];
    let groups = in_order.iter().map(|is_in| calls.iter().filter(|call| is_in(call)).collect::<Vec<_>>());
    groups.into_iter().find(|group| !group.is_empty()).unwrap_or_default()
}

impl Journal {
    /// Notes a change for the calls that may have made it, and for the paused command that has touched its path.
    pub(crate) fn attribute(
        &self,
        tx: &mut Tx<'_>,
        change: &Change,
        is_tracked: bool,
        calls: &[OpenCall],
        looking: Option<i64>,
    ) -> Result<()> {
        // Nobody compares what is outside the folder.
        let mut candidate_calls = if change.path.is_absolute() {
            Vec::new()
        } else {
            candidate_calls(calls, &change.path, looking)
        };
        if !candidate_calls.iter().any(|call| call.kind == CallKind::FileTool) {
            candidate_calls.extend(self.last_call_touching(calls, &change.path));
        }
        // A paused command tells of its own changes, so the others may be those of a job that cannot.
        if !candidate_calls.is_empty()
            && candidate_calls.iter().all(|call| call.kind == CallKind::PausedCommand)
        {
            candidate_calls.extend(calls.iter().filter(|call| call.kind == CallKind::UnpausedJob));
        }
        let is_told = candidate_calls.iter().any(|call| call.kind == CallKind::Keeping);
        if candidate_calls.is_empty() {
            return Ok(());
        }
        let in_git = git_state::part_of(&change.path).map(|(git, part)| (git, part.covers(tx, change)));
        let mut turns = Vec::new();
        for call in candidate_calls {
            let undoable = match (call.kind, in_git) {
                (CallKind::FileTool, _) => true,
                (CallKind::PausedCommand | CallKind::Job, _) => false,
                (CallKind::UnpausedJob, _) if is_told => false,
                (_, Some((git, covers))) => covers && !tx.has_made_or_moved(call.turn, git)?,
                (CallKind::Command | CallKind::UnpausedJob, None) => is_tracked,
                (CallKind::Keeping, None) => true,
            };
            tx.run(
                "INSERT INTO call_changes VALUES (?, ?, ?, ?, ?)
                 ON CONFLICT DO UPDATE SET after = excluded.after, undoable = undoable OR excluded.undoable",
                (call.id, bytes_of(&change.path), change.before, change.after, undoable),
            )?;
            if undoable && !turns.contains(&call.turn) {
                turns.push(call.turn);
                tx.add_to_turn(call.turn, change, call.orphaned || call.kind == CallKind::UnpausedJob)?;
            }
        }
        Ok(())
    }
}

impl Tx<'_> {
    /// Whether a git folder is new at its path. Undo then leaves it, or moves it back whole.
    fn has_made_or_moved(&self, turn: i64, git: &Path) -> Result<bool> {
        let sql = "SELECT 1 FROM turn_changes WHERE turn = ? AND path = ?";
        Ok(self.one(sql, (turn, bytes_of(git)), |_| Ok(()))?.is_some())
    }

    pub fn open_calls(&self, journal: &Path) -> Result<Vec<OpenCall>> {
        self.all("SELECT id, turn, kind, paths FROM calls WHERE open ORDER BY id", (), |row| {
            let (id, turn, kind, paths): (_, _, _, Vec<u8>) = row.try_into()?;
            Ok(OpenCall {
                id,
                turn,
                kind,
                paths: split_paths(&paths),
                orphaned: !CallLock::is_held(journal, id),
            })
        })
    }

    /// Folds a change into what a turn did to that path. The result is `mixed` if it may hold
    /// somebody else's work too, so that undo has to ask.
    pub fn add_to_turn(&self, turn: i64, change: &Change, mut mixed: bool) -> Result<()> {
        let key = (turn, bytes_of(&change.path));
        let mut whole = change.clone();
        let sql = "SELECT before, after, mixed, standing FROM turn_changes WHERE turn = ? AND path = ?";
        let earlier: Option<(Option<State>, Option<State>, bool, UndoStatus)> =
            self.one(sql, key, |row| row.try_into())?;
        if let Some((before, after, was_mixed, UndoStatus::Done | UndoStatus::Left)) = earlier {
            whole.before = before;
            mixed |= was_mixed || !is_unchanged(after.as_ref(), change.before.as_ref());
        }
        if is_unchanged(whole.before.as_ref(), whole.after.as_ref()) && !mixed {
            return self.run("DELETE FROM turn_changes WHERE turn = ? AND path = ?", key).map(drop);
        }
        if is_unchanged(whole.before.as_ref(), whole.after.as_ref()) {
            // The turn has returned the file to its first state, and so overwritten somebody else's edit.
            // Undo must go back to that edit.
            whole.before = change.before;
        }
        self.run(
            "INSERT OR REPLACE INTO turn_changes VALUES (?, ?, ?, ?, ?, ?, ?, FALSE)",
            (key.0, key.1, whole.before, whole.after, whole.is_notable(), mixed, UndoStatus::Done),
        )
        .map(drop)
    }
}
