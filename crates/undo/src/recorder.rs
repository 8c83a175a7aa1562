//! Records the turns of one chat.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use catalogue::t;
use futures::future::maybe_done;
use gate::{Capability, Denial, Gate, Origin, Output};
use journal::{Call, CallKind, Recorded, Recording, Risks};
use parking_lot::Mutex;
use policy::{Class, Effect, Outcome, Plan};
use protocol::{Event, Preview, Problem};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::guard::Guard;
use super::jobs::Jobs;
use super::keeper::CommandKeeper;
use super::office_losses::Losses;
use super::reach::ChangeScope;
use super::{keep, part_of, risks, whole};
use crate::{Context, FolderJournal};

/// In a folder with more entries, a paused command starts before the baseline is complete.
const LARGE_FOLDER: usize = 2_000;

/// The journal as one chat uses it.
pub struct Recorder {
    context: Context,
    turn: Mutex<Turn>,
    jobs: Jobs,
}

#[derive(Clone, Default)]
struct Turn {
    id: String,
    stop: CancellationToken,
    began: Option<SystemTime>,
    has_changes: bool,
    /// What the user has agreed to risk.
    accepted: Risks,
}

impl Recorder {
    /// The recorder for the chat of `gate`. `jobs_running` counts the chat's background jobs.
    pub fn new(folder_journal: Arc<FolderJournal>, gate: Gate, jobs_running: watch::Receiver<usize>) -> Self {
        let context = Context { folder_journal, gate, jobs_running };
        Self { context, turn: Mutex::default(), jobs: Jobs::default() }
    }

    /// Asks about what is left from a crash or a job, and returns what the model must be told.
    pub async fn begin_turn(&self, turn: &str, stop: &CancellationToken) -> Option<String> {
        let context = &self.context;
        // A file that is too large stays so, and is named once in a chat.
        let without_copy = std::mem::take(&mut self.turn.lock().accepted.without_copy);
        *self.turn.lock() = Turn {
            accepted: Risks { without_copy, ..Risks::default() },
            id: turn.to_owned(),
            stop: stop.clone(),
            began: Some(SystemTime::now()),
            ..Turn::default()
        };
        self.jobs.review(context, stop).await;
        let folder_journal = &context.folder_journal;
        let rules = context.gate.rules().ok()?;
        let is_paused = sandbox::is_pausing_wanted() && !rules.settings().sandbox_off;
        if ["shell", "python"].iter().any(|tool| rules.block_on(tool, Class::Execute).is_none()) {
            folder_journal.prepare(rules.clone(), is_paused);
        }
        if folder_journal.journal.has_orphans()
            && stop.run_until_cancelled(folder_journal.prepared(rules, is_paused)).await.is_some()
            && let Err(problem) = ask_about_orphans(context, stop).await
        {
            keep::warn(context, problem.message);
        }
        let notes = folder_journal.journal.take_notes(context.gate.chat()).ok().flatten()?;
        Some(context.gate.blank(&notes).to_string())
    }

    /// What a card must say that undo does not cover.
    pub async fn caveat(&self, plan: &Plan) -> Vec<Preview> {
        let context = &self.context;
        let reach = ChangeScope::of(plan, context);
        let mut facts = Vec::from_iter(reach.outside.then(|| t!("undo-outside")));
        let runs = plan.effects.iter().any(|effect| matches!(effect, Effect::Run(run) if !run.pauses));
        if runs && context.gate.judge(plan).outcome == Outcome::Ask {
            let stop = self.turn.lock().stop.clone();
            match stop.run_until_cancelled(count_uncovered(context)).await {
                None | Some(Ok(0)) => {}
                Some(Ok(count)) => facts.push(t!("undo-uncovered", count = count)),
                Some(Err(problem)) => facts.push(problem.message),
            }
        }
        facts.into_iter().map(|text| Preview::Fact { text }).collect()
    }

