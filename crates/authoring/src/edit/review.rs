//! Accepting and rejecting tracked changes.
//!
//! The part is written out again node by node. A node without a change in it comes out with the bytes that it had.

use std::ops::Range;

use ooxml::Element;

use super::Review;
use crate::{Error, Node, refuse};

const ADDED: [&str; 3] = ["ins", "moveTo", "cellIns"];
const REMOVED: [&str; 3] = ["del", "moveFrom", "cellDel"];
/// What stays in some properties when their earlier state is put back.
const BESIDE_THE_CHANGE: [&str; 10] = [
    "ins",
    "del",
    "moveFrom",
    "moveTo",
    "headerReference",
    "footerReference",
    "rPr",
    "sectPr",
    "cellIns",
    "cellDel",
];

pub(super) struct Reviewer<'s> {
    pub review: Review,
    /// The stretches of the part whose changes are meant, or `None` for all.
    pub within: Option<&'s [Range<usize>]>,
    pub count: usize,
}

fn is_format_change(node: Node) -> bool {
    node.name().ends_with("PrChange")
        || matches!(node.name(), "tblPrExChange" | "tblGridChange" | "numberingChange" | "cellMerge")
}

/// The tags of `node` around other content.
fn around(node: Node, content: &str) -> String {
    match node.start_tag().strip_suffix("/>") {
        Some(_) if content.is_empty() => node.source().into(),
        Some(tag) => format!("{tag}>{content}</{}{}>", node.prefix(), node.name()),
        None => format!(
            "{}{content}{}",
            node.start_tag(),
            &node.source()[node.source().rfind('<').unwrap_or(0)..]
        ),
    }
}

