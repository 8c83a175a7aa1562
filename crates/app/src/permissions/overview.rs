//! The six rows. Each shows the gate's verdict on the plainest call of its class.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use catalogue::t;
use gate::Gate;
use policy::{
    BuiltInTool, Cause, Change, Class, Effect, Mode, Outcome, Plan, Rule, RuleKind, Run, Subject, Target,
};
use protocol::permissions::*;
use protocol::{Problem, words};
use tools::Toolbox;

use super::listed;
use crate::{App, OpenFolder, Serve};

impl Serve<ShowPermissions> for App {
    async fn serve(&self, ShowPermissions { chat }: ShowPermissions) -> Result<Overview, Problem> {
        let toolbox = self.toolbox_for(chat.as_deref(), None)?;
        let (rules, state) = (toolbox.gate().rules()?, toolbox.gate().state());
        let mut blocks = self.request(ListRules { kind: RuleKind::Block, all: false }).await?;
        let grants = self.request(ListRules { kind: RuleKind::Grant, all: false }).await?;
        let undercut = blocks_that_git_undercuts(self.open()?.clone(), toolbox.gate(), &blocks).await;
        for block in blocks.iter_mut().filter(|block| undercut.contains(&block.id)) {
            block.note = Some(t!("row-note-history"));
        }
        let mut rows = Vec::new();
        for class in Class::ALL {
            rows.push(row(class, &toolbox, &blocks, &grants).await);
        }
        let (settings, store) = (rules.settings(), self.profile().permissions());
        Ok(Overview {
            folder: rules.places().folder.clone(),
            mode: state.mode,
            default_mode: settings.mode,
            trust: rules.trust(),
            warning: store.warning().map(|problem| problem.message),
            rows,
            sandbox: SandboxSettings {
                on: !settings.sandbox_off,
                paths: settings.paths.iter().cloned().collect(),
                variables: settings.variables.iter().cloned().collect(),
            },
            sensitive: store.current().sensitive.iter().cloned().collect(),
            ordinary: settings.ordinary.iter().cloned().collect(),
            chat_grants: state.grants().iter().map(|grant| listed(RuleKind::Grant, grant)).collect(),
        })
    }
}

impl Serve<ListRules> for App {
    async fn serve(&self, ListRules { kind, all }: ListRules) -> Result<Vec<ListedRule>, Problem> {
        let is_own = |rule: &Rule| rule.folder.is_none() || rule.folder.as_deref() == self.folder();
        let reaches = |block: &Rule, open: &Path| {
            block.holds_in(open)
                || block.guards_files() && block.folder.iter().any(|own| own.starts_with(open))
        };
        let list = |rule: &Rule| match self.folder() {
            _ if all || is_own(rule) => Some(listed(kind, rule)),
            Some(open) if kind == RuleKind::Block && reaches(rule, open) => {
                Some(ListedRule { text: words::rule_and_folder(rule), ..listed(kind, rule) })
            }
            _ => None,
        };
        Ok(self.profile().permissions().current().rules(kind).iter().filter_map(list).collect())
    }
}

