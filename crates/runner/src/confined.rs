//! A program's view under the rules as they are now.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, io};

use gate::Capability;
use parking_lot::Mutex;
use policy::{ChangeListener, Gap, Places, Rules};
use sandbox::{Backend, Command, NetworkPolicy, Prepared, Process, View};

use crate::{ExtraAccess, Sandboxes, guarded};

/// A view that is ready to run a program in.
pub struct Confined {
    pub(crate) sandboxes: Arc<Sandboxes>,
    extra_access: ExtraAccess,
    backend: Backend,
    rules: Arc<Rules>,
    prepared: Prepared,
    last_check: Mutex<LastCheck>,
}

/// The last check of a running program.
struct LastCheck {
    /// The revision of the rules, the folder's protected paths, and the number of changes seen outside it.
    activity: Option<(u64, Arc<[index::Protected]>, u64)>,
    ended: Instant,
    took: Duration,
}

impl LastCheck {
    fn end(&mut self, began: Instant) {
        (self.ended, self.took) = (Instant::now(), began.elapsed());
    }
}

/// Why a running program may not go on in the view that it has. It displays as words for the model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outdated {
    /// The user has tightened the rules, or they cannot be read.
    Rules,
    /// A file has appeared, or has been replaced, that it must not read.
    Exposed,
    /// The chat has been given sensitive data, and a connection that was let through unasked may be open.
    Marked,
    /// The chat has begun to plan, and the program could change things.
    Planning,
}

impl fmt::Display for Outdated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rules => "the user tightened the rules",
            Self::Marked => "it had connected to a host unasked, and the chat now holds sensitive data",
            Self::Planning => "it could change files, and the chat is planning now",
            Self::Exposed => {
                "a sensitive or blocked file appeared or was replaced, and only a new command has it hidden"
            }
        })
    }
}

impl Confined {
    /// Works out the view with this extra access, which the gate or the user must allow before it is used.
    pub async fn prepare(sandboxes: &Arc<Sandboxes>, extra_access: ExtraAccess) -> Result<Self, String> {
        let sandboxes = sandboxes.clone();
        let work = move || {
            let rules = sandboxes.rules()?;
            let sandbox = sandboxes.of(&extra_access.server)?;
            let prepared = sandbox.prepare(guarded::view(&sandboxes, &sandbox, &rules, &extra_access)?)?;
            let backend = sandbox.diagnosis().backend;
            let last_check = LastCheck { activity: None, ended: Instant::now(), took: Duration::ZERO }.into();
            let confined = Self { sandboxes, extra_access, backend, rules, prepared, last_check };
            Ok::<_, Box<dyn std::error::Error>>(confined)
        };
        let prepared = tokio::task::spawn_blocking(|| work().map_err(|error| error.to_string())).await;
        prepared.map_err(|error| error.to_string())?
    }

    /// What confines it.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The promises that cannot be kept in this view.
    pub fn gaps(&self) -> Vec<Gap> {
        self.prepared.gaps()
    }

    /// Whether it has the user's files and network, because it asked or the sandbox is off.
    pub fn is_unsandboxed(&self) -> bool {
        self.view().unsandboxed
    }

    /// Whether a command in this view can be paused at each change.
    pub fn pauses(&self) -> bool {
        self.prepared.pauses()
    }

    /// Starts a program in the view, if the capability's plan has all that the view opens.
    pub async fn start(
        &self,
        capability: &Capability,
        command: Command,
        network_policy: Arc<dyn NetworkPolicy>,
    ) -> Result<Process, sandbox::Error> {
        self.start_paused(capability, command, network_policy, None).await
    }

    /// Like [`start`](Self::start), and each change is put to `listener`.
    pub(crate) async fn start_paused(
        &self,
        capability: &Capability,
        command: Command,
        network_policy: Arc<dyn NetworkPolicy>,
        listener: Option<Arc<dyn ChangeListener>>,
    ) -> Result<Process, sandbox::Error> {
        self.extra_access.check_planned(capability.plan()).map_err(io::Error::from)?;
        self.prepared.start_paused(command, network_policy, listener).await
    }

    /// Whether a regular call of [`outdated`](Self::outdated) is worth its cost. Outside Linux that is a walk of the
    /// folder, so there it waits for new rules, or until events show a change among the protected paths. As events can
    /// be lost, it is also due now and then.
    pub fn is_check_due(&self) -> bool {
        const SHORTEST_REST: Duration = Duration::from_secs(10);
        /// A walk of a large folder is followed by a rest of so many times its length.
        const REST_PER_WALK: u32 = 20;
        if cfg!(target_os = "linux") {
            return true;
        }
        let Ok(rules) = self.sandboxes.rules() else { return true };
        let protected = self.sandboxes.index.protected_as_known(&rules);
        let now = Some((rules.revision(), protected, self.sandboxes.outside.changes_seen()));
        let mut last = self.last_check.lock();
        let rest = SHORTEST_REST.max(last.took * REST_PER_WALK);
        std::mem::replace(&mut last.activity, now) != last.activity || last.ended.elapsed() > rest
    }

