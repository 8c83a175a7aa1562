//! PDF pages as text in reading order, and as pixels.
//!
//! A [`Document`] is opened from bytes. Its [`Reader`] gives each [`Page`] as a person reads it: `hayro`
//! interprets the page, `canvas` notes where each glyph lands, and `layout` works out words, lines, columns
//! and tables from those positions alone. All of this parses untrusted bytes, so it runs only in a helper.

mod annotations;
mod attachments;
mod canvas;
mod invisible;
mod layout;
mod placed;
mod strings;

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use attachments::Attachment;
use hayro::hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, TransformExt, interpret_page,
};
use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro::kurbo::Rect;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
pub use placed::PlacedWord;

use crate::canvas::Canvas;
use crate::layout::{Carry, OpenTable};

/// A page that is mostly picture is a scan even with this many characters, such as a stamp or a page number.
const STAMP_LENGTH: usize = 120;

/// For a page that is read by itself, the header of its table is looked for on this many pages before it.
const LOOK_BACK: usize = 3;

/// Gives the Unicode character for a private one of the named font, such as Symbol or Wingdings.
pub type SymbolLookup = fn(&str, char) -> Option<char>;

/// Why a PDF cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenError {
    /// It needs a password, or another one.
    Locked,
    /// It is encrypted by other means than a password, such as a certificate.
    UnknownEncryption,
    /// It is no PDF, or has no pages.
    Damaged,
}

/// An open PDF.
pub struct Document(Pdf);

/// What is on a page.
#[derive(Debug)]
pub struct Page {
    /// Its text in reading order, with tables as `| a | b |`, followed by form fields and comments.
    pub text: String,
    /// How far that text is all that the page says.
    pub kind: PageKind,
    /// How many pictures it has that are larger than a logo.
    pub pictures: usize,
}

/// How far a page's text is all that it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    /// The text is what the page shows.
    Text,
    /// Nothing is drawn on it.
    Blank,
    /// It shows a picture or a drawing, and next to no text.
    Scan,
    /// It is a scan with an invisible text from text recognition.
    Recognised,
    /// Some of its characters have no known meaning. They are U+FFFD in the text, or are missing.
    Gaps,
    /// Most of its characters have no known meaning, or its content is damaged.
    Unreadable,
}

/// A page as a picture.
pub struct Pixels {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// Red, green and blue for each pixel, row by row.
    pub rgb: Vec<u8>,
}

impl Document {
    /// Opens a PDF. The empty password opens those that only restrict printing or copying.
    pub fn open(bytes: &[u8], password: &str) -> Result<Self, OpenError> {
        match Pdf::new_with_password(bytes.to_vec(), password) {
            Ok(pdf) if !pdf.pages().is_empty() => Ok(Self(pdf)),
            Err(LoadPdfError::Decryption(DecryptionError::PasswordProtected)) => Err(OpenError::Locked),
            Err(LoadPdfError::Decryption(_)) => Err(OpenError::UnknownEncryption),
            Ok(_) | Err(LoadPdfError::Invalid) => Err(OpenError::Damaged),
        }
    }

    /// How many pages it has.
    pub fn page_count(&self) -> usize {
        self.0.pages().len()
    }

    /// The width and the height of each page as it is shown, in points.
    pub fn page_sizes(&self) -> Vec<(f32, f32)> {
        self.0.pages().iter().map(|page| page.render_dimensions()).collect()
    }

    /// A reader of its pages, which loads each font once.
    pub fn reader(&self, symbols: SymbolLookup) -> Reader<'_> {
        Reader { pdf: &self.0, cache: InterpreterCache::new(), symbols, last: RefCell::default() }
    }

    /// The files that are embedded in it, such as an e-invoice's XML.
    pub fn attachments(&self) -> Vec<Attachment<'_>> {
        attachments::of(&self.0)
    }

    /// Draws the page with this number, from 1, so that its longer side has `longest_side` pixels.
    pub fn render(&self, number: usize, longest_side: u16) -> Option<Pixels> {
        let page = self.0.pages().get(number.checked_sub(1)?)?;
        let (width, height) = page.render_dimensions();
        let scale = f32::from(longest_side) / width.max(height);
        let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let settings = InterpreterSettings::default();
        let drawn = hayro::render(page, &RenderCache::new(), &settings, &RenderSettings::default(), &size);
        let rgb = drawn.data().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
        Some(Pixels { width: drawn.width().into(), height: drawn.height().into(), rgb })
    }
}

