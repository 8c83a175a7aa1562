//! Reads git's own files, without running git, which would run whatever a repository's config names.
//!
//! [`Dirs`] says where a work tree's git folders are, [`Config`] reads settings, and [`read_index`] lists what
//! git tracks. A command can have left anything in these places, so a pipe, a device or a huge file reads as
//! nothing. Whether a path that is read here can be trusted is for the caller to decide.

mod config;
mod dirs;
mod file;
mod index;
mod objects;

pub use config::Config;
pub use dirs::{Dirs, gitdir_in, path_in};
pub use file::{Links, open};
pub use index::{read_index, stage_the_same};
pub use objects::has_object;
