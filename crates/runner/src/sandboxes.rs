//! The sandboxes of one folder.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use folder::Folder;
use index::Index;
use parking_lot::Mutex;
use policy::{Hidden, Rules};
use profile::{Keys, Profile};
use protocol::Problem;
use sandbox::{Diagnosis, Sandbox, User};

use crate::guarded::{HiddenToolchainFiles, OutsideIndexes};

/// Where in the profile the private homes are, with the version of their layout.
const STORES: &str = "sandbox/1";

/// The sandboxes of one folder: one for its commands, and one for each MCP server, so that no command
/// can leave code in the home of a server that holds secrets.
pub struct Sandboxes {
    pub(crate) folder: Folder,
    pub(crate) index: Index,
    pub(crate) profile: Arc<Profile>,
    pub(crate) outside: OutsideIndexes,
    pub(crate) hidden_toolchain_files: HiddenToolchainFiles,
    by_server: Mutex<HashMap<Option<String>, Sandbox>>,
}

impl Sandboxes {
    /// The sandboxes for a folder. None is set up until a program needs it.
    pub fn new(folder: Folder, index: Index, profile: Arc<Profile>) -> Self {
        let (outside, hidden_toolchain_files, by_server) = Default::default();
        Self { folder, index, profile, outside, hidden_toolchain_files, by_server }
    }

    /// Which back end works on this computer. The first call takes some milliseconds.
    pub fn diagnosis(profile: &Profile) -> Result<&'static Diagnosis, sandbox::Error> {
        Diagnosis::using(&profile.directory().join(STORES))
    }

    /// The real paths of the folder's blocked files. This waits for the index.
    pub fn blocked_paths(&self, rules: &Rules) -> io::Result<Vec<PathBuf>> {
        let protected = self.index.protected(rules)?;
        let blocked = protected.iter().filter(|entry| entry.protection.hidden == Some(Hidden::Blocked));
        Ok(blocked.map(|entry| entry.path.clone()).collect())
    }

    /// What the folder's commands have as `/tmp`, once one has run.
    pub fn temp_folder(&self) -> Option<sandbox::TempFolder> {
        self.by_server.lock().get(&None).map(Sandbox::temp_folder)
    }

    pub(crate) fn rules(&self) -> Result<Arc<Rules>, Problem> {
        self.profile.permissions().rules(self.folder.path())
    }

    /// The sandbox of an MCP server, or with `None` that of the folder's commands.
    pub(crate) fn of(&self, server: &Option<String>) -> Result<Sandbox, sandbox::Error> {
        let mut known = self.by_server.lock();
        if let Some(sandbox) = known.get(server) {
            return Ok(sandbox.clone());
        }
        let mut owner = blake3::Hasher::new();
        owner.update(self.folder.path().as_os_str().as_encoded_bytes());
        if let Some(name) = server {
            owner.update(b"\0").update(name.as_bytes());
        }
        let store = self.profile.directory().join(STORES).join(&owner.finalize().to_hex()[..20]);
        let keys = self.profile.keys().all();
        let holds_key = |value: &str| keys.iter().any(|key| value.contains(key.as_str()));
        let user = User::current(|name, value| Keys::is_key_variable(name) || holds_key(value))?;
        let sandbox = Sandbox::open(self.folder.path(), &store, user)?;
        Ok(known.entry(server.clone()).or_insert(sandbox).clone())
    }
}