/// Reads the pages of one document.
pub struct Reader<'a> {
    pdf: &'a Pdf,
    cache: InterpreterCache<'a>,
    symbols: SymbolLookup,
    /// The number of the page that was read last, and its table that may go on.
    last: RefCell<(usize, Option<OpenTable>)>,
}

impl Reader<'_> {
    /// The page with this number, from 1.
    pub fn page(&self, number: usize) -> Option<Page> {
        self.read(number, LOOK_BACK)
    }

    fn table_before(&self, number: usize, look_back: usize) -> Option<OpenTable> {
        if self.last.borrow().0 + 1 != number {
            self.read(number - 1, look_back.checked_sub(1)?)?;
        }
        self.last.take().1
    }

    fn read(&self, number: usize, look_back: usize) -> Option<Page> {
        let (mut canvas, kind) = self.interpret(number)?;
        let mut text = String::new();
        let earlier = || self.table_before(number, look_back);
        let mut carry = Carry::new(&earlier, canvas.area.height());
        if kind != PageKind::Unreadable {
            let unseen = invisible::take(&mut canvas.glyphs, &canvas.backgrounds);
            text = layout::text(canvas.glyphs, &canvas.rules, &mut carry);
            if !unseen.is_empty() {
                text += &format!(
                    "[Invisible text] {}\n",
                    strings::on_one_line(layout::text(unseen, &[], &mut Carry::none()).trim())
                );
            }
        }
        self.last.replace((number, carry.open));
        annotations::append(self.pdf.pages().get(number - 1)?.raw(), &mut text);
        Some(Page { text, kind, pictures: canvas.pictures })
    }

    /// The words on the page with this number, each with its place.
    pub fn words(&self, number: usize) -> Option<(Vec<PlacedWord>, PageKind)> {
        let (canvas, kind) = self.interpret(number)?;
        Some((placed::words(&canvas.glyphs, canvas.area), kind))
    }

    fn interpret(&self, number: usize) -> Option<(Canvas, PageKind)> {
        let page = self.pdf.pages().get(number.checked_sub(1)?)?;
        let (width, height) = page.render_dimensions();
        let area = Rect::new(0.0, 0.0, width.into(), height.into());
        let lost_font = Arc::new(AtomicBool::new(false));
        let flag = lost_font.clone();
        let warning_sink = Arc::new(move |warning: InterpreterWarning| {
            flag.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Relaxed);
        });
        let settings = InterpreterSettings { warning_sink, ..InterpreterSettings::default() };
        let upright = page.initial_transform(true).to_kurbo();
        let mut context = Context::new(upright, area, &self.cache, page.xref(), settings);
        let mut canvas = Canvas::new(area, self.symbols);
        interpret_page(page, &mut context, &mut canvas);

        let lost_content = page.raw().contains_key("Contents") && page.page_stream().is_none();
        let kind = kind_of(&canvas, lost_font.load(Relaxed) || lost_content);
        Some((canvas, kind))
    }
}

fn kind_of(canvas: &Canvas, has_lost_parts: bool) -> PageKind {
    let characters = canvas.glyphs.iter().filter(|glyph| glyph.character != ' ').count();
    let unknown = canvas.glyphs.iter().filter(|glyph| glyph.character == char::REPLACEMENT_CHARACTER).count();
    let is_mostly_picture = canvas.picture_share > 0.5;
    if unknown * 2 > characters || (has_lost_parts && characters == 0) {
        PageKind::Unreadable
    } else if characters == 0 {
        if canvas.has_drawing { PageKind::Scan } else { PageKind::Blank }
    } else if is_mostly_picture && canvas.invisible * 2 > characters {
        PageKind::Recognised
    } else if is_mostly_picture && characters <= STAMP_LENGTH {
        PageKind::Scan
    } else if unknown > 0 || has_lost_parts {
        PageKind::Gaps
    } else {
        PageKind::Text
    }
}
