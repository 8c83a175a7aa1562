//! Where the user's hooks come into a turn, and how the model hears from them and from jobs.

use catalogue::t;
use gate::{Call, Screened};
use models::Message;
use parking_lot::Mutex;
use protocol::{Level, Problem, StepEnd};
use tools::hooks::{Heard, Moment};

use super::{Turn, is_malformed};
use crate::entry::Entry;

/// How often hooks can keep one turn going. One that is never content would otherwise spend the whole budget.
const MOST_ROUNDS: u32 = 5;

/// What one agent's turn keeps for its hooks.
#[derive(Default)]
pub(super) struct Hooks {
    /// What they have said during the current calls. Nothing may stand between the results of one answer.
    notes: Mutex<Vec<String>>,
    rounds: u32,
}

impl Turn<'_> {
    /// Fails with the call's result if a hook refuses it.
    pub(super) async fn hooks_before(&self, call: &Call) -> Result<(), Screened> {
        if is_malformed(call) {
            return Ok(());
        }
        let Heard { objections, context } = self.tools.run_hooks(Moment::Before(call), self.stop).await;
        self.note_for_later(context);
        let Some(said) = objections.into_iter().next() else { return Ok(()) };
        let proposal = self.tools.dry_run(&call.tool, &call.arguments).await.ok();
        Err(self.admissions.refuse_for_hook(call, proposal.as_ref(), said))
    }

    pub(super) async fn hooks_after(&self, call: &Call, result: &Screened) {
        if result.end() == StepEnd::Done {
            let Heard { objections, context } =
                self.tools.run_hooks(Moment::After(call, result), self.stop).await;
            self.tell_of(&objections);
            self.note_for_later([objections, context].concat());
        }
    }

    /// Runs the hooks for the end of the turn, and says whether one of them has more work for the model.
    pub(super) async fn is_kept_going(&mut self) -> Result<bool, Problem> {
        // While it plans, the model could not mend what they find.
        if self.helper.is_some() || self.chat.gate().is_planning() {
            return Ok(false);
        }
        let answer = match self.context.messages().last() {
            Some(Message::Answer(answer)) => answer.text.as_str(),
            _ => "",
        };
        let moment = Moment::End { is_again: self.hooks.rounds > 0, answer };
        let Heard { objections, context } = self.tools.run_hooks(moment, self.stop).await;
        // The loop then ends as stopped, and not as done.
        if self.stop.is_cancelled() {
            return Ok(true);
        }
        self.tell_of(&objections);
        let goes_on = !objections.is_empty();
        self.note_for_later([objections, context].concat());
        self.keep_hooks_notes()?;
        self.hooks.rounds += 1;
        if goes_on && self.hooks.rounds > MOST_ROUNDS {
            return self.notice(t!("hook-gave-up", count = MOST_ROUNDS)).map(|()| false);
        }
        Ok(goes_on)
    }

    /// Tells the model what hooks have said and which jobs have ended.
    pub(super) fn keep_notes(&mut self) -> Result<(), Problem> {
        self.keep_hooks_notes()?;
        let endings = if self.helper.is_some() { Vec::new() } else { self.tools.jobs().take_endings() };
        endings.into_iter().try_for_each(|text| self.keep(Entry::Note { text }))
    }

    fn keep_hooks_notes(&mut self) -> Result<(), Problem> {
        let notes = std::mem::take(self.hooks.notes.get_mut());
        notes.into_iter().try_for_each(|text| self.keep(Entry::Note { text }))
    }

    fn note_for_later(&self, said: Vec<String>) {
        self.hooks
            .notes
            .lock()
            .extend(said.iter().map(|text| format!("One of the user's hooks says: {text}")));
    }

    fn tell_of(&self, objections: &[String]) {
        for said in objections {
            let line = said.lines().next().unwrap_or_default();
            let line = protocol::visible_line(crate::shorten::clip(line, 300));
            self.chat.notice(Level::Info, t!("hook-objects", said = line));
        }
    }
}
