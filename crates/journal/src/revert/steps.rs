//! Works out what a restore has to do at each path.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Obstacle;
use crate::state::is_unchanged;
use crate::{Error, State};

/// The start of the name that a file has, at the top of the folder, while it makes way for another move.
pub(super) const PARKED: &str = ".snotra-moving-";

/// One path, from what is there to what is wanted.
pub(super) struct Step {
    pub path: PathBuf,
    pub now: Option<State>,
    pub wanted: Option<State>,
    /// Where the very file that is wanted here is now.
    pub source: Option<PathBuf>,
    /// What is here now is another step's source.
    pub moves_away: bool,
    /// What is here now could be copied if the journal's disk had room.
    pub lacks_room: bool,
}

impl Step {
    pub fn new(path: &Path, now: Option<State>, wanted: Option<State>) -> Self {
        Self { path: path.to_owned(), now, wanted, source: None, moves_away: false, lacks_room: false }
    }

    pub fn keeps_content(&self) -> bool {
        self.source.is_none()
            && self.now.zip(self.wanted).is_some_and(|(now, wanted)| now.has_content_of(&wanted))
    }

    /// Whether what is here has to go before the wanted state can come. A file takes the place of
    /// another in one step.
    pub fn clears(&self) -> bool {
        let is_replaceable =
            |now: State| !now.is_directory() && self.wanted.is_some_and(|w| !w.is_directory());
        !self.moves_away && !self.keeps_content() && self.now.is_some_and(|now| !is_replaceable(now))
    }

    pub fn destroys_content(&self) -> bool {
        !self.moves_away && !self.keeps_content() && self.now.is_some_and(|now| !now.is_directory())
    }

    pub fn obstacle(&self) -> Option<Obstacle> {
        if self.source.is_none()
            && !self.keeps_content()
            && self.wanted.is_some_and(|wanted| !wanted.is_copied())
        {
            Some(Obstacle::NoCopy)
        } else if self.destroys_content() && self.now.is_some_and(|now| !now.is_copied()) {
            Some(if self.lacks_room { Obstacle::Failed(Error::Full) } else { Obstacle::WouldBeLost })
        } else {
            None
        }
    }
}

/// Sorts the steps, and turns into moves those that can be. A `parked` file is only ever moved.
pub(super) fn plan(mut steps: Vec<Step>, parked: &[(PathBuf, State)]) -> Vec<Step> {
    steps.extend(parked.iter().map(|(path, state)| Step::new(path, Some(*state), None)));
    steps.sort_by(|a, b| a.path.cmp(&b.path));
    let is_parked = |state: &State| parked.iter().any(|(_, parked)| parked.is_identical(state));
    pair_moves(&mut steps, |_, wanted| wanted.is_linked || !wanted.is_copied() || is_parked(wanted));
    skip_children_of_moved_directories(&mut steps);
    // A file with a copy moves only to a free place, so that few have to wait for each other.
    pair_moves(&mut steps, |step, wanted| !wanted.is_directory() && step.now.is_none());
    // A dependency folder whose files were kept one by one is made again like any other.
    for at in 1..steps.len() {
        let is_refilled = steps[at].wanted.is_some() && steps[at].path.starts_with(&steps[at - 1].path);
        if let Step { path, wanted: Some(wanted), source: None, .. } = &mut steps[at - 1] {
            wanted.generated &= !(is_refilled && index::is_dependency(path, Path::new("")));
        }
    }
    steps.retain(|step| step.moves_away || parked.iter().all(|(path, _)| *path != step.path));
    steps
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
fn skip_children_of_moved_directories(steps: &mut Vec<Step>) {
    let sources: HashMap<PathBuf, PathBuf> =
        steps.iter().filter_map(|step| Some((step.path.clone(), step.source.clone()?))).collect();
    let moved: HashSet<&Path> = sources.values().map(PathBuf::as_path).collect();
    let is_in_moved =
        |path: &Path| !moved.is_empty() && path.ancestors().skip(1).any(|up| moved.contains(up));
    let carried: HashMap<PathBuf, State> = (steps.iter().filter(|step| is_in_moved(&step.path)))
        .filter_map(|step| Some((step.path.clone(), step.now?)))
        .collect();
    steps.retain(|step| {
        let origin = |up: &Path| Some(sources.get(up)?.join(step.path.strip_prefix(up).ok()?));
        let origin = if carried.is_empty() { None } else { step.path.ancestors().skip(1).find_map(origin) };
        let arriving = origin.and_then(|origin| carried.get(&origin));
        let arrives_along = arriving.is_some() && is_unchanged(step.wanted.as_ref(), arriving);
        let is_by_product = step.now.is_some_and(|now| now.generated) && !step.moves_away;
        !(arrives_along || step.wanted.is_none() && (is_by_product || is_in_moved(&step.path)))
    });
}
