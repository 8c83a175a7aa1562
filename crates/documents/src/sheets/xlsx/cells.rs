//! A worksheet's rows, read as a stream.

use std::collections::HashMap;
use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::Xlsx;
use super::strings::{self, attribute, content};
use crate::Error;
use crate::sheets::{Area, COLUMNS, Cell, Item, Row, Take, Value};

/// Hands out the rows, and returns what follows them as an XML document of its own.
pub(super) fn read(book: &Xlsx, xml: impl BufRead, take: Take) -> Result<String, Error> {
    let mut cells = Cells { book, reader: strings::reader(xml), buffer: Vec::new(), shared: HashMap::new() };
    let (mut buffer, mut root, mut row) = (Vec::new(), None, Row::default());
    let (mut next_column, mut has_warned) = (0, false);
    let number = |tag: &BytesStart, name: &str| attribute(tag, name)?.parse::<u32>().ok();
    let is_hidden = |tag: &BytesStart| matches!(attribute(tag, "hidden").as_deref(), Some("1" | "true"));
    loop {
        buffer.clear();
        match cells.reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "c" => {
                    let cell = cells.cell(&tag, row.number, next_column)?;
                    next_column = cell.column + 1;
                    let is_calculated = cell.formula.is_some() && !matches!(cell.value, Value::Missing);
                    if is_calculated && book.settings.calculates_on_load && !has_warned {
                        has_warned = true;
                        take(Item::Warning(
                            "Excel will calculate anew on opening, so values of formulas may be stale.",
                        ))?;
                    }
                    if cell.formula.is_some() || !matches!(cell.value, Value::Missing) {
                        row.cells.push(cell);
                    }
                }
                "row" => {
                    row.number = number(&tag, "r").unwrap_or(row.number.saturating_add(1)).max(1);
                    (row.is_hidden, next_column) = (is_hidden(&tag), 0);
                }
                "col" if is_hidden(&tag) => {
                    let column = |name: &str| number(&tag, name).unwrap_or(1).clamp(1, COLUMNS) - 1;
                    take(Item::HiddenColumns(Area {
                        left: column("min"),
                        right: column("max"),
                        ..Area::ALL
                    }))?;
                }
                "dimension"
                    if let Some(used) = attribute(&tag, "ref").and_then(|name| Area::parse(&name)) =>
                {
                    take(Item::Size(used))?;
                }
                _ if root.is_none() => root = Some(format!("<{}>", &*tag)),
                _ => {}
            },
            Event::End(tag) => match tag.local_name().as_ref() {
                "row" => take(Item::Row(Row { cells: std::mem::take(&mut row.cells), ..row }))?,
                "sheetData" => break,
                _ => {}
            },
            Event::Eof => return Ok("<empty/>".into()),
            _ => {}
        }
    }
    let mut rest = root.ok_or(Error::Damaged)?;
    cells.reader.into_inner().read_to_string(&mut rest)?;
    Ok(rest)
}

struct Cells<'c, R> {
    book: &'c Xlsx<'c>,
    reader: Reader<R>,
    buffer: Vec<u8>,
    /// A formula that was filled into many cells is stored once, with the row and the column of the first.
    shared: HashMap<String, (String, (u32, u32))>,
}

impl<R: BufRead> Cells<'_, R> {
    /// The cell that starts with `tag`. One that does not name its place is in `column`.
    fn cell(&mut self, tag: &BytesStart, row: u32, column: u32) -> Result<Cell, Error> {
        let mut cell = Cell { column, style: self.book.styles.first().cloned(), ..Cell::default() };
        let (mut kind, mut is_rich_value) = ("".into(), false);
        for found in tag.attributes().with_checks(false).flatten() {
            match found.key.0 {
                "r" => cell.column = Area::parse(&found.value).ok_or(Error::Damaged)?.left,
                "s" => {
                    cell.style =
                        found.value.parse().ok().and_then(|id: usize| self.book.styles.get(id)).cloned()
                }
                "t" => kind = found.value,
                "vm" => is_rich_value = true,
                _ => {}
            }
        }
        if cell.column >= COLUMNS {
            return Err(Error::Damaged);
        }
        loop {
            self.buffer.clear();
            match self.reader.read_event_into(&mut self.buffer)? {
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "v" => {
                        let stored = content(&mut self.reader, &mut self.buffer)?;
                        self.fill(&mut cell, &kind, &stored)?;
                    }
                    "is" => strings::rich_text(&mut self.reader, &mut self.buffer)?.fill(&mut cell),
                    "f" => {
                        let group = attribute(&tag, "si").map(String::from);
                        cell.formula = self.formula(group, (row, cell.column))?;
                    }
                    _ => {}
                },
                Event::End(tag) if tag.local_name().as_ref() == "c" => break,
                Event::Eof => return Err(Error::Damaged),
                _ => {}
            }
        }
        if is_rich_value && matches!(&cell.value, Value::Text(error) if &**error == "#VALUE!") {
            cell.value = Value::Text("[Picture or linked data]".into());
        }
        if cell.formula.is_some() {
            cell.is_stale = self.book.settings.is_unfinished;
            if self.book.settings.calculates_on_load && matches!(cell.value, Value::Number(0.0)) {
                cell.value = Value::Missing;
            }
        }
        Ok(cell)
    }

    fn fill(&self, cell: &mut Cell, kind: &str, stored: &str) -> Result<(), Error> {
        cell.value = match (kind, stored.trim()) {
            ("str" | "inlineStr", _) => Value::Text(strings::unescape(stored).into()),
            (_, "") => Value::Missing,
            ("s", index) => {
                let text = index.parse().ok().and_then(|index: usize| self.book.strings.get(index));
                text.ok_or(Error::Damaged)?.fill(cell);
                return Ok(());
            }
            ("b", truth) => Value::truth(matches!(truth, "1" | "true")),
            ("" | "n", number) if let Ok(number) = number.parse() => Value::Number(number),
            (_, text) => Value::Text(text.into()),
        };
        Ok(())
    }

    /// `group` is the number of a shared formula.
    fn formula(&mut self, group: Option<String>, (row, column): (u32, u32)) -> Result<Option<String>, Error> {
        let (text, place) = (content(&mut self.reader, &mut self.buffer)?, (row.saturating_sub(1), column));
        Ok(match group {
            Some(group) if text.is_empty() => {
                let (first, start) = self.shared.get(&group).cloned().unwrap_or_default();
                let filled = calamine::expand_shared_formula(&first, start, place).ok();
                Some(filled.filter(|formula| !formula.is_empty()).unwrap_or("?".into()))
            }
            Some(group) => {
                self.shared.insert(group, (text.clone(), place));
                Some(text)
            }
            None => Some(text).filter(|text| !text.is_empty()),
        })
    }
}
