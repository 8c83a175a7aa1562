//! The signs for a document's structure on a screen. They are noncharacters, which Unicode keeps for such use.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Starts a stretch of text. The next character is one of the styles below.
pub const OPEN: char = '\u{fdd0}';
/// Ends the stretch that was started last.
pub const CLOSE: char = '\u{fdd1}';
/// Starts a heading. The next character is its level.
pub const HEADING: char = '\u{fdd2}';
/// Starts a line that holds only a slide's number.
pub const SLIDE: char = '\u{fdd3}';
/// Starts each cell of a table's row.
pub const CELL: char = '\u{fdd4}';
/// Starts the name and the value of a mail's header.
pub const FIELD: char = '\u{fdd5}';
/// Starts the size and the name of a member.
pub const MEMBER: char = '\u{fdd6}';
/// A line end within a cell.
pub const BREAK: char = '\u{fdd7}';
/// Starts the list of a workbook's sheets.
pub(crate) const SHEETS: char = '\u{fdd8}';

pub const INSERTED: char = 'i';
pub const DELETED: char = 'd';
pub const HIDDEN: char = 'h';
pub const STRUCK: char = 's';
pub const RAISED: char = '^';
pub const LOWERED: char = '_';
/// Says in English what follows, as `Header` or `comment 1 by Ada` do.
pub const LABEL: char = 'l';

/// A helper does one job and ends, so this holds for one document.
static IS_ON: AtomicBool = AtomicBool::new(false);

pub(super) fn switch_on() {
    IS_ON.store(true, Relaxed);
}

/// Whether this helper writes for a screen, and not for a model.
pub(crate) fn is_on() -> bool {
    IS_ON.load(Relaxed)
}

pub(crate) fn styled(style: char, text: &str) -> String {
    format!("{OPEN}{style}{text}{CLOSE}")
}

/// A table inside a cell becomes lines of that cell.
pub(crate) fn row<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    let mut row = String::new();
    for cell in cells {
        row.push(CELL);
        if cell != crate::markup::MERGED {
            let lines = cell.trim().lines().map(|line| line.trim_start_matches(CELL).replace(CELL, " | "));
            row += &Vec::from_iter(lines).join(&BREAK.to_string());
        }
    }
    row + "\n"
}
