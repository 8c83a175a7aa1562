//! The cards of one chat, as a list of plain records.
//!
//! A record holds all that is needed to answer its card, and the answer is written into it. It knows nothing
//! of who waits: a [`Ticket`] is only an id, with which its holder looks the reply up.

use policy::{Choice, Outcome, Plan, Verdict};
use protocol::{Card, Event, Events};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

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
    /// Something that no rule decides. The answer grants nothing.
    Question,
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

/// The records of one chat, the oldest first. Clones share them.
#[derive(Clone)]
pub(crate) struct Cards {
    events: Events,
    records: watch::Sender<Vec<Record>>,
}

/// The claim to a card's reply. Dropping it withdraws the card.
pub(crate) struct Ticket {
    cards: Cards,
    id: String,
}

impl Cards {
    pub fn new(events: Events) -> Self {
        Self { events, records: watch::Sender::default() }
    }

    pub fn raise(&self, card: Card, topic: Topic) -> Ticket {
        let ticket = Ticket { cards: self.clone(), id: card.card.clone() };
        self.records.send_modify(|records| records.push(Record { card: card.clone(), topic, reply: None }));
        self.events.send(Event::Card(card));
        ticket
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
        self.records.send_if_modified(|records| {
            let waiting = records.iter_mut().find(|record| record.card.card == id && record.reply.is_none());
            let Some(record) = waiting else { return false };
            record.reply = Some(reply);
            // Sent under the lock, so that it comes before any event of the call that goes on.
            self.events.send(Event::CardClosed {
                chat: record.card.chat.clone(),
                card: id.to_owned(),
                choice,
            });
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
