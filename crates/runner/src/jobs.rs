//! Commands that go on in the background.

use std::sync::Arc;
use std::time::Duration;

use catalogue::t;
use gate::{Capability, Output};
use parking_lot::Mutex;
use protocol::jobs::{JobInfo, JobState};
use sandbox::Exit;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::capture::Capture;
use super::run::{End, Run, Start};

const MAX_RUNNING: usize = 16;
/// How many ended jobs can still be asked for their output.
const MAX_ENDED: usize = 32;
/// How long a start waits to see whether the job fails at once.
const FIRST_LOOK: Duration = Duration::from_secs(1);
/// How long a look at a silent job waits for news, which saves the model a round of asking again.
const LATER_LOOK: Duration = Duration::from_secs(10);
/// How long the model can wait for a job to end, in one call.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// How long output is let gather once it has begun.
const GATHER: Duration = Duration::from_millis(200);

/// The jobs of one chat. They end with it.
#[derive(Default)]
pub struct Jobs {
    running: watch::Sender<usize>,
    all: Mutex<Vec<Arc<Job>>>,
    chat_ended: CancellationToken,
}

/// One command in the background.
pub struct Job {
    id: u32,
    /// Safe to print.
    title: String,
    started: jiff::Timestamp,
    run: Run,
    stop: CancellationToken,
    state: watch::Sender<State>,
}

#[derive(Default)]
struct State {
    /// What the model has not read.
    unread: Capture,
    /// All of it, for the user.
    whole: Capture,
    end: Option<End>,
    /// Whether the user has been told that it runs. One that ends at once is only a step.
    is_shown: bool,
    /// Whether the model has been told that it has ended.
    is_reported: bool,
}

impl Jobs {
    /// How many of them are running, now and from now on.
    pub fn count_running(&self) -> watch::Receiver<usize> {
        self.running.subscribe()
    }

    /// The numbers of those that are running.
    pub fn running(&self) -> Vec<u32> {
        self.all.lock().iter().filter(|job| job.is_running()).map(|job| job.id).collect()
    }

    /// The job with this number, if it runs or has not ended long ago.
    pub fn get(&self, id: u32) -> Option<Arc<Job>> {
        self.all.lock().iter().find(|job| job.id == id).cloned()
    }

    /// Those that run or have not ended long ago, the oldest first.
    pub fn list(&self) -> Vec<JobInfo> {
        self.all.lock().iter().map(|job| job.info(job.state.borrow().end.as_ref())).collect()
    }

    /// A sentence for the model about each job whose end it has not heard of.
    pub fn take_endings(&self) -> Vec<String> {
        let mut endings = Vec::new();
        for job in self.all.lock().iter() {
            job.state.send_if_modified(|state| {
                if let Some(end) = &state.end
                    && !std::mem::replace(&mut state.is_reported, true)
                {
                    let how = end.for_the_model().unwrap_or_else(|| "Exit status 0.".into());
                    endings.push(format!("Job {} has ended. {how} `job` gives its last output.", job.id));
                }
                false
            });
        }
        endings
    }

    /// Starts a job, and returns what it says at once.
    pub async fn start(&self, start: Start, capability: Arc<Capability>, stop: &CancellationToken) -> Output {
        if self.running().len() >= MAX_RUNNING {
            return Output::failed(format!("{MAX_RUNNING} jobs are running already. Stop one first."));
        }
        let title = protocol::visible_line(&capability.gate().blank(&start.title)).into_owned();
        let job = match start.begin(capability).await {
            Ok(run) => self.add(run, title),
            Err(output) => return output,
        };
        self.running.send_modify(|count| *count += 1);
        tokio::spawn(job.clone().watch(self.running.clone()));
        let mut output = job.look(FIRST_LOOK, stop).await;
        job.state.send_modify(|state| {
            if state.end.is_none() {
                output.note = Some(t!("command-job-started", id = job.id));
                state.is_shown = true;
                job.run.capability.show_job(job.info(None));
            }
        });
        output
    }

