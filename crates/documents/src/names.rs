//! What a file's name and its first bytes tell, without a parser.

use std::path::Path;

pub(crate) const PDF: &[u8] = b"%PDF-";
pub(crate) const RTF: &[u8] = b"{\\rtf";

const DOCUMENTS: &str = "pdf docx docm dotx dotm xlsx xlsm xltx xltm xlsb pptx pptm ppsx ppsm potx potm doc dot xls \
                         xlt ppt pps pot odt ott ods ots odp otp odg rtf epub eml msg zip";
/// Those among them that are as often the names of plain text: graphs, translations and message types.
const ALSO_TEXT: &str = "dot pot msg";

/// Kinds of files that are not read, with what to do about each.
const REMEDIES: [(&str, &str); 10] = [
    ("heic heif avif", "it is a HEIC or AVIF photo; the user has to export it as JPEG, or heif-convert can"),
    (
        "pages numbers key",
        "it is from Apple's Pages, Numbers or Keynote; the user has to export it as PDF or for Office",
    ),
    ("7z rar tar gz tgz bz2 xz zst cab iso", "it is an archive other than ZIP; unpack it with 7z or tar"),
    ("pst ost olm", "it is an Outlook mailbox; the user has to drag the mails from Outlook into the folder"),
    ("one onepkg", "it is a OneNote notebook; the user has to export it as PDF"),
    ("mdb accdb", "it is an Access database; the user has to export its tables to Excel"),
    (
        "vsd vsdx pub mpp xps oxps wpd wps",
        "its format is not supported; the user has to export or print it as PDF",
    ),
    (
        "emf wmf psd dwg",
        "it is a drawing in a format that is not supported; the user has to export it as PNG or PDF",
    ),
    ("mobi azw azw3", "it is a Kindle book; the user has to get it as EPUB or PDF"),
    (
        "mp3 m4a wav ogg opus flac mp4 mov mkv avi webm",
        "it is a recording; the user has to provide a transcript",
    ),
];

/// Whether the name of `path` is that of a document.
pub fn has_document_name(path: &Path) -> bool {
    has_extension(path, DOCUMENTS)
}

/// Whether plain text under the name of `path` would be a broken document.
pub fn has_name_only_for_documents(path: &Path) -> bool {
    has_document_name(path) && !has_extension(path, ALSO_TEXT) && !has_extension(path, "eml")
}

/// Whether the file at `path`, which starts with `head`, is a document and not plain text.
pub fn is_document(path: &Path, head: &[u8]) -> bool {
    // Many programs export a table as text in UTF-16, and call it `.xls`.
    let is_binary = head.contains(&0) && encoding_rs::Encoding::for_bom(head).is_none();
    let is_mail = has_extension(path, "eml") && crate::mail::eml::is_mail(head);
    let is_marked = head.starts_with(RTF) || (contains(head, PDF) && has_name_only_for_documents(path));
    head.starts_with(PDF) || is_mail || (has_document_name(path) && (is_binary || is_marked))
}

/// Whether this file only bears a document's name: Office's note of who has that open, or its attributes from macOS.
pub fn is_companion(path: &Path, head: &[u8]) -> bool {
    const LONGEST_NOTE: usize = 165;
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    (name.starts_with(b"~$") && head.len() <= LONGEST_NOTE)
        || (name.starts_with(b"._") && head.starts_with(b"\0\x05\x16\x07"))
}

/// Whether the encrypted file at `path` is of a kind that a password opens here: a PDF, a ZIP archive, or an
/// Office file from 2007 on.
pub fn takes_password(path: &Path, bytes: &[u8]) -> bool {
    let stream = Vec::from_iter(crate::encryption::PACKAGE.bytes().flat_map(|letter| [letter, 0]));
    crate::is_pdf(bytes) || has_extension(path, "zip") || contains(bytes, &stream)
}

/// For a binary file that cannot be read: what it is and what to do, if its name tells.
pub fn remedy(path: &Path) -> Option<&'static str> {
    REMEDIES.iter().find(|(extensions, _)| has_extension(path, extensions)).map(|(_, remedy)| *remedy)
}

pub(crate) fn has_extension(path: &Path, known: &str) -> bool {
    path.extension().is_some_and(|own| known.split(' ').any(|known| own.eq_ignore_ascii_case(known)))
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(bytes, part).is_some()
}
