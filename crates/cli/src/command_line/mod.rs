//! What can be typed. One definition feeds the parser, `--help`, the man pages, the reference and completions.
//!
//! The definition has no words of its own. [`help`] adds them from the catalogue, and only when they are to be
//! shown, so an ordinary start does not pay for them.

mod help;
mod manual;
mod mistake;
pub mod tasks;
pub mod unattended;

use std::ffi::OsString;
use std::path::PathBuf;

use catalogue::t;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ContextKind;
use clap::{Args, Parser, Subcommand, ValueHint};
pub use manual::{print_completions, write_manual};
use policy::{Mode, Subject};

use crate::failure::Result;

#[derive(Debug, Parser)]
#[command(name = "snotra", bin_name = "snotra", version, disable_help_subcommand = true)]
pub struct CommandLine {
    #[command(flatten)]
    pub chat: ChatArguments,
    #[arg(short = 'C', value_name = "DIR", value_hint = ValueHint::DirPath, global = true, display_order = 100)]
    pub folder: Option<PathBuf>,
    #[arg(long, global = true, display_order = 101)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The message that the chat begins with.
    #[arg(skip)]
    pub message: Option<String>,
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct ChatArguments {
    #[arg(long, value_parser = one_of(Mode::ALL, Mode::id))]
    pub mode: Option<Mode>,
    #[arg(long)]
    pub plan: bool,
    #[command(flatten)]
    pub source: ModelArguments,
    #[arg(long, value_name = "CHAT")]
    pub resume: Option<String>,
    #[arg(long = "continue", short = 'c', conflicts_with = "resume")]
    pub latest: bool,
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct ModelArguments {
    #[arg(long, value_name = "PROVIDER/NAME")]
    pub model: Option<String>,
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
}

#[derive(Debug, Args)]
pub struct Grants {
    #[arg(long, value_name = "WORDS")]
    allow_command: Vec<String>,
    #[arg(long, value_name = "GLOB")]
    allow_path: Vec<String>,
    #[arg(long, value_name = "HOST")]
    allow_host: Vec<String>,
}

impl Grants {
    pub fn subjects(&self) -> Vec<Subject> {
        let commands = self.allow_command.iter().cloned().map(Subject::Command);
        let paths = self.allow_path.iter().cloned().map(Subject::Path);
        commands.chain(paths).chain(self.allow_host.iter().cloned().map(Subject::Host)).collect()
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    Demo,
    Run {
        #[command(flatten)]
        chat: ChatArguments,
        #[command(flatten)]
        grants: Grants,
        #[arg(long, value_name = "NAME")]
        env: Vec<String>,
        #[arg(long)]
        wait: bool,
        #[command(flatten)]
        limits: unattended::Limits,
        #[arg(long = "final")]
        final_answer: bool,
        prompt: String,
        #[arg(value_name = "-", value_parser = ["-"])]
        input: Option<String>,
    },
    #[command(flatten)]
    Task(tasks::Task),
    Acp(ModelArguments),
    Completions {
        shell: clap_complete::Shell,
    },
    #[command(hide = true)]
    Manual {
        directory: PathBuf,
    },
}

/// Reads a command line. Help and mistakes are printed, and come back as an exit status.
pub fn parse(words: impl IntoIterator<Item = OsString>) -> Result<CommandLine> {
    let words = Vec::from_iter(words);
    let line = CommandLine::try_parse_from(&words)
        .or_else(|error| with_message(&words, &error).ok_or_else(|| mistake::explain(&words)))?;
    match &line.command {
        // They would be ignored, and a mode that is ignored is a danger.
        Some(_) if line.chat != ChatArguments::default() => {
            Err(mistake::report(&t!("cli-mistake-order"), "snotra"))
        }
        Some(Command::Run { final_answer: true, .. }) if line.json => {
            Err(mistake::report(&t!("cli-mistake-final"), "snotra run"))
        }
        None if line.json => Err(mistake::report(&t!("cli-mistake-json"), "snotra run")),
        _ => Ok(line),
    }
}

/// The command line of a chat that begins with a message, which stands where a subcommand would. A single plain word
/// there is more likely a misspelt subcommand, and is not sent to a model.
fn with_message(words: &[OsString], error: &clap::Error) -> Option<CommandLine> {
    let message = error.get(ContextKind::InvalidSubcommand)?.to_string();
    if message.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-') {
        return None;
    }
    let mut words = words.to_vec();
    words.remove(words.iter().position(|word| *word == *message)?);
    let line = CommandLine::try_parse_from(words).ok().filter(|line| line.command.is_none())?;
    Some(CommandLine { message: Some(message), ..line })
}

/// Parses one of `all` by its name.
fn one_of<T, const N: usize>(all: [T; N], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let named = move |typed: String| all.into_iter().find(|one| name(*one) == typed).ok_or(typed);
    PossibleValuesParser::new(all.map(name)).try_map(named)
}
