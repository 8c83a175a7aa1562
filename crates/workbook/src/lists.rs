//! Finding the list that new rows belong to, so that its totals and charts do not leave them out.

use std::collections::BTreeSet;

use crate::address::{Address, Area};
use crate::editor::Editor;
use crate::grid::Row;
use crate::references::{Kind, copied, tokens};
use crate::{Error, Result};

const TOTALS: [&str; 11] = [
    "SUM",
    "SUBTOTAL",
    "AVERAGE",
    "COUNT",
    "COUNTA",
    "MIN",
    "MAX",
    "MEDIAN",
    "SUMPRODUCT",
    "SUMIF",
    "SUMIFS",
];
/// Under an invoice's total stand tax and terms. More rows than these are a list of their own.
const MOST_ROWS_UNDER_A_LIST: usize = 12;

/// The cells above `address` in its own column that `formula` adds up.
pub fn totalled_area(formula: &str, address: Address) -> Option<Area> {
    let tokens = tokens(formula);
    let is_total = |name: &str| TOTALS.iter().any(|total| total.eq_ignore_ascii_case(name));
    tokens.iter().find(|token| matches!(token.kind, Kind::Function(name) if is_total(name)))?;
    tokens.iter().find_map(|token| match token.kind {
        Kind::Reference(reference) if token.prefix.is_empty() && reference.is_range() => {
            Some(reference.area()).filter(|area| {
                area.bottom < address.row && (area.left..=area.right).contains(&address.column)
            })
        }
        _ => None,
    })
}

pub fn has_typed_value(row: &Row) -> bool {
    row.cells.iter().any(|cell| cell.formula.is_none() && !cell.is_empty())
}

impl Editor<'_> {
    /// The data of the sheet's tables, and the rows that have a total under them.
    fn lists(&self) -> Vec<Area> {
        let tables = self.book.content.tables.iter().filter(|table| table.sheet == self.sheet);
        let mut lists: Vec<Area> = tables.map(|table| table.data()).collect();
        let totalled = self
            .sheet()
            .grid
            .formulas()
            .filter_map(|(address, formula)| totalled_area(&formula.text, address));
        let spans: BTreeSet<(u32, u32)> = totalled.map(|area| (area.bottom, area.top)).collect();
        let mut last_bottom = 0;
        // Totals that end in one row are of one list, whether or not they take in its heading.
        for (bottom, top) in spans.into_iter().rev() {
            if bottom != last_bottom
                && !lists.iter().take(self.book.content.tables.len()).any(|table| table.bottom == bottom)
            {
                lists.push(self.with_used_columns(Area::rows(top, bottom)));
            }
            last_bottom = bottom;
        }
        lists
    }

    fn with_used_columns(&self, rows: Area) -> Area {
        let used = self
            .sheet()
            .grid
            .cells(Area::rows(rows.bottom, rows.bottom))
            .filter(|(_, cell)| !cell.is_empty());
        let used = used.map(|(address, _)| Area::from(address)).reduce(Area::union).unwrap_or(rows);
        Area { left: used.left, right: used.right, ..rows }
    }

    /// The list that rows join if they are inserted at `row`, which is its first or the one after its last.
    pub fn list_next_to(&self, row: u32) -> Option<Area> {
        let lists = self.lists();
        let is_last = |list: &Area| list.bottom + 1 == row;
        let smallest = |found: &dyn Fn(&Area) -> bool| {
            lists.iter().copied().filter(found).min_by_key(|list| list.height())
        };
        smallest(&is_last).or_else(|| smallest(&|list| list.top == row))
    }

    /// The sheet's one list, and the first row after its entries. Rows at its end may be empty still.
    pub fn list_to_append_to(&self) -> Result<(Option<Area>, u32)> {
        let grid = &self.sheet().grid;
        let rows_under = |list: &Area| {
            grid.rows[grid.position(list.bottom + 1)..].iter().filter(|row| !row.is_empty()).count()
        };
        match self.lists().as_slice() {
            [] => {
                let mut used =
                    grid.rows.iter().rev().filter(|row| has_typed_value(row)).map(|row| row.number);
                let last_used = grid.used_area().map_or(0, |area| area.bottom);
                let Some(bottom) = used.next() else { return Ok((None, last_used + 1)) };
                let heading =
                    used.zip((1..bottom).rev()).take_while(|(row, expected)| row == expected).last();
                // Rows under the entries are free only if they hold formulas that were filled down ahead.
                let bottom = if self.is_filled_down(bottom + 1) { bottom } else { last_used };
                let list =
                    heading.map(|(heading, _)| self.with_used_columns(Area::rows(heading + 1, bottom)));
                Ok((list, bottom + 1))
            }
            [list] if rows_under(list) <= MOST_ROWS_UNDER_A_LIST => {
                let last = grid.rows_in(*list).iter().rfind(|row| has_typed_value(row));
                Ok((Some(*list), last.map_or(list.top, |row| row.number + 1)))
            }
            _ => Err(Error::new(
                "the sheet has several lists, so it is unclear where to append; use insert_rows and cells",
            )),
        }
    }

    fn is_filled_down(&self, row: u32) -> bool {
        self.sheet()
            .grid
            .cells(Area::rows(row, row))
            .any(|(address, _)| self.repeated_formula(address).is_some())
    }

    /// The formula at `address`, if it is that of the cell above, filled down.
    pub fn repeated_formula(&self, address: Address) -> Option<&str> {
        let above = Address { row: address.row - 1, ..address };
        let formula = |address| Some(self.sheet().grid.cell(address)?.formula.as_ref()?.text.as_str());
        let own = formula(address)?;
        (copied(formula(above)?, above, address) == own).then_some(own)
    }
}
