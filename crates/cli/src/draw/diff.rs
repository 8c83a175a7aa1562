//! What changes in files.

use catalogue::t;
use protocol::undo::{ChangeKind, ChangeSet, ChangedFile};
use protocol::{FileDiff, LineKind};

use super::{BAD, BOLD, GOOD, Line, PLAIN, QUIET, table};

/// A file's whole diff, under its name. Signs tell the lines apart where there is no colour.
pub fn file(diff: &FileDiff, width: usize) -> Vec<Line> {
    let mut lines = Line::new(BOLD, &name(diff.from.as_deref(), &diff.path))
        .and(PLAIN, "  ")
        .join(&counts(diff.added, diff.removed))
        .fold(width);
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

/// The first `limit` files of a change set, one a line, and the way to the rest. Ignored files count as the rest.
pub fn files(changes: &ChangeSet, limit: usize, width: usize) -> Vec<Line> {
    let rows = Vec::from_iter(changes.files.iter().filter(|file| !file.ignored).take(limit).map(row));
    let more = (changes.count as usize).saturating_sub(rows.len());
    let mut lines = table(&rows, width.saturating_sub(2));
    if more > 0 {
        let rest = t!("undo-more-files", count = more, number = changes.number);
        lines.extend(Line::new(QUIET, &rest).wrap(width.saturating_sub(2)));
    }
    lines.iter().map(|line| Line::spaces(2).join(line)).collect()
}

/// Every file of a change set, one a line.
pub fn all_files(changes: &ChangeSet, width: usize) -> Vec<Line> {
    table(&Vec::from_iter(changes.files.iter().map(row)), width)
}

fn row(file: &ChangedFile) -> Vec<Line> {
    let kind = match file.kind {
        _ if file.overwritten => Line::new(BAD, &t!("undo-file-overwritten")),
        ChangeKind::Deleted => Line::new(BAD, &t!("cli-file-deleted")),
        ChangeKind::Changed => Line::new(QUIET, &t!("undo-file-changed")),
        ChangeKind::Moved => Line::new(QUIET, &t!("undo-file-moved")),
        ChangeKind::Created => Line::new(QUIET, &t!("cli-file-created")),
        ChangeKind::Git => Line::new(QUIET, &t!("undo-file-git")),
        ChangeKind::SetAside => Line::new(QUIET, &t!("cli-file-set-aside")),
    };
    let notes = [
        file.by_command.then(|| t!("cli-file-by-command")),
        file.uncovered.then(|| t!("cli-file-uncovered")),
    ];
    let notes = Vec::from_iter(notes.into_iter().flatten()).join(", ");
    let name = Line::plain(&name(file.from.as_deref(), &file.path));
    vec![kind, name, counts(file.added, file.removed), Line::new(QUIET, &notes)]
}

fn name(from: Option<&str>, path: &str) -> String {
    from.map_or_else(|| path.to_owned(), |from| format!("{from} → {path}"))
}

fn counts(added: u32, removed: u32) -> Line {
    match (added, removed) {
        (0, 0) => Line::default(),
        (_, 0) => Line::new(GOOD, &format!("+{added}")),
        (0, _) => Line::new(BAD, &format!("−{removed}")),
        _ => Line::new(GOOD, &format!("+{added} ")).and(BAD, &format!("−{removed}")),
    }
}
