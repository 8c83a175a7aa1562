//! Reading a sheet's rows.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use ooxml::{UsualCell, UsualFormula};
use quick_xml::events::BytesStart;

use super::stream::{Child, Stream};
use super::{Cell, Formula, FormulaKind, Grid, Origin, Row};
use crate::address::{Address, Area, LAST_COLUMN, LAST_ROW, parse_row};
use crate::references::{FillDown, copied};
use crate::value::{Epoch, Value, decode_text};

fn is_true(value: Option<Cow<str>>) -> bool {
    matches!(value.as_deref(), Some("1" | "true"))
}

/// Every function here returns `None` for XML that is damaged.
struct SheetReader<'a> {
    xml: &'a str,
    stream: Stream<'a>,
    /// The element `sheetData`.
    data: Child<'a>,
    strings: &'a [Arc<str>],
    epoch: Epoch,
    /// The first cell and the formula of each group of shared formulas.
    groups: HashMap<u32, (Address, String, FillDown)>,
    /// The number and the end of the last row.
    previous: (u32, usize),
    /// How many cells the last row had.
    width: usize,
}

impl Grid {
    /// The rows of a sheet, and the rest of its XML, in which `sheetData` is empty.
    pub fn read(xml: String, strings: &[Arc<str>], epoch: Epoch) -> Option<(Self, String)> {
        let source = Arc::new(xml);
        let mut reader = SheetReader::new(&source, strings, epoch)?;
        let prefix = reader.data.tag.name().0.strip_suffix("sheetData")?.to_owned();
        let (first, mut rows) = (reader.stream.position(), Vec::new());
        while let Some(row) = reader.next_row()? {
            rows.push(row);
        }
        let end =
            if reader.data.has_content { source[..reader.stream.position()].rfind('<')? } else { first };
        let (frame, tail) = ([&source[..first], &source[end..]].concat(), reader.previous.1..end);
        let mut grid = Self { rows, source: source.clone(), prefix, tail, ..Self::default() };
        let mut filled_areas = Vec::new();
        for (address, formula) in grid.formulas_mut() {
            reader.spell_shared(address, formula)?;
            filled_areas.extend(Some(formula.area(address)).filter(|area| area.size() > 1));
        }
        Some((Self { filled_areas, ..grid }, frame))
    }

    /// Whether the sheet in `xml` has just these cells, with their styles, values and formulas.
    pub fn is_stored_in(&self, xml: &str, strings: &[Arc<str>], epoch: Epoch) -> Option<bool> {
        let (mut reader, mut own) = (SheetReader::new(xml, strings, epoch)?, self.cells(Area::ALL));
        let mut formulas_ahead_of_their_group = Vec::new();
        while let Some(row) = reader.next_row()? {
            for cell in Arc::unwrap_or_clone(row.cells) {
                let (address, wanted) = own.next()?;
                if (address, wanted.style, &wanted.value)
                    != (Address { row: row.number, column: cell.column }, cell.style, &cell.value)
                {
                    return Some(false);
                }
                match (cell.formula, &wanted.formula) {
                    (None, None) => {}
                    (Some(mut formula), Some(wanted)) => match reader.spell_shared(address, &mut formula) {
                        Some(()) if formula.text == wanted.text => {}
                        Some(()) => return Some(false),
                        None => formulas_ahead_of_their_group.push((address, formula, wanted)),
                    },
                    _ => return Some(false),
                }
            }
        }
        let mut rest = formulas_ahead_of_their_group.into_iter();
        Some(
            own.next().is_none()
                && rest.all(|(address, mut formula, wanted)| {
                    reader.spell_shared(address, &mut formula).is_some() && formula.text == wanted.text
                }),
        )
    }
}

impl<'a> SheetReader<'a> {
    fn new(xml: &'a str, strings: &'a [Arc<str>], epoch: Epoch) -> Option<Self> {
        let (mut stream, root) = Stream::new(xml)?;
        let data = loop {
            match stream.child(&root)?? {
                child if child.is("sheetData") => break child,
                child => stream.skip(&child)?,
            }
        };
        let previous = (0, stream.position());
        Some(Self { xml, stream, data, strings, epoch, groups: HashMap::new(), previous, width: 0 })
    }

    fn next_row(&mut self) -> Option<Option<Row>> {
        let Some(element) = self.stream.child(&self.data)? else { return Some(None) };
        let row = self.row(&element, self.previous.1, self.previous.0)?;
        (self.previous, self.width) = ((row.number, self.stream.position()), row.cells.len());
        Some(Some(row))
    }

    /// Gives a formula that is stored only in the first cell of its group its own text, once that has been read.
    fn spell_shared(&self, address: Address, formula: &mut Formula) -> Option<()> {
        if let FormulaKind::Shared { group, is_first: false } = formula.kind {
            let (from, text, fill) = self.groups.get(&group)?;
            let distance = address.row.checked_sub(from.row).filter(|_| address.column == from.column);
            if distance.and_then(|distance| fill.spell(distance, &mut formula.text)).is_none() {
                formula.text = copied(text, *from, address);
            }
        }
        Some(())
    }

    fn origin(&self, start: usize, address: Address, style: u32, lead: usize, content: usize) -> Origin {
        let [lead, start, content, end] =
            [lead, start, content, self.stream.position()].map(|place| place as u32);
        Origin { address, style, lead, start, content, end }
    }

