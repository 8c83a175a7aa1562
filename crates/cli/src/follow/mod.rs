//! Follows a turn to its end without the interactive chat: as plain lines, or as JSON.

pub mod json;
pub mod plain;

use catalogue::t;
use protocol::TurnEnd;
use protocol::tasks::ShowInbox;

use crate::failure::{Failure, Result};
use crate::output::Stream;
use crate::session::Session;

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
        if !crate::terminal::is_attended() {
            crate::notification::announce(&run).await;
        }
    }
    conclude(session, end?)
}

/// The exit for a turn that has ended in this way.
pub fn conclude(session: &Session, end: TurnEnd) -> Result {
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
