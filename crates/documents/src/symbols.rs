//! Fonts that draw other signs than their letters: `m` in Symbol is `µ`, and `ü` in Wingdings is a tick.

/// The Symbol font from 0x20, and from 0xA0. A NUL stands for a piece of a large bracket, or for nothing.
const SYMBOL_LOW: &str =
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str =
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…\0\0↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑\0\0\0\0\0\0\0\0\0\0\0⟩∫";

/// Whether `font` draws signs in place of letters.
pub fn is_symbol_font(font: &str) -> bool {
    font.eq_ignore_ascii_case("symbol") || font.starts_with("Wingdings") || font == "Webdings"
}

/// What `letter` looks like in `font`; `None` if that is an ordinary font, or the sign is not known.
/// Office stores such a letter as it is, or moved to U+F020 and up.
pub fn to_unicode(font: &str, letter: char) -> Option<char> {
    let code = code(letter)?;
    if font.eq_ignore_ascii_case("symbol") {
        let (signs, first) = if code < 0xa0 { (SYMBOL_LOW, 0x20) } else { (SYMBOL_HIGH, 0xa0) };
        return signs.chars().nth(usize::from(code - first)).filter(|&sign| sign != '\0');
    }
    Some(match (font, code) {
        (_, b' ') if is_symbol_font(font) => ' ',
        ("Wingdings", 0x22) => '✂',
        ("Wingdings", 0x28) => '☎',
        ("Wingdings", 0x2a) => '✉',
        ("Wingdings", 0x46) => '☞',
        ("Wingdings", 0x4a) => '☺',
        ("Wingdings", 0x4c) => '☹',
        ("Wingdings", 0x6c | 0x9f) => '●',
        ("Wingdings", 0x6d | 0xa1) => '○',
        ("Wingdings", 0x6e | 0xa7) => '■',
        ("Wingdings", 0x6f..=0x72 | 0xa8) | ("Wingdings 2", 0xa3) => '☐',
        ("Wingdings", 0xab) => '★',
        ("Wingdings", 0xd8) => '➢',
        ("Wingdings", 0xdf | 0xe7 | 0xef) => '←',
        ("Wingdings", 0xe0 | 0xe8 | 0xf0) => '→',
        ("Wingdings", 0xe1 | 0xe9 | 0xf1) => '↑',
        ("Wingdings", 0xe2 | 0xea | 0xf2) => '↓',
        ("Wingdings", 0xfb) | ("Wingdings 2", 0x4f) | ("Webdings", 0x72) => '✗',
        ("Wingdings", 0xfc) | ("Wingdings 2", 0x50) | ("Webdings", 0x61) => '✓',
        ("Wingdings", 0x78 | 0xfd) | ("Wingdings 2", 0x51 | 0x53 | 0x54) => '☒',
        ("Wingdings", 0xfe) | ("Wingdings 2", 0x52) => '☑',
        _ => return None,
    })
}

/// The letter's place in a font of 256 signs.
fn code(letter: char) -> Option<u8> {
    let number = u32::from(letter);
    u8::try_from(number.checked_sub(0xf000).unwrap_or(number)).ok().filter(|&code| code >= 0x20)
}

/// A sign that was put in by its number in `font`.
pub(crate) fn sign(font: &str, number: u32) -> String {
    let letter = char::from_u32(number).unwrap_or_default();
    let is_plain = !is_symbol_font(font) && !letter.is_control() && !(0xf000..0xf100).contains(&number);
    to_unicode(font, letter).or(is_plain.then_some(letter)).map_or("[Symbol]".into(), String::from)
}

/// `text` as it looks in `font`, with a marker for each sign that is not known.
pub(crate) fn shown(font: &str, text: &str) -> String {
    if !is_symbol_font(font) {
        return text.into();
    }
    let mut shown = String::new();
    for letter in text.chars() {
        match to_unicode(font, letter) {
            Some(sign) => shown.push(sign),
            None if code(letter).is_some() => shown.push_str("[Symbol]"),
            None => shown.push(letter),
        }
    }
    shown
}

#[test]
fn signs_stand_at_their_places_in_the_font() {
    assert_eq!(shown("Symbol", "5 mg W~\u{f0a3}\u{b1}\u{d6}\u{e5}\u{f2}"), "5 µγ Ω∼≤±√∑∫");
    assert_eq!([shown("Wingdings", "þ!"), shown("Arial", "mþ")], ["☑[Symbol]", "mþ"]);
}
