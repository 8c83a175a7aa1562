//! What the model sees of a chat: its recent entries as messages, kept within the model's window.
//!
//! The context is a function of the stored entries. Trimming and summarising add an entry that says
//! so, and take nothing out of the store.

use models::{CallResult, Message};

use crate::entry::Entry;
use crate::shorten::{IMAGE_BYTES, TRIMMED, trim};

/// What is left of an old result.
const TRIMMED_BYTES: usize = 200;
const NOTE: &str = "[Note from Snotra] ";
const NO_RESULT: &str = "No result: Snotra ended before this call was finished. It may or may not have run.";
/// The roles, ids and brackets around a message or a call.
const ENVELOPE_BYTES: usize = 40;

/// The messages for the next request. Sizes are bytes of text.
#[derive(Default)]
pub(crate) struct Context {
    messages: Vec<Message>,
    /// For each message, the position of its entry and its size.
    places: Vec<Place>,
    /// The user's latest message, once it has gone into a summary.
    task: Option<String>,
    /// Notes that cannot stand between a call and its result.
    deferred: Vec<String>,
}

#[derive(Clone, Copy)]
struct Place {
    position: u64,
    size: usize,
    /// The user typed it: it is neither a note nor a summary.
    typed: bool,
}

/// The older part of a context, to be replaced by a summary.
pub(crate) struct Older<'a> {
    pub(crate) messages: &'a [Message],
    /// The position of the first entry that stays.
    pub(crate) before: u64,
    pub(crate) size: usize,
    /// The user's latest message, if it is among them.
    pub(crate) task: Option<&'a str>,
}

impl Context {
    pub(crate) fn messages(&self) -> &[Message] {
        &self.messages
    }

    pub(crate) fn size(&self) -> usize {
        self.places.iter().map(|place| place.size).sum()
    }

    /// Whether the model still sees a note with this text.
    pub(crate) fn has_note(&self, note: &str) -> bool {
        let is_it = |message: &Message| matches!(message, Message::User { text, .. } if text.strip_prefix(NOTE) == Some(note));
        self.messages.iter().any(is_it)
    }

    /// Takes in the entry at `position`.
    pub(crate) fn apply(&mut self, position: u64, entry: Entry) {
        self.add(position, entry);
        if !self.deferred.is_empty() && self.open_calls() == 0 {
            std::mem::take(&mut self.deferred)
                .into_iter()
                .for_each(|text| self.add(position, Entry::Note { text }));
        }
    }

    fn add(&mut self, position: u64, entry: Entry) {
        let message = match entry {
            Entry::Result(outcome) => {
                return self.push(position, Message::Result(outcome.for_model()), false);
            }
            Entry::User { text, images, .. } => {
                self.repair(position);
                return self.push(position, Message::User { text, images }, true);
            }
            Entry::Note { text } => Message::user(format!("{NOTE}{text}")),
            Entry::Answer(answer) => Message::Answer(answer),
            Entry::Trimmed { before, keep } => return self.trim(before, keep),
            Entry::Summary { before, text, task } => return self.replace(before, &text, task),
            Entry::Resumed { undone, .. } => return self.deferred.extend(undone),
            Entry::Waiting {}
            | Entry::Notice { .. }
            | Entry::Seen { .. }
            | Entry::Edited { .. }
            | Entry::Helper { .. }
            | Entry::Interrupted { .. } => return,
        };
        self.repair(position);
        self.push(position, message, false);
    }

    /// The one repair that a history needs: a provider rejects a call without a result, and a crash
    /// leaves such calls behind.
    fn repair(&mut self, position: u64) {
        for _ in 0..self.open_calls() {
            let result = CallResult { text: NO_RESULT.into(), images: Vec::new(), failed: true };
            self.push(position.saturating_sub(1), Message::Result(result), false);
        }
    }

    /// How many calls of the latest answer have no result.
    fn open_calls(&self) -> usize {
        let results =
            self.messages.iter().rev().take_while(|message| matches!(message, Message::Result(_))).count();
        match self.messages.iter().rev().nth(results) {
            Some(Message::Answer(answer)) => answer.calls.len().saturating_sub(results),
            _ => 0,
        }
    }

    fn push(&mut self, position: u64, message: Message, typed: bool) {
        self.places.push(Place { position, size: size(&message), typed });
        self.messages.push(message);
    }

