//! A table on a slide. Whichever style it names is shown as PowerPoint's usual one.

use ooxml::{Element, Relationship};

use super::Reader;
use super::text::Usual;
use crate::Node;
use crate::model::{Block, Border, Cell, Row, Sides, Table};
use crate::shapes::{emu, on_white};
use crate::values::align;

/// The ids of the two styles without any colour.
const PLAIN_STYLES: [&str; 2] =
    ["{2D5ABB26-0587-4C30-8999-92F81FD0307C}", "{5940675A-B579-460E-94D1-54222C63F5DA}"];

impl<'a> Reader<'a, '_> {
    pub(super) fn table(&mut self, node: Node<'a>, ties: &[Relationship]) -> Block {
        let is_set = |name: &str| {
            node.at(&["tblPr"]).is_some_and(|own| matches!(own.attribute(name), Some("1" | "true")))
        };
        let style = node
            .at(&["tblPr", "tableStyleId"])
            .and_then(|id| id.text())
            .filter(|id| !PLAIN_STYLES.contains(id));
        let accent = style.and(self.assets.colors.get("accent1").copied());
        let columns =
            node.all("gridCol").into_iter().map(|column| emu(Some(column), "w").unwrap_or(0.0)).collect();
        let mut table = Table { columns, ..Table::default() };
        for (number, row) in node.all("tr").into_iter().enumerate() {
            let is_head = number == 0 && is_set("firstRow") && accent.is_some();
            let is_band = is_set("bandRow") && (number % 2 == 1) == is_set("firstRow");
            let usual = Usual {
                lists: self.usual_text.into_iter().collect(),
                color: is_head.then_some([255; 3]),
                bold: is_head,
            };
            let ground = accent.map(|accent| {
                on_white(
                    accent,
                    if is_head {
                        1.0
                    } else if is_band {
                        0.28
                    } else {
                        0.12
                    },
                )
            });
            let mut cells = Vec::new();
            for (column, cell) in
                row.all("tc").into_iter().enumerate().filter(|(_, cell)| cell.attribute("hMerge").is_none())
            {
                let own = cell.at(&["tcPr"]);
                let margin = |side: &str, usual: f32| emu(own, side).unwrap_or(usual);
                let border = |side: &str| match own.and_then(|own| own.at(&[side])) {
                    Some(line) => Some(Border {
                        width: emu(Some(line), "w")?,
                        color: self.assets.fill(line)??,
                        space: 0.0,
                    }),
                    None => accent.map(|_| Border { width: 1.0, color: [255; 3], space: 0.0 }),
                };
                cells.push(Cell {
                    column,
                    span: cell
                        .attribute("gridSpan")
                        .and_then(|span| span.parse::<u8>().ok())
                        .map_or(1, usize::from),
                    padding: Sides {
                        top: margin("marT", 3.6),
                        right: margin("marR", 7.2),
                        bottom: margin("marB", 3.6),
                        left: margin("marL", 7.2),
                    },
                    borders: Sides {
                        top: border("lnT"),
                        right: border("lnR"),
                        bottom: border("lnB"),
                        left: border("lnL"),
                    },
                    fill: own.and_then(|own| self.assets.fill(own)).unwrap_or(ground),
                    vertical: align(own.and_then(|own| own.attribute("anchor"))),
                    blocks: cell
                        .at(&["txBody"])
                        .map(|body| self.text(body, &usual, ties))
                        .unwrap_or_default(),
                });
            }
            table.rows.push(Row {
                cells,
                least_height: emu(Some(row), "h").unwrap_or(0.0),
                is_header: false,
            });
        }
        Block::Table(table)
    }
}
