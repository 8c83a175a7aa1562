//! Drafts, waiting messages, and the chat to come back to.

use catalogue::t;
use protocol::Problem;
use protocol::chats::{ChatView, Image, OpenChat, StartChat};
use protocol::composing::{
    Draft, EnterChat, ResumeChat, SaveDraft, ShowPictures, ShowResult, WithdrawMessage,
};

use crate::{App, Serve, Visitor};

pub(super) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<ResumeChat>().visit::<EnterChat>().visit::<SaveDraft>();
    visitor.visit::<WithdrawMessage>().visit::<ShowResult>().visit::<ShowPictures>();
}

impl Serve<ResumeChat> for App {
    async fn serve(&self, _: ResumeChat) -> Result<ChatView, Problem> {
        let (store, folder) = (&self.shared.chats.store, self.open()?.folder.path().to_string_lossy());
        // One that never began, was deleted or cannot be read must not keep the folder shut.
        if let Some(chat) = store.entered(&folder).ok().flatten().filter(|chat| store.header(chat).is_ok())
            && let Ok(view) = self.request(OpenChat { chat }).await
        {
            return Ok(view);
        }
        self.request(StartChat { model: None }).await
    }
}

impl Serve<EnterChat> for App {
    async fn serve(&self, EnterChat { chat: id }: EnterChat) -> Result<Draft, Problem> {
        let (chat, store) = (self.chat(&id)?, &self.shared.chats.store);
        store.set_entered(chat.record().folder(), &id).map_err(|error| error.to_string())?;
        chat.draft(store)
    }
}

impl Serve<SaveDraft> for App {
    async fn serve(&self, SaveDraft { chat: id, text, images }: SaveDraft) -> Result<(), Problem> {
        // It may belong to another folder than the one that is open by now.
        let chat = self.shared.chats.open.lock().get(&id).cloned();
        let chat = chat.ok_or_else(|| t!("chat-not-open", chat = &id))?;
        chat.save_draft(&self.shared.chats.store, &text, images.as_deref())
    }
}

impl Serve<WithdrawMessage> for App {
    async fn serve(&self, WithdrawMessage { chat, text }: WithdrawMessage) -> Result<Draft, Problem> {
        self.chat(&chat)?.withdraw(&text)
    }
}

impl Serve<ShowResult> for App {
    async fn serve(&self, ShowResult { chat, call }: ShowResult) -> Result<Option<String>, Problem> {
        self.chat(&chat)?.result_of(&call)
    }
}

impl Serve<ShowPictures> for App {
    async fn serve(&self, ShowPictures { chat, message }: ShowPictures) -> Result<Vec<Image>, Problem> {
        self.chat(&chat)?.pictures_of(message.into())
    }
}
