//! `cargo xtask bench`: every benchmark, in a release build. Words after it pick benchmarks by name.

use crate::shell::{Outcome, Run, cargo, command, target};
use crate::{system, window};

/// The agents that Snotra is measured beside.
const PEERS: [&str; 2] = ["@openai/codex@0.177.4", "@google/gemini-cli@0.72.0"];

/// Each benchmark, with its package.
const BENCHMARKS: [(&str, &str); 12] = [
    ("side_by_side", "snotra"),
    ("interfaces", "snotra"),
    ("search", "snotra"),
    ("folders", "snotra"),
    ("editing", "snotra"),
    ("reading", "snotra"),
    ("long_chat", "snotra"),
    ("decide", "snotra-policy"),
    ("command", "snotra-sandbox"),
    ("large_folder", "snotra-journal"),
    ("many_chats", "snotra-chats"),
    ("first_page", "snotra-documents"),
];

pub fn run(names: &[String]) -> Outcome {
    let known = || BENCHMARKS.iter().map(|(name, _)| *name).chain(["window"]);
    if let Some(name) = names.iter().find(|name| !known().any(|own| own == *name)) {
        return Err(
            format!("there is no benchmark {name}, only {}", Vec::from_iter(known()).join(", ")).into()
        );
    }
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    system::need(&["build-essential", "git", "ripgrep", "time"])?;
    if is_wanted("editing") {
        system::need(&["python3-docx", "python3-openpyxl", "libreoffice-calc-nogui"])?;
    }
    let peers = &target().join("peers");
    if is_wanted("side_by_side") {
        command("npm")
            .args(["install", "--silent", "--ignore-scripts", "--prefix"])
            .arg(peers)
            .args(PEERS)
            .run()?;
    }
    if is_wanted("reading") {
        system::need(&["libreoffice-calc-nogui", "libreoffice-writer-nogui", "pandoc", "poppler-utils"])?;
    }
    let has_binary = std::env::var_os("SNOTRA_BENCH_BINARY").is_some();
    for (name, package) in BENCHMARKS.into_iter().filter(|(name, _)| is_wanted(name)) {
        // A benchmark that only drives that program is not worth a release build of its own.
        let profile = if has_binary && package == "snotra" { "dev" } else { "bench" };
        cargo(&format!("bench --locked --profile {profile} --package {package} --bench {name}"))
            .env("SNOTRA_BENCH_PEERS", peers)
            .run()?;
    }
    if is_wanted("window") { window::bench(&[]) } else { Ok(()) }
}
