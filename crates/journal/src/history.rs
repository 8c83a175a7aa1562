//! What turns and calls have changed.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

use crate::budget::SMALL_FILE;
use crate::packs::Packs;
use crate::state::is_unchanged;
use crate::store::Tx;
use crate::{CallKind, Change, Journal, Result, State};

/// A turn's number in this folder's journal. Later turns have higher numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TurnId(pub i64);

/// A turn that has changed files, or files that were set aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Its number.
    pub id: TurnId,
    /// Its chat.
    pub chat: String,
    /// Its id in that chat. Files that were set aside have none.
    pub key: Option<String>,
    /// When its first call began, in seconds since 1970.
    pub started: i64,
}

impl Turn {
    fn from_row(row: &rusqlite::Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self { id: TurnId(row.get(0)?), chat: row.get(1)?, key: row.get(2)?, started: row.get(3)? })
    }
}

/// What a turn did at one path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnChange {
    /// From before the turn to after it.
    pub change: Change,
    /// Whether that has been undone.
    pub undo_status: UndoStatus,
    /// The kind of call that made it. If that [is guessed](CallKind::is_guessed), the user may have been the one.
    pub made_by: CallKind,
    /// Whether somebody else's edit may be part of it.
    pub mixed: bool,
}

/// Whether a change has been undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoStatus {
    /// It has not.
    Done,
    /// It has.
    Undone,
    /// An undo has passed over it, and the next goes on to an earlier turn.
    Left,
    /// An undo found it taken back by somebody else, so a redo does not bring it back.
    Obsolete,
}

impl ToSql for UndoStatus {
    fn to_sql(&self, to: Assign<'_>) -> rusqlite::Result<()> {
        to.assign_int(*self as i64)
    }
}

impl FromSql for UndoStatus {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let number = value.as_i64()?;
        let all = [Self::Done, Self::Undone, Self::Left, Self::Obsolete];
        all.into_iter()
            .find(|undo_status| *undo_status as i64 == number)
            .ok_or(FromSqlError::OutOfRange(number))
    }
}

impl Journal {
    /// Reads from the journal, without making one where there is none.
    pub(crate) fn read<T: Default>(&self, read: impl FnOnce(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        if self.store().exists() { read(&mut self.store().begin()?) } else { Ok(T::default()) }
    }

    /// Whether the journal's disk has next to no room. SQLite then reports other errors too.
    pub fn is_disk_full(&self) -> bool {
        let existing = self.directory().ancestors().find(|directory| directory.exists());
        existing
            .and_then(|directory| Packs::new(directory.to_owned()).disk())
            .is_some_and(|disk| disk.free < 256 << 10)
    }

    /// Reads through the whole database, and fails if it is damaged.
    pub fn check(&self) -> Result<()> {
        let verdict: Option<String> =
            self.read(|tx| tx.one("PRAGMA quick_check(1)", (), |row| row.get(0)))?;
        match verdict {
            Some(flaw) if flaw != "ok" => Err(std::io::Error::other(flaw).into()),
            _ => Ok(()),
        }
    }

    /// The turns that have changed files, newest first.
    pub fn turns(&self) -> Result<Vec<Turn>> {
        self.read(|tx| tx.turns())
    }

    /// The turn with this id in this chat, if it has run a call that could change files.
    pub fn turn(&self, chat: &str, key: &str) -> Result<Option<Turn>> {
        let sql = "SELECT id, chat, key, started FROM turns WHERE chat = ? AND key = ?";
        self.read(|tx| tx.one(sql, [chat, key], Turn::from_row))
    }

    /// What a turn has changed, by path.
    pub fn changes_of_turn(&self, turn: TurnId) -> Result<Vec<TurnChange>> {
        let mut changes = self.read(|tx| tx.changes_of_turn(turn))?;
        changes.retain(|one| one.change.is_notable());
        for one in changes.iter_mut().filter(|one| one.undo_status == UndoStatus::Obsolete) {
            one.undo_status = UndoStatus::Undone;
        }
        Ok(changes)
    }

    /// What the call with this id changed in a turn, by path.
    pub fn changes_of_call(&self, turn: TurnId, call: &str) -> Result<Vec<Change>> {
        self.read(|tx| {
            let sql = "SELECT id FROM calls WHERE turn = ? AND key = ? AND kind NOT IN (?, ?, ?)";
            let call = tx.one(
                sql,
                (turn.0, call, CallKind::Job, CallKind::UnpausedJob, CallKind::PausedCommand),
                |row| row.get(0),
            )?;
            call.map_or(Ok(Vec::new()), |call| tx.changes_of_call(call))
        })
    }

    /// The bytes of a file or the target of a link, if the journal has kept them.
    pub fn content(&self, state: &State) -> Result<Option<Vec<u8>>> {
        match state.content {
            Some(hash) => self.store().begin()?.read_object(&hash).map(Some),
            None if state.is_linked && state.size <= SMALL_FILE => Ok(self.store().begin()?.read_link(state)),
            None => Ok(None),
        }
    }

    /// The lines that each change adds and removes. `count` is asked once for each pair of contents,
    /// while the journal is free for others, and its answer is stored.
    pub fn line_counts(
        &self,
        changes: &[&Change],
        count: impl Fn(&Change) -> (u32, u32),
    ) -> Result<Vec<(u32, u32)>> {
        let key = |change: &Change| {
            // A file without a copy is not the same as no file.
            let hash = |state: Option<State>| state.map_or([0; 32], |state| state.content_key());
            [hash(change.before), hash(change.after)].concat()
        };
        let (tx, sql) = (self.store().begin()?, "SELECT added, removed FROM line_counts WHERE contents = ?");
        let stored = changes.iter().map(|change| tx.one(sql, [key(change)], |row| row.try_into()));
        let stored: Vec<Option<(u32, u32)>> = stored.collect::<Result<_>>()?;
        drop(tx);
        let counts =
            Vec::from_iter(changes.iter().zip(&stored).map(|(one, was)| was.unwrap_or_else(|| count(one))));
        let tx = self.store().begin()?;
        for ((change, (added, removed)), _) in
            changes.iter().zip(&counts).zip(stored).filter(|(_, was)| was.is_none())
        {
            tx.run("INSERT OR REPLACE INTO line_counts VALUES (?, ?, ?)", (key(change), added, removed))?;
        }
        tx.commit().map(|()| counts)
    }
}

impl Tx<'_> {
    pub fn turns(&self) -> Result<Vec<Turn>> {
        let sql = "SELECT id, chat, key, started FROM turns
                   WHERE EXISTS (SELECT 1 FROM turn_changes WHERE turn = turns.id AND notable) ORDER BY id DESC";
        self.all(sql, (), Turn::from_row)
    }

