//! Runs a confined command: its view, its connections, its output and its end.
//!
//! A folder's [`Sandboxes`] turn the rules and a program's [`Needs`] into a [`Confined`] view, which only a
//! [`gate::Capability`] for those needs can start. [`Start`] runs a command to its end, and [`Jobs`] keeps it going
//! in the background. Each connection goes to the gate through a [`Door`], and a program is stopped once its view
//! is [`Outdated`].

mod capture;
mod changes;
mod confined;
mod convert;
mod door;
mod exec;
mod fed;
mod git;
mod guarded;
mod hints;
mod jobs;
mod looking;
mod needs;
mod registries;
mod run;
mod sandboxes;

pub use confined::{Confined, Outdated};
pub use convert::convert;
pub use door::Door;
pub use exec::Exec;
pub use fed::Answered;
pub use git::{Repository, runs_git};
pub use jobs::{Job, Jobs};
pub use needs::{MAX_NEEDS, Needs};
pub use registries::RegistrySetting;
pub use run::{Start, headline};
pub use sandbox::{Backend, Command, Doorkeeper, Process, Streams, TempFolder, is_on_path};
pub use sandboxes::Sandboxes;
