//! The tools that a model can call.
//!
//! Each chat has a [`Toolbox`]. It turns a call into a proposal for the gate, and runs the work that a permit
//! releases. Planning is given a [`Context`], which can only read. Only work is given the capability to write, to
//! start a program or to connect, and only for what its plan named.

mod commands;
mod files;
mod lenient;
mod mcp;
mod pages;
pub mod skills;
mod tool;
mod toolbox;
pub mod web;

pub use files::{Fingerprints, SeenFiles};
pub use tool::{Context, Spec, Work};
pub use toolbox::{Setup, Toolbox};
