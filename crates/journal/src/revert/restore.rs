//! Writes earlier states back into the folder.
//!
//! Each file is replaced in one step, and only if it is still the one of which the journal has a
//! copy. What was only moved is moved back, with its dates and attributes, whether or not it has a copy.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use cap_std::fs::{Dir, OpenOptions};
use index::Kind;

use super::steps::{PARKED, Step};
use crate::access::Access;
use crate::budget::Claim;
use crate::disk::{Disk, set_mode};
use crate::state::path_from;
use crate::store::Tx;
use crate::survey::{Look, Survey};
use crate::{Change, Error, Result, State};

/// The name under which a file is written before it takes its place. There is one restore at a time,
/// so a file of this name is left from one that was killed.
const UNFINISHED: &str = ".snotra-restoring";

/// Why a path was left as it is.
#[derive(Debug)]
pub enum Obstacle {
    /// It was edited since.
    Edited,
    /// The journal has no copy of what was there.
    NoCopy,
    /// What is there now would be lost, because it cannot be copied.
    WouldBeLost,
    /// The directory holds files that are not the turn's.
    NotEmpty,
    /// Writing failed.
    Failed(Error),
}

impl From<Error> for Obstacle {
    fn from(error: Error) -> Self {
        match error {
            Error::Damaged => Self::NoCopy,
            Error::Io(error) if error.kind() == io::ErrorKind::DirectoryNotEmpty => Self::NotEmpty,
            error => Self::Failed(error),
        }
    }
}

impl From<io::Error> for Obstacle {
    fn from(error: io::Error) -> Self {
        Error::from(error).into()
    }
}

/// The steps of one undo or redo, by path.
pub(super) struct Restore(Vec<Step>);

