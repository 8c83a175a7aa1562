//! The thread of a command that has made a paused call: its memory, descriptors and settings.

use std::io;
use std::os::fd::OwnedFd;

use rustix::fs::{self, Mode, OFlags};
use rustix::io::{Errno, Result};
use rustix::process::{Pid, PidfdFlags, PidfdGetfdFlags};

/// No page is smaller.
const PAGE: usize = 4096;

pub(super) struct Caller {
    pub thread: u32,
}

impl Caller {
    pub fn new(thread: u32) -> Self {
        Self { thread }
    }

    /// The path at this address, without its zero byte.
    pub fn path(&self, mut address: u64) -> Result<Vec<u8>> {
        let mut path = Vec::new();
        while path.len() < libc::PATH_MAX as usize {
            // The next page may not exist, and most paths are short.
            let (start, length) = (path.len(), (PAGE - address as usize % PAGE).min(256 + path.len()));
            path.resize(start + length, 0);
            self.read(address, &mut path[start..])?;
            if let Some(end) = path[start..].iter().position(|byte| *byte == 0) {
                path.truncate(start + end);
                break;
            }
            address += length as u64;
        }
        if path.len() < libc::PATH_MAX as usize { Ok(path) } else { Err(Errno::NAMETOOLONG) }
    }

    /// Fills `buffer` from its memory.
    pub fn read(&self, address: u64, buffer: &mut [u8]) -> Result<()> {
        let ours = libc::iovec { iov_base: buffer.as_mut_ptr().cast(), iov_len: buffer.len() };
        let theirs = libc::iovec { iov_base: address as *mut _, iov_len: buffer.len() };
        // SAFETY: it writes no more than the buffer holds.
        let length = unsafe { libc::process_vm_readv(self.thread as i32, &ours, 1, &theirs, 1, 0) };
        if length == buffer.len() as isize { Ok(()) } else { Err(Errno::FAULT) }
    }

    /// What one of its descriptors stands for, or with `AT_FDCWD` its working directory.
    pub fn descriptor(&self, number: i32) -> Result<OwnedFd> {
        let link = if number == libc::AT_FDCWD { "cwd".to_owned() } else { format!("fd/{number}") };
        match fs::open(format!("/proc/{}/{link}", self.thread), OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
        {
            Err(Errno::NOENT) => Err(Errno::BADF),
            // A process that holds secrets, as gpg does, closes that directory.
            Err(Errno::ACCESS) if number >= 0 => {
                let process = Pid::from_raw(self.process()? as i32).ok_or(Errno::SRCH)?;
                let process = rustix::process::pidfd_open(process, PidfdFlags::empty())?;
                rustix::process::pidfd_getfd(process, number, PidfdGetfdFlags::empty())
            }
            opened => opened,
        }
    }

    /// The id of its process.
    pub fn process(&self) -> Result<u32> {
        self.status("Tgid", 10)
    }

    /// Gives the supervisor the caller's umask, for something that it is about to make.
    pub fn apply_umask(&self) -> Result<()> {
        rustix::process::umask(self.umask()?);
        Ok(())
    }

    pub fn umask(&self) -> Result<Mode> {
        self.status("Umask", 8).map(Mode::from_raw_mode)
    }

    fn status(&self, field: &str, radix: u32) -> Result<u32> {
        let status = fs::open(format!("/proc/{}/status", self.thread), OFlags::CLOEXEC, Mode::empty())?;
        let mut head = [0; 256];
        let length = rustix::io::read(status, &mut head)?;
        // The first line is its name, in which the kernel escapes line ends.
        let head = String::from_utf8_lossy(&head[..length]);
        let value = head.split('\n').skip(1).find_map(|line| line.strip_prefix(field)?.strip_prefix(":\t"));
        value.and_then(|value| u32::from_str_radix(value, radix).ok()).ok_or(Errno::SRCH)
    }
}

pub(super) fn last_error() -> Errno {
    Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::IO)
}
