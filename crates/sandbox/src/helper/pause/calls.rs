//! Makes each paused call in the caller's place.
//!
//! A call that the kernel is sure to refuse fails here, so that nothing is kept or asked in vain. No change to the
//! user's files is ever made unannounced.

use std::ffi::CString;
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::time::Duration;

use libc::{
    AT_EMPTY_PATH, AT_FDCWD, AT_REMOVEDIR, AT_SYMLINK_FOLLOW, AT_SYMLINK_NOFOLLOW, c_long, seccomp_notif,
};
use policy::{Arrival, Consent, Intent};
use rustix::fs::{self, Access, AtFlags, CWD, FileType, Mode, OFlags, RenameFlags, StatxAttributes};
use rustix::io::{Errno, Result};

use super::caller::{Caller, last_error};
use super::drafts::{self, Closing};
use super::filter::{DUPLICATING, FCHMODAT2, RENAMEAT};
use super::listener::Done;
use super::resolve::{Entry, Followed, Object, Resolver, kind};
use super::{ChangeLock, Server, attributes, dates, owners};

/// How often a named pipe is tried while it has no reader.
const PIPE_RETRY_INTERVAL: Duration = Duration::from_millis(2);

/// A path among a call's arguments: the descriptor that it starts from, and its address.
type At = (i32, u64);

struct Call<'a> {
    change_lock: ChangeLock<'a>,
    caller: &'a Caller,
}

pub(super) fn make(server: &Arc<Server>, paused: &seccomp_notif, caller: &Caller) -> Result<Done> {
    let (number, [a, b, c, d, e, _]) = (c_long::from(paused.data.nr), paused.data.args);
    let closing = match number {
        libc::SYS_close => Some(Closing::One(a as u32)),
        libc::SYS_execve => Some(Closing::None),
        libc::SYS_exit_group => Some(Closing::All),
        _ => DUPLICATING.contains(&number).then_some(Closing::One(b as u32)),
    };
    if closing.is_some() && server.drafts.lock().is_empty() {
        return Ok(Done::GoesOn);
    }
    let call = Call { change_lock: server.lock_changes(paused.id), caller };
    call.change_lock.finish_drafts(caller, closing.unwrap_or(Closing::None));
    let (at, here) = (|from: u64, path: u64| (from as i32, path), |path: u64| (AT_FDCWD, path));
    match number {
        _ if closing.is_some() => return Ok(Done::GoesOn),
        _ if attributes::CALLS.contains(&number) => attributes::make(&call.change_lock, paused, caller),
        _ if dates::CALLS.contains(&number) => dates::make(&call.change_lock, paused, caller),
        _ if owners::CALLS.contains(&number) => owners::make(&call.change_lock, paused, caller),
        libc::SYS_openat => return call.open(at(a, b), c as u32, d),
        libc::SYS_unlinkat => call.remove(at(a, b), c as i32),
        libc::SYS_renameat2 => call.rename(at(a, b), at(c, d), e as u32),
        RENAMEAT => call.rename(at(a, b), at(c, d), 0),
        libc::SYS_linkat => call.link(at(a, b), at(c, d), e as i32),
        libc::SYS_symlinkat => call.symlink(a, at(b, c)),
        libc::SYS_mkdirat => call.make_directory(at(a, b), c),
        libc::SYS_mknodat => call.make_node(at(a, b), c, d),
        libc::SYS_truncate => call.truncate(here(a), b as i64),
        libc::SYS_fchmod if (a as i32) < 0 => Err(Errno::BADF),
        libc::SYS_fchmod => call.set_mode(&Object::new(caller.descriptor(a as i32)?)?, b),
        libc::SYS_fchmodat => call.set_mode_at(at(a, b), c, 0),
        FCHMODAT2 => call.set_mode_at(at(a, b), c, d as i32),
        #[cfg(target_arch = "x86_64")]
        older => match older {
            libc::SYS_open => return call.open(here(a), b as u32, c),
            libc::SYS_creat => {
                return call.open(here(a), (libc::O_CREAT | libc::O_WRONLY | libc::O_TRUNC) as u32, b);
            }
            libc::SYS_unlink => call.remove(here(a), 0),
            libc::SYS_rmdir => call.remove(here(a), AT_REMOVEDIR),
            libc::SYS_rename => call.rename(here(a), here(b), 0),
            libc::SYS_link => call.link(here(a), here(b), 0),
            libc::SYS_symlink => call.symlink(a, here(b)),
            libc::SYS_mkdir => call.make_directory(here(a), b),
            libc::SYS_mknod => call.make_node(here(a), b, c),
            libc::SYS_chmod => call.set_mode_at(here(a), b, 0),
            _ => Err(Errno::NOSYS),
        },
        #[cfg(not(target_arch = "x86_64"))]
        _ => Err(Errno::NOSYS),
    }
    .map(|()| Done::Zero)
}

