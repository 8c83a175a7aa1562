//! Pictures, text boxes and plain shapes, in the line or floating.

use ooxml::Element;

use super::styles::Frame;
use super::{Place, Reader};
use crate::Node;
use crate::model::{Block, Drawing, Float, Origin, Position, Shape};
use crate::shapes::{EMU_PER_POINT, Transform, area, emu};
use crate::values::{Layers, align, length, twips};

/// What a run draws.
pub(super) enum Graphic {
    InLine(Drawing),
    Floating(Box<Float>),
}

pub(super) fn origin(name: Option<&str>) -> Origin {
    match name {
        Some("page" | "leftMargin" | "topMargin" | "insideMargin") => Origin::Page,
        Some("margin") => Origin::Margin,
        Some("rightMargin" | "bottomMargin" | "outsideMargin") => Origin::FarMargin,
        _ => Origin::Text,
    }
}

/// Paragraphs in a frame, or a floating table.
pub(super) fn framed(blocks: Vec<Block>, frame: &Frame, usual_width: f32) -> Block {
    let get = |name: &str| frame.get(name).copied();
    let position = |offset: &str, aligned: &str, anchor: &str| Position {
        origin: origin(get(anchor)),
        align: align(get(aligned)),
        offset: get(offset).and_then(twips).filter(|_| get(aligned).is_none()).unwrap_or(0.0),
    };
    let (x, y) = (position("x", "xAlign", "hAnchor"), position("y", "yAlign", "vAnchor"));
    let (stated, mut blocks) = (get("w").and_then(twips).filter(|width| *width > 0.0), blocks);
    // A frame without a width is as wide as its text, such as a page number.
    for block in blocks.iter_mut().filter(|_| stated.is_none() && get("xAlign").is_some()) {
        if let Block::Paragraph(paragraph) = block {
            paragraph.align = x.align;
        }
    }
    let (width, height) = (stated.unwrap_or(usual_width), get("h").and_then(twips).unwrap_or(0.0));
    let drawing =
        Drawing { width, height, shapes: vec![Shape { width, height, blocks, ..Shape::default() }] };
    Block::Float(Box::new(Float {
        drawing,
        x,
        y,
        order: i64::MAX,
        is_behind: false,
        pushes_text: get("wrap") != Some("none"),
    }))
}

impl<'a> Reader<'a, '_> {
    pub(super) fn graphic(&mut self, node: Node<'a>, place: &Place<'a>) -> Option<Graphic> {
        let node = if node.name() == "AlternateContent" {
            node.first_element_child()?.first_element_child()?
        } else {
            node
        };
        if node.name() != "drawing" {
            return self.vml(node, place);
        }
        let frame = node.first_element_child()?;
        let extent = frame.at(&["extent"]);
        let mut drawing =
            Drawing { width: emu(extent, "cx")?, height: emu(extent, "cy")?, shapes: Vec::new() };
        let whole = Transform::NONE.shape([0.0, 0.0, drawing.width, drawing.height]);
        for member in frame.at(&["graphic", "graphicData"])?.children().filter(Node::is_element) {
            self.shapes(member, whole.clone(), place, &mut drawing.shapes);
        }
        if frame.name() == "inline" {
            return Some(Graphic::InLine(drawing));
        }
        let position = |name: &str| {
            let node = frame.all(name).pop();
            let text = |name: &str| node?.at(&[name])?.text();
            Position {
                origin: match origin(node.and_then(|node| node.attribute("relativeFrom"))) {
                    Origin::Page | Origin::Margin
                        if !place.cell.is_empty() && frame.attribute("layoutInCell") != Some("0") =>
                    {
                        Origin::Cell
                    }
                    origin => origin,
                },
                align: align(text("align")),
                offset: text("posOffset").and_then(|offset| length(offset, EMU_PER_POINT)).unwrap_or(0.0),
            }
        };
        Some(Graphic::Floating(Box::new(Float {
            drawing,
            x: position("positionH"),
            y: position("positionV"),
            order: frame.attribute("relativeHeight").and_then(|order| order.parse().ok()).unwrap_or(0),
            is_behind: matches!(frame.attribute("behindDoc"), Some("1" | "true")),
            pushes_text: frame.at(&["wrapNone"]).is_none(),
        })))
    }

    /// Adds what `node` draws in the place of `shape`.
    fn shapes(&mut self, node: Node<'a>, mut shape: Shape, place: &Place<'a>, shapes: &mut Vec<Shape>) {
        let transform_of = |node: Node<'a>| node.at(&["spPr", "xfrm"]).or(node.at(&["grpSpPr", "xfrm"]));
        let own = transform_of(node);
        match node.name() {
            "wgp" | "grpSp" | "wpc" => {
                let within =
                    Transform::within(&shape, own.map_or([0.0; 4], |own| area(own, "chOff", "chExt")));
                for member in node.children() {
                    if let Some(transform) = transform_of(member) {
                        self.shapes(member, within.shape(area(transform, "off", "ext")), place, shapes);
                    }
                }
                return;
            }
            "pic" | "wsp" => {
                self.assets.paint(&Layers(vec![node]), place.ties, &mut shape);
                if let Some(text) = node.at(&["txbx", "txbxContent"]) {
                    shape.blocks = self.text_box(text, shape.width, place);
                }
            }
            "chart" => return shapes.extend(self.assets.chart(node, place.ties, &shape, &|_| Vec::new())),
            _ => drop(self.assets.differences.insert("SmartArt is left out")),
        }
        shapes.push(shape);
    }

    pub(super) fn text_box(&mut self, text: Node<'a>, width: f32, place: &Place<'a>) -> Vec<Block> {
        self.blocks(text, &Place { cell: Vec::new(), width, ..place.clone() })
    }
}
