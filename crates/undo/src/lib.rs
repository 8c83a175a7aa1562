//! Records what calls change, and undoes and redoes turns.
//!
//! [`FolderJournal`] is a folder's journal as its chats share it, and serves the user's requests about
//! changes. Each chat has a [`Recorder`], which wraps every permitted call and reads from its plan what it
//! can change. Tools know nothing of either.

mod by_hand;
mod describe;
mod guard;
mod jobs;
mod keep;
mod keeper;
mod moves;
mod office_losses;
mod outcome;
mod reach;
mod recorder;
mod requests;
mod review;
mod risks;
mod summary;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread::{self, Thread};
use std::time::Duration;

use catalogue::t;
use gate::Gate;
use index::Index;
use journal::{Journal, Limits, TurnId};
use parking_lot::Mutex;
use policy::Rules;
use profile::Profile;
use protocol::{Event, Events, Problem};
use tokio::sync::watch;

pub use by_hand::HandTurn;
use describe::{diffs, names_for_model, part_of, shown, whole};
pub use recorder::Recorder;
pub use review::Contents;

/// How often progress is sent. Work that ends sooner shows none.
const PROGRESS_EVERY: Duration = Duration::from_millis(300);

/// How long the first copy leaves the processor to a turn's first request, unless a command waits.
const HEAD_START: Duration = Duration::from_millis(30);

/// The journal of one folder.
pub struct FolderJournal {
    journal: Journal,
    profile: Arc<Profile>,
    events: Events,
    /// The first look at the folder, for paused commands, and the first copy of it, for others.
    building_baseline: OnceLock<Preparing>,
    copying: OnceLock<Preparing>,
    /// The later edits that the user was last asked about, so that an answer covers those alone.
    asked: Mutex<Option<(TurnId, Vec<PathBuf>)>>,
}

/// The first comparison of the folder with the journal.
struct Preparing {
    /// Closes when it has ended, however it went.
    progress: watch::Receiver<Option<journal::Progress>>,
    thread: Option<Thread>,
}

/// A folder's journal as one chat uses it. Clones are cheap.
#[derive(Clone)]
struct Context {
    folder_journal: Arc<FolderJournal>,
    gate: Gate,
    /// How many of the chat's background jobs are running.
    jobs_running: watch::Receiver<usize>,
}

impl FolderJournal {
    /// The journal of the folder that `index` follows. Nothing is read yet.
    pub fn new(index: &Index, profile: Arc<Profile>, events: Events) -> Self {
        Self {
            journal: Journal::new(index.clone(), &journals(&profile), Limits::default()),
            profile,
            events,
            building_baseline: OnceLock::new(),
            copying: OnceLock::new(),
            asked: Mutex::default(),
        }
    }

    /// The folder's real path.
    fn folder(&self) -> &Path {
        self.journal.index().root()
    }

    fn rules(&self) -> Result<Arc<Rules>, Problem> {
        self.profile.permissions().rules(self.folder())
    }

    /// Does work on the journal without holding up other tasks, and puts its error into words.
    async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Journal) -> journal::Result<T> + Send + 'static,
    ) -> Result<T, Problem> {
        let journal = self.journal.clone();
        let result = tokio::task::spawn_blocking(move || work(&journal)).await;
        let result = result.unwrap_or_else(|panic| Err(std::io::Error::from(panic).into()));
        result.map_err(|error| problem(&error, &self.journal))
    }

    /// Begins in the background what a command needs, paused or not, unless that has happened.
    fn prepare(&self, rules: Arc<Rules>, is_paused: bool) -> &Preparing {
        let start = || {
            let (report, progress) = watch::channel(None);
            tokio::spawn(show_progress(
                progress.clone(),
                self.journal.index().clone(),
                self.events.clone(),
                is_paused,
            ));
            let thread = self.in_background(move |journal| {
                thread::park_timeout(HEAD_START);
                let tell = |now| report.send_modify(|was| *was = Some(now));
                let prepared = if is_paused {
                    journal.build_baseline(&rules, tell)
                } else {
                    journal.prepare(&rules, tell)
                };
                drop(report);
                journal.sweep();
                prepared.and_then(|()| journal.expire_dependencies()).and_then(|()| journal.tidy())
            });
            Preparing { progress, thread }
        };
        if is_paused { &self.building_baseline } else { &self.copying }.get_or_init(start)
    }

    /// Waits until a command can begin without a long wait that nothing could stop.
    async fn prepared(&self, rules: Arc<Rules>, is_paused: bool) {
        let preparing = self.prepare(rules, is_paused);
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

/// Gives a folder that was moved the journal that it had at its `earlier` path.
pub fn follow_move(profile: &Profile, earlier: &Path, now: &Path) -> std::io::Result<()> {
    journal::follow_move(&journals(profile), earlier, now)
}

fn journals(profile: &Profile) -> PathBuf {
    profile.directory().join("journal")
}

async fn show_progress(
    progress: watch::Receiver<Option<journal::Progress>>,
    index: Index,
    events: Events,
    is_paused: bool,
) {
    let mut ending = progress.clone();
    let ended = async { while ending.changed().await.is_ok() {} };
    let mut ended = std::pin::pin!(ended);
    let send = |finished| {
        let (label, done, total) = match *progress.borrow() {
            Some(now) if is_paused => (t!("undo-progress-reading"), now.done, Some(now.total as f64)),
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
        journal::Error::Database(_) if journal.is_disk_full() => t!("undo-error-full", place = place),
        journal::Error::Newer(_) => t!("undo-error-newer", place = place),
        other => t!("undo-error", place = place, cause = other.to_string()),
    }
    .into()
}
