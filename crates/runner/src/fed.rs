//! Runs a command that is given an input, and whose two outputs are kept apart.

use std::sync::Arc;
use std::time::Duration;

use gate::Capability;
use sandbox::{Exit, Streams};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_util::sync::CancellationToken;

use crate::Start;
use crate::capture::Capture;
use crate::run::End;

/// What came of such a command. Long outputs have lost their middle.
#[derive(Default)]
pub struct Answered {
    /// Its exit status, unless it did not start or was ended.
    pub status: Option<i32>,
    /// How it ended, for the user.
    pub note: String,
    /// Its standard output.
    pub output: String,
    /// Its standard error, or why it did not start.
    pub errors: String,
    /// See [`gate::Output::secrets`].
    pub secrets: Vec<String>,
}

impl Start {
    /// Runs the command to its end with `input`, and shows the user nothing.
    pub async fn run_on(
        mut self,
        input: &str,
        capability: Arc<Capability>,
        stop: &CancellationToken,
    ) -> Answered {
        self.program.streams = Streams::Piped;
        let mut run = match self.begin(capability).await {
            Ok(run) => run,
            Err(why) => {
                return Answered {
                    note: why.note.unwrap_or_default(),
                    errors: why.text,
                    ..Answered::default()
                };
            }
        };
        let (stdin, mut stderr) = (run.process.stdin.take(), run.process.stderr.take());
        let (mut output, mut errors) = (Capture::default(), Capture::default());
        let end = {
            let feed = async {
                if let Some(mut stdin) = stdin {
                    // It need not read its input.
                    let _ = stdin.write_all(input.as_bytes()).await;
                }
            };
            let read_errors = async {
                let mut buffer = vec![0; 1 << 14];
                while let Some(stderr) = &mut stderr
                    && let Ok(length @ 1..) = stderr.read(&mut buffer).await
                {
                    errors.push(&buffer[..length]);
                }
            };
            let streams = futures::future::join(feed, read_errors);
            let watch = run.watch(|bytes| output.push(bytes), stop, false);
            tokio::pin!(streams, watch);
            tokio::select! {
                _ = &mut streams => watch.await,
                end = &mut watch => {
                    let _ = tokio::time::timeout(Duration::from_millis(200), streams).await;
                    end
                }
            }
        };
        Answered {
            status: if let End::Exited(Exit::Code(code)) = end { Some(code) } else { None },
            note: end.for_the_user(),
            output: output.take(),
            errors: errors.take(),
            secrets: run.confined.readable_secrets(),
        }
    }
}
