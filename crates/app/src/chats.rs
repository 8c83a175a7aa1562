//! Chats and their turns.

mod composing;
mod editing;

use std::collections::HashMap;
use std::sync::Arc;

use agent::{Brief, Chat, Errand, Record};
use base64::prelude::{BASE64_STANDARD, Engine};
use catalogue::t;
use chats::{Filter, Store};
use parking_lot::Mutex;
use policy::{ChatState, Mode};
use protocol::Problem;
use protocol::chats::{
    Cancel, ChatInfo, ChatView, CompactChat, DeleteChat, EditMessage, ExportChat, Image, LeaveChat,
    ListChats, ListSentMessages, OpenChat, RenameChat, RepairChats, RunCommand, SendMessage, SetChatModel,
    SetMode, StartChat, Unfinished,
};
use protocol::models::ModelName;
use protocol::planning::SetPlanning;
use protocol::undo::Restored;

use crate::models::Connections;
use crate::{App, Serve, Visitor};

/// How many chats a list has unless the request says otherwise.
const LISTED: u32 = 200;
/// Sent messages are recalled from so many chats, and so many of them.
const CHATS_RECALLED: usize = 50;
const MESSAGES_RECALLED: usize = 500;

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<StartChat>().visit::<OpenChat>().visit::<SendMessage>().visit::<Cancel>();
    visitor.visit::<CompactChat>().visit::<RunCommand>().visit::<ListSentMessages>();
    visitor.visit::<LeaveChat>().visit::<SetMode>().visit::<SetPlanning>().visit::<SetChatModel>();
    visitor.visit::<EditMessage>().visit::<RepairChats>();
    visitor.visit::<ListChats>().visit::<RenameChat>().visit::<DeleteChat>().visit::<ExportChat>();
    composing::each_request(visitor);
}

/// The stored chats, and those that are open in this process.
pub(crate) struct Chats {
    pub(crate) store: Arc<Store>,
    /// A chat stays open until the program ends, and with it its mode, grants and jobs.
    open: Mutex<HashMap<String, Arc<Chat>>>,
    pub(crate) connections: Connections,
}

impl Chats {
    pub(crate) fn new(profile: &profile::Profile) -> Self {
        let store = Arc::new(Store::new(&profile.directory().join("chats")));
        Self { store, open: Mutex::default(), connections: Connections::default() }
    }

    pub(crate) async fn stop_all(&self) {
        let stopping = Vec::from_iter(self.open.lock().values().map(|chat| chat.close()));
        futures::future::join_all(stopping).await;
    }
}

impl App {
    /// The open folder's chat with this id. A stored one is opened.
    pub(crate) fn chat(&self, id: &str) -> Result<Arc<Chat>, Problem> {
        let mut open = self.shared.chats.open.lock();
        // One whose folder has been moved or replaced is opened anew.
        let known = open.get(id).filter(|chat| chat.is_in_place()).cloned();
        let record = match &known {
            Some(chat) => chat.record(),
            None => Record::read(self.shared.chats.store.header(id).map_err(|error| error.to_string())?)?,
        };
        if record.folder() != self.open()?.folder.path().to_string_lossy() {
            return Err(t!("chat-other-folder", folder = protocol::visible_line(record.folder())).into());
        }
        match known {
            Some(chat) => Ok(chat),
            None => self.open_chat(&mut open, self.mode_on_return(&record)?, record),
        }
    }

    fn open_chat(
        &self,
        open: &mut HashMap<String, Arc<Chat>>,
        mode: Mode,
        record: Record,
    ) -> Result<Arc<Chat>, Problem> {
        // The provider is named at the start of each turn, when the gate is asked to hand the chat over.
        self.open_chat_with(open, ChatState::new(mode, Default::default()), record)
    }

    /// Starts a chat with this id and state, for a run.
    pub(crate) fn start_chat_with(
        &self,
        id: &str,
        model: ModelName,
        state: ChatState,
    ) -> Result<Arc<Chat>, Problem> {
        let record = Record::new(self.open()?.folder.path(), model, state.mode).with_id(id);
        self.open_chat_with(&mut self.shared.chats.open.lock(), state, record)
    }

    /// Opens a stored chat anew, with the state of the run that goes on in it.
    pub(crate) async fn reopen_chat(&self, id: &str, state: ChatState) -> Result<Arc<Chat>, Problem> {
        let earlier = self.chat(id)?;
        if earlier.info().running {
            return Err(t!("chat-busy").into());
        }
        earlier.close_tools().await;
        let record = Record::read(self.shared.chats.store.header(id).map_err(|error| error.to_string())?)?;
        self.open_chat_with(&mut self.shared.chats.open.lock(), state, record)
    }

