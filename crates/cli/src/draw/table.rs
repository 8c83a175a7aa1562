//! Rows and columns that fit a width.

use super::Line;

const GAP: usize = 2;
/// A column is not squeezed below this.
const NARROWEST: usize = 12;

/// Lays cells out in columns. The widest columns wrap until all fit.
pub fn table(rows: &[Vec<Line>], width: usize) -> Vec<Line> {
    let widths = column_widths(rows, width);
    rows.iter().flat_map(|row| lay_out(row, &widths)).collect()
}

/// The width of each column.
pub(super) fn column_widths(rows: &[Vec<Line>], width: usize) -> Vec<usize> {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(Line::width).max().unwrap_or(0);
    let wanted = Vec::from_iter((0..count).map(widest));
    let room = width.saturating_sub(GAP * count.saturating_sub(1));
    let capped = |cap: usize| wanted.iter().map(move |wanted| cap.min(*wanted));
    let most = wanted.iter().copied().max().unwrap_or(0).min(room);
    let cap = (NARROWEST..=most).rev().find(|cap| capped(*cap).sum::<usize>() <= room);
    capped(cap.unwrap_or(NARROWEST)).collect()
}

/// One row of a table, on as many lines as its longest cell needs.
pub(super) fn lay_out(row: &[Line], widths: &[usize]) -> Vec<Line> {
    let mut lines = vec![Line::default()];
    let mut start = 0;
    for (cell, width) in row.iter().zip(widths).filter(|(_, width)| **width > 0) {
        let parts = cell.wrap(*width);
        lines.resize(lines.len().max(parts.len()), Line::default());
        for (line, part) in lines.iter_mut().zip(parts).filter(|(_, part)| !part.is_empty()) {
            *line = std::mem::take(line).padded(start).join(&part);
        }
        start += width + GAP;
    }
    lines
}
