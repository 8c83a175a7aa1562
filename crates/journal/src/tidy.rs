//! Keeps the journal within its retention and its budget. Files that were set aside are never dropped.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use crate::clock::now;
use crate::history_links::LOST;
use crate::notes::NOTES;
use crate::state::Hash;
use crate::store::{DATABASE, IN_USE, Store, Tx};
use crate::{CallKind, Error, Journal, Result, TurnId};

/// Turns that may be dropped, oldest first.
const DROPPABLE: &str = "SELECT id, started FROM turns
    WHERE key IS NOT NULL AND NOT EXISTS (SELECT 1 FROM calls WHERE turn = turns.id AND open) ORDER BY id";

impl Journal {
    /// Drops expired turns, then the oldest while the journal is over its budget, and frees what
    /// nothing refers to. Returns at once if there is little to gain.
    pub fn tidy(&self) -> Result<()> {
        let limits = self.limits();
        let tx = self.store().begin()?;
        let mut turns: Vec<(i64, i64)> = tx.all(DROPPABLE, (), |row| row.try_into())?;
        let oldest_kept = now() - limits.retention.as_secs() as i64;
        let expired: Vec<_> = turns.extract_if(.., |(_, started)| *started < oldest_kept).collect();
        let (stored, tidied) = (tx.totals.stored, tx.totals.stored_when_tidied);
        let slack = limits.budget / 32;
        let has_grown = stored > (tidied + tidied / 2).max(tx.totals.copied) + slack
            || stored > limits.budget.max(tidied);
        if expired.is_empty() && !has_grown {
            return Ok(());
        }
        tx.drop_turns(&expired)?;
        // If these take all the room, a card asks before a file is changed that cannot be kept.
        let safe = tx.turns()?.into_iter().filter(|turn| turn.key.is_some()).take(limits.safe_turns).last();
        turns.retain(|(turn, _)| Some(*turn) < safe.as_ref().map(|turn| turn.id.0));
        let mut rest = turns.as_slice();
        // Well below the budget, so that the next turn does not start this again.
        let goal = if stored > limits.budget { limits.budget / 8 * 7 } else { limits.budget };
        while tx.drop_unused_objects()? > goal && !rest.is_empty() {
            let (oldest, others) = rest.split_at(rest.len().div_ceil(4));
            tx.drop_turns(oldest)?;
            rest = others;
        }
        tx.commit()?;
        self.free_packs()
    }

    /// Forgets what turns did in dependency folders, once they are older than a tenth of the retention time
    /// and are not among the latest turns.
    pub fn expire_dependencies(&self) -> Result<()> {
        let (limits, tx) = (self.limits(), self.store().begin()?);
        let before = now() - limits.retention.as_secs() as i64 / 10;
        let turns = tx.turns()?.into_iter().filter(|turn| turn.key.is_some()).skip(limits.safe_turns);
        let mut has_dropped = false;
        for turn in turns.filter(|turn| turn.started < before) {
            let sql = "DELETE FROM turn_changes WHERE turn = ?1 AND path IN (
                SELECT path FROM call_changes JOIN calls ON calls.id = call WHERE turn = ?1 AND kind = ?2
                AND (instr('/' || path, '/node_modules/') OR instr('/' || path, '/site-packages/')))";
            has_dropped |= tx.run(sql, (turn.id.0, CallKind::Keeping))? > 0;
        }
        if has_dropped {
            tx.drop_unused_links()?;
        }
        tx.commit()
    }

    /// Removes what is kept for a turn, or files that were set aside, for good. Only a person may ask for this.
    pub fn discard(&self, turn: TurnId) -> Result<bool> {
        let tx = self.store().begin()?;
        let sql =
            "DELETE FROM turns WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM calls WHERE turn = ?1 AND open)";
        let existed = tx.run(sql, [turn.0])? > 0;
        tx.drop_unused_objects()?;
        tx.commit()?;
        self.free_packs().map(|()| existed)
    }

    /// Deletes packs that hold nothing of use, and rewrites those that are a tenth waste or more.
    fn free_packs(&self) -> Result<()> {
        let wasteful = "SELECT id, size, coalesce(used, 0) FROM packs
            LEFT JOIN (SELECT pack, sum(size) AS used FROM objects GROUP BY pack) ON pack = id
            WHERE used IS NULL OR used < size * 0.9 ORDER BY 3";
        let packs: Vec<(i64, u64, u64)> = self.store().begin()?.all(wasteful, (), |row| row.try_into())?;
        for (pack, ..) in packs {
            let mut tx = self.store().begin()?;
            tx.empty_pack(pack)?;
            let file = tx.packs.path(pack);
            tx.commit_to_disk()?;
            let _ = fs::remove_file(file);
            std::thread::sleep(Duration::from_millis(1));
        }
        let mut tx = self.store().begin()?;
        let known: HashSet<i64> = tx.all("SELECT id FROM packs", (), |row| row.get(0))?.into_iter().collect();
        for file in fs::read_dir(&tx.packs.directory)?.flatten() {
            if file
                .file_name()
                .to_str()
                .and_then(|name| name.parse().ok())
                .is_none_or(|id| !known.contains(&id))
            {
                fs::remove_file(file.path())?;
            }
        }
        tx.run("DELETE FROM line_counts", ())?;
        tx.totals.stored_when_tidied = tx.totals.stored;
        tx.all("PRAGMA incremental_vacuum", (), |_| Ok(()))?;
        tx.commit()
    }

    /// Removes old notes and deleted repositories, and the journals of folders that were not used within the retention time.
    pub fn sweep(&self) {
        let is_old = |path: &Path| {
            let age =
                fs::metadata(path).and_then(|file| file.modified()).ok().and_then(|at| at.elapsed().ok());
            age.is_some_and(|age| age > self.limits().retention)
        };
        let entries =
            |directory: &Path| fs::read_dir(directory).into_iter().flatten().flatten().map(|e| e.path());
        // What cannot be removed now is tried again at the next start.
        for note in entries(&self.directory().join(NOTES)).filter(|note| is_old(note)) {
            let _ = fs::remove_file(note);
        }
        for lost in entries(&self.directory().join(LOST)).filter(|lost| is_old(lost)) {
            let _ = fs::remove_dir_all(lost);
        }
        for other in self.directory().parent().into_iter().flat_map(entries) {
            let log = other.join(format!("{DATABASE}-wal"));
            if is_old(&other.join(DATABASE)) && (!log.exists() || is_old(&log)) {
                let _ = remove_if_idle(&other);
            }
        }
    }
}

