//! `cargo xtask start`: from a fresh checkout to a running Snotra.

use std::process::Command;

use crate::shell::{Outcome, Run, built, cargo};
use crate::system;

pub fn run(arguments: &[String]) -> Outcome {
    system::need(&["build-essential", "ca-certificates"])?;
    cargo("build --locked --release --package snotra").run()?;
    Command::new(built("release", "snotra")).args(arguments).run()
}
