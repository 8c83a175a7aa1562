//! Which files of a git folder undo covers.
//!
//! Git keeps its branches, stash, index and HEAD in plain files, and replaces each in one step. So undo treats them as
//! it does the user's files, but all of one repository together. Objects and remote-tracking branches come back if the
//! turn deleted them, and are never taken away. The reflogs stay, so git can still find a commit that was undone.

use std::path::Path;

use crate::store::Tx;
use crate::{Change, State};

/// What a file in a git folder is to undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// HEAD, a branch, a tag, the stash, or the state of a merge or rebase.
    Reference,
    /// What is staged.
    Index,
    /// It comes back if it was deleted.
    Store,
    Other,
}

impl Part {
    /// Whether the baseline holds every such file.
    pub fn is_state(self) -> bool {
        matches!(self, Self::Reference | Self::Index)
    }

    /// Whether undo takes back this change to such a file. Git makes its directories as it needs them.
    pub fn covers(self, tx: &mut Tx<'_>, change: &Change) -> bool {
        !change.is_directory()
            && match self {
                Self::Reference => true,
                Self::Index => !stage_the_same(tx, change.before, change.after),
                Self::Store => change.after.is_none(),
                Self::Other => false,
            }
    }
}

pub(crate) fn stage_the_same(tx: &mut Tx<'_>, one: Option<State>, other: Option<State>) -> bool {
    let mut read = |state: Option<State>| tx.read_object(&state?.content?).ok();
    read(one).zip(read(other)).is_some_and(|(one, other)| git::stage_the_same(&one, &other))
}

/// The git folder whose branches, stash, index or objects this path belongs to.
pub fn repository_of(path: &Path) -> Option<&Path> {
    part_of(path).filter(|(_, part)| *part != Part::Other).map(|(git, _)| git)
}

/// Whether it is one of the files that say where a repository stands.
pub(crate) fn is_state(path: &Path) -> bool {
    part_of(path).is_some_and(|(_, part)| part.is_state())
}

/// The files and directories that hold a repository's state.
pub(crate) const STATE: &[&str] = &[
    "HEAD",
    "index",
    "packed-refs",
    "refs",
    "reftable",
    "logs/refs/stash",
    "MERGE_HEAD",
    "MERGE_MODE",
    "MERGE_MSG",
    "CHERRY_PICK_HEAD",
    "REVERT_HEAD",
    "REBASE_HEAD",
    "rebase-merge",
    "rebase-apply",
    "sequencer",
];

/// The git folder that a path lies in, and what the path is there.
pub(crate) fn part_of(path: &Path) -> Option<(&Path, Part)> {
    let bytes = path.as_os_str().as_encoded_bytes();
    // Most paths are settled without being taken apart.
    bytes.windows(4).find(|window| window == b".git")?;
    let git = path.ancestors().skip(1).filter(|above| above.ends_with(".git")).last()?;
    let inside = path.strip_prefix(git).ok()?;
    let name = inside.file_name()?.to_string_lossy();
    let is_object = inside.starts_with("objects") && !inside.starts_with("objects/info");
    let part =
        if name.ends_with(".lock") || (is_object && (name.starts_with("tmp_") || name.starts_with('.'))) {
            Part::Other
        } else if is_object || inside.starts_with("refs/remotes") || inside.starts_with("lfs/objects") {
            Part::Store
        } else if inside == Path::new("index") {
            Part::Index
        } else if STATE.iter().any(|state| inside.starts_with(state)) {
            Part::Reference
        } else {
            Part::Other
        };
    Some((git, part))
}
