//! A scripted model and a scratch world for tests of the real programs.
//!
//! A [`World`] is a home folder with a profile and an open folder in it. It runs the real binary as a user
//! would: a subcommand with [`World::snotra`], a turn against the scripted [`Model`] with [`World::turn`], and
//! anything on a pseudo-terminal with [`World::terminal`]. A [`Server`] plays any other far side of a network.
//!
//! This is test code: whatever goes wrong panics, with what was seen.

pub mod folders;
mod isolation;
mod model;
mod server;
#[cfg(unix)]
mod terminal;
mod turn;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
pub mod workload;
mod world;

use std::thread;
use std::time::{Duration, Instant};

pub use isolation::{as_starter, isolate};
pub use model::{Model, Step, call, delta, edit, read, say, shell, text_of, together, write};
pub use serde_json::{Value, json};
pub use server::{Exchange, Request, Server};
pub use system::symlink;
#[cfg(unix)]
pub use terminal::Terminal;
pub use turn::{Input, Played, Turn};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;
pub use world::{KEY, Output, World};

/// A local MCP server, in Python.
pub const MCP_SERVER: &str = include_str!("mcp_server.py");

/// A red picture of one pixel, as PNG in base64.
pub const PIXEL: &str =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";

/// How long a test waits for anything before it fails. It is long because a busy machine is no fault.
pub const PATIENCE: Duration = Duration::from_secs(if cfg!(windows) { 240 } else { 60 });

/// Waits until `condition` holds, and panics with `what` if it never does.
#[track_caller]
pub fn wait_until(what: &str, condition: impl FnMut() -> bool) {
    assert!(holds_in_time(condition), "waited in vain until {what}");
}

fn holds_in_time(mut condition: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !condition() {
        if started.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep(Duration::from_millis(5));
    }
    true
}
