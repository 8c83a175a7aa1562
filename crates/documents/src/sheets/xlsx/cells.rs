//! A worksheet's rows, read as a stream.

use std::collections::HashMap;
use std::io::BufRead;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use ooxml::{UsualCell, UsualFormula};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::Xlsx;
use super::strings::{self, attribute, content};
use crate::Error;
use crate::sheets::{Area, COLUMNS, Cell, Item, Row, Take, Value};

/// Hands out the rows, and returns what follows them as an XML document of its own.
pub(super) fn read(book: &Xlsx, xml: impl BufRead, take: Take) -> Result<String, Error> {
    let (mut cells, mut reader) =
        (Cells { book, shared: HashMap::new(), next_column: 0 }, strings::reader(xml));
    let (mut buffer, mut inner, mut root, mut row) = (Vec::new(), Vec::new(), None, Row::default());
    let mut must_warn = book.settings.calculates_on_load;
    let number = |tag: &BytesStart, name: &str| attribute(tag, name)?.parse::<u32>().ok();
    let is_hidden = |tag: &BytesStart| matches!(attribute(tag, "hidden").as_deref(), Some("1" | "true"));
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "c" => cells.add(&tag, &mut reader, &mut inner, &mut row)?,
                "row" => {
                    row.number = number(&tag, "r").unwrap_or(row.number.saturating_add(1)).max(1);
                    (row.is_hidden, cells.next_column) = (is_hidden(&tag), 0);
                    let mut stream = reader.stream();
                    let length = cells.add_usual(stream.fill_buf()?, &mut row)?;
                    stream.consume(length);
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
                "row" => {
                    let is_calculated =
                        |cell: &Cell| cell.formula.is_some() && !matches!(cell.value, Value::Missing);
                    if must_warn && row.cells.iter().any(is_calculated) {
                        must_warn = false;
                        take(Item::Warning(
                            "Excel will calculate anew on opening, so values of formulas may be stale.",
                        ))?;
                    }
                    let next = Vec::with_capacity(row.cells.len());
                    take(Item::Row(Row { cells: std::mem::replace(&mut row.cells, next), ..row }))?
                }
                "sheetData" => break,
                _ => {}
            },
            Event::Eof => return Ok("<empty/>".into()),
            _ => {}
        }
    }
    let mut rest = root.ok_or(Error::Damaged)?;
    reader.into_inner().read_to_string(&mut rest)?;
    Ok(rest)
}

struct Cells<'c> {
    book: &'c Xlsx<'c>,
    /// A formula that was filled into many cells is stored once, with the row and the column of the first.
    shared: HashMap<String, (String, (u32, u32))>,
    /// That of a cell which does not name its place.
    next_column: u32,
}

impl Cells<'_> {
    /// Adds the cells at the start of `xml` that need no parser, and returns their length.
    fn add_usual(&mut self, xml: &[u8], row: &mut Row) -> Result<usize, Error> {
        static END_OF_ROW: LazyLock<Finder> = LazyLock::new(|| Finder::new("</row>"));
        let end = if xml.starts_with(b"<c ") { END_OF_ROW.find(xml) } else { None };
        let (xml, mut length) = (str::from_utf8(&xml[..end.unwrap_or(0)]).unwrap_or_default(), 0);
        while let Some(usual) = UsualCell::at_start_of(&xml[length..]) {
            let mut cell = self.blank(Some(usual.address), usual.style)?;
            if let Some(UsualFormula { tag, text, .. }) = &usual.formula {
                let (text, place) = (text.unwrap_or_default().into(), (row.number, cell.column));
                cell.formula = self.formula(
                    attribute(&BytesStart::from_content(*tag, 1), "si").map(String::from),
                    text,
                    place,
                );
            }
            if let Some(stored) = usual.value {
                self.fill(&mut cell, usual.kind.unwrap_or_default(), stored)?;
            }
            self.finish(cell, row);
            length += usual.end;
        }
        Ok(length)
    }

    /// Adds the cell that starts with `tag`.
    fn add(
        &mut self,
        tag: &BytesStart,
        reader: &mut Reader<impl BufRead>,
        buffer: &mut Vec<u8>,
        row: &mut Row,
    ) -> Result<(), Error> {
        let (mut address, mut style, mut kind, mut is_rich_value) = (None, None, "".into(), false);
        for found in tag.attributes().with_checks(false).flatten() {
            match found.key.0 {
                "r" => address = Some(found.value),
                "s" => style = Some(found.value),
                "t" => kind = found.value,
                "vm" => is_rich_value = true,
                _ => {}
            }
        }
        let mut cell = self.blank(address.as_deref(), style.as_deref())?;
        loop {
            buffer.clear();
            match reader.read_event_into(buffer)? {
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "v" => self.fill(&mut cell, &kind, &content(reader, buffer)?)?,
                    "is" => strings::rich_text(reader, buffer)?.fill(&mut cell),
                    "f" => {
                        let group = attribute(&tag, "si").map(String::from);
                        cell.formula =
                            self.formula(group, content(reader, buffer)?, (row.number, cell.column));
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
        self.finish(cell, row);
        Ok(())
    }

    fn blank(&self, address: Option<&str>, style: Option<&str>) -> Result<Cell, Error> {
        let column = address.map_or(Some(self.next_column), |address| Some(Area::parse(address)?.left));
        let style = style.map_or(Ok(0), str::parse).ok().and_then(|id: usize| self.book.styles.get(id));
        let column = column.filter(|column| *column < COLUMNS).ok_or(Error::Damaged)?;
        Ok(Cell { column, style: style.cloned(), ..Cell::default() })
    }

    fn finish(&mut self, mut cell: Cell, row: &mut Row) {
        self.next_column = cell.column + 1;
        if cell.formula.is_some() {
            cell.is_stale = self.book.settings.is_unfinished;
            if self.book.settings.calculates_on_load && matches!(cell.value, Value::Number(0.0)) {
                cell.value = Value::Missing;
            }
        }
        if cell.formula.is_some() || !matches!(cell.value, Value::Missing) {
            row.cells.push(cell);
        }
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
    fn formula(&mut self, group: Option<String>, text: String, (row, column): (u32, u32)) -> Option<String> {
        let place = (row.saturating_sub(1), column);
        match group {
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
        }
    }
}
