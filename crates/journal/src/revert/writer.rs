//! Puts one earlier state back into the folder.
//!
//! A file is replaced in one step, and only if it is still the one that the journal has kept. The exception is a file
//! with several names, which is written in place so that all of them go back.
//!
//! The atomic write in `folder` always makes a new file under a random name; this one also brings back links and the
//! very file that was kept, under a fixed name that the next restore can clear away.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use cap_fs_ext::{FollowSymlinks, OpenOptionsFollowExt};
use cap_std::fs::OpenOptions;
use dir::{Dir, DirExt};
use index::{Kind, Stamp};

use super::Obstacle;
use super::steps::{PARKED, Step};
use crate::access::Access;
use crate::disk::{Disk, set_mode};
use crate::links::{Links, link_name};
use crate::objects::hash_of;
use crate::state::path_from;
use crate::store::Tx;
use crate::{Error, State};

type Outcome = Result<(), Obstacle>;

/// The name under which a file is written before it takes its place. There is one restore at a time,
/// so a file of this name is left from one that was killed.
const UNFINISHED: &str = ".snotra-restoring";

pub(super) struct Writer<'a, 't, 'j> {
    tx: &'a mut Tx<'t>,
    pub disk: &'a mut Disk,
    access: &'a mut Access<'j>,
    links: &'a Links,
    /// The files that came back from a link.
    relinked: Vec<State>,
    /// The inodes that were written in place.
    rewritten: HashSet<u64>,
}

impl<'a, 't, 'j> Writer<'a, 't, 'j> {
    pub fn new(tx: &'a mut Tx<'t>, disk: &'a mut Disk, access: &'a mut Access<'j>, links: &'a Links) -> Self {
        Self { tx, disk, access, links, relinked: Vec::new(), rewritten: HashSet::new() }
    }

    /// Lets go of the files that are back, but for those that are still `wanted` under another name. Some programs
    /// refuse a file with a second name.
    pub fn finish(self, wanted: impl Iterator<Item = State>) {
        let wanted: HashSet<_> = wanted.map(State::identity).collect();
        for state in self.relinked.iter().filter(|state| !wanted.contains(&state.identity())) {
            self.links.forget(state);
        }
    }

    pub fn clear(&mut self, step: &Step) -> Outcome {
        expect(self.disk, &step.path, step.now)?;
        let (parent, name) = self.disk.entry(&step.path)?;
        if step.now.is_some_and(|now| now.is_directory()) {
            let _ = parent.remove_file(Path::new(name).join(UNFINISHED));
            Ok(parent.remove_dir(name)?)
        } else {
            Ok(dir::retry_while_held(|| parent.remove_file_or_symlink(name))?)
        }
    }

    pub fn put(&mut self, step: &Step, source: Option<&PathBuf>, wanted: &State) -> Outcome {
        let (path, directory) = (&step.path, step.path.parent().unwrap_or(Path::new("")));
        let occupant = step.now.filter(|_| !step.clears() && !step.moves_away);
        if let Some(source) = source {
            self.disk.create_directory(directory)?;
            expect(self.disk, source, Some(*wanted))?;
            expect(self.disk, path, occupant)?;
            self.disk.rename(source, path)?;
            // Some drives that ignore case take a change of nothing else for no change.
            let folded = |path: &Path| path.to_string_lossy().to_lowercase();
            if folded(source) == folded(path) && self.disk.stamp(path)?.is_none() {
                let parking = PathBuf::from(format!("{PARKED}{}", wanted.inode));
                self.disk.rename(source, &parking).and_then(|()| self.disk.rename(&parking, path))?;
            }
        } else if wanted.is_directory() {
            self.disk.create_directory(path)?;
        } else if !step.keeps_content() {
            self.disk.create_directory(directory)?;
            match self.disk.stamp(path)?.filter(|stamp| stamp.kind == Kind::File) {
                Some(stamp) if stamp.linked && stamp.inode == wanted.inode && wanted.content.is_some() => {
                    self.write_in_place(path, &stamp, occupant, wanted)?;
                }
                None if occupant.is_none() && self.link_back(path, wanted) => return Ok(()),
                replaced => return self.replace(path, replaced, occupant, wanted),
            }
        }
        if wanted.is_directory() {
            Ok(self.access.settle(path, wanted.mode)?)
        } else {
            Ok(self.disk.set_mode(path, wanted.mode)?)
        }
    }

    fn write_in_place(
        &mut self,
        path: &Path,
        stamp: &Stamp,
        occupant: Option<State>,
        wanted: &State,
    ) -> Outcome {
        let hash = wanted.content.ok_or(Obstacle::NoCopy)?;
        if self.rewritten.contains(&stamp.inode) {
            return Ok(());
        }
        expect(self.disk, path, occupant)?;
        if !self.tx.is_intact(&hash)? {
            return Err(Obstacle::NoCopy);
        }
        self.disk.set_mode(path, stamp.mode | 0o600)?;
        let (parent, name) = self.disk.entry(path)?;
        let mut file =
            parent.open_with(name, OpenOptions::new().write(true).follow(FollowSymlinks::No))?.into_std();
        self.tx.copy_object(&hash, &mut file)?;
        file.set_len(wanted.size)?;
        self.rewritten.insert(stamp.inode);
        Ok(())
    }

