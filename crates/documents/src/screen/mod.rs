//! Documents as a person looks at them: pages with their words, the cells of a sheet, and running text.
//!
//! The readers are those that write a model's text. In this parser's helper they use the signs of [`notation`],
//! which no document has, so that a line which begins with `#` or `|` stays a line.

pub mod notation;
mod pages;

use std::io::Write;

pub use pages::{PageWords, PlacedWord, draw_page, page_sizes, page_texts, page_words, recognise_words};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::isolation::Parser;
use crate::request::{split_header, with_header};
use crate::{Error, LARGEST_UNPACKED, Request, format};

pub(crate) const PARSER: Parser = Parser { name: "screen", parse: serve };

#[derive(Serialize, Deserialize)]
enum Job {
    Read(Request),
    Pages(pages::Job),
}

/// What a document without fixed pages holds.
pub enum Outline {
    /// A workbook's sheets: each one's name, and whether it is hidden.
    Sheets(Vec<(String, bool)>),
    /// Running text, in the [`notation`].
    Text(String),
}

/// One line of what [`sheet`] returns, in JSON.
#[derive(Serialize, Deserialize)]
pub enum SheetLine {
    /// A row's number, from 1, and its cells.
    Row(u32, Vec<SheetCell>),
    /// What stands beside the cells, in the [`notation`].
    Note(String),
}

/// A cell. Its fields have short names in JSON, as a sheet may have millions.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SheetCell {
    /// From 0.
    #[serde(rename = "c")]
    pub column: u32,
    /// As it is shown, in the [`notation`].
    #[serde(rename = "t")]
    pub text: String,
    /// Without its `=`.
    #[serde(rename = "f", skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    #[serde(rename = "n", skip_serializing_if = "std::ops::Not::not")]
    pub is_number: bool,
    /// Whether it is a number and no date, and so has a point before its decimals in any language.
    #[serde(rename = "q", skip_serializing_if = "std::ops::Not::not")]
    pub is_quantity: bool,
    /// Whether its value is missing, or does not fit its formula.
    #[serde(rename = "s", skip_serializing_if = "std::ops::Not::not")]
    pub is_stale: bool,
}

/// The sheets or the text of the file `name`. With `is_csv`, its bytes are text in UTF-8.
pub fn outline(bytes: &[u8], name: &str, is_csv: bool) -> Result<Outline, Error> {
    let output = run(&Job::Read(Request { is_csv, as_grid: true, ..Request::named(name) }), bytes)?;
    let text = String::from_utf8(output).map_err(|_| Error::Damaged)?;
    match text.strip_prefix(notation::SHEETS) {
        Some(sheets) => Ok(Outline::Sheets(from_json(sheets.as_bytes())?)),
        None => Ok(Outline::Text(text)),
    }
}

/// One of the sheets that [`outline`] has named, with a [`SheetLine`] on each line.
pub fn sheet(bytes: &[u8], name: &str, is_csv: bool, sheet: &str) -> Result<Vec<u8>, Error> {
    let request = Request { is_csv, as_grid: true, range: Some(sheet.into()), ..Request::named(name) };
    run(&Job::Read(request), bytes)
}

impl SheetLine {
    /// Reads one line.
    pub fn parse(line: &[u8]) -> Result<Self, Error> {
        from_json(line)
    }
}

fn run(job: &Job, bytes: &[u8]) -> Result<Vec<u8>, Error> {
    PARSER.run_up_to(&with_header(job, bytes), LARGEST_UNPACKED as u64)
}

fn serve(input: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    notation::switch_on();
    match split_header(input)? {
        (Job::Read(request), bytes) => format::write_requested(bytes, &request, out),
        (Job::Pages(job), bytes) => pages::serve(job, bytes, out),
    }
}

fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(json).map_err(|_| Error::Damaged)
}

pub(crate) fn write_json(value: &impl Serialize, out: &mut dyn Write) -> Result<(), Error> {
    Ok(out.write_all(&with_header(value, &[]))?)
}