async fn row(class: Class, toolbox: &Toolbox, blocks: &[ListedRule], grants: &[ListedRule]) -> Row {
    let plan = Plan { tool: String::new(), effects: vec![plainest(class, toolbox).await] };
    let (verdict, mode) = (toolbox.gate().judge(&plan), toolbox.gate().state().mode);
    let own = |cause: Cause| !matches!(cause, Cause::Mode(other) if other != class);
    let reason = verdict.reasons.iter().find(|reason| own(reason.cause)).or(verdict.reasons.first());
    let why = reason.map(|reason| match (reason.cause, verdict.outcome, mode, class) {
        (Cause::Mode(_), Outcome::Ask, Mode::Smart, Class::Change | Class::Execute) => t!("row-why-grants"),
        (Cause::Mode(_), Outcome::Ask, Mode::Smart, Class::Sensitive) => t!("row-why-sensitive"),
        (Cause::Mode(_), Outcome::Ask, ..) => t!("row-why-every-time"),
        _ => words::reason(reason, mode).text,
    });
    let in_row = |kind: RuleKind, rules: &[ListedRule]| {
        let binds = |listed: &&ListedRule| {
            let classes = listed.rule.tool.as_deref().map_or(&Class::ALL[..], BuiltInTool::classes_of);
            classes.contains(&class) && listed.rule.classes(kind).contains(&class)
        };
        rules.iter().filter(binds).cloned().collect()
    };
    let rules = toolbox.gate().rules().ok();
    let switch = |tool: &str| match rules.as_ref().and_then(|rules| rules.block_on(tool, class)) {
        None => Switch::On,
        Some(block) if block.tool.is_some() || tool.is_empty() && block.class == Some(class) => {
            Switch::Off { block: block.id(RuleKind::Block) }
        }
        Some(_) => Switch::Overruled,
    };
    let own_tools = BuiltInTool::ALL.iter().filter(|tool| tool.classes.first() == Some(&class));
    Row {
        switch: switch(""),
        tool_switches: own_tools.map(|tool| (tool.name.to_owned(), switch(tool.name))).collect(),
        class,
        name: words::class(class),
        covers: words::class_covers(class),
        outcome: verdict.outcome,
        state: match verdict.outcome {
            Outcome::Refuse => t!("row-off"),
            outcome => words::outcome(outcome),
        },
        why: why.unwrap_or_default(),
        rule: reason.map(|reason| reason.rule.clone()).unwrap_or_default(),
        tools: BuiltInTool::ALL
            .iter()
            .filter(|tool| tool.classes.contains(&class))
            .map(|tool| tool.name.to_owned())
            .collect(),
        blocks: in_row(RuleKind::Block, blocks),
        grants: in_row(RuleKind::Grant, grants),
    }
}

async fn plainest(class: Class, toolbox: &Toolbox) -> Effect {
    // No file has this name, so only a rule for every file matches it.
    let any_file = Target::file(toolbox.folder().path().join("\0"));
    match class {
        Class::Read => Effect::Read(any_file),
        Class::Sensitive => Effect::Read(Target { holds_secret: true, ..any_file }),
        Class::Change => Effect::Change(any_file, Change::Create),
        Class::Irreversible => Effect::Change(any_file, Change::Discard { trash: false }),
        Class::External => Effect::Send(None),
        Class::Execute => {
            // Only a real plan knows what the sandbox cannot enforce here.
            let proposal = toolbox.dry_run("shell", r#"{"command":"true"}"#).await;
            let effects = proposal.map(|proposal| proposal.effects).unwrap_or_default();
            let gaps = effects
                .into_iter()
                .find_map(|effect| if let Effect::Run(run) = effect { Some(run.gaps) } else { None });
            Effect::Run(Run { gaps: gaps.unwrap_or_default(), ..Run::default() })
        }
    }
}

/// The ids of the blocks on files that git has a copy of, which `git show` can print.
async fn blocks_that_git_undercuts(
    open: Arc<OpenFolder>,
    gate: &Gate,
    blocks: &[ListedRule],
) -> HashSet<String> {
    if !blocks.iter().any(|block| matches!(block.rule.subject, Some(Subject::Path(_)))) {
        return HashSet::new();
    }
    let tracked = tokio::task::spawn_blocking(move || {
        Some(sandbox::tracked_by_git(&open.sandboxes.blocked_paths(&*open.rules().ok()?).ok()?))
    });
    let read =
        |path: PathBuf| Plan { tool: "shell".into(), effects: vec![Effect::Read(Target::directory(path))] };
    let tracked = tracked.await.ok().flatten().unwrap_or_default();
    tracked.into_iter().flat_map(|path| gate.judge(&read(path)).reasons).map(|reason| reason.rule).collect()
}
