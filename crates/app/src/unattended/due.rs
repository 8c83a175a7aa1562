//! Decides when a task is due, and starts its run.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use agent::{Limit, Period};
use catalogue::t;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use policy::{ChatState, Task, Trigger};
use protocol::chats::SendMessage;
use protocol::undo::ListChangedFiles;
use protocol::{Event, Problem, TurnEnd};
use schedule::Schedule;
use serde::{Deserialize, Serialize};

use super::arrivals;
use super::record::Run;
use super::running::Claimed;
use crate::App;

/// How often an open window looks at the inbox and for due tasks.
const LOOK_EVERY: Duration = Duration::from_secs(10);
/// How long it leaves the tasks alone when the permissions are locked, since each look may ask for the keyring's password.
const WHILE_LOCKED: Duration = Duration::from_secs(15 * 60);
/// How many files that have left a task's directory stay known.
const MOST_DEPARTED: usize = 5000;
/// How many new files a run's message names.
const MOST_NAMED: usize = 50;

/// How far a task has come. It changes only when a run is over, so no kill can lose a run. Its JSON is stored.
#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    /// Whatever was due up to here is done.
    pub since: Timestamp,
    /// The marks of the files that have been dealt with, the oldest first.
    known: Vec<String>,
    pub last: Option<Latest>,
}

/// A task's latest run.
#[derive(Serialize, Deserialize)]
pub(super) struct Latest {
    pub chat: String,
    pub started: Timestamp,
    pub end: Option<TurnEnd>,
}

/// Why a task starts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    ByHand,
    IfDue,
}

impl App {
    /// Starts a task that is due, if there is one, and returns its chat. A run that cannot begin is told of by an event.
    pub fn start_due_task(&self) -> Option<String> {
        let permissions = self.profile().permissions().current();
        let automatic =
            permissions.tasks.iter().filter(|(_, task)| !task.paused && task.trigger != Trigger::ByHand);
        automatic.into_iter().find_map(|(id, task)| self.start_task(id, task, Start::IfDue).ok().flatten())
    }

    /// Starts tasks as they fall due, and tells of what other processes do to the inbox. It ends with the app.
    pub async fn watch_tasks(self) {
        let (mut seen, mut not_before) = (self.profile().runs().changed(), Instant::now());
        while !self.shared.following.is_closing() {
            tokio::time::sleep(LOOK_EVERY).await;
            // One at a time, as under the system's scheduler: two tasks may be about the same files.
            if self.shared.following.is_idle()
                && Instant::now() >= not_before
                && self.profile().permissions().may_have_tasks()
            {
                let app = self.clone();
                let start = move || {
                    app.start_due_task();
                    app.profile().permissions().warning()
                };
                if let Ok(Some(_)) = tokio::task::spawn_blocking(start).await {
                    not_before = Instant::now() + WHILE_LOCKED;
                }
            }
            let changed = self.profile().runs().changed();
            if std::mem::replace(&mut seen, changed) != changed {
                self.shared.events.send(Event::InboxChanged { run: None });
            }
        }
    }

    /// Starts a run, and returns its chat. There is none if the task had to be due and is not.
    pub(super) fn start_task(&self, id: &str, task: &Task, start: Start) -> Result<Option<String>, Problem> {
        let stored = self.profile().runs();
        let lock = stored.lock_tasks()?;
        let Some(progress) = stored.progress::<Progress>(id) else {
            self.start_afresh(id, task)?;
            drop(lock);
            return if start == Start::ByHand { self.start_task(id, task, start) } else { Ok(None) };
        };
        let is_on_time = next_time(task, &progress).is_some_and(|due| due <= Timestamp::now());
        let watched = directory_of(task);
        if start == Start::IfDue && !is_on_time && watched.is_none() {
            return Ok(None);
        }
        let app = self.in_folder_of(&task.folder);
        let present = match (watched, app.as_ref().ok().and_then(|app| app.open.as_ref())) {
            (Some(directory), Some(open)) => arrivals::present(open, directory),
            _ => Default::default(),
        };
        let known = BTreeSet::from_iter(&progress.known);
        let new =
            Vec::from_iter(present.iter().filter(|(mark, _)| !known.contains(mark)).map(|(_, file)| file));
        let have_arrived = !new.is_empty() && new.iter().all(|file| file.is_settled);
        if start == Start::IfDue && !is_on_time && !have_arrived {
            return Ok(None);
        }
        if let Some(earlier) =
            self.runs().iter().find(|run| run.task.as_deref() == Some(id) && !run.is_over())
        {
            let is_at_work = stored.is_claimed(&earlier.chat);
            return Err(if is_at_work { t!("task-at-work") } else { t!("task-waits") }.into());
        }
        // The run that was in the way may have ended since the progress was read.
        if stored.progress(id).is_none_or(|now: Progress| now.since != progress.since) {
            drop(lock);
            return self.start_task(id, task, start);
        }

        let text = message(task, BTreeSet::from_iter(new.iter().map(|file| file.path.as_str())));
        let state = ChatState::new(task.mode, Default::default()).with_grants(&task.grants)?;
        let chat = agent::new_id();
        let mut run = Run::new(&chat, task.folder.clone(), &task.prompt, &state);
        run.limits = vec![Limit { period: Period::Run, budget: task.budget, from: Default::default() }];
        (run.task, run.arrivals) = (Some(id.to_owned()), present.into_keys().collect());
        let claim = self.claim(&chat)?;
        let prepared = app.and_then(|app| {
            let open = app.start_chat_with(&chat, task.model.parse()?, state)?;
            let brief = app.brief_for_run(&open, &run).inspect_err(|_| app.forget_chat(&chat))?;
            Ok((app, open, brief))
        });
        match prepared {
            Ok((app, open, brief)) => {
                let message = SendMessage { chat: chat.clone(), text, images: Vec::new(), replace: None };
                app.begin(open, Claimed { run, claim }, brief, Some(message)).map(|()| Some(chat))
            }
            // Nobody may be there to read an error, so it goes to the inbox.
            Err(problem) if start == Start::IfDue => {
                (run.end, run.error) = (Some(TurnEnd::Failed), Some(problem.message.clone()));
                self.store_end(&mut run, &claim)?;
                self.shared.events.send(Event::InboxChanged { run: Some(run.info(false).into()) });
                Err(problem)
            }
            Err(problem) => {
                stored.remove(&claim);
                Err(problem)
            }
        }
    }

