//! What can go wrong.

use std::io;
use std::path::PathBuf;

/// Why the journal could not do something. Whatever it had stored before is intact.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// There is no room on the disk.
    #[error("the disk is full")]
    Full,
    /// A newer Snotra wrote this journal.
    #[error("the journal has format {0}, which is newer than this Snotra")]
    Newer(i64),
    /// A stored copy does not match its hash.
    #[error("the stored copy is damaged")]
    Damaged,
    /// This entry is in the folder, and the journal cannot take note of it.
    #[error("it cannot take note of {}", .0.display())]
    Overlooked(PathBuf),
    /// The file system refused.
    #[error(transparent)]
    Io(io::Error),
    /// SQLite refused.
    #[error(transparent)]
    Database(rusqlite::Error),
}

/// The result of the journal's work.
pub type Result<T> = std::result::Result<T, Error>;

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Full,
            _ => Self::Io(error),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DiskFull) => Self::Full,
            _ => Self::Database(error),
        }
    }
}
