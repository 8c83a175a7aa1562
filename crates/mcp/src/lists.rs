//! The tools that each server listed last, so that it need not start before one of them is called.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use policy::{Server, Transport};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Tool;

const VERSION: u32 = 1;

/// The remembered lists of one server. Losing one costs a start of the server and nothing else.
pub struct Lists {
    directory: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    tools: T,
}

impl Lists {
    /// Those of the server `name`, in the profile at `profile`.
    pub fn new(profile: &Path, name: &str) -> Self {
        Self { directory: profile.join("mcp").join(name) }
    }

    /// What the server listed when it was last started like this.
    pub fn load(&self, server: &Server, folder: Option<&Path>) -> Option<Vec<Tool>> {
        let stored: Stored<_> =
            serde_json::from_slice(&std::fs::read(self.path(server, folder)).ok()?).ok()?;
        (stored.version == VERSION).then_some(stored.tools)
    }

    /// Remembers what the server has listed.
    pub fn save(&self, server: &Server, folder: Option<&Path>, tools: &[Tool]) -> io::Result<()> {
        std::fs::create_dir_all(&self.directory)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.directory)?;
        file.write_all(&serde_json::to_vec(&Stored { version: VERSION, tools })?)?;
        file.persist(self.path(server, folder))?;
        Ok(())
    }

    /// Forgets all of them.
    pub fn forget(&self) -> io::Result<()> {
        match std::fs::remove_dir_all(&self.directory) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }

    /// A local server has seen the folder, so what it says there must not reach a chat in another.
    fn path(&self, server: &Server, folder: Option<&Path>) -> PathBuf {
        let source = match &server.transport {
            Transport::Local { command, env, .. } => json!([command, env, folder.map(Path::to_string_lossy)]),
            Transport::Remote { url, .. } => json!(url),
        };
        self.directory.join(format!("{}.json", &blake3::hash(source.to_string().as_bytes()).to_hex()[..20]))
    }
}
