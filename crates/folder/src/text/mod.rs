//! Text files as people save them: in any encoding, with or without a byte-order mark, with either
//! kind of line end.

mod blocks;
mod edit;
mod nearest;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

pub use blocks::Blocks;
pub use edit::{EditError, TextFile};
pub use nearest::Nearest;

/// How many bytes decide whether a file is text, and in which encoding.
const SAMPLE: usize = 64 << 10;

/// The text in `bytes`, without a byte-order mark, or `None` if they are not text.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    Some(encoding_of(bytes)?.decode_with_bom_removal(bytes).0)
}

/// The encoding of a file that starts with `bytes`, or `None` if it is not text.
fn encoding_of(bytes: &[u8]) -> Option<&'static Encoding> {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => Some(encoding),
        None if memchr::memchr(0, &bytes[..bytes.len().min(SAMPLE)]).is_some() => None,
        None => Some(guess(bytes)),
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let start = Encoding::ascii_valid_up_to(bytes);
    let end = bytes.len().min(start + SAMPLE);
    // The detector would say the same of valid UTF-8, far more slowly.
    if Encoding::utf8_valid_up_to(&bytes[start..]) >= end - start {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}
