//! Merges, splits, rotates and reorders the pages of PDFs, and fills their forms.
//!
//! [`edit`] takes files as bytes and a [`Request`], and returns new files and a [`Report`]. Pages are
//! copied with their content as it is packed. The crate knows no paths, and belongs in a helper process.

mod appearance;
mod assemble;
mod bookmarks;
mod fields;
mod fill;
mod letters;
mod objects;
mod selection;
mod trim;
mod update;

use std::collections::BTreeMap;

use lopdf::{Document, Permissions};
use serde::{Deserialize, Serialize};

/// The most files that one split makes.
pub const MOST_FILES: usize = 500;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Request {
    /// The pages of the result, in order.
    pub parts: Vec<Part>,
    /// Cuts the result into files of so many pages.
    pub split: Option<usize>,
    /// By the name of the form's field.
    pub fields: BTreeMap<String, FieldValue>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Part {
    /// The place of its file among those given.
    pub file: usize,
    /// Such as `3,1-2,7-` or `9-1`. All by default.
    pub pages: Option<String>,
    /// Degrees clockwise.
    pub rotate: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a text, a number, or true or false")]
pub enum FieldValue {
    Checked(bool),
    Number(f64),
    Text(String),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    /// For each file that was given, how many pages it has and how many of them the result lacks.
    pub sources: Vec<Source>,
    /// The number of pages of each file that was made.
    pub pages: Vec<usize>,
    /// Each changed field's name, and its value before and after.
    pub fields: Vec<[String; 3]>,
    pub left_out: Vec<LeftOut>,
    /// For the model.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Source {
    pub pages: usize,
    pub unused_pages: usize,
    /// Its signature does not hold for the result.
    pub is_signed: bool,
    /// Its author has restricted it, and the edit goes against that or removes the restriction.
    pub is_protected: bool,
}

/// What belongs to a whole file, and cannot go along with its pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LeftOut {
    Attachments,
    /// The structure that screen readers follow.
    Tags,
    /// Page numbers such as "iv".
    PageLabels,
}

/// Why an edit was not made. Its text is for the model.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

type Result<T> = std::result::Result<T, Error>;

impl From<lopdf::Error> for Error {
    fn from(_: lopdf::Error) -> Self {
        damaged()
    }
}

fn damaged() -> Error {
    Error("a PDF is damaged, or is no PDF; the user can print it to a new PDF first".into())
}

fn open(file: &[u8]) -> Result<Document> {
    let document = Document::load_mem(file)?;
    if document.is_encrypted() {
        return Err(Error("a PDF needs a password; the user has to save a copy without it".into()));
    }
    // The parser skips what it cannot read, and such a page would be missing or blank without a word.
    let stated = objects::get(&document, document.catalog()?, &["Pages", "Count"])
        .and_then(|count| count.as_i64().ok());
    let has_content =
        |page| document.get_page_contents(page).into_iter().all(|content| document.has_object(content));
    // Not `count`, which takes the number that the file states for an upper bound.
    let pages: usize = document.page_iter().map(|page| usize::from(has_content(page))).sum();
    if pages == 0 || stated != Some(pages as i64) {
        return Err(damaged());
    }
    Ok(document)
}

/// The files that `request` makes of `files`, and what that did.
pub fn edit(files: &[&[u8]], request: &Request) -> Result<(Vec<Vec<u8>>, Report)> {
    let documents: Vec<Document> = files.iter().map(|file| open(file)).collect::<Result<_>>()?;
    let pages = selection::pages(&documents, &request.parts)?;
    let is_whole = documents.len() == 1
        && selection::is_whole(&documents[0], &pages)
        && pages.iter().all(|page| page.rotate == 0);
    let only_fills = is_whole && request.split.is_none();
    let mut report = Report::default();
    for (file, document) in documents.iter().enumerate() {
        let restrictions = document.encryption_state.as_ref().map(|state| state.permissions());
        let count = document.page_iter().count();
        report.sources.push(Source {
            pages: count,
            unused_pages: count - selection::used(&pages, file).len(),
            is_signed: fields::is_signed(document),
            is_protected: restrictions.is_some_and(|allowed| {
                !(only_fills && allowed.intersects(Permissions::FILLABLE | Permissions::ANNOTABLE))
            }),
        });
    }
    let size = request.split.unwrap_or(pages.len());
    if size == 0
        || pages.len().div_ceil(size) > MOST_FILES
        || (request.split.is_some() && !request.fields.is_empty())
    {
        return Err(Error(format!(
            "split is the number of pages in each of at most {MOST_FILES} files, and does not go with fields"
        )));
    }
    let mut made = Vec::new();
    for chunk in pages.chunks(size) {
        let mut file = if only_fills {
            files[0].to_vec()
        } else {
            assemble::assemble(&documents, chunk, &mut report.left_out)?
        };
        if !request.fields.is_empty() {
            file = fill::fill(file, &request.fields, &mut report)?;
        }
        if !open(&file).is_ok_and(|document| document.page_iter().count() == chunk.len()) {
            return Err(Error("the result would have been damaged, so nothing was made".into()));
        }
        report.pages.push(chunk.len());
        made.push(file);
    }
    report.left_out.sort();
    report.left_out.dedup();
    Ok((made, report))
}
