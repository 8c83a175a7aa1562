//! One open chat: its history, its tools and the messages that wait.

mod composing;
mod spending;

use std::sync::Arc;

use catalogue::t;
use chats::{Store, TurnLock};
use futures::FutureExt;
use gate::Gate;
use models::Image;
use parking_lot::Mutex;
use policy::Mode;
use protocol::chats::{ChatInfo, ChatView};
use protocol::models::ModelName;
use protocol::undo::ChangeSet;
use protocol::{Event, Level, Problem};
use tokio_util::sync::CancellationToken;
use tools::Toolbox;

use crate::entry::Entry;
use crate::history::{ChatServer, History, Record, Rewound};
use crate::instructions::Instructions;
use crate::room::Room;
use crate::{Brief, markdown, transcript};

/// A chat that is open in this process.
pub struct Chat {
    pub(crate) tools: Arc<Toolbox>,
    pub(crate) history: Mutex<History>,
    pub(crate) room: Mutex<Room>,
    pub(crate) instructions: Instructions,
    /// What has arrived of the answer that is on its way.
    pub(crate) arriving: Mutex<models::Answer>,
    pub(crate) inbox: Mutex<Inbox>,
}

#[derive(Default)]
pub(crate) struct Inbox {
    pub waiting: Vec<Waiting>,
    /// Set while a waiting message wants an answer. A stop takes that wish back, but not the message.
    pub next: Option<Brief>,
    pub running: Option<Running>,
    /// Whether the user has left the chat since the last message.
    pub is_left: bool,
    /// Whether it is Snotra's end that stops the turn, and not the user.
    pub is_closing: bool,
}

/// A message that no turn has taken up yet.
pub(crate) struct Waiting {
    pub text: String,
    pub images: Vec<Image>,
    /// Its number in the store. The first message of a new chat has none.
    pub kept: Option<i64>,
    /// Whether it came while a turn was running.
    pub is_queued: bool,
}

pub(crate) struct Running {
    pub stop: CancellationToken,
    /// Cancelled when no further turn follows.
    pub idle: CancellationToken,
    pub _claim: TurnLock,
}

impl Chat {
    /// Opens a chat, new or stored, with its tools.
    pub fn new(record: Record, tools: Arc<Toolbox>, store: Arc<Store>) -> Arc<Self> {
        Arc::new(Self {
            history: Mutex::new(History::new(store, tools.gate().clone(), tools.seen().clone(), record)),
            room: Mutex::default(),
            instructions: Instructions::default(),
            arriving: Mutex::default(),
            inbox: Mutex::default(),
            tools,
        })
    }

    /// Its tools, with its jobs.
    pub fn tools(&self) -> &Toolbox {
        &self.tools
    }

    /// Whether its folder is still where it was when the chat was opened.
    pub fn is_in_place(&self) -> bool {
        self.tools.folder().is_in_place()
    }

    /// What is stored of it but its entries.
    pub fn record(&self) -> Record {
        self.history.lock().record().clone()
    }

    /// The chat as a line in a list.
    pub fn info(&self) -> ChatInfo {
        let running = self.inbox.lock().running.is_some();
        let state = self.gate().state();
        ChatInfo { planning: state.planning, ..self.record().info(state.mode, running) }
    }

    /// The chat with all that has happened in it. `changes` are those of its turns.
    pub fn view(&self, changes: Vec<ChangeSet>) -> Result<ChatView, Problem> {
        {
            let (inbox, mut history) = (self.inbox.lock(), self.history.lock());
            history.catch_up()?;
            if inbox.running.is_none() && (history.has_waiting() || history.is_abandoned()) {
                // Claiming enters them. If it fails, another process is at work in the chat, and will.
                let _ = history.claim();
            }
        }
        let (info, cards) = (self.info(), self.gate().cards());
        let running = info.running.then(|| self.arriving.lock().clone());
        let items = transcript::items(&self.history.lock(), self.gate(), changes, running, &cards)?;
        let queued = self.queued();
        Ok(ChatView { usage: self.record().usage(self.room.lock().window()), info, items, cards, queued })
    }

    /// The whole result of a call, once it is stored.
    pub fn result_of(&self, call: &str) -> Result<Option<String>, Problem> {
        transcript::result_of(&self.history.lock(), call)
    }

    /// The chat as a Markdown document.
    pub fn export(&self, changes: Vec<ChangeSet>) -> Result<String, Problem> {
        self.view(changes).map(|view| markdown::document(&view))
    }

    /// Goes back to before the user's message at `position`. The chat as it was becomes one of its own.
    pub fn rewind(&self, position: u64) -> Result<Rewound, Problem> {
        self.between_turns(|history| history.rewind(position))
    }

    /// Keeps the changes of `turns`, which a rewind has dropped, in sight, with a `note` for the model.
    pub fn note_edit(&self, turns: Vec<String>, note: Option<String>) -> Result<(), Problem> {
        self.between_turns(|history| {
            history.add(&mut Entry::Edited { turns })?;
            note.map(|text| history.add(&mut Entry::Note { text })).transpose().map(drop)
        })
    }

    /// The ids of the turns that it shows.
    pub fn turns(&self) -> Result<Vec<String>, Problem> {
        Ok(self.history.lock().turns()?.into_iter().map(|(_, turn)| turn).collect())
    }

