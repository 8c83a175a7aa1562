//! The words in which two texts differ. Whatever is equal keeps its runs, and so its format.

use std::ops::Range;

use similar::{Algorithm, DiffTag};

use crate::compose::markdown::is_web_link;

/// Text to put in the place of a range.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Change {
    pub range: Range<usize>,
    pub text: String,
}

/// New text with a format of its own.
pub(super) enum Markup<'t> {
    Bold(&'t str),
    Struck(&'t str),
    Link { text: &'t str, address: &'t str },
}

/// The markup that `text` starts with, and its length.
pub(super) fn markup(text: &str) -> Option<(Markup<'_>, usize)> {
    let between = |sign: &str| {
        let (inner, _) = text.strip_prefix(sign)?.split_once(sign)?;
        Some(inner)
            .filter(|inner| inner.trim() == *inner && !inner.contains(['\n', '*']) && !inner.is_empty())
    };
    if let Some(inner) = between("**") {
        return Some((Markup::Bold(inner), inner.len() + 4));
    }
    if let Some(inner) = between("~~") {
        return Some((Markup::Struck(inner), inner.len() + 4));
    }
    let (shown, rest) = text.strip_prefix('[')?.split_once(']')?;
    let (address, _) = rest.strip_prefix('(')?.split_once(')')?;
    let is_link = is_web_link(address) && !address.contains([' ', '"', '\n']) && !shown.contains('\n');
    is_link.then_some((Markup::Link { text: shown, address }, shown.len() + address.len() + 4))
}

/// Words, numbers with their separators, markup, and each other character by itself.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    // Scripts from here on set no spaces between words.
    let is_letter =
        |sign: char| sign.is_alphanumeric() && sign < '\u{2e80}' || ('\u{300}'..'\u{370}').contains(&sign);
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let is_in_number = |at: usize| {
            let is_digit = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
            matches!(rest.as_bytes()[at], b'.' | b',') && is_digit(at.wrapping_sub(1)) && is_digit(at + 1)
        };
        let length = match markup(rest) {
            Some((_, length)) => length,
            None if !is_letter(first) => first.len_utf8(),
            None => rest
                .char_indices()
                .find(|(at, sign)| !is_letter(*sign) && !is_in_number(*at))
                .map_or(rest.len(), |(at, _)| at),
        };
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
    tokens
}

/// The changes that turn `old` into `new`, in order and apart from each other.
pub(super) fn changes(old: &str, new: &str) -> Vec<Change> {
    let (old_tokens, new_tokens) = (tokens(old), tokens(new));
    let (mut changes, mut at) = (Vec::<Change>::new(), 0);
    for operation in similar::capture_diff_slices(Algorithm::Myers, &old_tokens, &new_tokens) {
        let (tag, removed, added) = operation.as_tag_tuple();
        let range = at..at + old_tokens[removed].iter().map(|token| token.len()).sum::<usize>();
        at = range.end;
        if tag == DiffTag::Equal {
            continue;
        }
        match changes.last_mut() {
            Some(last) if last.range.end == range.start => {
                last.range.end = range.end;
                last.text += &new_tokens[added].concat();
            }
            _ => changes.push(Change { range, text: new_tokens[added].concat() }),
        }
    }
    changes
}

impl Change {
    /// Without the characters at either end that stay as they are in `old`.
    pub fn trimmed(self, old: &str) -> Self {
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| {
            pairs.take_while(|(a, b)| a == b).map(|(sign, _)| sign.len_utf8()).sum::<usize>()
        };
        let removed = &old[self.range.clone()];
        let head = shared(&mut removed.chars().zip(self.text.chars()));
        let tail = shared(&mut removed[head..].chars().rev().zip(self.text[head..].chars().rev()));
        Self {
            range: self.range.start + head..self.range.end - tail,
            text: self.text[head..self.text.len() - tail].into(),
        }
    }
}

/// The stretch `within` of `text`, with these changes made.
pub(super) fn applied(text: &str, within: Range<usize>, changes: &[Change]) -> String {
    let (mut changed, mut done) = (String::new(), within.start);
    for change in changes {
        changed.extend([&text[done..change.range.start], &change.text]);
        done = change.range.end;
    }
    changed + &text[done..within.end]
}
