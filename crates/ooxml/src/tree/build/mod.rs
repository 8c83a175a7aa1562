//! Building the tree from quick-xml's markup, with the checks for well-formed XML that it leaves out. Texts and
//! [usual tags](usual) are taken as they stand.

mod usual;

use memchr::memmem;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, XmlVersion};

use super::{AttributeData, Document, Kind, Namespace, NodeData, Span};
use crate::Error;

pub(super) const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";
/// Stands for the prefix `xml`, which needs no declaration.
const BUILT_IN: u32 = u32::MAX;
/// Places have 32 bits, and the decoded texts are never longer than the XML.
const LARGEST: usize = (u32::MAX / 2) as usize;

const IN_NAMES: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 256 {
        table[byte] =
            matches!(byte as u8, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-' | b'.' | 0x80..);
        byte += 1;
    }
    table
};

/// Fails for what is not well-formed, and for a document type, whose entities could stand for anything.
pub fn parse(xml: &str) -> Result<Document<'_>, Error> {
    if xml.len() > LARGEST {
        return Err(Error::TooLarge);
    }
    let nodes = Vec::with_capacity(xml.len() / 24);
    let document =
        Document { xml, nodes, attributes: Vec::new(), namespaces: Vec::new(), decoded: String::new() };
    Builder { document, open: 0, has_root: false, in_scope: Vec::new(), last_found: None }
        .build()
        .ok_or(Error::Damaged)
}

fn has_only_xml_characters(text: &str) -> bool {
    let is_control = |byte: &u8| (*byte < b' ') & (*byte != b'\t') & (*byte != b'\n') & (*byte != b'\r');
    // Without an early exit, this looks at many bytes at once.
    let has_control = text.as_bytes().iter().fold(false, |found, byte| found | is_control(byte));
    let mut last_of_plane = memchr::memchr_iter(0xef, text.as_bytes());
    !has_control && !last_of_plane.any(|start| text[start..].starts_with(['\u{fffe}', '\u{ffff}']))
}

/// The prefix and the rest of the name that `text` starts with. Any character beyond ASCII passes for a letter.
#[inline(always)]
fn leading_name(text: &str) -> Option<(&str, &str)> {
    let part = |from: usize| {
        let bytes = &text.as_bytes()[from..];
        matches!(bytes.first()?, b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80..).then_some(())?;
        let length = bytes.iter().position(|byte| !IN_NAMES[usize::from(*byte)]).unwrap_or(bytes.len());
        Some(&text[from..from + length])
    };
    let first = part(0)?;
    let has_prefix = text.as_bytes().get(first.len()) == Some(&b':');
    if has_prefix { Some((first, part(first.len() + 1)?)) } else { Some(("", first)) }
}

/// Like [`leading_name`], for a text that must be nothing else.
fn split_name(text: &str) -> Option<(&str, &str)> {
    leading_name(text)
        .filter(|(prefix, name)| prefix.len() + usize::from(!prefix.is_empty()) + name.len() == text.len())
}

/// Each function returns `None` for XML that is not well-formed.
struct Builder<'input> {
    document: Document<'input>,
    /// The innermost element that has not ended.
    open: u32,
    has_root: bool,
    /// The namespaces that the open elements declare.
    in_scope: Vec<u32>,
    /// Nearly all names of a part have one prefix.
    last_found: Option<u32>,
}

