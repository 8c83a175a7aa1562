//! Rows and columns that fit a width.

use super::{Line, PLAIN};

const GAP: usize = 2;
/// A column is not squeezed below this.
const NARROWEST: usize = 12;

/// Lays cells out in columns. The widest columns wrap until all fit. If they cannot, each row's cells stand below
/// each other.
pub fn table(rows: &[Vec<Line>], width: usize) -> Vec<Line> {
    let Some(widths) = column_widths(rows, width) else {
        let cells = rows.iter().flat_map(|row| row.iter().filter(|cell| !cell.is_empty()).enumerate());
        return cells
            .flat_map(|(column, cell)| Line::spaces(2 * column.min(1)).beside(cell, width))
            .collect();
    };
    rows.iter().flat_map(|row| lay_out(row, &widths)).collect()
}

/// A table that is too wide for columns, as one block for each row, with its heading before each cell.
pub(super) fn records(headings: &[Line], rows: &[Vec<Line>], width: usize) -> Vec<Line> {
    let record = |row: &Vec<Line>| {
        let labelled =
            headings.iter().zip(row).map(|(heading, cell)| heading.clone().and(PLAIN, ": ").join(cell));
        Vec::from_iter(labelled.flat_map(|line| line.wrap(width)))
    };
    Vec::from_iter(rows.iter().map(record)).join(&Line::default())
}

/// The width of each column, if they can be made to fit.
pub(super) fn column_widths(rows: &[Vec<Line>], width: usize) -> Option<Vec<usize>> {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(Line::width).max().unwrap_or(0);
    let wanted = Vec::from_iter((0..count).map(widest));
    let room = width.saturating_sub(GAP * count.saturating_sub(1));
    let capped = |cap: usize| wanted.iter().map(move |wanted| cap.min(*wanted));
    let most = wanted.iter().copied().max().unwrap_or(0).min(room).max(NARROWEST);
    let cap = (NARROWEST..=most).rev().find(|cap| capped(*cap).sum::<usize>() <= room);
    cap.map(|cap| capped(cap).collect())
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
