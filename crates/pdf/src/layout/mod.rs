//! From glyphs at positions to text in reading order.
//!
//! Glyphs become `words`, and words that share a baseline become `rows` of cells. Where prose stands in
//! `columns` or `blocks`, each is read by itself. Rows with several cells form `tables`, and the others `prose`.
//! The order in which a file draws its text is only ever a hint, since many programs draw all labels first
//! and all values later. Distances are given in em, the font size, unless they say otherwise.

mod blocks;
mod carry;
mod columns;
mod prose;
mod rows;
mod scripts;
mod struck;
mod table_columns;
mod tables;
mod words;

use std::collections::BTreeMap;

pub(crate) use carry::{Carry, OpenTable};
use hayro::kurbo::{Affine, Line, Point, Vec2};
pub(crate) use scripts::is_right_to_left;

/// Text that is askew by up to this many degrees, as on a scan, still counts as straight.
const SKEW: f64 = 8.0;

/// One character on the page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub character: char,
    /// Its left end, on the baseline.
    pub origin: Point,
    /// The direction of the baseline, with length 1.
    pub direction: Vec2,
    pub width: f64,
    /// The font size.
    pub size: f64,
    /// Whether it is drawn as in a mirror.
    pub is_mirrored: bool,
    /// Whether it is white or not painted.
    pub is_pale: bool,
    /// How many of the page's lines were drawn before it.
    pub rules_before: usize,
}

/// A straight line that is parallel to an axis: `at` on the one, and reaching `from` and `to` on the other.
#[derive(Clone, Copy)]
struct Rule {
    at: f64,
    from: f64,
    to: f64,
    /// Its position in the order of drawing.
    order: usize,
}

/// The lines that separate cells and rows, each kind sorted by `at`.
#[derive(Default)]
struct Rules {
    vertical: Vec<Rule>,
    horizontal: Vec<Rule>,
}

impl Rules {
    fn new(lines: &[Line], turn: Affine) -> Self {
        let mut rules = Self::default();
        for (order, line) in lines.iter().enumerate() {
            let Line { p0, p1 } = turn * *line;
            if (p0.x - p1.x).abs() < 1.0 {
                rules.vertical.push(Rule { at: p0.x, from: p0.y.min(p1.y), to: p0.y.max(p1.y), order });
            } else if (p0.y - p1.y).abs() < 1.0 {
                rules.horizontal.push(Rule { at: p0.y, from: p0.x.min(p1.x), to: p0.x.max(p1.x), order });
            }
        }
        rules.vertical.sort_by(|a, b| a.at.total_cmp(&b.at));
        rules.horizontal.sort_by(|a, b| a.at.total_cmp(&b.at));
        rules
    }
}

/// Whether one of the sorted `rules` lies between `start` and `end`, and reaches past `point`.
fn has_rule_between(rules: &[Rule], start: f64, end: f64, point: f64) -> bool {
    let candidates = &rules[rules.partition_point(|rule| rule.at < start)..];
    candidates.iter().take_while(|rule| rule.at <= end).any(|rule| rule.from <= point && point <= rule.to)
}

/// The text of a page. What runs in another direction than most of it, such as a watermark, comes last.
pub(crate) fn text(glyphs: Vec<Glyph>, lines: &[Line], carry: &mut Carry) -> String {
    let mut text = String::new();
    for mut glyphs in by_direction(glyphs) {
        let mirror = if glyphs[0].is_mirrored { Affine::FLIP_Y } else { Affine::IDENTITY };
        let turn = mirror * Affine::rotate(-median_angle(&glyphs));
        for glyph in &mut glyphs {
            glyph.origin = turn * glyph.origin;
        }
        let rules = Rules::new(lines, turn);
        let rows = rows::of(words::of(glyphs, &rules), &rules);
        if !rows.is_empty() && !text.is_empty() {
            text.push_str("\n[Rotated text]\n");
        }
        let mut alone = Carry::none();
        let carry = if text.is_empty() { &mut *carry } else { &mut alone };
        for (index, part) in columns::in_reading_order(rows, &rules).iter().enumerate() {
            if index > 0 {
                text.push('\n');
            }
            tables::write(part, carry, &mut text);
        }
    }
    text
}

/// Groups glyphs by their direction, the largest group first.
fn by_direction(glyphs: Vec<Glyph>) -> Vec<Vec<Glyph>> {
    let mut groups = BTreeMap::<(i32, bool), Vec<Glyph>>::new();
    for run in glyphs.chunk_by(|a, b| a.direction == b.direction && a.is_mirrored == b.is_mirrored) {
        let degrees = run[0].direction.atan2().to_degrees();
        let square = (degrees / 90.0).round() * 90.0;
        let degrees = if (degrees - square).abs() <= SKEW { square } else { degrees.round() };
        groups.entry(((degrees as i32).rem_euclid(360), run[0].is_mirrored)).or_default().extend(run);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

fn median_angle(glyphs: &[Glyph]) -> f64 {
    // Measured from one of them, as angles wrap around at half a turn.
    let base = glyphs[0].direction;
    let mut sines = Vec::from_iter(glyphs.iter().map(|glyph| base.cross(glyph.direction)));
    base.atan2() + sines.select_nth_unstable_by(glyphs.len() / 2, f64::total_cmp).1.asin()
}
