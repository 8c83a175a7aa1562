//! Why a call would be decided as it is, and why past ones were.

use gate::BadCall;
use policy::{Cause, Step, Verdict};
use protocol::permissions::{Decision, Explain, Explained, ShowLog};
use protocol::{Problem, visible_line, words};

use crate::{App, Serve};

impl Serve<Explain> for App {
    async fn serve(&self, Explain { tool, arguments, chat, mode }: Explain) -> Result<Explained, Problem> {
        let toolbox = self.toolbox_for(chat.as_deref(), mode)?;
        let gate = toolbox.gate();
        let (title, verdict, fault) = match toolbox.foresee(&tool, &arguments).await {
            Ok(proposal) => (proposal.title.clone(), gate.foresee(&tool, &arguments, &proposal), None),
            Err(BadCall(how)) => (tool, Verdict::refusal(Cause::BadCall), Some(how)),
        };
        let rules = gate.rules()?;
        let mut reasons = words::explain(&verdict, gate.state().mode);
        if let (Some(reason), Some(how)) = (reasons.first_mut(), fault) {
            reason.text = format!("{} {}", reason.text, visible_line(&how));
        }
        Ok(Explained {
            title: visible_line(&gate.blank(&title)).into_owned(),
            outcome: verdict.outcome,
            step: verdict.reasons.first().map_or(Step::BadCall, |reason| reason.cause.step()),
            scopes: verdict.scopes.iter().map(|scope| words::scope(scope, rules.places())).collect(),
            classes: verdict.classes,
            choices: verdict.choices,
            reasons,
        })
    }
}

impl Serve<ShowLog> for App {
    async fn serve(&self, ShowLog { limit }: ShowLog) -> Result<Vec<Decision>, Problem> {
        self.profile().log().read(self.open()?.folder.path(), limit.unwrap_or(usize::MAX))
    }
}
