//! Writing a file so that it is either the old one or the whole new one, whatever stops the write.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, SeekFrom, Write};

use dir::{Dir, DirExt, retry_while_held};

use crate::handle::Handle;

/// A file's next content, not yet in its place. Dropping it leaves nothing behind.
pub(crate) struct Draft<'a> {
    dir: &'a Handle,
    file: File,
    name: OsString,
    /// Where the system allows it, a draft has no name while it is written, so a crash leaves no litter.
    named: bool,
}

pub(crate) fn unused_name() -> OsString {
    format!(".snotra-{:016x}.tmp", RandomState::new().hash_one(())).into()
}

/// Removes the drafts and unfinished copies that a killed process has left in a directory. None is the only copy of
/// anything, as a source goes only after its copy has taken its place.
pub fn remove_unfinished(directory: &Dir) -> io::Result<()> {
    let is_unfinished = |name: &str| {
        let digits = name.strip_prefix(".snotra-").and_then(|rest| rest.strip_suffix(".tmp"));
        digits.is_some_and(|digits| digits.len() == 16 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    for entry in Vec::from_iter(directory.entries()?) {
        let name = entry?.file_name();
        if name.to_str().is_some_and(is_unfinished) {
            // Should its writer be alive after all, it must fail, and not put a part in the place of the whole.
            let doomed = unused_name();
            directory.rename(&name, directory, &doomed)?;
            directory.remove_file_or_symlink(&doomed).or_else(|_| directory.remove_dir_all(&doomed))?;
        }
    }
    Ok(())
}

impl<'a> Draft<'a> {
    /// Writes `content` into `dir`. The draft takes after the file `like`, and gets `mode` if one is given.
    pub fn write(
        dir: &'a Handle,
        content: &mut dyn Read,
        like: Option<&File>,
        mode: Option<u32>,
    ) -> io::Result<Self> {
        let first_mode = if like.is_some() || mode.is_some() { 0o600 } else { 0o666 };
        let name = unused_name();
        let mut draft = match nameless::create(dir, first_mode) {
            Some(file) => Self { dir, file, name, named: false },
            None => Self { dir, file: dir.create(&name, first_mode)?, name, named: true },
        };
        io::copy(content, &mut draft.file)?;
        if let Some(original) = like {
            take_after(&draft.file, original)?;
        }
        #[cfg(unix)]
        if let Some(mode) = mode {
            draft.file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode))?;
        }
        Ok(draft)
    }

    /// Waits until the content is on the disk. Without this, a power cut after the rename could
    /// leave an empty file in the place of the old one.
    pub fn sync(&self) -> io::Result<()> {
        self.file.sync_data()
    }

    /// Takes the place of whatever has this name, if `check` passes just before.
    pub fn replace(mut self, name: &OsStr, check: impl Fn() -> io::Result<()>) -> io::Result<()> {
        retry_while_held(|| {
            check()?;
            self.take_name()?;
            self.dir.0.rename(&self.name, &self.dir.0, name)
        })?;
        self.named = false;
        Ok(())
    }

    /// Takes this name if it is free.
    pub fn create(mut self, name: &OsStr) -> io::Result<()> {
        if !self.named {
            return nameless::link(&self.file, self.dir, name);
        }
        self.dir.rename_new(&self.name, self.dir, name)?;
        self.named = false;
        Ok(())
    }

    fn take_name(&mut self) -> io::Result<()> {
        if !self.named {
            nameless::link(&self.file, self.dir, &self.name)?;
            self.named = true;
        }
        Ok(())
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        if self.named {
            let _ = self.dir.0.remove_file(&self.name);
        }
    }
}

/// Gives `file` new content in place, for all its hard links. This is the one write that is not atomic.
/// What makes the file longer is written first, so that a full disk leaves the old content whole.
pub(crate) fn overwrite(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    let old_length = file.seek(SeekFrom::End(0))?;
    let (start, growth) = bytes.split_at(old_length.min(bytes.len() as u64) as usize);
    if let Err(error) = file.write_all(growth).and_then(|()| file.sync_data()) {
        file.set_len(old_length)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_data()
}

/// Copies the mode, and as far as this user may, the owner, access lists and extended attributes.
pub fn take_after(draft: &File, original: &File) -> io::Result<()> {
    let metadata = original.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(draft, Some(metadata.uid()), Some(metadata.gid()))
            .or_else(|_| fchown(draft, None, Some(metadata.gid())));
    }
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{XattrFlags, fgetxattr, flistxattr, fsetxattr};
        const LARGEST: usize = 64 << 10;
        let (mut names, mut value) = (vec![0u8; LARGEST], vec![0u8; LARGEST]);
        let length = flistxattr(original, &mut names[..]).unwrap_or(0);
        // Like the kernel, do not let changed code keep a program's capabilities.
        let kept = |name: &&[u8]| !name.is_empty() && *name != b"security.capability";
        for name in names[..length].split(|&byte| byte == 0).filter(kept) {
            let _ = fgetxattr(original, name, &mut value[..])
                .and_then(|length| fsetxattr(draft, name, &value[..length], XattrFlags::empty()));
        }
    }
    #[cfg(windows)]
    {
        // Most files have no mark, and FAT has neither.
        let _ = crate::windows_security::copy_mark_of_the_web(original, draft);
        let _ = crate::windows_security::copy_access_list(original, draft);
    }
    // A drive with one mode for all files refuses even to set that one.
    if draft.metadata()?.permissions() != metadata.permissions() {
        draft.set_permissions(metadata.permissions())?;
    }
    Ok(())
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, openat};

    use super::{File, Handle, OsStr, io};

    const OPEN_FILES: &str = "/proc/self/fd";

    pub fn create(dir: &Handle, mode: u32) -> Option<File> {
        std::fs::metadata(OPEN_FILES).ok()?;
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        openat(&dir.0, ".", flags, Mode::from_raw_mode(mode)).ok().map(File::from)
    }

    pub fn link(file: &File, dir: &Handle, name: &OsStr) -> io::Result<()> {
        let open_file = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(linkat(CWD, open_file, &dir.0, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Handle, OsStr, io};

    pub fn create(_: &Handle, _: u32) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Handle, _: &OsStr) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
