//! A turn for a pipe, a log or a simple terminal: the answer on standard output, all else on standard error.

use std::collections::VecDeque;

use catalogue::t;
use policy::Choice;
use protocol::chats::Cancel;
use protocol::{Answer, Card, Event, Level, TurnEnd};

use super::denial;
use crate::draw::{self, BOLD, Line};
use crate::failure::Result;
use crate::output::Stream;
use crate::prompt;
use crate::session::Session;
use crate::signals::Interrupts;

/// Prints the running turn until it ends. A card is put to the person at the terminal, or else denied.
pub async fn follow(session: &mut Session, chat: &str) -> Result<TurnEnd> {
    let (width, attended) = (Stream::Err.width(), prompt::is_attended());
    let (mut answer, mut interrupts) = (AnswerText::default(), Interrupts::catch());
    let mut cards = VecDeque::<Card>::new();
    let mut explained = false;
    loop {
        // Events come first, so that all the cards of an answer are shown before one is asked.
        let event = match (session.waiting_event(), cards.front()) {
            (Some(event), _) => Some(event),
            (None, Some(card)) if attended => tokio::select! {
                given = ask(card) => {
                    // If it was not confirmed, the card comes again and says so.
                    let _ = session.app.request(given?).await;
                    cards.pop_front();
                    continue;
                }
                interrupt = interrupts.next() => interrupt.map(|()| None)?,
            },
            (None, Some(card)) => {
                let _ = session.app.request(denial(card.card.clone())).await;
                cards.pop_front();
                if !std::mem::replace(&mut explained, true) {
                    Stream::Err.print(&draw::notice(Level::Warning, &t!("cli-run-unattended"), width))?;
                }
                continue;
            }
            (None, None) => tokio::select! {
                event = session.next_event() => Some(event),
                interrupt = interrupts.next() => interrupt.map(|()| None)?,
            },
        };
        let lines = match event {
            None => {
                cards.clear();
                session.app.request(Cancel { chat: chat.to_owned() }).await?;
                continue;
            }
            Some(Event::Text { text, .. }) => {
                answer.add(&text)?;
                continue;
            }
            Some(Event::Card(card)) => {
                let lines = draw::card::card(&card, width);
                cards.retain(|waiting| waiting.card != card.card);
                cards.push_back(card);
                lines
            }
            Some(Event::CardClosed { card, .. }) => {
                cards.retain(|waiting| waiting.card != card);
                continue;
            }
            Some(Event::StepFinished { step, end, note, .. }) => draw::step::finished(&step, end, note.as_deref(), width),
            Some(Event::TurnChanges { changes, .. }) => vec![Line::plain(&changes.summary)],
            Some(Event::Notice { level, text, .. }) => draw::notice(level, &text, width),
            Some(Event::TurnFinished { end, error, .. }) => {
                answer.pause()?;
                return super::ending(end, error);
            }
            Some(_) => continue,
        };
        answer.pause()?;
        Stream::Err.print(&lines)?;
    }
}

/// Asks until one of the card's keys is typed. The end of the input denies.
async fn ask(card: &Card) -> Result<Answer> {
    let key = |choice: &Choice| draw::card::key(*choice).to_string();
    let offer = |choice| Line::new(BOLD, &format!("  {}  ", key(choice))).join(&draw::card::choice(card, *choice, 0));
    Stream::Err.print(&Vec::from_iter([Line::new(BOLD, &card.title)].into_iter().chain(card.choices.iter().map(offer))))?;
    while let Some(typed) = prompt::line(&t!("cli-run-choose")).await? {
        if let Some(choice) = card.choices.iter().find(|choice| key(choice) == typed) {
            return Ok(Answer { card: card.card.clone(), choice: *choice, scope: None, note: None });
        }
    }
    Ok(denial(card.card.clone()))
}

/// The model's words on standard output, with an empty line between those of two steps.
#[derive(Default)]
struct AnswerText {
    last: Option<char>,
    paused: bool,
}

impl AnswerText {
    fn add(&mut self, text: &str) -> Result {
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
