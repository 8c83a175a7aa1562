//! Cuts texts and results down to a size.

use models::CallResult;

pub(crate) const TRIMMED: &str =
    "\n[The rest was left out to make room. Call the tool again if you need it.]";
/// Providers count an image as up to about 1,600 tokens, whatever the size of its file.
pub(crate) const IMAGE_BYTES: usize = 6400;

/// Cuts a result down to `keep` bytes and a word on what is missing, if that makes it shorter.
pub(crate) fn trim(result: &mut CallResult, keep: usize) {
    if result.text.len() + result.images.len() * IMAGE_BYTES > keep + TRIMMED.len() {
        result.text = format!("{}{TRIMMED}", clip(&result.text, keep));
        result.images = Vec::new();
    }
}

/// At most the first `bytes` of `text`, ending on a whole character.
pub(crate) fn clip(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
