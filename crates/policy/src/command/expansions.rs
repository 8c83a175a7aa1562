//! Reads a word: its quotes, variables, arithmetic and substitutions.

use std::mem;

use super::reader::{DELIMITERS, Reader};
use super::word::Word;

/// A word as it was read.
#[derive(Default)]
pub(super) struct Reading<'t> {
    pub written: &'t str,
    /// Without its quotes and expansions.
    text: String,
    /// The characters outside quotes, where patterns and braces count.
    unquoted: String,
    /// Whether it has a variable, substitution or arithmetic in it.
    pub expands: bool,
    /// Whether that could become several words.
    splits: bool,
}

impl Reading<'_> {
    pub fn word(self) -> Word {
        let has_pair = |open: char, close: char| {
            self.unquoted.find(open).is_some_and(|at| self.unquoted[at..].contains(close))
        };
        let braces = has_pair('{', '}') && (self.unquoted.contains(',') || self.unquoted.contains(".."));
        if self.splits || braces {
            Word::Anything
        } else if self.expands || self.unquoted.contains(['*', '?']) || has_pair('[', ']') {
            Word::Operand
        } else {
            Word::Text(self.text)
        }
    }

    fn expand(&mut self, is_quoted: bool) {
        self.expands = true;
        self.splits |= !is_quoted;
    }
}

/// The variable's name with which this text starts, if any, and the rest.
pub(super) fn name_at_start(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    let starts_with_digit = text.starts_with(|first: char| first.is_ascii_digit());
    text.split_at(if starts_with_digit { 0 } else { text.len() - rest.len() })
}

