//! Markdown for a terminal, whole or as it streams in.

use anstyle::Style;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::{ACCENT, BOLD, Line, PLAIN, QUIET, table};

/// Lists and quotes are indented no deeper than this.
const DEEPEST: usize = 8;

/// A whole text.
pub fn render(source: &str, width: usize) -> Vec<Line> {
    Renderer::run(source, width).lines
}

/// A text that arrives in pieces. Lines that later pieces cannot change are handed out once, to scroll away;
/// only the block that is still open is kept and drawn again.
#[derive(Default)]
pub struct Stream {
    /// The source from the start of the open block.
    open: String,
    /// How many lines of it have been handed out, and at which width.
    given: usize,
    width: usize,
}

impl Stream {
    /// Adds the next piece.
    pub fn push(&mut self, piece: &str) {
        self.open.push_str(piece);
    }

    /// The lines that have become final since the last call.
    pub fn take_settled(&mut self, width: usize) -> Vec<Line> {
        self.fit(width);
        // Half a line may yet turn out to be anything.
        let whole_lines = &self.open[..self.open.rfind('\n').map_or(0, |end| end + 1)];
        let Renderer { mut lines, settled, last_block: (offset, first_line), .. } =
            Renderer::run(whole_lines, self.width);
        lines.truncate(settled);
        lines.drain(..self.given.min(settled));
        self.given = self.given.max(settled) - first_line;
        self.open.drain(..offset);
        lines
    }

    /// The lines after those handed out, as they look for now.
    pub fn unsettled(&self) -> Vec<Line> {
        render(&self.open, self.width).into_iter().skip(self.given).collect()
    }

    /// Ends the text, and gives the lines that are left.
    pub fn finish(&mut self, width: usize) -> Vec<Line> {
        self.fit(width);
        std::mem::take(self).unsettled()
    }

    /// A block that is partly handed out keeps its width, or its lines would be counted wrongly.
    fn fit(&mut self, width: usize) {
        if self.given == 0 {
            self.width = width;
        }
    }
}

#[derive(Default)]
struct Renderer {
    width: usize,
    lines: Vec<Line>,
    /// How many lines no further source can change.
    settled: usize,
    /// Where the last outermost block starts: in the source, and in the lines.
    last_block: (usize, usize),
    /// The text of the paragraph or cell so far.
    text: Line,
    styles: Vec<Style>,
    /// For each list item and quote around the text: the margin of its next line, and of those after.
    margins: Vec<(Line, Line)>,
    /// For each list around the text: its next number.
    lists: Vec<Option<u64>>,
    /// For each link around the text: its address.
    links: Vec<String>,
    rows: Vec<Vec<Line>>,
    verbatim: Option<String>,
}

impl Renderer {
    fn run(source: &str, width: usize) -> Self {
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
        let (mut renderer, mut depth) = (Self { width, ..Self::default() }, 0);
        for (event, range) in Parser::new_ext(source, options).into_offset_iter() {
            if depth == 0 {
                renderer.begin_block(source[..range.start].rfind('\n').map_or(0, |end| end + 1));
            }
            depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
            renderer.take(event);
        }
        renderer
    }

    fn begin_block(&mut self, offset: usize) {
        if !self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        self.settled = self.lines.len();
        self.last_block = (offset, self.settled);
    }

