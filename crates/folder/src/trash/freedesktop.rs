//! The home trash of the FreeDesktop.org Trash specification 1.0.
//!
//! The `trash` crate can only move a file away by its path. A link swapped in could redirect that,
//! and a file that is being replaced would be missing for a moment. So entries are made by handle.

use std::ffi::{OsStr, OsString};
use std::fs::DirBuilder;
use std::io::{self, ErrorKind, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use rustix::fs::{Access, access, statvfs};

use crate::Writable;
use crate::handle::Handle;
use crate::kind::Kind;
use crate::target::Target;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// Leaves room for a number and `.trashinfo` within the 255 bytes of a name.
const LONGEST_NAME: usize = 220;

/// The user's trash.
#[derive(Clone, Debug)]
pub struct Trash(Option<PathBuf>);

impl Trash {
    /// The trash of the user whose home folder is `home`.
    pub fn of_user(home: Option<&Path>) -> Self {
        let data = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        Self(data.or_else(|| Some(home?.join(".local/share"))).map(|data| data.join("Trash")))
    }

    /// The trash in the directory `path`.
    pub fn at(path: PathBuf) -> Self {
        Self(Some(path))
    }

    /// Whether [`keep_copy`](Self::keep_copy) can be expected to work. This changes nothing.
    pub fn can_copy(&self, target: &Target) -> bool {
        target.open().is_ok() && self.nearest_usable(target).is_some_and(|dir| has_room(&dir, target.size()))
    }

    /// Whether [`discard`](Self::discard) can be expected to work for a target of `size` bytes in all.
    /// This changes nothing.
    pub fn can_discard(&self, target: &Target, size: u64) -> bool {
        let drive = |path: &Path| path.symlink_metadata().map(|found| found.dev()).ok();
        let can_be_copied = |dir| target.kind() != Kind::Special && has_room(dir, size);
        self.nearest_usable(target)
            .as_deref()
            .is_some_and(|dir| drive(dir) == drive(target.path()) || can_be_copied(dir))
    }

    /// Puts a copy of the file into the trash, and leaves the file where it is.
    pub fn keep_copy(&self, target: &Writable) -> io::Result<()> {
        self.add(target, Handle::copy_new)
    }

    /// Moves the file, link or tree into the trash.
    pub fn discard(&self, target: &Writable) -> io::Result<()> {
        self.add(target, Handle::move_new)
    }

    /// The trash, or while there is none, the directory that it would be made in.
    fn nearest_usable(&self, target: &Target) -> Option<PathBuf> {
        let trash = self.0.as_ref()?;
        let usable = |part| {
            let part = trash.join(part);
            let nearest =
                part.ancestors().find(|path| path.symlink_metadata().is_ok())?.canonicalize().ok()?;
            (nearest.is_dir() && access(&nearest, Access::WRITE_OK | Access::EXEC_OK).is_ok())
                .then_some(nearest)
        };
        usable("info").and(usable("files")).filter(|dir| !dir.starts_with(target.path()))
    }

    fn add(
        &self,
        target: &Target,
        put: fn(&Handle, &OsStr, &Handle, &OsStr) -> io::Result<()>,
    ) -> io::Result<()> {
        let (dir, name) = target.unchanged()?;
        let (files, info) = (self.open("files")?, self.open("info")?);
        let record = format!(
            "[Trash Info]\nPath={}\nDeletionDate={}\n",
            percent_encode(target.path().as_os_str().as_bytes(), ESCAPED),
            jiff::Timestamp::now()
                .to_zoned_datetime(jiff::tz::TimeZone::system())
                .strftime("%Y-%m-%dT%H:%M:%S"),
        );
        let stem = name.to_string_lossy();
        let stem = &stem[..stem.floor_char_boundary(LONGEST_NAME)];
        for number in 1.. {
            let entry =
                OsString::from(if number == 1 { stem.to_owned() } else { format!("{stem}.{number}") });
            let mut record_name = entry.clone();
            record_name.push(".trashinfo");
            // Creating the record is what reserves a name against other programs.
            let added = info.create(&record_name, 0o600).and_then(|mut file| {
                let added = file.write_all(record.as_bytes()).and_then(|()| put(&dir, name, &files, &entry));
                let arrived = || files.metadata(&entry).is_ok_and(|found| found.is_some());
                if added.as_ref().is_err_and(|error| error.kind() == ErrorKind::AlreadyExists || !arrived()) {
                    let _ = info.0.remove_file(&record_name);
                }
                added
            });
            match added {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                done => return done,
            }
        }
        Err(ErrorKind::StorageFull.into())
    }

    fn open(&self, part: &str) -> io::Result<Handle> {
        let path = self.0.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?.join(part);
        DirBuilder::new().recursive(true).mode(0o700).create(&path)?;
        Handle::open(&path.canonicalize()?)
    }
}

fn has_room(dir: &Path, size: u64) -> bool {
    statvfs(dir).is_ok_and(|drive| drive.f_bavail.saturating_mul(drive.f_frsize) > size)
}
