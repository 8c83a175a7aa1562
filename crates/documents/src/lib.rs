//! Documents, mails and archives as text, and pictures in a form that every model takes.
//!
//! [`text`] and [`picture`] take bytes and know nothing of paths. No parser runs in the caller's
//! process: [`isolation`] starts the program again as a helper with limits on time and memory, so
//! a file that crashes or hangs a parser costs one call. A program that uses this crate must call
//! [`run_helper_if_asked`] first thing in `main`.

mod archive;
mod chart;
mod docx;
mod drawing;
mod encryption;
mod epub;
mod equation;
mod format;
mod html;
pub mod isolation;
mod legacy;
mod mail;
mod markup;
mod members;
mod names;
pub mod numbering;
pub mod numbers;
mod ocr;
mod odf;
mod pdf;
mod picture;
mod places;
mod pptx;
mod request;
mod rtf;
mod scans;
pub mod screen;
mod sheets;
mod story;
pub mod symbols;
mod tiff;

pub use docx::text_styles;
use isolation::Parser;
pub use members::{
    DEEPEST_MEMBER, MOST_MEMBERS, Member, Wanted, listed_member, lists_members, members, unlocked_members,
};
pub use names::{
    has_document_name, has_name_only_for_documents, is_companion, is_document, remedy, takes_password,
};
pub use ocr::Tesseract;
pub use pdf::is_pdf;
pub use picture::{Picture, has_picture_name, is_picture, page_picture, picture};
pub use places::{Place, Places};
pub use request::Request;
pub use scans::{
    is_only_pictures, is_only_scans, marks_pictures, page_numbers, picture_as_document, scanned_pages,
    with_recognised,
};

/// The largest file that is read.
pub const LARGEST_FILE: u64 = 256 << 20;
/// The most that the parts of an Office file may unpack to.
const LARGEST_UNPACKED: u128 = 1 << 30;

const TEXT: Parser = Parser { name: "document", parse: format::write_text };

/// Why a file cannot be read. Its text is for the model, and quotes of the file at most the names of its
/// sheets and columns.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum Error {
    /// It needs a password.
    #[error("it is encrypted; the user has to save a copy without the password")]
    Encrypted,
    /// It is not what its name or its first bytes claim.
    #[error("it is damaged or incomplete")]
    Damaged,
    /// An office format that is not read.
    #[error("its format is not supported; save it as PDF, DOCX, XLSX or PPTX")]
    Unsupported,
    /// It is past a limit on size.
    #[error("it is too large: the limits are 256 MiB on disk, 1 GiB unpacked and 64 MiB of text")]
    TooLarge,
    /// The parser ran into its limit on time.
    #[error("reading it took more than {} seconds", isolation::PATIENCE.as_secs())]
    TooSlow,
    /// The parser ran into its limit on memory, or crashed.
    #[error("reading it needs too much memory; it is very large or damaged")]
    Crashed,
    /// The helper could not be started.
    #[error("the program that reads it could not be started")]
    NoHelper,
    /// Any other cause, with what to do about it.
    #[error("{0}")]
    Explained(String),
}

/// The text of a document, from its start.
#[derive(Debug)]
pub struct Text {
    /// Markdown-like text, in whole lines.
    pub text: String,
    /// Whether this is all of it.
    pub complete: bool,
}

/// The text of the document in `bytes`. It stops early once `enough(lines, bytes)` holds for the
/// text so far, so the start of a long document comes as fast as that of a short one.
pub fn text(bytes: &[u8], enough: impl Fn(usize, usize) -> bool + Sync) -> Result<Text, Error> {
    read(bytes, &Request::default(), enough)
}

/// The whole text, parsed in this very process. Only a helper may call this.
pub fn text_within_helper(bytes: &[u8]) -> Result<String, Error> {
    let mut text = Vec::new();
    format::write_requested(bytes, &Request::default(), &mut text)?;
    String::from_utf8(text).map_err(|_| Error::Damaged)
}

/// Like [`text_within_helper`], for a Word file, a presentation or an OpenDocument file as it would be saved.
pub fn text_of_package(package: &ooxml::Package) -> Result<String, Error> {
    let mut text = Vec::new();
    match package.main_part() {
        Ok(main) => format::write_pages(package, &main, &Request::default(), 0, &mut text)?,
        Err(_) => odf::write(package, &Request::default(), 0, &mut text)?,
    }
    String::from_utf8(text).map_err(|_| Error::Damaged)
}

/// Like [`text`], for the part and in the form that `request` asks for.
pub fn read(
    bytes: &[u8],
    request: &Request,
    enough: impl Fn(usize, usize) -> bool + Sync,
) -> Result<Text, Error> {
    let output = TEXT.run_until(&request.prefix(bytes), enough)?;
    Ok(Text { text: String::from_utf8(output.bytes).map_err(|_| Error::Damaged)?, complete: output.complete })
}

/// The text that stands for the file at `path` in a diff, if that is a document which can be read.
pub fn text_to_compare(path: &std::path::Path, bytes: &[u8]) -> Option<String> {
    // By its first bytes alone, a script could pass for a PDF and hide its lines from a review.
    if !has_document_name(path) || !is_document(path, &bytes[..bytes.len().min(1024)]) {
        return None;
    }
    let request = Request { formulas: true, ..Request::named(path.to_string_lossy()) };
    Some(read(bytes, &request, |_, _| false).ok()?.text)
}

/// If this process was started as a parser, does that work and exits.
pub fn run_helper_if_asked() {
    TEXT.serve_if_asked();
    members::PARSER.serve_if_asked();
    picture::PARSER.serve_if_asked();
    ocr::PARSER.serve_if_asked();
    screen::PARSER.serve_if_asked();
}

impl From<std::io::Error> for Error {
    fn from(_: std::io::Error) -> Self {
        Self::Damaged
    }
}
