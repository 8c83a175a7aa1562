//! Charts with axes: columns, bars, lines, areas and points.
//!
//! A place in the plot is two shares from 0 to 1: along the labels, and along the numbers. Only
//! [`Field::at`] knows which way they run, so bars are columns on their side.

use super::canvas::{Canvas, GREY};
use super::{Axis, Chart, Kind, Plot, Stacking};
use crate::model::{Align, Outline, Sides};

/// An axis has about this many steps.
const STEPS: f64 = 6.0;
/// The share of its place that the columns of one label fill.
const COLUMN_WIDTH: f32 = 0.6;

struct Scale {
    least: f64,
    most: f64,
    step: f64,
}

impl Scale {
    /// Round numbers around `values`, and from zero, unless the axis has limits of its own.
    fn new(axis: &Axis, values: impl Iterator<Item = f64>, from_zero: bool) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), own| (own.min(low), own.max(high)));
        let (low, high) = if from_zero || low >= high { (low.min(0.0), high.max(0.0)) } else { (low, high) };
        let low = axis.least.unwrap_or(low);
        let high = Some(axis.most.unwrap_or(high)).filter(|high| *high > low).unwrap_or(low + 1.0);
        let rough = (high - low) / STEPS;
        let power = 10_f64.powf(rough.log10().floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|times| power * times >= rough).unwrap_or(10.0);
        Self {
            least: axis.least.unwrap_or((low / step).floor() * step),
            most: axis.most.filter(|most| *most > low).unwrap_or((high / step - 1e-9).ceil() * step),
            step,
        }
    }

    fn share(&self, value: f64) -> f32 {
        let share = (value - self.least) / (self.most - self.least);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 }
    }

    /// The share and the text of each step.
    fn ticks(&self, axis: &Axis) -> Vec<(f32, String)> {
        let values = (0..=2 * STEPS as u8).map(|count| self.least + self.step * f64::from(count));
        let shown = |value: f64| if value.abs() < self.step / 1e6 { 0.0 } else { value };
        let tick = |value: f64| (self.share(value), axis.format.show(shown(value)));
        values.take_while(|value| *value <= self.most + self.step / 1e6).map(tick).collect()
    }
}

/// Where the series are drawn.
struct Field {
    room: Sides<f32>,
    is_sideways: bool,
    is_reversed: bool,
}

impl Field {
    fn at(&self, along: f32, up: f32) -> [f32; 2] {
        let along = if self.is_reversed { 1.0 - along } else { along };
        let (right, up) = if self.is_sideways { (up, along) } else { (along, up) };
        let Sides { top, right: end, bottom, left } = self.room;
        [left + right * (end - left), bottom - up * (bottom - top)]
    }
}

/// For each series, where each of its values starts and ends.
fn spans(plot: &Plot, count: usize) -> Vec<Vec<Option<(f64, f64)>>> {
    let mut spans = vec![vec![None; count]; plot.series.len()];
    for index in 0..count {
        let values = || plot.series.iter().map(|series| series.values.get(index).copied().flatten());
        let whole: f64 = values().flatten().map(f64::abs).sum();
        let mut sums = [0.0; 2];
        for (value, spans) in values().zip(&mut spans) {
            let Some(value) = value.or((plot.kind == Kind::Area).then_some(0.0)) else { continue };
            let value = if plot.stacking == Stacking::Shares && whole > 0.0 { value / whole } else { value };
            // Columns are stacked upwards and downwards apart.
            let sum = &mut sums[usize::from(plot.kind == Kind::Columns && value < 0.0)];
            spans[index] = Some((*sum, *sum + value));
            if plot.stacking != Stacking::None {
                *sum += value;
            }
        }
    }
    spans
}

