//! The values of Office's attributes, and the layers in which properties are looked up.

use ooxml::Element;

use crate::Node;
use crate::model::{Align, Border, Color, Sides};

/// No length on a page is longer, in points.
const LONGEST: f32 = 15_840.0;
const HIGHLIGHTS: &str = "yellow FFFF00 green 00FF00 cyan 00FFFF magenta FF00FF blue 0000FF red FF0000 \
    darkBlue 000080 darkCyan 008080 darkGreen 008000 darkMagenta 800080 darkRed 800000 darkYellow 808000 \
    darkGray 808080 lightGray C0C0C0 black 000000 white FFFFFF silver C0C0C0 gray 808080";

/// Elements that hold properties, such as a run, its style and the defaults, the strongest first.
#[derive(Clone, PartialEq)]
pub(crate) struct Layers<'a>(pub Vec<Node<'a>>);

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

pub(crate) fn is_on(flag: Node) -> bool {
    !matches!(flag.attribute("val"), Some("0" | "false" | "off"))
}

/// A length in points, from a number with a unit, or of which `per_point` make a point.
pub(crate) fn length(text: &str, per_point: f32) -> Option<f32> {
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

pub(crate) fn twips(text: &str) -> Option<f32> {
    length(text, 20.0)
}

/// From six hexadecimal digits, or a name.
pub(crate) fn color(text: &str) -> Option<Color> {
    let digits =
        HIGHLIGHTS.split_whitespace().skip_while(|name| *name != text).nth(1).filter(|next| next.len() == 6);
    let digits = digits.filter(|_| u32::from_str_radix(text, 16).is_err()).unwrap_or(text);
    let [_, red, green, blue] =
        u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6)?.to_be_bytes();
    Some([red, green, blue])
}

pub(crate) fn border(node: Node) -> Option<Border> {
    let number = |name: &str| node.attribute(name).and_then(|text| length(text, 1.0));
    (!matches!(node.attribute("val"), Some("nil" | "none"))).then(|| Border {
        width: (number("sz").unwrap_or(4.0) / 8.0).max(0.25),
        color: node.attribute("color").and_then(color).unwrap_or_default(),
        space: number("space").unwrap_or(0.0),
    })
}

/// A value for each side, from its name and the name that it has in the strict standard.
pub(crate) fn sides<T>(of: impl Fn(&str, &str) -> T) -> Sides<T> {
    Sides {
        top: of("top", "top"),
        right: of("right", "end"),
        bottom: of("bottom", "bottom"),
        left: of("left", "start"),
    }
}

pub(crate) fn align(name: Option<&str>) -> Align {
    match name {
        Some("center" | "ctr") => Align::Center,
        Some("right" | "r" | "end" | "bottom" | "b" | "outside" | "decimal") => Align::End,
        Some("both" | "just" | "distribute") => Align::Justify,
        _ => Align::Start,
    }
}
