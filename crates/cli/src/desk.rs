//! Cards where there is no chat screen: printed on standard error, and answered with a line or else denied.

use std::collections::VecDeque;

use app::App;
use catalogue::t;
use policy::{Choice, Step};
use protocol::{Answer, Card, Event, Level};

use crate::draw::{self, BOLD, Line};
use crate::failure::Result;
use crate::output::Stream;
use crate::prompt;
use crate::session::Session;
use crate::terminal::is_attended;

/// The cards that wait.
#[derive(Default)]
pub struct Desk {
    cards: VecDeque<Card>,
    /// Whether it has said why it denies: an ordinary card, and one that asks in every mode.
    explained: [bool; 2],
}

impl Desk {
    /// Waits for the next event, and meanwhile settles the cards that it has been shown.
    pub async fn next_event(&mut self, session: &mut Session) -> Result<Event> {
        loop {
            // Events come first, so that all the cards of an answer are shown before one is asked.
            if let Some(event) = session.waiting_event() {
                return Ok(event);
            }
            match self.cards.pop_front() {
                Some(card) => self.settle(&session.app, card).await?,
                None => return Ok(session.next_event().await),
            }
        }
    }

    /// Takes note of a card or a notice, and gives the lines that show it.
    pub fn take(&mut self, event: Event, width: usize) -> Vec<Line> {
        match event {
            Event::Card(card) => {
                let lines = draw::card::card(&card, width);
                self.cards.retain(|waiting| waiting.card != card.card);
                self.cards.push_back(card);
                lines
            }
            Event::CardClosed { card, .. } => {
                self.cards.retain(|waiting| waiting.card != card);
                Vec::new()
            }
            Event::Notice { level, text, .. } => draw::notice(level, &text, width),
            _ => Vec::new(),
        }
    }

    /// Forgets the cards, which a stop has withdrawn.
    pub fn clear(&mut self) {
        self.cards.clear();
    }

    async fn settle(&mut self, app: &App, card: Card) -> Result {
        let attended = is_attended();
        // Only a grant that is made on such a card answers it.
        let asks_always = card.reasons.iter().any(|reason| reason.cause.step() == Step::EveryMode);
        // No grant answers the question at the step limit, which gets its own advice when the turn has ended.
        if !attended
            && card.reasons.iter().any(|reason| reason.cause != policy::Cause::Question)
            && !std::mem::replace(&mut self.explained[usize::from(asks_always)], true)
        {
            let why = if asks_always { t!("cli-run-unattended-always") } else { t!("cli-run-unattended") };
            Stream::Err.print(&draw::notice(Level::Warning, &why, Stream::Err.width()))?;
        }
        if let Some(options) = card.options().filter(|_| attended) {
            let text = ask_question(options).await?;
            let _ = app.request(answer_in_words(card.card, text)).await;
            return Ok(());
        }
        // A card whose answer was not confirmed comes again and says so. One that was withdrawn needs no word.
        let _ = match if attended { ask(&card).await? } else { Typed::Key(Choice::Deny) } {
            Typed::Key(choice) => app.request(answer(card.card, choice)).await,
            Typed::Yes => app.allow_by_typed_yes(card.card).await,
        };
        Ok(())
    }
}

/// An answer with the default scope and no note.
pub fn answer(card: String, choice: Choice) -> Answer {
    Answer { card, choice, scope: None, note: None }
}

/// The answer to a question of the model's. Without a text, it is skipped.
pub fn answer_in_words(card: String, text: Option<String>) -> Answer {
    let choice = if text.is_some() { Choice::Once } else { Choice::Deny };
    Answer { note: text, ..answer(card, choice) }
}

/// Asks until something is typed. The end of the input skips the question.
async fn ask_question(options: &[String]) -> Result<Option<String>> {
    let offer = |(key, label): (String, Line)| Line::new(BOLD, &format!("  {key}  ")).join(&label);
    Stream::Err.print(&Vec::from_iter(draw::card::options(options).into_iter().map(offer)))?;
    while let Some(typed) = prompt::line(&t!("question-prompt")).await? {
        if !typed.is_empty() {
            return Ok(draw::card::answer_in(&typed, options));
        }
    }
    Ok(None)
}

enum Typed {
    Key(Choice),
    Yes,
}

/// Asks until one of the card's keys is typed. The end of the input denies.
async fn ask(card: &Card) -> Result<Typed> {
    let offer = |choice: &Choice| {
        let key = format!("  {}  ", draw::card::offered_key(card, *choice));
        Line::new(BOLD, &key).join(&draw::card::choice(card, *choice, 0))
    };
    Stream::Err.print(&Vec::from_iter(
        [Line::new(BOLD, &card.title)].into_iter().chain(card.choices.iter().map(offer)),
    ))?;
    while let Some(typed) = prompt::line(&t!("cli-run-choose")).await? {
        if draw::card::is_typed_yes(card, &typed) {
            return Ok(Typed::Yes);
        }
        if let Some(choice) =
            card.choices.iter().find(|choice| draw::card::key(**choice).to_string() == typed)
        {
            return Ok(Typed::Key(*choice));
        }
    }
    Ok(Typed::Key(Choice::Deny))
}
