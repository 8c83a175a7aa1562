//! `cargo xtask test`: every check that a change must pass.

use crate::shell::{Outcome, Run, cargo, command};
use crate::{system, window, windows_tests};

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
    if cfg!(windows) {
        // Windows cannot replace this program while it runs.
        let programs = windows_tests::build(cargo("test --locked --workspace --exclude xtask --tests"))?;
        windows_tests::run(&programs, &[], |program| {
            let mut tests = command(&program.path);
            tests.current_dir(&program.directory).env("CARGO_MANIFEST_DIR", &program.directory);
            tests
        })?;
    } else {
        cargo("test --locked --workspace --no-fail-fast").run()?;
    }
    window::check_page_against_debug_build()
}
