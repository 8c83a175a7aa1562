//! The cards that wait in one chat.

use std::sync::Arc;

use parking_lot::Mutex;
use policy::{Choice, Plan, Verdict};
use protocol::{Card, Event, Events};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

/// What a card asks about.
#[derive(Clone, PartialEq)]
pub(crate) struct Asked {
    pub plan: Plan,
    pub verdict: Verdict,
}

/// How the wait for a card ended.
pub(crate) enum Reply {
    Allowed(Choice),
    Denied(Option<String>),
    /// The rules have changed, and decide without an answer.
    Withdrawn,
    Stopped,
}

pub(crate) struct Cards {
    events: Events,
    waiting: Mutex<Vec<Waiting>>,
}

struct Waiting {
    card: Card,
    /// A question about the chat itself has no plan.
    asked: Option<Asked>,
    reply: oneshot::Sender<Reply>,
}

/// The claim to a card's answer. Dropping it withdraws the card.
pub(crate) struct Ticket {
    cards: Arc<Cards>,
    id: String,
    reply: oneshot::Receiver<Reply>,
    pub asked: Option<Asked>,
}

impl Cards {
    pub(crate) fn new(events: Events) -> Self {
        Self { events, waiting: Mutex::default() }
    }

    pub(crate) fn raise(self: &Arc<Self>, card: Card, asked: Option<Asked>) -> Ticket {
        let (sender, reply) = oneshot::channel();
        let ticket = Ticket { cards: self.clone(), id: card.card.clone(), reply, asked: asked.clone() };
        self.waiting.lock().push(Waiting { card: card.clone(), asked, reply: sender });
        self.events.send(Event::Card(card));
        ticket
    }

    pub(crate) fn waiting(&self) -> Vec<Card> {
        self.waiting.lock().iter().map(|waiting| waiting.card.clone()).collect()
    }

    pub(crate) fn get(&self, id: &str) -> Option<(Card, Option<Asked>)> {
        let waiting = self.waiting.lock();
        waiting
            .iter()
            .find(|waiting| waiting.card.card == id)
            .map(|found| (found.card.clone(), found.asked.clone()))
    }

    /// Ends the wait for a card, if it still waits.
    pub(crate) fn close(&self, id: &str, reply: Reply) {
        let closed = self.waiting.lock().extract_if(.., |waiting| waiting.card.card == id).next();
        let Some(Waiting { card, reply: sender, .. }) = closed else { return };
        let choice = match reply {
            Reply::Allowed(choice) => Some(choice),
            Reply::Denied(_) => Some(Choice::Deny),
            Reply::Withdrawn | Reply::Stopped => None,
        };
        self.events.send(Event::CardClosed { chat: card.chat, card: card.card, choice });
        // Nobody listens if the ticket is being dropped.
        let _ = sender.send(reply);
    }

    pub(crate) fn withdraw_settled(&self, is_settled: impl Fn(&Plan) -> bool) {
        for card in self.waiting() {
            if self.get(&card.card).and_then(|(_, asked)| asked).is_some_and(|asked| is_settled(&asked.plan))
            {
                self.close(&card.card, Reply::Withdrawn);
            }
        }
    }
}

impl Ticket {
    pub(crate) async fn wait(mut self, stop: &CancellationToken) -> Reply {
        stop.run_until_cancelled(&mut self.reply).await.and_then(Result::ok).unwrap_or(Reply::Stopped)
    }

    /// The denial, if one has come already.
    pub(crate) fn denial(mut self) -> Option<Reply> {
        self.reply.try_recv().ok().filter(|reply| matches!(reply, Reply::Denied(_)))
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.cards.close(&self.id, Reply::Stopped);
    }
}
