//! The tools of one chat.

use std::sync::Arc;

use gate::{BadCall, Call, Gate, Permit, Proposal, Ran};
use tokio_util::sync::CancellationToken;

use crate::pages::Pages;
use crate::tool::{AnyTool, Kit, Running};
use crate::undoable::Recorder;
use crate::{Context, Spec, Work, classes_of, commands, files, mcp, skills, web};

/// Plans calls, and runs those that are permitted.
pub struct Toolbox {
    context: Context,
    kits: [Box<dyn Kit>; 6],
    recorder: Recorder,
    seen: files::SeenFiles,
}

impl Toolbox {
    /// The tools for a chat. Nothing starts until it is needed.
    pub fn new(context: Context) -> Self {
        let pages = Pages::default();
        let seen = files::SeenFiles::default();
        let kits: [Box<dyn Kit>; 6] = [
            Box::new(files::Files(seen.clone())),
            Box::<commands::Commands>::default(),
            Box::new(web::Web(pages.clone())),
            Box::new(skills::Skills),
            Box::new(mcp::Servers::new(pages.clone())),
            Box::new(pages),
        ];
        Self { context, kits, recorder: Recorder::default(), seen }
    }

    /// The files that the chat has read, which are stored with it.
    pub fn seen(&self) -> &files::SeenFiles {
        &self.seen
    }

    /// The chat's gate.
    pub fn gate(&self) -> &Gate {
        &self.context.gate
    }

    /// The chat's folder and gate.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The tools to offer in the next request: those that are set up and not blocked whole.
    pub async fn offered(&self) -> Vec<Spec> {
        let Ok(rules) = self.gate().rules() else { return Vec::new() };
        let mut offered = Vec::new();
        for kit in &self.kits {
            let specs = kit.tools(&self.context).await.into_iter().map(|tool| tool.describe());
            offered
                .extend(specs.filter(|spec| rules.block_on(&spec.name, classes_of(&spec.name)[0]).is_none()));
        }
        offered
    }

    /// What a call would do, and what undo would not cover of it. Nothing has happened yet.
    pub async fn plan(&self, call: &Call) -> Result<Proposal<Work>, BadCall> {
        let mut proposal = self.foresee(call).await?;
        let caveat = self.recorder.caveat(&proposal.plan(call), &self.context).await;
        proposal.preview.extend(caveat);
        Ok(proposal)
    }

    /// What a call would do that is not meant to run. It leaves out the journal, which would copy the folder.
    pub async fn foresee(&self, call: &Call) -> Result<Proposal<Work>, BadCall> {
        let Some(tool) = self.find(&call.tool).await else {
            let names = Vec::from_iter(self.offered().await.into_iter().map(|spec| spec.name));
            return Err(BadCall(format!("There is no such tool. The tools are: {}.", names.join(", "))));
        };
        tool.plan_json(&call.arguments, &self.context).await
    }

    /// Raises the cards for the calls of one answer together.
    pub async fn announce(&self, calls: &[Call]) {
        let mut proposals = Vec::new();
        for call in calls.iter().filter(|_| calls.len() > 1) {
            proposals.extend(self.plan(call).await.ok().map(|proposal| (call, proposal)));
        }
        self.gate().announce(&proposals);
    }

    /// Runs a permitted call, with the journal around it.
    pub async fn run(&self, permit: Permit<Work>, stop: &CancellationToken) -> Ran {
        let running =
            Running { context: self.context.clone(), call: permit.call().clone(), stop: stop.clone() };
        let effects = permit.plan().effects.clone();
        let own = self.seen.own_changes(&self.context.open.folder, &effects, &running.call.arguments);
        let ran = permit.run(|work| self.recorder.around(effects, work, running)).await;
        self.seen.accept(&own);
        ran
    }

    /// Begins a turn. It returns what the model must be told first: what the user has undone since.
    pub async fn begin_turn(&self, turn: &str, stop: &CancellationToken) -> Option<String> {
        let undone = self.recorder.begin_turn(turn, &self.context, stop).await;
        futures::future::join_all(self.kits.iter().map(|kit| kit.prepare(&self.context, stop))).await;
        undone
    }

    /// Ends a turn, however it went, and sends its changes.
    pub async fn end_turn(&self) {
        self.gate().end_turn();
        self.recorder.end_turn(&self.context).await;
    }

    /// Ends the chat's jobs and servers.
    pub async fn close(&self) {
        futures::future::join_all(self.kits.iter().map(|kit| kit.close())).await;
        self.recorder.close(&self.context).await;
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
