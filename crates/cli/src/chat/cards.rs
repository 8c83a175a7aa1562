//! The cards that wait, and the keys that answer them.
//!
//! A card can appear in the middle of a word, or just as the user begins one. So no key answers by itself: an answer
//! is a line that holds one of the card's keys and nothing else, entered with Return. That line must have been begun
//! while the keys were on offer, which they are once the card has been in sight and the keyboard quiet for a moment.
//! Any other line is a message.

use std::time::Duration;

use catalogue::t;
use policy::Choice;
use protocol::{Answer, Card};
use tokio::time::Instant;

use crate::draw::{self, ACCENT, BOLD, Line, PLAIN, QUIET};

/// How long a new card is in sight before its keys count: longer than it takes to stop a finger.
const AFTER_CARD: Duration = Duration::from_millis(400);
/// How long the keyboard is quiet before they do: longer than a pause between words.
const AFTER_TYPING: Duration = Duration::from_millis(1200);

/// What an answer to a card asks for.
#[derive(Debug, PartialEq)]
pub enum Reply {
    /// Give this choice, with this scope, to these cards.
    Choose(Choice, Option<usize>, Vec<String>),
    /// Let this card's command run outside the sandbox. The word that was typed is the confirmation too.
    Yes(String),
    /// Ask for a sentence, and deny this card with it.
    Explain(String),
    /// Answer this question with a text, or without one skip it.
    Say(String, Option<String>),
    /// Open this card's plan in the user's editor, and accept what is saved.
    EditPlan(String, String),
}

/// The cards that wait. The keys belong to the first.
#[derive(Default)]
pub struct Cards {
    waiting: Vec<Card>,
    /// How many of this run of cards have been answered.
    answered: usize,
    scope: usize,
    /// Whether the keys are on the screen.
    offered: bool,
    /// Whether a card has come that is not on the screen yet.
    unseen: bool,
    not_before: Option<Instant>,
    /// The cards in the order in which they were printed, with their rows.
    printed: Vec<(String, usize)>,
}

