//! Finding the lines of a text that match a regular expression.

use grep_matcher::{LineMatchKind, Matcher};
use grep_regex::{RegexMatcher, RegexMatcherBuilder};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// A regular expression in ripgrep's syntax, matched line by line. Give each thread its own clone.
///
/// `ü` is found whether it is one character or, as in text from a Mac, `u` with a combining mark.
#[derive(Clone, Debug)]
pub struct Pattern {
    matcher: RegexMatcher,
    is_ascii: bool,
}

/// A line that matches.
#[derive(Debug, PartialEq)]
pub struct Found<'a> {
    /// How many lines of the text come before it.
    pub lines_before: usize,
    /// Where in the text it lies, with its end.
    pub span: std::ops::Range<usize>,
    /// The line, without its end.
    pub line: &'a str,
}

impl Pattern {
    /// Compiles `regex`, or says what is wrong with it.
    pub fn new(regex: &str) -> Result<Self, String> {
        let mut builder = RegexMatcherBuilder::new();
        builder.multi_line(true).crlf(true).size_limit(16 << 20);
        let mut spellings = vec![regex.to_owned(), regex.nfc().collect()];
        spellings.dedup();
        let matcher = builder.build_many(&spellings).map_err(|error| error.to_string())?;
        Ok(Self { matcher, is_ascii: regex.is_ascii() })
    }

    /// The lines of `text` that match, in order.
    pub fn lines<'a>(&self, text: &'a str) -> impl Iterator<Item = Found<'a>> {
        let bytes = text.as_bytes();
        let (mut next, mut counted, mut lines_before) = (0, 0, 0);
        let is_decomposed = self.may_be_decomposed(text);
        std::iter::from_fn(move || {
            while next < bytes.len() {
                let at = if is_decomposed { 0 } else { self.first_candidate(&bytes[next..])? };
                let start =
                    memchr::memrchr(b'\n', &bytes[next..next + at]).map_or(next, |end| next + end + 1);
                let line = text[start..].lines().next()?;
                next = memchr::memchr(b'\n', &bytes[start..]).map_or(bytes.len(), |end| start + end + 1);
                if self.start_in(line).is_some() {
                    lines_before += memchr::memchr_iter(b'\n', &bytes[counted..start]).count();
                    counted = start;
                    return Some(Found { lines_before, span: start..next, line });
                }
            }
            None
        })
    }

    /// The offset of the first match in `line`.
    pub fn start_in(&self, line: &str) -> Option<usize> {
        let find = |line: &str| Some(self.matcher.find(line.as_bytes()).ok()??.start());
        if let Some(start) = find(line) {
            return Some(start);
        }
        if !self.may_be_decomposed(line) {
            return None;
        }
        let composed: String = line.nfc().collect();
        let start = find(&composed)?;
        Some(composed[..start].nfd().map(char::len_utf8).sum::<usize>().min(line.len()))
    }

    fn first_candidate(&self, bytes: &[u8]) -> Option<usize> {
        let (LineMatchKind::Confirmed(at) | LineMatchKind::Candidate(at)) =
            self.matcher.find_candidate_line(bytes).ok()??;
        Some(at)
    }

    /// Whether composing `text` could make this pattern match. A pattern in ASCII, such as `M.ller`, pays
    /// only for a look at the first bytes of the combining accents, U+0300 to U+036F.
    fn may_be_decomposed(&self, text: &str) -> bool {
        if self.is_ascii {
            return memchr::memchr2(0xcc, 0xcd, text.as_bytes()).is_some();
        }
        !text.is_ascii() && is_nfc_quick(text.chars()) != IsNormalized::Yes
    }
}
