//! Planning, and the model's list of steps.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Switches a chat's planning on or off. While it is on, nothing is changed, whatever the mode.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetPlanning {
    /// The chat.
    pub chat: String,
    /// Whether it plans.
    pub planning: bool,
}

/// One step in the model's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Todo {
    /// What is to be done, in a line.
    pub text: String,
    /// How far it is.
    pub status: TodoStatus,
}

/// How far a step of the list is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TodoStatus {
    /// Not begun.
    #[default]
    #[serde(alias = "pending", alias = "todo")]
    Open,
    /// Being worked on.
    #[serde(alias = "in_progress")]
    Doing,
    /// Finished.
    #[serde(alias = "completed")]
    Done,
}

requests! {
    "set_planning": SetPlanning => (),
}
