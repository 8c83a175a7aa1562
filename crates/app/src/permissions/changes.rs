//! Changes to the permissions. The profile decides which of them need a confirmation.

use std::collections::BTreeSet;

use catalogue::t;
use policy::BuiltInTool;
use policy::{ChatState, Class, Effect, FolderPermissions, Mode, Outcome, Plan, Provider, Rule, RuleKind};
use policy::{Pattern, Subject, Target, decide};
use protocol::permissions::*;
use protocol::{Problem, visible_line, words};

use super::listed;
use crate::{App, Serve};

impl Serve<AddRule> for App {
    async fn serve(&self, request: AddRule) -> Result<ListedRule, Problem> {
        let AddRule { kind, everywhere, class, tool, path, command, host } = request;
        let mut subjects = [path.map(Subject::Path), command.map(Subject::Command), host.map(Subject::Host)]
            .into_iter()
            .flatten();
        let subject = subjects.next();
        if subjects.next().is_some() {
            return Err(t!("bad-rule-subjects").into());
        }
        let folder = if everywhere { None } else { Some(self.open()?.folder.path().to_owned()) };
        let rule = Rule { folder, class, tool, subject, lifts: Vec::new() };
        rule.check(kind)?;
        check_tool(kind, &rule)?;
        let real = match &rule.subject {
            Some(Subject::Path(pattern)) if kind == RuleKind::Block => {
                self.real_spelling(pattern, everywhere)
            }
            _ => None,
        };
        self.change_permissions(|permissions| {
            permissions.add(kind, rule.clone());
            let mut added = listed(kind, &rule);
            if let Some(real) = &real {
                permissions.add(kind, Rule { subject: Some(Subject::Path(real.clone())), ..rule.clone() });
                added.note = Some(t!("row-note-real", pattern = visible_line(real)));
            }
            Ok(added)
        })
        .await
    }
}

impl Serve<RemoveRule> for App {
    async fn serve(&self, RemoveRule { kind, id }: RemoveRule) -> Result<ListedRule, Problem> {
        self.change_permissions(|permissions| {
            let removed = permissions.remove(kind, &id).ok_or_else(|| t!("bad-rule-id", id = &id))?;
            Ok(listed(kind, &removed))
        })
        .await
    }
}

impl Serve<RevokeChatGrant> for App {
    async fn serve(&self, RevokeChatGrant { chat, id }: RevokeChatGrant) -> Result<(), Problem> {
        match self.toolbox_for(Some(&chat), None)?.gate().revoke(&id) {
            true => Ok(()),
            false => Err(t!("bad-rule-id", id = id).into()),
        }
    }
}

impl Serve<SetDefaultMode> for App {
    async fn serve(&self, SetDefaultMode { mode }: SetDefaultMode) -> Result<(), Problem> {
        self.change_folder(|folder| folder.mode = mode).await
    }
}

impl Serve<SetSandbox> for App {
    async fn serve(&self, SetSandbox { on }: SetSandbox) -> Result<(), Problem> {
        self.change_folder(|folder| folder.sandbox_off = !on).await
    }
}

impl Serve<SetSandboxPath> for App {
    async fn serve(&self, SetSandboxPath { path, given }: SetSandboxPath) -> Result<(), Problem> {
        let open = self.open()?;
        let unusable = |cause: String| t!("bad-sandbox-path", path = &path, cause = cause);
        let target = open.folder.resolve(&path).map_err(|error| unusable(error.to_string()))?;
        let plan =
            Plan { tool: "shell".into(), effects: vec![Effect::Read(Target::directory(target.path()))] };
        let verdict = decide(&plan, &*open.rules()?, &ChatState::new(Mode::Auto, Provider::default()));
        if given && let (Outcome::Refuse, Some(reason)) = (verdict.outcome, verdict.reasons.first()) {
            return Err(unusable(words::reason(reason, Mode::Auto).text).into());
        }
        if given && target.kind() == folder::Kind::Missing {
            return Err(unusable(t!("bad-sandbox-path-missing")).into());
        }
        self.change_folder(|folder| set(&mut folder.paths, target.path().to_owned(), given)).await
    }
}

impl Serve<SetSandboxVariable> for App {
    async fn serve(&self, SetSandboxVariable { name, given }: SetSandboxVariable) -> Result<(), Problem> {
        crate::check_variable(&name)?;
        self.change_folder(|folder| set(&mut folder.variables, name.clone(), given)).await
    }
}

impl Serve<SetSensitive> for App {
    async fn serve(&self, SetSensitive { pattern, sensitive }: SetSensitive) -> Result<(), Problem> {
        let real = self.real_spelling(&pattern, true);
        self.change_permissions(|permissions| match sensitive {
            true => Ok(real.iter().chain([&pattern]).try_for_each(|one| permissions.add_sensitive(one))?),
            false if permissions.sensitive.remove(&pattern) => Ok(()),
            false => Err(t!("bad-pattern-unknown", pattern = &pattern).into()),
        })
        .await
    }
}

impl Serve<ResetPermissions> for App {
    async fn serve(&self, _: ResetPermissions) -> Result<(), Problem> {
        self.profile().permissions().reset(self.shared.options.asker).await?;
        // No task is left, and taking the entry out cannot fail.
        let _ = self.update_scheduler();
        Ok(())
    }
}

impl App {
    /// Rules are matched on real paths. This is the pattern for those, if the user's leads through a link or `..`.
    fn real_spelling(&self, pattern: &str, everywhere: bool) -> Option<String> {
        let (pattern, folder) = (Pattern::new(pattern), &self.open.as_ref()?.folder);
        let target = folder.resolve(pattern.place).ok().filter(|_| pattern.is_rooted() || !everywhere)?;
        let inside = target.relative().filter(|_| !everywhere);
        let way = if inside.is_some() { pattern.place } else { pattern.place.trim_start_matches("../") };
        let is_indirect =
            !target.aliases().is_empty() || way.split('/').any(|part| part == ".." && way != "..");
        (is_indirect && target.kind() != folder::Kind::Missing)
            .then(|| pattern.at(inside.unwrap_or(target.path())))
    }

    async fn change_folder(&self, edit: impl Fn(&mut FolderPermissions)) -> Result<(), Problem> {
        let folder = self.open()?.folder.path();
        self.change_permissions(|permissions| {
            edit(permissions.folder_mut(folder));
            Ok(())
        })
        .await
    }
}

/// A rule for a misspelt tool, or for a class that its tool never has, would silently never apply.
fn check_tool(kind: RuleKind, rule: &Rule) -> Result<(), Problem> {
    let Some(tool) = &rule.tool else { return Ok(()) };
    let names = Vec::from_iter(BuiltInTool::ALL.iter().map(|tool| tool.name));
    if !names.contains(&tool.as_str()) && !tool.starts_with("mcp__") {
        return Err(t!("bad-rule-tool", tool = tool, tools = names.join(", ")).into());
    }
    // A command can be given paths and make connections, so it meets every class.
    let classes = BuiltInTool::classes_of(tool);
    match classes.contains(&Class::Execute) || rule.classes(kind).iter().any(|class| classes.contains(class))
    {
        true => Ok(()),
        false => Err(t!("bad-rule-never", tool = tool).into()),
    }
}

fn set<T: Ord>(items: &mut BTreeSet<T>, item: T, present: bool) {
    if present {
        items.insert(item);
    } else {
        items.remove(&item);
    }
}