    /// Lets a chat be opened anew, like any stored one, when it is next needed.
    pub(crate) fn forget_chat(&self, id: &str) {
        self.shared.chats.open.lock().remove(id);
    }

    fn open_chat_with(
        &self,
        open: &mut HashMap<String, Arc<Chat>>,
        state: ChatState,
        record: Record,
    ) -> Result<Arc<Chat>, Problem> {
        let tools = self.new_toolbox(record.id(), state)?;
        let (id, chat) = (record.id().to_owned(), Chat::new(record, tools, self.shared.chats.store.clone()));
        open.insert(id, chat.clone());
        Ok(chat)
    }

    /// A stored chat comes back in its mode, but in no looser one than the signed permissions give a new chat.
    fn mode_on_return(&self, record: &Record) -> Result<Mode, Problem> {
        let starting = self.starting_mode()?;
        Ok(if self.shared.options.mode.is_some() { starting } else { starting.min(record.mode()) })
    }

    /// The model that the person who started this run has asked for.
    fn model_of_run(&self) -> Result<Option<ModelName>, Problem> {
        Ok(self.shared.options.model.as_deref().map(str::parse).transpose()?)
    }
}

impl Serve<StartChat> for App {
    async fn serve(&self, StartChat { model }: StartChat) -> Result<ChatView, Problem> {
        let model = match model.as_deref().map(str::parse).transpose()?.or(self.model_of_run()?) {
            Some(model) => model,
            None => self.settings()?.model.ok_or_else(|| t!("model-none"))?,
        };
        models::warm_up(model.server.api());
        self.announce_setup().await;
        let mode = self.starting_mode()?;
        let record = Record::new(self.open()?.folder.path(), model, mode);
        let chat = self.open_chat(&mut self.shared.chats.open.lock(), mode, record)?;
        chat.view(Vec::new())
    }
}

impl Serve<OpenChat> for App {
    async fn serve(&self, OpenChat { chat: id }: OpenChat) -> Result<ChatView, Problem> {
        let was_open = self.shared.chats.open.lock().contains_key(&id);
        let chat = self.chat(&id)?;
        if let Some(model) = self.model_of_run()?.filter(|model| !was_open && model != chat.record().model())
        {
            chat.set_model(model.clone(), self.server_of(&model)?)?;
        }
        models::warm_up(chat.record().model().server.api());
        chat.view(self.changes_of(&id).await)
    }
}

impl Serve<SendMessage> for App {
    async fn serve(&self, message: SendMessage) -> Result<(), Problem> {
        self.send(message, false).await.map(drop)
    }
}

impl App {
    /// Sends a message. If it replaces an earlier one, `restore_files` undoes what was changed from there on.
    async fn send(&self, mut message: SendMessage, restore_files: bool) -> Result<Vec<Restored>, Problem> {
        let chat = self.chat(&message.chat)?;
        agent::check(&message)?;
        if !message.images.is_empty() {
            let images = std::mem::take(&mut message.images);
            let redraw = move || images.iter().map(redrawn).collect::<Result<_, _>>();
            message.images =
                tokio::task::spawn_blocking(redraw).await.map_err(|error| error.to_string())??;
        }
        let brief = self.brief(&chat)?;
        self.withdraw_run(&message.chat)?;
        let restored = match message.replace {
            Some(position) => self.rewind(&chat, position, restore_files).await?,
            None => Vec::new(),
        };
        chat.send(message, brief).map(|()| restored)
    }
}

/// Like a picture that the model reads: valid, of a size that every provider takes, and without its metadata.
fn redrawn(image: &Image) -> Result<Image, Problem> {
    let picture = BASE64_STANDARD.decode(&image.data).ok().and_then(|bytes| documents::picture(&bytes).ok());
    let picture = picture.ok_or_else(|| t!("message-image-damaged"))?;
    Ok(Image { media_type: picture.media_type.into(), data: BASE64_STANDARD.encode(picture.bytes) })
}

impl Serve<CompactChat> for App {
    async fn serve(&self, CompactChat { chat, focus }: CompactChat) -> Result<(), Problem> {
        self.withdraw_run(&chat)?;
        let chat = self.chat(&chat)?;
        chat.start(Brief { errand: Some(Errand::Compact(focus)), ..self.brief(&chat)? })
    }
}

impl Serve<RunCommand> for App {
    async fn serve(&self, RunCommand { chat: id, command }: RunCommand) -> Result<(), Problem> {
        let chat = self.chat(&id)?;
        if chat.info().running {
            return Err(t!("chat-busy").into());
        }
        self.withdraw_run(&id)?;
        let message =
            SendMessage { chat: id, text: format!("!{command}"), images: Vec::new(), replace: None };
        chat.send(message, Brief { errand: Some(Errand::Command(command)), ..self.brief(&chat)? })
    }
}

