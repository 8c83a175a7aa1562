//! The tools of one chat.

use std::sync::Arc;

use folder::Folder;
use gate::{BadCall, Call, Gate, Permit, Proposal, Ran};
use policy::BuiltInTool;
use profile::Profile;
use runner::{Jobs, Sandboxes};
use servers::Pool;
use tokio_util::sync::CancellationToken;
use undo::{Recorder, Undoable};

use crate::pages::Pages;
use crate::tool::{AnyTool, Kit, Running};
use crate::{Context, Spec, Work, commands, files, mcp, skills, web};

/// What a toolbox is made from.
pub struct Setup {
    /// The open folder.
    pub folder: Folder,
    /// The sandboxes for its commands and servers.
    pub sandboxes: Arc<Sandboxes>,
    /// Its journal.
    pub undoable: Arc<Undoable>,
    /// The user's profile.
    pub profile: Arc<Profile>,
    /// The chat's gate.
    pub gate: Gate,
}

/// Plans calls, and runs those that are permitted.
pub struct Toolbox {
    context: Context,
    gate: Gate,
    kits: Vec<Box<dyn Kit>>,
    jobs: Arc<Jobs>,
    recorder: Recorder,
    seen: files::SeenFiles,
}

impl Toolbox {
    /// The tools for a chat. Nothing starts until it is needed.
    pub fn new(Setup { folder, sandboxes, undoable, profile, gate }: Setup) -> Self {
        let context =
            Context { folder: folder.clone(), sandboxes: sandboxes.clone(), gate: gate.read_only() };
        let (pages, jobs) = (Pages::default(), Arc::new(Jobs::default()));
        let pool =
            Pool::new(servers::Context { folder, sandboxes, profile: profile.clone(), gate: gate.clone() });
        let seen = files::SeenFiles::default();
        let kits: Vec<Box<dyn Kit>> = vec![
            Box::new(files::Files(seen.clone())),
            Box::new(commands::Commands { jobs: jobs.clone() }),
            Box::new(web::Web { pages: pages.clone(), profile }),
            Box::new(skills::Skills),
            Box::new(mcp::Servers::new(pool, pages.clone())),
            Box::new(pages),
        ];
        let recorder = Recorder::new(undoable, gate.clone(), jobs.count_running());
        Self { context, gate, kits, jobs, recorder, seen }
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

    /// How many of the chat's background jobs are running.
    pub fn jobs_running(&self) -> usize {
        self.jobs.running().len()
    }

    /// The tools to offer in the next request: those that are set up and not blocked whole.
    pub async fn offered(&self) -> Vec<Spec> {
        let Ok(rules) = self.gate().rules() else { return Vec::new() };
        let mut offered = Vec::new();
        for kit in &self.kits {
            let specs = kit.tools(&self.context).await.into_iter().map(|tool| tool.describe());
            offered.extend(
                specs.filter(|spec| {
                    rules.block_on(&spec.name, BuiltInTool::classes_of(&spec.name)[0]).is_none()
                }),
            );
        }
        offered
    }

    /// What a call would do, and what undo would not cover of it. Nothing has happened yet.
    pub async fn plan(&self, call: &Call) -> Result<Proposal<Work>, BadCall> {
        let mut proposal = self.foresee(&call.tool, &call.arguments).await?;
        let caveat = self.recorder.caveat(&proposal.plan(&call.tool)).await;
        proposal.preview.extend(caveat);
        Ok(proposal)
    }

    /// What a call would do that is not meant to run. It leaves out the journal, which would copy the folder.
    pub async fn foresee(&self, tool: &str, arguments: &str) -> Result<Proposal<Work>, BadCall> {
        let Some(tool) = self.find(tool).await else {
            let names = Vec::from_iter(self.offered().await.into_iter().map(|spec| spec.name));
            return Err(BadCall(format!("There is no such tool. The tools are: {}.", names.join(", "))));
        };
        tool.plan_json(arguments, &self.context).await
    }

    /// Runs a permitted call, with the journal around it.
    pub async fn run(&self, permit: Permit<Work>, stop: &CancellationToken) -> Ran {
        let own = self.seen.own_changes(&self.context.folder, &permit.plan().effects, permit.arguments());
        let run = |work: Work, capability| async move {
            let capability = Arc::new(capability);
            let running = Running { capability: Arc::clone(&capability), stop: stop.clone() };
            self.recorder.around(&capability, stop, async { work.run(running).await }).await
        };
        let ran = permit.run(run).await;
        self.seen.accept(&own);
        ran
    }

    /// Begins a turn. It returns what the model must be told first: what the user has undone since.
    pub async fn begin_turn(&self, turn: &str, stop: &CancellationToken) -> Option<String> {
        let undone = self.recorder.begin_turn(turn, stop).await;
        futures::future::join_all(self.kits.iter().map(|kit| kit.prepare(&self.context, stop))).await;
        undone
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

    async fn find(&self, name: &str) -> Option<Arc<dyn AnyTool>> {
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
