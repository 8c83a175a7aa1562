//! `snotra run`: one turn, and then the exit.

mod json;
mod plain;

use std::path::Path;

use catalogue::t;
use protocol::TurnEnd;
use protocol::chats::SendMessage;
use protocol::external::ExpandPrompt;
use protocol::tasks::ShowInbox;

use crate::command_line::ChatArguments;
use crate::failure::{Failure, Result};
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

/// Follows a run whose cards wait in the inbox, until it ends or has to wait.
pub async fn follow_run(session: &mut Session, chat: &str, only_final: bool) -> Result {
    let end = match session.json {
        true => json::follow(session, chat).await,
        false => plain::follow(session, chat, only_final).await,
    };
    let run = session.app.request(ShowInbox {}).await?.into_iter().find(|run| run.chat == chat);
    if let Some(run) = run {
        if !session.json {
            Stream::Err.print(&crate::draw::inbox::cards(&run.cards, Stream::Err.width()))?;
        }
        if !crate::prompt::is_attended() {
            crate::notification::announce(&run).await;
        }
    }
    conclude(session, end?)
}

fn conclude(session: &Session, end: TurnEnd) -> Result {
    match end {
        TurnEnd::Done => Ok(()),
        TurnEnd::Stopped => Err(Failure::STOPPED),
        TurnEnd::StepLimit => session.remark(&t!("cli-run-step-limit")).and(Err(Failure::STEP_LIMIT)),
        TurnEnd::Budget => session.remark(&t!("cli-run-budget")).and(Err(Failure::BUDGET)),
        TurnEnd::Waiting => session.remark(&t!("cli-run-waits")).and(Err(Failure::WAITING)),
        TurnEnd::Failed => Err(Failure::FAILED),
    }
}

fn ending(end: TurnEnd, error: Option<String>) -> Result<TurnEnd> {
    error.map_or(Ok(end), |error| Err(error.into()))
}
