//! One process at a time has a turn in a chat.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::PathBuf;

use crate::{Error, Store, database, repair};

/// Keeps other processes out of a chat until it is dropped, or its process ends in whatever way.
pub struct TurnLock {
    path: PathBuf,
    _file: File,
}

impl Store {
    /// Whether a turn has claimed this chat, in whichever process.
    pub fn is_locked(&self, chat: &str) -> bool {
        File::open(self.lock_path(chat))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    fn lock_path(&self, chat: &str) -> PathBuf {
        let name: String = chat.chars().filter(char::is_ascii_alphanumeric).collect();
        self.directory.join(format!("{name}.lock"))
    }

    /// Claims a chat for a turn. Fails at once with [`Error::InUse`] if it is claimed already.
    pub fn lock(&self, chat: &str) -> Result<TurnLock, Error> {
        let path = self.lock_path(chat);
        let file = database::create_private(&path, OpenOptions::new().write(true).create(true))
            .map_err(|error| repair::name_full_disk(Error::File(path.clone(), error), &self.directory))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Error::InUse),
            // Without locks, as on some network drives, `append` still refuses to mix two turns.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(TurnLock { path, _file: file }),
        }
    }
}

impl Drop for TurnLock {
    fn drop(&mut self) {
        // A file that stays behind is empty, and does no harm.
        let _ = std::fs::remove_file(&self.path);
    }
}
