//! Accents, ligatures and right-to-left writing: from the glyphs that are seen to the text that was typed.

use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Glyph;

/// Accents that are glyphs of their own, and the combining marks that they stand for.
const ACCENTS: [(char, char); 11] = [
    ('`', '\u{300}'),
    ('´', '\u{301}'),
    ('ˆ', '\u{302}'),
    ('˜', '\u{303}'),
    ('¯', '\u{304}'),
    ('˘', '\u{306}'),
    ('˙', '\u{307}'),
    ('¨', '\u{308}'),
    ('˚', '\u{30a}'),
    ('ˇ', '\u{30c}'),
    ('¸', '\u{327}'),
];

/// Whether this is a letter of Hebrew, Arabic or a related script.
pub(crate) fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        && !character.is_numeric()
}

pub(super) fn is_mark(character: char) -> bool {
    !character.is_ascii() && is_combining_mark(character)
}

/// Makes an accent that is drawn over the next or the previous letter, as TeX does it, that letter's mark.
pub(super) fn attach_accents(glyphs: &mut [Glyph]) {
    for index in 0..glyphs.len() {
        let accent = glyphs[index];
        if accent.character < '`' || accent.character.is_ascii_lowercase() {
            continue;
        }
        let Some(&(_, mark)) = ACCENTS.iter().find(|(spacing, _)| *spacing == accent.character) else {
            continue;
        };
        let middle = accent.origin.x + accent.width / 2.0;
        let is_below = |letter: &Glyph| {
            letter.character.is_alphabetic()
                && (letter.origin.x..letter.origin.x + letter.width).contains(&middle)
                && (letter.origin.y - accent.origin.y).abs() < letter.size / 2.0
        };
        if glyphs.get(index + 1).is_some_and(is_below) {
            glyphs[index] = glyphs[index + 1];
            glyphs[index + 1].character = mark;
        } else if index > 0 && is_below(&glyphs[index - 1]) {
            glyphs[index] = Glyph { character: mark, ..glyphs[index - 1] };
        }
    }
}

/// Whether most letters of `text` are written from right to left.
pub(super) fn is_mostly_right_to_left(text: &str) -> bool {
    let letters = text.chars().filter(|character| character.is_alphabetic());
    letters.map(|letter| if is_right_to_left(letter) { 1 } else { -1 }).sum::<i64>() > 0
}

/// Turns characters as they stand from left to right into text as it is typed and searched for.
pub(super) fn as_typed(mut text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    if text.chars().any(is_right_to_left) {
        // Ordering for display reverses the same stretches that have to be reversed back.
        let level = if is_mostly_right_to_left(&text) { Level::rtl() } else { Level::ltr() };
        text = ParagraphBidiInfo::new(&text, Some(level)).reorder_line(0..text.len()).into_owned();
        // Some files give a bracket's shape, which is mirrored, and others its meaning.
        if text.find(')').zip(text.find('(')).is_some_and(|(close, open)| close < open) {
            text = text.replace('(', "\0").replace(')', "(").replace('\0', ")");
        }
    }
    let mut typed = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            // Ligatures, the shapes of Arabic letters, and radicals that fonts share with Chinese characters.
            '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' | '\u{2f00}'..='\u{2fd5}' => {
                typed.extend(character.nfkc());
            }
            _ => typed.push(character),
        }
    }
    typed.nfc().collect()
}
