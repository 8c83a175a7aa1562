//! Shapes as Word and PowerPoint both describe them: their place, outline, colours and pictures.

use ooxml::{Element, Relationship};

use crate::Node;
use crate::assets::Assets;
use crate::model::{Border, Color, Outline, Picture, Shape, Sides};
use crate::values::{Layers, align, color, length};

pub(crate) const EMU_PER_POINT: f32 = 12_700.0;

/// Turns the coordinates of a group's members into those of the drawing: a scale and a shift for each axis.
#[derive(Clone, Copy)]
pub(crate) struct Transform(pub [(f32, f32); 2]);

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

pub(crate) fn emu(node: Option<Node>, name: &str) -> Option<f32> {
    length(node?.attribute(name)?, EMU_PER_POINT)
}

pub(crate) fn area(transform: Node, offset: &str, extent: &str) -> [f32; 4] {
    let (offset, extent) = (transform.at(&[offset]), transform.at(&[extent]));
    [emu(offset, "x"), emu(offset, "y"), emu(extent, "cx"), emu(extent, "cy")]
        .map(|length| length.unwrap_or(0.0))
}

impl Assets<'_> {
    /// Gives a shape all but its place and its text. `layers` are its element, and those that it inherits from.
    pub fn paint(&mut self, layers: &Layers, ties: &[Relationship], shape: &mut Shape) {
        let (own, transform) = (layers.0[0], |name: &str| layers.attribute(&["spPr", "xfrm"], name));
        if transform("rot").is_some_and(|angle| angle != "0") {
            self.differences.insert("shapes and pictures are not rotated");
        }
        let body = |name: &str| {
            layers.attribute(&["bodyPr"], name).or(layers.attribute(&["txBody", "bodyPr"], name))
        };
        let inset =
            |side: &str, usual: f32| body(side).and_then(|text| length(text, EMU_PER_POINT)).unwrap_or(usual);
        shape.padding = Sides {
            top: inset("tIns", 3.6),
            right: inset("rIns", 7.2),
            bottom: inset("bIns", 3.6),
            left: inset("lIns", 7.2),
        };
        shape.vertical = align(body("anchor"));
        shape.picture = self.blip(own.at(&["blipFill"]).or(own.at(&["spPr", "blipFill"])), ties);

        let is_custom = layers.find(&["spPr", "custGeom"]).is_some();
        shape.outline = match layers.attribute(&["spPr", "prstGeom"], "prst").unwrap_or(if is_custom {
            ""
        } else {
            "rect"
        }) {
            "rect" | "roundRect" | "flowChartProcess" => Outline::Rectangle,
            "ellipse" => Outline::Ellipse,
            "line" | "straightConnector1" => Outline::Line,
            _ => {
                self.differences.insert(OTHER_SHAPES);
                // Its text may be white, and need a ground.
                if own.all("t").is_empty() {
                    return;
                }
                Outline::Rectangle
            }
        };
        let is_flipped = |axis: &str| matches!(transform(axis), Some("1" | "true"));
        if shape.outline == Outline::Line && is_flipped("flipH") != is_flipped("flipV") {
            (shape.y, shape.height) = (shape.y + shape.height, -shape.height);
        }
        let paint = |path: &[&str], reference: &str| {
            let stated = layers.0.iter().find_map(|layer| self.fill(layer.at(path)?));
            let of_style = own.at(&["style", reference]).filter(|style| style.attribute("idx") != Some("0"));
            stated.unwrap_or_else(|| self.color_in(of_style?))
        };
        shape.fill = paint(&["spPr"], "fillRef").filter(|_| shape.outline != Outline::Line);
        let width = emu(layers.find(&["spPr", "ln"]), "w").unwrap_or(0.75);
        shape.border = paint(&["spPr", "ln"], "lnRef").map(|color| Border { width, color, space: 0.0 });
    }

    /// What `holder` says about its fill, if anything: a colour, or that there is none. Of a gradient, the first counts.
    pub fn fill(&self, holder: Node) -> Option<Option<Color>> {
        let stated = holder.at(&["solidFill"]).or(holder.at(&["gradFill", "gsLst", "gs"]));
        stated.or(holder.at(&["noFill"])).map(|fill| self.color_in(fill))
    }

    pub fn color_in(&self, holder: Node) -> Option<Color> {
        let node = holder.first_element_child()?;
        let name = node.attribute("lastClr").or(node.attribute("val"))?;
        let base = self.colors.get(name).copied().or(color(name))?;
        let share = |name: &str| node.value(&[name])?.parse::<f32>().ok().map(|value| value / 100_000.0);
        let (scale, lift) =
            (share("lumMod").or(share("shade")).unwrap_or(1.0), share("lumOff").unwrap_or(0.0));
        // A translucent colour is shown as it looks on white paper.
        let strength =
            share("alpha").unwrap_or(1.0) * (1.0 - (1.0 - share("tint").unwrap_or(1.0)).max(0.0).sqrt());
        Some(on_white(base.map(|part| (f32::from(part) * scale + 255.0 * lift) as u8), strength))
    }

    pub fn blip(&mut self, fill: Option<Node>, ties: &[Relationship]) -> Option<Picture> {
        let cut = fill?.at(&["srcRect"]);
        let share = |side: &str| cut.and_then(|cut| length(cut.attribute(side)?, 100_000.0)).unwrap_or(0.0);
        let crop = Sides { top: share("t"), right: share("r"), bottom: share("b"), left: share("l") };
        Some(Picture { index: self.picture(fill?.at(&["blip"])?, ties)?, crop })
    }
}

pub(crate) const OTHER_SHAPES: &str =
    "shapes other than boxes, ellipses and lines are simplified or left out";

pub(crate) fn on_white(color: Color, strength: f32) -> Color {
    color.map(|part| (f32::from(part) * strength + 255.0 * (1.0 - strength)) as u8)
}
