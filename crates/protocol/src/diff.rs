//! A file's change, line by line.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

/// Past this, the diff is still right, only no longer the shortest.
const PATIENCE: Duration = Duration::from_millis(200);
/// How many equal lines before the first change and after the last are compared too. The library needs some room to
/// move a change to where it reads best.
const MARGIN: usize = 50;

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
        let (start, [old, new]) = without_equal_ends(old, new);
        // Only a line feed ends a line here, so that a lone carriage return is shown.
        let [old, new] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
        let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new);
        let number = |index: Option<usize>| index.and_then(|index| u32::try_from(start + index + 1).ok());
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

/// Both texts without the lines that they start and end with alike, but for a margin, and how many are left out at
/// the start. The library would hash every line, though most edits leave nearly all of a long text as it is.
fn without_equal_ends<'t>(old: &'t str, new: &'t str) -> (usize, [&'t str; 2]) {
    fn equal<'t>(one: impl Iterator<Item = &'t [u8]>, other: impl Iterator<Item = &'t [u8]>) -> usize {
        one.zip(other).take_while(|(one, other)| one == other).map(|(bytes, _)| bytes.len()).sum()
    }
    let (one, other) = (old.as_bytes(), new.as_bytes());
    let head = equal(one.chunks(64), other.chunks(64));
    let tail = &one[one.len() - equal(one[head..].rchunks(64), other[head..].rchunks(64))..];
    let start = memchr::memrchr_iter(b'\n', &one[..head]).nth(MARGIN).map_or(0, |end| end + 1);
    let end = memchr::memchr_iter(b'\n', tail).nth(MARGIN).map_or(0, |end| tail.len() - end - 1);
    (memchr::memchr_iter(b'\n', &one[..start]).count(), [old, new].map(|text| &text[start..text.len() - end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_lines_around_a_change_move_only_its_numbers() {
        let lines = |name: &str, count: usize| String::from_iter((0..count).map(|n| format!("{name}{n}\n")));
        for before in (3..2 * MARGIN).chain([1000]) {
            for after in [3, MARGIN, 2 * MARGIN] {
                let text = |middle: &str| lines("ä", before) + middle + &lines("z", after);
                let diff = FileDiff::between("f", &text("old\n"), &text("new\nnewer\n"));
                let [Hunk { lines }] = &diff.hunks[..] else { panic!("{diff:?}") };
                let place =
                    |line: &DiffLine| [line.old, line.new].map(|at| at.map(|at| at as usize - before));
                assert_eq!((diff.removed, diff.added, lines.len()), (1, 2, 9));
                assert_eq!((&*lines[3].text, place(&lines[3])), ("old", [Some(1), None]));
                assert_eq!((&*lines[8].text, place(&lines[8])), ("z2", [Some(4), Some(5)]));
            }
        }
        let (few, more) = ("x\n".repeat(200), "x\n".repeat(201));
        assert_eq!(
            [(&few, &more), (&more, &few), (&few, &few)].map(|(old, new)| {
                let diff = FileDiff::between("f", old, new);
                (diff.removed, diff.added)
            }),
            [(0, 1), (1, 0), (0, 0)]
        );
    }
}
