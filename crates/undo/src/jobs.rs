//! Reviews what a chat's background jobs write between calls.

use std::sync::Arc;

use index::{Changed, Feed};
use journal::{Call, CallKind, Journal, Recording};
use protocol::Problem;
use tokio::sync::{Mutex, Notify};
use tokio_util::sync::CancellationToken;

use super::keep;
use super::keeper::CommandKeeper;
use crate::Context;

/// The watch over one chat's jobs. Clones share it.
#[derive(Clone, Default)]
pub(super) struct Jobs(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// Open from before the call that starts a job has ended until after the last job has.
    recording: Mutex<Option<(Call, Recording)>>,
    /// Those of the jobs that are paused at each change. Their changes are part of the turns that started them.
    keepers: parking_lot::Mutex<Vec<Arc<CommandKeeper>>>,
    /// Held while a card is open, so that no turn starts on a file that may yet be set aside.
    asking: Mutex<()>,
    closed: CancellationToken,
}

fn have_jobs(context: &Context) -> bool {
    *context.jobs_running.borrow() > 0
}

impl Jobs {
    /// Starts to watch if `call` has left a job running.
    pub async fn watch_after(
        &self,
        call: &Call,
        job: Option<Arc<CommandKeeper>>,
        context: &Context,
        stop: &CancellationToken,
    ) -> Result<(), Problem> {
        let mut recording = self.0.recording.lock().await;
        let has_jobs = job.is_some() || have_jobs(context);
        self.0.keepers.lock().extend(job);
        let call = Call { kind: self.kind_after(call, context), paths: Vec::new(), ..call.clone() };
        if let Some((open, _)) = &mut *recording {
            // Beside paused jobs, the first that is not needs a recording of its own kind.
            if call.kind == CallKind::UnpausedJob && open.kind != call.kind {
                *open = call;
                drop(recording);
                self.review(context, stop).await;
            }
        } else if has_jobs {
            let wake = Arc::new(Notify::new());
            let waker = wake.clone();
            let feed = context.folder_journal.journal.index().follow(move || waker.notify_one());
            feed.take();
            *recording = Some(begin(call, context).await?);
            tokio::spawn(self.clone().watch(feed, wake, context.clone()));
        }
        Ok(())
    }

    fn kind_after(&self, call: &Call, context: &Context) -> CallKind {
        let paused = self.0.keepers.lock().iter().filter(|keeper| keeper.is_running()).count();
        let has_unpaused = call.kind == CallKind::Command && *context.jobs_running.borrow() > paused;
        if has_unpaused { CallKind::UnpausedJob } else { CallKind::Job }
    }

    /// Asks as soon as a guarded file changes, since git or an editor may run it at any time.
    async fn watch(self, feed: Feed, wake: Arc<Notify>, context: Context) {
        let mut jobs_running = context.jobs_running.clone();
        while self.0.recording.lock().await.is_some() {
            tokio::select! {
                () = wake.notified() => if !holds_guarded(&feed.take(), &context) { continue },
                _ = async { jobs_running.wait_for(|&count| count == 0).await.is_ok() } => {}
                () = self.0.closed.cancelled() => return,
            }
            self.review(&context, &self.0.closed).await;
        }
    }

    /// Asks about the guarded files that have changed since the last review.
    pub async fn review(&self, context: &Context, stop: &CancellationToken) {
        let _asking = tokio::select! {
            biased;
            asking = self.0.asking.lock() => asking,
            // The card that is open stays open.
            () = stop.cancelled() => return,
        };
        if let Err(problem) = self.try_review(context, stop).await {
            keep::warn(context, problem.message);
        }
    }

    async fn try_review(&self, context: &Context, stop: &CancellationToken) -> Result<(), Problem> {
        let mut recording = self.0.recording.lock().await;
        let Some((call, so_far)) = recording.take() else { return Ok(()) };
        let goes_on = have_jobs(context) && !self.0.closed.is_cancelled();
        let ended =
            Vec::from_iter(self.0.keepers.lock().extract_if(.., |keeper| !goes_on || !keeper.is_running()));
        if goes_on {
            *recording = Some(begin(call, context).await?);
        }
        drop(recording);
        let rules = context.gate.rules()?;
        let finish = move |_: &Journal| {
            let review = so_far.finish(&rules)?.review;
            ended.iter().try_for_each(|keeper| keeper.finish().map(drop))?;
            Ok(review)
        };
        match context.folder_journal.with(finish).await? {
            Some(review) => keep::ask_between_calls(review, context, stop).await,
            None => Ok(()),
        }
    }

    /// The last review, once the jobs have ended. Nobody is left to ask.
    pub async fn close(&self, context: &Context) {
        self.0.closed.cancel();
        drop(self.0.asking.lock().await);
        self.review(context, &self.0.closed).await;
    }
}

async fn begin(call: Call, context: &Context) -> Result<(Call, Recording), Problem> {
    let rules = context.gate.rules()?;
    context.folder_journal.with(move |journal| Ok((call.clone(), journal.begin(call, &rules)?))).await
}

fn holds_guarded(changed: &Changed, context: &Context) -> bool {
    let (Changed::Paths(paths), Ok(rules)) = (changed, context.gate.rules()) else { return true };
    paths.iter().any(|path| journal::is_guarded(&rules, &context.folder_journal.folder().join(path), false))
}
