//! A command's processes, as its supervisor sees them.

use std::io::{self, Read};
use std::os::fd::{BorrowedFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitOptions};

use crate::Exit;

/// Long enough for git to remove its lock, and too short to wait for.
const GRACE: Duration = Duration::from_millis(300);

/// How often a command is checked against its limits.
const TICK: Duration = Duration::from_millis(250);

/// Where the signal handler writes.
static ALARM: AtomicI32 = AtomicI32::new(-1);

#[derive(PartialEq)]
pub(super) enum Event {
    Message,
    /// Nothing has happened for a while.
    Tick,
    /// It is time to kill what is left.
    Over,
}

pub(super) struct ProcessTree {
    first: Option<Pid>,
    exit: Option<Exit>,
    /// Readable when a child has ended.
    alarm: UnixStream,
    deadline: Option<Instant>,
    last_tick: Instant,
}

impl ProcessTree {
    pub fn new() -> io::Result<Self> {
        extern "C" fn ring(_: libc::c_int) {
            // SAFETY: the socket stays open for good. `write` is safe in a handler, and a failure means
            // that the alarm already rings.
            let _ = rustix::io::write(unsafe { BorrowedFd::borrow_raw(ALARM.load(Ordering::Relaxed)) }, &[0]);
        }
        let (alarm, bell) = UnixStream::pair()?;
        bell.set_nonblocking(true)?;
        ALARM.store(bell.into_raw_fd(), Ordering::Relaxed);
        // SAFETY: see the handler.
        unsafe { libc::signal(libc::SIGCHLD, ring as *const () as libc::sighandler_t) };
        // A process whose parent ends then becomes the supervisor's child, however it has detached itself.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        Ok(Self { first: None, exit: None, alarm, deadline: None, last_tick: Instant::now() })
    }

    pub fn set_first_process(&mut self, first: Pid) {
        self.first = Some(first);
    }

    /// Waits for a message on `line`, or for the command's end.
    pub fn next_event(&mut self, line: BorrowedFd) -> io::Result<Event> {
        loop {
            let has_children = self.reap();
            let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if left.map_or(self.exit.is_some(), |left| left.is_zero() || !has_children) {
                return Ok(Event::Over);
            }
            let Some(until_tick) = TICK.checked_sub(self.last_tick.elapsed()) else {
                self.last_tick = Instant::now();
                return Ok(Event::Tick);
            };
            let patience = Timespec::try_from(left.unwrap_or(TICK).min(until_tick)).ok();
            let mut watched = [PollFd::new(&line, PollFlags::IN), PollFd::new(&self.alarm, PollFlags::IN)];
            match rustix::event::poll(&mut watched, patience.as_ref()) {
                Ok(_) if !watched[0].revents().is_empty() => return Ok(Event::Message),
                Ok(1..) => drop((&self.alarm).read(&mut [0; 64])?),
                Ok(0) | Err(Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    pub fn ask_to_end(&mut self) {
        self.deadline = Some(Instant::now() + GRACE);
        self.signal(Signal::TERM);
    }

    /// Kills every process that is left, and returns how the first one ended.
    pub fn kill(&mut self) -> Exit {
        // Elsewhere orphans are not the supervisor's children, and only their group finds them.
        if cfg!(not(target_os = "linux")) {
            self.signal(Signal::KILL);
        }
        // A process of another user, or one that hangs in the kernel, cannot be waited for.
        let deadline = Instant::now() + Duration::from_secs(2);
        let _ = self.alarm.set_read_timeout(Some(Duration::from_millis(20)));
        while self.reap() && Instant::now() < deadline {
            self.signal(Signal::KILL);
            let _ = self.alarm.read(&mut [0; 64]);
        }
        self.exit.unwrap_or(Exit::Signal(libc::SIGKILL))
    }

    /// Collects the children that have ended, and says whether any are left.
    fn reap(&mut self) -> bool {
        loop {
            match rustix::process::wait(WaitOptions::NOHANG) {
                Ok(Some((child, status))) if Some(child) == self.first => {
                    self.exit = status
                        .exit_status()
                        .map(Exit::Code)
                        .or(status.terminating_signal().map(Exit::Signal));
                }
                Ok(Some(_)) | Err(Errno::INTR) => {}
                Ok(None) => return true,
                Err(_) => return false,
            }
        }
    }

    fn signal(&self, signal: Signal) {
        if rustix::process::getpid().is_init() {
            // SAFETY: from the first process of the command's namespace, this reaches its processes alone.
            unsafe { libc::kill(-1, signal.as_raw()) };
            return;
        }
        // Once the first process has been reaped, Linux may reuse its id for an unrelated process.
        if let Some(first) = self.first.filter(|_| self.exit.is_none() || cfg!(not(target_os = "linux"))) {
            let _ = rustix::process::kill_process_group(first, signal);
        }
        for child in children() {
            let _ = rustix::process::kill_process(child, signal);
        }
    }
}

/// The supervisor's children, where the system has a `/proc` to find them in.
fn children() -> impl Iterator<Item = Pid> {
    let supervisor = std::process::id().to_string();
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |entry| {
        let process = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        // The parent follows the state, which follows a name that may hold anything.
        let parent = stat.rsplit(|&byte| byte == b')').next()?.split(|&byte| byte == b' ').nth(2)?;
        (parent == supervisor.as_bytes()).then_some(process)
    })
}
