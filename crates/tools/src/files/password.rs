//! Files that a password opens. The user is asked for it, and the model never learns it.

use std::io;
use std::path::{Path, PathBuf};

use catalogue::t;
use documents::Error;
use gate::Output;

use super::planner::Planner;
use crate::tool::Running;

/// How often the user is asked for a password in one call.
const TRIES: usize = 3;

/// The cause of an error: the file or member at this path needs a password, or another one.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Locked(PathBuf);

impl std::error::Error for Locked {}

impl std::fmt::Display for Locked {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("it is encrypted, and the user has not given its password")
    }
}

impl Locked {
    /// `error` as it came from the file at `path` with these `bytes`.
    pub fn or_other(error: Error, path: &Path, bytes: &[u8]) -> io::Error {
        if error == Error::Encrypted && documents::takes_password(path, bytes) {
            return io::Error::other(Self(path.to_owned()));
        }
        io::Error::other(error)
    }

    pub fn of(error: &io::Error) -> Option<&Self> {
        error.get_ref()?.downcast_ref()
    }

    /// Asks the user for the password until `open` gets past this file, and gives the result of the call.
    pub fn ask(&self, planner: &Planner, running: &Running, open: impl Fn() -> io::Result<Output>) -> Output {
        let path = planner.show(&self.0);
        let mut question = t!("reading-password", path = &path);
        for _ in 0..TRIES {
            let asking = running.capability.ask_password(&self.0, question, &running.stop);
            if !tokio::runtime::Handle::current().block_on(asking) {
                break;
            }
            match open() {
                Ok(output) => return output,
                Err(error) if Self::of(&error) == Some(self) => {
                    question = t!("reading-password-again", path = &path)
                }
                Err(_) => return call_again(),
            }
        }
        Output::failed(format!("Cannot read {path}: {self}. Do not ask for it in the chat."))
            .noted(t!("reading-locked"))
    }
}

/// For a call that was judged without the file's content. The next one is judged with it.
pub(super) fn call_again() -> Output {
    Output::failed("The user has given the password. Call again.").noted(t!("reading-unlocked"))
}
