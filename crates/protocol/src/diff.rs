//! A file's change, line by line.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

/// Past this, the diff is still right, only no longer the shortest.
const PATIENCE: Duration = Duration::from_millis(200);

/// What changes in one file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct FileDiff {
    /// The path as people read it.
    pub path: String,
    /// Where the file was before, if it was moved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub from: Option<String>,
    /// The number of lines added.
    pub added: u32,
    /// The number of lines removed.
    pub removed: u32,
    /// The changed places, each with some lines around it.
    pub hunks: Vec<Hunk>,
}

/// One changed place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Hunk {
    /// Its lines.
    pub lines: Vec<DiffLine>,
}

/// One line of a diff.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DiffLine {
    /// Whether it stays, comes or goes.
    pub kind: LineKind,
    /// Its number before the change, from 1.
    pub old: Option<u32>,
    /// Its number after the change, from 1.
    pub new: Option<u32>,
    /// Its text, without the line end and with invisible characters spelt out.
    pub text: String,
}

/// Whether a line stays, comes or goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    /// It stays.
    Same,
    /// It comes.
    Added,
    /// It goes.
    Removed,
}

impl FileDiff {
    /// The diff between two texts. A file that does not exist counts as empty.
    pub fn between(path: &str, old: &str, new: &str) -> Self {
        // Only a line feed ends a line here, so that a lone carriage return is shown.
        let (old, new) =
            (Vec::from_iter(old.split_inclusive('\n')), Vec::from_iter(new.split_inclusive('\n')));
        let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new);
        let number = |index: Option<usize>| index.and_then(|index| u32::try_from(index + 1).ok());
        let mut file = Self { path: crate::visible_line(path).into_owned(), ..Self::default() };
        for group in diff.grouped_ops(3) {
            let mut lines = Vec::new();
            for change in group.iter().flat_map(|operation| diff.iter_changes(operation)) {
                let kind = match change.tag() {
                    ChangeTag::Equal => LineKind::Same,
                    ChangeTag::Insert => LineKind::Added,
                    ChangeTag::Delete => LineKind::Removed,
                };
                file.added += u32::from(kind == LineKind::Added);
                file.removed += u32::from(kind == LineKind::Removed);
                let line = change.value();
                let text =
                    crate::visible(line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line));
                let (old, new) = (number(change.old_index()), number(change.new_index()));
                lines.push(DiffLine { kind, old, new, text: text.into_owned() });
            }
            file.hunks.push(Hunk { lines });
        }
        file
    }
}
