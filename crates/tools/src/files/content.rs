//! A file's text, whatever its format, and whether anything in it is sensitive.

use std::io::{self, Read};

use folder::Target;
use folder::text::{Blocks, TextFile};
use policy::secrets::{self, OVERLAP};

/// Every call scans a whole file, and that has to end.
const LARGEST_TEXT: u64 = 8 << 30;
/// An edit holds a file in memory several times over.
const LARGEST_EDITED: u64 = 64 << 20;
/// This much of a document's text is checked for sensitive content, however little is asked for.
const ALWAYS_CHECKED: usize = 64 << 10;

const NOT_TEXT: &str =
    "it is a binary file: not text, and no document or picture of a format that can be read";

/// What reading a text has shown.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    pub holds_secret: bool,
    /// False if the end of a document was not read.
    pub complete: bool,
}

/// Hands the text of a file or a document to `take`, in blocks as [`Blocks`] does. A document is
/// read only as far as its first `lines` need.
pub(super) fn read(
    target: &Target,
    head: &[u8],
    lines: usize,
    mut take: impl FnMut(&str, bool),
) -> io::Result<Scan> {
    if documents::is_document(target.path(), head) {
        let enough = |have, bytes| have >= lines && bytes >= ALWAYS_CHECKED;
        let document =
            documents::text(&target.read(documents::LARGEST_FILE)?, enough).map_err(io::Error::other)?;
        take(&document.text, false);
        return Ok(Scan { holds_secret: secrets::found_in(&document.text), complete: document.complete });
    }
    if target.size() > LARGEST_TEXT {
        return Err(io::Error::other(format!("it is larger than {} GiB; use the shell", LARGEST_TEXT >> 30)));
    }
    let holds_secret = scan(&mut Blocks::default(), target.open()?.take(LARGEST_TEXT), |block, more| {
        take(block, more);
        true
    })?;
    Ok(Scan { holds_secret: holds_secret.ok_or_else(|| io::Error::other(NOT_TEXT))?, complete: true })
}

/// Hands a plain file's text to `take` until that returns `false`, and says whether it holds
/// sensitive content; `None` if it is not text.
pub(super) fn scan(
    blocks: &mut Blocks,
    file: impl Read,
    mut take: impl FnMut(&str, bool) -> bool,
) -> io::Result<Option<bool>> {
    let (mut found, mut seam) = (false, Vec::new());
    let is_text = blocks.read(file, |block, more| {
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
    Ok(is_text.then_some(found))
}

/// Whether `target` is a plain text file with sensitive content.
pub(super) fn holds_secret(target: &Target) -> bool {
    let scanned =
        target.open().and_then(|file| scan(&mut Blocks::default(), file.take(LARGEST_TEXT), |_, _| true));
    matches!(scanned, Ok(Some(true)))
}

/// A plain text file, to be changed.
pub(super) fn load(target: &Target) -> io::Result<TextFile> {
    if documents::is_document(target.path(), &target.head()?) {
        return Err(io::Error::other("it is a document, not plain text; change it with a program"));
    }
    TextFile::new(target.read(LARGEST_EDITED)?).ok_or_else(|| io::Error::other(NOT_TEXT))
}
