//! Kinds of helper, as Markdown files in the shape that Claude Code's have.
//!
//! A definition is only text and a narrowing, so it works without a confirmation. Its header is read line by line and
//! not as YAML, because the descriptions that people write there are seldom valid YAML.

use std::path::Path;

use catalogue::t;
use policy::Rules;
use protocol::visible_line;

use crate::{Context, Definition};

/// Where they lie, in the open folder and in home.
const DIRECTORIES: [&str; 2] = [".agents/agents", ".claude/agents"];
const FILE_BYTES: u64 = 64 << 10;
/// Each is named in every request, with so many characters of its description.
const MOST: usize = 30;
const DESCRIPTION_CHARACTERS: usize = 240;

impl Definition {
    /// Those that can be used, the folder's first, and a warning for each file that cannot.
    pub(super) fn all(context: &Context, home: &Path) -> (Vec<Self>, Vec<String>) {
        let (folder, mut all, mut warnings) = (&context.folder, Vec::<Self>::new(), Vec::new());
        let Ok(rules) = context.gate.rules() else { return (all, warnings) };
        for directory in
            [folder.path(), home].into_iter().flat_map(|root| DIRECTORIES.map(|own| root.join(own)))
        {
            let mut entries =
                folder.resolve(&directory).and_then(|found| found.entries()).unwrap_or_default();
            entries.sort_by(|one, other| one.0.cmp(&other.0));
            for path in entries.into_iter().map(|(name, _)| directory.join(name)) {
                if path.extension().is_none_or(|ending| ending != "md") {
                    continue;
                }
                let why = match Self::read(context, &rules, &path) {
                    Ok(new) if all.iter().any(|earlier| earlier.name == new.name) => continue,
                    Ok(_) if all.len() == MOST => t!("helper-too-many", limit = MOST),
                    Ok(new) => {
                        all.push(new);
                        continue;
                    }
                    Err(why) => why,
                };
                let path = visible_line(&rules.places().show(&path)).into_owned();
                warnings.push(t!("instructions-left-out", path = path, why = why));
            }
        }
        (all, warnings)
    }

    fn read(context: &Context, rules: &Rules, path: &Path) -> Result<Self, String> {
        let text = crate::text_for_model(&context.folder, rules, path, FILE_BYTES)?;
        if context.gate.without_keys(&text) != text {
            return Err(t!("prompt-holds-secret"));
        }
        Self::parse(&text, &path.file_stem().unwrap_or_default().to_string_lossy())
    }

    fn parse(text: &str, file_name: &str) -> Result<Self, String> {
        let (header, body) = match crate::skills::split_header(text) {
            Some(parts) => parts,
            // A header that is not closed must not cost a helper its narrowing.
            None if text.trim_start().starts_with("---") => return Err(t!("helper-open-header")),
            None => ("", text),
        };
        let names = |list: String| {
            let names = list.split([',', ' ', '[', ']', '"', '\'']).filter(|name| !["", "-"].contains(name));
            Vec::from_iter(names.map(str::to_owned))
        };
        let description = field(header, "description").or_else(|| body.trim().lines().next().map(Into::into));
        let mut without = field(header, "disallowedTools").map(names).unwrap_or_default();
        // `Bash(rm:*)` is a part of a tool. Among the allowed it matches none, and here it takes the whole away.
        without.iter_mut().for_each(|name| name.truncate(name.find('(').unwrap_or(name.len())));
        Ok(Self {
            name: field(header, "name").unwrap_or_else(|| file_name.to_owned()).chars().take(64).collect(),
            description: description.unwrap_or_default().chars().take(DESCRIPTION_CHARACTERS).collect(),
            instructions: body.trim().to_owned(),
            model: field(header, "model").filter(|model| model != "inherit"),
            tools: field(header, "tools").filter(|list| list != "*").map(names),
            without,
        })
    }
}

/// What follows `name:`, with the indented lines and the items of a list below it, on one line.
fn field(header: &str, name: &str) -> Option<String> {
    let is_it =
        |line: &&str| line.split_once(':').is_some_and(|(own, _)| own.trim_end().eq_ignore_ascii_case(name));
    let mut lines = header.lines().skip_while(|line| !is_it(line));
    let first = lines.next()?.split_once(':')?.1.trim().trim_start_matches(['>', '|']);
    let rest = lines.take_while(|line| line.is_empty() || line.starts_with([' ', '\t', '-', '#']));
    let words = [first].into_iter().chain(rest.filter(|line| !line.trim_start().starts_with('#')));
    let value = Vec::from_iter(words.flat_map(str::split_whitespace)).join(" ");
    Some(value.trim_start_matches("- ").trim_matches(['"', '\'']).to_owned())
        .filter(|value| !value.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(header: &str) -> Vec<&'static str> {
        let definition = Definition::parse(&format!("---\n{header}\n---\nLook."), "a").unwrap();
        let tools =
            ["read_file", "search", "shell", "job", "write_file", "mcp__crm__find", "mcp__crm2__find"];
        tools.into_iter().filter(|tool| definition.allows(tool)).collect()
    }

    #[test]
    fn every_spelling_of_a_list_narrows_alike() {
        for list in
            ["Read, Grep", "[read_file, 'search']", "\n  - Read\n  # also\n  - Grep", "\n- Read\n- search"]
        {
            assert_eq!(
                allowed(&format!("description: Use when: asked\ntools: {list}\nmodel: x")),
                ["read_file", "search"]
            );
        }
    }

    #[test]
    fn what_is_not_understood_gives_less_and_never_more() {
        assert_eq!(allowed("name: all").len(), 7);
        assert_eq!(allowed("tools: []"), [""; 0]);
        assert_eq!(allowed("tools: Bash(git diff:*), Telepathy"), [""; 0]);
        assert_eq!(allowed("tools: Bash, mcp__crm"), ["shell", "job", "mcp__crm__find"]);
        assert_eq!(
            allowed("tools: Read, Write, Bash\ndisallowedTools: Write, Bash(rm:*)"),
            ["read_file", "job"]
        );
        assert!(Definition::parse("---\ntools: Read\nLook.", "a").is_err());
    }
}