    /// Lets a task begin from now: no earlier time is made up, and no file that is there counts as new.
    pub(super) fn start_afresh(&self, id: &str, task: &Task) -> Result<(), Problem> {
        let stored = self.profile().runs();
        let known = self.files_of(task).into_keys().collect();
        let last = stored.progress(id).and_then(|earlier: Progress| earlier.last);
        stored.set_progress(id, &Progress { since: Timestamp::now(), known, last })
    }

    /// Notes that a task's run is over. Any number of times that have passed since it began make one further run.
    pub(super) fn note_progress(&self, run: &Run) -> Result<(), Problem> {
        let stored = self.profile().runs();
        let Some((id, earlier)) =
            run.task.as_ref().and_then(|id| Some((id, stored.progress::<Progress>(id)?)))
        else {
            return Ok(());
        };
        let mut known = earlier.known;
        known.retain(|mark| !run.arrivals.contains(mark));
        known.drain(..known.len().saturating_sub(MOST_DEPARTED));
        known.extend(run.arrivals.iter().cloned());
        let last = Some(Latest { chat: run.chat.clone(), started: run.started, end: run.end });
        stored.set_progress(id, &Progress { since: run.started.max(earlier.since), known, last })
    }

    /// Counts the files that a run has put into its task's directory among those that it has dealt with.
    pub(super) async fn note_own_changes(&self, run: &mut Run) {
        let permissions = self.profile().permissions().current();
        let task = run.task.as_ref().and_then(|id| permissions.tasks.get(id));
        let Some(task) = task.filter(|task| directory_of(task).is_some()) else { return };
        let mut changed = BTreeSet::new();
        for changes in &run.changes {
            let whole = self.request(ListChangedFiles { turn: Some(changes.turn.clone()), chat: None }).await;
            changed.extend(whole.into_iter().flat_map(|whole| whole.files).map(|file| file.path));
        }
        let is_changed = |path: &str| {
            let mut directories = path.match_indices('/').map(|(slash, _)| &path[..=slash]);
            changed.contains(path) || directories.any(|directory| changed.contains(directory))
        };
        let own = self.files_of(task).into_iter().filter(|(_, file)| is_changed(&file.path));
        run.arrivals.extend(own.map(|(mark, _)| mark));
    }

    fn files_of(&self, task: &Task) -> std::collections::BTreeMap<String, arrivals::Present> {
        let listed = |directory| {
            Some(arrivals::present(self.in_folder_of(&task.folder).ok()?.open.as_ref()?, directory))
        };
        directory_of(task).and_then(listed).unwrap_or_default()
    }
}

/// The first time that a task's schedule names and that is not done.
pub(super) fn next_time(task: &Task, progress: &Progress) -> Option<Timestamp> {
    let Trigger::Every { when } = &task.trigger else { return None };
    // A clock that was wrong for a while must not hold the task back for as long.
    let since = progress.since.min(Timestamp::now());
    when.parse::<Schedule>().ok()?.next_after(since, &TimeZone::system())
}

fn directory_of(task: &Task) -> Option<&str> {
    if let Trigger::Arrival { directory } = &task.trigger { Some(directory) } else { None }
}

/// A run's message. Whoever sent a file has chosen its name, so names are quoted.
fn message(task: &Task, arrived: BTreeSet<&str>) -> String {
    if arrived.is_empty() {
        return task.prompt.clone();
    }
    let names = Vec::from_iter(arrived.iter().take(MOST_NAMED).map(|path| format!("{path:?}"))).join(", ");
    let more = if arrived.len() > MOST_NAMED { ", …" } else { "" };
    format!("{}\n\n{} {names}{more}", task.prompt, t!("task-arrived", count = arrived.len()))
}
