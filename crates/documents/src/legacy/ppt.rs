//! PowerPoint 97 to 2003: a tree of records, as the specification [MS-PPT] has them.
//!
//! Saving appends to the file, so deleted slides and older texts are still in it. Only what the
//! newest directory of records leads to is read.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Write;

use super::{Compound, Fields};
use crate::markup::{self, MERGED, Marks, Position, Runs};
use crate::{Error, Request, symbols};

/// Kinds of records.
const SLIDE_FACTS: usize = 1007;
const SLIDE_REFERENCE: usize = 1011;
const SHOW_SETTINGS: usize = 1017;
const EMBEDDED_OBJECT: usize = 3009;
const OUTLINE_REFERENCE: usize = 3998;
const TEXT_HEADER: usize = 3999;
const WIDE_TEXT: usize = 4000;
const TEXT_STYLES: usize = 4001;
const NARROW_TEXT: usize = 4008;
const FONT: usize = 4023;
const STRING: usize = 4026;
const SLIDE_LIST: usize = 4080;
const EDIT: usize = 4085;
const TAG_DATA: usize = 5003;
const COMMENT: usize = 12000;
const GROUP: usize = 0xf003;
const SHAPE_PROPERTIES: usize = 0xf00b;
const TEXT_BOX: usize = 0xf00d;
const PLACE_IN_GROUP: usize = 0xf00f;
const MORE_SHAPE_PROPERTIES: usize = 0xf122;

#[derive(Clone, Copy)]
struct Record<'a> {
    kind: usize,
    instance: usize,
    is_container: bool,
    body: &'a [u8],
}

fn records(mut rest: &[u8]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let (head, body) = (rest.get(..8)?, rest.span(8, rest.long(4)));
        rest = rest.after(8 + body.len());
        let kind = head.short(2);
        let is_container = head.byte(0) & 0xf == 0xf || kind == TAG_DATA || kind == TEXT_BOX;
        Some(Record { kind, instance: head.short(0) >> 4, is_container, body })
    })
}

impl<'a> Record<'a> {
    fn children(self) -> impl Iterator<Item = Self> {
        records(if self.is_container { self.body } else { &[] })
    }

    /// The records of this kind at any depth.
    fn all(self, kind: usize) -> Vec<Self> {
        self.children()
            .flat_map(|child| if child.kind == kind { vec![child] } else { child.all(kind) })
            .collect()
    }

    /// Whether this list of a shape's properties has one with this number.
    fn has_property(self, number: usize) -> bool {
        self.body
            .chunks(6)
            .take(self.instance)
            .any(|property| property.short(0) & 0x3fff == number && property.long(2) != 0)
    }
}

