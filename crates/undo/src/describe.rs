//! Changes as front ends and models are shown them.

use std::collections::HashSet;
use std::path::Path;

use catalogue::t;
use index::Kind;
use journal::{CallKind, Change, Journal, State, Turn, TurnChange, UndoStatus, repository_of};
use policy::{Hidden, Rules};
use protocol::undo::{ChangeKind, ChangeSet, ChangedFile, LISTED};
use protocol::{FileDiff, visible_line};

use crate::moves::Moves;
use crate::office_losses::Losses;
use crate::summary::{self, Group};

/// A larger file is treated like a binary one.
const LARGEST_TEXT: u64 = 2 << 20;
/// The diffs of one request read at most this much of documents.
const DOCUMENT_BYTES: u64 = 128 << 20;
/// Past these, a change set counts files and no lines.
const COUNTED_FILES: usize = 2_000;
const COUNTED_BYTES: u64 = 32 << 20;
/// The files that a model is told by name.
const NAMED: usize = 20;

/// A path as people read it.
pub fn shown(path: &Path) -> String {
    let names = Vec::from_iter(path.iter().map(|name| name.to_string_lossy()));
    visible_line(&names.join("/").replacen("//", "/", 1)).into_owned()
}

/// The changes that a person would count: a directory only if nothing below it has changed.
fn leaves<T>(items: &[T], change: impl Fn(&T) -> &Change) -> Vec<&T> {
    let parents: HashSet<_> = items.iter().filter_map(|item| change(item).path.parent()).collect();
    items
        .iter()
        .filter(|item| !(change(item).is_directory() && parents.contains(&*change(item).path)))
        .collect()
}

/// All that a turn has changed, with the list of files cut.
pub fn whole(journal: &Journal, turn: &Turn) -> journal::Result<ChangeSet> {
    uncut(journal, turn).map(cut)
}

/// All that a turn has changed, however many files that is.
pub fn uncut(journal: &Journal, turn: &Turn) -> journal::Result<ChangeSet> {
    change_set(journal, turn, &journal.changes_of_turn(turn.id)?)
}

/// What one call of a turn, or one undo of it, has just changed.
pub fn part_of(
    journal: &Journal,
    turn: &Turn,
    changes: Vec<Change>,
    made_by: CallKind,
) -> journal::Result<ChangeSet> {
    let done = |change| TurnChange { change, undo_status: UndoStatus::Done, made_by, mixed: false };
    change_set(journal, turn, &Vec::from_iter(changes.into_iter().map(done))).map(cut)
}

fn cut(mut changes: ChangeSet) -> ChangeSet {
    changes.files.truncate(LISTED);
    changes
}

/// A change as a person would count it: a move is one, and stands where it arrived.
struct Counted {
    /// The position of the change.
    at: usize,
    /// The position of the change that it was moved from.
    source: Option<usize>,
    /// The change, without an earlier content that has only moved away.
    change: Change,
}

impl Counted {
    fn all(changes: &[&Change]) -> Vec<Self> {
        let moves = Moves::among(changes);
        let mut counted = Vec::new();
        for (at, change) in changes.iter().enumerate() {
            let before = change.before.filter(|_| !moves.has_left[at]);
            if before.is_some() || change.after.is_some() {
                counted.push(Self {
                    at,
                    source: moves.source[at],
                    change: Change { before, ..(*change).clone() },
                });
            }
        }
        counted
    }

    fn only_moved(&self) -> bool {
        self.source.is_some() && self.change.before.is_none()
    }
}

