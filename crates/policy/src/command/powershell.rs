//! Lines for PowerShell, which commands run in on Windows.
//!
//! Its rules differ from bash's just where it matters: a backslash escapes nothing, so `git status \; rm x`
//! is two commands, and typographic quotes are quotes. Only a small part of the language is read here: words,
//! plain strings, variables, redirections and the separators between commands. A line with anything else might
//! run anything, so no grant for words covers it, and every block on a command meets it.

use std::ops::Range;

use super::Part;
use super::reader::{self, Found};
use super::word::Word;
use super::wrappers;

/// They run code or a command that their arguments give, or change what a name means.
const RUN_ANYTHING: &[&str] = &[
    ".",
    "cmd",
    "powershell",
    "powershell_ise",
    "pwsh",
    "wsl",
    "iex",
    "invoke-expression",
    "icm",
    "invoke-command",
    "ii",
    "invoke-item",
    "start",
    "saps",
    "start-process",
    "sal",
    "set-alias",
    "nal",
    "new-alias",
    "%",
    "foreach",
    "foreach-object",
    "return",
    "throw",
    "exit",
];

/// Names for one cmdlet. A block on one of them binds all.
const ALIASES: &[&[&str]] = &[
    &["remove-item", "rm", "ri", "del", "erase", "rd", "rmdir"],
    &["move-item", "mv", "mi", "move"],
    &["copy-item", "cp", "cpi", "copy"],
    &["rename-item", "ren", "rni"],
    &["get-content", "cat", "gc", "type"],
    &["get-childitem", "ls", "gci", "dir"],
    &["stop-process", "kill", "spps"],
    &["invoke-webrequest", "curl", "iwr", "wget"],
    &["invoke-restmethod", "irm"],
];

/// Redirections that reach no file.
const HARMLESS: [&str; 5] = ["2>&1", "*>&1", "2>$null", "*>$null", ">$null"];

pub(super) fn runs_anything(name: &str) -> bool {
    RUN_ANYTHING.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// One command while it is being read.
#[derive(Default)]
struct Command {
    span: Range<usize>,
    words: Vec<Word>,
    /// No grant for words covers it.
    doubtful: bool,
    redirected: bool,
}

pub(super) fn read(text: &str) -> Found {
    let mut found = Found::default();
    let Some(commands) = commands(text) else {
        found.invocations.push(vec![Word::Anything]);
        return found;
    };
    for Command { span, words, doubtful, redirected } in commands {
        let literal: Vec<String> = words.iter().map_while(Word::text).map(str::to_owned).collect();
        let bare = !redirected && literal.len() == words.len();
        found.parts.push(Part {
            span,
            plain_words: (!doubtful && !literal.is_empty()).then_some(literal),
            bare,
        });

        // `Microsoft.PowerShell.Management\Remove-Item` loses its module like a program its directory.
        let name =
            words.first().and_then(Word::text).map(wrappers::name_of).unwrap_or_default().to_lowercase();
        if runs_anything(&name) {
            found.invocations.push(vec![Word::Anything]);
        }
        for alias in ALIASES.iter().filter(|names| names.contains(&name.as_str())).copied().flatten() {
            found.invocations.push([&[Word::Text(alias.to_string())], &words[1..]].concat());
        }
        found.invocations.extend(reader::invocations_of(words));
    }
    found
}

/// The line's commands, or `None` if it has something that is not read here.
fn commands(text: &str) -> Option<Vec<Command>> {
    let is_special = |letter: char| {
        let is_quote_or_dash = ('\u{2013}'..='\u{201f}').contains(&letter);
        is_quote_or_dash || (letter.is_whitespace() || letter.is_control()) && !" \t\r\n".contains(letter)
    };
    if text.contains(is_special) {
        return None;
    }
    let (mut commands, mut command, mut at) = (Vec::new(), Command::default(), 0);
    loop {
        at = text.len() - text[at..].trim_start_matches([' ', '\t']).len();
        let rest = &text[at..];
        let separator = ["&&", "||", "|", ";", "\n", "\r"].into_iter().find(|sign| rest.starts_with(sign));
        if separator.is_some() || rest.is_empty() {
            if !command.span.is_empty() {
                commands.push(std::mem::take(&mut command));
            }
            let Some(separator) = separator else { return Some(commands) };
            at += separator.len();
            continue;
        }
        let start = if command.span.is_empty() { at } else { command.span.start };
        at += command.take(rest)?;
        command.span = start..at;
    }
}

fn ends_word(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with([' ', '\t', '\r', '\n', ';', '|']) || rest.starts_with("&&")
}

impl Command {
    /// Takes the word or redirection that `rest` starts with, and returns its length.
    fn take(&mut self, rest: &str) -> Option<usize> {
        let is_first = self.words.is_empty();
        if let Some(sign) = HARMLESS.iter().find(|sign| rest.strip_prefix(**sign).is_some_and(ends_word)) {
            self.redirected = true;
            return (!is_first).then_some(sign.len());
        }
        if let Some(sign) = [">>", ">", "2>>", "2>", "*>"].iter().find(|sign| rest.starts_with(**sign)) {
            (self.redirected, self.doubtful) = (true, true);
            return (!is_first).then_some(sign.len());
        }
        let bare = rest.find([' ', '\t', '\r', '\n', ';', '|', '&', '\'', '"']).unwrap_or(rest.len());
        let (start, mut quoted, mut length, mut expands) = (&rest[..bare], "", bare, false);
        if let Some(quote) = rest[bare..].chars().next().filter(|next| matches!(next, '\'' | '"')) {
            quoted = rest[bare + 1..].split_once(quote)?.0;
            length += quoted.len() + 2;
            expands = quote == '"' && quoted.contains('$');
            let hides_code = quote == '"' && (quoted.contains(['`', '{']) || quoted.contains("$("));
            // At the start of a command a string is a value, and no program.
            self.doubtful |= is_first;
            (!hides_code && (start.is_empty() || start.ends_with('='))).then_some(())?;
        }
        let has_syntax =
            start.contains(['(', ')', '{', '}', '[', '<', '>', '`', '#']) || start.starts_with('@');
        (!has_syntax && start != "--%" && length > 0 && ends_word(&rest[length..])).then_some(())?;

        let text = format!("{start}{quoted}");
        // A program such as npm is a batch file, and cmd.exe reads its arguments once more.
        self.doubtful |= expands || text.contains(['&', '|', '<', '>', '^', '%', '"', '\n', '\r']);
        self.words.push(if start.contains(['$', ',']) {
            self.doubtful = true;
            Word::Anything
        } else if expands || start.contains(['*', '?']) {
            if is_first { Word::Anything } else { Word::Operand }
        } else {
            Word::Text(text)
        });
        Some(length)
    }
}
