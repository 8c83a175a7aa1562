//! Stored chats: one SQLite file in the profile, shared by every running Snotra.
//!
//! A chat in the [`Store`] is a [`Header`] and a numbered row of entries. Each entry is committed on
//! its own, so a crash loses at most the one being written. What an entry says is the caller's
//! business: the store sees JSON, and the words that a search should find. Nothing is ever deleted
//! but by [`Store::delete`].

mod database;
mod drafts;
mod entries;
mod error;
mod list;
mod lock;
mod repair;
mod waiting;

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use parking_lot::Mutex;
use rusqlite::Connection;

pub use entries::NewEntry;
pub use error::Error;
pub use list::{Filter, Found};
pub use lock::TurnLock;
pub use repair::Health;

/// The stored chats of one profile. The file is opened on first use.
pub struct Store {
    directory: PathBuf,
    connection: Mutex<Option<Connection>>,
    repair_report: Mutex<Option<String>>,
}

/// What is known of a chat without reading its entries.
#[derive(Debug, Clone, PartialEq)]
pub struct Header {
    pub id: String,
    /// The real path of the folder that it belongs to.
    pub folder: String,
    pub title: String,
    /// When its last entry was added.
    pub updated: Timestamp,
    /// The number of its entries, and so the position of the next one.
    pub length: u64,
    /// JSON that the caller keeps with the chat.
    pub state: String,
}

impl Store {
    /// A store in `directory`, which is made when it is first needed.
    pub fn new(directory: &Path) -> Self {
        Self {
            directory: directory.to_owned(),
            connection: Mutex::new(None),
            repair_report: Mutex::new(None),
        }
    }

    /// What a repair on the way has done, once. The call that met the damage may not have shown its error.
    pub fn take_repair_report(&self) -> Option<String> {
        self.repair_report.lock().take()
    }

    fn with<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T, Error>) -> Result<T, Error> {
        let mut slot = self.connection.lock();
        let result = match &mut *slot {
            Some(connection) => work(connection),
            empty => database::open(&self.directory).and_then(|connection| work(empty.insert(connection))),
        };
        let result = result.map_err(|error| {
            if !repair::is_damage(&error) {
                return error;
            }
            *slot = None;
            match repair::repair(&self.directory) {
                Ok(Some(repaired)) => {
                    *self.repair_report.lock() = Some(repaired.to_string());
                    repaired
                }
                Ok(None) => error,
                Err(failure) => failure,
            }
        });
        result.map_err(|error| repair::name_full_disk(error, &self.directory))
    }
}
