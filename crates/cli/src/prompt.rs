//! What a command reads from standard input or a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use catalogue::t;

use crate::draw::{BOLD, Line};
use crate::failure::{Failure, Result};
use crate::output::Stream;
use crate::terminal::{Terminal, is_attended};

/// The bytes that a message, a key or a list of servers may have.
const LONGEST_TEXT: u64 = 16 << 20;

/// Whether something has been piped to standard input that nobody has read.
pub fn has_unread_pipe() -> bool {
    #[cfg(unix)]
    return rustix::fs::fstat(io::stdin())
        .is_ok_and(|input| rustix::fs::FileType::from_raw_mode(input.st_mode).is_fifo())
        && rustix::io::ioctl_fionread(io::stdin()).is_ok_and(|bytes| bytes > 0);
    #[cfg(not(unix))]
    false
}

/// Asks for a line on the terminal. There is none once the input has ended.
pub async fn line(question: &str) -> Result<Option<String>> {
    // What was typed before the question does not answer it.
    #[cfg(unix)]
    rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush).map_err(io::Error::from)?;
    Stream::Err.write(&(Line::new(BOLD, question).render(Stream::Err.is_styled()) + " "))?;
    next_line().await
}

async fn next_line() -> Result<Option<String>> {
    Ok(on_a_thread(|| io::stdin().lines().next().transpose())
        .await?
        .map(|line| line.trim_start_matches('\u{feff}').trim().to_owned()))
}

/// Asks for a secret without showing it. Without a terminal, it is the next line of standard input.
pub async fn secret(question: &str) -> Result<String> {
    if is_attended() {
        return Terminal::open()?.ask_secret(question).await?.ok_or(Failure::STOPPED);
    }
    Ok(next_line().await?.ok_or_else(|| t!("cli-input-ended", question = question))?)
}

/// Asks a question whose answer is no unless a person says yes.
pub async fn agrees(question: &str) -> Result<bool> {
    if !is_attended() {
        return Ok(false);
    }
    let typed =
        line(&format!("{question} {}", t!("cli-yes-or-no"))).await?.unwrap_or_default().to_lowercase();
    Ok(!typed.is_empty() && ["yes", &t!("confirm-yes")].iter().any(|yes| yes.starts_with(&typed)))
}

/// The text of a file, or for `-` of standard input.
pub async fn text_of(path: &Path) -> Result<String> {
    let (name, path) = (path.display().to_string(), path.to_owned());
    let read = on_a_thread(move || {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(LONGEST_TEXT + 1).read_to_end(&mut bytes).map(|_| bytes)
    });
    let bytes = read.await.map_err(|error| t!("cli-unreadable", name = &name, cause = error.to_string()))?;
    if bytes.len() as u64 > LONGEST_TEXT {
        return Err(t!("cli-input-too-long", limit = LONGEST_TEXT >> 20).into());
    }
    Ok(folder::text::decode(&bytes).ok_or_else(|| t!("cli-input-binary"))?.into_owned())
}

/// Reads without blocking the runtime, so that Ctrl-C is heard meanwhile.
async fn on_a_thread<T: Send + 'static>(
    read: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    tokio::task::spawn_blocking(read).await?
}
