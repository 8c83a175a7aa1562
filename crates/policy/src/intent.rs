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
    /// It gives a file another date.
    SetDate(P),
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
            Self::SetDate(path) => Intent::SetDate(convert(path)),
            Self::Remove(path) => Intent::Remove(convert(path)),
            Self::Rename(from, to) => Intent::Rename(convert(from), convert(to)),
            Self::Exchange(one, other) => Intent::Exchange(convert(one), convert(other)),
            Self::Link(from, to) => Intent::Link(convert(from), convert(to)),
        }
    }
}

/// What a change puts at its path, where the [`Intent`] and the folder do not tell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrival {
    /// No content: it makes a directory, or moves or removes something.
    #[default]
    Nothing,
    /// What it is about to write through a descriptor.
    Unwritten {
        /// Whether it makes the file as `mkstemp` does: only if there is none, and for its owner alone.
        is_temporary: bool,
    },
    /// A finished file.
    File {
        /// Its content.
        bytes: Vec<u8>,
        /// Its permission bits.
        mode: u16,
    },
    /// Content for a file that is read-only for the command. Consent means that Snotra has written it.
    Proposed(Vec<u8>),
    /// A symbolic link, as the bytes of its target.
    Link(Vec<u8>),
    /// Nothing, but the entry loses its group, or the value of an extended attribute.
    LostAttribute,
}

/// The answer to an announced change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Consent {
    /// It may happen.
    Given,
    /// The command's call fails with "permission denied".
    Refused,
    /// For [`Arrival::Unwritten`]: the command is to write to a draft, which is announced again when it is finished.
    AfterDraft,
}

/// Hears of each change that one command makes, before it happens.
pub trait ChangeListener: Send + Sync {
    /// Returns once it is clear whether the change may happen. It is called on a thread of its own, and may block.
    fn consent(&self, intent: &Intent, arrival: &Arrival) -> Consent;

    /// Says that the command starts, or that none of its processes is left.
    fn set_running(&self, is_running: bool);
}
