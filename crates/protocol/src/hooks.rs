//! The open folder's hooks.

use catalogue::t;
use policy::HookEvent;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One hook.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct HookInfo {
    /// Its id.
    pub id: String,
    /// When it runs.
    pub event: HookEvent,
    /// That in words, with its tools.
    pub when: String,
    /// Its command line, safe to print.
    pub command: String,
    /// Whether a script that it runs has changed since it was confirmed.
    pub has_changed: bool,
}

/// Asks for the hooks, in the order in which they run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListHooks {}

/// Adds a hook, once confirmed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AddHook {
    /// When it runs.
    pub event: HookEvent,
    /// A regular expression for the names of the tools that it runs for. Empty means all.
    pub tools: String,
    /// Its command line.
    pub command: String,
    /// How long it may run, in seconds, if not a minute.
    #[serde(default)]
    #[ts(optional)]
    pub timeout_s: Option<u32>,
}

/// Has the user confirm a hook again, with its scripts as they are now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ConfirmHook {
    /// Its id.
    pub id: String,
}

/// Removes a hook; one that can refuse calls, once confirmed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveHook {
    /// Its id.
    pub id: String,
}

/// When a hook runs, in words.
pub fn when(hook: &policy::Hook) -> String {
    let tools = crate::visible_line(&hook.tools);
    match (hook.event, tools.is_empty()) {
        (HookEvent::Before, true) => t!("hook-before-any"),
        (HookEvent::Before, false) => t!("hook-before", tools = tools),
        (HookEvent::After, true) => t!("hook-after-any"),
        (HookEvent::After, false) => t!("hook-after", tools = tools),
        (HookEvent::End, _) => t!("hook-end"),
    }
}

requests! {
    "list_hooks": ListHooks => Vec<HookInfo>,
    "add_hook": AddHook => (),
    "confirm_hook": ConfirmHook => (),
    "remove_hook": RemoveHook => (),
}
