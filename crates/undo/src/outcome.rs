//! What came of an undo or a redo, in words.

use std::collections::BTreeSet;
use std::path::PathBuf;

use catalogue::t;
use journal::{Causes, Direction, Obstacle, Reverted, TurnId, repository_of};
use protocol::undo::{ChangeSet, Restored};

use crate::{names_for_model, shown};

/// The files that the notes name. The rest are counted.
const NAMED: usize = 20;

/// One sentence for each reason to ask, and what can be done.
pub(crate) fn question(causes: &Causes, is_numbered: bool) -> String {
    let first = |paths: &BTreeSet<PathBuf>| paths.first().map(|path| (shown(path), paths.len()));
    let mut sentences = Vec::new();
    if let Some((path, count)) = first(&causes.in_use) {
        sentences.push(t!("undo-conflict-in-use", path = path, count = count));
    }
    if let Some((path, count)) = first(&causes.changed_later) {
        let (turns, numbers) = (causes.later_turns.len(), numbers(causes.later_turns.iter().copied()));
        sentences.push(if is_numbered {
            t!("undo-conflict-later", path = path, count = count, turns = turns, numbers = numbers)
        } else {
            t!("undo-conflict-later-unnumbered", path = path, count = count, turns = turns)
        });
    }
    let (in_git, edited): (BTreeSet<_>, _) =
        causes.edited.iter().cloned().partition(|path| repository_of(path).is_some());
    if !in_git.is_empty() {
        sentences.push(t!("undo-conflict-git"));
    }
    if let Some((path, count)) = first(&edited) {
        sentences.push(t!("undo-conflict-edited", path = path, count = count));
    }
    if let Some((path, count)) = first(&causes.only_copies) {
        sentences.push(t!("undo-conflict-only-copy", path = path, count = count));
    }
    if causes.in_use.is_empty() {
        sentences.push(t!("undo-conflict-reversible"));
    }
    sentences.join(" ")
}

fn numbers(turns: impl Iterator<Item = TurnId>) -> String {
    Vec::from_iter(turns.map(|turn| turn.0.to_string())).join(", ")
}

pub(crate) fn for_model(reverted: &Reverted, direction: Direction, rules: &policy::Rules) -> String {
    let names = names_for_model(&reverted.changes, rules);
    match direction {
        Direction::Undo => {
            format!("The user has undone your changes to: {names}. Do not redo them unless asked.")
        }
        Direction::Redo => format!("The user has brought back the changes to: {names}."),
    }
}

pub(crate) fn report(
    reverted: &Reverted,
    direction: Direction,
    changes: ChangeSet,
    restored: ChangeSet,
    is_numbered: bool,
) -> Restored {
    let note = |(path, obstacle): &(PathBuf, Obstacle)| match obstacle {
        Obstacle::Edited => t!("undo-left-edited", path = shown(path)),
        Obstacle::NoCopy => t!("undo-left-no-copy", path = shown(path)),
        Obstacle::WouldBeLost => t!("undo-left-would-be-lost", path = shown(path)),
        Obstacle::NotEmpty => t!("undo-left-not-empty", path = shown(path)),
        Obstacle::Failed(journal::Error::Full) => t!("undo-left-full", path = shown(path)),
        Obstacle::Failed(error) => t!("undo-left-failed", path = shown(path), cause = error.to_string()),
    };
    let (in_git, left): (Vec<_>, Vec<_>) =
        reverted.left.iter().partition(|(path, _)| repository_of(path).is_some());
    let mut notes = Vec::from_iter(left.iter().copied().take(NAMED).map(note));
    if left.len() > NAMED {
        notes.push(t!("undo-left-more", count = left.len() - NAMED));
    }
    notes.extend(in_git.first().map(|first| match first.1 {
        Obstacle::Edited => t!("undo-git-stays"),
        Obstacle::NoCopy => t!("undo-git-no-commits"),
        _ => note(first),
    }));
    notes.extend(reverted.in_use.iter().take(NAMED).map(|path| t!("undo-still-open", path = shown(path))));
    if !reverted.later.is_empty() {
        let (turns, numbers) = (reverted.later.len(), numbers(reverted.later.iter().map(|turn| turn.id)));
        notes.push(if is_numbered {
            t!("undo-later-too", turns = turns, numbers = numbers)
        } else {
            t!("undo-later-too-unnumbered", turns = turns)
        });
    }
    if reverted.head_moved {
        notes.push(t!("undo-head-moved"));
    }
    let (count, number) = (restored.count, changes.number);
    let summary = match direction {
        _ if !is_numbered => t!("undo-done-unnumbered", count = count),
        Direction::Undo => t!("undo-done", count = count, number = number),
        Direction::Redo => t!("redo-done", count = count, number = number),
    };
    // The user's own files are meant to stay.
    let complete =
        reverted.left.iter().all(|(_, obstacle)| matches!(obstacle, Obstacle::Edited | Obstacle::NotEmpty));
    Restored::Done { changes, restored: Box::new(restored), summary, notes, complete }
}
