//! Decides about each change at which a command is paused.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use catalogue::t;
use gate::{Capability, Denial, Keeper, Proposal};
use parking_lot::Mutex;
use policy::{ChangeListener, Effect, Intent, Risk, Target};
use protocol::{Preview, visible_line};
use tokio::runtime::Handle;

use crate::Door;

/// Has each file kept before one command changes it, and asks if that cannot be done.
pub(crate) struct Changes {
    capability: Arc<Capability>,
    keeper: Arc<dyn Keeper>,
    door: Arc<Door>,
    /// The command's name on cards.
    title: String,
    runtime: Handle,
    /// The file that the user would not risk. No further card follows it.
    refused: Mutex<Option<(PathBuf, Denial)>>,
}

impl Changes {
    /// `None` if the command is not to be paused.
    pub fn new(capability: &Arc<Capability>, door: &Arc<Door>, title: &str) -> Option<Arc<Self>> {
        Some(Arc::new(Self {
            keeper: capability.keeper()?,
            capability: capability.clone(),
            door: door.clone(),
            title: title.to_owned(),
            runtime: Handle::current(),
            refused: Mutex::default(),
        }))
    }

    /// What the model should know of the changes that were not let through.
    pub fn note(&self) -> Option<String> {
        let (path, denial) = self.refused.lock().clone()?;
        let path = self.shown(&path);
        Some(format!("{path} could not be kept for undo, so changes to such files failed. {denial}"))
    }

    fn shown(&self, path: &Path) -> String {
        let shown = self.capability.gate().rules().map(|rules| rules.places().show(path));
        visible_line(&shown.unwrap_or_else(|_| path.display().to_string())).into_owned()
    }

    fn may_be_lost(&self, path: &Path) -> bool {
        if self.refused.lock().is_some() {
            return false;
        }
        let title = t!("undo-risk-title", path = self.shown(path), count = 1);
        let preview = vec![Preview::Fact { text: t!("command-paused-at-change", title = &self.title) }];
        let proposal =
            Proposal::new(title, vec![Effect::Risk(Target::file(path), Risk::NoCopy)], preview, ());
        let answer = self.runtime.block_on(self.door.ask_about(proposal));
        answer.map_err(|denial| *self.refused.lock() = Some((path.to_owned(), denial))).is_ok()
    }
}

impl ChangeListener for Changes {
    fn allows(&self, intent: &Intent) -> bool {
        while let Err(path) = self.keeper.keep(intent) {
            if !self.may_be_lost(&path) {
                return false;
            }
            self.keeper.do_without(&path);
        }
        true
    }

    fn set_running(&self, is_running: bool) {
        self.keeper.set_running(is_running);
    }
}
