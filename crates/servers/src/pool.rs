//! Which tools one chat's servers have, and which of the servers run.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use catalogue::t;
use futures::future::join_all;
use gate::{Capability, NotPlanned};
use mcp::{Lists, Reply, Tool};
use parking_lot::Mutex;
use policy::{Class, Effect, Server};
use protocol::{Level, Problem};
use serde_json::{Map, Value};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::local::{Approver, Host};
use super::session::{Failure, Session};
use super::setup::{Setup, endpoint, is_blocked};
use crate::Context;

/// How long a request to the model waits for a server's list of tools. Some older servers answer only the second
/// greeting, which comes after 10 s.
const TIME_TO_LIST: Duration = Duration::from_secs(12);

/// The MCP servers of one chat.
pub struct Pool {
    context: Context,
    known: Mutex<BTreeMap<String, Known>>,
    /// The servers that run and are not in the middle of a call.
    idle: Mutex<HashMap<String, Session>>,
    /// Empty once no local server has a process left.
    processes: TaskTracker,
    /// Ends the first meetings that still go on.
    closing: CancellationToken,
}

struct Known {
    server: Server,
    /// Empty if the server could not list them. The chat does not wait for it a second time.
    tools: Vec<Arc<Listed>>,
}

/// A server's tool under its alias.
pub struct Listed {
    /// The name by which the model calls it.
    pub alias: String,
    /// Its server's name.
    pub server: String,
    /// The tool as the server lists it.
    pub tool: Tool,
    /// About how many bytes it adds to a request.
    pub size: usize,
}

impl Known {
    fn new(name: &str, server: &Server, tools: Vec<Tool>) -> Self {
        let listed = tools.into_iter().map(|tool| Listed {
            alias: mcp::alias(name, &tool.name),
            server: name.to_owned(),
            size: tool.size(),
            tool,
        });
        let mut aliases = HashSet::new();
        let tools = listed.filter(|listed| aliases.insert(listed.alias.clone())).map(Arc::new).collect();
        Self { server: server.clone(), tools }
    }
}

impl Pool {
    /// The servers for a chat. None is started yet.
    pub fn new(context: Context) -> Self {
        Self {
            context,
            known: Mutex::default(),
            idle: Mutex::default(),
            processes: TaskTracker::new(),
            closing: CancellationToken::new(),
        }
    }

    /// The server with this name, as it is set up now.
    pub fn server(&self, name: &str) -> Option<Server> {
        self.context.profile.permissions().current().servers.get(name).cloned()
    }

    /// The tools of the servers that are set up now, as far as they are known without starting one.
    pub fn all(&self) -> Vec<Arc<Listed>> {
        let Context { profile, folder, .. } = &self.context;
        let permissions = profile.permissions().current();
        let mut known = self.known.lock();
        known.retain(|name, known| permissions.servers.get(name) == Some(&known.server));
        for (name, server) in &permissions.servers {
            if known.get(name).is_none_or(|known| known.tools.is_empty())
                && let Some(tools) = Lists::new(profile.directory(), name).load(server, Some(folder.path()))
            {
                known.insert(name.clone(), Known::new(name, server, tools));
            }
        }
        known.values().flat_map(|known| known.tools.iter().cloned()).collect()
    }

    /// Those of them that no block switches off.
    pub fn switched_on(&self) -> Vec<Arc<Listed>> {
        let Ok(rules) = self.context.gate.rules() else { return Vec::new() };
        let mut tools = self.all();
        tools.retain(|listed| rules.block_on(&listed.alias, Class::External).is_none());
        tools
    }

