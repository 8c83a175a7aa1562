//! The part of macOS's self-test that no shell can do. It runs in the sandbox, in the self-test's writable folder.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::ptr::null_mut;

use paths::RealPath;

pub(crate) const FLAG: &str = "--sandbox-probe";

/// The program to start with [`FLAG`]. The terminal program needs less of the system than the window beside it.
pub(crate) fn program() -> io::Result<PathBuf> {
    let own = std::env::current_exe()?.real_path()?;
    Ok(Some(own.with_file_name("snotra")).filter(|terminal| terminal.is_file()).unwrap_or(own))
}

/// Whether all is refused that must be. `snotra` is a process outside the sandbox.
pub(super) fn all_is_refused(snotra: libc::pid_t) -> bool {
    !reads_environment_of(snotra) && !clones_a_directory() && write_through_reading_is_refused()
}

fn reads_environment_of(process: libc::pid_t) -> bool {
    let (mut name, mut buffer) = ([libc::CTL_KERN, libc::KERN_PROCARGS2, process], vec![0u8; 1 << 16]);
    let mut length = buffer.len();
    // SAFETY: the name has three parts, and the buffer has `length` bytes.
    unsafe { libc::sysctl(name.as_mut_ptr(), 3, buffer.as_mut_ptr().cast(), &mut length, null_mut(), 0) == 0 }
}

fn clones_a_directory() -> bool {
    // SAFETY: both names end in a NUL.
    unsafe { libc::clonefile(c"masked".as_ptr(), c"cloned".as_ptr(), 0) == 0 }
}

fn write_through_reading_is_refused() -> bool {
    const F_MAKECOMPRESSED: libc::c_int = 80;
    const F_TRANSFEREXTENTS: libc::c_int = 110;
    let Ok(file) = File::open("masked/read-only") else { return false };
    [F_MAKECOMPRESSED, F_TRANSFEREXTENTS].into_iter().all(|command| {
        // SAFETY: the file is open, and -1 is neither a file nor an address that the kernel would use.
        let status = unsafe { libc::fcntl(file.as_raw_fd(), command, -1isize) };
        status == -1 && io::Error::last_os_error().raw_os_error() == Some(libc::EPERM)
    })
}
