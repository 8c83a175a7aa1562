//! Pies and rings.

use std::f32::consts::TAU;

use super::canvas::Canvas;
use super::{Kind, Plot};
use crate::model::Sides;

/// So many straight pieces look like a circle.
const PIECES: f32 = 120.0;

pub(super) fn draw(plot: &Plot, canvas: &mut Canvas, room: Sides<f32>) {
    let series = &plot.series[0];
    let has_captions = series.shows_values || series.shows_shares || series.shows_labels;
    let (x, y) = ((room.left + room.right) / 2.0, (room.top + room.bottom) / 2.0);
    let outer = (x - room.left).min(y - room.top) - if has_captions { canvas.line_height() } else { 0.0 };
    let inner = if plot.kind == Kind::Ring { outer / 2.0 } else { 0.0 };
    // A turn starts at the top, and runs clockwise.
    let at = |turn: f32, radius: f32| [x + radius * (turn * TAU).sin(), y - radius * (turn * TAU).cos()];
    let whole: f64 = series.values.iter().flatten().map(|value| value.abs()).sum();
    let mut start = 0.0;
    for (index, value) in series.values.iter().enumerate() {
        let Some(value) = value.filter(|value| *value != 0.0) else { continue };
        let share = (value.abs() / whole) as f32;
        let pieces = (share * PIECES).ceil().max(1.0);
        let turns = (0..=pieces as usize).map(|piece| start + share * piece as f32 / pieces);
        let corners =
            turns.clone().map(|turn| at(turn, outer)).chain(turns.rev().map(|turn| at(turn, inner)));
        canvas.polygon(corners.collect(), series.colors[index]);

        let (caption, middle) = (series.caption(index, value, f64::from(share)), start + share / 2.0);
        let [x, y] = at(middle, outer + canvas.line_height() * 0.6);
        canvas.caption(&caption, [x + (middle * TAU).sin() * canvas.width_of(&caption) / 2.0, y]);
        start += share;
    }
}
