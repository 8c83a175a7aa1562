//! The tools that a model can call.
//!
//! Each chat has a [`Toolbox`]. It turns a call into a proposal for the gate, and runs the work that a permit
//! releases. A tool describes all that it would do before it does any of it, and reaches files only through
//! the `folder` crate.

pub mod commands;
mod files;
pub mod mcp;
mod open_folder;
mod pages;
pub mod skills;
mod tool;
mod toolbox;
pub mod undoable;
pub mod web;

pub use files::{Fingerprints, SeenFiles};
pub use open_folder::OpenFolder;
pub use tool::{BUILT_IN, Context, Spec, Work, classes_of};
pub use toolbox::Toolbox;
