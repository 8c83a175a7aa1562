//! Asks before the changes of a command that was granted only to look.
//!
//! Each change is judged like a file tool's, so grants for changes bind it. An answer for this once holds for the path
//! on its card, until the command ends: for writing that file again, or for all that the command does with what it
//! has created there. Git changes dozens of its own files for one commit, so its folder is asked about as a whole.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use catalogue::t;
use gate::{Ask, Capability, Denial, Proposal};
use parking_lot::Mutex;
use paths::RealPath;
use policy::{Arrival, Cause, Change, Effect, Intent, Outcome, Places, Plan, Target};
use protocol::{Preview, visible_line};

/// Keep git from refreshing its index and Python from filling its cache, as they otherwise do while looking.
pub(crate) const LOOKING_VARIABLES: [(&str, &str); 2] =
    [("GIT_OPTIONAL_LOCKS", "0"), ("PYTHONDONTWRITEBYTECODE", "1")];

/// Undo keeps what a command destroys, as the trash does for a file tool.
const DISCARD: Change = Change::Discard { trash: true };

/// The files in which `sed -i` prepares its edits. Nobody could judge a card about `sedX7b2Qa`, so such a file is made
/// unasked, and the card is about the one that it replaces. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct TemporaryFiles(Arc<Mutex<HashSet<PathBuf>>>);

impl TemporaryFiles {
    /// Whether `command` runs sed, and the name is one of sed's and no word such as `sediments`.
    fn would_be_one(path: &Path, command: &[Preview]) -> bool {
        let is_random = |rest: &str| rest.len() == 6 && rest.bytes().all(|byte| byte.is_ascii_alphanumeric());
        path.file_name().and_then(|name| name.to_str()?.strip_prefix("sed")).is_some_and(is_random)
            && command.iter().any(|part| matches!(part, Preview::Code { text, .. } if text.contains("sed ")))
    }

    /// Removes those that an ended command has left behind.
    pub fn remove(&self) {
        for path in self.0.lock().drain().filter(|path| path.real_path().is_ok_and(|real| real == *path)) {
            let _ = std::fs::remove_file(path);
        }
    }
}

/// What has been asked and answered for one command.
pub(crate) struct Looking {
    capability: Arc<Capability>,
    places: Places,
    /// The command, as its own card would show it.
    command: Vec<Preview>,
    /// The paths in which it may change anything: its `write` arguments, and git's folder after a card.
    opened: Vec<PathBuf>,
    /// What it has created after a card, and what it has created in that.
    created: HashSet<PathBuf>,
    /// The files that a card has let it write.
    written: HashSet<PathBuf>,
    pub temporary: TemporaryFiles,
    /// The grants that the log has an entry for.
    logged: HashSet<String>,
    /// The change that was not let through. No further card follows it.
    denied: Option<(PathBuf, Denial)>,
}

impl Looking {
    pub fn new(capability: Arc<Capability>, places: Places, command: Vec<Preview>) -> Self {
        let opened = capability.plan().effects.iter().filter_map(|effect| match effect {
            Effect::Change(target, Change::Open) => Some(target.path.clone()),
            _ => None,
        });
        let (opened, (created, written, temporary, logged, denied)) = (opened.collect(), Default::default());
        Self { capability, places, command, opened, created, written, temporary, logged, denied }
    }

