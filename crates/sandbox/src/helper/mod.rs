//! The helper: Snotra's own program, started once more to run commands from.
//!
//! Snotra has threads and holds keys, so nothing is forked from it. It starts one *launcher*, which is small
//! and holds nothing. The launcher forks a *supervisor* for each command. The supervisor builds the view,
//! starts the command, and ends all its processes when the command ends or its channel to Snotra closes.

#![allow(unsafe_code)]

pub(crate) mod channel;
#[cfg(target_os = "linux")]
pub(crate) mod landlock;
mod launcher;
pub(crate) mod messages;
#[cfg(target_os = "linux")]
mod mounts;
#[cfg(target_os = "linux")]
mod namespaces;
#[cfg(target_os = "linux")]
mod pause;
#[cfg(target_os = "macos")]
pub(crate) mod probe;
#[cfg(target_os = "linux")]
mod runaway;
#[cfg(target_os = "linux")]
mod seccomp;
mod supervisor;
mod tree;

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use channel::Channel;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::{Backend, ErrorContext};

const FLAG: &str = "--sandbox-helper";

/// The namespaces that a supervisor is forked into.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fork {
    Plain,
    /// Its own users, mounts and processes.
    Namespaces,
    /// Also its own network and shared memory.
    NamespacesAndNetwork,
}

impl Fork {
    pub fn of(backend: Backend, is_confined: bool) -> Self {
        match (backend, is_confined) {
            (Backend::Namespaces, true) => Self::NamespacesAndNetwork,
            (Backend::Namespaces, false) => Self::Namespaces,
            _ => Self::Plain,
        }
    }
}

pub(crate) fn run_if_asked() {
    if std::env::args_os().nth(1).is_some_and(|flag| flag == FLAG) {
        std::process::exit(i32::from(launcher::run().is_err()));
    }
    #[cfg(target_os = "macos")]
    if std::env::args_os().nth(1).is_some_and(|flag| flag == probe::FLAG) {
        let snotra = std::env::args().nth(2).and_then(|process| process.parse().ok());
        std::process::exit(i32::from(!snotra.is_some_and(probe::all_is_refused)));
    }
}

/// Asks the launcher to fork a supervisor, and returns the channel to it.
pub(crate) fn fork(kind: Fork) -> io::Result<Channel> {
    static LAUNCHER: Mutex<Option<(Child, Channel)>> = Mutex::new(None);
    let (ours, theirs) = Channel::pair()?;
    let mut launcher = LAUNCHER.lock();
    if launcher.as_ref().is_none_or(|(_, line)| line.send(&kind, &[theirs.as_fd()]).is_err()) {
        if let Some((mut dead, _)) = launcher.take() {
            let _ = dead.kill().and_then(|()| dead.wait());
        }
        let (_, line) = launcher.insert(start_launcher().with_step(|| "starting Snotra's helper")?);
        line.send(&kind, &[theirs.as_fd()])?;
    }
    Ok(ours)
}

fn start_launcher() -> io::Result<(Child, Channel)> {
    // This path still leads to the running program after an update has replaced its file.
    let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let (ours, theirs) = Channel::pair()?;
    let mut command = Command::new(program);
    command.arg0("snotra").arg(FLAG).current_dir("/").process_group(0);
    command.env_clear().envs(std::env::var_os("LD_LIBRARY_PATH").map(|path| ("LD_LIBRARY_PATH", path)));
    let child = command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    Ok((child, ours))
}
