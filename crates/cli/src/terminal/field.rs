//! Text that is being typed, with the editing keys of a shell.
//!
//! Line editors own the terminal until Return. This one is only a value, so that an answer can stream in above
//! it and a card can take its place.

use std::ops::Range;

use crossterm::event::KeyCode;
use unicode_segmentation::UnicodeSegmentation;

use super::{Frame, Input};
use crate::draw::{Line, QUIET};

/// The most rows that it takes. Longer text scrolls with the cursor.
const TALLEST: usize = 10;

/// Text with a cursor in it.
#[derive(Default)]
pub struct Field {
    text: String,
    /// In bytes.
    cursor: usize,
    /// What Ctrl-Y brings back.
    killed: String,
}

impl Field {
    /// All of the text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text before the cursor.
    pub fn before(&self) -> &str {
        &self.text[..self.cursor]
    }

    /// Replaces all of the text, and gives the old one.
    pub fn replace(&mut self, text: &str) -> String {
        self.cursor = text.len();
        std::mem::replace(&mut self.text, text.to_owned())
    }

    /// Replaces the text from `start` to the cursor.
    pub fn complete(&mut self, start: usize, text: &str) {
        self.text.replace_range(start..self.cursor, text);
        self.cursor = start + text.len();
    }

    /// Acts on an editing key, and says whether it was one.
    pub fn edit(&mut self, input: &Input) -> bool {
        use Input::{Alt, Char, Ctrl, Key, Paste};
        use KeyCode::{Backspace, Delete, Down, End, Enter, Home, Left, Right, Up};
        let (cursor, line) = (self.cursor, self.line_at(self.cursor));
        match input {
            Char(letter) => self.complete(cursor, letter.encode_utf8(&mut [0; 4])),
            Paste(text) => self.complete(cursor, &text.replace("\r\n", "\n").replace('\r', "\n")),
            Alt(Enter) | Ctrl('j') => self.complete(cursor, "\n"),
            Ctrl('y') => self.complete(cursor, &self.killed.clone()),
            Key(Left) | Ctrl('b') => self.cursor = self.letter_before(),
            Key(Right) | Ctrl('f') => self.cursor = self.letter_after(),
            Alt(Left | KeyCode::Char('b')) => self.cursor = self.word_before(),
            Alt(Right | KeyCode::Char('f')) => self.cursor = self.word_after(),
            Key(Home) | Ctrl('a') => self.cursor = line.start,
            Key(End) | Ctrl('e') => self.cursor = line.end,
            Key(Up) if line.start > 0 => self.move_to_line(line.start - 1),
            Key(Down) if line.end < self.text.len() => self.move_to_line(line.end + 1),
            Key(Backspace) | Ctrl('h') => drop(self.remove(self.letter_before()..cursor)),
            Key(Delete) | Ctrl('d') => drop(self.remove(cursor..self.letter_after())),
            Alt(Backspace) | Ctrl('w') => self.killed = self.remove(self.word_before()..cursor),
            Alt(Delete | KeyCode::Char('d')) => self.killed = self.remove(cursor..self.word_after()),
            Ctrl('u') => self.killed = self.remove(line.start..cursor),
            Ctrl('k') => self.killed = self.remove(cursor..line.end),
            _ => return false,
        }
        true
    }

    /// Draws the text after `prompt`, or `placeholder` while there is none.
    pub fn draw(&self, frame: &mut Frame, prompt: &Line, placeholder: &str, width: usize) {
        // One column is kept for the cursor behind a full row.
        let room = width.saturating_sub(prompt.width() + 1).max(2);
        let rows_of =
            |text: &str| Vec::from_iter(text.split('\n').flat_map(|line| Line::plain(line).fold(room)));
        // Only the surroundings of the cursor can be seen, however much was pasted.
        let start = self.before().rmatch_indices('\n').nth(TALLEST).map_or(0, |(end, _)| end + 1);
        let end = self.text.ceil_char_boundary(self.cursor + 4 * room * TALLEST);
        let (before, mut rows) = (rows_of(&self.text[start..self.cursor]), rows_of(&self.text[start..end]));
        let (row, column) = (before.len() - 1, before.last().map_or(0, Line::width));
        if self.text.is_empty() {
            rows = vec![Line::new(QUIET, placeholder).cut(room)];
        }
        let first = (row + 1).saturating_sub(TALLEST);
        for (position, text) in rows.iter().enumerate().skip(first).take(TALLEST) {
            let margin = if position == 0 { prompt.clone() } else { Line::spaces(prompt.width()) };
            if position == row {
                frame.push_with_cursor(margin.join(text), prompt.width() + column);
            } else {
                frame.push(margin.join(text));
            }
        }
    }

    fn remove(&mut self, range: Range<usize>) -> String {
        self.cursor = range.start;
        self.text.drain(range).collect()
    }

    fn after(&self) -> &str {
        &self.text[self.cursor..]
    }

    fn letter_before(&self) -> usize {
        self.cursor - self.before().graphemes(true).next_back().map_or(0, str::len)
    }

    fn letter_after(&self) -> usize {
        self.cursor + self.after().graphemes(true).next().map_or(0, str::len)
    }

    fn word_before(&self) -> usize {
        self.before().unicode_word_indices().next_back().map_or(0, |(start, _)| start)
    }

    fn word_after(&self) -> usize {
        let next = self.after().unicode_word_indices().next();
        next.map_or(self.text.len(), |(start, word)| self.cursor + start + word.len())
    }

    fn line_at(&self, place: usize) -> Range<usize> {
        let start = self.text[..place].rfind('\n').map_or(0, |end| end + 1);
        start..self.text[place..].find('\n').map_or(self.text.len(), |length| place + length)
    }

    fn move_to_line(&mut self, place: usize) {
        let column = self.text[self.line_at(self.cursor).start..self.cursor].graphemes(true).count();
        let line = self.line_at(place);
        self.cursor = line.start + self.text[line].graphemes(true).take(column).map(str::len).sum::<usize>();
    }
}

#[cfg(test)]
mod tests {
    use Input::{Alt, Char, Ctrl, Key, Paste};
    use KeyCode::{Backspace, Left, Up};

    use super::*;

    #[track_caller]
    fn check(pasted: &str, keys: &[Input], expected: &str) {
        let mut field = Field::default();
        for key in [&[Paste(pasted.to_owned())], keys, &[Char('|')]].concat() {
            assert!(field.edit(&key));
        }
        assert_eq!(field.text(), expected);
    }

    #[test]
    fn keys_act_on_whole_letters_words_and_lines() {
        check("a👩\u{200D}💻", &[Key(Backspace)], "a|");
        check("u\u{308}b", &[Key(Left), Key(Left), Key(Left)], "|u\u{308}b");
        check("one two  ", &[Ctrl('w')], "one |");
        check("one two", &[Alt(Left), Ctrl('k'), Ctrl('a'), Ctrl('y')], "two|one ");
        check("first\r\nab", &[Key(Up)], "fi|rst\nab");
        check("ü\nlonger", &[Key(Up)], "ü|\nlonger");
    }
}
