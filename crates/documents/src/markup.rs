//! The notation that all formats share: marks on text, markers for what is not text, and tables.

use crate::screen::notation;

/// A table cell that belongs to the one before or above it.
pub(crate) const MERGED: &str = "[merged]";

/// Endings that are raised by habit, and mean the same on the line.
const ORDINALS: [&str; 12] = ["st", "nd", "rd", "th", "e", "er", "re", "ème", "o", "®", "©", "™"];

/// The ways to show a text that change what it says: 10² is not 102.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Marks {
    pub inserted_by: Option<String>,
    pub deleted_by: Option<String>,
    pub is_hidden: bool,
    pub is_struck: bool,
    pub position: Position,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Position {
    #[default]
    Normal,
    Raised,
    Lowered,
}

impl Position {
    /// By its name in Word and Excel.
    pub fn named(name: &str) -> Self {
        match name {
            "superscript" => Self::Raised,
            "subscript" => Self::Lowered,
            _ => Self::Normal,
        }
    }
}

/// A paragraph's text. Neighbouring runs with the same marks share one marker.
#[derive(Clone, Default)]
pub(crate) struct Runs(Vec<(Marks, String)>);

impl Runs {
    pub fn push(&mut self, marks: &Marks, text: &str) {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some((last, joined)) if last == marks => joined.push_str(text),
            // Word cuts a paragraph into many runs that look the same.
            None => self.0.push((marks.clone(), String::with_capacity(512) + text)),
            _ => self.0.push((marks.clone(), text.into())),
        }
    }

    /// Adds what is not the document's own text, and is therefore neither struck out nor raised.
    pub fn push_marker(&mut self, marks: &Marks, marker: &str) {
        self.push(&Marks { is_struck: false, position: Position::Normal, ..marks.clone() }, marker);
    }

    /// Adds a link to `address`, whose text is `inner`.
    pub fn push_link(&mut self, marks: &Marks, inner: Self, address: &str) {
        let is_bare = inner.text().trim() == address.trim_start_matches("mailto:");
        self.push_marker(marks, if is_bare || notation::is_on() { "" } else { "[" });
        for (marks, text) in &inner.0 {
            self.push(marks, text);
        }
        if !is_bare {
            let end = if notation::is_on() { format!(" <{address}>") } else { format!("]({address})") };
            self.push_marker(marks, &end);
        }
    }

    pub fn text(&self) -> String {
        if let [(marks, text)] = &self.0[..]
            && *marks == Marks::default()
        {
            return text.clone();
        }
        let mut line = String::new();
        let same_change = |(one, _): &(Marks, String), (other, _): &(Marks, String)| {
            (&one.inserted_by, &one.deleted_by, one.is_hidden)
                == (&other.inserted_by, &other.deleted_by, other.is_hidden)
        };
        for runs in self.0.chunk_by(same_change) {
            let marks = &runs[0].0;
            let mut text = String::new();
            for (marks, run) in runs {
                let follows_digit = if text.is_empty() { &line } else { &text }.ends_with(is_digit);
                text += &styled(marks, run, follows_digit);
            }
            if marks.is_hidden && !text.trim().is_empty() {
                text = marked(notation::HIDDEN, "hidden", &text);
            }
            let deleted = (notation::DELETED, "deleted", &marks.deleted_by);
            for (style, change, author) in [deleted, (notation::INSERTED, "inserted", &marks.inserted_by)] {
                if let Some(author) = author {
                    text = marked(style, &by(change, author), &text);
                }
            }
            line += &text;
        }
        line
    }
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

fn styled(marks: &Marks, run: &str, follows_digit: bool) -> String {
    let text = match marks.position {
        _ if run.trim().is_empty() => return run.into(),
        Position::Raised if notation::is_on() => notation::styled(notation::RAISED, run),
        Position::Lowered if notation::is_on() => notation::styled(notation::LOWERED, run),
        Position::Raised if !ORDINALS.contains(&run.trim()) => format!("^({run})"),
        Position::Lowered if follows_digit && run.starts_with(is_digit) => format!("_({run})"),
        _ => run.into(),
    };
    if marks.is_struck { struck(&text) } else { text }
}

pub(crate) fn struck(text: &str) -> String {
    if notation::is_on() { notation::styled(notation::STRUCK, text) } else { format!("~~{text}~~") }
}

/// `[label: text]` for a model, and `text` in its `style` for a screen.
fn marked(style: char, label: &str, text: &str) -> String {
    if notation::is_on() { notation::styled(style, text) } else { format!("[{label}: {text}]") }
}

fn on_screen(label: &str, text: &str) -> String {
    format!("{} {text}", notation::styled(notation::LABEL, label))
}

