//! One sheet in memory. It stays in the helper's compact form, and a row is parsed when it is looked at.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use documents::Error;
use documents::screen::{SheetCell, SheetLine};

/// Sixteen times the rows of Excel.
const MOST_ROWS: usize = 1 << 24;
const MOST_COLUMNS: u32 = 16_384;

#[derive(Default)]
pub(crate) struct Sheet {
    lines: Vec<u8>,
    /// For each row, where its line is. That of an empty row is empty.
    rows: Vec<Range<u32>>,
    /// For each row, a number that stands for what its cells show.
    pub keys: Vec<u64>,
    /// For each column, the length of the longest text that cannot spill into an empty neighbour.
    pub widths: Vec<usize>,
    pub notes: String,
}

impl Sheet {
    /// Takes in what [`documents::screen::sheet`] has returned.
    pub fn new(lines: Vec<u8>) -> Result<Self, Error> {
        let (mut sheet, mut end) = (Self::default(), 0);
        for line in lines.split_inclusive(|byte| *byte == b'\n') {
            let start = end;
            end += line.len() as u32;
            match SheetLine::parse(line)? {
                SheetLine::Row(number, cells) => sheet.add_row(number as usize, start..end, &cells)?,
                SheetLine::Note(text) => sheet.notes += &text,
            }
        }
        Ok(Self { lines, ..sheet })
    }

    fn add_row(&mut self, number: usize, line: Range<u32>, cells: &[SheetCell]) -> Result<(), Error> {
        if !(1..=MOST_ROWS).contains(&number) || cells.iter().any(|cell| cell.column >= MOST_COLUMNS) {
            return Err(Error::TooLarge);
        }
        let mut key = DefaultHasher::new();
        for (position, cell) in cells.iter().enumerate() {
            let column = cell.column as usize;
            (column, &cell.text).hash(&mut key);
            self.widths.resize(self.widths.len().max(column + 1), 0);
            let has_gap =
                cells.get(position + 1).map_or(cells.len() == 1, |next| next.column > cell.column + 2);
            if cell.is_number || !has_gap {
                self.widths[column] = self.widths[column].max(cell.text.chars().count());
            }
        }
        self.rows.resize(self.rows.len().max(number), 0..0);
        self.keys.resize(self.rows.len(), 0);
        (self.rows[number - 1], self.keys[number - 1]) = (line, key.finish());
        Ok(())
    }

    /// A row as it is stored, which is empty if there is none.
    pub fn line(&self, row: Option<usize>) -> &[u8] {
        let range = row.and_then(|row| self.rows.get(row)).cloned().unwrap_or_default();
        &self.lines[range.start as usize..range.end as usize]
    }

    /// The cells of a row, from 0.
    pub fn cells(&self, row: Option<usize>) -> Vec<SheetCell> {
        match SheetLine::parse(self.line(row)) {
            Ok(SheetLine::Row(_, cells)) => cells,
            _ => Vec::new(),
        }
    }
}
