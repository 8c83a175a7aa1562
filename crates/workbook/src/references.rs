//! Finding what a formula's text refers to, and changing that while all else keeps its spelling.
//!
//! This works on every formula, also on those that the engine cannot parse.

use std::fmt::{self, Write};
use std::ops::Range;

use crate::address::{Address, Area, LAST_COLUMN, LAST_ROW, column_name, parse_column, parse_row};

pub struct Token<'a> {
    /// Its place in the formula, with the prefix.
    pub range: Range<usize>,
    /// Such as `'My sheet'!`, `Jan:Dec!` or `[1]Sheet1!`, or nothing.
    pub prefix: &'a str,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    Reference(Reference),
    Name(&'a str),
    Function(&'a str),
    /// `Sales[[#Totals],[Net]]`. The selector is without its outer brackets, and the name may be empty.
    Table {
        name: &'a str,
        selector: &'a str,
    },
    /// A colon that is not between two addresses, as in `A1:INDEX(B:B,3)`.
    RangeOperator,
}

/// `A1`, `$A$1:B2`, `A:B` or `1:2`.
#[derive(Clone, Copy, PartialEq)]
pub struct Reference {
    first: Corner,
    last: Option<Corner>,
}

#[derive(Clone, Copy, PartialEq)]
struct Corner {
    column: Option<Coordinate>,
    row: Option<Coordinate>,
}

#[derive(Clone, Copy, PartialEq)]
struct Coordinate {
    number: u32,
    is_absolute: bool,
}

impl Token<'_> {
    /// The sheet that the prefix names, without quotes.
    pub fn sheet(&self) -> Option<String> {
        let name = self.prefix.strip_suffix('!')?;
        let quoted = name.strip_prefix('\'').and_then(|name| name.strip_suffix('\''));
        Some(quoted.map_or_else(|| name.to_owned(), |name| name.replace("''", "'")))
    }
}

impl Corner {
    fn parse(word: &str) -> Option<Self> {
        let letters = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let has_row = letters.len() < word.len();
        let column = if has_row { letters.strip_suffix('$').unwrap_or(letters) } else { letters };
        let coordinate = |text: &str, parse: fn(&str) -> Option<u32>| match text {
            "" => Some(None),
            _ => parse(text.strip_prefix('$').unwrap_or(text))
                .map(|number| Some(Coordinate { number, is_absolute: text.starts_with('$') })),
        };
        let row = coordinate(&word[column.len()..], parse_row)?;
        Some(Self { column: coordinate(column, parse_column)?, row }).filter(|_| !word.is_empty())
    }

    fn shape(self) -> (bool, bool) {
        (self.column.is_some(), self.row.is_some())
    }
}

impl Reference {
    pub fn area(self) -> Area {
        let area = |corner: Corner| {
            let (top, bottom) = corner.row.map_or((1, LAST_ROW), |row| (row.number, row.number));
            let (left, right) =
                corner.column.map_or((1, LAST_COLUMN), |column| (column.number, column.number));
            Area { top, left, bottom, right }
        };
        area(self.first).union(area(self.last.unwrap_or(self.first)))
    }

    /// Whether it is written with a colon.
    pub fn is_range(self) -> bool {
        self.last.is_some()
    }

    /// Whether it moves down with a copy of its formula. `None` if only one of its ends does.
    pub fn slides(self) -> Option<bool> {
        let slides = |corner: Corner| corner.row.is_some_and(|row| !row.is_absolute);
        Some(slides(self.first)).filter(|first| self.last.is_none_or(|last| slides(last) == *first))
    }

    /// The same columns with other rows. Whole columns stay whole.
    pub fn with_rows(mut self, top: u32, bottom: u32) -> Self {
        let mut last = self.last.unwrap_or(self.first);
        if let (Some(upper), Some(lower)) = (&mut self.first.row, &mut last.row) {
            (upper.number, lower.number) =
                if upper.number <= lower.number { (top, bottom) } else { (bottom, top) };
        }
        Self { first: self.first, last: (self.last.is_some() || top != bottom).then_some(last) }
    }

    /// As it reads when its formula is copied from one cell to another. It wraps around the sheet's edges.
    fn copied(self, from: Address, to: Address) -> Self {
        let slide = |coordinate: Coordinate, from: u32, to: u32, last: u32| {
            if coordinate.is_absolute {
                return coordinate;
            }
            Coordinate { number: (coordinate.number + last + to - from - 1) % last + 1, ..coordinate }
        };
        let corner = |corner: Corner| Corner {
            column: corner.column.map(|column| slide(column, from.column, to.column, LAST_COLUMN)),
            row: corner.row.map(|row| slide(row, from.row, to.row, LAST_ROW)),
        };
        Self { first: corner(self.first), last: self.last.map(corner) }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let dollar = |coordinate: Coordinate| if coordinate.is_absolute { "$" } else { "" };
        for (separator, corner) in [("", Some(self.first)), (":", self.last)] {
            let Some(corner) = corner else { break };
            out.write_str(separator)?;
            if let Some(column) = corner.column {
                write!(out, "{}{}", dollar(column), column_name(column.number))?;
            }
            if let Some(row) = corner.row {
                write!(out, "{}{}", dollar(row), row.number)?;
            }
        }
        Ok(())
    }
}

/// `formula` with each token replaced for which `replace` gives a text.
pub fn rewrite(formula: &str, mut replace: impl FnMut(&Token) -> Option<String>) -> String {
    let (mut rewritten, mut done) = (String::with_capacity(formula.len()), 0);
    for token in tokens(formula) {
        if let Some(text) = replace(&token) {
            rewritten.extend([&formula[done..token.range.start], &text]);
            done = token.range.end;
        }
    }
    rewritten + &formula[done..]
}

