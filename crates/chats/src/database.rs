//! The file: its place, its settings and its tables.

use std::fs::{DirBuilder, OpenOptions};
use std::io;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use crate::Error;

pub(crate) const FILE: &str = "chats.db";
const VERSION: u32 = 1;
/// How long to wait for another process. Its writes take well under a second.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

/// Trigrams find a part of a word, which German compounds and Chinese text need.
const TABLES: &str = "
    CREATE TABLE chats (
        number  INTEGER PRIMARY KEY,
        id      TEXT NOT NULL UNIQUE,
        folder  TEXT NOT NULL,
        title   TEXT NOT NULL,
        updated INTEGER NOT NULL,
        length  INTEGER NOT NULL,
        state   TEXT NOT NULL
    ) STRICT;
    CREATE TABLE entries (
        number   INTEGER PRIMARY KEY,
        chat     INTEGER NOT NULL,
        position INTEGER NOT NULL,
        json     TEXT NOT NULL,
        UNIQUE (chat, position)
    ) STRICT;
    CREATE VIRTUAL TABLE words USING fts5(text, tokenize = 'trigram remove_diacritics 1');
";

/// Messages that no turn has taken up yet, drafts, and the chat that was last entered in each folder. A file from
/// before these tables gets them when it is opened.
const LATER_TABLES: &str = "
    CREATE TABLE IF NOT EXISTS waiting (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        chat   TEXT NOT NULL,
        json   TEXT NOT NULL
    ) STRICT;
    CREATE TABLE IF NOT EXISTS drafts (
        folder TEXT NOT NULL,
        chat   TEXT NOT NULL,
        part   TEXT NOT NULL,
        value  TEXT NOT NULL,
        UNIQUE (folder, chat, part)
    ) STRICT;
    CREATE TABLE IF NOT EXISTS entered (folder TEXT NOT NULL UNIQUE, chat TEXT NOT NULL) STRICT;
";

/// A commit reaches the operating system but does not wait for the disk. That outlasts any crash of the
/// program. A power cut can lose the last commits, but cannot damage the file.
const SETTINGS: &str = "
    PRAGMA synchronous = NORMAL;
    PRAGMA secure_delete = ON;
    PRAGMA cache_size = -512;
    PRAGMA journal_size_limit = 4194304;
";

pub(crate) fn open(directory: &Path) -> Result<Connection, Error> {
    let path = directory.join(FILE);
    let file_error = |error| Error::File(path.clone(), error);
    // SQLite would make the file readable by all. Its side files copy this one's permissions.
    match create_private(&path, OpenOptions::new().write(true).create_new(true)) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(file_error(error)),
        _ => {}
    }
    let (connection, version) = connect(&path)?;
    if version > VERSION { Err(Error::Newer(path)) } else { Ok(connection) }
}

fn connect(path: &Path) -> rusqlite::Result<(Connection, u32)> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(PATIENCE)?;
    connection.execute_batch(SETTINGS)?;
    if version(&connection)? == 0 {
        create_tables(&mut connection)?;
    }
    let version = version(&connection)?;
    if version == VERSION {
        connection.execute_batch(LATER_TABLES)?;
    }
    Ok((connection, version))
}

fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn create_tables(connection: &mut Connection) -> rusqlite::Result<()> {
    // Two first starts at once both want the whole file for this, and SQLite does not wait for it.
    let mut attempts = 0;
    while let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        attempts += 1;
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || attempts == 500 {
            return Err(error);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if version(&transaction)? == 0 {
        transaction.execute_batch(TABLES)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
    }
    transaction.commit()
}

/// Opens a file that only its owner can read, in a directory that is made if it is missing.
pub(crate) fn create_private(path: &Path, options: &mut OpenOptions) -> io::Result<std::fs::File> {
    let mut directories = DirBuilder::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        directories.mode(0o700);
        options.mode(0o600);
    }
    directories.recursive(true).create(path.parent().unwrap_or(path))?;
    options.open(path)
}
