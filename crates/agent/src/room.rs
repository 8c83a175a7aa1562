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
    /// The size of a request that went through after a larger one was refused.
    proven: Option<usize>,
}

impl Default for Room {
    fn default() -> Self {
        Self { window: None, bytes_per_token: 3.5, proven: None }
    }
}

impl Room {
    /// In tokens, if the model's server or the user has said.
    pub(crate) fn window(&self) -> Option<u64> {
        self.window
    }

    /// Takes note of a request of `size` bytes in which the server counted `tokens`.
    pub(crate) fn learn(&mut self, size: usize, tokens: u64, after_refusal: bool) {
        if tokens > 0 {
            // Some servers leave cached tokens out of their count, so a low one is not believed.
            self.bytes_per_token = (size as f64 / tokens as f64).clamp(1.0, 4.0);
        }
        if after_refusal {
            self.proven = Some(size);
        }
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
        // The refused request was about twice the proven one, so the true limit lies between them.
        let bytes = self.proven.map_or(stated, |proven| stated.min(2.0 * proven as f64));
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
    Trim(Entry),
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
                1 => context.trim_old_results(self.target).map(Remedy::Trim),
                2 if crowded || size > self.target.midpoint(self.limit) => {
                    let older = context.older(self.target / 2, MOST_MESSAGES / 4);
                    // A summary of a few lines would be no shorter than they are.
                    let worthwhile = older.filter(|older| crowded || older.size > (size / 4).max(2000));
                    worthwhile.map(|older| Remedy::Summarise(older, self.limit))
                }
                3 if size > self.limit => context.trim_latest_results(self.target).map(Remedy::Trim),
                2 | 3 => None,
                _ => return None,
            };
            if remedy.is_some() {
                return remedy;
            }
        }
    }
}
