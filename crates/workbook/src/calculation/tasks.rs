//! The formulas of a workbook, each with the cells that it reads.
//!
//! Most formulas of a large workbook are filled down a column. Only the first of those is taken apart, and its
//! copies share that.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::corrections;
use super::expand::{Expanded, Read};
use crate::address::{Address, Area};
use crate::book::Content;
use crate::grid::{Cell, Formula, FormulaKind};
use crate::references::FillDown;
use crate::value::Value;

/// A sheet's number and a cell on it.
pub type Place = (usize, Address);

/// One formula to calculate.
#[derive(Clone)]
pub struct Task {
    pub sheet: usize,
    /// The cells that it fills.
    pub area: Area,
    pub kind: FormulaKind,
    pub is_new: bool,
    pub is_affected: bool,
    /// Whether its cell has a value that some program has calculated.
    pub has_value: bool,
    /// As it reads `distance` rows further up.
    pub formula: Arc<Expanded>,
    pub distance: u32,
}

/// The last formula of a column that was taken apart.
struct Original {
    row: u32,
    fill: FillDown,
    expanded: Arc<Expanded>,
}

/// In the order of their places.
pub fn all_tasks(content: &Content) -> Vec<Task> {
    let (mut tasks, mut copy) = (Vec::new(), String::new());
    for (number, sheet) in content.sheets.iter().enumerate() {
        let mut originals: BTreeMap<u32, Original> = BTreeMap::new();
        for (address, cell) in sheet.grid.cells(Area::ALL) {
            let Some(formula) = &cell.formula else { continue };
            let is_ordinary =
                !formula.is_stale && matches!(formula.kind, FormulaKind::Plain | FormulaKind::Shared { .. });
            let original = originals.get(&address.column).filter(|original| {
                is_ordinary
                    && address.row <= original.expanded.last_copy
                    && original.fill.spell(address.row - original.row, &mut copy).is_some()
                    && copy == formula.text
            });
            let (expanded, distance) = match original {
                Some(original) => (original.expanded.clone(), address.row - original.row),
                None => (Arc::new(expand(content, (number, address), formula)), 0),
            };
            if distance == 0 && is_ordinary && expanded.last_copy > address.row {
                let (fill, expanded) = (FillDown::new(&formula.text), expanded.clone());
                originals.insert(address.column, Original { row: address.row, fill, expanded });
            }
            tasks.push(Task {
                sheet: number,
                area: formula.area(address),
                kind: formula.kind,
                is_new: formula.is_new,
                is_affected: formula.is_affected,
                has_value: has_stored_value(content, cell),
                formula: expanded,
                distance,
            });
        }
    }
    tasks
}

fn expand(content: &Content, (sheet, address): Place, formula: &Formula) -> Expanded {
    let mut expanded = Expanded::new(content, sheet, address, &formula.text);
    // Whether such a criterion is an obstacle depends on the cells that it is about.
    if expanded.text.contains("\"<>") {
        expanded.last_copy = 0;
        expanded.obstacle =
            expanded.obstacle.take().or_else(|| corrections::obstacle(content, sheet, &expanded.text));
    }
    for Read { sheet, area, slides } in corrections::approximate_lookups(content, sheet, &expanded.text) {
        if slides {
            expanded.last_copy = 0;
        }
        let used = content.sheets[sheet].grid.cells(area).filter(|(_, cell)| !cell.is_empty());
        if (used.count() as u64) < area.size() {
            expanded.obstacle.get_or_insert_with(|| {
                "an approximate lookup over empty cells cannot be calculated here".into()
            });
        }
    }
    if formula.is_stale {
        expanded.obstacle.get_or_insert_with(|| "it was stale already".into());
    } else if content.rounds_as_shown {
        expanded.obstacle = Some("the workbook rounds values as they are shown".into());
    }
    if matches!(formula.kind, FormulaKind::DataTable { .. }) {
        expanded.reads = vec![Read::whole(sheet)];
        expanded.obstacle = Some("it is a what-if table".into());
    }
    expanded
}

fn has_stored_value(content: &Content, cell: &Cell) -> bool {
    cell.value != Value::Empty && !(content.may_have_placeholders && cell.value == Value::Number(0.0))
}

impl Task {
    pub fn is_array(&self) -> bool {
        matches!(self.kind, FormulaKind::Array { .. })
    }

    pub fn place(&self) -> Place {
        (self.sheet, self.area.first())
    }

    /// By sheet. They may be more than it really reads, but never less.
    pub fn reads(&self) -> impl Iterator<Item = (usize, Area)> {
        self.formula.reads.iter().map(|&Read { sheet, area, slides }| {
            let distance = if slides { self.distance } else { 0 };
            (sheet, Area { top: area.top + distance, bottom: area.bottom + distance, ..area })
        })
    }

    /// What its cells hold, row by row.
    pub fn stored<'c>(&self, content: &'c Content) -> impl Iterator<Item = &'c Value> + use<'c> {
        let grid = &content.sheets[self.sheet].grid;
        self.area.addresses().map(|address| grid.cell(address).map_or(&Value::Empty, |cell| &cell.value))
    }
}
