//! Shell command lines, taken apart for grants and blocks.
//!
//! The two read a line in opposite ways. A grant matches a part only if nothing in it is in doubt; a block
//! matches a line if anything in it might be the blocked command.

mod block;
mod expansions;
mod here;
mod history;
mod powershell;
mod program;
mod reader;
mod syntax;
mod word;
mod wrappers;

use std::ops::Range;

pub(crate) use block::BlockedCommand;
use word::Word;

use crate::Cause;

/// A parsed command line.
#[derive(Clone, Debug, PartialEq)]
pub struct CommandLine {
    text: String,
    /// Never empty: a line that is blank or cannot be parsed is one part that no words cover.
    parts: Vec<Part>,
    /// Every command that the line might run, also inside substitutions and behind wrappers.
    invocations: Vec<Vec<Word>>,
}

/// One command of a pipe or chain.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    /// Where it stands in the line, in bytes.
    pub span: Range<usize>,
    /// Its leading literal words, if it is a simple command with no substitution, no redirection to a file and
    /// no variable prefix beyond harmless ones.
    pub plain_words: Option<Vec<String>>,
    /// Whether those words are all there is to it.
    bare: bool,
}

impl Part {
    /// The directory, if this is `cd` with that and nothing else.
    pub(crate) fn goes_to(&self) -> Option<&str> {
        match self.plain_words.as_deref()? {
            [cd, directory] if self.bare && cd == "cd" && !directory.starts_with('-') => Some(directory),
            _ => None,
        }
    }
}

impl CommandLine {
    /// Parses a line as this system's shell would: PowerShell on Windows, and bash elsewhere. One that cannot
    /// be parsed might run anything.
    pub fn parse(text: &str) -> Self {
        if cfg!(windows) { Self::parse_powershell(text) } else { Self::of(text, reader::read(text)) }
    }

    /// Parses a line as PowerShell would.
    pub fn parse_powershell(text: &str) -> Self {
        Self::of(text, powershell::read(text))
    }

    fn of(text: &str, mut found: reader::Found) -> Self {
        if found.parts.is_empty() {
            found.parts.push(Part { span: 0..text.len(), plain_words: None, bare: false });
        }
        Self { text: text.to_owned(), parts: found.parts, invocations: found.invocations }
    }

    /// The line as it was given.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the line is nothing but literal words.
    pub fn is_plain(&self) -> bool {
        self.plain_words().is_some()
    }

    /// Whether the line is seen to run this command, in the sense of a block on it.
    pub fn runs(&self, command: &str) -> bool {
        BlockedCommand::new(command).is_some_and(|command| command.match_line(self) == Some(Cause::Block))
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The words, if the line is nothing but literal words.
    pub(crate) fn plain_words(&self) -> Option<Vec<String>> {
        match self.parts.as_slice() {
            [only] if only.bare => only.plain_words.clone(),
            _ => None,
        }
    }
}