fn change_set(journal: &Journal, turn: &Turn, changes: &[TurnChange]) -> journal::Result<ChangeSet> {
    let (mut leaves, set_aside) = (leaves(changes, |one| &one.change), turn.key.is_none());
    let is_gits = |one: &mut &TurnChange| {
        one.made_by != CallKind::FileTool && repository_of(&one.change.path).is_some()
    };
    let in_git = Vec::from_iter(leaves.extract_if(.., is_gits));
    let counted = Counted::all(&Vec::from_iter(leaves.iter().map(|one| &one.change)));
    let mut ignored = folder::Ignored::in_folder(journal.index().root());
    let mut files = Vec::new();
    for one in &counted {
        let (change, TurnChange { made_by, undo_status, .. }) = (&one.change, leaves[one.at]);
        let undone = *undo_status == UndoStatus::Undone;
        let kind = match (change.before, change.after) {
            _ if set_aside && undone => ChangeKind::SetAside,
            _ if one.source.is_some() => ChangeKind::Moved,
            (None, _) => ChangeKind::Created,
            (_, None) => ChangeKind::Deleted,
            _ => ChangeKind::Changed,
        };
        let has_stayed = |before: State| change.after.is_some_and(|after| after.has_content_of(&before));
        let is_generated = change.before.iter().chain(&change.after).all(|state| state.generated)
            || change.path.iter().any(|name| name == "node_modules" || name == "site-packages");
        let is_ignored = is_generated
            || (change.path.is_relative() && ignored.contains(&change.path, change.is_directory()));
        // A file tool means the very file that it names, and a file that was moved out of sight is the user's.
        let may_fold = *made_by != CallKind::FileTool && !set_aside && one.source.is_none();
        files.push(ChangedFile {
            path: label(change),
            from: one.source.map(|source| label(&leaves[source].change)),
            kind,
            added: 0,
            removed: 0,
            overwritten: one.source.is_some() && change.before.is_some_and(|before| !has_stayed(before)),
            ignored: may_fold && is_ignored,
            by_command: made_by.is_guessed(),
            undone,
            uncovered: change.before.is_some_and(|before| !before.is_copied() && !has_stayed(before)),
        });
    }
    add_line_counts(journal, &counted, &mut files)?;
    files.extend(repositories(&in_git));
    files.sort_by_key(Group::of);

    let (count, (added, removed)) = (files.len() as u32, summary::lines(&files));
    let undone = count > 0 && files.iter().all(|file| file.undone);
    Ok(ChangeSet {
        turn: turn.key.clone().unwrap_or_else(|| turn.id.0.to_string()),
        number: turn.id.0 as u32,
        kept: kept_bytes(changes) as f64,
        time: turn.started as f64,
        summary: if set_aside && undone {
            t!("undo-summary-set-aside", count = count)
        } else {
            let by_commands = changes
                .iter()
                .filter(|one| one.made_by != CallKind::FileTool && one.undo_status != UndoStatus::Undone);
            summary::summary(&files)
                + &Losses::among(journal, by_commands.map(|one| &one.change)).for_summary()
        },
        ignored: files.iter().filter(|file| file.ignored).count() as u32,
        files,
        undone,
        set_aside,
        count,
        added,
        removed,
    })
}

/// One entry for each repository whose branches, stash or index have changed.
fn repositories(in_git: &[&TurnChange]) -> Vec<ChangedFile> {
    let repository = |one: &TurnChange| repository_of(&one.change.path).map(shown).unwrap_or_default();
    let entry = |all: &[&TurnChange]| ChangedFile {
        path: repository(all[0]) + "/",
        from: None,
        kind: ChangeKind::Git,
        added: 0,
        removed: 0,
        overwritten: false,
        ignored: false,
        by_command: all.iter().any(|one| one.made_by.is_guessed()),
        undone: all.iter().all(|one| one.undo_status == UndoStatus::Undone),
        uncovered: false,
    };
    in_git.chunk_by(|one, next| repository(one) == repository(next)).map(entry).collect()
}

/// The size of the files that only the journal still has.
fn kept_bytes(changes: &[TurnChange]) -> u64 {
    let (mut in_folder, mut kept) = (HashSet::new(), Vec::new());
    for TurnChange { change, undo_status, .. } in changes {
        let is_undone = *undo_status == UndoStatus::Undone;
        let (now, other) =
            if is_undone { (change.before, change.after) } else { (change.after, change.before) };
        in_folder.extend(now.map(State::identity));
        kept.extend(other.filter(State::is_copied));
    }
    kept.iter().filter(|state| !in_folder.contains(&state.identity())).map(|state| state.size).sum()
}