    fn row(&mut self, element: &Child, lead: usize, previous: u32) -> Option<Row> {
        let [number, hidden, style, has_style] = element.attributes(["r", "hidden", "s", "customFormat"])?;
        let number = number.map_or(Some(previous + 1), |number| parse_row(&number))?;
        if !element.is("row") || number <= previous || number > LAST_ROW {
            return None;
        }
        let tag = element.start..self.stream.position();
        let (mut cells, mut cells_end) = (Vec::<Cell>::with_capacity(self.width), tag.end);
        loop {
            let previous = Address { row: number, column: cells.last().map_or(0, |cell| cell.column) };
            if element.has_content
                && let Some(cell) = self.usual_cell(cells_end, previous)
            {
                cells.push(cell);
            } else {
                match self.stream.child(element)? {
                    Some(child) if child.is("c") => cells.push(self.cell(&child, cells_end, previous)?),
                    Some(child) => {
                        self.stream.skip(&child)?;
                        continue;
                    }
                    None => break,
                }
            }
            cells_end = self.stream.position();
        }
        cells.shrink_to_fit();
        let style = style.filter(|_| is_true(has_style)).and_then(|style| style.parse().ok());
        let origin = Some(self.origin(element.start, Address { row: number, column: 0 }, 0, lead, cells_end));
        Some(Row { number, cells: Arc::new(cells), is_hidden: is_true(hidden), style, origin, tag })
    }

    /// The next cell, if the stream is not needed for it.
    fn usual_cell(&mut self, lead: usize, previous: Address) -> Option<Cell> {
        let start = self.stream.position();
        let usual = UsualCell::at_start_of(&self.xml[start..])?;
        let content = start + usual.content;
        let (address, mut cell) = Self::blank_cell(Some(usual.address), usual.style, previous)?;
        if let Some(text) = usual.value {
            self.set_value(&mut cell, usual.kind, text)?;
        }
        if let Some(UsualFormula { tag, text, after_tag }) = usual.formula {
            let element =
                Child { tag: BytesStart::from_content(tag, 1), start: content, has_content: text.is_some() };
            let (text, after_tag) =
                (text.unwrap_or_default(), start + after_tag.start..start + after_tag.end);
            cell.formula = Some(Box::new(self.formula(&element, text.into(), after_tag, address, false)?));
        }
        self.stream.advance(usual.end);
        Some(self.finish(cell, address, [lead, start, content]))
    }

    fn cell(&mut self, element: &Child, lead: usize, previous: Address) -> Option<Cell> {
        let [address, style, kind, metadata] = element.attributes(["r", "s", "t", "cm"])?;
        let (kind, content) = (kind.as_deref(), self.stream.position());
        let (address, mut cell) = Self::blank_cell(address.as_deref(), style.as_deref(), previous)?;
        while let Some(child) = self.stream.child(element)? {
            if child.is("v") {
                let text = self.stream.text(&child)?;
                self.set_value(&mut cell, kind, &text)?;
            } else if child.is("is") {
                cell.value = Value::Text(self.stream.string(&child)?.into());
            } else if child.is("f") {
                let (tag_end, text) = (self.stream.position(), self.stream.text(&child)?.into_owned());
                let after_tag = tag_end..self.stream.position();
                cell.formula =
                    Some(Box::new(self.formula(&child, text, after_tag, address, metadata.is_some())?));
            } else {
                self.stream.skip(&child)?;
            }
        }
        Some(self.finish(cell, address, [lead, element.start, content]))
    }

    fn blank_cell(address: Option<&str>, style: Option<&str>, previous: Address) -> Option<(Address, Cell)> {
        let address =
            address.map_or(Some(Address { column: previous.column + 1, ..previous }), Address::parse)?;
        let is_next =
            address.row == previous.row && (previous.column + 1..=LAST_COLUMN).contains(&address.column);
        let style = style.and_then(|style| style.parse().ok()).unwrap_or(0);
        is_next.then(|| (address, Cell::blank(address.column, style)))
    }

    /// Completes a cell whose end the stream has reached.
    fn finish(&self, mut cell: Cell, address: Address, [lead, start, content]: [usize; 3]) -> Cell {
        cell.formula.take_if(|formula| formula.kind == FormulaKind::Plain && formula.text.is_empty());
        if let Some(formula) = &mut cell.formula {
            formula.is_stale &= cell.value == Value::Empty;
        }
        cell.origin = Some(self.origin(start, address, cell.style, lead, content));
        cell
    }

    fn set_value(&self, cell: &mut Cell, kind: Option<&str>, text: &str) -> Option<()> {
        cell.value = self.value(kind.unwrap_or("n"), text)?;
        cell.shared_text = if kind == Some("s") { text.trim().parse().ok() } else { None };
        Some(())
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

    /// `after_tag` is the part of the element that follows its start tag.
    fn formula(
        &mut self,
        element: &Child,
        text: String,
        after_tag: Range<usize>,
        address: Address,
        spills: bool,
    ) -> Option<Formula> {
        let [kind, area, group, asks] = element.attributes(["t", "ref", "si", "ca"])?;
        let area = area
            .and_then(|area| Area::parse(&area))
            .filter(|area| area.first() == address)
            .unwrap_or(address.into());
        let kind = match (kind.as_deref(), group.and_then(|group| group.parse().ok())) {
            (Some("shared"), Some(group)) => {
                if !text.is_empty() {
                    self.groups.entry(group).or_insert_with(|| (address, text.clone(), FillDown::new(&text)));
                }
                FormulaKind::Shared { group, is_first: !text.is_empty() }
            }
            (Some("array"), _) => FormulaKind::Array { area, spills },
            (Some("dataTable"), _) => FormulaKind::DataTable { area },
            _ => FormulaKind::Plain,
        };
        let source = Some((element.start..after_tag.start, element.start..after_tag.end));
        Some(Formula {
            is_new: false,
            is_rewritten: false,
            is_stale: is_true(asks),
            source,
            ..Formula::new(text, kind)
        })
    }
}
