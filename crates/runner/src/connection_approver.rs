//! Asks the gate about each connection of a running program.

use std::sync::Arc;

use catalogue::t;
use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use gate::{Capability, Denial, Proposal};
use parking_lot::Mutex;
use policy::{Cause, Effect, Endpoint, HostPattern, Outcome, Plan, Reason, Verdict};
use protocol::Preview;
use sandbox::NetworkPolicy;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

/// More hosts than any build talks to.
const MAX_HOSTS: usize = 2000;

/// Decides the connections of one program by asking the gate. An answer holds for that program's life, so a
/// build that opens fifty connections to its registry raises one card.
pub struct ConnectionApprover {
    /// What the program was started with.
    capability: Arc<Capability>,
    /// Says on a card who wants to connect.
    who: String,
    confirmed_hosts: Vec<HostPattern>,
    questions: Mutex<Vec<Question>>,
    cards_waiting: watch::Sender<usize>,
    /// Withdraws the cards of a program that has ended.
    closed: CancellationToken,
}

/// An endpoint that the gate was asked about. It is asked again when the rules give another verdict for it.
struct Question {
    endpoint: Endpoint,
    reasons: Vec<Reason>,
    outcome: Outcome,
    answer: Shared<BoxFuture<'static, Result<(), Denial>>>,
}

impl ConnectionApprover {
    /// An approver for the program that `capability` starts, which `who` names in the user's language.
    pub fn new(capability: Arc<Capability>, who: String) -> Self {
        let (confirmed_hosts, questions, closed) = Default::default();
        Self { capability, who, confirmed_hosts, questions, cards_waiting: watch::Sender::new(0), closed }
    }

    /// Lets these hosts pass without the mode's card. Blocks still hold. So do the cards for a chat with
    /// sensitive data and for a name that resolves to a local address.
    pub fn confirmed_for(mut self, hosts: Vec<HostPattern>) -> Self {
        self.confirmed_hosts = hosts;
        self
    }

    /// Withdraws the cards that wait.
    pub fn close(&self) {
        self.closed.cancel();
    }

    /// How many cards wait.
    pub(super) fn cards_waiting(&self) -> watch::Receiver<usize> {
        self.cards_waiting.subscribe()
    }

    /// Asks about something else that the program waits for.
    pub(super) async fn ask_about(&self, proposal: Proposal<()>) -> Result<(), Denial> {
        self.cards_waiting.send_modify(|count| *count += 1);
        let answer = self.capability.ask(proposal, &self.closed).await.map(drop);
        self.cards_waiting.send_modify(|count| *count -= 1);
        answer
    }

    /// The hosts that the program has asked for.
    pub(super) fn hosts(&self) -> Vec<String> {
        self.questions.lock().iter().map(|question| question.endpoint.host()).collect()
    }

    /// The connections that were turned away, and why.
    pub(super) fn denied_connections(&self) -> Vec<(Endpoint, Denial)> {
        let questions = self.questions.lock();
        let denied =
            |question: &Question| Some((question.endpoint.clone(), question.answer.peek()?.clone().err()?));
        questions.iter().filter_map(denied).collect()
    }

    /// Whether a connection was let through that the rules would now ask about or refuse.
    pub fn has_connection_now_disallowed(&self) -> bool {
        let is_stricter = |question: &Question| self.judge(&question.endpoint).outcome > question.outcome;
        self.questions
            .lock()
            .iter()
            .any(|question| question.answer.peek() == Some(&Ok(())) && is_stricter(question))
    }

    fn judge(&self, endpoint: &Endpoint) -> Verdict {
        let tool = self.capability.plan().tool.clone();
        self.capability.gate().judge(&Plan { tool, effects: vec![Effect::Connect(endpoint.clone())] })
    }

    fn is_confirmed(&self, endpoint: &Endpoint, verdict: &Verdict) -> bool {
        let is_by_name = !endpoint.is_resolved();
        let is_settled = |reason: &Reason| {
            matches!(reason.cause, Cause::Mode(_)) || is_by_name && reason.cause == Cause::LocalAddress
        };
        self.confirmed_hosts.iter().any(|host| host.grants(endpoint))
            && verdict.reasons.iter().all(is_settled)
    }

    fn answer(&self, endpoint: Endpoint) -> Result<Shared<BoxFuture<'static, Result<(), Denial>>>, String> {
        let verdict = self.judge(&endpoint);
        let mut questions = self.questions.lock();
        let is_same =
            |question: &&Question| question.endpoint == endpoint && question.reasons == verdict.reasons;
        if let Some(question) = questions.iter().find(is_same) {
            return Ok(question.answer.clone());
        }
        if questions.len() >= MAX_HOSTS {
            return Err("this command has tried too many hosts".into());
        }
        // The decision on the host's name is logged already, so an address of it that passes is not logged
        // again.
        let is_known = questions.iter().any(|question| question.endpoint.to_string() == endpoint.to_string());
        let answer = match verdict.outcome {
            Outcome::Run if is_known => futures::future::ok(()).boxed(),
            Outcome::Ask if self.is_confirmed(&endpoint, &verdict) => futures::future::ok(()).boxed(),
            outcome => self.ask(endpoint.clone(), outcome == Outcome::Ask),
        };
        let answer = answer.shared();
        // The card stays when the connection that raised it gives up, for the program's next try.
        tokio::spawn(answer.clone());
        questions.push(Question {
            endpoint,
            reasons: verdict.reasons,
            outcome: verdict.outcome,
            answer: answer.clone(),
        });
        Ok(answer)
    }

    fn ask(&self, endpoint: Endpoint, waits: bool) -> BoxFuture<'static, Result<(), Denial>> {
        let (capability, closed) = (self.capability.clone(), self.closed.clone());
        let (preview, cards) = (vec![Preview::Fact { text: self.who.clone() }], self.cards_waiting.clone());
        Box::pin(async move {
            let title = t!("command-connect", endpoint = endpoint.to_string());
            cards.send_modify(|count| *count += usize::from(waits));
            let proposal = Proposal::new(title, vec![Effect::Connect(endpoint)], preview, ());
            let answer = capability.ask(proposal, &closed).await.map(drop);
            cards.send_modify(|count| *count -= usize::from(waits));
            answer
        })
    }
}

impl NetworkPolicy for ConnectionApprover {
    fn admit(&self, endpoint: Endpoint) -> BoxFuture<'_, Result<(), String>> {
        Box::pin(async move { self.answer(endpoint)?.await.map_err(|denial| denial.to_string()) })
    }
}

impl Drop for ConnectionApprover {
    fn drop(&mut self) {
        self.close();
    }
}