    fn add(&self, run: Run, title: String) -> Arc<Job> {
        let mut all = self.all.lock();
        let id = all.last().map_or(1, |last| last.id + 1);
        if all.len() >= MAX_RUNNING + MAX_ENDED
            && let Some(oldest) = all.iter().position(|job| !job.is_running())
        {
            all.remove(oldest);
        }
        let job = Arc::new(Job {
            id,
            title,
            started: jiff::Timestamp::now(),
            run,
            stop: self.chat_ended.child_token(),
            state: watch::Sender::default(),
        });
        all.push(job.clone());
        job
    }

    /// Stops them, and waits until they have ended.
    pub async fn stop_all(&self) {
        let all = self.all.lock().clone();
        futures::future::join_all(all.iter().map(|job| job.end())).await;
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.chat_ended.cancel();
    }
}

impl Job {
    fn is_running(&self) -> bool {
        self.state.borrow().end.is_none()
    }

    async fn watch(self: Arc<Self>, running: watch::Sender<usize>) {
        let keep = |bytes: &[u8]| {
            self.state.send_modify(|state| {
                [&mut state.unread, &mut state.whole].into_iter().for_each(|kept| kept.push(bytes))
            })
        };
        let end = self.run.watch(keep, &self.stop, true).await;
        running.send_modify(|count| *count -= 1);
        if let End::Outdated(_) = end {
            let text = t!("command-job-ended", id = self.id, title = &self.title, why = end.for_the_user());
            self.run.capability.warn(text);
        }
        self.state.send_modify(|state| {
            if state.is_shown {
                self.run.capability.show_job(self.info(Some(&end)));
            }
            state.end = Some(end);
        });
    }

    fn info(&self, end: Option<&End>) -> JobInfo {
        let (state, note) = match end {
            None => (JobState::Running, t!("job-running")),
            Some(End::Exited(Exit::Code(0))) => (JobState::Done, t!("job-done")),
            Some(end @ (End::Exited(_) | End::TimedOut(_))) => (JobState::Failed, end.for_the_user()),
            Some(end) => (JobState::Stopped, end.for_the_user()),
        };
        JobInfo { id: self.id, title: self.title.clone(), started: self.started.to_string(), state, note }
    }

    /// The start and the end of all that it has printed, for the user.
    pub fn output(&self) -> String {
        let mut whole = self.state.borrow().whole.clone();
        self.run.capability.gate().without_keys(&whole.take()).into_owned()
    }

    /// Waits until it has ended, but not for ever.
    pub async fn wait(&self, stop: &CancellationToken) {
        let mut state = self.state.subscribe();
        let ended = async { state.wait_for(|state| state.end.is_some()).await.is_ok() };
        stop.run_until_cancelled(tokio::time::timeout(LONGEST_WAIT, ended)).await;
    }

    /// Its output since the last look, after waiting a while for some.
    pub async fn news(&self, stop: &CancellationToken) -> Output {
        self.look(LATER_LOOK, stop).await
    }

    /// Stops it, and waits until it has ended.
    pub async fn end(&self) {
        self.stop.cancel();
        let _ = self.state.subscribe().wait_for(|state| state.end.is_some()).await;
    }

    /// What is new, after waiting up to `patience` for anything to be.
    async fn look(&self, patience: Duration, stop: &CancellationToken) -> Output {
        let mut state = self.state.subscribe();
        let mut text = String::new();
        let news = async {
            while text.is_empty() && self.is_running() {
                let _ = state.wait_for(|state| state.end.is_some() || !state.unread.is_empty()).await;
                let _ = tokio::time::timeout(GATHER, state.wait_for(|state| state.end.is_some())).await;
                self.state.send_modify(|state| {
                    if state.end.is_none() {
                        text = state.unread.take_settled();
                    }
                });
            }
        };
        stop.run_until_cancelled(tokio::time::timeout(patience, news)).await;

        let mut end = None;
        self.state.send_modify(|state| {
            // An ended job has no more to say, and one that has been silent for so long waits at a prompt.
            if state.end.is_some() || text.is_empty() && patience == LATER_LOOK {
                text += &state.unread.take();
            }
            end.clone_from(&state.end);
            state.is_reported |= end.is_some();
        });
        let mut output = self.run.report(text, end.as_ref());
        let start = if output.text.is_empty() || output.text.ends_with('\n') { "" } else { "\n" };
        let state = if end.is_some() { "has ended" } else { "is running" };
        output.text = format!("{}{start}[Job {} {state}.]", output.text, self.id);
        output
    }
}
