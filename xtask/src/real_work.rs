//! `cargo xtask real-work`: cargo, npm, pip, uv and PostgreSQL at work in the sandbox.

use std::env;

use crate::shell::{Outcome, Run, cargo, command, target};
use crate::system;

const PACKAGES: &[&str] = &["build-essential", "bubblewrap", "python3-venv", "postgresql"];

pub fn run(_: &[String]) -> Outcome {
    system::need(PACKAGES)?;
    if !system::has("npm") {
        system::need(&["nodejs", "npm"])?;
    }
    let mut tests = cargo("test --locked --package snotra --test main sandbox::real_work -- --ignored");
    if !system::has("uv") {
        // Debian has no package of it.
        let environment = target().join("uv");
        command("python3").args(["-m", "venv"]).arg(&environment).run()?;
        command(environment.join("bin/pip")).args(["install", "--quiet", "uv"]).run()?;
        let path = env::var_os("PATH").unwrap_or_default();
        tests.env("PATH", env::join_paths(env::split_paths(&path).chain([environment.join("bin")]))?);
    }
    tests.run()
}
