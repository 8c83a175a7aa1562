//! When the context must shrink, and by what means.
//!
//! It shrinks seldom and by much, because every change to its beginning empties the provider's cache.

use crate::context::{Context, Older};
use crate::entry::Entry;

/// The window of a model about which nothing is known, in tokens. A smaller one shows by an error.
const ASSUMED_WINDOW: u64 = 128_000;
/// The share of the window at which the context shrinks. The rest is for the answer.
const FULL: f64 = 0.8;
/// The share that it shrinks to.
const SHRUNK: f64 = 0.45;
/// However short they are, each message adds to the time that every later step takes.
const MOST_MESSAGES: usize = 640;

/// What a chat has learnt of its model's window.
pub(crate) struct Room {
    window: Option<u64>,
    bytes_per_token: f64,
    /// The size of the smallest request that was refused as too long, and went through once it had shrunk.
    refused: Option<usize>,
}

impl Default for Room {
    fn default() -> Self {
        Self { window: None, bytes_per_token: 3.5, refused: None }
    }
}

impl Room {
    /// In tokens, if the model's server or the user has said.
    pub(crate) fn window(&self) -> Option<u64> {
        self.window
    }

    /// Takes note of a request of `size` bytes in which the server counted `tokens`, and of the size at which
    /// it had been `refused`.
    pub(crate) fn learn(&mut self, size: usize, tokens: u64, refused: Option<usize>) {
        if tokens > 0 {
            // Some servers leave cached tokens out of their count, so a low one is not believed.
            self.bytes_per_token = (size as f64 / tokens as f64).clamp(1.0, 4.0);
        }
        self.refused = self.refused.into_iter().chain(refused).min();
    }

    /// How large a request for a summary may be.
    pub(crate) fn bytes_for_summary(&self, window: Option<u64>) -> usize {
        (window.unwrap_or(ASSUMED_WINDOW) as f64 * self.bytes_per_token * FULL) as usize
    }

    /// How to shrink, if `context` does not fit beside the `fixed` bytes of the prompt and the tools.
    pub(crate) fn before_request(
        &mut self,
        window: Option<u64>,
        fixed: usize,
        context: &Context,
    ) -> Option<Shrinking> {
        self.window = window;
        let stated = window.unwrap_or(ASSUMED_WINDOW) as f64 * self.bytes_per_token;
        let bytes = self.refused.map_or(stated, |refused| stated.min(refused as f64));
        let share = |share: f64| ((bytes - fixed as f64) * share) as usize;
        let crowded = context.messages().len() > MOST_MESSAGES;
        (crowded || context.size() > share(FULL)).then(|| Shrinking::new(share(SHRUNK), share(FULL)))
    }
}

/// Tries the remedies one after the other, the least costly first, until the context is small enough.
pub(crate) struct Shrinking {
    target: usize,
    /// Below this size, no remedy is worth cutting what the model has not yet seen.
    limit: usize,
    tried: u8,
}

/// One way to make the context smaller.
pub(crate) enum Remedy<'a> {
    /// Add this entry.
    Trim(Box<Entry>),
    /// Have these messages summarised, in a request of at most this many bytes.
    Summarise(Older<'a>, usize),
}

impl Shrinking {
    fn new(target: usize, limit: usize) -> Self {
        Self { target, limit, tried: 0 }
    }

    /// For a context that the provider has refused as too long.
    pub(crate) fn by_half(context: &Context) -> Self {
        Self::new(context.size() / 2, context.size() * 2 / 3)
    }

    pub(crate) fn next<'a>(&mut self, context: &'a Context) -> Option<Remedy<'a>> {
        loop {
            self.tried += 1;
            let (size, crowded) = (context.size(), context.messages().len() > MOST_MESSAGES);
            let remedy = match self.tried {
                1 => context.trim_old_results(self.target).map(Box::new).map(Remedy::Trim),
                2 if crowded || size > self.target.midpoint(self.limit) => {
                    let older = context.older(self.target / 2, MOST_MESSAGES / 4);
                    // A summary of a few lines would be no shorter than they are.
                    let worthwhile = older.filter(|older| crowded || older.size > (size / 4).max(2000));
                    worthwhile.map(|older| Remedy::Summarise(older, self.limit))
                }
                3 if size > self.limit => {
                    context.trim_latest_results(self.target).map(Box::new).map(Remedy::Trim)
                }
                2 | 3 => None,
                _ => return None,
            };
            if remedy.is_some() {
                return remedy;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use models::{Answer, Call, Message};
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    const WINDOW: u64 = 16_000;

    /// The sizes of a user's message, if there is one, and of each call's result. A crash leaves results out.
    type Step = (Option<usize>, Vec<usize>, bool);

    fn entries((message, results, crashed): Step) -> Vec<Entry> {
        let user =
            |size| Entry::User { turn: String::new(), text: "ü".repeat(size / 2), images: Vec::new() };
        let call = Call { tool: "read_file".into(), arguments: Some(json!({})) };
        let answer = Entry::Answer(Answer { calls: vec![call; results.len()], ..Answer::default() });
        let result = |size: &usize| {
            let step = json!({"call": "", "tool": "", "title": "", "reads": [], "changes": []});
            let outcome = json!({"result": {"text": "修".repeat(size / 3)}, "step": step, "end": "done"});
            Entry::Result(serde_json::from_value(outcome).unwrap())
        };
        let finished = results.iter().skip(crashed.into()).map(result);
        [answer].into_iter().chain(finished).chain(message.or(crashed.then_some(2)).map(user)).collect()
    }

    fn is_paired(messages: &[Message]) -> bool {
        let open = messages.iter().try_fold(0_usize, |open, message| match message {
            Message::Result(_) => open.checked_sub(1),
            Message::Answer(answer) => (open == 0).then_some(answer.calls.len()),
            Message::User { .. } => (open == 0).then_some(0),
        });
        open == Some(0)
    }

    fn step() -> impl Strategy<Value = Step> {
        let size = prop_oneof![0..300_usize, 0..60_000_usize];
        (
            proptest::option::weighted(0.3, 2..12_000_usize),
            proptest::collection::vec(size, 0..5),
            proptest::bool::weighted(0.1),
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_request_fits_and_pairs_each_call_with_a_result(steps in proptest::collection::vec(step(), 1..60)) {
            let (mut context, mut room, mut positions) = (Context::default(), Room::default(), 0..);
            for step in steps {
                entries(step).into_iter().zip(&mut positions).for_each(|(entry, at)| context.apply(at, entry));
                let mut shrinking = room.before_request(Some(WINDOW), 0, &context);
                while let Some(remedy) = shrinking.as_mut().and_then(|shrinking| shrinking.next(&context)) {
                    let entry = match remedy {
                        Remedy::Trim(entry) => *entry,
                        Remedy::Summarise(older, _) => Entry::Summary { before: older.before, text: "So far.".into(), task: None },
                    };
                    context.apply(positions.next().unwrap(), entry);
                }
                prop_assert!(is_paired(context.messages()));
                prop_assert!(room.before_request(Some(WINDOW), 0, &context).is_none(), "{}", context.size());
            }
        }
    }
}
