//! Fills in the `${NAME}`, `${NAME:-default}` and `${env:NAME}` of an imported block.

use std::collections::BTreeSet;

use catalogue::t;
use policy::OPEN_FOLDER;

struct Placeholder<'a> {
    written: &'a str,
    name: &'a str,
    default: Option<&'a str>,
}

/// The first placeholder in `text`, with what stands before and behind it.
fn next_placeholder(text: &str) -> Option<(&str, Placeholder<'_>, &str)> {
    let (before, rest) = text.split_at(text.find("${")?);
    let (written, after) = rest.split_at(rest.find('}')? + 1);
    let inside = &written[2..written.len() - 1];
    let (name, default) =
        inside.split_once(":-").map_or((inside, None), |(name, default)| (name, Some(default)));
    Some((before, Placeholder { written, name: name.strip_prefix("env:").unwrap_or(name), default }, after))
}

/// The variables that a block names without a default, each once. VS Code's `input:NAME` is one too.
pub fn required_variables(mut block: &str) -> Vec<String> {
    let mut names = BTreeSet::new();
    while let Some((_, Placeholder { written, name, default }, after)) = next_placeholder(block) {
        if default.is_none() && written != OPEN_FOLDER {
            names.insert(name);
        }
        block = after;
    }
    names.into_iter().map(str::to_owned).collect()
}

/// The user's environment, as one server draws on it.
pub(crate) struct Variables<'a> {
    environment: &'a dyn Fn(&str) -> Option<String>,
    /// The variables whose values have been filled in.
    pub used: BTreeSet<String>,
}

impl<'a> Variables<'a> {
    pub fn new(environment: &'a dyn Fn(&str) -> Option<String>) -> Self {
        Self { environment, used: BTreeSet::new() }
    }

    /// For a value that is stored with the keys.
    pub fn fill_secret(&mut self, text: &str) -> Result<String, String> {
        self.fill(text, true)
    }

    /// For an argument or an address. These are shown and stored readably, so they take no secret. The placeholder
    /// for the open folder stays, since it is filled in at each start.
    pub fn fill_visible(&mut self, text: &str) -> Result<String, String> {
        let parts = text.split(OPEN_FOLDER).map(|part| self.fill(part, false));
        Ok(parts.collect::<Result<Vec<_>, _>>()?.join(OPEN_FOLDER))
    }

    fn fill(&mut self, mut text: &str, takes_secrets: bool) -> Result<String, String> {
        let mut filled = String::new();
        while let Some((before, Placeholder { written: placeholder, name, default }, after)) =
            next_placeholder(text)
        {
            filled += before;
            match ((self.environment)(name).filter(|value| !value.is_empty()), default) {
                (Some(value), _) if !takes_secrets && looks_secret(name, &value) => {
                    return Err(t!("mcp-import-secret-placeholder", placeholder = placeholder));
                }
                (Some(value), _) => {
                    self.used.insert(name.to_owned());
                    filled += &value;
                }
                (None, Some(default)) => filled += default,
                (None, None) => return Err(t!("mcp-import-placeholder", placeholder = placeholder)),
            }
            text = after;
        }
        Ok(filled + text)
    }
}

/// Whether a variable belongs with the keys, where it is neither shown nor stored readably.
pub(crate) fn looks_secret(name: &str, value: &str) -> bool {
    const ENDINGS: [&str; 7] = ["KEY", "TOKEN", "SECRET", "PASSWORD", "PASS", "AUTH", "COOKIE"];
    const WORDS: [&str; 5] = ["PAT", "PWD", "CREDENTIALS", "AUTHORIZATION", "HEADERS"];
    let is_secret_word = |word: &str| WORDS.contains(&word) || ENDINGS.iter().any(|end| word.ends_with(end));
    let is_path = std::path::Path::new(value).is_absolute() && std::path::Path::new(value).exists();
    !is_path && !value.is_empty() && name.to_ascii_uppercase().split('_').any(is_secret_word)
        || policy::secrets::found_in(value)
        || url::Url::parse(value).is_ok_and(|url| url.password().is_some())
}