/// `formula` as it reads when it is copied from one cell to another.
pub fn copied(formula: &str, from: Address, to: Address) -> String {
    rewrite(formula, |token| match token.kind {
        Kind::Reference(reference) => Some(format!("{}{}", token.prefix, reference.copied(from, to))),
        _ => None,
    })
}

/// A formula that is read once, and then spells its copies further down its column.
pub struct FillDown {
    formula: String,
    /// The digits of each relative row, and its number.
    rows: Vec<(Range<usize>, u32)>,
}

impl FillDown {
    pub fn new(formula: &str) -> Self {
        let mut rows = Vec::new();
        for token in tokens(formula) {
            let Kind::Reference(Reference { first, last }) = token.kind else { continue };
            let mut start = token.range.start + token.prefix.len();
            for (written, corner) in formula[start..token.range.end].split(':').zip([Some(first), last]) {
                if let Some(row) = corner.and_then(|corner| corner.row).filter(|row| !row.is_absolute) {
                    let letters = written.trim_end_matches(|letter: char| letter.is_ascii_digit());
                    rows.push((start + letters.len()..start + written.len(), row.number));
                }
                start += written.len() + 1;
            }
        }
        Self { formula: formula.into(), rows }
    }

    /// Makes `copy` the formula as it reads `distance` rows further down, unless it would leave the sheet.
    pub fn spell(&self, distance: u32, copy: &mut String) -> Option<()> {
        copy.clear();
        let mut done = 0;
        for (digits, row) in &self.rows {
            copy.push_str(&self.formula[done..digits.start]);
            write!(copy, "{}", Some(row + distance).filter(|row| *row <= LAST_ROW)?).ok()?;
            done = digits.end;
        }
        copy.push_str(&self.formula[done..]);
        Some(())
    }
}

pub fn tokens(formula: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(letter) = formula[start..].chars().next() {
        let rest = &formula[start..];
        let prefix = &rest[..prefix_length(rest)];
        let (length, kind) = match letter {
            '"' => (quoted_length(rest), None),
            ':' => (1, Some(Kind::RangeOperator)),
            _ => operand(&rest[prefix.len()..]),
        };
        let end = start + (prefix.len() + length).max(letter.len_utf8());
        if let Some(kind) = kind {
            tokens.push(Token { range: start..end, prefix, kind });
        }
        start = end;
    }
    tokens
}

/// The length and the meaning of what `text` starts with.
fn operand(text: &str) -> (usize, Option<Kind<'_>>) {
    if let Some(error) = text.strip_prefix('#') {
        let length = if error.starts_with("N/A") || error.starts_with("DIV/0") {
            error.find('/').unwrap_or(0) + 2
        } else {
            word(error).len()
        };
        return (length + 1, None);
    }
    let first = word(text);
    let rest = &text[first.len()..];
    if rest.starts_with('[') {
        let length = bracketed_length(rest);
        let selector = rest[1..length].strip_suffix(']').unwrap_or_default();
        return (first.len() + length, Some(Kind::Table { name: first, selector }));
    }
    if rest.starts_with('(') && !first.is_empty() {
        return (first.len(), Some(Kind::Function(first)));
    }
    if let Some(corner) = Corner::parse(first) {
        if let Some(rest) = rest.strip_prefix(':')
            && let Some(last) = Corner::parse(word(rest)).filter(|last| last.shape() == corner.shape())
            && !rest[word(rest).len()..].starts_with(['(', '!', '['])
        {
            let reference = Reference { first: corner, last: Some(last) };
            return (first.len() + 1 + word(rest).len(), Some(Kind::Reference(reference)));
        }
        if corner.shape() == (true, true) {
            return (first.len(), Some(Kind::Reference(Reference { first: corner, last: None })));
        }
    }
    let is_constant = first.is_empty()
        || first.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.')
        || ["TRUE", "FALSE"].iter().any(|truth| first.eq_ignore_ascii_case(truth));
    (first.len(), (!is_constant).then_some(Kind::Name(first)))
}

fn word(text: &str) -> &str {
    let is_part =
        |letter: char| letter.is_ascii_alphanumeric() || !letter.is_ascii() || "_.$\\?".contains(letter);
    &text[..text.find(|letter| !is_part(letter)).unwrap_or(text.len())]
}

fn prefix_length(text: &str) -> usize {
    let mut length = match text.as_bytes()[0] {
        b'\'' => quoted_length(text),
        b'[' => bracketed_length(text),
        b'#' if text.starts_with("#REF!") => 4,
        _ => 0,
    };
    let sheet = word(&text[length..]);
    length += sheet.len();
    if !sheet.is_empty() && text[length..].starts_with(':') && Address::parse(sheet).is_none() {
        length += 1 + word(&text[length + 1..]).len();
    }
    if length > 0 && text[length..].starts_with('!') { length + 1 } else { 0 }
}

/// `text` starts with a quote, which stands for itself where it is doubled.
fn quoted_length(text: &str) -> usize {
    let (quote, mut length) = (&text[..1], 0);
    while text[length..].starts_with(quote) {
        length = text[length + 1..].find(quote).map_or(text.len(), |end| length + end + 2);
    }
    length
}

/// `text` starts with a bracket. Within brackets, an apostrophe escapes the next character.
pub fn bracketed_length(text: &str) -> usize {
    let (mut depth, mut letters) = (0, text.char_indices());
    while let Some((place, letter)) = letters.next() {
        match letter {
            '\'' => _ = letters.next(),
            '[' => depth += 1,
            ']' if depth == 1 => return place + 1,
            ']' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}
