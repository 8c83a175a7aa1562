//! The records of an XLSB file, as the specification [MS-XLSB] has them.

use super::{Looks, Styles};
use crate::Error;
use crate::drawing::Part;
use crate::legacy::Fields;
use crate::sheets::xlsx;

const ROW: usize = 0;
const FIRST_CELL: usize = 2;
const SHARED_TEXT_CELL: usize = 7;
const LAST_CELL: usize = 11;
const SHARED_TEXT: usize = 19;
const FONT: usize = 43;
const FORMAT: usize = 44;
const STYLE: usize = 47;
const COLUMNS: usize = 60;
const SHEET: usize = 156;
const BEGIN_CELL_STYLES: usize = 617;
const AUTHOR: usize = 632;
const BEGIN_NOTE: usize = 635;
const NOTE_TEXT: usize = 637;

/// The kind and the body of each record. Kind and length have seven bits in each byte.
fn records(mut rest: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let mut number = || {
            let (bytes, after) = rest.split_at(rest.iter().take(4).position(|byte| byte & 0x80 == 0)? + 1);
            rest = after;
            Some(bytes.iter().rfold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
        };
        let (kind, length) = (number()?, number()?);
        let body = rest.span(0, length);
        rest = rest.after(length);
        Some((kind, body))
    })
}

/// The text that follows its length at `start`.
fn text(body: &[u8], start: usize) -> String {
    body.wide_text(start + 4, body.long(start))
}

pub(super) fn styles(main: &Part) -> Result<Styles, Error> {
    let mut styles = Styles::default();
    for part in main.related("styles") {
        for (kind, body) in records(&main.package.read_bytes(part)?) {
            match kind {
                FORMAT => drop(styles.codes.insert(body.short(0), text(body, 2))),
                FONT => styles.add_font(text(body, 21), body.short(2), body.short(6)),
                // Those before are the named styles, which cells do not refer to.
                BEGIN_CELL_STYLES => styles.styles.clear(),
                STYLE => styles.styles.push((body.short(2), body.short(4))),
                _ => {}
            }
        }
    }
    for part in main.related("sharedStrings") {
        let bytes = main.package.read_bytes(part)?;
        let texts = records(&bytes).filter(|(kind, _)| *kind == SHARED_TEXT).enumerate();
        for (number, (_, body)) in texts.filter(|(_, (_, body))| body.byte(0) & 1 == 1) {
            let units: Vec<u16> = text(body, 1).encode_utf16().collect();
            let list = body.after(5).after(body.long(1).saturating_mul(2));
            let changes =
                list.after(4).chunks(4).take(list.long(0)).map(|change| (change.short(0), change.short(2)));
            styles.add_rich_text(number, &units, changes);
        }
    }
    Ok(styles)
}

pub(super) fn looks(main: &Part, workbook: &str, name: &str) -> Result<Looks, Error> {
    let mut looks = Looks::default();
    let workbook = main.package.read_bytes(workbook)?;
    let is_named = |body: &&[u8]| text(body, 12 + body.long(8).saturating_mul(2).min(body.len())) == name;
    let listed = records(&workbook).filter(|(kind, _)| *kind == SHEET).map(|(_, body)| body).find(is_named);
    let Some(tie) = listed.and_then(|body| main.ties.iter().find(|tie| tie.id == text(body, 8))) else {
        return Ok(looks);
    };
    let mut row = 0;
    for (kind, body) in records(&main.package.read_bytes(&tie.target)?) {
        match kind {
            ROW => {
                row = body.long(0);
                if body.byte(11) & 0x10 != 0 {
                    looks.hidden_rows.insert(row);
                }
            }
            FIRST_CELL..=LAST_CELL => {
                looks.styles.insert((row, body.long(0)), body.number(4, 3));
                if kind == SHARED_TEXT_CELL {
                    looks.shared_texts.insert((row, body.long(0)), body.long(8));
                }
            }
            COLUMNS if body.byte(16) & 1 == 1 => looks.hide_columns(body.long(0), body.long(4)),
            _ => {}
        }
    }
    let sheet = main.open(&tie.target)?;
    for part in sheet.related("comments") {
        let bytes = main.package.read_bytes(part)?;
        let (mut authors, mut note) = (Vec::new(), &[][..]);
        for (kind, body) in records(&bytes) {
            match kind {
                AUTHOR => authors.push(text(body, 0)),
                BEGIN_NOTE => note = body,
                NOTE_TEXT => {
                    let author = authors.get(note.long(0)).map_or("", String::as_str);
                    looks.add_note(note.long(4), note.long(12), author, &text(body, 1));
                }
                _ => {}
            }
        }
    }
    looks.items.extend(xlsx::drawings(&sheet)?);
    Ok(looks)
}
