//! Entering values, formulas and styles into cells.

use std::collections::BTreeMap;

use ooxml::{Element, parse};
use serde_json::Value as Json;

use crate::address::{Address, Area, LAST_COLUMN, LAST_ROW};
use crate::book::Book;
use crate::editor::Editor;
use crate::grid::{Cell, FormulaKind};
use crate::references::copied;
use crate::value::{Epoch, Value};
use crate::{Error, Result, new_formula, styles};

const LONGEST_TEXT: usize = 32_767;
/// The most cells that one area of a request may have.
const LARGEST_AREA: u64 = 1 << 20;
/// Excel keeps 15 digits.
const FIRST_ROUNDED_INTEGER: u64 = 1_000_000_000_000_000;

/// What one cell is to get. What is not given stays.
#[derive(Default)]
pub struct Entry {
    value: Option<Value>,
    pub formula: Option<String>,
    is_date: bool,
    format: Option<String>,
    bold: Option<bool>,
}

impl Entry {
    pub fn formula(text: String) -> Self {
        Self { formula: Some(text), ..Self::default() }
    }

    pub fn parse(json: &Json, epoch: Epoch) -> Result<Self> {
        let Json::Object(fields) = json else {
            return Ok(Self { value: Some(plain_value(json)?), ..Self::default() });
        };
        let mut entry = Self::default();
        for (name, field) in fields {
            match (name.as_str(), field) {
                ("value", _) => entry.value = Some(plain_value(field)?),
                ("formula", Json::String(text)) => {
                    entry.formula = Some(text.trim().trim_start_matches('=').into())
                }
                ("date", Json::String(text)) => {
                    let wrong = || {
                        Error::new(format!(
                            "{text:?} is no date that Excel holds; write 2026-03-31, 2026-03-31 14:30 or 14:30"
                        ))
                    };
                    (entry.value, entry.is_date) =
                        (Some(Value::Number(epoch.number(text).ok_or_else(wrong)?)), true);
                }
                ("format", Json::String(code)) => entry.format = Some(code.clone()),
                ("bold", Json::Bool(bold)) => entry.bold = Some(*bold),
                _ => {
                    return Err(Error::new(format!(
                        "a cell takes value, formula (text), date (text), format (text) and bold (true or false), not {name}: {field}"
                    )));
                }
            }
        }
        if ["value", "formula", "date"].iter().filter(|name| fields.contains_key(**name)).count() > 1 {
            return Err(Error::new("a cell takes only one of value, formula and date"));
        }
        Ok(entry)
    }

    fn has_content(&self) -> bool {
        self.value.is_some() || self.formula.is_some()
    }
}

fn plain_value(json: &Json) -> Result<Value> {
    Ok(match json {
        Json::Null => Value::Empty,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::String(text) if text.is_empty() => Value::Empty,
        Json::String(text) if text.encode_utf16().count() <= LONGEST_TEXT => {
            Value::Text(text.as_str().into())
        }
        Json::String(_) => return Err(Error::new(format!("a cell holds at most {LONGEST_TEXT} characters"))),
        Json::Number(number) => {
            let whole = number.as_u64().or(number.as_i64().map(i64::unsigned_abs));
            if whole.is_some_and(|whole| {
                whole >= FIRST_ROUNDED_INTEGER && whole.to_string().trim_end_matches('0').len() > 15
            }) {
                return Err(Error::new(format!(
                    "Excel would round {number} to 15 digits; give it as a string"
                )));
            }
            Value::Number(number.as_f64().unwrap_or_default())
        }
        _ => return Err(Error::new(format!("{json} is no value for a cell"))),
    })
}

/// What the sheet says about cells that may not be stored.
pub struct Layout {
    merged: Vec<Area>,
    /// The first and last column, and their style.
    column_styles: Vec<[u32; 3]>,
}

