//! `snotra run`: one turn, and then the exit.

use std::path::Path;

use catalogue::t;
use protocol::chats::SendMessage;
use protocol::external::ExpandPrompt;

use crate::command_line::ChatArguments;
use crate::failure::Result;
use crate::follow::{conclude, follow_run, json, plain};
use crate::output::Stream;
use crate::session::Session;
use crate::terminal::Terminal;

/// How a turn is followed.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    /// Whether the model's words between steps are left out.
    pub only_final: bool,
    /// Whether its cards wait in the inbox.
    pub wait: bool,
}

/// Sends `prompt`, with standard input if that or `input` is `-`, and follows the turn to its end.
pub async fn run(
    session: &mut Session,
    arguments: &ChatArguments,
    prompt: String,
    input: Option<String>,
    Manner { only_final, wait }: Manner,
) -> Result {
    let mut parts = Vec::from_iter([prompt].into_iter().chain(input));
    for part in parts.iter_mut().filter(|part| *part == "-") {
        if session.json {
            return Err(t!("cli-run-input-taken").into());
        }
        *part = crate::prompt::text_of(Path::new("-")).await?;
    }
    let mut text = parts.join("\n\n");
    if let Some((name, arguments)) = crate::chat::split_command(&text) {
        let request = ExpandPrompt { name: name.to_owned(), arguments: arguments.to_owned() };
        text = session.app.request(request).await?.unwrap_or(text);
    }
    if text.trim().is_empty() {
        return Err(t!("cli-run-empty").into());
    }
    let view = session.open_chat(arguments).await?;
    let chat = view.info.chat.clone();
    let message = SendMessage { chat: chat.clone(), text, images: Vec::new(), replace: None };
    if wait {
        session.app.send_unattended(message)?;
        return follow_run(session, &chat, only_final).await;
    }
    session.app.request(message).await?;
    let end = if session.json {
        json::follow(session, &chat).await?
    } else if !only_final && Terminal::is_available() && Stream::Out.is_terminal() {
        crate::chat::follow(session, view).await?
    } else {
        plain::follow(session, &chat, only_final).await?
    };
    if !session.json && crate::prompt::has_unread_pipe() {
        session.remark(&t!("cli-run-input-unread"))?;
    }
    conclude(session, end)
}
