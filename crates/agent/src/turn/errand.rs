//! The turns in which the model is not asked for an answer.

use catalogue::t;
use gate::Call;
use models::Answer;
use protocol::{Event, Level, Problem, TurnEnd};
use serde_json::json;

use super::Turn;
use crate::entry::{Entry, call_id};
use crate::{Errand, summary, transcript};

impl Turn<'_> {
    pub(super) async fn run_errand(&mut self, errand: &Errand) -> Result<TurnEnd, Problem> {
        match errand {
            _ if self.stop.is_cancelled() => {}
            Errand::Compact(focus) => {
                self.stop.run_until_cancelled(self.compact(focus)).await.transpose()?;
            }
            Errand::Resume => {}
            Errand::Command(line) => self.run_command(line).await?,
        }
        Ok(if self.stop.is_cancelled() { TurnEnd::Stopped } else { TurnEnd::Done })
    }

    /// Replaces all but the latest answer by a summary.
    async fn compact(&mut self, focus: &str) -> Result<(), Problem> {
        let Some(older) = self.context.older(0, 0) else {
            self.chat.notice(Level::Info, t!("context-nothing-to-compact"));
            return Ok(());
        };
        let window = self.brief.model.context_size().await;
        let room = self.chat.room.lock().bytes_for_summary(window);
        let bytes = older.size.min(room);
        let (entry, usage) = summary::write(&*self.brief.model, older, room, focus).await?;
        self.chat.charge_answer(self.brief, usage, bytes);
        // What is left of the chat is about as long as the summary.
        self.chat.history.lock().tokens().count_summary(usage);
        transcript::notice_of(&entry).into_iter().for_each(|text| self.chat.notice(Level::Info, text));
        self.keep(entry)?;
        self.chat.tell(Event::Usage { chat: self.chat.id(), usage: self.chat.record().usage(window) });
        Ok(())
    }

    /// The call stands in the chat as if the model had made it, which is the one form that every model understands.
    async fn run_command(&mut self, line: &str) -> Result<(), Problem> {
        let (tool, arguments) = ("shell".to_owned(), json!({"command": line}));
        let id = call_id(self.id, self.chat.record().length(), 0);
        let call = Call { id, tool: tool.clone(), arguments: arguments.to_string() };
        let calls = vec![models::Call { tool, arguments: Some(arguments) }];
        self.keep(Entry::Answer(Answer { calls, ..Answer::default() }))?;
        self.run_calls(&[call]).await.map(drop)
    }
}
