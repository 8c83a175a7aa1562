//! A file as a person sees it: pages, cells, running text or a picture.
//!
//! A [`Document`] is opened from bytes, or from the two sides of a change, whose differences it then marks. It
//! answers for one page or a few cells at a time, so a front end holds only what is in sight. All parsing runs in
//! the helpers of `documents` and `authoring`. This crate knows neither the rules nor the disk.

mod align;
mod flow;
mod grid;
mod named;
mod pages;
mod search;
mod sheet;
pub mod text;
mod words;

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use catalogue::t;
pub use documents::Error;
use documents::screen::{self, Outline};
use documents::{LARGEST_FILE, Picture};
use grid::Book;
pub use grid::Grid;
pub use named::named_files;
pub use pages::Pages;
use protocol::chats::Image;
use protocol::preview::{Block, FileHits, FileView, Source};
use text::Text;

/// How many blocks of running text are shown.
const MOST_BLOCKS: usize = 200_000;
/// The formats that are laid out on pages here.
const LAID_OUT: [&str; 10] = ["docx", "docm", "dotx", "dotm", "pptx", "pptm", "ppsx", "ppsm", "potx", "potm"];
/// The formats whose sheets can be.
const LAID_OUT_SHEETS: [&str; 4] = ["xlsx", "xlsm", "xltx", "xltm"];

/// An open file.
pub struct Document {
    version: String,
    content: Content,
}

enum Content {
    Text(Text),
    Picture(Image),
    Pictures(Option<Image>, Option<Image>),
    Pages(Pages),
    Grid(Grid),
    Flow(Vec<Block>),
    /// A change that is in nothing that can be compared.
    Unchanged,
}

/// What a file holds, in a form that can be compared with another state of it.
enum Comparable {
    Text(Text),
    Picture(Image),
    Book(Book),
    Flow(Vec<Block>),
}

/// How many bytes of a file that starts with `head` are needed, if not all of them.
pub fn bytes_needed(name: &Path, head: &[u8], as_text: bool) -> Option<u64> {
    let is_whole =
        documents::is_picture(head) || documents::is_document(name, head) || (is_csv(name) && !as_text);
    (!is_whole).then_some(text::LONGEST as u64 + 1)
}

/// Why a file has no preview, for the user.
pub fn why(error: &Error) -> String {
    match error {
        Error::Encrypted => t!("browse-encrypted"),
        Error::Damaged => t!("browse-damaged"),
        Error::Unsupported | Error::Explained(_) => t!("browse-no-preview"),
        Error::NoHelper => t!("browse-no-helper"),
        Error::TooLarge | Error::TooSlow | Error::Crashed => t!("browse-too-large"),
    }
}

/// A text that differs whenever the bytes do.
pub fn version_of(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}

impl Document {
    /// Opens a file with these `bytes`, in the form that `source` asks for.
    pub fn open(source: &Source, bytes: Vec<u8>) -> Result<Self, Error> {
        let (name, as_text, version) = (Path::new(&source.path), source.as_text, version_of(&bytes));
        if let Some(sheet) = &source.sheet_as_page {
            let page = authoring::preview(&bytes, Some(sheet)).map_err(|_| Error::Unsupported)?;
            return Ok(Self { version, content: Content::Pages(Pages::open(page.bytes, true)?) });
        }
        let has_pages = documents::is_pdf(&bytes) && documents::is_document(name, head(&bytes));
        if !as_text && has_pages {
            return Ok(Self { version, content: Content::Pages(Pages::open(bytes, false)?) });
        }
        if let Some(pages) = if as_text { None } else { other_pages(name, &bytes) } {
            return Ok(Self { version, content: Content::Pages(pages) });
        }
        let content = match Comparable::open(name, bytes, as_text)? {
            Comparable::Text(text) => Content::Text(text),
            Comparable::Picture(picture) => Content::Picture(picture),
            Comparable::Book(book) => Content::Grid(Grid::of(book)),
            Comparable::Flow(blocks) => Content::Flow(blocks),
        };
        Ok(Self { version, content })
    }

    /// The file `name` with the differences between two of its states marked. A missing one counts as empty.
    pub fn changes(name: &Path, before: Option<Vec<u8>>, after: Option<Vec<u8>>) -> Result<Self, Error> {
        use Comparable::{Book, Flow, Picture, Text};
        let version =
            [&before, &after].map(|side| side.as_deref().map(version_of).unwrap_or_default()).join("-");
        let open = |side: Option<Vec<u8>>| side.map(|bytes| Comparable::open(name, bytes, false)).transpose();
        let content = match (open(before)?, open(after)?) {
            (Some(Picture(old)), Some(Picture(new))) => Content::Pictures(Some(old), Some(new)),
            (Some(Picture(old)), None) => Content::Pictures(Some(old), None),
            (_, Some(Picture(new))) => Content::Pictures(None, Some(new)),
            (Some(Book(old)), Some(Book(new))) => Content::Grid(Grid::between(Some(old), Some(new))?),
            (Some(Book(old)), None) => Content::Grid(Grid::between(Some(old), None)?),
            (_, Some(Book(new))) => Content::Grid(Grid::between(None, Some(new))?),
            (old, new) => {
                let blocks = |side: Option<Comparable>| match side {
                    Some(Text(text)) => text.lines(),
                    Some(Flow(blocks)) => Ok(blocks),
                    _ => Ok(Vec::new()),
                };
                let marked = words::mark_changes(&blocks(old)?, &blocks(new)?);
                if marked.is_empty() { Content::Unchanged } else { Content::Flow(marked) }
            }
        };
        Ok(Self { version, content })
    }

