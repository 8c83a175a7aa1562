//! Running programs from the root of the checkout.

use std::env;
use std::error::Error;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// How a task or one of its steps went.
pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The root of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the checkout")
}

/// Where cargo puts what it builds. Tasks keep their downloads and scratch files there too.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// The path of a program that was built with this profile: `debug` or `release`.
pub fn built(profile: &str, program: &str) -> PathBuf {
    target().join(profile).join(format!("{program}{}", env::consts::EXE_SUFFIX))
}

/// A command that starts in the root of the checkout.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    // Build scripts watch the variables that `cargo run` has set for this program, and would run again.
    let is_ours = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        command.env_remove(name);
    }
    command
}

/// Cargo with these arguments, which are separated by spaces.
pub fn cargo(arguments: &str) -> Command {
    let mut cargo = command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(arguments.split_whitespace());
    cargo
}

/// Running a command to its end.
pub trait Run {
    /// Shows the command, runs it, and fails if it does.
    fn run(&mut self) -> Outcome;

    /// Runs it quietly, and returns what it printed.
    fn read(&mut self) -> Outcome<String>;
}

impl Run for Command {
    fn run(&mut self) -> Outcome {
        eprintln!("$ {}", line(self));
        let status = self.status().map_err(|error| format!("cannot start `{}`: {error}", line(self)))?;
        if status.success() { Ok(()) } else { Err(format!("`{}` failed: {status}", line(self)).into()) }
    }

    fn read(&mut self) -> Outcome<String> {
        let output = self
            .stdin(Stdio::null())
            .output()
            .map_err(|error| format!("cannot start `{}`: {error}", line(self)))?;
        match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned()),
            false => {
                Err(format!("`{}` failed: {}", line(self), String::from_utf8_lossy(&output.stderr)).into())
            }
        }
    }
}

fn line(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    Vec::from_iter([program].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy)).join(" ")
}
