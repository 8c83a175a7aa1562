//! Commands that go on in the background, and the `job` tool.

use std::sync::Arc;
use std::time::Duration;

use catalogue::t;
use gate::{BadCall, Output, Proposal};
use parking_lot::Mutex;
use policy::Effect;
use protocol::Level;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::capture::Capture;
use super::run::{End, Run, Start};
use crate::tool::{Running, Tool};
use crate::undoable::JobRunning;
use crate::{Context, Spec, Work};

const MAX_RUNNING: usize = 16;
/// How many ended jobs can still be asked for their output.
const MAX_ENDED: usize = 32;
/// How long a start waits to see whether the job fails at once.
const FIRST_LOOK: Duration = Duration::from_secs(1);
/// How long a look at a silent job waits for news, which saves the model a round of asking again.
const LATER_LOOK: Duration = Duration::from_secs(10);
/// How long output is let gather once it has begun.
const GATHER: Duration = Duration::from_millis(200);

/// The jobs of one chat. They end with it.
#[derive(Default)]
pub(super) struct Jobs {
    all: Mutex<Vec<Arc<Job>>>,
    chat_ended: CancellationToken,
}

struct Job {
    id: u32,
    run: Run,
    stop: CancellationToken,
    state: watch::Sender<State>,
}

#[derive(Default)]
struct State {
    unread: Capture,
    end: Option<End>,
}

impl Jobs {
    pub async fn start(&self, start: Start, running: Running) -> Output {
        if self.all.lock().iter().filter(|job| job.is_running()).count() >= MAX_RUNNING {
            return Output::failed(format!("{MAX_RUNNING} jobs are running already. Stop one first."));
        }
        let title = start.title.clone();
        let job = match start.begin(&running).await {
            Ok(run) => self.add(run),
            Err(output) => return output,
        };
        let under_review = running.context.open.undoable.job_running(running.context.gate.chat());
        tokio::spawn(job.clone().watch(title, running.context, under_review));
        let mut output = job.look(FIRST_LOOK, &running.stop).await;
        if job.is_running() {
            output.note = Some(t!("command-job-started", id = job.id));
        }
        output
    }

    fn add(&self, run: Run) -> Arc<Job> {
        let mut all = self.all.lock();
        let id = all.last().map_or(1, |last| last.id + 1);
        if all.len() >= MAX_RUNNING + MAX_ENDED
            && let Some(oldest) = all.iter().position(|job| !job.is_running())
        {
            all.remove(oldest);
        }
        let job =
            Arc::new(Job { id, run, stop: self.chat_ended.child_token(), state: watch::Sender::default() });
        all.push(job.clone());
        job
    }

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

    async fn watch(self: Arc<Self>, title: String, context: Context, under_review: JobRunning) {
        let keep = |bytes: &[u8]| self.state.send_modify(|state| state.unread.push(bytes));
        let end = self.run.watch(keep, &self.stop, true).await;
        drop(under_review);
        if let End::Outdated(_) = end {
            let title = protocol::visible_line(&context.gate.blank(&title)).into_owned();
            let text = t!("command-job-ended", id = self.id, title = title, why = end.for_the_user());
            context.gate.notice(Level::Warning, text);
        }
        self.state.send_modify(|state| state.end = Some(end));
    }

    async fn end(&self) {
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
        });
        let mut output = self.run.report(text, end.as_ref());
        let start = if output.text.is_empty() || output.text.ends_with('\n') { "" } else { "\n" };
        let state = if end.is_some() { "has ended" } else { "is running" };
        output.text = format!("{}{start}[Job {} {state}.]", output.text, self.id);
        output
    }
}

pub(super) struct JobTool(pub Arc<Jobs>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arguments {
    id: Id,
    stop: Option<bool>,
}

/// Models quote a number as often as not.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a job's number")]
enum Id {
    Number(u32),
    Quoted(String),
}

impl Tool for JobTool {
    type Arguments = Arguments;

    fn spec(&self) -> Spec {
        let properties = json!({ "id": { "type": "integer" }, "stop": { "type": "boolean" } });
        Spec::new(
            "job",
            "Get a background command's new output, waiting up to 10 s for some, or stop it.",
            properties,
            &["id"],
        )
    }

    async fn plan(&self, Arguments { id, stop }: Arguments, _: &Context) -> Result<Proposal<Work>, BadCall> {
        let id = match id {
            Id::Number(id) => Some(id),
            Id::Quoted(id) => id.parse().ok(),
        };
        let all = self.0.all.lock();
        let Some(job) = all.iter().find(|job| Some(job.id) == id).cloned() else {
            let running: Vec<_> = all.iter().filter(|job| job.is_running()).map(|job| job.id).collect();
            return Err(BadCall(format!(
                "There is no such job. Jobs end when Snotra does. Running now: {running:?}."
            )));
        };
        let stops = stop.unwrap_or_default();
        let title =
            if stops { t!("command-job-stop", id = job.id) } else { t!("command-job-look", id = job.id) };
        let work = Work::new(move |running| async move {
            if stops {
                job.end().await;
            }
            let output = job.look(LATER_LOOK, &running.stop).await;
            Output { failed: output.failed && !stops, ..output }
        });
        Ok(Proposal::new(title, vec![Effect::Look], Vec::new(), work))
    }
}
