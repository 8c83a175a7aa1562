//! A workbook that is open only to be looked at: for a picture of its sheets, or to check its values.

use ooxml::Package;

use crate::address::{Address, Area};
use crate::book::Book;
use crate::value::{Epoch, Value};
use crate::{Result, calculation, chart};

/// No chart has more.
const MOST_VALUES: usize = 32_000;

pub struct View<'a>(Book<'a>);

pub struct SheetView<'a> {
    pub name: &'a str,
    pub part: &'a str,
    /// Its XML without the rows. It is empty for a sheet that is a chart.
    pub frame: &'a str,
    pub is_hidden: bool,
    grid: &'a crate::grid::Grid,
}

pub struct CellView {
    pub address: Address,
    /// Its place among the workbook's `cellXfs`.
    pub style: u32,
    pub value: Value,
    /// Whether it has a formula without a value.
    pub is_stale: bool,
}

impl<'a> View<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self> {
        Ok(Self(Book::open(Package::open(file)?)?))
    }

    pub fn counts_from_1904(&self) -> bool {
        matches!(self.0.content.epoch, Epoch::Year1904)
    }

    pub fn sheets(&self) -> impl Iterator<Item = SheetView<'_>> {
        self.0.content.sheets.iter().map(|sheet| SheetView {
            name: &sheet.name,
            part: &sheet.part,
            frame: &sheet.frame,
            is_hidden: sheet.is_hidden,
            grid: &sheet.grid,
        })
    }

    /// By the part of their sheet, the formulas whose stored value is not what their cells give.
    pub fn outdated(&self) -> Vec<(&str, Area)> {
        let areas = calculation::outdated_areas(&self.0.content).into_iter();
        areas.map(|(sheet, area)| (self.0.content.sheets[sheet].part.as_str(), area)).collect()
    }

    /// What is in the cells that a chart's `formula` names.
    pub fn values(&self, formula: &str) -> Vec<String> {
        let Some((sheet, area)) = chart::source(&self.0.content, formula, None) else { return Vec::new() };
        let text = |address: Address| match self.0.content.sheets[sheet].grid.cell(address) {
            Some(cell) if matches!(cell.value, Value::Number(_)) => {
                self.0.describe_value(&cell.value, cell.style)
            }
            cell => cell.map(|cell| cell.value.to_string()).unwrap_or_default(),
        };
        area.addresses().take(MOST_VALUES).map(text).collect()
    }
}

impl SheetView<'_> {
    pub fn used_area(&self) -> Option<Area> {
        self.grid.used_area()
    }

    /// In points, if the row states it. A hidden row has none at all.
    pub fn row_height(&self, row: u32) -> Option<f32> {
        let row = self.grid.row(row)?;
        if row.is_hidden { Some(0.0) } else { self.grid.height_of(row) }
    }

    pub fn cells(&self, area: Area) -> impl Iterator<Item = CellView> {
        self.grid.cells(area).map(|(address, cell)| CellView {
            address,
            style: cell.style,
            value: cell.value.clone(),
            is_stale: cell.formula.is_some() && cell.value == Value::Empty,
        })
    }
}
