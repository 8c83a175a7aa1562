//! `cargo xtask test`: every check that a change must pass.

use crate::shell::{Outcome, Run, cargo};
use crate::{system, window};

/// What the tests drive for real.
const PACKAGES: &[&str] = &[
    "build-essential",
    "git",
    "curl",
    "openssl",
    "procps",
    "python3",
    "bubblewrap",
    "dbus-x11",
    "gnome-keyring",
    "tesseract-ocr",
];

pub fn run(_: &[String]) -> Outcome {
    system::need(PACKAGES)?;
    window::prepare_tests()?;
    cargo("fmt --all --check").run()?;
    cargo("clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    cargo("test --locked --workspace --no-fail-fast").run()?;
    window::check_page_against_debug_build()
}
