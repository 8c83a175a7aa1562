//! The texts of cells, read as a stream: a workbook may have millions.

use std::borrow::Cow;
use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::Error;
use crate::markup::Position;
use crate::sheets::text::{Font, StoredText};

/// A reader that gives an end for every start.
pub(super) fn reader<R: BufRead>(xml: R) -> Reader<R> {
    let mut reader = Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    reader
}

/// An attribute as it is written. That does for numbers, names of cells and flags.
pub(super) fn attribute<'a>(tag: &'a BytesStart, name: &str) -> Option<Cow<'a, str>> {
    let mut attributes = tag.attributes();
    attributes.with_checks(false).flatten().find(|found| found.key.0 == name).map(|found| found.value)
}

pub(super) fn shared(xml: impl BufRead) -> Result<Vec<StoredText>, Error> {
    let (mut reader, mut strings) = (reader(xml), Vec::new());
    let (mut buffer, mut inner) = (Vec::new(), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) if tag.local_name().as_ref() == "si" => {
                strings.push(rich_text(&mut reader, &mut inner)?);
            }
            Event::Eof => return Ok(strings),
            _ => {}
        }
    }
}

/// The text up to the end of the `si` or `is` element that has just started.
pub(super) fn rich_text(
    reader: &mut Reader<impl BufRead>,
    buffer: &mut Vec<u8>,
) -> Result<StoredText, Error> {
    let (mut runs, mut font, mut is_pronunciation) = (Vec::new(), None::<Font>, false);
    loop {
        buffer.clear();
        match reader.read_event_into(buffer)? {
            Event::Start(tag) => match (tag.local_name().as_ref(), &mut font) {
                ("rPr", _) => font = Some(Font::default()),
                ("rPh", _) => is_pronunciation = true,
                ("strike", Some(font)) => {
                    font.marks.is_struck = !matches!(attribute(&tag, "val").as_deref(), Some("0" | "false"))
                }
                ("vertAlign", Some(font)) => {
                    font.marks.position = Position::named(&attribute(&tag, "val").unwrap_or_default())
                }
                ("rFont", Some(font)) => font.name = attribute(&tag, "val").unwrap_or_default().into(),
                ("t", _) if !is_pronunciation => {
                    runs.push((font.take(), unescape(&content(reader, buffer)?)))
                }
                _ => {}
            },
            Event::End(tag) if matches!(tag.local_name().as_ref(), "si" | "is") => {
                return Ok(StoredText::new(runs));
            }
            Event::Eof => return Err(Error::Damaged),
            _ => {}
        }
    }
}

/// The text up to the end of the element that has just started, which has no others in it.
pub(super) fn content(reader: &mut Reader<impl BufRead>, buffer: &mut Vec<u8>) -> Result<String, Error> {
    let mut text = String::new();
    loop {
        buffer.clear();
        match reader.read_event_into(buffer)? {
            Event::Text(piece) => text += &piece,
            Event::CData(piece) => text += &piece,
            Event::GeneralRef(name) => match name.resolve_char_ref()? {
                Some(letter) => text.push(letter),
                None => text += quick_xml::escape::resolve_predefined_entity(&name).ok_or(Error::Damaged)?,
            },
            Event::End(_) => return Ok(text),
            Event::Start(_) | Event::Eof => return Err(Error::Damaged),
            _ => {}
        }
    }
}

/// Excel writes a character that XML cannot hold as `_x000D_`.
pub(super) fn unescape(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = text.split_once("_x") {
        let code = after.get(..5).and_then(|code| u32::from_str_radix(code.strip_suffix('_')?, 16).ok());
        plain += before;
        text = match code.and_then(char::from_u32) {
            Some(letter) => {
                plain.push(letter);
                &after[5..]
            }
            None => {
                plain += "_x";
                after
            }
        };
    }
    plain + text
}

impl From<quick_xml::Error> for Error {
    fn from(_: quick_xml::Error) -> Self {
        Self::Damaged
    }
}
