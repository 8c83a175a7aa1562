//! Why a call would be decided as it is, and why past ones were.

use catalogue::{t, translate};
use folder::Kind;
use gate::{BadCall, Gate, Proposal};
use policy::{Cause, Change, Effect, Step, Target, Verdict};
use protocol::permissions::{Act, Decision, Explain, Explained, ShowLog, TryRules};
use protocol::{Problem, visible_line, words};
use serde_json::json;

use crate::{App, Serve};

impl Serve<Explain> for App {
    async fn serve(&self, Explain { tool, arguments, chat, mode }: Explain) -> Result<Explained, Problem> {
        let toolbox = self.toolbox_for(chat.as_deref(), mode)?;
        explained(toolbox.gate(), &tool, &arguments, toolbox.dry_run(&tool, &arguments).await)
    }
}

impl Serve<TryRules> for App {
    async fn serve(&self, TryRules { act, subject, chat }: TryRules) -> Result<Explained, Problem> {
        let (toolbox, folder) = (self.toolbox_for(chat.as_deref(), None)?, &self.open()?.folder);
        let is_dir = || {
            subject.ends_with('/') || folder.resolve(&subject).is_ok_and(|target| target.kind() == Kind::Dir)
        };
        let mut path = subject.clone();
        if act == Act::Write && is_dir() {
            path = format!("{}/{}", subject.trim_end_matches('/'), t!("trial-new-file"));
        }
        let (tool, arguments) = match act {
            Act::Read if is_dir() => ("list", json!({"path": path})),
            Act::Read => ("read_file", json!({"path": path})),
            Act::Write => ("write_file", json!({"path": path, "content": ""})),
            Act::Run => ("shell", json!({"command": subject})),
            Act::Fetch => ("fetch_url", json!({"url": subject})),
        };
        let arguments = arguments.to_string();
        let mut planned = toolbox.dry_run(tool, &arguments).await;
        // A file that cannot be written as empty text, such as a workbook, is planned as a failure that only reads.
        if let (Act::Write, Ok(proposal), Ok(target)) = (act, &mut planned, folder.resolve(&path))
            && !proposal.effects.iter().any(|effect| matches!(effect, Effect::Change(..)))
        {
            let change = if target.kind() == Kind::Missing { Change::Create } else { Change::Edit };
            proposal.effects = vec![Effect::Change(Target::file(target.path()), change)];
        }
        explained(toolbox.gate(), tool, &arguments, planned)
    }
}

fn explained<W>(
    gate: &Gate,
    tool: &str,
    arguments: &str,
    planned: Result<Proposal<W>, BadCall>,
) -> Result<Explained, Problem> {
    let (title, verdict, fault) = match planned {
        Ok(proposal) => (proposal.title.clone(), gate.dry_run(tool, arguments, &proposal), None),
        Err(BadCall(how)) => (tool.to_owned(), Verdict::refusal(Cause::BadCall), Some(how)),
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

impl Serve<ShowLog> for App {
    async fn serve(&self, ShowLog { limit }: ShowLog) -> Result<Vec<Decision>, Problem> {
        let decisions = self.profile().log().read(self.open()?.folder.path(), limit.unwrap_or(usize::MAX))?;
        let translated =
            |one: Decision| Decision { title: translate(&one.title), why: translate(&one.why), ..one };
        Ok(decisions.into_iter().map(translated).collect())
    }
}
