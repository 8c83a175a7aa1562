//! A damaged file and a full disk.
//!
//! Damage would stop every turn, so it is mended when it first shows. The file is copied aside, emptied in
//! place, which other processes that have it open can follow, and filled with what can be read from the copy.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::config::DbConfig;
use rusqlite::types::Value;
use rusqlite::{Connection, ErrorCode, OpenFlags, params};

use crate::database::{self, FILE, PATIENCE};
use crate::{Error, Store};

/// What a check of the whole file has found.
#[derive(Debug, PartialEq)]
pub enum Health {
    /// All is well, or nothing has been stored yet.
    Sound,
    /// This file is damaged.
    Damaged(PathBuf),
}

impl Store {
    /// Reads the whole file, and changes nothing in it.
    pub fn check(&self) -> Result<Health, Error> {
        check(&self.directory).map_err(|error| name_full_disk(error, &self.directory))
    }

    /// Mends the file if it is damaged, and then returns [`Error::Repaired`], which says what was done.
    pub fn repair(&self) -> Result<Option<Error>, Error> {
        let mut slot = self.connection.lock();
        *slot = None;
        repair(&self.directory).map_err(|error| name_full_disk(error, &self.directory))
    }
}

fn open_existing(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
    connection.busy_timeout(PATIENCE)?;
    Ok(connection)
}

fn check(directory: &Path) -> Result<Health, Error> {
    let path = directory.join(FILE);
    if !path.exists() {
        return Ok(Health::Sound);
    }
    let verdict =
        open_existing(&path)?.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0));
    match verdict.map_err(Error::from) {
        Ok(verdict) if verdict == "ok" => Ok(Health::Sound),
        Err(error) if !is_damage(&error) => Err(error),
        _ => Ok(Health::Damaged(path)),
    }
}

fn code(error: &Error) -> Option<ErrorCode> {
    if let Error::Database(error) = error { error.sqlite_error_code() } else { None }
}

pub(crate) fn is_damage(error: &Error) -> bool {
    matches!(code(error), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

/// `None` if there is nothing to mend: another process may have been quicker.
pub(crate) fn repair(directory: &Path) -> Result<Option<Error>, Error> {
    let path = directory.join(FILE);
    let file_error = |error| Error::File(path.clone(), error);
    let lock =
        database::create_private(&directory.join("repair"), OpenOptions::new().write(true).create(true));
    let _lock = lock.and_then(|lock| lock.lock().map(|()| lock)).map_err(file_error)?;
    if check(directory)? == Health::Sound {
        return Ok(None);
    }
    let name = format!("chats-damaged-{}.db", Timestamp::now().strftime("%Y%m%d-%H%M%S%3f"));
    let copy = directory.join(&name);
    // The log holds the latest commits.
    let copy_log =
        || match fs::copy(directory.join(format!("{FILE}-wal")), directory.join(format!("{name}-wal"))) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(0),
            copied => copied,
        };
    if let Err(error) = fs::copy(&path, &copy).and_then(|_| copy_log()) {
        let _ = fs::remove_file(&copy);
        return Err(file_error(error));
    }

    // SQLite's own way to empty a file, however damaged it is.
    let damaged = open_existing(&path)?;
    let _ = damaged.prepare("SELECT 1 FROM sqlite_schema");
    damaged.set_db_config(DbConfig::SQLITE_DBCONFIG_RESET_DATABASE, true)?;
    damaged.execute_batch("VACUUM")?;
    drop(damaged);

    let chats = salvage(&open_existing(&copy)?, &mut database::open(directory)?)?;
    Ok(Some(Error::Repaired { copy, chats }))
}

/// Copies each chat that can be read, up to its first entry that cannot: a history with a gap would not be
/// valid for a provider. Returns how many chats that were.
fn salvage(old: &Connection, new: &mut Connection) -> Result<usize, Error> {
    // With this, SQLite reads a file that has been cut short.
    let _ = old.execute_batch("PRAGMA writable_schema = ON");
    let mut chats: Vec<[Value; 6]> = Vec::new();
    if let Ok(mut select) = old.prepare("SELECT number, id, folder, title, updated, state FROM chats") {
        let read = |row: &rusqlite::Row| {
            Ok([row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?, row.get(5)?])
        };
        chats.extend(select.query_map([], read).into_iter().flatten().map_while(Result::ok));
    }
    let (transaction, mut saved) = (new.transaction()?, 0);
    for [old_number, id, folder, title, updated, state] in chats {
        let entry_at = |position: i64| -> rusqlite::Result<(i64, String)> {
            old.prepare_cached("SELECT number, json FROM entries WHERE chat = ? AND position = ?")?
                .query_row(params![old_number, position], |row| Ok((row.get(0)?, row.get(1)?)))
        };
        let insert = "INSERT INTO chats VALUES (NULL, ?, ?, ?, ?, 0, ?)";
        if entry_at(0).is_err() || transaction.execute(insert, [id, folder, title, updated, state]).is_err() {
            continue;
        }
        let (chat, mut length) = (transaction.last_insert_rowid(), 0);
        while let Ok((old_entry, json)) = entry_at(length) {
            let entry = transaction
                .prepare_cached("INSERT INTO entries VALUES (NULL, ?, ?, ?)")?
                .insert(params![chat, length, json])?;
            let words = old.prepare_cached("SELECT text FROM words WHERE rowid = ?");
            if let Ok(words) =
                words.and_then(|mut words| words.query_row([old_entry], |row| row.get::<_, String>(0)))
            {
                transaction
                    .execute("INSERT INTO words (rowid, text) VALUES (?, ?)", params![entry, words])?;
            }
            length += 1;
        }
        transaction.execute("UPDATE chats SET length = ? WHERE number = ?", [length, chat])?;
        saved += 1;
    }
    transaction.commit()?;
    Ok(saved)
}

/// SQLite says "disk I/O error" or "unable to open" for most writes that find no room, so a trial write tells.
pub(crate) fn name_full_disk(error: Error, directory: &Path) -> Error {
    let is_full =
        |error: &io::Error| matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded);
    let has_no_room = || {
        let trial = directory.join(format!("trial-{}", std::process::id()));
        let file = database::create_private(&trial, OpenOptions::new().write(true).create(true));
        let written =
            file.and_then(|mut file| file.write_all(&[1; 64 << 10]).and_then(|()| file.sync_data()));
        let _ = fs::remove_file(trial);
        written.is_err_and(|error| is_full(&error))
    };
    let full = match (&error, code(&error)) {
        (Error::File(_, cause), _) => is_full(cause),
        (_, Some(ErrorCode::DiskFull)) => true,
        (_, Some(ErrorCode::SystemIoFailure | ErrorCode::CannotOpen)) => has_no_room(),
        _ => false,
    };
    match error {
        _ if full => Error::Full(directory.to_owned()),
        Error::Database(cause) if cause.sqlite_error_code() == Some(ErrorCode::CannotOpen) => {
            Error::File(directory.join(FILE), io::Error::other(cause))
        }
        other => other,
    }
}
