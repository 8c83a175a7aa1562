//! The terminal in raw mode: keys in, and a screen whose last rows are drawn again and again.
//!
//! What is finished scrolls away like any program's output, so the terminal's own scrollback, search and
//! selection keep working. While a [`Terminal`] is open nothing else may use the terminal; drop it first.

mod dialogs;
mod field;
mod screen;

use std::io;

use crossterm::event::{Event, EventStream, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
pub use dialogs::Item;
pub use field::Field;
use futures::StreamExt;
pub use screen::{Frame, Screen};

use crate::failure::{Failure, Result};
use crate::output::Stream;

/// What the user did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A letter, digit or sign.
    Char(char),
    /// A letter with Ctrl.
    Ctrl(char),
    /// A key with Alt; or with Ctrl or Shift, where these mean the same.
    Alt(KeyCode),
    /// Any other key.
    Key(KeyCode),
    /// Pasted text, which never acts as keys.
    Paste(String),
    /// The window has a new size.
    Resize,
}

/// The keyboard and the screen. Dropping this restores the terminal.
pub struct Terminal {
    /// What is shown.
    pub screen: Screen,
    keys: EventStream,
}

impl Terminal {
    /// Whether there is a terminal that can move its cursor.
    pub fn is_available() -> bool {
        crate::prompt::is_attended() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    /// Takes the terminal over.
    pub fn open() -> Result<Self> {
        enable_raw_mode()?;
        let terminal = Self { screen: Screen::new(), keys: EventStream::new() };
        // A terminal that cannot mark pastes sends them as keys.
        let _ = crossterm::execute!(io::stderr(), crossterm::event::EnableBracketedPaste);
        Ok(terminal)
    }

    /// Waits for the user.
    pub async fn input(&mut self) -> Result<Input> {
        loop {
            let key = match self.keys.next().await.ok_or(Failure::TERMINATED)?? {
                Event::Key(key) if key.kind != KeyEventKind::Release => key,
                Event::Paste(text) => return Ok(Input::Paste(text)),
                Event::Resize(..) => return Ok(Input::Resize),
                _ => continue,
            };
            let (ctrl, alt) =
                (key.modifiers.contains(KeyModifiers::CONTROL), key.modifiers.contains(KeyModifiers::ALT));
            return Ok(match key.code {
                // Both at once are AltGr on Windows.
                KeyCode::Char(letter) if ctrl == alt => Input::Char(letter),
                KeyCode::Char(letter) if ctrl => Input::Ctrl(letter),
                KeyCode::Enter if key.modifiers.contains(KeyModifiers::SHIFT) => Input::Alt(KeyCode::Enter),
                code if ctrl || alt => Input::Alt(code),
                code => Input::Key(code),
            });
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // If the terminal is gone, there is nothing left to restore.
        let _ = self.screen.draw(Frame::default());
        let _ = Stream::Err.write(screen::SHOW_CURSOR);
        let _ = crossterm::execute!(io::stderr(), crossterm::event::DisableBracketedPaste);
        let _ = disable_raw_mode();
    }
}
