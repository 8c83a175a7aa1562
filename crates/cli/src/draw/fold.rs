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
    step: Option<Step>,
    tail: Tail,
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
    /// The running call with this id has printed more, which is in [`Fold::tail`].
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
    /// The call that is being carried out.
    pub fn step(&self) -> Option<&Step> {
        self.step.as_ref()
    }

    /// The end of that call's output, or else of the model's reasoning.
    pub fn tail(&self) -> &Tail {
        &self.tail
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
                self.tail = Tail::default();
                self.answer += &text;
                Update::Words(text)
            }
            Event::TextVoid { .. } => {
                self.answer.clear();
                Update::VoidAnswer
            }
            Event::Reasoning { text, .. } => {
                self.tail.push(&text);
                Update::Reasoning(text)
            }
            Event::StepStarted { step, .. } => {
                (self.step, self.tail) = (Some(step.clone()), Tail::default());
                Update::StepStarted(step)
            }
            Event::StepOutput { call, text, .. } => {
                self.tail.push(&text);
                Update::StepOutput(call)
            }
            Event::StepFinished { step, end, note, result, .. } => {
                // A call that never ran has printed nothing: the tail is still the reasoning before it.
                let tail = take(&mut self.tail);
                let output = if self.step.take().is_some() { tail } else { Tail::default() };
                Update::StepFinished(FinishedStep { step, end, note, result, output })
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
