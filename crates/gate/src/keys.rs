//! Finding the user's provider keys in a text: plain, as base64, hex or percent-encoding, wrapped or cut off.

use std::borrow::Cow;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};

/// Any run of this many characters from a key, in any of its forms, gives it away.
const WINDOW: usize = 16;

/// Slides a window over a text, blind to case, white space and percent-encoding.
#[derive(Default)]
pub(crate) struct KeyFinder {
    pub keys: Vec<String>,
    /// Every window of every form, sorted. Forms that are shorter than a window are whole.
    windows: Vec<u128>,
    widths: Vec<usize>,
    /// For each pair of bytes, whether a window ends in it. This filter skips the search at nearly every
    /// position.
    endings: Vec<bool>,
}

impl KeyFinder {
    pub(crate) fn new(keys: Vec<String>) -> Self {
        let mut finder = Self::default();
        for form in keys.iter().flat_map(|key| forms(key)) {
            let letters: Vec<u8> = letters(&form).map(|(letter, _)| letter).collect();
            let width = letters.len().clamp(1, WINDOW);
            finder.widths.push(width);
            finder.windows.extend(letters.windows(width).map(|window| window.iter().fold(0, push)));
        }
        finder.windows.sort_unstable();
        finder.widths.sort_unstable();
        finder.widths.dedup();
        finder.endings = vec![false; if finder.windows.is_empty() { 0 } else { 1 << 16 }];
        finder.windows.iter().for_each(|window| finder.endings[usize::from(*window as u16)] = true);
        Self { keys, ..finder }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.windows.is_empty()
    }

    pub(crate) fn is_in(&self, text: &str) -> bool {
        !self.find(text).is_empty()
    }

    pub(crate) fn blank<'t>(&self, text: &'t str) -> Cow<'t, str> {
        replace(text, self.find(text), "[provider key]")
    }

    fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = Vec::new();
        let (mut window, mut starts) = (0_u128, [0; WINDOW]);
        for (count, (letter, bytes)) in letters(if self.is_empty() { "" } else { text }).enumerate() {
            window = push(window, &letter);
            starts[count % WINDOW] = bytes.start;
            if !self.endings[usize::from(window as u16)] {
                continue;
            }
            let is_hit = |width: &&usize| {
                self.windows.binary_search(&(window & u128::MAX >> (128 - 8 * **width))).is_ok()
            };
            let Some(width) = self.widths.iter().rfind(is_hit) else { continue };
            let start = text.floor_char_boundary(starts[(count + WINDOW + 1 - width) % WINDOW]);
            let end = text.ceil_char_boundary(bytes.end);
            match found.last_mut() {
                Some(last) if start <= last.end => last.end = end,
                _ => found.push(start..end),
            }
        }
        found
    }
}

/// The text with each of the ordered spans replaced.
pub(crate) fn replace<'t>(
    text: &'t str,
    spans: impl IntoIterator<Item = Range<usize>>,
    with: &str,
) -> Cow<'t, str> {
    let (mut replaced, mut at) = (String::new(), 0);
    for span in spans {
        replaced.push_str(&text[at..span.start]);
        replaced.push_str(with);
        at = span.end;
    }
    if at == 0 { Cow::Borrowed(text) } else { Cow::Owned(replaced + &text[at..]) }
}

fn forms(key: &str) -> Vec<String> {
    let mut forms = vec![key.to_owned(), key.bytes().map(|byte| format!("{byte:02x}")).collect()];
    // Inside longer base64 a key starts at any of three offsets, and its edges mix with its neighbours.
    for offset in 0..3 {
        let padded = [&[0; 2][..offset], key.as_bytes()].concat();
        let own = (offset * 8).div_ceil(6)..padded.len() * 8 / 6;
        forms.extend(
            [STANDARD_NO_PAD, URL_SAFE_NO_PAD].map(|engine| engine.encode(&padded)[own.clone()].to_owned()),
        );
    }
    forms
}

fn push(window: u128, letter: &u8) -> u128 {
    window << 8 | u128::from(*letter)
}

/// The text's bytes in lower case, with `%41` decoded and without white space, each with where it stood.
fn letters(text: &str) -> impl Iterator<Item = (u8, Range<usize>)> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let all = std::iter::from_fn(move || {
        let (letter, length) = match bytes[at..] {
            [] => return None,
            [b'%', high, low, ..] if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                ((high * 16 + low) as u8, 3)
            }
            [b'\\', b'n' | b'r' | b't', ..] => (b'\n', 2),
            [byte, ..] => (byte, 1),
        };
        at += length;
        Some((letter.to_ascii_lowercase(), at - length..at))
    });
    // UTF-16 that was read as bytes has a zero after each letter.
    all.filter(|(letter, _)| *letter != 0 && !letter.is_ascii_whitespace())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_key_is_found_in_every_form_wrapped_or_cut(
            key in "sk-[A-Za-z0-9_-]{32,90}", before in "[a-zü: ]{0,9}", form in 0..5_usize, wrap in 1..80_usize, cut in any::<bool>(),
        ) {
            let plain = format!("{before}{key}");
            let encoded = match form {
                0 => plain,
                1 => STANDARD_NO_PAD.encode(plain + "tail"),
                2 => URL_SAFE_NO_PAD.encode(plain),
                3 => plain.bytes().map(|byte| format!("{byte:02X}")).collect(),
                _ => plain.bytes().map(|byte| format!("%{byte:02x}")).collect(),
            };
            let letters: Vec<char> = encoded.chars().collect();
            let letters = &letters[..letters.len() - if cut { 12 } else { 0 }];
            let wrap = if form == 4 { wrap * 3 } else { wrap };
            let text = letters.chunks(wrap).map(String::from_iter).collect::<Vec<_>>().join("\r\n");
            let finder = KeyFinder::new(vec![key]);
            prop_assert!(finder.is_in(&text));
            prop_assert!(!finder.is_in(&finder.blank(&text)));
        }
    }

    #[test]
    fn only_the_key_is_blanked() {
        let finder =
            KeyFinder::new(vec!["sk-ant-api03-Zq81vLw0pXm2Tc7Hs4Kd9Rb".into(), "token-abc123".into()]);
        assert_eq!(finder.blank("ü sk-ant-api03-Zq81vLw0pXm2Tc7Hs4Kd9Rb ü"), "ü [provider key] ü");
        assert_eq!(finder.blank("a=token-abc123;"), "a=[provider key];");
        assert_eq!(finder.blank(r"token-\tabc\n123"), "[provider key]", "white space as JSON spells it");
        assert!(!finder.is_in("keys start with sk-ant-api03-… and a token-abc"));
    }
}