    /// Whether the change may happen. It waits for the answer if that takes a card.
    pub fn allows(&mut self, intent: &Intent, arrival: &Arrival, ask: &Ask<'_>) -> bool {
        let changes = self.not_yet_approved(intent, arrival);
        let Some((first, _)) = changes.first() else {
            self.remember(intent, false);
            return true;
        };
        let effects = changes.iter().map(|(target, how)| Effect::Change(target.clone(), *how)).collect();
        let plan = Plan { tool: self.capability.plan().tool.clone(), effects };
        let verdict = self.capability.gate().judge(&plan);
        if let (Intent::Create(path), Arrival::Unwritten { is_temporary: true }, Outcome::Ask) =
            (intent, arrival, verdict.outcome)
            && TemporaryFiles::would_be_one(path, &self.command)
            && verdict.reasons.iter().all(|reason| matches!(reason.cause, Cause::Mode(_)))
        {
            self.temporary.0.lock().insert(path.clone());
            return true;
        }
        let (is_granted, mut reasons) = (verdict.outcome == Outcome::Run, verdict.reasons.iter());
        let is_put_to_gate = match is_granted {
            true => reasons.next().is_some_and(|reason| self.logged.insert(reason.rule.clone())),
            // A change to auto-run config gets its card from undo, which can show the new content.
            false => reasons.any(|reason| reason.cause != Cause::AutoRunConfig),
        };
        if is_put_to_gate {
            if !is_granted && self.denied.is_some() {
                return false;
            }
            let title = self.title(intent, arrival, &changes);
            let mut preview = self.command.clone();
            preview.push(Preview::Fact { text: t!("command-looking-paused") });
            if let Err(denial) = ask(Proposal::new(title, plan.effects, preview, ())) {
                self.denied = Some((first.path.clone(), denial));
                return false;
            }
        }
        let was_asked = is_put_to_gate && !is_granted;
        let repositories = changes.into_iter().filter(|(_, how)| was_asked && *how == Change::Open);
        self.opened.extend(repositories.map(|(target, _)| target.path));
        self.remember(intent, was_asked);
        true
    }

    /// What the model should know.
    pub fn note(&self) -> Option<String> {
        let (path, denial) = self.denied.as_ref()?;
        Some(format!("It could not change {}, nor any file after that. {denial}", self.shown(path)))
    }

    /// The parts of a change that no earlier card has allowed.
    fn not_yet_approved(&self, intent: &Intent, arrival: &Arrival) -> Vec<(Target, Change)> {
        let is_directory = |path: &Path| path.symlink_metadata().is_ok_and(|found| found.is_dir());
        let arriving = |path: &Path| if path.symlink_metadata().is_ok() { DISCARD } else { Change::Create };
        let (parts, is_dir) = match intent {
            // A file that acts later is announced again when its content is known.
            Intent::Create(path) if self.created.contains(path) => return Vec::new(),
            Intent::Create(path) => (vec![(path, Change::Create)], *arrival == Arrival::Nothing),
            Intent::Write(path) | Intent::SetMode(path) | Intent::SetDate(path)
                if self.written.contains(path) =>
            {
                return Vec::new();
            }
            Intent::Write(path) | Intent::SetMode(path) | Intent::SetDate(path) | Intent::Remove(path) => {
                (vec![(path, DISCARD)], is_directory(path))
            }
            Intent::Rename(from, to) if self.is_own(from) && self.written.contains(to) => return Vec::new(),
            Intent::Rename(from, to) => {
                (vec![(from, Change::MoveAway), (to, arriving(to))], is_directory(from))
            }
            Intent::Exchange(one, other) => (
                vec![(one, Change::MoveAway), (other, Change::MoveAway)],
                is_directory(one) || is_directory(other),
            ),
            // The file can then be written through its new name.
            Intent::Link(from, to) => (vec![(from, Change::Edit), (to, Change::Create)], false),
        };
        let mut changes = Vec::new();
        for (path, how) in parts {
            let (target, how) = match self.git_folder_of(path) {
                Some(folder) => (Target::directory(folder), Change::Open),
                None => (Target { is_dir, ..Target::file(path) }, how),
            };
            let is_opened =
                self.opened.iter().any(|opened| path.starts_with(opened) || target.path == *opened);
            let is_own = if how == Change::Create { self.is_in_created(path) } else { self.is_own(path) };
            if !is_opened && !is_own {
                changes.push((target, how));
            }
        }
        changes.dedup();
        changes
    }

    /// The git folder that `path` lies in. Outside the open folder, a command can change no other unasked.
    fn git_folder_of(&self, path: &Path) -> Option<PathBuf> {
        match path.strip_prefix(&self.places.folder) {
            Ok(inside) => inside.ancestors().find(|above| above.ends_with(".git")),
            Err(_) => Some(Path::new(".git")),
        }
        .map(|folder| self.places.folder.join(folder))
    }

