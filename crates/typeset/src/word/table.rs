//! Tables, with the parts of their style that depend on a cell's place.

use ooxml::Element;

use super::styles::Frame;
use super::{Place, Reader, drawing};
use crate::Node;
use crate::model::{Block, Border, Cell, Row, Table};
use crate::values::{Layers, align, border, is_on, sides, twips};

/// Word allows no more.
const MOST_COLUMNS: usize = 63;

impl<'a> Reader<'a, '_> {
    pub(super) fn table(&mut self, node: Node<'a>, place: &Place<'a>) -> Block {
        let styles = self.styles.chain(node.value(&["tblPr", "tblStyle"]), "table");
        let layers = Layers([&[node], &styles[..]].concat());
        let rows: Vec<Node> =
            node.all("tr").into_iter().filter(|row| row.at(&["trPr", "del"]).is_none()).collect();
        let grid: Vec<Vec<(usize, usize, Node)>> = rows.iter().map(|row| cells_of(*row)).collect();
        let count = grid
            .iter()
            .filter_map(|cells| cells.last())
            .map(|(column, span, _)| column + span)
            .max()
            .unwrap_or(0);
        let mut table = Table {
            columns: columns(node, count, place.width),
            indent: layers.attribute(&["tblPr", "tblInd"], "w").and_then(twips).unwrap_or(0.0),
            align: align(layers.value(&["tblPr", "jc"])),
            rows: Vec::new(),
        };
        let continues = |row: usize, column: usize| {
            let cell = grid.get(row).and_then(|cells| cells.iter().find(|cell| cell.0 == column));
            cell.and_then(|cell| cell.2.at(&["tcPr", "vMerge"]))
                .is_some_and(|merge| merge.attribute("val") != Some("restart"))
        };
        for (number, (row, cells)) in rows.iter().zip(&grid).enumerate() {
            let mut set = Row {
                cells: Vec::new(),
                least_height: row.value(&["trPr", "trHeight"]).and_then(twips).unwrap_or(0.0),
                is_header: row.at(&["trPr", "tblHeader"]).is_some_and(is_on),
            };
            for &(column, span, cell) in cells {
                let edges = [number == 0, column + span == count, number + 1 == rows.len(), column == 0];
                let mut own = by_place(node, &styles, number, edges);
                own.extend(&styles);
                let cell_layers = Layers([&[cell], &own[..]].concat());
                let mut borders =
                    sides(|side, strict| cell_border(&cell_layers, &layers, [side, strict], edges));
                if continues(number, column) {
                    borders.top = None;
                }
                if continues(number + 1, column) {
                    borders.bottom = None;
                }
                let padding = sides(|side, strict| {
                    let of = |name| {
                        cell_layers.find(&["tcPr", "tcMar", name]).or(layers.find(&[
                            "tblPr",
                            "tblCellMar",
                            name,
                        ]))
                    };
                    let usual = if side == strict { 0.0 } else { 5.4 };
                    of(side).or(of(strict)).and_then(|margin| twips(margin.attribute("w")?)).unwrap_or(usual)
                });
                let width =
                    table.columns.iter().skip(column).take(span).sum::<f32>() - padding.left - padding.right;
                let blocks =
                    self.blocks(cell, &Place { cell: cell_layers.0.clone(), width, ..place.clone() });
                let (fill, vertical) =
                    (cell_layers.fill("tcPr"), align(cell_layers.value(&["tcPr", "vAlign"])));
                let column =
                    if layers.is_on(&["tblPr", "bidiVisual"]) { count - column - span } else { column };
                set.cells.push(Cell {
                    column,
                    span,
                    blocks,
                    padding,
                    borders,
                    fill: fill.or(layers.fill("tblPr")),
                    vertical,
                });
            }
            table.rows.push(set);
        }
        if layers.is_on(&["tblPr", "bidiVisual"]) {
            table.columns.reverse();
        }
        // A float can neither go on over pages, nor place floats of its own on the page.
        let floating =
            node.at(&["tblPr", "tblpPr"]).filter(|_| rows.len() <= 12 && node.all("anchor").is_empty());
        let Some(at) = floating.filter(|at| at.attribute("vertAnchor") != Some("text")) else {
            return Block::Table(table);
        };
        let names = [
            ("x", "tblpX"),
            ("y", "tblpY"),
            ("xAlign", "tblpXSpec"),
            ("yAlign", "tblpYSpec"),
            ("hAnchor", "horzAnchor"),
            ("vAnchor", "vertAnchor"),
        ];
        let mut frame: Frame =
            names.into_iter().filter_map(|(name, own)| Some((name, at.attribute(own)?))).collect();
        frame.entry("vAnchor").or_insert("margin");
        let width = table.columns.iter().sum();
        drawing::framed(vec![Block::Table(table)], &frame, width)
    }
}

