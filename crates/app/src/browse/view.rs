//! A file's preview.

use std::io;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use catalogue::t;
use documents::{Error, LARGEST_FILE};
use folder::text::Blocks;
use folder::{Kind, Target};
use protocol::browse::FileView;

use super::{table, unreadable};

/// How many bytes of text a preview shows.
const LONGEST: usize = 256 << 10;

pub(super) fn of(target: &Target) -> FileView {
    let name = target.path().file_name().unwrap_or_default().to_string_lossy();
    let why = match view(target) {
        Ok(Some(view)) => return view,
        Ok(None) => t!("browse-no-preview"),
        Err(error) => match error.downcast::<Error>() {
            Ok(Error::Encrypted) => t!("browse-encrypted"),
            Ok(Error::Damaged) => t!("browse-damaged"),
            Ok(Error::Unsupported | Error::NoHelper | Error::Explained(_)) => {
                t!("browse-no-preview")
            }
            Ok(Error::TooLarge | Error::TooSlow | Error::Crashed) => t!("browse-too-large"),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => t!("browse-too-large"),
            Err(error) => unreadable(&name, &error),
        },
    };
    FileView::None { why }
}

fn view(target: &Target) -> io::Result<Option<FileView>> {
    if !matches!(target.kind(), Kind::File | Kind::Missing) {
        return Ok(None);
    }
    let head = target.head()?;
    if documents::is_picture(&head) {
        let picture = documents::picture(&target.read(LARGEST_FILE)?).map_err(io::Error::other)?;
        let data = BASE64_STANDARD.encode(picture.bytes);
        return Ok(Some(FileView::Image { media_type: picture.media_type.into(), data }));
    }
    if documents::is_document(target.path(), &head) {
        let found = documents::text(&target.read(LARGEST_FILE)?, |_, bytes| bytes > LONGEST);
        let (text, cut) = shorten(found.map_err(io::Error::other)?.text);
        if documents::is_only_scans(&text) {
            return Ok(Some(FileView::None { why: t!("browse-scanned") }));
        }
        return Ok(Some(FileView::Markdown { text: keep_lines(&text), cut }));
    }
    let mut text = String::new();
    let take = |block: &str, _| {
        text.push_str(block);
        text.len() <= LONGEST
    };
    if Blocks::default().read(target.open()?, take)?.is_none() {
        return Ok(None);
    }
    let (text, cut) = shorten(text);
    let extension = target.path().extension().unwrap_or_default().to_string_lossy().to_lowercase();
    Ok(Some(match extension.as_str() {
        "md" | "markdown" => FileView::Markdown { text, cut },
        "csv" | "tsv" => table::of(&text, cut),
        _ => FileView::Text { text, cut },
    }))
}

/// The start of a text, in whole lines if it has any, and whether there was more.
fn shorten(mut text: String) -> (String, bool) {
    let cut = text.len() > LONGEST;
    if cut {
        let end = text.floor_char_boundary(LONGEST);
        text.truncate(text[..end].rfind('\n').unwrap_or(end));
    }
    (text, cut)
}

/// A document's line ends are meant, but Markdown would run its lines together.
fn keep_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, if line.starts_with('|') { "\n" } else { "  \n" }]).collect()
}
