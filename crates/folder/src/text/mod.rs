//! Text files as people save them: in any encoding, with or without a byte-order mark, with either
//! kind of line end.

mod blocks;
mod edit;
mod nearest;

use std::borrow::Cow;
use std::collections::HashSet;
use std::str::Utf8Chunk;
use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

pub use blocks::Blocks;
pub use edit::{EditError, TextFile};
pub use nearest::Nearest;

/// How many bytes decide whether a file is text, and in which encoding.
const SAMPLE: usize = 64 << 10;

/// The user's country, which settles the encoding where the bytes do not: `£` and `Ł` are the same byte.
static REGION: LazyLock<String> = LazyLock::new(|| {
    let locale = sys_locale::get_locale().unwrap_or_default().to_ascii_lowercase();
    let is_country = |part: &&str| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_lowercase());
    locale.split('-').skip(1).find(is_country).unwrap_or("us").to_owned()
});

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
    // The detector would say the same of valid UTF-8, far more slowly.
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return UTF_8;
    }
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    if is_utf8_with_strays(sample) {
        return UTF_8;
    }
    let detector = || EncodingDetector::new(Iso2022JpDetection::Deny);
    let region = Some(REGION.as_bytes());
    let is_western = detector().guess(region, Utf8Detection::Deny) == WINDOWS_1252;
    // From a few letters the detector can tell nothing. Told to expect Western text, it sees that in Polish too.
    if is_western && HashSet::<&u8>::from_iter(sample.iter().filter(|byte| !byte.is_ascii())).len() <= 3 {
        return WINDOWS_1252;
    }
    let mut detector = detector();
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(region.filter(|_| !is_western), Utf8Detection::Deny)
}

/// The detector rules UTF-8 out at the first bad byte, as in a log that is cut off inside a character.
fn is_utf8_with_strays(bytes: &[u8]) -> bool {
    let letters = |chunk: Utf8Chunk| chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
    let strays_within = bytes.utf8_chunks().count() - 1;
    bytes.utf8_chunks().map(letters).sum::<usize>() > 2 * strays_within
}
