//! Markdown as a flat list of blocks, which is how Word and PowerPoint hold text.

use std::collections::HashMap;

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};

/// A line end after fewer characters is meant, as in an address. After more it only wraps the text.
const SHORTEST_WRAPPED_LINE: usize = 70;

#[derive(Clone, Default)]
pub(crate) struct Span {
    /// A picture's is its description.
    pub text: String,
    pub bold: bool,
    pub italic: bool,
    pub struck: bool,
    pub code: bool,
    pub link: Option<String>,
    pub picture: Option<String>,
    pub footnote: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct List {
    /// Tells it from the other lists.
    pub id: usize,
    pub depth: usize,
    /// `None` for bullets.
    pub first_number: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Body(Align),
    Heading(usize),
    Item(List),
    /// A further paragraph of a list's item.
    InItem(List),
    Quote,
    Code,
}

#[derive(Clone)]
pub(crate) struct Table {
    pub aligns: Vec<Align>,
    pub has_header: bool,
    pub rows: Vec<Vec<Vec<Span>>>,
}

#[derive(Clone)]
pub(crate) enum Block {
    Paragraph(Role, Vec<Span>),
    Table(Table),
    Rule,
    PageBreak,
}

#[derive(Default)]
pub(crate) struct Markdown {
    pub blocks: Vec<Block>,
    pub footnotes: HashMap<String, Vec<Block>>,
}

pub(crate) fn plain(spans: &[Span]) -> String {
    spans.iter().filter(|span| span.picture.is_none()).map(|span| span.text.as_str()).collect()
}

fn events(markdown: &str) -> Parser<'_> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_FOOTNOTES;
    Parser::new_ext(markdown.trim_start_matches('\u{feff}'), options)
}

/// The addresses of the pictures that `markdown` shows, each once.
pub fn pictures_in(markdown: &str) -> Vec<String> {
    let mut addresses: Vec<String> = Vec::new();
    for event in events(markdown) {
        if let Event::Start(Tag::Image { dest_url, .. }) = event
            && !addresses.iter().any(|known| *known == *dest_url)
        {
            addresses.push(dest_url.into_string());
        }
    }
    addresses
}

#[derive(Default)]
struct Reader {
    read: Markdown,
    spans: Vec<Span>,
    /// The format of the text that comes next.
    format: Span,
    /// The role that the innermost block gives its text, if any.
    role: Option<Role>,
    align: Option<Align>,
    lists: Vec<List>,
    list_count: usize,
    starts_item: bool,
    quotes: usize,
    table: Option<Table>,
    /// The label of the footnote that is being read, and where its blocks start.
    footnote: Option<(String, usize)>,
}

pub(crate) fn parse(markdown: &str) -> Markdown {
    let mut reader = Reader::default();
    for event in events(markdown) {
        match event {
            Event::Start(tag) => reader.start(tag),
            Event::End(tag) => reader.end(tag),
            Event::Text(text) | Event::InlineMath(text) | Event::DisplayMath(text) => reader.push(&text),
            Event::Code(text) => {
                reader.spans.push(Span { text: text.into_string(), code: true, ..reader.format.clone() })
            }
            Event::Html(html) | Event::InlineHtml(html) => reader.html(&html),
            Event::FootnoteReference(label) => {
                reader.spans.push(Span { footnote: Some(label.into_string()), ..Span::default() });
            }
            Event::SoftBreak => {
                let backwards = reader.spans.iter().rev().flat_map(|span| span.text.chars().rev());
                let line = backwards.take_while(|sign| *sign != '\n').take(SHORTEST_WRAPPED_LINE).count();
                reader.push(if line < SHORTEST_WRAPPED_LINE { "\n" } else { " " });
            }
            Event::HardBreak => reader.push("\n"),
            Event::Rule => reader.read.blocks.push(Block::Rule),
            Event::TaskListMarker(is_done) => reader.push(if is_done { "☑ " } else { "☐ " }),
        }
    }
    reader.read
}

