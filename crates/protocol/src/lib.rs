//! The requests and events that every front end speaks.
//!
//! A front end sends a [`Request`] and gets its typed reply or a [`Problem`]; whatever happens over time
//! arrives as an [`Event`]. Texts in both are ready to show, in the user's language. Front ends hold no rules.
//!
//! In JSON, a request or event is an object whose `type` names it.

/// Makes `$request` a [`Request`] with this name in JSON and this reply.
macro_rules! requests {
    ($($name:literal: $request:ty => $reply:ty,)*) => {
        $(impl $crate::Request for $request {
            const TYPE: &'static str = $name;
            type Reply = $reply;
        })*
    };
}

pub mod browse;
mod card;
pub mod chats;
pub mod commands;
pub mod composing;
mod diff;
mod event;
pub mod external;
pub mod files;
pub mod hooks;
pub mod jobs;
pub mod memory;
pub mod models;
pub mod permissions;
pub mod planning;
pub mod preview;
pub mod tasks;
mod text;
pub mod undo;
pub mod usage;
pub mod words;

use std::fmt;

pub use card::{Answer, Card, Explanation, Preview, Span};
pub use diff::{DiffLine, FileDiff, Hunk, LineKind};
pub use event::{Event, Events, Helper, Level, Step, StepEnd, TurnEnd};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use text::{visible, visible_line};
use ts_rs::TS;

/// Something that a front end can ask for.
pub trait Request: DeserializeOwned + TS + Send + 'static {
    /// Its `type` in JSON.
    const TYPE: &'static str;
    /// What it gets back.
    type Reply: Serialize + TS + Send + 'static;
}

/// Why a request failed. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Problem {
    /// What happened, to what, and what to do next.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

impl From<String> for Problem {
    fn from(message: String) -> Self {
        Self { message }
    }
}
