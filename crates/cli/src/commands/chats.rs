//! `snotra chats`.

use catalogue::t;
use protocol::chats::{DeleteChat, ExportChat, ListChats, RenameChat, RepairChats};

use crate::command_line::tasks::Chats;
use crate::draw::{self, ACCENT, Line, QUIET};
use crate::failure::Result;
use crate::output::{Stream, print_json};
use crate::session::Session;

/// How many chats are listed, unless more are asked for.
const A_SCREENFUL: u32 = 30;

pub async fn perform(session: &mut Session, action: Option<Chats>) -> Result {
    match action.unwrap_or(Chats::List { limit: None }) {
        Chats::List { limit } => list(session, None, limit, &t!("cli-no-chats")).await,
        Chats::Search { words } => list(session, Some(words.join(" ")), None, &t!("cli-no-match")).await,
        Chats::Export { chat } => {
            let markdown = session.request(ExportChat { chat }).await?;
            if session.json { print_json(&markdown) } else { Stream::Out.write(&draw::prose(&markdown)) }
        }
        Chats::Rename { chat, title } => {
            session.request(RenameChat { chat, title }).await?;
            session.done(&t!("cli-chat-renamed"))
        }
        Chats::Repair => {
            let report = session.request(RepairChats {}).await?;
            session.done(&report)
        }
        Chats::Delete { chat, yes } => {
            super::make_sure(yes, &t!("cli-chat-delete-question", chat = &chat)).await?;
            session.request(DeleteChat { chat }).await?;
            session.done(&t!("cli-chat-deleted"))
        }
    }
}

async fn list(session: &mut Session, search: Option<String>, limit: Option<u32>, empty: &str) -> Result {
    let shortened = limit.is_none() && !session.json && Stream::Out.is_terminal();
    let chats = session
        .request(ListChats { search, limit: if shortened { Some(A_SCREENFUL) } else { limit } })
        .await?;
    session.show_list(&chats, empty, |chat| {
        let excerpt = chat.excerpt.iter().map(|excerpt| Vec::from_iter(excerpt.split_whitespace()).join(" "));
        vec![
            Line::new(ACCENT, &chat.chat),
            Line::new(QUIET, &draw::local_time(&chat.updated, "%Y-%m-%d %H:%M")),
            excerpt
                .fold(Line::plain(&chat.title), |line, excerpt| line.and(QUIET, " · ").and(QUIET, &excerpt)),
        ]
    })?;
    if shortened && chats.len() == A_SCREENFUL as usize {
        session.remark(&t!("cli-latest-only", count = A_SCREENFUL))?;
    }
    Ok(())
}
