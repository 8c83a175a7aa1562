//! Gives back the date of a file whose content a turn has left as it was.
//!
//! A date never makes an undo ask. If the file has been written or dated since, it simply stays as it is: an earlier
//! date could hide that write from a build tool.

use super::{Obstacle, Revert};
use crate::disk::Disk;
use crate::{Change, State};

/// Sets the date if it is still the one that `change` left, and returns what it did.
pub(super) fn restore(revert: &Revert, change: &Change, disk: &mut Disk) -> Result<Option<Change>, Obstacle> {
    let ((Some(expected), Some(wanted)), true) = (revert.ends(change), change.is_redating()) else {
        return Ok(None);
    };
    let Some(now) = disk.stamp(&change.path)?.filter(|now| State::new(now, None).is_identical(&expected))
    else {
        return Ok(None);
    };
    disk.open_file(&change.path, &now)?.set_modified(wanted.date())?;
    Ok(Some(Change { path: change.path.clone(), before: Some(expected), after: Some(wanted) }))
}
