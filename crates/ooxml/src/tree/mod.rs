//! A part as a tree whose nodes know their positions.
//!
//! An edit reads a document three times: before, for the change, and after it. So the tree is small and quick to
//! build. Its nodes stand in one list in the order of the text, and hold nothing but places in that text and in
//! that list. Only a text or a value that had to be decoded is stored a second time.

mod build;

use std::fmt;
use std::iter::successors;
use std::ops::Range;

pub use build::parse;

pub struct Document<'input> {
    xml: &'input str,
    /// The first stands for the whole text.
    nodes: Vec<NodeData>,
    /// In the order of their elements, without the declarations of namespaces.
    attributes: Vec<AttributeData>,
    namespaces: Vec<Namespace<'input>>,
    /// What [`Span`]s beyond the end of `xml` refer to.
    decoded: String,
}

/// A range of the XML, or of the decoded texts as if those followed it.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Element,
    Text,
    /// The whole text, a comment or a processing instruction.
    Other,
}

struct NodeData {
    kind: Kind,
    source: Span,
    /// An element's name without its prefix, or a text.
    content: Span,
    parent: u32,
    /// The first node that follows it and is not within it.
    after: u32,
    /// Its attributes end where those of the next node start.
    first_attribute: u32,
}

struct AttributeData {
    source: Span,
    /// Without its prefix.
    name: Span,
    value: Span,
    namespace: Option<u32>,
}

struct Namespace<'input> {
    /// The element that declares it.
    element: u32,
    prefix: &'input str,
    uri: Span,
}

#[derive(Clone, Copy)]
pub struct Node<'a, 'input> {
    document: &'a Document<'input>,
    index: u32,
}

#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    document: &'a Document<'a>,
    data: &'a AttributeData,
}

impl Span {
    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl<'input> Document<'input> {
    pub fn input_text(&self) -> &'input str {
        self.xml
    }

    pub fn root_element(&self) -> Node<'_, 'input> {
        self.node(0).first_element_child().expect("a text without an element is not parsed")
    }

    pub fn descendants(&self) -> impl DoubleEndedIterator<Item = Node<'_, 'input>> + Clone {
        self.node(0).descendants()
    }

    /// Those of all its elements.
    pub fn attributes(&self) -> impl Iterator<Item = Attribute<'_>> {
        self.attributes.iter().map(|data| Attribute { document: self, data })
    }

    #[inline]
    fn node(&self, index: u32) -> Node<'_, 'input> {
        Node { document: self, index }
    }

    #[inline]
    fn text(&self, span: Span) -> &str {
        let (Range { start, end }, length) = (span.range(), self.xml.len());
        if end <= length { &self.xml[start..end] } else { &self.decoded[start - length..end - length] }
    }

    #[inline]
    fn spells(&self, span: Span, name: &str) -> bool {
        span.range().len() == name.len() && self.xml.as_bytes().get(span.range()) == Some(name.as_bytes())
    }
}

