//! What a caller wants of a document, and how that travels to the helper.

use std::io::Write;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;

/// Which part of a document is read, and how. The default is all of it, as it is shown.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Request {
    /// The file's name, if it is known.
    pub name: String,
    /// Pages or slides, such as `1-3,7,10-`.
    pub pages: Option<String>,
    /// What the user gave to open the file.
    pub password: Option<String>,
    /// A sheet or cells of one, such as `Costs`, `A1:D20` or `Costs!B:C`.
    pub range: Option<String>,
    /// A query in SQLite's dialect, with a table for each sheet.
    pub sql: Option<String>,
    /// Whether formulas stand beside their values.
    pub formulas: bool,
    /// No value is checked against its formula, as nobody is going to read the text.
    pub skips_stale_check: bool,
    /// The bytes are plain text in UTF-8, to be read as a table.
    pub is_csv: bool,
    /// A workbook is written for a [screen](crate::screen).
    pub as_grid: bool,
}

impl Request {
    /// All of the file with this name.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// A helper's input: this request, and then the file.
    pub fn prefix(&self, bytes: &[u8]) -> Vec<u8> {
        with_header(self, bytes)
    }

    /// The reverse of [`prefix`](Self::prefix).
    pub fn split(input: &[u8]) -> Result<(Self, &[u8]), Error> {
        split_header(input)
    }

    /// Fails if this asks for cells, which the file does not have.
    pub(crate) fn expect_no_cells(&self) -> Result<(), Error> {
        if self.range.is_some() || self.sql.is_some() {
            return Err(Error::Explained("range and sql are for workbooks and CSV files".into()));
        }
        Ok(())
    }

    /// Like [`expect_no_cells`](Self::expect_no_cells), for a file that has no pages either.
    pub(crate) fn expect_running_text(&self, out: &mut dyn Write) -> Result<(), Error> {
        self.expect_no_cells()?;
        self.note_no_pages(out)
    }

    pub(crate) fn note_no_pages(&self, out: &mut dyn Write) -> Result<(), Error> {
        if self.pages.is_some() {
            writeln!(out, "[It has no fixed pages, so this is its text from the start.]")?;
        }
        Ok(())
    }

    /// The numbers, from 1, of the pages that are wanted out of `count`, in rising order.
    pub fn wanted_pages(&self, count: usize) -> Result<Vec<usize>, Error> {
        let Some(pages) = &self.pages else { return Ok((1..=count).collect()) };
        let spans: Option<Vec<RangeInclusive<usize>>> = pages.split(',').map(page_span).collect();
        let spans = spans
            .ok_or_else(|| Error::Explained("pages must look like 2 or 1-3,7, and count from 1".into()))?;
        if spans.iter().any(|span| *span.start() > count) {
            return Err(Error::Explained(format!("pages goes past its last one, which is {count}")));
        }
        Ok((1..=count).filter(|page| spans.iter().any(|span| span.contains(page))).collect())
    }
}

fn page_span(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let first: usize = first.trim().parse().ok()?;
    let last = if last.trim().is_empty() { usize::MAX } else { last.trim().parse().ok()? };
    (1 <= first && first <= last).then_some(first..=last)
}

/// One line of JSON, and then `bytes`.
pub(crate) fn with_header(header: &impl Serialize, bytes: &[u8]) -> Vec<u8> {
    let line = serde_json::to_vec(header).expect("a header holds only text and numbers");
    [&line[..], b"\n", bytes].concat()
}

pub(crate) fn split_header<T: DeserializeOwned>(input: &[u8]) -> Result<(T, &[u8]), Error> {
    let end = memchr::memchr(b'\n', input).ok_or(Error::Damaged)?;
    Ok((serde_json::from_slice(&input[..end]).map_err(|_| Error::Damaged)?, &input[end + 1..]))
}