    /// Why `process`, which was started in this view, must stop now, if it must. Ask every so often.
    ///
    /// A new read-only file stops nothing: a job that clones a repository makes its own, and the journal
    /// asks about those.
    pub async fn outdated(&self, process: &Process) -> Option<Outdated> {
        let began = Instant::now();
        let now = self.still_allowed().await;
        self.last_check.lock().end(began);
        let now = match now {
            Ok(now) => now,
            Err(why) => return Some(why),
        };
        let is_exposed =
            process.check_masks().is_some() || self.missing_masks(&now).any(|(_, hidden)| hidden);
        is_exposed.then_some(Outdated::Exposed)
    }

    /// Builds the view again under the current rules. Fails if they now allow less than this view does.
    pub(super) async fn still_allowed(&self) -> Result<Self, Outdated> {
        let now =
            Self::prepare(&self.sandboxes, self.extra_access.clone()).await.map_err(|_| Outdated::Rules)?;
        let (old, new) = (self.view(), now.view());
        let is_newly_guarded = |path: &Path| {
            [true, false]
                .into_iter()
                .any(|is_dir| self.rules.protection(path, is_dir) != now.rules.protection(path, is_dir))
        };
        // Blocking a whole mount removes it or remounts it read-only, so comparing masks would miss it.
        let has_shrunk = |share: &Path| {
            self.prepared.shows(share) && !now.prepared.shows(share)
                || self.prepared.lets_change(share) && !now.prepared.lets_change(share)
        };
        let mut shares =
            old.readable.iter().chain(&old.writable).chain(&old.repository).map(PathBuf::as_path);
        let gives_less = self.revision() != now.revision()
            && (has_shrunk(self.sandboxes.folder.path())
                || shares.any(has_shrunk)
                || old.unsandboxed && !new.unsandboxed
                || old.readable.iter().any(|path| !new.readable.contains(path))
                || old.variables.iter().any(|variable| !new.variables.contains(variable))
                || self.missing_masks(&now).any(|(path, _)| is_newly_guarded(path)));
        if gives_less { Err(Outdated::Rules) } else { Ok(now) }
    }

    /// The paths that are hidden (`true`) or read-only `now`, and not in this view.
    fn missing_masks<'a>(&'a self, now: &'a Self) -> impl Iterator<Item = (&'a Path, bool)> {
        let masks: HashSet<_> = self.prepared.masks().collect();
        now.prepared.masks().filter(move |&(path, hidden)| {
            let is_masked = |above| masks.contains(&(above, true)) || masks.contains(&(above, hidden));
            self.prepared.shows(path) && !path.ancestors().any(is_masked)
        })
    }

    /// Whether git's history holds a file that is blocked in this view.
    pub fn has_blocked_history(&self) -> bool {
        !sandbox::tracked_by_git(&self.blocked()).is_empty()
    }

    /// The names of the hooks that would run with such a history open to them.
    pub fn hooks_beside_blocked_history(&self) -> Vec<String> {
        sandbox::hooks_of_histories_holding(&self.blocked())
    }

    fn blocked(&self) -> Vec<PathBuf> {
        self.view().hidden.iter().filter(|path| **path != self.rules.places().profile).cloned().collect()
    }

    /// The lines that name a secret in the sensitive files that are readable because git holds them.
    pub(super) fn readable_secrets(&self) -> Vec<String> {
        let read = |path: &PathBuf| self.sandboxes.folder.at(path).and_then(|file| file.read(1 << 20)).ok();
        let files = self.prepared.held_by_git().iter().filter_map(read);
        let settings = |bytes: Vec<u8>| {
            let text = folder::text::decode(&bytes).unwrap_or_default();
            Vec::from_iter(policy::secrets::settings_in(&text).map(str::to_owned))
        };
        files.flat_map(settings).collect()
    }

    /// How many sensitive files stay readable, because git would print them anyway.
    pub fn held_by_git(&self) -> usize {
        self.prepared.held_by_git().len()
    }

    pub(super) fn prepared(&self) -> &Prepared {
        &self.prepared
    }

    pub(super) fn extra_access(&self) -> &ExtraAccess {
        &self.extra_access
    }

    pub(super) fn is_sandboxed(&self) -> bool {
        !self.is_unsandboxed() && self.backend != Backend::None
    }

    pub(super) fn places(&self) -> &Places {
        self.rules.places()
    }

    pub(super) fn revision(&self) -> u64 {
        self.rules.revision()
    }

    fn view(&self) -> &View {
        self.prepared.view()
    }
}