impl Reader {
    fn push(&mut self, text: &str) {
        match self.spans.last_mut() {
            Some(picture) if self.format.picture.is_some() => picture.text += text,
            _ => self.spans.push(Span { text: text.into(), ..self.format.clone() }),
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong => self.format.bold = true,
            Tag::Emphasis => self.format.italic = true,
            Tag::Strikethrough => self.format.struck = true,
            Tag::Link { dest_url, link_type, .. } => {
                let scheme = if link_type == pulldown_cmark::LinkType::Email { "mailto:" } else { "" };
                self.format.link = Some(format!("{scheme}{}", dest_url.replace(' ', "%20")))
                    .filter(|link| is_web_link(link));
            }
            Tag::Image { dest_url, .. } => {
                self.format.picture = Some(dest_url.into_string());
                self.spans.push(self.format.clone());
            }
            Tag::TableHead | Tag::TableRow => {
                self.table.iter_mut().for_each(|table| table.rows.push(Vec::new()))
            }
            Tag::TableCell => {}
            block => {
                self.end_paragraph();
                self.start_block(block);
            }
        }
    }

    fn start_block(&mut self, tag: Tag) {
        match tag {
            Tag::Heading { level, .. } => self.role = Some(Role::Heading(level as usize)),
            Tag::CodeBlock(_) => self.role = Some(Role::Code),
            Tag::BlockQuote(_) => self.quotes += 1,
            Tag::List(first_number) => {
                self.list_count += 1;
                self.lists.push(List { id: self.list_count, depth: self.lists.len().min(8), first_number });
            }
            Tag::Item => self.starts_item = true,
            Tag::FootnoteDefinition(label) => {
                self.footnote = Some((label.into_string(), self.read.blocks.len()))
            }
            Tag::Table(aligns) => {
                let align = |align: &Alignment| match align {
                    Alignment::Center => Align::Center,
                    Alignment::Right => Align::Right,
                    _ => Align::Left,
                };
                self.table = Some(Table {
                    aligns: aligns.iter().map(align).collect(),
                    has_header: true,
                    rows: Vec::new(),
                });
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.format.bold = false,
            TagEnd::Emphasis => self.format.italic = false,
            TagEnd::Strikethrough => self.format.struck = false,
            TagEnd::Link => self.format.link = None,
            TagEnd::Image => self.format.picture = None,
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.spans);
                if let Some(row) = self.table.as_mut().and_then(|table| table.rows.last_mut()) {
                    row.push(cell);
                }
            }
            TagEnd::Table => {
                self.read.blocks.extend(self.table.take().map(|table| Block::Table(table.tidied())))
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::BlockQuote(_) => self.quotes -= 1,
            TagEnd::FootnoteDefinition => {
                if let Some((label, start)) = self.footnote.take() {
                    self.read.footnotes.insert(label, self.read.blocks.split_off(start));
                }
            }
            _ => self.end_paragraph(),
        }
    }

    fn end_paragraph(&mut self) {
        let (mut spans, role) = (std::mem::take(&mut self.spans), self.role.take());
        while let Some(last) = spans.last_mut().filter(|last| last.text.ends_with('\n')) {
            last.text.pop();
        }
        if spans.iter().all(|span| span.text.is_empty() && span.picture.is_none() && span.footnote.is_none())
        {
            return;
        }
        let role = role.unwrap_or(match self.lists.last() {
            Some(list) if self.starts_item => Role::Item(*list),
            Some(list) => Role::InItem(*list),
            None if self.quotes > 0 => Role::Quote,
            None => Role::Body(self.align.unwrap_or(Align::Left)),
        });
        self.starts_item = false;
        let is_break = role != Role::Code && matches!(plain(&spans).as_str(), "\\newpage" | "\\pagebreak");
        self.read.blocks.push(if is_break { Block::PageBreak } else { Block::Paragraph(role, spans) });
    }

