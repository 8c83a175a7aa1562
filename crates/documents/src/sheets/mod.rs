//! Workbooks of every format, as tables, by range or through SQL.
//!
//! Each format is a [`Workbook`] that hands out its sheets row by row, so the start of a large one
//! comes at once. This module writes them as text.

mod area;
pub(crate) mod binary;
mod columns;
pub(crate) mod csv;
mod grid;
mod sql;
mod stale;
mod text;
pub(crate) mod xlsx;

use std::collections::HashSet;
use std::io::Write;
use std::rc::Rc;

use crate::numbers::Format;
use crate::places::column_name;
use crate::{Error, Request, markup};
pub(crate) use area::{Area, COLUMNS};
use stale::Checker;
use text::Font;

/// From this many rows on, a sheet's text says how else it can be read.
const LARGE_SHEET: u32 = 500;
/// A warning waits at most so many rows for the end of the table.
const ROWS_TO_WARNING: u32 = 50;

pub(crate) trait Workbook {
    fn sheets(&self) -> Vec<Sheet>;

    /// What holds for all sheets, as sentences.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a formula's stored value should be exactly what its cells give.
    fn is_exact(&self) -> bool {
        true
    }

    /// The formulas of a sheet whose values the formula engine finds to be stale.
    fn stale_cells(&mut self, _sheet: usize) -> StaleCells {
        StaleCells::new()
    }

    /// Hands the content of the sheet with this index to `take`, the rows in rising order.
    fn read(&mut self, sheet: usize, take: Take) -> Result<(), Error>;
}

/// By row and column.
pub(crate) type StaleCells = HashSet<(u32, u32)>;

pub(crate) type Take<'t> = &'t mut dyn FnMut(Item) -> Result<(), Error>;

#[derive(Clone)]
pub(crate) struct Sheet {
    pub name: String,
    pub is_hidden: bool,
}

pub(crate) enum Item {
    /// The cells that are used, as the file states them.
    Size(Area),
    HiddenColumns(Area),
    Row(Row),
    Merged(Area),
    /// Lines about these cells, or about the sheet.
    Note(Option<Area>, String),
    /// Why values from here on may be stale. Unlike a note, it is not kept for the end of a long sheet.
    Warning(&'static str),
}

#[derive(Clone, Default)]
pub(crate) struct Row {
    /// From 1.
    pub number: u32,
    pub is_hidden: bool,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Default)]
pub(crate) struct Cell {
    /// From 0, and below [`COLUMNS`].
    pub column: u32,
    pub value: Value,
    pub style: Option<Rc<Style>>,
    /// The text in place of the value, with its marks, where that is known.
    pub shown: Option<String>,
    /// Without its `=`.
    pub formula: Option<String>,
    pub is_stale: bool,
}

#[derive(Clone, Default)]
pub(crate) enum Value {
    /// With a formula, that was never calculated.
    #[default]
    Missing,
    Number(f64),
    Text(Rc<str>),
}

#[derive(Default)]
pub(crate) struct Style {
    pub format: Format,
    pub font: Font,
}

impl Item {
    /// `kind` is `note` or `comment`.
    pub fn comment(kind: &str, cell: Area, author: &str, text: &str) -> Self {
        Self::Note(Some(cell), markup::note(&markup::by(&format!("{kind} on {cell}"), author.trim()), text))
    }
}

impl Value {
    pub fn truth(value: bool) -> Self {
        Self::Text(if value { "TRUE" } else { "FALSE" }.into())
    }
}

impl Cell {
    /// Whether its style strikes all of it out.
    fn is_struck(&self) -> bool {
        self.shown.is_none() && self.style.as_ref().is_some_and(|style| style.font.marks.is_struck)
    }

    /// Its value in its format.
    fn shown_text(&self) -> String {
        let mut text = match (&self.shown, &self.value, &self.style) {
            (Some(shown), ..) => shown.clone(),
            (_, Value::Missing, _) => String::new(),
            (_, Value::Number(number), Some(style)) => style.format.show(*number),
            (_, Value::Number(number), None) => crate::numbers::general(*number),
            (_, Value::Text(text), Some(style)) => crate::symbols::shown(&style.font.name, text),
            (_, Value::Text(text), None) => text.to_string(),
        };
        if self.is_struck() && !text.is_empty() {
            text = markup::struck(text.trim());
        }
        text
    }

    fn text(&self, with_formula: bool) -> String {
        let text = self.shown_text();
        match (&self.formula, &self.value) {
            (Some(formula), Value::Missing) => format!("={formula} [not calculated]"),
            (Some(formula), _) if self.is_stale => format!("{} [stale: ={formula}]", text.trim()),
            (Some(formula), _) if with_formula => format!("{} [={formula}]", text.trim()),
            _ => text,
        }
    }
}

/// The sheet and the cells that a request's `range` names.
struct Selection {
    sheet: usize,
    area: Area,
}

impl Selection {
    fn new(range: &str, sheets: &[Sheet]) -> Result<Self, Error> {
        let named = |name: &str| {
            let unquoted = name.trim().trim_matches('\'').replace("''", "'").to_lowercase();
            let exact = sheets.iter().position(|sheet| sheet.name == name);
            exact.or(sheets.iter().position(|sheet| sheet.name.trim().to_lowercase() == unquoted))
        };
        let (sheet, area) = match (named(range), range.rsplit_once('!')) {
            (Some(sheet), _) => (Some(sheet), Some(Area::ALL)),
            (None, Some((name, cells))) => (named(name), Area::parse(cells)),
            (None, None) => (first_visible(sheets), Area::parse(range)),
        };
        let wrong = || {
            let why = "range must be a sheet, cells such as A1:D20, B:C or 5:9, or both as Sheet!A1:D20";
            Error::Explained(format!("{why}. Its sheets are: {}", names(sheets)))
        };
        sheet.zip(area).map(|(sheet, area)| Self { sheet, area }).ok_or_else(wrong)
    }
}

