//! Decides about each change at which a command is paused.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use catalogue::t;
use gate::{Capability, Denial, Keeper, Proposal};
use parking_lot::Mutex;
use policy::{Arrival, ChangeListener, Consent, Effect, Intent, Risk, Target};
use protocol::{Preview, visible_line};
use tokio::runtime::Handle;

use crate::looking::{Looking, TemporaryFiles};
use crate::{ConnectionApprover, git};

/// Has each file kept before one command changes it, and asks if that cannot be done.
pub(crate) struct Changes {
    capability: Arc<Capability>,
    keeper: Arc<dyn Keeper>,
    connection_approver: Arc<ConnectionApprover>,
    /// The command's name on cards.
    title: String,
    runtime: Handle,
    /// If it was granted only to look.
    looking: Option<Mutex<Looking>>,
    temporary: TemporaryFiles,
    /// The file that the user would not risk. No further card follows it.
    refused: Mutex<Option<(PathBuf, Denial)>>,
}

impl Changes {
    /// `None` if the command is not to be paused.
    pub fn new(
        capability: &Arc<Capability>,
        connection_approver: &Arc<ConnectionApprover>,
        title: &str,
        looking: Option<Looking>,
    ) -> Option<Arc<Self>> {
        Some(Arc::new(Self {
            keeper: capability.keeper()?,
            capability: capability.clone(),
            connection_approver: connection_approver.clone(),
            title: title.to_owned(),
            runtime: Handle::current(),
            temporary: looking.as_ref().map(|looking| looking.temporary.clone()).unwrap_or_default(),
            looking: looking.map(Mutex::new),
            refused: Mutex::default(),
        }))
    }

    /// What the model should know of the changes that were not let through.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.keeper.notes();
        // While a job's card waits, there is nothing to tell yet.
        notes.extend(self.looking.as_ref().and_then(|looking| looking.try_lock()?.note()));
        notes.extend(self.refused.lock().as_ref().map(|(path, denial)| {
            format!(
                "{} could not be kept for undo, so changes to such files failed. {denial}",
                self.shown(path)
            )
        }));
        notes
    }

    /// Raises a card. The command stays paused until it is answered.
    fn ask(&self, proposal: Proposal<()>) -> Result<(), Denial> {
        self.runtime.block_on(self.connection_approver.ask_about(proposal))
    }

    fn shown(&self, path: &Path) -> String {
        let shown = self.capability.gate().rules().map(|rules| rules.places().show(path));
        visible_line(&shown.unwrap_or_else(|_| path.display().to_string())).into_owned()
    }

    fn may_be_lost(&self, path: &Path, arrival: &Arrival) -> bool {
        if self.refused.lock().is_some() {
            return false;
        }
        let title = t!("undo-risk-title", path = self.shown(path), count = 1);
        let text = match arrival {
            Arrival::LostAttribute => t!("command-paused-at-attribute", title = &self.title),
            _ => t!("command-paused-at-change", title = &self.title),
        };
        let preview = vec![Preview::Fact { text }];
        let proposal =
            Proposal::new(title, vec![Effect::Risk(Target::file(path), Risk::NoCopy)], preview, ());
        self.ask(proposal).map_err(|denial| *self.refused.lock() = Some((path.to_owned(), denial))).is_ok()
    }
}

impl ChangeListener for Changes {
    fn consent(&self, intent: &Intent, arrival: &Arrival) -> Consent {
        if self
            .looking
            .as_ref()
            .is_some_and(|looking| !looking.lock().allows(intent, arrival, &|proposal| self.ask(proposal)))
        {
            return Consent::Refused;
        }
        if let (Intent::Write(path), Arrival::Proposed(content)) = (intent, arrival) {
            let keep = || self.keeper.keep(intent, &Arrival::Nothing).is_ok();
            let is_written =
                self.capability.gate().rules().is_ok_and(|rules| {
                    git::write_if_only_tracking(path, content, &rules, keep).unwrap_or(false)
                });
            return if is_written { Consent::Given } else { Consent::Refused };
        }
        let consent = self.keeper.guard(intent, arrival, &|proposal| self.ask(proposal));
        while consent == Consent::Given
            && let Err(path) = self.keeper.keep(intent, arrival)
        {
            if !self.may_be_lost(&path, arrival) {
                return Consent::Refused;
            }
            self.keeper.allow_without_copy(&path);
        }
        consent
    }

    fn set_running(&self, is_running: bool) {
        if !is_running {
            self.temporary.remove();
        }
        self.keeper.set_running(is_running);
    }
}
