//! One running conversation with a server, whatever carries it.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use rmcp::model::{CallToolRequestParams, PaginatedRequestParams};
use rmcp::service::{RoleClient, RunningService, serve_client_with_lifecycle_and_ct};
use rmcp::transport::Transport;
use serde_json::{Map, Value};

use crate::client::{Client, Greeting, ListWatcher};
use crate::limits::Meter;
use crate::oauth::Account;
use crate::process::Process;
use crate::{Error, Patience, Reply, Tool};

const TIME_TO_CLOSE: Duration = Duration::from_millis(500);
const MAX_PAGES: usize = 1_000;
const MAX_TOOLS: usize = 2_000;
const MAX_LIST_BYTES: usize = 16 << 20;

/// What stands at the far end of a connection.
pub(crate) enum FarEnd {
    Process(Process),
    Account(Account),
}

/// The bounds on every exchange with one server.
pub(crate) struct Watch {
    pub(crate) far_end: FarEnd,
    pub(crate) patience: Patience,
    pub(crate) meter: Meter,
}

impl Watch {
    async fn over<T>(&self, exchange: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
        self.meter.reset();
        let result = tokio::select! {
            biased;
            () = self.meter.flooded.cancelled() => Err(Error::Flood),
            result = exchange => result,
            limit = self.patience.run_out() => {
                Err(Error::Silent { seconds: limit.as_secs(), last_words: String::new() })
            }
        };
        match (result, &self.far_end) {
            (Ok(value), _) => Ok(value),
            (Err(_), _) if self.meter.flooded.is_cancelled() => Err(Error::Flood),
            (Err(error), FarEnd::Process(process)) => Err(process.explain(error).await),
            (Err(error), FarEnd::Account(account)) => Err(account.note(error)),
        }
    }
}

/// A running conversation with a server. Dropping it ends the conversation, and a local server.
pub struct Connection {
    service: RunningService<RoleClient, Client>,
    watch: Watch,
    tools_changed: Arc<AtomicBool>,
}

impl Connection {
    pub(crate) fn open(
        transport: impl Transport<RoleClient> + 'static,
        greeting: Greeting,
        watch: Watch,
    ) -> BoxFuture<'static, Result<Self, Error>> {
        let (client, tools_changed) = (Client { meter: watch.meter.clone() }, Arc::<AtomicBool>::default());
        let transport = ListWatcher { transport, tools_changed: tools_changed.clone() };
        let end = watch.meter.flooded.child_token();
        let opening = serve_client_with_lifecycle_and_ct(client, transport, greeting.into(), end).boxed();
        Box::pin(async move {
            let service = watch.over(async { Ok(opening.await?) }).await?;
            Ok(Self { service, watch, tools_changed })
        })
    }

    /// The revision of the protocol that both sides agreed on, such as `2026-07-28`.
    pub fn revision(&self) -> String {
        self.service.peer_info().map(|server| server.protocol_version.to_string()).unwrap_or_default()
    }

    /// Whether the server is still there, as far as is known without asking it.
    pub fn is_open(&self) -> bool {
        !self.service.is_closed() && !self.service.is_transport_closed()
    }

    /// Whether the server has announced other tools since they were last listed.
    pub fn tools_changed(&self) -> bool {
        self.tools_changed.load(Ordering::Relaxed)
    }

    /// All of the server's tools, each once, in its order.
    pub async fn tools(&self) -> Result<Vec<Tool>, Error> {
        self.tools_changed.store(false, Ordering::Relaxed);
        if self.service.peer_info().is_some_and(|server| server.capabilities.tools.is_none()) {
            return Ok(Vec::new());
        }
        self.watch.over(self.read_pages()).await
    }

    async fn read_pages(&self) -> Result<Vec<Tool>, Error> {
        let (mut tools, mut names, mut bytes) = (Vec::new(), HashSet::new(), 0);
        let (mut cursor, mut cursors) = (None, HashSet::new());
        for _ in 0..MAX_PAGES {
            let request = PaginatedRequestParams::default().with_cursor(cursor);
            let page = self.service.list_tools(Some(request)).await?;
            let known = tools.len();
            tools.extend(
                page.tools.into_iter().filter(|tool| names.insert(tool.name.clone())).map(Tool::from),
            );
            bytes += tools[known..].iter().map(Tool::size).sum::<usize>();
            if tools.len() > MAX_TOOLS || bytes > MAX_LIST_BYTES {
                break;
            }
            // A cursor is opaque, so one that comes again only ends the list if it brought nothing.
            cursor = page.next_cursor.filter(|next| cursors.insert(next.clone()) || tools.len() > known);
            if cursor.is_none() {
                return Ok(tools);
            }
        }
        Err(Error::Flood)
    }

    /// Calls a tool. Dropping the future tells the server to stop.
    pub async fn call(&self, tool: &str, arguments: Map<String, Value>) -> Result<Reply, Error> {
        let request = CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments);
        self.watch.over(async { Ok(self.service.call_tool(request).await?.into()) }).await
    }

    /// Ends the conversation, and gives a remote server a moment to hear of it.
    pub async fn close(mut self) {
        // The connection is gone either way.
        self.service.close_with_timeout(TIME_TO_CLOSE).await.ok();
    }
}