    /// Runs a call's work. What cannot be recorded does not run.
    pub async fn around(
        &self,
        capability: &Capability,
        stop: &CancellationToken,
        work: impl Future<Output = Output>,
    ) -> Output {
        let (context, origin) = (&self.context, capability.origin());
        let ChangeScope { kind: Some(kind), inside, deleted, writes_outside, .. } =
            ChangeScope::of(capability.plan(), context)
        else {
            return work.await;
        };
        let (chat, turn) = (context.gate.chat().to_owned(), self.turn.lock().id.clone());
        let id = origin.call().unwrap_or_default().to_owned();
        let call = Call { chat, turn, id, kind, paths: inside, writes_outside };
        let Ok(rules) = context.gate.rules() else { return Output::failed("The rules cannot be read.") };
        let keeper = (kind == CallKind::PausedCommand).then(|| {
            let guard = Guard::new(context, rules.clone(), call.paths.clone());
            CommandKeeper::new(&context.folder_journal.journal, &call, rules.clone(), Some(guard))
        });
        let (mut work, mut has_started) = (std::pin::pin!(maybe_done(work)), false);
        if let Some(keeper) = &keeper {
            capability.set_keeper(keeper.clone());
            // Most first commands only look. One that changes something waits there for the baseline.
            if context.folder_journal.journal.index().progress().entries > LARGE_FOLDER {
                tokio::select! {
                    biased;
                    () = context.folder_journal.prepared(rules, true) => {}
                    () = async { has_started = true; work.as_mut().await } => {}
                }
            }
        }
        let is_over =
            work.as_mut().output_mut().is_some() && !keeper.iter().any(|keeper| keeper.is_running());
        let begun =
            if is_over { Err(String::new()) } else { self.try_to_begin(&call, &deleted, origin, stop).await };
        keeper.iter().for_each(|keeper| keeper.open(begun.is_ok()));
        if let (Err(why), false) = (&begun, has_started) {
            return Output::failed(format!("This did not run. {why}"));
        }
        work.as_mut().await;
        let mut output = work.take_output().unwrap_or_else(|| Output::done(""));
        let recording = match begun {
            Ok(recording) => recording,
            Err(_) if is_over => return output,
            Err(why) => {
                return Output {
                    text: format!("{}\n\nIt could change no file. {why}", output.text),
                    ..output
                };
            }
        };
        if let Err(problem) = self.finish(recording, keeper, call, origin, stop, &mut output).await {
            keep::warn(context, problem.message);
        }
        output
    }

    /// Runs a command of the user's own as a turn by itself. Nothing is asked about it.
    pub async fn around_own<T>(
        &self,
        capability: &Capability,
        work: impl Future<Output = T>,
    ) -> Result<T, Problem> {
        let (folder_journal, rules) = (&self.context.folder_journal, self.context.gate.rules()?);
        let ChangeScope { kind, writes_outside, .. } = ChangeScope::of(capability.plan(), &self.context);
        let (chat, kind) = (self.context.gate.chat().to_owned(), kind.unwrap_or(CallKind::Command));
        let turn = format!("{chat}-{:x}", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos());
        let call = Call { chat, id: turn.clone(), turn, kind, paths: Vec::new(), writes_outside };
        let keeper = CommandKeeper::new(&folder_journal.journal, &call, rules.clone(), None);
        if kind == CallKind::PausedCommand {
            capability.set_keeper(keeper.clone());
        }
        let now = rules.clone();
        let recording = folder_journal.with(move |journal| journal.begin(call, &now)).await?;
        keeper.open(true);
        let outcome = work.await;
        let finish = move |_: &journal::Journal| {
            recording.finish(&rules)?.review.into_iter().for_each(journal::Review::keep);
            keeper.finish()
        };
        folder_journal.with(finish).await.map(|_| outcome)
    }

    /// Opens the call's recording, or says for the model why not.
    async fn try_to_begin(
        &self,
        call: &Call,
        deleted: &[PathBuf],
        origin: &Origin,
        stop: &CancellationToken,
    ) -> Result<Recording, String> {
        self.begin(call, deleted, origin, stop).await.unwrap_or_else(|problem| {
            keep::warn(&self.context, problem.message);
            Err("It could not have been undone, and the user was told why.".to_owned())
        })
    }

    async fn begin(
        &self,
        call: &Call,
        deleted: &[PathBuf],
        origin: &Origin,
        stop: &CancellationToken,
    ) -> Result<Result<Recording, String>, Problem> {
        let (folder_journal, rules) = (&self.context.folder_journal, self.context.gate.rules()?);
        let is_paused = call.kind == CallKind::PausedCommand;
        if call.kind.is_command()
            && stop.run_until_cancelled(folder_journal.prepared(rules.clone(), is_paused)).await.is_none()
        {
            return Ok(Err(Denial::Stopped.to_string()));
        }
        loop {
            let (call, deleted, now) = (call.clone(), deleted.to_vec(), rules.clone());
            let begin = move |journal: &journal::Journal| {
                let mut recording = journal.begin(call, &now)?;
                deleted.iter().try_for_each(|path| recording.link_before_deleting(path))?;
                Ok(recording)
            };
            let mut recording = folder_journal.with(begin).await?;
            let risks = std::mem::take(&mut recording.risks).without(&self.turn.lock().accepted);
            if risks == Risks::default() {
                return Ok(Ok(recording));
            }
            // What changes while the card waits is not the call's.
            let now = rules.clone();
            folder_journal.with(move |_| recording.finish(&now)).await?;
            if let Err(denial) = risks::ask(&risks, origin, &self.context, stop).await {
                let why = if risks.in_use.is_empty() {
                    "Some files that this could change cannot be kept for undo."
                } else {
                    "Another program has a file open that this would change."
                };
                return Ok(Err(format!("{why} {denial}")));
            }
            let accepted = &mut self.turn.lock().accepted;
            accepted.in_use.extend(risks.in_use);
            accepted.without_copy.extend(risks.without_copy);
        }
    }

