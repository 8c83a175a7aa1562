//! A local server's process, and the end of its standard error.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use crate::Error;
use crate::limits::Meter;

const LAST_WORDS_BYTES: usize = 2_000;
/// How long a server's last words may arrive after its output has closed.
const LAST_WORDS_DELAY: Duration = Duration::from_millis(300);

/// A running server, with the end of what it wrote to its standard error.
pub(crate) struct Process {
    tail: Arc<Mutex<VecDeque<u8>>>,
    stderr_closed: CancellationToken,
    _keeper: AbortOnDropHandle<()>,
    _process: Box<dyn Any + Send + Sync>,
}

impl Process {
    pub(crate) fn new(
        process: Box<dyn Any + Send + Sync>,
        mut stderr: Box<dyn AsyncRead + Send + Unpin>,
        meter: Meter,
    ) -> Self {
        let (tail, stderr_closed) = (Arc::<Mutex<VecDeque<u8>>>::default(), CancellationToken::new());
        let (kept, closing) = (tail.clone(), stderr_closed.clone().drop_guard());
        let keeper = tokio::spawn(async move {
            let _closing = closing;
            let mut chunk = vec![0; 16 << 10];
            while let Ok(length @ 1..) = stderr.read(&mut chunk).await
                && !meter.flooded.is_cancelled()
            {
                meter.count(length);
                let mut kept = kept.lock();
                kept.extend(&chunk[..length]);
                let excess = kept.len().saturating_sub(LAST_WORDS_BYTES);
                kept.drain(..excess);
            }
        });
        Self { tail, stderr_closed, _keeper: AbortOnDropHandle::new(keeper), _process: process }
    }

    /// Adds the server's last words to an error that they may explain.
    pub(crate) async fn explain(&self, error: Error) -> Error {
        match error {
            // A pipe cannot be written to once the process is gone.
            Error::Ended { .. } | Error::Unreachable(_) => {
                tokio::time::timeout(LAST_WORDS_DELAY, self.stderr_closed.cancelled()).await.ok();
                Error::Ended { last_words: self.last_words() }
            }
            Error::Silent { seconds, .. } => Error::Silent { seconds, last_words: self.last_words() },
            other => other,
        }
    }

    fn last_words(&self) -> String {
        let mut tail = self.tail.lock();
        let is_cut = tail.len() == LAST_WORDS_BYTES;
        let text = String::from_utf8_lossy(tail.make_contiguous());
        // The rest of a secret that was cut in two would not be recognised by screening.
        let whole_words = if is_cut { text.trim_start_matches(|c: char| !c.is_whitespace()) } else { &text };
        whole_words.trim().to_owned()
    }
}
