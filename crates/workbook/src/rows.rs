//! Inserting, deleting and appending rows.

use serde_json::Value as Json;

use crate::address::{Address, Area, LAST_COLUMN, LAST_ROW, parse_row};
use crate::calculation::mark_affected;
use crate::cells::Entry;
use crate::editor::Editor;
use crate::grid::{Cell, Formula, FormulaKind, Row};
use crate::lists::totalled_area;
use crate::references::copied;
use crate::report::MOST_LISTED;
use crate::shift::{Shift, ShiftKind};
use crate::value::Value;
use crate::{Change, Error, Result, Rows};

/// The first row and the number of rows.
fn parse_rows(rows: &Rows) -> Result<(u32, u32)> {
    let text = match rows {
        Rows::One(row) => &row.to_string(),
        Rows::Span(text) => text,
    };
    let (first, last) = text.split_once([':', '-']).unwrap_or((text, text));
    match (parse_row(first.trim()), parse_row(last.trim())) {
        (Some(first), Some(last)) if first <= last => Ok((first, last - first + 1)),
        _ => Err(Error::new(format!("{text:?} is no row such as 5 or rows such as \"5:7\""))),
    }
}

impl Editor<'_> {
    fn shift(&self, kind: ShiftKind, first: u32, count: u32, list: Option<Area>) -> Shift {
        Shift { sheet: self.sheet().name.clone(), first, count, kind, list }
    }

    pub fn delete_rows(&mut self, rows: &Rows) -> Result<()> {
        let (first, count) = parse_rows(rows)?;
        let shift = self.shift(ShiftKind::Delete, first, count, None);
        let cells =
            self.sheet().grid.cells(Area::rows(first, shift.last())).filter(|(_, cell)| !cell.is_empty());
        let change = |(address, cell)| Change {
            cell: Address::to_string(&address),
            before: self.book.describe(cell),
            after: String::new(),
        };
        let cells: Vec<_> = cells.collect();
        let (count, listed) = (cells.len(), cells.into_iter().take(MOST_LISTED).map(change).collect());
        (self.report.deleted, self.report.listing.deleted) = (count, listed);
        self.report.listing.unlisted += count.saturating_sub(MOST_LISTED);
        self.report.deleted_rows = Some((first, shift.last()));
        self.apply(&shift)
    }

    pub fn insert_rows(&mut self, rows: &Rows) -> Result<()> {
        let (first, count) = parse_rows(rows)?;
        let shift = self.shift(ShiftKind::Insert, first, count, self.list_next_to(first));
        self.report.inserted_rows = Some((first, shift.last()));
        self.apply(&shift)?;
        self.fill_table_formulas(Area::rows(first, shift.last()))
    }

    /// Enters `rows` after the entries of the sheet's list, ahead of its totals.
    pub fn append(&mut self, rows: &[Vec<Json>]) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let (list, first) = self.list_to_append_to()?;
        let left =
            list.map(|list| list.left).or(self.sheet().grid.used_area().map(|area| area.left)).unwrap_or(1);
        let left = self.leftmost_heading(list).map_or(left, |heading| heading.min(left));
        let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
        if first as usize + rows.len() - 1 > LAST_ROW as usize
            || left as usize + widest > LAST_COLUMN as usize + 1
        {
            return Err(Error::new("the rows do not fit on the sheet"));
        }
        let (mut entries, last) = (Vec::new(), first + rows.len() as u32 - 1);
        for (row, items) in (first..).zip(rows) {
            for (column, json) in (left..).zip(items).filter(|(_, json)| !json.is_null()) {
                let address = Address { row, column };
                let entry = Entry::parse(json, self.book.content.epoch)
                    .map_err(|error| Error::new(format!("{address}: {error}")))?;
                entries.push((address, entry));
            }
        }
        // A total among the new rows ends the list.
        let is_total = |(address, entry): &&(Address, Entry)| {
            entry.formula.as_ref().is_some_and(|text| totalled_area(text, *address).is_some())
        };
        let end_of_list = entries.iter().find(is_total).map_or(last + 1, |(address, _)| address.row);
        let first_new = list.map_or(first, |list| list.bottom + 1);
        self.make_room(first_new, end_of_list, list)?;
        self.make_room(first_new.max(end_of_list), last + 1, None)?;

        let layout = self.layout()?;
        for (address, entry) in &entries {
            self.enter(*address, entry, &layout)?;
        }
        if first < end_of_list {
            self.fill_table_formulas(Area::rows(first, end_of_list - 1))?;
            self.fill_from(first - 1, Area::rows(first, end_of_list - 1))?;
        }
        self.report.appended_rows = Some((first, last));
        Ok(())
    }

    /// Where the heading of a list that is no table starts, as the list's last row may begin with a gap.
    fn leftmost_heading(&self, list: Option<Area>) -> Option<u32> {
        let list = list.filter(|list| {
            self.book.content.tables.iter().all(|table| table.sheet != self.sheet || table.data() != *list)
        })?;
        let used = self
            .sheet()
            .grid
            .cells(Area::rows(list.top - 1, list.bottom))
            .filter(|(_, cell)| !cell.is_empty());
        used.map(|(address, _)| address.column).min()
    }

    /// Makes the rows from `first` up to `end` free, by inserting them if anything stands there or below.
    fn make_room(&mut self, first: u32, end: u32, list: Option<Area>) -> Result<()> {
        if first >= end {
            return Ok(());
        }
        let grid = &self.sheet().grid;
        let mut tables = self.book.content.tables.iter();
        let is_free = tables.all(|table| table.sheet != self.sheet || table.area.bottom < first)
            && grid.rows[grid.position(first)..]
                .iter()
                .all(|row| row.is_empty() || list.is_some_and(|_| self.is_prepared(row)));
        self.apply(&self.shift(
            if is_free { ShiftKind::Fill } else { ShiftKind::Insert },
            first,
            end - first,
            list,
        ))
    }

    /// Whether all that `row` holds is formulas that were filled down ahead of its entries.
    fn is_prepared(&self, row: &Row) -> bool {
        let mut used = row.cells.iter().filter(|cell| !cell.is_empty());
        used.all(|cell| self.repeated_formula(Address { row: row.number, column: cell.column }).is_some())
    }

    /// Inserted rows that were given an entry get the formulas of the entries around them.
    pub fn fill_inserted_rows(&mut self) -> Result<()> {
        let Some((first, last)) = self.report.inserted_rows else { return Ok(()) };
        let has_number = |row: &&Row| {
            row.cells.iter().any(|cell| cell.formula.is_none() && matches!(cell.value, Value::Number(_)))
        };
        let entries: Vec<u32> = self
            .sheet()
            .grid
            .rows_in(Area::rows(first, last))
            .iter()
            .filter(has_number)
            .map(|row| row.number)
            .collect();
        for row in entries {
            self.fill_from(first - 1, Area::rows(row, row))?;
            self.fill_from(last + 2, Area::rows(row, row))?;
        }
        Ok(())
    }

    /// Gives the empty cells of `rows` the formulas that `model` has in common with the row above it.
    fn fill_from(&mut self, model: u32, rows: Area) -> Result<()> {
        let above = self.sheet().grid.cells(Area::rows(model, model));
        let formulas: Vec<(Address, String)> = above
            .filter_map(|(address, _)| Some((address, self.repeated_formula(address)?.to_owned())))
            .collect();
        for (from, formula) in formulas {
            self.fill(Area { left: from.column, right: from.column, ..rows }, from, &formula)?;
        }
        Ok(())
    }

    /// Copies `formula`, as it reads in the cell `from`, to the empty cells of `area`.
    pub fn fill(&mut self, area: Area, from: Address, formula: &str) -> Result<()> {
        let layout = self.layout()?;
        for address in area.addresses() {
            if self.sheet().grid.cell(address).is_none_or(|cell| cell.is_empty()) {
                self.enter(address, &Entry::formula(copied(formula, from, address)), &layout)?;
            }
        }
        Ok(())
    }

    fn apply(&mut self, shift: &Shift) -> Result<()> {
        let grid = &self.sheet().grid;
        if let Some(area) = grid
            .filled_areas
            .iter()
            .find(|area| shift.area(**area).is_some_and(|moved| moved.height() != area.height()))
        {
            return Err(Error::new(format!("that would split {area}, which one formula fills")));
        }
        if grid
            .rows
            .iter()
            .any(|row| shift.kind == ShiftKind::Insert && !row.is_empty() && shift.row(row.number).is_none())
        {
            return Err(Error::new("that would push cells off the end of the sheet"));
        }
        let is_what_if =
            |(_, formula): (Address, &Formula)| matches!(formula.kind, FormulaKind::DataTable { .. });
        if shift.kind != ShiftKind::Fill && grid.formulas().any(is_what_if) {
            return Err(Error::new("the sheet has a what-if table, so only Excel can move its rows"));
        }
        let copies_above = shift.kind != ShiftKind::Delete && !self.is_under_heading(shift);
        let model = match shift.kind {
            _ if copies_above => grid.row(shift.first - 1).cloned(),
            ShiftKind::Insert => grid.row(shift.first).cloned(),
            _ => None,
        };
        mark_affected(&mut self.book.content, self.sheet, shift);
        self.move_formulas(shift);
        self.move_rows(shift, model.as_ref());
        self.move_tables(shift)?;
        self.move_attachments(shift, copies_above)?;
        if shift.kind != ShiftKind::Fill {
            (self.changes_locked, self.has_moved_formulas) = (true, true);
            self.sheet_mut().is_changed = true;
        }
        Ok(())
    }

    /// Whether the row above the shift's first is a heading, which new rows are not to look like.
    fn is_under_heading(&self, shift: &Shift) -> bool {
        let is_text =
            |cell: &Cell| cell.is_empty() || (matches!(cell.value, Value::Text(_)) && cell.formula.is_none());
        let first_used = self.sheet().grid.rows.iter().find(|row| !row.is_empty());
        shift.list.is_some_and(|list| list.top == shift.first)
            || first_used.is_some_and(|row| row.number + 1 == shift.first && row.cells.iter().all(is_text))
    }

    fn move_formulas(&mut self, shift: &Shift) {
        for (number, sheet) in self.book.content.sheets.iter_mut().enumerate() {
            let mut split = Vec::new();
            for (address, formula) in sheet.grid.formulas_mut() {
                let home = (number == self.sheet).then_some(address);
                let text = shift.formula(&formula.text, home);
                let moves = home.is_some_and(|home| shift.row(home.row) != Some(home.row));
                let is_rewritten = text != formula.text;
                match &mut formula.kind {
                    FormulaKind::Shared { group, .. } if moves || is_rewritten => split.push(*group),
                    FormulaKind::Array { area, .. } if moves => {
                        *area = shift.area(*area).unwrap_or(*area);
                        formula.is_rewritten = true;
                    }
                    _ => {}
                }
                formula.is_rewritten |= is_rewritten;
                formula.text = text;
            }
            sheet.grid.split_groups.extend(split);
        }
    }

    fn move_rows(&mut self, shift: &Shift, model: Option<&Row>) {
        let grid = &mut self.sheet_mut().grid;
        grid.rows.retain_mut(|row| shift.row(row.number).map(|number| row.number = number).is_some());
        if let Some(model) = model {
            let place = grid.position(shift.first)..grid.position(shift.last() + 1);
            let mut present = grid.rows.drain(place.clone()).collect::<Vec<Row>>().into_iter().peekable();
            let row = |number: u32| {
                present.next_if(|row| row.number == number).unwrap_or_else(|| model.blank_copy(number))
            };
            grid.rows.splice(place.start..place.start, (shift.first..=shift.last()).map(row));
        }
        grid.find_filled_areas();
    }
}
