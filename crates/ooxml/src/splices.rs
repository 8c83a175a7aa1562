//! Changing XML by position, so that all else in it keeps its bytes.

use std::collections::HashSet;
use std::ops::Range;

use crate::{Element, Error, Node, Package, escape, parse};

/// Changes to one text. All positions are those of the original, and insertions at one place keep their order.
pub struct Splices<'a> {
    original: &'a str,
    splices: Vec<Splice>,
    /// Where elements without an end tag start that have been given one.
    opened: HashSet<usize>,
}

struct Splice {
    range: Range<usize>,
    rank: Rank,
    text: String,
}

/// The order of insertions at one place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Attribute,
    EndOfStartTag,
    Content,
}

impl<'a> Splices<'a> {
    pub fn new(original: &'a str) -> Self {
        Self { original, splices: Vec::new(), opened: HashSet::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.splices.is_empty()
    }

    fn push(&mut self, range: Range<usize>, rank: Rank, text: impl Into<String>) {
        self.splices.push(Splice { range, rank, text: text.into() });
    }

    /// Puts `xml` in the place of `range`, such as `node.range()`.
    pub fn replace(&mut self, range: Range<usize>, xml: impl Into<String>) {
        self.push(range, Rank::Content, xml);
    }

    pub fn insert(&mut self, place: usize, xml: impl Into<String>) {
        self.replace(place..place, xml);
    }

    pub fn remove(&mut self, node: Node) {
        self.replace(node.range(), "");
    }

    pub fn before(&mut self, node: Node, xml: impl Into<String>) {
        self.insert(node.range().start, xml);
    }

    pub fn after(&mut self, node: Node, xml: impl Into<String>) {
        self.insert(node.range().end, xml);
    }

    /// Adds `xml` as the first content of `element`.
    pub fn prepend(&mut self, element: Node, xml: impl Into<String>) {
        let content = self.content(element);
        self.insert(content.start, xml);
    }

    /// Adds `xml` as the last content of `element`.
    pub fn append(&mut self, element: Node, xml: impl Into<String>) {
        let content = self.content(element);
        self.insert(content.end, xml);
    }

    /// Replaces all that is between the tags of `element`.
    pub fn set_content(&mut self, element: Node, xml: impl Into<String>) {
        let content = self.content(element);
        self.replace(content, xml);
    }

    /// Adds a child ahead of the first one whose name is in `later`, or else last. Schemas fix the order.
    pub fn insert_ahead_of(&mut self, element: Node, later: &[&str], xml: impl Into<String>) {
        match element.children().find(|child| later.contains(&child.name())) {
            Some(child) => self.before(child, xml),
            None => self.append(element, xml),
        }
    }

    /// Sets the attribute that is written as `name`, such as `w:val`. It escapes `value`.
    pub fn set_attribute(&mut self, element: Node, name: &str, value: &str) {
        match self.attribute(element, name) {
            Some(range) => self.replace(range, format!("{name}=\"{}\"", escape(value))),
            None => {
                let tag = element.start_tag();
                let end = element.range().start + tag.len() - if tag.ends_with("/>") { 2 } else { 1 };
                self.push(end..end, Rank::Attribute, format!(" {name}=\"{}\"", escape(value)));
            }
        }
    }

    pub fn remove_attribute(&mut self, element: Node, name: &str) {
        if let Some(range) = self.attribute(element, name) {
            self.replace(range.start - 1..range.end, "");
        }
    }

    fn attribute(&self, element: Node, name: &str) -> Option<Range<usize>> {
        element.attributes().find(|own| &self.original[own.range_qname()] == name).map(|own| own.range())
    }

    /// What is between the tags of `element`. If it has no end tag, it gets one.
    fn content(&mut self, element: Node) -> Range<usize> {
        let (whole, tag) = (element.range(), element.start_tag());
        if !tag.ends_with("/>") {
            return whole.start + tag.len()..whole.start + element.source().rfind('<').unwrap_or(tag.len());
        }
        let slash = whole.end - 2;
        if self.opened.insert(whole.start) {
            self.push(slash..slash, Rank::EndOfStartTag, ">");
            self.replace(slash..whole.end, format!("</{}{}>", element.prefix(), element.name()));
        }
        slash..slash
    }

    /// The changed text. Fails if two changes overlap.
    pub fn apply(mut self) -> Result<String, Error> {
        self.splices.sort_by_key(|splice| (splice.range.start, splice.range.end, splice.rank));
        let (mut changed, mut done) = (String::with_capacity(self.original.len()), 0);
        for splice in &self.splices {
            changed.push_str(self.original.get(done..splice.range.start).ok_or(Error::BrokenEdit)?);
            changed.push_str(&splice.text);
            done = splice.range.end;
        }
        changed.push_str(self.original.get(done..).ok_or(Error::BrokenEdit)?);
        Ok(changed)
    }
}

impl Package<'_> {
    /// Hands `change` the root element of `part`, and writes the part if that made any splice.
    pub fn edit<T>(
        &mut self,
        part: &str,
        change: impl for<'a> FnOnce(Node<'a, 'a>, &mut Splices<'a>) -> T,
    ) -> Result<T, Error> {
        let xml = self.read(part)?;
        let document = parse(&xml)?;
        let mut splices = Splices::new(&xml);
        let outcome = change(document.root_element(), &mut splices);
        if !splices.is_empty() {
            self.write(part, splices.apply()?)?;
        }
        Ok(outcome)
    }
}
