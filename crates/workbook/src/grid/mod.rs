//! The rows and cells of one sheet. Each remembers where its XML stood, to be copied if it is unchanged.
//!
//! A sheet can have millions of cells, so they are streamed and never held as an XML tree.

mod read;
mod stream;
mod write;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

pub use stream::{emptied_strings, shared_strings};

use crate::address::{Address, Area};
use crate::value::Value;

#[derive(Clone, Default)]
pub struct Grid {
    /// In order.
    pub rows: Vec<Row>,
    /// The whole part as it was read.
    source: Arc<String>,
    /// The prefix of its elements' names: `x:`, or nothing.
    prefix: String,
    /// What follows the last row.
    tail: Range<usize>,
    /// The groups of shared formulas that no longer hold, and whose cells get a formula each.
    pub split_groups: HashSet<u32>,
    /// The areas of several cells that one formula fills.
    pub filled_areas: Vec<Area>,
}

#[derive(Clone, Default)]
pub struct Row {
    pub number: u32,
    /// In order. A copy of the sheet shares them until they change.
    pub cells: Arc<Vec<Cell>>,
    pub is_hidden: bool,
    /// The style of its cells that are not stored.
    pub style: Option<u32>,
    origin: Option<Origin>,
    /// The start tag that it has, or that a new row takes its height and style from.
    tag: Range<usize>,
}

#[derive(Clone, Default)]
pub struct Cell {
    pub column: u32,
    pub style: u32,
    /// Empty for a formula that is not calculated.
    pub value: Value,
    pub formula: Option<Box<Formula>>,
    /// Whether the value or the formula is no longer what was read.
    pub is_changed: bool,
    /// The number of the shared text that it was read with.
    shared_text: Option<u32>,
    origin: Option<Origin>,
}

/// What an element was when it was read. Its XML runs from `lead`, which takes in the space ahead of it.
#[derive(Clone, Copy)]
struct Origin {
    address: Address,
    style: u32,
    lead: u32,
    start: u32,
    /// Where a cell's content starts, and where a row's last cell ends.
    content: u32,
    end: u32,
}

