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

/// A document's line ends are meant, but Markdown would run its lines together. Rows without a header, as those
/// of a PDF or a sheet are, get an empty one, or they would be no table.
fn keep_lines(text: &str) -> String {
    let (lines, mut markdown) = (Vec::from_iter(text.lines()), String::new());
    for block in lines.chunk_by(|above, line| above.starts_with('|') == line.starts_with('|')) {
        if !block[0].starts_with('|') {
            markdown.extend(block.iter().flat_map(|line| [line, "  \n"]));
            continue;
        }
        markdown.push('\n');
        if !block.get(1).is_some_and(|second| second.starts_with("| ---")) {
            let columns = block.iter().map(|row| row.matches(" |").count()).max().unwrap_or(1);
            markdown += &format!("|{}\n|{}\n", " |".repeat(columns), " --- |".repeat(columns));
        }
        markdown.extend(block.iter().flat_map(|row| [row, "\n"]));
        markdown.push('\n');
    }
    markdown
}

#[cfg(test)]
mod tests {
    #[test]
    fn rows_without_a_header_are_a_table() {
        let markdown = super::keep_lines("Total\n| a | b |\n| c |\nEnd\n");
        assert_eq!(markdown, "Total  \n\n| | |\n| --- | --- |\n| a | b |\n| c |\n\nEnd  \n");
    }
}
