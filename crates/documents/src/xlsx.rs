//! Excel workbooks: each sheet as a table, with numbers and dates in the format that their cells show.

use std::io::{Cursor, Write};

use calamine::{Cell, DataRef, Reader, SheetType, SheetVisible, Style, Xlsx, XlsxCellReader, XlsxError};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use crate::package::{Element, parse};
use crate::{Error, table_row};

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
        let format = self.formats.get(style).and_then(Option::as_ref);
        Ok(format
            .and_then(|format| format.try_format(as_meant(number, format), self.options).ok())
            .unwrap_or_else(|| general(number)))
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
        (_, code) if code == "@" || code.eq_ignore_ascii_case("general") => return None,
        (_, code) => code,
    };
    NumberFormat::parse(code).ok()
}

/// Binary fractions fall just short: 1.005 must still round up, and a hair before midnight is the next day.
fn as_meant(number: f64, format: &NumberFormat) -> f64 {
    const SECONDS_A_DAY: f64 = 86_400.0;
    let shows_fractions =
        format.sections().iter().any(|part| part.metadata.max_subsecond_precision.is_some());
    if format.is_date_format() && !shows_fractions {
        return (number * SECONDS_A_DAY).round() / SECONDS_A_DAY;
    }
    if number.fract() == 0.0 { number } else { number * (1.0 + f64::EPSILON) }
}

#[test]
fn numbers_round_as_they_do_in_a_spreadsheet() {
    let shown = |number, code| {
        let format = NumberFormat::parse(code).unwrap();
        format.format(as_meant(number, &format), &FormatOptions::default())
    };
    assert_eq!([1.005, -2.675, 1.004].map(|number| shown(number, "0.00")), ["1.01", "-2.68", "1.00"]);
    assert_eq!(shown(45_657.999_999_9, "yyyy-mm-dd hh:mm:ss"), "2025-01-01 00:00:00");
}

/// The 15 digits that Excel keeps of a number, whatever the width of its column.
fn general(number: f64) -> String {
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    if rounded == 0.0 || (1e-9..1e21).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:E}")
    }
}

impl From<XlsxError> for Error {
    fn from(_: XlsxError) -> Self {
        Self::Damaged
    }
}
