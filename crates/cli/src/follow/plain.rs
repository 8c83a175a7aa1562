//! A turn for a pipe, a log or a simple terminal: the answer on standard output, all else on standard error.

use catalogue::t;
use protocol::chats::Cancel;
use protocol::{Event, Level, StepEnd, TurnEnd};

use crate::desk::Desk;
use crate::draw::fold::{FinishedStep, Fold, Update};
use crate::draw::{self, Line};
use crate::failure::Result;
use crate::output::Stream;
use crate::session::Session;
use crate::signals::Interrupts;

/// Prints the running turn until it ends. With `only_final`, the model's words between steps are left out.
pub async fn follow(session: &mut Session, chat: &str, only_final: bool) -> Result<TurnEnd> {
    let (mut answer, mut desk, mut interrupts) =
        (AnswerText::default(), Desk::default(), Interrupts::catch());
    let (width, is_live) = (Stream::Err.width(), Stream::Out.is_terminal() && !only_final);
    let (mut fold, mut since_last_step) = (Fold::default(), String::new());
    let mut nesting = draw::step::Nesting::default();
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
        for update in fold.apply(event) {
            let lines = match update {
                // A pipe or a file gets an answer only once it is whole, since it may yet break off.
                Update::Words(text) if is_live => answer.write(&text).map(|()| Vec::new())?,
                Update::WholeAnswer(text) if only_final => {
                    since_last_step = text;
                    Vec::new()
                }
                Update::WholeAnswer(text) => {
                    answer.write(if is_live { "" } else { &text })?;
                    answer.pause().map(|()| Vec::new())?
                }
                Update::VoidAnswer if is_live => draw::notice(Level::Warning, &t!("talk-answer-void"), width),
                Update::Words(_) | Update::VoidAnswer => Vec::new(),
                Update::Reasoning(_) | Update::StepStarted(_) | Update::StepOutput(_) => Vec::new(),
                Update::StepFinished(FinishedStep { step, end, note, result, output }) => {
                    since_last_step.clear();
                    nesting.around(&step, width, |width| {
                        let why = draw::step::result(output, end, &result, width);
                        let mut line = draw::step::finished(&step, end, note.as_deref(), width);
                        // A log is often all that is left of a run. A call that was denied has had its card.
                        let code = step.code.iter().filter(|_| end != StepEnd::Denied);
                        line.extend(code.flat_map(|code| draw::step::code(code, width)));
                        if end == StepEnd::Failed { [line, why].concat() } else { line }
                    })
                }
                Update::Other(Event::TurnChanges { changes, .. }) => vec![Line::plain(&changes.summary)],
                Update::Other(Event::TurnFinished { end, error, .. }) => {
                    answer.write(if end == TurnEnd::Done { &since_last_step } else { "" })?;
                    return answer.pause().and(super::ending(end, error));
                }
                Update::Other(event) => {
                    // The plan is what a run with `--plan` is for, so a pipe or a file gets it.
                    if let (Event::Card(card), false) = (&event, is_live) {
                        answer.write(card.plan().unwrap_or_default())?;
                    }
                    desk.take(event, width)
                }
            };
            if !lines.is_empty() {
                answer.pause()?;
                Stream::Err.print(&lines)?;
            }
        }
    }
}

/// The model's words on standard output, with an empty line between those of two steps.
#[derive(Default)]
struct AnswerText {
    last: Option<char>,
    paused: bool,
}

impl AnswerText {
    fn write(&mut self, text: &str) -> Result {
        let text = draw::prose(text);
        let Some(last) = text.chars().last() else { return Ok(()) };
        let gap = if std::mem::take(&mut self.paused) { "\n" } else { "" };
        self.last = Some(last);
        Stream::Out.write(&format!("{gap}{text}"))
    }

    fn pause(&mut self) -> Result {
        let Some(last) = self.last.take() else { return Ok(()) };
        self.paused = true;
        Stream::Out.write(if last == '\n' { "" } else { "\n" })
    }
}
