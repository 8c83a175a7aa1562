//! Path patterns that read like `.gitignore` lines.

use std::path::Path;

use globset::{Candidate, GlobBuilder, GlobSet, GlobSetBuilder};
use unicode_normalization::UnicodeNormalization;

/// A path as text with `/` between its parts.
pub(crate) fn text_of(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.trim_start_matches(r"\\?\").replace('\\', "/") } else { text.into_owned() }
}

/// One spelling for all that a person, or a file system that ignores case, takes for the same name.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.nfkc().flat_map(char::to_lowercase).collect()
    }
}

/// Whether a pattern may be an absolute path. A leading slash anchors one in the folder, but people also paste those.
pub(crate) fn is_whole_path(pattern: &str) -> bool {
    Path::new(pattern).is_absolute() && pattern.trim_matches(['/', '*']).contains('/')
}

/// The pattern in which brackets and braces stand for themselves.
pub(crate) fn with_plain_brackets(pattern: &str) -> String {
    let (mut plain, mut is_escaped) = (String::new(), false);
    for letter in pattern.chars() {
        plain.extend((!is_escaped && "[]{}".contains(letter)).then_some('\\'));
        plain.push(letter);
        is_escaped = !is_escaped && letter == '\\';
    }
    plain
}

/// A path pattern, cut where its first wildcard is.
#[derive(Debug, PartialEq)]
pub struct Pattern<'a> {
    /// The place that it names, as it is written: from the folder, from `~` or absolute.
    pub place: &'a str,
    /// What follows that, from its slash on.
    pub rest: &'a str,
}

impl<'a> Pattern<'a> {
    /// Cuts a pattern.
    pub fn new(text: &'a str) -> Self {
        let wildcard = text.find(['*', '?', '[', '{', '\\']);
        let end = wildcard.map_or(text.trim_end_matches('/').len(), |at| text[..at].rfind('/').unwrap_or(0));
        let place = if is_whole_path(text) { &text[..end] } else { text[..end].trim_start_matches('/') };
        Self { place, rest: &text[end..] }
    }

    /// Whether the place does not depend on the folder.
    pub fn is_rooted(&self) -> bool {
        self.place == "~" || self.place.starts_with("~/") || Path::new(self.place).has_root()
    }

    /// The same pattern at another place: an absolute path, or one in the folder.
    pub fn at(&self, place: &Path) -> String {
        let anchor = if place.is_absolute() { "" } else { "/" };
        format!("{anchor}{}{}", globset::escape(&text_of(place)), self.rest)
    }
}

/// A set of patterns, each standing for a number that its owner chose.
#[derive(Clone, Debug, Default)]
pub(crate) struct Globs {
    set: GlobSet,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    owner: usize,
    directories_only: bool,
}

impl Globs {
    /// Compiles `(owner, pattern)` pairs.
    pub(crate) fn new(patterns: impl IntoIterator<Item = (usize, String)>) -> Result<Self, globset::Error> {
        let (mut set, mut entries) = (GlobSetBuilder::new(), Vec::new());
        for (owner, pattern) in patterns {
            let anchored = pattern.trim_end_matches('/').contains('/');
            // `x/**` takes in `x` itself, or the directory could be moved from under the rule.
            let directory = pattern.strip_suffix("/**").or(pattern.strip_suffix('/'));
            let body = directory.unwrap_or(&pattern);
            let body = body.strip_prefix("./").unwrap_or(body).trim_start_matches('/');
            let glob = match body {
                "" | "." => "**".to_owned(),
                _ if anchored => body.to_owned(),
                _ => format!("**/{body}"),
            };
            set.add(GlobBuilder::new(&glob).literal_separator(true).backslash_escape(true).build()?);
            entries.push(Entry { owner, directories_only: directory.is_some() && glob != "**" });
        }
        Ok(Self { set: set.build()?, entries })
    }

    /// The owners of the patterns that match a relative path or a directory above it.
    pub(crate) fn owners(&self, path: &str, is_dir: bool) -> Vec<usize> {
        let mut owners = Vec::new();
        if self.entries.is_empty() || path.is_empty() {
            return owners;
        }
        let parents = path.match_indices('/').map(|(end, _)| (&path[..end], true));
        for (path, is_dir) in parents.chain([(path, is_dir)]) {
            let hits = self.set.matches_candidate(&Candidate::new(path));
            let entries = hits.into_iter().map(|hit| &self.entries[hit]);
            owners.extend(entries.filter(|entry| is_dir || !entry.directories_only).map(|entry| entry.owner));
        }
        owners
    }
}

/// The way from `base` to `path`, through `..` where it leaves. Both are absolute texts.
pub(crate) fn relative(path: &str, base: &str) -> String {
    let (mut base, mut way) = (base, String::new());
    while !crate::names::within(path, base) {
        let Some((parent, _)) = base.rsplit_once('/') else { return format!("../{path}") };
        base = parent;
        way.push_str("../");
    }
    way.push_str(path[base.len()..].trim_start_matches('/'));
    way
}
