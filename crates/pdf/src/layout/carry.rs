//! A table that goes on across pages without repeating its header.
//!
//! By itself, a page with debits alone has no column for credits, and nothing says which of the two it shows. So a
//! table with a header that reaches the foot of a page is carried over. If the next page starts with a table that has
//! no header and stands in the same columns, both are laid out as one.

use super::rows::{Cell, Row};
use super::table_columns::Columns;
use super::tables::share_an_edge;

/// A header has at most this many lines.
const LONGEST_HEADER: usize = 3;
/// Fewer columns are labels with their values.
const FEWEST_COLUMNS: usize = 3;
/// A table that ends above this share of its page is complete.
const FOOT: f64 = 0.7;

/// A table that the next page may go on with, as it stood on the page of its header.
#[derive(Clone)]
pub(crate) struct OpenTable {
    pub(super) rows: Vec<Row>,
    /// How many of them are the header.
    pub(super) header: usize,
    columns: usize,
}

/// What one page takes over and hands on.
pub(crate) struct Carry<'a> {
    /// Gives what the page before has handed on. That may cost laying it out, so it is asked only if needed.
    earlier: Option<&'a dyn Fn() -> Option<OpenTable>>,
    height: f64,
    pub open: Option<OpenTable>,
}

impl<'a> Carry<'a> {
    pub fn new(earlier: &'a dyn Fn() -> Option<OpenTable>, height: f64) -> Self {
        Self { earlier: Some(earlier), height, open: None }
    }

    /// For text that continues nothing.
    pub fn none() -> Self {
        Self { earlier: None, height: f64::INFINITY, open: None }
    }

    /// Takes note of the page's next table, and gives the one that it continues.
    pub(super) fn take(&mut self, rows: &[Row], columns: &Columns) -> Option<OpenTable> {
        let has_number = |row: &Row| row.cells.iter().any(Cell::is_numeric);
        let header = rows.iter().position(has_number)?;
        // The lines at the top and at the foot of each page are no such table.
        if rows.iter().filter(|row| row.cells.len() >= FEWEST_COLUMNS).count() < 2 {
            return None;
        }
        let earlier = self.earlier.take().filter(|_| header == 0).and_then(|earlier| earlier());
        let continued = earlier.filter(|table| table.goes_on_with(rows));
        let has_header = (1..=LONGEST_HEADER).contains(&header) && rows[0].cells.len() >= FEWEST_COLUMNS;
        self.open = match &continued {
            _ if rows[rows.len() - 1].baseline() < FOOT * self.height => None,
            None if has_header => {
                let header = rows[..header].iter().take_while(|row| row.cells.len() > 1).count();
                Some(OpenTable { rows: rows.to_vec(), header, columns: columns.count })
            }
            _ => continued.clone(),
        };
        continued
    }
}

impl OpenTable {
    fn goes_on_with(&self, rows: &[Row]) -> bool {
        let known = Vec::from_iter(self.rows.iter().flat_map(|row| &row.cells));
        let cells = Vec::from_iter(rows.iter().flat_map(|row| &row.cells));
        let aligned =
            cells.iter().filter(|cell| known.iter().any(|other| share_an_edge(cell, other))).count();
        aligned * 3 >= cells.len() * 2 && Columns::of(&[&self.rows[..], rows].concat()).count == self.columns
    }
}
