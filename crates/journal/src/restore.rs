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

use crate::access::Access;
use crate::disk::{Disk, set_mode};
use crate::state::{is_unchanged, path_from};
use crate::store::Tx;
use crate::survey::{Look, Survey, with_ancestors};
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

/// One path, from what is there to what is wanted.
pub(crate) struct Step {
    pub path: PathBuf,
    pub now: Option<State>,
    wanted: Option<State>,
    /// Where the very file that is wanted here is now.
    source: Option<PathBuf>,
    /// What is here now is another step's source.
    moves_away: bool,
}

impl Step {
    pub fn new(path: &Path, now: Option<State>, wanted: Option<State>) -> Self {
        Self { path: path.to_owned(), now, wanted, source: None, moves_away: false }
    }

    fn keeps_content(&self) -> bool {
        self.source.is_none()
            && self.now.zip(self.wanted).is_some_and(|(now, wanted)| now.has_content_of(&wanted))
    }

    /// Whether what is here has to go before the wanted state can come. A file takes the place of
    /// another in one step.
    fn clears(&self) -> bool {
        let is_replaceable =
            |now: State| !now.is_directory() && self.wanted.is_some_and(|w| !w.is_directory());
        !self.moves_away && !self.keeps_content() && self.now.is_some_and(|now| !is_replaceable(now))
    }

    pub fn destroys_content(&self) -> bool {
        !self.moves_away && !self.keeps_content() && self.now.is_some_and(|now| !now.is_directory())
    }

    fn obstacle(&self) -> Option<Obstacle> {
        if self.source.is_none()
            && !self.keeps_content()
            && self.wanted.is_some_and(|wanted| !wanted.is_copied())
        {
            Some(Obstacle::NoCopy)
        } else if self.destroys_content() && self.now.is_some_and(|now| !now.is_copied()) {
            Some(Obstacle::WouldBeLost)
        } else {
            None
        }
    }
}

/// The steps of one undo or redo, by path.
pub(crate) struct Restore(Vec<Step>);