impl Reviewer<'_> {
    /// The XML of `node` with its changes decided.
    pub fn decided(&mut self, node: Node) -> Result<String, Error> {
        let name = node.name();
        let is_edge = name.contains("Range") && (name.starts_with("move") || name.starts_with("customXml"));
        if is_edge && self.within.is_none() || is_format_change(node) && self.is_meant(node) {
            self.count += usize::from(!is_edge);
            return Ok(String::new());
        }
        if (ADDED.contains(&name) || REMOVED.contains(&name)) && self.is_meant(node) {
            if name.starts_with("move") && self.within.is_some() {
                return refuse(
                    "moved text stands at two places, so it is accepted or rejected only with all changes: leave old empty",
                );
            }
            self.count += 1;
            return if self.goes(node) { Ok(String::new()) } else { self.children(node) };
        }
        if let Some(content) = node.at(&["sdtContent"]).filter(|_| self.control_goes(node)) {
            let xml = self.children(content)?;
            let is_followed = node.next_siblings().skip(1).any(|next| next.name() == "p");
            return Ok(if is_followed && !xml.contains(&format!("</{}r>", node.prefix())) {
                String::new()
            } else {
                xml
            });
        }
        let marks = match name {
            "tr" => node.at(&["trPr"]),
            "tc" => node.at(&["tcPr"]),
            _ => Some(node).filter(|_| name == "numPr"),
        };
        if marks.iter().flat_map(Node::children).any(|mark| self.goes(mark)) {
            self.count += 1;
            return Ok(String::new());
        }
        if let Some(restored) = self.restored(node) {
            return Ok(restored);
        }
        let change = node.children().find(|child| is_format_change(*child) && self.is_meant(*child));
        if let Some(earlier) =
            change.and_then(|change| change.first_element_child()).filter(|_| self.review == Review::Reject)
        {
            return self.earlier_properties(node, earlier);
        }
        if !node.has_children() {
            return Ok(node.source().into());
        }
        Ok(around(node, &self.children(node)?))
    }

    /// Deleted text whose deletion is rejected, as ordinary text.
    fn restored(&self, node: Node) -> Option<String> {
        let plain = match node.name() {
            "delText" => "t",
            "delInstrText" => "instrText",
            _ => return None,
        };
        let is_deleted =
            node.ancestors().any(|outer| REMOVED.contains(&outer.name()) && !self.is_meant(outer));
        let (prefix, text) = (node.prefix(), ooxml::escape(node.text().unwrap_or_default()));
        (!is_deleted).then(|| format!(r#"<{prefix}{plain} xml:space="preserve">{text}</{prefix}{plain}>"#))
    }

    fn earlier_properties(&mut self, properties: Node, earlier: Node) -> Result<String, Error> {
        self.count += 1;
        let is_beside = |child: &Node| BESIDE_THE_CHANGE.contains(&child.name());
        let mut beside = String::new();
        for child in properties.children().filter(is_beside) {
            beside += &self.decided(child)?;
        }
        let earlier: String =
            earlier.children().filter(|child| !is_beside(child)).map(|child| child.source()).collect();
        Ok(around(
            properties,
            &if matches!(properties.name(), "rPr" | "sectPr") {
                beside + &earlier
            } else {
                earlier + &beside
            },
        ))
    }

    /// The content of `parent`. A paragraph whose mark goes hands its content to the next one, as in Word.
    fn children(&mut self, parent: Node) -> Result<String, Error> {
        let (mut xml, mut handed) = (String::new(), String::new());
        let (text, mut done) =
            (parent.document().input_text(), parent.range().start + parent.start_tag().len());
        for node in parent.children().filter(Node::is_element) {
            xml += &text[done..node.range().start];
            done = node.range().end;
            let loses_mark =
                node.at(&["pPr", "rPr"]).iter().flat_map(Node::children).any(|mark| self.goes(mark));
            if node.name() != "p" || !loses_mark && handed.is_empty() {
                xml += &self.decided(node)?;
                continue;
            }
            let mut properties = String::new();
            for child in node.children().filter(Node::is_element) {
                *if child.name() == "pPr" { &mut properties } else { &mut handed } += &self.decided(child)?;
            }
            let is_block = |other: &Node| matches!(other.name(), "p" | "tbl" | "sdt");
            let next = node.next_siblings().skip(1).find(is_block).map(|next| next.name());
            let follows_paragraph = xml.trim_end().ends_with(&format!("</{}p>", node.prefix()));
            let is_spare =
                !handed.contains(&format!("</{}r>", node.prefix())) && (follows_paragraph || next.is_some());
            if loses_mark && next != Some("p") && is_spare {
                xml += &std::mem::take(&mut handed);
            } else if !loses_mark || next != Some("p") {
                xml += &around(node, &(properties + &std::mem::take(&mut handed)));
            }
        }
        let end = parent.range().start + parent.source().rfind('<').unwrap_or(0);
        Ok(xml + text.get(done..end).unwrap_or_default())
    }

    /// Whether a content control itself was added or removed, which is marked just before it.
    fn control_goes(&self, control: Node) -> bool {
        let kinds = if self.review == Review::Accept { ["Del", "MoveFrom"] } else { ["Ins", "MoveTo"] };
        let before = control.prev_siblings().skip(1).filter(Node::is_element);
        let mut marks = before.take_while(|mark| mark.name().ends_with("Start"));
        self.within.is_none()
            && marks.any(|mark| kinds.iter().any(|kind| mark.name() == format!("customXml{kind}RangeStart")))
    }

    /// Whether `change` takes away what it marks.
    fn goes(&self, change: Node) -> bool {
        let kinds = if self.review == Review::Accept { REMOVED } else { ADDED };
        kinds.contains(&change.name()) && self.is_meant(change)
    }

    fn is_meant(&self, change: Node) -> bool {
        let Some(within) = self.within else { return true };
        let is_properties = |node: &Node| node.name().ends_with("Pr") || node.name() == "tblPrEx";
        let owner = change
            .ancestors()
            .skip(1)
            .find(|outer| !is_properties(outer))
            .filter(|_| change.parent().is_some_and(|own| is_properties(&own)));
        let own = owner.unwrap_or(change).range();
        match owner.map(|owner| owner.name()) {
            Some("p" | "tr" | "tc" | "tbl") => {
                within.iter().any(|range| range.start < own.end && range.end >= own.end)
            }
            _ => within.iter().any(|range| range.start < own.end && range.end > own.start),
        }
    }
}
