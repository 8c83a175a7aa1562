//! Excel workbooks: each sheet as a table, with numbers and dates in the format that their cells show.

use std::io::{Cursor, Write};

use calamine::{Cell, DataRef, Reader, SheetType, SheetVisible, Style, Xlsx, XlsxCellReader, XlsxError};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use crate::package::{Element, parse};
use crate::{Error, numbers, table_row};

type Cells<'a, 'b> = XlsxCellReader<'a, Cursor<&'b [u8]>>;

pub(crate) fn write(bytes: &[u8], workbook_xml: &str, out: &mut dyn Write) -> Result<(), Error> {
    // The library gives a cell's format or its formula, so a second reader follows the first.
    let (mut values, mut formulas) = (Xlsx::new(Cursor::new(bytes))?, Xlsx::new(Cursor::new(bytes))?);
    let date_system = if values.has_1904_epoch() { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let options = FormatOptions { date_system, ..FormatOptions::default() };
    let settings = parse(workbook_xml)?;
    let recalculate =
        settings.root_element().at(&["calcPr"]).and_then(|node| node.attribute("fullCalcOnLoad"));
    let never_calculated = matches!(recalculate, Some("1" | "true"));

    let mut sheets = values.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<_> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
    writeln!(
        out,
        "Sheets: {}. Each row starts with its number; its cells follow from column A.",
        names.join(", ")
    )?;
    for sheet in &sheets {
        let hidden = if sheet.visible == SheetVisible::Visible { "" } else { " (hidden)" };
        writeln!(out, "\n## Sheet: {}{hidden}", sheet.name)?;
        let cells = values.worksheet_cells_reader(&sheet.name)?;
        let formats = cells.styles().iter().map(number_format).collect();
        let formulas = Formulas { cells: formulas.worksheet_cells_reader(&sheet.name)?, reached: None };
        Sheet { cells, formulas, formats, options: &options, never_calculated }.write(out)?;
    }
    Ok(())
}

struct Sheet<'a, 'b> {
    cells: Cells<'a, 'b>,
    formulas: Formulas<'a, 'b>,
    /// By style; `None` is the general format.
    formats: Vec<Option<NumberFormat>>,
    options: &'a FormatOptions,
    /// Libraries that write formulas cannot work them out, and store 0 or nothing as their result.
    never_calculated: bool,
}

impl Sheet<'_, '_> {
    fn write(mut self, out: &mut dyn Write) -> Result<(), Error> {
        let (mut number, mut row) = (None, Vec::<String>::new());
        let mut flush = |row: &mut Vec<String>| match row.is_empty() {
            true => Ok(()),
            false => out.write_all(table_row(std::mem::take(row).iter().map(String::as_str)).as_bytes()),
        };
        while let Some((cell, style)) = self.cells.next_cell_with_style_id()? {
            let shown = self.shown(&cell, style)?;
            if shown.is_empty() {
                continue;
            }
            let (line, column) = cell.get_position();
            if number.replace(line) != Some(line) {
                flush(&mut row)?;
                row.push((u64::from(line) + 1).to_string());
            }
            let place = column as usize + 1;
            row.resize(row.len().max(place + 1), String::new());
            row[place] = shown;
        }
        Ok(flush(&mut row)?)
    }

    fn shown(&mut self, cell: &Cell<DataRef>, style: usize) -> Result<String, Error> {
        let number = match cell.get_value() {
            DataRef::Int(number) => *number as f64,
            DataRef::Float(number) => *number,
            DataRef::DateTime(time) => time.as_f64(),
            DataRef::Empty => return Ok(self.formulas.at(cell.get_position())?.unwrap_or_default()),
            DataRef::Bool(value) => return Ok(value.to_string().to_uppercase()),
            DataRef::Error(error) => return Ok(error.to_string()),
            DataRef::SharedString(text) => return Ok((*text).into()),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                return Ok(text.clone());
            }
        };
        if number == 0.0
            && self.never_calculated
            && let Some(formula) = self.formulas.at(cell.get_position())?
        {
            return Ok(formula);
        }
        Ok(numbers::shown(number, self.formats.get(style).and_then(Option::as_ref), self.options))
    }
}

/// A sheet's formulas, read only as far as they are asked for.
struct Formulas<'a, 'b> {
    cells: Cells<'a, 'b>,
    reached: Option<Cell<String>>,
}

impl Formulas<'_, '_> {
    fn at(&mut self, position: (u32, u32)) -> Result<Option<String>, Error> {
        while self.reached.as_ref().is_none_or(|cell| cell.get_position() < position) {
            let Some(next) = self.cells.next_formula()? else { return Ok(None) };
            self.reached = Some(next);
        }
        let here = self.reached.as_ref().filter(|cell| cell.get_position() == position);
        Ok(here
            .map(Cell::get_value)
            .filter(|formula| !formula.is_empty())
            .map(|formula| format!("={formula}")))
    }
}

fn number_format(style: &Style) -> Option<NumberFormat> {
    let format = style.number_format.as_ref()?;
    let code = match (format.format_id, format.format_code.as_str()) {
        // These follow the region of the computer that shows them, so spell them out unambiguously.
        (Some(14 | 27..=31 | 36 | 50..=58), _) => "yyyy-mm-dd",
        (Some(22), _) => "yyyy-mm-dd hh:mm",
        (_, code) => code,
    };
    numbers::format(code)
}

impl From<XlsxError> for Error {
    fn from(_: XlsxError) -> Self {
        Self::Damaged
    }
}