    /// Markdown has no way to break a line in a cell or to align a paragraph, so those tags count. All else is text.
    fn html(&mut self, mut html: &str) {
        while let Some((before, (tag, after))) =
            html.split_once('<').and_then(|(a, b)| Some((a, b.split_once('>')?)))
        {
            self.push(before);
            let lower = tag.to_lowercase();
            match lower.trim_end_matches('/').split(' ').next().unwrap_or_default() {
                "br" => self.push("\n"),
                "p" | "div" if lower.contains("right") => self.align = Some(Align::Right),
                "p" | "div" | "center" if lower.contains("center") => self.align = Some(Align::Center),
                "p" | "div" | "!--" => {}
                "/p" | "/div" | "/center" => {
                    self.end_paragraph();
                    self.align = None;
                }
                _ => self.push(&format!("<{tag}>")),
            }
            html = after.strip_prefix('\n').unwrap_or(after);
        }
        self.push(html);
    }
}

/// A link to anything else would open a file or start a program on its reader's computer.
pub(crate) fn is_web_link(address: &str) -> bool {
    ["https://", "http://", "mailto:", "tel:"].iter().any(|scheme| address.starts_with(scheme))
}

impl Table {
    /// Without an empty head, and with columns of amounts aligned right.
    fn tidied(mut self) -> Self {
        let is_amount = |text: &String| {
            let digits = text.trim_end_matches("EUR").trim_end_matches("USD").trim_end_matches("CHF");
            let is_date = digits.matches('-').count() == 2
                || digits.matches('.').count() == 2
                    && digits.len() == 10
                    && digits.find('.') == Some(2)
                    && digits.rfind('.') == Some(5);
            !is_date
                && digits.contains(|sign: char| sign.is_ascii_digit())
                && digits.chars().all(|sign| sign.is_ascii_digit() || " \u{a0}.,'+-−%€$£¥()".contains(sign))
        };
        for column in 1..self.aligns.len() {
            let texts = self.rows.iter().skip(1).filter_map(|row| row.get(column)).map(|cell| plain(cell));
            let texts: Vec<String> = texts.filter(|text| !text.is_empty()).collect();
            if self.aligns[column] == Align::Left && !texts.is_empty() && texts.iter().all(is_amount) {
                self.aligns[column] = Align::Right;
            }
        }
        if self.rows.len() > 1 && self.rows[0].iter().all(Vec::is_empty) {
            self.rows.remove(0);
            self.has_header = false;
        }
        self
    }

    /// Shares `total` among the columns: each gets room for its longest word, and the rest goes by the length
    /// of its text. `per_character` is about how much of it a character takes.
    pub fn column_widths(&self, total: f64, per_character: f64) -> Vec<f64> {
        let longest = |column: usize, separator: &[char]| {
            let texts = self.rows.iter().filter_map(|row| row.get(column)).map(|cell| plain(cell));
            let lengths =
                texts.filter_map(|text| text.split(separator).map(|part| part.chars().count()).max());
            (lengths.max().unwrap_or(0).min(60) + 3) as f64 * per_character
        };
        let columns = 0..self.aligns.len();
        let wanted: Vec<f64> = columns.clone().map(|column| longest(column, &['\n'])).collect();
        // A short text, such as an amount with its currency, is not to be broken.
        let short = 18.0 * per_character;
        let least: Vec<f64> = columns
            .map(
                |column| if wanted[column] <= short { wanted[column] } else { longest(column, &[' ', '\n']) },
            )
            .collect();
        let (least_sum, wanted_sum): (f64, f64) = (least.iter().sum(), wanted.iter().sum());
        let share = |(least, wanted): (&f64, &f64)| {
            if wanted_sum <= total {
                wanted * total / wanted_sum
            } else if least_sum >= total {
                least * total / least_sum
            } else {
                least + (wanted - least) * (total - least_sum) / (wanted_sum - least_sum)
            }
        };
        least.iter().zip(&wanted).map(share).collect()
    }
}
