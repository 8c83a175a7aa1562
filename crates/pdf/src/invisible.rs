//! Text that nobody sees: it is white or not painted, and lies on the bare page.
//!
//! Statements carry such marks for machines, even as zeros among their amounts. They are set apart, and not
//! dropped, so that a wrong judgement loses nothing.

use hayro::hayro_interpret::Paint;
use hayro::kurbo::Rect;

use crate::layout::Glyph;

/// From this brightness on, a colour cannot be told from the paper.
const PALE: f32 = 0.93;

/// Whether `paint` is white, or nearly so.
pub(crate) fn is_pale(paint: &Paint) -> bool {
    let Paint::Color(color) = paint else { return false };
    // Converting a colour is slow, and what its numbers rule out is nearly every one.
    let is_ink = color.components().len() == 4;
    color.components().iter().all(|&part| if is_ink { 1.0 - part >= PALE } else { part >= PALE })
        && color.to_rgba().components()[..3].iter().all(|&part| part >= PALE)
}

/// Takes the glyphs that cannot be seen out of `glyphs`. `backgrounds` are the pictures and coloured areas.
pub(crate) fn take(glyphs: &mut Vec<Glyph>, backgrounds: &[Rect]) -> Vec<Glyph> {
    if !glyphs.iter().any(|glyph| glyph.is_pale) {
        return Vec::new();
    }
    let stands_out = |glyph: &Glyph| {
        let centre =
            glyph.origin + glyph.direction * glyph.width / 2.0 - glyph.direction.turn_90() * glyph.size / 3.0;
        !glyph.is_pale || backgrounds.iter().any(|area| area.contains(centre))
    };
    let (mut seen, mut unseen) = (Vec::new(), Vec::new());
    let is_same_line = |a: &Glyph, b: &Glyph| (b.origin - a.origin).cross(a.direction).abs() < a.size / 2.0;
    for run in glyphs.chunk_by(|a, b| a.is_pale == b.is_pale && is_same_line(a, b)) {
        let is_seen = run.iter().any(stands_out) || run.iter().all(|glyph| glyph.character == ' ');
        if is_seen { seen.extend(run) } else { unseen.extend(run) }
    }
    // Then the text is what the page is about, and its look comes from something else.
    if unseen.len() > seen.len() {
        return Vec::new();
    }
    *glyphs = seen;
    unseen
}