    fn replace(
        &mut self,
        path: &Path,
        replaced: Option<Stamp>,
        occupant: Option<State>,
        wanted: &State,
    ) -> Outcome {
        let mut replaced = replaced.and_then(|stamp| self.disk.open_file(path, &stamp).ok());
        let (parent, name) = self.disk.entry(path)?;
        let parent = parent.try_clone()?;
        let _ = parent.remove_file(UNFINISHED);
        let mut place = || -> Outcome {
            // A replaced file with a copy gets the current time instead, so that build tools notice it.
            if (occupant.is_some() && wanted.content.is_some()) || !self.link_unfinished(&parent, wanted) {
                self.write_unfinished(&parent, wanted, replaced.as_ref(), occupant.is_none())?;
            }
            // Windows does not replace a file that is open.
            drop(replaced.take());
            set_mode(&parent, UNFINISHED.as_ref(), wanted.mode)?;
            expect(self.disk, path, occupant)?;
            Ok(dir::retry_while_held(|| parent.rename(UNFINISHED, &parent, name))?)
        };
        let placed = place();
        // Also after a rename between two names of one file, which leaves both.
        let _ = parent.remove_file(UNFINISHED);
        placed
    }

    /// Links a deleted file straight to its free place, if the link is as the file was. That cannot replace anything.
    fn link_back(&mut self, path: &Path, wanted: &State) -> bool {
        let is_back = self.intact_link(wanted).is_some_and(|link| link.mode == wanted.mode)
            && self.disk.entry(path).is_ok_and(|(parent, name)| {
                self.links.directory.hard_link(link_name(wanted), parent, name).is_ok()
            });
        self.relinked.extend(is_back.then_some(*wanted));
        is_back
    }

    /// Brings back the very file, unless there is no link, or it was written through another name and has a copy.
    fn link_unfinished(&mut self, parent: &Dir, wanted: &State) -> bool {
        let is_back = wanted.kind == Kind::File
            && (wanted.content.is_none() || self.intact_link(wanted).is_some())
            && self.links.directory.hard_link(link_name(wanted), parent, UNFINISHED).is_ok();
        if is_back {
            self.relinked.push(*wanted);
        }
        is_back
    }

    /// The link to this file, if nothing shows that it was written since. A write through another name may have kept
    /// its size and date, so then the copy decides.
    fn intact_link(&self, wanted: &State) -> Option<Stamp> {
        let link =
            self.links.stamp(wanted).ok().filter(|link| State::new(link, None).is_identical(wanted))?;
        let holds = |hash| {
            self.links.directory.open(link_name(wanted)).and_then(hash_of).is_ok_and(|now| now == hash)
        };
        (!link.linked || wanted.content.is_none_or(holds)).then_some(link)
    }

    /// A copy has no owner or access list, so a file gets those of the one that it has `replaced`.
    fn write_unfinished(
        &mut self,
        parent: &Dir,
        wanted: &State,
        replaced: Option<&File>,
        dated: bool,
    ) -> crate::Result<()> {
        if wanted.kind == Kind::Link {
            let target = path_from(self.tx.read_object(&wanted.content.ok_or(Error::Damaged)?)?);
            #[cfg(unix)]
            parent.symlink_contents(target, UNFINISHED)?;
            #[cfg(not(unix))]
            parent.symlink(target, UNFINISHED)?;
            return Ok(());
        }
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        cap_std::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file =
            parent.open_with(UNFINISHED, options.read(true).write(true).create_new(true))?.into_std();
        match wanted.content {
            Some(hash) => self.tx.copy_object(&hash, &mut file)?,
            // The folder has moved to another drive since.
            None => drop(io::copy(
                &mut self.links.directory.open(link_name(wanted)).map_err(|_| Error::Damaged)?,
                &mut file,
            )?),
        }
        replaced.map(|replaced| folder::take_after(&file, replaced)).transpose()?;
        if dated {
            // Some network drives keep no times.
            let _ = file.set_modified(wanted.date());
        }
        Ok(())
    }
}

/// Makes sure that nobody has written to the path since it was kept.
pub(super) fn expect(disk: &mut Disk, path: &Path, expected: Option<State>) -> Outcome {
    match (disk.stamp(path)?.map(|stamp| State::new(&stamp, None)), expected) {
        (None, None) => Ok(()),
        (Some(found), Some(expected)) if found.is_identical(&expected) => Ok(()),
        _ => Err(Obstacle::Edited),
    }
}
