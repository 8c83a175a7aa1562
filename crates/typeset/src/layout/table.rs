//! Tables: a strip for each row, which a page break may cut between lines.

use std::rc::Rc;

use super::blocks::offset;
use super::{Mark, Setter, Strip};
use crate::model::{Align, Border, Color, Origin, Sides, Table};

#[derive(Clone)]
pub(super) struct SetRow {
    cells: Vec<SetCell>,
    /// The rows that start each further page of its table.
    pub header: Rc<[Strip]>,
}

#[derive(Clone)]
struct SetCell {
    x: f32,
    width: f32,
    strips: Vec<Strip>,
    padding: Sides<f32>,
    borders: Sides<Option<Border>>,
    fill: Option<Color>,
    vertical: Align,
}

impl SetCell {
    fn height(&self) -> f32 {
        self.padding.top
            + self.strips.iter().map(|strip| strip.gap + strip.height).sum::<f32>()
            + self.padding.bottom
    }
}

impl Setter<'_, '_> {
    pub(super) fn table(&mut self, table: &Table, width: f32) -> Vec<Strip> {
        let total: f32 = table.columns.iter().sum();
        let left =
            if table.align == Align::Start { table.indent } else { offset(table.align, width - total) };
        let edge = |column: usize| left + table.columns.iter().take(column).sum::<f32>();
        let (mut strips, mut header) = (Vec::<Strip>::new(), Rc::<[Strip]>::default());
        for row in &table.rows {
            let mut cells = Vec::new();
            for cell in &row.cells {
                let (x, width) = (edge(cell.column), edge(cell.column + cell.span) - edge(cell.column));
                let strips = self.blocks(&cell.blocks, width - cell.padding.left - cell.padding.right);
                let (padding, borders, fill, vertical) =
                    (cell.padding, cell.borders, cell.fill, cell.vertical);
                cells.push(SetCell { x, width, strips, padding, borders, fill, vertical });
            }
            let is_header = row.is_header && strips.len() == header.len();
            let mut strip = row_strip(cells, if is_header { Rc::default() } else { header.clone() });
            strip.height = strip.height.max(row.least_height.min(self.tallest));
            strip.keep_with_next = is_header;
            strips.push(strip);
            if is_header && strips.iter().map(|strip| strip.height).sum::<f32>() < self.tallest / 3.0 {
                header = strips.clone().into();
            }
        }
        strips
    }
}

fn row_strip(cells: Vec<SetCell>, header: Rc<[Strip]>) -> Strip {
    Strip {
        height: cells.iter().map(SetCell::height).fold(0.0, f32::max),
        left: cells.first().map_or(0.0, |cell| cell.x),
        right: cells.last().map_or(0.0, |cell| cell.x + cell.width),
        row: Some(Box::new(SetRow { cells, header })),
        ..Strip::default()
    }
}

impl Strip {
    /// The strip, with its row as marks.
    pub(super) fn drawn(mut self) -> Self {
        let Some(row) = self.row.take() else { return self };
        let mut borders = Vec::new();
        for cell in row.cells {
            if let Some(fill) = cell.fill {
                self.marks.push(Mark::filled(cell.x, 0.0, cell.width + 0.2, self.height, fill));
            }
            borders.extend(Mark::borders(cell.x, 0.0, cell.width, self.height, cell.borders));
            let top = cell.padding.top + offset(cell.vertical, self.height - cell.height());
            let mut content = Self::stack(cell.strips);
            for float in content.floats.iter_mut().filter(|float| float.y.origin == Origin::Cell) {
                float.anchor.1 = -top;
            }
            self.absorb(content, cell.x + cell.padding.left, top);
        }
        self.marks.extend(borders);
        self
    }

    /// Cuts a row down to `room`, and returns the rest. Each cell keeps a line at least.
    pub(super) fn cut_row(&mut self, room: f32) -> Option<Self> {
        let row = self.row.as_mut()?;
        let mut rest = Vec::new();
        for cell in &mut row.cells {
            let mut used = cell.padding.top + cell.padding.bottom;
            let fitting = cell.strips.iter().take_while(|strip| {
                used += strip.gap + strip.height;
                used <= room
            });
            let kept = fitting.count().max(1).min(cell.strips.len());
            rest.push(SetCell { strips: cell.strips.split_off(kept), vertical: Align::Start, ..*cell });
        }
        self.height = row.cells.iter().map(SetCell::height).fold(0.0, f32::max);
        let has_rest = rest.iter().flat_map(|cell| &cell.strips).any(|strip| strip.height > 0.0);
        has_rest.then(|| row_strip(rest, row.header.clone()))
    }
}
