//! Understands arguments that are spelt as other agents spell theirs: strict about meaning, lenient about spelling.
//!
//! A tool's schema says what is expected, and an argument is rewritten only where one reading is left. Whatever is
//! not understood stays as it is, so that the tool refuses it by name. The plan, and so the card, is made from the
//! rewritten arguments.

use serde_json::{Map, Value};

/// Our names, each with what other agents call the same thing.
const ALIASES: [(&str, &[&str]); 21] = [
    ("path", &["file_path", "filepath", "file", "filename", "file_name", "absolute_path", "target_file"]),
    ("path", &["dir", "directory", "dir_path", "directory_path", "target_directory", "folder"]),
    ("paths", &["file_path", "filepath", "file", "files", "filename", "target_file"]),
    ("content", &["contents", "text", "file_text", "file_content"]),
    ("old", &["old_string", "old_str", "old_text", "search", "find"]),
    ("new", &["new_string", "new_str", "new_text", "replace", "replacement"]),
    ("all", &["replace_all"]),
    ("from", &["source", "src", "source_path", "old_path", "from_path"]),
    ("to", &["destination", "dest", "dst", "destination_path", "new_path", "to_path"]),
    ("command", &["cmd", "script"]),
    ("code", &["script", "source"]),
    ("cwd", &["workdir", "working_directory", "working_dir", "directory", "dir_path"]),
    ("background", &["run_in_background", "is_background"]),
    ("timeout_s", &["timeout_seconds", "timeout_secs", "timeout_sec"]),
    ("offset", &["start_line", "line_start"]),
    ("pattern", &["query", "regex"]),
    ("glob", &["include", "pattern", "glob_pattern", "file_pattern", "include_pattern"]),
    ("context", &["-c", "context_lines"]),
    ("id", &["job", "job_id", "shell_id", "bash_id", "task_id"]),
    ("name", &["skill", "skill_name"]),
    ("query", &["q", "search_term"]),
];

/// Remarks on a call, which change nothing of what it does.
const REMARKS: [&str; 7] =
    ["description", "explanation", "reason", "justification", "thought", "instruction", "-n"];

/// The arguments as `schema` would have them. Names are changed only for a tool that `is_built_in`: another's may
/// take more than its schema lists.
pub(crate) fn understand(mut arguments: Value, schema: &Value, is_built_in: bool) -> Value {
    fit(&mut arguments, schema, is_built_in);
    arguments
}

fn fit(value: &mut Value, schema: &Value, renames: bool) {
    if let Some(converted) = schema["type"].as_str().and_then(|kind| converted(value, kind)) {
        *value = converted;
    }
    match (value, schema["properties"].as_object()) {
        (Value::Array(items), _) => items.iter_mut().for_each(|item| fit(item, &schema["items"], renames)),
        (Value::Object(fields), Some(properties)) => {
            if renames {
                rename(fields, properties);
                translate(fields, properties);
                gather_into_list(fields, properties);
            }
            for (name, value) in fields {
                fit(value, properties.get(name).unwrap_or(&Value::Null), renames);
            }
        }
        _ => {}
    }
}

/// The value as one of the JSON type `kind`, if it is another that can only mean that.
fn converted(value: &Value, kind: &str) -> Option<Value> {
    let inside = || serde_json::from_str::<Value>(value.as_str()?).ok();
    match (kind, value) {
        ("integer", Value::String(_)) => inside().filter(|number| number.is_i64()),
        ("integer", Value::Number(number)) if number.is_f64() => number
            .as_f64()
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
            .map(|number| (number as i64).into()),
        ("number", Value::String(_)) => inside().filter(Value::is_number),
        ("boolean", Value::String(text)) => text.to_lowercase().parse::<bool>().ok().map(Value::from),
        ("string", Value::Number(number)) if !number.is_f64() => Some(number.to_string().into()),
        ("object", Value::String(_)) => inside().filter(Value::is_object),
        ("array", Value::String(text)) if text.trim_start().starts_with('[') => inside(),
        ("array", Value::String(text)) if text.is_empty() => Some(Value::Array(Vec::new())),
        ("array", Value::String(_) | Value::Number(_) | Value::Object(_)) => Some(vec![value.clone()].into()),
        _ => None,
    }
}

