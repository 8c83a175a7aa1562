//! Runs programs where they see an allow-list, and nothing else.
//!
//! A [`View`] says what a command may see. A folder's [`Sandbox`] turns it into a [`Prepared`] view, which
//! knows what this computer's [`Backend`] cannot enforce, and starts a [`Command`] in it as a [`Process`].
//! The only way out is a proxy, which asks a [`NetworkPolicy`] about every connection.
//!
//! This crate holds no rules: it is given plain lists of paths. Every program that uses it must call
//! [`run_helper_if_asked`] first thing in `main`.

// Windows has no back end yet, so most of a view's description goes unread there.
#![cfg_attr(windows, allow(dead_code))]

mod backend;
mod diagnosis;
mod environment;
mod exit;
mod git;
#[cfg(unix)]
mod helper;
mod layout;
mod limits;
mod login_path;
mod obstacle;
mod private;
mod process;
mod proxy;
mod sandbox;
mod scratch;
#[cfg(any(target_os = "macos", all(test, unix)))]
mod seatbelt;
mod stubs;
mod toolchains;
mod view;

use std::io;
use std::path::PathBuf;

pub use backend::Backend;
pub use diagnosis::{Diagnosis, is_pausing_wanted};
pub use environment::{User, is_on_path};
pub use exit::Exit;
pub use git::{enclosing_repository, histories_holding, hooks_of_histories_holding, tracked_by_git};
pub use layout::is_shareable;
pub use limits::Limit;
#[cfg(unix)]
use limits::Limits;
pub use login_path::take_path_from_login_shell;
pub use obstacle::Obstacle;
pub use private::{HomeEntry, HomeState, TempFolder};
pub use process::Process;
pub use proxy::NetworkPolicy;
pub use sandbox::{Prepared, Sandbox};
pub use view::{Command, Streams, View};

/// Why a command did not start.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The program is not in the view.
    #[error("the program `{0}` was not found")]
    NoProgram(String),
    /// A path that the view names is of a kind that no command is given.
    #[error("{} is a socket, a device or a folder of them, which the sandbox never shares", .0.display())]
    NotShareable(PathBuf),
    /// A port to serve is taken.
    #[error("port {0} cannot be opened on this computer: {1}")]
    Port(u16, io::Error),
    /// The sandbox could not be set up.
    #[error("the command could not be started: {0}")]
    Start(#[from] io::Error),
}

/// Becomes the sandbox's helper and never returns, if this process was started as that.
pub fn run_helper_if_asked() {
    #[cfg(unix)]
    helper::run_if_asked();
}

/// Names the step that failed, since "Operation not permitted" alone helps nobody.
trait ErrorContext<T> {
    fn with_step<S: std::fmt::Display>(self, step: impl FnOnce() -> S) -> io::Result<T>;
}

impl<T, E: Into<io::Error>> ErrorContext<T> for Result<T, E> {
    fn with_step<S: std::fmt::Display>(self, step: impl FnOnce() -> S) -> io::Result<T> {
        self.map_err(Into::into).map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", step())))
    }
}
