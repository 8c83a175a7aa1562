//! What an edit did, for the card and for the model.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

/// How many cells of each list the model is told of.
pub const MOST_TOLD: usize = 30;
/// How many cells of each kind a card lists.
pub const MOST_LISTED: usize = 500;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub sheet: String,
    pub is_new_sheet: bool,
    /// The first and the last.
    pub deleted_rows: Option<(u32, u32)>,
    pub inserted_rows: Option<(u32, u32)>,
    pub appended_rows: Option<(u32, u32)>,
    /// How many cells were deleted with their rows.
    pub deleted: usize,
    pub deleted_comments: usize,
    /// How many cells were given a value, a formula or a style.
    pub entered: usize,
    pub listing: Listing,
    /// The first of the formulas with a new value, in all their digits. Errors come first, then totals.
    pub calculated: Vec<Change>,
    pub calculated_count: usize,
    /// Formulas that are left to Excel, with the reason for the model.
    pub stale: Vec<(String, String)>,
    /// The columns that were given a width.
    pub widths: Vec<String>,
    /// The data of a new chart.
    pub chart: Option<String>,
    /// What the user has to agree to before the file is replaced.
    pub seal: Option<Seal>,
    /// For the model.
    pub notes: Vec<String>,
}

/// The cells that change, for the card. Values are in their formats.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    /// The cells of deleted rows.
    pub deleted: Vec<Change>,
    /// Cells that were empty, as a table: the letters of its columns, and its rows with their numbers.
    pub columns: Vec<String>,
    pub rows: Vec<(u32, Vec<String>)>,
    /// Areas of that table, each with the formula of its first cell.
    pub formulas: Vec<(String, String)>,
    /// All other cells that were entered, and then those that follow from them.
    pub changes: Vec<Change>,
    /// Areas, each with its new number format.
    pub formats: Vec<(String, String)>,
    pub bold: String,
    pub not_bold: String,
    pub unlisted: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seal {
    /// The edit makes a digital signature invalid.
    Signature,
    /// The edit changes what the workbook's author has locked.
    Protection,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// `B2` on the edited sheet, else `'Other sheet'!B2`.
    pub cell: String,
    pub before: String,
    pub after: String,
}

impl Report {
    /// Whether the edit has changed nothing.
    pub fn is_empty(&self) -> bool {
        let has_rows = self.deleted_rows.or(self.inserted_rows).or(self.appended_rows).is_some();
        !self.is_new_sheet && !has_rows && self.entered == 0 && self.widths.is_empty() && self.chart.is_none()
    }
}

/// `items` are the first of `count`.
fn list<T>(
    out: &mut fmt::Formatter,
    title: &str,
    items: &[T],
    count: usize,
    line: impl Fn(&T) -> String,
) -> fmt::Result {
    if items.is_empty() {
        return Ok(());
    }
    write!(out, "\n{title}:")?;
    for item in items.iter().take(MOST_TOLD) {
        write!(out, "\n{}", line(item))?;
    }
    if count > MOST_TOLD {
        write!(out, "\nand {} more", count - MOST_TOLD)?;
    }
    Ok(())
}

/// The result for the model.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {:?}:", if self.is_new_sheet { "New sheet" } else { "Sheet" }, self.sheet)?;
        for (verb, rows) in [
            ("deleted", self.deleted_rows),
            ("inserted", self.inserted_rows),
            ("appended", self.appended_rows),
        ] {
            if let Some((first, last)) = rows {
                write!(out, " {verb} rows {first}:{last},")?;
            }
        }
        if let Some(data) = &self.chart {
            write!(out, " added a chart of {data},")?;
        }
        write!(out, " cells changed: {}.", self.entered)?;
        if self.deleted_comments > 0 {
            write!(out, "\nComments deleted with their rows: {}.", self.deleted_comments)?;
        }
        list(
            out,
            "Calculated",
            &self.calculated,
            self.calculated_count,
            |Change { cell, before, after }| match before.as_str() {
                "" => format!("{cell} = {after}"),
                _ => format!("{cell} = {after} (was {before})"),
            },
        )?;
        let title = "Stale, without a value until Excel opens the file; do not guess one";
        list(out, title, &self.stale, self.stale.len(), |(cell, reason)| format!("{cell}: {reason}"))?;
        for note in &self.notes {
            out.write_char('\n')?;
            out.write_str(note)?;
        }
        Ok(())
    }
}
