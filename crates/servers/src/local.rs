//! A local server in its sandbox, and the watch that ends it when the rules tighten.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use catalogue::t;
use confirm::Asker;
use futures::future::BoxFuture;
use gate::{Capability, Origin, Proposal};
use mcp::{Patience, Pipes};
use parking_lot::Mutex;
use policy::{CommandLine, Effect, Endpoint, HostPattern, Loosening, Run, Server, Transport};
use protocol::{Preview, Problem};
use runner::{Command, Confined, ConnectionApprover, ExtraAccess, NetworkPolicy, Outdated, Process, Streams};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::setup::{Setup, is_blocked};
use super::trial_hosts::TrialApprover;
use crate::Context;

/// How often a running server is held against the rules. It also is before each call.
const WATCH: Duration = Duration::from_millis(500);

/// Where a local server runs.
#[derive(Clone, Copy)]
pub(super) struct Host<'a> {
    pub context: &'a Context,
    pub approver: Approver,
    pub processes: &'a TaskTracker,
}

/// Who is asked when a server wants more than it was added with.
#[derive(Clone, Copy)]
pub(super) enum Approver {
    /// The chat's gate, by a card.
    Chat,
    /// The person who runs a connection test, by a confirmation.
    Tester(Asker),
}

/// A local server that may start.
pub(super) struct Local {
    context: Context,
    name: String,
    server: Server,
    command: Vec<String>,
    confined: Confined,
    capability: Arc<Capability>,
    connection_approver: Arc<ServerNetworkPolicy>,
    processes: TaskTracker,
    process: Mutex<Option<Arc<Process>>>,
    stopped_because: Mutex<Option<Outdated>>,
}

/// The server's way to the network. Its time limit rests while somebody is asked.
struct ServerNetworkPolicy {
    inner: InnerPolicy,
    patience: Patience,
}

enum InnerPolicy {
    Chat(ConnectionApprover),
    Trial(TrialApprover),
}

impl Local {
    pub async fn prepare(setup: &Setup, host: Host<'_>, patience: &Patience) -> Result<Arc<Self>, Problem> {
        let (Setup { name, server, secrets, .. }, Host { context, approver, processes }) = (setup, host);
        let Transport::Local { command, env, read, write, hosts } = &server.transport else {
            return Err(t!("mcp-bad-command").into());
        };
        let extra_access = ExtraAccess {
            // Another program under the same name must not inherit this one's home.
            server: Some(format!("{name} {command:?}")),
            read: still_real(read, context)?,
            write: still_real(write, context)?,
            variables: env.iter().chain(secrets).map(|(name, value)| (name.clone(), value.clone())).collect(),
            ..ExtraAccess::default()
        };
        let capability = context.gate.capability_for_server(name, &mcp::alias(name, ""));
        let capability = Arc::new(capability.ok_or_else(|| t!("mcp-unknown", name = name))?);
        let mut confined = Confined::prepare(&context.sandboxes, extra_access.clone()).await?;
        if !confined.gaps().is_empty() {
            accept_gaps(&confined, name, command, capability.origin(), host).await?;
            // The answer may have taken hours.
            let accepted =
                std::mem::replace(&mut confined, Confined::prepare(&context.sandboxes, extra_access).await?)
                    .gaps();
            if confined.gaps().iter().any(|gap| !accepted.contains(gap)) {
                return Err(t!("mcp-not-started").into());
            }
        }
        let inner = match approver {
            Approver::Chat => {
                let connection_approver =
                    ConnectionApprover::new(capability.clone(), t!("mcp-connect-by", name = name));
                InnerPolicy::Chat(
                    connection_approver
                        .confirmed_for(hosts.iter().filter_map(|host| HostPattern::parse(host)).collect()),
                )
            }
            Approver::Tester(asker) => InnerPolicy::Trial(TrialApprover::new(context.clone(), name, asker)),
        };
        Ok(Arc::new(Self {
            context: context.clone(),
            name: name.clone(),
            server: server.clone(),
            command: command.clone(),
            processes: processes.clone(),
            process: Mutex::default(),
            stopped_because: Mutex::default(),
            confined,
            capability,
            connection_approver: Arc::new(ServerNetworkPolicy { inner, patience: patience.clone() }),
        }))
    }

