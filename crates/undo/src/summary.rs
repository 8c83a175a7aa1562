//! The order of a change set and its line of summary: first what could hurt, then edits, moves and new files.

use catalogue::t;
use protocol::undo::{ChangeKind, ChangedFile};

/// What a summary counts a file as, in the order in which it names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Deleted,
    Overwritten,
    Changed,
    Moved,
    Created,
    Git,
    Ignored,
}

impl Group {
    pub fn of(file: &ChangedFile) -> Self {
        match file.kind {
            _ if file.ignored => Self::Ignored,
            _ if file.overwritten => Self::Overwritten,
            ChangeKind::Deleted => Self::Deleted,
            ChangeKind::Changed | ChangeKind::SetAside => Self::Changed,
            ChangeKind::Moved => Self::Moved,
            ChangeKind::Git => Self::Git,
            ChangeKind::Created => Self::Created,
        }
    }
}

/// "15 files deleted, 135 moved", or "2 files changed, 1 created, +12 −4". `files` are sorted by group.
pub(crate) fn summary(files: &[ChangedFile]) -> String {
    let mut parts = Vec::new();
    for group in files.chunk_by(|one, next| Group::of(one) == Group::of(next)) {
        let count = group.len();
        let files = if parts.is_empty() { t!("undo-files", count = count) } else { count.to_string() };
        parts.push(match Group::of(&group[0]) {
            Group::Deleted => t!("undo-summary-deleted", files = files),
            Group::Overwritten => t!("undo-summary-overwritten", files = files),
            Group::Changed => t!("undo-summary-changed", files = files),
            Group::Moved => t!("undo-summary-moved", files = files),
            Group::Created => t!("undo-summary-created", files = files),
            Group::Git => t!("undo-summary-git"),
            Group::Ignored => {
                let deleted = group.iter().filter(|file| file.kind == ChangeKind::Deleted).count();
                t!("undo-summary-ignored", count = count, deleted = deleted)
            }
        });
    }
    if parts.is_empty() {
        parts.push(t!("undo-summary-changed", files = t!("undo-files", count = 0)));
    }
    let (added, removed) = lines(files);
    // Lines say nothing about tidying, where files only go or move.
    let is_written = |file| matches!(Group::of(file), Group::Overwritten | Group::Changed | Group::Created);
    // A document's lines are not counted, and a sum without them would be too low.
    let is_uncounted = |file: &ChangedFile| {
        file.added + file.removed == 0 && documents::has_document_name(file.path.as_ref())
    };
    let is_complete = !files.iter().any(|file| is_written(file) && is_uncounted(file));
    if is_complete && added + removed > 0 && files.iter().any(is_written) {
        parts.push(t!("file-changed", added = added, removed = removed));
    }
    parts.join(", ")
}

/// The lines added and removed in all.
pub(crate) fn lines(files: &[ChangedFile]) -> (u32, u32) {
    files.iter().fold((0, 0), |(added, removed), file| (added + file.added, removed + file.removed))
}
