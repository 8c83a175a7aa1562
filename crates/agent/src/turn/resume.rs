//! Goes on with a turn that has waited for a card, or whose process has ended. Its helpers go on in the same way.

use std::ops::ControlFlow;

use gate::Call;
use protocol::{Problem, TurnEnd};

use super::Turn;
use crate::entry::{Entry, call_id};

/// Where an agent has left off.
enum LeftOff {
    /// These calls of the latest answer have no result. There may be none.
    Calls(Vec<Call>),
    /// The model has had its last word.
    Finished,
    /// After that, a hook has waited for a card.
    InHook,
}

impl Turn<'_> {
    /// Runs the calls that have no result yet, and then asks the model as usual.
    pub(super) async fn resume(&mut self) -> Result<TurnEnd, Problem> {
        let calls = match self.left_off()? {
            LeftOff::Calls(calls) => calls,
            LeftOff::Finished => return Ok(TurnEnd::Done),
            LeftOff::InHook => {
                return if self.is_kept_going().await? { self.steps().await } else { Ok(TurnEnd::Done) };
            }
        };
        let may_go_on = self.stop.is_cancelled() || self.run_calls(&calls).await?;
        if self.stop.is_cancelled() {
            return Ok(TurnEnd::Stopped);
        }
        for text in self.chat.gate().take_notes_on_ended_calls(self.helper) {
            self.keep(Entry::Note { text })?;
        }
        if may_go_on { self.steps().await } else { Ok(TurnEnd::Done) }
    }

    /// Gives a helper what it has seen so far, and says whether it had begun.
    pub(super) fn recall_own_entries(&mut self) -> Result<bool, Problem> {
        let mut entries = Vec::new();
        self.chat.history.lock().read_back(u64::MAX, |position, entry| {
            // That is the answer which has called for it.
            if matches!(entry, Entry::Answer(_)) {
                return ControlFlow::Break(());
            }
            entries.extend(self.own(entry).map(|entry| (position, entry)));
            ControlFlow::Continue(())
        })?;
        let has_begun = !entries.is_empty();
        entries.into_iter().rev().for_each(|(position, entry)| self.context.apply(position, entry));
        Ok(has_begun)
    }

    /// The entry, if it is this agent's.
    fn own(&self, entry: Entry) -> Option<Entry> {
        match entry {
            Entry::Helper { call, entry } => (self.helper == Some(call.as_str())).then_some(*entry),
            entry => self.helper.is_none().then_some(entry),
        }
    }

    fn left_off(&self) -> Result<LeftOff, Problem> {
        let (mut results, mut latest, mut left_off) = (0, None, LeftOff::Calls(Vec::new()));
        let mut has_waited = false;
        self.chat.history.lock().read_back(u64::MAX, |position, entry| {
            let Some(entry) = self.own(entry) else { return ControlFlow::Continue(()) };
            match (entry, &latest) {
                (Entry::Waiting {}, None) => has_waited = true,
                (Entry::Result(_), None) => results += 1,
                (Entry::User { .. } | Entry::Note { .. }, None) => return ControlFlow::Break(()),
                (Entry::Answer(answer), None) if answer.calls.is_empty() => {
                    if answer.ending == models::Ending::Complete {
                        left_off = if has_waited { LeftOff::InHook } else { LeftOff::Finished };
                    }
                    return ControlFlow::Break(());
                }
                (Entry::Answer(answer), None) => latest = Some((position, answer.calls)),
                // A call's id names the turn in which it was made, or else its helper.
                (Entry::User { turn, .. } | Entry::Resumed { turn, .. }, Some((position, calls))) => {
                    let owner = if self.helper.is_some() { self.id } else { &turn };
                    let open = calls.iter().enumerate().skip(results).map(|(index, call)| Call {
                        id: call_id(owner, *position, index),
                        tool: call.tool.clone(),
                        arguments: call.arguments.as_ref().map(ToString::to_string).unwrap_or_default(),
                    });
                    left_off = LeftOff::Calls(open.collect());
                    return ControlFlow::Break(());
                }
                _ => {}
            }
            ControlFlow::Continue(())
        })?;
        Ok(left_off)
    }
}
