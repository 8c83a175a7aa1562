//! Standard output and standard error, a line at a time.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use crate::draw::Line;
use crate::failure::Result;

/// One of the two output streams.
#[derive(Clone, Copy)]
pub enum Stream {
    /// For what was asked for.
    Out,
    /// For what is said about it.
    Err,
}

impl Stream {
    /// Whether a person is looking at it.
    pub fn is_terminal(self) -> bool {
        match self {
            Self::Out => io::stdout().is_terminal(),
            Self::Err => io::stderr().is_terminal(),
        }
    }

    /// Whether it gets colours: on a terminal, unless `NO_COLOR` or `TERM` say otherwise.
    pub fn is_styled(self) -> bool {
        let choice = match self {
            Self::Out => AutoStream::choice(&io::stdout()),
            Self::Err => AutoStream::choice(&io::stderr()),
        };
        choice != ColorChoice::Never
    }

    /// The columns to wrap at. Lines for a pipe stay whole, so that they can be searched.
    pub fn width(self) -> usize {
        if self.is_terminal() { terminal_size().0 } else { usize::MAX }
    }

    /// Prints lines.
    pub fn print(self, lines: &[Line]) -> Result {
        let styled = self.is_styled();
        self.write(&String::from_iter(lines.iter().map(|line| line.render(styled) + "\n")))
    }

    /// Prints text that is already safe for a terminal, at once.
    pub fn write(self, text: &str) -> Result {
        let write = |stream: &mut dyn Write| stream.write_all(text.as_bytes()).and_then(|()| stream.flush());
        Ok(match self {
            Self::Out => write(&mut io::stdout().lock()),
            Self::Err => write(&mut io::stderr().lock()),
        }?)
    }
}

/// The terminal's columns and rows, or the usual ones if it does not say.
pub fn terminal_size() -> (usize, usize) {
    let known = crossterm::terminal::size().ok().filter(|(columns, rows)| *columns > 0 && *rows > 0);
    known.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
}

/// Prints a value as one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result {
    let mut json = serde_json::to_string(value).map_err(io::Error::from)?;
    // JSON lets the upper control characters and the invisible ones through, and terminals obey some of them.
    if protocol::visible(&json) != json {
        json = json.split_inclusive(|_| true).map(escaped).collect();
    }
    json.push('\n');
    Stream::Out.write(&json)
}

fn escaped(letter: &str) -> String {
    if protocol::visible(letter) == letter {
        return letter.to_owned();
    }
    letter.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect()
}
