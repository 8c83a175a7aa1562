//! What happens over time.

use std::sync::Arc;

use policy::{Choice, Trigger};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Card;
use crate::chats::{ChatInfo, Usage};
use crate::jobs::JobInfo;
use crate::planning::Todo;
use crate::tasks::RunInfo;
use crate::undo::ChangeSet;

/// Something that a front end may draw. Text from a model or a command comes as it was given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A turn begins.
    TurnStarted { chat: String, turn: String },
    /// A message of the user's has entered the chat.
    Message { chat: String, message: u32, text: String, images: u32 },
    /// A message waits for the running turn.
    Queued { chat: String, text: String },
    /// More of the model's answer, as Markdown.
    Text { chat: String, text: String },
    /// The answer that was arriving has broken off, and its text so far does not count. It is asked for again.
    TextVoid { chat: String },
    /// More of the model's reasoning.
    Reasoning { chat: String, text: String },
    /// A call has been permitted and runs. One that never runs has only its [`Event::StepFinished`].
    StepStarted { chat: String, step: Step },
    /// More of a running command's output.
    StepOutput { chat: String, call: String, text: String },
    /// A call has ended. `note` says how in a few words, and `result` is what the model gets.
    StepFinished { chat: String, step: Step, end: StepEnd, note: Option<String>, result: String },
    /// A card waits. The cards of one answer of the model come together, and can be answered in any order.
    Card(Card),
    /// A card waits no longer. Without a choice it was withdrawn.
    CardClosed { chat: String, card: String, choice: Option<Choice> },
    /// A call has changed files.
    CallChanges { chat: String, call: String, changes: ChangeSet },
    /// All that a turn has changed. It comes before [`Event::TurnFinished`], and again after an undo or redo.
    TurnChanges { chat: String, changes: ChangeSet },
    /// The chat's use of tokens so far.
    Usage { chat: String, usage: Usage },
    /// A chat's title, mode or model has changed.
    ChatChanged { chat: String, info: ChatInfo },
    /// A turn has ended, with the error if it failed.
    TurnFinished { chat: String, turn: String, end: TurnEnd, error: Option<String> },
    /// The model proposes a task. Nothing has been added.
    TaskProposed { chat: String, prompt: String, trigger: Trigger },
    /// The inbox has changed. `run` is one of this process that begins, waits or has ended.
    InboxChanged { run: Option<Box<RunInfo>> },
    /// Something that the user should know: a retry, a summary, a warning.
    Notice { chat: Option<String>, level: Level, text: String },
    /// A command has gone into the background, or has ended there.
    Job { chat: String, job: JobInfo },
    /// Work in the background. `total` is missing while it is not known.
    Progress { task: String, label: String, done: f64, total: Option<f64>, finished: bool },
    /// The entries of these directories of the open folder have changed. An empty list means: any.
    FolderChanged { directories: Vec<String> },
}

/// One call, as a line in the chat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Step {
    /// The call's id.
    pub call: String,
    /// Its tool.
    pub tool: String,
    /// What it does, in a line that is safe to print: "Read notes.txt".
    pub title: String,
    /// The paths that it reads, as people read them.
    pub reads: Vec<String>,
    /// The paths that it changes, as people read them.
    pub changes: Vec<String>,
    /// The whole command line or code that it runs, unless the title holds all of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub code: Option<String>,
    /// The helper that has made the call, if one has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub helper: Option<Helper>,
    /// For `todo`: the whole list of steps, which replaces any earlier one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub todo: Option<Vec<Todo>>,
}

/// An agent to which the model has given work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Helper {
    /// The call of `delegate` that it works for.
    pub call: String,
    /// That call's title.
    pub title: String,
}

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StepEnd {
    /// It ran.
    Done,
    /// It ran and failed, or was malformed.
    Failed,
    /// The user denied it.
    Denied,
    /// The rules refused it.
    Refused,
    /// The turn was stopped before it ended.
    Stopped,
}

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TurnEnd {
    /// It reached its end, denials or not.
    Done,
    /// The user stopped it.
    Stopped,
    /// It reached the step limit, and was not told to go on.
    StepLimit,
    /// It reached a budget, and was not told to go on.
    Budget,
    /// It has paused for a card that waits in the inbox.
    Waiting,
    /// The provider or the storage failed.
    Failed,
}

/// How much a notice matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// It is worth a quiet line.
    Info,
    /// The user may have to act.
    Warning,
}

/// Where events go. Sending never blocks.
#[derive(Clone)]
pub struct Events(Arc<dyn Fn(Event) + Send + Sync>);

impl Events {
    /// Events that go to `deliver`.
    pub fn new(deliver: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self(Arc::new(deliver))
    }

    /// Sends one event.
    pub fn send(&self, event: Event) {
        self.0(event);
    }
}
