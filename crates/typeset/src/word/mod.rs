//! A Word file as a [`Document`].

mod drawing;
mod paragraph;
mod styles;
mod table;
mod vml;

use std::collections::HashMap;

use documents::numbering::Numbering;
use ooxml::{Element, Relationship, parse};

use self::paragraph::Field;
use self::styles::Styles;
use crate::assets::Assets;
use crate::model::{Block, ByPage, Document, Section, Sides};
use crate::values::{Layers, is_on, twips};
use crate::{Error, Node};

/// The parts that the layout reads besides the body, by the kind of their relationship.
const PARTS: [&str; 8] =
    ["styles", "numbering", "theme", "settings", "footnotes", "endnotes", "header", "footer"];

/// A part of the file.
struct Part<'a> {
    /// How the body refers to it.
    tie: &'a Relationship,
    root: Node<'a>,
    ties: Vec<Relationship>,
}

/// Where a block stands.
#[derive(Clone)]
struct Place<'a> {
    /// The relationships of its part.
    ties: &'a [Relationship],
    /// In a table: its cell, and the parts of the table's style for it.
    cell: Vec<Node<'a>>,
    width: f32,
    /// In a header or footer, page numbers are those of each page.
    is_on_every_page: bool,
    /// The number of the note that it is in.
    note: Option<String>,
}

struct Reader<'a, 'p> {
    assets: &'a mut Assets<'p>,
    parts: &'a [Part<'a>],
    styles: Styles<'a>,
    numbering: Numbering,
    fields: Vec<Field>,
    notes: HashMap<(&'a str, &'a str), (Node<'a>, &'a [Relationship])>,
    footnote_count: usize,
    endnote_count: usize,
    endnotes: Vec<Block>,
}

pub(crate) fn read(main: &str, assets: &mut Assets) -> Result<Document, Error> {
    let package = assets.package;
    let (ties, body) = (package.relationships(main)?, package.read(main)?);
    let body = parse(&body)?;
    let body = body
        .root_element()
        .at(&["body"])
        .ok_or_else(|| Error::Refused("it is no Word document or presentation".into()))?;
    let used: Vec<_> =
        ties.iter().filter(|tie| PARTS.contains(&tie.kind.as_str()) && package.has(&tie.target)).collect();
    let texts = used.iter().map(|tie| package.read(&tie.target)).collect::<Result<Vec<_>, _>>()?;
    let trees = texts.iter().map(|text| parse(text)).collect::<Result<Vec<_>, _>>()?;
    let mut parts = Vec::new();
    for (tie, tree) in used.into_iter().zip(&trees) {
        parts.push(Part { tie, root: tree.root_element(), ties: package.relationships(&tie.target)? });
    }
    let root = |kind: &str| parts.iter().find(|part| part.tie.kind == kind).map(|part| part.root);
    let mut notes = HashMap::new();
    for part in parts.iter().filter(|part| part.tie.kind.ends_with("notes")) {
        for note in part.root.children() {
            notes.insert((note.name(), note.attribute("id").unwrap_or_default()), (note, &part.ties[..]));
        }
    }
    assets.use_theme(root("theme"), None);
    let mut reader = Reader {
        assets,
        parts: &parts,
        styles: Styles::new(root("styles"), root("numbering"), root("theme")),
        numbering: root("numbering").map(Numbering::new).unwrap_or_default(),
        fields: Vec::new(),
        notes,
        footnote_count: 0,
        endnote_count: 0,
        endnotes: Vec::new(),
    };
    let sections = reader.sections(body, &ties);
    let settings = root("settings");
    Ok(Document {
        sections,
        tab_width: settings
            .and_then(|all| twips(all.value(&["defaultTabStop"])?))
            .filter(|tab| *tab > 1.0)
            .unwrap_or(36.0),
        has_even_pages: settings.and_then(|all| all.at(&["evenAndOddHeaders"])).is_some_and(is_on),
    })
}

/// The paragraphs and tables in `parent`, also those within content controls.
fn block_nodes(parent: Node) -> Vec<Node> {
    let mut nodes = Vec::new();
    for node in parent.children() {
        match node.name() {
            "p" | "tbl" | "altChunk" => nodes.push(node),
            "Fallback" | "del" | "moveFrom" => {}
            _ => nodes.extend(block_nodes(node)),
        }
    }
    nodes
}