impl Call<'_> {
    fn entry(&self, (from, path): At) -> Result<Entry> {
        Resolver::new(self.caller).entry(from, &self.caller.path(path)?)
    }

    fn object(&self, (from, path): At, follows: bool, flags: i32) -> Result<Object> {
        Resolver::new(self.caller).object(from, &self.caller.path(path)?, follows, flags & AT_EMPTY_PATH != 0)
    }

    fn open(self, (from, path): At, flags: u32, mode: u64) -> Result<Done> {
        let flags = OFlags::from_bits_retain(flags);
        let (closes_on_exec, ours) =
            (flags.contains(OFlags::CLOEXEC), flags | OFlags::CLOEXEC | OFlags::NOCTTY);
        let is_exclusive = flags.contains(OFlags::CREATE | OFlags::EXCL);
        let follows = !is_exclusive && !flags.contains(OFlags::NOFOLLOW);
        let file = match Resolver::new(self.caller).follow(from, &self.caller.path(path)?, follows)? {
            Followed::Missing(_) if !flags.contains(OFlags::CREATE) => return Err(Errno::NOENT),
            Followed::Missing(entry) => {
                let is_temporary = is_exclusive && permissions(mode) == Mode::RUSR | Mode::WUSR;
                if self.announce_creation(&entry, &Arrival::Unwritten { is_temporary })?
                    == Consent::AfterDraft
                {
                    return self.change_lock.begin_draft(
                        self.caller,
                        &entry.path,
                        None,
                        flags,
                        permissions(mode),
                    );
                }
                match fs::openat(&entry.directory, &entry.name, ours | OFlags::EXCL, permissions(mode)) {
                    // A program outside has just made it.
                    Err(Errno::EXIST) if !is_exclusive => return self.open((from, path), flags.bits(), mode),
                    opened => opened?,
                }
            }
            Followed::Found(_) if is_exclusive => return Err(Errno::EXIST),
            Followed::Found(object) => {
                if kind(&object.found) == FileType::RegularFile
                    && flags.intersects(OFlags::WRONLY | OFlags::RDWR | OFlags::TRUNC)
                    && self.announce_writing(&object, &Arrival::Unwritten { is_temporary: false })?
                        == Consent::AfterDraft
                {
                    return self.change_lock.begin_draft(
                        self.caller,
                        &object.path,
                        Some(&object),
                        flags,
                        Mode::empty(),
                    );
                }
                self.reopen(&object, ours - OFlags::NOFOLLOW, mode)?
            }
        };
        Ok(Done::Opened { file, closes_on_exec, number: None })
    }

    fn reopen(self, object: &Object, flags: OFlags, mode: u64) -> Result<OwnedFd> {
        let open = |flags| fs::open(object.link(), flags, permissions(mode));
        match kind(&object.found) {
            FileType::Symlink => return Err(Errno::LOOP),
            // For a nameless file in it.
            FileType::Directory => self.caller.apply_umask()?,
            FileType::Fifo if !flags.contains(OFlags::NONBLOCK) => {
                // Opening a named pipe waits for its other end, whose own `open` may need the lock. So the
                // lock is released meanwhile.
                let ChangeLock { server, snotra, call } = self.change_lock;
                drop(snotra);
                loop {
                    match open(flags | OFlags::NONBLOCK) {
                        Err(Errno::NXIO) if server.listener.is_waiting(call) => server.keep_listening(),
                        opened => {
                            return opened.and_then(|pipe| fs::fcntl_setfl(&pipe, flags).map(|()| pipe));
                        }
                    }
                    std::thread::sleep(PIPE_RETRY_INTERVAL);
                }
            }
            _ => {}
        }
        open(flags)
    }

    fn truncate(&self, at: At, length: i64) -> Result<()> {
        let object = self.object(at, true, 0)?;
        if kind(&object.found) == FileType::RegularFile {
            self.announce_writing(&object, &Arrival::Nothing)?;
        }
        let link = CString::new(object.link()).map_err(|_| Errno::INVAL)?;
        // SAFETY: the path ends with a zero byte.
        if unsafe { libc::truncate(link.as_ptr(), length) } == 0 { Ok(()) } else { Err(last_error()) }
    }

    fn remove(&self, at: At, flags: i32) -> Result<()> {
        let entry = self.entry(at)?;
        let is_directory = kind(&entry.found.ok_or(Errno::NOENT)?) == FileType::Directory;
        if self.change_lock.is_user_file(&entry.path) && !is_dots(&entry) {
            check_removable(&entry)?;
            match (is_directory, flags & AT_REMOVEDIR != 0) {
                (true, false) => return Err(Errno::ISDIR),
                (false, true) => return Err(Errno::NOTDIR),
                _ => self.change_lock.announce(Intent::Remove(&entry.path))?,
            }
        }
        fs::unlinkat(&entry.directory, &entry.name, AtFlags::from_bits_retain(flags as u32))
    }

    fn rename(&self, from: At, to: At, flags: u32) -> Result<()> {
        let (from, to, flags) = (self.entry(from)?, self.entry(to)?, RenameFlags::from_bits_retain(flags));
        let (is_user_file, exchange) =
            (self.change_lock.is_user_file(&from.path), flags.contains(RenameFlags::EXCHANGE));
        if is_dots(&from) || is_dots(&to) {
            return Err(Errno::BUSY);
        }
        // Each share is a mount of its own.
        if is_user_file != self.change_lock.is_user_file(&to.path) {
            return Err(Errno::XDEV);
        }
        if is_user_file {
            from.found.ok_or(Errno::NOENT)?;
            if to.found.is_some() && flags.contains(RenameFlags::NOREPLACE) {
                return Err(Errno::EXIST);
            }
            check_removable(&from)?;
            match check_removable(&to) {
                Err(Errno::BUSY) if flags.is_empty() && is_lock_of(&from, &to) => {
                    return self.propose(&from, &to);
                }
                checked => checked?,
            }
            if [&from, &to].iter().any(|entry| self.holds_mask(entry)) {
                return Err(Errno::BUSY);
            }
            let intent = if exchange { Intent::Exchange } else { Intent::Rename };
            self.change_lock.announce(intent(from.path.as_path(), to.path.as_path()))?;
        }
        fs::renameat_with(&from.directory, &from.name, &to.directory, &to.name, flags)
    }

    /// A directory that holds a hidden or read-only path is pinned to its place.
    fn holds_mask(&self, entry: &Entry) -> bool {
        entry.found.is_some_and(|found| kind(&found) == FileType::Directory)
            && self.change_lock.server.layout.masks.iter().any(|mask| mask.path.starts_with(&entry.path))
    }

    /// Git writes its config as `config.lock`, and moves that over the masked file. Snotra may take the content.
    fn propose(&self, lock: &Entry, masked: &Entry) -> Result<()> {
        let flags = OFlags::PATH | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        let content = drafts::read(&fs::openat(&lock.directory, &lock.name, flags, Mode::empty())?)?;
        let answer = self.change_lock.announce_with(Intent::Write(&masked.path), &Arrival::Proposed(content));
        answer.map_err(|_| Errno::BUSY)?;
        self.change_lock.announce(Intent::Remove(&lock.path))?;
        fs::unlinkat(&lock.directory, &lock.name, AtFlags::empty())
    }

    fn link(&self, from: At, to: At, flags: i32) -> Result<()> {
        let (from, to) = (self.object(from, flags & AT_SYMLINK_FOLLOW != 0, flags)?, self.entry(to)?);
        if to.found.is_some() {
            return Err(Errno::EXIST);
        }
        if self.change_lock.is_user_file(&to.path) {
            if self.change_lock.is_user_object(&from)? {
                check_writable(&to.directory)?;
                self.change_lock.announce(Intent::Link(&from.path, &to.path))?;
            } else if self.announce_creation(&to, &Arrival::Unwritten { is_temporary: false })?
                == Consent::AfterDraft
            {
                // A nameless file is a draft already.
                let (bytes, mode) = (drafts::read(&from.handle)?, from.found.stx_mode & 0o7777);
                self.announce_creation(&to, &Arrival::File { bytes, mode })?;
            }
        }
        fs::linkat(CWD, from.link(), &to.directory, &to.name, AtFlags::SYMLINK_FOLLOW)
    }

    fn symlink(&self, target: u64, at: At) -> Result<()> {
        let (target, entry) = (self.caller.path(target)?, self.entry(at)?);
        self.announce_creation(&entry, &Arrival::Link(target.clone()))?;
        fs::symlinkat(target, &entry.directory, &entry.name)
    }

    fn make_directory(&self, at: At, mode: u64) -> Result<()> {
        let entry = self.entry(at)?;
        self.announce_creation(&entry, &Arrival::Nothing)?;
        fs::mkdirat(&entry.directory, &entry.name, permissions(mode))
    }

    fn make_node(&self, at: At, mode: u64, device: u64) -> Result<()> {
        let entry = self.entry(at)?;
        let kind = match FileType::from_raw_mode(mode as u32) {
            FileType::Unknown => FileType::RegularFile,
            kind => kind,
        };
        self.announce_creation(&entry, &Arrival::Nothing)?;
        fs::mknodat(&entry.directory, &entry.name, kind, permissions(mode), device as u32 as u64)
    }

    fn set_mode_at(&self, at: At, mode: u64, flags: i32) -> Result<()> {
        self.set_mode(&self.object(at, flags & AT_SYMLINK_NOFOLLOW == 0, flags)?, mode)
    }

    fn set_mode(&self, object: &Object, mode: u64) -> Result<()> {
        if kind(&object.found) == FileType::Symlink {
            return Err(Errno::OPNOTSUPP);
        }
        let is_another = permissions(mode) != permissions(object.found.stx_mode.into());
        if is_another && self.change_lock.is_user_object(object)? {
            object.check_mount_is_writable()?;
            self.change_lock.announce(Intent::SetMode(&object.path))?;
        }
        fs::chmod(object.link(), permissions(mode))
    }

    fn announce_writing(&self, object: &Object, arrival: &Arrival) -> Result<Consent> {
        if !self.change_lock.is_user_object(object)? {
            return Ok(Consent::Given);
        }
        check_writable(&object.handle)?;
        self.change_lock.announce_with(Intent::Write(&object.path), arrival)
    }

    fn announce_creation(&self, entry: &Entry, arrival: &Arrival) -> Result<Consent> {
        if entry.found.is_some() {
            return Err(Errno::EXIST);
        }
        self.caller.apply_umask()?;
        if !self.change_lock.is_user_file(&entry.path) {
            return Ok(Consent::Given);
        }
        check_writable(&entry.directory)?;
        self.change_lock.announce_with(Intent::Create(&entry.path), arrival)
    }
}

fn permissions(mode: u64) -> Mode {
    Mode::from_bits_truncate(mode as u32 & 0o7777)
}

/// The kernel neither removes nor renames `.` and `..`.
fn is_dots(entry: &Entry) -> bool {
    matches!(entry.name.to_str().map(|name| name.trim_end_matches('/')), Some("." | ".."))
}

fn is_lock_of(lock: &Entry, file: &Entry) -> bool {
    lock.path == file.path.with_extension("lock")
        && lock.found.is_some_and(|found| kind(&found) == FileType::RegularFile)
}

fn check_writable(handle: &OwnedFd) -> Result<()> {
    fs::accessat(CWD, super::resolve::link_to(handle), Access::WRITE_OK, AtFlags::EACCESS)
}

/// What is hidden or read-only has a mount on it.
fn check_removable(entry: &Entry) -> Result<()> {
    check_writable(&entry.directory)?;
    match entry.found {
        Some(found) if found.stx_attributes.contains(StatxAttributes::MOUNT_ROOT) => Err(Errno::BUSY),
        _ => Ok(()),
    }
}
