//! What changes in files.

use catalogue::t;
use protocol::undo::{ChangeKind, ChangeSet, ChangedFile};
use protocol::{FileDiff, LineKind};

use super::{BAD, BOLD, GOOD, Line, PLAIN, QUIET, table};

/// A file's whole diff, under its name. Signs tell the lines apart where there is no colour.
pub fn file(diff: &FileDiff, width: usize) -> Vec<Line> {
    let mut lines =
        Line::new(BOLD, &diff.path).and(PLAIN, "  ").join(&counts(diff.added, diff.removed)).fold(width);
    let all = || diff.hunks.iter().flat_map(|hunk| &hunk.lines);
    let digits = all().filter_map(|line| line.new.max(line.old)).max().unwrap_or(0).to_string().len();
    for (position, hunk) in diff.hunks.iter().enumerate() {
        if position > 0 {
            lines.push(Line::new(QUIET, &format!("{:>digits$}", "⋮")));
        }
        for line in &hunk.lines {
            let (style, sign) = match line.kind {
                LineKind::Same => (PLAIN, "   "),
                LineKind::Added => (GOOD, " + "),
                LineKind::Removed => (BAD, " - "),
            };
            let mut number = line.new.or(line.old).unwrap_or(0).to_string();
            for row in Line::new(style, &line.text).fold(width.saturating_sub(digits + sign.len())) {
                let number = format!("{:>digits$}", std::mem::take(&mut number));
                lines.push(Line::new(QUIET, &number).and(style, sign).join(&row));
            }
        }
    }
    lines
}

/// The files of a change set, one a line, and at most `limit` of them.
pub fn files(changes: &ChangeSet, limit: usize, width: usize) -> Vec<Line> {
    let rows = Vec::from_iter(changes.files.iter().take(limit).map(row));
    let more = (changes.count as usize).saturating_sub(rows.len());
    let mut lines = table(&rows, width.saturating_sub(2));
    lines.extend((more > 0).then(|| Line::new(QUIET, &t!("cli-and-more", count = more))));
    lines.iter().map(|line| Line::spaces(2).join(line)).collect()
}

fn row(file: &ChangedFile) -> Vec<Line> {
    let kind = match file.kind {
        ChangeKind::Created => Some(t!("cli-file-created")),
        ChangeKind::Changed => None,
        ChangeKind::Deleted => Some(t!("cli-file-deleted")),
        ChangeKind::SetAside => Some(t!("cli-file-set-aside")),
    };
    let notes = [
        kind,
        file.by_command.then(|| t!("cli-file-by-command")),
        file.uncovered.then(|| t!("cli-file-uncovered")),
    ];
    let notes = Vec::from_iter(notes.into_iter().flatten()).join(", ");
    vec![Line::plain(&file.path), counts(file.added, file.removed), Line::new(QUIET, &notes)]
}

fn counts(added: u32, removed: u32) -> Line {
    match (added, removed) {
        (0, 0) => Line::default(),
        (_, 0) => Line::new(GOOD, &format!("+{added}")),
        (0, _) => Line::new(BAD, &format!("−{removed}")),
        _ => Line::new(GOOD, &format!("+{added} ")).and(BAD, &format!("−{removed}")),
    }
}
