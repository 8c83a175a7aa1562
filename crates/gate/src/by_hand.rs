//! What the user does to files by hand, through a front end that is not trusted to say so.

use policy::{Cause, Choice, Class, Effect, Loosening, Outcome, Plan, Verdict};
use protocol::{Problem, StepEnd, words};

use crate::{Capability, Gate, Origin};

impl Gate {
    /// Allows `plan` without a card, as the front end could answer that itself.
    ///
    /// The refusals hold as they do for the plan's tool. An ordinary change in the folder goes ahead. For all else
    /// that would ask, and for the `cautions`, a person must agree in the system's dialog. Files outside the folder
    /// are read without a question, so the caller must have them from the system's picker or from a drop.
    pub async fn allow_by_hand(
        &self,
        title: &str,
        plan: Plan,
        mut cautions: Vec<Loosening>,
    ) -> Result<Capability, Problem> {
        let origin = Origin::Tool(plan.tool.clone());
        let verdict = self.unless_refused(&origin, title, &plan)?;
        cautions.extend(self.questions(&plan, &verdict));
        let answer = match self.0.asker.confirm(cautions.clone()).await {
            Ok(confirmed) => {
                // The rules may have changed while the dialog was open.
                let now = self.unless_refused(&origin, title, &plan)?;
                confirmed.spend(&self.questions(&plan, &now))
            }
            Err(problem) => Err(problem),
        };
        let (choice, end) =
            if answer.is_ok() { (Choice::Once, StepEnd::Done) } else { (Choice::Deny, StepEnd::Denied) };
        self.record(&origin, title, &[], &verdict, Some(choice), Some(end));
        answer.map(|()| Capability::new(self, origin, plan))
    }

    fn unless_refused(&self, origin: &Origin, title: &str, plan: &Plan) -> Result<Verdict, Problem> {
        let verdict = self.judge(plan);
        match verdict.reasons.first().filter(|_| verdict.outcome == Outcome::Refuse) {
            Some(reason) => {
                self.record(origin, title, &[], &verdict, None, Some(StepEnd::Refused));
                Err(words::reason(reason, self.mode()).text.into())
            }
            None => Ok(verdict),
        }
    }

    fn questions(&self, plan: &Plan, verdict: &Verdict) -> Vec<Loosening> {
        let leaves_folder = |effect: &Effect| matches!(effect, Effect::Change(target, _) if !target.path.starts_with(&self.0.folder));
        let changes_outside = plan.effects.iter().any(leaves_folder);
        let needs_dialog = |cause: Cause| match cause {
            Cause::Mode(Class::Read | Class::Change) => false,
            Cause::Outside => changes_outside,
            _ => verdict.outcome == Outcome::Ask,
        };
        let reasons = verdict.reasons.iter().filter(|reason| needs_dialog(reason.cause));
        let mut questions =
            Vec::from_iter(reasons.map(|one| Loosening::ByHand(one.subject.clone(), one.cause)));
        questions.dedup();
        questions
    }
}
