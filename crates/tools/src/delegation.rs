//! What `delegate` hands to the agent: a task, and the kind of helper that is to do it.

use crate::other_names::names_of;

/// What a helper is to do.
pub struct Delegation {
    /// The title of the call, by which cards name the helper.
    pub title: String,
    /// Its first and only message.
    pub task: String,
    /// Which kind of helper it is. Without one, it is like the agent that calls it.
    pub definition: Option<Definition>,
}

/// One kind of helper.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    /// What the model calls it.
    pub name: String,
    /// When to use it.
    pub description: String,
    /// What the helper is told.
    pub instructions: String,
    /// The model that it asks for.
    pub model: Option<String>,
    /// The only tools that it has, if it names any.
    pub(crate) tools: Option<Vec<String>>,
    pub(crate) without: Vec<String>,
}

impl Definition {
    /// Whether a helper of this kind has the tool.
    pub(crate) fn allows(&self, tool: &str) -> bool {
        let is_among = |list: &[String], tool: &str| {
            let is_of_server = |name: &str| {
                name.starts_with("mcp__") && tool.starts_with(&format!("{}__", name.trim_end_matches("__*")))
            };
            list.iter()
                .any(|name| is_of_server(name) || names_of(tool).any(|own| own.eq_ignore_ascii_case(name)))
        };
        // These only go on with what another tool has begun.
        let is_named = |list: &[String]| match tool {
            "read_more" => true,
            "find_tools" => list.iter().any(|name| name.starts_with("mcp__")),
            "job" => is_among(list, "job") || is_among(list, "shell"),
            _ => is_among(list, tool),
        };
        self.tools.as_deref().is_none_or(is_named) && !is_among(&self.without, tool)
    }
}
