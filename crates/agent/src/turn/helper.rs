//! A helper: the same loop on a context of its own.
//!
//! It has the chat's gate, journal and brief, so it can do nothing that the chat could not. Its entries are stored in
//! the chat, each wrapped with the call that it works for, and only its last answer becomes that call's result.

use catalogue::t;
use futures::future::BoxFuture;
use gate::{Admissions, Call, Output};
use models::Message;
use parking_lot::Mutex;
use protocol::{Level, Problem, TurnEnd, visible_line};
use tools::{Definition, Delegation};

use super::Turn;
use crate::context::Context;
use crate::entry::Entry;
use crate::shorten::clip;
use crate::{Brief, Errand};

const ROLE: &str = "\n\n# Your part\n\nAnother agent has given you one task, and reads only your last message. \
Put into it all that you found or changed, with paths. You cannot ask the user anything.";
/// How much of its answer is passed on.
const ANSWER_BYTES: usize = 40_000;

impl Turn<'_> {
    /// The work of `delegate`. It is boxed because the loop calls itself.
    pub(super) fn delegate<'a>(&'a self, call: &'a Call, delegation: Delegation) -> BoxFuture<'a, Output> {
        Box::pin(async move {
            let outcome = self.run_helper(call, delegation).await;
            outcome.unwrap_or_else(|problem| Output::failed(format!("The helper failed: {problem}")))
        })
    }

    async fn run_helper(&self, call: &Call, delegation: Delegation) -> Result<Output, Problem> {
        let Delegation { title, task, definition } = delegation;
        let gate = self.chat.gate();
        let (id, brief) = (gate.start_helper(&call.id, &title), self.brief_for(definition.as_ref()));
        let instructions = definition.as_ref().map_or("", |definition| &definition.instructions);
        let system = format!("{}{ROLE}\n\n{instructions}", self.system).trim_end().to_owned();
        let (tools, room) = (self.tools.for_helper(definition), Mutex::default());
        let mut helper = Turn {
            chat: self.chat,
            helper: Some(&call.id),
            tools: &tools,
            room: &room,
            id: &id,
            brief: &brief,
            stop: self.stop,
            admissions: Admissions::new(gate.clone()),
            context: Context::default(),
            subfolders: Default::default(),
            repeats: Default::default(),
            hooks: Default::default(),
            system,
        };
        let end = if matches!(brief.errand, Some(Errand::Resume)) && helper.recall_own_entries()? {
            helper.resume().await?
        } else {
            helper.keep(Entry::User { turn: self.id.to_owned(), text: task, images: Vec::new() })?;
            helper.steps().await?
        };
        Ok(match helper.context.messages().last() {
            Some(Message::Answer(answer)) if end == TurnEnd::Done => {
                Output::done(match &answer.text {
                    // Blanked, since screening would not know half of a secret.
                    long if long.len() > ANSWER_BYTES => {
                        format!(
                            "{}\n[The rest of this answer was left out.]",
                            clip(&gate.blank(long), ANSWER_BYTES)
                        )
                    }
                    whole => whole.clone(),
                })
            }
            _ if gate.is_waiting() => Output::failed("The helper has paused.").noted(t!("step-paused")),
            _ => {
                Output::failed("The helper ended before it had an answer. What it has changed so far stays.")
                    .noted(t!("helper-unfinished"))
            }
        })
    }

    fn brief_for(&self, definition: Option<&Definition>) -> Brief {
        let mut brief = self.brief.clone();
        let Some(Definition { name, model: Some(wanted), .. }) = definition else { return brief };
        match (brief.other_model)(wanted) {
            Some(other) => (brief.model_name, brief.model) = other,
            None => {
                let text = t!("helper-keeps-model", name = visible_line(name), model = visible_line(wanted));
                self.chat.notice(Level::Info, text);
            }
        }
        brief
    }

    pub(super) fn keep_for_helper(&mut self, call: &str, entry: Entry) -> Result<(), Problem> {
        let mut wrapped = Entry::Helper { call: call.to_owned(), entry: Box::new(entry) };
        let position = self.chat.history.lock().add(&mut wrapped)?;
        if let Entry::Helper { entry, .. } = wrapped {
            self.context.apply(position, *entry);
        }
        Ok(())
    }
}
