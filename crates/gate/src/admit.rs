//! Admits the model's calls: each is decided, asked about if need be, and becomes a permit or a denial.

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;
use policy::{Cause, Class, Effect, Outcome, Verdict};
use protocol::{Level, StepEnd};
use tokio_util::sync::CancellationToken;

use crate::cards::{Judged, Ticket};
use crate::permit::Receipt;
use crate::ruling::Ruling;
use crate::{BadCall, Call, Capability, Denial, Gate, Permit, Proposal, Screened};

/// Admits the calls of one agent for one turn. Dropping it withdraws the cards of calls that never came up.
///
/// Any number of these can stand on one [`Gate`]. They share the chat's mode, grants, sensitive mark and
/// list of cards, and each remembers only what its own agent has announced or been denied.
pub struct Admissions {
    gate: Gate,
    /// Cards raised ahead of their calls, by the call's id.
    announced: Mutex<HashMap<String, Ticket>>,
    /// The fingerprints of the calls that the user has denied.
    denied: Mutex<HashSet<String>>,
    warning: std::sync::Once,
}

impl Admissions {
    /// The admissions for a turn that begins.
    pub fn new(gate: Gate) -> Self {
        Self { gate, announced: Mutex::default(), denied: Mutex::default(), warning: std::sync::Once::new() }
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
            let is_stale =
                targets.clone().any(|(path, _)| changed.iter().any(|earlier| path.starts_with(earlier)));
            changed.extend(targets.filter(|(_, changes)| *changes).map(|(path, _)| path));
            let verdict = self.gate.dry_run(&call.tool, &call.arguments, proposal);
            if verdict.outcome == Outcome::Ask
                && !is_stale
                && !self.was_denied(call)
                && self.gate.is_new(call)
            {
                let judged = Judged { plan: proposal.plan(&call.tool), verdict };
                let ticket = self.gate.raise(&call.origin(), proposal, judged);
                self.announced.lock().insert(call.id.clone(), ticket);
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
        self.warning.call_once(|| self.warn_of_untrusted_rules());
        let (gate, origin) = (&self.gate, call.origin());
        let announced = self.announced.lock().remove(&call.id).or_else(|| gate.0.cards.kept_denial(&call.id));
        let mut ruling = if gate.holds_key(&call.tool, &call.arguments) {
            Ruling::refused_unplanned(Cause::ProviderKey)
        } else if !gate.is_new(call) {
            Ruling::unplanned(Cause::Fault, Denial::Interrupted)
        } else {
            gate.rule_on(&origin, plan, announced, self.was_denied(call), stop).await
        };
        if ruling.denial.is_none()
            && let Some(Err(problem)) = gate.if_unattended(|unattended| unattended.begin(call))
        {
            gate.notice(Level::Warning, problem.message);
            ruling = Ruling::refused_unplanned(Cause::Fault);
        }
        let step = match (&ruling.proposal, &ruling.denial) {
            (None, Some(Denial::Stopped | Denial::Interrupted)) => gate.unplanned_step(call),
            (proposal, _) => gate.step(call, proposal.as_ref()),
        };
        let logged = gate.conclude(&origin, &step.title, &ruling, None);
        match (ruling.denial, ruling.proposal) {
            (None, Some(proposal)) => {
                let sensitive = ruling.verdict.classes.contains(&Class::Sensitive);
                let mut capability = Capability::new(gate, origin.clone(), proposal.plan(&call.tool));
                // The grant to look may have been the answer to this very card.
                capability.looks_only = ruling.verdict.looks_only
                    || ruling.answer.is_some() && gate.judge(capability.plan()).looks_only;
                capability.note = ruling.note;
                let receipt = Receipt { origin, step, sensitive, logged };
                Ok(Permit { capability, arguments: call.arguments.clone(), work: proposal.work, receipt })
            }
            (denial, _) => {
                if matches!(denial, Some(Denial::Denied(_))) {
                    self.denied.lock().insert(fingerprint(&call.tool, &call.arguments));
                }
                let denial = match denial.unwrap_or(Denial::Stopped) {
                    Denial::Denied(note) if ruling.verdict.has(Cause::Question) => Denial::Declined(note),
                    denial => denial,
                };
                Err(gate.denied_result(step, &denial))
            }
        }
    }

    /// The result for a call that a hook has refused, with what it `said`. A card that waits for it is withdrawn.
    pub fn refuse_for_hook<W>(&self, call: &Call, proposal: Option<&Proposal<W>>, said: String) -> Screened {
        self.announced.lock().remove(&call.id);
        let (gate, step) = (&self.gate, self.gate.step(call, proposal));
        let preview = proposal.map_or(&[][..], |proposal| &proposal.preview);
        let verdict = Verdict::refusal(Cause::HookRefused);
        gate.record(&call.origin(), &step.title, preview, &verdict, None, Some(StepEnd::Refused));
        gate.denied_result(step, &Denial::ByHook(said))
    }

    fn was_denied(&self, call: &Call) -> bool {
        let denied = self.denied.lock();
        !denied.is_empty() && denied.contains(&fingerprint(&call.tool, &call.arguments))
    }

    fn warn_of_untrusted_rules(&self) {
        if let Some(warning) = self.gate.0.profile.permissions().warning() {
            self.gate.notice(Level::Warning, warning.message);
        }
    }
}

impl Gate {
    /// The verdict that a call with these arguments would get, with nothing asked, run or logged.
    pub fn dry_run<W>(&self, tool: &str, arguments: &str, proposal: &Proposal<W>) -> Verdict {
        if self.holds_key(tool, arguments) {
            Verdict::refusal(Cause::ProviderKey)
        } else {
            self.judge(&proposal.plan(tool))
        }
    }

    pub(crate) fn holds_key(&self, tool: &str, arguments: &str) -> bool {
        let keys = self.key_finder();
        !keys.is_empty() && keys.is_in(&fingerprint(tool, arguments))
    }
}

/// A call in one spelling, whatever its spacing, key order and escapes.
pub(crate) fn fingerprint(tool: &str, arguments: &str) -> String {
    match serde_json::from_str::<serde_json::Value>(arguments) {
        Ok(mut arguments) => {
            arguments.sort_all_objects();
            format!("{tool} {arguments}")
        }
        Err(_) => format!("{tool} {arguments}"),
    }
}