#[derive(Clone)]
pub struct Formula {
    /// Without `=`. A cell that shares a formula has its own text here all the same.
    pub text: String,
    pub kind: FormulaKind,
    /// Whether this edit has entered it.
    pub is_new: bool,
    /// Whether its text or area is no longer what was read.
    pub is_rewritten: bool,
    /// Whether moved rows may have changed its value.
    pub is_affected: bool,
    /// Whether it has no value, and asks Excel for one.
    pub is_stale: bool,
    /// Its start tag and its whole element.
    source: Option<(Range<usize>, Range<usize>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FormulaKind {
    Plain,
    Shared {
        group: u32,
        is_first: bool,
    },
    /// It fills `area`. If it `spills`, the area follows the size of its result.
    Array {
        area: Area,
        spills: bool,
    },
    /// A what-if table, which only Excel can calculate.
    DataTable {
        area: Area,
    },
}

impl Formula {
    pub fn new(text: String, kind: FormulaKind) -> Self {
        Self {
            text,
            kind,
            is_new: true,
            is_rewritten: true,
            is_affected: false,
            is_stale: false,
            source: None,
        }
    }

    /// The cells that it fills, if it stands at `address`.
    pub fn area(&self, address: Address) -> Area {
        match self.kind {
            FormulaKind::Array { area, .. } | FormulaKind::DataTable { area } => area,
            _ => address.into(),
        }
    }
}

impl Cell {
    pub fn blank(column: u32, style: u32) -> Self {
        Self { column, style, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.value == Value::Empty && self.formula.is_none()
    }

    /// The number of the shared text that it refers to. A changed cell has a text of its own.
    pub fn shared_text(&self) -> Option<usize> {
        self.shared_text.filter(|_| !self.is_changed).map(|number| number as usize)
    }

    /// Where it stood before the edit.
    pub fn original_address(&self) -> Option<Address> {
        self.origin.map(|origin| origin.address)
    }
}

impl Row {
    /// An empty row that looks like this one.
    pub fn blank_copy(&self, number: u32) -> Self {
        let blank = |cell: &Cell| Cell::blank(cell.column, cell.style);
        let cells = self.cells.iter().filter(|cell| cell.style != 0).map(blank).collect();
        let cells = Arc::new(cells);
        Self { number, cells, is_hidden: false, style: self.style, origin: None, tag: self.tag.clone() }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(Cell::is_empty)
    }
}

impl Grid {
    /// The place in `rows` of the first row from `number` on.
    pub fn position(&self, number: u32) -> usize {
        // Most sheets leave out no row.
        let guess = number.wrapping_sub(self.rows.first().map_or(0, |row| row.number)) as usize;
        match self.rows.get(guess) {
            Some(row) if row.number == number => guess,
            _ => self.rows.partition_point(|row| row.number < number),
        }
    }

    pub fn row(&self, number: u32) -> Option<&Row> {
        self.rows.get(self.position(number)).filter(|row| row.number == number)
    }

    /// In points, if the row states it.
    pub fn height_of(&self, row: &Row) -> Option<f32> {
        let (_, height) = self.source[row.tag.clone()].split_once(" ht=")?;
        height.split(['"', '\'']).nth(1)?.parse().ok().filter(|height: &f32| height.is_finite())
    }

    pub fn rows_in(&self, area: Area) -> &[Row] {
        &self.rows[self.position(area.top)..self.position(area.bottom + 1)]
    }

    pub fn cell(&self, address: Address) -> Option<&Cell> {
        let cells = &self.row(address.row)?.cells;
        cells.get(cells.binary_search_by_key(&address.column, |cell| cell.column).ok()?)
    }

    pub fn value(&self, address: Address) -> Value {
        self.cell(address).map(|cell| cell.value.clone()).unwrap_or_default()
    }

    /// The cell at `address`, which is made with `style` if it is not stored.
    pub fn cell_mut(&mut self, address: Address, style: u32) -> &mut Cell {
        let position = self.position(address.row);
        if self.row(address.row).is_none() {
            self.rows.insert(position, Row { number: address.row, ..Row::default() });
        }
        let cells = Arc::make_mut(&mut self.rows[position].cells);
        let position =
            cells.binary_search_by_key(&address.column, |cell| cell.column).unwrap_or_else(|position| {
                cells.insert(position, Cell::blank(address.column, style));
                position
            });
        &mut cells[position]
    }

    pub fn cells(&self, area: Area) -> impl Iterator<Item = (Address, &Cell)> {
        self.rows_in(area).iter().flat_map(move |row| {
            let cells = row.cells.iter().filter(move |cell| (area.left..=area.right).contains(&cell.column));
            cells.map(|cell| (Address { row: row.number, column: cell.column }, cell))
        })
    }

    pub fn formulas(&self) -> impl Iterator<Item = (Address, &Formula)> {
        self.cells(Area::ALL).filter_map(|(address, cell)| Some((address, cell.formula.as_deref()?)))
    }

    pub fn formulas_mut(&mut self) -> impl Iterator<Item = (Address, &mut Formula)> {
        self.rows.iter_mut().flat_map(|Row { number, cells, .. }| {
            let row = *number;
            Arc::make_mut(cells).iter_mut().filter_map(move |cell| {
                Some((Address { row, column: cell.column }, cell.formula.as_deref_mut()?))
            })
        })
    }

    pub fn find_filled_areas(&mut self) {
        let areas = self.formulas().map(|(address, formula)| formula.area(address));
        self.filled_areas = areas.filter(|area| area.size() > 1).collect();
    }

    /// The smallest area that holds every value and formula.
    pub fn used_area(&self) -> Option<Area> {
        let used = self.cells(Area::ALL).filter(|(_, cell)| !cell.is_empty());
        used.map(|(address, _)| Area::from(address)).reduce(Area::union)
    }
}
