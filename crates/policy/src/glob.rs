//! Path patterns that read like `.gitignore` lines.

use std::path::{Path, is_separator};
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use globset::{Glob, GlobBuilder, GlobMatcher};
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

/// The pattern with `/` for each backslash that parts a path: on Windows all, where it cannot escape anything.
pub(crate) fn native(pattern: &str) -> String {
    if cfg!(windows) { pattern.replace('\\', "/") } else { pattern.to_owned() }
}

/// The pattern read as a path from Windows, if no backslash in it stands before something to escape.
pub(crate) fn with_slashes(pattern: &str) -> Option<String> {
    let mut after_backslashes = pattern.split('\\').skip(1).peekable();
    after_backslashes.peek()?;
    let is_name =
        |rest: &str| rest.starts_with(|first: char| first.is_alphanumeric() || "._".contains(first));
    after_backslashes.all(is_name).then(|| pattern.replace('\\', "/"))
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
        let wildcard = text.find(|letter| "*?[{\\".contains(letter) && !is_separator(letter));
        let end = match wildcard {
            Some(at) => text[..at].rfind(is_separator).unwrap_or(0),
            None => text.trim_end_matches(is_separator).len(),
        };
        let place = &text[..end];
        let place = if is_whole_path(&native(text)) { place } else { place.trim_start_matches(is_separator) };
        Self { place, rest: &text[end..] }
    }

    /// Whether the place does not depend on the folder.
    pub fn is_rooted(&self) -> bool {
        self.place == "~" || native(self.place).starts_with("~/") || Path::new(self.place).has_root()
    }

    /// The same pattern at another place: an absolute path, or one in the folder.
    pub fn at(&self, place: &Path) -> String {
        let anchor = if place.is_absolute() { "" } else { "/" };
        format!("{anchor}{}{}", globset::escape(&text_of(place)), self.rest)
    }
}

/// A set of patterns, each standing for a number that its owner chose.
///
/// Compiling hundreds of patterns would take longer than Snotra's whole start, and nearly all paths match
/// none. So each pattern gives a text that every match must contain, one pass over a path finds those texts,
/// and only their patterns are tried. A pattern is compiled when it is first tried.
#[derive(Clone, Debug, Default)]
pub(crate) struct Globs {
    entries: Vec<Entry>,
    /// Finds the entries' texts, which have the entries' numbers.
    texts: Option<AhoCorasick>,
    /// The entries that have no such text.
    always_tried: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Entry {
    owner: usize,
    glob: String,
    matcher: OnceLock<GlobMatcher>,
    directories_only: bool,
    files_only: bool,
}

impl Entry {
    fn new(owner: usize, pattern: &str, files_only: bool) -> Self {
        let anchored = pattern.trim_end_matches('/').contains('/');
        // `x/**` takes in `x` itself, or the directory could be moved from under the rule.
        let directory = pattern.strip_suffix("/**").or(pattern.strip_suffix('/')).filter(|_| !files_only);
        let body = directory.unwrap_or(pattern);
        let body = body.strip_prefix("./").unwrap_or(body).trim_start_matches('/');
        let glob = match body {
            "" | "." => "**".to_owned(),
            _ if anchored => body.to_owned(),
            _ => format!("**/{body}"),
        };
        let directories_only = directory.is_some() && glob != "**";
        Self { owner, glob, matcher: OnceLock::new(), directories_only, files_only }
    }

    fn parse(&self) -> Result<Glob, globset::Error> {
        GlobBuilder::new(&self.glob).literal_separator(true).backslash_escape(true).build()
    }

    /// The longest stretch of plain characters. Of classes and alternatives, only what stands before the
    /// first and after the last is looked at.
    fn required_text(&self) -> &str {
        let glob = self.glob.as_str();
        let before = &glob[..glob.find(['[', '{']).unwrap_or(glob.len())];
        let after = glob.rfind([']', '}']).map_or("", |at| &glob[at + 1..]);
        let stretches = [before, after].into_iter().flat_map(|part| part.split(['*', '?', '\\']));
        // A slash beside `**` may match nothing.
        stretches.map(|text| text.trim_matches('/')).max_by_key(|text| text.len()).unwrap_or_default()
    }

    fn matches(&self, path: &str, is_dir: bool) -> bool {
        let matcher = self.matcher.get_or_init(|| self.parse().expect("it was checked").compile_matcher());
        if self.files_only {
            return !is_dir && matcher.is_match(path);
        }
        (is_dir || !self.directories_only) && matcher.is_match(path)
            || path.match_indices('/').any(|(end, _)| matcher.is_match(&path[..end]))
    }
}

impl Globs {
    /// Takes `(owner, pattern)` pairs, or says what is wrong with a pattern.
    pub(crate) fn new(patterns: impl IntoIterator<Item = (usize, String)>) -> Result<Self, globset::Error> {
        let entries =
            Vec::from_iter(patterns.into_iter().map(|(owner, pattern)| Entry::new(owner, &pattern, false)));
        for entry in &entries {
            entry.parse()?;
        }
        Ok(Self::of(entries))
    }

    /// Takes patterns that are known to be valid, each with its owner and whether it is about files alone.
    pub(crate) fn unchecked<'a>(patterns: impl Iterator<Item = (usize, &'a str, bool)>) -> Self {
        Self::of(
            patterns.map(|(owner, pattern, files_only)| Entry::new(owner, pattern, files_only)).collect(),
        )
    }

    fn of(entries: Vec<Entry>) -> Self {
        if entries.is_empty() {
            return Self::default();
        }
        let texts = Vec::from_iter(entries.iter().map(Entry::required_text));
        let mut builder = AhoCorasick::builder();
        builder.kind(Some(AhoCorasickKind::NoncontiguousNFA)).prefilter(false);
        // An empty text would be found at every byte.
        let finder = builder.build(texts.iter().map(|text| if text.is_empty() { "\0" } else { text })).ok();
        let always_tried =
            (0..texts.len()).filter(|&index| texts[index].is_empty() || finder.is_none()).collect();
        Self { texts: finder, always_tried, entries }
    }

    /// The owners of the patterns that match a relative path or a directory above it, in the patterns' order.
    pub(crate) fn owners(&self, path: &str, is_dir: bool) -> Vec<usize> {
        if path.is_empty() {
            return Vec::new();
        }
        let mut tried = self.always_tried.clone();
        if let Some(texts) = &self.texts {
            tried.extend(texts.find_overlapping_iter(path).map(|found| found.pattern().as_usize()));
        }
        tried.sort_unstable();
        tried.dedup();
        let entries = tried.into_iter().map(|index| &self.entries[index]);
        entries.filter(|entry| entry.matches(path, is_dir)).map(|entry| entry.owner).collect()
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn looking_for_texts_first_finds_what_trying_every_pattern_does(
            patterns in prop::collection::vec(r"(a|b|ab|/|\*|\*\*|\?|\[ab\]|\[\]a\]|\{a,b/a\}|\\\*|\\\[|\]|,){1,5}", 1..4),
            path in r"[ab*\[\],]{1,3}(/[ab]{1,2}){0,3}",
            is_dir: bool,
        ) {
            if let Ok(globs) = Globs::new(patterns.into_iter().enumerate()) {
                let plain = globs.entries.iter().filter(|entry| entry.matches(&path, is_dir));
                prop_assert_eq!(globs.owners(&path, is_dir), Vec::from_iter(plain.map(|entry| entry.owner)));
            }
        }
    }
}
