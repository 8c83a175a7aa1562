//! The journal against real folders, commands and processes.
#![cfg(target_os = "linux")]

mod budget;
mod crashes;
mod file_systems;
mod renames;
mod reviews;
mod scratch;
mod turns;
