//! An open directory: cap-std's, with one repair for Windows.
//!
//! There cap-std opens files by handle, but lists, renames and removes them by path. It gets that path by cutting
//! `\\?\` off the handle's, which leaves `UNC\server\share` of a network drive's: a relative path that leads nowhere.
//! Mapped drive letters are affected too. So all code takes `Dir` and `DirExt` from here, and the rest from cap-std.

mod held;
#[cfg(windows)]
mod windows;

pub use held::{NOT_SHARED, retry_while_held};
#[cfg(not(windows))]
pub use {cap_fs_ext::DirExt, cap_std::fs::Dir};

#[cfg(windows)]
pub use windows::{Dir, DirEntry, DirExt, number_of};
