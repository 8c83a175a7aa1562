//! The prompt on the controlling terminal. Standard input does not count: a script may be feeding it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};

use catalogue::t;

/// Asks, and fails if there is no terminal.
pub(crate) fn ask(text: &str) -> io::Result<bool> {
    let (keys, screen) = if cfg!(windows) { ("CONIN$", "CONOUT$") } else { ("/dev/tty", "/dev/tty") };
    let (keys, screen) = (File::open(keys)?, File::options().write(true).open(screen)?);
    // Windows reads the bytes of that file in an old code page. Only the standard streams are written as Unicode.
    let is_stderr_better = cfg!(windows) && io::IsTerminal::is_terminal(&io::stderr());
    let mut screen: Box<dyn Write> = if is_stderr_better { Box::new(io::stderr()) } else { Box::new(screen) };
    // What was typed before the question does not answer it.
    #[cfg(unix)]
    rustix::termios::tcflush(&keys, rustix::termios::QueueSelector::IFlush)?;
    #[cfg(unix)]
    let text = match rustix::termios::tcgetwinsize(&keys) {
        Ok(size) if size.ws_col > 20 => &crate::wording::wrapped(text, usize::from(size.ws_col) - 1),
        _ => text,
    };
    screen.write_all(format!("\n{text}\n{} ", t!("confirm-prompt")).as_bytes())?;
    let mut typed = String::new();
    let agrees = |typed: &str| typed == "yes" || typed == t!("confirm-yes");
    Ok(BufReader::new(keys).read_line(&mut typed).is_ok() && agrees(&typed.trim().to_lowercase()))
}
