//! One quiet line for each call.

use catalogue::{Language, t};
use protocol::planning::{Todo, TodoStatus};
use protocol::{Step, StepEnd};

use super::{ACCENT, BAD, CAREFUL, GOOD, Line, PLAIN, QUIET};

/// A call that has ended. Its note is kept whole: it may say why the call was refused.
pub fn finished(step: &Step, end: StepEnd, note: Option<&str>, width: usize) -> Vec<Line> {
    let mark = match end {
        StepEnd::Done => Line::new(GOOD, "✓ "),
        StepEnd::Failed => Line::new(BAD, "✗ "),
        StepEnd::Refused => Line::new(BAD, "⊘ "),
        StepEnd::Denied | StepEnd::Stopped => Line::new(CAREFUL, "⊘ "),
    };
    let unless_done = || (end != StepEnd::Done).then(|| ending(end));
    let note = note.map(|note| Vec::from_iter(note.split_whitespace()).join(" ")).or_else(unless_done);
    let note = note.map(|note| Line::new(QUIET, " · ").and(QUIET, &note)).unwrap_or_default();
    // A short note stays on the line, at the title's cost.
    let room = width.saturating_sub(if note.width() < width / 2 { 2 + note.width() } else { 2 });
    let mut lines = mark.beside(&Line::new(QUIET, &step.title).cut(room).join(&note), width);
    let list = step.todo.iter().flatten().filter(|_| end == StepEnd::Done);
    lines.extend(list.flat_map(|step| todo(step, width)));
    lines
}

fn todo(step: &Todo, width: usize) -> Vec<Line> {
    let (mark, style) = match step.status {
        TodoStatus::Open => ("  ☐ ", PLAIN),
        TodoStatus::Doing => ("  ▸ ", ACCENT),
        TodoStatus::Done => ("  ☑ ", QUIET),
    };
    Line::new(style, mark).beside(&Line::new(style, &step.text), width)
}

/// Sets a helper's steps apart from the chat's own, and names the helper whenever it is another than before.
#[derive(Default)]
pub struct Nesting {
    /// The call whose helper was named last.
    latest: Option<String>,
}

impl Nesting {
    /// What `draw` makes of `step` in the width that is left for it.
    pub fn around(&mut self, step: &Step, width: usize, draw: impl FnOnce(usize) -> Vec<Line>) -> Vec<Line> {
        let earlier =
            std::mem::replace(&mut self.latest, step.helper.as_ref().map(|helper| helper.call.clone()));
        let Some(helper) = &step.helper else {
            // In a stored chat, the helper's steps follow its call.
            self.latest = Some(step.call.clone());
            return draw(width);
        };
        let heading =
            (earlier != self.latest).then(|| Line::new(QUIET, "↳ ").and(QUIET, &helper.title).cut(width));
        let lines = draw(width.saturating_sub(2)).into_iter().map(|line| Line::spaces(2).join(&line));
        heading.into_iter().chain(lines).collect()
    }
}

/// What stays under a step: the end of its `output`, or else why it failed.
pub fn result(mut output: Tail, end: StepEnd, result: &str, width: usize) -> Vec<Line> {
    // A result is in English, and what stands in brackets there is only for the model.
    let is_for_user = Language::current() == Language::English && !result.starts_with('[');
    if output.0.is_empty() && end == StepEnd::Failed && is_for_user {
        output.push(result.lines().next().unwrap_or_default());
    }
    output.draw(width)
}

/// The whole of what a call ran, to stand under its line.
pub fn code(code: &str, width: usize) -> Vec<Line> {
    let rows =
        Line::each(ACCENT, code).flat_map(|line| line.fold(width.saturating_sub(4)).into_iter().enumerate());
    rows.map(|(part, row)| Line::new(QUIET, if part == 0 { "  ┆ " } else { "  ↪ " }).join(&row)).collect()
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

/// The end of a text that keeps growing: a command's output, or a model's reasoning.
#[derive(Default)]
pub struct Tail(String);

impl Tail {
    const BYTES: usize = 4096;
    const LINES: usize = 5;

    /// Adds more, and forgets the start.
    pub fn push(&mut self, text: &str) {
        self.0.push_str(text);
        self.0.drain(..self.0.ceil_char_boundary(self.0.len().saturating_sub(Self::BYTES)));
    }

    /// Its last few lines, to stand under a step.
    pub fn draw(&self, width: usize) -> Vec<Line> {
        let lines = self.lines();
        let last = &lines[lines.len().saturating_sub(Self::LINES)..];
        last.iter().map(|line| Line::new(QUIET, "  │ ").and(QUIET, line).cut(width)).collect()
    }

    /// Its lines, without a program's colours and overwritten progress bars.
    pub fn lines(&self) -> Vec<String> {
        let latest = self.0.lines().filter_map(|line| line.trim_end_matches('\r').rsplit('\r').next());
        latest.map(|line| anstream::adapter::strip_str(line).to_string()).collect()
    }
}
