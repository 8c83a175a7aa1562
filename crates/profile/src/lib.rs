//! Signed permissions, keys, settings and the decision log.
//!
//! A [`Profile`] is one owner-only directory that several Snotra processes share. Nothing in it is cached
//! without a look at the disk, so a change made by one process binds the next call in every other.

pub mod environment;
mod files;
mod indirect;
mod keys;
mod ledger;
mod log;
mod memories;
mod moves;
mod opened;
mod runs;
pub mod settings;
mod signed;
mod store;
mod vault;

use std::io::Write;
use std::path::{Path, PathBuf};

use catalogue::t;
pub use keys::{Address, Keys, Lookup};
pub use ledger::{Charge, Ledger};
pub use log::{Log, LogEntry};
pub use memories::Memories;
use paths::RealPath;
use protocol::Problem;
pub use runs::{RunClaim, Runs};
use settings::SettingsFile;
pub use store::Store;

/// Where Snotra keeps what it stores for the user.
pub struct Profile {
    directory: PathBuf,
    home: PathBuf,
    permissions: Store,
    keys: Keys,
    log: Log,
    ledger: Ledger,
    runs: Runs,
    settings: SettingsFile,
}

impl Profile {
    /// Opens the profile in `directory`, or else in `SNOTRA_HOME` or the system's place for an app's data.
    pub fn open(directory: Option<PathBuf>) -> Result<Self, Problem> {
        let home = std::env::home_dir().ok_or_else(|| t!("profile-no-home"))?;
        let home = home.real_path().unwrap_or(home);
        let directory = directory
            .or_else(|| std::env::var_os("SNOTRA_HOME").filter(|value| !value.is_empty()).map(PathBuf::from))
            .or_else(|| dirs::data_local_dir().map(|data| data.join("snotra")))
            .ok_or_else(|| t!("profile-no-home"))?;
        let directory = files::private_directory(&directory).map_err(files::problem(&directory))?;
        let vault = vault::Vault::new(&directory);
        Ok(Self {
            permissions: Store::new(&directory, &home, vault.clone()),
            runs: Runs::new(&directory, vault.clone()),
            keys: Keys::new(vault),
            log: Log::new(&directory),
            ledger: Ledger::new(&directory),
            settings: SettingsFile::new(&directory),
            directory,
            home,
        })
    }

    /// The profile's real path.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Fails unless there is room in the profile, and the right to write there.
    pub fn check_writable(&self) -> Result<(), Problem> {
        let written =
            tempfile::tempfile_in(&self.directory).and_then(|mut probe| probe.write_all(&[1; 64 << 10]));
        written.map_err(files::problem(&self.directory))
    }

    /// The text of a small file of this name in the profile, if there is one.
    pub fn read_file(&self, name: &str) -> Result<Option<String>, Problem> {
        let path = self.directory.join(name);
        let bytes = files::read(&path).map_err(files::problem(&path))?;
        bytes.map(String::from_utf8).transpose().map_err(files::problem(&path))
    }

    /// Replaces such a file, all at once.
    pub fn write_file(&self, name: &str, text: &str) -> Result<(), Problem> {
        files::replace(&self.directory.join(name), text.as_bytes())
    }

    /// The real path of the user's home.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The signed permissions.
    pub fn permissions(&self) -> &Store {
        &self.permissions
    }

    /// The user's keys.
    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    /// The settings file.
    pub fn settings(&self) -> &SettingsFile {
        &self.settings
    }

    /// The runs that nobody watches.
    pub fn runs(&self) -> &Runs {
        &self.runs
    }

    /// What has been spent.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The decision log.
    pub fn log(&self) -> &Log {
        &self.log
    }
}
