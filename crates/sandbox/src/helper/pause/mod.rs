//! Pauses a command at each system call that would change a file, so that Snotra can keep the file first.
//!
//! A seccomp filter hands those calls to a thread of the supervisor. Letting a call go on afterwards would be
//! unsafe: another thread of the command could change the path in between. So the supervisor reads the path
//! once, opens the directory that it leads to, tells Snotra, and then makes the call itself on that
//! directory, one at a time. A file that it opens is handed to the command as a descriptor. Every other way
//! to write (`ftruncate`, `fallocate`, a memory map) needs such a descriptor, and so comes after the file was
//! kept.
//!
//! That thread has the command's view and no right that the command lacks, but one: to read the command's memory.

mod attributes;
mod caller;
mod calls;
mod dates;
mod drafts;
mod filter;
mod listener;
mod owners;
mod resolve;

use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use caller::Caller;
use drafts::Draft;
use listener::Listener;
use parking_lot::{Mutex, MutexGuard};
use policy::{Arrival, Consent, Intent};
use resolve::Object;
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::channel::Channel;
use super::messages::AnyPath;
use crate::layout::Layout;

/// The most calls that are taken up at once. Further ones wait in the kernel.
const MOST_THREADS: usize = 256;

const STACK: usize = 256 << 10;

/// How long Snotra may take before another thread listens meanwhile.
const QUICK_ANSWER: Timespec = Timespec { tv_sec: 0, tv_nsec: 2_000_000 };

/// Serves the paused calls of one command.
struct Server {
    listener: Listener,
    layout: Layout,
    /// The channel to Snotra. Its lock also makes sure that one thread at a time changes files.
    snotra: Mutex<Channel>,
    /// The drafts that the command is writing.
    drafts: Mutex<Vec<Draft>>,
    /// The path of the last change, if that made something new there.
    just_created: Mutex<Option<PathBuf>>,
    threads: AtomicUsize,
    listening: AtomicUsize,
}

/// The lock under which one paused system call is announced and carried out.
struct ChangeLock<'a> {
    server: &'a Arc<Server>,
    snotra: MutexGuard<'a, Channel>,
    call: u64,
}

/// Has the command put the filter on itself, as the last thing before it runs its program. Other threads then serve
/// its calls, from that `execve` on and until this process ends.
pub(super) fn prepare(command: &mut Command, snotra: Channel, layout: Layout) -> io::Result<()> {
    let (child, supervisor) = Channel::pair()?;
    // SAFETY: the thread below waits for this message, and holds no lock that `fork` would leave held.
    unsafe { command.pre_exec(move || supervisor.send(&(), &[filter::install()?.as_fd()])) };
    let serve = move || {
        let Some(listener) = child.receive::<()>().ok().and_then(|mut sent| sent.1.pop()) else { return };
        let (listener, snotra, drafts) = (Listener::new(listener), Mutex::new(snotra), Mutex::default());
        let (just_created, threads, listening) = (Mutex::default(), 1.into(), 1.into());
        Arc::new(Server { listener, layout, snotra, drafts, just_created, threads, listening }).serve();
    };
    std::thread::Builder::new().stack_size(STACK).spawn(serve).map(drop)
}

impl Server {
    fn add_thread(self: &Arc<Self>) -> io::Result<()> {
        let server = self.clone();
        self.threads.fetch_add(1, Ordering::SeqCst);
        self.listening.fetch_add(1, Ordering::SeqCst);
        std::thread::Builder::new().stack_size(STACK).spawn(move || server.serve()).map(drop).inspect_err(
            |_| {
                self.threads.fetch_sub(1, Ordering::SeqCst);
                self.listening.fetch_sub(1, Ordering::SeqCst);
            },
        )
    }

    fn serve(self: Arc<Self>) {
        // If nobody served its calls, the command would hang. Ending the supervisor ends it too.
        if !matches!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.listen())), Ok(Ok(()))) {
            std::process::exit(1);
        }
        self.threads.fetch_sub(1, Ordering::SeqCst);
    }

    /// To be called before a thread waits. A signal interrupts a call that nobody has taken up yet, and few programs
    /// expect that of `unlink`.
    fn keep_listening(self: &Arc<Self>) {
        if self.listening.load(Ordering::SeqCst) == 0 && self.threads.load(Ordering::SeqCst) < MOST_THREADS {
            let _ = self.add_thread();
        }
    }

    /// Returns when the command has ended, or another thread listens.
    fn listen(self: &Arc<Self>) -> io::Result<()> {
        let inspect = CapabilitySet::SYS_PTRACE;
        let rights =
            CapabilitySets { effective: inspect, permitted: inspect, inheritable: CapabilitySet::empty() };
        rustix::thread::set_capabilities(None, rights)?;
        while let Some(call) = self.listener.receive()? {
            self.listening.fetch_sub(1, Ordering::SeqCst);
            let outcome = calls::make(self, &call, &Caller::new(call.pid));
            let is_needed = self.listening.compare_exchange(0, 1, Ordering::SeqCst, Ordering::SeqCst).is_ok();
            self.listener.answer(call.id, outcome);
            if !is_needed {
                break;
            }
        }
        Ok(())
    }

    fn lock_changes<'a>(self: &'a Arc<Self>, call: u64) -> ChangeLock<'a> {
        let snotra = self.snotra.try_lock().unwrap_or_else(|| {
            self.keep_listening();
            self.snotra.lock()
        });
        ChangeLock { server: self, snotra, call }
    }
}

impl ChangeLock<'_> {
    /// Whether a change at this path is one to the user's files, and not to the private home or `/tmp`.
    fn is_user_file(&self, path: &Path) -> bool {
        self.server.layout.is_writable(path)
    }

    /// Whether it is one of the user's files. One that was deleted and still has a name elsewhere may be the very
    /// file that undo has kept, and is refused.
    fn is_user_object(&self, object: &Object) -> rustix::io::Result<bool> {
        match (self.is_user_file(&object.path), object.is_deleted()) {
            (true, true) if object.found.stx_nlink > 0 => Err(Errno::ACCESS),
            (is_user_file, is_deleted) => Ok(is_user_file && !is_deleted),
        }
    }

    /// Whether the command's last change made this file. An archiver dates each file that it unpacks, and Snotra need
    /// not hear of that.
    fn has_just_created(&self, path: &Path) -> bool {
        self.server.just_created.lock().as_deref() == Some(path)
    }

    /// Waits until Snotra lets a change happen that brings no content.
    fn announce(&self, intent: Intent<&Path>) -> rustix::io::Result<()> {
        self.announce_with(intent, &Arrival::Nothing).map(drop)
    }

    /// Waits for Snotra's answer. A refusal is an error.
    fn announce_with(&self, intent: Intent<&Path>, arrival: &Arrival) -> rustix::io::Result<Consent> {
        let created = if let Intent::Create(path) = intent { Some(path.to_owned()) } else { None };
        let intent = intent.map(|path| AnyPath(path.to_owned()));
        self.snotra.send(&(intent, arrival), &[]).map_err(|_| Errno::IO)?;
        self.snotra.linger();
        let line = self.snotra.as_fd();
        if rustix::event::poll(&mut [PollFd::new(&line, PollFlags::IN)], Some(&QUICK_ANSWER)) != Ok(1) {
            self.server.keep_listening();
        }
        match self.snotra.receive() {
            Ok((consent, _)) if consent != Consent::Refused && self.server.listener.is_waiting(self.call) => {
                *self.server.just_created.lock() = created;
                Ok(consent)
            }
            Ok(_) => Err(Errno::ACCESS),
            Err(_) => Err(Errno::IO),
        }
    }
}
