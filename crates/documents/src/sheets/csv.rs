//! CSV files, whichever separator their region uses.

use std::collections::HashMap;

use super::{COLUMNS, Cell, Item, Row, Sheet, Take, Value, Workbook};
use crate::Error;

/// How many rows decide on the separator.
const SAMPLE: usize = 1000;

/// The rows of a CSV file, each as its cells.
fn csv_rows(text: &str) -> impl Iterator<Item = Vec<String>> {
    // Excel lets a file name its separator in a first line.
    let (text, separator) = match text.split_once('\n') {
        Some((first, rest))
            if let [b's', b'e', b'p', b'=', named] = first.trim_end_matches('\r').as_bytes() =>
        {
            (rest, Some(*named))
        }
        // The last of equals wins: where commas and semicolons both fit, the commas are decimal.
        _ => (text, [b'|', b',', b';', b'\t'].into_iter().max_by_key(|separator| fit(text, *separator))),
    };
    rows(text, separator.unwrap_or(b','))
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().map(|row| row.iter().map(String::from).collect())
}

/// The most rows that have the same number of cells, other than one. Commas that are only in
/// numbers below a heading without any, as in a single column of amounts, part nothing.
fn fit(text: &str, separator: u8) -> usize {
    let sample: Vec<Vec<String>> = rows(text, separator).take(SAMPLE).collect();
    let is_amount = |row: &Vec<String>| row.len() <= 2 && super::columns::is_amount(&row.join(","));
    if separator == b','
        && sample.first().is_some_and(|first| first.len() == 1)
        && sample[1..].iter().all(is_amount)
    {
        return 0;
    }
    let mut by_width = HashMap::new();
    for row in sample.iter().filter(|row| row.len() > 1) {
        *by_width.entry(row.len()).or_insert(0) += 1;
    }
    by_width.into_values().max().unwrap_or(0)
}

/// A workbook of one sheet, whose cells are all text.
pub(crate) struct Csv<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl Workbook for Csv<'_> {
    fn sheets(&self) -> Vec<Sheet> {
        let name = self.name.rsplit_once('.').map_or(self.name, |(stem, _)| stem);
        vec![Sheet { name: name.into(), is_hidden: false }]
    }

    fn read(&mut self, _: usize, take: Take) -> Result<(), Error> {
        for (number, texts) in (1..).zip(csv_rows(self.text)) {
            if texts.len() > COLUMNS as usize {
                return Err(Error::Explained(format!("its row {number} has more than {COLUMNS} columns")));
            }
            let filled = (0..).zip(texts).filter(|(_, text)| !text.trim().is_empty());
            let cells = filled.map(|(column, text)| Cell {
                column,
                value: Value::Text(text.into()),
                ..Cell::default()
            });
            take(Item::Row(Row { number, is_hidden: false, cells: cells.collect() }))?;
        }
        Ok(())
    }
}
