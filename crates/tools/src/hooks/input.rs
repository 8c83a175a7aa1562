//! What a hook reads on its standard input: the JSON that Claude Code would give it, with our own names beside.

use serde_json::{Map, Value, json};

use super::Moment;
use crate::Toolbox;
use crate::other_names::names_of;

pub(super) async fn describe(moment: &Moment<'_>, tools: &Toolbox) -> String {
    let gate = tools.gate();
    let mut input = json!({
        "session_id": gate.chat(),
        "cwd": tools.folder().path().to_string_lossy(),
        "permission_mode": if gate.is_planning() { "plan" } else { gate.state().mode.id() },
        "hook_event_name": moment.event().common_name(),
    });
    if let Some(call) = moment.call() {
        input["tool_name"] = json!(names_of(&call.tool).nth(1).unwrap_or(&call.tool));
        input["snotra_tool"] = json!(call.tool);
        input["tool_use_id"] = json!(call.id);
        input["tool_input"] = arguments(&call.tool, &call.arguments, tools).await;
    }
    match moment {
        Moment::Before(_) => {}
        Moment::After(_, result) => {
            input["tool_response"] = json!({ "success": true, "stdout": result.text() })
        }
        Moment::End { is_again, answer } => {
            input["stop_hook_active"] = json!(is_again);
            input["last_assistant_message"] = json!(answer);
        }
    }
    gate.without_keys(&input.to_string()).into_owned()
}

/// The arguments as the tool understands them, so that no other spelling gets past a hook.
async fn arguments(tool: &str, json: &str, tools: &Toolbox) -> Value {
    let mut arguments = serde_json::from_str(json).unwrap_or_else(|_| json!({}));
    let is_built_in = policy::BuiltInTool::named(tool).is_some();
    if let Some(found) = tools.find(tool).await {
        arguments = crate::lenient::understand(arguments, &found.describe().parameters, is_built_in);
    }
    if let Some(fields) = arguments.as_object_mut().filter(|_| is_built_in) {
        add_common_names(fields, tools);
    }
    arguments
}

fn add_common_names(fields: &mut Map<String, Value>, tools: &Toolbox) {
    let real = |path: &str| Some(json!(tools.folder().resolve(path).ok()?.path().to_string_lossy()));
    let of_edits = |side: &str| {
        let edits = fields.get("edits")?.as_array()?.iter();
        Some(json!(Vec::from_iter(edits.filter_map(|edit| edit[side].as_str())).join("\n")))
    };
    let as_command = |code: &str| Some(json!(format!("python3 -c {}", shlex::try_quote(code).ok()?)));
    let common = [
        ("file_path", fields.get("path").and_then(Value::as_str).and_then(real)),
        ("old_string", of_edits("old")),
        ("new_string", of_edits("new")),
        ("command", fields.get("code").and_then(Value::as_str).and_then(as_command)),
    ];
    fields.extend(common.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
}