    async fn finish(
        &self,
        recording: Recording,
        keeper: Option<Arc<CommandKeeper>>,
        call: Call,
        origin: &Origin,
        stop: &CancellationToken,
        output: &mut Output,
    ) -> Result<(), Problem> {
        let context = &self.context;
        let (folder_journal, rules) = (&context.folder_journal, context.gate.rules()?);
        let job = keeper.clone().filter(|keeper| keeper.is_running());
        let goes_on = job.is_some();
        let has_jobs = goes_on || *context.jobs_running.borrow() > 0;
        if call.kind.is_command() {
            self.jobs.watch_after(&call, job, context, stop).await?;
        }
        let finish = move |_: &journal::Journal| {
            let mut recorded = recording.finish(&rules)?;
            if let Some(keeper) = keeper {
                recorded.changes = if goes_on { keeper.changes() } else { keeper.finish() }?;
            }
            Ok(recorded)
        };
        let Recorded { mut changes, review, lost } = folder_journal.with(finish).await?;
        self.turn.lock().has_changes |= has_jobs || !changes.is_empty();
        let began = self.turn.lock().began;
        for repository in
            lost.into_iter().filter(|lost| !began.is_some_and(|began| lost.is_newer_than(began)))
        {
            let for_model = keep::ask_about_history(repository, origin, context, stop).await?;
            output.text.extend(for_model.map(|sentence| format!("\n\n{sentence}")));
        }
        if let Some(review) = review
            && let Some(aside) = keep::ask(review, origin, context, stop).await?
        {
            changes
                .retain(|change| aside.changes.binary_search_by(|one| one.path.cmp(&change.path)).is_err());
            output.text = format!("{}\n\n{}", output.text.trim_end(), aside.for_model);
        }
        if changes.is_empty() {
            return Ok(());
        }
        let by_command = call.kind.is_command();
        let (chat, id, rules) = (call.chat.clone(), call.id.clone(), context.gate.rules()?);
        let describe = move |journal: &journal::Journal| {
            let losses = Losses::among(journal, changes.iter().filter(|_| by_command)).for_model(&rules);
            let turn = journal.turn(&call.chat, &call.turn)?;
            Ok((losses, turn.map(|turn| part_of(journal, &turn, changes, call.kind)).transpose()?))
        };
        let (losses, changes) = folder_journal.with(describe).await?;
        output.text += &losses;
        if let Some(changes) = changes {
            context.gate.send(Event::CallChanges { chat, call: id, changes });
        }
        Ok(())
    }

    /// Sends all that the turn has changed.
    pub async fn end_turn(&self) {
        let (context, turn) = (&self.context, self.turn.lock().clone());
        self.jobs.review(context, &turn.stop).await;
        if !turn.has_changes {
            return;
        }
        let (folder_journal, chat) = (&context.folder_journal, context.gate.chat().to_owned());
        let describe = move |journal: &journal::Journal| {
            let Some(turn) = journal.turn(&chat, &turn.id)? else { return Ok(None) };
            whole(journal, &turn).map(|changes| Some((chat, changes)))
        };
        match folder_journal.with(describe).await {
            Ok(Some((chat, changes))) if changes.count > 0 => {
                context.gate.send(Event::TurnChanges { chat, changes })
            }
            Ok(_) => {}
            Err(problem) => keep::warn(context, problem.message),
        }
        folder_journal.in_background(|journal| journal.tidy());
    }

    /// Reviews the last that the chat's jobs wrote. They must have ended.
    pub async fn close(&self) {
        self.jobs.close(&self.context).await;
    }
}

async fn count_uncovered(context: &Context) -> Result<u64, Problem> {
    let (folder_journal, rules) = (&context.folder_journal, context.gate.rules()?);
    folder_journal.prepared(rules.clone(), false).await;
    folder_journal.with(move |journal| journal.uncovered(&rules)).await
}

async fn ask_about_orphans(context: &Context, stop: &CancellationToken) -> Result<(), Problem> {
    let rules = context.gate.rules()?;
    for review in context.folder_journal.with(move |journal| journal.unanswered(&rules)).await? {
        keep::ask_between_calls(review, context, stop).await?;
    }
    Ok(())
}
