//! What a new line of text is meant to be: a row, a heading, an item of a list or a plain paragraph.

use crate::edit::view::{Paragraph, Shape};

/// The cells of a line such as `| a | b |`, each as lines of its own.
pub(super) fn cells(line: &str) -> Option<Vec<String>> {
    let inner = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    let mut is_escaped = false;
    let cells = inner.split(|sign| {
        let is_border = sign == '|' && !is_escaped;
        is_escaped = sign == '\\';
        is_border
    });
    let unescaped = |cell: &str| {
        let cell = cell.strip_prefix(' ').unwrap_or(cell);
        cell.strip_suffix(' ').unwrap_or(cell).replace("\\|", "|").replace("<br>", "\n")
    };
    Some(cells.map(unescaped).collect())
}

/// A blank line, or the rule below a table's head.
pub(super) fn is_frame(line: &str) -> bool {
    line.trim().is_empty()
        || line.starts_with('|') && line.contains("---") && line.chars().all(|sign| "|-: ".contains(sign))
}

/// A label with all its numbers alike, so that `§ 3` and `§ 12` have the same pattern.
fn pattern(label: &str) -> String {
    let is_count = |word: &str| {
        let is_roman = |signs: &str| word.chars().all(|sign| signs.contains(sign));
        word.len() == 1 || is_roman("ivx") || is_roman("IVX")
    };
    let mut pattern = String::new();
    for part in label.split_inclusive(|sign: char| !sign.is_alphanumeric()) {
        let word = part.trim_end_matches(|sign: char| !sign.is_alphanumeric());
        pattern += match word.chars().next() {
            Some(first) if first.is_ascii_digit() && word.chars().all(|sign| sign.is_ascii_digit()) => "1",
            Some(first) if is_count(word) && first.is_ascii_lowercase() => "a",
            Some(first) if is_count(word) && first.is_ascii_uppercase() => "A",
            _ => word,
        };
        pattern += &part[word.len()..];
    }
    pattern.replace(['*', '•'], "-")
}

impl Shape {
    /// Whether the two differ at most in their numbers.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.heading, self.depth) == (other.heading, other.depth)
            && self.label.as_deref().map(pattern) == other.label.as_deref().map(pattern)
    }
}

/// The pattern of a number that is typed at the start of `text`, and not made by Word.
pub(super) fn typed_label(text: &str) -> Option<String> {
    let mut words = text.split_whitespace();
    let (first, second) = (pattern(words.next()?), pattern(words.next()?));
    let is_number = |word: &str| word.contains('1') && word.chars().all(|sign| "1.()§".contains(sign));
    if is_number(&first) || matches!(first.as_str(), "a)" | "(a)" | "A.") {
        return Some(first);
    }
    (is_number(&second) && first.chars().count() <= 8).then(|| format!("{first} {second}"))
}

/// The rest of `line`, if it starts like a line of this `shape`.
pub(super) fn after_prefix<'t>(line: &'t str, shape: &Shape) -> Option<&'t str> {
    let rest = line.strip_prefix(&Shape { label: None, ..shape.clone() }.prefix())?;
    let Some(label) = &shape.label else { return Some(rest) };
    let (end, _) = rest.match_indices(' ').nth(label.matches(' ').count())?;
    (pattern(&rest[..end]) == pattern(label)).then(|| &rest[end + 1..])
}

/// The shape of a new line and its text. A number counts as a label only if one of `paragraphs` has such a one.
pub(super) fn parse<'t>(line: &'t str, paragraphs: &[&Paragraph], is_word: bool) -> (Shape, &'t str) {
    for paragraph in paragraphs.iter().filter(|paragraph| paragraph.shape.label.is_some()) {
        if let Some(text) = after_prefix(line, &paragraph.shape) {
            return (paragraph.shape.clone(), text);
        }
    }
    let level = line.len() - line.trim_start_matches('#').len();
    if let Some(text) = line[level..].strip_prefix(' ').filter(|_| (1..=9).contains(&level)) {
        return (Shape { heading: Some(if is_word { level } else { 3 }), ..Shape::default() }, text);
    }
    let text = line.trim_start_matches(' ');
    let depth = ((line.len() - text.len()) / 2).min(8);
    let item = ["- ", "* ", "• "].iter().find_map(|bullet| text.strip_prefix(bullet));
    let are_typed = || {
        paragraphs.iter().any(|paragraph| {
            paragraph.text.trim_start().starts_with(&text[..text.len() - item.map_or(0, str::len)])
        })
    };
    match item.filter(|_| !are_typed()) {
        Some(item) => (Shape { heading: None, label: is_word.then(|| "-".into()), depth }, item),
        None if is_word => (Shape::default(), line),
        None => (Shape { depth, ..Shape::default() }, text),
    }
}
