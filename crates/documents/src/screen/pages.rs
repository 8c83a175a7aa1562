//! The pages of a PDF or a TIFF file. Pages count from 1.

use std::io::Write;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ::pdf::PageKind;
use serde::{Deserialize, Serialize};

use super::{from_json, write_json};
use crate::{Error, Picture, Tesseract, pdf, picture, tiff};

/// A scan states no size that could be relied on, so it gets the longer side of A4.
const SCAN_SIDE: u16 = 842;

#[derive(Serialize, Deserialize)]
pub(super) enum Job {
    Sizes,
    Texts,
    Words(RangeInclusive<usize>),
    Draw { page: usize, longest_side: u16 },
}

/// A word's text with the white space after it, and its left, top, width and height as shares of the page's.
pub type PlacedWord = (String, [f32; 4]);

/// The words on a page.
#[derive(Clone, Serialize, Deserialize)]
pub struct PageWords {
    pub words: Vec<PlacedWord>,
    /// Whether it takes [`recognise_words`] to get what the page says.
    pub is_scan: bool,
}

/// The width and the height of each page, in points.
pub fn page_sizes(bytes: &[u8]) -> Result<Vec<[f32; 2]>, Error> {
    from_json(&run(Job::Sizes, bytes)?)
}

/// The text of each page of a PDF in reading order, with a table's rows as `| a | b |`.
pub fn page_texts(bytes: &[u8]) -> Result<Vec<String>, Error> {
    from_json(&run(Job::Texts, bytes)?)
}

/// The words on each of these pages.
pub fn page_words(bytes: &[u8], pages: RangeInclusive<usize>) -> Result<Vec<PageWords>, Error> {
    from_json(&run(Job::Words(pages), bytes)?)
}

/// The words on a scanned page. There are none without a program that recognises them.
pub fn recognise_words(bytes: &[u8], page: usize) -> Option<Vec<PlacedWord>> {
    match Tesseract::find()?.recognise_as_pdf(bytes, page, None).ok()? {
        Some(recognised) => Some(page_words(&recognised, 1..=1).ok()?.pop()?.words),
        None => Some(Vec::new()),
    }
}

/// A page as a picture whose longer side has this many pixels.
pub fn draw_page(bytes: &[u8], page: usize, longest_side: u16) -> Result<Picture, Error> {
    let bytes = run(Job::Draw { page, longest_side }, bytes)?;
    Ok(Picture { media_type: image::guess_format(&bytes)?.to_mime_type(), bytes })
}

fn run(job: Job, bytes: &[u8]) -> Result<Vec<u8>, Error> {
    super::run(&super::Job::Pages(job), bytes)
}

pub(super) fn serve(job: Job, bytes: &[u8], out: &mut dyn Write) -> Result<(), Error> {
    let scan = || PageWords { words: Vec::new(), is_scan: true };
    match job {
        Job::Draw { page, longest_side } => picture::write_drawn(bytes, page, None, longest_side, out),
        Job::Sizes if picture::is_picture(bytes) => {
            let first = picture::draw(bytes, 1, None, SCAN_SIDE)?;
            write_json(&vec![[first.width(), first.height()]; tiff::page_count(bytes)?], out)
        }
        Job::Words(pages) if picture::is_picture(bytes) => {
            write_json(&Vec::from_iter(pages.map(|_| scan())), out)
        }
        Job::Sizes => write_json(&pdf::open(bytes, None)?.page_sizes(), out),
        Job::Texts => {
            let document = pdf::open(bytes, None)?;
            let reader = document.reader(pdf::symbol);
            let text = |page| survive(|| reader.page(page)).map(|page| page.text).unwrap_or_default();
            write_json(&Vec::from_iter((1..=document.page_count()).map(text)), out)
        }
        Job::Words(pages) => {
            let document = pdf::open(bytes, None)?;
            let reader = document.reader(pdf::symbol);
            let words = |page| match survive(|| reader.words(page)) {
                Some((words, kind)) if kind != PageKind::Unreadable => PageWords {
                    words: words.into_iter().map(|word| (word.text, word.area)).collect(),
                    is_scan: kind == PageKind::Scan,
                },
                _ => scan(),
            };
            write_json(&Vec::from_iter(pages.map(words)), out)
        }
    }
}

/// A page that defeats the parser costs that page alone.
fn survive<T>(read: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(read)).ok().flatten()
}
