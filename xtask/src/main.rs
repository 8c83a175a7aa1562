//! `cargo xtask`: set-up, checks, benchmarks and packages.

mod bench;
mod checks;
mod mcp;
mod package;
mod real_drives;
mod real_editor;
mod real_models;
mod real_work;
mod shell;
mod start;
mod system;
mod window;
mod windows_tests;
mod wine;

use std::process::ExitCode;

use shell::Outcome;

/// A task gets the arguments that follow its name.
type Task = fn(&[String]) -> Outcome;

const TASKS: &[(&str, &str, Task)] = &[
    (
        "start",
        "build Snotra and open its window; with arguments or no display, the terminal program",
        start::run,
    ),
    ("test", "run every check: format, lints, types and tests", checks::run),
    ("ui", "build the window's page", window::build_page),
    ("ui-check", "check the page's types, lints and format", window::check_page),
    ("screenshots", "take the pictures in docs/images/ anew", window::screenshots),
    ("bench", "run the benchmarks, or those that are named", bench::run),
    ("package", "build a tarball and this system's installer in target/packages", package::run),
    ("real-models", "run turns against a real llama-server and a real Ollama", real_models::run),
    ("real-drives", "undo on XFS, Btrfs and exFAT images; needs root", real_drives::run),
    ("real-editor", "run `snotra acp` with the client of the official SDK; downloads it", real_editor::run),
    ("real-work", "run cargo, npm, pip, uv and PostgreSQL in the sandbox", real_work::run),
    ("mcp", "run the MCP conformance suite and the official servers; downloads them", mcp::run),
    ("wine", "build for Windows and run the tests under Wine; downloads it, and needs root", wine::run),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, program, ..] = &arguments[..]
        && flag == windows_tests::NAME_FLAG
    {
        return exit_code(windows_tests::print_program(program));
    }
    let Some((_, _, task)) =
        TASKS.iter().find(|(name, ..)| arguments.first().is_some_and(|first| first == name))
    else {
        eprintln!("usage: cargo xtask TASK\n");
        TASKS.iter().for_each(|(name, about, _)| eprintln!("  {name:<14}{about}"));
        return ExitCode::FAILURE;
    };
    exit_code(task(&arguments[1..]))
}

fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
