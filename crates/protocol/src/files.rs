//! What the user does to files by hand. Paths are from the open folder, and never leave it.
//!
//! What the rules refuse a tool is refused here too. What they would ask about is asked in the system's dialog.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Makes an empty file or directory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CreateFile {
    pub directory: String,
    pub name: String,
    pub is_dir: bool,
}

/// Gives a file or directory another name. It never replaces anything.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RenameFile {
    pub path: String,
    pub name: String,
}

/// Moves a file or directory into another directory. It never replaces anything.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct MoveFile {
    pub path: String,
    pub directory: String,
}

/// Moves a file or directory to the system's trash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TrashFile {
    pub path: String,
}

/// What was done by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct FileChange {
    /// The turn to name in [`Undo`](crate::undo::Undo), if anything has changed.
    pub turn: Option<String>,
    /// Where the files are now.
    pub paths: Vec<String>,
    /// "Moved notes.txt to the trash."
    pub summary: String,
}

/// Saves an edited text. The file keeps its encoding and its line ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SaveFile {
    pub path: String,
    /// With LF for every line end.
    pub text: String,
    /// The version of the preview that was edited.
    pub version: String,
    /// Whether it goes into a new file beside this one, which stays as it is.
    #[serde(default)]
    pub as_copy: bool,
    /// Whether the file becomes UTF-8.
    #[serde(default)]
    pub as_utf8: bool,
}

/// How saving went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Saved {
    /// The file has this version now.
    Done { change: FileChange, version: String },
    /// The file has changed on the disk, and stays as it is.
    Conflict,
    /// Its encoding cannot hold the text, so it stays as it is.
    Unencodable { why: String },
}

/// Opens a file in the system's program for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct OpenFile {
    pub path: String,
}

/// Shows where a file lies, in the system's file manager.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RevealFile {
    pub path: String,
}

requests! {
    "create_file": CreateFile => FileChange,
    "rename_file": RenameFile => FileChange,
    "move_file": MoveFile => FileChange,
    "trash_file": TrashFile => FileChange,
    "save_file": SaveFile => Saved,
    "open_file": OpenFile => (),
    "reveal_file": RevealFile => (),
}
