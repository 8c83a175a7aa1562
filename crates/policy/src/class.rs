//! The six classes, the three modes, and the table that joins them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The kind of risk in a call. A call has one or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    /// Reading, listing and searching.
    Read,
    /// Reading what may hold credentials.
    Sensitive,
    /// Creating, editing, moving, replacing and deleting.
    Change,
    /// Replacing or deleting when no copy can go to the trash.
    Irreversible,
    /// Running a command or code.
    Execute,
    /// Sending something to another service.
    External,
}

impl Class {
    /// Every class, in the order in which the settings show them.
    pub const ALL: [Self; 6] =
        [Self::Read, Self::Sensitive, Self::Change, Self::Irreversible, Self::Execute, Self::External];

    /// The name in JSON and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Sensitive => "sensitive",
            Self::Change => "change",
            Self::Irreversible => "irreversible",
            Self::Execute => "execute",
            Self::External => "external",
        }
    }

    /// Whether a block on this class also blocks `other`.
    pub fn covers(self, other: Self) -> bool {
        self == other
            || matches!((self, other), (Self::Read, Self::Sensitive) | (Self::Change, Self::Irreversible))
    }
}

/// How much a chat asks. Ordered from the strictest to the loosest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Every call asks, and grants do not count.
    Ask,
    /// Reading runs; the rest asks unless it was granted.
    #[default]
    Smart,
    /// Everything runs, except what asks in every mode.
    Auto,
}

impl Mode {
    /// Every mode, in the order in which menus show them.
    pub const ALL: [Self; 3] = [Self::Smart, Self::Ask, Self::Auto];

    /// The name in JSON and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Ask => "ask",
            Self::Smart => "smart",
            Self::Auto => "auto",
        }
    }

    /// What happens to a class in this mode, before any block or grant.
    pub fn outcome(self, class: Class) -> Outcome {
        match (self, class) {
            (Self::Auto, _) | (Self::Smart, Class::Read) => Outcome::Run,
            _ => Outcome::Ask,
        }
    }
}

/// What happens to a call. Ordered so that the greatest is the strictest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It runs without a card.
    Run,
    /// It waits for a card.
    Ask,
    /// It is refused without a card.
    Refuse,
}
