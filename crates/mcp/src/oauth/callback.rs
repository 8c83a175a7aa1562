//! The address on this computer to which the browser returns after a sign-in.

use std::borrow::Cow;
use std::net::Ipv4Addr;
use std::time::Duration;

use catalogue::t;
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use url::Url;

use crate::Error;

const MAX_REQUEST_BYTES: u64 = 64 << 10;
const TIME_TO_ASK: Duration = Duration::from_secs(10);

pub(super) struct Callback {
    listener: TcpListener,
    pub(super) address: String,
}

/// A browser that waits for its page.
pub(super) struct Visit {
    pub(super) url: Url,
    stream: TcpStream,
}

fn failed(error: std::io::Error) -> Error {
    Error::SignIn(error.to_string())
}

fn state(url: &Url) -> Option<Cow<'_, str>> {
    url.query_pairs().find(|(name, _)| name == "state").map(|(_, value)| value)
}

impl Callback {
    /// A service that wants a fixed `port` compares the whole address, which people register with `localhost`.
    pub(super) async fn listen(port: Option<u16>) -> Result<Self, Error> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port.unwrap_or(0))).await.map_err(failed)?;
        let host = if port.is_some() { "localhost" } else { "127.0.0.1" };
        let address = format!("http://{host}:{}/callback", listener.local_addr().map_err(failed)?.port());
        Ok(Self { listener, address })
    }

    /// Waits for the visit that carries the `state` of `page`. Browsers also open connections that
    /// they never use, and any web page can call this port, so all others are dropped.
    pub(super) async fn visit_from(&self, page: &Url) -> Result<Visit, Error> {
        let mut arriving = FuturesUnordered::new();
        loop {
            tokio::select! {
                accepted = self.listener.accept() => {
                    arriving.push(tokio::time::timeout(TIME_TO_ASK, self.read(accepted.map_err(failed)?.0)));
                }
                Some(arrived) = arriving.next() => {
                    if let Ok(Some(visit)) = arrived && state(&visit.url) == state(page) {
                        return Ok(visit);
                    }
                }
            }
        }
    }

    async fn read(&self, mut stream: TcpStream) -> Option<Visit> {
        let mut lines = BufReader::new((&mut stream).take(MAX_REQUEST_BYTES)).lines();
        let request = lines.next_line().await.ok()??;
        // Closing with headers unread would reset the connection before the page is shown.
        while !lines.next_line().await.ok()??.is_empty() {}
        let target = request.strip_prefix("GET ")?.split(' ').next()?;
        Some(Visit { url: Url::parse(&self.address).ok()?.join(target).ok()?, stream })
    }
}

impl Visit {
    pub(super) async fn answer(mut self, signed_in: bool) {
        let text = if signed_in { t!("mcp-browser-signed-in") } else { t!("mcp-browser-not-signed-in") };
        let head = "HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=utf-8\r\nConnection: close";
        let page = format!("{head}\r\nContent-Length: {}\r\n\r\n{text}", text.len());
        // The sign-in counts even if the tab has been closed.
        self.stream.write_all(page.as_bytes()).await.ok();
    }
}
