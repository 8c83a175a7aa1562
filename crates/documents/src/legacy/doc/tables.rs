//! The tables of a Word 97 file that say where its text lies and how it looks. The names in brackets
//! are those of the specification, [MS-DOC].

use crate::Error;
use crate::legacy::Fields;
use crate::numbering::{LEVELS, Level, Numbering};

/// Places in the header's list of tables (`FibRgFcLcb97`).
const STYLES: usize = 1;
pub(super) const CHARACTER_PAGES: usize = 12;
pub(super) const PARAGRAPH_PAGES: usize = 13;
const FONTS: usize = 15;
const PIECES: usize = 33;
const LISTS: usize = 73;
const LIST_USES: usize = 74;

/// A stretch of the main stream, with its list of properties (`grpprl`).
pub(super) struct Formatted<'a> {
    pub start: usize,
    pub end: usize,
    pub properties: &'a [u8],
}

pub(super) struct Style<'a> {
    /// Its number among the built-in styles, of which 1 to 9 are the headings.
    pub built_in: usize,
    pub based_on: usize,
    pub paragraph_properties: &'a [u8],
}

#[derive(Clone, Copy)]
pub(super) struct Streams<'a> {
    pub main: &'a [u8],
    pub tables: &'a [u8],
    pub data: &'a [u8],
}

impl<'a> Streams<'a> {
    pub fn table(self, place: usize) -> &'a [u8] {
        self.tables.span(self.main.long(0x9a + place * 8), self.main.long(0x9e + place * 8))
    }

    /// The positions in a table that has one more of them than it has records of `size` bytes (`PLC`),
    /// and those records.
    pub fn positions(self, place: usize, size: usize) -> (Vec<usize>, &'a [u8]) {
        positions(self.table(place), size)
    }

    /// Each UTF-16 unit of the text, with its offset in the main stream. The text is stored in pieces
    /// in any order, each with one or two bytes a character.
    pub fn characters(self) -> Result<Vec<(u16, u32)>, Error> {
        let mut table = self.table(PIECES);
        while table.byte(0) == 1 {
            table = table.after(3 + table.short(1));
        }
        let (starts, pieces) = positions(table.span(5, table.long(1)), 8);
        if table.byte(0) != 2 || !starts.is_sorted() || starts.last().is_none_or(|end| *end > self.main.len())
        {
            return Err(Error::Damaged);
        }
        let mut characters = Vec::new();
        for (span, piece) in starts.windows(2).zip(pieces.chunks(8)) {
            let (length, offset) = (span[1] - span[0], piece.long(2));
            if offset & 1 << 30 == 0 {
                let units = self.main.span(offset, length * 2).chunks(2).map(|unit| unit.short(0) as u16);
                characters.extend(units.zip((offset as u32..).step_by(2)));
            } else {
                let offset = (offset & 0x3fff_ffff) / 2;
                let text =
                    encoding_rs::WINDOWS_1252.decode_without_bom_handling(self.main.span(offset, length)).0;
                characters.extend(text.encode_utf16().zip(offset as u32..));
            }
            if characters.len() != span[1] {
                return Err(Error::Damaged);
            }
        }
        Ok(characters)
    }

    /// The formats of characters or of paragraphs, which lie in pages of 512 bytes (`FKP`). Those of a
    /// paragraph start with the number of its style.
    pub fn formats(self, place: usize) -> Vec<Formatted<'a>> {
        let mut formats = Vec::new();
        for number in self.positions(place, 4).1.chunks(4) {
            let page = self.main.span((number.long(0) & 0x3f_ffff) * 512, 512);
            let count = page.byte(511);
            for index in 0..count {
                let step = if place == PARAGRAPH_PAGES { 13 } else { 1 };
                let at = page.byte(4 * (count + 1) + index * step) * 2;
                let properties = match page.byte(at) {
                    _ if at == 0 => &[],
                    length if place == CHARACTER_PAGES => page.span(at + 1, length),
                    0 => page.span(at + 2, page.byte(at + 1) * 2),
                    length => page.span(at + 1, length * 2 - 1),
                };
                formats.push(Formatted {
                    start: page.long(index * 4),
                    end: page.long(index * 4 + 4),
                    properties,
                });
            }
        }
        formats.sort_by_key(|format| format.start);
        formats
    }

    pub fn styles(self) -> Vec<Style<'a>> {
        let table = self.table(STYLES);
        let (mut rest, name_at, mut styles) = (table.after(2 + table.short(0)), table.short(4), Vec::new());
        for _ in 0..table.short(2) {
            let style = rest.span(2, rest.short(0));
            let formats = style.after(name_at + 4 + style.short(name_at) * 2);
            let is_for_paragraphs = style.short(2) & 0xf == 1;
            styles.push(Style {
                built_in: style.short(0) & 0xfff,
                based_on: style.short(2) >> 4,
                paragraph_properties: if is_for_paragraphs {
                    formats.span(2, formats.short(0)).after(2)
                } else {
                    &[]
                },
            });
            rest = rest.after(2 + style.len());
        }
        styles
    }

    pub fn fonts(self) -> Vec<String> {
        let (mut rest, mut fonts) = (self.table(FONTS).after(4), Vec::new());
        while !rest.is_empty() {
            fonts.push(rest.span(1, rest.byte(0)).wide_text(39, 64));
            rest = rest.after(1 + rest.byte(0));
        }
        fonts
    }

    /// The lists, by the numbers from 1 under which paragraphs use them.
    pub fn numbering(self) -> Numbering {
        let table = self.table(LISTS);
        // The levels follow the table, and are not counted in its length.
        let mut rest = self.tables.after(self.main.long(0x9a + LISTS * 8) + 2 + table.short(0) * 28);
        let mut families = std::collections::HashMap::new();
        for list in table.span(2, table.short(0) * 28).chunks(28) {
            let mut levels: [Level; LEVELS] = Default::default();
            for own in levels.iter_mut().take(if list.byte(26) & 1 == 1 { 1 } else { LEVELS }) {
                *own = level(&mut rest);
            }
            families.insert(list.long(0), levels);
        }
        let (table, mut numbering) = (self.table(LIST_USES), Numbering::default());
        let uses = table.span(4, table.long(0).saturating_mul(16));
        let mut rest = table.after(4 + uses.len());
        for (number, used) in (1..).zip(uses.chunks(16)) {
            let (mut levels, mut restarts) =
                (families.get(&used.long(0)).cloned().unwrap_or_default(), Vec::new());
            rest = rest.after(4);
            for _ in 0..used.byte(12) {
                let (start, flags) = (rest.long(0) as u32, rest.byte(4));
                let depth = (flags & 0xf).min(LEVELS - 1);
                rest = rest.after(8);
                if flags & 0x20 != 0 {
                    levels[depth] = level(&mut rest);
                } else if flags & 0x10 != 0 {
                    levels[depth].start = start;
                }
                if flags & 0x10 != 0 {
                    restarts.push(depth);
                }
            }
            numbering.define(&u32::to_string(&number), &used.long(0).to_string(), levels, restarts);
        }
        numbering
    }
}

