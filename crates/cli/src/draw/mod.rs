//! Turns what the app says into [`Line`]s. Nothing here reads a key or writes to a terminal.

pub mod card;
pub mod diff;
pub mod fold;
pub mod inbox;
mod line;
pub mod markdown;
pub mod status;
pub mod step;
mod table;

use anstyle::{AnsiColor, Style};
pub use line::{Line, prose};
use protocol::Level;
pub use table::table;

// Only the terminal's own palette is used, so that its light and dark themes both work.

/// Ordinary text.
pub const PLAIN: Style = Style::new();
/// What is read first.
pub const BOLD: Style = Style::new().bold();
/// What may be skipped.
pub const QUIET: Style = Style::new().dimmed();
/// Keys, code and Snotra's own marks.
pub const ACCENT: Style = AnsiColor::Cyan.on_default();
/// What works, runs or is added.
pub const GOOD: Style = AnsiColor::Green.on_default();
/// What asks.
pub const CAREFUL: Style = AnsiColor::Yellow.on_default();
/// What failed, is refused or is removed.
pub const BAD: Style = AnsiColor::Red.on_default();

/// Text of any number of lines, wrapped beside a mark.
pub fn marked(mark: Line, style: Style, text: &str, width: usize) -> Vec<Line> {
    let indent = Line::spaces(mark.width());
    let margins = std::iter::once(mark).chain(std::iter::repeat(indent));
    margins.zip(Line::each(style, text)).flat_map(|(margin, line)| margin.beside(&line, width)).collect()
}

/// Text of any number of lines, wrapped.
pub fn paragraph(style: Style, text: &str, width: usize) -> Vec<Line> {
    marked(Line::default(), style, text, width)
}

/// Something that the user should know.
pub fn notice(level: Level, text: &str, width: usize) -> Vec<Line> {
    match level {
        Level::Info => marked(Line::new(QUIET, "· "), QUIET, text, width),
        Level::Warning => marked(Line::new(CAREFUL, "! "), PLAIN, text, width),
    }
}

/// Something that went wrong.
pub fn problem(text: &str, width: usize) -> Vec<Line> {
    marked(Line::new(BAD, "✗ "), PLAIN, text, width)
}

/// How a message names a file.
pub fn mention(path: &str) -> String {
    if path.contains(char::is_whitespace) { format!("@\"{path}\"") } else { format!("@{path}") }
}

/// A time in RFC 3339, in the user's time zone.
pub fn local_time(time: &str, format: &str) -> String {
    match time.parse::<jiff::Timestamp>() {
        Ok(time) => time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime(format).to_string(),
        Err(_) => time.to_owned(),
    }
}

/// The text of these lines, for tests.
#[cfg(test)]
pub fn text_of(lines: &[Line]) -> String {
    Vec::from_iter(lines.iter().map(|line| line.render(false).trim_end().to_owned())).join("\n")
}
