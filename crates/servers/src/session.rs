//! One running server, local or remote.

use std::sync::Arc;
use std::time::Duration;

use catalogue::t;
use gate::Gate;
use mcp::{Connection, Lists, Patience, Reply, Tool};
use policy::Transport;
use protocol::{Problem, visible};
use serde_json::{Map, Value};

use super::local::{Host, Local};
use super::setup::Setup;
use super::{Secrets, scrub};
use crate::Context;

/// Enough for `npx` or `uvx` to download a server.
const USUAL_TIMEOUT_S: u32 = 120;

/// Why a server cannot be used.
pub struct Failure {
    /// The cause, in English.
    pub for_the_model: String,
    pub(crate) for_the_user: String,
    pub(crate) needs_sign_in: bool,
}

pub(super) struct Session {
    pub setup: Setup,
    connection: Connection,
    local: Option<Arc<Local>>,
    gate: Option<Gate>,
}

impl From<Problem> for Failure {
    fn from(Problem { message }: Problem) -> Self {
        let for_the_model = format!("The server could not be started. Tell the user: {message}");
        Self { for_the_model, for_the_user: message, needs_sign_in: false }
    }
}

impl Setup {
    fn failure(&self, error: &mcp::Error, gate: Option<&Gate>) -> Failure {
        let clean = |text| scrub::text(text, &self.secrets, gate);
        Failure {
            for_the_model: clean(format!("The call failed: {error}").trim_end().to_owned()),
            for_the_user: visible(&clean(error.for_the_user())).into_owned(),
            needs_sign_in: matches!(error, mcp::Error::NeedsSignIn { .. }),
        }
    }
}

impl Session {
    /// Starts or reaches the server. Only a local one needs a folder to run in.
    pub async fn open(setup: Setup, host: Option<Host<'_>>) -> Result<Self, Failure> {
        let seconds = setup.server.timeout_s.unwrap_or(USUAL_TIMEOUT_S);
        let patience = Patience::new(Duration::from_secs(seconds.into()));
        let gate = host.map(|host| host.context.gate.clone());
        let (connection, local) = match setup.server.transport {
            Transport::Remote { .. } => {
                let secrets = Secrets { profile: &setup.profile, name: &setup.name };
                let remote = secrets.remote(&setup.server, setup.secrets.clone())?;
                (Connection::remote(&remote, &patience).await, None)
            }
            Transport::Local { .. } => {
                let host = host.ok_or_else(|| Problem::from(t!("folder-none")))?;
                let local = Local::prepare(&setup, host, &patience).await?;
                (Connection::local(|| Box::pin(local.start()), &patience).await, Some(local))
            }
        };
        match connection {
            Ok(connection) => Ok(Self { setup, connection, local, gate }),
            Err(error) => Err(explained(setup.failure(&error, gate.as_ref()), local.as_deref())),
        }
    }

    /// Whether it still runs, and as it would if it were started now.
    pub async fn is_current(&self, now: &Setup) -> bool {
        let is_same = (&self.setup.server, &self.setup.secrets) == (&now.server, &now.secrets);
        match &self.local {
            Some(local) => is_same && self.connection.is_open() && local.outdated().await.is_none(),
            None => is_same && self.connection.is_open(),
        }
    }

    pub fn revision(&self) -> String {
        self.connection.revision()
    }

    pub fn tools_changed(&self) -> bool {
        self.connection.tools_changed()
    }

    /// The server's tools, screened. They are remembered for later chats.
    pub async fn list(&self, context: Option<&Context>) -> Result<Vec<Tool>, Failure> {
        let Setup { profile, name, server, secrets } = &self.setup;
        let tools = self.connection.tools().await.map_err(|error| self.failure(&error))?;
        let clean = |text| scrub::text(text, secrets, self.gate.as_ref());
        let tools = Vec::from_iter(tools.into_iter().filter_map(|tool| scrub::tool(tool, &clean)));
        // With no tool to call, nothing would ever start the server again.
        if !tools.is_empty() {
            let folder = context.map(|context| context.folder.path());
            // If this fails, the next chat asks the server again.
            Lists::new(profile.directory(), name).save(server, folder, &tools).ok();
        }
        Ok(tools)
    }

    /// A refusal is a reply too: the server goes on.
    pub async fn call(&self, tool: &str, arguments: Map<String, Value>) -> Result<Reply, Failure> {
        let reply = match self.connection.call(tool, arguments).await {
            Ok(reply) => reply,
            Err(mcp::Error::Refused(text)) => Reply { text, failed: true, ..Reply::default() },
            Err(error) => return Err(self.failure(&error)),
        };
        Ok(Reply { text: scrub::without_own_secrets(reply.text, &self.setup.secrets), ..reply })
    }

    pub async fn close(self) {
        self.connection.close().await;
    }

    fn failure(&self, error: &mcp::Error) -> Failure {
        explained(self.setup.failure(error, self.gate.as_ref()), self.local.as_deref())
    }
}

fn explained(mut failure: Failure, local: Option<&Local>) -> Failure {
    if let Some(why) = local.and_then(Local::stopped_because) {
        failure.for_the_model = format!("The server was stopped: {why}. The next call starts it anew.");
        failure.for_the_user = t!("mcp-stopped");
    }
    failure
}
