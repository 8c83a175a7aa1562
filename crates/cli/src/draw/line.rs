//! One line of styled text. Nothing reaches a terminal but through it, and it admits no control character.

use std::fmt::Write;

use anstyle::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// However narrow the terminal, text gets this many columns beside its margin.
const NARROWEST: usize = 8;

/// One line of styled text, safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(Vec<(Style, String)>);

impl Line {
    /// A line of text in one style.
    pub fn new(style: Style, text: &str) -> Self {
        Self::default().and(style, text)
    }

    /// A line of text without a style.
    pub fn plain(text: &str) -> Self {
        Self::new(Style::new(), text)
    }

    /// One line for each line of `text`.
    pub fn each(style: Style, text: &str) -> impl Iterator<Item = Self> {
        text.lines().map(move |line| Self::new(style, line))
    }

    /// A line of nothing but spaces.
    pub fn spaces(count: usize) -> Self {
        Self::plain(&" ".repeat(count))
    }

    /// Adds text, with its invisible characters spelt out.
    pub fn and(mut self, style: Style, text: &str) -> Self {
        self.push(style, &protocol::visible_line(&text.replace('\t', "    ")));
        self
    }

    /// Adds text that is to be read rather than checked, as in [`prose`].
    pub fn and_prose(mut self, style: Style, text: &str) -> Self {
        self.push(style, &prose(text).replace('\t', "    ").replace('\n', " "));
        self
    }

    /// Adds another line's text.
    pub fn join(mut self, other: &Self) -> Self {
        other.0.iter().for_each(|(style, text)| self.push(*style, text));
        self
    }

    /// Fills the line with spaces up to `width`.
    pub fn padded(self, width: usize) -> Self {
        let missing = width.saturating_sub(self.width());
        self.join(&Self::spaces(missing))
    }

    /// The columns that it takes.
    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    /// Whether it has no text.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text, with the escape sequences for its styles if `styled`.
    pub fn render(&self, styled: bool) -> String {
        let mut rendered = String::new();
        for (style, text) in &self.0 {
            let style = if styled { *style } else { Style::new() };
            let _ = write!(rendered, "{style}{text}{style:#}");
        }
        rendered
    }

    /// The start of the line, with "…" if it is longer than `width`.
    pub fn cut(&self, width: usize) -> Self {
        if self.width() <= width {
            return self.clone();
        }
        let (mut start, mut used) = (Self::default(), 1);
        for (style, letter) in self.letters() {
            used += letter.width();
            start.push(style, if used > width { "…" } else { letter });
            if used > width {
                break;
            }
        }
        start
    }

    /// Breaks the line at exactly `width`, and keeps every character: for code and data.
    pub fn fold(&self, width: usize) -> Vec<Self> {
        let (mut rows, mut row, mut used) = (Vec::new(), Self::default(), 0);
        for (style, letter) in self.letters() {
            if used > 0 && used + letter.width() > width {
                rows.push(std::mem::take(&mut row));
                used = 0;
            }
            row.push(style, letter);
            used += letter.width();
        }
        rows.push(row);
        rows
    }

    /// Breaks the line between words, so that no row is wider than `width`.
    pub fn wrap(&self, width: usize) -> Vec<Self> {
        let width = width.max(NARROWEST);
        if self.width() <= width {
            return vec![self.clone()];
        }
        let letters = Vec::from_iter(self.letters());
        let (mut rows, mut row, mut gap) = (Vec::new(), Self::default(), Self::default());
        for run in letters.chunk_by(|(_, one), (_, next)| (*one == " ") == (*next == " ")) {
            let mut word = Self::default();
            run.iter().for_each(|(style, letter)| word.push(*style, letter));
            if run[0].1 == " " {
                gap = word;
                continue;
            }
            let too_long = word.width() > width;
            if row.is_empty() || too_long || row.width() + gap.width() + word.width() <= width {
                rows.extend(row.join(&gap).join(&word).fold(width));
                row = rows.pop().unwrap_or_default();
            } else {
                rows.push(std::mem::replace(&mut row, word));
            }
        }
        rows.push(row);
        rows
    }

    /// Wraps `text` beside this line, which is the margin of the first row.
    pub fn beside(self, text: &Self, width: usize) -> Vec<Self> {
        let indent = Self::spaces(self.width());
        let margins = std::iter::once(self).chain(std::iter::repeat(indent.clone()));
        let rows = text.wrap(width.saturating_sub(indent.width()));
        margins.zip(rows).map(|(margin, row)| margin.join(&row)).collect()
    }

    fn letters(&self) -> impl Iterator<Item = (Style, &str)> {
        self.0.iter().flat_map(|(style, text)| text.graphemes(true).map(|letter| (*style, letter)))
    }

    fn push(&mut self, style: Style, text: &str) {
        match self.0.last_mut() {
            Some((last, own)) if *last == style => own.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push((style, text.to_owned())),
        }
    }
}

/// A model's words, safe to print. Unlike a card, they keep the harmless characters that ordinary writing
/// needs: special spaces, and the joiners inside emoji and Persian words.
pub fn prose(text: &str) -> String {
    let harmless = |letter| {
        matches!(
            letter,
            '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{200C}' | '\u{200D}' | '\u{202F}' | '\u{3000}'
        )
    };
    let mut safe = String::with_capacity(text.len());
    for piece in text.replace('\r', "").split_inclusive(harmless) {
        let checked = piece.strip_suffix(harmless).unwrap_or(piece);
        safe += &protocol::visible(checked);
        safe += &piece[checked.len()..];
    }
    safe
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn texts(rows: &[Line]) -> Vec<String> {
        rows.iter().map(|row| row.render(false)).collect()
    }

    #[test]
    fn words_wrap_beside_their_margin() {
        let rows = Line::plain("1. ").beside(&Line::plain("the ferry leaves at nine"), 14);
        assert_eq!(texts(&rows), ["1. the ferry", "   leaves at", "   nine"]);
    }

    #[test]
    fn prose_keeps_emoji_whole() {
        assert_eq!(
            prose("👩\u{200D}💻 5\u{202F}km\r\n\x1b[2J\u{202E}"),
            "👩\u{200D}💻 5\u{202F}km\n⟨U+001B⟩[2J⟨U+202E⟩"
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn rows_fit_and_lose_nothing(text in "[ a-cü修🌍\x00-\x1f\u{9b}]{0,80}", width in 8..30_usize) {
            let line = Line::plain(&text);
            let whole = line.render(false);
            prop_assert!(!whole.contains(char::is_control));
            prop_assert_eq!(texts(&line.fold(width)).concat(), &*whole);
            prop_assert_eq!(texts(&line.wrap(width)).concat().replace(' ', ""), whole.replace(' ', ""));
            let rows = [line.fold(width), line.wrap(width), vec![line.cut(width)]].concat();
            prop_assert!(rows.iter().all(|row| row.width() <= width));
        }
    }
}
