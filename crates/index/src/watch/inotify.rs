//! Watches on Linux.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::{self, PipeReader, PipeWriter};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::io::Errno;

use super::WatchEvents;

/// A write through a memory map raises no `MODIFY`, but `CLOSE_WRITE` follows when it is unmapped.
const EVENTS: WatchFlags = WatchFlags::CREATE
    .union(WatchFlags::DELETE)
    .union(WatchFlags::MOVE)
    .union(WatchFlags::MODIFY)
    .union(WatchFlags::ATTRIB)
    .union(WatchFlags::CLOSE_WRITE)
    .union(WatchFlags::ONLYDIR)
    .union(WatchFlags::DONT_FOLLOW);

/// The file systems on which every change passes through this kernel, under the name that a
/// listing shows. Network and FUSE file systems accept watches, but stay silent about others' writes.
const INOTIFY_RELIABLE_FILESYSTEMS: &[u32] = &[
    0x0000_ef53, // ext2, ext3, ext4
    0x5846_5342, // XFS
    0x9123_683e, // Btrfs
    0xca45_1a4e, // bcachefs
    0xf2f5_2010, // F2FS
    0x2fc1_2fc1, // ZFS
    0x0102_1994, // tmpfs
    0x794c_7630, // overlayfs
];

/// One watch for each directory.
pub(crate) struct Watches {
    root: PathBuf,
    /// Missing when the user has no inotify instance left.
    queue: Option<Arc<OwnedFd>>,
    directories: HashMap<i32, Arc<Path>>,
    numbers: HashMap<Arc<Path>, i32>,
    /// Watches that another path of the same directory has taken over.
    displaced: Vec<Arc<Path>>,
    /// Closing this ends the [`EventWaiter`].
    _alive: PipeWriter,
    #[cfg(test)]
    pub limit: usize,
}

/// Sleeps until there are events.
pub(crate) struct EventWaiter {
    queue: Option<Arc<OwnedFd>>,
    alive: PipeReader,
}

impl Watches {
    pub fn new(root: &Path) -> io::Result<(Self, EventWaiter)> {
        let queue = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok().map(Arc::new);
        let (alive, _alive) = io::pipe()?;
        let watches = Self {
            root: root.to_owned(),
            queue: queue.clone(),
            directories: HashMap::new(),
            numbers: HashMap::new(),
            displaced: Vec::new(),
            _alive,
            #[cfg(test)]
            limit: usize::MAX,
        };
        Ok((watches, EventWaiter { queue, alive }))
    }

    /// Starts to watch a directory. False means that changes in it may go unreported.
    pub fn add(&mut self, directory: &Arc<Path>) -> bool {
        let Some(number) = self.ask_kernel(&self.root.join(directory)) else {
            self.remove(directory);
            return false;
        };
        if self.numbers.get(directory) != Some(&number) {
            self.remove(directory);
            self.numbers.insert(directory.clone(), number);
            if let Some(other) = self.directories.insert(number, directory.clone()) {
                self.numbers.remove(&other);
                self.displaced.push(other);
            }
        }
        true
    }

    fn ask_kernel(&self, path: &Path) -> Option<i32> {
        #[cfg(test)]
        if self.numbers.len() >= self.limit {
            return None;
        }
        let file_system = rustix::fs::statfs(path).ok()?.f_type as u32;
        let queue = self.queue.as_ref().filter(|_| INOTIFY_RELIABLE_FILESYSTEMS.contains(&file_system))?;
        inotify::add_watch(queue, path, EVENTS).ok()
    }

    pub fn remove(&mut self, directory: &Path) {
        if let (Some(number), Some(queue)) = (self.numbers.remove(directory), &self.queue) {
            self.directories.remove(&number);
            // The kernel has already dropped the watch of a deleted directory.
            let _ = inotify::remove_watch(queue, number);
        }
    }

    /// Empties the kernel's queue.
    pub fn drain(&mut self) -> WatchEvents {
        let mut heard =
            WatchEvents { unwatched: std::mem::take(&mut self.displaced), ..WatchEvents::default() };
        let Some(queue) = &self.queue else { return heard };
        // Only what is queued now: a program that never stops writing must not keep us here.
        let Ok(mut queued) = rustix::io::ioctl_fionread(queue) else {
            return WatchEvents { overflowed: true, ..heard };
        };
        let mut buffer = [MaybeUninit::uninit(); 16 * 1024];
        let mut events = inotify::Reader::new(queue, &mut buffer);
        while queued > 0 || !events.is_buffer_empty() {
            let event = match events.next() {
                Ok(event) => event,
                Err(Errno::INTR) => continue,
                Err(error) => {
                    heard.overflowed |= error != Errno::AGAIN;
                    break;
                }
            };
            let name = event.file_name().map(|name| OsStr::from_bytes(name.to_bytes()));
            queued = queued.saturating_sub(16 + name.map_or(0, OsStr::len) as u64);
            let happened = event.events();
            heard.overflowed |= happened.contains(ReadFlags::QUEUE_OVERFLOW);
            if happened.contains(ReadFlags::IGNORED) {
                if let Some(directory) = self.directories.remove(&event.wd()) {
                    self.numbers.remove(&directory);
                    heard.unwatched.push(directory);
                }
            } else if let (Some(directory), Some(name)) = (self.directories.get(&event.wd()), name) {
                let heard_of_before = !heard.paths.insert(directory.join(name));
                heard.has_transient_names |= (heard_of_before && happened.contains(ReadFlags::DELETE))
                    || happened.contains(ReadFlags::CREATE | ReadFlags::ISDIR);
            }
        }
        heard
    }
}

impl EventWaiter {
    /// Returns true when there are events, and false when there will be no more.
    pub fn wait(&self) -> bool {
        let Some(queue) = &self.queue else { return false };
        loop {
            let mut both = [PollFd::new(&self.alive, PollFlags::IN), PollFd::new(queue, PollFlags::IN)];
            match poll(&mut both, None) {
                Err(Errno::INTR) => {}
                result => return result.is_ok() && both[0].revents().is_empty(),
            }
        }
    }
}
