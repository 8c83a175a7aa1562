//! The open folder, as the user looks at it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Asks for a directory's entries, directories first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListDirectory {
    /// Its path from the folder; empty for the folder itself.
    pub path: String,
}

/// A file or directory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Entry {
    /// Its path from the folder.
    pub path: String,
    /// Its name, safe to show.
    pub name: String,
    /// Whether it is a directory.
    pub is_dir: bool,
    /// Whether it is blocked or sensitive.
    pub guarded: bool,
}

/// Asks for the files whose paths match loosely, the best first: for the filter and for `@`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct FindFiles {
    /// What was typed.
    pub query: String,
    /// How many at most.
    pub limit: u32,
}

requests! {
    "list_directory": ListDirectory => Vec<Entry>,
    "find_files": FindFiles => Vec<Entry>,
}