pub(crate) fn write(file: &mut Compound, request: &Request, out: &mut dyn Write) -> Result<(), Error> {
    let (user, stream) = (file.read("Current User")?, file.read("PowerPoint Document")?);
    if user.long(12) == 0xf3d1_c4df {
        return Err(Error::Encrypted);
    }
    let at = |offset: usize| records(stream.after(offset)).next().ok_or(Error::Damaged);
    let directory = directory(&stream, user.long(16))?;
    let stored = |id: usize| at(*directory.get(&id).ok_or(Error::Damaged)?);
    let document = stored(at(user.long(16))?.body.long(16))?;
    let fonts =
        document.all(FONT).into_iter().map(|font| (font.instance, font.body.wide_text(0, 32))).collect();
    // Each slide's reference in a list is followed by the texts of its placeholders.
    let list = |instance: usize| -> Vec<Vec<Record>> {
        let lists = document.children().filter(|list| list.kind == SLIDE_LIST && list.instance == instance);
        let entries: Vec<Record> = lists.flat_map(Record::children).collect();
        entries.chunk_by(|_, next| next.kind != SLIDE_REFERENCE).map(Vec::from).collect()
    };
    let (slides, notes) = (list(0), list(2));
    let notes: HashMap<usize, &Vec<Record>> =
        notes.iter().map(|entry| (entry[0].body.long(12), entry)).collect();
    for number in request.wanted_pages(slides.len())? {
        let entry = &slides[number - 1];
        let slide = stored(entry[0].body.long(0))?;
        let is_hidden = slide.all(SHOW_SETTINGS).iter().any(|settings| settings.body.short(10) & 4 != 0);
        let text = Slide { fonts: &fonts, outline: &entry[1..] }.shapes(slide);
        write!(out, "{}{text}", markup::slide_heading(number, slides.len(), is_hidden))?;
        if let Some(entry) = slide.all(SLIDE_FACTS).first().and_then(|facts| notes.get(&facts.body.long(16)))
        {
            let text = Slide { fonts: &fonts, outline: &entry[1..] }.shapes(stored(entry[0].body.long(0))?);
            if !text.is_empty() {
                write!(out, "Notes: {text}")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The offset of each stored record, by its id. Each edit has a directory and points to the edit before.
fn directory(stream: &[u8], mut offset: usize) -> Result<HashMap<usize, usize>, Error> {
    let mut directory = HashMap::new();
    loop {
        let edit =
            records(stream.after(offset)).next().filter(|edit| edit.kind == EDIT).ok_or(Error::Damaged)?;
        let mut rest = records(stream.after(edit.body.long(12))).next().ok_or(Error::Damaged)?.body;
        while !rest.is_empty() {
            let (first, count) = (rest.long(0) & 0xf_ffff, rest.long(0) >> 20);
            for (id, place) in (first..).zip(rest.span(4, count * 4).chunks(4)) {
                directory.entry(id).or_insert(place.long(0));
            }
            rest = rest.after(4 + count * 4);
        }
        match edit.body.long(8) {
            earlier if 0 < earlier && earlier < offset => offset = earlier,
            _ => return Ok(directory),
        }
    }
}

struct Slide<'s> {
    fonts: &'s HashMap<usize, String>,
    outline: &'s [Record<'s>],
}

impl Slide<'_> {
    fn shapes(&self, record: Record) -> String {
        const PICTURE: usize = 0x104;
        const IS_TABLE: usize = 0x39f;
        let is_table = |group: Record| {
            let own =
                group.children().next().map(|shape| shape.all(MORE_SHAPE_PROPERTIES)).unwrap_or_default();
            own.iter().any(|properties| properties.has_property(IS_TABLE))
        };
        match record.kind {
            GROUP if is_table(record) => self.table(record),
            SHAPE_PROPERTIES if record.has_property(PICTURE) => markup::sign("Picture") + "\n",
            EMBEDDED_OBJECT => "[Embedded, not read]\n".into(),
            TEXT_BOX => match record.all(OUTLINE_REFERENCE).first() {
                Some(index) => {
                    let mut texts = self.outline.chunk_by(|_, next| next.kind != TEXT_HEADER);
                    self.text(texts.nth(index.body.long(0)).unwrap_or_default())
                }
                None => self.text(&record.children().collect::<Vec<_>>()),
            },
            COMMENT => {
                let string = |instance: usize| {
                    let string = record.all(STRING).into_iter().find(|string| string.instance == instance);
                    string.map(|string| string.body.wide_text(0, usize::MAX)).unwrap_or_default()
                };
                markup::note(&markup::by("comment", &string(0)), &string(1))
            }
            _ => record.children().map(|child| self.shapes(child)).collect(),
        }
    }

    /// A table is a group of boxes and lines, so its rows and columns come from where the boxes lie.
    fn table(&self, group: Record) -> String {
        let (mut rows, mut columns) = (BTreeMap::<i32, HashMap<i32, String>>::new(), BTreeSet::new());
        for shape in group.children().skip(1) {
            let Some(place) = shape.all(PLACE_IN_GROUP).pop() else { continue };
            let [left, top, right, bottom] = [0, 4, 8, 12].map(|at| place.body.long(at) as i32);
            if left < right && top < bottom {
                columns.insert(left);
                rows.entry(top).or_default().insert(left, self.shapes(shape));
            }
        }
        let cells = |mut row: HashMap<i32, String>| {
            columns.iter().map(|left| row.remove(left).unwrap_or(MERGED.into())).collect()
        };
        markup::table(&rows.into_values().map(cells).collect::<Vec<_>>())
    }

    fn text(&self, parts: &[Record]) -> String {
        let body =
            |kind: usize| parts.iter().find(|part| part.kind == kind).map_or(&[][..], |part| part.body);
        let wide = body(WIDE_TEXT).chunks(2).map(|unit| unit.short(0) as u16);
        let units: Vec<u16> = wide.chain(body(NARROW_TEXT).iter().map(|byte| u16::from(*byte))).collect();
        let (mut runs, mut rest) = (Runs::default(), &units[..]);
        for (length, marks, font) in character_styles(body(TEXT_STYLES), units.len()) {
            let (run, after) = rest.split_at(length.min(rest.len()));
            let font = font.and_then(|font| self.fonts.get(&font)).map_or("", String::as_str);
            runs.push(&marks, &symbols::shown(font, &String::from_utf16_lossy(run)));
            rest = after;
        }
        runs.push(&Marks::default(), &String::from_utf16_lossy(rest));
        let text = runs.text();
        match body(TEXT_HEADER).long(0) {
            // A star alone is a field, such as the slide's number.
            _ if text == "*" => String::new(),
            0 | 6 => markup::paragraph(&text.replace(['\r', '\x0b'], " "), Some(3), None, 0),
            _ => text.split(['\r', '\x0b']).map(|line| markup::paragraph(line, None, None, 0)).collect(),
        }
    }
}

/// The length, the marks and the font of each run in a text of `length` units. The styles of its
/// paragraphs come first. In both kinds, a mask says which fields are there.
fn character_styles(mut rest: &[u8], length: usize) -> Vec<(usize, Marks, Option<usize>)> {
    let size = |mask: usize, fields: &[usize]| 2 * fields.iter().filter(|field| mask & **field != 0).count();
    let mut covered = 0;
    while covered <= length && !rest.is_empty() {
        let mask = rest.long(6);
        covered += rest.long(0);
        // A colour has twice the size of the other fields, and is listed twice.
        let before_tabs =
            [0xf, 0x80, 0x10, 0x40, 0x20, 0x20, 0x800, 0x1000, 0x2000, 0x4000, 0x100, 0x400, 0x8000];
        rest = rest.after(10 + size(mask, &before_tabs));
        let tabs = if mask & 0x10_0000 != 0 { 2 + rest.short(0) * 4 } else { 0 };
        rest = rest.after(tabs + size(mask, &[0x1_0000, 0xe_0000, 0x20_0000]));
    }
    let mut styles = Vec::new();
    while !rest.is_empty() {
        let mask = rest.long(4);
        let font = (mask & 0x1_0000 != 0).then(|| rest.short(8 + size(mask, &[0xffff])));
        let fields = [0xffff, 0x1_0000, 0x20_0000, 0x40_0000, 0x80_0000, 0x2_0000, 0x4_0000, 0x4_0000];
        let (shift_at, has_shift) = (8 + size(mask, &fields), mask & 0x8_0000 != 0);
        let position = match rest.short(shift_at) as i16 {
            1.. if has_shift => Position::Raised,
            ..=-1 if has_shift => Position::Lowered,
            _ => Position::Normal,
        };
        styles.push((rest.long(0), Marks { position, ..Marks::default() }, font));
        rest = rest.after(shift_at + size(mask, &[0x8_0000]));
    }
    styles
}
