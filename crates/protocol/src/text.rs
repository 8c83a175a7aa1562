//! Text from models, files and pages, made safe to look at.

use std::borrow::Cow;
use std::fmt::Write;

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// The text with every invisible or control character spelt out as `⟨U+202E⟩`, but for line feeds and tabs.
pub fn visible(text: &str) -> Cow<'_, str> {
    spell_out(text, |letter| !matches!(letter, '\n' | '\t') && is_invisible(letter))
}

/// As [`visible`], on one line: for names and titles, which must not pose as further lines.
pub fn visible_line(text: &str) -> Cow<'_, str> {
    spell_out(text, is_invisible)
}

fn spell_out(text: &str, hides: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.chars().any(&hides) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 16);
    for letter in text.chars() {
        if hides(letter) {
            let _ = write!(shown, "⟨U+{:04X}⟩", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    Cow::Owned(shown)
}

fn is_invisible(letter: char) -> bool {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator, SpaceSeparator};
    if letter.is_ascii() {
        return letter.is_ascii_control();
    }
    // Fillers and variation selectors count as letters and marks, but draw nothing.
    matches!(letter, '\u{34F}' | '\u{115F}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{FFA0}')
        || matches!(letter, '\u{FE00}'..='\u{FE0D}' | '\u{E0000}'..='\u{E0FFF}')
        || matches!(
            letter.general_category(),
            Control | Format | LineSeparator | ParagraphSeparator | SpaceSeparator
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_draws_nothing_is_spelt_out() {
        assert_eq!(
            visible("a\u{202E}b\x1b[2J\r\n\t\u{a0}\u{E0041}"),
            "a⟨U+202E⟩b⟨U+001B⟩[2J⟨U+000D⟩\n\t⟨U+00A0⟩⟨U+E0041⟩"
        );
        assert_eq!(visible_line("a\nb"), "a⟨U+000A⟩b");
        assert_eq!(visible("Grüße 修 🌍 ❤️"), "Grüße 修 🌍 ❤️");
    }
}
