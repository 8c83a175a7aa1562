//! The seccomp filter that says which calls are paused.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{
    BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_K, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter,
};

use super::drafts::NUMBERS;
use super::{attributes, dates, owners};

/// It has this number on every architecture.
pub(super) const FCHMODAT2: c_long = 452;

const ALWAYS: &[c_long] = &[
    libc::SYS_unlinkat,
    libc::SYS_renameat2,
    libc::SYS_linkat,
    libc::SYS_symlinkat,
    libc::SYS_mkdirat,
    libc::SYS_mknodat,
    libc::SYS_truncate,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    // A draft may be finished by then.
    libc::SYS_execve,
    libc::SYS_exit_group,
];

/// The calls by which a shell ends a redirection.
pub(super) const DUPLICATING: &[c_long] = &[
    libc::SYS_dup3,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_dup2,
];

/// Shells put a stream aside under this number or a higher one.
const PUT_ASIDE: u32 = 10;

/// Older forms of those, which newer architectures lack.
#[cfg(target_arch = "x86_64")]
const OLDER: &[c_long] = &[
    libc::SYS_creat,
    libc::SYS_unlink,
    libc::SYS_rmdir,
    libc::SYS_rename,
    libc::SYS_renameat,
    libc::SYS_link,
    libc::SYS_symlink,
    libc::SYS_mkdir,
    libc::SYS_mknod,
    libc::SYS_chmod,
];
#[cfg(target_arch = "aarch64")]
const OLDER: &[c_long] = &[RENAMEAT];
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const OLDER: &[c_long] = &[];

/// `libc` does not name it for every target that has it.
pub(super) const RENAMEAT: c_long = if cfg!(target_arch = "x86_64") { 264 } else { 38 };

/// The calls that open a file, each with the place of its flags among its arguments.
const OPENING: &[(c_long, u32)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

const WRITING: u32 = (libc::O_WRONLY | libc::O_RDWR | libc::O_CREAT | libc::O_TRUNC) as u32;

/// Puts the filter on this process, and returns the descriptor through which its paused calls come.
///
/// The filter that confines the command has already ruled out other architectures' call numbers.
pub(super) fn install() -> io::Result<OwnedFd> {
    let step = |code: u32, k: u32, jt: u8, jf: u8| sock_filter { code: code as u16, jt, jf, k };
    let load = |offset: u32| step(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
    let unless_call = |call: c_long, skip: u8| step(BPF_JMP | BPF_JEQ | BPF_K, call as u32, 0, skip);
    let end = |action: u32| step(BPF_RET | BPF_K, action, 0, 0);
    let (pause, allow) = (end(libc::SECCOMP_RET_USER_NOTIF), end(libc::SECCOMP_RET_ALLOW));

    // The call's number comes first in `seccomp_data`, and its arguments from byte 16 on.
    let mut program = vec![load(0)];
    for &(call, flags) in OPENING {
        let unless_writing = step(BPF_JMP | BPF_JSET | BPF_K, WRITING, 0, 1);
        // With this flag the kernel ignores the others.
        let if_only_path = step(BPF_JMP | BPF_JSET | BPF_K, libc::O_PATH as u32, 2, 0);
        program.extend([
            unless_call(call, 5),
            load(16 + 8 * flags),
            if_only_path,
            unless_writing,
            pause,
            allow,
        ]);
    }
    let at_least =
        |least: u32, skip: u8, otherwise: u8| step(BPF_JMP | BPF_JGE | BPF_K, least, skip, otherwise);
    let is_draft = [load(16), at_least(NUMBERS.start, 0, 2), at_least(NUMBERS.end, 1, 0), pause, allow];
    program.extend([unless_call(libc::SYS_close, 5)].into_iter().chain(is_draft));
    for &call in DUPLICATING {
        let restores_stream =
            [load(16), at_least(PUT_ASIDE, 0, 3), load(24), at_least(3, 1, 0), pause, allow];
        program.extend([unless_call(call, 6)].into_iter().chain(restores_stream));
    }
    for &call in ALWAYS.iter().chain(OLDER).chain(attributes::CALLS).chain(dates::CALLS).chain(owners::CALLS)
    {
        program.extend([unless_call(call, 1), pause]);
    }
    // A filter cannot see the flags of the first, and the others are `setxattrat` and `removexattrat`. Programs fall
    // back to the older calls.
    for call in [libc::SYS_openat2, 463, 466] {
        program.extend([unless_call(call, 1), end(libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32)]);
    }
    program.push(allow);

    let program = libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr() };
    // Without the second, a signal could restart a call that the supervisor has already made.
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
    // SAFETY: the program outlives the call, which returns a new descriptor.
    match unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) } {
        -1 => Err(io::Error::last_os_error()),
        // SAFETY: nothing else owns it.
        listener => Ok(unsafe { OwnedFd::from_raw_fd(listener as i32) }),
    }
}
