//! The open folder's hooks: setting them up, and reading those that it has for Claude Code.

use catalogue::t;
use policy::{Hook, HookEvent};
use protocol::hooks::{AddHook, ConfirmHook, HookInfo, ListHooks, RemoveHook, when};
use protocol::{Problem, visible_line};
use serde_json::Value;
use tools::hooks;

use crate::{App, Serve, Visitor};

/// The files whose hooks can be taken over.
const FILES: [&str; 2] = [".claude/settings.json", ".claude/settings.local.json"];
/// Those whose hooks have another shape.
const OTHER_FILES: [&str; 2] = [".cursor/hooks.json", ".gemini/settings.json"];

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<ListHooks>().visit::<AddHook>().visit::<ConfirmHook>().visit::<RemoveHook>();
}

/// The hooks that a folder has for other agents.
#[derive(Default)]
pub(crate) struct FoundHooks {
    /// Those that can be taken over, and are not set up as they are now.
    pub new: Vec<Hook>,
    /// A sentence about each that cannot.
    pub notes: Vec<String>,
}

/// Puts a hook in the place of the one that it is like, or else last.
pub(crate) fn set_up(hooks: &mut Vec<Hook>, new: &Hook) {
    match hooks.iter_mut().find(|old| old.is_like(new)) {
        Some(old) => old.clone_from(new),
        None => hooks.push(new.clone()),
    }
}

impl App {
    pub(crate) fn hooks_of_other_agents(&self) -> Result<FoundHooks, Problem> {
        let (open, mut found) = (self.open()?, FoundHooks::default());
        let rules = open.rules()?;
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        for file in FILES.into_iter().chain(OTHER_FILES) {
            let Some(Value::Object(events)) =
                self.json_in_folder(file).map(|settings| settings["hooks"].clone())
            else {
                continue;
            };
            for (name, groups) in events {
                let left_out = |why: String| {
                    visible_line(&t!("found-hook-left-out", event = &name, file = file, why = why))
                        .into_owned()
                };
                let event = HookEvent::ALL.into_iter().find(|event| event.common_name() == name);
                let Some(event) = event.filter(|_| FILES.contains(&file)) else {
                    found.notes.push(left_out(t!("hook-other-event")));
                    continue;
                };
                for group in list(&groups) {
                    let (tools, entries) =
                        (group["matcher"].as_str().unwrap_or_default(), list(&group["hooks"]));
                    found.notes.extend(entries.is_empty().then(|| left_out(t!("hook-no-command"))));
                    for entry in entries {
                        let timeout_s = entry["timeout"].as_f64().map(|seconds| seconds.ceil() as u32);
                        let command = entry["command"].as_str().ok_or_else(|| t!("hook-no-command"));
                        match command
                            .and_then(|line| hooks::define(&open.folder, event, tools, line, timeout_s))
                        {
                            Ok(hook) if rules.settings().hooks.contains(&hook) => {}
                            Ok(hook) => set_up(&mut found.new, &hook),
                            Err(why) => found.notes.push(left_out(why)),
                        }
                    }
                }
            }
        }
        Ok(found)
    }

    fn hook(&self, id: &str) -> Result<Hook, Problem> {
        let rules = self.open()?.rules()?;
        let hook = rules.settings().hooks.iter().find(|hook| hooks::id(hook) == id);
        hook.cloned().ok_or_else(|| t!("hook-unknown", id = visible_line(id)).into())
    }

    async fn change_hooks(&self, edit: impl Fn(&mut Vec<Hook>)) -> Result<(), Problem> {
        let folder = self.open()?.folder.path();
        self.change_permissions(|permissions| {
            edit(&mut permissions.folder_mut(folder).hooks);
            Ok(())
        })
        .await
    }
}

impl Serve<ListHooks> for App {
    async fn serve(&self, _: ListHooks) -> Result<Vec<HookInfo>, Problem> {
        let open = self.open()?;
        let info = |hook: &Hook| HookInfo {
            id: hooks::id(hook),
            event: hook.event,
            when: when(hook),
            command: visible_line(&hook.command).into_owned(),
            has_changed: hooks::has_changed(hook, &open.folder),
        };
        Ok(open.rules()?.settings().hooks.iter().map(info).collect())
    }
}

impl Serve<AddHook> for App {
    async fn serve(&self, AddHook { event, tools, command, timeout_s }: AddHook) -> Result<(), Problem> {
        let hook = hooks::define(&self.open()?.folder, event, &tools, &command, timeout_s)?;
        self.change_hooks(|hooks| set_up(hooks, &hook)).await
    }
}

impl Serve<ConfirmHook> for App {
    async fn serve(&self, ConfirmHook { id }: ConfirmHook) -> Result<(), Problem> {
        let Hook { event, tools, command, timeout_s, .. } = self.hook(&id)?;
        self.request(AddHook { event, tools, command, timeout_s: Some(timeout_s) }).await
    }
}

impl Serve<RemoveHook> for App {
    async fn serve(&self, RemoveHook { id }: RemoveHook) -> Result<(), Problem> {
        let hook = self.hook(&id)?;
        self.change_hooks(|hooks| hooks.retain(|other| !other.is_like(&hook))).await
    }
}
