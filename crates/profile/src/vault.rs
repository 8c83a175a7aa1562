//! Where secrets lie: the system keyring, or an owner-only file where there is none.
//!
//! `keys.json` lists the secrets, since a keyring cannot, and records which of the two holds them. That choice is
//! made once. A keyring that is out of reach later is an error, never a reason to start afresh.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use catalogue::t;
use parking_lot::Mutex;
use protocol::Problem;
use serde::{Deserialize, Serialize};

use crate::files;

const VERSION: u64 = 1;
/// Each try at a locked keyring may open its unlock prompt.
const RETRY: Duration = Duration::from_secs(30);

/// The content of `keys.json`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Index {
    version: u64,
    /// The prefix of this profile's entries in the keyring. Without one, the secrets are in this file.
    pub keyring: Option<String>,
    /// Whether signed permissions have been stored, so that their absence is noticed.
    pub has_permissions: bool,
    pub entries: BTreeMap<String, Entry>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// Differs with each value, so that other processes know when to fetch it again.
    stamp: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    value: Option<String>,
    /// Into how many of the keyring's entries the value is split, if it is too long for one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    parts: Option<usize>,
}

impl Entry {
    /// Its names in the keyring. Parts are named after the stamp, so a crash cannot leave a mix of two values.
    fn accounts(&self, name: &str) -> Vec<String> {
        match self.parts {
            None => vec![name.to_owned()],
            Some(parts) => (0..parts).map(|part| format!("{name}/{}/{part}", self.stamp)).collect(),
        }
    }
}

/// The value in parts that the keyring takes. Windows' takes 2,560 bytes of UTF-16, less than many sign-in tokens.
fn split(value: &str) -> Vec<String> {
    /// A character takes up to four bytes.
    const MOST_CHARACTERS: usize = 2560 / 4;
    let characters: Vec<char> = value.chars().collect();
    if !cfg!(windows) || characters.len() <= MOST_CHARACTERS {
        return vec![value.to_owned()];
    }
    characters.chunks(MOST_CHARACTERS).map(|part| part.iter().collect()).collect()
}

/// Why a secret cannot be had.
pub(crate) enum Unavailable {
    /// For now.
    Locked(Problem),
    /// Until someone mends the profile.
    Damaged(Problem),
}

impl From<Unavailable> for Problem {
    fn from((Unavailable::Locked(problem) | Unavailable::Damaged(problem)): Unavailable) -> Self {
        problem
    }
}

#[derive(Clone)]
pub(crate) struct Vault {
    directory: PathBuf,
    fetched: Arc<Mutex<Fetched>>,
}

#[derive(Default)]
struct Fetched {
    by_stamp: BTreeMap<String, Option<String>>,
    failure: Option<(Instant, Problem)>,
}

impl Vault {
    pub(crate) fn new(directory: &Path) -> Self {
        Self { directory: directory.to_owned(), fetched: Arc::default() }
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.directory.join("keys.json")
    }

    pub(crate) fn lock(&self) -> Result<std::fs::File, Problem> {
        files::lock(&self.directory)
    }

    pub(crate) fn index(&self) -> Result<Index, Problem> {
        let path = self.path();
        let Some(bytes) = files::read(&path).map_err(files::problem(&path))? else {
            return Ok(Index::default());
        };
        let index: Index = serde_json::from_slice(&bytes).map_err(files::problem(&path))?;
        if index.version > VERSION { Err(files::too_new(&path, index.version)) } else { Ok(index) }
    }

    /// Whether secrets lie in the keyring, or would if one were stored now.
    pub(crate) fn uses_keyring(&self) -> Result<bool, Problem> {
        let index = self.index()?;
        let wanted = || std::env::var_os("SNOTRA_KEYS").is_none_or(|place| place != "files");
        Ok(if index.version == 0 { wanted() && has_keyring() } else { index.keyring.is_some() })
    }

    pub(crate) fn get(&self, name: &str) -> Result<Option<String>, Unavailable> {
        self.get_from(&self.index().map_err(Unavailable::Damaged)?, name)
    }

