//! The system's packages.

use std::io::{self, IsTerminal};
use std::process::Command;

use crate::shell::{Outcome, Run, command};

/// Installs those of these Debian packages that are missing: as root or in CI at once, and else after asking.
///
/// Other systems name their packages differently, so there it only says what is needed.
pub fn need(packages: &[&str]) -> Outcome {
    if command("dpkg-query").arg("--version").read().is_err() {
        if cfg!(target_os = "linux") {
            eprintln!("This needs what Debian calls: {}", packages.join(" "));
        }
        return Ok(());
    }
    let missing: Vec<&str> = packages.iter().copied().filter(|package| !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let is_root = command("id").arg("-u").read()? == "0";
    let is_unattended = std::env::var_os("CI").is_some();
    if !is_root
        && !is_unattended
        && !agrees(&format!("Install these packages with sudo? {}", missing.join(" ")))?
    {
        return Err(format!("packages are missing. Run: sudo apt-get install {}", missing.join(" ")).into());
    }
    let apt = || -> Command {
        let mut apt = command(if is_root { "env" } else { "sudo" });
        apt.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes"]);
        apt
    };
    apt().arg("update").run()?;
    apt().args(["install", "--no-install-recommends"]).args(missing).run()
}

/// Whether a program is on the `PATH` and answers to `--version`.
pub fn has(program: &str) -> bool {
    command(program).arg("--version").read().is_ok()
}

fn is_installed(package: &str) -> bool {
    let status = command("dpkg-query").args(["--show", "--showformat=${db:Status-Status} ", package]).read();
    status.is_ok_and(|status| status.split(' ').any(|state| state == "installed"))
}

fn agrees(question: &str) -> Outcome<bool> {
    let mut answer = String::new();
    if io::stdin().is_terminal() {
        eprint!("{question} [y/N] ");
        io::stdin().read_line(&mut answer)?;
    }
    Ok(answer.trim().to_lowercase().starts_with('y'))
}
