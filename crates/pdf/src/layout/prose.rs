//! Rows of one cell as paragraphs. Wrapped lines are joined, so that a search finds a phrase that spans two.

use super::rows::{Cell, Row};

/// Baselines that are further apart than this have an empty line between them.
pub(super) const PARAGRAPH_GAP: f64 = 1.9;
/// A shorter line is an item of a list or an address, not one that was wrapped.
const SHORTEST_WRAPPED: usize = 28;
/// From this length on, a line is taken to go on even if the next starts with a capital.
const SURELY_WRAPPED: usize = 60;
/// Words after which a hyphen at the end of a line stays: "pre- and post-war".
const CONJUNCTIONS: [&str; 7] = ["and", "or", "to", "und", "oder", "bzw.", "sowie"];

pub(super) fn is_bullet(text: &str) -> bool {
    let mut characters = text.chars();
    matches!(characters.next(), Some('•' | '·' | '◦' | '▪' | '■' | '●' | '‣' | '➢' | '\u{f0b7}' | '\u{f0a7}'))
        && characters.next().is_none()
}

/// Whether this is a bullet or a dash, or like `3.`, `2.1`, `(a)` or `iv)`.
pub(super) fn is_list_mark(text: &str) -> bool {
    let inner = text.trim_start_matches('(').trim_end_matches(['.', ')']);
    // A statement's dates, such as `01.3.` or `28.12.`, are not the numbers of clauses.
    let is_part = |part: &str| part.len() <= 2 && !part.starts_with('0') && part.parse::<u8>().is_ok();
    let is_date = text.len() == 6 && inner.len() == 5 && inner.find('.') == Some(2);
    let is_number = inner.split('.').all(is_part) && !is_date;
    let is_letter = (inner.len() == 1 && inner.starts_with(char::is_alphabetic))
        || ((1..=4).contains(&inner.len()) && inner.chars().all(|letter| "ivxIVX".contains(letter)));
    is_bullet(text)
        || matches!(text, "-" | "–" | "*")
        || (is_number && text.contains(['.', ')']))
        || (is_letter && inner != text)
}

/// Writes rows that have one cell each. `widest` is how far the lines around them reach.
pub(super) fn write(rows: &[Row], widest: f64, text: &mut String) {
    // Text with double spacing has no empty lines but those that are wider still.
    let mut distances = Vec::from_iter(rows.windows(2).map(|pair| pair[1].distance(&pair[0])));
    distances.sort_by(f64::total_cmp);
    let usual = if distances.len() >= 6 { distances[distances.len() / 4].min(2.5) } else { 0.0 };
    let furthest = PARAGRAPH_GAP.max(1.25 * usual);
    for (index, paragraph) in rows.chunk_by(|above, row| row.distance(above) <= furthest).enumerate() {
        if index > 0 {
            text.push('\n');
        }
        let margin = paragraph.iter().map(|row| row.cells[0].right).fold(f64::MIN, f64::max);
        let mut starts_line = true;
        for (position, row) in paragraph.iter().enumerate() {
            let line = &row.cells[0];
            if starts_line {
                push_line_start(&line.text, text);
            } else {
                text.push_str(&line.text);
            }
            let next = paragraph.get(position + 1).map(|row| &row.cells[0]);
            let next = next.filter(|next| is_wrapped(line, next, margin, widest));
            starts_line = next.is_none();
            match next {
                Some(next) => push_joint(&next.text, text),
                None => text.push('\n'),
            }
        }
    }
}

/// Writes text at the start of a line, where it must not pose as the heading of a page.
pub(super) fn push_line_start(line: &str, text: &mut String) {
    if line.starts_with("## ") {
        text.push('\\');
    }
    text.push_str(line);
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or_default()
}

/// Whether `line` ends only because the first word of `next` did not fit before the `margin` of its paragraph.
/// The longest line of a list seems to do so too, so where the words leave a doubt, it must reach the `widest` lines.
pub(super) fn is_wrapped(line: &Cell, next: &Cell, margin: f64, widest: f64) -> bool {
    let (length, word) = (line.text.chars().count(), first_word(&next.text));
    let word_width = (word.chars().count() + 2) as f64 * 0.6 * next.size;
    let is_same_text =
        (line.size - next.size).abs() < 0.1 * line.size && next.left < line.left + 4.0 * line.size;
    // Some programs break lines by their number of characters, and so well before the margin.
    let is_cut = length >= SURELY_WRAPPED
        && line.text.ends_with(char::is_lowercase)
        && word.starts_with(char::is_lowercase);
    let is_full = line.right + word_width >= margin || (is_cut && line.right + 6.0 * line.size >= margin);
    if length < SHORTEST_WRAPPED || !is_same_text || !is_full || is_list_mark(word) {
        return false;
    }
    let small_words = line.text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
    let is_widest = line.right + word_width >= widest;
    let is_mid_sentence = match line.text.chars().next_back() {
        Some('0'..='9') => small_words >= 4 && is_widest,
        Some(last) if last.is_alphabetic() || matches!(last, ',' | '-') => {
            (small_words >= 2 && is_widest) || length >= SURELY_WRAPPED
        }
        _ => false,
    };
    let is_label = word.ends_with(':') || word.contains(['@', '/']);
    !is_label && (word.starts_with(char::is_lowercase) || (is_mid_sentence && !next.is_numeric()))
}

/// Writes what stands between the wrapped line at the end of `text` and the next: a space, or nothing within a word.
pub(super) fn push_joint(next: &str, text: &mut String) {
    let is_hyphenated = text.strip_suffix('-').is_some_and(|start| start.ends_with(char::is_alphabetic));
    if !is_hyphenated || CONJUNCTIONS.contains(&first_word(next)) {
        text.push(' ');
    } else if next.starts_with(char::is_lowercase) {
        text.pop();
    }
}
