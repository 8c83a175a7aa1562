//! Takes out of a server's words what neither the model nor the disk may get.

use std::collections::BTreeMap;

use gate::Gate;
use mcp::Tool;
use serde_json::Value;

/// A shorter value is a setting such as `true`, and would be found all over a text.
const SHORTEST_SECRET: usize = 8;
const LEFT_OUT: &str = "[the server's secret]";
const DESCRIPTION_BYTES: usize = 4_000;

/// Servers echo their own secrets, in error messages above all.
pub(super) fn without_own_secrets(text: String, secrets: &BTreeMap<String, String>) -> String {
    // The token of `Bearer TOKEN` also comes alone.
    let wholes = secrets.values().map(String::as_str);
    let parts = wholes.clone().filter_map(|value| Some(value.split_once(' ')?.1));
    let known = wholes.chain(parts).filter(|secret| secret.len() >= SHORTEST_SECRET);
    known.fold(text, |text, secret| text.replace(secret, LEFT_OUT))
}

/// Any text that reaches the model or the user without a card.
pub(super) fn text(text: String, secrets: &BTreeMap<String, String>, gate: Option<&Gate>) -> String {
    let text = without_own_secrets(text, secrets);
    gate.map_or_else(|| text.clone(), |gate| gate.blank(&text).into_owned())
}

/// A tool with every text in it cleaned. One whose very name would change could not be called.
pub(super) fn tool(tool: Tool, clean: &impl Fn(String) -> String) -> Option<Tool> {
    let mut description = clean(tool.description);
    description.truncate(description.floor_char_boundary(DESCRIPTION_BYTES));
    let name = Some(clean(tool.name.clone())).filter(|name| *name == tool.name)?;
    Some(Tool { name, description, schema: json(tool.schema, clean) })
}

fn json(value: Value, clean: &impl Fn(String) -> String) -> Value {
    match value {
        Value::String(text) => clean(text).into(),
        Value::Array(items) => items.into_iter().map(|item| json(item, clean)).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(name, field)| (clean(name), json(field, clean))).collect()
        }
        other => other,
    }
}
