//! A pseudo-terminal, with a screen that a test can read.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::{Output, holds_in_time};

/// A program on a terminal. It is killed when this is dropped.
pub struct Terminal {
    child: Child,
    keyboard: File,
    shown: Arc<Mutex<Shown>>,
    reader: Option<JoinHandle<()>>,
}

struct Shown {
    bytes: Vec<u8>,
    screen: vt100::Parser,
}

impl Terminal {
    /// Starts a command from [`crate::World::command`] on a terminal of this size.
    pub fn start(mut command: Command, columns: u16, rows: u16) -> Self {
        let (keyboard, device) = open(columns, rows);
        command.stdout(device.try_clone().unwrap()).stderr(device.try_clone().unwrap());
        Self::attach(command, keyboard, device, vt100::Parser::new(rows, columns, 10_000), None)
    }

    pub(crate) fn typing(line: &str, command: Command) -> Output {
        let (keyboard, device) = open(100, 40);
        let screen = vt100::Parser::new(40, 100, 0);
        let mut terminal = Self::attach(command, keyboard, device, screen, Some(format!("{line}\n")));
        let output = Output::collect(&mut terminal.child);
        terminal.finish();
        Output { terminal: terminal.raw(), ..output }
    }

    #[allow(unsafe_code)]
    fn attach(
        mut command: Command,
        keyboard: File,
        device: OwnedFd,
        screen: vt100::Parser,
        line: Option<String>,
    ) -> Self {
        // SAFETY: one system call, which is safe between fork and exec.
        unsafe {
            command.pre_exec(|| {
                rustix::process::ioctl_tiocsctty(rustix::stdio::stdin()).map_err(io::Error::from)
            })
        };
        let child = command.stdin(device).spawn().unwrap();
        let shown = Arc::new(Mutex::new(Shown { bytes: Vec::new(), screen }));
        let (mut far_end, drawn) = (keyboard.try_clone().unwrap(), shown.clone());
        let reader = thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = far_end.read(&mut buffer) {
                let mut shown = drawn.lock();
                shown.bytes.extend(&buffer[..count]);
                shown.screen.process(&buffer[..count]);
                if buffer[..count].windows(4).any(|bytes| bytes == b"\x1b[6n") {
                    let (row, column) = shown.screen.screen().cursor_position();
                    let _ = far_end.write_all(format!("\x1b[{};{}R", row + 1, column + 1).as_bytes());
                }
                // A prompt leaves the cursor behind a colon or a question.
                let prompts = [&b": "[..], b"? ", b"] "].iter().any(|end| shown.bytes.ends_with(end));
                if let Some(line) = line.as_ref().filter(|_| prompts) {
                    let _ = far_end.write_all(line.as_bytes());
                }
            }
        });
        Self { child, keyboard, shown, reader: Some(reader) }
    }

    /// The id of the process.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Types these keys. Return is `\r`.
    pub fn press(&self, keys: &str) {
        (&self.keyboard).write_all(keys.as_bytes()).unwrap();
    }

    /// Every byte that the program wrote.
    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.shown.lock().bytes).into_owned()
    }

    /// Whether `text` is among the last 32 kB that the program wrote. This is quick enough for a stopwatch.
    pub fn last_wrote(&self, text: &str) -> bool {
        let shown = self.shown.lock();
        String::from_utf8_lossy(&shown.bytes[shown.bytes.len().saturating_sub(32_000)..]).contains(text)
    }

    /// The text on the screen, after all that has scrolled off it.
    pub fn text(&self) -> String {
        let mut shown = self.shown.lock();
        let screen = shown.screen.screen_mut();
        let (columns, mut lines) = (screen.size().1, Vec::new());
        screen.set_scrollback(usize::MAX);
        for back in (1..=screen.scrollback()).rev() {
            screen.set_scrollback(back);
            lines.extend(screen.rows(0, columns).next());
        }
        screen.set_scrollback(0);
        lines.extend(screen.rows(0, columns));
        Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n").trim_end().to_owned()
    }

    /// Waits until [`Self::text`] holds `text`.
    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        assert!(holds_in_time(|| self.text().contains(text)), "no {text:?} on the screen:\n{}", self.text());
    }

    /// Waits for the program's end, and gives its exit status unless a signal ended it.
    #[track_caller]
    pub fn finish(&mut self) -> Option<i32> {
        assert!(holds_in_time(|| self.child.try_wait().unwrap().is_some()), "it goes on:\n{}", self.text());
        if let Some(reader) = self.reader.take() {
            reader.join().unwrap();
        }
        self.child.wait().unwrap().code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn open(columns: u16, rows: u16) -> (File, OwnedFd) {
    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&keyboard, rustix::io::FdFlags::CLOEXEC).unwrap();
    grantpt(&keyboard).unwrap();
    unlockpt(&keyboard).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let device = rustix::fs::open(ptsname(&keyboard, Vec::new()).unwrap(), flags, Mode::empty()).unwrap();
    tcsetwinsize(&device, Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    (keyboard.into(), device)
}
