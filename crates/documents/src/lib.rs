//! PDF, Word, Excel and PowerPoint files as text, and pictures in a form that every model takes.
//!
//! [`text`] and [`picture`] take bytes and know nothing of paths. No parser runs in the caller's
//! process: [`isolation`] starts the program again as a helper with limits on time and memory, so
//! a file that crashes or hangs a parser costs one call. A program that uses this crate must call
//! [`run_helper_if_asked`] first thing in `main`.

mod docx;
pub mod isolation;
mod numbering;
mod numbers;
mod package;
mod pdf;
mod picture;
mod pptx;
mod xlsx;

use std::io::Write;
use std::path::Path;

use isolation::Parser;
pub use picture::{Picture, is_picture, picture};

/// The largest file that is read.
pub const LARGEST_FILE: u64 = 256 << 20;
/// The most that the parts of an Office file may unpack to.
const LARGEST_UNPACKED: u128 = 1 << 30;

const TEXT: Parser = Parser { name: "document", parse: write_text };

const PDF: &[u8] = b"%PDF-";
const ZIP: &[u8] = b"PK\x03\x04";
/// The container of Office files before 2007, and of encrypted ones since.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Why a file cannot be read. Its text is for the model, and never quotes the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A PDF without any text.
    #[error("it is a scan, or blank: its pages hold no text, so it needs text recognition (OCR) first")]
    Scanned,
    /// It needs a password.
    #[error("it is encrypted; the user has to save a copy without the password")]
    Encrypted,
    /// It is not what its name or its first bytes claim.
    #[error("it is damaged or incomplete")]
    Damaged,
    /// A PDF whose pages all defeat the parser.
    #[error(
        "its pages cannot be read: it is damaged, or uses a kind of font that is not supported; try pdftotext"
    )]
    Unreadable,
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
}

/// The text of a document, from its start.
#[derive(Debug)]
pub struct Text {
    /// Markdown-like text, in whole lines.
    pub text: String,
    /// Whether this is all of it.
    pub complete: bool,
}

/// Whether the name of `path` is that of a document.
pub fn has_document_name(path: &Path) -> bool {
    const EXTENSIONS: &str = "pdf docx docm dotx xlsx xlsm xltx pptx pptm ppsx doc xls ppt odt ods odp";
    path.extension().is_some_and(|own| EXTENSIONS.split(' ').any(|known| own.eq_ignore_ascii_case(known)))
}

/// Whether the file at `path`, which starts with `head`, is a document and not plain text.
pub fn is_document(path: &Path, head: &[u8]) -> bool {
    // Many programs export a table as text in UTF-16, and call it `.xls`.
    let is_binary = head.contains(&0) && encoding_rs::Encoding::for_bom(head).is_none();
    head.starts_with(PDF) || (has_document_name(path) && (is_binary || contains(head, PDF)))
}

/// The text of the document in `bytes`. It stops early once `enough(lines, bytes)` holds for the
/// text so far, so the start of a long document comes as fast as that of a short one.
pub fn text(bytes: &[u8], enough: impl Fn(usize, usize) -> bool + Sync) -> Result<Text, Error> {
    let output = TEXT.run_until(bytes, enough)?;
    Ok(Text { text: String::from_utf8(output.bytes).map_err(|_| Error::Damaged)?, complete: output.complete })
}

/// If this process was started as a parser, does that work and exits.
pub fn run_helper_if_asked() {
    TEXT.serve_if_asked();
    picture::PARSER.serve_if_asked();
}

fn write_text(bytes: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    if bytes.starts_with(ZIP) {
        let mut package = package::Package::open(bytes)?;
        let main = package.main_part()?;
        return match main.split('/').next() {
            Some("word") => docx::write(&mut package, &main, out),
            Some("ppt") => pptx::write(&mut package, &main, out),
            Some("xl") if main.ends_with(".xml") => xlsx::write(bytes, &package.read(&main)?, out),
            _ => Err(Error::Unsupported),
        };
    }
    if bytes.starts_with(COMPOUND_FILE) {
        let stream: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
        return Err(if contains(bytes, &stream) { Error::Encrypted } else { Error::Unsupported });
    }
    pdf::write(bytes, out)
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(bytes, part).is_some()
}

/// One row of a table, on one line.
fn table_row<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    let mut row = String::from("|");
    for cell in cells {
        let cell = cell.trim().replace('|', "\\|").replace('\r', "").replace('\n', "<br>");
        row.extend([" ", &cell, " |"]);
    }
    row + "\n"
}

impl From<std::io::Error> for Error {
    fn from(_: std::io::Error) -> Self {
        Self::Damaged
    }
}
