//! Hides paths, makes them read-only, and holds the folders above them in place.

use std::collections::BTreeSet;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use rustix::fs::{self, FileType, Mode};
use rustix::io::Errno;

use super::calls::{PLAIN, READ_ONLY, attach, beneath, copy, freeze, host, kind_of, new, set};
use super::points::folder_in;
use crate::Doing;
use crate::layout::{Cover, Kind, Layout};

/// The mounts of the real shares, outermost first.
///
/// A covered path is opened from its share's handle, never from the root. The way from there leads
/// through the private home, where a job can swap a folder, and the cover would land on nothing.
#[derive(Default)]
pub(in crate::helper) struct Shares(pub(super) Vec<(PathBuf, OwnedFd)>);

impl Shares {
    fn open(&self, path: &Path) -> rustix::io::Result<Option<OwnedFd>> {
        let inside =
            self.0.iter().rev().find_map(|(share, mounted)| Some((mounted, path.strip_prefix(share).ok()?)));
        inside.map_or(Ok(None), |(mounted, rest)| reachable(beneath(mounted, rest)))
    }

    /// Mounts a read-only cover once more, after its file has been replaced.
    pub fn renew(&self, cover: &Cover) -> rustix::io::Result<()> {
        self.open(&cover.path)?.map_or(Ok(()), |point| freeze(&point, &point))
    }
}

/// A second view of a writable share, and the folders in it that lie above a cover.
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
        let covered = layout.covers.iter().filter_map(|cover| cover.path.strip_prefix(&share.path).ok());
        let above =
            covered.flat_map(|path| path.ancestors().skip(1)).filter(|path| !path.as_os_str().is_empty());
        let folders: BTreeSet<_> = above.collect();
        if !folders.is_empty() {
            all.push(Pins { view: copy(host(&share.path)?)?, folders });
        }
    }
    Ok(all)
}

/// Mounts the pins and the covers. What they are made of goes on `point`, and is returned to be mounted over.
pub(super) fn put_on(
    shares: &Shares,
    covers: &[Cover],
    pins: &[Pins],
    point: OwnedFd,
) -> io::Result<OwnedFd> {
    let store = new("tmpfs", &[], PLAIN)?;
    attach(&store, point)?;
    // Unreadable, never empty: git would commit an empty stand-in as the file's new content.
    fs::mknodat(&store, "file", FileType::RegularFile, Mode::empty(), 0)?;
    fs::mkdirat(&store, "folder", Mode::empty())?;
    for (number, pins) in pins.iter().enumerate() {
        attach(&pins.view, folder_in(&store, number.to_string().as_ref())?)?;
    }
    set(&store, READ_ONLY, 0)?;
    let masks =
        Masks { file: beneath(&store, "file".as_ref())?, folder: beneath(&store, "folder".as_ref())? };

    for Pins { view, folders } in pins {
        for folder in folders.iter().rev() {
            let pin = || reachable(beneath(view, folder))?.map_or(Ok(()), |point| masks.put_on(point));
            pin().doing(|| format!("holding {} in place", folder.display()))?;
        }
    }
    for cover in covers {
        let put = || match shares.open(&cover.path)? {
            None => Ok(()),
            Some(point) if cover.hidden => masks.put_on(point),
            // The copy comes from the host's tree: taking it from this one would visit every mount made so far.
            Some(point) => freeze(host(&cover.path)?, point),
        };
        put().doing(|| format!("covering {}", cover.path.display()))?;
    }
    Ok(store)
}

/// A file and a folder that nobody may read, on a read-only mount so that nobody can change that.
struct Masks {
    file: OwnedFd,
    folder: OwnedFd,
}

impl Masks {
    fn put_on(&self, point: OwnedFd) -> rustix::io::Result<()> {
        match kind_of(&point)? {
            FileType::Directory => attach(copy(&self.folder)?, point),
            // What a link leads to is judged by its own name.
            FileType::Symlink => freeze(&point, &point),
            _ => attach(copy(&self.file)?, point),
        }
    }
}

/// What has gone, or lies in another user's closed folder, needs no cover.
fn reachable(opened: rustix::io::Result<OwnedFd>) -> rustix::io::Result<Option<OwnedFd>> {
    match opened {
        Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => Ok(None),
        opened => opened.map(Some),
    }
}
