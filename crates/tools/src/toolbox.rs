//! The tools of one chat.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use folder::Folder;
use futures::future::BoxFuture;
use gate::{BadCall, Call, Gate, Output, Permit, Proposal, Ran};
use policy::{BuiltInTool, Class};
use profile::Profile;
use runner::{Jobs, Sandboxes};
use servers::Pool;
use tokio_util::sync::CancellationToken;
use undo::{FolderJournal, Recorder};

use crate::pages::Pages;
use crate::tool::{AnyTool, Doer, Kit, Running};
use crate::{
    AgentWork, Context, Definition, Spec, Work, commands, conversation, files, helpers, mcp, memory, skills,
    web,
};

/// What a toolbox is made from.
pub struct Setup {
    /// The open folder.
    pub folder: Folder,
    /// The sandboxes for its commands and servers.
    pub sandboxes: Arc<Sandboxes>,
    /// Its journal.
    pub folder_journal: Arc<FolderJournal>,
    /// The user's profile.
    pub profile: Arc<Profile>,
    /// The chat's gate.
    pub gate: Gate,
}

/// Plans calls, and runs those that are permitted.
pub struct Toolbox {
    pub(crate) context: Context,
    gate: Gate,
    kits: Vec<Arc<dyn Kit>>,
    /// Those of the kits that the chat's helpers have too.
    shared_kits: Vec<Arc<dyn Kit>>,
    /// For a helper: what narrows its tools.
    definition: Option<Definition>,
    jobs: Arc<Jobs>,
    pub(crate) recorder: Arc<Recorder>,
    seen: files::SeenFiles,
    memory: Arc<memory::Memory>,
}

impl Toolbox {
    /// The tools for a chat. Nothing starts until it is needed.
    pub fn new(Setup { folder, sandboxes, folder_journal, profile, gate }: Setup) -> Self {
        let context =
            Context { folder: folder.clone(), sandboxes: sandboxes.clone(), gate: gate.read_only() };
        let (pages, jobs) = (Pages::default(), Arc::new(Jobs::default()));
        let pool =
            Pool::new(servers::Context { folder, sandboxes, profile: profile.clone(), gate: gate.clone() });
        let seen = files::SeenFiles::default();
        let helpers = helpers::Helpers::new(gate.clone(), profile.home().to_owned());
        let shared_kits: Vec<Arc<dyn Kit>> = vec![
            Arc::new(commands::Commands { jobs: jobs.clone() }),
            Arc::new(web::Web { pages: pages.clone(), profile }),
            Arc::new(skills::Skills),
            Arc::new(mcp::Servers::new(pool, pages.clone())),
            Arc::new(pages),
        ];
        let memory = Arc::new(memory::Memory::default());
        let own_kits: [Arc<dyn Kit>; 5] = [
            Arc::new(files::Files(seen.clone())),
            Arc::new(helpers),
            Arc::new(conversation::Conversation),
            Arc::new(crate::propose_task::ProposeTask),
            memory.clone(),
        ];
        let kits = [&own_kits[..], &shared_kits].concat();
        let recorder = Arc::new(Recorder::new(folder_journal, gate.clone(), jobs.count_running()));
        Self { context, gate, kits, shared_kits, definition: None, jobs, recorder, seen, memory }
    }

    /// The tools for one of the chat's helpers, with the same gate, journal, jobs and servers. It cannot speak to
    /// the user, remember or delegate, and what it reads does not count as seen by the chat.
    pub fn for_helper(&self, definition: Option<Definition>) -> Self {
        let seen = files::SeenFiles::default();
        let files: Arc<dyn Kit> = Arc::new(files::Files(seen.clone()));
        Self {
            context: self.context.clone(),
            gate: self.gate.clone(),
            kits: [&[files][..], &self.shared_kits].concat(),
            shared_kits: Vec::new(),
            jobs: self.jobs.clone(),
            recorder: self.recorder.clone(),
            memory: self.memory.clone(),
            definition,
            seen,
        }
    }

    /// Says whether the folder has other chats, and so whether `recall` is of use.
    pub fn set_has_earlier_chats(&self, has_any: bool) {
        self.memory.has_earlier_chats.store(has_any, Ordering::Relaxed);
    }

    /// The files that the chat has read, which are stored with it.
    pub fn seen(&self) -> &files::SeenFiles {
        &self.seen
    }

    /// The chat's gate.
    pub fn gate(&self) -> &Gate {
        &self.gate
    }

    /// The chat's folder.
    pub fn folder(&self) -> &Folder {
        &self.context.folder
    }

    /// The chat's background jobs.
    pub fn jobs(&self) -> &Jobs {
        &self.jobs
    }

