//! What turns changed, and taking it back.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::FileDiff;

/// How many files a change set or a diff lists. [`ListChangedFiles`] has the rest.
pub const LISTED: usize = 500;

/// The files that a call or a turn changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ChangeSet {
    /// The turn. Files that were set aside count as a turn of their own.
    pub turn: String,
    /// The turn's number in this folder, for people to type. Requests take it in place of `turn`.
    pub number: u32,
    /// The bytes of the files that only the journal has. [`DiscardSetAside`] frees them.
    pub kept: f64,
    /// When the turn began, in seconds since 1970.
    pub time: f64,
    /// Whether all of it has been undone or set aside.
    pub undone: bool,
    /// Whether these are files that were set aside. [`Redo`] restores them.
    pub set_aside: bool,
    /// The files, in the order of the summary. A long list is cut.
    pub files: Vec<ChangedFile>,
    /// How many files there are in all.
    pub count: u32,
    /// How many of those are ignored or generated. They come last.
    pub ignored: u32,
    /// Lines added, in all.
    pub added: u32,
    /// Lines removed, in all.
    pub removed: u32,
    /// "1 file deleted, 3 changed, 20 moved, +12 −4".
    pub summary: String,
}

/// One file of a change set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ChangedFile {
    /// Its path from the folder. A directory's ends in a slash.
    pub path: String,
    /// Where it was before, if it was moved.
    pub from: Option<String>,
    /// What happened to it.
    pub kind: ChangeKind,
    /// Whether nothing is left of the file that was at this path: another was moved over it, or no line has stayed.
    pub overwritten: bool,
    /// Whether a command changed it where git ignores it or a tool generates it, so that it is not worth a line.
    pub ignored: bool,
    /// Lines added.
    pub added: u32,
    /// Lines removed.
    pub removed: u32,
    /// Whether it "changed while a command ran", so that the user may have been the one.
    pub by_command: bool,
    /// Whether the change has been undone.
    pub undone: bool,
    /// Whether the journal lacks the earlier content, so that undo cannot bring it back.
    pub uncovered: bool,
}

/// What happened to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    /// It is new.
    Created,
    /// Its content, mode or type changed.
    Changed,
    /// It came from another path, which has no entry of its own.
    Moved,
    /// It is gone.
    Deleted,
    /// It is a git folder, and its branches, stash or index changed.
    Git,
    /// Its change was not kept. A redo brings it back.
    SetAside,
}

/// Asks for the open folder's turns that changed files, the latest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListChanges {
    /// Only this chat's.
    #[serde(default)]
    #[ts(optional)]
    pub chat: Option<String>,
}

/// Asks for one turn's change set, with all of its files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListChangedFiles {
    /// The turn. Without one, the last that changed files.
    #[serde(default)]
    #[ts(optional)]
    pub turn: Option<String>,
    /// Where to look for that last turn, if not in the whole folder.
    #[serde(default)]
    #[ts(optional)]
    pub chat: Option<String>,
}

/// Asks for a turn's diffs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowDiff {
    /// The turn. Without one, the last that changed files.
    #[serde(default)]
    #[ts(optional)]
    pub turn: Option<String>,
    /// Where to look for that last turn, if not in the whole folder: another chat may be at work in it.
    #[serde(default)]
    #[ts(optional)]
    pub chat: Option<String>,
    /// Only this file's.
    #[serde(default)]
    #[ts(optional)]
    pub path: Option<String>,
    /// Only what this call of the turn did.
    #[serde(default)]
    #[ts(optional)]
    pub call: Option<String>,
}

/// Takes a turn's changes back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    /// The turn. Without one, the last that changed files.
    #[serde(default)]
    #[ts(optional)]
    pub turn: Option<String>,
    /// Where to look for that last turn, if not in the whole folder: another chat may be at work in it.
    #[serde(default)]
    #[ts(optional)]
    pub chat: Option<String>,
    /// Only this file or directory.
    #[serde(default)]
    #[ts(optional)]
    pub path: Option<String>,
    /// Whether the user has agreed to overwrite later edits.
    #[serde(default)]
    pub overwrite: bool,
    /// Whether to leave files with later edits as they are, and restore the others.
    #[serde(default)]
    #[ts(optional)]
    pub keep_edits: Option<bool>,
    /// Whether to undo the later turns too that have changed the same files.
    #[serde(default)]
    #[ts(optional)]
    pub with_later: Option<bool>,
    /// Whether the reply's sentences do without the numbers of turns, for a front end that shows none.
    #[serde(default)]
    #[ts(optional)]
    pub unnumbered: Option<bool>,
}

/// Brings undone changes back. Without a turn, those that were undone last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Redo(pub Undo);

/// Removes what is kept for a turn from the journal, for good. Nothing else removes files that were set aside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct DiscardSetAside {
    /// The turn that holds them.
    pub turn: String,
}

/// How an undo or redo went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Restored {
    /// The files are restored. The notes say if HEAD has moved, and why any file could not be restored:
    /// then it is not `complete`. `changes` is the turn as it stands now, and `restored` is what this did.
    Done { changes: ChangeSet, restored: Box<ChangeSet>, summary: String, notes: Vec<String>, complete: bool },
    /// A person has to decide about these files, so nothing has changed. Ask, and send the request again with
    /// `overwrite` or `keep_edits`, or with `with_later` if `later` has the numbers of turns that changed them too.
    Conflict { turn: String, paths: Vec<String>, question: String, later: Vec<u32> },
}

requests! {
    "list_changes": ListChanges => Vec<ChangeSet>,
    "list_changed_files": ListChangedFiles => ChangeSet,
    "show_diff": ShowDiff => Vec<FileDiff>,
    "undo": Undo => Restored,
    "redo": Redo => Restored,
    "discard_set_aside": DiscardSetAside => (),
}
