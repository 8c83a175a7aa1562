//! What a chat has used of its models and services.

use policy::budget::Spent;
use protocol::chats::Usage;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tokens {
    input: u64,
    output: u64,
    /// Those of the latest step.
    latest: u64,
    dollars: f64,
    /// The price of some answer is unknown, so `dollars` is not the chat's cost.
    unpriced: bool,
    /// An estimate for the answers whose server did not count.
    #[serde(default)]
    uncounted: u64,
    /// The answers, with those of helpers and the summaries.
    #[serde(default)]
    steps: u64,
}

impl Tokens {
    /// Counts the tokens of one request.
    pub fn count(&mut self, usage: models::Usage) {
        self.input = self.input.saturating_add(usage.input);
        self.output = self.output.saturating_add(usage.output);
        self.latest = usage.input.saturating_add(usage.output);
        match usage.cost.map(|cost| self.dollars + cost).filter(|sum| sum.is_finite()) {
            Some(sum) => self.dollars = sum,
            None => self.unpriced = true,
        }
    }

    /// Counts one answer as a step, with the tokens that its server has left `uncounted`.
    pub fn count_step(&mut self, uncounted: u64) {
        (self.steps, self.uncounted) = (self.steps + 1, self.uncounted + uncounted);
    }

    /// Counts the estimate for an answer that never came whole.
    pub fn count_unfinished(&mut self, tokens: u64, dollars: f64) {
        (self.uncounted, self.dollars) = (self.uncounted + tokens, self.dollars + dollars);
    }

    /// Counts what a search or a picture has cost.
    pub fn count_service(&mut self, dollars: f64) {
        self.dollars += dollars;
    }

    /// Counts a request of a helper's, which takes no room in the chat's own context.
    pub fn count_for_helper(&mut self, usage: models::Usage) {
        let latest = self.latest;
        self.count(usage);
        self.latest = latest;
    }

    /// Counts a request whose answer takes the place of all that it was sent.
    pub fn count_summary(&mut self, usage: models::Usage) {
        self.count(usage);
        self.latest = usage.output;
    }

    /// All that the chat has spent.
    pub fn spent(&self) -> Spent {
        let Tokens { input, output, dollars, unpriced, uncounted, steps, .. } = *self;
        Spent {
            cost: dollars,
            unpriced,
            tokens: input.saturating_add(output).saturating_add(uncounted),
            steps,
        }
    }

    pub fn usage(&self, window: Option<u64>) -> Usage {
        let Tokens { input, output, latest, dollars, unpriced, .. } = *self;
        Usage {
            input: input as f64,
            output: output as f64,
            context: latest as f64,
            window: window.map(|tokens| tokens as f64),
            cost: (!unpriced && input > 0).then_some(dollars),
        }
    }
}
