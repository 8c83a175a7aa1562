//! Reading a sheet's rows, and the texts that sheets share.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Cell, Formula, FormulaKind, Grid, Origin, Row};
use crate::address::{Address, Area, LAST_COLUMN, LAST_ROW, parse_row};
use crate::references::copied;
use crate::value::{Epoch, Value, decode_text};

/// Every function here returns `None` for XML that is damaged.
struct Stream<'a> {
    reader: Reader<&'a [u8]>,
}

struct Child<'a> {
    tag: BytesStart<'a>,
    start: usize,
    has_content: bool,
}

impl Child<'_> {
    fn is(&self, name: &str) -> bool {
        self.tag.local_name().into_inner() == name
    }

    /// The values of these attributes, in one pass.
    fn attributes<const N: usize>(&self, names: [&str; N]) -> Option<[Option<Cow<'_, str>>; N]> {
        let mut values = [const { None }; N];
        for attribute in self.tag.attributes().with_checks(false) {
            let attribute = attribute.ok()?;
            if let Some(place) = names.iter().position(|name| *name == attribute.key.0) {
                values[place] = Some(attribute.value);
            }
        }
        Some(values)
    }
}

fn is_true(value: Option<Cow<str>>) -> bool {
    matches!(value.as_deref(), Some("1" | "true"))
}

impl<'a> Stream<'a> {
    /// A stream within the root element of `xml`.
    fn new(xml: &'a str) -> Option<(Self, Child<'a>)> {
        let mut stream = Self { reader: Reader::from_str(xml) };
        let root = stream.next_tag()??;
        Some((stream, root))
    }

    fn position(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    /// The next child of `parent`, or nothing at its end. The child before must have been read to its end.
    fn child(&mut self, parent: &Child) -> Option<Option<Child<'a>>> {
        if parent.has_content { self.next_tag() } else { Some(None) }
    }

    fn next_tag(&mut self) -> Option<Option<Child<'a>>> {
        loop {
            let start = self.position();
            match self.reader.read_event().ok()? {
                Event::Start(tag) => return Some(Some(Child { tag, start, has_content: true })),
                Event::Empty(tag) => return Some(Some(Child { tag, start, has_content: false })),
                Event::End(_) => return Some(None),
                Event::Eof => return None,
                _ => {}
            }
        }
    }

    fn skip(&mut self, element: &Child) -> Option<()> {
        if element.has_content {
            self.reader.read_to_end(element.tag.name()).ok()?;
        }
        Some(())
    }

    fn text(&mut self, element: &Child) -> Option<Cow<'a, str>> {
        let mut text = Cow::Borrowed("");
        if !element.has_content {
            return Some(text);
        }
        loop {
            let piece = match self.reader.read_event().ok()? {
                Event::Text(piece) => piece.xml10_content(),
                Event::CData(piece) => piece.xml10_content(),
                Event::GeneralRef(name) => unescape(&format!("&{};", &*name)).ok()?.into_owned().into(),
                Event::End(_) => break,
                Event::Comment(_) | Event::PI(_) => continue,
                _ => return None,
            };
            text += piece;
        }
        Some(text)
    }

    /// The text of a string with or without runs, less its phonetic guide.
    fn string(&mut self, element: &Child) -> Option<String> {
        let mut text = String::new();
        while let Some(child) = self.child(element)? {
            if child.is("t") {
                text += &decode_text(&self.text(&child)?);
            } else if child.is("r") && !element.is("r") {
                text += &self.string(&child)?;
            } else {
                self.skip(&child)?;
            }
        }
        Some(text)
    }
}

pub fn shared_strings(xml: &str) -> Option<Vec<Arc<str>>> {
    let ((mut stream, root), mut strings) = (Stream::new(xml)?, Vec::new());
    while let Some(child) = stream.child(&root)? {
        if child.is("si") {
            strings.push(stream.string(&child)?.into());
        } else {
            stream.skip(&child)?;
        }
    }
    Some(strings)
}

struct SheetReader<'a> {
    stream: Stream<'a>,
    strings: &'a [Arc<str>],
    epoch: Epoch,
    /// The first cell and the text of each group of shared formulas.
    groups: HashMap<u32, (Address, String)>,
}

impl Grid {
    /// The rows of a sheet, and the rest of its XML, in which `sheetData` is empty.
    pub fn read(xml: String, strings: &[Arc<str>], epoch: Epoch) -> Option<(Self, String)> {
        let source = Arc::new(xml);
        let (mut stream, root) = Stream::new(&source)?;
        let data = loop {
            match stream.child(&root)?? {
                child if child.is("sheetData") => break child,
                child => stream.skip(&child)?,
            }
        };
        let prefix = data.tag.name().0.strip_suffix("sheetData")?.to_owned();
        let first = stream.position();
        let mut reader = SheetReader { stream, strings, epoch, groups: HashMap::new() };
        let (mut rows, mut lead) = (Vec::<Row>::new(), first);
        while let Some(child) = reader.stream.child(&data)? {
            rows.push(reader.row(&child, lead, rows.last().map_or(0, |row| row.number))?);
            lead = reader.stream.position();
        }
        let end = if data.has_content { source[..reader.stream.position()].rfind('<')? } else { first };
        let frame = [&source[..first], &source[end..]].concat();
        let mut grid = Self { rows, source: source.clone(), prefix, tail: lead..end, ..Self::default() };
        for (address, formula) in grid.formulas_mut() {
            if let FormulaKind::Shared { group, is_first: false } = formula.kind {
                let (from, text) = reader.groups.get(&group)?;
                formula.text = copied(text, *from, address);
            }
        }
        grid.find_filled_areas();
        Some((grid, frame))
    }
}

