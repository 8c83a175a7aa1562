//! The open folder and the files that are reached from it.
//!
//! A [`Folder`] turns a path, however it is spelt, into a [`Target`]: the real place that it names,
//! inside the folder or outside. Rules are applied to that place. Every later access starts at an
//! open directory and follows no link, so what was judged is what is used, even if another program
//! swaps a directory for a link in between.
//!
//! [`text`] decodes and edits text files, [`Pattern`] searches them, [`Target::walk`] visits a tree,
//! and [`Trash`] keeps what is replaced or deleted. This crate decides nothing about permissions.

mod atomic;
mod copy;
mod glob;
mod handle;
mod ignored;
mod in_use;
mod kind;
mod locate;
mod open;
mod pattern;
mod resolve;
mod target;
pub mod text;
mod transfer;
mod trash;
mod walk;
#[cfg(windows)]
mod windows_security;
mod writable;

pub use atomic::{remove_unfinished, take_after};
pub use glob::Glob;
pub use ignored::Ignored;
pub use in_use::file_in_use;
pub use kind::Kind;
pub use open::{Folder, OpenError};
pub use pattern::{Found, Pattern};
pub use target::{Target, Version};
pub use transfer::{TransferError, copy_all, move_all};
pub use trash::Trash;
pub use walk::Entry;
pub use writable::{Writable, writable_unchecked};
