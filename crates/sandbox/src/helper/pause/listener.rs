//! The kernel's side of paused calls: taking one up, and ending it.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use libc::{Ioctl, seccomp_notif, seccomp_notif_addfd, seccomp_notif_resp};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;

/// `SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP`: the caller and the supervisor take turns on one processor.
const TAKE_TURNS: usize = 1;

/// What a call that has worked returns.
pub(super) enum Done {
    Zero,
    /// The caller gets the file under `number`, or under its lowest free one.
    Opened {
        file: OwnedFd,
        closes_on_exec: bool,
        number: Option<u32>,
    },
    /// The kernel is to make the call after all.
    GoesOn,
}

pub(super) struct Listener(OwnedFd);

impl Listener {
    pub fn new(listener: OwnedFd) -> Self {
        let listener = Self(listener);
        // Only faster, and only from Linux 6.6 on.
        let _ = listener.control(libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, TAKE_TURNS as *mut u8);
        listener
    }

    /// The next paused call, or `None` when no process is left that could make one.
    pub fn receive(&self) -> io::Result<Option<seccomp_notif>> {
        loop {
            // SAFETY: all zeros are a valid `seccomp_notif`, and the kernel asks for them.
            let mut call: seccomp_notif = unsafe { std::mem::zeroed() };
            match self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) {
                Ok(_) => return Ok(Some(call)),
                Err(Errno::NOENT) if self.is_unused() => return Ok(None),
                Err(Errno::NOENT | Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn is_unused(&self) -> bool {
        let mut watched = [PollFd::new(&self.0, PollFlags::IN)];
        rustix::event::poll(&mut watched, Some(&Timespec::default())).is_ok()
            && watched[0].revents().contains(PollFlags::HUP)
    }

    /// Whether the process that made this call still waits for it.
    pub fn is_waiting(&self, mut call: u64) -> bool {
        self.control(libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &mut call).is_ok()
    }

    pub fn answer(&self, call: u64, outcome: rustix::io::Result<Done>) {
        let flags = if matches!(outcome, Ok(Done::GoesOn)) {
            libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32
        } else {
            0
        };
        let value = outcome.and_then(|done| match done {
            Done::Zero | Done::GoesOn => Ok(0),
            Done::Opened { file, closes_on_exec, number } => {
                // Our descriptor is closed before the caller goes on, or it could not run a program that it wrote.
                let newfd_flags = if closes_on_exec { libc::O_CLOEXEC as u32 } else { 0 };
                let srcfd = file.as_raw_fd() as u32;
                let (flags, newfd) =
                    number.map_or((0, 0), |number| (libc::SECCOMP_ADDFD_FLAG_SETFD as u32, number));
                let mut gift = seccomp_notif_addfd { id: call, flags, srcfd, newfd, newfd_flags };
                rustix::io::retry_on_intr(|| self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut gift))
            }
        });
        let error = value.err().map_or(0, |error| -error.raw_os_error());
        let mut answer = seccomp_notif_resp { id: call, val: value.unwrap_or(0).into(), error, flags };
        // It fails only if the caller has been killed.
        let _ = rustix::io::retry_on_intr(|| self.control(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut answer));
    }

    fn control<T>(&self, request: Ioctl, argument: *mut T) -> rustix::io::Result<i32> {
        // SAFETY: each caller passes the argument that its request takes.
        match unsafe { libc::ioctl(self.0.as_raw_fd(), request, argument) } {
            -1 => Err(super::caller::last_error()),
            value => Ok(value),
        }
    }
}
