//! The way in: rules first, then a card if they ask for one.

use std::fmt;

use catalogue::t;
use policy::{Cause, Choice, Class, Effect, Outcome, Plan, Provider, Reason, Verdict};
use profile::LogEntry;
use protocol::{Level, Preview, StepEnd};
use tokio_util::sync::CancellationToken;

use crate::cards::{Asked, Reply, Ticket};
use crate::permit::Receipt;
use crate::{BadCall, Call, Gate, Permit, Proposal, Screened};

/// Why something may not happen. It displays as a sentence for the model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Denial {
    /// The call is malformed.
    BadCall(String),
    /// The rules refuse it.
    Refused(Reason),
    /// The user has denied it, perhaps with a sentence for the model.
    Denied(Option<String>),
    /// The user has denied this very call before, in this turn.
    Repeated,
    /// The turn was stopped.
    Stopped,
}

impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadCall(how) => f.write_str(how),
            Self::Denied(None) => {
                f.write_str("The user denied this. Do not try it another way; ask what they want.")
            }
            Self::Denied(Some(note)) => write!(f, "The user denied this, and says: {note}"),
            Self::Repeated => f.write_str("The user has already denied this call, so the turn ends here."),
            Self::Stopped => f.write_str("The user stopped the turn before this ran."),
            Self::Refused(reason) => {
                let why = match reason.cause {
                    Cause::TooWide => {
                        "home as a whole, what lies above it and a drive's root are never available"
                    }
                    Cause::Startup => "credential stores and start-up files are never written",
                    Cause::Skill => "skills are read-only",
                    Cause::Profile => "Snotra's own files are out of reach",
                    Cause::ProviderKey => "it holds one of the user's provider keys",
                    Cause::Block => "the user has blocked it",
                    Cause::MightHide => {
                        "it might hide a command that the user has blocked. If it does not, write it more plainly"
                    }
                    _ => "it could not be judged",
                };
                write!(f, "Refused: {why}. Do not try to get around this rule.")
            }
        }
    }
}

impl Denial {
    pub(crate) fn end(&self) -> StepEnd {
        match self {
            Self::BadCall(_) => StepEnd::Failed,
            Self::Refused(_) => StepEnd::Refused,
            Self::Denied(_) | Self::Repeated => StepEnd::Denied,
            Self::Stopped => StepEnd::Stopped,
        }
    }
}

/// The last proposal for a call, and what came of it.
pub(crate) struct Ruling<W> {
    pub proposal: Option<Proposal<W>>,
    pub verdict: Verdict,
    pub answer: Option<Choice>,
    pub denial: Option<Denial>,
}

impl<W> Ruling<W> {
    fn unplanned(cause: Cause, denial: Option<Denial>) -> Self {
        let verdict = Verdict::refusal(cause);
        let denial = denial.or_else(|| verdict.reasons.first().cloned().map(Denial::Refused));
        Self { proposal: None, verdict, answer: None, denial }
    }
}

impl Gate {
    /// The verdict that a call would get, with nothing asked, run or logged.
    pub fn foresee<W>(&self, call: &Call, proposal: &Proposal<W>) -> Verdict {
        if self.holds_key(call) {
            Verdict::refusal(Cause::ProviderKey)
        } else {
            self.judge(&proposal.plan(call))
        }
    }

    /// Raises the cards for the calls of one answer ahead of their turn, so that they can be answered together.
    ///
    /// A call on a file that an earlier one changes is left out, since its card would show a stale diff.
    pub fn announce<W>(&self, calls: &[(&Call, Proposal<W>)]) {
        let mut changed = Vec::new();
        for (call, proposal) in calls {
            let targets = proposal.effects.iter().filter_map(|effect| match effect {
                Effect::Read(target) => Some((&target.path, false)),
                Effect::Change(target, _) => Some((&target.path, true)),
                _ => None,
            });
            let stale =
                targets.clone().any(|(path, _)| changed.iter().any(|earlier| path.starts_with(earlier)));
            changed.extend(targets.filter(|(_, changes)| *changes).map(|(path, _)| path));
            let verdict = self.foresee(call, proposal);
            if verdict.outcome == Outcome::Ask && !stale && !self.was_denied(call) {
                let ticket = self.raise(call, proposal, Asked { plan: proposal.plan(call), verdict });
                self.0.turn.lock().announced.insert(call.id.clone(), ticket);
            }
        }
    }

