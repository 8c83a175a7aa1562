//! Word's cascade: a property comes from the nearest layer that sets it.

use std::collections::HashMap;

use ooxml::Element;

use crate::Node;
use crate::assets::theme_font;
use crate::fonts::Typeface;
use crate::model::Style;
use crate::values::{Layers, color, length, twips};

#[derive(Default)]
pub(super) struct Styles<'a> {
    by_id: HashMap<&'a str, Node<'a>>,
    /// The style of what names none, by its type.
    usual: HashMap<&'a str, &'a str>,
    defaults: Vec<Node<'a>>,
    /// For each list, the elements that may hold its levels.
    lists: HashMap<&'a str, Vec<Node<'a>>>,
    theme: Option<Node<'a>>,
}

impl<'a> Styles<'a> {
    pub fn new(styles: Option<Node<'a>>, numbering: Option<Node<'a>>, theme: Option<Node<'a>>) -> Self {
        let mut all = Self { theme, ..Self::default() };
        for node in styles.iter().flat_map(Node::children) {
            if node.name() == "docDefaults" {
                all.defaults.extend(node.children());
            }
            let Some(id) = node.attribute("styleId") else { continue };
            all.by_id.insert(id, node);
            if matches!(node.attribute("default"), Some("1" | "true" | "on")) {
                all.usual.insert(node.attribute("type").unwrap_or_default(), id);
            }
        }
        let nodes = || numbering.iter().flat_map(Node::children);
        let families: HashMap<_, _> =
            nodes().filter_map(|node| Some((node.attribute("abstractNumId")?, node))).collect();
        for list in nodes() {
            let family = list.value(&["abstractNumId"]).and_then(|id| families.get(id)).copied();
            all.lists
                .insert(list.attribute("numId").unwrap_or_default(), list.children().chain(family).collect());
        }
        all
    }

    /// A style and those that it is based on.
    pub fn chain(&self, id: Option<&str>, kind: &str) -> Vec<Node<'a>> {
        let first = id.and_then(|id| self.by_id.get(id)).or_else(|| self.by_id.get(self.usual.get(kind)?));
        // Styles may be based on each other in a circle.
        let based_on = |style: &Node<'a>| self.by_id.get(style.value(&["basedOn"])?).copied();
        std::iter::successors(first.copied(), based_on).take(20).collect()
    }

    /// The layers below a paragraph's own properties.
    pub fn below_paragraph(&self, paragraph: Node<'a>, table_layers: &[Node<'a>]) -> Vec<Node<'a>> {
        [&self.chain(paragraph.value(&["pPr", "pStyle"]), "paragraph"), table_layers, &self.defaults].concat()
    }

    pub fn list_level(&self, list: &str, depth: usize) -> Option<Node<'a>> {
        let mut levels = self.lists.get(list)?.iter().flat_map(Node::children);
        levels.find(|level| level.name() == "lvl" && level.attribute("ilvl") == Some(&depth.to_string()))
    }

    /// The properties of the frame that a paragraph stands in. Those with equal ones share a frame.
    pub fn frame(&self, paragraph: Node<'a>) -> Option<Frame<'a>> {
        let layers =
            self.chain(paragraph.value(&["pPr", "pStyle"]), "paragraph").into_iter().rev().chain([paragraph]);
        let frames = layers.filter_map(|layer| layer.at(&["pPr", "framePr"]));
        let frame: Frame =
            frames.flat_map(|frame| frame.attributes()).map(|own| (own.name(), own.value())).collect();
        (!frame.is_empty() && paragraph.name() == "p" && !frame.contains_key("dropCap")).then_some(frame)
    }

    /// The style of the run, or of the paragraph's mark, whose properties are in `holder`.
    pub fn of_run(&self, holder: Option<Node<'a>>, below: &[Node<'a>]) -> (Style, Layers<'a>) {
        let own = self.chain(holder.and_then(|holder| holder.value(&["rPr", "rStyle"])), "character");
        // In a table of contents, Word does not show links as such.
        let is_entry = below
            .first()
            .and_then(|style| style.value(&["name"]))
            .is_some_and(|name| name.starts_with("toc "));
        let own = own.into_iter().filter(|style| !is_entry || style.value(&["name"]) != Some("Hyperlink"));
        let layers = Layers(holder.into_iter().chain(own).chain(below.iter().copied()).collect());
        let family = layers.0.iter().find_map(|layer| {
            let fonts = layer.at(&["rPr", "rFonts"])?;
            fonts
                .attribute("asciiTheme")
                .and_then(|name| theme_font(self.theme, name.starts_with("major")))
                .or(fonts.attribute("ascii"))
        });
        let (bold, italic) = (layers.is_on(&["rPr", "b"]), layers.is_on(&["rPr", "i"]));
        let half_points = |name: &str| layers.value(&["rPr", name]).and_then(|text| length(text, 2.0));
        let size = half_points("sz").unwrap_or(10.0).max(1.0);
        let (scale, rise) = match layers.value(&["rPr", "vertAlign"]) {
            Some("superscript") => (0.65, 0.35),
            Some("subscript") => (0.65, -0.12),
            _ => (1.0, 0.0),
        };
        // Text without a colour of its own is white on a dark ground.
        let ground = layers.fill("rPr").or(layers.fill("pPr")).or(layers.fill("tcPr"));
        let is_dark = ground.is_some_and(|ground| ground.map(u32::from).iter().sum::<u32>() < 230);
        let style = Style {
            typeface: Typeface { family: family.unwrap_or("Times New Roman").into(), bold, italic },
            size: size * scale,
            color: layers.value(&["rPr", "color"]).and_then(color).unwrap_or(if is_dark {
                [255; 3]
            } else {
                [0; 3]
            }),
            fill: layers.value(&["rPr", "highlight"]).and_then(color).or(layers.fill("rPr")),
            is_underlined: layers.value(&["rPr", "u"]).is_some_and(|kind| kind != "none"),
            is_struck: layers.is_on(&["rPr", "strike"]) || layers.is_on(&["rPr", "dstrike"]),
            rise: size * rise + half_points("position").unwrap_or(0.0),
            letter_spacing: layers.value(&["rPr", "spacing"]).and_then(twips).unwrap_or(0.0),
            link: None,
        };
        (style, layers)
    }
}

/// The attributes that place a frame or a floating table.
pub(super) type Frame<'a> = HashMap<&'a str, &'a str>;
