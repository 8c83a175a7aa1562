//! `cargo xtask real-editor`: `snotra acp` with the client of the protocol's official SDK.

use crate::shell::{Outcome, Run, cargo};
use crate::system;

pub fn run(_: &[String]) -> Outcome {
    if !system::has("npm") {
        system::need(&["nodejs", "npm"])?;
    }
    cargo("test --locked --package snotra --test main terminal::editors -- --ignored").run()
}
