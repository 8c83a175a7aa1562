//! What a chat may not do while it plans. These findings only add to the others, so planning never loosens.

use super::Judge;
use crate::{BuiltInTool, Cause, Effect, Gap};

impl Judge<'_> {
    pub(super) fn while_planning(&mut self, effect: &Effect) {
        let could_change = match effect {
            Effect::Change(..) | Effect::Risk(..) | Effect::Remember { .. } => true,
            // Nothing tells what a command's connection or a server's tool does at the other end.
            Effect::Connect(_) => true,
            Effect::Send(_) => BuiltInTool::named(self.tool).is_none(),
            Effect::Run(run) => {
                self.looks_only = true;
                let only_shows_more = |gap: &Gap| matches!(gap, Gap::Hidden | Gap::History);
                run.unsandboxed || self.rules.settings().sandbox_off || !run.gaps.iter().all(only_shows_more)
            }
            Effect::Read(_)
            | Effect::Look
            | Effect::Keep(_)
            | Effect::Reveal
            | Effect::HandOver(_)
            | Effect::Ask(_)
            | Effect::Hook { .. } => false,
        };
        if could_change {
            self.refuse(Cause::Planning, "", None);
        }
    }
}
