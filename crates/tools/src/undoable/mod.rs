//! The journal around every permitted call (P14).
//!
//! [`Undoable`] is a folder's journal as its chats share it. Each chat has a `Recorder`, which reads from a
//! plan's effects what a call can change; tools know nothing of it.

mod describe;
mod jobs;
mod keep;
mod recorder;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::thread::{self, Thread};
use std::time::Duration;

use catalogue::t;
use index::Index;
use journal::{Journal, Limits, TurnId};
use parking_lot::Mutex;
use policy::Rules;
use profile::Profile;
use protocol::{Event, Events, Problem};
use tokio::sync::watch;

pub use describe::{diffs, names_for_model, part_of, shown, whole};
pub(crate) use recorder::Recorder;

/// How often progress is sent. Work that ends sooner shows none.
const PROGRESS_EVERY: Duration = Duration::from_millis(300);

/// How long the first copy leaves the processor to a turn's first request, unless a command waits.
const HEAD_START: Duration = Duration::from_millis(30);

/// The journal of one folder.
pub struct Undoable {
    journal: Journal,
    events: Events,
    preparing: OnceLock<Preparing>,
    /// For each chat, a channel with a receiver for each of its jobs.
    jobs: Mutex<HashMap<String, watch::Sender<()>>>,
    /// The later edits that the user was last asked about, so that an answer covers those alone.
    pub asked: Mutex<Option<(TurnId, Vec<PathBuf>)>>,
}

/// The first comparison of the folder with the journal.
struct Preparing {
    /// Closes when it has ended, however it went.
    progress: watch::Receiver<Option<journal::Progress>>,
    thread: Option<Thread>,
}

/// Says that a job runs, until it is dropped.
pub struct JobRunning {
    _running: watch::Receiver<()>,
}

impl Undoable {
    pub(crate) fn new(index: &Index, profile: &Profile, events: &Events) -> Self {
        Self {
            journal: Journal::new(index.clone(), &profile.directory().join("journal"), Limits::default()),
            events: events.clone(),
            preparing: OnceLock::new(),
            jobs: Mutex::default(),
            asked: Mutex::default(),
        }
    }

    /// To be held for as long as a job of this chat runs, so that what it writes is reviewed.
    pub fn job_running(&self, chat: &str) -> JobRunning {
        JobRunning { _running: self.jobs_of(chat).subscribe() }
    }

    /// How many jobs of all chats are running.
    pub fn jobs_running(&self) -> usize {
        self.jobs.lock().values().map(watch::Sender::receiver_count).sum()
    }

    fn jobs_of(&self, chat: &str) -> watch::Sender<()> {
        self.jobs.lock().entry(chat.to_owned()).or_insert_with(|| watch::Sender::new(())).clone()
    }

    /// Does work on the journal without holding up other tasks, and puts its error into words.
    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Journal) -> journal::Result<T> + Send + 'static,
    ) -> Result<T, Problem> {
        let journal = self.journal.clone();
        let result = tokio::task::spawn_blocking(move || work(&journal)).await;
        let result = result.unwrap_or_else(|panic| Err(std::io::Error::from(panic).into()));
        result.map_err(|error| problem(&error, &self.journal))
    }

    /// Begins to copy the folder in the background, unless that has happened.
    fn prepare(&self, rules: Arc<Rules>) -> &Preparing {
        let start = || {
            let (report, progress) = watch::channel(None);
            tokio::spawn(show_progress(progress.clone(), self.journal.index().clone(), self.events.clone()));
            let thread = self.in_background(move |journal| {
                thread::park_timeout(HEAD_START);
                let prepared = journal.prepare(&rules, |now| report.send_modify(|was| *was = Some(now)));
                drop(report);
                journal.sweep();
                prepared.and_then(|()| journal.tidy())
            });
            Preparing { progress, thread }
        };
        self.preparing.get_or_init(start)
    }

    /// Waits until a command can begin without a long wait that nothing could stop.
    async fn prepared(&self, rules: Arc<Rules>) {
        let preparing = self.prepare(rules);
        preparing.thread.iter().for_each(Thread::unpark);
        let mut progress = preparing.progress.clone();
        while progress.changed().await.is_ok() {}
    }

    /// Does work that nobody waits for. It has a thread of its own, because the runtime would wait for
    /// one of its threads before the program quits.
    fn in_background(
        &self,
        work: impl FnOnce(&Journal) -> journal::Result<()> + Send + 'static,
    ) -> Option<Thread> {
        let journal = self.journal.clone();
        // What fails here is done again by the next call that needs it, and that reports the error.
        let started = thread::Builder::new().name("journal".into()).spawn(move || work(&journal));
        started.ok().map(|running| running.thread().clone())
    }
}

async fn show_progress(progress: watch::Receiver<Option<journal::Progress>>, index: Index, events: Events) {
    let mut ending = progress.clone();
    let ended = async { while ending.changed().await.is_ok() {} };
    let mut ended = std::pin::pin!(ended);
    let send = |finished| {
        let (label, done, total) = match *progress.borrow() {
            Some(now) => (t!("undo-progress-copying"), now.done, Some(now.total as f64)),
            None => (t!("undo-progress-reading"), index.progress().entries, None),
        };
        events.send(Event::Progress { task: "journal".into(), label, done: done as f64, total, finished });
    };
    let mut has_shown = false;
    while tokio::time::timeout(PROGRESS_EVERY, &mut ended).await.is_err() {
        send(false);
        has_shown = true;
    }
    if has_shown {
        send(true);
    }
}

fn problem(error: &journal::Error, journal: &Journal) -> Problem {
    let (place, folder) = (journal.directory().display().to_string(), journal.index().root());
    match error {
        _ if !folder.is_dir() => t!("folder-gone", path = folder.display().to_string()),
        journal::Error::Full => t!("undo-error-full", place = place),
        journal::Error::Newer(_) => t!("undo-error-newer", place = place),
        other => t!("undo-error", place = place, cause = other.to_string()),
    }
    .into()
}
