//! Settles what a paused command's keeper holds, once the command has ended.
//!
//! A small file that has only a link gets a copy in its place, so that diffs can show it and it stays when the file is
//! put back. The copy's hash goes into the very change that needs it. It is never looked up by inode, size and time:
//! once the link is gone, an archive may unpack another file that has all three.

use std::fs::File;
use std::path::Path;

use index::Stamp;
use policy::Rules;

use super::Keeper;
use crate::budget::{CopyPriority, SMALL_FILE};
use crate::disk::has_attributes;
use crate::history::UndoStatus;
use crate::state::{bytes_of, is_unchanged};
use crate::store::Tx;
use crate::survey::{Attribution, LookOptions, Survey};
use crate::{Change, Journal, Result, State, git_state};

/// A command that deletes more files than this leaves them as links. Nobody counts the lines of so many.
const MOST_COPIED_DELETIONS: usize = 2_000;

impl Keeper {
    /// Closes the call and returns its changes. The command must have ended, and its recording must be finished.
    pub fn finish(self, rules: &Rules) -> Result<Vec<Change>> {
        let (journal, call) = (&self.journal, self.lock.call);
        let mut tx = journal.store().begin()?;
        journal.look_outside(&mut tx, call, rules)?;
        let turn = tx.one("SELECT turn FROM calls WHERE id = ?", [call], |row| row.get(0))?;
        let rows = Rows { call, turn: turn.ok_or(crate::Error::Damaged)? };
        let mut needless = Vec::new();
        for (path, state) in &self.linked {
            if !self.needs_link(&mut tx, rows, path, state)? && !self.linked_twice.contains(&state.inode) {
                needless.push(state);
            }
        }
        for (path, before) in &self.redated {
            let change = Change { path: path.clone(), before: Some(*before), after: tx.state_at(path)? };
            if change.is_date_only() {
                rows.add_unless_there(&tx, &change)?;
            }
        }
        let changes = tx.changes_of_call(call)?;
        tx.close_call(call)?;
        tx.commit()?;
        needless.into_iter().for_each(|state| self.links.forget(state));
        self.lock.release();
        Ok(changes)
    }

    /// The changes so far, of a command that goes on.
    pub fn changes(&self) -> Result<Vec<Change>> {
        self.journal.store().begin()?.changes_of_call(self.lock.call)
    }

    /// Copies a linked file if that is worth it, and says whether the link holds anything that the copy does not.
    fn needs_link(&self, tx: &mut Tx<'_>, rows: Rows, path: &Path, state: &State) -> Result<bool> {
        let Ok(link) = self.links.stamp(state) else { return Ok(false) };
        let is_there = |now: Stamp| now.inode == state.inode;
        if link.linked && Stamp::at(&self.journal.index().root().join(path)).is_ok_and(is_there) {
            return Ok(false);
        }
        let now = tx.state_at(path)?;
        // Through another name, a file can still be overwritten.
        let stays_a_link = self.linked.len() > MOST_COPIED_DELETIONS && now.is_none() && !link.linked;
        if stays_a_link
            || state.size > SMALL_FILE
            || !self.journal.limits().have_room(tx, CopyPriority::Changed, state.size, 0)
            || !State::new(&link, None).is_identical(state)
        {
            return Ok(true);
        }
        let Ok(file) = File::open(tx.link_path(state)) else { return Ok(true) };
        let is_plain = !link.linked && !has_attributes(&file);
        let Some(hash) = tx.store_file(file, state.size)? else { return Ok(true) };
        let copied = State { content: Some(hash), ..*state };
        // `sed -i` writes each file anew, also those in which it finds nothing.
        let is_rewritten_as_it_was =
            is_plain && self.created.contains(path) && is_unchanged(Some(&copied), now.as_ref());
        let is_settled = match state.content {
            Some(earlier) => earlier == hash,
            None if is_rewritten_as_it_was => rows.remove(tx, path, state)?,
            None => rows.replace_before(tx, path, state, &copied)?,
        };
        Ok(!(is_plain && is_settled))
    }
}

/// The changes of one call and of its turn.
#[derive(Clone, Copy)]
struct Rows {
    call: i64,
    turn: i64,
}

impl Rows {
    /// Says whether the turn had a change from this earlier state.
    fn replace_before(self, tx: &Tx<'_>, path: &Path, before: &State, with: &State) -> Result<bool> {
        let sql = "UPDATE call_changes SET before = ? WHERE call = ? AND path = ? AND before = ?";
        tx.run(sql, (with, self.call, bytes_of(path), before))?;
        let sql = "UPDATE turn_changes SET before = ? WHERE turn = ? AND path = ? AND before = ?";
        Ok(tx.run(sql, (with, self.turn, bytes_of(path), before))? > 0)
    }

    /// Says whether the turn had a change from this earlier state, and nobody else's edit in it.
    fn remove(self, tx: &Tx<'_>, path: &Path, before: &State) -> Result<bool> {
        let sql = "DELETE FROM call_changes WHERE call = ? AND path = ? AND before = ?";
        tx.run(sql, (self.call, bytes_of(path), before))?;
        let sql = "DELETE FROM turn_changes WHERE turn = ? AND path = ? AND before = ? AND NOT mixed";
        Ok(tx.run(sql, (self.turn, bytes_of(path), before))? > 0)
    }

    /// A turn that has set the date before keeps its first one.
    fn add_unless_there(self, tx: &Tx<'_>, Change { path, before, after }: &Change) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO call_changes VALUES (?, ?, ?, ?, TRUE)";
        tx.run(sql, (self.call, bytes_of(path), before, after))?;
        let sql = "INSERT INTO turn_changes VALUES (?, ?, ?, ?, TRUE, FALSE, ?, FALSE)
                   ON CONFLICT DO UPDATE SET after = excluded.after WHERE after = excluded.before";
        tx.run(sql, (self.turn, bytes_of(path), before, after, UndoStatus::Done)).map(drop)
    }
}

impl Journal {
    /// Finds a paused command's changes outside the folder, which the index does not follow.
    pub(crate) fn look_outside(&self, tx: &mut Tx<'_>, call: i64, rules: &Rules) -> Result<()> {
        let mut survey = Survey::new(self, rules, Attribution::Calls(None))?;
        for path in self.touched_outside(call) {
            if git_state::part_of(&path).is_none_or(|(_, part)| part.is_state()) || tx.seen(&path)?.is_some()
            {
                let look = if git_state::is_state(&path) {
                    LookOptions::ABOUT_TO_REPLACE
                } else {
                    LookOptions::SMALL
                };
                survey.look_now(tx, &path, LookOptions { reread: true, ..look })?;
            }
        }
        Ok(())
    }
}