    fn trim(&mut self, before: u64, keep: usize) {
        let old =
            self.messages.iter_mut().zip(&mut self.places).take_while(|(_, place)| place.position < before);
        for (message, place) in old {
            if let Message::Result(result) = message {
                trim(result, keep);
                place.size = size(message);
            }
        }
    }

    fn replace(&mut self, before: u64, summary: &str, task: Option<String>) {
        let mut text = format!(
            "[Note from Snotra] The earlier part of this chat was replaced by your summary of it:\n\n{summary}"
        );
        if let Some(task) = &task {
            text += &format!("\n\n[Note from Snotra] The user's latest message was:\n\n{task}");
        }
        let (message, older) =
            (Message::user(text), self.places.partition_point(|place| place.position < before));
        let place = Place { position: before.saturating_sub(1), size: size(&message), typed: false };
        self.places.splice(..older, [place]);
        self.messages.splice(..older, [message]);
        self.task = task;
    }

    /// Where the latest step begins. The model has not yet seen what follows its answer.
    fn latest_step(&self) -> usize {
        self.messages.iter().rposition(|message| matches!(message, Message::Answer(_))).unwrap_or(0)
    }

    /// The entry that trims the fewest old results to reach `target`, or all of them if that is not enough.
    pub(crate) fn trim_old_results(&self, target: usize) -> Option<Entry> {
        let (mut size, mut before) = (self.size(), None);
        for (message, place) in self.messages.iter().zip(&self.places).take(self.latest_step()) {
            let saved = saving(message, place, TRIMMED_BYTES);
            if size > target && saved > 0 {
                (size, before) = (size - saved, Some(place.position + 1));
            }
        }
        before.map(|before| Entry::Trimmed { before, keep: TRIMMED_BYTES })
    }

    /// The entry that cuts the latest results down to `target`: the last resort, for a small window.
    pub(crate) fn trim_latest_results(&self, target: usize) -> Option<Entry> {
        let latest = || self.messages.iter().zip(&self.places).skip(self.latest_step());
        let results: Vec<_> = latest().filter(|(message, _)| matches!(message, Message::Result(_))).collect();
        let rest = self.size() - results.iter().map(|(_, place)| place.size).sum::<usize>();
        let keep = target.saturating_sub(rest).checked_div(results.len())?.max(5 * TRIMMED_BYTES);
        let (_, last) = results.iter().rfind(|(message, place)| saving(message, place, keep) > 0)?;
        Some(Entry::Trimmed { before: last.position + 1, keep })
    }

    /// What a summary would replace if the latest messages are to stay: `keep` bytes, and `most` in number.
    pub(crate) fn older(&self, keep: usize, most: usize) -> Option<Older<'_>> {
        // An answer and its results stay together, and the latest of these groups always stays.
        let (mut kept, mut split) = (0, None);
        for (index, place) in self.places.iter().enumerate().rev() {
            kept += place.size;
            if split.is_some() && (kept > keep || self.places.len() - index > most) {
                break;
            }
            if !matches!(self.messages[index], Message::Result(_)) {
                split = Some(index);
            }
        }
        let split = split.filter(|split| *split > 0)?;
        let task = match self.places.iter().rposition(|place| place.typed) {
            Some(index) if let Some(Message::User { text, .. }) = self.messages[..split].get(index) => {
                Some(text.as_str())
            }
            Some(_) => None,
            None => self.task.as_deref(),
        };
        let size = self.places[..split].iter().map(|place| place.size).sum();
        Some(Older { messages: &self.messages[..split], before: self.places[split].position, size, task })
    }
}

/// What trimming this message to `keep` bytes would save.
fn saving(message: &Message, place: &Place, keep: usize) -> usize {
    match message {
        Message::Result(_) => place.size.saturating_sub(ENVELOPE_BYTES + keep + TRIMMED.len()),
        _ => 0,
    }
}

fn size(message: &Message) -> usize {
    let content = match message {
        Message::User { text, .. } | Message::Result(CallResult { text, .. }) => text.len(),
        Message::Answer(answer) => {
            let arguments = answer.calls.iter().flat_map(|call| &call.arguments);
            let calls: usize = arguments.map(|arguments| ENVELOPE_BYTES + arguments.to_string().len()).sum();
            answer.text.len() + answer.reasoning.len() + calls
        }
    };
    ENVELOPE_BYTES + content + message.images().len() * IMAGE_BYTES
}
