//! How a workbook's cells look.

use std::collections::HashMap;

use documents::numbers::Format;
use ooxml::Element;

use crate::Node;
use crate::assets::Assets;
use crate::fonts::Typeface;
use crate::model::{Align, Border, Color, Sides, Style};
use crate::shapes::on_white;
use crate::values::{align, color, is_on, length, sides};

/// The theme's colours in the order in which cells number them.
const THEME: [&str; 10] =
    ["lt1", "dk1", "lt2", "dk2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6"];
/// The colours that older workbooks have by number, from 8 on. The first eight are also 0 to 7.
const PALETTE: &str = "000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 800000 008000 000080 808000 \
    800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF 000080 FF00FF FFFF00 \
    00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 3366FF 33CCCC \
    99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333";

pub(super) struct Look {
    pub text: Style,
    pub format: Format,
    pub fill: Option<Color>,
    pub borders: Sides<Option<Border>>,
    /// Without one, text stands at the left and a number at the right.
    pub align: Option<Align>,
    pub vertical: Align,
    pub indent: f32,
    pub wraps: bool,
}

impl Default for Look {
    fn default() -> Self {
        let typeface = Typeface { family: "Calibri".into(), ..Typeface::default() };
        Self {
            text: Style { typeface, size: 11.0, ..Style::default() },
            format: Format::default(),
            fill: None,
            borders: Sides::default(),
            align: None,
            vertical: Align::End,
            indent: 0.0,
            wraps: false,
        }
    }
}

fn number(node: Node, attribute: &str) -> Option<usize> {
    node.attribute(attribute)?.parse().ok()
}

/// A look for each of the `cellXfs` in the part of styles.
pub(super) fn read(root: Node, assets: &Assets, from_1904: bool) -> Vec<Look> {
    let list = |name: &str, item: &str| root.at(&[name]).map(|list| list.all(item)).unwrap_or_default();
    let codes: HashMap<Option<usize>, Option<&str>> = list("numFmts", "numFmt")
        .into_iter()
        .map(|format| (number(format, "numFmtId"), format.attribute("formatCode")))
        .collect();
    let (fonts, fills, borders) = (list("fonts", "font"), list("fills", "fill"), list("borders", "border"));
    let palette = list("colors", "rgbColor");
    let color = |node: Option<Node>| color_of(node?, &palette, assets);
    let look = |style: Node| {
        let [font, fill, border] = [(&fonts, "fontId"), (&fills, "fillId"), (&borders, "borderId")]
            .map(|(list, id)| list.get(number(style, id).unwrap_or(0)).copied());
        let (of_font, usual) = (|name: &str| font?.at(&[name]), Look::default().text);
        let is_set = |name: &str| of_font(name).is_some_and(is_on);
        let stated = |name: &str| style.at(&["alignment"])?.attribute(name);
        let edge = |name: &str, strict: &str| {
            let edge = border?.at(&[name]).or(border?.at(&[strict]))?;
            let width = match edge.attribute("style").filter(|kind| *kind != "none")? {
                "thick" | "double" => 2.25,
                kind if kind.starts_with("medium") => 1.5,
                _ => 0.75,
            };
            Some(Border { width, color: color(edge.at(&["color"])).unwrap_or_default(), space: 0.0 })
        };
        let solid = fill.and_then(|fill| fill.at(&["patternFill"]));
        let solid = solid.filter(|fill| fill.attribute("patternType") == Some("solid"));
        let id = number(style, "numFmtId");
        Look {
            text: Style {
                typeface: Typeface {
                    family: font
                        .and_then(|font| font.value(&["name"]))
                        .unwrap_or(&usual.typeface.family)
                        .into(),
                    bold: is_set("b"),
                    italic: is_set("i"),
                },
                size: font.and_then(|font| length(font.value(&["sz"])?, 1.0)).unwrap_or(usual.size).max(1.0),
                color: color(of_font("color")).unwrap_or_default(),
                is_underlined: of_font("u").is_some_and(|line| line.attribute("val") != Some("none")),
                is_struck: is_set("strike"),
                ..Style::default()
            },
            format: Format::numbered(id.unwrap_or(0) as u32, codes.get(&id).copied().flatten(), from_1904),
            fill: color(solid.and_then(|fill| fill.at(&["fgColor"]))),
            borders: sides(edge),
            align: stated("horizontal").filter(|name| *name != "general").map(|name| align(Some(name))),
            vertical: align(stated("vertical").or(Some("bottom"))),
            indent: stated("indent").and_then(|steps| length(steps, 1.0 / 7.0)).unwrap_or(0.0),
            wraps: matches!(stated("wrapText"), Some("1" | "true")),
        }
    };
    list("cellXfs", "xf").into_iter().map(look).collect()
}

fn color_of(node: Node, palette: &[Node], assets: &Assets) -> Option<Color> {
    let with_alpha =
        |node: Node| node.attribute("rgb").and_then(|rgb| color(rgb.get(rgb.len().checked_sub(6)?..)?));
    let base = match (number(node, "theme"), number(node, "indexed")) {
        (Some(slot), _) => *assets.colors.get(*THEME.get(slot)?)?,
        (_, Some(index)) if let Some(own) = palette.get(index) => with_alpha(*own)?,
        (_, Some(index)) => color(PALETTE.split_whitespace().nth(index.checked_sub(8).unwrap_or(index))?)?,
        _ => with_alpha(node)?,
    };
    Some(match node.attribute("tint").and_then(|tint| length(tint, 1.0)).unwrap_or(0.0) {
        darker @ ..0.0 => base.map(|part| (f32::from(part) * (1.0 + darker)) as u8),
        lighter => on_white(base, 1.0 - lighter),
    })
}
