//! Word's cascade: a property comes from the nearest layer that sets it.

use std::collections::HashMap;

use ooxml::Element;

use super::Node;
use crate::fonts::Typeface;
use crate::model::{Align, Border, Color, Sides, Style};

/// No length on a page is longer, in points.
const LONGEST: f32 = 15_840.0;
const HIGHLIGHTS: &str = "yellow FFFF00 green 00FF00 cyan 00FFFF magenta FF00FF blue 0000FF red FF0000 \
    darkBlue 000080 darkCyan 008080 darkGreen 008000 darkMagenta 800080 darkRed 800000 darkYellow 808000 \
    darkGray 808080 lightGray C0C0C0 black 000000 white FFFFFF silver C0C0C0 gray 808080";

/// Elements that hold properties, such as a run, its style and the defaults, the strongest first.
#[derive(Clone, PartialEq)]
pub(super) struct Layers<'a>(pub Vec<Node<'a>>);

impl<'a> Layers<'a> {
    pub fn find(&self, path: &[&str]) -> Option<Node<'a>> {
        self.0.iter().find_map(|layer| layer.at(path))
    }

    pub fn attribute(&self, path: &[&str], name: &str) -> Option<&'a str> {
        self.0.iter().find_map(|layer| layer.at(path)?.attribute(name))
    }

    pub fn value(&self, path: &[&str]) -> Option<&'a str> {
        self.attribute(path, "val")
    }

    pub fn is_on(&self, path: &[&str]) -> bool {
        self.find(path).is_some_and(is_on)
    }

    pub fn fill(&self, holder: &str) -> Option<Color> {
        let shading = self.find(&[holder, "shd"])?;
        let [ground, ink] = ["fill", "color"].map(|name| shading.attribute(name).and_then(color));
        // A pattern of dots is shown as the colour that it gives from afar.
        let share = match shading.attribute("val") {
            Some("solid") => 1.0,
            pattern => pattern.and_then(|name| length(name.strip_prefix("pct")?, 100.0)).unwrap_or(0.0),
        };
        let (paper, ink) = (ground.unwrap_or([255; 3]), ink.unwrap_or_default());
        let mixed = [0, 1, 2]
            .map(|part| (f32::from(paper[part]) * (1.0 - share) + f32::from(ink[part]) * share) as u8);
        (ground.is_some() || share > 0.0).then_some(mixed)
    }
}

pub(super) fn is_on(flag: Node) -> bool {
    !matches!(flag.attribute("val"), Some("0" | "false" | "off"))
}

/// A length in points, from a number with a unit, or of which `per_point` make a point.
pub(super) fn length(text: &str, per_point: f32) -> Option<f32> {
    let (number, unit) = text.trim().split_at(text.trim().trim_end_matches(char::is_alphabetic).len());
    let unit = match unit {
        "pt" => 1.0,
        "in" => 72.0,
        "cm" => 72.0 / 2.54,
        "mm" => 7.2 / 2.54,
        "px" => 0.75,
        _ => 1.0 / per_point,
    };
    number
        .parse::<f32>()
        .ok()
        .filter(|number| number.is_finite())
        .map(|number| (number * unit).clamp(-LONGEST, LONGEST))
}

pub(super) fn twips(text: &str) -> Option<f32> {
    length(text, 20.0)
}

/// From six hexadecimal digits, or a name.
pub(super) fn color(text: &str) -> Option<Color> {
    let digits =
        HIGHLIGHTS.split_whitespace().skip_while(|name| *name != text).nth(1).filter(|next| next.len() == 6);
    let digits = digits.filter(|_| u32::from_str_radix(text, 16).is_err()).unwrap_or(text);
    let [_, red, green, blue] =
        u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6)?.to_be_bytes();
    Some([red, green, blue])
}

pub(super) fn border(node: Node) -> Option<Border> {
    let number = |name: &str| node.attribute(name).and_then(|text| length(text, 1.0));
    (!matches!(node.attribute("val"), Some("nil" | "none"))).then(|| Border {
        width: (number("sz").unwrap_or(4.0) / 8.0).max(0.25),
        color: node.attribute("color").and_then(color).unwrap_or_default(),
        space: number("space").unwrap_or(0.0),
    })
}

/// A value for each side, from its name and the name that it has in the strict standard.
pub(super) fn sides<T>(of: impl Fn(&str, &str) -> T) -> Sides<T> {
    Sides {
        top: of("top", "top"),
        right: of("right", "end"),
        bottom: of("bottom", "bottom"),
        left: of("left", "start"),
    }
}

pub(super) fn align(name: Option<&str>) -> Align {
    match name {
        Some("center" | "ctr") => Align::Center,
        Some("right" | "end" | "bottom" | "b" | "outside" | "decimal") => Align::End,
        Some("both" | "distribute") => Align::Justify,
        _ => Align::Start,
    }
}

#[derive(Default)]
pub(super) struct Styles<'a> {
    by_id: HashMap<&'a str, Node<'a>>,
    /// The style of what names none, by its type.
    usual: HashMap<&'a str, &'a str>,
    defaults: Vec<Node<'a>>,
    /// For each list, the elements that may hold its levels.
    lists: HashMap<&'a str, Vec<Node<'a>>>,
    pub theme: Option<Node<'a>>,
}

impl<'a> Styles<'a> {
    pub fn new(styles: Option<Node<'a>>, numbering: Option<Node<'a>>, theme: Option<Node<'a>>) -> Self {
        let mut all = Self { theme: theme.and_then(|theme| theme.at(&["themeElements"])), ..Self::default() };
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
            fonts.attribute("asciiTheme").and_then(|name| self.theme_font(name)).or(fonts.attribute("ascii"))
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

    fn theme_font(&self, name: &str) -> Option<&'a str> {
        let kind = if name.starts_with("major") { "majorFont" } else { "minorFont" };
        self.theme?.at(&["fontScheme", kind, "latin"])?.attribute("typeface")
    }
}

/// The attributes that place a frame or a floating table.
pub(super) type Frame<'a> = HashMap<&'a str, &'a str>;
