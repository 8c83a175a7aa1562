//! Folds a chat's events into what is to be shown next.
//!
//! The terminal chat, a plain run and an editor draw differently, but what the events mean is worked out here
//! alone: when an answer is whole or void, which step is running, and whose output a piece of text is. Each of
//! them matches every [`Update`], so none can pass one over.

use std::mem::take;

use protocol::{Event, Step, StepEnd};

use super::step::Tail;

/// What is going on in one chat's turn.
#[derive(Default)]
pub struct Fold {
    /// The answer that is arriving.
    answer: String,
    /// The calls that run, the latest last, each with the end of its output.
    steps: Vec<(Step, Tail)>,
    reasoning: Tail,
}

/// Something to show.
pub enum Update {
    /// More of the answer, as Markdown. It may yet turn out void.
    Words(String),
    /// All the words since the last whole or void answer stand.
    WholeAnswer(String),
    /// Those words have broken off, and do not count.
    VoidAnswer,
    /// More of the model's reasoning.
    Reasoning(String),
    /// A call runs.
    StepStarted(Step),
    /// The running call with this id has printed more, which is in [`Fold::output_of`].
    StepOutput(String),
    /// A call has ended.
    StepFinished(FinishedStep),
    /// An event that means the same whatever came before it.
    Other(Event),
}

/// A call that has ended.
pub struct FinishedStep {
    pub step: Step,
    pub end: StepEnd,
    pub note: Option<String>,
    /// What the model got.
    pub result: String,
    /// The end of what it printed while it ran.
    pub output: Tail,
}

impl Fold {
    /// The latest of the calls that are being carried out.
    pub fn step(&self) -> Option<&Step> {
        self.steps.last().map(|(step, _)| step)
    }

    /// The end of that call's output, or else of the model's reasoning.
    pub fn tail(&self) -> &Tail {
        self.steps.last().map_or(&self.reasoning, |(_, output)| output)
    }

    /// The end of a running call's output.
    pub fn output_of(&self, call: &str) -> Option<&Tail> {
        self.steps.iter().find(|(step, _)| step.call == call).map(|(_, output)| output)
    }

    /// Takes in the next event.
    pub fn apply(&mut self, event: Event) -> Vec<Update> {
        let mut updates = Vec::new();
        // The usage is sent once an answer is stored. An answer that is stopped ends with its turn.
        if matches!(event, Event::Usage { .. } | Event::TurnFinished { .. }) && !self.answer.is_empty() {
            updates.push(Update::WholeAnswer(take(&mut self.answer)));
        }
        updates.push(match event {
            Event::Text { text, .. } => {
                self.reasoning = Tail::default();
                self.answer += &text;
                Update::Words(text)
            }
            Event::TextVoid { .. } => {
                self.answer.clear();
                Update::VoidAnswer
            }
            Event::Reasoning { text, .. } => {
                self.reasoning.push(&text);
                Update::Reasoning(text)
            }
            Event::StepStarted { step, .. } => {
                self.steps.push((step.clone(), Tail::default()));
                Update::StepStarted(step)
            }
            Event::StepOutput { call, text, .. } => {
                if let Some((_, output)) = self.steps.iter_mut().find(|(step, _)| step.call == call) {
                    output.push(&text);
                }
                Update::StepOutput(call)
            }
            Event::StepFinished { step, end, note, result, .. } => {
                self.reasoning = Tail::default();
                let running = self.steps.iter().position(|(own, _)| own.call == step.call);
                let output = running.map(|at| self.steps.remove(at).1).unwrap_or_default();
                Update::StepFinished(FinishedStep { step, end, note, result, output })
            }
            Event::TaskProposed { chat, prompt, trigger } => {
                let text = super::inbox::proposal(&prompt, &trigger);
                Update::Other(Event::Notice { chat: Some(chat), level: protocol::Level::Info, text })
            }
            Event::TurnFinished { .. } => {
                *self = Self::default();
                Update::Other(event)
            }
            other => Update::Other(other),
        });
        updates
    }
}
