//! The records of an XLS file, as the specification [MS-XLS] has them.

use std::collections::BTreeMap;

use super::{Looks, Styles};
use crate::legacy::Fields;
use crate::markup;
use crate::sheets::Item;

const FORMULA: usize = 0x06;
const END: usize = 0x0a;
const NOTE: usize = 0x1c;
const FONT: usize = 0x31;
const CONTINUE: usize = 0x3c;
const OBJECT: usize = 0x5d;
const COLUMNS: usize = 0x7d;
const SHEET: usize = 0x85;
const SHORT_NUMBERS: usize = 0xbd;
const STYLE: usize = 0xe0;
const SHARED_TEXTS: usize = 0xfc;
const SHARED_TEXT: usize = 0xfd;
const OBJECT_TEXT: usize = 0x1b6;
const NUMBER: usize = 0x203;
const ROW: usize = 0x208;
const SHORT_NUMBER: usize = 0x27e;
const FORMAT: usize = 0x41e;
const BEGIN: usize = 0x809;

/// The kind and the body of each record, to the end of the part that `rest` begins with. A chart is a
/// part within its sheet's, and only its beginning is handed out.
fn records(mut rest: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        loop {
            let (kind, body) = (rest.get(..4)?.short(0), rest.span(4, rest.short(2)));
            rest = rest.after(4 + body.len());
            match kind {
                END if depth <= 1 => return None,
                END => depth -= 1,
                BEGIN => {
                    depth += 1;
                    return Some((kind, body));
                }
                _ if depth <= 1 => return Some((kind, body)),
                _ => {}
            }
        }
    })
}

/// `length` characters after a byte that says whether each has one byte or two.
fn text(field: &[u8], length: usize) -> String {
    if field.byte(0) & 1 == 1 {
        field.wide_text(1, length)
    } else {
        field.span(1, length).iter().map(|&byte| char::from(byte)).collect()
    }
}

pub(super) fn styles(stream: &[u8]) -> Styles {
    let mut styles = Styles::default();
    for (kind, body) in records(stream) {
        match kind {
            FORMAT => drop(styles.codes.insert(body.short(0), text(body.after(4), body.short(2)))),
            FONT => {
                // No font has the number 4.
                for _ in 0..if styles.fonts.len() == 4 { 2 } else { 1 } {
                    styles.add_font(text(body.after(15), body.byte(14)), body.short(2), body.short(8));
                }
            }
            STYLE => styles.styles.push((body.short(2), body.short(0))),
            _ => {}
        }
    }
    let mut table = records(stream).skip_while(|(kind, _)| *kind != SHARED_TEXTS);
    if let Some((_, first)) = table.next() {
        let mut more = table.take_while(|(kind, _)| *kind == CONTINUE).map(|(_, body)| body);
        add_rich_texts(&mut styles, Continued { rest: first.after(8), more: &mut more });
    }
    styles
}

/// A record that is too long for one, and goes on in others.
struct Continued<'c> {
    rest: &'c [u8],
    more: &'c mut dyn Iterator<Item = &'c [u8]>,
}

impl Continued<'_> {
    fn number(&mut self, size: usize) -> Option<usize> {
        let mut number = 0;
        for place in 0..size {
            if self.rest.is_empty() {
                self.rest = self.more.next()?;
            }
            number |= self.rest.byte(0) << (8 * place);
            self.rest = self.rest.after(1);
        }
        Some(number)
    }
}

/// Goes through the table of shared texts, to its end.
fn add_rich_texts(styles: &mut Styles, mut table: Continued) -> Option<()> {
    for number in 0.. {
        let (length, mut flags) = (table.number(2)?, table.number(1)?);
        let change_count = if flags & 8 != 0 { table.number(2)? } else { 0 };
        let pronunciation = if flags & 4 != 0 { table.number(4)? } else { 0 };
        let mut units = Vec::new();
        for _ in 0..length {
            // Where a text goes on in the next record, that says anew how wide its characters are.
            if table.rest.is_empty() {
                flags = table.number(1)?;
            }
            units.push(table.number(1 + (flags & 1))? as u16);
        }
        let changes: Option<Vec<_>> =
            (0..change_count).map(|_| table.number(2).zip(table.number(2))).collect();
        if change_count > 0 {
            styles.add_rich_text(number, &units, changes?.into_iter());
        }
        (0..pronunciation).try_for_each(|_| table.number(1).map(drop))?;
    }
    None
}

pub(super) fn looks(stream: &[u8], sheet: usize) -> Looks {
    const CHART: usize = 0x20;
    const PICTURE: usize = 8;
    let mut looks = Looks::default();
    let Some((_, start)) = records(stream).filter(|(kind, _)| *kind == SHEET).nth(sheet) else {
        return looks;
    };
    // The texts of objects, and how many characters of the last one are still to come.
    let (mut texts, mut object, mut awaited) = (BTreeMap::<usize, String>::new(), 0, 0);
    for (kind, body) in records(stream.after(start.long(0))) {
        let (row, column) = (body.short(0), body.short(2));
        match kind {
            NUMBER | SHORT_NUMBER | FORMULA | SHARED_TEXT => {
                looks.styles.insert((row, column), body.short(4));
                if kind == SHARED_TEXT {
                    looks.shared_texts.insert((row, column), body.long(6));
                }
            }
            SHORT_NUMBERS => {
                let cells = (column..).zip(body.after(4).chunks_exact(6));
                looks.styles.extend(cells.map(|(column, cell)| ((row, column), cell.short(0))));
            }
            ROW if body.byte(12) & 0x20 != 0 => looks.hidden_rows.extend([row]),
            COLUMNS if body.byte(8) & 1 == 1 => looks.hide_columns(body.short(0), body.short(2)),
            BEGIN if body.short(2) == CHART => {
                looks.items.push(Item::Note(None, "[Chart, not read]\n".into()))
            }
            OBJECT if body.short(4) == PICTURE => {
                looks.items.push(Item::Note(None, crate::markup::sign("Picture") + "\n"))
            }
            OBJECT => object = body.short(6),
            OBJECT_TEXT => awaited = body.short(10),
            CONTINUE if awaited > 0 => {
                let piece = text(body, awaited);
                awaited = awaited.saturating_sub(piece.encode_utf16().count());
                *texts.entry(object).or_default() += &piece;
            }
            NOTE => {
                let note = texts.remove(&body.short(6)).unwrap_or_default();
                looks.add_note(row, column, &text(body.after(10), body.short(8)), &note);
            }
            _ => {}
        }
    }
    looks.items.extend(texts.values().map(|text| Item::Note(None, markup::note("Drawn", text))));
    looks
}
