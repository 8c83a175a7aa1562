//! Excel's binary workbooks: XLS from before 2007, and XLSB.
//!
//! `calamine` gives their values and formulas. How cells are shown, what is hidden and the notes come
//! from a second pass over the records.

mod xls;
mod xlsb;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Cursor;
use std::rc::Rc;

use calamine::{Data, Reader, SheetVisible, Sheets, Xls, XlsError, Xlsb};

use super::text::{Font, StoredText};
use super::{Area, COLUMNS, Cell, Item, Row, Sheet, Style, Take, Value, Workbook};
use crate::Error;
use crate::drawing::Part;
use crate::markup::{Marks, Position};
use crate::numbers::Format;

pub(crate) struct Binary<'a> {
    values: Sheets<Cursor<&'a [u8]>>,
    styles: Vec<Rc<Style>>,
    rich_texts: HashMap<usize, StoredText>,
    records: Records<'a>,
    from_1904: bool,
}

enum Records<'a> {
    /// The stream `Workbook`, which Excel 95 does not have.
    Xls(Vec<u8>),
    Xlsb(&'a Part<'a>, &'a str),
}

/// The workbook's styles, as its records list them.
#[derive(Default)]
struct Styles {
    codes: HashMap<usize, String>,
    fonts: Vec<Font>,
    /// The shared texts that have several fonts, by their numbers.
    rich_texts: HashMap<usize, StoredText>,
    /// For each style, its number format and its font.
    styles: Vec<(usize, usize)>,
}

/// What a sheet's records say beyond values. Rows and columns count from 0.
#[derive(Default)]
struct Looks {
    styles: HashMap<(usize, usize), usize>,
    shared_texts: HashMap<(usize, usize), usize>,
    hidden_rows: HashSet<usize>,
    items: Vec<Item>,
}

impl Styles {
    /// Both formats have the same `flags`, and 1 or 2 as the `shift` of a raised or lowered font.
    fn add_font(&mut self, name: String, flags: usize, shift: usize) {
        let position =
            [Position::Normal, Position::Raised, Position::Lowered].get(shift).copied().unwrap_or_default();
        self.fonts
            .push(Font { name, marks: Marks { is_struck: flags & 8 != 0, position, ..Marks::default() } });
    }

    /// Each of `changes` is a place in `units` and the number of the font from there on.
    fn add_rich_text(&mut self, number: usize, units: &[u16], changes: impl Iterator<Item = (usize, usize)>) {
        let (mut runs, mut start, mut font) = (Vec::new(), 0, None);
        for (end, next) in changes.chain([(units.len(), 0)]) {
            let end = end.clamp(start, units.len());
            runs.push((font, String::from_utf16_lossy(&units[start..end])));
            (start, font) = (end, self.fonts.get(next).cloned());
        }
        self.rich_texts.insert(number, StoredText::new(runs));
    }
}

impl Looks {
    fn hide_columns(&mut self, first: usize, last: usize) {
        let [left, right] = [first, last].map(|column| (column as u32).min(COLUMNS - 1));
        self.items.push(Item::HiddenColumns(Area { left, right, ..Area::ALL }));
    }

    fn add_note(&mut self, row: usize, column: usize, author: &str, text: &str) {
        self.items.push(Item::comment(
            "note",
            Area::cell((row as u32).saturating_add(1), column as u32),
            author,
            text,
        ));
    }
}

impl<'a> Binary<'a> {
    pub fn xls(bytes: &'a [u8], stream: Vec<u8>) -> Result<Self, Error> {
        let values = Xls::new(Cursor::new(bytes)).map_err(|error| {
            if matches!(error, XlsError::Password) { Error::Encrypted } else { Error::Damaged }
        })?;
        let from_1904 = values.has_1904_epoch();
        Ok(Self::new(Sheets::Xls(values), xls::styles(&stream), Records::Xls(stream), from_1904))
    }

    pub fn xlsb(bytes: &'a [u8], main: &'a Part<'a>, name: &'a str) -> Result<Self, Error> {
        let values = Xlsb::new(Cursor::new(bytes)).map_err(|_| Error::Damaged)?;
        let from_1904 = values.has_1904_epoch();
        Ok(Self::new(Sheets::Xlsb(values), xlsb::styles(main)?, Records::Xlsb(main, name), from_1904))
    }

