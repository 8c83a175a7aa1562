//! The window's page, pictures and benchmark, and what they need of the system.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{fs, io};

use crate::shell::{Outcome, Run, built, cargo, command, root};
use crate::system;

/// What building and running the window needs.
const PACKAGES: &[&str] =
    &["build-essential", "pkg-config", "libwebkit2gtk-4.1-dev", "libdbus-1-dev", "zenity"];

/// What its tests drive it with.
const TEST_PACKAGES: &[&str] =
    &["webkit2gtk-driver", "xvfb", "xdotool", "xclip", "dbus-x11", "fonts-dejavu-core"];

/// `cargo xtask ui`: builds the page, which the next build of `snotra-desktop` takes in.
pub fn build_page(_: &[String]) -> Outcome {
    system::need(PACKAGES)?;
    if !system::has("node") {
        system::need(&["nodejs", "npm"])?;
    }
    if is_stale("node_modules/.package-lock.json", &["package-lock.json"])? {
        npm("ci --no-audit --no-fund").run()?;
    }
    // Building it again would also link the program again.
    let sources = ["src", "index.html", "vite.config.js", "package-lock.json", "../icons/icon.svg"];
    if is_stale("dist/index.html", &sources)? { npm("run build").run() } else { Ok(()) }
}

/// `cargo xtask ui-check`: checks the page's types against the protocol as it is now, its lints and its format.
pub fn check_page(_: &[String]) -> Outcome {
    build_page(&[])?;
    cargo("build --locked --package snotra-desktop").run()?;
    check_page_against_debug_build()
}

/// As [`check_page`], for when the program has just been built.
pub fn check_page_against_debug_build() -> Outcome {
    let bindings = command(built("debug", "snotra-desktop")).arg("--bindings").read()?;
    let file = page().join("src/protocol.ts");
    if fs::read_to_string(&file).ok().as_ref() != Some(&bindings) {
        fs::write(file, bindings)?;
    }
    npm("run check").run()?;
    npm("run lint").run()
}

/// `cargo xtask screenshots`: takes the pictures in `docs/images/` anew.
pub fn screenshots(_: &[String]) -> Outcome {
    prepare_tests()?;
    system::need(&["imagemagick"])?;
    cargo("test --locked --package snotra-desktop --test window -- --ignored pictures_for_the_docs").run()
}

/// `cargo xtask bench window`: measures the window beside an empty one.
pub fn bench(_: &[String]) -> Outcome {
    prepare_tests()?;
    // The terminal program sets the profile up.
    cargo("build --locked --release --package snotra").run()?;
    cargo("bench --locked --package snotra-desktop --features automation --bench window").run()
}

/// Installs what the window's tests need, and builds the page.
pub fn prepare_tests() -> Outcome {
    system::need(TEST_PACKAGES)?;
    build_page(&[])
}

fn page() -> PathBuf {
    root().join("crates/desktop/ui")
}

fn npm(arguments: &str) -> Command {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(page()).args(arguments.split_whitespace());
    npm
}

/// Whether one of the page's products is missing, or older than what it is made from.
fn is_stale(product: &str, sources: &[&str]) -> io::Result<bool> {
    let Ok(made) = last_change(&page().join(product)) else { return Ok(true) };
    sources.iter().try_fold(false, |stale, source| Ok(stale || last_change(&page().join(source))? > made))
}

fn last_change(path: &Path) -> io::Result<SystemTime> {
    let own = path.metadata()?.modified()?;
    if !path.is_dir() {
        return Ok(own);
    }
    fs::read_dir(path)?.try_fold(own, |latest, entry| Ok(latest.max(last_change(&entry?.path())?)))
}
