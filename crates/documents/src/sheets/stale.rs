//! Finds stored values that no longer fit their formulas, as after a script has changed a cell.
//! This is for the workbooks that the formula engine does not check: very large ones, and other formats than XLSX.
//!
//! It works out only what cannot be got wrong: `+ - * /` and `SUM` over numbers on the same sheet.
//! Each formula is checked against the stored values of its own cells, so nothing is sorted or
//! recalculated. A formula that rests on a stale cell is stale too. Every column keeps running
//! totals, so a `SUM` costs two binary searches a column however many rows it covers.

use std::collections::BTreeMap;

use super::{Area, Row, Value};

/// The deepest brackets that are followed.
const DEEPEST: usize = 32;
/// The most columns that a checked `SUM` may have.
const WIDEST: u32 = 256;

#[derive(Default)]
pub(super) struct Checker {
    columns: BTreeMap<u32, Vec<Entry>>,
    /// The last row that was seen.
    reached: u32,
    /// Formulas about rows further down, with their cells and stored values.
    waiting: Vec<(Area, String, f64)>,
}

struct Entry {
    row: u32,
    /// `None` for a text.
    number: Option<f64>,
    /// Of the column down to and with this cell.
    totals: Totals,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    sum: f64,
    /// The sum without signs, which bounds the error of rounding.
    magnitude: f64,
    stale: u32,
    missing: u32,
}

enum Unchecked {
    Unsupported,
    /// It needs a row that has not come yet.
    TooEarly,
}

impl Checker {
    /// Takes the next row, marks its stale cells, and says whether it has found one that was not marked yet.
    pub fn check(&mut self, row: &mut Row) -> bool {
        let mut has_found = false;
        self.reached = row.number;
        for cell in &row.cells {
            let number = if let Value::Number(number) = cell.value { Some(number) } else { None };
            let column = self.columns.entry(cell.column).or_default();
            let mut totals = column.last().map(|entry| entry.totals).unwrap_or_default();
            totals.sum += number.unwrap_or(0.0);
            totals.magnitude += number.unwrap_or(0.0).abs();
            totals.missing += u32::from(matches!(cell.value, Value::Missing));
            column.push(Entry { row: row.number, number, totals });
        }
        for cell in &mut row.cells {
            let (Some(formula), Value::Number(stored)) = (&cell.formula, &cell.value) else { continue };
            match if cell.is_stale { Ok(true) } else { self.is_stale(formula, *stored) } {
                Ok(true) => {
                    has_found |= !cell.is_stale;
                    cell.is_stale = true;
                    if let Some(entry) =
                        self.columns.get_mut(&cell.column).and_then(|column| column.last_mut())
                    {
                        entry.totals.stale += 1;
                    }
                }
                Err(Unchecked::TooEarly) => {
                    self.waiting.push((Area::cell(row.number, cell.column), formula.clone(), *stored));
                }
                Ok(false) | Err(Unchecked::Unsupported) => {}
            }
        }
        has_found
    }

    /// The stale cells that could not be told when their row came, with their formulas.
    pub fn finish(mut self) -> Vec<(Area, String)> {
        self.reached = u32::MAX;
        let waiting = std::mem::take(&mut self.waiting).into_iter();
        let stale =
            waiting.filter(|(_, formula, stored)| matches!(self.is_stale(formula, *stored), Ok(true)));
        stale.map(|(cell, formula, _)| (cell, formula)).collect()
    }

    fn is_stale(&self, formula: &str, stored: f64) -> Result<bool, Unchecked> {
        let mut evaluation = Evaluation { checker: self, rest: formula, rests_on_stale: false };
        let result = evaluation.sum(0)?;
        if !evaluation.rest.trim().is_empty() || !result.error.is_finite() {
            return Err(Unchecked::Unsupported);
        }
        Ok(evaluation.rests_on_stale || (result.value - stored).abs() > result.error + stored.abs() * 1e-9)
    }
}

/// A number, and how far it may be off: files keep 15 digits, and running totals round.
#[derive(Clone, Copy)]
struct Estimate {
    value: f64,
    error: f64,
}

impl Estimate {
    fn new(value: f64, magnitude: f64) -> Self {
        Self { value, error: magnitude.abs() * 1e-12 }
    }
}

