//! Why a command ends without success.

use std::io;

use catalogue::t;
use protocol::Problem;

/// What every command returns.
pub type Result<T = ()> = std::result::Result<T, Failure>;

/// Why a command ends without success.
#[derive(Debug)]
pub enum Failure {
    /// Something that the user must be told.
    Problem(Problem),
    /// All has been said; this is the exit status.
    Status(u8),
}

impl Failure {
    /// The turn failed, or the answer to a question was no.
    pub const FAILED: Self = Self::Status(1);
    /// The command line was wrong.
    pub const USAGE: Self = Self::Status(2);
    /// The turn reached the step limit before its end.
    pub const STEP_LIMIT: Self = Self::Status(3);
    /// The turn reached a budget before its end.
    pub const BUDGET: Self = Self::Status(4);
    /// The turn has paused for a card that waits in the inbox.
    pub const WAITING: Self = Self::Status(5);
    /// The user stopped it. Shells give this status after Ctrl-C.
    pub const STOPPED: Self = Self::Status(130);
    /// Whoever read the output has left, which is worth no message. Shells give this status after SIGPIPE.
    pub const UNREAD: Self = Self::Status(141);
    /// The system ended it. Shells give this status after SIGTERM.
    pub const TERMINATED: Self = Self::Status(143);
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Problem(message.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::UNREAD,
            _ => t!("cli-io", cause = error.to_string()).into(),
        }
    }
}
