//! What an edit asks for, in the words of the tool.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// One edit of one sheet. Its steps run in the order of these fields, and each sees the rows as they then are.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// The first visible one by default. It is made if it is missing.
    pub sheet: Option<String>,
    pub delete_rows: Option<Rows>,
    /// The numbers that the new rows are to have.
    pub insert_rows: Option<Rows>,
    /// Rows for the end of the sheet's list.
    pub append: Vec<Vec<Json>>,
    /// By address or area: what to enter, or rows of that.
    pub cells: BTreeMap<String, Json>,
    /// By column, in characters.
    pub widths: BTreeMap<String, f64>,
    pub chart: Option<Chart>,
}

/// `5` or `"5:7"`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a row's number, or rows such as \"5:7\"")]
pub enum Rows {
    One(u32),
    Span(String),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chart {
    #[serde(rename = "type", default)]
    pub kind: ChartKind,
    /// Areas with commas between. The first column has the labels, and the first row the names of the series.
    pub data: String,
    pub title: Option<String>,
    /// The cell of its upper left corner.
    pub at: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChartKind {
    #[default]
    Column,
    Bar,
    Line,
    Pie,
}

/// What the name of a new file asks for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FileKind {
    Workbook,
    WithMacros,
    Template,
}

/// What an edit cannot find out for itself.
#[derive(Debug, Serialize, Deserialize)]
pub struct Setting {
    /// The kind of file to make if there is none yet.
    pub create: Option<FileKind>,
    /// The user's date.
    pub today: jiff::civil::Date,
}
