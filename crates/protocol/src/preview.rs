//! A file as the user sees it: pages, cells, running text or a picture, also with a turn's changes marked.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::chats::Image;

/// Which file is meant, and in which form. Only files inside the open folder have a preview.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// Its path from the folder. It may lead into a mail or an archive: `offer.eml/prices.xlsx`.
    pub path: String,
    /// Its state in a turn, if not that on the disk.
    #[serde(default)]
    #[ts(optional)]
    pub revision: Option<Revision>,
    /// Whether its text is wanted in place of its pages, or of the cells of a CSV file.
    #[serde(default)]
    pub as_text: bool,
    /// Of a workbook: the sheet that is wanted as a page, with its colours and charts, in place of the cells.
    #[serde(default)]
    #[ts(optional)]
    pub sheet_as_page: Option<String>,
}

/// A file as a turn found or left it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Revision {
    pub turn: String,
    pub side: Side,
}

/// Which side of a change is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Both in one, with the differences marked.
    Changes,
    Before,
    After,
}

/// Asks for a file's preview.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ShowFile(pub Source);

/// A file's preview. A `version` differs whenever the content does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FileView {
    /// Text or code, with LF for every line end. A long file is `cut`, and cannot be edited then.
    Text { text: String, kind: TextKind, encoding: String, cut: bool, version: String },
    /// Pages, each with its width and height in points. With `laid_out`, the layout is Snotra's own.
    Pages { sizes: Vec<[f32; 2]>, laid_out: bool, has_text: bool, version: String },
    /// A workbook, or with `has_text` a CSV file. `first` is the sheet to begin with. With `has_pages`, each
    /// sheet can be had as a page too.
    Sheets { sheets: Vec<SheetTab>, first: u32, has_text: bool, has_pages: bool, version: String },
    /// Running text.
    Flow { blocks: Vec<Block>, cut: bool, version: String },
    /// A picture, in base64.
    Image { media_type: String, data: String },
    /// A picture before and after a change.
    Images { before: Option<Image>, after: Option<Image> },
    /// There is nothing to show.
    None { why: String },
}

/// What else a text can be shown as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TextKind {
    Plain,
    Markdown,
    Svg,
}

/// A paragraph, a line or a table's row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Block {
    pub kind: BlockKind,
    /// A row's cells, a field's name and value, or else the one text.
    pub cells: Vec<Vec<Run>>,
    /// Whether the turn under review has changed it.
    pub changed: bool,
}

/// What a block is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum BlockKind {
    Paragraph,
    Heading {
        level: u8,
    },
    /// The start of a page or a slide.
    Page {
        page: u32,
    },
    Row,
    /// A mail's sender, subject and the like.
    Field,
    /// An attachment or an archive's member, whose name is the text.
    Member {
        size: f64,
    },
    /// A line of a text file. One that was removed has no number.
    Line {
        number: Option<u32>,
    },
}

/// Text that is drawn as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Run {
    pub text: String,
    pub looks: Vec<Look>,
}

/// How a run is set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    /// The turn under review added it.
    Added,
    /// The turn under review removed it.
    Removed,
    /// A tracked change in the document.
    Inserted,
    /// A tracked change in the document.
    Deleted,
    Hidden,
    Struck,
    Raised,
    Lowered,
    /// It is not the document's text, but says what follows: "Header", "Comment".
    Label,
}

/// Asks for a page as a picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowPage {
    pub source: Source,
    /// From 1.
    pub page: u32,
    /// The length of its longer side.
    pub pixels: u32,
}

/// Asks for the words on a page. Those of a scan are recognised, which takes seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListWords {
    pub source: Source,
    /// From 1.
    pub page: u32,
}

/// A word on a page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Word {
    /// With the space or the line end that follows it.
    pub text: String,
    /// Left, top, width and height, as shares of the page's.
    pub area: [f32; 4],
}

/// One sheet of a workbook.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SheetTab {
    pub name: String,
    pub hidden: bool,
    /// Whether the turn under review has changed it.
    pub changed: bool,
}

/// Asks for a sheet's size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowSheet {
    pub source: Source,
    /// From 0.
    pub sheet: u32,
}

/// A sheet without its cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SheetView {
    /// How many rows it has. In a review, removed ones count too.
    pub rows: u32,
    /// For each column, the characters that it needs room for.
    pub widths: Vec<u16>,
    /// Comments, charts and whatever else stands beside the cells.
    pub notes: Vec<Block>,
    /// In a review: the row and the column, from 0, of each changed cell. A row that is new or gone counts once.
    pub changes: Vec<[u32; 2]>,
}

/// Asks for a rectangle of cells. Positions count from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListCells {
    pub source: Source,
    pub sheet: u32,
    pub top: u32,
    pub rows: u32,
    pub left: u32,
    pub columns: u32,
}

/// A row of a sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GridRow {
    /// From 1. A row that was removed has none.
    pub number: Option<u32>,
    /// Those that are not empty, from left to right.
    pub cells: Vec<GridCell>,
}

/// A cell, as its workbook shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GridCell {
    /// From 0.
    pub column: u32,
    pub runs: Vec<Run>,
    /// With its `=`.
    pub formula: Vec<Run>,
    pub is_number: bool,
    /// Whether its value is missing, or does not fit its formula.
    pub is_stale: bool,
    /// Whether the turn under review has changed it.
    pub changed: bool,
}

/// Searches a preview of pages, cells or running text. Case does not matter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SearchFile {
    pub source: Source,
    pub query: String,
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct FileHits {
    pub hits: Vec<FileHit>,
    /// Whether there are more than these.
    pub cut: bool,
    /// How many pages have yet to be read. Ask again for them.
    pub pending: u32,
    /// How many pages are scans whose text cannot be recognised.
    pub unread: u32,
}

/// One match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct FileHit {
    pub place: FilePlace,
    /// On a page: where it stands, as in [`Word::area`].
    pub areas: Vec<[f32; 4]>,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FilePlace {
    /// A page or a slide, from 1.
    Page { page: u32 },
    /// From 1.
    Line { line: u32 },
    /// From 0. Without a sheet, in the first.
    Cell { sheet: Option<String>, row: u32, column: u32 },
    /// A block of running text, from 0.
    Block { block: u32 },
}

/// Asks which files of the folder a text names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct FindNamedFiles {
    pub text: String,
}

/// A file's name in a text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct NamedFile {
    /// Where the name starts, in UTF-16 units.
    pub start: u32,
    /// The name as it is written.
    pub name: String,
    /// The file's path from the folder.
    pub path: String,
    /// The page, line or cell that is named with it.
    pub place: Option<FilePlace>,
}

requests! {
    "show_file": ShowFile => FileView,
    "show_page": ShowPage => Image,
    "list_words": ListWords => Vec<Word>,
    "show_sheet": ShowSheet => SheetView,
    "list_cells": ListCells => Vec<GridRow>,
    "search_file": SearchFile => FileHits,
    "find_named_files": FindNamedFiles => Vec<NamedFile>,
}
