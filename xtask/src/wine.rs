//! `cargo xtask wine`: builds Snotra and its tests for Windows, and runs them under Wine.
//!
//! Wine comes in a Debian of its own, and runs with nothing but loopback. Both need root.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::shell::{Outcome, Run, cargo, command, root, target};
use crate::system;
use crate::windows_tests::{self, Program};

/// The Debian release with Wine 10.
const DEBIAN: &str = "trixie";
/// Wine, and what the tests' own shell lines use.
const DEBIAN_PACKAGES: &[&str] = &["wine", "wine64", "git", "python3"];
/// Windows programs from conda-forge. Wine's own PowerShell does nothing.
const WINDOWS_PACKAGES: &[&str] = &["python=3.13", "powershell=7.5"];

pub fn run(words: &[String]) -> Outcome {
    if command("id").arg("-u").read()? != "0" || !system::has("micromamba") {
        return Err("this needs root, and micromamba for Rust's source, PowerShell and Python".into());
    }
    system::need(&["build-essential", "gcc-mingw-w64-x86-64-win32", "debootstrap", "iproute2"])?;
    let downloads = env::var_os("SNOTRA_WINE_DIR").map_or_else(|| target().join("wine"), PathBuf::from);
    let debian = std::path::absolute(downloads.join("root"))?;
    once(&debian, DEBIAN_PACKAGES, || {
        command("debootstrap").args(["--variant=minbase", DEBIAN]).arg(&debian).run()?;
        let install = ["apt-get", "install", "--yes", "--no-install-recommends"];
        command("chroot").arg(&debian).args(install).args(DEBIAN_PACKAGES).run()
    })?;
    let programs = debian.join("programs");
    once(&programs, WINDOWS_PACKAGES, || {
        conda(&programs).args(["--platform", "win-64"]).args(WINDOWS_PACKAGES).run()?;
        Ok(fs::copy(programs.join("python.exe"), programs.join("python3.exe")).map(drop)?)
    })?;

    let programs = build(&downloads.join("src"))?;
    let mut wine = command("unshare");
    wine.args(["--net", "--pid", "--fork", "--kill-child", "--mount", "sh"])
        .arg(root().join("xtask/wine.sh"));
    // The tests know their files and `snotra.exe` by their paths outside.
    wine.args([&debian, root(), &target()]).args(programs.iter().filter_map(|program| program.path.parent()));
    let mut wine = wine.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let is_ready = std::io::Read::read(wine.stdout.as_mut().ok_or("no output")?, &mut [0])? == 1;
    let outcome = if is_ready {
        windows_tests::run(&programs, words, |program| inside(wine.id(), &debian, program))
    } else {
        Err("Wine has not started".into())
    };
    // Closing its input ends the script, and with it all of Wine's processes.
    wine.wait()?;
    outcome
}

/// Makes a directory with these packages, unless that has been done to the end before.
fn once(directory: &Path, packages: &[&str], make: impl FnOnce() -> Outcome) -> Outcome {
    let mark = directory.join("set-up");
    if !fs::read_to_string(&mark).is_ok_and(|there| there == packages.join(" ")) {
        command("rm").args(["-rf", "--one-file-system"]).arg(directory).run()?;
        make()?;
        fs::write(mark, packages.join(" "))?;
    }
    Ok(())
}

fn conda(prefix: &Path) -> Command {
    let mut conda = command("micromamba");
    conda.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(prefix);
    conda.env("CONDA_OVERRIDE_WIN", "10");
    conda
}

/// The standard library is built from its source, so that no further toolchain is needed.
fn build(prefix: &Path) -> Outcome<Vec<Program>> {
    let version = command("rustc").arg("--version").read()?;
    let package = format!("rust-src={}", version.split(' ').nth(1).ok_or("rustc names no version")?);
    once(prefix, &[&package], || conda(prefix).args(["--no-deps", &package]).run())?;
    let mut tests = cargo(
        "test --locked --workspace --exclude snotra-desktop --exclude xtask --tests \
         -Zbuild-std --target x86_64-pc-windows-gnu",
    );
    tests.env("RUSTC_BOOTSTRAP", "1");
    tests.env("__CARGO_TESTS_ONLY_SRC_ROOT", prefix.join("lib/rustlib/src/rust/library"));
    windows_tests::build(tests)
}

/// Starts a program in the namespaces that the `unshare` with this id has made.
fn inside(unshare: u32, debian: &Path, program: &Program) -> Command {
    let mut enter = command("nsenter");
    for (option, name) in [("net", "net"), ("mount", "mnt"), ("pid", "pid_for_children")] {
        enter.arg(format!("--{option}=/proc/{unshare}/ns/{name}"));
    }
    enter.arg("chroot").arg(debian).args(["sh", "/start"]).args([&program.directory, &program.path]);
    enter
}
