//! Makes mount points in Snotra's own folders, whatever an earlier command has left there.

use std::ffi::OsStr;
use std::os::fd::OwnedFd;

use rustix::fs::{self, AtFlags, FileType, Mode, OFlags};
use rustix::io::Errno;

use super::calls::{beneath, kind_of, tolerating};

/// The folder `name` in one of Snotra's own, in place of whatever else a command left there.
pub(super) fn folder_in(parent: &OwnedFd, name: &OsStr) -> rustix::io::Result<OwnedFd> {
    let open =
        || fs::openat(parent, name, OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC, Mode::empty());
    let folder = match open() {
        Err(error @ (Errno::NOENT | Errno::NOTDIR | Errno::LOOP)) => {
            if error != Errno::NOENT {
                clear(parent, name)?;
            }
            tolerating(Errno::EXIST, fs::mkdirat(parent, name, Mode::from_raw_mode(0o755)))?;
            open()?
        }
        opened => opened?,
    };
    let mode = Mode::from_raw_mode(fs::fstat(&folder)?.st_mode);
    if !mode.contains(Mode::XUSR) {
        fs::fchmod(&folder, mode | Mode::RWXU)?;
    }
    Ok(folder)
}

/// The file `name` in one of Snotra's own folders, in place of whatever else a command left there.
pub(super) fn file_in(parent: &OwnedFd, name: &OsStr) -> rustix::io::Result<OwnedFd> {
    match beneath(parent, name.as_ref()) {
        Ok(file) if kind_of(&file)? == FileType::RegularFile => return Ok(file),
        Ok(_) => clear(parent, name)?,
        Err(_) => {}
    }
    tolerating(Errno::EXIST, fs::mknodat(parent, name, FileType::RegularFile, Mode::RUSR | Mode::WUSR, 0))?;
    beneath(parent, name.as_ref())
}

/// Frees a name. A folder is moved aside, since a command may have put its work there.
pub(super) fn clear(parent: &OwnedFd, name: &OsStr) -> rustix::io::Result<()> {
    match fs::unlinkat(parent, name, AtFlags::empty()) {
        Err(Errno::ISDIR) => {
            let mut aside = name.to_owned();
            aside.push(format!(".moved-{}", fs::statat(parent, name, AtFlags::SYMLINK_NOFOLLOW)?.st_ino));
            fs::renameat(parent, name, parent, aside)
        }
        removed => tolerating(Errno::NOENT, removed),
    }
}
