//! Cells and rectangles of cells, and how they are written: `B2`, `A1:D9`.

use std::fmt;

pub const LAST_ROW: u32 = 1 << 20;
pub const LAST_COLUMN: u32 = 1 << 14;

/// Rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub row: u32,
    pub column: u32,
}

/// All four edges belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub top: u32,
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
}

pub fn parse_column(letters: &str) -> Option<u32> {
    if letters.len() > 3 || !letters.bytes().all(|letter| letter.is_ascii_alphabetic()) {
        return None;
    }
    let number =
        letters.bytes().fold(0, |sum, letter| sum * 26 + u32::from(letter.to_ascii_uppercase() - b'@'));
    (1..=LAST_COLUMN).contains(&number).then_some(number)
}

pub fn parse_row(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|row| (1..=LAST_ROW).contains(row) && !digits.starts_with('+'))
}

pub fn column_name(mut column: u32) -> String {
    let mut name = String::new();
    while column > 0 {
        name.insert(0, char::from(b'A' + ((column - 1) % 26) as u8));
        column = (column - 1) / 26;
    }
    name
}

impl Address {
    pub fn parse(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|letter: char| letter.is_ascii_digit())?);
        Some(Self { row: parse_row(digits)?, column: parse_column(letters.trim_matches('$'))? })
    }
}

impl Area {
    pub const ALL: Self = Self { top: 1, left: 1, bottom: LAST_ROW, right: LAST_COLUMN };

    pub fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        Some(Self::from(Address::parse(first.trim())?).union(Address::parse(last.trim())?.into()))
    }

    pub fn rows(top: u32, bottom: u32) -> Self {
        Self { top, bottom, ..Self::ALL }
    }

    pub fn first(self) -> Address {
        Address { row: self.top, column: self.left }
    }

    pub fn height(self) -> u32 {
        self.bottom - self.top + 1
    }

    pub fn width(self) -> u32 {
        self.right - self.left + 1
    }

    pub fn size(self) -> u64 {
        u64::from(self.height()) * u64::from(self.width())
    }

    pub fn contains(self, address: Address) -> bool {
        self.overlaps(address.into())
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.top <= other.bottom
            && other.top <= self.bottom
            && self.left <= other.right
            && other.left <= self.right
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    pub fn addresses(self) -> impl Iterator<Item = Address> {
        (self.top..=self.bottom)
            .flat_map(move |row| (self.left..=self.right).map(move |column| Address { row, column }))
    }

    /// As a formula anywhere in the workbook refers to it: `'My sheet'!$A$1:$B$2`.
    pub fn on_sheet(self, sheet: &str) -> String {
        let first = format!("{}${}${}", sheet_prefix(sheet), column_name(self.left), self.top);
        if self.size() == 1 { first } else { format!("{first}:${}${}", column_name(self.right), self.bottom) }
    }
}

pub fn sheet_prefix(sheet: &str) -> String {
    format!("'{}'!", sheet.replace('\'', "''"))
}

impl From<Address> for Area {
    fn from(Address { row, column }: Address) -> Self {
        Self { top: row, left: column, bottom: row, right: column }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", column_name(self.column), self.row)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let last = Address { row: self.bottom, column: self.right };
        if self.size() == 1 { write!(out, "{last}") } else { write!(out, "{}:{last}", self.first()) }
    }
}
