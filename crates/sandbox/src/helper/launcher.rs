//! Forks a supervisor for each command, until Snotra ends. It never has a second thread.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, RawFd};

use super::channel::Channel;
use super::messages::Report;
use super::{Fork, supervisor};
use crate::ErrorContext;

pub(super) fn run() -> io::Result<()> {
    close_inherited_files()?;
    let snotra = Channel::from(io::stdin().as_fd().try_clone_to_owned()?);
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    // SAFETY: ignoring this signal only has the kernel reap the supervisors.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_IGN) };
    #[cfg(target_os = "linux")]
    super::seccomp::compile_ahead();
    // In a new user namespace, a process no longer knows who it was.
    let owner = (rustix::process::geteuid(), rustix::process::getegid());

    loop {
        let (kind, mut files) = snotra.receive::<Fork>()?;
        let Some(line) = files.pop().map(Channel::from) else { continue };
        match fork(kind) {
            Ok(Side::Launcher) => {}
            Ok(Side::Supervisor) => {
                drop(snotra);
                return supervisor::run(&line, kind, owner);
            }
            Err(error) => drop(line.send(&Report::Failed(error.to_string()), &[])),
        }
    }
}

enum Side {
    Launcher,
    Supervisor,
}

fn fork(kind: Fork) -> io::Result<Side> {
    let child = match kind {
        #[cfg(target_os = "linux")]
        Fork::Namespaces | Fork::NamespacesAndNetwork => super::namespaces::fork(kind),
        // SAFETY: there is no other thread, so the child inherits no held lock.
        _ => unsafe { libc::fork() },
    };
    match child {
        -1 => Err(io::Error::last_os_error())
            .with_step(|| if kind == Fork::Plain { "forking" } else { "making a user namespace" }),
        0 => Ok(Side::Supervisor),
        _ => Ok(Side::Launcher),
    }
}

/// Whoever started Snotra may have left it a terminal or a socket, which no command may inherit.
fn close_inherited_files() -> io::Result<()> {
    let listing = fs::read_dir(if cfg!(target_os = "linux") { "/proc/self/fd" } else { "/dev/fd" })?;
    let open: Vec<RawFd> =
        listing.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for file in open.into_iter().filter(|&file| file > 2) {
        // SAFETY: the process has just started, so nothing in it owns these.
        unsafe { libc::close(file) };
    }
    Ok(())
}