pub(super) fn draw(chart: &Chart, canvas: &mut Canvas, room: Sides<f32>) {
    let count = chart.series().map(|series| series.labels.len()).max().unwrap_or(0);
    let spans: Vec<_> = chart.plots.iter().map(|plot| spans(plot, count)).collect();
    let scale = |(number, axis): (usize, &Axis)| {
        let own = chart.plots.iter().zip(&spans).filter(|(plot, _)| plot.axis == number);
        Scale::new(axis, own.flat_map(|(_, spans)| spans.iter().flatten().flatten().map(|span| span.1)), true)
    };
    let scales: Vec<Scale> = chart.axes.iter().enumerate().map(scale).collect();
    let places = chart.series().flat_map(|series| series.places.iter().flatten().copied());
    let across = (chart.plots[0].kind == Kind::Points).then(|| Scale::new(&chart.across, places, false));
    let middle = |index: usize| (index as f32 + 0.5) / count as f32;
    let labels = match (&across, chart.series().next()) {
        (Some(scale), _) => scale.ticks(&chart.across),
        (None, first) => (0..).map(middle).zip(first.iter().flat_map(|own| own.labels.clone())).collect(),
    };
    let field = draw_axes(chart, canvas, room, labels, &scales);

    let mut captions = Vec::new();
    for (plot, spans) in chart.plots.iter().zip(&spans) {
        let (scale, is_stacked) = (&scales[plot.axis], plot.stacking != Stacking::None);
        let side_by_side = if is_stacked { 1.0 } else { plot.series.len() as f32 };
        let width = COLUMN_WIDTH / count as f32 / side_by_side;
        for (number, (series, spans)) in plot.series.iter().zip(spans).enumerate() {
            let shift = match plot.kind {
                Kind::Columns if !is_stacked => width * (number as f32 + 0.5 - side_by_side / 2.0),
                _ => 0.0,
            };
            let point = |(index, span): (usize, &Option<(f64, f64)>)| {
                let along = match &across {
                    Some(across) => across.share((*series.places.get(index)?)?),
                    None => middle(index) + shift,
                };
                span.map(|(start, end)| Point {
                    index,
                    along,
                    start: scale.share(start),
                    end: scale.share(end),
                })
            };
            let points: Vec<Point> = spans.iter().enumerate().filter_map(point).collect();
            let tip = |point: &Point| field.at(point.along, point.end);
            match plot.kind {
                Kind::Columns => {
                    for &Point { index, along, start, end } in &points {
                        let (from, to) = (along - width / 2.0, along + width / 2.0);
                        let corners = [(from, start), (from, end), (to, end), (to, start)];
                        canvas.polygon(
                            corners.map(|(along, up)| field.at(along, up)).into(),
                            series.colors[index],
                        );
                    }
                }
                Kind::Area => {
                    let foot = points.iter().rev().map(|point| field.at(point.along, point.start));
                    canvas.polygon(points.iter().map(tip).chain(foot).collect(), series.color);
                }
                _ => {
                    for unbroken in points.chunk_by(|a, b| a.index + 1 == b.index).filter(|_| series.has_line)
                    {
                        canvas.line(unbroken.iter().map(tip).collect(), 2.0, series.color);
                    }
                    for [x, y] in points.iter().map(tip).filter(|_| series.has_markers) {
                        canvas.fill(Outline::Ellipse, [x - 2.5, y - 2.5, 5.0, 5.0], series.color);
                    }
                }
            }
            for point in &points {
                let Some(Some(value)) = series.values.get(point.index) else { continue };
                let (text, [x, y]) = (series.caption(point.index, *value, 0.0), tip(point));
                let outward = if point.end < point.start { -0.6 } else { 0.6 };
                let place = if is_stacked && plot.kind != Kind::Line {
                    field.at(point.along, (point.start + point.end) / 2.0)
                } else if chart.is_sideways {
                    [x + outward * canvas.width_of(&text), y]
                } else {
                    [x, y - outward * canvas.line_height()]
                };
                captions.push((text, place));
            }
        }
    }
    captions.into_iter().for_each(|(text, place)| canvas.caption(&text, place));
}