    /// Starts the servers whose tools are not known yet, to learn them. One that is slow is not waited for: its
    /// tools join the chat when it has listed them.
    pub async fn meet_new_servers(self: &Arc<Self>) {
        let context = &self.context;
        let permissions = context.profile.permissions().current();
        self.idle.lock().retain(|name, session| permissions.servers.get(name) == Some(&session.setup.server));
        self.all();
        let is_new = |(name, server): &(&String, &Server)| {
            !self.known.lock().contains_key(*name) && !is_blocked(name, server, context)
        };
        let new = Vec::from_iter(permissions.servers.iter().filter(is_new));
        let meet = |(name, server): (&String, &Server)| {
            self.known.lock().insert(name.clone(), Known::new(name, server, Vec::new()));
            let (pool, name) = (self.clone(), name.clone());
            let meeting = {
                let name = name.clone();
                tokio::spawn(async move { pool.closing.run_until_cancelled(pool.meet(&name)).await })
            };
            async move {
                if tokio::time::timeout(TIME_TO_LIST, meeting).await.is_err() {
                    context.gate.notice(Level::Warning, t!("mcp-slow", name = name));
                }
            }
        };
        join_all(new.into_iter().map(meet)).await;
    }

    /// Lists anew the tools of the running servers that have announced a change since their last call.
    pub async fn catch_up(&self) {
        let changed = Vec::from_iter(self.idle.lock().extract_if(|_, session| session.tools_changed()));
        let list = |(_, session): (String, Session)| async move {
            if let Ok(Ok(())) = tokio::time::timeout(TIME_TO_LIST, self.learn(&session)).await {
                self.put_back(session);
            }
        };
        join_all(changed.into_iter().map(list)).await;
    }

    async fn meet(&self, name: &str) {
        let context = &self.context;
        context.gate.notice(Level::Info, t!("mcp-starting", name = name));
        match async { self.take(Setup::load(&context.profile, name)?).await }.await {
            Ok(session) => self.put_back(session),
            Err(failure) => {
                context
                    .gate
                    .notice(Level::Warning, t!("mcp-left-out", name = name, cause = failure.for_the_user));
            }
        }
    }

    /// Calls a tool. After a failure, or when this is dropped, the next call starts its server anew.
    pub async fn call(
        &self,
        listed: &Listed,
        arguments: Map<String, Value>,
        capability: &Capability,
    ) -> Result<Reply, Failure> {
        let (setup, plan) = (Setup::load(&self.context.profile, &listed.server)?, capability.plan());
        if plan.tool != listed.alias || !plan.effects.contains(&Effect::Send(endpoint(&setup.server))) {
            return Err(Problem::from(NotPlanned(format!("sending to {}", listed.server)).to_string()).into());
        }
        let session = self.take(setup).await?;
        let reply = session.call(&listed.tool.name, arguments).await?;
        if !session.tools_changed() || self.learn(&session).await.is_ok() {
            self.put_back(session);
        }
        Ok(reply)
    }

    /// The server, running as it is set up now.
    async fn take(&self, setup: Setup) -> Result<Session, Failure> {
        let idle = self.idle.lock().remove(&setup.name);
        if let Some(session) = idle
            && session.is_current(&setup).await
        {
            return Ok(session);
        }
        let host = Host { context: &self.context, approver: Approver::Chat, processes: &self.processes };
        let session = Session::open(setup, Some(host)).await?;
        self.learn(&session).await?;
        Ok(session)
    }

    async fn learn(&self, session: &Session) -> Result<(), Failure> {
        let (tools, Setup { name, server, .. }) = (session.list(Some(&self.context)).await?, &session.setup);
        self.known.lock().insert(name.clone(), Known::new(name, server, tools));
        Ok(())
    }

    fn put_back(&self, session: Session) {
        self.idle.lock().insert(session.setup.name.clone(), session);
    }

    /// Begins to end the servers that are not in the middle of a call.
    pub fn release(&self) {
        for (_, session) in self.idle.lock().drain() {
            self.processes.spawn(session.close());
        }
    }

    /// Ends every server, and waits until no process of theirs is left.
    pub async fn close(&self) {
        self.closing.cancel();
        self.release();
        self.processes.close();
        self.processes.wait().await;
    }
}