impl<'input> Builder<'input> {
    fn build(mut self) -> Option<Document<'input>> {
        let xml = self.document.xml;
        if !has_only_xml_characters(xml) {
            return None;
        }
        // Below the first line most parts have neither, which saves looking at each text.
        let last_return = memchr::memrchr(b'\r', xml.as_bytes());
        let has_section_end = memmem::find(xml.as_bytes(), b"]]>").is_some();
        self.push(Kind::Other, Span { start: 0, end: xml.len() as u32 }, Span::default());
        let first = xml.len() - xml.strip_prefix('\u{feff}').unwrap_or(xml).len();
        let mut start = first;
        while let Some(byte) = xml.as_bytes().get(start) {
            if matches!(byte, b'<' | b'&') {
                start = self.usual_tag(start).or_else(|| self.markup(start, start == first))?;
                continue;
            }
            let length = memchr::memchr2(b'<', b'&', &xml.as_bytes()[start..]).unwrap_or(xml.len() - start);
            let text = &xml[start..start + length];
            if self.open == 0 {
                text.trim_ascii().is_empty().then_some(())?;
            } else if has_section_end && text.contains("]]>") {
                return None;
            } else if last_return >= Some(start) && text.contains('\r') {
                self.add_text(self.span_of(text), &BytesText::from_escaped(text).xml10_content(), false);
            } else {
                self.add_text(self.span_of(text), text, true);
            }
            start += length;
        }
        self.document.nodes[0].after = self.document.nodes.len() as u32;
        (self.open == 0 && self.has_root).then_some(self.document)
    }

    /// Takes the tag, comment, reference or other markup at `start`, and returns its end.
    fn markup(&mut self, start: usize, is_first: bool) -> Option<usize> {
        let xml = self.document.xml;
        let mut reader = Reader::from_str(&xml[start..]);
        (reader.config_mut().check_comments, reader.config_mut().allow_unmatched_ends) = (true, true);
        let event = reader.read_event().ok()?;
        let source = Span { start: start as u32, end: start as u32 + reader.buffer_position() as u32 };
        match event {
            Event::Start(ref tag) | Event::Empty(ref tag) => {
                if self.open == 0 && std::mem::replace(&mut self.has_root, true) {
                    return None;
                }
                self.start_element(tag, source)?;
                if matches!(event, Event::Empty(_)) {
                    self.end_element(source.end);
                }
            }
            Event::End(tag) if self.open > 0 && tag.name().0.as_bytes() == self.open_name() => {
                self.end_element(source.end);
            }
            Event::CData(text) if self.open > 0 => self.add_text(source, &text.xml10_content(), false),
            Event::GeneralRef(_) if self.open > 0 => {
                let text =
                    unescape(&xml[source.range()]).ok().filter(|text| has_only_xml_characters(text))?;
                self.add_text(source, &text, false);
            }
            Event::Decl(_) if is_first => {}
            Event::Comment(_) | Event::PI(_) => self.push(Kind::Other, source, Span::default()),
            _ => return None,
        }
        Some(source.end as usize)
    }

    /// The name of the innermost open element, with its prefix.
    #[inline]
    fn open_name(&self) -> &'input [u8] {
        let NodeData { source, content, .. } = self.document.nodes[self.open as usize];
        &self.document.xml.as_bytes()[source.start as usize + 1..content.end as usize]
    }

    #[inline]
    fn push(&mut self, kind: Kind, source: Span, content: Span) {
        let (after, first_attribute) =
            (self.document.nodes.len() as u32 + 1, self.document.attributes.len() as u32);
        self.document.nodes.push(NodeData {
            kind,
            source,
            content,
            parent: self.open,
            after,
            first_attribute,
        });
    }

    /// The place of a slice of the XML.
    #[inline]
    fn span_of(&self, slice: &str) -> Span {
        let start = (slice.as_ptr().addr() - self.document.xml.as_ptr().addr()) as u32;
        Span { start, end: start + slice.len() as u32 }
    }

    fn store(&mut self, text: &str) -> Span {
        let start = (self.document.xml.len() + self.document.decoded.len()) as u32;
        self.document.decoded.push_str(text);
        Span { start, end: start + text.len() as u32 }
    }

    /// Texts, references and CDATA sections that follow each other are one node.
    #[inline]
    fn add_text(&mut self, source: Span, text: &str, is_verbatim: bool) {
        let (xml, last) = (self.document.xml, self.document.nodes.len() - 1);
        let NodeData { kind, parent, mut content, .. } = self.document.nodes[last];
        if kind != Kind::Text || parent != self.open {
            let content = if is_verbatim { source } else { self.store(text) };
            return self.push(Kind::Text, source, content);
        }
        if let Some(verbatim) = xml.get(content.range()) {
            content = self.store(verbatim);
        }
        content.end = self.store(text).end;
        let node = &mut self.document.nodes[last];
        (node.content, node.source.end) = (content, source.end);
    }

    #[inline]
    fn start_element(&mut self, tag: &BytesStart, source: Span) -> Option<()> {
        let (prefix, name) = split_name(tag.name().0)?;
        self.push(Kind::Element, source, self.span_of(name));
        self.open = self.document.nodes.len() as u32 - 1;
        if !tag.attributes_raw().is_empty() {
            self.add_attributes(tag)?;
        }
        self.namespace(prefix).map(drop)
    }

    #[inline]
    fn end_element(&mut self, end: u32) {
        let Document { nodes, namespaces, .. } = &mut self.document;
        while self.in_scope.pop_if(|declared| namespaces[*declared as usize].element == self.open).is_some() {
            self.last_found = None;
        }
        let after = nodes.len() as u32;
        let element = &mut nodes[self.open as usize];
        (element.source.end, element.after, self.open) = (end, after, element.parent);
    }

    fn add_attributes(&mut self, tag: &BytesStart) -> Option<()> {
        let (xml, first) = (self.document.xml, self.document.attributes.len());
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.ok()?;
            let (prefix, name) = split_name(attribute.key.0)?;
            let mut value = self.span_of(&attribute.value);
            let source = Span { start: self.span_of(attribute.key.0).start, end: value.end + 1 };
            if !xml.as_bytes()[source.start as usize - 1].is_ascii_whitespace() {
                return None;
            }
            if attribute.value.bytes().any(|byte| matches!(byte, b'<' | b'&' | ..b' ')) {
                let decoded = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
                if attribute.value.contains('<') || !has_only_xml_characters(&decoded) {
                    return None;
                }
                value = self.store(&decoded);
            }
            let span = self.span_of(name);
            match (prefix, name) {
                ("", "xmlns") => self.declare("", value)?,
                ("xmlns", _) => self.declare(&xml[span.range()], value)?,
                _ => self.document.attributes.push(AttributeData {
                    source,
                    name: span,
                    value,
                    namespace: None,
                }),
            }
        }
        self.resolve_attributes(first)
    }

    /// Finds the namespaces of the attributes from the `first` on, which may stand ahead of their declarations.
    #[inline]
    fn resolve_attributes(&mut self, first: usize) -> Option<()> {
        let xml = self.document.xml;
        for place in first..self.document.attributes.len() {
            let AttributeData { source, name, .. } = self.document.attributes[place];
            let written = &xml[source.start as usize..name.start as usize];
            let namespace = self.namespace(written.strip_suffix(':').unwrap_or_default())?;
            let document = &mut self.document;
            document.attributes[place].namespace = namespace;
            let uri = |namespace: Option<u32>| {
                Some(document.namespaces.get(namespace? as usize).map(|own| document.text(own.uri)))
            };
            let is_twin = |other: &AttributeData| {
                document.spells(other.name, &xml[name.range()]) && uri(other.namespace) == uri(namespace)
            };
            if document.attributes[first..place].iter().any(is_twin) {
                return None;
            }
        }
        Some(())
    }

    fn declare(&mut self, prefix: &'input str, uri: Span) -> Option<()> {
        let namespaces = &mut self.document.namespaces;
        if namespaces.iter().rev().take_while(|own| own.element == self.open).any(|own| own.prefix == prefix)
        {
            return None;
        }
        self.in_scope.push(namespaces.len() as u32);
        namespaces.push(Namespace { element: self.open, prefix, uri });
        self.last_found = None;
        Some(())
    }

    /// The declaration of `prefix`. The empty one needs none.
    #[inline(always)]
    fn namespace(&mut self, prefix: &str) -> Option<Option<u32>> {
        let declares =
            |declared: &u32| self.document.namespaces[*declared as usize].prefix.bytes().eq(prefix.bytes());
        match prefix {
            "" => Some(None),
            "xml" => Some(Some(BUILT_IN)),
            _ => {
                self.last_found = self
                    .last_found
                    .filter(declares)
                    .or_else(|| self.in_scope.iter().copied().rfind(declares));
                self.last_found.map(Some)
            }
        }
    }
}
