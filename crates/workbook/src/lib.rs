//! Edits Excel workbooks in place, and calculates the formulas that an edit concerns.
//!
//! [`edit`] takes a file's bytes and a [`Request`], and returns the new bytes and a [`Report`]. What the
//! request does not concern stays byte for byte. The crate knows no paths, and belongs in a helper process.

mod address;
mod book;
mod calculation;
mod cells;
mod chart;
mod editor;
mod grid;
mod listing;
mod lists;
mod moves;
mod new_formula;
mod new_parts;
mod references;
mod report;
mod request;
mod rows;
mod shift;
mod styles;
mod tables;
mod value;
mod view;
mod widths;

use std::borrow::Cow;

pub use address::{Address, Area, column_name};
pub use editor::edit;
pub use report::{Change, Listing, Report, Seal};
pub use request::{Chart, ChartKind, FileKind, Request, Rows, Setting};
pub use value::Value;
pub use view::{CellView, SheetView, View};

/// Why an edit was not made. Its text is for the model.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Error(Cow<'static, str>);

type Result<T> = std::result::Result<T, Error>;

const DAMAGED: Error = Error(Cow::Borrowed("it is damaged, or is no Excel workbook"));

impl Error {
    fn new(reason: impl Into<Cow<'static, str>>) -> Self {
        Self(reason.into())
    }
}

impl From<ooxml::Error> for Error {
    fn from(error: ooxml::Error) -> Self {
        Self::new(error.to_string())
    }
}
