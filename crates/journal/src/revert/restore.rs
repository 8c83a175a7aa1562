//! Carries out the steps of a restore, in an order that works.
//!
//! What was only moved is moved back, with its dates and attributes, whether or not it has a copy.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::steps::{PARKED, Step};
use super::writer::{Writer, expect};
use crate::access::Access;
use crate::budget::CopyPriority;
use crate::disk::Disk;
use crate::links::Links;
use crate::store::Tx;
use crate::survey::{LookOptions, Survey};
use crate::{Change, Error, Result, State};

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
pub(super) struct Restore {
    steps: Vec<Step>,
    links: Links,
}

enum Action<'a> {
    Clear(&'a Step),
    Put(&'a Step, State),
}

impl Restore {
    pub fn new(steps: Vec<Step>, links: Links) -> Self {
        Self { steps, links }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter()
    }

    /// Copies the files that will be replaced, however large they are, and makes sure that the copies
    /// are on the disk.
    pub fn copy_what_it_replaces(
        &mut self,
        tx: &mut Tx<'_>,
        survey: &mut Survey<'_>,
        largest_copy: u64,
    ) -> Result<()> {
        let links = &self.links;
        for step in self.steps.iter_mut().filter(|step| step.destroys_content()) {
            let Some(now) = &mut step.now else { continue };
            if now.content.is_none() && now.size > largest_copy {
                now.is_linked = links.keep(&mut survey.disk, &step.path, now).is_ok();
            }
            if !now.is_copied() {
                let seen = survey.look_now(tx, &step.path, LookOptions::ABOUT_TO_REPLACE)?;
                now.content = seen.filter(|seen| seen.is_identical(now)).and_then(|seen| seen.content);
            }
            if let Some(hash) = now.content
                && !tx.is_intact(&hash)?
            {
                tx.run("DELETE FROM objects WHERE hash = ?", [hash])?;
                survey.look_now(
                    tx,
                    &step.path,
                    LookOptions { reread: true, ..LookOptions::ABOUT_TO_REPLACE },
                )?;
                now.content = tx.is_intact(&hash)?.then_some(hash);
            }
            step.lacks_room = !now.is_copied() && !tx.fits_disk(CopyPriority::AboutToReplace, now.size);
        }
        tx.sync_objects(self.steps.iter().filter_map(|step| step.now.as_ref()?.content.as_ref()))
    }

    /// Does what can be done and returns it. The rest is added to `left`.
    pub fn run(
        &self,
        tx: &mut Tx<'_>,
        disk: &mut Disk,
        access: &mut Access<'_>,
        left: &mut Vec<(PathBuf, Obstacle)>,
    ) -> Vec<Change> {
        left.extend(self.steps.iter().filter_map(|step| Some((step.path.clone(), step.obstacle()?))));
        let possible = || self.steps.iter().filter(|step| step.obstacle().is_none());
        let clears = possible().rev().filter(|step| step.clears()).map(Action::Clear);
        let puts = possible().filter_map(|step| Some(Action::Put(step, step.wanted?)));
        let mut waiting: Vec<_> = clears.chain(puts).collect();
        let mut parked = HashMap::new();
        let mut writer = Writer::new(tx, disk, access, &self.links);
        // A move may have to wait for a directory, and a directory's removal for a move.
        let failed = loop {
            let before = waiting.len();
            let mut failed = Vec::new();
            for action in waiting {
                let (step, result) = match action {
                    Action::Clear(step) => (step, writer.clear(step)),
                    Action::Put(step, wanted) => {
                        let source = step.source.as_ref().map(|source| parked.get(source).unwrap_or(source));
                        (step, writer.put(step, source, &wanted))
                    }
                };
                failed.extend(result.err().map(|obstacle| (action, step, obstacle)));
            }
            let steps = Vec::from_iter(failed.iter().map(|(_, step, _)| *step));
            if failed.is_empty()
                || (failed.len() == before && !park_sources(&steps, writer.disk, &mut parked))
            {
                break failed;
            }
            waiting = failed.into_iter().map(|(action, ..)| action).collect();
        };
        writer.finish(failed.iter().filter_map(|(_, step, _)| step.wanted));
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
        let unmoved = self
            .steps
            .iter()
            .filter(|step| stuck.contains(&step.path))
            .filter_map(|step| step.source.clone());
        let unmoved: Vec<_> = unmoved.filter(|source| !stuck.contains(source)).collect();
        left.extend(unmoved.iter().map(|source| (source.clone(), Obstacle::WouldBeLost)));
        stuck.extend(unmoved);
        let is_parking = |path: &Path| path.as_os_str().as_encoded_bytes().starts_with(PARKED.as_bytes());
        let done = self.steps.iter().filter(|step| !stuck.contains(&step.path) && !is_parking(&step.path));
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
