//! A chat as it scrolls by: the lines that are final, and those that still change.

use std::collections::VecDeque;
use std::time::Instant;

use catalogue::t;
use protocol::chats::Item;
use protocol::undo::ChangeSet;
use protocol::{Event, Level, TurnEnd};

use crate::draw::fold::{FinishedStep, Fold, Update};
use crate::draw::{self, ACCENT, BOLD, Line, PLAIN, QUIET, markdown};

/// How much of a stored chat is shown again.
const ITEMS_REPLAYED: usize = 100;
/// How many lines of a user's message are repeated.
const MESSAGE_LINES: usize = 12;
/// How many of a turn's files are named.
const FILES_NAMED: usize = 6;
const SPINNER: [&str; 10] = ["⠋ ", "⠙ ", "⠹ ", "⠸ ", "⠼ ", "⠴ ", "⠦ ", "⠧ ", "⠇ ", "⠏ "];

/// What was printed last. An empty line stands between blocks, but not between the lines of a run of steps.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Nothing,
    Steps,
    Answer,
    Block,
}

/// A chat's events as lines.
#[derive(Default)]
pub struct Transcript {
    /// The columns that a line may take.
    pub width: usize,
    finished: Vec<Line>,
    last: Last,
    answer: markdown::Stream,
    fold: Fold,
    nesting: draw::step::Nesting,
    /// When the running turn began.
    turn_started: Option<Instant>,
    queued: VecDeque<String>,
    progress: Option<Line>,
}

