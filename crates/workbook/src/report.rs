//! What an edit did, for the card and for the model.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

/// How many cells of each list the model is told of.
const MOST_TOLD: usize = 30;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub sheet: String,
    pub is_new_sheet: bool,
    /// The first and the last.
    pub deleted_rows: Option<(u32, u32)>,
    pub inserted_rows: Option<(u32, u32)>,
    pub appended_rows: Option<(u32, u32)>,
    /// The cells of deleted rows.
    pub deleted: Vec<Change>,
    pub deleted_comments: usize,
    pub entered: Vec<Change>,
    /// Formulas with a new value. Errors come first, then totals.
    pub calculated: Vec<Change>,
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
        !self.is_new_sheet
            && !has_rows
            && self.entered.is_empty()
            && self.widths.is_empty()
            && self.chart.is_none()
    }
}

fn list<T>(out: &mut fmt::Formatter, title: &str, items: &[T], line: impl Fn(&T) -> String) -> fmt::Result {
    if items.is_empty() {
        return Ok(());
    }
    write!(out, "\n{title}:")?;
    for item in items.iter().take(MOST_TOLD) {
        write!(out, "\n{}", line(item))?;
    }
    if items.len() > MOST_TOLD {
        write!(out, "\nand {} more", items.len() - MOST_TOLD)?;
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
        write!(out, " cells changed: {}.", self.entered.len())?;
        if self.deleted_comments > 0 {
            write!(out, "\nComments deleted with their rows: {}.", self.deleted_comments)?;
        }
        list(out, "Calculated", &self.calculated, |Change { cell, before, after }| match before.as_str() {
            "" => format!("{cell} = {after}"),
            _ => format!("{cell} = {after} (was {before})"),
        })?;
        let title = "Stale, without a value until Excel opens the file; do not guess one";
        list(out, title, &self.stale, |(cell, reason)| format!("{cell}: {reason}"))?;
        for note in &self.notes {
            out.write_char('\n')?;
            out.write_str(note)?;
        }
        Ok(())
    }
}