fn remove_if_idle(journal: &Path) -> Result<()> {
    let sql = "SELECT 1 FROM turns WHERE key IS NULL";
    let holds_set_aside = Store::new(journal.to_owned()).begin()?.one(sql, (), |_| Ok(()))?.is_some();
    let in_use = File::open(journal.join(IN_USE))?;
    if !holds_set_aside && in_use.try_lock().is_ok() {
        fs::remove_dir_all(journal)?;
    }
    Ok(())
}

impl Tx<'_> {
    fn drop_turns(&self, turns: &[(i64, i64)]) -> Result<()> {
        turns.iter().try_for_each(|(turn, _)| self.run("DELETE FROM turns WHERE id = ?", [turn]).map(drop))
    }

    /// Returns the bytes that are still in use.
    fn drop_unused_objects(&self) -> Result<u64> {
        self.drop_unused_links()?;
        self.run(
            "DELETE FROM objects WHERE hash NOT IN (
                SELECT hash FROM copies UNION ALL SELECT substr(state, 1, 32) FROM (
                    SELECT state FROM baseline
                    UNION ALL SELECT before FROM call_changes UNION ALL SELECT after FROM call_changes
                    UNION ALL SELECT before FROM turn_changes UNION ALL SELECT after FROM turn_changes
                ) WHERE state IS NOT NULL
            )",
            (),
        )?;
        Ok(self.one("SELECT coalesce(sum(size), 0) FROM objects", (), |row| row.get(0))?.unwrap_or(0))
    }

    /// Moves a pack's objects to another pack and forgets it.
    fn empty_pack(&mut self, pack: i64) -> Result<()> {
        let Some(size) =
            self.one("DELETE FROM packs WHERE id = ? RETURNING size", [pack], |row| row.get(0))?
        else {
            return Ok(());
        };
        self.totals.stored = self.totals.stored.saturating_sub(size);
        let hashes: Vec<Hash> =
            self.all("SELECT hash FROM objects WHERE pack = ? ORDER BY offset", [pack], |row| row.get(0))?;
        let mut objects = Vec::new();
        for hash in &hashes {
            match self.read_object(hash) {
                Err(Error::Damaged) => drop(self.run("DELETE FROM objects WHERE hash = ?", [hash])?),
                bytes => objects.push((hash, bytes?)),
            }
        }
        objects.iter().try_for_each(|(hash, bytes)| self.append(hash, bytes))?;
        self.sync_objects(hashes.iter())
    }
}
