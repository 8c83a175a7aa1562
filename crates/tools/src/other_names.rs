//! What Claude Code calls our tools. Hooks and definitions of helpers are written with those names.

const NAMES: [(&str, &[&str]); 17] = [
    ("read_file", &["Read"]),
    ("list", &["Glob", "LS"]),
    ("search", &["Grep"]),
    ("write_file", &["Write"]),
    ("edit_file", &["Edit", "MultiEdit"]),
    ("edit_sheet", &["Edit"]),
    ("edit_pdf", &["Edit"]),
    ("shell", &["Bash"]),
    ("python", &["Bash"]),
    ("job", &["BashOutput", "KillShell"]),
    ("web_search", &["WebSearch"]),
    ("fetch_url", &["WebFetch"]),
    ("load_skill", &["Skill"]),
    ("delegate", &["Task", "Agent"]),
    ("todo", &["TodoWrite"]),
    ("ask_user", &["AskUserQuestion"]),
    ("propose_plan", &["ExitPlanMode"]),
];

/// A tool's own name, and then those that Claude Code has for it.
pub(crate) fn names_of(tool: &str) -> impl Iterator<Item = &str> {
    let others =
        NAMES.iter().filter(move |(own, _)| *own == tool).flat_map(|(_, others)| others.iter().copied());
    [tool].into_iter().chain(others.map(|name| -> &str { name }))
}
