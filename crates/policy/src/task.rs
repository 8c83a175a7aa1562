//! Work that starts while nobody watches.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::budget::Budget;
use crate::{Mode, Subject};

/// A message that is sent again and again, each time in a new chat. The profile stores it signed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// The real path of its folder.
    pub folder: PathBuf,
    /// The message.
    pub prompt: String,
    /// `PROVIDER/NAME`.
    pub model: String,
    /// The mode of its runs.
    pub mode: Mode,
    /// What its runs are granted, besides what the folder's chats are.
    pub grants: Vec<Subject>,
    /// What each run may spend.
    pub budget: Budget,
    /// What starts it.
    pub trigger: Trigger,
    /// Whether its trigger is switched off.
    pub paused: bool,
}

/// What starts a task. Each can also be run by hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Trigger {
    /// Nothing else.
    ByHand,
    /// A schedule, in the user's words.
    Every { when: String },
    /// Files that arrive in this directory of its folder.
    Arrival { directory: String },
}

impl Task {
    /// Whether it can do anything that `old` could not.
    pub(crate) fn goes_beyond(&self, old: &Self) -> bool {
        *self != *old && *self != Self { paused: true, ..old.clone() }
    }
}
