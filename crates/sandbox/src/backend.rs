//! The ways to confine a command.

use serde::{Deserialize, Serialize};

/// What confines a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Backend {
    /// Linux's user, mount, process and network namespaces, with seccomp.
    Namespaces,
    /// Linux's Landlock, with seccomp.
    Landlock,
    /// macOS's Seatbelt.
    Seatbelt,
    /// Nothing does.
    None,
}

impl Backend {
    /// Whether it can show a folder in another's place, and gives a command a network of its own.
    pub fn has_namespaces(self) -> bool {
        self == Self::Namespaces
    }
}
