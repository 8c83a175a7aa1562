//! Keeps a chat's MCP servers running, the local ones confined.
//!
//! A chat's [`Pool`] knows each server's tools from the list that it gave last time, and starts the server when
//! one of them is called. Only a server that has never listed its tools is started ahead of a turn. [`test`] tries
//! one server for the user, and [`Secrets`] stores what it is given. The protocol itself is in the `mcp` crate.

mod local;
mod pool;
mod scrub;
mod secrets;
mod session;
mod setup;
mod trial;
mod trial_hosts;

use std::sync::Arc;

use folder::Folder;
use gate::Gate;
pub use mcp::{Image, Reply, Tool};
pub use pool::{Listed, Pool};
use profile::Profile;
use runner::Sandboxes;
pub use secrets::Secrets;
pub use session::Failure;
pub use trial::{Tested, test};

/// The folder and the chat that servers run for. Clones are cheap.
#[derive(Clone)]
pub struct Context {
    /// The open folder.
    pub folder: Folder,
    /// Where local servers run.
    pub sandboxes: Arc<Sandboxes>,
    /// Where the servers are set up.
    pub profile: Arc<Profile>,
    /// The chat's gate.
    pub gate: Gate,
}
