//! Which cells of a sheet are shown, and where each lies.

use ooxml::Element;
use workbook::{Address, Area, CellView, SheetView, Value};

use super::styles::Look;
use crate::Node;
use crate::shapes::{EMU_PER_POINT, emu};
use crate::values::length;

/// More would be too small to read in a picture.
pub(super) const MOST_ROWS: u32 = 80;
pub(super) const MOST_COLUMNS: u32 = 26;
/// The points for each character of a column's width: a digit of the usual font.
pub(super) const CHARACTER: f32 = 5.7;
/// The room for the rows' numbers, and for the columns' letters.
pub(super) const HEADINGS: [f32; 2] = [36.0, 15.0];
pub(super) const LINE: f32 = 1.35;

pub(super) struct Grid {
    pub area: Area,
    /// Where each column starts, and the last one ends. Then the same for the rows.
    edges: [Vec<f32>; 2],
}

impl Grid {
    /// From the `corner` on, as far as the limits allow.
    pub fn new<'l>(
        sheet: &SheetView,
        frame: Node,
        corner: Address,
        look: impl Fn(&CellView) -> &'l Look,
    ) -> Self {
        let (top, left) = (corner.row, corner.column);
        let area = Area { top, left, bottom: top + MOST_ROWS - 1, right: left + MOST_COLUMNS - 1 };
        let number = |node: Option<Node>, name: &str| length(node?.attribute(name)?, 1.0);
        let (usual, columns) = (frame.at(&["sheetFormatPr"]), frame.all("col"));
        let width = |column: u32| {
            let stated =
                |entry: &Node, name: &str| entry.attribute(name).and_then(|own| own.parse::<u32>().ok());
            let entry =
                columns.iter().find(|own| (stated(own, "min")..=stated(own, "max")).contains(&Some(column)));
            match entry.and_then(|entry| entry.attribute("hidden")) {
                Some("1" | "true") => 0.0,
                _ => {
                    CHARACTER
                        * number(entry.copied(), "width").or(number(usual, "defaultColWidth")).unwrap_or(9.14)
                }
            }
        };
        let widths: Vec<f32> = (area.left..=area.right).map(width).collect();
        // Excel fits a row that states no height to its text.
        let needed = |cell: CellView| {
            let (look, room) = (look(&cell), widths[(cell.address.column - left) as usize].max(CHARACTER));
            let lines_of =
                |line: &str| (line.chars().count() as f32 * look.text.size / 2.0 / room).ceil().max(1.0);
            let lines: f32 = match &cell.value {
                Value::Text(text) if look.wraps => text.lines().map(lines_of).sum(),
                _ => 1.0,
            };
            (lines * look.text.size * LINE).min(409.0)
        };
        let height = |row: u32| {
            let cells = sheet.cells(Area { top: row, bottom: row, ..area });
            let least = number(usual, "defaultRowHeight").unwrap_or(15.0);
            sheet.row_height(row).unwrap_or_else(|| cells.map(needed).fold(least, f32::max))
        };
        let heights: Vec<f32> = (area.top..=area.bottom).map(height).collect();
        let edges = |start: f32, sizes: &[f32]| {
            let mut edges = vec![start];
            sizes.iter().for_each(|size| edges.push(edges[edges.len() - 1] + size.clamp(0.0, 1500.0)));
            edges
        };
        Self { area, edges: [edges(HEADINGS[0], &widths), edges(HEADINGS[1], &heights)] }
    }

    /// Where a column starts, or on `axis` 1 a row. One that is not shown lies at the nearer edge.
    fn edge(&self, axis: usize, number: u32) -> f32 {
        let (edges, first) = (&self.edges[axis], [self.area.left, self.area.top][axis]);
        edges[(number.saturating_sub(first) as usize).min(edges.len() - 1)]
    }

    /// The x, y, width and height of these cells.
    pub fn place(&self, cells: Area) -> [f32; 4] {
        let (x, y) = (self.edge(0, cells.left), self.edge(1, cells.top));
        [x, y, self.edge(0, cells.right + 1) - x, self.edge(1, cells.bottom + 1) - y]
    }

    /// The place of a chart or a picture, if its corner is shown.
    pub fn anchored(&self, anchor: Node) -> Option<[f32; 4]> {
        let corner = |name: &str| {
            let text = |part: &str| anchor.at(&[name, part])?.text();
            let number = |part: &str| text(part)?.trim().parse::<u32>().ok()?.checked_add(1);
            let offset = |part: &str| text(part).and_then(|own| length(own, EMU_PER_POINT)).unwrap_or(0.0);
            let cell = Address { row: number("row")?, column: number("col")? };
            Some((
                cell,
                self.edge(0, cell.column) + offset("colOff"),
                self.edge(1, cell.row) + offset("rowOff"),
            ))
        };
        let (_, x, y) = corner("from").filter(|(cell, ..)| self.area.contains(*cell))?;
        let size = |name: &str| emu(anchor.at(&["ext"]), name);
        let (width, height) =
            corner("to").map(|(_, right, bottom)| (right - x, bottom - y)).or(size("cx").zip(size("cy")))?;
        Some([x, y, width, height])
    }

    /// Leaves out the columns and rows that start beyond this point.
    pub fn end_at(&mut self, [x, y]: [f32; 2]) {
        for (edges, end) in self.edges.iter_mut().zip([x, y]) {
            edges.truncate(edges.partition_point(|edge| *edge <= end).max(1) + 1);
        }
        self.area.right = self.area.left + self.edges[0].len() as u32 - 2;
        self.area.bottom = self.area.top + self.edges[1].len() as u32 - 2;
    }
}
