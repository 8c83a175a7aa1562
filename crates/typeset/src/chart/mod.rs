//! Charts, drawn plainly from their figures: columns, bars, lines, areas, points and pies.

mod axes;
mod canvas;
mod pie;
mod read;

use documents::numbers::Format;
use ooxml::{Element, Relationship, parse};

use self::canvas::Canvas;
use crate::Node;
use crate::assets::Assets;
use crate::model::{Align, Color, Outline, Shape, Sides};

/// The labels or numbers in the cells that a formula names, for a chart that keeps no copy of them.
pub(crate) type Cells<'a> = &'a dyn Fn(&str) -> Vec<String>;

struct Chart {
    title: String,
    plots: Vec<Plot>,
    /// The axes of numbers. A plot of points has one across, too.
    axes: Vec<Axis>,
    across: Axis,
    /// Whether the labels run down the side, as those of bars do.
    is_sideways: bool,
    has_legend: bool,
}

#[derive(Default)]
struct Axis {
    title: String,
    least: Option<f64>,
    most: Option<f64>,
    format: Format,
    is_hidden: bool,
    is_reversed: bool,
    has_grid: bool,
}

/// Series that are drawn in the same way.
struct Plot {
    kind: Kind,
    stacking: Stacking,
    /// Among the chart's axes of numbers.
    axis: usize,
    series: Vec<Series>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Columns,
    Line,
    Area,
    Points,
    Pie,
    Ring,
}

#[derive(Clone, Copy, PartialEq)]
enum Stacking {
    None,
    Sums,
    Shares,
}

struct Series {
    name: String,
    labels: Vec<String>,
    /// For points: where each stands across.
    places: Vec<Option<f64>>,
    values: Vec<Option<f64>>,
    format: Format,
    color: Color,
    /// One for each value.
    colors: Vec<Color>,
    has_line: bool,
    has_markers: bool,
    shows_values: bool,
    shows_shares: bool,
    shows_labels: bool,
}

impl Assets<'_> {
    /// What the chart that `reference` is tied to draws in the place of `frame`.
    pub fn chart(
        &mut self,
        reference: Node,
        ties: &[Relationship],
        frame: &Shape,
        cells: Cells,
    ) -> Vec<Shape> {
        let tie = ties.iter().find(|tie| reference.relationship() == Some(&tie.id));
        let xml = tie.and_then(|tie| self.package.read(&tie.target).ok()).unwrap_or_default();
        let tree = parse(&xml).ok();
        let Some((root, chart)) = tree
            .as_ref()
            .and_then(|tree| Some((tree.root_element(), read::chart(tree.root_element(), self, cells)?)))
        else {
            self.differences.insert("charts of rarer kinds, such as radar or waterfall, are left out");
            return Vec::new();
        };
        self.differences.insert("charts are drawn plainly, without effects, trend lines or error bars");
        let mut canvas = Canvas::new(root, self, frame);
        chart.draw(&mut canvas, frame);
        canvas.shapes
    }
}

impl Chart {
    fn is_round(&self) -> bool {
        matches!(self.plots[0].kind, Kind::Pie | Kind::Ring)
    }

    fn series(&self) -> impl Iterator<Item = &Series> {
        self.plots.iter().flat_map(|plot| &plot.series)
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Shape) {
        let line = canvas.line_height();
        let mut room = Sides {
            top: frame.y + line / 2.0,
            right: frame.x + frame.width - line,
            bottom: frame.y + frame.height - line / 2.0,
            left: frame.x + line / 2.0,
        };
        room.top += canvas.title(&self.title, room);
        if self.has_legend {
            room.bottom -= self.legend(canvas, room);
        }
        if self.is_round() { pie::draw(&self.plots[0], canvas, room) } else { axes::draw(self, canvas, room) }
    }

    /// Draws the legend at the foot of `room`, and returns its height.
    fn legend(&self, canvas: &mut Canvas, room: Sides<f32>) -> f32 {
        let entries: Vec<(&String, Color)> = match self.series().next().filter(|_| self.is_round()) {
            Some(slices) => slices.labels.iter().zip(slices.colors.iter().copied()).collect(),
            None => self.series().map(|series| (&series.name, series.color)).collect(),
        };
        let (line, width) = (canvas.line_height(), room.right - room.left);
        let mut rows: Vec<(f32, Vec<_>)> = Vec::new();
        for (name, color) in entries {
            let own = (canvas.width_of(name) + 1.5 * line).min(width);
            match rows.last_mut().filter(|(used, _)| used + own <= width) {
                Some((used, row)) => {
                    row.push((*used, own, name, color));
                    *used += own;
                }
                None => rows.push((own, vec![(0.0, own, name, color)])),
            }
        }
        rows.truncate(((room.bottom - room.top) / 3.0 / line) as usize + 1);
        let height = line * rows.len() as f32;
        for (number, (used, row)) in rows.into_iter().enumerate() {
            let (left, y) = (room.left + (width - used) / 2.0, room.bottom - height + line * number as f32);
            for (x, own, name, color) in row {
                canvas.fill(Outline::Rectangle, [left + x, y + line / 4.0, line / 2.0, line / 2.0], color);
                canvas.text(name, [left + x + line * 0.75, y, own - line * 0.75, line], Align::Start);
            }
        }
        height + line / 2.0
    }
}

impl Series {
    /// What is written at the value with this `index`, which is this `share` of its whole.
    fn caption(&self, index: usize, value: f64, share: f64) -> String {
        let parts = [
            self.labels.get(index).filter(|_| self.shows_labels).cloned(),
            self.shows_values.then(|| self.format.show(value)),
            self.shows_shares.then(|| format!("{:.0}%", share * 100.0)),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join("; ")
    }
}