impl<'a, 'input> Node<'a, 'input> {
    #[inline]
    fn data(&self) -> &'a NodeData {
        &self.document.nodes[self.index as usize]
    }

    pub fn document(&self) -> &'a Document<'input> {
        self.document
    }

    /// Its place in the XML, with its tags.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.data().source.range()
    }

    #[inline]
    pub fn is_element(&self) -> bool {
        self.data().kind == Kind::Element
    }

    #[inline]
    pub fn is_text(&self) -> bool {
        self.data().kind == Kind::Text
    }

    /// Empty for what is no element.
    #[inline]
    pub(crate) fn local_name(&self) -> &'input str {
        if self.is_element() { &self.document.xml[self.data().content.range()] } else { "" }
    }

    /// Whether it is an element with this name, whatever its prefix.
    #[inline]
    pub fn has_tag_name(&self, name: &str) -> bool {
        self.is_element() && self.document.spells(self.data().content, name)
    }

    /// A text's own, or the text that an element starts with.
    #[inline(always)]
    pub fn text(&self) -> Option<&'a str> {
        let node = if self.is_element() { self.children().next()? } else { *self };
        node.is_text().then(|| self.document.text(node.data().content))
    }

    #[inline]
    pub fn attributes(&self) -> impl DoubleEndedIterator<Item = Attribute<'a>> + Clone + use<'a, 'input> {
        let (document, next) = (self.document, self.document.nodes.get(self.index as usize + 1));
        let end = next.map_or(document.attributes.len(), |next| next.first_attribute as usize);
        document.attributes[self.data().first_attribute as usize..end]
            .iter()
            .map(move |data| Attribute { document, data })
    }

    /// The value of the first attribute with this name, whatever its prefix.
    #[inline]
    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.attributes().find(|own| self.document.spells(own.data.name, name)).map(|own| own.value())
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    /// What `prefix` stands for here. The default namespace has the empty one.
    pub fn namespace_of(&self, prefix: &str) -> Option<&'a str> {
        let is_in_scope =
            |element: u32| (element..self.document.node(element).data().after).contains(&self.index);
        let mut declared = self.document.namespaces.iter().rev();
        declared
            .find(|own| own.prefix == prefix && is_in_scope(own.element))
            .map(|own| self.document.text(own.uri))
    }

    #[inline]
    pub fn parent(&self) -> Option<Self> {
        (self.index > 0).then(|| self.document.node(self.data().parent))
    }

    /// Starting with itself.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + Clone + use<'a, 'input> {
        successors(Some(*self), Self::parent)
    }

    /// Starting with itself.
    #[inline]
    pub fn descendants(&self) -> impl DoubleEndedIterator<Item = Self> + Clone + use<'a, 'input> {
        let document = self.document;
        (self.index..self.data().after).map(move |index| document.node(index))
    }

    #[inline]
    pub fn children(&self) -> Siblings<'a, 'input> {
        Siblings { document: self.document, within: self.index + 1..self.data().after }
    }

    pub fn has_children(&self) -> bool {
        self.children().next().is_some()
    }

    pub fn first_element_child(&self) -> Option<Self> {
        self.children().find(Self::is_element)
    }

    /// Starting with itself.
    pub fn next_siblings(&self) -> Siblings<'a, 'input> {
        Siblings { document: self.document, within: self.index..self.parent().unwrap_or(*self).data().after }
    }

    /// Starting with itself, and going backwards.
    pub fn prev_siblings(&self) -> std::iter::Rev<Siblings<'a, 'input>> {
        let first = self.parent().map_or(0, |parent| parent.index + 1);
        Siblings { document: self.document, within: first..self.data().after }.rev()
    }

    pub fn next_sibling_element(&self) -> Option<Self> {
        self.next_siblings().skip(1).find(Self::is_element)
    }

    pub fn prev_sibling_element(&self) -> Option<Self> {
        self.prev_siblings().skip(1).find(Self::is_element)
    }
}

impl PartialEq for Node<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && std::ptr::eq(self.document, other.document)
    }
}

impl fmt::Debug for Node<'_, '_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.document.xml[self.range()])
    }
}

/// Nodes of one parent.
#[derive(Clone)]
pub struct Siblings<'a, 'input> {
    document: &'a Document<'input>,
    /// They and all that is within them.
    within: Range<u32>,
}

impl<'a, 'input> Iterator for Siblings<'a, 'input> {
    type Item = Node<'a, 'input>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let first = self.document.node(self.within.next()?);
        self.within.start = first.data().after;
        Some(first)
    }
}

impl DoubleEndedIterator for Siblings<'_, '_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let innermost = self.document.node(self.within.clone().next_back()?);
        let last = innermost.ancestors().take_while(|node| node.index >= self.within.start).last()?;
        self.within.end = last.index;
        Some(last)
    }
}

impl<'a> Attribute<'a> {
    /// Without its prefix.
    #[inline]
    pub fn name(&self) -> &'a str {
        self.document.text(self.data.name)
    }

    #[inline]
    pub fn value(&self) -> &'a str {
        self.document.text(self.data.value)
    }

    pub fn namespace(&self) -> Option<&'a str> {
        let declared = self.document.namespaces.get(self.data.namespace? as usize);
        Some(declared.map_or(build::XML_NAMESPACE, |declared| self.document.text(declared.uri)))
    }

    /// Its place in the XML, from its name to its closing quote.
    pub fn range(&self) -> Range<usize> {
        self.data.source.range()
    }

    /// The place of its name, with the prefix.
    pub fn range_qname(&self) -> Range<usize> {
        self.range().start..self.data.name.end as usize
    }
}
