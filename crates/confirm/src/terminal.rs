//! The prompt on the controlling terminal. Standard input does not count: a script may be feeding it.

use std::fs::File;
use std::io::{self, BufRead, BufReader};

use catalogue::t;

/// Asks, and fails if there is no terminal.
pub(crate) fn ask(text: &str) -> io::Result<bool> {
    let (keys, screen) = if cfg!(windows) { ("CONIN$", "CONOUT$") } else { ("/dev/tty", "/dev/tty") };
    // Windows empties a console's input only for those who may write to it.
    let keys = File::options().read(true).write(cfg!(windows)).open(keys)?;
    let screen = File::options().write(true).open(screen)?;
    // What was typed before the question does not answer it.
    #[cfg(unix)]
    rustix::termios::tcflush(&keys, rustix::termios::QueueSelector::IFlush)?;
    #[cfg(windows)]
    discard_typed_keys(&keys);
    #[cfg(unix)]
    let text = match rustix::termios::tcgetwinsize(&keys) {
        Ok(size) if size.ws_col > 20 => &crate::wording::wrapped(text, usize::from(size.ws_col) - 1),
        _ => text,
    };
    show(&screen, &format!("\n{text}\n{} ", t!("confirm-prompt")))?;
    let mut typed = String::new();
    let agrees = |typed: &str| typed == "yes" || typed == t!("confirm-yes");
    Ok(BufReader::new(keys).read_line(&mut typed).is_ok() && agrees(&typed.trim().to_lowercase()))
}

#[cfg(not(windows))]
fn show(mut screen: &File, text: &str) -> io::Result<()> {
    io::Write::write_all(&mut screen, text.as_bytes())
}

/// Windows would read plain bytes in an old code page.
#[cfg(windows)]
#[allow(unsafe_code)]
fn show(console: &File, text: &str) -> io::Result<()> {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::Console::WriteConsoleW;
    let (text, mut written) = (Vec::from_iter(text.encode_utf16()), 0);
    let (handle, length) = (console.as_raw_handle(), text.len() as u32);
    // SAFETY: the handle is open, and the text has this length.
    let is_done =
        unsafe { WriteConsoleW(handle, text.as_ptr(), length, &mut written, std::ptr::null()) != 0 };
    if is_done && written == length { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Drops what has been typed on this console and not yet been read.
#[cfg(windows)]
#[allow(unsafe_code)]
fn discard_typed_keys(console: &File) {
    use std::os::windows::io::AsRawHandle;
    // SAFETY: the handle is open.
    unsafe { windows_sys::Win32::System::Console::FlushConsoleInputBuffer(console.as_raw_handle()) };
}
