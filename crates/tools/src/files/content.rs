//! A plain file's text, and whether anything in it is sensitive.

use std::io::{self, Read};
use std::path::Path;

use folder::Target;
use folder::text::{Blocks, Charset, Decoding, TextFile};
use gate::ReadOnlyGate;
use policy::secrets::{self, OVERLAP};

/// Every call scans a whole file, and that has to end.
const LARGEST_TEXT: u64 = 8 << 30;
/// An edit holds a file in memory several times over.
const LARGEST_EDITED: u64 = 64 << 20;

const NOT_TEXT: &str = "it is a binary file: not text, and no document or picture of a format that can be read. If it is text after all, pass encoding, such as utf-16le";

/// What reading a text has shown.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    pub holds_secret: bool,
    /// How a plain text file was read.
    pub decoding: Option<Decoding>,
}

/// Whether `text` must be neither kept in the cache nor shown without a card.
pub(super) fn is_sensitive(gate: &ReadOnlyGate, text: &str) -> bool {
    secrets::found_in(text) || gate.without_keys(text) != text
}

/// Hands the text of a plain file to `take`, in blocks as [`Blocks`] does.
pub(super) fn read(target: &Target, charset: Charset, take: impl FnMut(&str, bool)) -> io::Result<Scan> {
    if target.size() > LARGEST_TEXT {
        return Err(io::Error::other(format!("it is larger than {} GiB; use the shell", LARGEST_TEXT >> 30)));
    }
    read_from(target.open()?, target.path(), charset, take)
}

/// Like [`read`], for the content of the file or member at `path`.
pub(super) fn read_from(
    content: impl Read,
    path: &Path,
    charset: Charset,
    mut take: impl FnMut(&str, bool),
) -> io::Result<Scan> {
    let scanned = scan(&mut Blocks::new(charset), content.take(LARGEST_TEXT), |block, more| {
        take(block, more);
        true
    })?;
    scanned.ok_or_else(|| io::Error::other(documents::remedy(path).unwrap_or(NOT_TEXT)))
}

/// Whether a file that is to be read in `charset` has sensitive content that this encoding would disguise.
///
/// Read as UTF-16, a token in ASCII comes out as Chinese letters, which no check knows and a model can turn
/// back. So the bytes are checked as they are, without the NULs of real UTF-16. A provider key is an error.
pub(super) fn disguises_secret(target: &Target, charset: Charset, gate: &ReadOnlyGate) -> io::Result<bool> {
    if charset == Charset::Guess {
        return Ok(false);
    }
    bytes_hold_secret(target.open()?, gate)
}

/// The check behind [`disguises_secret`], for any content.
pub(super) fn bytes_hold_secret(content: impl Read, gate: &ReadOnlyGate) -> io::Result<bool> {
    let (mut file, mut bytes, mut found) = (content.take(LARGEST_TEXT), Vec::new(), false);
    while file.by_ref().take(1 << 20).read_to_end(&mut bytes)? > 0 {
        bytes.retain(|&byte| byte != 0);
        let text = String::from_utf8_lossy(&bytes);
        if gate.without_keys(&text) != text {
            return Err(io::Error::other("it holds one of the user's provider keys; leave out encoding"));
        }
        found |= secrets::found_in(&bytes);
        bytes.drain(..bytes.len().saturating_sub(OVERLAP));
    }
    Ok(found)
}

/// Hands a plain file's text to `take` until that returns `false`; `None` if it is not text.
pub(super) fn scan(
    blocks: &mut Blocks,
    file: impl Read,
    mut take: impl FnMut(&str, bool) -> bool,
) -> io::Result<Option<Scan>> {
    let (mut found, mut seam) = (false, Vec::new());
    let decoding = blocks.read(file, |block, more| {
        let bytes = block.as_bytes();
        if !seam.is_empty() {
            seam.extend(&bytes[..bytes.len().min(OVERLAP)]);
        }
        found = found || secrets::found_in(bytes) || (!seam.is_empty() && secrets::found_in(&seam));
        if more {
            seam = bytes[bytes.len().saturating_sub(OVERLAP)..].to_vec();
        }
        take(block, more)
    })?;
    Ok(decoding.is_some().then_some(Scan { holds_secret: found, decoding }))
}

/// Whether `target` is a plain text file with sensitive content.
pub(super) fn holds_secret(target: &Target) -> bool {
    let scanned =
        target.open().and_then(|file| scan(&mut Blocks::default(), file.take(LARGEST_TEXT), |_, _| true));
    matches!(scanned, Ok(Some(Scan { holds_secret: true, .. })))
}

/// A plain text file, to be changed.
pub(super) fn load(target: &Target, charset: Charset) -> io::Result<TextFile> {
    if documents::is_document(target.path(), &target.head()?) {
        return Err(io::Error::other("it is a document, not plain text; change it with a program"));
    }
    TextFile::new(target.read(LARGEST_EDITED)?, charset).ok_or_else(|| io::Error::other(NOT_TEXT))
}
