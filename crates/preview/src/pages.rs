//! A document's pages: their pictures, their words, and a search through them. Pages count from 1.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use documents::Error;
use documents::screen::{self, PageWords, PlacedWord};
use parking_lot::Mutex;
use protocol::chats::Image;
use protocol::preview::{FileHit, FileHits, FilePlace, FileView, Word};

use crate::search::{first_of, folded};

/// The bounds for a page's longer side, in pixels.
const PIXELS: (u32, u32) = (100, 5000);
/// How many pages one helper reads for a search.
const BATCH: usize = 50;
/// After this, a search answers with what it has.
const PATIENCE: Duration = Duration::from_millis(700);

/// A PDF, or a scan of several pages.
pub struct Pages {
    bytes: Vec<u8>,
    sizes: Vec<[f32; 2]>,
    laid_out: bool,
    /// The words that each page states.
    stated: Vec<OnceLock<PageWords>>,
    /// Those of each scan, if they can be recognised.
    recognised: Vec<OnceLock<Option<Vec<PlacedWord>>>>,
    /// Held while a page is recognised, which takes a whole core.
    recognising: Mutex<()>,
}

impl Pages {
    pub(crate) fn open(bytes: Vec<u8>, laid_out: bool) -> Result<Self, Error> {
        let sizes = screen::page_sizes(&bytes)?;
        let (stated, recognised) = sizes.iter().map(|_| (OnceLock::new(), OnceLock::new())).unzip();
        Ok(Self { bytes, sizes, laid_out, stated, recognised, recognising: Mutex::default() })
    }

    pub(crate) fn count(&self) -> usize {
        self.sizes.len()
    }

    pub(crate) fn view(&self, version: String) -> FileView {
        let has_text = documents::is_pdf(&self.bytes);
        FileView::Pages { sizes: self.sizes.clone(), laid_out: self.laid_out, has_text, version }
    }

    /// A page as a picture whose longer side has this many `pixels`.
    pub fn draw(&self, page: u32, pixels: u32) -> Result<Image, Error> {
        let longest_side = pixels.clamp(PIXELS.0, PIXELS.1) as u16;
        screen::draw_page(&self.bytes, self.index(page)? + 1, longest_side).map(crate::image)
    }

    /// The words on a page.
    pub fn words(&self, page: u32) -> Result<Vec<Word>, Error> {
        let index = self.index(page)?;
        let stated = self.stated(index, 1)?;
        let recognised = if stated.is_scan { self.recognised(index) } else { None };
        let words = recognised.unwrap_or(&stated.words).iter();
        Ok(words.map(|(text, area)| Word { text: text.clone(), area: *area }).collect())
    }

    /// Reads on for a moment, and searches the pages that are known by then.
    pub(crate) fn search(&self, query: &str) -> Result<FileHits, Error> {
        let (began, mut pending, mut unread, mut known) = (Instant::now(), 0, 0, Vec::new());
        for index in 0..self.count() {
            let has_time = began.elapsed() < PATIENCE;
            if !has_time && self.stated[index].get().is_none() {
                pending += 1;
                continue;
            }
            let stated = self.stated(index, BATCH)?;
            let mut words = &stated.words;
            if stated.is_scan && !has_time && self.recognised[index].get().is_none() {
                pending += 1;
            } else if stated.is_scan {
                let recognised = self.recognised(index);
                unread += u32::from(recognised.is_none());
                words = recognised.unwrap_or(words);
            }
            known.push((index as u32 + 1, words));
        }
        let query = Vec::from_iter(query.split_whitespace()).join(" ");
        let hits = known.into_iter().flat_map(|(page, words)| {
            find(words, &query)
                .into_iter()
                .map(move |areas| FileHit { place: FilePlace::Page { page }, areas })
        });
        Ok(FileHits { pending, unread, ..first_of(hits) })
    }

    fn index(&self, page: u32) -> Result<usize, Error> {
        (page as usize).checked_sub(1).filter(|index| *index < self.count()).ok_or(Error::Unsupported)
    }

    /// The words that a page states. If they are not known yet, those of `batch` pages are read.
    fn stated(&self, index: usize, batch: usize) -> Result<&PageWords, Error> {
        if self.stated[index].get().is_none() {
            let read = screen::page_words(&self.bytes, index + 1..=(index + batch).min(self.count()))?;
            for (slot, words) in self.stated[index..].iter().zip(read) {
                slot.get_or_init(|| words);
            }
        }
        self.stated[index].get().ok_or(Error::Damaged)
    }

    fn recognised(&self, index: usize) -> Option<&Vec<PlacedWord>> {
        let recognise = || {
            let _alone = self.recognising.lock();
            screen::recognise_words(&self.bytes, index + 1)
        };
        self.recognised[index].get_or_init(recognise).as_ref()
    }
}

/// For each match, the parts of the words that it covers.
fn find(words: &[PlacedWord], query: &str) -> Vec<Vec<[f32; 4]>> {
    let (mut text, mut spans) = (String::new(), Vec::new());
    for (position, (word, _)) in words.iter().enumerate() {
        let next_is_small =
            words.get(position + 1).is_some_and(|next| next.0.starts_with(char::is_lowercase));
        let divided = word.strip_suffix("-\n").filter(|_| next_is_small);
        let start = text.len();
        text += &folded(divided.unwrap_or(word.trim_end()));
        spans.push(start..text.len());
        if divided.is_none() {
            text.push(' ');
        }
    }
    let areas = |(start, found): (usize, &str)| {
        let (end, first) = (start + found.len(), spans.partition_point(|span| span.end <= start));
        let covered = spans[first..].iter().zip(&words[first..]).take_while(|(span, _)| span.start < end);
        let parts = covered.map(|(span, (_, [left, top, width, height]))| {
            let share =
                |at: usize| (at.clamp(span.start, span.end) - span.start) as f32 / span.len().max(1) as f32;
            [left + width * share(start), *top, width * (share(end) - share(start)), *height]
        });
        Vec::from_iter(parts)
    };
    text.match_indices(query).map(areas).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_match_may_span_lines_and_a_divided_word() {
        let words = ["Net ", "Rech-\n", "nung\n", "Mu\u{308}ller\n"]
            .map(|text| (text.to_owned(), [0.0, 0.0, 1.0, 1.0]));
        assert_eq!(super::find(&words, "rechnung müller")[0].len(), 3);
        assert_eq!(super::find(&words, "ng"), [[[0.5, 0.0, 0.5, 1.0]]]);
    }
}