    fn take(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => match &mut self.verbatim {
                Some(verbatim) => verbatim.push_str(&text),
                None => self.add(self.style(), &text),
            },
            Event::Code(code) => self.add(self.style().fg_color(ACCENT.get_fg_color()), &code),
            // Models break lines where they mean to.
            Event::SoftBreak | Event::HardBreak => self.end_line(),
            Event::Rule => self.emit(&Line::new(QUIET, &"─".repeat(self.room().min(40)))),
            Event::TaskListMarker(done) => self.add(QUIET, if done { "[x] " } else { "[ ] " }),
            Event::InlineMath(_) | Event::DisplayMath(_) | Event::FootnoteReference(_) => {}
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Emphasis => self.styles.push(self.style().italic()),
            Tag::Strong => self.styles.push(self.style().bold()),
            Tag::Strikethrough => self.styles.push(self.style().strikethrough()),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.styles.push(self.style().underline());
                self.links.push(dest_url.into_string());
            }
            block => {
                self.end_line();
                self.start_block(block);
            }
        }
    }

    fn start_block(&mut self, tag: Tag) {
        match tag {
            Tag::Heading { level: HeadingLevel::H1, .. } => self.styles.push(BOLD.underline()),
            Tag::Heading { .. } => self.styles.push(BOLD),
            Tag::TableHead | Tag::TableRow => {
                self.styles.push(if self.rows.is_empty() { BOLD } else { PLAIN });
                self.rows.push(Vec::new());
            }
            Tag::CodeBlock(_) | Tag::HtmlBlock => self.verbatim = Some(String::new()),
            Tag::BlockQuote(_) => self.margins.push((Line::new(QUIET, "> "), Line::new(QUIET, "> "))),
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                if self.margins.is_empty() {
                    self.settled = self.lines.len();
                }
                let number = self.lists.last_mut().and_then(Option::as_mut);
                let bullet = number.map_or("• ".to_owned(), |number| {
                    format!("{}. ", std::mem::replace(number, *number + 1))
                });
                let bullet = Line::new(QUIET, &bullet);
                self.margins.push((bullet.clone(), Line::spaces(bullet.width())));
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Emphasis
            | TagEnd::Strong
            | TagEnd::Strikethrough
            | TagEnd::TableHead
            | TagEnd::TableRow => {
                self.styles.pop();
            }
            TagEnd::Link | TagEnd::Image => {
                self.styles.pop();
                // The address is always in sight, so that a link cannot claim to lead elsewhere.
                let address = self.links.pop().unwrap_or_default();
                if !self.text.render(false).ends_with(&address) {
                    self.add(QUIET, &format!(" ({address})"));
                }
            }
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.text);
                self.rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            TagEnd::Table => self.end_table(),
            TagEnd::CodeBlock | TagEnd::HtmlBlock => self.end_verbatim(),
            TagEnd::Heading(_) => {
                self.end_line();
                self.styles.pop();
            }
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                self.end_line();
                if self.margins.last().is_some_and(|(next, later)| next != later) {
                    self.emit(&Line::default());
                }
                self.margins.pop();
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            _ => self.end_line(),
        }
    }

    /// Code is left for the terminal to break, so that it can be copied as it is.
    fn end_verbatim(&mut self) {
        for line in self.verbatim.take().unwrap_or_default().lines() {
            if self.margins.is_empty() && !line.trim().is_empty() {
                self.settled = self.lines.len() + 1;
            }
            self.emit(&Line::spaces(2).and_prose(ACCENT, line));
        }
    }

    fn end_table(&mut self) {
        let mut rows = std::mem::take(&mut self.rows);
        let Some(widths) = table::column_widths(&rows, self.room()) else {
            let lines = match &rows[..] {
                [headings, rows @ ..] if !rows.is_empty() => table::records(headings, rows, self.room()),
                _ => table::table(&rows, self.room()),
            };
            return lines.iter().for_each(|line| self.emit(line));
        };
        let rule = widths.iter().map(|width| Line::new(QUIET, &"─".repeat(*width))).collect();
        rows.insert(rows.len().min(1), rule);
        for line in rows.iter().flat_map(|row| table::lay_out(row, &widths)) {
            self.emit(&line);
        }
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() {
            for row in std::mem::take(&mut self.text).wrap(self.room()) {
                self.emit(&row);
            }
        }
    }

    fn emit(&mut self, line: &Line) {
        let margins = self.margins.iter_mut().take(DEEPEST);
        let margin = margins
            .fold(Line::default(), |all, (next, later)| all.join(&std::mem::replace(next, later.clone())));
        self.lines.push(margin.join(line));
    }

    fn add(&mut self, style: Style, text: &str) {
        self.text = std::mem::take(&mut self.text).and_prose(style, text);
    }

    fn style(&self) -> Style {
        self.styles.last().copied().unwrap_or_default()
    }

    fn room(&self) -> usize {
        self.width.saturating_sub(self.margins.iter().take(DEEPEST).map(|(_, later)| later.width()).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::text_of;

    const SAMPLE: &str = "# Plan\n\nThe **ferry** leaves at `nine`, says [the board](https://example.org).\n\
        Second line.\n\n1. Pack\n   - maps and a very long list of other things\n1. Leave\n\n1. Return\n\n\
        ```sh\nls -l\n\n\techo '修'\n```\n> Quoted\n\n| Port | Time |\n|---|---|\n| Kiel | 9:00 |\n| Oslo fjord | 20:00 |\n\n\
        ---\n    indented\n\n- [x] done\n- <b>open</b>\n\nEnd \u{1b}[2J";

    #[test]
    fn every_kind_of_block_is_drawn() {
        insta::assert_snapshot!(text_of(&render(SAMPLE, 36)));
    }

    #[test]
    fn a_table_fits_every_width_and_loses_nothing() {
        let row = |cell: &str| format!("|{}\n", format!(" {cell} |").repeat(6));
        let source = [row("A long heading"), row("---"), row("quince otter ferry"), row("9")].concat();
        for width in 20..140 {
            let lines = render(&source, width);
            assert!(lines.iter().all(|line| line.width() <= width), "{width}");
            assert_eq!(text_of(&lines).matches("otter").count(), 6, "{width}");
        }
        assert!(text_of(&render(&source, 60)).starts_with("A long heading: quince otter ferry\n"));
    }

    #[test]
    fn a_stream_comes_out_like_the_whole_text() {
        let letters = Vec::from_iter(SAMPLE.chars());
        for size in 1..40 {
            let (mut stream, mut lines) = (Stream::default(), Vec::new());
            for piece in letters.chunks(size) {
                stream.push(&String::from_iter(piece));
                lines.extend(stream.take_settled(36));
            }
            lines.extend(stream.finish(36));
            assert_eq!(text_of(&lines), text_of(&render(SAMPLE, 36)), "in pieces of {size}");
        }
    }

    #[test]
    fn a_long_block_scrolls_away_while_it_streams() {
        for (start, line) in [("```\n", "let a = 1;\n"), ("", "- item\n")] {
            let mut stream = Stream::default();
            stream.push(&format!("{start}{}", line.repeat(100)));
            assert!(stream.take_settled(80).len() >= 99 && stream.unsettled().len() <= 1);
        }
    }
}
