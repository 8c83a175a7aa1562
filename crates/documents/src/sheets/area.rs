//! Cells and ranges by their names, such as `B7`, `A1:D20`, `B:C` or `5:9`.

use std::fmt;

use crate::places::column_name;

/// How many columns a sheet can have.
pub(crate) const COLUMNS: u32 = 16_384;

/// A rectangle of cells with both ends in it. Rows count from 1 and columns from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub top: u32,
    pub bottom: u32,
    pub left: u32,
    pub right: u32,
}

impl Area {
    pub const ALL: Self = Self { top: 1, bottom: u32::MAX, left: 0, right: COLUMNS - 1 };

    pub fn cell(row: u32, column: u32) -> Self {
        Self { top: row, bottom: row, left: column, right: column }
    }

    /// An end may lack its row or its column, and then reaches to the sheet's edge.
    pub fn parse(name: &str) -> Option<Self> {
        let Some((start, end)) = name.split_once(':') else {
            let (column, row) = corner(name)?;
            return Some(Self::cell(row?, column?));
        };
        let ((left, top), (right, bottom)) = (corner(start)?, corner(end)?);
        let (top, bottom) = (top.unwrap_or(1), bottom.unwrap_or(u32::MAX));
        let (left, right) = (left.unwrap_or(0), right.unwrap_or(COLUMNS - 1));
        Some(Self {
            top: top.min(bottom),
            bottom: top.max(bottom),
            left: left.min(right),
            right: left.max(right),
        })
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.top <= other.bottom
            && other.top <= self.bottom
            && self.left <= other.right
            && other.left <= self.right
    }
}

/// The column and the row in `$B$7`, `B` or `7`.
fn corner(name: &str) -> Option<(Option<u32>, Option<u32>)> {
    let name = name.trim().trim_start_matches('$');
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
    let digits = digits.trim_start_matches('$');
    if name.is_empty() || letters.len() > 3 || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let column = letters.bytes().fold(0, |column, letter| column * 26 + u32::from(letter & 0x1f));
    let row = if digits.is_empty() { None } else { Some(digits.parse().ok().filter(|&row| row > 0)?) };
    (column <= COLUMNS).then_some((column.checked_sub(1), row))
}

impl fmt::Display for Area {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (left, right) = (column_name(self.left), column_name(self.right));
        match *self {
            Self { top: 1, bottom: u32::MAX, .. } => write!(out, "{left}:{right}"),
            Self { top, bottom: u32::MAX, .. } => write!(out, "{left}{top}:{right}"),
            Self { top, bottom, .. } if top == bottom && left == right => write!(out, "{left}{top}"),
            Self { top, bottom, .. } => write!(out, "{left}{top}:{right}{bottom}"),
        }
    }
}
