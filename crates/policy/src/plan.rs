//! What a call would do, as facts that the rules can judge.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CommandLine, Endpoint};

/// Everything that one call would do. Nothing has happened yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The tool's name, as the model calls it.
    pub tool: String,
    /// What it would do. A plan without effects is refused.
    pub effects: Vec<Effect>,
}

/// One thing that a call would do.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Read a file, or list or search a directory. Also a command's `read` argument.
    Read(Target),
    /// Change a file or directory. Also a command's `write` argument.
    Change(Target, Change),
    /// Run a command line or code.
    Run(Run),
    /// A command connects to a host, through the proxy or by its `connect` argument.
    Connect(Endpoint),
    /// A tool sends data to a service. A local MCP server has no endpoint.
    Send(Option<Endpoint>),
    /// Look at something that Snotra holds and that has no path: a job's output, a skill.
    Look,
    /// Keep what a command did to a guarded file. Never refused, since only a person may discard a file.
    Keep(Target),
    /// Go on with a change although it may lose this file.
    Risk(Target, Risk),
    /// Pass output with sensitive content to the model.
    Reveal,
    /// Send a chat that holds sensitive data to another provider than the one that was given it.
    HandOver(Provider),
    /// Put a question or a plan to the user. The text is all that is shown, so an answer counts for it alone.
    Ask(String),
    /// Store a note that later chats are given.
    Remember {
        /// The note.
        text: String,
        /// Whether the chats of every folder get it.
        everywhere: bool,
    },
    /// The command of this plan is a hook that the user has confirmed.
    Hook {
        /// Whether a script that it runs has changed since.
        has_changed: bool,
    },
}

/// Why a change may lose a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    /// Another program has it open.
    InUse,
    /// It cannot be kept for undo.
    NoCopy,
}

/// A file or directory, resolved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    /// The absolute path, with every link resolved. It need not exist.
    pub path: PathBuf,
    /// The absolute path as it was spelt, if a link led elsewhere. Blocks and names bind both.
    pub alias: Option<PathBuf>,
    /// Whether it is a directory.
    pub is_dir: bool,
    /// Whether [`crate::secrets::find`] found something in it.
    pub holds_secret: bool,
    /// Any text that differs whenever the file does. An answer counts for this version alone.
    pub version: String,
    /// If it lies in what the folder's commands have as `/tmp`: its path there. The rules then go by that
    /// path alone, and ask no more than about a file of the folder.
    pub in_temp: Option<PathBuf>,
}

impl Target {
    /// A file of which only the real path is known.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// A directory at this real path.
    pub fn directory(path: impl Into<PathBuf>) -> Self {
        Self { is_dir: true, ..Self::file(path) }
    }
}

/// How a target would change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It does not exist yet. Also where a move arrives.
    Create,
    /// Parts of it are replaced. Whether an edit matches tells the model what the file holds.
    Edit,
    /// Like `Edit`, of a document that is signed or protected. Only a person may decide that.
    Unseal,
    /// It is replaced whole or deleted.
    Discard {
        /// Whether a copy can go to the trash first.
        trash: bool,
    },
    /// It moves to a name under which it may be less guarded.
    MoveAway,
    /// A command may read and write it.
    Open,
}

impl Change {
    /// Whether the model may learn the content through this change.
    pub(crate) fn discloses(self) -> bool {
        matches!(self, Self::Edit | Self::Unseal | Self::MoveAway | Self::Open)
    }
}

/// A command line or code to run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    /// The shell line. Code in another language has none, and so no command rule matches it.
    pub line: Option<CommandLine>,
    /// What the sandbox cannot enforce for it.
    pub gaps: Vec<Gap>,
    /// Whether it asks to run outside the sandbox.
    pub unsandboxed: bool,
    /// Whether the sandbox pauses it at each change to a file.
    pub pauses: bool,
}

/// A promise that a sandbox back end cannot keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    /// The command can reach files outside the folder.
    Outside,
    /// It can read the profile, or blocked or sensitive files.
    Hidden,
    /// It can write to skills, git's hooks and config, or files whose change is blocked.
    ReadOnly,
    /// It can connect without the proxy.
    Network,
    /// It can reach the user's other programs, or leave processes behind.
    Processes,
    /// It runs git in a way that can print a blocked file from the history.
    History,
}

/// Who receives what the model is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Provider {
    /// `openai`, `anthropic`, `gemini`, `ollama` or `compat`.
    pub kind: String,
    /// The server's host.
    pub host: String,
    /// The server's port.
    pub port: u16,
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A model that is part of Snotra, as the tour's is, has no address.
        if self.port == 0 {
            return f.write_str(&self.kind);
        }
        write!(f, "{} ({}:{})", self.kind, self.host, self.port)
    }
}
