//! Reads git's own files, without running git, which would run whatever a repository's config names.
//!
//! [`Dirs`] says where a work tree's git folders are, [`Config`] reads settings, [`read_index`] lists what
//! git tracks, and [`ever_committed`] what it has tracked before. A command can have left anything in these places, so a pipe, a device or a huge file reads as
//! nothing. Whether a path that is read here can be trusted is for the caller to decide.

mod config;
mod dirs;
mod file;
mod history;
mod index;
mod objects;
mod pack;

pub use config::Config;
pub use dirs::{Dirs, gitdir_in, path_in};
pub use file::{Links, open};
pub use history::ever_committed;
pub use index::{read_index, stage_the_same};
pub use objects::has_object;