    pub fn changes_of_turn(&self, turn: TurnId) -> Result<Vec<TurnChange>> {
        let sql = "WITH kinds AS MATERIALIZED (
                       SELECT path, min(kind) AS kind FROM calls JOIN call_changes ON call = id
                       WHERE turn = ?1 AND undoable AND kind != ?2 GROUP BY path
                   )
                   SELECT path, before, after, standing, mixed, coalesce(kind, ?2)
                   FROM turn_changes LEFT JOIN kinds USING (path) WHERE turn = ?1";
        let mut changes = self.all(sql, (turn.0, CallKind::FileTool), |row| {
            let (undo_status, mixed, made_by) = (row.get(3)?, row.get(4)?, row.get(5)?);
            Ok(TurnChange { change: Change::from_row(row)?, undo_status, mixed, made_by })
        })?;
        changes.iter_mut().try_for_each(|one| self.add_what_is_kept(&mut one.change))?;
        changes.sort_by(|a, b| a.change.path.cmp(&b.change.path));
        Ok(changes)
    }

    /// The changes that undo covers.
    pub fn changes_of_call(&self, call: i64) -> Result<Vec<Change>> {
        let sql = "SELECT path, before, after FROM call_changes WHERE call = ? AND undoable";
        let mut changes = self.all(sql, [call], Change::from_row)?;
        changes.retain(|change| change.is_notable() && (differs(change) || change.is_date_only()));
        changes.iter_mut().try_for_each(|change| self.add_what_is_kept(change))?;
        changes.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(changes)
    }

    /// Also the guarded ones in generated directories, and those of a job. They come in no order, and as they were
    /// recorded, without [what is kept](Self::add_what_is_kept).
    pub fn all_changes_of_call(&self, call: i64) -> Result<Vec<Change>> {
        let sql = "SELECT path, before, after FROM call_changes WHERE call = ?";
        let mut changes = self.all(sql, [call], Change::from_row)?;
        changes.retain(differs);
        Ok(changes)
    }
}

fn differs(change: &Change) -> bool {
    !is_unchanged(change.before.as_ref(), change.after.as_ref())
}
