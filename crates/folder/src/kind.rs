//! The kinds of entry in a directory.

use std::io::{self, ErrorKind};

use cap_std::fs::FileType;

/// What is at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing, or nothing that can be reached.
    Missing,
    /// A regular file.
    File,
    /// A directory.
    Dir,
    /// A symbolic link that was not followed.
    Link,
    /// A pipe, a socket or a device. These are never opened.
    Special,
}

impl Kind {
    pub(crate) fn of(file_type: FileType) -> Self {
        match file_type {
            found if found.is_file() => Self::File,
            found if found.is_dir() => Self::Dir,
            found if found.is_symlink() => Self::Link,
            _ => Self::Special,
        }
    }

    pub(crate) fn expect_file(self) -> io::Result<()> {
        let (kind, why) = match self {
            Self::File => return Ok(()),
            Self::Missing => (ErrorKind::NotFound, "it does not exist"),
            Self::Dir => (ErrorKind::IsADirectory, "it is a directory"),
            Self::Link => (ErrorKind::InvalidInput, "it is a link that cannot be followed"),
            Self::Special => (ErrorKind::InvalidInput, "it is a pipe, a socket or a device, not a file"),
        };
        Err(io::Error::new(kind, why))
    }
}
