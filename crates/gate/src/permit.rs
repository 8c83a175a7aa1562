//! A call on its way through the gate. Each stage is a type, so that none can be skipped.

use policy::{Effect, Plan};
use profile::LogEntry;
use protocol::chats::Image;
use protocol::{Event, Events, Preview, Step};

/// A call as the model made it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Call {
    /// Its id, unique in the chat.
    pub id: String,
    /// The tool's name.
    pub tool: String,
    /// Its arguments: JSON, if the model got that right.
    pub arguments: String,
}

/// Why a call cannot be planned, in words that tell the model how to mend it.
///
/// No rule has been asked yet, so it must say nothing about a file, not even whether it exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadCall(pub String);

/// What a tool would do for a call.
pub struct Proposal<W> {
    /// The call in a line, in the user's language: "Edit notes.txt".
    pub title: String,
    /// What it would do, for the rules.
    pub effects: Vec<Effect>,
    /// What it would do, for the card.
    pub preview: Vec<Preview>,
    pub(crate) work: W,
}

impl<W> Proposal<W> {
    /// A proposal. Its work is out of reach from here on, until a [`Permit`] releases it:
    ///
    /// ```compile_fail
    /// gate::Proposal::new(String::new(), vec![], vec![], || ()).work;
    /// ```
    pub fn new(title: String, effects: Vec<Effect>, preview: Vec<Preview>, work: W) -> Self {
        Self { title, effects, preview, work }
    }

    /// What the rules judge.
    pub fn plan(&self, call: &Call) -> Plan {
        Plan { tool: call.tool.clone(), effects: self.effects.clone() }
    }
}

/// Leave to run one plan once. It owns that plan and its work:
///
/// ```
/// async fn once(permit: gate::Permit<String>) -> gate::Ran {
///     permit.run(async |work| gate::Output::done(work)).await
/// }
/// ```
///
/// It cannot be used twice, copied, or made outside the gate:
///
/// ```compile_fail
/// async fn twice(permit: gate::Permit<String>) {
///     permit.run(async |work| gate::Output::done(work)).await;
///     permit.run(async |work| gate::Output::done(work)).await;
/// }
/// ```
///
/// ```compile_fail
/// fn copy(permit: gate::Permit<String>) -> [gate::Permit<String>; 2] { [permit.clone(), permit] }
/// ```
///
/// ```compile_fail
/// let forged: gate::Permit<()> = serde_json::from_str("{}").unwrap();
/// ```
///
/// ```compile_fail
/// fn swap(permit: gate::Permit<String>) -> gate::Permit<String> { gate::Permit { work: "rm".into(), ..permit } }
/// ```
#[must_use]
pub struct Permit<W> {
    pub(crate) plan: Plan,
    pub(crate) work: W,
    pub(crate) receipt: Receipt,
    pub(crate) chat: String,
    pub(crate) events: Events,
}

/// What screening must know about the call behind an output.
pub(crate) struct Receipt {
    pub call: Call,
    pub step: Step,
    /// Whether the call was admitted as `sensitive`, so that its output need not ask again.
    pub sensitive: bool,
    pub logged: Option<LogEntry>,
}

impl<W> Permit<W> {
    /// The plan that was permitted.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The call that it is for.
    pub fn call(&self) -> &Call {
        &self.receipt.call
    }

    /// Releases the work to `run`.
    pub async fn run<F: Future<Output = Output>>(self, run: impl FnOnce(W) -> F) -> Ran {
        self.events.send(Event::StepStarted { chat: self.chat, step: self.receipt.step.clone() });
        Ran { output: run(self.work).await, receipt: self.receipt }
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

/// An output that has not been screened, and so cannot be read:
///
/// ```compile_fail
/// fn peek(ran: gate::Ran) -> String { ran.output.text }
/// ```
#[must_use]
pub struct Ran {
    pub(crate) output: Output,
    pub(crate) receipt: Receipt,
}
