//! Glyphs that are drawn one after the other and touch, as words.

use super::{Glyph, Rules, scripts, struck};

/// A wider gap is a space. Kerning stays below it, and the tightest space of justified text above.
pub(super) const SPACE: f64 = 0.14;
/// Kerning moves a glyph back by less than this.
const KERNING: f64 = 0.25;
/// A copy that makes a glyph look bold is moved by less than this.
const OVERPRINT: f64 = 0.15;
/// How many glyphs of the same character are compared with each one, which bounds the time for a crowded page.
const MOST_TWINS: usize = 200;

/// A word, or a piece of one if the file draws it in pieces.
#[derive(Debug)]
pub(super) struct Word {
    /// Its characters from left to right.
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// Its position in the order of drawing.
    pub order: usize,
    /// How many space characters were drawn after it.
    pub spaces_after: usize,
}

/// The words of upright `glyphs`.
pub(super) fn of(mut glyphs: Vec<Glyph>, rules: &Rules) -> Vec<Word> {
    drop_overprints(&mut glyphs);
    scripts::attach_accents(&mut glyphs);
    let glyphs = struck::mark(glyphs, &rules.horizontal);
    let mut words: Vec<Word> = Vec::new();
    // Whether the last word ends within `^(` or `_(`.
    let mut is_marked = false;
    let mut follows_script = false;
    for glyph in &glyphs {
        let (left, baseline) = (glyph.origin.x, glyph.origin.y);
        if let Some(word) = words.last_mut() {
            let gap = (left - word.right) / word.size;
            let touches =
                word.spaces_after == 0 && (-KERNING..SPACE).contains(&gap) && glyph.character != ' ';
            let rise = (word.baseline - baseline) / word.size;
            let is_script = touches && glyph.size < 0.87 * word.size && (0.1..0.65).contains(&rise.abs());
            if is_marked && !is_script {
                word.text.push(')');
                is_marked = false;
            }
            let is_mark = scripts::is_mark(glyph.character) && gap.abs() < 1.0 && rise.abs() < 1.0;
            if is_script || is_mark || (touches && rise.abs() < 0.25) {
                // Unmarked, ten squared would read 102, and a footnote's number would join an amount.
                let changes_number = glyph.character.is_ascii_digit() || matches!(glyph.character, '-' | '−');
                let starts_script = !std::mem::replace(&mut follows_script, is_script) && is_script;
                if starts_script && changes_number && ends_with_digit(&word.text) {
                    word.text.push_str(if rise > 0.0 { "^(" } else { "_(" });
                    is_marked = true;
                }
                word.text.push(glyph.character);
                word.right = word.right.max(left + glyph.width);
                continue;
            }
            if glyph.character == ' ' && rise.abs() < 0.65 && gap > -KERNING {
                word.spaces_after += 1;
            }
        }
        follows_script = false;
        if glyph.character != ' ' {
            let (text, right, order) = (glyph.character.into(), left + glyph.width, words.len());
            words.push(Word { text, left, right, baseline, size: glyph.size, order, spaces_after: 0 });
        }
    }
    if let Some(word) = words.last_mut().filter(|_| is_marked) {
        word.text.push(')');
    }
    words
}

pub(super) fn ends_with_digit(text: &str) -> bool {
    text.ends_with(|last: char| last.is_ascii_digit())
}

/// How far to the right of `glyph` a copy of it may lie.
fn reach(glyph: &Glyph) -> f64 {
    (glyph.width / 2.0).min(OVERPRINT * glyph.size)
}

/// Whether any stretches of text lie on each other. That is rare, and far quicker to tell than which glyphs do.
fn has_overlaps(glyphs: &[Glyph]) -> bool {
    let near = OVERPRINT * glyphs.iter().map(|glyph| glyph.size).fold(0.0, f64::max);
    let stretches = glyphs.chunk_by(|a, b| a.origin.y == b.origin.y && b.origin.x - a.origin.x >= reach(a));
    let mut stretches =
        Vec::from_iter(stretches.map(|all| (all[0].origin, all[all.len() - 1].origin.x + near)));
    stretches.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    stretches.iter().enumerate().any(|(index, (start, end))| {
        let level = stretches[index + 1..].iter().take_while(|(other, _)| other.y - start.y < near);
        level.enumerate().any(|(passed, (other, other_end))| {
            passed == MOST_TWINS || (other.x <= *end && start.x <= *other_end)
        })
    })
}

/// Keeps only the first of the same glyphs in the same place: text is printed several times to look bold.
fn drop_overprints(glyphs: &mut Vec<Glyph>) {
    if !has_overlaps(glyphs) {
        return;
    }
    let keyed = glyphs.iter().enumerate().filter(|(_, glyph)| glyph.character != ' ');
    // By character, then from left to right in sixteenths of a point.
    let key = |glyph: &Glyph| (u64::from(glyph.character) << 32) | (glyph.origin.x * 16.0 + 1e9) as u64;
    let mut sorted = Vec::from_iter(keyed.map(|(index, glyph)| (key(glyph), index)));
    sorted.sort_unstable();
    let mut is_copy = vec![false; glyphs.len()];
    for (position, &(_, index)) in sorted.iter().enumerate() {
        let glyph = &glyphs[index];
        let reach = reach(glyph);
        for &(_, other_index) in sorted[position + 1..].iter().take(MOST_TWINS) {
            let other = &glyphs[other_index];
            if other.character != glyph.character || other.origin.x - glyph.origin.x >= reach {
                break;
            }
            let is_same_size = (other.size - glyph.size).abs() < 0.1 * glyph.size;
            if is_same_size && (other.origin.y - glyph.origin.y).abs() < OVERPRINT * glyph.size {
                is_copy[index.max(other_index)] = true;
            }
        }
    }
    let mut is_copy = is_copy.into_iter();
    glyphs.retain(|_| is_copy.next() == Some(false));
}
