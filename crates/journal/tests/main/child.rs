//! A test starts this program again, to play the process that suffers.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use journal::Limits;

use crate::scratch::Scratch;

pub const BASE: &str = "JOURNAL_TEST_BASE";

/// The folder of the test that started this process, if one did. Its journal commits after every few entries, so
/// that a kill finds it half-way.
pub fn inherited() -> Option<Scratch> {
    let limits = Limits { longest_transaction: Duration::from_micros(500), ..Limits::default() };
    Some(Scratch::at(Path::new(&env::var_os(BASE)?), limits))
}

pub fn this_test_again(mut command: Command, scratch: &Scratch) -> Command {
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(BASE, &scratch.base);
    command
}

/// Starts this test again, and kills it this long after it has printed "ready".
pub fn kill_after(scratch: &Scratch, delay: Duration) {
    let mut command = this_test_again(Command::new(env::current_exe().unwrap()), scratch);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("ready")));
    thread::sleep(delay);
    child.kill().unwrap();
    child.wait().unwrap();
}
