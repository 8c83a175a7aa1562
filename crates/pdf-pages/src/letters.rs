//! A field's text in Helvetica, the font that every viewer has.
//!
//! Viewers agree only on its Western European letters and on its bare accents. So a letter such as č is drawn as a c
//! with an accent set over it. For the layout it is one byte like any other: a code that the text has no other use for.

use std::collections::{BTreeMap, BTreeSet};

use encoding_rs::WINDOWS_1252;
use lopdf::{Dictionary, Object, dictionary};
use unicode_normalization::UnicodeNormalization;

/// The widths from the space to the tilde, in thousandths of the size.
const WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556,
    556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278,
    500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469,
    556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500,
    278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
/// The glyphs that have the codes from 1 on. The first is the i that carries accents.
const FURTHER_GLYPHS: [(char, &str); 13] = [
    ('ı', "dotlessi"),
    ('Ł', "Lslash"),
    ('ł', "lslash"),
    ('\u{301}', "acute"),
    ('\u{304}', "macron"),
    ('\u{306}', "breve"),
    ('\u{307}', "dotaccent"),
    ('\u{30a}', "ring"),
    ('\u{30b}', "hungarumlaut"),
    ('\u{30c}', "caron"),
    ('\u{326}', "cedilla"),
    ('\u{327}', "cedilla"),
    ('\u{328}', "ogonek"),
];
/// Accents from this one on stand below their letter.
const FIRST_BELOW: char = '\u{326}';
const ACCENT_WIDTH: f32 = 333.0;

/// How a letter beyond the Western European ones is drawn.
struct Spelling {
    base: u8,
    /// Its code, and how far it is raised, as a share of the size.
    accent: Option<(u8, f32)>,
}

pub struct Letters {
    /// One for each letter.
    pub codes: Vec<u8>,
    further: BTreeMap<u8, Spelling>,
}

/// At size 1. Letters with accents are taken to be as wide as most of their kind.
pub fn width(codes: &[u8]) -> f32 {
    let usual = |code: u8| if (0xc0..0xdf).contains(&code) { 722 } else { 556 };
    let of = |code: &u8| WIDTHS.get(usize::from(code.wrapping_sub(b' '))).copied().unwrap_or(usual(*code));
    codes.iter().map(|code| f32::from(of(code))).sum::<f32>() / 1000.0
}

pub fn font() -> Dictionary {
    let names = FURTHER_GLYPHS.iter().map(|(_, name)| Object::from(*name));
    let differences = Vec::from_iter([Object::Integer(1)].into_iter().chain(names));
    let encoding = dictionary! { "BaseEncoding" => "WinAnsiEncoding", "Differences" => differences };
    dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica", "Encoding" => encoding }
}

fn western(letter: char) -> Option<u8> {
    let text = letter.to_string();
    let (code, _, is_lacking) = WINDOWS_1252.encode(&text);
    code.first().copied().filter(|_| !is_lacking)
}

fn spelling(letter: char) -> Option<Spelling> {
    let code =
        |sign: char| (1..).zip(FURTHER_GLYPHS).find(|(_, (own, _))| *own == sign).map(|(code, _)| code);
    match Vec::from_iter(letter.to_string().nfd())[..] {
        [whole] if whole.is_alphabetic() => Some(Spelling { base: code(whole)?, accent: None }),
        [base, accent] if base.is_ascii_alphabetic() => {
            let is_above = accent < FIRST_BELOW;
            let is_tall = base.is_uppercase() || "bdfhklt".contains(base);
            let rise = if is_above && is_tall { 0.2 } else { 0.0 };
            let base = if is_above && base == 'i' { 1 } else { western(base)? };
            Some(Spelling { base, accent: Some((code(accent)?, rise)) })
        }
        _ => None,
    }
}

impl Letters {
    /// `None` if a letter cannot be drawn.
    pub fn new(text: &str) -> Option<Self> {
        let used: BTreeSet<u8> = text.nfc().filter_map(western).collect();
        let mut free = (0x80..=0xff_u8).filter(|code| !used.contains(code));
        let (mut given, mut further) = (BTreeMap::new(), BTreeMap::new());
        for letter in BTreeSet::from_iter(text.nfc().filter(|letter| western(*letter).is_none())) {
            let code = free.next()?;
            given.insert(letter, code);
            further.insert(code, spelling(letter)?);
        }
        let codes = text.nfc().filter_map(|letter| western(letter).or(given.get(&letter).copied()));
        Some(Self { codes: codes.collect(), further })
    }

    /// The operators that show some of the codes.
    pub fn show(&self, codes: &[u8], size: f32) -> String {
        let mut operators = String::from("<");
        for code in codes {
            let Spelling { base, accent } =
                *self.further.get(code).unwrap_or(&Spelling { base: *code, accent: None });
            operators += &format!("{base:02x}");
            if let Some((accent, rise)) = accent {
                let own = if base == 1 { 278.0 } else { width(&[base]) * 1000.0 };
                let (back, on, rise) = ((own + ACCENT_WIDTH) / 2.0, (ACCENT_WIDTH - own) / 2.0, rise * size);
                operators += &format!("> Tj {rise:.2} Ts [{back:.0} <{accent:02x}> {on:.0}] TJ 0 Ts <");
            }
        }
        operators + "> Tj"
    }
}
