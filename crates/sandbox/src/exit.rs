//! The end of a command.

use crate::Limit;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Exit {
    /// By itself, with this status.
    Code(i32),
    /// By this signal.
    Signal(i32),
    /// It was killed for taking more than this.
    Limit(Limit),
}

impl Exit {
    pub(crate) const KILLED: Self = Self::Signal(9);

    /// The status as a shell reports it.
    pub fn code(self) -> i32 {
        match self {
            Self::Code(code) => code,
            Self::Signal(signal) => 128 + signal,
            Self::Limit(_) => Self::KILLED.code(),
        }
    }
}
