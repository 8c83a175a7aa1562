//! Counts the attempts at an answer that were begun and never finished. A provider bills those too.

use models::{Failure, Progress};

use crate::{Brief, Chat};

/// The attempts for one request. One that has begun when this is dropped has failed or was stopped.
pub(super) struct Attempts<'a> {
    chat: &'a Chat,
    brief: &'a Brief,
    /// The request's bytes.
    sent: usize,
    /// The bytes of the present attempt, once the model has begun it.
    received: Option<usize>,
}

impl<'a> Attempts<'a> {
    pub fn new(chat: &'a Chat, brief: &'a Brief, sent: usize) -> Self {
        Self { chat, brief, sent, received: None }
    }

    pub fn follow(&mut self, progress: Progress<'_>) {
        match progress {
            Progress::Text(text) | Progress::Reasoning(text) => *self.received.get_or_insert(0) += text.len(),
            // That answer was whole, and its count is added to the next one's.
            Progress::Retry { error, .. } if error.failure == Failure::CallAsText => self.received = None,
            Progress::Retry { error, .. } => self.fail(error.failure),
        }
    }

    /// The server has counted this one.
    pub fn succeed(mut self) {
        self.received = None;
    }

    pub fn fail(&mut self, failure: Failure) {
        // A call's arguments are not reported while they arrive.
        if matches!(failure, Failure::BrokenOff | Failure::TooLarge) {
            self.received.get_or_insert(0);
        }
        self.charge();
    }

    fn charge(&mut self) {
        if let Some(received) = self.received.take() {
            self.chat.charge_unfinished(self.brief, self.sent, received);
        }
    }
}

impl Drop for Attempts<'_> {
    fn drop(&mut self) {
        self.charge();
    }
}