impl<'a> Reader<'a, '_> {
    fn sections(&mut self, body: Node<'a>, ties: &'a [Relationship]) -> Vec<Section> {
        let nodes = block_nodes(body);
        let ending = |node: &Node<'a>| node.at(&["pPr", "sectPr"]);
        let mut sections: Vec<Section> = Vec::new();
        for nodes in
            nodes.split_inclusive(|node| ending(node).is_some()).chain(nodes.is_empty().then_some(&[][..]))
        {
            let properties = nodes.last().and_then(ending).or(body.at(&["sectPr"]));
            let mut section = self.section(properties, sections.last());
            let place = Place {
                ties,
                cell: Vec::new(),
                width: section.text_width(),
                is_on_every_page: false,
                note: None,
            };
            section.blocks = self.blocks_of(nodes, &place);
            sections.push(section);
        }
        if let Some(last) = sections.last_mut() {
            last.blocks.append(&mut self.endnotes);
        }
        sections
    }

    fn section(&mut self, properties: Option<Node<'a>>, before: Option<&Section>) -> Section {
        let own = Layers(properties.into_iter().collect());
        let length = |name: &str, side: &str, usual: f32| {
            own.attribute(&[name], side).and_then(twips).map_or(usual, f32::abs)
        };
        let margin = |side: &str| length("pgMar", side, 72.0);
        let mut section = Section {
            width: length("pgSz", "w", 612.0).max(72.0),
            height: length("pgSz", "h", 792.0).max(72.0),
            margins: Sides {
                top: margin("top"),
                right: margin("right"),
                bottom: margin("bottom"),
                left: margin("left"),
            },
            header_distance: length("pgMar", "header", 36.0),
            footer_distance: length("pgMar", "footer", 36.0),
            headers: before.map(|before| before.headers.clone()).unwrap_or_default(),
            footers: before.map(|before| before.footers.clone()).unwrap_or_default(),
            has_title_page: own.is_on(&["titlePg"]),
            is_continuous: own.value(&["type"]) == Some("continuous"),
            first_number: own.attribute(&["pgNumType"], "start").and_then(|number| number.parse().ok()),
            blocks: Vec::new(),
        };
        if own.attribute(&["cols"], "num").is_some_and(|count| count != "1") {
            self.assets.differences.insert("columns are set as one");
        }
        if own.attribute(&["pgNumType"], "fmt").is_some_and(|format| format != "decimal") {
            self.assets.differences.insert("all page numbers are in digits");
        }
        if own.find(&["pgBorders"]).or(own.find(&["lnNumType"])).is_some() {
            self.assets.differences.insert("page borders and line numbers are left out");
        }
        let width = section.text_width();
        for reference in properties.iter().flat_map(Node::children) {
            let Some(part) = self.parts.iter().find(|part| reference.relationship() == Some(&part.tie.id))
            else {
                continue;
            };
            let place =
                Place { ties: &part.ties, cell: Vec::new(), width, is_on_every_page: true, note: None };
            let by_page: &mut ByPage =
                if part.tie.kind == "header" { &mut section.headers } else { &mut section.footers };
            *match reference.attribute("type") {
                Some("first") => &mut by_page.first,
                Some("even") => &mut by_page.even,
                _ => &mut by_page.usual,
            } = self.blocks(part.root, &place);
        }
        section
    }

    fn blocks(&mut self, parent: Node<'a>, place: &Place<'a>) -> Vec<Block> {
        self.blocks_of(&block_nodes(parent), place)
    }

    fn blocks_of(&mut self, nodes: &[Node<'a>], place: &Place<'a>) -> Vec<Block> {
        let mut blocks = Vec::new();
        let frames: Vec<Option<styles::Frame>> =
            nodes.iter().map(|node| self.styles.frame(*node).filter(|_| place.cell.is_empty())).collect();
        let mut nodes = nodes.iter().zip(&frames).peekable();
        while let Some((&node, frame)) = nodes.next() {
            match (node.name(), frame) {
                ("p", None) => self.paragraph(node, place, &mut blocks),
                ("p", Some(frame)) => {
                    let mut framed = Vec::new();
                    self.paragraph(node, place, &mut framed);
                    while let Some((next, _)) = nodes.next_if(|(_, other)| other.as_ref() == Some(frame)) {
                        self.paragraph(*next, place, &mut framed);
                    }
                    blocks.push(drawing::framed(framed, frame, place.width));
                }
                ("tbl", _) => blocks.push(self.table(node, place)),
                _ => drop(self.assets.differences.insert("text that is embedded as HTML or RTF is left out")),
            }
        }
        blocks
    }
}
