//! A workbook for a screen: the list of its sheets, or every cell of one.

use std::io::Write;

use super::{Cell, Item, Value, Workbook, columns, read_checked};
use crate::Error;
use crate::screen::{SheetCell, SheetLine, notation, write_json};

pub(super) fn write(book: &mut dyn Workbook, sheet: Option<usize>, out: &mut dyn Write) -> Result<(), Error> {
    let Some(sheet) = sheet else {
        write!(out, "{}", notation::SHEETS)?;
        let sheets = book.sheets().into_iter().map(|sheet| (sheet.name, sheet.is_hidden));
        return write_json(&Vec::from_iter(sheets), out);
    };
    read_checked(book, sheet, &mut |item| match item {
        Item::Row(row) if !row.cells.is_empty() => {
            write_json(&SheetLine::Row(row.number, row.cells.iter().map(shown).collect()), out)
        }
        // The other notes advise a model.
        Item::Note(_, text) if !text.starts_with('[') => write_json(&SheetLine::Note(text), out),
        _ => Ok(()),
    })
}

fn shown(cell: &Cell) -> SheetCell {
    let text = cell.shown_text();
    SheetCell {
        column: cell.column,
        is_number: match &cell.value {
            Value::Number(_) => true,
            // A CSV file has only text, and no styles.
            Value::Text(text) => cell.style.is_none() && columns::is_amount(text),
            Value::Missing => false,
        },
        is_quantity: match (&cell.value, &cell.style) {
            (Value::Number(number), Some(style)) => style.format.iso(*number).is_none(),
            (value, _) => matches!(value, Value::Number(_)),
        },
        is_stale: cell.is_stale || (cell.formula.is_some() && matches!(cell.value, Value::Missing)),
        formula: cell.formula.clone(),
        text,
    }
}