    pub(crate) fn get_from(&self, index: &Index, name: &str) -> Result<Option<String>, Unavailable> {
        let Some(entry) = index.entries.get(name) else { return Ok(None) };
        let Some(prefix) = &index.keyring else { return Ok(entry.value.clone()) };
        let mut fetched = self.fetched.lock();
        if let Some(value) = fetched.by_stamp.get(&entry.stamp) {
            return Ok(value.clone());
        }
        if let Some((_, problem)) = fetched.failure.as_ref().filter(|(when, _)| when.elapsed() < RETRY) {
            return Err(Unavailable::Locked(problem.clone()));
        }
        let accounts = entry.accounts(name);
        let parts = accounts.iter().map(|account| in_keyring(prefix, account, keyring::Entry::get_password));
        let value = parts.collect::<Result<Option<String>, Problem>>().map_err(|problem| {
            fetched.failure = Some((Instant::now(), problem.clone()));
            Unavailable::Locked(problem)
        })?;
        fetched.by_stamp.insert(entry.stamp.clone(), value.clone());
        Ok(value)
    }

    /// Stores a secret. The caller holds the lock.
    pub(crate) fn set(&self, name: &str, value: &str) -> Result<(), Problem> {
        let mut index = self.index()?;
        if index.version == 0 && self.uses_keyring()? {
            index.keyring = Some(random()?[..12].to_owned());
        }
        let mut entry = Entry { stamp: random()?[..12].to_owned(), value: None, parts: None };
        let keyring = index.keyring.clone();
        if let Some(prefix) = &keyring {
            let parts = split(value);
            entry.parts = (parts.len() > 1).then_some(parts.len());
            for (account, part) in entry.accounts(name).iter().zip(&parts) {
                in_keyring(prefix, account, |stored| stored.set_password(part))?;
            }
        } else {
            entry.value = Some(value.to_owned());
        }
        let current = entry.accounts(name);
        let earlier = index.entries.insert(name.to_owned(), entry);
        self.fetched.lock().failure = None;
        self.save(index)?;
        if let (Some(prefix), Some(earlier)) = (&keyring, earlier) {
            for account in earlier.accounts(name).iter().filter(|account| !current.contains(account)) {
                in_keyring(prefix, account, keyring::Entry::delete_credential)?;
            }
        }
        Ok(())
    }

    /// Removes a secret, and says whether there was one. The caller holds the lock.
    pub(crate) fn remove(&self, name: &str) -> Result<bool, Problem> {
        let mut index = self.index()?;
        let Some(entry) = index.entries.remove(name) else { return Ok(false) };
        if let Some(prefix) = &index.keyring {
            for account in entry.accounts(name) {
                in_keyring(prefix, &account, keyring::Entry::delete_credential)?;
            }
        }
        self.save(index).map(|()| true)
    }

    pub(crate) fn save(&self, index: Index) -> Result<(), Problem> {
        let path = self.path();
        let bytes =
            serde_json::to_vec_pretty(&Index { version: VERSION, ..index }).map_err(files::problem(&path))?;
        files::replace(&path, &bytes)
    }
}

/// 256 random bits, in hex.
pub(crate) fn random() -> Result<String, Problem> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| t!("profile-unstorable", cause = error.to_string()))?;
    Ok(blake3::Hash::from_bytes(bytes).to_hex().to_string())
}

fn has_keyring() -> bool {
    apart(|| keyring::Entry::store_status().is_ok())
}

/// Acts on one entry. `None` means that the keyring answered, and has no such entry.
fn in_keyring<T: Send>(
    prefix: &str,
    name: &str,
    act: impl FnOnce(&keyring::Entry) -> keyring::Result<T> + Send,
) -> Result<Option<T>, Problem> {
    let locked = |error: &keyring::Error| Problem::from(t!("key-locked", cause = error.to_string()));
    apart(|| {
        keyring::Entry::store_status().as_ref().map_err(locked)?;
        match keyring::Entry::new("Snotra", &format!("{prefix}/{name}")).and_then(|entry| act(&entry)) {
            Err(keyring::Error::NoEntry) => Ok(None),
            other => other.map(Some).map_err(|error| locked(&error)),
        }
    })
}

/// The keyring's client starts an executor of its own, which must not happen on a thread of ours.
fn apart<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| scope.spawn(work).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

#[cfg(windows)]
#[test]
fn a_value_is_split_only_if_it_may_not_fit() {
    assert_eq!([640, 641].map(|length| split(&"𝄞".repeat(length)).len()), [1, 2]);
}
