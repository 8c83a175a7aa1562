//! Events and stored chats as session updates.

use agent_client_protocol::v1::schema::{
    Cost, CurrentModeUpdate, Notice, NoticeSeverity, SessionInfoUpdate, SessionUpdate, StopReason, ToolCall,
    ToolCallContent, ToolCallLocation, ToolCallStatus, ToolCallUpdate, ToolCallUpdateFields, UsageUpdate,
};
use catalogue::t;
use protocol::chats::{Item, Usage};
use protocol::undo::{ChangeSet, ShowDiff};
use protocol::{Event, Level, Step, StepEnd, TurnEnd};

use super::{Editor, content};
use crate::draw;
use crate::draw::fold::{FinishedStep, Update};

/// A call that changes more files than this shows no diffs.
const MOST_DIFFS: u32 = 50;

/// A call that has not ended.
#[derive(Default)]
pub(super) struct Call {
    diffs: Vec<ToolCallContent>,
}

/// The chat whose fold an event goes into, if it is one that a fold keeps track of.
fn folded_chat(event: &Event) -> Option<&str> {
    match event {
        Event::Text { chat, .. }
        | Event::TextVoid { chat }
        | Event::Reasoning { chat, .. }
        | Event::StepStarted { chat, .. }
        | Event::StepOutput { chat, .. }
        | Event::StepFinished { chat, .. }
        | Event::Usage { chat, .. }
        | Event::TurnFinished { chat, .. } => Some(chat),
        _ => None,
    }
}

impl Editor {
    pub(super) async fn show(&self, event: Event) {
        let Some(chat) = folded_chat(&event).map(str::to_owned) else { return self.show_other(event).await };
        let updates = self.state().folds.entry(chat.clone()).or_default().apply(event);
        for update in updates {
            match update {
                Update::Words(text) => self.replay(&chat, Item::Answer { text }),
                Update::WholeAnswer(_) => {}
                // The protocol has no way to take a chunk back.
                Update::VoidAnswer => self.quote(&chat, &t!("talk-answer-void")),
                Update::Reasoning(text) => self.replay(&chat, Item::Reasoning { text }),
                Update::StepStarted(step) => self.show_step(&chat, &step, ToolCallStatus::InProgress, None),
                Update::StepOutput(call) => self.show_output(&chat, call),
                Update::StepFinished(FinishedStep { step, end, note, result, .. }) => {
                    self.end_step(&chat, &step, end, note, &result)
                }
                Update::Other(event) => self.show_other(event).await,
            }
        }
    }

    async fn show_other(&self, event: Event) {
        match event {
            Event::CallChanges { chat, call, changes } => self.keep_diffs(&chat, call, changes).await,
            Event::Card(card) => self.ask(card),
            Event::CardClosed { chat, card, choice } => self.close_card(&chat, &card, choice),
            Event::Usage { chat, usage: Usage { context, window: Some(window), cost, .. } } => {
                let usage = UsageUpdate::new(context as u64, window as u64)
                    .cost(cost.map(|cost| Cost::new(cost, "USD")));
                self.update(&chat, SessionUpdate::UsageUpdate(usage));
            }
            Event::ChatChanged { chat, info } => {
                let mode = CurrentModeUpdate::new(super::sessions::mode_id(&info));
                self.update(&chat, SessionUpdate::CurrentModeUpdate(mode));
                self.update(
                    &chat,
                    SessionUpdate::SessionInfoUpdate(SessionInfoUpdate::new().title(info.title)),
                );
            }
            Event::Notice { chat, level, text } => {
                let chats =
                    chat.map_or_else(|| self.state().chats.keys().cloned().collect(), |chat| vec![chat]);
                chats.iter().for_each(|chat| self.notice(chat, level, &text));
            }
            Event::TurnFinished { chat, end, error, .. } => {
                let reason = match end {
                    TurnEnd::Stopped => StopReason::Cancelled,
                    TurnEnd::StepLimit => StopReason::MaxTurnRequests,
                    TurnEnd::Budget => StopReason::MaxTokens,
                    TurnEnd::Done | TurnEnd::Waiting | TurnEnd::Failed => StopReason::EndTurn,
                };
                self.end_prompt(&chat, error.map_or(Ok(reason), |error| Err(error.into())));
            }
            _ => {}
        }
    }