    /// Decides a call, and asks if the rules say so. What may not run comes back as the result for the model.
    ///
    /// `plan` runs again after a card, and the answer counts only if the plan is still the same.
    pub async fn admit<W, F: Future<Output = Result<Proposal<W>, BadCall>>>(
        &self,
        call: &Call,
        plan: impl Fn() -> F,
        stop: &CancellationToken,
    ) -> Result<Permit<W>, Screened> {
        self.warn_of_untrusted_rules();
        let announced = self.0.turn.lock().announced.remove(&call.id);
        let ruling = match self.holds_key(call) {
            true => Ruling::unplanned(Cause::ProviderKey, None),
            false => self.rule_on(call, plan, announced, self.was_denied(call), stop).await,
        };
        let step = self.step(call, ruling.proposal.as_ref());
        let logged = self.conclude(call, &step.title, &ruling, None);
        match (ruling.denial, ruling.proposal) {
            (None, Some(proposal)) => {
                let sensitive = ruling.verdict.classes.contains(&Class::Sensitive);
                let receipt = Receipt { call: call.clone(), step, sensitive, logged };
                let (chat, events) = (self.0.chat.clone(), self.0.events.clone());
                Ok(Permit { plan: proposal.plan(call), work: proposal.work, receipt, chat, events })
            }
            (denial, _) => {
                if matches!(denial, Some(Denial::Denied(_))) {
                    self.0.turn.lock().denied.insert(fingerprint(call));
                }
                Err(self.turn_away(step, &denial.unwrap_or(Denial::Stopped)))
            }
        }
    }

    /// Decides something that comes up while `call` runs: a connection, a redirect, a file to keep.
    pub async fn allow(
        &self,
        call: &Call,
        title: String,
        effects: Vec<Effect>,
        preview: Vec<Preview>,
        stop: &CancellationToken,
    ) -> Result<(), Denial> {
        let plan =
            || std::future::ready(Ok(Proposal::new(title.clone(), effects.clone(), preview.clone(), ())));
        let ruling = self.rule_on(call, plan, None, false, stop).await;
        self.conclude(call, &title, &ruling, Some(StepEnd::Done));
        ruling.denial.map_or(Ok(()), Err)
    }

    /// Points the chat at a provider. If the chat holds sensitive data and the provider is new, it asks first.
    pub async fn hand_over(&self, provider: Provider, stop: &CancellationToken) -> Result<(), Denial> {
        if self.0.state.lock().marked && self.provider() != provider {
            let title = t!("card-hand-over", provider = provider.to_string());
            self.allow(&Call::default(), title, vec![Effect::HandOver(provider.clone())], Vec::new(), stop)
                .await?;
        }
        self.0.state.lock().provider = provider;
        Ok(())
    }

    /// Asks a question about the chat that no rule decides, such as whether a long turn goes on.
    pub async fn ask(&self, question: &str, stop: &CancellationToken) -> bool {
        let ticket = self.0.cards.raise(self.question(question), None);
        matches!(ticket.wait(stop).await, Reply::Allowed(_))
    }

