//! Starts a run or goes on with it, and stores how its turn ends.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use agent::{Brief, Chat, Errand, Limit, Period};
use catalogue::{Language, t};
use gate::Kept;
use jiff::Timestamp;
use parking_lot::Mutex;
use profile::RunClaim;
use protocol::chats::SendMessage;
use protocol::{Event, Problem, TurnEnd};
use tokio::sync::oneshot;
use tokio_util::task::TaskTracker;

use super::record::Run;
use crate::App;

/// How many files of each change set a record names, and how many characters it has of the last answer.
const FILES_NAMED: usize = 20;
const ANSWER_LENGTH: usize = 4000;
/// How often a run looks whether another process wants it stopped.
const LOOK_FOR_STOP: Duration = Duration::from_millis(300);
/// So many finished runs stay in the inbox.
const MOST_FINISHED: usize = 100;

/// The runs that this process is at work on.
#[derive(Default)]
pub(crate) struct Following {
    /// The end of a run's turn is held back until it is stored, since a front end may quit on it.
    ends: Mutex<HashMap<String, oneshot::Sender<Event>>>,
    tracker: TaskTracker,
    is_closing: AtomicBool,
}

impl Following {
    /// Takes the event if it ends a run's turn, and else gives it back.
    pub(crate) fn divert(&self, event: Event) -> Option<Event> {
        let Event::TurnFinished { chat, .. } = &event else { return Some(event) };
        match self.ends.lock().remove(chat) {
            Some(follower) => follower.send(event).err(),
            None => Some(event),
        }
    }

    /// Runs that `stop_turns` stops were not stopped by the user, so the inbox will offer to go on with them.
    pub(crate) async fn close(&self, stop_turns: impl Future<Output = ()>) {
        self.is_closing.store(true, Ordering::Relaxed);
        stop_turns.await;
        self.tracker.close();
        self.tracker.wait().await;
    }

    pub(super) fn is_idle(&self) -> bool {
        self.tracker.is_empty()
    }

    pub(super) fn is_closing(&self) -> bool {
        self.is_closing.load(Ordering::Relaxed)
    }
}

/// A run that this process has claimed.
pub(super) struct Claimed {
    pub run: Run,
    pub claim: RunClaim,
}

impl App {
    /// Sends a message whose cards wait in the inbox. This is no request: it is the choice of who starts the program.
    pub fn send_unattended(&self, message: SendMessage) -> Result<(), Problem> {
        agent::check(&message)?;
        self.withdraw_run(&message.chat)?;
        let (chat, folder) = (self.chat(&message.chat)?, self.open()?.folder.path().to_owned());
        let gate = chat.gate();
        let mut run = Run::new(&message.chat, folder, &gate.blank(&message.text), &gate.state());
        run.limits = self.limits(&self.settings()?, chat.record().spent());
        let brief = self.brief_for_run(&chat, &run)?;
        self.begin(chat, Claimed { claim: self.claim(&run.chat)?, run }, brief, Some(message))
    }

    pub(super) fn claim(&self, chat: &str) -> Result<RunClaim, Problem> {
        self.profile().runs().claim(chat)?.ok_or_else(|| t!("run-at-work", chat = chat).into())
    }

    /// The brief for a run's turn. The budgets for the chat and the month are those that the settings have now.
    pub(super) fn brief_for_run(&self, chat: &Chat, run: &Run) -> Result<Brief, Problem> {
        let (settings, brief) = (self.settings()?, self.brief(chat)?);
        let as_now = |limit: Limit| {
            let stored = run.limits.iter().find(|stored| stored.period == limit.period);
            match stored {
                Some(stored) if limit.period == Period::Run => *stored,
                Some(stored) if stored.budget == limit.budget => *stored,
                _ => limit,
            }
        };
        let limits = Vec::from_iter(self.limits(&settings, chat.record().spent()).into_iter().map(as_now));
        let limits_steps =
            limits.iter().any(|limit| limit.period == Period::Run && limit.budget.steps.is_some());
        let step_limit = brief.step_limit.filter(|_| !limits_steps);
        Ok(Brief { meter: self.meter(&settings, run.task.clone(), limits), step_limit, ..brief })
    }

