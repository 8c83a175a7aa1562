//! The journal against real folders, commands and processes.
#![cfg(target_os = "linux")]

mod audit;
mod budget;
mod child;
mod crashes;
mod file_systems;
mod format_1;
mod in_use;
mod later_turns;
mod model;
mod renames;
mod reviews;
mod scratch;
mod thresholds;
mod turns;
