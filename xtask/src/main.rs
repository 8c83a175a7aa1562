//! `cargo xtask`: set-up, checks, benchmarks and packages.

mod checks;
mod real_models;
mod real_work;
mod mcp;
mod shell;
mod start;
mod system;

use std::process::ExitCode;

use shell::Outcome;

/// A task gets the arguments that follow its name.
type Task = fn(&[String]) -> Outcome;

const TASKS: &[(&str, &str, Task)] = &[
    ("start", "build Snotra and run it; arguments go to the terminal program", start::run),
    ("test", "run every check: format, lints, types and tests", checks::run),
    ("real-models", "run turns against a real llama-server and a real Ollama", real_models::run),
    ("real-work", "run cargo, npm, pip, uv and PostgreSQL in the sandbox", real_work::run),
    ("mcp", "run the MCP conformance suite and the official servers; downloads them", mcp::run),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((_, _, task)) =
        TASKS.iter().find(|(name, ..)| arguments.first().is_some_and(|first| first == name))
    else {
        eprintln!("usage: cargo xtask TASK\n");
        TASKS.iter().for_each(|(name, about, _)| eprintln!("  {name:<14}{about}"));
        return ExitCode::FAILURE;
    };
    match task(&arguments[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
