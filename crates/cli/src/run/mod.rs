//! `snotra run`: one turn, and then the exit.

mod json;
mod plain;

use std::path::Path;

use catalogue::t;
use protocol::TurnEnd;
use protocol::chats::SendMessage;
use protocol::external::ExpandPrompt;

use crate::command_line::ChatArguments;
use crate::failure::{Failure, Result};
use crate::output::Stream;
use crate::session::Session;
use crate::terminal::Terminal;

/// Sends `prompt`, with standard input if that or `input` is `-`, and follows the turn to its end.
pub async fn run(
    session: &mut Session,
    arguments: &ChatArguments,
    prompt: String,
    input: Option<String>,
    only_final: bool,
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
    session.app.request(SendMessage { chat: chat.clone(), text, images: Vec::new(), replace: None }).await?;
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
    match end {
        TurnEnd::Done => Ok(()),
        TurnEnd::Stopped => Err(Failure::STOPPED),
        TurnEnd::StepLimit => session.remark(&t!("cli-run-step-limit")).and(Err(Failure::STEP_LIMIT)),
        TurnEnd::Budget => session.remark(&t!("cli-run-budget")).and(Err(Failure::BUDGET)),
        TurnEnd::Failed => Err(Failure::FAILED),
    }
}

fn ending(end: TurnEnd, error: Option<String>) -> Result<TurnEnd> {
    error.map_or(Ok(end), |error| Err(error.into()))
}
