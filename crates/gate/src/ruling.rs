//! Decides one proposal: rules first, then a card if they ask for one.

use catalogue::t;
use policy::{Cause, Choice, Class, Effect, Outcome, Provider, Verdict};
use profile::LogEntry;
use protocol::StepEnd;
use tokio_util::sync::CancellationToken;

use crate::cards::{Judged, Reply, Ticket, Topic};
use crate::{BadCall, Capability, Denial, Gate, Origin, Proposal};

/// The last proposal for a call, and what came of it.
pub(crate) struct Ruling<W> {
    pub proposal: Option<Proposal<W>>,
    pub verdict: Verdict,
    pub answer: Option<Choice>,
    /// What the user wrote with an answer that allowed it.
    pub note: Option<String>,
    pub denial: Option<Denial>,
}

impl<W> Ruling<W> {
    pub fn refused_unplanned(cause: Cause) -> Self {
        let verdict = Verdict::refusal(cause);
        Self { proposal: None, denial: Some(refusal(&verdict)), verdict, answer: None, note: None }
    }

    pub fn unplanned(cause: Cause, denial: Denial) -> Self {
        Self { denial: Some(denial), ..Self::refused_unplanned(cause) }
    }

    fn allowed(proposal: Proposal<W>, verdict: Verdict, answer: Option<Choice>) -> Self {
        Self { proposal: Some(proposal), verdict, answer, note: None, denial: None }
    }

    fn denied(proposal: Proposal<W>, verdict: Verdict, denial: Denial) -> Self {
        let answer = matches!(denial, Denial::Denied(_)).then_some(Choice::Deny);
        Self { proposal: Some(proposal), verdict, answer, note: None, denial: Some(denial) }
    }
}

fn refusal(verdict: &Verdict) -> Denial {
    verdict.reasons.first().cloned().map_or(Denial::Stopped, Denial::Refused)
}

impl Gate {
    /// Decides something that no tool has planned: a connection, a redirect, a file to keep.
    pub async fn allow(
        &self,
        origin: &Origin,
        proposal: Proposal<()>,
        stop: &CancellationToken,
    ) -> Result<Capability, Denial> {
        let plan = || std::future::ready(Ok(proposal.clone()));
        let ruling = self.rule_on(origin, plan, None, false, stop).await;
        self.conclude(origin, &proposal.title, &ruling, Some(StepEnd::Done));
        match ruling.denial {
            Some(denial) => Err(denial),
            None => {
                let mut capability = Capability::new(self, origin.clone(), proposal.plan(origin.tool()));
                capability.looks_only = ruling.verdict.looks_only || self.is_planning();
                Ok(capability)
            }
        }
    }

    /// Points the chat at a provider. If the chat holds sensitive data and the provider is new, it asks first.
    pub async fn hand_over(&self, provider: Provider, stop: &CancellationToken) -> Result<(), Denial> {
        if self.0.state.lock().marked && self.provider() != provider {
            let title = t!("card-hand-over", provider = provider.to_string());
            let proposal = Proposal::new(title, vec![Effect::HandOver(provider.clone())], Vec::new(), ());
            self.allow(&Origin::Chat, proposal, stop).await?;
        }
        self.0.state.lock().provider = provider;
        Ok(())
    }

    /// Asks a question about the chat that no rule decides, such as whether a long turn goes on.
    /// `about` tells it from other questions, whatever the language.
    pub async fn ask(&self, about: String, question: &str, stop: &CancellationToken) -> bool {
        let ticket = self.0.cards.raise(self.question(question), Topic::Question(about));
        matches!(ticket.wait(stop).await, Reply::Allowed(..))
    }

    /// Plans, judges and asks until the matter is settled.
    ///
    /// A card can wait for hours, while files and rules change. So an answer never releases the plan that was
    /// shown: the call is planned and judged again, and runs only if the new plan is the one that was shown and
    /// has no new reason to ask. Otherwise a new card goes out. `earlier_card` is one that was raised before
    /// this was called. It stands in for the first card if it shows the same, and is withdrawn if not.
    pub(crate) async fn rule_on<W, F: Future<Output = Result<Proposal<W>, BadCall>>>(
        &self,
        origin: &Origin,
        plan: impl Fn() -> F,
        mut earlier_card: Option<Ticket>,
        was_denied: bool,
        stop: &CancellationToken,
    ) -> Ruling<W> {
        let mut answered: Option<(Judged, Choice, Option<String>)> = None;
        loop {
            // Planning can take a while, as it does for a very large file.
            let planned = tokio::select! {
                biased;
                planned = plan() => planned,
                () = stop.cancelled() => return Ruling::unplanned(Cause::Fault, Denial::Stopped),
            };
            let proposal = match planned {
                Ok(proposal) => proposal,
                Err(BadCall(how)) => return Ruling::unplanned(Cause::BadCall, Denial::BadCall(how)),
            };
            let plan = proposal.plan(origin.tool());
            let now = Judged { verdict: self.judge(&plan), plan };

            if stop.is_cancelled() {
                return Ruling::denied(proposal, now.verdict, Denial::Stopped);
            }
            if now.verdict.outcome == Outcome::Refuse {
                let denial = refusal(&now.verdict);
                return Ruling::denied(proposal, now.verdict, denial);
            }
            if let Some((shown, choice, note)) = answered.take()
                && shown.answer_counts_for(&now)
            {
                return Ruling { note, ..Ruling::allowed(proposal, shown.verdict, Some(choice)) };
            }
            if was_denied {
                return Ruling::denied(proposal, now.verdict, Denial::Repeated);
            }

            // A denial stands even if the plan has changed since, or a grant now matches it.
            let ticket = match earlier_card.take().filter(|card| card.shows(&now) || card.is_denied()) {
                Some(ticket) => ticket,
                None if now.verdict.outcome == Outcome::Ask => self.raise(origin, &proposal, now.clone()),
                None => return Ruling::allowed(proposal, now.verdict, None),
            };
            match ticket.wait(stop).await {
                Reply::Allowed(choice, note) => answered = Some((now, choice, note)),
                Reply::Withdrawn => {}
                Reply::Denied(note) => return Ruling::denied(proposal, now.verdict, Denial::Denied(note)),
                Reply::Stopped => return Ruling::denied(proposal, now.verdict, Denial::Stopped),
            }
        }
    }

    pub(crate) fn raise<W>(&self, origin: &Origin, proposal: &Proposal<W>, judged: Judged) -> Ticket {
        self.0.cards.raise(self.card(origin, proposal, &judged.verdict), Topic::Plan(judged))
    }

    /// Marks the chat if it is about to be given sensitive data, and logs the decision.
    pub(crate) fn conclude<W>(
        &self,
        origin: &Origin,
        title: &str,
        ruling: &Ruling<W>,
        end: Option<StepEnd>,
    ) -> Option<LogEntry> {
        if ruling.denial.is_none() && ruling.verdict.classes.contains(&Class::Sensitive) {
            self.0.state.lock().marked = true;
        }
        let end = ruling.denial.as_ref().map(Denial::end).or(end);
        let preview = ruling.proposal.as_ref().map_or(&[][..], |proposal| &proposal.preview);
        self.record(origin, title, preview, &ruling.verdict, ruling.answer, end)
    }
}
