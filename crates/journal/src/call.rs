//! A call as the journal knows it: what it can change, and whether its process is still alive.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

use crate::private::private_file;

/// A call that is about to run.
#[derive(Clone, Debug)]
pub struct Call {
    /// Its chat.
    pub chat: String,
    /// Its turn, unique in the chat.
    pub turn: String,
    /// Its own id.
    pub id: String,
    /// What it can change.
    pub kind: CallKind,
    /// The paths that it says it will change.
    pub paths: Vec<PathBuf>,
    /// Whether it may also change files outside the folder, and so move them in.
    pub writes_outside: bool,
}

/// What a call can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    /// Only the paths that it names. It does not wait for the rest of the folder to be copied.
    FileTool,
    /// Anything in the folder, which is copied ahead for it. Whatever changes while it runs counts as its work.
    Command,
    /// Anything, between calls. Such changes are reviewed, and its [`Keeper`](crate::Keeper) knows which are its work.
    Job,
    /// Anything in the folder. Whatever changes while it runs is reviewed, and its [`Keeper`](crate::Keeper) knows
    /// which of that is its work.
    PausedCommand,
    /// The paths that a paused command has told its keeper.
    Keeping,
    /// Anything, between calls, and no keeper knows what. Such changes belong to its turn. Since a job may run for
    /// hours, they may as well be the user's, and undoing them asks.
    UnpausedJob,
}

impl CallKind {
    /// Whether whatever changed while it ran counts as its work.
    pub fn is_guessed(self) -> bool {
        matches!(self, Self::Command | Self::UnpausedJob)
    }

    /// Whether it is a command in the foreground, paused or not.
    pub fn is_command(self) -> bool {
        matches!(self, Self::Command | Self::PausedCommand)
    }
}

impl ToSql for CallKind {
    fn to_sql(&self, to: Assign<'_>) -> rusqlite::Result<()> {
        to.assign_int(*self as i64)
    }
}

impl FromSql for CallKind {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let number = value.as_i64()?;
        let all =
            [Self::FileTool, Self::Command, Self::Job, Self::PausedCommand, Self::Keeping, Self::UnpausedJob];
        all.into_iter().find(|kind| *kind as i64 == number).ok_or(FromSqlError::OutOfRange(number))
    }
}

/// A locked file that shows that a living process is in charge of a call. The system unlocks it when the
/// process dies; it is removed once the call is finished and reviewed.
pub(crate) struct CallLock {
    pub call: i64,
    path: PathBuf,
    file: File,
}

impl CallLock {
    pub fn path(journal: &Path, call: i64) -> PathBuf {
        journal.join("calls").join(call.to_string())
    }

    pub fn create(journal: &Path, call: i64) -> io::Result<Self> {
        let path = Self::path(journal, call);
        let file = private_file().open(&path)?;
        file.lock()?;
        // A call that was never committed may have had this number.
        file.set_len(0)?;
        Ok(Self { call, path, file })
    }

    /// Takes over a call whose process has died.
    pub fn adopt(journal: &Path, call: i64) -> Option<Self> {
        let path = Self::path(journal, call);
        let file = File::open(&path).ok().filter(|file| file.try_lock().is_ok())?;
        Some(Self { call, path, file })
    }

    pub fn is_held(journal: &Path, call: i64) -> bool {
        let file = File::open(Self::path(journal, call));
        file.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// The calls that are running or have yet to be reviewed.
    pub fn all(journal: &Path) -> impl Iterator<Item = i64> {
        let files = fs::read_dir(journal.join("calls")).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().to_str()?.parse().ok())
    }

    /// Those of them whose process has died, oldest first.
    pub fn orphans(journal: &Path) -> BTreeSet<i64> {
        Self::all(journal).filter(|call| !Self::is_held(journal, *call)).collect()
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }

    pub fn release(self) {
        // A file that stays only leads to one more review.
        let _ = fs::remove_file(&self.path);
    }
}
