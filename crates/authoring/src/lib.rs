//! Edits Word files and slides in place, and makes them and PDFs from Markdown. It also runs the edits of
//! workbooks and of PDF pages.
//!
//! [`edit`], [`compose`] and [`to_pdf`] take and return bytes, and know nothing of paths. All parsing runs in a
//! helper process, so a program that uses this crate must call [`run_helper_if_asked`] first thing in `main`.

mod compose;
mod deck;
mod edit;
mod helper;
mod inventory;
mod sheets_and_pages;
mod word;

pub use compose::markdown::pictures_in;
pub use compose::{Format, Region};
pub use edit::{Edit, Edits, Guard, Outcome, Review};
use helper::Job;
pub use inventory::{Inventory, Item, inventories};
pub use sheets_and_pages::{edit_pages, edit_workbook};
use typeset::Extent;

type Node<'a> = ooxml::Node<'a, 'a>;

/// Why nothing was made. Its text is for the model, and never quotes the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[error("{0}")]
pub struct Error(String);

/// A new file.
#[derive(Debug)]
pub struct Made {
    pub bytes: Vec<u8>,
    /// What the model should know about it.
    pub notes: Vec<String>,
}

/// A PDF in Snotra's own layout.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Pdf {
    #[serde(skip)]
    pub bytes: Vec<u8>,
    pub pages: usize,
    /// What is left out, or looks different in Office.
    pub differences: Vec<String>,
}

/// What a new document is made of.
pub struct Sources<'a> {
    pub markdown: &'a str,
    /// A letterhead, or a presentation whose masters are used.
    pub template: Option<&'a [u8]>,
    /// The file for each address that [`pictures_in`] gives.
    pub pictures: &'a [(String, Vec<u8>)],
    pub region: Region,
}

/// What the edits did, and the DOCX or PPTX `file` with them.
pub fn edit(file: &[u8], edits: Edits) -> Result<(Outcome, Vec<u8>), Error> {
    let ((outcome, difference, length), mut bytes): ((_, edit::Difference, usize), _) =
        helper::run(&Job::Edit(edits), &[file])?;
    let file = bytes.split_off(bytes.len().saturating_sub(length));
    let old_text = String::from_utf8(bytes).map_err(|_| documents::Error::Damaged)?;
    let text = difference.applied_to(&old_text).ok_or(documents::Error::Damaged)?;
    Ok((Outcome { old_text, text, ..outcome }, file))
}

/// A DOCX or PPTX file. For [`Format::Pdf`] it is the file that [`to_pdf`] takes.
pub fn compose(format: Format, sources: Sources) -> Result<Made, Error> {
    let Sources { markdown, template, pictures, region } = sources;
    let addresses = pictures.iter().map(|(address, _)| address.clone()).collect();
    let request = compose::Request { format, markdown: markdown.into(), region, pictures: addresses };
    let files: Vec<&[u8]> = pictures.iter().map(|(_, file)| file.as_slice()).chain(template).collect();
    let (notes, bytes) = helper::run(&Job::Compose(request), &files)?;
    Ok(Made { bytes, notes })
}

/// A Word file or a presentation as PDF, in the fonts of this computer.
pub fn to_pdf(file: &[u8]) -> Result<Pdf, Error> {
    lay_out(file, Extent::default())
}

/// Like [`to_pdf`], for a look at it: hidden slides are there too, so that each page has its slide's number.
/// A workbook has a page for each visible sheet, or one for `range`.
pub fn preview(file: &[u8], range: Option<&str>) -> Result<Pdf, Error> {
    lay_out(file, Extent { with_hidden_slides: true, range: range.map(Into::into) })
}

fn lay_out(file: &[u8], extent: Extent) -> Result<Pdf, Error> {
    let (needs, _) = helper::run(&Job::FontNeeds(extent.clone()), &[file])?;
    let (choice, fonts) = typeset::choose_fonts(&needs);
    let files: Vec<&[u8]> = std::iter::once(file).chain(fonts.iter().map(Vec::as_slice)).collect();
    let (pdf, bytes) = helper::run(&Job::Typeset(extent, choice), &files)?;
    Ok(Pdf { bytes, ..pdf })
}

/// If this process was started as the helper, does that work and exits.
pub fn run_helper_if_asked() {
    helper::PARSER.serve_if_asked();
}

fn refuse<T>(why: impl Into<String>) -> Result<T, Error> {
    Err(Error(why.into()))
}

/// Whether a file follows the strict standard, whose namespaces differ from those of the parts that are added here.
fn is_strict(package: &ooxml::Package) -> Result<bool, Error> {
    Ok(package
        .relationships("")?
        .iter()
        .any(|tie| tie.kind == "officeDocument" && !tie.type_uri.starts_with(ooxml::RELATIONSHIPS)))
}

fn relationship_type(kind: &str) -> String {
    format!("{}/{kind}", ooxml::RELATIONSHIPS)
}

impl From<ooxml::Error> for Error {
    fn from(error: ooxml::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<typeset::Error> for Error {
    fn from(error: typeset::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<documents::Error> for Error {
    fn from(error: documents::Error) -> Self {
        Self(error.to_string())
    }
}
