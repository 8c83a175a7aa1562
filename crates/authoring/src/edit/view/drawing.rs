//! The view of a slide, its notes, a chart's titles or SmartArt. All hold their text in the same way.

use ooxml::Element;

use super::{Cell, Paragraph, Piece, PieceKind, Row, Shape, Unit, table_units};
use crate::Node;

const TITLE_LEVEL: usize = 3;

/// The text in `parent`, without that of its copies for older programs.
pub(in crate::edit) fn drawing_units(parent: Node) -> Vec<Unit> {
    let mut units = Vec::new();
    for node in parent.children() {
        match (
            node.name(),
            node.at(&["nvSpPr", "nvPr", "ph"]).and_then(|placeholder| placeholder.attribute("type")),
        ) {
            ("Fallback", _) | (_, Some("sldNum")) => {}
            (_, Some("title" | "ctrTitle")) => {
                units.extend(node.all("p").into_iter().map(|own| paragraph(own, true)))
            }
            ("p", _) => units.push(paragraph(node, false)),
            ("tbl", _) => units.extend(table_units(node.all("tr").into_iter().map(row).collect())),
            _ => units.extend(drawing_units(node)),
        }
    }
    units
}

fn row(node: Node) -> Row {
    let cell = |node| {
        let cell = Cell { node, units: drawing_units(node) };
        Some(cell)
    };
    Row { node, cells: node.all("tc").into_iter().map(cell).collect() }
}

fn paragraph(node: Node, is_title: bool) -> Unit {
    let mut pieces = Vec::new();
    for run in node.children() {
        let (own, text, kind) = match (run.name(), run.at(&["t"])) {
            ("br", _) => (run, if is_title { " " } else { "\n" }.into(), PieceKind::Sign),
            ("r" | "fld", Some(own)) => {
                (own, own.text().unwrap_or_default().replace(['\n', '\r'], " "), PieceKind::Text)
            }
            _ => continue,
        };
        if !text.is_empty() {
            pieces.push(Piece { text, kind, node: own, run, is_computed: false });
        }
    }
    let depth = node.at(&["pPr"]).and_then(|format| format.attribute("lvl")?.parse::<u8>().ok()).unwrap_or(0);
    let shape = Shape {
        heading: is_title.then_some(TITLE_LEVEL),
        label: None,
        depth: if is_title { 0 } else { depth.into() },
    };
    Unit::Paragraph(Paragraph::new(node, shape, pieces))
}
