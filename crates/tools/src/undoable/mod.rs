//! The journal around every permitted call.

use std::sync::Arc;

use folder::Folder;
use gate::Output;
use index::Index;
use policy::Effect;
use profile::Profile;
use protocol::{Events, Preview};
use tokio_util::sync::CancellationToken;

use crate::tool::Running;
use crate::{Context, Work};

/// The journal of one folder.
pub struct Undoable {}

impl Undoable {
    pub(crate) fn new(_: &Folder, _: &Index, _: &Arc<Profile>, _: &Events) -> Self {
        Self {}
    }

    /// To be held for as long as a job of this chat runs, so that what it writes is reviewed.
    pub fn job_running(&self, _chat: &str) -> JobRunning {
        JobRunning {}
    }
}

/// Says that a job runs, until it is dropped.
pub struct JobRunning {}

/// Records the turns of one chat.
#[derive(Default)]
pub(crate) struct Recorder {}

impl Recorder {
    pub(crate) async fn begin_turn(&self, _turn: &str, _: &Context, _: &CancellationToken) -> Option<String> {
        None
    }

    pub(crate) async fn caveat(&self, _: &[Effect], _: &Context) -> Option<Preview> {
        None
    }

    pub(crate) async fn around(&self, _: Vec<Effect>, work: Work, running: Running) -> Output {
        work.run(running).await
    }

    pub(crate) async fn end_turn(&self, _: &Context) {}
}
