//! `snotra hook`.

use catalogue::t;
use protocol::hooks::{AddHook, ConfirmHook, ListHooks, RemoveHook};

use crate::command_line::tasks::Hook;
use crate::draw::{BOLD, CAREFUL, Line, QUIET};
use crate::failure::Result;
use crate::session::Session;

pub async fn perform(session: &mut Session, action: Option<Hook>) -> Result {
    match action.unwrap_or(Hook::List) {
        Hook::List => {
            let hooks = session.request(ListHooks {}).await?;
            session.show_list(&hooks, &t!("hook-none"), |hook| {
                let mut command = Line::plain(&hook.command);
                if hook.has_changed {
                    command = command.and(QUIET, " · ").and(CAREFUL, &t!("hook-changed"));
                }
                vec![Line::new(BOLD, &hook.id), Line::new(QUIET, &hook.when), command]
            })
        }
        Hook::Add { when: event, command, tool, timeout: timeout_s } => {
            let added = t!("hook-added", command = &command);
            session.request(AddHook { event, tools: tool.unwrap_or_default(), command, timeout_s }).await?;
            session.done(&added)
        }
        Hook::Confirm { id } => {
            session.request(ConfirmHook { id }).await?;
            session.done(&t!("hook-confirmed"))
        }
        Hook::Remove { id } => {
            session.request(RemoveHook { id }).await?;
            session.done(&t!("hook-removed"))
        }
    }
}
