//! How long a server may take and how much it may send.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio_util::sync::CancellationToken;

/// What a server may send from one request to the next.
const ALLOWANCE: usize = 64 << 20;
/// What a message or line counts as on top of its size, since tiny ones also take time.
pub(crate) const MESSAGE_COST: usize = 2 << 10;
const TICK: Duration = Duration::from_millis(100);

/// How long to wait for one answer. Time in which the server waits for the user does not count.
#[derive(Debug, Clone)]
pub struct Patience {
    limit: Duration,
    pauses: Arc<AtomicUsize>,
}

/// Stops the clock of a [`Patience`] until it is dropped.
#[derive(Debug)]
pub struct Pause(Arc<AtomicUsize>);

impl Patience {
    /// Waits up to `limit` for each answer.
    pub fn new(limit: Duration) -> Self {
        Self { limit, pauses: Arc::default() }
    }

    /// Stops the clock, for as long as the user is being asked something on the server's behalf.
    pub fn pause(&self) -> Pause {
        self.pauses.fetch_add(1, Ordering::Relaxed);
        Pause(self.pauses.clone())
    }

    /// Returns the limit once it is used up.
    pub(crate) async fn run_out(&self) -> Duration {
        let mut waited = Duration::ZERO;
        while waited < self.limit {
            tokio::time::sleep(TICK).await;
            if self.pauses.load(Ordering::Relaxed) == 0 {
                waited += TICK;
            }
        }
        self.limit
    }
}

impl Drop for Pause {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Counts what a server has sent since the last request.
#[derive(Debug, Clone, Default)]
pub(crate) struct Meter {
    used: Arc<AtomicUsize>,
    /// Fires when the allowance is passed, which ends the connection.
    pub(crate) flooded: CancellationToken,
}

impl Meter {
    pub(crate) fn count(&self, amount: usize) {
        if self.used.fetch_add(amount, Ordering::Relaxed) + amount > ALLOWANCE {
            self.flooded.cancel();
        }
    }

    pub(crate) fn reset(&self) {
        self.used.store(0, Ordering::Relaxed);
    }
}