impl<'t> Reader<'t, '_> {
    /// Passes over blanks, and says whether a word comes next.
    pub fn is_at_word(&mut self) -> bool {
        self.skip_blanks();
        self.word_goes_on()
    }

    fn word_goes_on(&self) -> bool {
        let rest = self.rest();
        rest.starts_with(|next| !DELIMITERS.contains(&next))
            || rest.starts_with("<(")
            || rest.starts_with(">(")
    }

    /// Reads the next word, and follows the substitutions in it.
    pub fn word(&mut self) -> Option<Reading<'t>> {
        self.skip_blanks();
        let (start, mut word) = (self.at, Reading::default());
        while self.word_goes_on() {
            match self.letter()? {
                '\\' => word.text.push(self.letter().filter(|escaped| *escaped != '\n')?),
                '\'' => word.text.push_str(self.until('\'')?),
                '"' => self.quoted_text(&mut word, Some('"'))?,
                '`' => self.backquotes().map(|()| word.expand(false))?,
                '$' if self.take("'") => self.escaped_text(&mut word)?,
                '$' if self.take("\"") => self.quoted_text(&mut word, Some('"'))?,
                '$' => self.dollar(&mut word, false)?,
                '<' | '>' if self.take("(") => self.substitution().map(|()| word.expand(true))?,
                '=' if self.rest().starts_with('(')
                    && matches!(name_at_start(self.since(start)).1, "=" | "+=") =>
                {
                    self.nested(Self::array).map(|()| word.expand(true))?;
                }
                letter => {
                    word.text.push(letter);
                    word.unquoted.push(letter);
                }
            }
        }
        (self.at > start).then(|| Reading { written: self.since(start), ..word })
    }

    /// Reads up to a closing quote, or without one to the end of a here-document.
    pub fn quoted_text(&mut self, word: &mut Reading<'_>, quote: Option<char>) -> Option<()> {
        loop {
            match self.letter() {
                letter if letter == quote => return Some(()),
                Some('\\') if self.take("\n") => {}
                Some('\\') if self.rest().starts_with(['$', '`', '"', '\\']) => {
                    word.text.push(self.letter()?)
                }
                Some('`') => self.backquotes().map(|()| word.expand(true))?,
                Some('$') => self.dollar(word, true)?,
                letter => word.text.push(letter?),
            }
        }
    }

    /// What follows `$'`. Its escapes are not worked out.
    fn escaped_text(&mut self, word: &mut Reading<'_>) -> Option<()> {
        loop {
            match self.letter()? {
                '\'' => return Some(()),
                '\\' => self.letter().map(|_| word.expand(true))?,
                letter => word.text.push(letter),
            }
        }
    }

    /// Between backquotes, bash takes off a layer of backslashes first.
    fn backquotes(&mut self) -> Option<()> {
        let script = self.until('`').filter(|script| !script.contains('\\'))?;
        self.found.inner_script(script);
        Some(())
    }

    /// What follows a `$`.
    fn dollar(&mut self, word: &mut Reading<'_>, is_quoted: bool) -> Option<()> {
        let (start, rest) = (self.at, self.rest());
        // The last are bash 5.3's substitutions in braces.
        if ["[", "\\\n", "{ ", "{\t", "{\n", "{|"].iter().any(|unread| rest.starts_with(unread)) {
            return None;
        }
        if self.take("((") {
            self.arithmetic()?;
        } else if self.take("(") {
            return self.substitution().map(|()| word.expand(is_quoted));
        } else if self.take("{") {
            self.nested(|reader| reader.expression(['[', ']'], '}'))?;
        } else if rest.starts_with(|next: char| next.is_ascii_digit() || "@*#?-$!".contains(next)) {
            // Bash finds the end of `$$(…)` as if it were a substitution, and then does not run it.
            self.letter().filter(|_| !["$(", "${", "$[", "$'"].iter().any(|odd| rest.starts_with(odd)))?;
        } else {
            self.at += name_at_start(rest).0.len();
        }
        match self.since(start) {
            "" => word.text.push('$'),
            // `"$@"` is a word for each argument.
            written => word.expand(is_quoted && !written.contains('@')),
        }
        Some(())
    }

    /// What follows `$(`, `<(` or `>(`. Versions of bash differ on a here-document that reaches into it or out of it.
    fn substitution(&mut self) -> Option<()> {
        let (start, parts, outer) = (self.at, self.found.parts.len(), mem::take(&mut self.here_documents));
        self.substitutions += 1;
        self.nested(|reader| reader.list(&[")"]))?;
        self.substitutions -= 1;
        self.found.parts.truncate(parts);
        let is_apart =
            self.here_documents.is_empty() && (outer.is_empty() || !self.since(start).contains('\n'));
        self.here_documents = outer;
        is_apart.then_some(())
    }

    /// What follows `((`. If the two brackets do not close together, bash reads them again as subshells.
    pub fn arithmetic(&mut self) -> Option<()> {
        self.nested(|reader| reader.expression(['(', ')'], ')'))?;
        self.take(")").then_some(())
    }

    /// Passes over arithmetic or a variable's operators, up to an `end` that is outside all brackets.
    fn expression(&mut self, [opening, closing]: [char; 2], end: char) -> Option<()> {
        let (start, mut open, mut inner) = (self.at, 0_usize, Reading::default());
        loop {
            match self.letter()? {
                letter if letter == end && open == 0 => break,
                letter if letter == opening => open += 1,
                letter if letter == closing => open = open.saturating_sub(1),
                '}' | '`' => return None,
                ' ' | '\t' | '\n' if end == ')' && self.rest().starts_with('#') => return None,
                '\\' => drop(self.letter().filter(|escaped| *escaped != '\n')?),
                '"' => self.quoted_text(&mut inner, Some('"'))?,
                '$' => self.dollar(&mut inner, true)?,
                // Here a single quote may be text, so what it encloses must mean the same either way.
                '\'' => {
                    let text = self.until('\'')?;
                    if text.contains(|letter| "$`\\\"(){}[]".contains(letter))
                        && !matches!(text, r"\n" | r"\r" | r"\t")
                    {
                        return None;
                    }
                }
                _ => {}
            }
        }
        self.found.evaluated(self.since(start));
        Some(())
    }

    /// The brackets of `name=(…)`. Bash reads `[key]` as one piece, whatever is in it.
    fn array(&mut self) -> Option<()> {
        self.take("(");
        while self.skip_lines().map(|()| !self.take(")"))? {
            let element = self.word()?;
            if element.written.starts_with('[') {
                self.found.evaluated(element.written);
                (element.unquoted.matches('[').count() == 1 && element.unquoted.contains(']'))
                    .then_some(())?;
            }
        }
        Some(())
    }
}