fn positions(table: &[u8], size: usize) -> (Vec<usize>, &[u8]) {
    let count = table.len().saturating_sub(4) / (4 + size) + usize::from(!table.is_empty());
    ((0..count).map(|index| table.long(index * 4)).collect(), table.after(count * 4))
}

/// Takes one level of a list (`LVL`) off `rest`.
fn level(rest: &mut &[u8]) -> Level {
    let head: &[u8] = rest;
    let text = head.after(28 + head.byte(24) + head.byte(25));
    *rest = text.after(2 + text.short(0) * 2);
    let piece = |unit: &[u8]| match unit.short(0) {
        depth @ ..LEVELS => format!("%{}", depth + 1),
        _ => unit.wide_text(0, 1),
    };
    let format = match head.byte(4) {
        1 => "upperRoman",
        2 => "lowerRoman",
        3 => "upperLetter",
        4 => "lowerLetter",
        22 => "decimalZero",
        23 => "bullet",
        255 => "none",
        _ => "decimal",
    };
    let pattern = text.span(2, text.short(0) * 2).chunks(2).map(piece).collect();
    Level { start: head.long(0) as u32, format: format.into(), pattern }
}

/// Each property in a list (`Prl`), as its code and its value. The code's top bits give the value's size.
pub(super) fn properties(mut list: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    const TABLE_DEFINITION: usize = 0xd608;
    std::iter::from_fn(move || {
        let code = list.get(..2)?.short(0);
        let size = match code >> 13 {
            0 | 1 => 1,
            2 | 4 | 5 => 2,
            3 => 4,
            7 => 3,
            _ if code == TABLE_DEFINITION => list.short(2) + 1,
            _ => list.byte(2) + 1,
        };
        let value = list.span(2, size);
        list = list.after(2 + size);
        Some((code, value))
    })
}

/// Texts that each follow their length (`Xst`).
pub(super) fn texts(mut rest: &[u8]) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        let length = rest.get(..2)?.short(0);
        let text = rest.wide_text(2, length);
        rest = rest.after(2 + length * 2);
        Some(text)
    })
}
