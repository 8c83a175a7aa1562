//! Where in a document a piece of its text stands: on which page, on which slide or in which cell.

use std::fmt;

/// A place that a person can find in the document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// From 1.
    Page(usize),
    /// From 1.
    Slide(usize),
    /// A sheet, outside its cells.
    Sheet(String),
    /// A cell such as `B7`.
    Cell { sheet: String, cell: String },
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Page(number) => write!(out, "page {number}"),
            Self::Slide(number) => write!(out, "slide {number}"),
            Self::Sheet(name) => write!(out, "sheet {name}"),
            Self::Cell { sheet, cell } => write!(out, "{sheet}!{cell}"),
        }
    }
}

/// The places in the text of a whole document.
pub struct Places<'a> {
    text: &'a str,
    /// Each heading that starts a place, by its offset.
    headings: Vec<(usize, Place)>,
}

impl<'a> Places<'a> {
    pub fn new(text: &'a str) -> Self {
        let starts = memchr::memmem::find_iter(text.as_bytes(), "\n## ").map(|line_end| line_end + 1);
        let heading = |start: usize| Some((start, heading(text[start..].lines().next()?)?));
        Self { text, headings: std::iter::once(0).chain(starts).filter_map(heading).collect() }
    }

    /// The place of the byte at `offset`. Running text, as in a letter, has none.
    pub fn at(&self, offset: usize) -> Option<Place> {
        let passed = self.headings.partition_point(|(start, _)| *start <= offset);
        let (_, place) = self.headings.get(passed.checked_sub(1)?)?;
        match (place, self.cell_at(offset)) {
            (Place::Sheet(sheet), Some(cell)) => Some(Place::Cell { sheet: sheet.clone(), cell }),
            _ => Some(place.clone()),
        }
    }

    fn cell_at(&self, offset: usize) -> Option<String> {
        let before = self.text.get(..offset)?;
        let start = before.rfind('\n').map_or(0, |line_end| line_end + 1);
        let row: u32 = self.text[start..].strip_prefix("| ")?.split(' ').next()?.parse().ok()?;
        // A bar inside a cell follows a backslash, so only those after a space part cells.
        let column = before[start..].matches(" |").count().saturating_sub(1);
        Some(format!("{}{row}", column_name(column as u32)))
    }
}

fn heading(line: &str) -> Option<Place> {
    let number = |rest: &str| rest.split_once(" of ")?.0.parse().ok();
    match line.strip_prefix("## ")?.split_once(' ')? {
        ("Page", rest) => number(rest).map(Place::Page),
        ("Slide", rest) => number(rest).map(Place::Slide),
        ("Sheet:", name) => Some(Place::Sheet(name.trim_end_matches(" (hidden)").into())),
        _ => None,
    }
}

/// `A` for 0, `AA` for 26.
pub(crate) fn column_name(column: u32) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_name(column / 26 - 1)) }
}
