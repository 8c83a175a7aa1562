//! What to say about a command line that does not run: its help, or one sentence in the user's language.

use std::ffi::OsString;

use catalogue::t;
use clap::Command;
use clap::error::{ContextKind, ErrorKind};

use super::help;
use crate::draw::{self, QUIET};
use crate::failure::Failure;
use crate::output::Stream;

/// Prints the help or the mistake that kept these words from parsing.
pub fn explain(words: &[OsString]) -> Failure {
    // Starting the app chooses the language of the settings. If it cannot start, the system's will do.
    let _ = app::App::start(app::Options::default());
    let command = help::described();
    let mut words = words.to_vec();
    if words.get(1).is_some_and(|word| word == "help") {
        words.remove(1);
        words.push("--help".into());
    }
    let Err(error) = command.clone().try_get_matches_from(&words) else { return Failure::USAGE };
    match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => error
            .print()
            .map_or_else(Failure::from, |()| Failure::Status(if error.use_stderr() { 2 } else { 0 })),
        _ => report(&sentence(&error), innermost(&command, &words).get_bin_name().unwrap_or_default()),
    }
}

/// Prints a mistake, and where to read more.
pub fn report(mistake: &str, command: &str) -> Failure {
    let width = Stream::Err.width();
    let hint = draw::marked(draw::Line::spaces(2), QUIET, &t!("cli-mistake-see", command = command), width);
    Stream::Err.print(&[draw::problem(mistake, width), hint].concat()).err().unwrap_or(Failure::USAGE)
}

fn sentence(error: &clap::Error) -> String {
    let find = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let part = |kind| find(kind).unwrap_or_default();
    let (argument, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let sentence = match error.kind() {
        ErrorKind::UnknownArgument if argument.starts_with('-') => {
            t!("cli-mistake-option", argument = argument)
        }
        ErrorKind::UnknownArgument => t!("cli-mistake-extra", argument = argument),
        // A message of several words, without its quotes.
        ErrorKind::InvalidValue if argument == "[-]" => t!("cli-mistake-extra", argument = value),
        ErrorKind::InvalidSubcommand if part(ContextKind::InvalidSubcommand).contains(' ') => {
            t!("cli-mistake-message")
        }
        ErrorKind::InvalidSubcommand => {
            t!("cli-mistake-command", command = part(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingSubcommand => {
            t!("cli-mistake-no-command", commands = part(ContextKind::ValidSubcommand))
        }
        ErrorKind::MissingRequiredArgument => t!("cli-mistake-missing", argument = argument),
        ErrorKind::InvalidValue if value.is_empty() => t!("cli-mistake-no-value", argument = argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            match find(ContextKind::ValidValue) {
                Some(values) => t!("cli-mistake-choice", argument = argument, value = value, values = values),
                None => t!("cli-mistake-value", argument = argument, value = value),
            }
        }
        ErrorKind::ArgumentConflict => match find(ContextKind::PriorArg).filter(|other| *other != argument) {
            Some(other) => t!("cli-mistake-conflict", argument = argument, other = other),
            None => t!("cli-mistake-twice", argument = argument),
        },
        ErrorKind::InvalidUtf8 => t!("cli-mistake-encoding"),
        other => other.to_string(),
    };
    // The likeliest comes last.
    let suggestions =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand].into_iter().find_map(find);
    match suggestions.as_deref().and_then(|all| all.rsplit(", ").next()) {
        Some(suggestion) => format!("{sentence} {}", t!("cli-mistake-suggestion", suggestion = suggestion)),
        None => sentence,
    }
}

/// The last subcommand that the words name.
fn innermost<'a>(command: &'a Command, words: &[OsString]) -> &'a Command {
    words.iter().fold(command, |command, word| command.find_subcommand(word).unwrap_or(command))
}
