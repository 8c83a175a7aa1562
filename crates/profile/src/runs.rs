//! What must outlast the process of a run that nobody watches: its record, and its task's progress.
//!
//! What either holds is the caller's business. A record is signed, since it has the mode and the grants with which
//! its run goes on, and says which plan a card's answer is for.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use catalogue::t;
use protocol::Problem;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::files;
use crate::store::SIGNING_KEY;
use crate::vault::{self, Vault};

const VERSION: u64 = 1;

/// The files in `inbox/` and `tasks/`.
pub struct Runs {
    inbox: PathBuf,
    tasks: PathBuf,
    vault: Vault,
}

/// Keeps everyone else from a run until it is dropped, or its process ends in whatever way.
pub struct RunClaim {
    chat: String,
    _file: File,
}

#[derive(Serialize, Deserialize)]
struct Signed<'a> {
    version: u64,
    signature: String,
    #[serde(borrow)]
    run: &'a RawValue,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    progress: T,
}

impl Runs {
    pub(crate) fn new(profile: &Path, vault: Vault) -> Self {
        Self { inbox: profile.join("inbox"), tasks: profile.join("tasks"), vault }
    }

    /// Every record that can be read, to be shown. Their signatures have not been checked.
    pub fn list<T: DeserializeOwned>(&self) -> Vec<T> {
        let paths = fs::read_dir(&self.inbox).into_iter().flatten().flatten().map(|entry| entry.path());
        let read = |path: PathBuf| {
            let bytes = fs::read(path).ok()?;
            let signed =
                serde_json::from_slice::<Signed>(&bytes).ok().filter(|signed| signed.version == VERSION)?;
            serde_json::from_str(signed.run.get()).ok()
        };
        paths.filter(|path| path.extension().is_some_and(|kind| kind == "json")).filter_map(read).collect()
    }

    /// When a record was last added, changed or removed.
    pub fn changed(&self) -> Option<SystemTime> {
        self.inbox.metadata().and_then(|directory| directory.modified()).ok()
    }

    /// Whether there is a record for this chat.
    pub fn has(&self, chat: &str) -> bool {
        file(&self.inbox, chat, "json").exists()
    }

    /// The record for this chat, if it is as Snotra has signed it.
    pub fn read<T: DeserializeOwned>(&self, chat: &str) -> Result<T, Problem> {
        let path = file(&self.inbox, chat, "json");
        let bytes = files::read(&path).map_err(files::problem(&path))?;
        let bytes = bytes.ok_or_else(|| t!("run-unknown", chat = protocol::visible_line(chat)))?;
        let Signed { version, signature, run } =
            serde_json::from_slice(&bytes).map_err(files::problem(&path))?;
        if version > VERSION {
            return Err(files::too_new(&path, version));
        }
        let expected = self.vault.get(SIGNING_KEY)?.map(|key| sign(chat, run.get(), &key));
        // Hashes are compared in constant time.
        if !blake3::Hash::from_hex(signature).is_ok_and(|given| Some(given) == expected) {
            return Err(t!("run-unsigned", chat = chat).into());
        }
        serde_json::from_str(run.get()).map_err(files::problem(&path))
    }

    /// Replaces a record, all at once. When this returns, it is on the disk.
    pub fn write(&self, claim: &RunClaim, run: &impl Serialize) -> Result<(), Problem> {
        let path = file(&self.inbox, &claim.chat, "json");
        let run = serde_json::value::to_raw_value(run).map_err(files::problem(&path))?;
        let signature = sign(&claim.chat, run.get(), &self.signing_key()?).to_string();
        let bytes = serde_json::to_vec(&Signed { version: VERSION, signature, run: &run });
        files::replace(&path, &bytes.map_err(files::problem(&path))?)?;
        // The new name must outlast a power cut too, or a call that has run would seem not to have.
        if cfg!(unix) {
            let _ = File::open(&self.inbox).and_then(|directory| directory.sync_all());
        }
        Ok(())
    }

