//! Keeps an undo from removing what may be the only copy of something.
//!
//! A file that a turn seems to have made may be one that it moved, packed or converted.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::{Duration, SystemTime};

use index::Index;

use crate::history::TurnChange;
use crate::state::bytes_of;
use crate::store::Tx;
use crate::{Change, Result, State};

/// File times lag behind the clock by up to a tick.
const TICK: Duration = Duration::from_millis(50);

/// The paths of the `chosen` changes, and of all that renames tie to them. Half a rename cannot be undone.
pub(crate) fn with_other_ends(all: &[TurnChange], chosen: impl Fn(&TurnChange) -> bool) -> HashSet<&Path> {
    let identities =
        |change: &Change| [change.before, change.after].into_iter().flatten().map(State::identity);
    let mut holders: HashMap<_, Vec<&Change>> = HashMap::new();
    for TurnChange { change, .. } in all {
        identities(change).for_each(|identity| holders.entry(identity).or_default().push(change));
    }
    let mut waiting = Vec::from_iter(all.iter().filter(|one| chosen(one)).map(|one| &one.change));
    let mut paths = HashSet::new();
    while let Some(change) = waiting.pop() {
        paths.insert(change.path.as_path());
        waiting.extend(identities(change).filter_map(|identity| holders.remove(&identity)).flatten());
    }
    paths
}

/// Makes undo ask about a turn's new files if they may hold an earlier one that it cannot bring back.
pub(crate) fn doubt_heirs(all: &mut [TurnChange]) {
    let changes = || all.iter().map(|one| &one.change);
    let remaining: HashSet<_> = changes().filter_map(|change| change.after.map(State::identity)).collect();
    let (mut has_vanished, mut sizes) = (false, HashSet::new());
    for change in changes() {
        let is_lost = |before: &State| {
            !before.is_directory() && !before.is_copied() && !remaining.contains(&before.identity())
        };
        if let Some(lost) = change.before.filter(is_lost) {
            // One that was written in place, such as a log, lives on only in a backup of it.
            has_vanished |= change.after.is_none_or(|after| after.inode != lost.inode);
            sizes.insert(lost.size);
        }
    }
    if sizes.is_empty() {
        return;
    }
    let heirs = new_files(changes()).filter(|(_, state)| has_vanished || sizes.contains(&state.size));
    let heirs: HashSet<_> = heirs.map(|(path, _)| path.to_owned()).collect();
    all.iter_mut().for_each(|one| one.mixed |= heirs.contains(&one.change.path));
}

impl Tx<'_> {
    /// Makes undo ask about a command's new files that may have come from where the journal does not look:
    /// all of them if it `wrote_outside`, and else those that were made before it `began`.
    pub fn doubt_arrivals(
        &self,
        call: i64,
        index: &Index,
        began: SystemTime,
        wrote_outside: bool,
    ) -> Result<()> {
        let changes = self.all_changes_of_call(call)?;
        let is_older = |path: &Path| {
            let made = index.root().join(path).symlink_metadata().and_then(|file| file.created());
            made.is_ok_and(|made| made + TICK < began) && index.stamp(path).is_none_or(|stamp| !stamp.linked)
        };
        let known: HashSet<_> = changes.iter().filter_map(|change| Some(change.before?.inode)).collect();
        let is_doubtful =
            |(path, state): &(&Path, State)| wrote_outside || !known.contains(&state.inode) && is_older(path);
        for (path, _) in new_files(changes.iter()).filter(is_doubtful) {
            let sql = "UPDATE turn_changes SET mixed = TRUE
                       WHERE turn = (SELECT turn FROM calls WHERE id = ?) AND path = ?";
            self.run(sql, (call, bytes_of(path)))?;
        }
        Ok(())
    }
}

/// The files where there was none, but for those that were renamed among these changes, or whose directory was.
fn new_files<'a>(
    changes: impl Iterator<Item = &'a Change> + Clone,
) -> impl Iterator<Item = (&'a Path, State)> {
    let earlier: HashSet<_> =
        changes.clone().filter_map(|change| change.before.map(State::identity)).collect();
    let created = changes.filter(|change| change.before.is_none());
    let (renamed, new): (Vec<_>, Vec<_>) = created
        .filter_map(|change| Some((change.path.as_path(), change.after?)))
        .partition(|(_, state)| earlier.contains(&state.identity()));
    let renamed: HashSet<_> = renamed.into_iter().map(|(path, _)| path).collect();
    new.into_iter().filter(move |(path, state)| {
        !state.is_directory() && !path.ancestors().any(|up| renamed.contains(up))
    })
}
