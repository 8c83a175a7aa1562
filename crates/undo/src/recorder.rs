//! Records the turns of one chat.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use catalogue::t;
use gate::{Capability, Denial, Gate, Origin, Output};
use journal::{Call, CallKind, Recorded, Recording, Risks};
use parking_lot::Mutex;
use policy::{Class, Effect, Gap, Outcome, Plan};
use protocol::{Event, Preview, Problem};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::jobs::Jobs;
use super::keeper::CommandKeeper;
use super::office_losses::Losses;
use super::{keep, part_of, risks, whole};
use crate::{Context, Undoable};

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

/// What a plan can change.
struct Reach {
    /// How the journal records it, if it can change the folder.
    kind: Option<CallKind>,
    /// The topmost paths that it names in the folder.
    inside: Vec<PathBuf>,
    /// Whether it names a path outside.
    outside: bool,
    /// Whether it may change the user's files outside, and so move them in.
    writes_outside: bool,
}

impl Reach {
    fn of(effects: &[Effect], context: &Context) -> Self {
        let folder = context.undoable.folder();
        let is_sandbox_off = || context.gate.rules().ok().is_none_or(|rules| rules.settings().sandbox_off);
        let (mut runs, mut inside, mut outside, mut moves_in) = (false, Vec::new(), false, false);
        for effect in effects {
            match effect {
                // A local MCP server may have been given the folder to write in.
                Effect::Run(_) | Effect::Send(None) => runs = true,
                Effect::Change(target, how) => match target.path.strip_prefix(folder) {
                    Ok(path) if path.as_os_str().is_empty() => {}
                    Ok(path) => inside.push(path.to_owned()),
                    Err(_) => (outside, moves_in) = (true, moves_in || *how == policy::Change::MoveAway),
                },
                _ => {}
            }
        }
        inside.sort();
        inside.dedup_by(|later, earlier| later.starts_with(earlier));
        // Undoing half of a move from outside would leave the file nowhere.
        let is_file_tool = !inside.is_empty() && !moves_in;
        if effects.iter().any(|effect| matches!(effect, Effect::Run(run) if run.pauses)) {
            // Its keeper follows it outside the folder too.
            return Self {
                kind: Some(CallKind::PausedCommand),
                inside,
                outside: false,
                writes_outside: false,
            };
        }
        let kind = if runs { Some(CallKind::Command) } else { is_file_tool.then_some(CallKind::FileTool) };
        let writes_outside = effects.iter().any(|effect| match effect {
            Effect::Run(run) => run.unsandboxed || run.gaps.contains(&Gap::Outside) || is_sandbox_off(),
            Effect::Change(target, _) => !target.path.starts_with(folder) && !target.path.ends_with(".git"),
            _ => false,
        });
        Self { kind, inside, outside, writes_outside }
    }
}

impl Recorder {
    /// The recorder for the chat of `gate`. `jobs_running` counts the chat's background jobs.
    pub fn new(undoable: Arc<Undoable>, gate: Gate, jobs_running: watch::Receiver<usize>) -> Self {
        let context = Context { undoable, gate, jobs_running };
        Self { context, turn: Mutex::default(), jobs: Jobs::default() }
    }

    /// Asks about what is left from a crash or a job, and returns what the model must be told.
    pub async fn begin_turn(&self, turn: &str, stop: &CancellationToken) -> Option<String> {
        let context = &self.context;
        *self.turn.lock() = Turn {
            id: turn.to_owned(),
            stop: stop.clone(),
            began: Some(SystemTime::now()),
            ..Turn::default()
        };
        self.jobs.review(context, stop).await;
        let undoable = &context.undoable;
        let rules = context.gate.rules().ok()?;
        let is_paused = sandbox::is_pausing_wanted() && !rules.settings().sandbox_off;
        if ["shell", "python"].iter().any(|tool| rules.block_on(tool, Class::Execute).is_none()) {
            undoable.prepare(rules.clone(), is_paused);
        }
        if undoable.journal.has_orphans()
            && stop.run_until_cancelled(undoable.prepared(rules, is_paused)).await.is_some()
            && let Err(problem) = ask_about_orphans(context, stop).await
        {
            keep::warn(context, problem.message);
        }
        let notes = undoable.journal.take_notes(context.gate.chat()).ok().flatten()?;
        Some(context.gate.blank(&notes).to_string())
    }