impl Transcript {
    /// An empty transcript of this width.
    pub fn new(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    /// Whether a turn runs, or a message waits for one.
    pub fn is_busy(&self) -> bool {
        self.turn_started.is_some() || !self.queued.is_empty()
    }

    /// Whether a call is being carried out.
    pub fn runs_a_step(&self) -> bool {
        self.fold.step().is_some()
    }

    /// Notes that a turn has been asked for, ahead of its first event.
    pub fn begin_turn(&mut self) {
        self.turn_started.get_or_insert_with(Instant::now);
    }

    /// Takes in an event. Cards are not its business.
    pub fn take(&mut self, event: Event) {
        for update in self.fold.apply(event) {
            match update {
                Update::Words(text) => self.answer.push(&text),
                Update::WholeAnswer(_) | Update::StepStarted(_) => self.end_answer(),
                // What has scrolled by cannot be taken back.
                Update::VoidAnswer => self.notice(Level::Warning, &t!("talk-answer-void")),
                Update::Reasoning(_) | Update::StepOutput(_) => {}
                Update::StepFinished(FinishedStep { step, end, note, result, output }) => {
                    let lines = self.nesting.around(&step, self.width, |width| {
                        let line = draw::step::finished(&step, end, note.as_deref(), width);
                        [line, draw::step::result(output, end, &result, width)].concat()
                    });
                    self.add(Last::Steps, lines);
                }
                Update::Other(event) => self.take_other(event),
            }
        }
    }

    fn take_other(&mut self, event: Event) {
        let width = self.width;
        match event {
            Event::TurnStarted { .. } => self.begin_turn(),
            Event::Queued { text, .. } => self.queued.push_back(text),
            Event::Message { text, .. } => {
                self.queued.pop_front();
                self.message(&text);
            }
            // Outside a turn it follows an undo, which has had its own say.
            Event::TurnChanges { changes, .. } if self.turn_started.is_some() => self.changes(&changes),
            Event::Notice { level, text, .. } => self.notice(level, &text),
            Event::Progress { label, done, total, finished, .. } => {
                self.progress = (!finished).then(|| draw::status::progress(&label, done, total, width));
            }
            Event::TurnFinished { end, error, .. } => {
                self.end_answer();
                self.turn_started = None;
                match error {
                    Some(error) => self.block(draw::problem(&error, width)),
                    None if matches!(end, TurnEnd::Stopped | TurnEnd::StepLimit) => {
                        self.notice(Level::Info, &t!("talk-stopped"))
                    }
                    None => {}
                }
            }
            _ => {}
        }
    }

    /// Shows a stored chat again.
    pub fn replay(&mut self, items: &[Item]) {
        let skipped = items.len().saturating_sub(ITEMS_REPLAYED);
        if skipped > 0 {
            self.notice(Level::Info, &t!("talk-earlier"));
        }
        for item in &items[skipped..] {
            match item {
                Item::User { text, .. } => self.message(text),
                Item::Answer { text } => self.block(markdown::render(text, self.width)),
                Item::Step { step, end: Some(end), note, .. } => {
                    let line = |width| draw::step::finished(step, *end, note.as_deref(), width);
                    let lines = self.nesting.around(step, self.width, line);
                    self.add(Last::Steps, lines);
                }
                Item::Changes { changes } => self.changes(changes),
                Item::Notice { text } => self.notice(Level::Info, text),
                Item::Reasoning { .. } | Item::Step { end: None, .. } => {}
            }
        }
    }

    /// Adds what the user has sent.
    pub fn message(&mut self, text: &str) {
        let shown = Vec::from_iter(text.lines().take(MESSAGE_LINES)).join("\n");
        let mut lines = draw::marked(Line::new(ACCENT.bold(), "› "), BOLD, &shown, self.width);
        let more = text.lines().count().saturating_sub(MESSAGE_LINES);
        lines.extend((more > 0).then(|| Line::spaces(2).and(QUIET, &t!("talk-more-lines", count = more))));
        self.block(lines);
    }

    /// Adds something that the user should know.
    pub fn notice(&mut self, level: Level, text: &str) {
        self.add(Last::Steps, draw::notice(level, text, self.width));
    }

    /// Adds lines that belong to the step above them.
    pub fn under_step(&mut self, lines: Vec<Line>) {
        self.add(Last::Steps, lines);
    }

    /// Adds lines that stand apart.
    pub fn block(&mut self, lines: Vec<Line>) {
        self.add(Last::Block, lines);
    }

    /// Leaves an empty line, after which anything may be printed. What is added next follows at once.
    pub fn leave_room(&mut self) {
        self.block(Vec::new());
        self.last = Last::Nothing;
    }

    /// Notes that something has been printed from elsewhere.
    pub fn room_was_used(&mut self) {
        self.last = Last::Block;
    }

    /// The lines that have become final since the last call.
    pub fn take_finished(&mut self) -> Vec<Line> {
        let settled = self.answer.take_settled(self.width);
        if !settled.is_empty() {
            self.append(Last::Answer, settled);
        }
        std::mem::take(&mut self.finished)
    }

    /// The answer's open end, and unless `waiting` for the user, what Snotra is doing.
    pub fn changing(&self, waiting: bool, hint: &str) -> Vec<Line> {
        let mut lines = self.answer.unsettled();
        if !lines.is_empty() && self.last != Last::Answer {
            lines.insert(0, Line::default());
        }
        if let Some(started) = self.turn_started.filter(|_| !waiting) {
            if !lines.is_empty() || self.last != Last::Steps {
                lines.push(Line::default());
            }
            lines.extend(self.activity(started, hint));
        }
        lines.extend(self.progress.clone());
        let queued = |text: &String| {
            Line::new(QUIET, &t!("talk-queued", text = text.lines().next().unwrap_or_default()))
        };
        lines.extend(self.queued.iter().map(|text| queued(text).cut(self.width)));
        lines
    }

    fn changes(&mut self, changes: &ChangeSet) {
        let hint = if changes.undone { String::new() } else { "  /diff  /undo".to_owned() };
        let mut lines = Line::new(BOLD, &changes.summary).and(QUIET, &hint).wrap(self.width);
        lines.extend(draw::diff::files(changes, FILES_NAMED, self.width));
        self.block(lines);
    }

    fn end_answer(&mut self) {
        let rest = self.answer.finish(self.width);
        if !rest.is_empty() {
            self.append(Last::Answer, rest);
        }
        if self.last == Last::Answer {
            self.last = Last::Block;
        }
    }

    fn add(&mut self, kind: Last, lines: Vec<Line>) {
        self.end_answer();
        self.append(kind, lines);
    }

    fn append(&mut self, kind: Last, lines: Vec<Line>) {
        if self.last != Last::Nothing && (kind != self.last || kind == Last::Block) {
            self.finished.push(Line::default());
        }
        self.finished.extend(lines);
        self.last = kind;
    }

    fn activity(&self, started: Instant, hint: &str) -> Vec<Line> {
        let (elapsed, width) = (started.elapsed(), self.width);
        let spinner = SPINNER[(elapsed.as_millis() / 100) as usize % SPINNER.len()];
        let lines = self.fold.tail().lines();
        let (title, tail) = match self.fold.step() {
            Some(step) => (step.title.clone(), self.fold.tail().draw(width)),
            None if lines.is_empty() => (t!("talk-working"), Vec::new()),
            None => {
                let thought = Vec::from_iter(lines.iter().flat_map(|line| line.split_whitespace())).join(" ");
                let mut rows =
                    Line::spaces(2).beside(&Line::default().and_prose(QUIET.italic(), &thought), width);
                (t!("talk-thinking"), rows.split_off(rows.len().saturating_sub(2)))
            }
        };
        let aside = Line::new(QUIET, &format!("  {} s · {hint}", elapsed.as_secs()));
        let title =
            Line::new(ACCENT, spinner).and(PLAIN, &title).cut(width.saturating_sub(aside.width()).max(16));
        [vec![title.join(&aside).cut(width)], tail].concat()
    }
}