    fn between_turns<T>(&self, work: impl FnOnce(&mut History) -> Result<T, Problem>) -> Result<T, Problem> {
        let (inbox, mut history) = (self.inbox.lock(), self.history.lock());
        if inbox.running.is_some() {
            return Err(t!("chat-edit-while-running").into());
        }
        let _claim = history.claim()?;
        work(&mut history)
    }

    /// Stops the running turn, if there is one. The future ends when the turn has, and may be dropped.
    pub fn stop(&self) -> impl Future<Output = ()> + use<> {
        let mut inbox = self.inbox.lock();
        inbox.next = None;
        let idle = inbox.running.as_ref().map(|running| {
            running.stop.cancel();
            running.idle.clone().cancelled_owned()
        });
        futures::future::OptionFuture::from(idle).map(drop)
    }

    /// Stops the running turn because Snotra ends. The chat comes back as interrupted.
    pub fn close(&self) -> impl Future<Output = ()> + use<> {
        self.inbox.lock().is_closing = true;
        self.stop()
    }

    /// Ends the chat's MCP servers, as soon as no turn is running.
    pub fn leave(&self) {
        let mut inbox = self.inbox.lock();
        inbox.is_left = true;
        if inbox.running.is_none() {
            self.tools.release();
        }
    }

    /// Switches the mode; to a looser one, once confirmed.
    pub async fn set_mode(&self, mode: Mode) -> Result<(), Problem> {
        self.gate().set_mode(mode).await?;
        self.change(|history| history.save(None))
    }

    /// Switches planning on or off, also in the middle of a turn.
    pub fn set_planning(&self, planning: bool) -> Result<(), Problem> {
        if self.gate().is_planning() == planning {
            return Ok(());
        }
        self.change(|history| {
            history.catch_up()?;
            self.gate().set_planning(planning);
            history.save(None)
        })
    }

    /// Names the model of the next turn, and where it is.
    pub fn set_model(&self, model: ModelName, server: Option<ChatServer>) -> Result<(), Problem> {
        *self.room.lock() = Room::default();
        self.change(|history| history.save(Some((model, server))))
    }

    /// Notes where its model is, ahead of a message.
    pub fn stay_with(&self, server: ChatServer) {
        self.history.lock().stay_with(server);
    }

    /// The scheme, host and port that its model last answered from, if that is known.
    pub fn origin_of_answers(&self) -> Result<Option<String>, Problem> {
        self.history.lock().origin_of_answers()
    }

    /// Gives it a title.
    pub fn rename(&self, title: &str) -> Result<(), Problem> {
        if title.trim().is_empty() {
            return Err(t!("chat-title-empty").into());
        }
        self.change(|history| history.rename(title))
    }

    /// Stops it and removes it for good.
    pub async fn delete(&self) -> Result<(), Problem> {
        self.stop().await;
        self.history.lock().delete()?;
        self.tools.close().await;
        Ok(())
    }

    /// Ends its jobs and servers.
    pub async fn close_tools(&self) {
        self.tools.close().await;
    }

    /// What the model has said, if that is the last that has happened.
    pub fn last_words(&self) -> Option<String> {
        let mut words = None;
        let _ = self.history.lock().read_back(u64::MAX, |_, entry| {
            match entry {
                Entry::Answer(answer) => words = Some(answer.text),
                Entry::User { .. } | Entry::Result(_) => {}
                _ => return std::ops::ControlFlow::Continue(()),
            }
            std::ops::ControlFlow::Break(())
        });
        words.filter(|words| !words.trim().is_empty())
    }

    /// Takes the messages that wait. A turn that is being stopped leaves them to the next.
    pub(crate) fn take_waiting(&self, stop: &CancellationToken) -> Vec<Waiting> {
        let mut inbox = self.inbox.lock();
        if stop.is_cancelled() {
            return Vec::new();
        }
        inbox.next = None;
        std::mem::take(&mut inbox.waiting)
    }

    /// Stores the user's messages, and returns them with their positions.
    pub(crate) fn enter(&self, turn: &str, messages: Vec<Waiting>) -> Result<Vec<(u64, Entry)>, Problem> {
        let enter = |Waiting { text, images, kept, .. }: Waiting| {
            let (count, mut entry) =
                (images.len() as u32, Entry::User { turn: turn.to_owned(), text, images });
            let (position, record) = {
                let mut history = self.history.lock();
                let position = history.add(&mut entry)?;
                kept.map(|number| history.forget_waiting(number)).transpose()?;
                (position, history.record().clone())
            };
            let (chat, text) = (self.id(), entry.words().to_owned());
            self.tell(Event::Message { chat: chat.clone(), message: position as u32, text, images: count });
            self.tell(Event::ChatChanged { chat, info: record.info(self.gate().state().mode, true) });
            Ok((position, entry))
        };
        messages.into_iter().map(enter).collect()
    }

    fn change(&self, change: impl FnOnce(&mut History) -> Result<(), Problem>) -> Result<(), Problem> {
        change(&mut self.history.lock())?;
        self.tell(Event::ChatChanged { chat: self.id(), info: self.info() });
        Ok(())
    }

    pub(crate) fn id(&self) -> String {
        self.gate().chat().to_owned()
    }

    /// Its gate.
    pub fn gate(&self) -> &Gate {
        self.tools.gate()
    }

    pub(crate) fn tell(&self, event: Event) {
        self.gate().send(event);
    }

    pub(crate) fn notice(&self, level: Level, text: String) {
        self.gate().notice(level, text);
    }
}
