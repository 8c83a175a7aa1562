//! The loop: ask the model, put each of its calls to the gate, and go on until it makes none.

mod attempts;
mod errand;
mod helper;
mod hooks;
mod resume;
mod together;

use std::collections::VecDeque;

use catalogue::t;
use gate::{Admissions, BadCall, Call, Permit, Proposal, Ran, Screened};
use models::{Answer, Ending, Failure, Progress, Request, Tool};
use parking_lot::Mutex;
use protocol::{Event, Level, Problem, StepEnd, TurnEnd};
use tokio_util::sync::CancellationToken;
use tools::{AgentWork, Toolbox, Work};

use self::attempts::Attempts;
use crate::context::Context;
use crate::entry::{Entry, Outcome, call_id};
use crate::instructions::Subfolders;
use crate::repeats::Repeats;
use crate::room::{Remedy, Room, Shrinking};
use crate::{Brief, Chat, Errand, prompt, recall, summary, transcript};

const MALFORMED: &str = "The arguments were cut off or are no JSON object, so nothing ran. \
                         Send the call again; if it was long, split the work into smaller calls.";

/// The calls in one answer that are run. Nobody can judge more cards at once.
const MOST_CALLS: usize = 128;

/// How often one request is made smaller because the provider found it too long.
const MOST_SHRINKS: u32 = 4;

/// One agent at work: the chat's own, or one of its helpers.
struct Turn<'a> {
    chat: &'a Chat,
    /// For a helper: the call that it works for.
    helper: Option<&'a str>,
    tools: &'a Toolbox,
    room: &'a Mutex<Room>,
    id: &'a str,
    brief: &'a Brief,
    stop: &'a CancellationToken,
    admissions: Admissions,
    context: Context,
    system: String,
    subfolders: Subfolders,
    repeats: Repeats,
    hooks: hooks::Hooks,
}

/// Runs the turn `id` on the messages that wait in `chat`.
pub(crate) async fn run(
    chat: &Chat,
    id: &str,
    brief: &Brief,
    stop: &CancellationToken,
) -> Result<TurnEnd, Problem> {
    chat.gate().begin_turn(stop);
    match run_until_stopped(chat, id, brief, stop).await? {
        TurnEnd::Stopped if chat.gate().is_waiting() => {
            chat.history.lock().add(&mut Entry::Waiting {}).map(|_| TurnEnd::Waiting)
        }
        end => Ok(end),
    }
}

async fn run_until_stopped(
    chat: &Chat,
    id: &str,
    brief: &Brief,
    stop: &CancellationToken,
) -> Result<TurnEnd, Problem> {
    let undone = chat.tools.begin_turn(id, stop).await;
    for text in chat.tools.jobs().take_endings() {
        chat.history.lock().add(&mut Entry::Note { text })?;
    }
    let messages = chat.take_waiting(stop);
    let opening = match brief.errand {
        Some(Errand::Resume) => Some(Entry::Resumed { turn: id.to_owned(), undone }),
        _ => undone.map(|text| Entry::Note { text }),
    };
    opening.map(|mut entry| chat.history.lock().add(&mut entry)).transpose()?;
    let count = chat.enter(id, messages)?.len();
    let context = chat.history.lock().context()?;

    let admissions = Admissions::new(chat.gate().clone());
    let mut turn = Turn {
        chat,
        helper: None,
        tools: &chat.tools,
        room: &chat.room,
        id,
        brief,
        stop,
        admissions,
        context,
        system: String::new(),
        subfolders: Subfolders::default(),
        repeats: Repeats::default(),
        hooks: hooks::Hooks::default(),
    };
    if chat.gate().hand_over(brief.provider.clone(), stop).await.is_err() {
        if !chat.gate().is_waiting() {
            turn.notice(t!("turn-not-handed-over", provider = brief.provider.to_string()))?;
        }
        return Ok(TurnEnd::Stopped);
    }
    if let Some(errand @ (Errand::Compact(_) | Errand::Command(_))) = &brief.errand {
        let end = turn.run_errand(errand).await?;
        // A message that came while the turn was being set up still wants its answer.
        if end != TurnEnd::Done || count <= usize::from(matches!(errand, Errand::Command(_))) {
            return Ok(end);
        }
    }
    chat.tools.set_has_earlier_chats(recall::has_earlier_chats(chat));
    turn.system = prompt::system(chat, stop).await;
    if let Some(Errand::Resume) = brief.errand {
        return turn.resume().await;
    }
    turn.steps().await
}

