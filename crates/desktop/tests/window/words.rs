//! The page and the catalogue agree.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use catalogue::Language;
use regex::Regex;

fn sources(directory: &Path) -> String {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { sources(&path) } else { fs::read_to_string(path).unwrap() }).collect()
}

#[test]
fn the_page_uses_only_messages_that_exist_and_all_that_are_its_own() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let code = sources(&root.join("ui/src")) + &sources(&root.join("src"));
    let all = |pattern: &str, text: &str| -> BTreeSet<String> {
        Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
    };
    let messages = all(r"(?m)^([\w-]+) =", Language::English.source());
    let named = &all(r"\bt\('([\w-]+)'", &code) | &all(r#"['"](ui-[\w-]+)['"]"#, &code);
    // The beginnings of ids that end in a value, such as `ui-theme-${theme}`.
    let families = all(r"\bt\(\s*`([\w-]+)\$", &code);

    let missing = Vec::from_iter(named.difference(&messages));
    assert!(missing.is_empty(), "not in the catalogue: {missing:?}");
    let is_used = |id: &String| named.contains(id) || families.iter().any(|family| id.starts_with(family));
    let unused = Vec::from_iter(messages.iter().filter(|id| id.starts_with("ui-") && !is_used(id)));
    assert!(unused.is_empty(), "not in the page: {unused:?}");
}
