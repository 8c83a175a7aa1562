//! Reads a bash line in one pass, and notes what it might run.
//!
//! The reader builds no tree and never goes back. It knows the syntax that people write, and gives up (`None`) at
//! anything else, and wherever versions of bash differ. A script at which it gives up might run anything. It accepts
//! some text that bash would refuse, which is harmless, since that text does not run.
//!
//! This file has the position in the text. [`syntax`](super::syntax) reads commands,
//! [`expansions`](super::expansions) words, and [`here`](super::here) here-documents.

use super::here::HereDocument;
use super::word::Word;
use super::{Part, wrappers};

/// Brackets, quotes, compound commands and scripts (`sh -c`) are followed this deep.
const MAX_DEPTH: usize = 50;
/// The most words that are examined for one line. A line that needs more might run anything.
const BUDGET: usize = 50_000;

/// What ends a word outside quotes.
pub(super) const DELIMITERS: [char; 10] = [' ', '\t', '\n', ';', '&', '|', '(', ')', '<', '>'];

/// What a line holds.
#[derive(Default)]
pub(super) struct Found {
    pub parts: Vec<Part>,
    pub invocations: Vec<Vec<Word>>,
    depth: usize,
    spent: usize,
}

pub(super) fn read(text: &str) -> Found {
    let mut found = Found::default();
    found.script(text);
    found
}

/// Every command that these words might run: themselves, and what stands behind a wrapper.
pub(super) fn invocations_of(words: Vec<Word>) -> Vec<Vec<Word>> {
    let mut found = Found::default();
    found.invoke(words);
    found.invocations
}

impl Found {
    fn script(&mut self, script: &str) {
        self.read(script, |reader| reader.list(&[]).map(drop));
    }

    /// Follows a script within a command. Only the line itself has parts.
    pub fn inner_script(&mut self, script: &str) {
        let parts = self.parts.len();
        self.script(script);
        self.parts.truncate(parts);
    }

    /// Reads a whole text. If that fails, nothing that was found in it counts.
    pub fn read(&mut self, text: &str, read: impl FnOnce(&mut Reader<'_, '_>) -> Option<()>) {
        let (parts, invocations) = (self.parts.len(), self.invocations.len());
        self.spent += text.len() / 8 + 1;
        let may_be_read = self.spent < BUDGET && !text.contains('\0');
        let mut reader = Reader { text, at: 0, here_documents: Vec::new(), substitutions: 0, found: self };
        if !(may_be_read && reader.nested(read).is_some() && reader.here_documents.is_empty()) {
            self.parts.truncate(parts);
            self.invocations.truncate(invocations);
            self.might_run_anything();
        }
    }

    pub fn might_run_anything(&mut self) {
        self.invocations.push(vec![Word::Anything]);
    }

    /// Takes note of text that bash evaluates in ways that are not followed here, even between quotes.
    pub fn evaluated(&mut self, text: &str) {
        if hides_script(text) {
            self.might_run_anything();
        }
    }

    pub fn invoke(&mut self, words: Vec<Word>) {
        let mut pending = vec![words];
        while let Some(words) = pending.pop().filter(|words| !words.is_empty()) {
            self.spent += words.len();
            if self.spent > BUDGET {
                return self.might_run_anything();
            }
            let wrapped = wrappers::unwrap(&words);
            pending.extend(wrapped.commands);
            wrapped.scripts.iter().for_each(|script| self.inner_script(script));
            self.invocations.push(words);
        }
    }
}

/// Whether text has a substitution in it, also once bash has taken its quotes off.
pub(super) fn hides_script(text: &str) -> bool {
    let text = text.replace(['"', '\'', '\\'], "");
    ["`", "@P", "<(", ">("].iter().any(|sign| text.contains(sign)) || text.replace("$((", "").contains("$(")
}

/// A position in a script.
pub(super) struct Reader<'t, 'f> {
    pub text: &'t str,
    pub at: usize,
    /// Those whose text begins after the next line feed.
    pub here_documents: Vec<HereDocument<'t>>,
    /// How many substitutions are open.
    pub substitutions: usize,
    pub found: &'f mut Found,
}

impl<'t> Reader<'t, '_> {
    pub fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    pub fn since(&self, start: usize) -> &'t str {
        &self.text[start..self.at]
    }

    pub fn letter(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|letter| self.at += letter.len_utf8())
    }

    /// Passes over `text` if it comes next.
    pub fn take(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    /// Passes over blanks, and then over the first of these operators or reserved words that comes next.
    pub fn token(&mut self, tokens: &[&'static str]) -> Option<&'static str> {
        self.skip_blanks();
        let is_next = |token: &&str| {
            let is_whole = |after: &str| after.is_empty() || after.starts_with(DELIMITERS);
            self.rest()
                .strip_prefix(token)
                .is_some_and(|after| token.ends_with(DELIMITERS) || is_whole(after))
        };
        tokens.iter().copied().find(is_next).inspect(|token| self.at += token.len())
    }

    /// The text up to `end`, which is passed over too.
    pub fn until(&mut self, end: char) -> Option<&'t str> {
        self.rest().split_once(end).map(|(text, _)| text).inspect(|text| self.at += text.len() + 1)
    }

    /// Passes over blanks and a comment. Bash joins continued lines before it looks for operators and reserved words,
    /// so only a continuation after a blank is passed over, and reading gives up at any other.
    pub fn skip_blanks(&mut self) {
        while self.take(" \\\n") || self.take("\t\\\n") || self.take(" ") || self.take("\t") {}
        if self.rest().starts_with('#') {
            self.at += self.rest().find('\n').unwrap_or(self.rest().len());
        }
    }

    /// Passes over line ends too, and the here-documents after them.
    pub fn skip_lines(&mut self) -> Option<()> {
        while self.token(&["\n"]).is_some() {
            self.read_here_documents()?;
        }
        Some(())
    }

    /// Reads something one level deeper.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.found.depth += 1;
        let outcome = if self.found.depth <= MAX_DEPTH { read(self) } else { None };
        self.found.depth -= 1;
        outcome
    }
}
