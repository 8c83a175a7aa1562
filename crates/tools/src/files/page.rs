//! The part of a text that one call to `read_file` returns.

use std::borrow::Cow;

/// No result of a file tool is longer, but for the notes at its end.
pub(super) const MOST_BYTES: usize = 48_000;
const MOST_LINES: usize = 2000;

/// Takes a text in blocks, keeps one page of it and counts the rest.
pub(super) struct Page {
    first: usize,
    limit: usize,
    /// The byte of the first line that the page starts at, from 0.
    start: usize,
    text: String,
    /// The line that is being read, from 1, and how many of its bytes have been.
    line: usize,
    passed: usize,
    /// How many bytes have been taken.
    bytes: usize,
    /// Once the page is full: the line and the byte in it where the next one starts.
    next: Option<(usize, usize)>,
}

impl Page {
    /// The arguments are the model's, and count from 1.
    pub fn new(offset: Option<usize>, limit: Option<usize>, column: Option<usize>) -> Self {
        Self {
            first: offset.unwrap_or(1).max(1),
            limit: limit.filter(|&limit| limit > 0).unwrap_or(MOST_LINES).min(MOST_LINES),
            start: column.unwrap_or(1).saturating_sub(1),
            text: String::new(),
            line: 1,
            passed: 0,
            bytes: 0,
            next: None,
        }
    }

    /// Whether it starts where the text does.
    pub fn is_first(&self) -> bool {
        self.first == 1
    }

    /// How many lines of the text it takes to fill the page.
    pub fn lines_needed(&self) -> usize {
        self.first.saturating_add(self.limit)
    }

    /// Takes the next block. A line that has to be cut goes through `blank` first, since the gate
    /// would not know half of a provider key.
    pub fn take(&mut self, block: &str, blank: impl Fn(&str) -> Cow<'_, str>) {
        self.bytes += block.len();
        let line_ends = memchr::memchr_iter(b'\n', block.as_bytes()).count();
        let line_after = self.line + line_ends;
        if line_after >= self.first {
            for piece in block.split_inclusive('\n') {
                if self.next.is_some() {
                    break;
                }
                let is_cut = self.line == self.first && (self.start > 0 || piece.len() > MOST_BYTES);
                self.take_piece(&if is_cut { blank(piece) } else { piece.into() });
            }
        }
        if line_after < self.first || self.next.is_some() {
            self.line = line_after;
            self.passed = usize::from(!block.is_empty() && !block.ends_with('\n'));
        }
    }

    /// Takes a line, or a piece of a very long one.
    fn take_piece(&mut self, piece: &str) {
        if self.line >= self.lines_needed() {
            self.next = Some((self.line, 0));
        } else if self.line >= self.first {
            let is_first = self.line == self.first;
            let from =
                if is_first { piece.ceil_char_boundary(self.start.saturating_sub(self.passed)) } else { 0 };
            let to = piece.floor_char_boundary(from + MOST_BYTES - self.text.len());
            if to == piece.len() || is_first {
                self.text.push_str(&piece[from..to]);
            }
            if to < piece.len() {
                self.next = Some((self.line, if is_first { self.passed + to } else { 0 }));
            }
        }
        self.passed += piece.len();
        if piece.ends_with('\n') {
            (self.line, self.passed) = (self.line + 1, 0);
        }
    }

    /// Whether the page holds the whole text, or the end of one that is too long for a page.
    pub fn completes_reading(&self) -> bool {
        let is_long = self.bytes > MOST_BYTES || self.line > MOST_LINES;
        self.next.is_none() && (is_long || self.text.len() == self.bytes)
    }

    /// The page with a word on what is missing, and how many lines it shows. `complete` says
    /// whether the text was taken to its end.
    pub fn finish(self, complete: bool) -> (String, usize) {
        let lines = self.line - usize::from(self.passed == 0);
        let (first, of) = (self.first, if complete { format!(" of {lines}") } else { String::new() });
        let note = match self.next.or((!complete).then_some((lines + 1, 0))) {
            Some((line, 0)) => format!("[Lines {first}-{}{of}. For more: offset={line}]", line - 1),
            Some((line, byte)) => {
                format!(
                    "[Line {line}{of} is cut after byte {byte}. For more: offset={line}, column={}]",
                    byte + 1
                )
            }
            None if lines == 0 => "[There is no text in it.]".into(),
            None if first > lines => format!("[It has only {lines} lines.]"),
            None if first > 1 || self.start > 0 => format!("[Lines {first}-{lines}{of}.]"),
            None => String::new(),
        };
        let text = self.text.replace("\r\n", "\n");
        let gap = if note.is_empty() || text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        (format!("{text}{gap}{note}"), text.lines().count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(blocks: &[&str], offset: usize, limit: usize, column: usize) -> String {
        let mut page = Page::new(Some(offset), Some(limit), Some(column));
        blocks.iter().for_each(|block| page.take(block, |line| line.into()));
        page.finish(true).0
    }

    #[test]
    fn a_page_says_what_is_missing() {
        let blocks = ["a\r\nb\r\n", "c\r\nd"];
        assert_eq!(page(&blocks, 1, 4, 1), "a\nb\nc\nd");
        assert_eq!(page(&blocks, 2, 2, 1), "b\nc\n[Lines 2-3 of 4. For more: offset=4]");
        assert_eq!(page(&blocks, 4, 1, 1), "d\n[Lines 4-4 of 4.]");
        assert_eq!(page(&blocks, 5, 1, 1), "[It has only 4 lines.]");
        assert_eq!(page(&[""], 1, 1, 1), "[There is no text in it.]");
    }

    #[test]
    fn following_the_notes_gives_every_byte_once() {
        let piece = "süß 修 ".repeat(9000);
        let blocks = ["short\n", &piece, &piece, "end\nlast\n"];
        let (mut read, mut at) = (String::new(), (1, 1));
        loop {
            let page = page(&blocks, at.0, 0, at.1);
            let (text, note) = page.rsplit_once('[').unwrap();
            let number = |name| note.split_once(name)?.1.split([',', ']']).next()?.parse().ok();
            read += if note.contains("is cut") { text.strip_suffix('\n').unwrap() } else { text };
            let Some(offset) = number("offset=") else { break };
            at = (offset, number("column=").unwrap_or(1));
        }
        assert!(read == blocks.concat());
    }
}
