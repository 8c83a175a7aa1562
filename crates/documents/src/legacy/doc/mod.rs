//! Word 97 to 2003.
//!
//! The file has one long text: the body, then all footnotes, headers, comments, endnotes and text
//! boxes. Control characters in it end paragraphs and cells, and stand for fields and pictures.

mod tables;

use std::collections::{HashMap, HashSet};
use std::io::Write;

use super::{Compound, Fields};
use crate::markup::{self, Marks, Position};
use crate::numbering::Numbering;
use crate::story::Story;
use crate::{Error, symbols};
use tables::{Formatted, Streams, Style, properties, texts};

/// Places in the header's list of tables. The texts of notes have the place after their references.
const FOOTNOTES: usize = 2;
const COMMENTS: usize = 4;
const HEADERS: usize = 11;
const COMMENTERS: usize = 36;
const ENDNOTES: usize = 46;
const REVISERS: usize = 51;

const WORD_97: usize = 0xc1;

pub(crate) fn write(file: &mut Compound, out: &mut dyn Write) -> Result<(), Error> {
    let main = file.read("WordDocument")?;
    if main.short(2) < WORD_97 {
        return Err(Error::Unsupported);
    }
    if main.short(10) & 0x100 != 0 {
        return Err(Error::Encrypted);
    }
    let tables = file.read(if main.short(10) & 0x200 != 0 { "1Table" } else { "0Table" })?;
    let data = file.read("Data").unwrap_or_default();
    let streams = Streams { main: &main, tables: &tables, data: &data };
    let mut reader = Reader {
        streams,
        characters: streams.characters()?,
        character_formats: streams.formats(tables::CHARACTER_PAGES),
        paragraph_formats: streams.formats(tables::PARAGRAPH_PAGES),
        styles: streams.styles(),
        fonts: streams.fonts(),
        revisers: texts(streams.table(REVISERS).after(6)).collect(),
        numbering: streams.numbering(),
        references: HashMap::new(),
    };
    // The header has the length of each part of the text.
    let start = |part: usize| (0..part).map(|before| main.long(0x4c + before * 4)).sum::<usize>();
    let commenters: Vec<String> = texts(streams.table(COMMENTERS)).collect();
    let mut notes = Vec::new();
    for (kind, place, size, part) in
        [("footnote", FOOTNOTES, 2, 1), ("endnote", ENDNOTES, 2, 5), ("comment", COMMENTS, 30, 4)]
    {
        let (references, records) = streams.positions(place, size);
        let spans = streams.positions(place + 1, 0).0;
        for (index, (record, span)) in records.chunks(size).zip(spans.windows(2)).enumerate() {
            let label = format!("{kind} {}", index + 1);
            let author = commenters.get(record.short(20)).filter(|_| place == COMMENTS);
            notes.push((
                markup::by(&label, author.map_or("", String::as_str)),
                start(part) + span[0],
                start(part) + span[1],
            ));
            reader.references.extend(references.get(index).map(|at| (*at, markup::sign(&label))));
        }
    }
    notes.push(("Text boxes".into(), start(6), start(8)));
    // After six separators for notes, each section has two headers, two footers, and one of each for its first page.
    for (index, span) in streams.positions(HEADERS, 0).0.windows(2).enumerate().skip(6) {
        let label = if matches!(index % 6, 0 | 1 | 4) { "Header" } else { "Footer" };
        notes.push((label.into(), start(2) + span[0], start(3).min(start(2) + span[1])));
    }
    out.write_all(reader.story(0, start(1)).as_bytes())?;
    let mut written = HashSet::new();
    for (label, start, end) in notes {
        let note = markup::note(&label, &reader.story(start, end));
        if written.insert(note.clone()) {
            out.write_all(note.as_bytes())?;
        }
    }
    Ok(())
}