enum Action<'a> {
    Clear(&'a Step),
    Put(&'a Step, State),
}

impl Restore {
    pub fn new(mut steps: Vec<Step>) -> Self {
        steps.retain(|step| !is_unchanged(step.wanted.as_ref(), step.now.as_ref()));
        steps.sort_by(|a, b| a.path.cmp(&b.path));
        pair_moves(&mut steps, |_, wanted| !wanted.is_copied());
        drop_travellers(&mut steps);
        // A file with a copy moves only to a free place, so that no two wait for each other.
        pair_moves(&mut steps, |step, wanted| !wanted.is_directory() && step.now.is_none());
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
        // A move may have to wait for a directory, and a directory's removal for a move.
        let failed = loop {
            let before = waiting.len();
            let mut failed = Vec::new();
            for action in waiting {
                let (step, result) = match action {
                    Action::Clear(step) => (step, clear(step, disk)),
                    Action::Put(step, wanted) => (step, put(step, &wanted, tx, disk, access)),
                };
                failed.extend(result.err().map(|obstacle| (action, step, obstacle)));
            }
            if failed.is_empty() || failed.len() == before {
                break failed;
            }
            waiting = failed.into_iter().map(|(action, ..)| action).collect();
        };
        let mut stuck: HashSet<PathBuf> = left.iter().map(|(path, _)| path.clone()).collect();
        left.extend(failed.into_iter().filter_map(|(_, step, obstacle)| {
            stuck.insert(step.path.clone()).then(|| (step.path.clone(), obstacle))
        }));
        let unmoved =
            self.0.iter().filter(|step| stuck.contains(&step.path)).filter_map(|step| step.source.clone());
        let unmoved: Vec<_> = unmoved.filter(|source| !stuck.contains(source)).collect();
        left.extend(unmoved.iter().map(|source| (source.clone(), Obstacle::WouldBeLost)));
        stuck.extend(unmoved);
        let done = self.0.iter().filter(|step| !stuck.contains(&step.path));
        done.map(|step| Change { path: step.path.clone(), before: step.now, after: step.wanted }).collect()
    }
}

/// Finds, for each wanted state that `may_move`, the path to which that very entry was moved.
fn pair_moves(steps: &mut [Step], may_move: impl Fn(&Step, &State) -> bool) {
    let leaving = steps.iter().enumerate().filter(|(_, step)| !step.keeps_content() && !step.moves_away);
    let mut by_inode: HashMap<u64, usize> =
        leaving.filter_map(|(at, step)| Some((step.now?.inode, at))).collect();
    for to in 0..steps.len() {
        let step = &steps[to];
        let Some(wanted) = step.wanted.filter(|wanted| step.source.is_none() && may_move(step, wanted))
        else {
            continue;
        };
        let Some(&from) = by_inode.get(&wanted.inode) else { continue };
        // Inode numbers are used again, so a directory of unknown age must also have the same name.
        let is_certain = wanted.modified != 0 || steps[from].path.file_name() == steps[to].path.file_name();
        let is_it = |now: State| now.is_identical(&wanted) && now.has_content_of(&wanted);
        if from != to && is_certain && steps[from].now.is_some_and(is_it) {
            by_inode.remove(&wanted.inode);
            steps[to].source = Some(steps[from].path.clone());
            steps[from].moves_away = true;
        }
    }
}

/// Drops the steps that moving a directory does by itself, and those for what tools have left behind.
fn drop_travellers(steps: &mut Vec<Step>) {
    let sources: HashMap<PathBuf, PathBuf> =
        steps.iter().filter_map(|step| Some((step.path.clone(), step.source.clone()?))).collect();
    let moved: HashSet<&Path> = sources.values().map(PathBuf::as_path).collect();
    let is_in_moved = |path: &Path| path.ancestors().skip(1).any(|up| moved.contains(up));
    let carried: HashMap<PathBuf, State> = (steps.iter().filter(|step| is_in_moved(&step.path)))
        .filter_map(|step| Some((step.path.clone(), step.now?)))
        .collect();
    steps.retain(|step| {
        let origin = |up: &Path| Some(sources.get(up)?.join(step.path.strip_prefix(up).ok()?));
        let arriving = step.path.ancestors().skip(1).find_map(origin).and_then(|origin| carried.get(&origin));
        let arrives_along = arriving.is_some() && is_unchanged(step.wanted.as_ref(), arriving);
        let is_by_product = step.now.is_some_and(|now| now.generated) && !step.moves_away;
        !(arrives_along || step.wanted.is_none() && (is_by_product || is_in_moved(&step.path)))
    });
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
    wanted: &State,
    tx: &mut Tx<'_>,
    disk: &mut Disk,
    access: &mut Access<'_>,
) -> std::result::Result<(), Obstacle> {
    let (path, directory) = (&step.path, step.path.parent().unwrap_or(Path::new("")));
    let occupant = step.now.filter(|_| !step.clears() && !step.moves_away);
    if let Some(source) = &step.source {
        create_directory(disk, directory)?;
        expect(disk, source, Some(*wanted))?;
        expect(disk, path, occupant)?;
        disk.rename(source, path)?;
    } else if wanted.is_directory() {
        create_directory(disk, path)?;
    } else if !step.keeps_content() {
        create_directory(disk, directory)?;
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

/// Makes a directory and those that lead to it, unless they exist.
pub(crate) fn create_directory(disk: &mut Disk, deepest: &Path) -> io::Result<()> {
    if disk.directory(deepest).is_ok() {
        return Ok(());
    }
    for directory in with_ancestors([deepest].into_iter()) {
        if disk.stamp(directory)?.is_none_or(|stamp| stamp.kind != Kind::Directory) {
            let (parent, name) = disk.entry(directory)?;
            parent.create_dir(name)?;
        }
    }
    Ok(())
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
