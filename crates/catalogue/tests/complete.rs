//! The catalogue has every message that the code asks for, in both languages.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use catalogue::Language;
use fluent_syntax::ast::Entry;
use regex::Regex;

/// Each message's id, with the variables in it.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let resource =
        fluent_syntax::parser::parse(language.source()).unwrap_or_else(|(_, errors)| panic!("{errors:?}"));
    let variable = Regex::new(r#"VariableReference \{ id: Identifier \{ name: "([^"]+)""#).unwrap();
    let mut messages = BTreeMap::new();
    for entry in resource.body {
        let Entry::Message(message) = entry else { continue };
        let tree = format!("{:?}", message.value);
        let variables = variable.captures_iter(&tree).map(|found| found[1].to_owned()).collect();
        assert!(
            messages.insert(message.id.name.to_owned(), variables).is_none(),
            "{} stands twice",
            message.id.name
        );
    }
    messages
}

fn gather(directory: &Path, code: &mut String) {
    for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !["node_modules", "dist", "catalogue"].iter().any(|name| path.ends_with(name)) {
            gather(&path, code);
        } else if path
            .extension()
            .is_some_and(|extension| ["rs", "ts", "svelte"].iter().any(|own| *own == extension))
        {
            code.push_str(&fs::read_to_string(path).unwrap());
        }
    }
}

fn code() -> String {
    let mut code = String::new();
    gather(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap(), &mut code);
    code
}

#[test]
fn both_languages_have_the_same_messages_and_variables() {
    let (english, german) = (messages(Language::English), messages(Language::German));
    let ids: BTreeSet<_> = english.keys().chain(german.keys()).collect();
    let unlike: Vec<_> = ids.into_iter().filter(|id| english.get(*id) != german.get(*id)).collect();
    assert!(unlike.is_empty(), "{unlike:?}");
}

#[test]
fn every_message_in_the_code_exists_and_gets_its_variables() {
    let (english, code) = (messages(Language::English), code());
    let mut faults = Vec::new();
    for found in Regex::new(r#"\bt!\(\s*"([^"]+)""#).unwrap().captures_iter(&code) {
        let rest = &code[found.get(0).unwrap().end()..];
        let mut depth = 1;
        let end = rest.find(|letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth == 0
        });
        let given = |variable: &String| rest[..end.unwrap()].contains(&format!("{variable} ="));
        if !english.get(&found[1]).is_some_and(|variables| variables.iter().all(given)) {
            faults.push(found[1].to_owned());
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn a_value_stays_text() {
    let text = catalogue::t!("reason-outside", path = "{ $path } \u{1F30D}");
    assert!(text.contains("{ $path } \u{1F30D}") && !text.contains('\u{2068}'), "{text}");
}
