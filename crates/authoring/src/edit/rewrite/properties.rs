//! The formats that new text takes over from its neighbours.

use ooxml::Element;

use crate::Node;
use crate::edit::view::{Paragraph, PieceKind};

/// What belongs to one place in the document, and is not passed on to a copy of its properties.
const OWN: [&str; 14] = [
    "ins",
    "del",
    "moveFrom",
    "moveTo",
    "rPrChange",
    "pPrChange",
    "trPrChange",
    "tcPrChange",
    "cellIns",
    "cellDel",
    "sectPr",
    "pageBreakBefore",
    "tblHeader",
    "vMerge",
];
/// The start of the order that the schema gives the properties of a run.
const RUN_ORDER: [&str; 9] = ["rStyle", "rFonts", "b", "bCs", "i", "iCs", "caps", "smallCaps", "strike"];

pub(super) fn end_tag(node: Node) -> String {
    format!("</{}{}>", node.prefix(), node.name())
}

/// The start tag of `node`, such that content can follow.
pub(super) fn open_tag(node: Node) -> String {
    node.start_tag().strip_suffix("/>").map_or_else(|| node.start_tag().into(), |tag| format!("{tag}>"))
}

/// The children of some properties, but for those that are its own or `left_out`.
pub(super) fn inner(properties: Option<Node>, left_out: &[&str]) -> String {
    let children = properties.iter().flat_map(Node::children).filter(Node::is_element);
    let passed = children.filter(|child| !OWN.contains(&child.name()) && !left_out.contains(&child.name()));
    passed
        .map(
            |child| {
                if child.has_children() { copy(child, &["numberingChange"]) } else { child.source().into() }
            },
        )
        .collect()
}

pub(super) fn copy(properties: Node, left_out: &[&str]) -> String {
    open_tag(properties) + &inner(Some(properties), left_out) + &end_tag(properties)
}

/// The format of a run as it is written.
pub(super) fn format_of<'a>(run: Node<'a>) -> &'a str {
    run.at(&["rPr"]).map_or("", |format| format.source())
}

/// The properties of the run that holds most of a paragraph's plain text, or else those of its mark.
pub(super) fn usual_format<'a>(paragraph: &Paragraph<'a>) -> Option<Node<'a>> {
    let is_link = |run: Node| {
        run.parent().is_some_and(|parent| parent.name() == "hyperlink")
            || run.at(&["rPr", "hlinkClick"]).is_some()
    };
    let mut lengths: Vec<(Node, usize)> = Vec::new();
    for piece in paragraph.pieces.iter().filter(|piece| piece.kind == PieceKind::Text && !is_link(piece.run))
    {
        match lengths.iter_mut().find(|(run, _)| format_of(*run) == format_of(piece.run)) {
            Some((_, length)) => *length += piece.text.len(),
            None => lengths.push((piece.run, piece.text.len())),
        }
    }
    match lengths.into_iter().max_by_key(|(_, length)| *length) {
        Some((run, _)) => run.at(&["rPr"]),
        None => paragraph.node.at(&["pPr", "rPr"]).or(paragraph.node.at(&["endParaRPr"])),
    }
}

/// Word's properties of a run, with the element `name` set to `xml`.
pub(super) fn word_format_with(format: Option<Node>, name: &str, xml: &str) -> String {
    let earlier = &RUN_ORDER[..RUN_ORDER.iter().position(|known| *known == name).unwrap_or(0)];
    let children = || format.iter().flat_map(Node::children).filter(|child| earlier.contains(&child.name()));
    let before: String = children().map(|child| child.source()).collect();
    format!("<w:rPr>{before}{xml}{}</w:rPr>", inner(format, &[earlier, &[name]].concat()))
}

/// The properties of a slide's run or paragraph under this `name`, with one attribute set if it is given.
pub(super) fn drawing_properties(
    like: Option<Node>,
    name: &str,
    attribute: Option<(&str, &str)>,
    link: &str,
) -> String {
    let is_kept =
        |own: &str| !matches!(own, "err" | "dirty") && attribute.is_none_or(|(name, _)| name != own);
    let kept =
        like.iter().flat_map(Node::attributes).filter(|own| is_kept(own.name()) && own.namespace().is_none());
    let pairs = kept.map(|own| (own.name(), own.value())).chain(attribute);
    let attributes: String =
        pairs.map(|(name, value)| format!(r#" {name}="{}""#, ooxml::escape(value))).collect();
    let left_out: &[&str] =
        if link.is_empty() { &[] } else { &["hlinkClick", "hlinkMouseOver", "rtl", "extLst"] };
    format!("<a:{name}{attributes}>{}{link}</a:{name}>", inner(like, left_out))
}