impl Editor<'_> {
    pub fn layout(&self) -> Result<Layout> {
        let document = parse(&self.sheet().frame)?;
        let root = document.root_element();
        let merged = root.all("mergeCell").into_iter().filter_map(|node| Area::parse(node.attribute("ref")?));
        let columns = root.at(&["cols"]).map(|columns| columns.all("col")).unwrap_or_default();
        let numbers = |node: ooxml::Node| {
            ["min", "max", "style"]
                .map(|name| node.attribute(name).and_then(|text| text.parse().ok()).unwrap_or(0))
        };
        Ok(Layout { merged: merged.collect(), column_styles: columns.into_iter().map(numbers).collect() })
    }

    pub fn set_cells(&mut self, cells: &BTreeMap<String, Json>) -> Result<()> {
        let mut areas = Vec::new();
        for (key, json) in cells {
            let wrong = || {
                Error::new(format!(
                    "{key:?} is no cell such as B2 or area such as A1:D9 of at most {LARGEST_AREA} cells"
                ))
            };
            areas
                .push((Area::parse(key).filter(|area| area.size() <= LARGEST_AREA).ok_or_else(wrong)?, json));
        }
        // Where areas overlap the smaller one wins. Cells are entered from the top, which is quickest.
        areas.sort_by_key(|(area, _)| (std::cmp::Reverse(area.size()), area.first()));
        let layout = self.layout()?;
        for (area, json) in areas {
            if let Json::Array(items) = json {
                self.set_block(area, items, &layout)?;
                continue;
            }
            let mut entry =
                Entry::parse(json, self.book.content.epoch).map_err(|error| at(area.first(), error))?;
            let formula = entry.formula.clone();
            for address in area.addresses() {
                entry.formula = formula.as_ref().map(|text| copied(text, area.first(), address));
                self.enter(address, &entry, &layout)?;
            }
        }
        self.rename_table_columns()
    }

    /// Enters rows from the start of `area`. A flat list is one row, or one column if the area is that.
    fn set_block(&mut self, area: Area, items: &[Json], layout: &Layout) -> Result<()> {
        let rows: Vec<&[Json]> = if items.iter().any(Json::is_array)
            || (area.width() == 1 && area.height() > 1)
        {
            items.iter().map(|row| row.as_array().map_or(std::slice::from_ref(row), Vec::as_slice)).collect()
        } else {
            vec![items]
        };
        let bounds =
            if area.size() == 1 { Area { bottom: LAST_ROW, right: LAST_COLUMN, ..area } } else { area };
        for (row, items) in (area.top..).zip(rows) {
            for (column, json) in (area.left..).zip(items) {
                let address = Address { row, column };
                if !bounds.contains(address) {
                    return Err(Error::new(format!("the rows for {area} do not fit there")));
                }
                let entry =
                    Entry::parse(json, self.book.content.epoch).map_err(|error| at(address, error))?;
                self.enter(address, &entry, layout)?;
            }
        }
        Ok(())
    }

    pub fn enter(&mut self, address: Address, entry: &Entry, layout: &Layout) -> Result<()> {
        self.try_enter(address, entry, layout).map_err(|error| at(address, error))
    }

    fn try_enter(&mut self, address: Address, entry: &Entry, layout: &Layout) -> Result<()> {
        let grid = &self.sheet().grid;
        let of_column =
            layout.column_styles.iter().find(|[first, last, _]| (*first..=*last).contains(&address.column));
        let style = grid
            .row(address.row)
            .and_then(|row| row.style)
            .or(of_column.map(|[.., style]| *style))
            .unwrap_or(0);
        let old = grid.cell(address).cloned().unwrap_or(Cell::blank(address.column, style));
        let is_same = match (&entry.formula, &old.formula) {
            (Some(new), Some(old)) => *new == old.text,
            (None, None) => entry.value.as_ref() == Some(&old.value),
            _ => false,
        };
        let has_content = entry.has_content() && !is_same;
        let base = self.book.styles.get(old.style);
        let format = match (&entry.format, &entry.value) {
            (None, Some(Value::Number(number))) if entry.is_date && !base.shows_date() => {
                Some(date_format(*number))
            }
            // Excel takes a formula for text once it is entered again in a cell that is formatted as text.
            (None, _) if entry.formula.is_some() && base.format == "@" => Some("General"),
            (format, _) => format.as_deref(),
        };
        let style = self.book.derive_style(old.style, format, entry.bold)?;
        if !has_content && style == old.style {
            return Ok(());
        }
        self.changes_locked |= !base.is_unlocked || style != old.style;

        let mut cell = old.clone();
        cell.style = style;
        if has_content {
            self.check_free(address, layout)?;
            let formula = entry
                .formula
                .as_ref()
                .map(|text| new_formula::prepare(&self.book.content, self.sheet, address, text));
            (cell.formula, cell.value) =
                (formula.transpose()?.map(Box::new), entry.value.clone().unwrap_or_default());
            cell.is_changed = true;
            self.has_moved_formulas |= old.formula.is_some() && cell.formula.is_none();
            if let Some(FormulaKind::Shared { group, is_first: true }) =
                old.formula.as_ref().map(|formula| formula.kind)
            {
                self.sheet_mut().grid.split_groups.insert(group);
            }
        }
        *self.sheet_mut().grid.cell_mut(address, style) = cell;
        self.entered.entry(address).or_insert(old);
        Ok(())
    }

    /// Fails for a cell whose content belongs to something larger.
    fn check_free(&self, address: Address, layout: &Layout) -> Result<()> {
        if let Some(area) =
            layout.merged.iter().find(|area| area.contains(address) && area.first() != address)
        {
            return Err(Error::new(format!("it is hidden in the merged cells {area}; use {}", area.first())));
        }
        if let Some(area) = self.sheet().grid.filled_areas.iter().find(|area| area.contains(address)) {
            return Err(Error::new(format!("it is part of {area}, which one formula fills")));
        }
        for table in self.book.content.tables.iter().filter(|table| table.sheet == self.sheet) {
            if table.totals().is_some_and(|totals| totals.contains(address)) {
                return Err(Error::new(format!(
                    "it is in the totals row of the table {}, which only Excel can change",
                    table.name
                )));
            }
        }
        Ok(())
    }
}

fn at(address: Address, error: Error) -> Error {
    Error::new(format!("{address}: {error}"))
}

fn date_format(number: f64) -> &'static str {
    if number < 1.0 {
        styles::TIME
    } else if number.fract() == 0.0 {
        styles::DATE
    } else {
        styles::DATE_AND_TIME
    }
}

impl Book<'_> {
    /// A cell's content on one line. Text that could be taken for something else is in quotes.
    pub fn describe(&self, cell: &Cell) -> String {
        match &cell.formula {
            Some(formula) => format!("={}", formula.text.replace(['\r', '\n'], " ")),
            None => self.describe_value(&cell.value, cell.style),
        }
    }

    pub fn describe_value(&self, value: &Value, style: u32) -> String {
        match value {
            Value::Number(number) if self.styles.get(style).shows_date() => {
                self.content.epoch.text(*number).unwrap_or_else(|| value.to_string())
            }
            Value::Text(text)
                if text.is_empty()
                    || text.starts_with(['=', '#'])
                    || text.contains(char::is_control)
                    || text.parse::<f64>().is_ok() =>
            {
                format!("{text:?}")
            }
            _ => value.to_string(),
        }
    }
}
