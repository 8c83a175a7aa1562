//! The arguments for tasks, the inbox, budgets and usage.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum, ValueHint};
use policy::budget::{Budget, is_amount};
use policy::{Choice, Mode};
use protocol::usage::Grouping;

use super::{Grants, one_of};

#[derive(Debug, Subcommand)]
pub enum Tasks {
    Add(Box<NewTask>),
    List,
    Run {
        #[arg(value_name = "ID")]
        task: String,
    },
    Pause {
        #[arg(value_name = "ID")]
        task: String,
    },
    Resume {
        #[arg(value_name = "ID")]
        task: String,
    },
    Remove {
        #[arg(value_name = "ID")]
        task: String,
    },
    Due {
        // Not every scheduler can pass on SNOTRA_HOME.
        #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        profile: Option<PathBuf>,
    },
}

#[derive(Debug, Args)]
pub struct NewTask {
    #[arg(long, value_name = "WHEN")]
    pub every: Option<String>,
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with = "every")]
    pub on_arrival: Option<String>,
    #[arg(long, value_parser = one_of(Mode::ALL, Mode::id))]
    pub mode: Option<Mode>,
    #[arg(long, value_name = "PROVIDER/NAME")]
    pub model: Option<String>,
    #[command(flatten)]
    pub grants: Grants,
    #[command(flatten)]
    pub limits: Limits,
    pub prompt: String,
}

#[derive(Debug, Subcommand)]
pub enum Inbox {
    Answer {
        card: String,
        #[arg(value_parser = one_of(Choice::ALL, Choice::id))]
        choice: Choice,
        text: Option<String>,
        #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u8).range(1..))]
        scope: Option<u8>,
    },
    Runs,
    Stop {
        chat: String,
    },
    Dismiss {
        chat: String,
    },
    Undo {
        chat: String,
    },
}

#[derive(Debug, Args)]
pub struct Limits {
    #[arg(long, value_name = "DOLLARS", value_parser = amount)]
    max_cost: Option<f64>,
    #[arg(long, value_name = "COUNT")]
    max_tokens: Option<u64>,
    #[arg(long, value_name = "COUNT")]
    max_steps: Option<u64>,
}

impl Limits {
    pub fn budget(&self) -> Budget {
        Budget { cost: self.max_cost, tokens: self.max_tokens, steps: self.max_steps }
    }
}

#[derive(Debug, Args)]
pub struct Usage {
    #[arg(long, value_parser = one_of(Grouping::ALL, Grouping::id), default_value = "day", hide_default_value = true)]
    pub by: Grouping,
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..), default_value_t = 30, hide_default_value = true)]
    pub days: u16,
}

#[derive(Debug, Subcommand)]
pub enum Budgets {
    Set {
        period: Period,
        #[command(flatten)]
        limits: Limits,
    },
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Period {
    Chat,
    Task,
    Month,
}

/// Reads `0.50`, also as `$0.50` or `0,50`. A comma before three digits may set thousands apart, and is refused.
fn amount(typed: &str) -> Result<f64, String> {
    let number = typed.trim_matches(['$', ' ']);
    let is_unclear = number.split_once(',').is_some_and(|(_, fraction)| fraction.len() == 3);
    let amount = number.replace(',', ".").parse().ok();
    amount.filter(|amount| is_amount(*amount) && !is_unclear).ok_or_else(|| typed.to_owned())
}
