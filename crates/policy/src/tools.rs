//! The built-in tools, with what the rules, the settings and the front ends know of each.

use crate::Class::{self, Change, Execute, External, Irreversible, Read, Sensitive};

/// The facts about one built-in tool. Its label is the catalogue's message `ui-tool-NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltInTool {
    /// Its name, as the model calls it.
    pub name: &'static str,
    /// What sort of step it makes.
    pub kind: ToolKind,
    /// The classes that its calls can have. The first is the one that all of them have.
    pub classes: &'static [Class],
}

/// What sort of step a tool makes, by which a front end picks its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind {
    /// It shows something.
    Read,
    /// It looks for something.
    Search,
    /// It writes a file.
    Edit,
    /// It moves a file.
    Move,
    /// It deletes a file.
    Delete,
    /// It runs a program.
    Execute,
    /// It gets something from the web.
    Fetch,
    /// Anything else, and every tool of an MCP server.
    Other,
}

const fn tool(name: &'static str, kind: ToolKind, classes: &'static [Class]) -> BuiltInTool {
    BuiltInTool { name, kind, classes }
}

impl BuiltInTool {
    /// All of them, in the order in which the settings list them.
    pub const ALL: &[Self] = &[
        tool("read_file", ToolKind::Read, &[Read, Sensitive]),
        tool("list", ToolKind::Read, &[Read]),
        tool("search", ToolKind::Search, &[Read, Sensitive]),
        tool("write_file", ToolKind::Edit, &[Change, Irreversible]),
        tool("edit_file", ToolKind::Edit, &[Change, Sensitive]),
        tool("edit_sheet", ToolKind::Edit, &[Change, Sensitive]),
        tool("edit_pdf", ToolKind::Edit, &[Change, Sensitive, Irreversible]),
        tool("move_file", ToolKind::Move, &[Change, Sensitive]),
        tool("delete_file", ToolKind::Delete, &[Change, Irreversible]),
        tool("shell", ToolKind::Execute, &[Execute, Sensitive]),
        tool("python", ToolKind::Execute, &[Execute, Sensitive]),
        tool("job", ToolKind::Read, &[Read]),
        tool("web_search", ToolKind::Fetch, &[External]),
        tool("fetch_url", ToolKind::Fetch, &[External]),
        tool("generate_image", ToolKind::Other, &[External, Change, Irreversible]),
        tool("load_skill", ToolKind::Read, &[Read]),
        tool("read_more", ToolKind::Read, &[Read]),
        tool("find_tools", ToolKind::Search, &[Read]),
        tool("delegate", ToolKind::Other, &[Read]),
        tool("todo", ToolKind::Other, &[Read]),
        tool("ask_user", ToolKind::Other, &[Read]),
        tool("propose_plan", ToolKind::Other, &[Read]),
        tool("propose_task", ToolKind::Other, &[Read]),
        tool("remember", ToolKind::Other, &[Change]),
        tool("recall", ToolKind::Search, &[Read]),
    ];

    /// The built-in tool with this name. A tool that is not built in comes from an MCP server.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|tool| tool.name == name)
    }

    /// The classes that the calls of any tool can have.
    pub fn classes_of(name: &str) -> &'static [Class] {
        Self::named(name).map_or(&[External], |tool| tool.classes)
    }

    /// Whether a tool is there to change files, and so gives the model nothing of a file's content without an
    /// effect on that very file.
    pub(crate) fn changes_files(name: &str) -> bool {
        Self::classes_of(name).contains(&Change)
    }
}
