//! What a running command is about to change, and who hears of it first.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A change to the user's files at which a command is paused. Paths are real, and their last part is not followed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intent<P = PathBuf> {
    /// It makes a file, link or directory where there is none.
    Create(P),
    /// It opens a file for writing, or cuts it.
    Write(P),
    /// It changes an entry's mode.
    SetMode(P),
    /// It removes a file, a link or an empty directory.
    Remove(P),
    /// It moves the first to the second, and replaces what is there.
    Rename(P, P),
    /// It swaps the names of two entries.
    Exchange(P, P),
    /// It gives the first a further name.
    Link(P, P),
}

impl<P> Intent<P> {
    /// The same with each path in another form.
    pub fn map<Q>(self, mut convert: impl FnMut(P) -> Q) -> Intent<Q> {
        match self {
            Self::Create(path) => Intent::Create(convert(path)),
            Self::Write(path) => Intent::Write(convert(path)),
            Self::SetMode(path) => Intent::SetMode(convert(path)),
            Self::Remove(path) => Intent::Remove(convert(path)),
            Self::Rename(from, to) => Intent::Rename(convert(from), convert(to)),
            Self::Exchange(one, other) => Intent::Exchange(convert(one), convert(other)),
            Self::Link(from, to) => Intent::Link(convert(from), convert(to)),
        }
    }
}

/// Hears of each change that one command makes, before it happens.
pub trait ChangeListener: Send + Sync {
    /// Returns once the change may happen. After `false` the command's call fails with "permission denied".
    /// It is called on a thread of its own, and may block.
    fn allows(&self, intent: &Intent) -> bool;

    /// Says that the command starts, or that none of its processes is left.
    fn set_running(&self, is_running: bool);
}
