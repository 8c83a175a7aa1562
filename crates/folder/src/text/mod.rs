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
    (!is_binary(bytes)).then(|| Encoding::for_bom(bytes).map_or_else(|| guess(bytes), |(marked, _)| marked))
}

fn is_binary(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_none() && memchr::memchr(0, &bytes[..bytes.len().min(SAMPLE)]).is_some()
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let valid = Encoding::utf8_valid_up_to(bytes);
    let end = || bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    // The detector would say the same of valid UTF-8, far more slowly.
    if valid == bytes.len() || valid >= end() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end()], end() == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}
