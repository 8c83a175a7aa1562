//! Where rows, areas and references are after rows have been inserted or deleted.

use crate::address::{Address, Area, LAST_ROW};
use crate::book::is_same_name;
use crate::references::{Kind, rewrite};

#[derive(Clone)]
pub struct Shift {
    /// The name of the sheet whose rows change.
    pub sheet: String,
    pub first: u32,
    pub count: u32,
    pub kind: ShiftKind,
    /// The data of a list that the new rows join at its start or end. Ranges over all of it take them in.
    pub list: Option<Area>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ShiftKind {
    Insert,
    Delete,
    /// Empty rows join a list, and nothing moves.
    Fill,
}

impl Shift {
    pub fn last(&self) -> u32 {
        self.first + self.count - 1
    }

    /// `None` for a row that is gone.
    pub fn row(&self, row: u32) -> Option<u32> {
        match self.kind {
            _ if row < self.first => Some(row),
            ShiftKind::Fill => Some(row),
            ShiftKind::Insert => Some(row + self.count).filter(|row| *row <= LAST_ROW),
            ShiftKind::Delete => (row > self.last()).then(|| row - self.count),
        }
    }

    /// It stretches and shrinks with the rows within it. `None` if all its rows are gone.
    pub fn area(&self, area: Area) -> Option<Area> {
        let (top, bottom) = match self.kind {
            _ if area.height() == LAST_ROW => (area.top, area.bottom),
            ShiftKind::Delete => {
                (self.row(area.top).unwrap_or(self.first), self.row(area.bottom).unwrap_or(self.first - 1))
            }
            _ => (self.row(area.top)?, self.row(area.bottom).unwrap_or(LAST_ROW)),
        };
        (top <= bottom).then_some(Area { top, bottom, ..area })
    }

    /// Like [`area`](Self::area), but one that spans the list takes in the list's new rows.
    pub fn range(&self, area: Area) -> Option<Area> {
        let moved = self.area(area)?;
        match self.list {
            Some(list) if area.overlaps(list) && area.top <= list.top && area.bottom >= list.bottom => {
                Some(Area { top: moved.top.min(self.first), bottom: moved.bottom.max(self.last()), ..moved })
            }
            _ => Some(moved),
        }
    }

    /// `formula` after the shift. `home` is its cell or its sheet's first, if it stands on the shifted sheet.
    pub fn formula(&self, formula: &str, home: Option<Address>) -> String {
        // A running total spans the list only in the list's last row, and must stay like those above it.
        let is_in_last_row =
            home.zip(self.list).is_some_and(|(home, list)| home.row == list.bottom && list.height() > 1);
        rewrite(formula, |token| {
            let Kind::Reference(reference) = token.kind else { return None };
            if !token.sheet().map_or(home.is_some(), |sheet| is_same_name(&sheet, &self.sheet)) {
                return None;
            }
            let (area, written) = (reference.area(), &formula[token.range.clone()]);
            let is_running = is_in_last_row
                && !written.trim_end_matches(|digit: char| digit.is_ascii_digit()).ends_with('$');
            let moved = if reference.is_range() && !is_running { self.range(area) } else { self.area(area) };
            match moved {
                Some(moved) if moved == area => None,
                Some(moved) => {
                    Some(format!("{}{}", token.prefix, reference.with_rows(moved.top, moved.bottom)))
                }
                None => Some(format!("{}#REF!", token.prefix)),
            }
        })
    }
}