    pub(super) fn replay(&self, chat: &str, item: Item) {
        let chunk = |text: &str| content::chunk(draw::prose(text));
        match item {
            Item::User { text, .. } => self.update(chat, SessionUpdate::UserMessageChunk(chunk(&text))),
            Item::Answer { text } => self.update(chat, SessionUpdate::AgentMessageChunk(chunk(&text))),
            Item::Reasoning { text } => self.update(chat, SessionUpdate::AgentThoughtChunk(chunk(&text))),
            Item::Step { step, end: Some(end), note, result } => {
                self.end_step(chat, &step, end, note, &result)
            }
            Item::Notice { text } => self.quote(chat, &text),
            Item::Step { end: None, .. } | Item::Changes { .. } => {}
        }
    }

    pub(super) fn notice(&self, chat: &str, level: Level, text: &str) {
        if !self.state().shows_notices {
            return self.quote(chat, text);
        }
        let severity = if level == Level::Warning { NoticeSeverity::Warning } else { NoticeSeverity::Info };
        self.update(chat, SessionUpdate::Notice(Notice::new(severity, protocol::visible(text))));
    }

    /// Takes note of a call, and says whether this is the first word of it.
    pub(super) fn first_word_of(&self, call: &str) -> bool {
        let calls = &mut self.state().calls;
        !calls.contains_key(call) && calls.insert(call.to_owned(), Call::default()).is_none()
    }

    /// Snotra's own words, set apart within the answer.
    fn quote(&self, chat: &str, text: &str) {
        let quoted = format!("\n\n> {}\n\n", content::literal(text).replace('\n', "\n> "));
        self.update(chat, SessionUpdate::AgentMessageChunk(content::chunk(quoted)));
    }

    fn show_step(
        &self,
        chat: &str,
        step: &Step,
        status: ToolCallStatus,
        shown: Option<Vec<ToolCallContent>>,
    ) {
        let Ok(app) = self.app_of(chat) else { return };
        let paths = step.changes.iter().chain(&step.reads);
        let locations =
            Vec::from_iter(paths.map(|path| ToolCallLocation::new(content::absolute(&app, path))));
        // The protocol has no calls within calls.
        let title = if step.helper.is_some() { format!("↳ {}", step.title) } else { step.title.clone() };
        let update = if self.first_word_of(&step.call) {
            let call = ToolCall::new(step.call.clone(), title).kind(content::kind(&step.tool));
            SessionUpdate::ToolCall(
                call.status(status).locations(locations).content(shown.unwrap_or_default()),
            )
        } else {
            let fields = ToolCallUpdateFields::new().title(title).status(status).locations(locations);
            SessionUpdate::ToolCallUpdate(ToolCallUpdate::new(step.call.clone(), fields.content(shown)))
        };
        self.update(chat, update);
    }

    fn show_output(&self, chat: &str, call: String) {
        let lines = self
            .state()
            .folds
            .get(chat)
            .and_then(|fold| Some(fold.output_of(&call)?.lines()))
            .unwrap_or_default();
        let fields = ToolCallUpdateFields::new().content(vec![content::fenced("", &lines.join("\n"))]);
        self.update(chat, SessionUpdate::ToolCallUpdate(ToolCallUpdate::new(call, fields)));
    }

    async fn keep_diffs(&self, chat: &str, call: String, changes: ChangeSet) {
        let (Ok(app), true) = (self.app_of(chat), changes.count <= MOST_DIFFS) else { return };
        let request = ShowDiff { turn: Some(changes.turn), call: Some(call.clone()), ..ShowDiff::default() };
        // Without its diffs, the call still shows its result.
        let files = app.request(request).await.unwrap_or_default();
        if let Some(running) = self.state().calls.get_mut(&call) {
            running.diffs = files.iter().flat_map(|file| content::diffs(&app, file)).collect();
        }
    }

    fn end_step(&self, chat: &str, step: &Step, end: StepEnd, note: Option<String>, result: &str) {
        let mut shown = self
            .state()
            .calls
            .get_mut(&step.call)
            .map(|call| std::mem::take(&mut call.diffs))
            .unwrap_or_default();
        let changed_files = !shown.is_empty() && !step.changes.is_empty();
        shown.splice(0..0, step.code.iter().map(|code| content::fenced("", code)));
        match end {
            StepEnd::Done if changed_files => {}
            StepEnd::Done | StepEnd::Failed => shown.push(content::fenced("", result)),
            _ => shown.push(content::literal(&note.unwrap_or_else(|| draw::step::ending(end))).into()),
        }
        let status = if end == StepEnd::Done { ToolCallStatus::Completed } else { ToolCallStatus::Failed };
        self.show_step(chat, step, status, Some(shown));
        self.state().calls.remove(&step.call);
        if let Some(list) = step.todo.as_ref().filter(|_| end == StepEnd::Done) {
            self.update(chat, SessionUpdate::Plan(content::plan(list)));
        }
    }
}