enum Action<'a> {
    Clear(&'a Step),
    Put(&'a Step, State),
}

impl Restore {
    pub fn new(steps: Vec<Step>) -> Self {
        Self(steps)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.0.iter()
    }

    /// Copies the files that will be replaced, however large they are, and makes sure that the copies
    /// are on the disk.
    pub fn copy_what_it_replaces(&mut self, tx: &mut Tx<'_>, survey: &mut Survey<'_>) -> Result<()> {
        for step in self.0.iter_mut().filter(|step| step.destroys_content()) {
            let Some(now) = &mut step.now else { continue };
            if now.content.is_none() {
                let seen = survey.look_now(tx, &step.path, Look::ENDANGERED)?;
                now.content = seen.filter(|seen| seen.is_identical(now)).and_then(|seen| seen.content);
            }
            if let Some(hash) = now.content
                && !tx.is_intact(&hash)?
            {
                tx.run("DELETE FROM objects WHERE hash = ?", [hash])?;
                survey.look_now(tx, &step.path, Look { reread: true, ..Look::ENDANGERED })?;
                now.content = tx.is_intact(&hash)?.then_some(hash);
            }
            step.lacks_room = now.content.is_none() && !tx.fits_disk(Claim::Endangered, now.size);
        }
        tx.sync_objects(self.0.iter().filter_map(|step| step.now.as_ref()?.content.as_ref()))
    }

    /// Does what can be done and returns it. The rest is added to `left`.
    pub fn run(
        &self,
        tx: &mut Tx<'_>,
        disk: &mut Disk,
        access: &mut Access<'_>,
        left: &mut Vec<(PathBuf, Obstacle)>,
    ) -> Vec<Change> {
        left.extend(self.0.iter().filter_map(|step| Some((step.path.clone(), step.obstacle()?))));
        let possible = || self.0.iter().filter(|step| step.obstacle().is_none());
        let clears = possible().rev().filter(|step| step.clears()).map(Action::Clear);
        let puts = possible().filter_map(|step| Some(Action::Put(step, step.wanted?)));
        let mut waiting: Vec<_> = clears.chain(puts).collect();
        let mut parked = HashMap::new();
        // A move may have to wait for a directory, and a directory's removal for a move.
        let failed = loop {
            let before = waiting.len();
            let mut failed = Vec::new();
            for action in waiting {
                let (step, result) = match action {
                    Action::Clear(step) => (step, clear(step, disk)),
                    Action::Put(step, wanted) => {
                        let source = step.source.as_ref().map(|source| parked.get(source).unwrap_or(source));
                        (step, put(step, source, &wanted, tx, disk, access))
                    }
                };
                failed.extend(result.err().map(|obstacle| (action, step, obstacle)));
            }
            let steps = Vec::from_iter(failed.iter().map(|(_, step, _)| *step));
            if failed.is_empty() || (failed.len() == before && !park_sources(&steps, disk, &mut parked)) {
                break failed;
            }
            waiting = failed.into_iter().map(|(action, ..)| action).collect();
        };
        for (source, parking) in &parked {
            if disk.stamp(source).is_ok_and(|there| there.is_none()) {
                // One that has nowhere to go stays parked, and the next try finds it there.
                let _ = disk.rename(parking, source);
            }
        }
        let mut stuck: HashSet<PathBuf> = left.iter().map(|(path, _)| path.clone()).collect();
        left.extend(failed.into_iter().filter_map(|(_, step, obstacle)| {
            stuck.insert(step.path.clone()).then(|| (step.path.clone(), obstacle))
        }));
        let unmoved =
            self.0.iter().filter(|step| stuck.contains(&step.path)).filter_map(|step| step.source.clone());
        let unmoved: Vec<_> = unmoved.filter(|source| !stuck.contains(source)).collect();
        left.extend(unmoved.iter().map(|source| (source.clone(), Obstacle::WouldBeLost)));
        stuck.extend(unmoved);
        let is_parking = |path: &Path| path.as_os_str().as_encoded_bytes().starts_with(PARKED.as_bytes());
        let done = self.0.iter().filter(|step| !stuck.contains(&step.path) && !is_parking(&step.path));
        done.map(|step| Change { path: step.path.clone(), before: step.now, after: step.wanted }).collect()
    }
}

/// Moves can wait for each other in a circle: two files that swapped names, or a file that took the name of its
/// own directory. This moves the files that are in the way of a `stuck` step aside, and says whether there were any.
fn park_sources(stuck: &[&Step], disk: &mut Disk, parked: &mut HashMap<PathBuf, PathBuf>) -> bool {
    let paths: HashSet<&Path> = stuck.iter().map(|step| step.path.as_path()).collect();
    let count = parked.len();
    for step in stuck {
        let (Some(source), Some(state)) = (&step.source, step.wanted) else { continue };
        let parking = PathBuf::from(format!("{PARKED}{}", state.inode));
        if source.ancestors().any(|above| paths.contains(above))
            && !parked.contains_key(source)
            && expect(disk, source, Some(state)).and(expect(disk, &parking, None)).is_ok()
            && disk.rename(source, &parking).is_ok()
        {
            parked.insert(source.clone(), parking);
        }
    }
    parked.len() > count
}

/// Makes sure that nobody has written to the path since it was copied.
fn expect(disk: &mut Disk, path: &Path, expected: Option<State>) -> std::result::Result<(), Obstacle> {
    match (disk.stamp(path)?.map(|stamp| State::new(&stamp, None)), expected) {
        (None, None) => Ok(()),
        (Some(found), Some(expected)) if found.is_identical(&expected) => Ok(()),
        _ => Err(Obstacle::Edited),
    }
}

fn clear(step: &Step, disk: &mut Disk) -> std::result::Result<(), Obstacle> {
    expect(disk, &step.path, step.now)?;
    let (parent, name) = disk.entry(&step.path)?;
    if step.now.is_some_and(|now| now.is_directory()) {
        let _ = parent.remove_file(Path::new(name).join(UNFINISHED));
        Ok(parent.remove_dir(name)?)
    } else {
        Ok(cap_fs_ext::DirExt::remove_file_or_symlink(parent, name)?)
    }
}

fn put(
    step: &Step,
    source: Option<&PathBuf>,
    wanted: &State,
    tx: &mut Tx<'_>,
    disk: &mut Disk,
    access: &mut Access<'_>,
) -> std::result::Result<(), Obstacle> {
    let (path, directory) = (&step.path, step.path.parent().unwrap_or(Path::new("")));
    let occupant = step.now.filter(|_| !step.clears() && !step.moves_away);
    if let Some(source) = source {
        disk.create_directory(directory)?;
        expect(disk, source, Some(*wanted))?;
        expect(disk, path, occupant)?;
        disk.rename(source, path)?;
    } else if wanted.is_directory() {
        disk.create_directory(path)?;
    } else if !step.keeps_content() {
        disk.create_directory(directory)?;
        let replaced = disk.stamp(path)?.filter(|stamp| stamp.kind == Kind::File);
        let replaced = replaced.and_then(|stamp| disk.open_file(path, &stamp).ok());
        let (parent, name) = disk.entry(path)?;
        let parent = parent.try_clone()?;
        let _ = parent.remove_file(UNFINISHED);
        let placed = write_unfinished(&parent, wanted, replaced, tx)
            .map_err(Obstacle::from)
            .and_then(|()| expect(disk, path, occupant))
            .and_then(|()| Ok(parent.rename(UNFINISHED, &parent, name)?));
        return placed.inspect_err(|_| drop(parent.remove_file(UNFINISHED)));
    }
    Ok(if wanted.is_directory() {
        access.settle(path, wanted.mode)
    } else {
        disk.set_mode(path, wanted.mode)
    }?)
}

/// The journal keeps no owners or access lists, so a file gets those of the one that it has `replaced`.
fn write_unfinished(parent: &Dir, wanted: &State, replaced: Option<File>, tx: &mut Tx<'_>) -> Result<()> {
    let hash = wanted.content.ok_or(Error::Damaged)?;
    if wanted.kind == Kind::Link {
        let target = path_from(tx.read_object(&hash)?);
        #[cfg(unix)]
        parent.symlink_contents(target, UNFINISHED)?;
        #[cfg(not(unix))]
        cap_fs_ext::DirExt::symlink(parent, target, UNFINISHED)?;
        return Ok(());
    }
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    cap_std::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = parent.open_with(UNFINISHED, options.read(true).write(true).create_new(true))?.into_std();
    tx.copy_object(&hash, &mut file)?;
    replaced.map(|replaced| folder::take_after(&file, &replaced)).transpose()?;
    Ok(set_mode(parent, UNFINISHED.as_ref(), wanted.mode)?)
}