impl SheetReader<'_> {
    fn origin(&self, element: &Child, address: Address, style: u32, lead: usize, content: usize) -> Origin {
        let [lead, start, content, end] =
            [lead, element.start, content, self.stream.position()].map(|place| place as u32);
        Origin { address, style, lead, start, content, end }
    }

    fn row(&mut self, element: &Child, lead: usize, previous: u32) -> Option<Row> {
        let [number, hidden, style, has_style] = element.attributes(["r", "hidden", "s", "customFormat"])?;
        let number = number.map_or(Some(previous + 1), |number| parse_row(&number))?;
        if !element.is("row") || number <= previous || number > LAST_ROW {
            return None;
        }
        let tag = element.start..self.stream.position();
        let (mut cells, mut cells_end) = (Vec::<Cell>::new(), tag.end);
        while let Some(child) = self.stream.child(element)? {
            if child.is("c") {
                cells.push(self.cell(
                    &child,
                    cells_end,
                    number,
                    cells.last().map_or(0, |cell| cell.column),
                )?);
                cells_end = self.stream.position();
            } else {
                self.stream.skip(&child)?;
            }
        }
        cells.shrink_to_fit();
        let style = style.filter(|_| is_true(has_style)).and_then(|style| style.parse().ok());
        let origin = Some(self.origin(element, Address { row: number, column: 0 }, 0, lead, cells_end));
        Some(Row { number, cells, is_hidden: is_true(hidden), style, origin, tag })
    }

    fn cell(&mut self, element: &Child, lead: usize, row: u32, previous: u32) -> Option<Cell> {
        let [address, style, kind, metadata] = element.attributes(["r", "s", "t", "cm"])?;
        let address =
            address.map_or(Some(Address { row, column: previous + 1 }), |text| Address::parse(&text))?;
        if address.row != row || address.column <= previous || address.column > LAST_COLUMN {
            return None;
        }
        let style = style.and_then(|style| style.parse().ok()).unwrap_or(0);
        let (content, mut value, mut formula) = (self.stream.position(), Value::Empty, None);
        while let Some(child) = self.stream.child(element)? {
            if child.is("v") {
                let text = self.stream.text(&child)?;
                value = self.value(kind.as_deref().unwrap_or("n"), &text)?;
            } else if child.is("is") {
                value = Value::Text(self.stream.string(&child)?.into());
            } else if child.is("f") {
                formula = Some(Box::new(self.formula(&child, address, metadata.is_some())?));
            } else {
                self.stream.skip(&child)?;
            }
        }
        if let Some(formula) = &mut formula {
            formula.is_stale &= value == Value::Empty;
        }
        let origin = Some(self.origin(element, address, style, lead, content));
        let formula =
            formula.filter(|formula| formula.kind != FormulaKind::Plain || !formula.text.is_empty());
        Some(Cell { column: address.column, style, value, formula, is_changed: false, origin })
    }

    fn value(&self, kind: &str, text: &str) -> Option<Value> {
        Some(match (kind, text.trim()) {
            ("str" | "inlineStr", _) => Value::Text(decode_text(text).into()),
            (_, "") => Value::Empty,
            ("s", index) => Value::Text(self.strings.get(index.parse::<usize>().ok()?)?.clone()),
            ("b", truth) => Value::Bool(matches!(truth, "1" | "true")),
            ("e", error) => Value::Error(error.into()),
            ("d", date) => self.epoch.number(date).map_or_else(|| Value::Text(date.into()), Value::Number),
            (_, number) => match number.parse() {
                Ok(number) if f64::is_finite(number) => Value::Number(number),
                _ => Value::Text(number.into()),
            },
        })
    }

    fn formula(&mut self, element: &Child, address: Address, spills: bool) -> Option<Formula> {
        let [kind, area, group, asks] = element.attributes(["t", "ref", "si", "ca"])?;
        let tag = element.start..self.stream.position();
        let text = self.stream.text(element)?.into_owned();
        let area = area
            .and_then(|area| Area::parse(&area))
            .filter(|area| area.first() == address)
            .unwrap_or(address.into());
        let kind = match (kind.as_deref(), group.and_then(|group| group.parse().ok())) {
            (Some("shared"), Some(group)) => {
                if !text.is_empty() {
                    self.groups.entry(group).or_insert_with(|| (address, text.clone()));
                }
                FormulaKind::Shared { group, is_first: !text.is_empty() }
            }
            (Some("array"), _) => FormulaKind::Array { area, spills },
            (Some("dataTable"), _) => FormulaKind::DataTable { area },
            _ => FormulaKind::Plain,
        };
        let source = Some((tag, element.start..self.stream.position()));
        Some(Formula {
            is_new: false,
            is_rewritten: false,
            is_stale: is_true(asks),
            source,
            ..Formula::new(text, kind)
        })
    }
}
