//! A server that is a process on this computer, reached over its standard streams.

use std::any::Any;

use futures::future::BoxFuture;
use rmcp::transport::async_rw::AsyncRwTransport;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::io::InspectReader;

use crate::client::{Greeting, greet_twice};
use crate::connection::{FarEnd, Watch};
use crate::limits::{MESSAGE_COST, Meter};
use crate::process::Process;
use crate::{Connection, Error, Patience};

/// The standard streams of a server that has just been started.
pub struct Pipes {
    /// Carries requests.
    pub stdin: Box<dyn AsyncWrite + Send + Unpin>,
    /// Carries answers.
    pub stdout: Box<dyn AsyncRead + Send + Unpin>,
    /// Its end is quoted when the server fails.
    pub stderr: Box<dyn AsyncRead + Send + Unpin>,
    /// Must end the server, and all that it started, when it is dropped.
    pub process: Box<dyn Any + Send + Sync>,
}

impl Connection {
    /// Starts a local server with `start` and greets it. That can take a second start.
    pub fn local<'a>(
        start: impl Fn() -> BoxFuture<'a, Result<Pipes, Error>> + Send + 'a,
        patience: &'a Patience,
    ) -> BoxFuture<'a, Result<Self, Error>> {
        Box::pin(greet_twice(move |greeting| {
            let starting = start();
            async move { greet(starting.await?, greeting, patience).await }
        }))
    }
}

async fn greet(pipes: Pipes, greeting: Greeting, patience: &Patience) -> Result<Connection, Error> {
    let meter = Meter::default();
    let far_end = FarEnd::Process(Process::new(pipes.process, pipes.stderr, meter.clone()));
    let watch = Watch { far_end, patience: patience.clone(), meter: meter.clone() };
    // Counted before parsing: endless output need not hold a single message.
    let stdout = InspectReader::new(pipes.stdout, move |bytes| {
        meter.count(bytes.len() + MESSAGE_COST * bytes.iter().filter(|&&byte| byte == b'\n').count());
    });
    Connection::open(AsyncRwTransport::new(stdout, pipes.stdin), greeting, watch).await
}
