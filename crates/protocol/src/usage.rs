//! What has been spent, and the budgets.

use catalogue::t;
use policy::budget::{Budget, Spent};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The budgets in the settings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Budgets {
    /// For each chat.
    pub chat: Budget,
    /// For each run of a new task, where the task names no limit of its own.
    pub task: Budget,
    /// For everything in a calendar month.
    pub month: Budget,
}

/// Replaces the budgets in the settings. They bind from the next turn on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetBudgets {
    /// All three.
    pub budgets: Budgets,
}

/// What usage is summed up by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Grouping {
    /// The calendar day, in the computer's time zone.
    Day,
    /// The calendar month.
    Month,
    /// The model, or the service for searches and pictures.
    Model,
    /// The folder.
    Folder,
    /// The task.
    Task,
}

impl Grouping {
    /// All of them.
    pub const ALL: [Self; 5] = [Self::Day, Self::Month, Self::Model, Self::Folder, Self::Task];

    /// Its name on the command line and in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Day => "day",
            Self::Month => "month",
            Self::Model => "model",
            Self::Folder => "folder",
            Self::Task => "task",
        }
    }
}

/// Asks what has been spent, in all folders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowUsage {
    /// What the rows stand for.
    pub by: Grouping,
    /// How many days to look at, up to and with today.
    pub days: u16,
}

/// What has been spent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct UsageReport {
    /// Only those with any use: days and months in their order, and else the most used first.
    pub rows: Vec<UsageRow>,
    /// Every day that was asked for, or every month if they are more than 100.
    pub timeline: Vec<UsageRow>,
    /// The sum of the rows.
    pub total: Spent,
    /// All of this calendar month.
    pub month: Spent,
    /// The budgets.
    pub budgets: Budgets,
}

/// What one day, month, model, folder or task has used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct UsageRow {
    /// Which one, safe to print. A day is `2027-01-31`, and a month `2027-01`.
    pub name: String,
    /// How much.
    pub spent: Spent,
}

requests! {
    "show_usage": ShowUsage => UsageReport,
    "set_budgets": SetBudgets => (),
}

/// An amount of money, in the user's language. A small one keeps its digits.
pub fn dollars(amount: f64) -> String {
    let digits = match amount {
        0.0 | 0.1.. => 2,
        0.001.. => 3,
        _ => 4,
    };
    t!("cli-dollars", amount = format!("{amount:.digits$}").replace('.', &t!("cli-decimal-mark")))
}

/// A number with its thousands set apart.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(&t!("budget-thousands-mark"))
}

/// A budget's limits in a line: "$2.00, 200 steps".
pub fn limits(budget: &Budget) -> String {
    if budget.is_unlimited() {
        return t!("budget-unlimited");
    }
    let tokens = budget.tokens.map(|most| t!("budget-tokens", number = count(most)));
    let steps = budget.steps.map(|most| t!("budget-steps", number = count(most), count = most));
    Vec::from_iter([budget.cost.map(dollars), tokens, steps].into_iter().flatten()).join(", ")
}

/// What `spent` has cost, as far as that is known.
pub fn cost(spent: &Spent) -> String {
    match spent {
        Spent { unpriced: false, .. } => dollars(spent.cost),
        _ if spent.cost > 0.0 => t!("usage-cost-at-least", amount = dollars(spent.cost)),
        _ => t!("usage-cost-unknown"),
    }
}

/// All of `spent` in a line.
pub fn spending(spent: &Spent) -> String {
    let rest = limits(&Budget { cost: None, tokens: Some(spent.tokens), steps: Some(spent.steps) });
    if spent.unpriced && spent.cost == 0.0 { rest } else { format!("{}, {rest}", cost(spent)) }
}