    /// How many of the chat's background jobs are running.
    pub fn jobs_running(&self) -> usize {
        self.jobs.running().len()
    }

    /// The tools to offer in the next request: those that are set up, not blocked whole, and of use to a chat
    /// that is planning.
    pub async fn offered(&self) -> Vec<Spec> {
        let Ok(rules) = self.gate().rules() else { return Vec::new() };
        let mut offered = Vec::new();
        for kit in &self.kits {
            let specs = kit.tools(&self.context).await.into_iter().map(|tool| tool.describe());
            offered.extend(specs.filter(|spec| {
                let classes = BuiltInTool::classes_of(&spec.name);
                let is_for_changes =
                    classes.contains(&Class::Change) || BuiltInTool::named(&spec.name).is_none();
                self.has(&spec.name)
                    && rules.block_on(&spec.name, classes[0]).is_none()
                    && !(is_for_changes && self.gate.is_planning())
            }));
        }
        offered
    }

    /// What a call would do, and what undo would not cover of it. Nothing has happened yet.
    pub async fn plan(&self, call: &Call) -> Result<Proposal<Work>, BadCall> {
        let mut proposal = self.dry_run(&call.tool, &call.arguments).await?;
        let caveat = self.recorder.caveat(&proposal.plan(&call.tool)).await;
        proposal.preview.extend(caveat);
        Ok(proposal)
    }

    /// What a call would do that is not meant to run. It leaves out the journal, which would copy the folder.
    pub async fn dry_run(&self, tool: &str, arguments: &str) -> Result<Proposal<Work>, BadCall> {
        let Some(tool) = self.find(tool).await else {
            let names = Vec::from_iter(self.offered().await.into_iter().map(|spec| spec.name));
            return Err(BadCall(format!("There is no such tool. The tools are: {}.", names.join(", "))));
        };
        tool.plan_json(arguments, &self.context).await
    }

    /// Runs a permitted call, with the journal around it. What is not a tool's to do goes to `agent`.
    pub async fn run<'a>(
        &self,
        permit: Permit<Work>,
        stop: &CancellationToken,
        agent: impl FnOnce(AgentWork) -> BoxFuture<'a, Output> + Send,
    ) -> Ran {
        let own = self.seen.own_changes(&self.context.folder, &permit.plan().effects, permit.arguments());
        let run = |work: Work, capability| async move {
            let work = match work.0 {
                Doer::Tool(work) => work,
                Doer::Agent(work) => return agent(work).await,
            };
            let capability = Arc::new(capability);
            let running = Running { capability: Arc::clone(&capability), stop: stop.clone() };
            self.recorder.around(&capability, stop, async { work(running).await }).await
        };
        let ran = permit.run(run).await;
        self.seen.accept(&own);
        // The model's next answer leaves time for this, and a chat without tools is spared it.
        documents::isolation::keep_helper_ready();
        ran
    }

    /// Runs a command of the user's own as a turn that can be undone.
    pub async fn run_own<T>(
        &self,
        capability: &gate::Capability,
        work: impl Future<Output = T>,
    ) -> Result<T, protocol::Problem> {
        self.recorder.around_own(capability, work).await
    }

    /// Begins a turn. It returns what the model must be told first: what the user has undone since.
    pub async fn begin_turn(&self, turn: &str, stop: &CancellationToken) -> Option<String> {
        let undone = self.recorder.begin_turn(turn, stop).await;
        self.prepare(stop).await;
        undone
    }

    /// Finds out which tools there are. It is part of beginning a turn.
    pub async fn prepare(&self, stop: &CancellationToken) {
        futures::future::join_all(self.kits.iter().map(|kit| kit.prepare(&self.context, stop))).await;
    }

    /// Ends a turn, however it went, and sends its changes.
    pub async fn end_turn(&self) {
        self.recorder.end_turn().await;
    }

    /// Ends the chat's MCP servers. The next call to one starts it again.
    pub fn release(&self) {
        self.kits.iter().for_each(|kit| kit.release());
    }

    /// Ends the chat's jobs and servers.
    pub async fn close(&self) {
        futures::future::join_all(self.kits.iter().map(|kit| kit.close())).await;
        self.recorder.close().await;
    }

    fn has(&self, tool: &str) -> bool {
        self.definition.as_ref().is_none_or(|definition| definition.allows(tool))
    }

    pub(crate) async fn find(&self, name: &str) -> Option<Arc<dyn AnyTool>> {
        if !self.has(name) {
            return None;
        }
        for kit in &self.kits {
            if let Some(tool) =
                kit.tools(&self.context).await.into_iter().find(|tool| tool.describe().name == name)
            {
                return Some(tool);
            }
        }
        self.kits.iter().find_map(|kit| kit.unlisted(name, &self.context))
    }
}