/// A formula, read from left to right by recursive descent.
struct Evaluation<'e> {
    checker: &'e Checker,
    rest: &'e str,
    rests_on_stale: bool,
}

impl<'e> Evaluation<'e> {
    fn take(&mut self, token: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(token);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn word(&mut self) -> &'e str {
        let text = self.rest.trim_start();
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"$:.".contains(byte);
        let (word, rest) = text.split_at(text.bytes().take_while(is_in_word).count());
        self.rest = rest;
        word
    }

    fn sum(&mut self, depth: usize) -> Result<Estimate, Unchecked> {
        let mut total = self.product(depth)?;
        while let Some((_, sign)) = [("+", 1.0), ("-", -1.0)].into_iter().find(|(token, _)| self.take(token))
        {
            let term = self.product(depth)?;
            total = Estimate { value: total.value + sign * term.value, error: total.error + term.error };
        }
        Ok(total)
    }

    fn product(&mut self, depth: usize) -> Result<Estimate, Unchecked> {
        let mut total = self.factor(depth)?;
        while let Some(operator) = ["*", "/"].into_iter().find(|token| self.take(token)) {
            let mut factor = self.factor(depth)?;
            if operator == "/" {
                factor = Estimate { value: factor.value.recip(), error: factor.error / factor.value.powi(2) };
            }
            let error = total.error * factor.value.abs() + factor.error * total.value.abs();
            total = Estimate { value: total.value * factor.value, error };
        }
        Ok(total)
    }

    fn factor(&mut self, depth: usize) -> Result<Estimate, Unchecked> {
        if depth > DEEPEST {
            return Err(Unchecked::Unsupported);
        }
        if self.take("-") {
            return self.factor(depth + 1).map(|factor| Estimate { value: -factor.value, ..factor });
        }
        let inner = if self.take("(") {
            self.sum(depth + 1)?
        } else if self.take("SUM(") {
            self.ranges()?
        } else {
            return self.operand();
        };
        if self.take(")") { Ok(inner) } else { Err(Unchecked::Unsupported) }
    }

    /// A number or a cell.
    fn operand(&mut self) -> Result<Estimate, Unchecked> {
        let word = self.word();
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            return word.parse().map(|value| Estimate::new(value, value)).map_err(|_| Unchecked::Unsupported);
        }
        let cell = Area::parse(word).filter(|_| !word.contains(':')).ok_or(Unchecked::Unsupported)?;
        self.total(cell)?;
        let column = self.checker.columns.get(&cell.left).map_or(&[][..], Vec::as_slice);
        let value = match column.binary_search_by_key(&cell.top, |entry| entry.row) {
            Ok(place) => column[place].number.ok_or(Unchecked::Unsupported)?,
            Err(_) => 0.0,
        };
        Ok(Estimate::new(value, value))
    }

    fn ranges(&mut self) -> Result<Estimate, Unchecked> {
        let mut sum = Estimate::new(0.0, 0.0);
        loop {
            let area = Area::parse(self.word()).filter(|area| area.right - area.left < WIDEST);
            let part = self.total(area.ok_or(Unchecked::Unsupported)?)?;
            sum = Estimate { value: sum.value + part.value, error: sum.error + part.error };
            if !self.take(",") {
                return Ok(sum);
            }
        }
    }

    fn total(&mut self, area: Area) -> Result<Estimate, Unchecked> {
        if area.bottom > self.checker.reached {
            return Err(Unchecked::TooEarly);
        }
        let (mut sum, mut magnitude) = (0.0, 0.0);
        for (_, column) in self.checker.columns.range(area.left..=area.right) {
            let down_to = |row: u32| {
                let passed = &column[..column.partition_point(|entry| entry.row <= row)];
                passed.last().map(|entry| entry.totals).unwrap_or_default()
            };
            let (above, end) = (down_to(area.top - 1), down_to(area.bottom));
            if end.missing > above.missing {
                return Err(Unchecked::Unsupported);
            }
            self.rests_on_stale |= end.stale > above.stale;
            sum += end.sum - above.sum;
            magnitude += end.magnitude;
        }
        Ok(Estimate::new(sum, magnitude))
    }
}
