//! Fills in the `${NAME}`, `${NAME:-default}` and `${env:NAME}` of an imported block.

use std::collections::BTreeSet;

use catalogue::t;
use policy::OPEN_FOLDER;

use crate::import::looks_secret;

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
        while let Some((before, rest)) = text.split_once("${")
            && let Some((inside, after)) = rest.split_once('}')
        {
            let placeholder = format!("${{{inside}}}");
            let (name, default) =
                inside.split_once(":-").map_or((inside, None), |(name, default)| (name, Some(default)));
            let name = name.strip_prefix("env:").unwrap_or(name);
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
