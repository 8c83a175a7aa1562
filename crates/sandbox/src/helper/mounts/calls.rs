//! The kernel's calls for mounting by handle. None of them follows a link.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::Path;

use rustix::fs::{self, CWD, FileType, Mode, OFlags, ResolveFlags};
use rustix::io::Errno;
use rustix::mount::{
    self, FsMountFlags, FsOpenFlags, MountAttrFlags as Attributes, MoveMountFlags, OpenTreeFlags,
};

pub(super) const PLAIN: Attributes = Attributes::MOUNT_ATTR_NOSUID.union(Attributes::MOUNT_ATTR_NODEV);
pub(super) const READ_ONLY: Attributes = PLAIN.union(Attributes::MOUNT_ATTR_RDONLY);

pub(super) fn tolerating(harmless: Errno, result: rustix::io::Result<()>) -> rustix::io::Result<()> {
    result.or_else(|error| if error == harmless { Ok(()) } else { Err(error) })
}

/// Opens a path of the tree that this process had before.
pub(super) fn host(path: &Path) -> rustix::io::Result<OwnedFd> {
    open(CWD, path)
}

pub(super) fn beneath(folder: &OwnedFd, path: &Path) -> rustix::io::Result<OwnedFd> {
    open(folder.as_fd(), path.strip_prefix("/").unwrap_or(path))
}

fn open(from: BorrowedFd, path: &Path) -> rustix::io::Result<OwnedFd> {
    // The kernel takes no longer path at once.
    if path.as_os_str().len() >= libc::PATH_MAX as usize {
        let head = path.ancestors().find(|head| head.as_os_str().len() < libc::PATH_MAX as usize);
        let head = head.filter(|head| head.file_name().is_some()).ok_or(Errno::NAMETOOLONG)?;
        return open(open(from, head)?.as_fd(), path.strip_prefix(head).unwrap_or(path));
    }
    fs::openat2(
        from,
        path,
        OFlags::PATH | OFlags::NOFOLLOW | OFlags::CLOEXEC,
        Mode::empty(),
        ResolveFlags::NO_SYMLINKS,
    )
}

pub(super) fn kind_of(file: &OwnedFd) -> rustix::io::Result<FileType> {
    Ok(FileType::from_raw_mode(fs::fstat(file)?.st_mode))
}

/// A new file system, not yet attached. An option without a value is a flag.
pub(super) fn new(kind: &str, options: &[(&str, &str)], attributes: Attributes) -> io::Result<OwnedFd> {
    let context = mount::fsopen(kind, FsOpenFlags::FSOPEN_CLOEXEC)?;
    for &(name, value) in options {
        match value {
            "" => mount::fsconfig_set_flag(&context, name),
            _ => mount::fsconfig_set_string(&context, name, value),
        }?;
    }
    mount::fsconfig_create(&context)?;
    Ok(mount::fsmount(context, FsMountFlags::FSMOUNT_CLOEXEC, attributes)?)
}

/// A second mount of a file or folder and all that is mounted in it, not yet attached.
pub(super) fn copy(source: impl AsFd) -> rustix::io::Result<OwnedFd> {
    let whole = OpenTreeFlags::OPEN_TREE_CLONE | OpenTreeFlags::AT_RECURSIVE;
    mount::open_tree(source, "", whole | OpenTreeFlags::AT_EMPTY_PATH | OpenTreeFlags::OPEN_TREE_CLOEXEC)
}

pub(super) fn attach(mounted: impl AsFd, point: impl AsFd) -> rustix::io::Result<()> {
    let by_handle = MoveMountFlags::MOVE_MOUNT_F_EMPTY_PATH | MoveMountFlags::MOVE_MOUNT_T_EMPTY_PATH;
    mount::move_mount(mounted, "", point, "", by_handle)
}

/// Mounts `source` on `point`, read-only.
pub(super) fn mount_read_only(source: impl AsFd, point: impl AsFd) -> rustix::io::Result<()> {
    let mounted = copy(source)?;
    set(&mounted, READ_ONLY, libc::AT_RECURSIVE)?;
    attach(mounted, point)
}

pub(super) fn set(mounted: &OwnedFd, attributes: Attributes, flags: libc::c_int) -> rustix::io::Result<()> {
    let change =
        libc::mount_attr { attr_set: attributes.bits().into(), attr_clr: 0, propagation: 0, userns_fd: 0 };
    let (file, flags) = (mounted.as_raw_fd(), libc::AT_EMPTY_PATH | flags);
    // SAFETY: the path and the structure outlive the call, which is told the structure's size.
    match unsafe {
        libc::syscall(libc::SYS_mount_setattr, file, c"".as_ptr(), flags, &change, size_of_val(&change))
    } {
        0 => Ok(()),
        _ => Err(Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::INVAL)),
    }
}
