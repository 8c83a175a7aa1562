//! An MCP server as the signed permissions hold it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// In a local server's command, this stands for the open folder, as it does in editors' settings.
pub const OPEN_FOLDER: &str = "${workspaceFolder}";

/// An MCP server. Single tools are switched off by a block on the tool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Server {
    /// How it is reached.
    pub transport: Transport,
    /// The variables or headers whose values lie with the keys.
    #[serde(default)]
    pub secrets: Vec<String>,
    /// How many seconds it may take for one answer, if not the usual.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub timeout_s: Option<u32>,
}

/// How an MCP server is reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Transport {
    /// A program in the sandbox, with the folder read-only.
    Local {
        /// The program and its arguments.
        command: Vec<String>,
        /// Variables that are no secret.
        #[serde(default)]
        env: BTreeMap<String, String>,
        /// Further paths that it may read.
        #[serde(default)]
        read: Vec<PathBuf>,
        /// Paths that it may write.
        #[serde(default)]
        write: Vec<PathBuf>,
        /// Hosts that it may connect to.
        #[serde(default)]
        hosts: Vec<String>,
    },
    /// A server over streamable HTTP.
    Remote {
        /// Its address.
        url: String,
        /// The OAuth client to sign in as, where Snotra cannot register by itself.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        client_id: Option<String>,
        /// The port that the browser returns to after a sign-in, where that client is registered with one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        callback_port: Option<u16>,
    },
}