impl Serve<ListSentMessages> for App {
    async fn serve(&self, _: ListSentMessages) -> Result<Vec<String>, Problem> {
        let (store, folder) = (&self.shared.chats.store, self.open()?.folder.path().to_string_lossy());
        let filter = Filter { folder: Some(&folder), words: "", limit: CHATS_RECALLED };
        let mut messages = Vec::new();
        for found in store.list(filter).map_err(|error| error.to_string())? {
            if messages.len() < MESSAGES_RECALLED {
                agent::add_sent_messages(store, &found.header.id, &mut messages, MESSAGES_RECALLED)?;
            }
        }
        Ok(messages)
    }
}

impl Serve<Cancel> for App {
    async fn serve(&self, Cancel { chat }: Cancel) -> Result<(), Problem> {
        // The turn may have a last card to raise, so the reply does not wait for its end.
        drop(self.chat(&chat)?.stop());
        Ok(())
    }
}

impl Serve<LeaveChat> for App {
    async fn serve(&self, LeaveChat { chat }: LeaveChat) -> Result<(), Problem> {
        // It may belong to another folder than the one that is open by now.
        let chat = self.shared.chats.open.lock().get(&chat).cloned();
        if let Some(chat) = chat {
            chat.leave();
        }
        Ok(())
    }
}

impl Serve<SetMode> for App {
    async fn serve(&self, SetMode { chat, mode }: SetMode) -> Result<(), Problem> {
        self.chat(&chat)?.set_mode(mode).await
    }
}

impl Serve<SetPlanning> for App {
    async fn serve(&self, SetPlanning { chat, planning }: SetPlanning) -> Result<(), Problem> {
        self.chat(&chat)?.set_planning(planning)
    }
}

impl Serve<SetChatModel> for App {
    async fn serve(&self, SetChatModel { chat, model }: SetChatModel) -> Result<(), Problem> {
        let model = model.parse()?;
        // A missing key or address shows now, and not only with the next message.
        let server = self.server_of(&model)?;
        self.chat(&chat)?.set_model(model, server)
    }
}

impl Serve<ListChats> for App {
    async fn serve(&self, ListChats { search, limit }: ListChats) -> Result<Vec<ChatInfo>, Problem> {
        let folder = self.open()?.folder.path().to_string_lossy();
        let words = search.as_deref().unwrap_or_default();
        let filter = Filter { folder: Some(&folder), words, limit: limit.unwrap_or(LISTED) as usize };
        let found = self.shared.chats.store.list(filter).map_err(|error| error.to_string())?;
        let (open, starting) = (self.shared.chats.open.lock().clone(), self.starting_mode()?);
        let info = |found: chats::Found| {
            let record = Record::read(found.header).ok()?;
            let live = open.get(record.id()).map(|chat| chat.info());
            let (mode, running) =
                live.map_or((starting.min(record.mode()), false), |live| (live.mode, live.running));
            let excerpt = found.excerpt.map(|text| protocol::visible_line(&text).into_owned());
            let mut info = record.info(mode, running);
            if record.is_abandoned(&self.shared.chats.store) {
                info.unfinished = Some(Unfinished::Interrupted);
            }
            Some(ChatInfo { excerpt, found_at: found.position.map(|position| position as u32), ..info })
        };
        Ok(found.into_iter().filter_map(info).collect())
    }
}

impl Serve<RepairChats> for App {
    async fn serve(&self, _: RepairChats) -> Result<String, Problem> {
        let repaired = self.shared.chats.store.repair().map_err(|error| error.to_string())?;
        Ok(repaired.map_or_else(|| t!("doctor-chats-sound"), |report| report.to_string()))
    }
}

impl Serve<RenameChat> for App {
    async fn serve(&self, RenameChat { chat, title }: RenameChat) -> Result<(), Problem> {
        self.chat(&chat)?.rename(&title)
    }
}

impl Serve<DeleteChat> for App {
    async fn serve(&self, DeleteChat { chat }: DeleteChat) -> Result<(), Problem> {
        self.withdraw_run(&chat)?;
        self.chat(&chat)?.delete().await?;
        self.shared.chats.open.lock().remove(&chat);
        Ok(())
    }
}

impl Serve<ExportChat> for App {
    async fn serve(&self, ExportChat { chat }: ExportChat) -> Result<String, Problem> {
        self.chat(&chat)?.export(self.changes_of(&chat).await)
    }
}
