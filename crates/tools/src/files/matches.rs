//! The matching lines of one file, with the lines around them.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use documents::Places;
use folder::Pattern;
use gate::ReadOnlyGate;

use super::broad::Results;

/// Of a longer line, only this many bytes around the match are shown.
const LONGEST_LINE: usize = 400;
/// Of a line that comes in pieces, this many bytes at the end of each are searched again with the next.
const SEAM: usize = 1 << 20;

/// A matching line. Matches sort by file and line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Match {
    pub path: Arc<Path>,
    number: usize,
    line: String,
    /// The lines around it, as far as the next match on either side.
    before: Vec<String>,
    after: Vec<String>,
}

/// What a search shows of a match.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Its line, and this many on either side.
    Lines(usize),
    /// Its file's path, once.
    FilesOnly,
}

/// Writes matches as ripgrep does: `path:2:match`, `path-3-context`, and `--` between groups with context.
pub(super) struct Printer {
    form: Form,
    /// The file and the number of the line that was written last.
    last: Option<(Arc<Path>, usize)>,
}

impl Printer {
    pub fn new(form: Form) -> Self {
        Self { form, last: None }
    }

    /// The lines for the next match, in the file that is called `name`.
    pub fn print(&mut self, found: Match, name: String) -> String {
        let Form::Lines(context) = self.form else { return name };
        let written = self.last.as_ref().filter(|(path, _)| *path == found.path).map(|(_, number)| *number);
        let first = found.number - found.before.len();
        let mut lines = Vec::new();
        if context > 0 && self.last.is_some() && written.is_none_or(|written| written + 1 < first) {
            lines.push("--".to_owned());
        }
        for (number, line) in (first..).zip(found.before.iter().chain([&found.line]).chain(&found.after)) {
            if written.is_none_or(|written| number > written) {
                let mark = if number == found.number { ':' } else { '-' };
                lines.push(format!("{name}{mark}{number}{mark}{line}"));
            }
        }
        self.last = Some((found.path, found.number + found.after.len()));
        lines.join("\n")
    }
}

/// A line that goes on in the next block.
enum CutLine {
    Matched,
    /// With its latest bytes.
    Unmatched(String),
}

/// The matches in one file. They count only once all of it is known to be ordinary.
pub(super) struct InFile<'a> {
    results: &'a Results<Match>,
    gate: &'a ReadOnlyGate,
    pattern: &'a Pattern,
    form: Form,
    path: &'a Path,
    lines_before: usize,
    count: usize,
    matches: Vec<Match>,
    /// Whether further matches could still be on the page.
    wanted: bool,
    /// The latest lines that did not match, for the next match.
    recent: VecDeque<String>,
    /// How many more lines belong after the latest match.
    owed: usize,
    cut_line: Option<CutLine>,
    /// How many bytes of the block's first line were in earlier blocks.
    columns_before: usize,
}

impl<'a> InFile<'a> {
    pub fn new(
        results: &'a Results<Match>,
        gate: &'a ReadOnlyGate,
        pattern: &'a Pattern,
        form: Form,
        path: &'a Path,
    ) -> Self {
        let (matches, recent) = Default::default();
        Self {
            results,
            gate,
            pattern,
            form,
            path,
            lines_before: 0,
            count: 0,
            matches,
            wanted: true,
            recent,
            owed: 0,
            cut_line: None,
            columns_before: 0,
        }
    }

    /// Searches the file's next block.
    pub fn take(&mut self, block: &str, more: bool) {
        let (is_piece, count) = (more && !block.ends_with('\n'), self.count);
        let text = match self.cut_line.take() {
            None => Cow::from(block),
            Some(CutLine::Unmatched(seam)) => (seam + block).into(),
            Some(CutLine::Matched) => {
                let Some((_, rest)) = block.split_once('\n') else {
                    return self.cut_line = Some(CutLine::Matched);
                };
                (self.lines_before, self.columns_before) = (self.lines_before + 1, 0);
                rest.into()
            }
        };
        self.take_placed(&text, more, |_| None);
        let seam = text.floor_char_boundary(text.len().saturating_sub(SEAM));
        self.columns_before = if is_piece { self.columns_before + seam } else { 0 };
        self.cut_line = is_piece.then(|| match self.count > count {
            true => CutLine::Matched,
            false => CutLine::Unmatched(text[seam..].into()),
        });
    }

    /// Searches the whole text of a document. Each match starts with its page, slide or cell.
    pub fn take_document(&mut self, text: &str) {
        let places = LazyCell::new(|| Places::new(text));
        self.take_placed(text, false, |offset| Some(format!("[{}] ", places.at(offset)?)));
    }

    fn take_placed(&mut self, block: &str, more: bool, place_of: impl Fn(usize) -> Option<String>) {
        let context = match self.form {
            Form::Lines(context) => context,
            Form::FilesOnly if self.count > 0 => return,
            Form::FilesOnly => 0,
        };
        let mut done = 0;
        for found in self.pattern.lines(block) {
            self.count += 1;
            self.pass(&block[done..found.span.start], context);
            (done, self.owed) = (found.span.end, 0);
            if self.wanted {
                let place = place_of(found.span.start + self.pattern.start_in(found.line).unwrap_or(0));
                let columns_before = if found.span.start == 0 { self.columns_before } else { 0 };
                let found = Match {
                    path: self.matches.first().map_or_else(|| self.path.into(), |first| first.path.clone()),
                    number: self.lines_before + found.lines_before + 1,
                    line: place.unwrap_or_default() + &self.excerpt(found.line, columns_before),
                    before: self.recent.drain(..).collect(),
                    after: Vec::new(),
                };
                self.wanted = self.count < self.results.needed && !self.results.ends_before(&found);
                self.matches.push(found);
                self.owed = context;
            }
            if self.form == Form::FilesOnly {
                return;
            }
        }
        self.pass(&block[done..], if more { context } else { 0 });
        if more {
            self.lines_before += memchr::memchr_iter(b'\n', block.as_bytes()).count();
        }
    }

    /// Takes lines that do not match: the first for the match before them, the `last` few for the next.
    fn pass(&mut self, text: &str, last: usize) {
        let after = Vec::from_iter(text.lines().take(self.owed).map(|line| self.excerpt(line, 0)));
        self.owed -= after.len();
        if let Some(latest) = self.matches.last_mut() {
            latest.after.extend(after);
        }
        if self.wanted && last > 0 {
            let before = Vec::from_iter(text.lines().rev().take(last).map(|line| self.excerpt(line, 0)));
            self.recent.extend(before.into_iter().rev());
            self.recent.drain(..self.recent.len().saturating_sub(last));
        }
    }

    fn excerpt(&self, line: &str, columns_before: usize) -> String {
        if line.len() <= LONGEST_LINE {
            return line.into();
        }
        // The gate would not know half of a provider key.
        let line = self.gate.without_keys(line);
        let at = self.pattern.start_in(&line).unwrap_or(0);
        let from = line.floor_char_boundary(at.saturating_sub(LONGEST_LINE / 4));
        let to = line.floor_char_boundary(from + LONGEST_LINE);
        let [first, last, all] = [from + 1, to, line.len()].map(|column| columns_before + column);
        format!("{} [columns {first}-{last} of {all}]", &line[from..to])
    }

    /// Adds the matches to the results.
    pub fn keep(self) {
        self.results.total.add(self.count);
        for found in self.matches {
            self.results.add(found);
        }
    }
}
