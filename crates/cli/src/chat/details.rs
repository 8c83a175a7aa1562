//! What the chat shows of a step beyond its line: its whole output on request, and the changes that no card has shown.

use std::collections::{HashSet, VecDeque};

use catalogue::t;
use protocol::undo::ShowDiff;
use protocol::{Event, Level, Step};

use super::Chat;
use crate::draw::{self, BOLD, Line, PLAIN, QUIET};

/// So many steps back, the output can still be shown.
const STEPS_KEPT: usize = 50;
/// The rows of a diff that are shown unasked.
const DIFF_ROWS: usize = 40;
/// A call that changes more files is left to the turn's list of them.
const DIFF_FILES: u32 = 5;

/// What is kept of the latest steps.
#[derive(Default)]
pub struct Details {
    /// They and their results, the latest first.
    outputs: VecDeque<(Step, String)>,
    /// How many of those have been shown since the latest step.
    shown: usize,
    /// The calls of this turn that have had a card.
    asked: HashSet<String>,
    /// The diff to show once the running call has finished.
    pending: Option<ShowDiff>,
}

impl Details {
    /// Keeps the output of a step that has finished.
    pub fn keep(&mut self, step: &Step, result: &str) {
        self.outputs.push_front((step.clone(), result.to_owned()));
        self.outputs.truncate(STEPS_KEPT);
        self.shown = 0;
    }

    /// Takes note of an event, and gives the diff to show behind it, if any.
    pub fn note(&mut self, event: &Event) -> Option<ShowDiff> {
        match event {
            Event::Card(card)
                if card.preview.iter().any(|part| matches!(part, protocol::Preview::Diff(_))) =>
            {
                self.asked.extend(card.call.clone());
            }
            Event::CallChanges { chat, call, changes }
                if !self.asked.contains(call) && changes.count <= DIFF_FILES =>
            {
                let (turn, chat) = (Some(changes.turn.clone()), Some(chat.clone()));
                self.pending = Some(ShowDiff { turn, chat, path: None, call: Some(call.clone()) });
            }
            Event::StepFinished { step, result, .. } => {
                self.keep(step, result);
                // A hook, or another helper, may have changed files meanwhile.
                return self.pending.take_if(|diff| diff.call.as_ref() == Some(&step.call));
            }
            Event::TurnFinished { .. } => self.asked.clear(),
            _ => {}
        }
        None
    }
}

impl Chat<'_> {
    /// Prints the whole output of the latest step, and when called again that of the one before.
    pub(super) fn expand(&mut self) {
        let Some((step, result)) = self.details.outputs.get(self.details.shown) else {
            return self.transcript.notice(Level::Info, &t!("talk-no-output"));
        };
        self.details.shown += 1;
        let width = self.transcript.width;
        let mut lines = draw::paragraph(BOLD, &step.title, width);
        lines.extend(step.code.iter().flat_map(|code| draw::step::code(code, width)));
        let rows = Line::each(PLAIN, result).flat_map(|line| line.fold(width.saturating_sub(4)));
        lines.extend(rows.map(|row| Line::new(QUIET, "  │ ").join(&row)));
        self.transcript.block(lines);
    }

    /// A diff that cannot be had costs nothing: the turn's changes are listed at its end.
    pub(super) async fn show_diff(&mut self, request: ShowDiff) {
        let (diffs, width) =
            (self.session.app.request(request).await.unwrap_or_default(), self.transcript.width);
        let with_lines = diffs.iter().filter(|diff| !diff.hunks.is_empty());
        let mut rows =
            Vec::from_iter(with_lines.flat_map(|diff| draw::diff::file(diff, width.saturating_sub(2))));
        if rows.len() > DIFF_ROWS {
            let more = rows.split_off(DIFF_ROWS).len();
            rows.push(Line::new(QUIET, &t!("talk-more-lines", count = more)).and(QUIET, "  /diff"));
        }
        if !rows.is_empty() {
            self.transcript.under_step(rows.iter().map(|row| Line::spaces(2).join(row)).collect());
        }
    }
}