/// Gives fields our names, and drops remarks. A field that would contradict another keeps its name.
fn rename(fields: &mut Map<String, Value>, properties: &Map<String, Value>) {
    for given in Vec::from_iter(fields.keys().filter(|name| !properties.contains_key(*name)).cloned()) {
        let plain = snake_case(&given);
        let meant =
            ALIASES.iter().filter(|(_, others)| others.contains(&plain.as_str())).map(|(ours, _)| *ours);
        match [plain.as_str()].into_iter().chain(meant).find(|name| properties.contains_key(*name)) {
            Some(ours) if fields.get(ours).is_none_or(|own| own.is_null() || *own == fields[&given]) => {
                let value = fields.remove(&given).unwrap_or_default();
                fields.insert(ours.to_owned(), value);
            }
            _ if fields[&given].is_null() || REMARKS.contains(&plain.as_str()) => drop(fields.remove(&given)),
            _ => {}
        }
    }
}

/// Rewrites the fields that say the same as ours in another unit or shape.
fn translate(fields: &mut Map<String, Value>, properties: &Map<String, Value>) {
    let number = |value: &Value| value.as_u64().or_else(|| value.as_str()?.parse().ok());
    let first_line = fields.get("offset").and_then(number).unwrap_or(1);
    let mut rewrite = |theirs: &str, ours: &str, meaning: &dyn Fn(&Value) -> Option<Value>| {
        let is_open =
            properties.contains_key(ours) && !properties.contains_key(theirs) && !fields.contains_key(ours);
        if let Some(value) = fields.get(theirs).filter(|_| is_open).and_then(meaning) {
            fields.remove(theirs);
            fields.insert(ours.to_owned(), value);
        }
    };
    rewrite("timeout_ms", "timeout_s", &|value| Some(number(value)?.div_ceil(1000).into()));
    // Some agents count this in seconds and some in milliseconds. Nobody waits for hours, or for under a second.
    rewrite("timeout", "timeout_s", &|value| {
        number(value).map(|time| {
            if time >= 10_000 || time.is_multiple_of(1000) { time.div_ceil(1000) } else { time }.into()
        })
    });
    rewrite("end_line", "limit", &|value| {
        Some((number(value)?.checked_sub(first_line)?.checked_add(1)?).into())
    });
    rewrite("output_mode", "files_only", &|value| match value.as_str()? {
        "files_with_matches" => Some(true.into()),
        "content" => Some(false.into()),
        _ => None,
    });
    if let Some(Value::Array(words)) = fields.get("command")
        && let [shell, option, Value::String(line)] = &words[..]
        && (shell == "bash" || shell == "sh")
        && (option == "-c" || option == "-lc")
    {
        fields.insert("command".to_owned(), line.clone().into());
    }
    for flag in
        ["-i", "ignore_case", "case_insensitive"].into_iter().filter(|flag| !properties.contains_key(*flag))
    {
        if let (Some(&Value::Bool(ignores)), Some(Value::String(pattern))) =
            (fields.get(flag), fields.get("pattern"))
        {
            let pattern = if ignores { format!("(?i){pattern}") } else { pattern.clone() };
            fields.insert("pattern".to_owned(), pattern.into());
            fields.remove(flag);
        }
    }
}

/// Where a tool takes a list of things and was given the fields of one, such as a single edit, makes that the list.
fn gather_into_list(fields: &mut Map<String, Value>, properties: &Map<String, Value>) {
    let strays = fields.iter().filter(|(name, _)| !properties.contains_key(*name));
    let strays = Map::from_iter(strays.map(|(name, value)| (name.clone(), value.clone())));
    let takes_them = |(name, schema): &(&String, &Value)| {
        schema["items"]["properties"].as_object().is_some_and(|of_item| {
            let mut item = strays.clone();
            rename(&mut item, of_item);
            !fields.contains_key(*name)
                && !item.is_empty()
                && item.keys().all(|name| of_item.contains_key(name))
        })
    };
    if let [(list, _)] = Vec::from_iter(properties.iter().filter(takes_them))[..] {
        fields.retain(|name, _| properties.contains_key(name));
        fields.insert(list.clone(), vec![Value::Object(strays)].into());
    }
}

