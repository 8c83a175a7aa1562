//! Pictures, text boxes and plain shapes, in the line or floating.

use ooxml::Element;

use super::styles::{Frame, align, color, length, twips};
use super::{Node, Place, Reader};
use crate::model::{Block, Border, Color, Drawing, Float, Origin, Outline, Picture, Position, Shape, Sides};

const EMU_PER_POINT: f32 = 12_700.0;

/// What a run draws.
pub(super) enum Graphic {
    InLine(Drawing),
    Floating(Box<Float>),
}

/// Turns the coordinates of a group's members into those of the drawing: a scale and a shift for each axis.
#[derive(Clone, Copy)]
pub(super) struct Transform(pub [(f32, f32); 2]);

impl Transform {
    pub const NONE: Self = Self([(1.0, 0.0); 2]);

    /// `area` is x, y, width and height.
    pub fn shape(self, [x, y, width, height]: [f32; 4]) -> Shape {
        let [(across, left), (down, top)] = self.0;
        Shape {
            x: left + x * across,
            y: top + y * down,
            width: width * across,
            height: height * down,
            ..Shape::default()
        }
    }

    /// For the members of `group`, whose own coordinates span `area`.
    pub fn within(group: &Shape, [x, y, width, height]: [f32; 4]) -> Self {
        let axis = |start: f32, size: f32, own_start: f32, own_size: f32| {
            let scale = if own_size > 0.0 { size / own_size } else { 1.0 };
            (scale, start - own_start * scale)
        };
        Self([axis(group.x, group.width, x, width), axis(group.y, group.height, y, height)])
    }
}

fn emu(node: Option<Node>, name: &str) -> Option<f32> {
    length(node?.attribute(name)?, EMU_PER_POINT)
}

fn area(transform: Node, offset: &str, extent: &str) -> [f32; 4] {
    let (offset, extent) = (transform.at(&[offset]), transform.at(&[extent]));
    [emu(offset, "x"), emu(offset, "y"), emu(extent, "cx"), emu(extent, "cy")]
        .map(|length| length.unwrap_or(0.0))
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

impl<'a> Reader<'a> {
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
        if own.and_then(|own| own.attribute("rot")).is_some_and(|angle| angle != "0") {
            self.differences.insert("shapes and pictures are not rotated");
        }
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
            "pic" => shape.picture = self.blip(node.at(&["blipFill"]), place),
            "wsp" => {
                self.paint(node, &mut shape);
                shape.picture = self.blip(node.at(&["spPr", "blipFill"]), place);
                let is_flipped =
                    |axis: &str| matches!(own.and_then(|own| own.attribute(axis)), Some("1" | "true"));
                if shape.outline == Outline::Line && is_flipped("flipH") != is_flipped("flipV") {
                    (shape.y, shape.height) = (shape.y + shape.height, -shape.height);
                }
                let body = node.at(&["bodyPr"]);
                let inset = |side: &str, usual: f32| emu(body, side).unwrap_or(usual);
                shape.padding = Sides {
                    top: inset("tIns", 3.6),
                    right: inset("rIns", 7.2),
                    bottom: inset("bIns", 3.6),
                    left: inset("lIns", 7.2),
                };
                shape.vertical = align(body.and_then(|body| body.attribute("anchor")));
                if let Some(text) = node.at(&["txbx", "txbxContent"]) {
                    shape.blocks = self.text_box(text, shape.width, place);
                }
            }
            _ => drop(self.differences.insert("charts and SmartArt are left out")),
        }
        shapes.push(shape);
    }

    pub(super) fn text_box(&mut self, text: Node<'a>, width: f32, place: &Place<'a>) -> Vec<Block> {
        self.blocks(text, &Place { cell: Vec::new(), width, ..place.clone() })
    }

    /// Gives a shape its outline, fill and border.
    fn paint(&mut self, node: Node<'a>, shape: &mut Shape) {
        let Some(own) = node.at(&["spPr"]) else { return };
        shape.outline = match own.at(&["prstGeom"]).and_then(|geometry| geometry.attribute("prst")) {
            Some("rect" | "roundRect" | "flowChartProcess") => Outline::Rectangle,
            Some("ellipse") => Outline::Ellipse,
            Some("line" | "straightConnector1") => Outline::Line,
            _ => {
                self.differences.insert("shapes other than boxes, ellipses and lines are left out");
                return;
            }
        };
        let paint = |holder: Option<Node<'a>>, reference: &str| {
            if holder.is_some_and(|holder| holder.at(&["noFill"]).is_some()) {
                return None;
            }
            let stated = holder
                .and_then(|holder| holder.at(&["solidFill"]).or(holder.at(&["gradFill", "gsLst", "gs"])));
            let of_style = node.at(&["style", reference]).filter(|style| style.attribute("idx") != Some("0"));
            self.drawing_color(stated.or(of_style)?.first_element_child()?)
        };
        let line = own.at(&["ln"]);
        shape.fill = paint(Some(own), "fillRef").filter(|_| shape.outline != Outline::Line);
        shape.border = paint(line, "lnRef").map(|color| Border {
            width: emu(line, "w").unwrap_or(0.75),
            color,
            space: 0.0,
        });
    }

    fn drawing_color(&self, node: Node<'a>) -> Option<Color> {
        let name = node.attribute("lastClr").or(node.attribute("val"))?;
        let base = color(name).or_else(|| {
            let slot = name.replace("tx", "dk").replace("bg", "lt");
            let entry = self.styles.theme?.at(&["clrScheme", &slot])?.first_element_child()?;
            color(entry.attribute("lastClr").or(entry.attribute("val"))?)
        })?;
        let share = |name: &str| node.value(&[name])?.parse::<f32>().ok().map(|value| value / 100_000.0);
        let (scale, lift) =
            (share("lumMod").or(share("shade")).unwrap_or(1.0), share("lumOff").unwrap_or(0.0));
        // A translucent colour is shown as it looks on white paper.
        let alpha = share("alpha").unwrap_or(1.0);
        Some(
            base.map(|part| ((f32::from(part) * scale + 255.0 * lift) * alpha + 255.0 * (1.0 - alpha)) as u8),
        )
    }

    fn blip(&mut self, fill: Option<Node<'a>>, place: &Place<'a>) -> Option<Picture> {
        let cut = fill?.at(&["srcRect"]);
        let share = |side: &str| cut.and_then(|cut| length(cut.attribute(side)?, 100_000.0)).unwrap_or(0.0);
        let crop = Sides { top: share("t"), right: share("r"), bottom: share("b"), left: share("l") };
        Some(Picture { index: self.picture(fill?.at(&["blip"])?, place)?, crop })
    }

    /// The index of the picture that `reference` is tied to.
    pub(super) fn picture(&mut self, reference: Node<'a>, place: &Place<'a>) -> Option<usize> {
        let part = &place.ties.iter().find(|tie| reference.relationship() == Some(&tie.id))?.target;
        if let Some(index) = self.picture_parts.iter().position(|known| known == part) {
            return Some(index);
        }
        let is_drawable =
            |file: &Vec<u8>| image::guess_format(file).is_ok_and(|format| format.reading_enabled());
        let Some(file) = self.package.read_bytes(part).ok().filter(is_drawable) else {
            self.differences.insert("linked pictures and those in formats such as EMF are left out");
            return None;
        };
        self.picture_parts.push(part.clone());
        self.pictures.push(file);
        Some(self.pictures.len() - 1)
    }
}
