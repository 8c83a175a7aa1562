//! Choosing files by a pattern for their name or path.

use std::path::Path;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use crate::resolve::looks;

/// A pattern such as `*.{rs,toml}`, `src/**/*.rs` or `!*.lock`. Without a slash it is about the
/// name alone. It ignores letter case, and the differences between names that nobody sees.
/// Brackets and braces also stand for themselves, as in `Invoices [2026]/*`.
#[derive(Clone, Debug)]
pub struct Glob {
    matcher: GlobSet,
    name_only: bool,
    negated: bool,
}

impl Glob {
    /// Compiles `pattern`, or says what is wrong with it.
    pub fn new(pattern: &str) -> Result<Self, String> {
        let pattern = if cfg!(windows) { pattern.replace('\\', "/") } else { pattern.to_owned() };
        let body = pattern.strip_prefix('!').unwrap_or(&pattern).trim_end_matches('/');
        let plain = looks(body.trim_start_matches("./").trim_start_matches('/').as_ref()).to_lowercase();
        let either = with_plain_brackets_too(&plain);
        let mut set = GlobSetBuilder::new();
        set.add(compile(&either).map_err(|error| error.kind().to_string())?);
        if let Ok(with_plain_braces) = compile(&plain.replace('{', "\\{").replace('}', "\\}")) {
            set.add(with_plain_braces);
        }
        Ok(Self {
            matcher: set.build().map_err(|error| error.to_string())?,
            name_only: !body.contains('/'),
            negated: pattern.starts_with('!'),
        })
    }

    /// Whether the pattern chooses `path`, when it is read from either of the two `bases` or from the root.
    pub fn chooses(&self, path: &Path, bases: [&Path; 2]) -> bool {
        let matches = |part: &std::ffi::OsStr| self.matcher.is_match(looks(part).to_lowercase());
        let matched = match self.name_only {
            true => path.file_name().is_some_and(matches),
            false => bases
                .into_iter()
                .chain(path.ancestors().last())
                .filter_map(|base| path.strip_prefix(base).ok())
                .any(|way| matches(way.as_os_str())),
        };
        matched != self.negated
    }
}

fn compile(pattern: &str) -> Result<globset::Glob, globset::Error> {
    GlobBuilder::new(pattern).literal_separator(true).backslash_escape(true).build()
}

/// Turns each `[ab]` into `{[ab],\[ab\]}`, and escapes a bracket that starts no class.
fn with_plain_brackets_too(pattern: &str) -> String {
    let (mut either, mut rest) = (String::new(), pattern);
    while let Some(next) = rest.chars().next() {
        let mut length = next.len_utf8();
        if next == '\\' {
            length += rest[1..].chars().next().map_or(0, char::len_utf8);
        }
        match class_at_start(rest) {
            Some(class) => {
                let plain: String = class.chars().flat_map(|c| ['\\', c]).collect();
                either += &format!("{{{class},{plain}}}");
                length = class.len();
            }
            None if next == '[' => either += "\\[",
            None => either += &rest[..length],
        }
        rest = &rest[length..];
    }
    either
}

fn class_at_start(pattern: &str) -> Option<&str> {
    // A class has at least one character, which may be `]`.
    let (end, _) = pattern.strip_prefix('[')?.char_indices().skip(1).find(|(_, c)| *c == ']')?;
    Some(&pattern[..end + 2]).filter(|class| compile(class).is_ok())
}
