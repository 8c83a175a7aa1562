//! Calls that set or remove an extended attribute. Only those that would destroy one are announced.

use libc::{AT_FDCWD, c_long, seccomp_notif};
use policy::{Arrival, Intent};
use rustix::buffer::spare_capacity;
use rustix::fs::{self, XattrFlags};
use rustix::io::{Errno, Result};

use super::ChangeLock;
use super::caller::Caller;
use super::resolve::{Object, Resolver};

pub(super) const CALLS: &[c_long] = &[
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];

/// The kernel takes no longer value.
const LONGEST: usize = 1 << 16;

pub(super) fn make(change_lock: &ChangeLock<'_>, paused: &seccomp_notif, caller: &Caller) -> Result<()> {
    let (call, [file, name, value, length, flags, _]) = (c_long::from(paused.data.nr), paused.data.args);
    let object = match call {
        libc::SYS_fsetxattr | libc::SYS_fremovexattr if (file as i32) < 0 => return Err(Errno::BADF),
        libc::SYS_fsetxattr | libc::SYS_fremovexattr => Object::new(caller.descriptor(file as i32)?)?,
        _ => {
            let follows = matches!(call, libc::SYS_setxattr | libc::SYS_removexattr);
            Resolver::new(caller).object(AT_FDCWD, &caller.path(file)?, follows, false)?
        }
    };
    let name = caller.path(name)?;
    let mut wanted = None;
    if matches!(call, libc::SYS_setxattr | libc::SYS_lsetxattr | libc::SYS_fsetxattr) {
        let length = usize::try_from(length).ok().filter(|length| *length <= LONGEST).ok_or(Errno::TOOBIG)?;
        caller.read(value, wanted.insert(vec![0; length]))?;
    }
    let mut present = Vec::with_capacity(LONGEST);
    if change_lock.is_user_file(&object.path)
        && fs::getxattr(object.link(), &name[..], spare_capacity(&mut present)).is_ok()
        && wanted.as_ref() != Some(&present)
    {
        change_lock.announce_with(Intent::SetMode(&object.path), &Arrival::LostAttribute)?;
    }
    match wanted {
        Some(value) => {
            fs::setxattr(object.link(), &name[..], &value, XattrFlags::from_bits_retain(flags as u32))
        }
        None => fs::removexattr(object.link(), &name[..]),
    }
}
