//! What can go wrong with stored chats.

use std::path::PathBuf;
use std::{fmt, io};

use catalogue::t;

/// Its `Display` is a sentence for the user.
#[derive(Debug)]
pub enum Error {
    /// No chat has this id.
    Unknown(String),
    /// Another process is in a turn of this chat, or has just added to it.
    InUse,
    /// This file was written by a later version of Snotra.
    Newer(PathBuf),
    /// This file cannot be opened.
    File(PathBuf, io::Error),
    /// There is no room on the disk that holds this directory.
    Full(PathBuf),
    /// The file was damaged. It has been started afresh with what could be read, and `copy` is the damaged one.
    Repaired { copy: PathBuf, chats: usize },
    /// Reading or writing failed.
    Database(rusqlite::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Unknown(id) => t!("chats-unknown", id = id.as_str()),
            Self::InUse => t!("chats-in-use"),
            Self::Newer(path) => t!("chats-newer", path = path.display().to_string()),
            Self::File(path, cause) => {
                t!("chats-file", path = path.display().to_string(), cause = cause.to_string())
            }
            Self::Full(path) => t!("chats-full", path = path.display().to_string()),
            Self::Repaired { copy, chats } => {
                t!("chats-repaired", path = copy.display().to_string(), count = *chats)
            }
            Self::Database(cause) => t!("chats-database", cause = cause.to_string()),
        })
    }
}

impl std::error::Error for Error {}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error)
    }
}
