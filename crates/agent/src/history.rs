//! A chat's place in the store.

mod progress;
mod record;
mod tokens;

use std::ops::ControlFlow;
use std::sync::Arc;

use catalogue::t;
use chats::{NewEntry, Store, TurnLock};
use gate::Gate;
use protocol::models::ModelName;
use protocol::{Level, Problem};
use tools::{Fingerprints, SeenFiles};

use self::record::State;
pub use self::record::{ChatServer, Record, new_id};
use self::tokens::Tokens;
use crate::context::Context;
use crate::entry::Entry;

/// How many characters of the first message become the title.
const TITLE_LENGTH: usize = 60;

/// Adds what the user has sent in a stored chat to `messages`, the latest first, until there are `most`.
pub fn add_sent_messages(
    store: &Store,
    chat: &str,
    messages: &mut Vec<String>,
    most: usize,
) -> Result<(), Problem> {
    let add = |_, json: &str| {
        // Most entries are results, which are long.
        if json.starts_with(r#"{"user""#)
            && let Entry::User { text, .. } = Entry::read(json)
            && !messages.contains(&text)
        {
            messages.push(text);
        }
        if messages.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    store.read_back(chat, u64::MAX, add).map_err(problem)
}

/// What going back to an earlier message has taken out of a chat.
pub struct Rewound {
    /// The new chat that holds all that this one did.
    pub copy: String,
    /// The turns from that message on.
    pub turns: Vec<String>,
    /// The turn that had begun before the message, if it was typed while one ran.
    pub cut_turn: Option<String>,
}

/// Reads and writes one chat. Everything passes the chat's gate on its way in, and loses its keys there.
pub(crate) struct History {
    store: Arc<Store>,
    gate: Gate,
    seen: SeenFiles,
    record: Record,
    stored: bool,
}

impl History {
    pub(crate) fn new(store: Arc<Store>, gate: Gate, seen: SeenFiles, record: Record) -> Self {
        let history = Self { stored: !record.header.state.is_empty(), store, gate, seen, record };
        history.restore_restrictions();
        history
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn store(&self) -> Arc<Store> {
        self.store.clone()
    }

    /// Keeps other processes out, and catches up with what they have added.
    pub(crate) fn claim(&mut self) -> Result<TurnLock, Problem> {
        let lock = self.store.lock(self.record.id()).map_err(problem)?;
        self.catch_up()?;
        self.note_interruption()?;
        self.enter_orphans()?;
        if let Some(report) = self.store.take_repair_report() {
            self.gate.notice(Level::Warning, report);
        }
        Ok(lock)
    }

    /// Keeps a message that waits for its turn, so that it outlasts the process. Returns its number.
    pub(crate) fn keep_waiting(&self, mut message: Entry) -> Result<i64, Problem> {
        message.blank_keys(&self.gate);
        let json = serde_json::to_string(&message).map_err(problem)?;
        self.store.add_waiting(self.record.id(), &json).map_err(problem)
    }

    /// Forgets a waiting message, which has become an entry.
    pub(crate) fn forget_waiting(&self, number: i64) -> Result<(), Problem> {
        self.store.remove_waiting(number).map_err(problem)
    }

    /// Whether the store has messages that wait in this chat, in whichever process.
    pub(crate) fn has_waiting(&self) -> bool {
        self.stored && self.store.waiting(self.record.id()).is_ok_and(|waiting| !waiting.is_empty())
    }

    /// Enters the messages that waited in a process which has ended. The chat must be claimed.
    fn enter_orphans(&mut self) -> Result<(), Problem> {
        if !self.stored {
            return Ok(());
        }
        let waiting = self.store.waiting(self.record.id()).map_err(problem)?;
        for (number, json) in &waiting {
            self.add(&mut Entry::read(json))?;
            self.forget_waiting(*number)?;
        }
        if !waiting.is_empty() {
            self.add(&mut Entry::Notice { text: t!("chat-message-recovered") })?;
        }
        Ok(())
    }

    /// The position and id of each turn that the chat shows, once for each of its messages, the latest first.
    pub(crate) fn turns(&self) -> Result<Vec<(u64, String)>, Problem> {
        let mut found = Vec::new();
        self.read_back(u64::MAX, |position, entry| {
            match entry {
                Entry::User { turn, .. } | Entry::Resumed { turn, .. } => found.push((position, turn)),
                Entry::Edited { turns } => found.extend(turns.into_iter().map(|turn| (position, turn))),
                _ => {}
            }
            ControlFlow::Continue(())
        })?;
        Ok(found)
    }

    pub(crate) fn catch_up(&mut self) -> Result<(), Problem> {
        if self.stored {
            let Record { header, state } =
                Record::read(self.store.header(self.record.id()).map_err(problem)?)?;
            if header.state != self.record.header.state {
                let State { model, server, .. } = self.record.state.clone();
                self.record.state = State { model, server, ..state };
                self.restore_restrictions();
            }
            self.record.header = header;
        }
        Ok(())
    }

    fn restore_restrictions(&self) {
        self.gate.set_planning(self.record.state.planning);
        if let Some(provider) = &self.record.state.confided_to {
            self.gate.mark(provider.clone());
        }
    }

    /// Stores an entry, and with it the chat's mark. Returns its position.
    pub(crate) fn add(&mut self, entry: &mut Entry) -> Result<u64, Problem> {
        entry.blank_keys(&self.gate);
        if let (Entry::User { text, .. }, "") = (&*entry, self.record.header.title.as_str()) {
            self.rename(&text.clone())?;
        }
        self.note_state()?;
        let json = serde_json::to_string(entry).map_err(problem)?;
        self.store
            .append(&mut self.record.header, NewEntry { json: &json, words: entry.words() })
            .map_err(problem)?;
        self.stored = true;
        let position = self.record.header.length - 1;
        let files = match entry {
            Entry::Result(_) => self.seen.take_unsaved(),
            // The entries before a summary are not read again.
            Entry::Summary { .. } => self.seen.all(),
            _ => Fingerprints::new(),
        };
        if !files.is_empty() {
            self.add(&mut Entry::Seen { files })?;
        }
        Ok(position)
    }

    /// What is counted here is stored with the next entry.
    pub(crate) fn tokens(&mut self) -> &mut Tokens {
        &mut self.record.state.tokens
    }

    /// Stores the chat's mode, and `model` with its server if there is one, without waiting for the next entry.
    pub(crate) fn save(&mut self, model: Option<(ModelName, Option<ChatServer>)>) -> Result<(), Problem> {
        self.catch_up()?;
        if let Some((model, server)) = model {
            (self.record.state.model, self.record.state.server) = (model, server);
        }
        if self.stored {
            self.note_state()?;
            self.store.set_state(self.record.id(), &self.record.header.state).map_err(problem)?;
        }
        Ok(())
    }

    /// Notes where the chat's model is. It is stored with the next entry.
    pub(crate) fn stay_with(&mut self, server: ChatServer) {
        self.record.state.server = Some(server);
    }

    /// The scheme, host and port from which the chat's model gave the latest answer that says so.
    pub(crate) fn origin_of_answers(&self) -> Result<Option<String>, Problem> {
        let mut origin = None;
        self.read_back(u64::MAX, |_, entry| {
            let Entry::Answer(models::Answer { native: Some(native), .. }) = entry else {
                return ControlFlow::Continue(());
            };
            origin = native.origin_if_made_by(self.record.model()).map(str::to_owned);
            ControlFlow::Break(())
        })?;
        Ok(origin)
    }

    fn note_state(&mut self) -> Result<(), Problem> {
        let (chat, state) = (self.gate.state(), &mut self.record.state);
        (state.mode, state.planning) = (chat.mode, chat.planning);
        let hiding = self.gate.rules().map(|rules| rules.hiding_rules().to_vec()).unwrap_or_default();
        if self.stored {
            state.hiding_rules.retain(|rule| hiding.contains(rule));
        } else {
            state.hiding_rules = hiding;
        }
        state.confided_to = chat.marked.then_some(chat.provider);
        self.record.header.state = serde_json::to_string(state).map_err(problem)?;
        Ok(())
    }

    /// Makes the start of `text` the title.
    pub(crate) fn rename(&mut self, text: &str) -> Result<(), Problem> {
        let text = self.gate.without_keys(text);
        let mut letters = text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1);
        let mut title: String = letters.by_ref().take(TITLE_LENGTH).collect();
        title.extend(letters.next().map(|_| '…'));
        let title = protocol::visible_line(&title).into_owned();
        if self.stored {
            self.store.rename(self.record.id(), &title).map_err(problem)?;
        }
        self.record.header.title = title;
        Ok(())
    }

    /// Goes back to before the user's message at `position`. The chat as it was becomes one of its own.
    pub(crate) fn rewind(&mut self, position: u64) -> Result<Rewound, Problem> {
        let mut is_message = false;
        self.read_back(position + 1, |found, entry| {
            is_message = found == position && matches!(entry, Entry::User { .. });
            ControlFlow::Break(())
        })?;
        if !is_message {
            return Err(t!("chat-no-such-message").into());
        }
        let title = t!("chat-before-edit", title = &self.record.header.title);
        let (dropped, kept): (Vec<_>, Vec<_>) =
            self.turns()?.into_iter().partition(|(at, _)| *at >= position);
        let turns = Vec::from_iter(dropped.into_iter().map(|(_, turn)| turn));
        let cut_turn = kept.into_iter().map(|(_, turn)| turn).find(|turn| turns.contains(turn));
        let (copy, mut state) = (new_id(), self.record.state.clone());
        state.origins.push(self.record.id().to_owned());
        self.store.rewind(self.record.id(), position, &copy, &title).map_err(problem)?;
        self.store.set_state(&copy, &serde_json::to_string(&state).map_err(problem)?).map_err(problem)?;
        self.catch_up()?;
        Ok(Rewound { copy, turns, cut_turn })
    }

    /// Removes the chat from the store.
    pub(crate) fn delete(&mut self) -> Result<(), Problem> {
        let _claimed = self.store.lock(self.record.id()).map_err(problem)?;
        if self.stored { self.store.delete(self.record.id()).map_err(problem) } else { Ok(()) }
    }

    /// What the model sees of the chat; the tools learn which files it has read. Entries that a summary has replaced are not even read.
    pub(crate) fn context(&self) -> Result<Context, Problem> {
        let (mut entries, mut trims, mut first) = (Vec::new(), Vec::new(), 0);
        let mut seen = Fingerprints::new();
        self.read_back(u64::MAX, |position, mut entry| {
            match &mut entry {
                Entry::Seen { files } => {
                    for (path, fingerprint) in std::mem::take(files) {
                        seen.entry(path).or_insert(fingerprint);
                    }
                }
                Entry::Helper { .. } if position > first => return ControlFlow::Continue(()),
                Entry::Summary { before, .. } => first = first.max(*before),
                Entry::Trimmed { before, keep } => trims.push((*before, *keep)),
                // At once, or all the results would be in memory together at their full size.
                Entry::Result(outcome) => {
                    trims
                        .iter()
                        .filter(|(before, _)| position < *before)
                        .for_each(|(_, keep)| outcome.trim(*keep));
                }
                _ => {}
            }
            entries.push((position, entry));
            if position <= first { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        self.seen.restore(seen);
        let mut context = Context::default();
        entries.into_iter().rev().for_each(|(position, entry)| context.apply(position, entry));
        Ok(context)
    }

    /// Shows `visit` the entries before `end`, the latest first.
    pub(crate) fn read_back(
        &self,
        end: u64,
        mut visit: impl FnMut(u64, Entry) -> ControlFlow<()>,
    ) -> Result<(), Problem> {
        if !self.stored {
            return Ok(());
        }
        self.store
            .read_back(self.record.id(), end, |position, json| visit(position, Entry::read(json)))
            .map_err(problem)
    }
}

fn problem(error: impl ToString) -> Problem {
    error.to_string().into()
}
