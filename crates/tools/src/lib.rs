//! The tools that a model can call.
//!
//! Each chat has a [`Toolbox`]. It turns a call into a proposal for the gate, and runs the work that a permit
//! releases. Planning is given a [`Context`], which can only read. Only work is given the capability to write, to
//! start a program or to connect, and only for what its plan named.

mod commands;
mod conversation;
mod delegation;
mod files;
mod helpers;
pub mod hooks;
mod lenient;
mod mcp;
mod memory;
mod other_names;
mod pages;
mod prompt_file;
mod propose_task;
pub mod skills;
mod tool;
mod toolbox;
pub mod web;

pub use delegation::{Definition, Delegation};
pub use files::{Fingerprints, HandPlanner, SeenFiles};
pub use prompt_file::text_for_model;
pub use tool::{AgentWork, Context, Spec, Work};
pub use toolbox::{Setup, Toolbox};
