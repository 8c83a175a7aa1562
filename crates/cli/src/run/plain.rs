//! A turn for a pipe, a log or a simple terminal: the answer on standard output, all else on standard error.

use protocol::chats::Cancel;
use protocol::{Event, StepEnd, TurnEnd};

use crate::desk::Desk;
use crate::draw::step::Tail;
use crate::draw::{self, Line};
use crate::failure::Result;
use crate::output::Stream;
use crate::session::Session;
use crate::signals::Interrupts;

/// Prints the running turn until it ends.
pub async fn follow(session: &mut Session, chat: &str) -> Result<TurnEnd> {
    let (mut answer, mut desk, mut interrupts) =
        (AnswerText::default(), Desk::default(), Interrupts::catch());
    let (width, mut output) = (Stream::Err.width(), Tail::default());
    loop {
        let event = tokio::select! {
            event = desk.next_event(session) => event?,
            interrupt = interrupts.next() => {
                interrupt?;
                desk.clear();
                session.app.request(Cancel { chat: chat.to_owned() }).await?;
                continue;
            }
        };
        let lines = match event {
            Event::Text { text, .. } => answer.add(&text).map(|()| Vec::new())?,
            // The answer is whole.
            Event::Usage { .. } => answer.pause().map(|()| Vec::new())?,
            Event::TextVoid { .. } => {
                answer.held.clear();
                Vec::new()
            }
            Event::StepOutput { text, .. } => {
                output.push(&text);
                Vec::new()
            }
            Event::StepFinished { step, end, note, result, .. } => {
                let why = draw::step::result(std::mem::take(&mut output), end, &result, width);
                let line = draw::step::finished(&step, end, note.as_deref(), width);
                if end == StepEnd::Failed { [line, why].concat() } else { line }
            }
            Event::TurnChanges { changes, .. } => vec![Line::plain(&changes.summary)],
            Event::TurnFinished { end, error, .. } => return answer.pause().and(super::ending(end, error)),
            other => desk.take(other, width),
        };
        if !lines.is_empty() {
            if Stream::Out.is_terminal() {
                answer.pause()?;
            }
            Stream::Err.print(&lines)?;
        }
    }
}

/// The model's words on standard output, with an empty line between those of two steps.
#[derive(Default)]
struct AnswerText {
    /// What a pipe or a file gets only once the answer is whole, since it may yet break off.
    held: String,
    last: Option<char>,
    paused: bool,
}

impl AnswerText {
    fn add(&mut self, text: &str) -> Result {
        self.held += &draw::prose(text);
        if Stream::Out.is_terminal() { self.write() } else { Ok(()) }
    }

    fn write(&mut self) -> Result {
        let text = std::mem::take(&mut self.held);
        let Some(last) = text.chars().last() else { return Ok(()) };
        let gap = if std::mem::take(&mut self.paused) { "\n" } else { "" };
        self.last = Some(last);
        Stream::Out.write(&format!("{gap}{text}"))
    }

    fn pause(&mut self) -> Result {
        self.write()?;
        let Some(last) = self.last.take() else { return Ok(()) };
        self.paused = true;
        Stream::Out.write(if last == '\n' { "" } else { "\n" })
    }
}
