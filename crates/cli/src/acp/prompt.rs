//! What the user sends: a message, `/undo` or `/redo`, or a stop.

use std::collections::hash_map::Entry;

use agent_client_protocol::v1::Responder;
use agent_client_protocol::v1::schema::{
    AvailableCommand, AvailableCommandsUpdate, ContentBlock, PromptRequest, PromptResponse, ResourceLink,
    SessionUpdate, StopReason,
};
use app::App;
use catalogue::t;
use protocol::Problem;
use protocol::chats::{Cancel, Image, SendMessage};
use protocol::undo::{Redo, Restored};

use super::{Editor, content, reply};
use crate::chat::slash;
use crate::command_line::tasks::Restore;

/// The commands that the editor may offer after a slash.
pub(super) fn commands() -> SessionUpdate {
    let commands =
        vec![AvailableCommand::new("undo", t!("help-undo")), AvailableCommand::new("redo", t!("help-redo"))];
    SessionUpdate::AvailableCommandsUpdate(AvailableCommandsUpdate::new(commands))
}

impl Editor {
    /// Starts a turn, whose end will answer the prompt. A cancel is read only after this, so it finds the turn.
    pub(super) async fn prompt(
        self,
        request: PromptRequest,
        responder: Responder<PromptResponse>,
    ) -> agent_client_protocol::Result<()> {
        let chat = request.session_id.to_string();
        let (app, message) =
            match self.app_of(&chat).and_then(|app| Ok((app.clone(), message(&app, &chat, request.prompt)?)))
            {
                Ok(found) => found,
                Err(problem) => return reply(responder, Err(problem)),
            };
        if let Some(outcome) = restore(&app, &chat, &message.text).await {
            let text = outcome.unwrap_or_else(|problem| content::literal(&problem.message));
            self.update(&chat, SessionUpdate::AgentMessageChunk(content::chunk(text)));
            return responder.respond(PromptResponse::new(StopReason::EndTurn));
        }
        match self.state().prompts.entry(chat.clone()) {
            Entry::Occupied(_) => return reply(responder, Err(t!("slash-busy").into())),
            Entry::Vacant(place) => drop(place.insert(responder)),
        }
        if let Err(problem) = app.request(message).await {
            self.end_prompt(&chat, Err(problem));
        }
        Ok(())
    }

    pub(super) fn end_prompt(&self, chat: &str, outcome: Result<StopReason, Problem>) {
        if let Some(responder) = self.state().prompts.remove(chat) {
            let _ = reply(responder, outcome.map(PromptResponse::new));
        }
    }

    /// A notification has no reply, so a cancel for an unknown chat is passed over.
    pub(super) async fn cancel(&self, chat: &str) {
        if let Ok(app) = self.app_of(chat) {
            let _ = app.request(Cancel { chat: chat.to_owned() }).await;
        }
    }
}

fn message(app: &App, chat: &str, blocks: Vec<ContentBlock>) -> Result<SendMessage, Problem> {
    let mut message =
        SendMessage { chat: chat.to_owned(), text: String::new(), images: Vec::new(), replace: None };
    for block in blocks {
        let piece = match block {
            ContentBlock::Text(text) => text.text,
            ContentBlock::ResourceLink(link) => mention(app, &link),
            ContentBlock::Image(image) => {
                message.images.push(Image { media_type: image.mime_type, data: image.data });
                continue;
            }
            _ => return Err(t!("acp-unknown-content").into()),
        };
        let touches = |letter: Option<char>| letter.is_some_and(|letter| !letter.is_whitespace());
        if touches(message.text.chars().last()) && touches(piece.chars().next()) {
            message.text.push(' ');
        }
        message.text += &piece;
    }
    Ok(message)
}

/// A linked file as the terminal and the window name one, with the lines if the link has any.
fn mention(app: &App, link: &ResourceLink) -> String {
    let url = url::Url::parse(&link.uri).ok().filter(|url| url.scheme() == "file");
    let Some((path, url)) = url.and_then(|url| Some((url.to_file_path().ok()?, url))) else {
        return link.uri.clone();
    };
    let path = app.folder().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(&path);
    let mention = crate::draw::mention(&path.to_string_lossy());
    url.fragment().map_or_else(|| mention.clone(), |lines| format!("{mention} ({lines})"))
}

/// Runs `/undo` or `/redo`, if the text is one of them, and says in Markdown how it went.
async fn restore(app: &App, chat: &str, text: &str) -> Option<Result<String, Problem>> {
    let (name, arguments) = slash::split(text.trim()).filter(|(name, _)| matches!(*name, "undo" | "redo"))?;
    let what = match Restore::from_line(arguments) {
        Ok(restore) => restore.request(Some(chat.to_owned())),
        Err(problem) => return Some(Err(problem)),
    };
    let restored = if name == "undo" { app.request(what).await } else { app.request(Redo(what)).await };
    Some(restored.map(|restored| {
        let paragraphs = match restored {
            Restored::Done { summary, notes, .. } => [vec![summary], notes].concat(),
            Restored::Conflict { question, paths, later, .. } => {
                let flags =
                    if later.is_empty() { t!("cli-conflict-flags") } else { t!("cli-conflict-flags-later") };
                vec![question, paths.join(", "), flags]
            }
        };
        Vec::from_iter(paragraphs.iter().map(|paragraph| content::literal(paragraph))).join("\n\n")
    }))
}
