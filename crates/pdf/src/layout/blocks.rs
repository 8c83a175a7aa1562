//! Blocks of text that merely stand side by side, such as the sender and the recipient of a letter.
//!
//! Read row by row, their lines would be shuffled together. They differ from the columns of a table in that
//! one is drawn after the other, and their baselines have nothing to do with each other.

use std::collections::BTreeMap;
use std::ops::Range;

use super::columns::{APART, crosses, is_drawn_apart, split};
use super::rows::{Cell, Row};

/// Each block has at least this many lines.
const FEWEST_LINES: usize = 3;
/// More rows than this are no letterhead, which bounds the time for the search.
const MOST_ROWS: usize = 40;

/// The first gutter between two blocks, and the rows that it runs through.
pub(super) fn find_gutter(rows: &[Row]) -> Option<(f64, Range<usize>)> {
    // A block may have an empty line in it, or end with one.
    find_in_groups(rows, 2.0 * APART).or_else(|| find_in_groups(rows, APART))
}

fn find_in_groups(rows: &[Row], apart: f64) -> Option<(f64, Range<usize>)> {
    let mut start = 0;
    for group in rows.chunk_by(|above, row| row.distance(above) < apart) {
        let mut starts = BTreeMap::<i64, usize>::new();
        for cell in group.iter().take(MOST_ROWS).flat_map(|row| &row.cells) {
            *starts.entry(cell.left.round() as i64).or_default() += 1;
        }
        for (left, _) in starts.into_iter().filter(|(_, count)| *count >= FEWEST_LINES) {
            let (gutter, mut first) = (left as f64 - 5.0, start);
            for band in group.chunk_by(|above, row| !crosses(above, gutter) && !crosses(row, gutter)) {
                if band.len() <= MOST_ROWS && are_blocks(band, gutter) {
                    return Some((gutter, first..first + band.len()));
                }
                first += band.len();
            }
        }
        start += group.len();
    }
    None
}

fn are_blocks(band: &[Row], gutter: f64) -> bool {
    let (mut left, mut right, mut offsets) = (Vec::new(), Vec::new(), Vec::new());
    for row in band {
        let (before, after) = split(row, gutter);
        left.extend(before.last());
        right.extend(after.first());
        if let (Some(before), Some(after)) = (before.last(), after.first()) {
            offsets.push((after.baseline - before.baseline) / after.size);
        }
    }
    let is_text = |side: &[&Cell]| side.iter().filter(|cell| cell.is_numeric()).count() * 2 < side.len();
    // Values that are printed into a form may all sit a little above or below their labels.
    let alike = |offset: &f64| offsets.iter().filter(|other| (*other - offset).abs() < 0.08).count();
    let (in_step, lines) = (offsets.iter().map(alike).max().unwrap_or(0), left.len().min(right.len()));
    lines >= FEWEST_LINES
        && in_step * 2 <= lines
        && is_text(&left)
        && is_text(&right)
        && is_drawn_apart(&left, &right)
}
