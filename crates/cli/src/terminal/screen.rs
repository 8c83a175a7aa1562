//! Finished lines that scroll away, and below them a frame that is replaced at each drawing.

use std::fmt::Write;

use crate::draw::Line;
use crate::failure::Result;
use crate::output::{Stream, terminal_size};

pub(super) const SHOW_CURSOR: &str = "\x1b[?25h";
const HIDE_CURSOR: &str = "\x1b[?25l";
/// Between these two, a terminal that knows them shows no half-drawn state.
const BEGIN_UPDATE: &str = "\x1b[?2026h";
const END_UPDATE: &str = "\x1b[?2026l";
const ERASE_BELOW: &str = "\x1b[J";
const ERASE_ROW: &str = "\x1b[K";
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// The rows at the bottom that are still changing.
#[derive(Clone, Default, PartialEq)]
pub struct Frame {
    rows: Vec<Line>,
    /// The row and column of the text cursor, if there is one.
    cursor: Option<(usize, usize)>,
}

impl Frame {
    /// Adds lines below.
    pub fn extend(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.rows.extend(lines);
    }

    /// Adds a line below.
    pub fn push(&mut self, line: Line) {
        self.rows.push(line);
    }

    /// Adds a line below, with the cursor in it.
    pub fn push_with_cursor(&mut self, line: Line, column: usize) {
        self.cursor = Some((self.rows.len(), column));
        self.rows.push(line);
    }

    /// Rows that have scrolled off the top cannot be erased, so a frame must fit the screen.
    fn fitted(self, width: usize, height: usize) -> Self {
        let (mut rows, mut cursor) = (Vec::new(), None);
        for (position, line) in self.rows.iter().enumerate() {
            cursor = cursor
                .or(self.cursor.filter(|(row, _)| *row == position).map(|(_, column)| (rows.len(), column)));
            rows.extend(line.fold(width));
        }
        let excess = rows.len().saturating_sub(height);
        rows.drain(..excess);
        Self { rows, cursor: cursor.and_then(|(row, column)| Some((row.checked_sub(excess)?, column))) }
    }

    /// Where the terminal's cursor is left.
    fn resting_place(&self) -> (usize, usize) {
        self.cursor.unwrap_or((self.rows.len().saturating_sub(1), 0))
    }
}

/// The screen of an open terminal.
pub struct Screen {
    finished: Vec<Line>,
    drawn: Frame,
    styled: bool,
}

impl Screen {
    pub(super) fn new() -> Self {
        Self { finished: Vec::new(), drawn: Frame::default(), styled: Stream::Err.is_styled() }
    }

    /// The columns that a line may take. The last one stays free, since terminals differ in what follows it.
    pub fn width(&self) -> usize {
        terminal_size().0.saturating_sub(1).max(1)
    }

    /// The rows that a frame may take.
    pub fn height(&self) -> usize {
        terminal_size().1.saturating_sub(1).max(1)
    }

    /// Puts lines above the frame for good, at the next drawing.
    pub fn print(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.finished.extend(lines);
    }

    /// Wipes all that is visible.
    pub fn clear(&mut self) -> Result {
        self.drawn = Frame::default();
        Stream::Err.write(CLEAR_SCREEN)
    }

    /// Replaces the frame, in one write.
    pub fn draw(&mut self, frame: Frame) -> Result {
        let frame = frame.fitted(self.width(), self.height());
        if frame == self.drawn && self.finished.is_empty() {
            return Ok(());
        }
        let mut text = format!("{BEGIN_UPDATE}{HIDE_CURSOR}\r{}", moved(self.rows_above_cursor(), 'A'));
        // Erasing from the top left corner makes some terminals keep the erased rows as scrollback.
        let _ = write!(text, "{ERASE_ROW} {ERASE_BELOW}\r");
        for line in self.finished.drain(..) {
            let _ = write!(text, "{}\r\n", line.render(self.styled));
        }
        text += &Vec::from_iter(frame.rows.iter().map(|row| row.render(self.styled))).join("\r\n");
        let (row, column) = frame.resting_place();
        let _ =
            write!(text, "\r{}{}", moved(frame.rows.len().saturating_sub(row + 1), 'A'), moved(column, 'C'));
        text += if frame.cursor.is_some() { SHOW_CURSOR } else { "" };
        self.drawn = frame;
        Stream::Err.write(&(text + END_UPDATE))
    }

    /// A terminal that has become narrower has broken the drawn rows anew.
    fn rows_above_cursor(&self) -> usize {
        let (columns, (row, column)) = (terminal_size().0, self.drawn.resting_place());
        self.drawn.rows.iter().take(row).map(|line| line.fold(columns).len()).sum::<usize>()
            + column / columns
    }
}

fn moved(steps: usize, direction: char) -> String {
    if steps == 0 { String::new() } else { format!("\x1b[{steps}{direction}") }
}