fn first_visible(sheets: &[Sheet]) -> Option<usize> {
    sheets.iter().position(|sheet| !sheet.is_hidden).or((!sheets.is_empty()).then_some(0))
}

fn names(sheets: &[Sheet]) -> String {
    sheets.iter().map(|sheet| sheet.name.as_str()).collect::<Vec<_>>().join(", ")
}

pub(crate) fn write(book: &mut dyn Workbook, request: &Request, out: &mut dyn Write) -> Result<(), Error> {
    let sheets = book.sheets();
    let selection = request.range.as_deref().map(|range| Selection::new(range, &sheets)).transpose()?;
    if request.as_grid {
        return grid::write(book, selection.map(|selection| selection.sheet), out);
    }
    request.note_no_pages(out)?;
    if let Some(query) = &request.sql {
        return sql::write(book, selection, query, out);
    }
    let area = selection.as_ref().map_or(Area::ALL, |selection| selection.area);
    let (names, first) = (names(&sheets), column_name(area.left));
    writeln!(out, "Sheets: {names}. Each row starts with its number; its cells follow from column {first}.")?;
    for remark in book.remarks() {
        writeln!(out, "[{remark}]")?;
    }
    for (index, sheet) in sheets.iter().enumerate() {
        if selection.as_ref().is_none_or(|selection| selection.sheet == index) {
            writeln!(out, "\n## Sheet: {}{}", sheet.name, if sheet.is_hidden { " (hidden)" } else { "" })?;
            write_sheet(book, index, area, request, out)?;
        }
    }
    Ok(())
}

/// Like [`Workbook::read`], with the values marked that do not fit their formulas.
fn read_checked(book: &mut dyn Workbook, sheet: usize, take: Take) -> Result<(), Error> {
    let (mut checker, is_exact, known) = (Checker::default(), book.is_exact(), book.stale_cells(sheet));
    let mut of_clock =
        Some("Values that rest on TODAY() or NOW() are those of the day when the file was last calculated.");
    let mut of_others =
        Some("It was changed without being calculated, so more values may be stale than are marked.");
    book.read(sheet, &mut |mut item| {
        if let Item::Row(row) = &mut item {
            let mut reads_clock = false;
            for cell in row.cells.iter_mut().filter(|cell| !matches!(cell.value, Value::Missing)) {
                let Some(formula) = &cell.formula else { continue };
                reads_clock |= formula.contains("TODAY(") || formula.contains("NOW(");
                cell.is_stale |= known.contains(&(row.number, cell.column));
            }
            let has_found = is_exact && checker.check(row);
            for warning in
                [of_clock.take_if(|_| reads_clock), of_others.take_if(|_| has_found)].into_iter().flatten()
            {
                take(Item::Warning(warning))?;
            }
        }
        take(item)
    })?;
    for (cell, formula) in checker.finish() {
        take(Item::Note(Some(cell), format!("[The value in {cell} is stale: ={formula}]\n")))?;
    }
    Ok(())
}

fn write_sheet(
    book: &mut dyn Workbook,
    sheet: usize,
    area: Area,
    request: &Request,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let (mut merged, mut hidden, mut notes) = (Vec::new(), Vec::new(), String::new());
    let (mut warnings, mut rows) = (String::new(), 0);
    let take = &mut |item| {
        match item {
            Item::Size(used) if used.bottom >= LARGE_SHEET && area == Area::ALL => {
                writeln!(out, "[It uses {used}. Read a part with range, or ask with sql.]")?;
            }
            Item::HiddenColumns(columns) if columns.meets(&area) => hidden.push(columns.to_string()),
            Item::Row(row) => {
                write!(out, "{}", markup::note("Hidden columns", &std::mem::take(&mut hidden).join(", ")))?;
                out.write_all(row_line(&row, area, request.formulas).as_bytes())?;
                rows += 1;
                if rows % ROWS_TO_WARNING == 0 {
                    out.write_all(std::mem::take(&mut warnings).as_bytes())?;
                }
            }
            Item::Merged(cells) if cells.meets(&area) => merged.push(cells.to_string()),
            Item::Note(cells, text) if cells.is_none_or(|cells| cells.meets(&area)) => notes += &text,
            Item::Warning(warning) => warnings += &format!("[{warning}]\n"),
            _ => {}
        }
        Ok(())
    };
    if request.skips_stale_check { book.read(sheet, take) } else { read_checked(book, sheet, take) }?;
    Ok(write!(out, "{}{warnings}{notes}", markup::note("Merged cells", &merged.join(", ")))?)
}

/// The row's line, or nothing if none of its cells in `area` shows anything.
fn row_line(row: &Row, area: Area, formulas: bool) -> String {
    let mut texts = Vec::new();
    for cell in row.cells.iter().filter(|cell| area.meets(&Area::cell(row.number, cell.column))) {
        let text = cell.text(formulas);
        if !text.is_empty() {
            let place = (cell.column - area.left) as usize;
            texts.resize(texts.len().max(place + 1), String::new());
            texts[place] = text;
        }
    }
    if texts.is_empty() {
        return String::new();
    }
    let number = format!("{}{}", row.number, if row.is_hidden { " (hidden)" } else { "" });
    markup::table_row(std::iter::once(&number).chain(&texts).map(String::as_str))
}
