//! Text files as people save them: in any encoding, with or without a byte-order mark, with any
//! kind of line end.

mod blocks;
mod edit;
mod encoding;
mod nearest;

use std::borrow::Cow;

pub use blocks::Blocks;
pub use edit::{EditError, Replaced, TextFile};
pub use encoding::{Charset, Decoding};
pub use nearest::Nearest;

/// The text in `bytes`, without a byte-order mark, or `None` if they are not text.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    Some(Charset::Guess.choose(bytes, true)?.encoding.decode_with_bom_removal(bytes).0)
}

/// `text` with LF for each CR that ends a line alone, as in files from old Macs. CRLF stays.
fn without_lone_cr(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let (mut changed, mut copied) = (String::new(), 0);
    for at in memchr::memchr_iter(b'\r', bytes) {
        if bytes.get(at + 1) != Some(&b'\n') {
            changed.extend([&text[copied..at], "\n"]);
            copied = at + 1;
        }
    }
    if copied == 0 { text.into() } else { (changed + &text[copied..]).into() }
}

/// `text` with LF for every line end.
fn with_lf(text: &str) -> String {
    without_lone_cr(text).replace("\r\n", "\n")
}