    /// What to draw first.
    pub fn view(&self) -> FileView {
        let version = self.version.clone();
        match &self.content {
            Content::Text(text) => text.view(version),
            Content::Picture(Image { media_type, data }) => {
                FileView::Image { media_type: media_type.clone(), data: data.clone() }
            }
            Content::Pictures(before, after) => {
                FileView::Images { before: before.clone(), after: after.clone() }
            }
            Content::Pages(pages) => pages.view(version),
            Content::Grid(grid) => grid.view(version),
            Content::Flow(blocks) => {
                FileView::Flow { blocks: shown(blocks).to_vec(), cut: blocks.len() > MOST_BLOCKS, version }
            }
            Content::Unchanged => FileView::None { why: t!("review-nothing") },
        }
    }

    /// Whether there is more to ask of it than its [`view`](Self::view).
    pub fn has_parts(&self) -> bool {
        matches!(self.content, Content::Pages(_) | Content::Grid(_) | Content::Flow(_))
    }

    /// Its pages.
    pub fn pages(&self) -> Result<&Pages, Error> {
        if let Content::Pages(pages) = &self.content { Ok(pages) } else { Err(Error::Unsupported) }
    }

    /// Its sheets.
    pub fn grid(&self) -> Result<&Grid, Error> {
        if let Content::Grid(grid) = &self.content { Ok(grid) } else { Err(Error::Unsupported) }
    }

    /// Where `query` stands in its pages, cells or running text.
    pub fn search(&self, query: &str) -> Result<FileHits, Error> {
        let query = search::folded(query.trim());
        match &self.content {
            _ if query.is_empty() => Ok(FileHits::default()),
            Content::Pages(pages) => pages.search(&query),
            Content::Grid(grid) => grid.search(&query),
            Content::Flow(blocks) => Ok(search::in_blocks(shown(blocks), &query)),
            _ => Err(Error::Unsupported),
        }
    }
}

impl Comparable {
    fn open(name: &Path, bytes: Vec<u8>, as_text: bool) -> Result<Self, Error> {
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(Error::TooLarge);
        }
        if documents::is_picture(head(&bytes)) {
            return Ok(Self::Picture(image(documents::picture(&bytes)?)));
        }
        let (bytes, is_csv) = if documents::is_document(name, head(&bytes)) {
            (bytes, false)
        } else if is_csv(name) && !as_text {
            (folder::text::decode(&bytes).ok_or(Error::Unsupported)?.into_owned().into_bytes(), true)
        } else {
            return Ok(Self::Text(Text::open(name, bytes)?));
        };
        if !is_csv && documents::is_pdf(&bytes) && extension(name) != "eml" {
            return Ok(Self::Flow(flow::of_pages(&screen::page_texts(&bytes)?)));
        }
        let has_pages = LAID_OUT_SHEETS.contains(&extension(name).as_str());
        let name = name.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(match screen::outline(&bytes, &name, is_csv)? {
            Outline::Sheets(sheets) => Self::Book(Book { name, bytes, is_csv, has_pages, sheets }),
            Outline::Text(text) => Self::Flow(flow::of_notation(&text)),
        })
    }
}

/// The pages of a Word file, a presentation or a scan of several pages. What cannot be laid out is shown as text.
fn other_pages(name: &Path, bytes: &[u8]) -> Option<Pages> {
    match extension(name).as_str() {
        "tif" | "tiff" => Pages::open(bytes.to_vec(), false).ok().filter(|pages| pages.count() > 1),
        other if LAID_OUT.contains(&other) => {
            Pages::open(authoring::preview(bytes, None).ok()?.bytes, true).ok()
        }
        _ => None,
    }
}

fn shown(blocks: &[Block]) -> &[Block] {
    &blocks[..blocks.len().min(MOST_BLOCKS)]
}

fn head(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(1024)]
}

fn extension(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_csv(name: &Path) -> bool {
    matches!(extension(name).as_str(), "csv" | "tsv")
}

fn image(picture: Picture) -> Image {
    Image { media_type: picture.media_type.into(), data: BASE64_STANDARD.encode(picture.bytes) }
}
