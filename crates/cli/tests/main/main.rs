//! Tests of the real `snotra` binary. They are one program, so that it is linked once.

mod agents;
mod documents;
mod external;
mod files;
mod models;
mod permissions;
mod sandbox;
#[cfg(target_os = "linux")]
mod stress;
mod terminal;
mod unattended;
mod undo;
#[cfg(windows)]
mod windows;
mod workbooks;
mod writing;

/// A fresh world around the binary under test.
fn world() -> testkit::World {
    testkit::World::new(env!("CARGO_BIN_EXE_snotra"))
}
