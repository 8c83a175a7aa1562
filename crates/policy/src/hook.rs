//! A command of the user's that runs around the model's calls.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// When a hook runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum HookEvent {
    /// Before a call, which it can refuse.
    Before,
    /// After a call that has run.
    After,
    /// At the end of a turn, which it can keep going.
    End,
}

impl HookEvent {
    /// All of them, in the order in which they happen.
    pub const ALL: [Self; 3] = [Self::Before, Self::After, Self::End];

    /// The name in JSON and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Before => "before",
            Self::After => "after",
            Self::End => "end",
        }
    }

    /// The name in Claude Code's settings, and in what a hook is given.
    pub fn common_name(self) -> &'static str {
        match self {
            Self::Before => "PreToolUse",
            Self::After => "PostToolUse",
            Self::End => "Stop",
        }
    }
}

/// A hook, as it was confirmed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hook {
    /// When it runs.
    pub event: HookEvent,
    /// A regular expression for the names of the tools that it runs for. Empty means all.
    pub tools: String,
    /// The command line.
    pub command: String,
    /// How long it may run, in seconds.
    pub timeout_s: u32,
    /// The folder's scripts that the line names, each with the hash that it had.
    pub scripts: BTreeMap<String, String>,
}

impl Hook {
    /// What rules, cards and the log call a hook, in place of a tool's name.
    pub const TOOL: &str = "hook";

    /// Whether the other is this hook, perhaps with other scripts or another time limit.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.event, &self.tools, &self.command) == (other.event, &other.tools, &other.command)
    }
}
