//! The means to act, for exactly what the gate has allowed.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use catalogue::t;
use folder::Writable;
use net::PermittedUrl;
use policy::{Arrival, Change, Consent, Effect, Endpoint, Intent, Plan, Run, Server, Target, Transport};
use protocol::jobs::{JobInfo, JobState};
use protocol::{Event, Level, Step};
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::{Denial, Gate, Origin, Output, Proposal, ReadOnlyGate};

/// Proof that a plan was allowed, and the only source of the means to carry it out.
///
/// Whatever writes a file, starts a program or opens a connection takes one of these or something that it
/// has handed out, and each of those is checked against the plan.
pub struct Capability {
    gate: Gate,
    origin: Origin,
    plan: Plan,
    pub(crate) note: Option<String>,
    pub(crate) looks_only: bool,
    keeper: OnceLock<Arc<dyn Keeper>>,
}

/// Keeps, for undo, what a paused command is about to destroy.
pub trait Keeper: Send + Sync {
    /// Refuses a blocked name, and raises a card through `ask` before auto-run config is written. It blocks
    /// the thread until that is answered.
    fn guard(&self, intent: &Intent, arrival: &Arrival, ask: &Ask<'_>) -> Consent;

    /// What the model should know of the changes that [`guard`](Self::guard) did not let through.
    fn notes(&self) -> Vec<String>;

    /// Returns once the change may happen, or names the real path of a file that cannot be kept. It blocks.
    fn keep(&self, intent: &Intent, arrival: &Arrival) -> Result<(), PathBuf>;

    /// Lets that file be changed all the same, because a person has agreed.
    fn allow_without_copy(&self, path: &Path);

    /// Says that the command starts, or that none of its processes is left.
    fn set_running(&self, is_running: bool);
}

/// Raises a card and waits for its answer.
pub type Ask<'a> = dyn Fn(Proposal<()>) -> Result<(), Denial> + 'a;

/// A tool has tried something that its plan did not name. That is a fault in Snotra.
#[derive(Debug, thiserror::Error)]
#[error("{0} was not in the plan that was allowed")]
pub struct NotPlanned(pub String);

impl From<NotPlanned> for io::Error {
    fn from(error: NotPlanned) -> Self {
        Self::new(io::ErrorKind::PermissionDenied, error)
    }
}

impl From<NotPlanned> for Output {
    fn from(error: NotPlanned) -> Self {
        Self::failed(format!("Nothing was done: {error}."))
    }
}

impl Capability {
    pub(crate) fn new(gate: &Gate, origin: Origin, plan: Plan) -> Self {
        Self { gate: gate.clone(), origin, plan, note: None, looks_only: false, keeper: OnceLock::new() }
    }

    /// What was allowed.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Whether its command was granted only to look, so that it may change no more than the plan names.
    pub fn looks_only(&self) -> bool {
        self.looks_only
    }

    /// Names who keeps the files that its command changes.
    pub fn set_keeper(&self, keeper: Arc<dyn Keeper>) {
        self.keeper.get_or_init(|| keeper);
    }

    /// Who keeps the files that its command changes, if the plan says that it is paused.
    pub fn keeper(&self) -> Option<Arc<dyn Keeper>> {
        self.keeper.get().cloned()
    }

    /// Who it was allowed for.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The rules and the chat, as they are now.
    pub fn gate(&self) -> ReadOnlyGate {
        self.gate.read_only()
    }

    /// The means to change `target`, if the plan changes its path. A path that is opened to a command is that
    /// command's to change.
    pub fn writable(&self, target: &folder::Target) -> Result<Writable, NotPlanned> {
        let changes_it = |effect: &Effect| match effect {
            Effect::Change(planned, how) => planned.path == target.path() && *how != Change::Open,
            _ => false,
        };
        if !self.plan.effects.iter().any(changes_it) {
            return Err(NotPlanned(format!("changing {}", target.path().display())));
        }
        Ok(folder::writable_unchecked(target))
    }

