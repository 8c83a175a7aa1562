//! Opens files that a command may have replaced with anything.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Whether a file is read if its name is a symbolic link, which could lead anywhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// As git would.
    Follow,
    /// A link reads as nothing.
    Refuse,
}

/// Opens a regular file, and never waits for the other end of a pipe.
pub fn open(path: &Path, links: Links) -> Option<File> {
    let mut options = File::options();
    #[cfg(unix)]
    {
        let no_follow = if links == Links::Refuse { libc::O_NOFOLLOW } else { 0 };
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, no_follow | libc::O_NONBLOCK);
    }
    #[cfg(not(unix))]
    if links == Links::Refuse && path.is_symlink() {
        return None;
    }
    options.read(true).open(path).ok().filter(|file| file.metadata().is_ok_and(|file| file.is_file()))
}

/// The bytes of a regular file of less than 1 MiB.
pub(crate) fn read_small(path: &Path, links: Links) -> Option<Vec<u8>> {
    const LIMIT: usize = 1 << 20;
    let mut bytes = Vec::new();
    open(path, links)?.take(LIMIT as u64).read_to_end(&mut bytes).ok()?;
    (bytes.len() < LIMIT).then_some(bytes)
}

pub(crate) fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