    /// Removes a record.
    pub fn remove(&self, claim: &RunClaim) {
        ["json", "stop", "lock"]
            .iter()
            .for_each(|kind| drop(fs::remove_file(file(&self.inbox, &claim.chat, kind))));
    }

    /// Claims the run in this chat, unless it is claimed.
    pub fn claim(&self, chat: &str) -> Result<Option<RunClaim>, Problem> {
        let path = file(&self.inbox, chat, "lock");
        let lock = open_lock(&self.inbox, &path)?;
        // Whoever only looks whether it is claimed holds it for a moment.
        for _ in 0..10 {
            match lock.try_lock() {
                Ok(()) => return Ok(Some(RunClaim { chat: chat.to_owned(), _file: lock })),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
                Err(TryLockError::Error(error)) => return Err(files::problem(&path)(error)),
            }
        }
        Ok(None)
    }

    /// Whether a process is at work on the run in this chat.
    pub fn is_claimed(&self, chat: &str) -> bool {
        File::open(file(&self.inbox, chat, "lock")).is_ok_and(|lock| lock.try_lock_shared().is_err())
    }

    /// Asks the process that is at work on the run in this chat to stop it.
    pub fn ask_to_stop(&self, chat: &str) -> Result<(), Problem> {
        let path = file(&self.inbox, chat, "stop");
        files::append(&path).map(drop).map_err(files::problem(&path))
    }

    /// Whether that has been asked since this was last called.
    pub fn take_wish_to_stop(&self, claim: &RunClaim) -> bool {
        fs::remove_file(file(&self.inbox, &claim.chat, "stop")).is_ok()
    }

    /// Waits until nobody else is deciding whether a task starts. Dropping the file ends the turn.
    pub fn lock_tasks(&self) -> Result<File, Problem> {
        let path = self.tasks.join("lock");
        let lock = open_lock(&self.tasks, &path)?;
        lock.lock().map_err(files::problem(&path))?;
        Ok(lock)
    }

    /// How far a task has come, unless that is missing or damaged.
    pub fn progress<T: DeserializeOwned>(&self, task: &str) -> Option<T> {
        let stored: Versioned<T> =
            serde_json::from_slice(&fs::read(file(&self.tasks, task, "json")).ok()?).ok()?;
        (stored.version == VERSION).then_some(stored.progress)
    }

    /// Stores how far a task has come.
    pub fn set_progress(&self, task: &str, progress: &impl Serialize) -> Result<(), Problem> {
        let path = file(&self.tasks, task, "json");
        files::private_directory(&self.tasks).map_err(files::problem(&self.tasks))?;
        let bytes = serde_json::to_vec(&Versioned { version: VERSION, progress });
        files::replace(&path, &bytes.map_err(files::problem(&path))?)
    }

    /// Forgets a task's progress.
    pub fn remove_progress(&self, task: &str) {
        let _ = fs::remove_file(file(&self.tasks, task, "json"));
    }

    fn signing_key(&self) -> Result<String, Problem> {
        if let Some(key) = self.vault.get(SIGNING_KEY)? {
            return Ok(key);
        }
        let _lock = self.vault.lock()?;
        match self.vault.get(SIGNING_KEY)? {
            Some(key) => Ok(key),
            None => vault::random().and_then(|key| self.vault.set(SIGNING_KEY, &key).map(|()| key)),
        }
    }
}

/// An id may have been typed, so nothing of it that could form a path is kept.
fn file(directory: &Path, id: &str, kind: &str) -> PathBuf {
    directory.join(format!("{}.{kind}", String::from_iter(id.chars().filter(char::is_ascii_alphanumeric))))
}

fn open_lock(directory: &Path, path: &Path) -> Result<File, Problem> {
    files::private_directory(directory).and_then(|_| files::append(path)).map_err(files::problem(path))
}

fn sign(chat: &str, body: &str, key: &str) -> blake3::Hash {
    let key = blake3::derive_key("Snotra run signature", key.as_bytes());
    blake3::keyed_hash(&key, format!("{VERSION} {chat} {body}").as_bytes())
}
