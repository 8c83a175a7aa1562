//! Hides paths, makes them read-only, and holds the folders above them in place.

use std::collections::BTreeSet;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use rustix::fs::{self, FileType, Mode};
use rustix::io::Errno;

use super::calls::{PLAIN, READ_ONLY, attach, beneath, copy, host, kind_of, mount_read_only, new, set};
use super::points::folder_in;
use crate::ErrorContext;
use crate::layout::{Kind, Layout, Mask};

/// The mounts of the real shares, outermost first.
///
/// A masked path is opened from its share's handle, never from the root. A path from the root passes through
/// the private home, where a running job could swap a folder and so make the mask miss its target.
#[derive(Default)]
pub(in crate::helper) struct Shares(pub(super) Vec<(PathBuf, OwnedFd)>);

impl Shares {
    fn open(&self, path: &Path) -> rustix::io::Result<Option<OwnedFd>> {
        let inside =
            self.0.iter().rev().find_map(|(share, mounted)| Some((mounted, path.strip_prefix(share).ok()?)));
        inside.map_or(Ok(None), |(mounted, rest)| reachable(beneath(mounted, rest)))
    }

    /// Mounts a read-only mask once more, after its file has been replaced.
    pub fn renew(&self, mask: &Mask) -> rustix::io::Result<()> {
        self.open(&mask.path)?.map_or(Ok(()), |point| mount_read_only(&point, &point))
    }
}

/// A second view of a writable share, and the folders in it that lie above a mask.
///
/// Renaming one of them would take a file out from under the rule that names it. The kernel refuses to
/// rename a folder that has a mount on it anywhere in the namespace. That mount is put in a view which
/// the command never sees, so moving files between these folders still works.
pub(super) struct Pins<'a> {
    view: OwnedFd,
    folders: BTreeSet<&'a Path>,
}

pub(super) fn pins(layout: &Layout) -> io::Result<Vec<Pins<'_>>> {
    let mut all = Vec::new();
    for share in layout.shares.iter().filter(|share| share.kind == Kind::Writable) {
        let masked = layout.masks.iter().filter_map(|mask| mask.path.strip_prefix(&share.path).ok());
        let above =
            masked.flat_map(|path| path.ancestors().skip(1)).filter(|path| !path.as_os_str().is_empty());
        let folders: BTreeSet<_> = above.collect();
        if !folders.is_empty() {
            all.push(Pins { view: copy(host(&share.path)?)?, folders });
        }
    }
    Ok(all)
}

/// Mounts the pins and the masks. The file system that holds their placeholders is mounted on `point`, and is
/// returned so that the caller can hide it under another mount.
pub(super) fn put_on(shares: &Shares, masks: &[Mask], pins: &[Pins], point: OwnedFd) -> io::Result<OwnedFd> {
    let store = new("tmpfs", &[], PLAIN)?;
    attach(&store, point)?;
    // Unreadable, never empty: git would commit an empty stand-in as the file's new content.
    fs::mknodat(&store, "file", FileType::RegularFile, Mode::empty(), 0)?;
    fs::mkdirat(&store, "folder", Mode::empty())?;
    for (number, pins) in pins.iter().enumerate() {
        attach(&pins.view, folder_in(&store, number.to_string().as_ref())?)?;
    }
    set(&store, READ_ONLY, 0)?;
    let placeholders =
        Placeholders { file: beneath(&store, "file".as_ref())?, folder: beneath(&store, "folder".as_ref())? };

    for Pins { view, folders } in pins {
        for folder in folders.iter().rev() {
            let pin = || reachable(beneath(view, folder))?.map_or(Ok(()), |point| placeholders.put_on(point));
            pin().with_step(|| format!("holding {} in place", folder.display()))?;
        }
    }
    for mask in masks {
        let put = || match shares.open(&mask.path)? {
            None => Ok(()),
            Some(point) if mask.hidden => placeholders.put_on(point),
            // The copy comes from the host's tree: taking it from this one would visit every mount made so far.
            Some(point) => mount_read_only(host(&mask.path)?, point),
        };
        put().with_step(|| format!("masking {}", mask.path.display()))?;
    }
    Ok(store)
}

/// A file and a folder that nobody may read, on a read-only mount so that nobody can change that.
struct Placeholders {
    file: OwnedFd,
    folder: OwnedFd,
}

impl Placeholders {
    fn put_on(&self, point: OwnedFd) -> rustix::io::Result<()> {
        match kind_of(&point)? {
            FileType::Directory => attach(copy(&self.folder)?, point),
            // What a link leads to is judged by its own name.
            FileType::Symlink => mount_read_only(&point, &point),
            _ => attach(copy(&self.file)?, point),
        }
    }
}

/// What has gone, or lies in another user's closed folder, needs no mask.
fn reachable(opened: rustix::io::Result<OwnedFd>) -> rustix::io::Result<Option<OwnedFd>> {
    match opened {
        Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => Ok(None),
        opened => opened.map(Some),
    }
}
