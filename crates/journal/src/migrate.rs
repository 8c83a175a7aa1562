//! Brings a journal of an earlier format up to date, in one transaction.

use std::path::PathBuf;

use crate::state::{bytes_of, path_from};
use crate::store::{Tx, VERSION};
use crate::{Change, Result};

const FROM_FORMAT_1: &[&str] = &[
    "ALTER TABLE turns ADD COLUMN audited INTEGER",
    "ALTER TABLE calls ADD COLUMN writes_outside INTEGER NOT NULL DEFAULT FALSE",
    "ALTER TABLE turn_changes ADD COLUMN restoring INTEGER NOT NULL DEFAULT FALSE",
    "CREATE TABLE copies (file TEXT PRIMARY KEY, hash BLOB NOT NULL) WITHOUT ROWID",
    // Any of them may be from an undo that was killed.
    "UPDATE turn_changes SET restoring = TRUE",
];

impl Tx<'_> {
    pub fn migrate(&mut self) -> Result<()> {
        if self.one("PRAGMA user_version", (), |row| row.get(0))? != Some(1) {
            return Ok(());
        }
        for statement in FROM_FORMAT_1 {
            self.run(statement, ())?;
        }
        self.finish_cut_off_deletions()?;
        self.run(&format!("PRAGMA user_version = {VERSION}"), ()).map(drop)
    }

    /// Format 1 could note a directory as gone and be killed before it got to the entries. Those are still in the
    /// baseline with their copies, so they can be added to the turn that deleted the directory.
    fn finish_cut_off_deletions(&mut self) -> Result<()> {
        let sql = "SELECT DISTINCT parent FROM baseline WHERE covered AND length(parent) > 0";
        let directories: Vec<PathBuf> = self.all(sql, (), |row| row.get(0).map(path_from))?;
        for directory in directories {
            if self.seen(&directory)?.is_some_and(|seen| seen.state.is_directory()) {
                continue;
            }
            let sql = "SELECT max(turn) FROM turn_changes WHERE path = ? AND before IS NOT NULL";
            let turn: Option<i64> = self.one(sql, [bytes_of(&directory)], |row| row.get(0))?.flatten();
            for (path, seen) in self.seen_below(&directory)? {
                self.set_seen(&path, Some(&seen), None)?;
                if let Some(turn) = turn
                    && seen.is_tracked
                {
                    self.add_to_turn(turn, &Change { path, before: Some(seen.state), after: None }, false)?;
                }
            }
        }
        Ok(())
    }
}
