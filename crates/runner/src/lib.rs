//! Runs a confined command: its view, its connections, its output and its end.
//!
//! A folder's [`Sandboxes`] turn the rules and a program's [`ExtraAccess`] into a [`Confined`] view, which
//! only a [`gate::Capability`] for that access can start. [`Start`] runs a command to its end, and [`Jobs`]
//! keeps it going in the background. Each connection goes to the gate through a [`ConnectionApprover`], and a
//! program is stopped once its view is [`Outdated`].

mod capture;
mod changes;
mod confined;
mod connection_approver;
mod convert;
mod exec;
mod extra_access;
mod fed;
mod git;
mod guarded;
mod hints;
mod jobs;
mod looking;
mod registries;
mod run;
mod sandboxes;

pub use confined::{Confined, Outdated};
pub use connection_approver::ConnectionApprover;
pub use convert::convert;
pub use exec::Exec;
pub use extra_access::{ExtraAccess, MAX_EXTRA_ACCESS};
pub use fed::Answered;
pub use git::{Repository, runs_git};
pub use jobs::{Job, Jobs};
pub use registries::RegistrySetting;
pub use run::{Start, headline};
pub use sandbox::{Backend, Command, NetworkPolicy, Process, Streams, TempFolder, is_on_path};
pub use sandboxes::Sandboxes;
