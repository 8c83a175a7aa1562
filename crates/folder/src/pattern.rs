//! Finding the lines of a text that match a regular expression.

use grep_matcher::{LineMatchKind, Matcher};
use grep_regex::{RegexMatcher, RegexMatcherBuilder};

/// A regular expression in ripgrep's syntax, matched line by line. Give each thread its own clone.
#[derive(Clone, Debug)]
pub struct Pattern(RegexMatcher);

/// A line that matches.
#[derive(Debug, PartialEq)]
pub struct Found<'a> {
    /// How many lines of the text come before it.
    pub lines_before: usize,
    /// The line, without its end.
    pub line: &'a str,
}

impl Pattern {
    /// Compiles `regex`, or says what is wrong with it.
    pub fn new(regex: &str) -> Result<Self, String> {
        let mut builder = RegexMatcherBuilder::new();
        builder.multi_line(true).crlf(true).size_limit(16 << 20);
        builder.build(regex).map(Self).map_err(|error| error.to_string())
    }

    /// The lines of `text` that match, in order.
    pub fn lines<'a>(&self, text: &'a str) -> impl Iterator<Item = Found<'a>> {
        let bytes = text.as_bytes();
        let (mut next, mut counted, mut lines_before) = (0, 0, 0);
        std::iter::from_fn(move || {
            while next < bytes.len() {
                let candidate = self.0.find_candidate_line(&bytes[next..]).ok()??;
                let (LineMatchKind::Confirmed(at) | LineMatchKind::Candidate(at)) = candidate;
                let start =
                    memchr::memrchr(b'\n', &bytes[next..next + at]).map_or(next, |end| next + end + 1);
                let line = text[start..].lines().next()?;
                next = memchr::memchr(b'\n', &bytes[start..]).map_or(bytes.len(), |end| start + end + 1);
                if self.start_in(line).is_some() {
                    lines_before += memchr::memchr_iter(b'\n', &bytes[counted..start]).count();
                    counted = start;
                    return Some(Found { lines_before, line });
                }
            }
            None
        })
    }

    /// The offset of the first match in `line`.
    pub fn start_in(&self, line: &str) -> Option<usize> {
        Some(self.0.find(line.as_bytes()).ok()??.start())
    }
}