struct Reader<'a> {
    streams: Streams<'a>,
    characters: Vec<(u16, u32)>,
    character_formats: Vec<Formatted<'a>>,
    paragraph_formats: Vec<Formatted<'a>>,
    styles: Vec<Style<'a>>,
    fonts: Vec<String>,
    revisers: Vec<String>,
    numbering: Numbering,
    /// The markers for notes, by their positions in the text.
    references: HashMap<usize, String>,
}

/// The value of the last property with this code.
fn property(list: &[u8], code: usize) -> Option<&[u8]> {
    properties(list).filter(|(own, _)| *own == code).last().map(|(_, value)| value)
}

fn format_at<'a>(formats: &[Formatted<'a>], offset: u32) -> &'a [u8] {
    let started = &formats[..formats.partition_point(|format| format.start <= offset as usize)];
    started.last().filter(|format| format.end > offset as usize).map_or(&[], |format| format.properties)
}

impl Reader<'_> {
    fn story(&mut self, start: usize, end: usize) -> String {
        let (mut story, end) = (Story::default(), end.min(self.characters.len()));
        // For each open field, its instruction until the result starts.
        let mut fields: Vec<Option<String>> = Vec::new();
        let mut at = start;
        while at < end {
            let (unit, offset) = self.characters[at];
            let format = format_at(&self.character_formats, offset);
            let marks = self.marks(format);
            let is_alike = |place: &usize| {
                let (next, offset) = self.characters[*place];
                unit >= 0x20
                    && next >= 0x20
                    && format_at(&self.character_formats, offset).as_ptr() == format.as_ptr()
            };
            let length = 1 + (at + 1..end).take_while(is_alike).count();
            let units: Vec<u16> = self.characters[at..at + length].iter().map(|(unit, _)| *unit).collect();
            let text = String::from_utf16_lossy(&units);
            match (unit, fields.iter_mut().flatten().next_back()) {
                (0x13, _) => fields.push(Some(String::new())),
                (0x14, _) => {
                    let instruction = fields.last_mut().and_then(Option::take).unwrap_or_default();
                    let embedded = instruction
                        .trim()
                        .strip_prefix("EMBED ")
                        .map(|kind| markup::marker("Embedded, not read", kind));
                    story.runs.push_marker(
                        &marks,
                        &markup::field_link(&instruction).or(embedded).unwrap_or_default(),
                    );
                }
                (0x15, _) => drop(fields.pop()),
                (0x01, Some(instruction)) if instruction.contains("FORM") => {
                    story.runs.push_marker(&Marks { is_hidden: false, ..marks }, &self.form_field(format));
                }
                (0x0d | 0x07 | 0x0c, _) => self.end_paragraph(&mut story, unit, offset, &marks),
                (_, Some(instruction)) => *instruction += &text,
                (0x01, _) => story.runs.push_marker(&marks, &markup::sign("Picture")),
                (0x08, _) => story.runs.push_marker(&marks, &markup::sign("Drawing")),
                (0x02 | 0x05, _) => {
                    let marker = self.references.get(&at).map_or("", String::as_str);
                    story.runs.push_marker(&Marks { is_hidden: false, ..marks }, marker);
                }
                (0x09, _) => story.runs.push(&marks, "\t"),
                (0x0b | 0x0e, _) => story.runs.push(&marks, "\n"),
                (0x1e, _) => story.runs.push(&marks, "-"),
                (..0x20, _) => {}
                _ => story.runs.push(&marks, &self.in_its_font(&text, format)),
            }
            at += length;
        }
        story.finish()
    }

    fn marks(&self, format: &[u8]) -> Marks {
        let is_on = |code: usize| property(format, code).is_some_and(|value| value.byte(0) & 1 == 1);
        let author = |code: usize| {
            self.revisers
                .get(property(format, code).map_or(0, |value| value.short(0)))
                .cloned()
                .unwrap_or_default()
        };
        Marks {
            inserted_by: is_on(0x0801).then(|| author(0x4804)),
            deleted_by: is_on(0x0800).then(|| author(0x4863)),
            is_hidden: is_on(0x083c),
            is_struck: is_on(0x0837) || is_on(0x2a53),
            position: match property(format, 0x2a48).map(|value| value.byte(0)) {
                Some(1) => Position::Raised,
                Some(2) => Position::Lowered,
                _ => Position::Normal,
            },
        }
    }

    fn in_its_font(&self, text: &str, format: &[u8]) -> String {
        const SYMBOL: usize = 0x6a09;
        const FONT: usize = 0x4a4f;
        let font = |value: &[u8]| self.fonts.get(value.short(0)).map_or("", String::as_str);
        match property(format, SYMBOL) {
            Some(symbol) => symbols::sign(font(symbol), symbol.short(2) as u32).repeat(text.chars().count()),
            None => symbols::shown(property(format, FONT).map_or("", font), text),
        }
    }

    /// A check box or a drop-down, whose state lies in the data stream (`FFData`).
    fn form_field(&self, format: &[u8]) -> String {
        const DATA_AT: usize = 0x6a03;
        const AS_DEFAULT: usize = 25;
        let Some(offset) = property(format, DATA_AT) else { return String::new() };
        let field = self.streams.data.after(offset.long(0)).after(0x44);
        let past_text = |rest: &[u8]| 4 + rest.short(0) * 2;
        let mut rest = field.after(10 + past_text(field.after(10)));
        let chosen =
            Some(field.short(4) >> 2 & 0x1f).filter(|&chosen| chosen != AS_DEFAULT).unwrap_or(rest.short(0));
        match field.short(4) & 3 {
            1 => markup::check_box(chosen == 1).into(),
            2 => {
                rest = (0..5).fold(rest.after(2), |rest, _| rest.after(past_text(rest)));
                let choices: Vec<String> = texts(rest.after(6)).take(rest.short(2)).collect();
                let choices: Vec<&str> = choices.iter().map(String::as_str).collect();
                format!("{}{}", choices.get(chosen).unwrap_or(&""), markup::drop_down(&choices))
            }
            _ => String::new(),
        }
    }

    fn end_paragraph(&mut self, story: &mut Story, unit: u16, offset: u32, marks: &Marks) {
        const IN_DATA_STREAM: usize = 0x6646;
        const IS_IN_TABLE: usize = 0x2416;
        const ENDS_ROW: usize = 0x2417;
        const LIST: usize = 0x460b;
        const LIST_DEPTH: usize = 0x260a;
        const OUTLINE_LEVEL: usize = 0x2640;
        let format = format_at(&self.paragraph_formats, offset);
        let own =
            match property(format.after(2), IN_DATA_STREAM).map(|at| self.streams.data.after(at.long(0))) {
                Some(long) => long.span(2, long.short(0)),
                None => format.after(2),
            };
        let style = self.styles.get(format.short(0));
        let chain = std::iter::successors(style, |style| self.styles.get(style.based_on)).take(20);
        let number = |code: usize| {
            let mut lists = std::iter::once(own).chain(chain.clone().map(|style| style.paragraph_properties));
            lists.find_map(|list| property(list, code)).map(|value| value.short(0))
        };
        if unit == 0x07 && number(ENDS_ROW) == Some(1) {
            return story.end_row();
        }
        let heading = match style.map(|style| style.built_in) {
            Some(level @ 1..=9) => Some(level),
            Some(62) => Some(1),
            _ => number(OUTLINE_LEVEL).map(|level| level + 1),
        };
        if unit == 0x0d && (marks.inserted_by.is_some() || marks.deleted_by.is_some()) {
            story.runs.push_marker(marks, "¶");
        }
        let (depth, is_in_table) = (number(LIST_DEPTH).unwrap_or(0), number(IS_IN_TABLE) == Some(1));
        let text = story.take_runs();
        let is_counted = marks.deleted_by.is_none() && unit != 0x0c;
        let list = number(LIST).filter(|_| is_counted);
        let label = list.and_then(|list| self.numbering.next(&list.to_string(), depth));
        story.add_line(&markup::paragraph(&text, heading, label, depth), is_in_table || unit == 0x07);
        if unit == 0x07 {
            story.end_cell();
        }
    }
}
