//! Calls that set a file's times.

use libc::{AT_EMPTY_PATH, AT_FDCWD, AT_SYMLINK_NOFOLLOW, c_long, seccomp_notif};
use policy::Intent;
use rustix::fs::{self, AtFlags, CWD, FileType, Timespec, Timestamps, UTIME_NOW, UTIME_OMIT};
use rustix::io::{Errno, Result};

use super::ChangeLock;
use super::caller::Caller;
use super::resolve::{Object, Resolver, kind};

pub(super) const CALLS: &[c_long] = &[
    libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
];

/// What follows the seconds of each time in the caller's memory.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
enum Fraction {
    Nanoseconds,
    Microseconds,
    None,
}

pub(super) fn make(change_lock: &ChangeLock<'_>, paused: &seccomp_notif, caller: &Caller) -> Result<()> {
    let [a, b, c, d, ..] = paused.data.args;
    let (from, path, address, fraction, flags) = match c_long::from(paused.data.nr) {
        #[cfg(target_arch = "x86_64")]
        libc::SYS_utime => (AT_FDCWD, a, b, Fraction::None, 0),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_utimes => (AT_FDCWD, a, b, Fraction::Microseconds, 0),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_futimesat => (a as i32, b, c, Fraction::Microseconds, 0),
        _ => (a as i32, b, c, Fraction::Nanoseconds, d as i32),
    };
    let times = read_times(caller, address, fraction)?;
    let object = match (path, from) {
        (0, AT_FDCWD) => return Err(Errno::FAULT),
        (0, _) => Object::new(caller.descriptor(from)?)?,
        _ => {
            let (follows, may_be_empty) = (flags & AT_SYMLINK_NOFOLLOW == 0, flags & AT_EMPTY_PATH != 0);
            Resolver::new(caller).object(from, &caller.path(path)?, follows, may_be_empty)?
        }
    };
    if kind(&object.found) == FileType::RegularFile
        && times.last_modification.tv_nsec != UTIME_OMIT
        && !change_lock.has_just_created(&object.path)
        && change_lock.is_user_object(&object)?
    {
        object.check_mount_is_writable()?;
        change_lock.announce(Intent::SetDate(&object.path))?;
    }
    fs::utimensat(CWD, object.link(), &times, AtFlags::empty())
}

/// The times of last access and last change. Without an address both are the present.
fn read_times(caller: &Caller, address: u64, fraction: Fraction) -> Result<Timestamps> {
    let mut words = [[0; 8]; 4];
    if address != 0 {
        let count = if let Fraction::None = fraction { 2 } else { 4 };
        caller.read(address, words[..count].as_flattened_mut())?;
    }
    let words = words.map(i64::from_ne_bytes);
    let time = |which: usize| match fraction {
        _ if address == 0 => Timespec { tv_sec: 0, tv_nsec: UTIME_NOW },
        Fraction::Nanoseconds => Timespec { tv_sec: words[2 * which], tv_nsec: words[2 * which + 1] },
        Fraction::Microseconds => {
            Timespec { tv_sec: words[2 * which], tv_nsec: words[2 * which + 1].saturating_mul(1000) }
        }
        Fraction::None => Timespec { tv_sec: words[which], tv_nsec: 0 },
    };
    Ok(Timestamps { last_access: time(0), last_modification: time(1) })
}
