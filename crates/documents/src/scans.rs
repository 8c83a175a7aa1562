//! Pages without a text of their own: how a document's text marks them, and how what is recognised gets in.
//!
//! A picture file counts as a document whose pages are all such scans. Only a TIFF file has more than one.

use std::collections::BTreeMap;

use crate::{Error, Request, picture};

const PICTURE: &str = "[Picture ";
const START: &str = "[Page ";
const END: &str = ", so it has no text.]";

/// The line that stands for the page with this number.
pub(crate) fn marker(number: usize, why: &str) -> String {
    format!("{START}{number} {why}{END}\n")
}

fn marked_page(line: &str) -> Option<usize> {
    line.trim_end().strip_suffix(END)?.strip_prefix(START)?.split(' ').next()?.parse().ok()
}

/// The numbers of the pages in `text` that only a picture or text recognition can show.
pub fn scanned_pages(text: &str) -> Vec<usize> {
    // This is asked of every document in every search, and nearly all have none.
    if memchr::memmem::find(text.as_bytes(), END.as_bytes()).is_none() {
        return Vec::new();
    }
    text.lines().filter_map(marked_page).collect()
}

/// The numbers of the pages whose headings are in `text`.
pub fn page_numbers(text: &str) -> Vec<usize> {
    text.lines()
        .filter_map(|line| line.strip_prefix("## Page ")?.split_once(" of ")?.0.parse().ok())
        .collect()
}

/// Whether `text` is that of a document which has scanned pages and nothing else.
pub fn is_only_scans(text: &str) -> bool {
    !scanned_pages(text).is_empty() && text.lines().all(is_frame)
}

/// Whether `text` has the marker of a picture that is a member of its document.
pub fn marks_pictures(text: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), PICTURE.as_bytes()).is_some()
}

/// Whether `text` is that of a document with such pictures and no words, as when scans are pasted into Word.
pub fn is_only_pictures(text: &str) -> bool {
    text.lines().all(is_frame) && marks_pictures(text)
}

fn is_frame(line: &str) -> bool {
    line.trim().is_empty() || ["## Page ", "## Slide ", "["].iter().any(|start| line.starts_with(start))
}

/// `text` with what has been `recognised` on scanned pages, by their numbers, in place of their markers.
pub fn with_recognised(text: &str, recognised: &BTreeMap<usize, String>) -> String {
    let mut whole = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        match marked_page(line).and_then(|page| recognised.get(&page)) {
            Some(page) if page.is_empty() => {
                whole += "[This page is a picture. No text was recognised in it.]\n"
            }
            Some(page) => whole
                .extend(["[This page is a picture. Its text was recognised, and may have errors:]\n", page]),
            None => whole += line,
        }
    }
    whole
}

/// The text of a picture file: a heading and a marker for each page that is wanted.
pub fn picture_as_document(bytes: &[u8], request: &Request) -> Result<String, Error> {
    let count = picture::page_count(bytes)?;
    let page = |number| format!("## Page {number} of {count}\n{}\n", marker(number, "is a picture"));
    Ok(request.wanted_pages(count)?.into_iter().map(page).collect())
}
