//! What all searches in a preview share.

use protocol::preview::{Block, FileHit, FileHits, FilePlace};
use unicode_normalization::UnicodeNormalization;

use crate::flow::text_of;

const MOST_HITS: usize = 1000;

/// A text as it is compared: in lower case, without ligatures, and with one spelling for `ü` and for a space.
pub(crate) fn folded(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { String::from_iter(text.nfkc()).to_lowercase() }
}

/// The first of `hits`.
pub(crate) fn first_of(hits: impl Iterator<Item = FileHit>) -> FileHits {
    let mut hits = Vec::from_iter(hits.take(MOST_HITS + 1));
    let cut = hits.len() > MOST_HITS;
    hits.truncate(MOST_HITS);
    FileHits { hits, cut, ..FileHits::default() }
}

pub(crate) fn in_blocks(blocks: &[Block], query: &str) -> FileHits {
    let matches = |block: &Block| block.cells.iter().any(|cell| folded(&text_of(cell)).contains(query));
    let found = (0..).zip(blocks).filter(|(_, block)| matches(block));
    first_of(found.map(|(block, _)| FileHit { place: FilePlace::Block { block }, areas: Vec::new() }))
}