/// Counts the lines of the files that are listed with content of their own, and notes where no line has stayed.
fn add_line_counts(journal: &Journal, counted: &[Counted], files: &mut [ChangedFile]) -> journal::Result<()> {
    let written = counted.iter().zip(files).filter(|(one, file)| !one.only_moved() && !file.ignored);
    let (changes, files): (Vec<&Change>, Vec<&mut ChangedFile>) =
        written.map(|(one, file)| (&one.change, file)).unzip();
    if changes.len() > COUNTED_FILES || changes.iter().map(|one| text_size(one)).sum::<u64>() > COUNTED_BYTES
    {
        return Ok(());
    }
    let lines = journal.line_counts(&changes, |change| count_lines(journal, change))?;
    for ((change, file), (added, removed)) in changes.into_iter().zip(files).zip(lines) {
        (file.added, file.removed) = (added, removed);
        // Any edit to a file of one line replaces all of its lines.
        if file.kind == ChangeKind::Changed && removed > 1 {
            let (_, earlier) = count_lines(journal, &Change { after: None, ..change.clone() });
            file.overwritten = removed == earlier;
        }
    }
    Ok(())
}

fn label(change: &Change) -> String {
    shown(&change.path) + if change.is_directory() { "/" } else { "" }
}

/// The diffs of these changes. One that is no text, is too large or has no copy has no hunks, and nor has a move.
pub fn diffs_with_moves(journal: &Journal, changes: &[Change]) -> Vec<FileDiff> {
    let mut leaves = leaves(changes, |change| change);
    leaves.retain(|change| repository_of(&change.path).is_none());
    let mut counted = Counted::all(&leaves);
    counted.sort_by_key(Counted::only_moved);
    diffs_of(journal, &counted, &leaves)
}

/// The same path by path, for a review: a file that was moved to a guarded place shows all that it holds.
pub fn diffs(journal: &Journal, changes: &[Change]) -> Vec<FileDiff> {
    let leaves = leaves(changes, |change| change);
    let alone = |(at, change): (usize, &&Change)| Counted { at, source: None, change: (*change).clone() };
    diffs_of(journal, &Vec::from_iter(leaves.iter().enumerate().map(alone)), &leaves)
}

fn diffs_of(journal: &Journal, counted: &[Counted], leaves: &[&Change]) -> Vec<FileDiff> {
    let (mut bytes, mut document_room) = (0, DOCUMENT_BYTES);
    let diff = |one: &Counted| {
        let from = one.source.map(|source| label(leaves[source]));
        if one.only_moved() {
            return FileDiff { path: label(&one.change), from, ..FileDiff::default() };
        }
        let change = &one.change;
        let texts = document_texts(journal, change, &mut document_room).or_else(|| {
            bytes += text_size(change);
            (bytes <= COUNTED_BYTES).then(|| texts(journal, change)).flatten()
        });
        let (old, new) = texts.unwrap_or_default();
        FileDiff { from, ..FileDiff::between(&label(change), &old, &new) }
    };
    counted.iter().take(LISTED).map(diff).collect()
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

/// The text or the cells of both sides, if they are documents. Their sizes are taken from `room`.
fn document_texts(journal: &Journal, change: &Change, room: &mut u64) -> Option<(String, String)> {
    if !documents::has_document_name(&change.path) {
        return None;
    }
    let mut text = |state: Option<State>| {
        let Some(state) = state else { return Some(String::new()) };
        *room = room.checked_sub(state.size)?;
        let text = documents::text_to_compare(&change.path, &journal.content(&state).ok()??)?;
        *room = room.saturating_sub(text.len() as u64);
        Some(text)
    };
    let (old, new) = (text(change.before)?, text(change.after)?);
    // A long text is fine beside one that is much like it, and too much as a list of its own lines.
    (old.len().abs_diff(new.len()) as u64 <= LARGEST_TEXT).then_some((old, new))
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
    let mut all = leaves(changes, |change| change);
    let has_git = all.extract_if(.., |change| repository_of(&change.path).is_some()).count() > 0;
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
    if has_git {
        names.push("git's branches, stash and index".into());
    }
    names.join(", ")
}
