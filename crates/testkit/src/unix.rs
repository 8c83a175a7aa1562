//! What a world needs from Unix.

use std::ffi::OsString;
use std::io;
pub use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Output, Terminal, World};

/// Where worlds are made. Not under /tmp, which commands get a private copy of.
pub(crate) fn scratch() -> PathBuf {
    "/var/tmp".into()
}

pub(crate) fn variables(_home: &Path) -> Vec<(&'static str, OsString)> {
    vec![("PATH", "/usr/local/bin:/usr/bin:/bin".into())]
}

/// Leaves the program no controlling terminal.
#[allow(unsafe_code)]
pub(crate) fn detach(command: &mut Command) {
    // SAFETY: one system call, which is safe between fork and exec.
    unsafe { command.pre_exec(|| rustix::process::setsid().map(drop).map_err(io::Error::from)) };
}

pub(crate) fn sh(world: &World, line: &str) -> Output {
    Output::of(world.program("sh").args(["-c", line]))
}

pub(crate) fn typing(world: &World, line: &str, arguments: &[&str]) -> Output {
    Terminal::typing(line, world.command(arguments))
}

pub(crate) fn kill(process: u32) {
    use rustix::process::{Pid, Signal, kill_process};
    kill_process(Pid::from_raw(process as i32).unwrap(), Signal::KILL).unwrap();
}
