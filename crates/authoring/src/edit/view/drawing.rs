//! The view of a slide, its notes, a chart's titles or SmartArt. All hold their text in the same way.

use documents::numbering::slide_label;
use ooxml::Element;

use super::{Cell, Paragraph, Piece, PieceKind, Row, Shape, Unit, table_units};
use crate::Node;

const TITLE_LEVEL: usize = 3;

/// The text in `parent`, without that of its copies for older programs.
pub(in crate::edit) fn drawing_units(parent: Node) -> Vec<Unit> {
    let mut units = Vec::new();
    // How far each level of a numbered list has counted.
    let mut counts: Vec<Option<u32>> = Vec::new();
    for node in parent.children() {
        match (
            node.name(),
            node.at(&["nvSpPr", "nvPr", "ph"]).and_then(|placeholder| placeholder.attribute("type")),
        ) {
            ("Fallback", _) | (_, Some("sldNum")) => {}
            (_, Some("title" | "ctrTitle")) => {
                units.extend(node.all("p").into_iter().map(|own| Unit::Paragraph(paragraph(own, true))))
            }
            ("p", _) => {
                let mut own = paragraph(node, false);
                if !own.is_empty() {
                    let (scheme, depth) = (node.at(&["pPr", "buAutoNum"]), own.shape.depth);
                    let start = scheme
                        .and_then(|scheme| scheme.attribute("startAt")?.parse::<u16>().ok())
                        .map_or(1, u32::from);
                    counts.resize(depth + 1, None);
                    counts[depth] = scheme.map(|_| counts[depth].map_or(start, |count| count + 1));
                    own.shape.label = scheme
                        .zip(counts[depth])
                        .map(|(scheme, count)| slide_label(scheme, count).trim_end().into());
                }
                units.push(Unit::Paragraph(own));
            }
            ("tbl", _) => units.extend(table_units(node.all("tr").into_iter().map(row).collect())),
            _ => units.extend(drawing_units(node)),
        }
    }
    units
}

fn row(node: Node) -> Row {
    let cell = |node| Some(Cell { node, units: drawing_units(node) });
    Row { node, cells: node.all("tc").into_iter().map(cell).collect() }
}

fn paragraph(node: Node, is_title: bool) -> Paragraph {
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
            pieces.push(Piece { text: text.into(), kind, node: own, run, is_computed: false });
        }
    }
    let depth = node.at(&["pPr"]).and_then(|format| format.attribute("lvl")?.parse::<u8>().ok()).unwrap_or(0);
    let shape = Shape {
        heading: is_title.then_some(TITLE_LEVEL),
        label: None,
        depth: if is_title { 0 } else { depth.into() },
    };
    Paragraph::new(node, shape, pieces)
}