/// `filePath` as `file_path`.
fn snake_case(name: &str) -> String {
    let (mut plain, mut follows_small) = (String::new(), false);
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && follows_small {
            plain.push('_');
        }
        follows_small = letter.is_ascii_lowercase();
        plain.push(letter.to_ascii_lowercase());
    }
    plain
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn schema() -> Value {
        let (text, number, flag) =
            (json!({"type": "string"}), json!({"type": "integer"}), json!({"type": "boolean"}));
        let edit = json!({"type": "object", "properties": {"old": text, "new": text, "all": flag}});
        json!({"type": "object", "properties": {
            "path": text, "command": text, "pattern": text, "offset": number, "limit": number, "timeout_s": number,
            "files_only": flag, "edits": {"type": "array", "items": edit}, "read": {"type": "array", "items": text},
        }})
    }

    #[test]
    fn what_has_one_reading_is_rewritten() {
        for (given, understood) in [
            (json!({"filePath": "a", "description": "Look", "other": null}), json!({"path": "a"})),
            (json!({"path": "a", "file_path": "a"}), json!({"path": "a"})),
            (
                json!({"offset": "2", "limit": 5.0, "files_only": "True"}),
                json!({"offset": 2, "limit": 5, "files_only": true}),
            ),
            (json!({"start_line": 3, "end_line": "7"}), json!({"offset": 3, "limit": 5})),
            (json!({"read": "/etc", "path": 2026}), json!({"read": ["/etc"], "path": "2026"})),
            (
                json!({"edits": r#"[{"oldText": "a", "new": "1"}]"#}),
                json!({"edits": [{"old": "a", "new": "1"}]}),
            ),
            (
                json!({"file_path": "f", "old_string": "a", "new_string": "", "replace_all": "false"}),
                json!({"path": "f", "edits": [{"old": "a", "new": "", "all": false}]}),
            ),
            (
                json!({"cmd": ["bash", "-lc", "ls"], "timeout": 120_000}),
                json!({"command": "ls", "timeout_s": 120}),
            ),
            (json!({"timeout": 9999}), json!({"timeout_s": 9999})),
            (json!({"timeout": 10_001}), json!({"timeout_s": 11})),
            (json!({"timeout": 5000}), json!({"timeout_s": 5})),
            (
                json!({"query": "a", "-i": true, "output_mode": "files_with_matches"}),
                json!({"pattern": "(?i)a", "files_only": true}),
            ),
        ] {
            assert_eq!(understand(given, &schema(), true), understood);
        }
    }

    #[test]
    fn what_is_unclear_or_would_change_the_meaning_stays_to_be_refused() {
        for given in [
            json!({"path": "a", "file_path": "b"}),
            json!({"path": "a", "append": true, "dry_run": false}),
            json!({"offset": "two", "limit": 1.5, "files_only": "maybe"}),
            json!({"edits": [], "old_string": "a", "new_string": "b"}),
            json!({"edits": "[{", "command": ["rm", "-r", "a b"]}),
            json!({"old_string": "a", "new_string": "b", "line": 3}),
            json!({"output_mode": "count", "offset": 5, "end_line": 4}),
        ] {
            assert_eq!(understand(given.clone(), &schema(), true), given);
        }
    }

    #[test]
    fn another_programs_tool_keeps_its_names() {
        let understood = understand(json!({"file": "a", "reason": "b", "limit": "3"}), &schema(), false);
        assert_eq!(understood, json!({"file": "a", "reason": "b", "limit": 3}));
    }
}
