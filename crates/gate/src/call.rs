//! A call, what a tool proposes for it, and what the tool returns.

use policy::{Effect, Plan};
use protocol::Preview;
use protocol::chats::Image;
use protocol::planning::Todo;

/// A call as the model made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// Its id, unique in the chat.
    pub id: String,
    /// The tool's name.
    pub tool: String,
    /// Its arguments: JSON, if the model got that right.
    pub arguments: String,
}

impl Call {
    pub(crate) fn origin(&self) -> Origin {
        Origin::Call { id: self.id.clone(), tool: self.tool.clone() }
    }
}

/// On whose behalf the gate is asked. Cards and the log name it, and rules for a tool bind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A call of the model's.
    Call {
        /// The call's id.
        id: String,
        /// Its tool.
        tool: String,
    },
    /// A tool outside any call: an MCP server that starts, or `shell` for `snotra exec`.
    Tool(String),
    /// The chat itself, as when it is handed to another provider.
    Chat,
}

impl Origin {
    /// The call's id, if it is a call.
    pub fn call(&self) -> Option<&str> {
        match self {
            Self::Call { id, .. } => Some(id),
            Self::Tool(_) | Self::Chat => None,
        }
    }

    /// The tool's name. The chat has an empty one, which no rule names.
    pub fn tool(&self) -> &str {
        match self {
            Self::Call { tool, .. } | Self::Tool(tool) => tool,
            Self::Chat => "",
        }
    }
}

/// Why a call cannot be planned, in words that tell the model how to mend it.
///
/// No rule has been asked yet, so it must say nothing about a file, not even whether it exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadCall(pub String);

/// What a tool would do for a call.
#[derive(Clone)]
pub struct Proposal<W> {
    /// The call in a line, in the user's language: "Edit notes.txt".
    pub title: String,
    /// What it would do, for the rules.
    pub effects: Vec<Effect>,
    /// What it would do, for the card.
    pub preview: Vec<Preview>,
    /// The list of steps that it sets, for its line in the chat.
    pub todo: Option<Vec<Todo>>,
    pub(crate) work: W,
}

impl<W> Proposal<W> {
    /// A proposal. Its work is out of reach from here on, until a [`Permit`](crate::Permit) releases it.
    pub fn new(title: String, effects: Vec<Effect>, preview: Vec<Preview>, work: W) -> Self {
        Self { title, effects, preview, todo: None, work }
    }

    /// What the rules judge.
    pub fn plan(&self, tool: &str) -> Plan {
        Plan { tool: tool.to_owned(), effects: self.effects.clone() }
    }
}

/// What a tool returns.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// The text for the model, already capped.
    pub text: String,
    /// Pictures for a model that sees.
    pub images: Vec<Image>,
    /// Whether the tool failed.
    pub failed: bool,
    /// A few words for the step's line, in the user's language: "42 lines", "exit 1".
    pub note: Option<String>,
    /// Texts that are sensitive content if they show in it, although they have no well-known format.
    pub secrets: Vec<String>,
}

impl Output {
    /// The output of a tool that did its job.
    pub fn done(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The output of a tool that could not.
    pub fn failed(text: impl Into<String>) -> Self {
        Self { failed: true, ..Self::done(text) }
    }

    /// The same output with a note.
    pub fn noted(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }
}