    /// What a card must say that undo does not cover.
    pub async fn caveat(&self, plan: &Plan) -> Vec<Preview> {
        let context = &self.context;
        let reach = Reach::of(&plan.effects, context);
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
        let Reach { kind: Some(kind), inside, writes_outside, .. } =
            Reach::of(&capability.plan().effects, context)
        else {
            return work.await;
        };
        let (chat, turn) = (context.gate.chat().to_owned(), self.turn.lock().id.clone());
        let id = origin.call().unwrap_or_default().to_owned();
        let call = Call { chat, turn, id, kind, paths: inside, writes_outside };
        let recording = match self.begin(&call, origin, stop).await {
            Ok(Ok(recording)) => recording,
            Ok(Err(refusal)) => return Output::failed(refusal),
            Err(problem) => {
                keep::warn(context, problem.message);
                return Output::failed(
                    "This did not run, because it could not have been undone. The user was told why.",
                );
            }
        };
        let mut keeper = None;
        if kind == CallKind::PausedCommand {
            let Ok(rules) = context.gate.rules() else { return Output::failed("The rules cannot be read.") };
            capability.set_keeper(
                keeper.insert(CommandKeeper::new(&context.undoable.journal, &call, rules)).clone(),
            );
        }
        let mut output = work.await;
        if let Err(problem) = self.finish(recording, keeper, call, origin, stop, &mut output).await {
            keep::warn(context, problem.message);
        }
        output
    }

    /// Opens the call's recording, or says for the model why the call does not start.
    async fn begin(
        &self,
        call: &Call,
        origin: &Origin,
        stop: &CancellationToken,
    ) -> Result<Result<Recording, String>, Problem> {
        let (undoable, rules) = (&self.context.undoable, self.context.gate.rules()?);
        let is_paused = call.kind == CallKind::PausedCommand;
        if call.kind.is_command()
            && stop.run_until_cancelled(undoable.prepared(rules.clone(), is_paused)).await.is_none()
        {
            return Ok(Err(Denial::Stopped.to_string()));
        }
        loop {
            let (call, now) = (call.clone(), rules.clone());
            let mut recording = undoable.with(move |journal| journal.begin(call, &now)).await?;
            let risks = std::mem::take(&mut recording.risks).without(&self.turn.lock().accepted);
            if risks == Risks::default() {
                return Ok(Ok(recording));
            }
            // What changes while the card waits is not the call's.
            let now = rules.clone();
            undoable.with(move |_| recording.finish(&now)).await?;
            if let Err(denial) = risks::ask(&risks, origin, &self.context, stop).await {
                let why = if risks.in_use.is_empty() {
                    "The disk is too full to keep files for undo."
                } else {
                    "Another program has a file open that this would change."
                };
                return Ok(Err(format!("{why} {denial}")));
            }
            let accepted = &mut self.turn.lock().accepted;
            accepted.in_use.extend(risks.in_use);
            accepted.without_room.extend(risks.without_room);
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
        let (undoable, rules) = (&context.undoable, context.gate.rules()?);
        let job = keeper.clone().filter(|keeper| keeper.is_running());
        let goes_on = job.is_some();
        if call.kind.is_command() {
            self.jobs.watch_after(&call, job, context).await?;
        }
        let finish = move |_: &journal::Journal| {
            let mut recorded = recording.finish(&rules)?;
            if let Some(keeper) = keeper {
                recorded.changes = if goes_on { keeper.changes() } else { keeper.finish() }?;
            }
            Ok(recorded)
        };
        let Recorded { mut changes, review, lost } = undoable.with(finish).await?;
        self.turn.lock().has_changes |= goes_on || !changes.is_empty();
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
        let (losses, changes) = undoable.with(describe).await?;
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
        let (undoable, chat) = (&context.undoable, context.gate.chat().to_owned());
        let describe = move |journal: &journal::Journal| {
            let Some(turn) = journal.turn(&chat, &turn.id)? else { return Ok(None) };
            whole(journal, &turn).map(|changes| Some((chat, changes)))
        };
        match undoable.with(describe).await {
            Ok(Some((chat, changes))) if changes.count > 0 => {
                context.gate.send(Event::TurnChanges { chat, changes })
            }
            Ok(_) => {}
            Err(problem) => keep::warn(context, problem.message),
        }
        undoable.in_background(|journal| journal.tidy());
    }

    /// Reviews the last that the chat's jobs wrote. They must have ended.
    pub async fn close(&self) {
        self.jobs.close(&self.context).await;
    }
}

async fn count_uncovered(context: &Context) -> Result<u64, Problem> {
    let (undoable, rules) = (&context.undoable, context.gate.rules()?);
    undoable.prepared(rules.clone(), false).await;
    undoable.with(move |journal| journal.uncovered(&rules)).await
}

async fn ask_about_orphans(context: &Context, stop: &CancellationToken) -> Result<(), Problem> {
    let rules = context.gate.rules()?;
    for review in context.undoable.with(move |journal| journal.unanswered(&rules)).await? {
        keep::ask_between_calls(review, context, stop).await?;
    }
    Ok(())
}
