//! Drawings as Word wrote them until 2007. Many letterheads are that old.

use std::collections::HashMap;

use ooxml::Element;

use super::drawing::{Graphic, origin};
use super::{Place, Reader};
use crate::Node;
use crate::model::{Border, Color, Drawing, Float, Outline, Picture, Position, Shape, Sides};
use crate::shapes::{OTHER_SHAPES, Transform};
use crate::values::{align, color, length};

const SHAPES: [&str; 7] = ["shape", "rect", "roundrect", "oval", "line", "group", "image"];

fn style_of<'a>(node: Node<'a>) -> HashMap<&'a str, &'a str> {
    let rules = node.attribute("style").unwrap_or_default().split(';');
    rules.filter_map(|rule| rule.split_once(':')).map(|(name, value)| (name.trim(), value.trim())).collect()
}

fn pair(node: Node, name: &str) -> [f32; 2] {
    let mut numbers =
        node.attribute(name).unwrap_or_default().split(',').map(|text| length(text, 1.0).unwrap_or(0.0));
    [numbers.next().unwrap_or(0.0), numbers.next().unwrap_or(0.0)]
}

/// Its x, y, width and height.
fn area(node: Node) -> [f32; 4] {
    if node.name() == "line" {
        let ([x, y], [to_x, to_y]) = (pair(node, "from"), pair(node, "to"));
        return [x, y, to_x - x, to_y - y];
    }
    let style = style_of(node);
    let get = |name: &str| style.get(name).and_then(|text| length(text, 1.0)).unwrap_or(0.0);
    [get("margin-left") + get("left"), get("margin-top") + get("top"), get("width"), get("height")]
}

/// The colour of a fill or a stroke, unless `switch` turns that off.
fn paint(node: Node, switch: &str, name: &str, usual: Color) -> Option<Color> {
    let text = node.attribute(name).unwrap_or_default().split(' ').next().unwrap_or_default();
    let digits = match text.strip_prefix('#') {
        Some(short) if short.len() == 3 => short.chars().flat_map(|digit| [digit; 2]).collect(),
        digits => digits.unwrap_or(text).to_owned(),
    };
    (!matches!(node.attribute(switch), Some("f" | "false"))).then(|| color(&digits).unwrap_or(usual))
}

impl<'a> Reader<'a, '_> {
    pub(super) fn vml(&mut self, holder: Node<'a>, place: &Place<'a>) -> Option<Graphic> {
        let node = holder.children().find(|child| SHAPES.contains(&child.name()))?;
        let (style, [x, y, mut width, height]) = (style_of(node), area(node));
        if node.attribute("hr").is_some() {
            width = place.width;
        }
        let mut drawing = Drawing { width, height, shapes: Vec::new() };
        self.vml_shapes(node, Transform::NONE.shape([0.0, 0.0, width, height]), place, &mut drawing.shapes);
        if style.get("position") != Some(&"absolute") {
            return Some(Graphic::InLine(drawing));
        }
        let position = |axis: &str, offset: f32| {
            let aligned = style
                .get(format!("mso-position-{axis}").as_str())
                .copied()
                .filter(|name| *name != "absolute");
            Position {
                origin: origin(style.get(format!("mso-position-{axis}-relative").as_str()).copied()),
                align: align(aligned),
                offset: if aligned.is_some() { 0.0 } else { offset },
            }
        };
        Some(Graphic::Floating(Box::new(Float {
            drawing,
            x: position("horizontal", x),
            y: position("vertical", y),
            order: style.get("z-index").and_then(|order| order.parse().ok()).unwrap_or(0),
            is_behind: style.get("z-index").is_some_and(|depth| depth.starts_with('-')),
            pushes_text: node
                .at(&["wrap"])
                .and_then(|wrap| wrap.attribute("type"))
                .is_some_and(|kind| kind != "none"),
        })))
    }

    fn vml_shapes(&mut self, node: Node<'a>, mut shape: Shape, place: &Place<'a>, shapes: &mut Vec<Shape>) {
        if node.name() == "group" {
            let ([x, y], [width, height]) = (pair(node, "coordorigin"), pair(node, "coordsize"));
            let within = Transform::within(&shape, [x, y, width, height]);
            for member in node.children().filter(|child| SHAPES.contains(&child.name())) {
                self.vml_shapes(member, within.shape(area(member)), place, shapes);
            }
            return;
        }
        let kind = node.attribute("type").unwrap_or_default();
        let outline = match node.name() {
            "oval" => Some(Outline::Ellipse),
            "rect" | "roundrect" => Some(Outline::Rectangle),
            _ if node.name() == "line" || kind.ends_with("_t32") => Some(Outline::Line),
            _ => kind.ends_with("_t202").then_some(Outline::Rectangle),
        };
        if let Some(picture) = node.at(&["imagedata"]) {
            shape.picture = self
                .assets
                .picture(picture, place.ties)
                .map(|index| Picture { index, crop: Sides::default() });
        } else if let Some(outline) = outline {
            let width =
                node.attribute("strokeweight").and_then(|text| length(text, 12_700.0)).unwrap_or(0.75);
            shape.fill = paint(node, "filled", "fillcolor", [255; 3]).filter(|_| outline != Outline::Line);
            shape.outline = outline;
            shape.border = paint(node, "stroked", "strokecolor", [0; 3]).map(|color| Border {
                width,
                color,
                space: 0.0,
            });
        } else if node.at(&["textpath"]).is_some() {
            self.assets.differences.insert("watermarks and WordArt are left out");
        } else {
            self.assets.differences.insert(OTHER_SHAPES);
        }
        if let Some(text) = node.at(&["textbox", "txbxContent"]) {
            let insets: Vec<&str> =
                text.parent().and_then(|all| all.attribute("inset")).unwrap_or_default().split(',').collect();
            let inset = |index: usize, usual: f32| {
                insets.get(index).and_then(|text| length(text, 1.0)).unwrap_or(usual)
            };
            shape.padding = Sides {
                left: inset(0, 7.2),
                top: inset(1, 3.6),
                right: inset(2, 7.2),
                bottom: inset(3, 3.6),
            };
            shape.blocks = self.text_box(text, shape.width, place);
        }
        shapes.push(shape);
    }
}
