//! The arguments for budgets and usage.

use clap::{Args, Subcommand, ValueEnum};
use policy::budget::{Budget, is_amount};
use protocol::usage::Grouping;

use super::one_of;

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