/// The first column of each cell, and how many it spans.
fn cells_of(row: Node) -> Vec<(usize, usize, Node)> {
    let number =
        |text: Option<&str>| text.and_then(|text| text.parse::<usize>().ok()).map(|n| n.min(MOST_COLUMNS));
    let mut column = number(row.value(&["trPr", "gridBefore"])).unwrap_or(0);
    let mut cells = Vec::new();
    for cell in row.all("tc") {
        let span = number(cell.value(&["tcPr", "gridSpan"])).unwrap_or(1).max(1);
        cells.push((column, span, cell));
        column += span;
    }
    cells
}

fn columns(table: Node, count: usize, room: f32) -> Vec<f32> {
    let grid = table.at(&["tblGrid"]).into_iter().flat_map(|grid| grid.children());
    let mut widths: Vec<f32> = grid.filter_map(|column| twips(column.attribute("w")?)).take(count).collect();
    let total: f32 = widths.iter().sum();
    if widths.len() < count || total < 6.0 * count as f32 {
        return vec![room / count as f32; count];
    }
    // What runs off the page would be lost on paper.
    if total > room + 72.0 {
        widths.iter_mut().for_each(|width| *width *= room / total);
    }
    widths
}

/// The parts of a table's style for a cell in this `row` and at these `edges`: top, right, bottom and left.
fn by_place<'a>(table: Node<'a>, styles: &[Node<'a>], row: usize, edges: [bool; 4]) -> Vec<Node<'a>> {
    let bits = table.value(&["tblPr", "tblLook"]).and_then(|bits| u32::from_str_radix(bits, 16).ok());
    let is_set =
        |name: &str, bit: u32| match table.at(&["tblPr", "tblLook"]).and_then(|look| look.attribute(name)) {
            Some(flag) => matches!(flag, "1" | "true"),
            None => bits.unwrap_or(0x4a0) & bit != 0,
        };
    let has_head = is_set("firstRow", 0x20);
    let band = if (row + usize::from(has_head)).is_multiple_of(2) { "band1Horz" } else { "band2Horz" };
    let kinds = [
        ("firstRow", edges[0] && has_head),
        ("lastRow", edges[2] && is_set("lastRow", 0x40)),
        ("firstCol", edges[3] && is_set("firstColumn", 0x80)),
        ("lastCol", edges[1] && is_set("lastColumn", 0x100)),
        (band, !(is_set("noHBand", 0x200) || edges[0] && has_head)),
    ];
    let mut parts = Vec::new();
    for (kind, _) in kinds.into_iter().filter(|(_, applies)| *applies) {
        parts.extend(
            styles.iter().flat_map(Node::children).filter(|part| part.attribute("type") == Some(kind)),
        );
    }
    parts
}

fn cell_border(cell: &Layers, table: &Layers, names: [&str; 2], edges: [bool; 4]) -> Option<Border> {
    let side = ["top", "right", "bottom", "left"].iter().position(|side| *side == names[0])?;
    let inside = if side.is_multiple_of(2) { "insideH" } else { "insideV" };
    let of_table = if edges[side] { names } else { [inside; 2] };
    let own = names.iter().find_map(|name| cell.find(&["tcPr", "tcBorders", name]));
    border(own.or_else(|| of_table.iter().find_map(|name| table.find(&["tblPr", "tblBorders", name])))?)
}
