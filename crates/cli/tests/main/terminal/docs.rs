//! The docs say what the program does.

use std::fs;
use std::path::{Path, PathBuf};

use testkit::*;

use super::set_up;

const REFERENCE_STARTS: &str =
    "<!-- Generated from the definition of the command line: UPDATE=1 cargo test -p snotra reference -->\n\n";

/// An example with one of these words needs a program, a server or a file of the reader's. It is not
/// confirmed, and may fail, but not for its spelling.
const NEEDS_MORE: &[&str] = &[
    "-- npx",
    "-- uvx",
    "mcp remove",
    "ollama/",
    "model pull",
    "anthropic/",
    "localhost:8080",
    "exec -- cargo",
    "mcp test",
    "mcp tool",
    "mcp import",
    "mcp add tracker",
    "skill enable",
];

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn the_reference_is_current_and_there_is_a_man_page_for_each_command() {
    let path = checkout().join("docs/command-line.md");
    let page = fs::read_to_string(&path).unwrap();
    let mut world = crate::world();
    world.set_env("LANG", "de_DE.UTF-8");
    world.snotra(&["manual", "."]).ok();
    assert!(
        world.get("man1/snotra-block-add.1").unwrap().contains("Add a block")
            && world.get("man1/snotra-manual.1").is_none()
    );

    let written = page.split_once(REFERENCE_STARTS).unwrap().0;
    let current = format!("{written}{REFERENCE_STARTS}{}", world.get("reference.md").unwrap());
    if std::env::var_os("UPDATE").is_some() {
        as_starter(|| fs::write(&path, current)).unwrap();
    } else {
        assert!(
            page == current,
            "docs/command-line.md is out of date: UPDATE=1 cargo test -p snotra reference"
        );
    }
}

#[test]
fn every_event_is_documented() {
    let page = fs::read_to_string(checkout().join("docs/command-line.md")).unwrap();
    let source = fs::read_to_string(checkout().join("crates/protocol/src/event.rs")).unwrap();
    let variants = source.split("pub enum Event {").nth(1).unwrap().split("\n}").next().unwrap();
    let names = variants.lines().filter_map(|line| line.strip_prefix("    ")?.split([' ', '(']).next());
    let names =
        Vec::from_iter(names.filter(|name| name.starts_with(char::is_uppercase)).map(str::to_lowercase));
    let missing =
        Vec::from_iter(names.iter().filter(|name| !page.replace('_', "").contains(&format!("| `{name}`"))));
    assert!(names.len() > 10 && missing.is_empty(), "{missing:?}");
}

/// The lines that call `snotra` in a page's shell blocks.
fn examples(page: &str) -> Vec<String> {
    let blocks = page
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix("sh\n").or(block.strip_prefix('\n')));
    let calls_it = |line: &&str| {
        line.split(['|', '&', '(']).any(|part| part.split_whitespace().next() == Some("snotra"))
    };
    blocks.flat_map(str::lines).filter(calls_it).map(str::to_owned).collect()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a network namespace")]
fn the_examples_run() {
    let docs = fs::read_dir(checkout().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([checkout().join("README.md")])
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let pages =
        Vec::from_iter(pages.filter_map(|path| Some((examples(&fs::read_to_string(&path).ok()?), path))));
    assert!(pages.iter().map(|(lines, _)| lines.len()).sum::<usize>() > 20);

    let mut faults = Vec::new();
    for (lines, page) in pages.into_iter().filter(|(lines, _)| !lines.is_empty()) {
        // Examples name hosts, which no test may reach.
        let mut world = set_up().must_be_isolated();
        world.put("notes.txt", "plain notes\n");
        world.turn([write("todo.txt", "x\n")]).auto().play();
        let secret = world.put("../secret", "a-secret-for-the-example\n");
        world.sh(&format!("mkdir -p ~/bin ~/Android/Sdk; ln -s '{}' ~/bin/snotra", world.binary.display()));
        for line in lines {
            // The terminal closes with its last descriptor, so one is kept.
            let script = format!("PATH=~/bin:$PATH; exec 9<&0 < '{}'; {line}", secret.display());
            world.launcher = ["bash", "-o", "pipefail", "-c", &script].map(String::from).into();
            let needs_more = NEEDS_MORE.iter().any(|word| line.contains(word));
            let output = world.snotra_typing(if needs_more { "no" } else { "yes" }, &[]);
            let is_excused = needs_more || output.stderr.contains("The chat needs a terminal");
            if output.status != Some(0)
                && (!is_excused || output.stderr.contains("--help") || output.stderr.contains("panicked"))
            {
                faults.push(format!("{}: {line}\n{}", page.display(), output.stderr));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