    /// Starts the run's turn on `message`, or without one lets it go on.
    pub(super) fn begin(
        &self,
        chat: Arc<Chat>,
        Claimed { mut run, claim }: Claimed,
        brief: Brief,
        message: Option<SendMessage>,
    ) -> Result<(), Problem> {
        (run.end, run.updated) = (None, Timestamp::now());
        Language::current().tag().clone_into(&mut run.language);
        self.profile().runs().take_wish_to_stop(&claim);
        self.profile().runs().write(&claim, &run)?;
        let (profile, stored, claim) = (self.shared.profile.clone(), run.clone(), Arc::new(claim));
        let (held, meter) = (claim.clone(), brief.meter.clone());
        let save = move |kept: &Kept| {
            profile.runs().write(&held, &Run { kept: kept.clone(), limits: meter.limits(), ..stored.clone() })
        };
        chat.gate().leave_unattended(run.kept.clone(), Arc::new(save));

        let (following, meter) = (&self.shared.following, brief.meter.clone());
        let (follower, mut ended) = oneshot::channel();
        following.ends.lock().insert(run.chat.clone(), follower);
        let started = match message {
            Some(message) => chat.send(message, brief),
            None => chat.start(Brief { errand: Some(Errand::Resume), ..brief }),
        };
        if started.is_err() {
            following.ends.lock().remove(&run.chat);
            chat.gate().attend();
            return started;
        }
        self.shared.events.send(Event::InboxChanged { run: Some(run.clone().info(true).into()) });
        let app = self.clone();
        following.tracker.spawn(async move {
            let ended = loop {
                match tokio::time::timeout(LOOK_FOR_STOP, &mut ended).await {
                    Ok(ended) => break ended,
                    Err(_) if app.profile().runs().take_wish_to_stop(&claim) => drop(chat.stop()),
                    Err(_) => {}
                }
            };
            let Ok(mut finished) = ended else { return };
            run.limits = meter.limits();
            if let Event::TurnFinished { end, error, .. } = &mut finished
                && let Err(problem) = app.conclude(&chat, run, claim, *end, error.clone()).await
            {
                (*end, *error) = (TurnEnd::Failed, Some(problem.message));
            }
            app.shared.events.send(finished);
        });
        Ok(())
    }

    /// Stores how a run's turn has ended. Its chat is closed, so the next message there has none of the run's grants.
    async fn conclude(
        &self,
        chat: &Chat,
        mut run: Run,
        claim: Arc<RunClaim>,
        end: TurnEnd,
        error: Option<String>,
    ) -> Result<(), Problem> {
        let changes = self.changes_of(&run.chat).await;
        chat.close_tools().await;
        self.forget_chat(&run.chat);
        run.kept = chat.gate().attend();
        let is_interrupted = end == TurnEnd::Stopped && self.shared.following.is_closing();
        (run.end, run.error) = ((!is_interrupted).then_some(end), error);
        run.has_waited |= end == TurnEnd::Waiting;
        run.answer = chat.last_words().map(|words| words.chars().take(ANSWER_LENGTH).collect());
        run.changes = changes;
        run.changes.retain(|changes| changes.time >= run.started.as_second() as f64);
        self.note_own_changes(&mut run).await;
        run.changes.iter_mut().for_each(|changes| changes.files.truncate(FILES_NAMED));
        self.store_end(&mut run, &claim)?;
        drop(claim);
        self.shared.events.send(Event::InboxChanged { run: Some(run.info(false).into()) });
        Ok(())
    }

    /// Stores a run that is no longer at work. One that is over lets its task start again.
    pub(super) fn store_end(&self, run: &mut Run, claim: &RunClaim) -> Result<(), Problem> {
        let runs = self.profile().runs();
        run.updated = Timestamp::now();
        if !run.is_over() {
            return runs.write(claim, run);
        }
        // In this order, a kill in between leaves a run that is still in the way of the next.
        self.note_progress(run)?;
        (run.kept, run.arrivals) = Default::default();
        if run.task.is_none() && !run.has_waited {
            runs.remove(claim);
            return Ok(());
        }
        runs.write(claim, run)?;
        let mut finished = Vec::from_iter(runs.list::<Run>().into_iter().filter(Run::is_over));
        finished.sort_by_key(|run| std::cmp::Reverse(run.updated));
        for old in finished.iter().skip(MOST_FINISHED) {
            runs.claim(&old.chat)?.iter().for_each(|claim| runs.remove(claim));
        }
        Ok(())
    }
}
