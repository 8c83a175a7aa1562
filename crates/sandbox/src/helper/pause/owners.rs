//! Calls that give a file another owner or group. A command has one of each, so all that it can do is to take a
//! file out of another of the user's groups.

use libc::{AT_EMPTY_PATH, AT_FDCWD, AT_SYMLINK_NOFOLLOW, c_long, seccomp_notif};
use policy::{Arrival, Intent};
use rustix::fs::{self, AtFlags, FileType, Gid, Mode, Uid};
use rustix::io::{Errno, Result};

use super::ChangeLock;
use super::caller::Caller;
use super::resolve::{Object, Resolver, kind};

pub(super) const CALLS: &[c_long] = &[
    libc::SYS_fchown,
    libc::SYS_fchownat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
];

pub(super) fn make(change_lock: &ChangeLock<'_>, paused: &seccomp_notif, caller: &Caller) -> Result<()> {
    let [a, b, c, d, e, _] = paused.data.args;
    let at = |from: i32, path: u64, flags: i32| {
        let (follows, may_be_empty) = (flags & AT_SYMLINK_NOFOLLOW == 0, flags & AT_EMPTY_PATH != 0);
        Resolver::new(caller).object(from, &caller.path(path)?, follows, may_be_empty)
    };
    let (object, ids) = match c_long::from(paused.data.nr) {
        libc::SYS_fchown if (a as i32) < 0 => return Err(Errno::BADF),
        libc::SYS_fchown => (Object::new(caller.descriptor(a as i32)?)?, [b, c]),
        libc::SYS_fchownat => (at(a as i32, b, e as i32)?, [c, d]),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_lchown => (at(AT_FDCWD, a, AT_SYMLINK_NOFOLLOW)?, [b, c]),
        _ => (at(AT_FDCWD, a, 0)?, [b, c]),
    };
    // This value leaves one as it is.
    let [owner, group] = ids.map(|id| Some(id as u32).filter(|id| *id != u32::MAX));
    let (owner, group) = (owner.map(Uid::from_raw), group.map(Gid::from_raw));
    let changes_group = group
        .is_some_and(|group| group.as_raw() != object.found.stx_gid && group == rustix::process::getegid());
    // The kernel takes these bits from a file at each such call.
    let changes_mode = kind(&object.found) != FileType::Directory
        && Mode::from_bits_truncate(object.found.stx_mode.into()).intersects(Mode::SUID | Mode::SGID);
    if (changes_group || changes_mode) && change_lock.is_user_object(&object)? {
        object.check_mount_is_writable()?;
        let arrival = if changes_group { Arrival::LostAttribute } else { Arrival::Nothing };
        change_lock.announce_with(Intent::SetMode(&object.path), &arrival)?;
    }
    // The sandbox knows no other ids, which the kernel would call a wrong argument.
    fs::chownat(&object.handle, "", owner, group, AtFlags::EMPTY_PATH)
        .map_err(|error| if error == Errno::INVAL { Errno::PERM } else { error })
}
