//! What Snotra and a supervisor say to each other. Both are the same program, so this needs no version.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::layout::{Layout, Mask, any_bytes};
use crate::view::Ports;
use crate::{Backend, Exit, Limits};

/// The proxy's port on a command's own loopback: above the ports that Linux hands out by itself.
pub(crate) const OWN_PROXY: u16 = 61080;

/// A path that need not be Unicode.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct AnyPath(#[serde(with = "any_bytes")] pub PathBuf);

/// The first message to a supervisor. The command's three streams come with it and, if it is to be paused at
/// each change, the channel on which to announce those.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CommandSpec {
    pub backend: Backend,
    pub is_confined: bool,
    pub layout: Layout,
    /// An empty folder for the overlays' own use, if the layout has any.
    #[serde(with = "any_bytes")]
    pub work: PathBuf,
    pub ports: Ports,
    pub program: OsString,
    pub arguments: Vec<OsString>,
    #[serde(with = "any_bytes")]
    pub directory: PathBuf,
    pub variables: Vec<(OsString, OsString)>,
    pub limits: Limits,
}

/// A later message to a supervisor.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    Stop,
    /// Makes a path read-only again, whose file was replaced from outside.
    Renew(Mask),
    /// Asks for unconnected sockets in the command's network: one for IPv4, and one for IPv6 if it has that.
    Sockets,
}

/// A message from a supervisor.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Report {
    /// The listeners in the command's own network come with it, the proxy's first.
    Started,
    NoProgram,
    Failed(String),
    Sockets,
    /// No process is left.
    Ended(Exit),
}

impl Report {
    /// Turns an unexpected report into an error.
    pub fn into_error(self) -> io::Error {
        io::Error::other(match self {
            Self::Failed(reason) => reason,
            Self::NoProgram => "the program was not found".to_owned(),
            Self::Ended(exit) => format!("the program ended with status {}", exit.code()),
            other => format!("the helper said {other:?} out of turn"),
        })
    }
}
