//! One quiet line for each call.

use catalogue::t;
use protocol::{Step, StepEnd};

use super::{BAD, CAREFUL, GOOD, Line, QUIET};

/// A call that has ended. Its note is kept whole: it may say why the call was refused.
pub fn finished(step: &Step, end: StepEnd, note: Option<&str>, width: usize) -> Vec<Line> {
    let mark = match end {
        StepEnd::Done => Line::new(GOOD, "✓ "),
        StepEnd::Failed => Line::new(BAD, "✗ "),
        StepEnd::Refused => Line::new(BAD, "⊘ "),
        StepEnd::Denied | StepEnd::Stopped => Line::new(CAREFUL, "⊘ "),
    };
    let title = Line::new(QUIET, &step.title).cut(width.saturating_sub(2));
    let unless_done = || (end != StepEnd::Done).then(|| ending(end));
    match note.map(|note| Vec::from_iter(note.split_whitespace()).join(" ")).or_else(unless_done) {
        Some(note) => mark.beside(&title.and(QUIET, " · ").and(QUIET, &note), width),
        None => vec![mark.join(&title)],
    }
}

/// How a call ended, in a word.
pub fn ending(end: StepEnd) -> String {
    match end {
        StepEnd::Done => t!("cli-step-done"),
        StepEnd::Failed => t!("cli-step-failed"),
        StepEnd::Denied => t!("step-denied"),
        StepEnd::Refused => t!("outcome-refuse"),
        StepEnd::Stopped => t!("step-stopped"),
    }
}

/// The last `count` lines of a running command's output, without its colours and overwritten progress bars.
pub fn output_tail(output: &str, count: usize, width: usize) -> Vec<Line> {
    let mut lines = Vec::from_iter(output.lines().rev().take(count).map(|line| {
        let latest = line.trim_end_matches('\r').rsplit('\r').next().unwrap_or_default();
        Line::new(QUIET, "  │ ").and(QUIET, &anstream::adapter::strip_str(latest).to_string()).cut(width)
    }));
    lines.reverse();
    lines
}
