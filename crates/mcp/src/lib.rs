//! Connections to MCP servers.
//!
//! A [`Connection`] lists and calls the tools of one server: a local one over the [`Pipes`] of a
//! process that the caller starts, or a [`Remote`] one over streamable HTTP, after a [`SignIn`] if
//! it wants one. Every exchange is bounded in time and size, so a server that hangs, crashes or
//! floods costs one [`Error`].
//!
//! This crate starts no process and decides no permission. The types of `rmcp` stay inside it.

mod alias;
mod client;
mod connection;
mod definition;
mod error;
mod http;
mod import;
mod limits;
mod lists;
mod local;
mod oauth;
mod process;
mod remote;
mod tool;
mod variables;

pub use alias::{alias, is_server_name, server_of};
pub use connection::Connection;
pub use definition::{CLIENT_SECRET, Definition};
pub use error::Error;
pub use import::{Imported, import};
pub use limits::{Patience, Pause};
pub use lists::Lists;
pub use local::Pipes;
pub use oauth::SignIn;
pub use remote::{RegisteredClient, Remote, Vault};
pub use tool::{Image, Reply, Tool};
pub use variables::required_variables;