/// `text` with one space for each stretch of white space, as HTML and OpenDocument show it.
pub(crate) fn collapsed(text: &str) -> String {
    let mut collapsed = String::with_capacity(text.len());
    for letter in text.chars().map(|letter| if letter.is_ascii_whitespace() { ' ' } else { letter }) {
        if letter != ' ' || !collapsed.ends_with(' ') {
            collapsed.push(letter);
        }
    }
    collapsed
}

/// `what by author`, or `what` alone where the author is not known.
pub(crate) fn by(what: &str, author: &str) -> String {
    if author.is_empty() { what.into() } else { format!("{what} by {author}") }
}

/// `[label]`, which stands for a picture, or for a note where it is referred to.
pub(crate) fn sign(label: &str) -> String {
    if notation::is_on() { notation::styled(notation::LABEL, label) } else { format!("[{label}]") }
}

/// `[label: text]` within a line, or nothing without a text.
pub(crate) fn marker(label: &str, text: &str) -> String {
    match text.trim() {
        "" => String::new(),
        text if notation::is_on() => on_screen(label, text),
        text => format!("[{label}: {text}]"),
    }
}

/// `[label]: text` as a line of its own, or nothing without a text.
pub(crate) fn note(label: &str, text: &str) -> String {
    match text.trim() {
        "" => String::new(),
        text if notation::is_on() => on_screen(label, text) + "\n",
        text => format!("[{label}]: {text}\n"),
    }
}

/// `member` is its name within the document, if it can be read there.
pub(crate) fn picture(member: Option<&str>, description: &str) -> String {
    let member = member.filter(|_| !notation::is_on());
    let label = member.map_or("Picture".into(), |member| format!("Picture {}", file_name(member)));
    let description = description.split_whitespace().collect::<Vec<_>>().join(" ");
    if description.is_empty() { sign(&label) } else { marker(&label, &description) }
}

pub(crate) fn file_name(part: &str) -> &str {
    part.rsplit('/').next().unwrap_or(part)
}

pub(crate) fn check_box(is_ticked: bool) -> &'static str {
    if is_ticked { "☑" } else { "☐" }
}

/// The choices of a drop-down, to follow the chosen one.
pub(crate) fn drop_down(choices: &[&str]) -> String {
    format!(" {}", marker("Drop-down", &choices.join(" / ")))
}

/// The address in the instruction of a Word field, if that makes a link to one.
pub(crate) fn field_link(instruction: &str) -> Option<String> {
    let quoted = instruction.trim().strip_prefix("HYPERLINK")?.trim_start().strip_prefix('"')?;
    Some(format!("<{}> ", quoted.split('"').next()?))
}

/// A paragraph's line, or nothing for an empty one. `label` is its number or bullet at `depth`.
pub(crate) fn paragraph(text: &str, heading: Option<usize>, label: Option<String>, depth: usize) -> String {
    match (text.trim_end(), heading.filter(|level| (1..=9).contains(level)), label) {
        ("", ..) => String::new(),
        (text, Some(level), Some(label)) => format!("{}{label} {text}\n", heading_sign(level)),
        (text, Some(level), None) => format!("{}{text}\n", heading_sign(level)),
        (text, None, Some(label)) => format!("{}{label} {text}\n", "  ".repeat(depth)),
        (text, None, None) => format!("{text}\n"),
    }
}

fn heading_sign(level: usize) -> String {
    if notation::is_on() { format!("{}{level}", notation::HEADING) } else { "#".repeat(level) + " " }
}

pub(crate) fn slide_heading(number: usize, count: usize, is_hidden: bool) -> String {
    if notation::is_on() {
        return format!("{}{number}\n", notation::SLIDE);
    }
    format!("## Slide {number} of {count}{}\n", if is_hidden { " (hidden)" } else { "" })
}

/// A table whose first row is its head.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let mut lines: Vec<_> = rows.iter().map(|row| table_row(row.iter().map(String::as_str))).collect();
    if let Some(columns) = rows.iter().map(Vec::len).max().filter(|_| !notation::is_on()) {
        lines.insert(1, table_row(std::iter::repeat_n("---", columns)));
    }
    lines.concat()
}

/// One row of a table, on one line.
pub(crate) fn table_row<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    if notation::is_on() {
        return notation::row(cells);
    }
    let mut row = String::with_capacity(128) + "|";
    for cell in cells {
        let cell = cell.trim();
        if cell.contains(['|', '\r', '\n']) {
            row.extend([" ", &cell.replace('|', "\\|").replace('\r', "").replace('\n', "<br>"), " |"]);
        } else {
            row.extend([" ", cell, " |"]);
        }
    }
    row + "\n"
}
