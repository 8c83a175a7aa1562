//! What is special about restoring the [state of a repository](crate::git_state).

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Direction, Revert};
use crate::git_state::{Part, part_of};
use crate::history::TurnChange;
use crate::store::Tx;

/// Adds the rest of each repository's state to the paths that stay as they are. Restoring only part of it
/// would leave the repository inconsistent.
pub(super) fn keep_whole(kept: &mut HashSet<PathBuf>, changes: &[TurnChange]) {
    let repositories: HashSet<PathBuf> =
        kept.iter().filter_map(|path| state_in(path)).map(Path::to_owned).collect();
    let paths = changes.iter().map(|one| &one.change.path);
    kept.extend(paths.filter(|path| state_in(path).is_some_and(|git| repositories.contains(git))).cloned());
}

fn state_in(path: &Path) -> Option<&Path> {
    part_of(path).filter(|(_, part)| part.is_state()).map(|(git, _)| git)
}

/// Whether a redo passes over this path. The user may have built on an object that has come back.
pub(super) fn stays_on_redo(revert: &Revert, path: &Path) -> bool {
    revert.direction == Direction::Redo && part_of(path).is_some_and(|(_, part)| part == Part::Store)
}

/// The state of those repositories in which a branch would lead to a commit that git has thrown away since.
pub(super) fn without_commits(
    tx: &mut Tx<'_>,
    folder: &Path,
    revert: &Revert,
    changes: &[TurnChange],
) -> HashSet<PathBuf> {
    let (mut broken, mut refilled) = (HashSet::new(), HashSet::new());
    for change in changes.iter().map(|one| &one.change) {
        let (Some((git, part)), Some(wanted)) = (part_of(&change.path), revert.ends(change).1) else {
            continue;
        };
        if part == Part::Store && change.path.starts_with(git.join("objects")) && wanted.is_copied() {
            refilled.insert(git);
        }
        let names_commits =
            ["HEAD", "refs", "packed-refs"].iter().any(|name| change.path.starts_with(git.join(name)));
        if part == Part::Reference && names_commits {
            let text = wanted.content.and_then(|hash| tx.read_object(&hash).ok()).unwrap_or_default();
            let is_missing = |word: &str| {
                matches!(word.len(), 40 | 64)
                    && word.bytes().all(|byte| byte.is_ascii_hexdigit())
                    && !::git::has_object(&folder.join(git), word)
            };
            if String::from_utf8_lossy(&text)
                .lines()
                .filter_map(|line| line.split(' ').next())
                .any(is_missing)
            {
                broken.insert(change.path.clone());
            }
        }
    }
    broken.retain(|path| state_in(path).is_some_and(|git| !refilled.contains(git)));
    keep_whole(&mut broken, changes);
    broken
}
