//! Words with their places on the page, to select and mark them on its picture.

use hayro::kurbo::Rect;

use crate::layout::{Glyph, is_right_to_left};

/// A wider gap between two glyphs is a space, in em.
const SPACE: f64 = 0.14;
/// How far letters reach above and below the baseline, in em.
const ASCENT: f64 = 0.85;
const DESCENT: f64 = 0.25;

/// A word on a page.
#[derive(Clone, Debug)]
pub struct PlacedWord {
    /// With a space after it, or with a line end if the next word is on another line.
    pub text: String,
    /// Left, top, width and height, as shares of the page's.
    pub area: [f32; 4],
}

/// The words in the order in which they are drawn.
pub(crate) fn words(glyphs: &[Glyph], page: Rect) -> Vec<PlacedWord> {
    let touches = |one: &Glyph, next: &Glyph| {
        let gap = ((next.origin - one.origin).dot(one.direction) - one.width) / one.size;
        one.character != ' '
            && next.character != ' '
            && is_same_line(one, next)
            && (-1.0..SPACE).contains(&gap)
    };
    let mut runs = glyphs.chunk_by(touches).filter(|run| run[0].character != ' ').peekable();
    let mut words = Vec::new();
    while let Some(run) = runs.next() {
        let mut characters = Vec::from_iter(run.iter().map(|glyph| glyph.character));
        if characters.iter().copied().any(is_right_to_left) {
            characters.reverse();
        }
        let goes_on = runs.peek().is_some_and(|next| is_same_line(&run[0], &next[0]));
        characters.push(if goes_on { ' ' } else { '\n' });
        let area = run.iter().map(bounds).fold(bounds(&run[0]), |all, one| all.union(one));
        let (width, height) = (page.width(), page.height());
        let shares = [area.x0 / width, area.y0 / height, area.width() / width, area.height() / height];
        let area = shares.map(|share| if share.is_finite() { share as f32 } else { 0.0 });
        words.push(PlacedWord { text: String::from_iter(characters), area });
    }
    words
}

fn is_same_line(one: &Glyph, other: &Glyph) -> bool {
    (other.origin - one.origin).cross(one.direction).abs() < 0.6 * one.size.max(other.size)
}

fn bounds(glyph: &Glyph) -> Rect {
    let down = glyph.direction.turn_90() * glyph.size;
    Rect::from_points(
        glyph.origin - down * ASCENT,
        glyph.origin + glyph.direction * glyph.width + down * DESCENT,
    )
}
