//! Makes a hook from what the user has written, and tells whether it is still what they confirmed.

use std::collections::BTreeMap;
use std::path::Path;

use catalogue::t;
use folder::{Folder, Kind};
use policy::{Hook, HookEvent};
use regex::Regex;

use crate::other_names::names_of;

const DEFAULT_TIMEOUT_S: u32 = 60;
const LONGEST_TIMEOUT_S: u32 = 3600;
/// The whole command must fit into its confirmation.
const LONGEST_COMMAND: usize = 2000;
const SCRIPT_ENDINGS: [&str; 12] =
    ["sh", "bash", "zsh", "py", "js", "mjs", "cjs", "ts", "rb", "pl", "ps1", "jq"];
const SCRIPT_BYTES: u64 = 16 << 20;

/// A hook with the folder's scripts as they are now, or what is wrong with it.
pub fn define(
    folder: &Folder,
    event: HookEvent,
    tools: &str,
    command: &str,
    timeout_s: Option<u32>,
) -> Result<Hook, String> {
    let tools = if tools.trim() == "*" || event == HookEvent::End { "" } else { tools.trim() };
    pattern(tools).map_err(|_| t!("hook-bad-pattern", pattern = tools))?;
    let (command, timeout_s) = (command.trim(), timeout_s.unwrap_or(DEFAULT_TIMEOUT_S));
    if command.is_empty() || command.contains('\0') || command.len() > LONGEST_COMMAND {
        return Err(t!("hook-bad-command", limit = LONGEST_COMMAND));
    }
    if !(1..=LONGEST_TIMEOUT_S).contains(&timeout_s) {
        return Err(t!("hook-bad-timeout", limit = LONGEST_TIMEOUT_S));
    }
    Ok(Hook {
        event,
        tools: tools.into(),
        command: command.into(),
        timeout_s,
        scripts: scripts(folder, command),
    })
}

/// The id by which the user names a hook.
pub fn id(hook: &Hook) -> String {
    blake3::hash(format!("{:?}", (hook.event, &hook.tools, &hook.command)).as_bytes()).to_hex()[..6]
        .to_owned()
}

/// Whether one of its scripts has changed, appeared or gone since it was confirmed.
pub fn has_changed(hook: &Hook, folder: &Folder) -> bool {
    scripts(folder, &hook.command) != hook.scripts
}

/// Whether it runs for this tool, by its own name or one that Claude Code has for it.
pub(super) fn is_for(hook: &Hook, tool: &str) -> bool {
    hook.tools.is_empty()
        || pattern(&hook.tools).ok().is_none_or(|pattern| names_of(tool).any(|name| pattern.is_match(name)))
}

/// A plain list of names matches whole names. Anything else may match a part.
fn pattern(tools: &str) -> Result<Regex, regex::Error> {
    if tools.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-|, ".contains(letter)) {
        Regex::new(&format!("^(?:{})$", tools.replace(' ', "").replace(',', "|")))
    } else {
        Regex::new(tools)
    }
}

/// The folder's scripts and programs that a line names, with their hashes. Other files, such as a log, may change.
fn scripts(folder: &Folder, command: &str) -> BTreeMap<String, String> {
    let line = command.replace("${CLAUDE_PROJECT_DIR}", ".").replace("$CLAUDE_PROJECT_DIR", ".");
    let words = shlex::split(&line).unwrap_or_else(|| vec![line.replace(['"', '\''], "")]);
    let is_operator = |letter: char| ";&|()<>=`".contains(letter);
    // A word with spaces is a name, or a line for a further shell.
    let names = words.iter().flat_map(|word| word.split(is_operator));
    let names = names.flat_map(|name| [name].into_iter().chain(name.split_whitespace()));
    let mut scripts = BTreeMap::new();
    for word in names.filter(|word| !word.is_empty()) {
        let Some(file) = folder.resolve(word).ok().filter(|file| file.kind() == Kind::File) else { continue };
        let Some(path) = file.relative() else { continue };
        let is_script =
            Path::new(word).extension().is_some_and(|own| SCRIPT_ENDINGS.iter().any(|ending| own == *ending))
                || file.head().is_ok_and(|head| head.starts_with(b"#!") || head.starts_with(b"\x7fELF"));
        if is_script {
            let hash = file.read(SCRIPT_BYTES).map(|bytes| blake3::hash(&bytes).to_hex()[..32].to_owned());
            scripts.insert(
                path.to_string_lossy().into_owned(),
                hash.unwrap_or_else(|_| file.version().to_string()),
            );
        }
    }
    scripts
}
