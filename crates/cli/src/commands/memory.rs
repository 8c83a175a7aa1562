//! `snotra memory`.

use catalogue::t;
use protocol::memory::{AddMemory, EditMemory, ListMemories, RemoveMemory};

use crate::command_line::tasks::Memory;
use crate::draw::{BOLD, Line, QUIET};
use crate::failure::Result;
use crate::session::Session;

pub async fn perform(session: &mut Session, action: Option<Memory>) -> Result {
    match action.unwrap_or(Memory::List) {
        Memory::List => {
            let memories = session.request(ListMemories {}).await?;
            session.show_list(&memories, &t!("memory-none"), |memory| {
                let place = if memory.everywhere { t!("memory-everywhere") } else { t!("memory-here") };
                vec![
                    Line::new(BOLD, &memory.id.to_string()),
                    Line::new(QUIET, &place),
                    Line::plain(&memory.text),
                ]
            })
        }
        Memory::Add { everywhere, text } => {
            session.request(AddMemory { text: text.join(" "), everywhere }).await?;
            session.done(&t!("memory-saved"))
        }
        Memory::Edit { id, text } => {
            session.request(EditMemory { id, text: text.join(" ") }).await?;
            session.done(&t!("memory-saved"))
        }
        Memory::Remove { id } => {
            session.request(RemoveMemory { id }).await?;
            session.done(&t!("memory-removed"))
        }
    }
}
