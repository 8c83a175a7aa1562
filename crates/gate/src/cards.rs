//! The cards of one chat, as a list of plain records.
//!
//! A record holds all that is needed to answer its card, and the answer is written into it. It knows nothing
//! of who waits: a [`Ticket`] is only an id, with which its holder looks the reply up.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use policy::{Choice, Outcome, Plan, Verdict};
use protocol::{Answer, Card, Event, Events};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::unattended::Unattended;

/// How long a call may take to end after its turn was stopped.
const TIME_TO_END: Duration = Duration::from_secs(10);

/// A card from when it is raised until its reply has been collected.
#[derive(Clone)]
pub(crate) struct Record {
    pub card: Card,
    pub topic: Topic,
    reply: Option<Reply>,
}

/// What a card asks about.
#[derive(Clone)]
pub(crate) enum Topic {
    /// Whether a plan may run. The answer may grant one of the verdict's scopes.
    Plan(Judged),
    /// Something that no rule decides. The answer grants nothing. The text tells it from others, in no language.
    Question(String),
}

/// A plan with its verdict.
#[derive(Clone, PartialEq)]
pub(crate) struct Judged {
    pub plan: Plan,
    pub verdict: Verdict,
}

impl Judged {
    /// Whether an answer to the card that showed this also counts for a plan made after it.
    pub fn answer_counts_for(&self, later: &Self) -> bool {
        let all_were_shown = later.verdict.reasons.iter().all(|reason| self.verdict.reasons.contains(reason));
        self.plan == later.plan && (later.verdict.outcome == Outcome::Run || all_were_shown)
    }
}

/// How the wait for a card ended.
#[derive(Clone)]
pub(crate) enum Reply {
    /// With the answer to a question, or the edited plan.
    Allowed(Choice, Option<String>),
    Denied(Option<String>),
    /// The rules have changed, and decide without an answer.
    Withdrawn,
    Stopped,
}

impl From<&Answer> for Reply {
    fn from(answer: &Answer) -> Self {
        let note = answer.note.clone().filter(|note| !note.trim().is_empty());
        match answer.choice {
            Choice::Deny => Self::Denied(note),
            choice => Self::Allowed(choice, note),
        }
    }
}

/// The records of one chat, the oldest first. Clones share them.
#[derive(Clone)]
pub(crate) struct Cards {
    events: Events,
    records: watch::Sender<Vec<Record>>,
    /// Set while nobody watches. No card is shown then: one that would have to wait is kept for later.
    pub unattended: Arc<Mutex<Option<Unattended>>>,
}

/// The claim to a card's reply. Dropping it withdraws the card.
pub(crate) struct Ticket {
    cards: Cards,
    id: String,
}

impl Cards {
    pub fn new(events: Events) -> Self {
        Self { events, records: watch::Sender::default(), unattended: Arc::default() }
    }

    pub fn raise(&self, card: Card, topic: Topic) -> Ticket {
        let ticket = Ticket { cards: self.clone(), id: card.card.clone() };
        let earlier = self.unattended.lock().as_mut().map(|unattended| unattended.reply_to(&card, &topic));
        let (is_shown, reply) = (earlier.is_none(), earlier.flatten());
        self.records.send_modify(|records| records.push(Record { card: card.clone(), topic, reply }));
        if is_shown {
            self.events.send(Event::Card(card));
        }
        ticket
    }

    /// The ticket of a kept card on which this call has been denied.
    pub fn kept_denial(&self, call: &str) -> Option<Ticket> {
        let (card, _) = self.unattended.lock().as_ref()?.denial_of(call)?;
        Some(self.raise(card, Topic::Question(String::new())))
    }

    /// The cards that have no reply yet.
    pub fn waiting(&self) -> Vec<Record> {
        self.records.borrow().iter().filter(|record| record.reply.is_none()).cloned().collect()
    }

    /// The card with this id, if it has no reply yet.
    pub fn get(&self, id: &str) -> Option<Record> {
        find(&self.records.borrow(), id).filter(|record| record.reply.is_none()).cloned()
    }

    /// Changes the words of the cards that wait, and sends them again.
    pub fn reword(&self, reword: impl Fn(&mut Card)) {
        self.records.send_modify(|records| {
            for record in records.iter_mut().filter(|record| record.reply.is_none()) {
                reword(&mut record.card);
                self.events.send(Event::Card(record.card.clone()));
            }
        });
    }

    /// Gives a card its reply, unless it has one.
    pub fn close(&self, id: &str, reply: Reply) {
        let choice = match reply {
            Reply::Allowed(choice, _) => Some(choice),
            Reply::Denied(_) => Some(Choice::Deny),
            Reply::Withdrawn | Reply::Stopped => None,
        };
        let is_shown = self.unattended.lock().is_none();
        self.records.send_if_modified(|records| {
            let waiting = records.iter_mut().find(|record| record.card.card == id && record.reply.is_none());
            let Some(record) = waiting else { return false };
            record.reply = Some(reply);
            // Sent under the lock, so that it comes before any event of the call that goes on.
            if is_shown {
                self.events.send(Event::CardClosed {
                    chat: record.card.chat.clone(),
                    card: id.to_owned(),
                    choice,
                });
            }
            true
        });
    }
}

fn find<'a>(records: &'a [Record], id: &str) -> Option<&'a Record> {
    records.iter().find(|record| record.card.card == id)
}

impl Ticket {
    pub async fn wait(self, stop: &CancellationToken) -> Reply {
        let mut records = self.cards.records.subscribe();
        loop {
            if let Some(reply) = self.reply() {
                return reply;
            }
            let waiting = Vec::from_iter(self.cards.waiting().into_iter().map(|record| record.card.card));
            let kept = self
                .cards
                .unattended
                .lock()
                .as_mut()
                .map(|unattended| unattended.wait_for(&self.id, &waiting));
            if let Some(ends_call) = kept {
                if ends_call {
                    // A command that got a refusal before it has ended would go on as if it had been denied.
                    let _ = tokio::time::timeout(TIME_TO_END, stop.cancelled()).await;
                }
                return Reply::Stopped;
            }
            if stop.run_until_cancelled(records.changed()).await.is_none() {
                return Reply::Stopped;
            }
        }
    }

    /// Whether the card shows exactly this.
    pub fn shows(&self, judged: &Judged) -> bool {
        let records = self.cards.records.borrow();
        find(&records, &self.id)
            .is_some_and(|record| matches!(&record.topic, Topic::Plan(own) if own == judged))
    }

    pub fn is_denied(&self) -> bool {
        matches!(self.reply(), Some(Reply::Denied(_)))
    }

    fn reply(&self) -> Option<Reply> {
        find(&self.cards.records.borrow(), &self.id)?.reply.clone()
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.cards.close(&self.id, Reply::Stopped);
        self.cards.records.send_modify(|records| records.retain(|record| record.card.card != self.id));
    }
}
