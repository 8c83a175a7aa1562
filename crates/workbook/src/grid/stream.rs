//! XML as a stream of elements that know their positions, and the list of texts that sheets share.

use std::borrow::Cow;
use std::io::BufRead;
use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::value::decode_text;

/// Every function here returns `None` for XML that is damaged.
pub struct Stream<'a> {
    reader: Reader<&'a [u8]>,
}

pub struct Child<'a> {
    pub tag: BytesStart<'a>,
    pub start: usize,
    pub has_content: bool,
}

impl Child<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.tag.local_name().into_inner() == name
    }

    /// The values of these attributes, in one pass.
    pub fn attributes<const N: usize>(&self, names: [&str; N]) -> Option<[Option<Cow<'_, str>>; N]> {
        let mut values = [const { None }; N];
        for attribute in self.tag.attributes().with_checks(false) {
            let attribute = attribute.ok()?;
            if let Some(place) = names.iter().position(|name| *name == attribute.key.0) {
                values[place] = Some(attribute.value);
            }
        }
        Some(values)
    }
}

impl<'a> Stream<'a> {
    /// A stream within the root element of `xml`.
    pub fn new(xml: &'a str) -> Option<(Self, Child<'a>)> {
        let mut stream = Self { reader: Reader::from_str(xml) };
        let root = stream.next_tag()??;
        Some((stream, root))
    }

    pub fn position(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    /// Passes over `length` bytes of whole elements, which have been read in another way.
    pub fn advance(&mut self, length: usize) {
        self.reader.stream().consume(length);
    }

    /// The next child of `parent`, or nothing at its end. The child before must have been read to its end.
    pub fn child(&mut self, parent: &Child) -> Option<Option<Child<'a>>> {
        if parent.has_content { self.next_tag() } else { Some(None) }
    }

    fn next_tag(&mut self) -> Option<Option<Child<'a>>> {
        loop {
            let start = self.position();
            match self.reader.read_event().ok()? {
                Event::Start(tag) => return Some(Some(Child { tag, start, has_content: true })),
                Event::Empty(tag) => return Some(Some(Child { tag, start, has_content: false })),
                Event::End(_) => return Some(None),
                Event::Eof => return None,
                _ => {}
            }
        }
    }

    pub fn skip(&mut self, element: &Child) -> Option<()> {
        if element.has_content {
            self.reader.read_to_end(element.tag.name()).ok()?;
        }
        Some(())
    }

    pub fn text(&mut self, element: &Child) -> Option<Cow<'a, str>> {
        let mut text = Cow::Borrowed("");
        if !element.has_content {
            return Some(text);
        }
        loop {
            let piece = match self.reader.read_event().ok()? {
                Event::Text(piece) => piece.xml10_content(),
                Event::CData(piece) => piece.xml10_content(),
                Event::GeneralRef(name) => unescape(&format!("&{};", &*name)).ok()?.into_owned().into(),
                Event::End(_) => break,
                Event::Comment(_) | Event::PI(_) => continue,
                _ => return None,
            };
            text += piece;
        }
        Some(text)
    }

    /// The text of a string with or without runs, less its phonetic guide.
    pub fn string(&mut self, element: &Child) -> Option<String> {
        let mut text = String::new();
        while let Some(child) = self.child(element)? {
            if child.is("t") {
                text += &decode_text(&self.text(&child)?);
            } else if child.is("r") && !element.is("r") {
                text += &self.string(&child)?;
            } else {
                self.skip(&child)?;
            }
        }
        Some(text)
    }
}

pub fn shared_strings(xml: &str) -> Option<Vec<Arc<str>>> {
    let ((mut stream, root), mut strings) = (Stream::new(xml)?, Vec::new());
    while let Some(child) = stream.child(&root)? {
        if child.is("si") {
            strings.push(stream.string(&child)?.into());
        } else {
            stream.skip(&child)?;
        }
    }
    Some(strings)
}

/// The list of shared texts with those emptied that are `unused`. All keep their numbers, which cells go by.
pub fn emptied_strings(xml: &str, unused: &[bool]) -> Option<String> {
    let ((mut stream, root), mut unused) = (Stream::new(xml)?, unused.iter());
    let (mut emptied, mut done) = (String::with_capacity(xml.len()), 0);
    while let Some(child) = stream.child(&root)? {
        stream.skip(&child)?;
        if child.is("si") && *unused.next()? {
            let x = child.tag.name().0.strip_suffix("si")?;
            emptied += &xml[done..child.start];
            emptied += &format!("<{x}si><{x}t/></{x}si>");
            done = stream.position();
        }
    }
    Some(emptied + &xml[done..])
}
