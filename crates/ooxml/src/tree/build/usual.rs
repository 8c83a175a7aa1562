//! Tags that are spelled as nearly all in an Office file are: `<w:t a="b">`, `<w:b/>` and `</w:t>`, with single
//! spaces, double quotes, nothing to decode and no declaration of a namespace. They are a few bytes long, so taking
//! them apart here is several times as fast as asking the library. It gets every other spelling, and every mistake.

use super::super::{AttributeData, Kind, Span};
use super::{Builder, leading_name};

impl Builder<'_> {
    /// Takes the tag at `start` and returns its end, or else changes nothing.
    #[inline]
    pub(super) fn usual_tag(&mut self, start: usize) -> Option<usize> {
        match &self.document.xml.as_bytes()[start..] {
            _ if self.open == 0 => None,
            [b'<', b'/', rest @ ..] => {
                let name = self.open_name();
                (rest.get(name.len()) == Some(&b'>') && name.iter().zip(rest).all(|(a, b)| a == b)).then(
                    || {
                        let end = start + name.len() + "</>".len();
                        self.end_element(end as u32);
                        end
                    },
                )
            }
            [b'<', ..] => {
                let (nodes, attributes) = (self.document.nodes.len(), self.document.attributes.len());
                self.usual_start_tag(start).or_else(|| {
                    self.document.nodes.truncate(nodes);
                    self.document.attributes.truncate(attributes);
                    None
                })
            }
            _ => None,
        }
    }

    #[inline]
    fn usual_start_tag(&mut self, start: usize) -> Option<usize> {
        let (xml, first_attribute) = (self.document.xml, self.document.attributes.len());
        let (prefix, name) = leading_name(&xml[start + 1..])?;
        let name = self.span_of(name);
        // Where it ends is noted with its end tag.
        self.push(Kind::Element, Span { start: start as u32, end: name.end }, name);
        let mut at = name.end as usize;
        let is_empty = loop {
            match &xml.as_bytes()[at..] {
                [b'>', ..] => break false,
                [b'/', b'>', ..] => break true,
                [b' ', ..] => at = self.usual_attribute(at + 1)?,
                _ => return None,
            }
        };
        self.namespace(prefix)?;
        self.resolve_attributes(first_attribute)?;
        self.open = self.document.nodes.len() as u32 - 1;
        let end = at + 1 + usize::from(is_empty);
        if is_empty {
            self.end_element(end as u32);
        }
        Some(end)
    }

    #[inline]
    fn usual_attribute(&mut self, start: usize) -> Option<usize> {
        let xml = self.document.xml;
        let (_, name) = leading_name(&xml[start..]).filter(|_| !xml[start..].starts_with("xmlns"))?;
        let name = self.span_of(name);
        let rest = xml.as_bytes()[name.end as usize..].strip_prefix(b"=\"")?;
        let length = rest.iter().position(|byte| matches!(byte, b'"' | b'<' | b'&' | ..b' '))?;
        (rest[length] == b'"').then_some(())?;
        let value = Span { start: name.end + 2, end: name.end + 2 + length as u32 };
        let source = Span { start: start as u32, end: value.end + 1 };
        self.document.attributes.push(AttributeData { source, name, value, namespace: None });
        Some(source.end as usize)
    }
}
