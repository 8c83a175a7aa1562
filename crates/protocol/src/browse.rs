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

/// Asks for a file's preview. Only files inside the open folder have one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowFile {
    /// Its path from the folder.
    pub path: String,
}

/// A file's preview.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FileView {
    /// Text or code. A long file is cut.
    Text { text: String, cut: bool },
    /// Markdown, also that of a document.
    Markdown { text: String, cut: bool },
    /// The cells of a CSV file.
    Table { rows: Vec<Vec<String>>, cut: bool },
    /// A picture, in base64.
    Image { media_type: String, data: String },
    /// There is nothing to show.
    None { why: String },
}

requests! {
    "list_directory": ListDirectory => Vec<Entry>,
    "find_files": FindFiles => Vec<Entry>,
    "show_file": ShowFile => FileView,
}
