//! A provider refuses a whole request for one tool's schema, so one server could stop every chat.

use serde_json::{Value, json};

/// OpenAI and Anthropic refuse these at the top of a schema.
const NOT_AT_THE_TOP: [&str; 5] = ["allOf", "anyOf", "enum", "not", "oneOf"];

/// Takes out of a schema what a provider would refuse, and returns that in words for the tool's description.
pub(super) fn make_acceptable(schema: &mut Value) -> String {
    give_lists_items(schema);
    let mut words = String::new();
    for keyword in NOT_AT_THE_TOP {
        if let Some(rule) = schema.as_object_mut().and_then(|schema| schema.remove(keyword)) {
            words += &format!("\nThe arguments must also satisfy {keyword}: {rule}");
        }
    }
    let names = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys());
    for name in Vec::from_iter(names.filter(|name| !is_plain(name)).cloned()) {
        let property = schema["properties"].as_object_mut().and_then(|properties| properties.remove(&name));
        let mut kind = "An optional";
        if let Some(required) = schema.get_mut("required").and_then(Value::as_array_mut)
            && required.extract_if(.., |one| *one == name).count() > 0
        {
            kind = "A required";
        }
        words += &format!("\n{kind} argument is {name:?}: {}", property.unwrap_or_default());
    }
    words
}

/// Anthropic's rule for the names of arguments.
fn is_plain(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_.-".contains(letter))
}

/// OpenAI wants to be told what a list holds.
fn give_lists_items(schema: &mut Value) {
    match schema {
        Value::Object(fields) => {
            let inner = fields
                .iter_mut()
                .filter(|(name, _)| !["default", "const", "examples"].contains(&name.as_str()));
            inner.for_each(|(_, inner)| give_lists_items(inner));
            if fields.get("type").is_some_and(|kind| kind == "array") {
                fields.entry("items").or_insert(json!({}));
            }
        }
        Value::Array(schemas) => schemas.iter_mut().for_each(give_lists_items),
        _ => {}
    }
}

#[test]
fn what_a_provider_would_refuse_is_mended_or_put_into_words() {
    let properties = json!({"tags": {"anyOf": [{"type": "array"}]}, "filter[x]": {"type": "string"}});
    let mut schema = json!({"properties": properties, "required": ["filter[x]", "tags"]});
    assert_eq!(make_acceptable(&mut schema), "\nA required argument is \"filter[x]\": {\"type\":\"string\"}");
    let properties = json!({"tags": {"anyOf": [{"type": "array", "items": {}}]}});
    assert_eq!(schema, json!({"properties": properties, "required": ["tags"]}));
}