    fn new(values: Sheets<Cursor<&'a [u8]>>, listed: Styles, records: Records<'a>, from_1904: bool) -> Self {
        let style = |&(format, font): &(usize, usize)| {
            Rc::new(Style {
                format: Format::numbered(
                    format as u32,
                    listed.codes.get(&format).map(String::as_str),
                    from_1904,
                ),
                font: listed.fonts.get(font).cloned().unwrap_or_default(),
            })
        };
        let styles = listed.styles.iter().map(style).collect();
        Self { values, styles, rich_texts: listed.rich_texts, records, from_1904 }
    }
}

impl Workbook for Binary<'_> {
    fn sheets(&self) -> Vec<Sheet> {
        let sheet = |own: &calamine::Sheet| Sheet {
            name: own.name.clone(),
            is_hidden: own.visible != SheetVisible::Visible,
        };
        self.values.sheets_metadata().iter().map(sheet).collect()
    }

    fn remarks(&self) -> Vec<String> {
        vec!["In this format, the addresses of links and the choices of drop-downs are not read.".into()]
    }

    /// Formulas are put together again from tokens, and not always to the letter.
    fn is_exact(&self) -> bool {
        false
    }

    fn read(&mut self, sheet: usize, take: Take) -> Result<(), Error> {
        let calamine::Sheet { name, typ, .. } = self.values.sheets_metadata()[sheet].clone();
        let looks = match &self.records {
            Records::Xls(stream) => xls::looks(stream, sheet),
            Records::Xlsb(main, part) => xlsb::looks(main, part, &name)?,
        };
        looks.items.into_iter().try_for_each(&mut *take)?;
        if typ != calamine::SheetType::WorkSheet {
            return Ok(());
        }
        let values = self.values.worksheet_range(&name).map_err(|_| Error::Damaged)?;
        let formulas = self.values.worksheet_formula(&name).unwrap_or_default();
        let dates = [14, 22, 46].map(|id| {
            Rc::new(Style { format: Format::numbered(id, None, self.from_1904), ..Style::default() })
        });
        let (top, left) = values.start().unwrap_or_default();
        let mut rows: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
        for (row, column, data) in values.used_cells() {
            let (row, column) = (row + top as usize, column + left as usize);
            let mut style = looks.styles.get(&(row, column)).and_then(|style| self.styles.get(*style));
            let value = match data {
                Data::Int(number) => Value::Number(*number as f64),
                Data::Float(number) => Value::Number(*number),
                Data::DateTime(time) => {
                    let kind = if time.is_duration() { 2 } else { usize::from(time.as_f64().fract() != 0.0) };
                    style = style.or(Some(&dates[kind]));
                    Value::Number(time.as_f64())
                }
                Data::Bool(truth) => Value::truth(*truth),
                text => Value::Text(text.to_string().into()),
            };
            let formula =
                formulas.get_value((row as u32, column as u32)).filter(|formula| !formula.is_empty());
            let mut cell = Cell {
                column: column as u32,
                value,
                style: style.cloned(),
                formula: formula.cloned(),
                ..Cell::default()
            };
            if let Some(text) =
                looks.shared_texts.get(&(row, column)).and_then(|text| self.rich_texts.get(text))
            {
                text.fill(&mut cell);
            }
            rows.entry(row).or_default().push(cell);
        }
        if let Some((bottom, right)) = values.end() {
            take(Item::Size(Area { top: top + 1, bottom: bottom + 1, left, right }))?;
        }
        for (row, cells) in rows {
            take(Item::Row(Row {
                number: row as u32 + 1,
                is_hidden: looks.hidden_rows.contains(&row),
                cells,
            }))?;
        }
        let merged = match &mut self.values {
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(&name).unwrap_or_default(),
            Sheets::Xlsb(book) => book.merge_cells_by_sheet_name(&name).unwrap_or_default(),
            _ => Vec::new(),
        };
        for calamine::Dimensions { start, end } in merged {
            take(Item::Merged(Area { top: start.0 + 1, bottom: end.0 + 1, left: start.1, right: end.1 }))?;
        }
        Ok(())
    }
}