impl Cards {
    /// Whether any card waits.
    pub fn any(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Whether a key and Return would answer.
    pub fn are_offered(&self) -> bool {
        self.offered
    }

    /// Adds a card, or replaces the one with its id. Says whether there is anything new to show.
    pub fn raise(&mut self, card: &Card) -> bool {
        (self.offered, self.unseen) = (false, true);
        let Some(known) = self.waiting.iter_mut().find(|known| known.card == card.card) else {
            self.waiting.push(card.clone());
            return true;
        };
        self.scope = 0;
        let before = std::mem::replace(known, card.clone());
        Card { notice: card.notice.clone(), ..before } != *card
    }

    /// Notes that a card has been printed in so many rows.
    pub fn printed(&mut self, card: &Card, rows: usize) {
        self.printed.push((card.card.clone(), rows));
        (self.offered, self.unseen) = (false, true);
    }

    /// The card that is asked about, if others have pushed it out of a screen of this height.
    pub fn out_of_sight(&self, height: usize) -> Option<Card> {
        /// The question and its keys.
        const FRAME: usize = 11;
        let card = self.waiting.first()?;
        let since = &self.printed[self.printed.iter().rposition(|(id, _)| *id == card.card)?..];
        (since.len() > 1 && FRAME + since.iter().map(|(_, rows)| rows).sum::<usize>() > height)
            .then(|| card.clone())
    }

    /// Takes a card away. If that was not the user's doing, another may have slipped under their finger.
    pub fn close(&mut self, id: &str, answered: bool) {
        if self.waiting.extract_if(.., |card| card.card == id).next().is_none() {
            return;
        }
        self.answered = if self.any() { self.answered + 1 } else { 0 };
        if !self.any() {
            self.printed.clear();
        }
        self.scope = 0;
        self.offered &= answered && self.any();
        self.unseen |= !answered;
    }

    /// Notes that all cards so far have reached the screen.
    pub fn seen(&mut self) {
        if std::mem::take(&mut self.unseen) {
            self.hold_back(AFTER_CARD);
        }
    }

    /// Notes a key that went to the message.
    pub fn typed(&mut self) {
        // Whatever is typed to a question is its answer, and that allows nothing.
        if !(self.offered && self.waiting.first().is_some_and(|card| card.options().is_some())) {
            self.hold_back(AFTER_TYPING);
        }
    }

    /// Notes that a line has been entered, so that no word of it is left to come.
    pub fn start_over(&mut self) {
        (self.offered, self.unseen, self.not_before) = (false, true, None);
    }

    /// When [`Self::offer`] is due.
    pub fn due(&self) -> Option<Instant> {
        self.not_before.filter(|_| self.any() && !self.offered && !self.unseen)
    }

    /// Lets the keys count. Call it only when no typed key is left to read.
    pub fn offer(&mut self) {
        self.offered = true;
    }

    /// What Return would mean for the cards after this line, if anything.
    pub fn reply(&self, line: &str) -> Option<Reply> {
        let card = self.waiting.first().filter(|_| self.offered)?;
        if draw::card::is_typed_yes(card, line) {
            return Some(Reply::Yes(card.card.clone()));
        }
        if let Some(options) = card.options() {
            let is_answer = !line.trim().is_empty() && super::slash::split(line).is_none();
            return is_answer.then(|| Reply::Say(card.card.clone(), draw::card::answer_in(line, options)));
        }
        let all = || self.waiting.iter().map(|card| card.card.clone()).collect();
        Some(match line.parse().ok()? {
            '+' if self.all_allow_once() => Reply::Choose(Choice::Once, None, all()),
            '-' if self.waiting.len() > 1 => Reply::Choose(Choice::Deny, None, all()),
            'e' => Reply::EditPlan(card.card.clone(), card.plan()?.to_owned()),
            'w' if card.call.is_some() => Reply::Explain(card.card.clone()),
            key => {
                let choice = *card.choices.iter().find(|choice| draw::card::key(**choice) == key)?;
                let scope = matches!(choice, Choice::Chat | Choice::Always).then_some(self.scope);
                Reply::Choose(choice, scope, vec![card.card.clone()])
            }
        })
    }

    /// Whether this line is an answer, or may yet become one.
    pub fn may_become_reply(&self, line: &str) -> bool {
        let begins_yes =
            |card: &Card| draw::card::yes_words(card).any(|yes| yes.starts_with(&line.to_lowercase()));
        self.offered
            && (line.is_empty() || self.reply(line).is_some() || self.waiting.first().is_some_and(begins_yes))
    }

    /// Shows the next or the previous of the things that a grant could cover.
    pub fn change_scope(&mut self, forward: bool) {
        let scopes = self.waiting.first().map_or(1, |card| card.scopes.len().max(1));
        self.scope = (self.scope + if forward { 1 } else { scopes - 1 }) % scopes;
    }

    /// What an answer grants beyond its call, in words.
    pub fn granted(&self, answer: &Answer) -> Option<String> {
        let card = self.waiting.iter().find(|card| card.card == answer.card)?;
        answer.scope.map(|scope| draw::card::choice(card, answer.choice, scope).render(false))
    }

    /// The question, and once they count, its keys. The one that has been `typed` stands out.
    pub fn draw(&self, typed: &str, width: usize) -> Vec<Line> {
        let Some(card) = self.waiting.first() else { return Vec::new() };
        let count = self.answered + self.waiting.len();
        let place = if count > 1 { format!("{}/{count} ", self.answered + 1) } else { String::new() };
        let mut lines =
            vec![Line::new(draw::CAREFUL.bold(), "? ").and(QUIET, &place).and(BOLD, &card.title).cut(width)];
        if !self.offered {
            return lines;
        }
        let mut keys = Vec::from_iter(card.choices.iter().map(|choice| {
            (draw::card::offered_key(card, *choice), draw::card::choice(card, *choice, self.scope))
        }));
        if let Some(options) = card.options() {
            lines.extend(key_lines(draw::card::options(options), typed, width));
            let hint = if options.is_empty() { t!("question-hint") } else { t!("question-hint-options") };
            lines.extend(draw::marked(Line::spaces(2), QUIET, &hint, width));
            return lines;
        }
        let mut offer = |on_offer: bool, key: &str, label: String| {
            keys.extend(on_offer.then(|| (key.to_owned(), Line::plain(&label))))
        };
        let is_plan = card.plan().is_some();
        offer(is_plan, "e", t!("plan-edit-and-accept"));
        offer(card.call.is_some(), "w", if is_plan { t!("plan-explain") } else { t!("talk-card-explain") });
        offer(self.all_allow_once(), "+", t!("talk-card-allow-all", count = self.waiting.len()));
        offer(self.waiting.len() > 1, "-", t!("talk-card-deny-all", count = self.waiting.len()));
        lines.extend(key_lines(keys, typed, width));
        let scopes = (card.scopes.len() > 1)
            .then(|| t!("talk-card-scopes", scope = self.scope + 1, count = card.scopes.len()));
        let hints = [Some(t!("talk-card-enter")), scopes, Some(t!("talk-stop-hint"))];
        let hints = Vec::from_iter(hints.into_iter().flatten()).join(" · ");
        lines.extend(draw::marked(Line::spaces(2), QUIET, &hints, width));
        lines
    }

    fn all_allow_once(&self) -> bool {
        self.waiting.len() > 1 && self.waiting.iter().all(is_allowed_at_a_stroke)
    }

    fn hold_back(&mut self, pause: Duration) {
        self.offered = false;
        self.not_before = self.not_before.max(Some(Instant::now() + pause));
    }
}

fn is_allowed_at_a_stroke(card: &Card) -> bool {
    card.choices.contains(&Choice::Once) && card.options().is_none() && card.plan().is_none()
}

/// Each key with its label. The one that has been `typed` stands out.
fn key_lines(keys: Vec<(String, Line)>, typed: &str, width: usize) -> Vec<Line> {
    let column = keys.iter().map(|(key, _)| key.len()).max().unwrap_or_default();
    let lines = keys.into_iter().flat_map(|(key, label)| {
        let mark = Line::new(ACCENT.bold(), if key == typed { "▸ " } else { "  " });
        let gap = " ".repeat(2 + column - key.len());
        mark.and(ACCENT.bold(), &key).and(PLAIN, &gap).beside(&label, width)
    });
    lines.collect()
}
