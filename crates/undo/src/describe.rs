//! Changes as front ends and models are shown them.

use std::collections::HashSet;
use std::path::Path;

use catalogue::t;
use index::Kind;
use journal::{Change, Journal, Standing, State, Turn, TurnChange};
use policy::{Hidden, Rules};
use protocol::undo::{ChangeKind, ChangeSet, ChangedFile};
use protocol::{FileDiff, visible_line};

/// The files that a change set or a diff lists.
const LISTED: usize = 500;
/// A larger file is treated like a binary one.
const LARGEST_TEXT: u64 = 2 << 20;
/// Past these, a change set counts files and no lines.
const COUNTED_FILES: usize = 2_000;
const COUNTED_BYTES: u64 = 32 << 20;
/// The files that a model is told by name.
const NAMED: usize = 20;

/// A path as people read it.
pub fn shown(path: &Path) -> String {
    let names = Vec::from_iter(path.iter().map(|name| name.to_string_lossy()));
    visible_line(&names.join("/")).into_owned()
}

/// The changes that a person would count: a directory only if nothing below it has changed.
fn leaves<T>(items: &[T], change: impl Fn(&T) -> &Change) -> Vec<&T> {
    let parents: HashSet<_> = items.iter().filter_map(|item| change(item).path.parent()).collect();
    items
        .iter()
        .filter(|item| !(change(item).is_directory() && parents.contains(&*change(item).path)))
        .collect()
}

/// All that a turn has changed.
pub fn whole(journal: &Journal, turn: &Turn) -> journal::Result<ChangeSet> {
    change_set(journal, turn, &journal.changes_of_turn(turn.id)?)
}

/// What one call of a turn, or one undo of it, has just changed.
pub fn part_of(
    journal: &Journal,
    turn: &Turn,
    changes: Vec<Change>,
    by_command: bool,
) -> journal::Result<ChangeSet> {
    let done = |change| TurnChange { change, standing: Standing::Done, by_command, mixed: false };
    change_set(journal, turn, &Vec::from_iter(changes.into_iter().map(done)))
}

fn change_set(journal: &Journal, turn: &Turn, changes: &[TurnChange]) -> journal::Result<ChangeSet> {
    let counted = leaves(changes, |one| &one.change);
    let plain = Vec::from_iter(counted.iter().map(|one| &one.change));
    let counts_lines =
        plain.len() <= COUNTED_FILES && plain.iter().map(|one| text_size(one)).sum::<u64>() <= COUNTED_BYTES;
    let lines = match counts_lines {
        true => journal.line_counts(&plain, |change| count_lines(journal, change))?,
        false => Vec::new(),
    };
    let (added, removed) = lines.iter().fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1));
    let (set_aside, count) = (turn.key.is_none(), counted.len() as u32);
    let undone = count > 0 && counted.iter().all(|one| one.standing == Standing::Undone);
    let file = |(at, one): (usize, &&TurnChange)| {
        let (change, (added, removed)) = (&one.change, lines.get(at).copied().unwrap_or_default());
        let undone = one.standing == Standing::Undone;
        let kind = match (change.before, change.after) {
            _ if set_aside && undone => ChangeKind::SetAside,
            (None, _) => ChangeKind::Created,
            (_, None) => ChangeKind::Deleted,
            _ => ChangeKind::Changed,
        };
        let uncovered = is_uncovered(change, changes);
        ChangedFile {
            path: label(change),
            kind,
            added,
            removed,
            by_command: one.by_command,
            undone,
            uncovered,
        }
    };
    Ok(ChangeSet {
        turn: turn.key.clone().unwrap_or_else(|| turn.id.0.to_string()),
        number: turn.id.0 as u32,
        time: turn.started as f64,
        files: counted.iter().enumerate().take(LISTED).map(file).collect(),
        summary: match added + removed {
            _ if set_aside && undone => t!("undo-summary-set-aside", count = count),
            0 => t!("undo-summary", count = count),
            _ => t!("undo-summary-lines", count = count, added = added, removed = removed),
        },
        undone,
        set_aside,
        count,
        added,
        removed,
    })
}

/// Whether the earlier content has no copy and was not just moved either.
fn is_uncovered(change: &Change, all: &[TurnChange]) -> bool {
    change.before.is_some_and(|before| {
        let is_still_there = |after: State| after.is_identical(&before);
        !before.is_copied()
            && !change.after.is_some_and(|after| after.has_content_of(&before))
            && !all.iter().filter_map(|one| one.change.after).any(is_still_there)
    })
}

fn label(change: &Change) -> String {
    shown(&change.path) + if change.is_directory() { "/" } else { "" }
}

/// The diffs of these changes. One that is no text, is too large or has no copy has no hunks.
pub fn diffs(journal: &Journal, changes: &[Change]) -> Vec<FileDiff> {
    let mut bytes = 0;
    let diff = |change: &Change| {
        bytes += text_size(change);
        let texts = (bytes <= COUNTED_BYTES).then(|| texts(journal, change)).flatten();
        let (old, new) = texts.unwrap_or_default();
        FileDiff::between(&label(change), &old, &new)
    };
    leaves(changes, |change| change).into_iter().take(LISTED).map(diff).collect()
}

fn count_lines(journal: &Journal, change: &Change) -> (u32, u32) {
    match texts(journal, change).unwrap_or_default() {
        (old, new) if old.is_empty() || new.is_empty() => {
            (new.lines().count() as u32, old.lines().count() as u32)
        }
        (old, new) => {
            let diff = FileDiff::between("", &old, &new);
            (diff.added, diff.removed)
        }
    }
}

/// The bytes that have to be read to compare the two sides.
fn text_size(change: &Change) -> u64 {
    change
        .before
        .iter()
        .chain(&change.after)
        .map(|state| state.size)
        .filter(|size| *size <= LARGEST_TEXT)
        .sum()
}

/// Both sides as text. A link's text is an arrow and its target.
fn texts(journal: &Journal, change: &Change) -> Option<(String, String)> {
    let text = |state: Option<State>| match state.filter(|state| !state.is_directory()) {
        None => Some(String::new()),
        Some(state) if state.size > LARGEST_TEXT => None,
        Some(state) => {
            let arrow = if state.kind == Kind::Link { "→ " } else { "" };
            Some(format!("{arrow}{}", folder::text::decode(&journal.content(&state).ok()??)?))
        }
    };
    Some((text(change.before)?, text(change.after)?))
}

/// The changed paths for a sentence to the model. Blocked ones are counted and not named.
pub fn names_for_model(changes: &[Change], rules: &Rules) -> String {
    let all = leaves(changes, |change| change);
    let may_be_named = |change: &&&Change| {
        let path = rules.places().folder.join(&change.path);
        rules.protection(&path, change.is_directory()).hidden.is_none_or(|why| why == Hidden::Sensitive)
    };
    let mut names =
        Vec::from_iter(all.iter().filter(may_be_named).take(NAMED).map(|one| format!("{:?}", label(one))));
    match all.len() - names.len() {
        0 => {}
        others => names.push(format!("{others} not named here")),
    }
    names.join(", ")
}
