//! Which pages a request means.

use std::collections::HashSet;

use lopdf::{Document, ObjectId};

use crate::{Error, Part, Result};

const MOST_PAGES: usize = 100_000;

#[derive(Clone, Copy)]
pub struct Page {
    pub file: usize,
    pub id: ObjectId,
    pub rotate: i64,
}

pub fn pages(documents: &[Document], parts: &[Part]) -> Result<Vec<Page>> {
    let mut pages = Vec::new();
    for part in parts {
        if part.rotate % 90 != 0 {
            return Err(Error("rotate is 90, 180 or 270, clockwise".into()));
        }
        let ids: Vec<ObjectId> = documents[part.file].page_iter().collect();
        for span in part.pages.as_deref().unwrap_or("1-").split(',') {
            let wrong =
                || Error(format!("{span:?} is none of the {} pages; write them like 3,1-2,7-", ids.len()));
            let numbers = numbers(span, ids.len()).ok_or_else(wrong)?;
            pages.extend(numbers.into_iter().map(|number| Page {
                file: part.file,
                id: ids[number - 1],
                rotate: part.rotate.rem_euclid(360),
            }));
            if pages.len() > MOST_PAGES {
                return Err(Error(format!("the result may have at most {MOST_PAGES} pages")));
            }
        }
    }
    Ok(pages)
}

/// A span may run backwards, as the back sides of a scanned stack do.
fn numbers(span: &str, count: usize) -> Option<Vec<usize>> {
    let (first, last) = span.split_once(['-', '–']).unwrap_or((span, span));
    let number = |text: &str| text.trim().parse().ok().filter(|number| (1..=count).contains(number));
    let (first, last) = (number(first)?, if last.trim().is_empty() { count } else { number(last)? });
    Some(if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() })
}

/// Whether `pages` are those of the first file, in their order.
pub fn is_whole(document: &Document, pages: &[Page]) -> bool {
    pages.iter().all(|page| page.file == 0) && pages.iter().map(|page| page.id).eq(document.page_iter())
}

pub fn used(pages: &[Page], file: usize) -> HashSet<ObjectId> {
    pages.iter().filter(|page| page.file == file).map(|page| page.id).collect()
}