    fn is_own(&self, path: &Path) -> bool {
        self.created.contains(path) || self.temporary.0.lock().contains(path)
    }

    fn is_in_created(&self, path: &Path) -> bool {
        path.parent().is_some_and(|parent| self.created.contains(parent))
    }

    /// A file of the user's never becomes the command's own by being moved.
    fn remember(&mut self, intent: &Intent, was_asked: bool) {
        match intent {
            Intent::Create(path) if was_asked || self.is_in_created(path) => {
                self.created.insert(path.clone());
            }
            Intent::Write(path) if was_asked => drop(self.written.insert(path.clone())),
            Intent::Create(_) | Intent::Write(_) | Intent::SetMode(_) | Intent::SetDate(_) => {}
            Intent::Remove(path) | Intent::Link(_, path) => self.forget(path, false),
            Intent::Exchange(one, other) => [one, other].into_iter().for_each(|path| self.forget(path, true)),
            Intent::Rename(from, to) => self.remember_move(from, to, was_asked),
        }
    }

    fn remember_move(&mut self, from: &Path, to: &Path, was_asked: bool) {
        let (is_own, replaces) =
            (self.is_own(from), to.symlink_metadata().is_ok() && !self.created.contains(to));
        let is_written = is_own && replaces && (was_asked || self.written.contains(to));
        let (is_directory, mut arriving) = (from.is_dir(), Vec::new());
        if is_own && !replaces && (was_asked || self.is_in_created(to) || self.created.contains(to)) {
            arriving.push(to.to_owned());
            if is_directory {
                arriving.extend(
                    self.created.iter().filter_map(|path| Some(to.join(path.strip_prefix(from).ok()?))),
                );
            }
        }
        // A temporary file stays one, as the move may yet be refused.
        if !self.temporary.0.lock().contains(from) {
            self.forget(from, is_directory);
        }
        self.forget(to, is_directory);
        self.created.extend(arriving);
        self.written.extend(is_written.then(|| to.to_owned()));
    }

    /// Something else may come to lie at this path, or below it.
    fn forget(&mut self, path: &Path, also_below: bool) {
        let mut temporary = self.temporary.0.lock();
        for known in [&mut self.created, &mut self.written, &mut *temporary] {
            known.remove(path);
            if also_below {
                known.retain(|below| !below.starts_with(path));
            }
        }
    }

    fn title(&self, intent: &Intent, arrival: &Arrival, changes: &[(Target, Change)]) -> String {
        if let [(folder, Change::Open)] = changes {
            return t!("command-looking-git", path = self.shown(&folder.path));
        }
        let is_prepared = matches!(intent, Intent::Rename(from, _) if self.temporary.0.lock().contains(from));
        let replaces = changes.iter().any(|(_, how)| *how == DISCARD);
        match intent.clone().map(|path| self.shown(&path)) {
            Intent::Create(path) if *arrival == Arrival::Nothing => {
                t!("command-looking-directory", path = path)
            }
            Intent::Create(path) => t!("file-create", path = path),
            Intent::Write(path) => t!("command-looking-write", path = path),
            Intent::SetMode(path) => t!("command-looking-mode", path = path),
            Intent::SetDate(path) => t!("command-looking-date", path = path),
            Intent::Remove(path) => t!("file-delete", path = path),
            Intent::Rename(_, to) if replaces && is_prepared => t!("command-looking-write", path = to),
            Intent::Rename(from, to) if replaces => t!("command-looking-replace", from = from, to = to),
            Intent::Rename(from, to) => t!("file-move", from = from, to = to),
            Intent::Exchange(one, other) => t!("command-looking-exchange", one = one, other = other),
            Intent::Link(from, to) => t!("command-looking-link", from = from, to = to),
        }
    }

    fn shown(&self, path: &Path) -> String {
        visible_line(&self.places.show(path)).into_owned()
    }
}
