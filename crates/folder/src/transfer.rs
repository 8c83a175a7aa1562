//! Moving or copying several things, all or none.
//!
//! No file system does that in one step. So everything is checked first, each step is noted, and after a failure
//! the steps are taken back in reverse. A source whose place another is to take is first parked under an unused
//! name, which makes chains and swaps work in any order.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use crate::handle::Missing;
use crate::kind::Kind;
use crate::target::Target;
use crate::writable::Writable;

/// Why a transfer failed.
#[derive(Debug)]
pub struct TransferError {
    /// The position of the pair that failed.
    pub position: usize,
    /// What went wrong.
    pub error: io::Error,
    /// Where things lie that could not be taken back. If there are none, nothing has changed.
    pub stranded: Vec<PathBuf>,
}

/// Moves each first to its second, whose missing parents are created. It never replaces anything.
pub fn move_all(pairs: &[(Writable, Writable)]) -> Result<(), TransferError> {
    let wanted: HashSet<&Path> = pairs.iter().map(|(_, to)| to.path()).collect();
    let mut steps = Steps::default();
    let mut places = Vec::new();
    for (position, (from, _)) in pairs.iter().enumerate() {
        from.check_unchanged().map_err(|error| steps.take_back(position, error))?;
    }
    for (position, (from, to)) in pairs.iter().enumerate() {
        let is_in_the_way = wanted.contains(from.path()) || to.is_respelling_of(from);
        let place = if is_in_the_way { steps.park(from) } else { Ok(Target::clone(from)) };
        places.push(place.map_err(|error| steps.take_back(position, error))?);
    }
    for (position, (from, (_, to))) in places.iter().zip(pairs).enumerate() {
        steps.rename(from, to).map_err(|error| steps.take_back(position, error))?;
    }
    Ok(())
}

/// Copies each first to its second, in the same way.
pub fn copy_all(pairs: &[(Target, Writable)]) -> Result<(), TransferError> {
    let mut steps = Steps::default();
    for (position, (from, to)) in pairs.iter().enumerate() {
        steps.copy(from, to).map_err(|error| steps.take_back(position, error))?;
    }
    Ok(())
}

#[derive(Default)]
struct Steps(Vec<Step>);

enum Step {
    /// This directory was missing, and may have been made.
    Directory(Target),
    Moved {
        from: Box<Target>,
        to: Target,
    },
    Copied(Target),
}

impl Steps {
    fn park(&mut self, from: &Target) -> io::Result<Target> {
        let name = format!("snotra-moving-{:016x}", RandomState::new().hash_one(()));
        let parked = from.folder().at(from.path().with_file_name(name))?;
        self.rename(from, &parked).map(|()| parked)
    }

    fn rename(&mut self, from: &Target, to: &Target) -> io::Result<()> {
        self.note_missing_parents(to)?;
        rename(from, to)?;
        self.0.push(Step::Moved { from: Box::new(from.clone()), to: to.clone() });
        Ok(())
    }

    fn copy(&mut self, from: &Target, to: &Target) -> io::Result<()> {
        self.note_missing_parents(to)?;
        let ((dir, name), (new_dir, new_name)) = (from.unchanged()?, to.parent(Missing::Create)?);
        dir.copy_new(name, &new_dir, new_name)?;
        self.0.push(Step::Copied(to.clone()));
        Ok(())
    }

    fn note_missing_parents(&mut self, to: &Target) -> io::Result<()> {
        let outermost = self.0.len();
        for path in to.path().ancestors().skip(1) {
            let parent = to.folder().at(path)?;
            if parent.kind() != Kind::Missing {
                break;
            }
            self.0.insert(outermost, Step::Directory(parent));
        }
        Ok(())
    }

    fn take_back(&mut self, position: usize, error: io::Error) -> TransferError {
        let mut stranded = Vec::new();
        while let Some(step) = self.0.pop() {
            let (taken_back, place) = match step {
                Step::Moved { from, to } => (rename(&to, &from), to),
                Step::Copied(to) => {
                    (to.parent(Missing::Fail).and_then(|(dir, name)| dir.remove_all(name)), to)
                }
                Step::Directory(made) => {
                    // It may never have been made, or somebody has put a file of their own in it.
                    let _ = made.parent(Missing::Fail).and_then(|(dir, name)| dir.0.remove_dir(name));
                    continue;
                }
            };
            if taken_back.is_err() {
                stranded.push(place.path().to_owned());
            }
        }
        TransferError { position, error, stranded }
    }
}

fn rename(from: &Target, to: &Target) -> io::Result<()> {
    let ((dir, name), (new_dir, new_name)) = (from.parent(Missing::Fail)?, to.parent(Missing::Create)?);
    dir.move_new(name, &new_dir, new_name)
}