    /// The means to send to `url`, if the plan sends to its host and port.
    pub fn url(&self, url: Url) -> Result<PermittedUrl, NotPlanned> {
        match Endpoint::of(&url) {
            Some(endpoint) if self.plan.effects.contains(&Effect::Send(Some(endpoint.clone()))) => {
                Ok(net::permit_unchecked(url))
            }
            _ => Err(NotPlanned(url.origin().ascii_serialization())),
        }
    }

    /// Asks for something that the plan could not foresee, such as a connection or a redirect.
    pub async fn ask(&self, proposal: Proposal<()>, stop: &CancellationToken) -> Result<Self, Denial> {
        self.gate.allow(&self.origin, proposal, stop).await
    }

    pub(crate) fn show_start(&self, step: Step) {
        self.gate.send(Event::StepStarted { chat: self.gate.chat().to_owned(), step });
    }

    /// Shows more of a running command's output to the user.
    pub fn show_output(&self, text: &str) {
        let (chat, call) = (self.gate.chat().to_owned(), self.origin.call().unwrap_or_default().to_owned());
        self.gate.send(Event::StepOutput { chat, call, text: self.gate.without_keys(text).into_owned() });
    }

    /// Shows how far work has come that takes a while.
    pub fn show_progress(&self, label: String, done: usize, total: usize, finished: bool) {
        let task = format!("{}/{}", self.gate.chat(), self.origin.call().unwrap_or_default());
        self.gate.send(Event::Progress {
            task,
            label,
            done: done as f64,
            total: Some(total as f64),
            finished,
        });
    }

    /// Asks the user for the password of `file`, and says whether one was given. The chat then
    /// [knows](ReadOnlyGate::password_of) it.
    pub async fn ask_password(&self, file: &Path, question: String, stop: &CancellationToken) -> bool {
        self.gate.ask_password(file, question, stop).await
    }

    /// What the user wrote on its card: the answer to a question, or the edited plan.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// Ends the chat's planning, if the user has said yes to this call.
    pub fn end_planning(&self) -> Result<(), NotPlanned> {
        if !self.plan.effects.iter().any(|effect| matches!(effect, Effect::Ask(_))) {
            return Err(NotPlanned("ending the planning".into()));
        }
        self.gate.set_planning(false);
        Ok(())
    }

    /// Tells the user that its job has begun or ended. An end that nobody has brought about is also a notice.
    pub fn show_job(&self, job: JobInfo) {
        let JobInfo { id, title, note, .. } = &job;
        match job.state {
            JobState::Done => self.gate.notice(Level::Info, t!("job-has-ended", id = *id, title = title)),
            JobState::Failed => self.warn(t!("job-has-failed", id = *id, title = title, why = note)),
            JobState::Running | JobState::Stopped => {}
        }
        self.gate.send(Event::Job { chat: self.gate.chat().to_owned(), job });
    }

    /// Warns the user in the chat.
    pub fn warn(&self, text: String) {
        self.gate.notice(Level::Warning, text);
    }
}

/// Two kinds of program start without a call, because the user has asked for them in person.
impl Gate {
    /// For a command that the user has typed. It gets the default view, and what `more` has allowed.
    pub fn capability_for_own_command(&self, tool: &str, run: Run, more: Option<Capability>) -> Capability {
        let mut effects = vec![Effect::Run(run)];
        effects.extend(more.into_iter().flat_map(|more| more.plan.effects));
        Capability::new(self, Origin::Tool(tool.to_owned()), Plan { tool: tool.to_owned(), effects })
    }

    /// For the local MCP server that the signed permissions hold as `name`, with the paths that they give it.
    pub fn capability_for_server(&self, name: &str, tool: &str) -> Option<Capability> {
        let permissions = self.0.profile.permissions().current();
        let Some(Server { transport: Transport::Local { read, write, .. }, .. }) =
            permissions.servers.get(name)
        else {
            return None;
        };
        let mut effects = vec![Effect::Run(Run::default())];
        effects.extend(read.iter().map(|path| Effect::Read(Target::file(path))));
        effects.extend(write.iter().map(|path| Effect::Change(Target::file(path), Change::Open)));
        Some(Capability::new(self, Origin::Tool(tool.to_owned()), Plan { tool: tool.to_owned(), effects }))
    }
}
