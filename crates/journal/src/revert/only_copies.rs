//! Keeps an undo from removing what may be the only copy of something.
//!
//! That the journal did not know a file proves nothing. Undo removes one unasked only if all of this holds:
//!
//! 1. It was shown to be absent: the baseline was audited for the turn, or a file tool looked at that very path.
//! 2. It was not moved in: the file system dates it after the turn began, and its call could not reach outside.
//! 3. It cannot be a packed or converted form of a file that the turn deleted and that has no copy.
//!
//! A file that the turn only renamed needs none of this, as undo puts it back under its earlier name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::disk::Disk;
use crate::history::TurnChange;
use crate::state::{path_from, split_paths};
use crate::store::Tx;
use crate::{CallKind, Change, Result, State, TurnId};

/// File times lag behind the clock by up to a tick. In nanoseconds.
const TICK: i64 = 50_000_000;

/// What is known of a turn besides its changes.
struct Evidence {
    /// When the baseline was shown to be complete.
    audited: Option<i64>,
    /// The paths that its file tools named.
    named: HashSet<PathBuf>,
    /// The paths that changed during a call that could write outside the folder.
    possibly_moved_in: HashSet<PathBuf>,
}

impl Evidence {
    fn of(tx: &Tx<'_>, turn: TurnId) -> Result<Self> {
        let audited = tx.one("SELECT audited FROM turns WHERE id = ?", [turn.0], |row| row.get(0))?.flatten();
        let sql = "SELECT paths FROM calls WHERE turn = ? AND kind = ?";
        let named: Vec<Vec<u8>> = tx.all(sql, (turn.0, CallKind::FileTool), |row| row.get(0))?;
        let sql = "SELECT path FROM calls JOIN call_changes ON call = id WHERE turn = ? AND writes_outside";
        let possibly_moved_in = tx.all(sql, [turn.0], |row| row.get(0).map(path_from))?;
        Ok(Self {
            audited,
            named: named.iter().flat_map(|paths| split_paths(paths)).collect(),
            possibly_moved_in: possibly_moved_in.into_iter().collect(),
        })
    }
}

/// The files that undoing all of a turn's `changes` would destroy, and that may be the only copy of something.
pub(crate) fn find(
    tx: &Tx<'_>,
    disk: &mut Disk,
    turn: TurnId,
    changes: &[TurnChange],
) -> Result<HashSet<PathBuf>> {
    let changes = Vec::from_iter(changes.iter().map(|one| &one.change));
    let evidence = Evidence::of(tx, turn)?;
    let earlier_inodes: HashSet<u64> =
        changes.iter().filter_map(|change| Some(change.before?.inode)).collect();
    let unrecoverable = Unrecoverable::among(&changes);
    let mut found = HashSet::new();
    for (change, after) in arrivals(&changes) {
        let (path, is_new) = (&change.path, change.before.is_none());
        let is_doubtful = match evidence.audited {
            None => is_new && !evidence.named.contains(path),
            Some(began) => {
                !earlier_inodes.contains(&after.inode) && is_sole_name_from_before(disk, path, began)
            }
        };
        if is_doubtful
            || evidence.possibly_moved_in.contains(path)
            || (is_new && unrecoverable.may_be_contained_in(&after))
        {
            found.insert(path.clone());
        }
    }
    Ok(found)
}

fn is_sole_name_from_before(disk: &mut Disk, path: &Path, time: i64) -> bool {
    disk.created(path).is_some_and(|created| created + TICK < time)
        && disk.stamp(path).ok().flatten().is_none_or(|stamp| !stamp.linked)
}

/// The files that are at a path where there was none or another, but for those that undo moves back.
fn arrivals<'a>(changes: &[&'a Change]) -> Vec<(&'a Change, State)> {
    let earlier = || changes.iter().filter_map(|change| change.before);
    let known: HashSet<_> = earlier().map(State::identity).collect();
    // The journal does not know what such a directory held, so undo moves it back whole.
    let unlisted: HashSet<_> = earlier().filter(|state| state.generated).map(State::identity).collect();
    let mut moved_whole: Option<&Path> = None;
    let mut arrivals = Vec::new();
    // Sorted by path, so a directory's entries come right after it.
    for &change in changes {
        let Some(after) = change.after else { continue };
        if moved_whole.is_some_and(|directory| change.path.starts_with(directory)) {
            continue;
        }
        let is_written_in_place = change.before.is_some_and(|before| before.inode == after.inode);
        if after.is_directory() {
            moved_whole = unlisted.contains(&after.identity()).then_some(&change.path);
        } else if !known.contains(&after.identity()) && !is_written_in_place {
            arrivals.push((change, after));
        }
    }
    arrivals
}

/// The files that a turn has deleted or overwritten, and that undo cannot bring back.
#[derive(Default)]
struct Unrecoverable {
    is_any_deleted: bool,
    sizes: HashSet<u64>,
}

impl Unrecoverable {
    fn among(changes: &[&Change]) -> Self {
        let remaining: HashSet<_> =
            changes.iter().filter_map(|change| change.after.map(State::identity)).collect();
        let mut lost = Self::default();
        for change in changes {
            if let Some(before) = change.before
                && !before.is_directory()
                && !before.is_copied()
                && !remaining.contains(&before.identity())
            {
                lost.is_any_deleted |= change.after.is_none_or(|after| after.inode != before.inode);
                lost.sizes.insert(before.size);
            }
        }
        lost
    }

    /// A deleted file may live on in any new one. One that was written in place, such as a log, only in a backup.
    fn may_be_contained_in(&self, new: &State) -> bool {
        self.is_any_deleted || self.sizes.contains(&new.size)
    }
}
