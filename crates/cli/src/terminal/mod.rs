//! The terminal in raw mode: keys in, and a screen whose last rows are drawn again and again.
//!
//! What is finished scrolls away like any program's output, so the terminal's own scrollback, search and
//! selection keep working. While a [`Terminal`] is open nothing else may use the terminal; drop it first.

mod dialogs;
mod field;
mod screen;

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{Event, EventStream, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
pub use dialogs::Item;
pub use field::Field;
use futures::StreamExt;
pub use screen::{Frame, Screen};

use crate::failure::{Failure, Result};
use crate::output::Stream;

/// A key that comes this soon after another was not typed. No hand is as quick, and key repeat is slower too.
const PASTE_GAP: Duration = Duration::from_millis(8);
/// Within a paste, the terminal may pause this long.
const PASTE_PAUSE: Duration = Duration::from_millis(50);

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
    /// There are none while the terminal is given back, since their thread would take another reader's keys.
    keys: Option<EventStream>,
    /// What was read while looking for the end of a paste, and is no part of it.
    ahead: Option<Input>,
}

impl Terminal {
    /// Whether there is a terminal that can move its cursor.
    pub fn is_available() -> bool {
        is_attended() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    /// Takes the terminal over.
    pub fn open() -> Result<Self> {
        let mut terminal = Self { screen: Screen::new(), keys: None, ahead: None };
        terminal.take().map(|()| terminal)
    }

    /// Gives the terminal back for as long as `work` takes, which may print and ask for a typed "yes".
    pub async fn aside<T>(&mut self, work: impl Future<Output = T>) -> Result<T> {
        self.aside_for_long(async {
            let _declining = CtrlCDeclines::begin();
            work.await
        })
        .await
    }

    /// As [`Self::aside`], for work that may wait on others for minutes: here Ctrl-C still quits.
    pub async fn aside_for_long<T>(&mut self, work: impl Future<Output = T>) -> Result<T> {
        self.give_back()?;
        let outcome = work.await;
        self.take().map(|()| outcome)
    }

    /// Stops the program as Ctrl-Z would in a shell, until `fg`.
    pub fn suspend(&mut self) -> Result {
        self.give_back()?;
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)
            .map_err(io::Error::from)?;
        self.take()
    }

    fn take(&mut self) -> Result {
        enable_raw_mode()?;
        self.keys = Some(EventStream::new());
        // A terminal that cannot mark pastes sends them as keys.
        let _ = crossterm::execute!(io::stderr(), crossterm::event::EnableBracketedPaste);
        Ok(())
    }

    fn give_back(&mut self) -> Result {
        self.keys = None;
        let shown = self.screen.draw(Frame::default()).and(Stream::Err.write(screen::SHOW_CURSOR));
        let _ = crossterm::execute!(io::stderr(), crossterm::event::DisableBracketedPaste);
        disable_raw_mode()?;
        shown
    }

    /// Whether keys have been typed that [`Self::input`] has not got to yet.
    pub fn has_unread_keys(&self) -> bool {
        #[cfg(unix)]
        return rustix::io::ioctl_fionread(io::stdin()).is_ok_and(|bytes| bytes > 0);
        #[cfg(not(unix))]
        false
    }

    /// The text that follows the last key at once, as it does when a terminal sends a paste as keys.
    pub async fn rest_of_paste(&mut self) -> Result<String> {
        let mut text = String::new();
        loop {
            let patience = if text.is_empty() { PASTE_GAP } else { PASTE_PAUSE };
            let Ok(input) = tokio::time::timeout(patience, self.input()).await else {
                // On a busy computer, the thread that reads the keys can lag behind.
                if self.has_unread_keys() {
                    continue;
                }
                return Ok(text);
            };
            match input? {
                Input::Char(letter) => text.push(letter),
                Input::Key(KeyCode::Enter) => text.push('\r'),
                Input::Ctrl('j') => text.push('\n'),
                Input::Key(KeyCode::Tab) => text.push('\t'),
                other => {
                    self.ahead = Some(other);
                    return Ok(text);
                }
            }
        }
    }

    /// Waits for the user.
    pub async fn input(&mut self) -> Result<Input> {
        if let Some(input) = self.ahead.take() {
            return Ok(input);
        }
        loop {
            let key = match self.keys.get_or_insert_default().next().await.ok_or(Failure::TERMINATED)?? {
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
        let _ = self.give_back();
    }
}

/// While this lives, Ctrl-C ends the input at a prompt, which declines it. As a signal it would end the chat.
struct CtrlCDeclines(#[cfg(unix)] Option<rustix::termios::Termios>);

#[cfg(unix)]
impl CtrlCDeclines {
    fn begin() -> Self {
        use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};
        Self(tcgetattr(io::stdin()).ok().inspect(|before| {
            let mut changed = before.clone();
            changed.local_modes.remove(LocalModes::ISIG);
            changed.special_codes[SpecialCodeIndex::VEOF] = before.special_codes[SpecialCodeIndex::VINTR];
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, &changed);
        }))
    }
}

#[cfg(not(unix))]
impl CtrlCDeclines {
    fn begin() -> Self {
        Self()
    }
}

impl Drop for CtrlCDeclines {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(before) = &self.0 {
            let _ = rustix::termios::tcsetattr(io::stdin(), rustix::termios::OptionalActions::Now, before);
        }
    }
}

/// Whether a person can be asked.
pub fn is_attended() -> bool {
    // In the background, as under `timeout` in a script, using the terminal would stop the program.
    #[cfg(unix)]
    if rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != rustix::process::getpgrp()) {
        return false;
    }
    io::stdin().is_terminal() && Stream::Err.is_terminal()
}
