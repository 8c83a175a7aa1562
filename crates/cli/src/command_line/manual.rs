//! Completions, man pages and the command reference, all from the one definition.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use catalogue::Language;
use clap::{Arg, Command};
use clap_complete::Shell;

use super::help;
use crate::failure::Result;
use crate::output::Stream;

/// Prints the completion script for a shell.
pub fn print_completions(shell: Shell) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut help::described(), "snotra", &mut script);
    Stream::Out.write(&String::from_utf8_lossy(&script))
}

/// Writes the English man pages to `man1/` in `directory`, and the reference to `reference.md`.
pub fn write_manual(directory: &Path) -> Result {
    Language::choose(Some(Language::English));
    let (command, pages) = (help::described(), directory.join("man1"));
    fs::create_dir_all(&pages)?;
    let mut reference = String::new();
    for command in all(&command) {
        let page =
            clap_mangen::Man::new(command.clone()).source(concat!("snotra ", env!("CARGO_PKG_VERSION")));
        page.generate_to(&pages)?;
        if !command.is_subcommand_required_set() {
            describe(command, &mut reference);
        }
    }
    Ok(fs::write(directory.join("reference.md"), reference.trim_end().to_owned() + "\n")?)
}

fn all(command: &Command) -> Vec<&Command> {
    let inner = command.get_subcommands().filter(|inner| !inner.is_hide_set()).flat_map(all);
    std::iter::once(command).chain(inner).collect()
}

fn describe(command: &Command, page: &mut String) {
    let name = command.get_bin_name().unwrap_or_default();
    // What every command takes is listed once, with the first.
    let listed =
        |argument: &&Arg| argument.get_id() != "help" && (!argument.is_global_set() || page.is_empty());
    let arguments = Vec::from_iter(command.get_arguments().filter(listed));
    let usage = command.clone().render_usage().to_string();
    let usage = usage.trim_start_matches("Usage: ");
    let _ = write!(
        page,
        "### {name}\n\n{}.\n\n    {usage}\n\n",
        command.get_about().cloned().unwrap_or_default()
    );
    if !arguments.is_empty() {
        page.push_str("| Argument | Meaning |\n|---|---|\n");
        for argument in arguments {
            let _ = writeln!(page, "| `{argument}` | {} |", argument.get_help().cloned().unwrap_or_default());
        }
        page.push('\n');
    }
    if let Some(more) = command.get_after_help() {
        let _ = write!(page, "{more}\n\n");
    }
}
