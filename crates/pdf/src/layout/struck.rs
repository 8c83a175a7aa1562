//! Text with a line through it, which is marked as in Markdown: an old price must not pass for the one that holds.

use std::ops::RangeInclusive;

use super::{Glyph, Rule};

/// How high above the baseline such a line lies. An underline is below it, and a table's border above the letters.
const HEIGHT: RangeInclusive<f64> = 0.15..=0.45;
/// The line ends this close to the text. A border that happens to cross text goes on further.
const OVERHANG: f64 = 0.8;

/// `glyphs` with `~~` around those that one of the `horizontal` rules strikes out.
pub(super) fn mark(glyphs: Vec<Glyph>, horizontal: &[Rule]) -> Vec<Glyph> {
    let mut struck = Vec::new();
    let mut start = 0;
    for line in glyphs.chunk_by(|a, b| (a.origin.y - b.origin.y).abs() < 0.1 && a.origin.x <= b.origin.x) {
        let level = |height: &f64| line[0].origin.y - height * line[0].size;
        let rules = &horizontal[horizontal.partition_point(|rule| rule.at < level(HEIGHT.end()))..];
        for rule in rules.iter().take_while(|rule| rule.at <= level(HEIGHT.start())) {
            struck.extend(crossed(line, rule).map(|(first, last)| (start + first, start + last)));
        }
        start += line.len();
    }
    if struck.is_empty() {
        return glyphs;
    }
    let mut is_struck = vec![false; glyphs.len()];
    for (first, last) in struck {
        is_struck[first..=last].fill(true);
    }
    let mut marked = Vec::with_capacity(glyphs.len());
    for (index, glyph) in glyphs.iter().enumerate() {
        let goes_on = |other: Option<usize>| {
            other.is_some_and(|other| is_struck.get(other) == Some(&true) && is_beside(glyph, &glyphs[other]))
        };
        let tilde = Glyph { character: '~', width: 0.0, ..*glyph };
        if is_struck[index] && !goes_on(index.checked_sub(1)) {
            marked.extend([tilde; 2]);
        }
        marked.push(*glyph);
        if is_struck[index] && !goes_on(Some(index + 1)) {
            marked.extend([Glyph { origin: glyph.origin + (glyph.width, 0.0), ..tilde }; 2]);
        }
    }
    marked
}

/// Whether two glyphs are in the same cell.
fn is_beside(a: &Glyph, b: &Glyph) -> bool {
    let apart = a.origin - b.origin;
    apart.y.abs() < 0.1 && apart.x.abs() < 2.0 * a.size.max(b.size)
}

/// The first and the last glyph of `line` that `rule` strikes out.
fn crossed(line: &[Glyph], rule: &Rule) -> Option<(usize, usize)> {
    let before = |x: f64| line.partition_point(|glyph| glyph.origin.x + glyph.width / 2.0 < x);
    let mut inked = (before(rule.from)..before(rule.to)).filter(|&index| line[index].character != ' ');
    let first = inked.next()?;
    let last = inked.next_back().unwrap_or(first);
    let overhang = (line[first].origin.x - rule.from).max(rule.to - line[last].origin.x - line[last].width);
    let has_words = line[first..=last].iter().any(|glyph| glyph.character.is_alphanumeric());
    // The box of a heading may be filled with lines, which lie behind its text.
    let is_on_top = rule.order >= line[last].rules_before;
    (has_words && is_on_top && overhang < OVERHANG * line[first].size).then_some((first, last))
}
