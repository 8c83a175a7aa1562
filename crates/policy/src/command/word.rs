//! What a shell word stands for, as far as that is known before it runs.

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
