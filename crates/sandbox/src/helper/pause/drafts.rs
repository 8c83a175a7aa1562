//! Files that must not exist before a person has read them.
//!
//! The command is handed a *draft* in memory in place of such a file. When its last descriptor to the draft goes, the
//! command is paused, the content is announced, and only then is the file written. So the command finds it there when
//! it goes on. A filter cannot tell which `close` concerns a draft, so drafts get descriptors from a range of their
//! own. A copy of such a descriptor is looked for at every other paused call, which is why the end of a redirection,
//! `execve` and the end of a process are paused too.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use policy::{Arrival, Intent};
use rustix::fs::{self, FileType, MemfdFlags, Mode, OFlags};
use rustix::io::{Errno, Result};

use super::ChangeLock;
use super::caller::Caller;
use super::listener::Done;
use super::resolve::{Followed, Object, Resolver, kind, link_to};

/// Below 1,024, which `select` and the usual limit on open files allow.
pub(super) const NUMBERS: Range<u32> = 960..1000;

/// The largest content that is announced.
const LARGEST: u64 = 32 << 20;

pub(super) struct Draft {
    memory: OwnedFd,
    path: PathBuf,
}

/// The descriptors that a paused call is about to take from its process.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Closing {
    None,
    One(u32),
    All,
}

impl ChangeLock<'_> {
    /// Opens a draft for `path`. It starts as the file that is `there`, or empty with `mode`.
    pub(super) fn begin_draft(
        &self,
        caller: &Caller,
        path: &Path,
        there: Option<&Object>,
        flags: OFlags,
        mode: Mode,
    ) -> Result<Done> {
        let memory = fs::memfd_create("draft", MemfdFlags::CLOEXEC)?;
        if let Some(object) = there.filter(|_| !flags.contains(OFlags::TRUNC)) {
            File::from(rustix::io::dup(&memory)?).write_all(&read(&object.handle)?).map_err(errno)?;
        }
        let kept = flags & (OFlags::WRONLY | OFlags::RDWR | OFlags::APPEND);
        let file = fs::open(link_to(&memory), kept | OFlags::CLOEXEC, Mode::empty())?;
        let mode = match there {
            Some(object) => Mode::from_bits_truncate(object.found.stx_mode.into()),
            None => mode - caller.umask()?,
        };
        fs::fchmod(&memory, mode)?;
        let number =
            NUMBERS.into_iter().find(|number| matches!(caller.descriptor(*number as i32), Err(Errno::BADF)));
        self.server.drafts.lock().push(Draft { memory, path: path.to_owned() });
        Ok(Done::Opened { file, closes_on_exec: flags.contains(OFlags::CLOEXEC), number })
    }

    /// Announces and writes each draft that nobody will have open after the caller's call.
    pub(super) fn finish_drafts(&self, caller: &Caller, closing: Closing) {
        let finished =
            Vec::from_iter(self.server.drafts.lock().extract_if(.., |draft| !draft.is_open(caller, closing)));
        for draft in finished {
            // No program heeds a failure of these calls. Snotra tells the model of a draft that has not arrived.
            let _ = self.write(caller, &draft);
        }
    }

    fn write(&self, caller: &Caller, draft: &Draft) -> Result<()> {
        let mode = Mode::from_bits_truncate(fs::fstat(&draft.memory)?.st_mode);
        fs::fchmod(&draft.memory, Mode::RUSR)?;
        let bytes = read(&draft.memory)?;
        let arrival = Arrival::File { bytes: bytes.clone(), mode: mode.bits() as u16 };
        let writing = OFlags::WRONLY | OFlags::CLOEXEC;
        let file =
            match Resolver::new(caller).follow(libc::AT_FDCWD, draft.path.as_os_str().as_bytes(), false)? {
                Followed::Missing(entry) if entry.path == draft.path => {
                    self.announce_with(Intent::Create(&entry.path), &arrival)?;
                    fs::openat(
                        &entry.directory,
                        &entry.name,
                        writing | OFlags::CREATE | OFlags::EXCL,
                        Mode::RUSR,
                    )?
                }
                Followed::Found(object)
                    if object.path == draft.path && kind(&object.found) == FileType::RegularFile =>
                {
                    self.announce_with(Intent::Write(&object.path), &arrival)?;
                    fs::open(object.link(), writing | OFlags::TRUNC, Mode::empty())?
                }
                _ => return Err(Errno::STALE),
            };
        let mut file = File::from(file);
        file.write_all(&bytes).map_err(errno)?;
        fs::fchmod(&file, mode)
    }
}

impl Draft {
    fn is_open(&self, caller: &Caller, closing: Closing) -> bool {
        let numbered = |directory: PathBuf| {
            let entries = std::fs::read_dir(directory).into_iter().flatten().flatten();
            entries.filter_map(|entry| Some((entry.file_name().to_str()?.parse::<u32>().ok()?, entry.path())))
        };
        let (Ok(draft), callers) = (fs::fstat(&self.memory), caller.process().ok()) else { return false };
        let is_draft = |link: &Path| {
            // Following another link could wait for a drive.
            link.read_link().is_ok_and(|target| target.as_os_str().as_bytes().starts_with(b"/memfd:"))
                && link.metadata().is_ok_and(|file| file.ino() == draft.st_ino)
        };
        let mut processes = numbered("/proc".into()).filter(|(process, _)| *process != std::process::id());
        processes.any(|(process, directory)| {
            let goes =
                |number| Some(process) == callers && [Closing::All, Closing::One(number)].contains(&closing);
            numbered(directory.join("fd")).any(|(number, link)| !goes(number) && is_draft(&link))
        })
    }
}

/// All that a file holds, unless it is too large to be announced.
pub(super) fn read(handle: &OwnedFd) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(link_to(handle))
        .and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes))
        .map_err(errno)?;
    if bytes.len() as u64 > LARGEST { Err(Errno::FBIG) } else { Ok(bytes) }
}

fn errno(error: io::Error) -> Errno {
    Errno::from_io_error(&error).unwrap_or(Errno::IO)
}