    /// Starts the server. It ends, with all that it has started, when the pipes are dropped.
    pub async fn start(self: &Arc<Self>) -> Result<Pipes, mcp::Error> {
        let folder = self.context.folder.path();
        let mut words =
            self.command.iter().map(|word| word.replace(policy::OPEN_FOLDER, &folder.to_string_lossy()));
        let mut command = Command::new(words.next().unwrap_or_default(), words, Streams::Piped);
        // Started in the folder, `npx` or `python -m` would prefer the folder's code to the server's, and
        // run it unasked with the server's secrets.
        // On Windows, other users may write at the root of a drive, and `cmd` cannot start on a share.
        let system = std::env::var_os("SystemRoot").filter(|_| cfg!(windows)).map(PathBuf::from);
        command.directory = system.or(folder.ancestors().last().map(PathBuf::from));
        let started = self.confined.start(&self.capability, command, self.connection_approver.clone()).await;
        let mut process = started.map_err(|error| mcp::Error::Unreachable(error.to_string()))?;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (process.stdin.take(), process.stdout.take(), process.stderr.take())
        else {
            return Err(mcp::Error::Unreachable("its streams are not piped".into()));
        };
        let (process, dropped) = (Arc::new(process), CancellationToken::new());
        *self.process.lock() = Some(process.clone());
        self.processes.spawn(self.clone().watch(process, dropped.clone()));
        let (stdin, stdout, stderr) = (Box::new(stdin), Box::new(stdout), Box::new(stderr));
        Ok(Pipes { stdin, stdout, stderr, process: Box::new(dropped.drop_guard()) })
    }

    async fn watch(self: Arc<Self>, process: Arc<Process>, dropped: CancellationToken) {
        let keep_checking = async {
            loop {
                tokio::time::sleep(WATCH).await;
                let is_due = self.confined.is_check_due() || self.has_lost_a_right();
                if is_due && self.outdated().await.is_some() {
                    break;
                }
            }
        };
        tokio::select! {
            _ = process.wait() => {}
            () = dropped.cancelled() => {}
            () = keep_checking => {}
        }
        process.stop();
        process.wait().await;
    }

    /// Why the server may not go on as it was started, if so. Once there is a reason, it stays.
    pub async fn outdated(&self) -> Option<Outdated> {
        let process = self.process.lock().clone()?;
        let found = if self.has_lost_a_right() {
            Some(Outdated::Rules)
        } else {
            self.confined.outdated(&process).await
        };
        let mut reason = self.stopped_because.lock();
        *reason = reason.take().or(found);
        reason.clone()
    }

    pub fn stopped_because(&self) -> Option<Outdated> {
        self.stopped_because.lock().clone()
    }

    fn has_lost_a_right(&self) -> bool {
        // A test adds hosts to the server as it goes, and is over in a moment.
        let InnerPolicy::Chat(connection_approver) = &self.connection_approver.inner else { return false };
        self.context.profile.permissions().current().servers.get(&self.name) != Some(&self.server)
            || is_blocked(&self.name, &self.server, &self.context)
            || connection_approver.has_connection_now_disallowed()
    }
}

impl NetworkPolicy for ServerNetworkPolicy {
    fn admit(&self, endpoint: Endpoint) -> BoxFuture<'_, Result<(), String>> {
        Box::pin(async move {
            let _pause = self.patience.pause();
            match &self.inner {
                InnerPolicy::Chat(connection_approver) => connection_approver.admit(endpoint).await,
                InnerPolicy::Trial(connection_approver) => {
                    connection_approver.admit(endpoint).await.map_err(|problem| problem.message)
                }
            }
        })
    }
}

/// The user confirmed these very places, not whatever a link there leads to now.
fn still_real(paths: &[PathBuf], context: &Context) -> Result<Vec<PathBuf>, Problem> {
    let is_real = |path: &&PathBuf| context.folder.resolve(path).is_ok_and(|target| target.path() == *path);
    match paths.iter().find(|path| !is_real(path)) {
        Some(path) => Err(t!("mcp-path-moved", path = path.display().to_string()).into()),
        None => Ok(paths.to_vec()),
    }
}

/// What the sandbox cannot enforce is asked.
async fn accept_gaps(
    confined: &Confined,
    name: &str,
    command: &[String],
    origin: &Origin,
    host: Host<'_>,
) -> Result<(), Problem> {
    let line = shlex::try_join(command.iter().map(String::as_str)).map_err(|_| t!("mcp-bad-command"))?;
    let (gate, gaps) = (&host.context.gate, confined.gaps());
    if let Approver::Tester(asker) = host.approver {
        return asker.confirm(vec![Loosening::Unsandboxed(line)]).await.map(drop);
    }
    let preview = vec![Preview::code("bash", &line)];
    let run = Effect::Run(Run { line: Some(CommandLine::parse(&line)), gaps, ..Run::default() });
    let proposal = Proposal::new(t!("mcp-start", name = name), vec![run], preview, ());
    gate.allow(origin, proposal, &CancellationToken::new())
        .await
        .map(drop)
        .map_err(|_| t!("mcp-not-started").into())
}
