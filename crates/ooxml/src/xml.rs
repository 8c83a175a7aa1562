//! Finding elements in a part, and writing text into one.

use std::borrow::Cow;

use crate::Node;

/// The first line of a new part.
pub const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

/// `text` for an element or an attribute. A character that XML cannot hold becomes U+FFFD.
pub fn escape(text: &str) -> Cow<'_, str> {
    let is_special =
        |letter: char| matches!(letter, '&' | '<' | '>' | '"' | '\0'..'\x20' | '\u{fffe}' | '\u{ffff}');
    if !text.contains(is_special) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len() + 16);
    for letter in text.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\t' => escaped.push_str("&#9;"),
            '\n' => escaped.push_str("&#10;"),
            '\r' => escaped.push_str("&#13;"),
            _ if is_special(letter) => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(letter),
        }
    }
    escaped.into()
}

/// Elements go by their local names, which the strict and the transitional standard share.
pub trait Element<'a>: Sized {
    fn name(&self) -> &'a str;
    /// The prefix that its name is written with: `w:`, or nothing.
    fn prefix(&self) -> &'a str;
    /// Its text in the part, with its tags.
    fn source(&self) -> &'a str;
    /// Its start tag as it is written, which ends in `/>` if it has no end tag.
    fn start_tag(&self) -> &'a str;
    /// The first element that is reached through children with these names.
    fn at(&self, path: &[&str]) -> Option<Self>;
    /// The `val` attribute of the element at `path`.
    fn value(&self, path: &[&str]) -> Option<&'a str>;
    /// The elements with this name at any depth, but not those inside each other.
    fn all(&self, name: &str) -> Vec<Self>;
    /// The id of the relationship that this element refers to.
    fn relationship(&self) -> Option<&'a str>;
}

impl<'a> Element<'a> for Node<'a, 'a> {
    #[inline]
    fn name(&self) -> &'a str {
        self.local_name()
    }

    fn prefix(&self) -> &'a str {
        let tag = self.source().get(1..).unwrap_or_default();
        match tag.find([':', '>', '/', ' ', '\t', '\r', '\n']) {
            Some(end) if tag[end..].starts_with(':') => &tag[..=end],
            _ => "",
        }
    }

    fn source(&self) -> &'a str {
        &self.document().input_text()[self.range()]
    }

    fn start_tag(&self) -> &'a str {
        let (source, mut quote) = (self.source(), None);
        for (place, byte) in source.bytes().enumerate() {
            match (quote, byte) {
                (None, b'>') => return &source[..=place],
                (None, b'"' | b'\'') => quote = Some(byte),
                (Some(open), _) if open == byte => quote = None,
                _ => {}
            }
        }
        source
    }

    #[inline(always)]
    fn at(&self, path: &[&str]) -> Option<Self> {
        path.iter().try_fold(*self, |node, name| node.children().find(|child| child.has_tag_name(name)))
    }

    #[inline]
    fn value(&self, path: &[&str]) -> Option<&'a str> {
        self.at(path)?.attribute("val")
    }

    fn all(&self, name: &str) -> Vec<Self> {
        let mut found: Vec<Self> = Vec::new();
        for node in self.descendants().skip(1).filter(|node| node.has_tag_name(name)) {
            if found.last().is_none_or(|last| last.range().end <= node.range().start) {
                found.push(node);
            }
        }
        found
    }

    fn relationship(&self) -> Option<&'a str> {
        let tie =
            self.attributes().find(|a| a.namespace().is_some_and(|space| space.ends_with("relationships")));
        tie.map(|attribute| attribute.value())
    }
}
