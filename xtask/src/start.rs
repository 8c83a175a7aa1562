//! `cargo xtask start`: from a fresh checkout to a running Snotra.

use std::env;
use std::process::Command;

use crate::shell::{Outcome, Run, built, cargo};
use crate::{system, window};

/// Opens the window where there is a display. With arguments, or without a display, it is the terminal program.
///
/// The build is not optimised, which would take much longer.
pub fn run(arguments: &[String]) -> Outcome {
    system::need(&["build-essential", "ca-certificates"])?;
    let program = if arguments.is_empty() && has_display() {
        window::build_page(&[])?;
        "snotra-desktop"
    } else {
        "snotra"
    };
    cargo(&format!("build --locked --profile quick --package {program}")).run()?;
    Command::new(built("quick", program)).args(arguments).run()
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") {
        is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
    } else {
        !is_set("SSH_CONNECTION")
    }
}
