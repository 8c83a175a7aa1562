//! Prose in columns, which is read one column after the other.
//!
//! The hard part is to leave tables alone, as tearing one apart would separate each amount from its label.
//! So a gutter counts only if it has running text of about the same width on both sides. Every place where
//! several long lines start is tried as its right edge. The rows that nothing crosses there form bands, and
//! the first band that looks like running text is split. What is above, left, right and below is then
//! searched in the same way.

use std::collections::BTreeMap;
use std::ops::Range;

use super::rows::{Cell, Row};
use super::{Rules, blocks, has_rule_between, scripts};

/// Each column has at least this many long lines.
const FEWEST_LINES: usize = 3;
/// A page is cut into at most about this many parts.
const MOST_PARTS: usize = 40;
/// A row at this distance above or below the columns is a header or a footer.
pub(super) const APART: f64 = 2.6;

/// The parts of a page in the order in which they are read.
pub(super) fn in_reading_order(rows: Vec<Row>, rules: &Rules) -> Vec<Vec<Row>> {
    let (mut parts, mut waiting) = (Vec::new(), vec![rows]);
    while let Some(mut rows) = waiting.pop() {
        let may_split = parts.len() + waiting.len() < MOST_PARTS;
        let Some((gutter, band)) =
            may_split.then(|| find_gutter(&rows, rules).or_else(|| blocks::find_gutter(&rows))).flatten()
        else {
            if !rows.is_empty() {
                parts.push(rows);
            }
            continue;
        };
        let below = rows.split_off(band.end);
        let (mut first, mut second) = (Vec::new(), Vec::new());
        for Row { mut cells } in rows.split_off(band.start) {
            let right = cells.split_off(cells.partition_point(|cell| cell.left < gutter));
            for (side, cells) in [(&mut first, cells), (&mut second, right)] {
                if !cells.is_empty() {
                    side.push(Row { cells });
                }
            }
        }
        if scripts::is_mostly_right_to_left(&String::from_iter(first.iter().map(|row| &*row.cells[0].text))) {
            std::mem::swap(&mut first, &mut second);
        }
        waiting.extend([below, second, first, rows]);
    }
    parts
}

/// Whether this could be a line of running text.
fn is_long(cell: &Cell) -> bool {
    let is_unspaced_script = cell.text.len() >= 3 * cell.text.chars().count() - 6.min(cell.text.len());
    cell.right - cell.left > 8.0 * cell.size
        && (cell.text.matches(' ').count() >= 2 || is_unspaced_script)
        && !cell.is_numeric()
}

fn find_gutter(rows: &[Row], rules: &Rules) -> Option<(f64, Range<usize>)> {
    let long = Vec::from_iter(rows.iter().flat_map(|row| &row.cells).filter(|cell| is_long(cell)));
    let first_end = long.iter().map(|cell| cell.right).min_by(f64::total_cmp)?;
    let mut starts = BTreeMap::<i64, usize>::new();
    for cell in long.iter().filter(|cell| cell.left > first_end) {
        *starts.entry((cell.left / 4.0).floor() as i64).or_default() += 1;
    }
    for (step, _) in starts.into_iter().filter(|(_, count)| *count >= 2) {
        let gutter = step as f64 * 4.0 - 3.0;
        let is_unbroken = |above: &Row, row: &Row| {
            let is_ruled = has_rule_between(&rules.horizontal, above.baseline(), row.baseline(), gutter);
            !crosses(above, gutter) && !crosses(row, gutter) && !is_ruled
        };
        let mut start = 0;
        for band in rows.chunk_by(is_unbroken) {
            let body = without_header_and_footer(band);
            if body.len() >= FEWEST_LINES && is_prose_in_columns(&band[body.clone()], gutter) {
                return Some((gutter, start + body.start..start + body.end));
            }
            start += band.len();
        }
    }
    None
}

fn without_header_and_footer(band: &[Row]) -> Range<usize> {
    let groups = Vec::from_iter(band.chunk_by(|above, row| row.distance(above) < APART));
    let is_margin = |group: &&&[Row]| group.iter().filter(|row| row.cells.iter().any(is_long)).count() < 2;
    let above: usize = groups.iter().take_while(is_margin).map(|group| group.len()).sum();
    let below: usize = groups.iter().rev().take_while(is_margin).map(|group| group.len()).sum();
    above..(band.len() - below).max(above)
}

fn is_prose_in_columns(band: &[Row], gutter: f64) -> bool {
    let (mut left, mut right) = (Side::default(), Side::default());
    for row in band {
        let (before, after) = split(row, gutter);
        left.add(before, before.last());
        right.add(after, after.first());
    }
    if !left.is_prose() || !right.is_prose() || !(0.5..2.0).contains(&(left.width() / right.width())) {
        return false;
    }
    is_drawn_apart(&left.lines, &right.lines) || (left.flows() && right.flows())
}

pub(super) fn crosses(row: &Row, gutter: f64) -> bool {
    split(row, gutter).0.last().is_some_and(|cell| cell.right > gutter)
}

/// The cells that start before the gutter, and the others.
pub(super) fn split(row: &Row, gutter: f64) -> (&[Cell], &[Cell]) {
    row.cells.split_at(row.cells.partition_point(|cell| cell.left < gutter))
}

/// Whether all of one side is drawn before the other. A table is mostly drawn row by row.
pub(super) fn is_drawn_apart(left: &[&Cell], right: &[&Cell]) -> bool {
    let comes_first = |a: &[&Cell], b: &[&Cell]| {
        a.iter().map(|cell| cell.order).max() < b.iter().map(|cell| cell.order).min()
    };
    comes_first(left, right) || comes_first(right, left)
}

/// What stands on one side of a gutter.
#[derive(Default)]
struct Side<'a> {
    /// The long lines next to the gutter.
    lines: Vec<&'a Cell>,
    rows: usize,
    /// How many of those lines have a short cell beside them, as in a table.
    labelled: usize,
}

impl<'a> Side<'a> {
    fn add(&mut self, cells: &'a [Cell], nearest: Option<&'a Cell>) {
        let Some(nearest) = nearest else { return };
        self.rows += 1;
        if is_long(nearest) {
            self.lines.push(nearest);
            self.labelled += usize::from(cells.iter().any(Cell::is_numeric));
        }
    }

    fn is_prose(&self) -> bool {
        let lines = self.lines.len();
        lines >= FEWEST_LINES && lines * 5 >= self.rows * 2 && self.labelled * 8 <= lines
    }

    fn width(&self) -> f64 {
        self.lines.iter().map(|line| line.right - line.left).fold(0.0, f64::max)
    }

    /// Whether sentences go on from line to line, or many lines fill the column.
    fn flows(&self) -> bool {
        let goes_on = |line: &&&Cell| {
            line.text.starts_with(|first: char| first.is_alphabetic() && !first.is_uppercase())
        };
        let width = self.width();
        let full = self.lines.iter().filter(|line| line.right - line.left > 0.85 * width).count();
        self.lines.iter().filter(goes_on).count() * 3 >= self.lines.len()
            || (full >= 8 && full * 5 >= self.rows * 4)
    }
}
