//! The subcommands. Each sends its requests and prints the reply, for a person or as JSON.

mod chats;
mod decisions;
mod hooks;
mod inbox;
mod keys;
mod mcp;
mod memory;
mod models;
mod permissions;
mod rules;
mod sandbox;
mod services;
mod skills;
mod tasks;
mod undo;
mod usage;

use catalogue::t;
use policy::RuleKind;

use crate::command_line::tasks::Task;
use crate::failure::Result;
use crate::prompt;
use crate::session::Session;
use crate::terminal::is_attended;

/// Runs one subcommand.
pub async fn perform(session: &mut Session, task: Task) -> Result {
    match task {
        Task::Exec { words } => sandbox::exec(session, words).await,
        Task::Undo(what) => undo::restore(session, undo::Direction::Undo, what).await,
        Task::Redo(what) => undo::restore(session, undo::Direction::Redo, what).await,
        Task::Diff { turn, file } => undo::diff(session, turn, file).await,
        Task::Changes { action } => undo::changes(session, action).await,
        Task::Permissions { action } => permissions::perform(session, action).await,
        Task::Block(action) => rules::perform(session, RuleKind::Block, action).await,
        Task::Allow(action) => rules::perform(session, RuleKind::Grant, action).await,
        Task::Explain { mode, tool, arguments } => decisions::explain(session, mode, tool, arguments).await,
        Task::Log { limit, full } => decisions::log(session, limit, full).await,
        Task::Chats { action } => chats::perform(session, action).await,
        Task::Unattended { action } => tasks::perform(session, action).await,
        Task::Inbox { action } => inbox::perform(session, action).await,
        Task::Usage(what) => usage::show(session, what).await,
        Task::Budget { action } => usage::budget(session, action).await,
        Task::Model { action } => models::perform(session, action).await,
        Task::Key { action } => keys::perform(session, action).await,
        Task::Mcp(action) => mcp::perform(session, action).await,
        Task::Skill(action) => skills::perform(session, action).await,
        Task::Import => mcp::import_setup(session).await,
        Task::Hook { action } => hooks::perform(session, action).await,
        Task::Memory { action } => memory::perform(session, action).await,
        Task::Service { action } => services::perform(session, action).await,
        Task::Doctor => sandbox::doctor(session).await,
    }
}

/// Fails unless `--yes` was given, or a person agrees to lose something for good.
async fn make_sure(yes: bool, question: &str) -> Result {
    if yes || prompt::agrees(question).await? {
        Ok(())
    } else if is_attended() {
        Err(t!("cli-nothing-changed").into())
    } else {
        Err(format!("{question} {}", t!("cli-needs-yes")).into())
    }
}
