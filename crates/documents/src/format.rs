//! Which format a file has, and the reader for it.

use std::io::Write;
use std::path::Path;

use crate::members::{self, Entry};
use crate::{Error, Request, archive, docx, package, pdf, pptx, xlsx};

const PDF: &[u8] = b"%PDF-";
const ZIP: &[u8] = b"PK";
/// The container of Office files before 2007, and of encrypted ones since.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

const DOCUMENTS: &str = "pdf docx docm dotx xlsx xlsm xltx pptx pptm ppsx doc xls ppt odt ods odp zip";
const CONTAINERS: &str = "zip";

/// Whether the name of `path` is that of a document.
pub fn has_document_name(path: &Path) -> bool {
    has_extension(path, DOCUMENTS)
}

/// Whether the file at `path`, which starts with `head`, is a document and not plain text.
pub fn is_document(path: &Path, head: &[u8]) -> bool {
    // Many programs export a table as text in UTF-16, and call it `.xls`.
    let is_binary = head.contains(&0) && encoding_rs::Encoding::for_bom(head).is_none();
    head.starts_with(PDF) || (has_document_name(path) && (is_binary || contains(head, PDF)))
}

/// Whether the file is an archive or a mail, whose [members](crate::members) are not part of its text.
pub fn has_members(path: &Path, head: &[u8]) -> bool {
    has_extension(path, CONTAINERS) && is_document(path, head)
}

fn has_extension(path: &Path, known: &str) -> bool {
    path.extension().is_some_and(|own| known.split(' ').any(|known| own.eq_ignore_ascii_case(known)))
}

pub(crate) fn write_text(input: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    let (request, bytes) = Request::split(input)?;
    if bytes.starts_with(ZIP) {
        let mut package = package::Package::open(bytes)?;
        let Ok(main) = package.main_part() else { return archive::write(bytes, out) };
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
    pdf::write(bytes, &request, out)
}

pub(crate) fn entries<'a>(bytes: &'a [u8], _name: &str) -> Result<Vec<Entry<'a>>, Error> {
    members::named(if bytes.starts_with(ZIP) { archive::entries(bytes)? } else { pdf::entries(bytes)? })
}

pub(crate) fn contains(bytes: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(bytes, part).is_some()
}