impl Turn<'_> {
    async fn steps(&mut self) -> Result<TurnEnd, Problem> {
        let mut steps = 0;
        loop {
            if !self.chat.may_spend(self.brief, self.stop).await? {
                if self.stop.is_cancelled() {
                    return Ok(TurnEnd::Stopped);
                }
                return self.notice(t!("budget-ended")).map(|()| TurnEnd::Budget);
            }
            let Some(answer) = self.stop.run_until_cancelled(self.answer()).await else {
                return self.keep_unfinished_answer();
            };
            let mut answer = answer?;
            let count = answer.calls.len();
            if count > MOST_CALLS {
                // One call is kept to carry the result. The others would only fill the context and the screen.
                answer.calls.truncate(1);
                answer.native = None;
            }
            let calls = self.keep_answer(answer)?;
            let may_go_on = match &calls[..] {
                [first] if count > MOST_CALLS => self.ask_to_split(first, count).await.map(|()| true)?,
                calls => self.run_calls(calls).await?,
            };
            steps += 1;

            if self.stop.is_cancelled() {
                return Ok(TurnEnd::Stopped);
            }
            let folder = self.tools.folder();
            if !calls.is_empty() && !folder.is_in_place() {
                return Err(t!("folder-gone", path = folder.path().display().to_string()).into());
            }
            let heard_more = self.take_messages()? || calls.is_empty() && self.is_kept_going().await?;
            if !heard_more && (calls.is_empty() || !may_go_on) {
                return Ok(TurnEnd::Done);
            }
            if !self.is_within_limit(steps).await {
                return Ok(if self.stop.is_cancelled() { TurnEnd::Stopped } else { TurnEnd::StepLimit });
            }
        }
    }

    /// One call, from the model to the model.
    async fn run_call(&self, call: &Call) -> Screened {
        let permit = self.admit(call).await;
        let ran = self.run_admitted(call, permit).await;
        self.screen(call, ran).await
    }

    async fn admit(&self, call: &Call) -> Result<Permit<Work>, Screened> {
        let plan = || async {
            if is_malformed(call) { Err(BadCall(MALFORMED.into())) } else { self.tools.plan(call).await }
        };
        self.hooks_before(call).await?;
        self.admissions.admit(call, plan, self.stop).await
    }

    async fn run_admitted(
        &self,
        call: &Call,
        permit: Result<Permit<Work>, Screened>,
    ) -> Result<Ran, Screened> {
        let permit = permit?;
        let own_work = |work| match work {
            AgentWork::Delegate(delegation) => self.delegate(call, delegation),
            AgentWork::Recall(query) => Box::pin(recall::search(self.chat, query)),
        };
        let does_more_than_read =
            permit.plan().effects.iter().any(|effect| !matches!(effect, policy::Effect::Read(_)));
        if does_more_than_read && self.helper.is_none() {
            // If this cannot be stored, neither can the result, and that ends the turn with the cause.
            let _ = self.chat.history.lock().begin_call(permit.step());
        }
        Ok(self.tools.run(permit, self.stop, own_work).await)
    }

    async fn screen(&self, call: &Call, ran: Result<Ran, Screened>) -> Screened {
        match ran {
            Ok(output) => {
                let result = self.chat.gate().screen(output, self.stop).await;
                self.hooks_after(call, &result).await;
                result
            }
            Err(refusal) => refusal,
        }
    }

    /// Gives each call a result, in order. It is false once the model has repeated a denied call.
    async fn run_calls(&mut self, calls: &[Call]) -> Result<bool, Problem> {
        let unasked = self.stop.run_until_cancelled(self.announce(calls)).await.unwrap_or_default();
        let (mut may_go_on, mut ready) = (true, VecDeque::new());
        let was_planning = self.chat.gate().is_planning();
        for (index, call) in calls.iter().enumerate() {
            let skipped = self.stop.is_cancelled() || !may_go_on;
            if !skipped && ready.is_empty() {
                ready = self.run_together(&calls[index..], &unasked).await;
            }
            let result = match ready.pop_front() {
                Some(result) => result,
                None if skipped => self.chat.gate().skip(call),
                None => self.run_call(call).await,
            };
            if self.chat.gate().is_waiting_to_run(call) {
                return Ok(false);
            }
            may_go_on &= !result.ends_turn();
            if result.end() == StepEnd::Done {
                self.subfolders.touch(result.step());
            }
            self.chat.charge_call(self.brief, &result);
            let remark = self.repeats.remark(call, result.text());
            self.keep(Entry::Result(Outcome::from(&result).with_remark(remark)))?;
        }
        if was_planning && !self.chat.gate().is_planning() {
            self.chat.tell(Event::ChatChanged { chat: self.chat.id(), info: self.chat.info() });
            // No MCP server was started while the chat was planning.
            self.tools.prepare(self.stop).await;
        }
        self.keep_notes()?;
        for text in self.subfolders.notes(&self.chat.tools, &self.chat.instructions, self.stop).await {
            if !self.context.has_note(&text) {
                self.keep(Entry::Note { text })?;
            }
        }
        Ok(may_go_on)
    }

    /// Gives the first of too many calls the result that stands for all.
    async fn ask_to_split(&mut self, first: &Call, count: usize) -> Result<(), Problem> {
        let how = format!(
            "Too many calls: this answer made {count}, so none of them ran. Split them into answers of at most \
             {MOST_CALLS} calls. move_file and delete_file take many paths in one call."
        );
        self.notice(t!("turn-too-many-calls", count = count))?;
        let plan = || std::future::ready(Err::<Proposal<()>, _>(BadCall(how.clone())));
        match self.admissions.admit(first, plan, self.stop).await {
            Ok(_) => Ok(()),
            Err(result) => self.keep(Entry::Result((&result).into())),
        }
    }

    /// Asks the model, with the tools as they are now and as much of the chat as fits.
    async fn answer(&mut self) -> Result<Answer, Problem> {
        let offered = self.tools.offered().await.into_iter();
        let tools = Vec::from_iter(offered.map(|tool| Tool {
            name: tool.name,
            description: tool.description,
            parameters: tool.parameters,
        }));
        let system = self.system.clone() + if self.chat.gate().is_planning() { prompt::PLANNING } else { "" };
        let fixed = prompt::size(&system, &tools);
        // Finding out the window may take a request, and a first message cannot be made smaller anyway.
        if self.context.messages().len() > 1 {
            let window = self.brief.model.context_size().await;
            let shrinking = self.room.lock().before_request(window, fixed, &self.context);
            self.shrink(shrinking).await?;
        }
        let (mut shrinks, mut refused) = (0, None);
        loop {
            let request = Request { system: &system, messages: self.context.messages(), tools: &tools };
            let mut attempts = Attempts::new(self.chat, self.brief, fixed + self.context.size());
            let mut follow = |progress: Progress<'_>| {
                attempts.follow(progress);
                self.show(progress);
            };
            let answer = self.brief.model.answer(request, &mut follow).await;
            *self.chat.arriving.lock() = Answer::default();
            let error = match answer {
                Ok(answer) => {
                    attempts.succeed();
                    self.room.lock().learn(fixed + self.context.size(), answer.usage.input, refused);
                    let bytes = fixed + self.context.size() + answer.text.len() + answer.reasoning.len();
                    self.chat.charge_answer(self.brief, answer.usage, bytes);
                    return Ok(answer);
                }
                Err(error) => error,
            };
            attempts.fail(error.failure);
            (shrinks, refused) = (shrinks + 1, Some(fixed + self.context.size()));
            let may_shrink = error.failure == Failure::TooLong && shrinks <= MOST_SHRINKS;
            if !may_shrink || !self.shrink(Some(Shrinking::by_half(&self.context))).await? {
                return Err(error.to_string().into());
            }
        }
    }

    /// Makes the context smaller, and says whether that was possible.
    async fn shrink(&mut self, shrinking: Option<Shrinking>) -> Result<bool, Problem> {
        let Some(mut shrinking) = shrinking else { return Ok(false) };
        let mut shrunk = false;
        while let Some(remedy) = shrinking.next(&self.context) {
            let entry = match remedy {
                Remedy::Trim(entry) => *entry,
                Remedy::Summarise(older, room) => {
                    self.chat.notice(Level::Info, t!("context-summarising"));
                    let bytes = older.size.min(room);
                    let (entry, usage) = summary::write(&*self.brief.model, older, room, "").await?;
                    self.chat.charge_answer(self.brief, usage, bytes);
                    self.count(usage);
                    entry
                }
            };
            transcript::notice_of(&entry).into_iter().for_each(|text| self.chat.notice(Level::Info, text));
            self.keep(entry)?;
            shrunk = true;
        }
        Ok(shrunk)
    }

    fn show(&self, progress: Progress<'_>) {
        let (chat, mut arriving) = (self.chat.id(), self.chat.arriving.lock());
        match progress {
            Progress::Text(_) | Progress::Reasoning(_) if self.helper.is_some() => {}
            Progress::Text(text) => {
                arriving.text += text;
                self.chat.tell(Event::Text { chat, text: text.to_owned() });
            }
            Progress::Reasoning(text) => {
                arriving.reasoning += text;
                self.chat.tell(Event::Reasoning { chat, text: text.to_owned() });
            }
            Progress::Retry { error, .. } if error.failure == Failure::Image => {
                let why = self.chat.gate().without_keys(&error.detail);
                self.chat.notice(Level::Warning, t!("turn-without-images", why = why));
            }
            // Nothing that the user sees is lost, and there is no wait.
            Progress::Retry { error, .. } if error.failure == Failure::Signature => {}
            Progress::Retry { error, wait } => {
                if !std::mem::take(&mut *arriving).text.is_empty() {
                    self.chat.tell(Event::TextVoid { chat });
                }
                if error.failure == Failure::CallAsText {
                    return self.chat.notice(Level::Info, t!("turn-call-as-text"));
                }
                let why = if error.detail.is_empty() { error.server.clone() } else { error.detail.clone() };
                let why = self.chat.gate().without_keys(&why).into_owned();
                self.chat
                    .notice(Level::Info, t!("turn-retry", why = why, seconds = wait.as_secs_f64().ceil()));
            }
        }
    }

    /// Stores an answer, and returns its calls as the model made them.
    fn keep_answer(&mut self, answer: Answer) -> Result<Vec<Call>, Problem> {
        self.count(answer.usage);
        let record = self.chat.record();
        let calls = Vec::from_iter(answer.calls.iter().enumerate().map(|(index, call)| Call {
            id: call_id(self.id, record.length(), index),
            tool: call.tool.clone(),
            arguments: call.arguments.as_ref().map(ToString::to_string).unwrap_or_default(),
        }));
        let (is_empty, ending) = (answer.text.trim().is_empty() && calls.is_empty(), answer.ending);
        if !is_empty {
            self.keep(Entry::Answer(answer))?;
        }
        match ending {
            Ending::CutOff if calls.is_empty() => self.notice(t!("turn-cut-off"))?,
            _ if is_empty => self.notice(t!("turn-empty-answer"))?,
            _ => {}
        }
        self.chat
            .tell(Event::Usage { chat: self.chat.id(), usage: record.usage(self.chat.room.lock().window()) });
        Ok(calls)
    }

    /// The user has read what came before the stop, so the model must know of it too.
    fn keep_unfinished_answer(&mut self) -> Result<TurnEnd, Problem> {
        let answer = std::mem::take(&mut *self.chat.arriving.lock());
        if !answer.text.trim().is_empty() {
            self.keep(Entry::Answer(Answer { ending: Ending::CutOff, ..answer }))?;
        }
        Ok(TurnEnd::Stopped)
    }

    /// Takes in what the user has written meanwhile, and says whether there was anything.
    fn take_messages(&mut self) -> Result<bool, Problem> {
        if self.helper.is_some() {
            return Ok(false);
        }
        let entered = self.chat.enter(self.id, self.chat.take_waiting(self.stop))?;
        let any = !entered.is_empty();
        entered.into_iter().for_each(|(position, entry)| self.context.apply(position, entry));
        Ok(any)
    }

    async fn is_within_limit(&self, steps: u32) -> bool {
        let about = format!("steps at {}", self.chat.record().length());
        !self.brief.step_limit.is_some_and(|limit| steps.is_multiple_of(limit))
            || self.chat.gate().ask(about, &t!("turn-step-limit", steps = steps), self.stop).await
    }

    fn notice(&mut self, text: String) -> Result<(), Problem> {
        self.chat.notice(Level::Warning, text.clone());
        self.keep(Entry::Notice { text })
    }

    fn count(&self, usage: models::Usage) {
        let mut history = self.chat.history.lock();
        if self.helper.is_some() {
            history.tokens().count_for_helper(usage)
        } else {
            history.tokens().count(usage)
        }
    }

    fn keep(&mut self, mut entry: Entry) -> Result<(), Problem> {
        if let Some(call) = self.helper {
            return self.keep_for_helper(call, entry);
        }
        let position = self.chat.history.lock().add(&mut entry)?;
        self.context.apply(position, entry);
        Ok(())
    }
}

fn is_malformed(call: &Call) -> bool {
    call.arguments.is_empty()
}
