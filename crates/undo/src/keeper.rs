//! Gives the journal's keeper to a paused command.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use gate::Ask;
use journal::{Call, Change, Journal, Kept};
use parking_lot::Mutex;
use policy::{Arrival, Consent, Intent, Rules};

use crate::guard::Guard;

/// The keeper of one command. The journal hears of it at its first change, and most commands make none.
pub(crate) struct CommandKeeper {
    journal: Journal,
    call: Call,
    rules: Arc<Rules>,
    /// `None` for a command of the user's own, about which nothing is asked.
    guard: Option<Mutex<Guard>>,
    /// Whether the call is being recorded. Its changes wait until that is known.
    is_recorded: OnceLock<bool>,
    stage: Mutex<Stage>,
    /// The real paths that may be changed although the journal has failed.
    waived: Mutex<HashSet<PathBuf>>,
    /// Those of the guard, which is locked while its card waits.
    notes: Mutex<Vec<String>>,
    is_running: AtomicBool,
}

enum Stage {
    Unused,
    Keeping(Box<journal::Keeper>),
    Finished,
}

impl CommandKeeper {
    pub fn new(journal: &Journal, call: &Call, rules: Arc<Rules>, guard: Option<Guard>) -> Arc<Self> {
        let (journal, call, stage) = (journal.clone(), call.clone(), Mutex::new(Stage::Unused));
        Arc::new(Self {
            journal,
            call,
            rules,
            guard: guard.map(Mutex::new),
            is_recorded: OnceLock::new(),
            stage,
            waived: Mutex::default(),
            notes: Mutex::default(),
            is_running: AtomicBool::new(false),
        })
    }

    /// Lets the command's changes through if it `is_recorded`, and otherwise refuses them all.
    pub fn open(&self, is_recorded: bool) {
        self.is_recorded.get_or_init(|| is_recorded);
    }

    pub fn is_running(&self) -> bool {
        self.is_running.load(Ordering::SeqCst)
    }

    /// The changes so far.
    pub fn changes(&self) -> journal::Result<Vec<Change>> {
        match &*self.stage.lock() {
            Stage::Keeping(keeper) => keeper.changes(),
            Stage::Unused | Stage::Finished => Ok(Vec::new()),
        }
    }

    /// Closes it and returns its changes. The journal must have looked at the folder since the command ended.
    pub fn finish(&self) -> journal::Result<Vec<Change>> {
        match std::mem::replace(&mut *self.stage.lock(), Stage::Finished) {
            Stage::Keeping(keeper) => keeper.finish(&self.rules),
            Stage::Unused | Stage::Finished => Ok(Vec::new()),
        }
    }

    fn try_to_keep(&self, intent: &Intent, arrival: &Arrival) -> journal::Result<Kept> {
        let mut stage = self.stage.lock();
        if let Stage::Unused = *stage {
            *stage = Stage::Keeping(Box::new(self.journal.keeper(&self.call)?));
        }
        match &mut *stage {
            Stage::Keeping(keeper) => match (intent, arrival) {
                // The journal does not hold the attributes of a file that stays.
                (Intent::SetMode(path), Arrival::LostAttribute) => {
                    let may_go = keeper.is_commands_own(path)? || self.waived.lock().contains(path);
                    Ok(if may_go { Kept::All } else { Kept::Not(path.clone()) })
                }
                _ => keeper.keep(intent, &self.rules),
            },
            // The process that asked is gone, and its change will not be made.
            Stage::Unused | Stage::Finished => Ok(Kept::All),
        }
    }
}

impl gate::Keeper for CommandKeeper {
    fn guard(&self, intent: &Intent, arrival: &Arrival, ask: &Ask<'_>) -> Consent {
        if !self.is_recorded.wait() {
            return Consent::Refused;
        }
        let Some(guard) = &self.guard else { return Consent::Given };
        let mut guard = guard.lock();
        let consent = guard.consent(intent, arrival, ask);
        *self.notes.lock() = guard.notes();
        consent
    }

    fn notes(&self) -> Vec<String> {
        self.notes.lock().clone()
    }

    fn keep(&self, intent: &Intent, arrival: &Arrival) -> Result<(), PathBuf> {
        let at_risk = match (self.try_to_keep(intent, arrival), intent) {
            _ if self.guard.is_none() => return Ok(()),
            (Ok(Kept::All), _) => return Ok(()),
            (Ok(Kept::Not(path)), _) => return Err(self.journal.index().root().join(path)),
            // A full disk is no reason to ask about what destroys nothing.
            (Err(_), Intent::Create(_) | Intent::Link(..)) => return Ok(()),
            (
                Err(_),
                Intent::Write(path) | Intent::SetMode(path) | Intent::SetDate(path) | Intent::Remove(path),
            ) => vec![path],
            (Err(_), Intent::Rename(from, to) | Intent::Exchange(from, to)) => vec![from, to],
        };
        let waived = self.waived.lock();
        at_risk.into_iter().find(|path| !waived.contains(*path)).map_or(Ok(()), |path| Err(path.clone()))
    }

    fn allow_without_copy(&self, path: &Path) {
        self.waived.lock().insert(path.to_owned());
        if let Stage::Keeping(keeper) = &mut *self.stage.lock() {
            keeper.allow_without_copy(
                path.strip_prefix(self.journal.index().root()).unwrap_or(path).to_owned(),
            );
        }
    }

    fn set_running(&self, is_running: bool) {
        self.is_running.store(is_running, Ordering::SeqCst);
    }
}