/// One value of a series, in shares of the field.
struct Point {
    index: usize,
    along: f32,
    start: f32,
    end: f32,
}

/// Draws the labels, the numbers, their titles and the grid, and returns what they leave of `room`.
fn draw_axes(
    chart: &Chart,
    canvas: &mut Canvas,
    mut room: Sides<f32>,
    labels: Vec<(f32, String)>,
    scales: &[Scale],
) -> Field {
    let line = canvas.line_height();
    let grid = scales[0].ticks(&chart.axes[0]);
    let mut edges = [(&chart.axes[0], grid.clone()), (&chart.across, labels)];
    if chart.is_sideways {
        edges.reverse();
    }
    let second = chart.axes.get(1).zip(scales.get(1)).map(|(axis, scale)| (axis, scale.ticks(axis)));
    let shown = |(axis, ticks): (&Axis, Vec<(f32, String)>)| {
        (axis.title.clone(), if axis.is_hidden { Vec::new() } else { ticks })
    };
    let [(side_title, side), (foot_title, foot)] = edges.map(shown);
    let (far_title, far) = second.map(shown).unwrap_or_default();

    let whole = room.right - room.left;
    if !side_title.is_empty() || !far_title.is_empty() {
        canvas.text(&side_title, [room.left, room.top, whole, line], Align::Start);
        canvas.text(&far_title, [room.left, room.top, whole, line], Align::End);
        room.top += line * 1.5;
    }
    if !foot_title.is_empty() {
        room.bottom -= line;
        canvas.text(&foot_title, [room.left, room.bottom, whole, line], Align::Center);
    }
    let [side_width, foot_width, far_width] = [&side, &foot, &far].map(|ticks| {
        ticks.iter().map(|(_, text)| canvas.width_of(text) + line / 2.0).fold(0.0, f32::max).min(whole / 3.0)
    });
    let side_left = room.left;
    room.left += side_width;
    room.right -= far_width.max(if chart.is_sideways { foot_width / 2.0 - line } else { 0.0 });
    // Labels that do not fit side by side get two lines, and then only every second or third is written.
    let slot = (room.right - room.left) / foot.len().max(1) as f32;
    let word = foot.iter().flat_map(|(_, text)| text.split(' ')).map(|word| canvas.width_of(word));
    let every = (word.fold(foot_width / 2.0, f32::max) / slot).ceil().max(1.0);
    let foot_height = if foot_width > slot * every { 2.0 * line } else { line };
    room.bottom -= foot_height + line / 4.0;

    let field = Field { room, is_sideways: chart.is_sideways, is_reversed: chart.across.is_reversed };
    let zero = scales[0].share(0.0);
    for share in grid.iter().map(|(share, _)| *share).filter(|_| chart.axes[0].has_grid).chain([zero]) {
        canvas.line(vec![field.at(0.0, share), field.at(1.0, share)], 0.75, GREY);
    }
    let at = |share: f32, is_label: bool| if is_label { field.at(share, 0.0) } else { field.at(0.0, share) };
    let every_row = (line * side.len() as f32 / (room.bottom - room.top + line)).ceil().max(1.0);
    for (share, text) in side.iter().step_by(every_row as usize) {
        let y = at(*share, chart.is_sideways)[1] - line / 2.0;
        canvas.text(text, [side_left, y, side_width - line / 3.0, line], Align::End);
    }
    for (share, text) in foot.iter().step_by(every as usize) {
        let (x, width) = (at(*share, !chart.is_sideways)[0], slot * every);
        canvas.text(text, [x - width / 2.0, room.bottom + line / 4.0, width, foot_height], Align::Center);
    }
    for (share, text) in far.iter().filter(|_| !chart.is_sideways) {
        let y = at(*share, false)[1] - line / 2.0;
        canvas.text(text, [room.right + line / 3.0, y, far_width, line], Align::Start);
    }
    field
}
