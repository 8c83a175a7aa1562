//! What a shell word stands for, as far as that is known before it runs.

use brush_parser::word::{WordPiece, WordPieceWithSource};

/// A word of a command.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Word {
    /// Exactly this text.
    Text(String),
    /// A file pattern or a quoted expansion: it could be any operand.
    Operand,
    /// An unquoted expansion: it could be any number of words.
    Anything,
}

impl Word {
    pub(super) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// A word, with what its expansion would run.
#[derive(Default)]
pub(super) struct Reading {
    text: String,
    /// The characters outside quotes, where patterns and braces count.
    unquoted: String,
    splits: bool,
    /// Whether it has a variable, substitution or arithmetic in it.
    pub expands: bool,
    /// The lines in its command substitutions.
    pub scripts: Vec<String>,
    /// Whether it might run something that `scripts` does not show.
    pub opaque: bool,
}

impl Reading {
    /// Reads the pieces that the parser found in `source`.
    pub(super) fn of(source: &str, pieces: &[WordPieceWithSource]) -> Self {
        let mut reading = Self::default();
        reading.add(source, pieces, false);
        reading
    }

    pub(super) fn word(self) -> Word {
        let has_pair = |open: char, close: char| {
            self.unquoted.find(open).is_some_and(|at| self.unquoted[at..].contains(close))
        };
        let braces = has_pair('{', '}') && (self.unquoted.contains(',') || self.unquoted.contains(".."));
        if self.splits || braces {
            Word::Anything
        } else if self.expands || self.unquoted.contains(['*', '?', '(']) || has_pair('[', ']') {
            Word::Operand
        } else {
            Word::Text(self.text)
        }
    }

    fn add(&mut self, source: &str, pieces: &[WordPieceWithSource], quoted: bool) {
        for WordPieceWithSource { piece, start_index, end_index } in pieces {
            let written = source.get(*start_index..*end_index).unwrap_or(source);
            match piece {
                WordPiece::Text(text) => {
                    self.text.push_str(text);
                    self.unquoted.push_str(if quoted { "" } else { text });
                    // The parser hands back what it could not make out as text.
                    if text.contains('`') || text.contains("$(") || text.contains("${") || text.contains("$[")
                    {
                        self.expand(quoted);
                        self.opaque = true;
                    }
                }
                WordPiece::SingleQuotedText(text) => self.text.push_str(text),
                WordPiece::AnsiCQuotedText(text) if !text.contains('\\') => self.text.push_str(text),
                WordPiece::AnsiCQuotedText(_) => self.expand(true),
                WordPiece::TildeExpansion(_) => self.text.push_str(written),
                WordPiece::EscapeSequence(escape) => {
                    self.text.extend(escape.chars().skip(1).filter(|escaped| *escaped != '\n'));
                }
                WordPiece::DoubleQuotedSequence(inner) | WordPiece::GettextDoubleQuotedSequence(inner) => {
                    self.add(source, inner, true);
                }
                WordPiece::CommandSubstitution(script) | WordPiece::BackquotedCommandSubstitution(script) => {
                    self.expand(quoted);
                    self.scripts.push(script.clone());
                    // Between backquotes, bash takes off a layer of backslashes first.
                    self.opaque |= written.starts_with('`') && written.contains('\\');
                }
                WordPiece::ParameterExpansion(_) | WordPiece::ArithmeticExpression(_) => {
                    self.expand(quoted && !written.contains('@'));
                    self.opaque |=
                        written.starts_with("$[") || hides_script(written.get(2..).unwrap_or_default());
                }
            }
        }
    }

    fn expand(&mut self, quoted: bool) {
        self.expands = true;
        self.splits |= !quoted;
    }
}

/// Whether text that is not parsed further has a substitution in it.
pub(super) fn hides_script(text: &str) -> bool {
    ["`", "@P", "<(", ">("].iter().any(|sign| text.contains(sign)) || text.replace("$((", "").contains("$(")
}

/// A word written so that the shell reads it back as it is.
pub(super) fn quote(word: &str) -> String {
    let is_safe = |letter: char| {
        letter.is_alphanumeric() || "_-./:@%+,".contains(letter) || cfg!(windows) && letter == '\\'
    };
    if !word.is_empty() && word.chars().all(is_safe) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