    async fn rule_on<W, F: Future<Output = Result<Proposal<W>, BadCall>>>(
        &self,
        call: &Call,
        plan: impl Fn() -> F,
        mut announced: Option<Ticket>,
        was_denied: bool,
        stop: &CancellationToken,
    ) -> Ruling<W> {
        let mut allowed: Option<(Asked, Choice)> = None;
        loop {
            // Planning can take a while, as it does for a very large file.
            let planned = tokio::select! {
                biased;
                planned = plan() => planned,
                () = stop.cancelled() => return Ruling::unplanned(Cause::Fault, Some(Denial::Stopped)),
            };
            let proposal = match planned {
                Ok(proposal) => proposal,
                Err(BadCall(how)) => return Ruling::unplanned(Cause::BadCall, Some(Denial::BadCall(how))),
            };
            let plan = proposal.plan(call);
            let asked = Asked { verdict: self.judge(&plan), plan };
            let reply = match (asked.verdict.outcome, allowed.take()) {
                _ if stop.is_cancelled() => Reply::Stopped,
                (Outcome::Refuse, _) => {
                    let denial =
                        asked.verdict.reasons.first().cloned().map_or(Denial::Stopped, Denial::Refused);
                    return Ruling {
                        proposal: Some(proposal),
                        verdict: asked.verdict,
                        answer: None,
                        denial: Some(denial),
                    };
                }
                (_, Some((earlier, choice))) if earlier.covers(&asked.plan, &asked.verdict) => {
                    return Ruling {
                        proposal: Some(proposal),
                        verdict: earlier.verdict,
                        answer: Some(choice),
                        denial: None,
                    };
                }
                _ if was_denied => {
                    let denial = Some(Denial::Repeated);
                    return Ruling { proposal: Some(proposal), verdict: asked.verdict, answer: None, denial };
                }
                (outcome, _) => match announced.take() {
                    Some(ticket) if ticket.asked.as_ref() == Some(&asked) => ticket.wait(stop).await,
                    // A denial stands even if the plan has changed since, or a grant now covers it.
                    other => match other.and_then(Ticket::denial) {
                        Some(denied) => denied,
                        None if outcome == Outcome::Ask => {
                            self.raise(call, &proposal, asked.clone()).wait(stop).await
                        }
                        None => {
                            return Ruling {
                                proposal: Some(proposal),
                                verdict: asked.verdict,
                                answer: None,
                                denial: None,
                            };
                        }
                    },
                },
            };
            let (answer, denial) = match reply {
                Reply::Allowed(choice) => {
                    allowed = Some((asked, choice));
                    continue;
                }
                Reply::Withdrawn => continue,
                Reply::Denied(note) => (Some(Choice::Deny), Denial::Denied(note)),
                Reply::Stopped => (None, Denial::Stopped),
            };
            return Ruling { proposal: Some(proposal), verdict: asked.verdict, answer, denial: Some(denial) };
        }
    }

    fn raise<W>(&self, call: &Call, proposal: &Proposal<W>, asked: Asked) -> Ticket {
        self.0.cards.raise(self.card(call, proposal, &asked.verdict), Some(asked))
    }

    /// Marks the chat if it is about to be given sensitive data, and logs the decision.
    fn conclude<W>(
        &self,
        call: &Call,
        title: &str,
        ruling: &Ruling<W>,
        end: Option<StepEnd>,
    ) -> Option<LogEntry> {
        if ruling.denial.is_none() && ruling.verdict.classes.contains(&Class::Sensitive) {
            self.0.state.lock().marked = true;
        }
        self.record(
            call,
            title,
            &ruling.verdict,
            ruling.answer,
            ruling.denial.as_ref().map(Denial::end).or(end),
        )
    }

    fn was_denied(&self, call: &Call) -> bool {
        let turn = self.0.turn.lock();
        !turn.denied.is_empty() && turn.denied.contains(&fingerprint(call))
    }

    fn holds_key(&self, call: &Call) -> bool {
        let keys = self.key_finder();
        !keys.is_empty() && keys.is_in(&fingerprint(call))
    }

    fn warn_of_untrusted_rules(&self) {
        if !std::mem::replace(&mut self.0.turn.lock().warned, true)
            && let Some(warning) = self.0.profile.permissions().warning()
        {
            self.notice(Level::Warning, warning.message);
        }
    }
}

impl Asked {
    /// Whether an answer to this card also counts for a plan made after it.
    fn covers(&self, plan: &Plan, verdict: &Verdict) -> bool {
        let was_shown = |reason: &Reason| self.verdict.reasons.contains(reason);
        self.plan == *plan && (verdict.outcome == Outcome::Run || verdict.reasons.iter().all(was_shown))
    }
}

/// A call in one spelling, whatever its spacing, key order and escapes.
fn fingerprint(call: &Call) -> String {
    match serde_json::from_str::<serde_json::Value>(&call.arguments) {
        Ok(mut arguments) => {
            arguments.sort_all_objects();
            format!("{} {arguments}", call.tool)
        }
        Err(_) => format!("{} {}", call.tool, call.arguments),
    }
}
