//! A workbook as grids of cells, by itself or compared with its earlier state. Positions count from 0.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use catalogue::Language;
use documents::Error;
use documents::screen::{self, SheetCell};
use protocol::preview::{
    FileHit, FileHits, FilePlace, FileView, GridCell, GridRow, Look, SheetTab, SheetView,
};

use crate::align::{Pair, align};
use crate::flow::{self, plain, text_of};
use crate::search::{first_of, folded};
use crate::sheet::Sheet;
use crate::words::{mark_changes, mark_words, with_look};

/// The bounds for a column's width, in characters.
const WIDTHS: (usize, usize) = (8, 48);
/// How many changed cells can be stepped through. All of them are marked.
const MOST_CHANGES: usize = 10_000;
/// How many rows one request gets.
const MOST_ROWS: u32 = 10_000;

/// A workbook's file, whose sheets are read one at a time.
pub(crate) struct Book {
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_csv: bool,
    /// Whether its sheets can be laid out.
    pub has_pages: bool,
    /// Each one's name, and whether it is hidden.
    pub sheets: Vec<(String, bool)>,
}

/// The sheets of a workbook.
pub struct Grid {
    before: Option<Book>,
    after: Option<Book>,
    is_review: bool,
    tabs: Vec<(SheetTab, OnceLock<Result<Loaded, Error>>)>,
}

struct Loaded {
    before: Sheet,
    after: Sheet,
    /// In a review, the rows that are shown.
    pairs: Option<Vec<Pair>>,
    view: SheetView,
}

impl Grid {
    pub(crate) fn of(book: Book) -> Self {
        Self::new(None, Some(book), false)
    }

    pub(crate) fn between(before: Option<Book>, after: Option<Book>) -> Result<Self, Error> {
        let mut grid = Self::new(before, after, true);
        for index in 0..grid.tabs.len() {
            let SheetView { changes, notes, .. } = &grid.loaded(index as u32)?.view;
            let changed = !changes.is_empty() || notes.iter().any(|note| note.changed);
            grid.tabs[index].0.changed = changed;
        }
        Ok(grid)
    }

    fn new(before: Option<Book>, after: Option<Book>, is_review: bool) -> Self {
        let mut tabs: Vec<SheetTab> = Vec::new();
        for (name, hidden) in after.iter().chain(&before).flat_map(|book| &book.sheets) {
            if tabs.iter().all(|tab| tab.name != *name) {
                tabs.push(SheetTab { name: name.clone(), hidden: *hidden, changed: false });
            }
        }
        Self { before, after, is_review, tabs: tabs.into_iter().map(|tab| (tab, OnceLock::new())).collect() }
    }

    pub(crate) fn view(&self, version: String) -> FileView {
        let sheets = Vec::from_iter(self.tabs.iter().map(|(tab, _)| tab.clone()));
        let first = sheets.iter().position(|tab| tab.changed).or(sheets.iter().position(|tab| !tab.hidden));
        let has_text = self.after.as_ref().is_some_and(|book| book.is_csv);
        let has_pages = self.after.as_ref().is_some_and(|book| book.has_pages);
        FileView::Sheets { sheets, first: first.unwrap_or(0) as u32, has_text, has_pages, version }
    }

    /// A sheet without its cells.
    pub fn sheet(&self, sheet: u32) -> Result<SheetView, Error> {
        Ok(self.loaded(sheet)?.view.clone())
    }

    /// These rows of a sheet, as far as it has them, with their cells in these columns.
    pub fn cells(&self, sheet: u32, rows: Range<u32>, columns: Range<u32>) -> Result<Vec<GridRow>, Error> {
        let loaded = self.loaded(sheet)?;
        let end = rows.end.min(loaded.view.rows).min(rows.start.saturating_add(MOST_ROWS));
        let mut rows = Vec::from_iter((rows.start..end).map(|row| loaded.row(row as usize)));
        rows.iter_mut().for_each(|row| row.cells.retain(|cell| columns.contains(&cell.column)));
        Ok(rows)
    }

    pub(crate) fn search(&self, query: &str) -> Result<FileHits, Error> {
        let sheets =
            (0..self.tabs.len()).map(|index| Ok((&self.tabs[index].0.name, self.loaded(index as u32)?)));
        let matches = |cell: &GridCell| {
            [&cell.runs, &cell.formula].iter().any(|runs| folded(&text_of(runs)).contains(query))
        };
        let rows = sheets.collect::<Result<Vec<_>, Error>>()?.into_iter().flat_map(|(name, loaded)| {
            (0..loaded.view.rows).map(move |row| (name, row, loaded.row(row as usize).cells))
        });
        Ok(first_of(rows.flat_map(|(name, row, cells)| {
            cells.into_iter().filter(&matches).map(move |cell| FileHit {
                place: FilePlace::Cell { sheet: Some(name.clone()), row, column: cell.column },
                areas: Vec::new(),
            })
        })))
    }

    fn loaded(&self, sheet: u32) -> Result<&Loaded, Error> {
        let (tab, slot) = self.tabs.get(sheet as usize).ok_or(Error::Unsupported)?;
        let read = |book: &Option<Book>| match book {
            Some(book) if book.sheets.iter().any(|(name, _)| *name == tab.name) => {
                Sheet::new(screen::sheet(&book.bytes, &book.name, book.is_csv, &tab.name)?)
            }
            _ => Ok(Sheet::default()),
        };
        let load = || Ok(Loaded::new(read(&self.before)?, read(&self.after)?, self.is_review));
        slot.get_or_init(load).as_ref().map_err(Error::clone)
    }
}

impl Loaded {
    fn new(before: Sheet, after: Sheet, is_review: bool) -> Self {
        let likeness = |old: usize, new: usize| {
            let cells = side_by_side(before.cells(Some(old)), after.cells(Some(new)));
            let same = cells
                .values()
                .filter(|sides| matches!(sides, (Some(old), Some(new)) if old.text == new.text));
            same.count() as f32 / cells.len().max(1) as f32
        };
        let pairs = is_review.then(|| align(&before.keys, &after.keys, likeness));
        let mut notes = flow::of_notation(&after.notes);
        if is_review {
            notes = mark_changes(&flow::of_notation(&before.notes), &notes);
        }
        let mut widths = after.widths.clone();
        widths.resize(widths.len().max(before.widths.len()), 0);
        let rows = pairs.as_ref().map_or(after.keys.len(), Vec::len) as u32;
        let view = SheetView { rows, widths: Vec::new(), notes, changes: Vec::new() };
        let mut loaded = Self { before, after, pairs, view };
        loaded.view.changes = loaded.find_changes(&mut widths);
        loaded.view.widths = widths.into_iter().map(|width| width.clamp(WIDTHS.0, WIDTHS.1) as u16).collect();
        loaded
    }

    /// The changed cells. Their columns get room for both values.
    fn find_changes(&self, widths: &mut [usize]) -> Vec<[u32; 2]> {
        let mut changes = Vec::new();
        for (row, &(old, new)) in self.pairs.iter().flatten().enumerate() {
            if self.before.line(old) == self.after.line(new) || changes.len() >= MOST_CHANGES {
                continue;
            }
            let changed = self.row(row).cells.into_iter().filter(|cell| cell.changed);
            for (position, cell) in changed.enumerate() {
                let width = &mut widths[cell.column as usize];
                *width = (*width).max(text_of(&cell.runs).chars().count() + 2);
                if position == 0 || (old.is_some() && new.is_some()) {
                    changes.push([row as u32, cell.column]);
                }
            }
        }
        changes
    }

    fn row(&self, row: usize) -> GridRow {
        let Some(pairs) = &self.pairs else {
            let cells = self.after.cells(Some(row)).iter().map(shown).collect();
            return GridRow { number: Some(row as u32 + 1), cells };
        };
        let (old, new) = pairs[row];
        let sides = side_by_side(self.before.cells(old), self.after.cells(new)).into_values();
        let cells = sides.filter_map(|(before, after)| compared(before.as_ref(), after.as_ref(), old != new));
        GridRow { number: new.map(|row| row as u32 + 1), cells: cells.collect() }
    }
}

/// The cells of two rows by their column.
fn side_by_side(
    old: Vec<SheetCell>,
    new: Vec<SheetCell>,
) -> BTreeMap<u32, (Option<SheetCell>, Option<SheetCell>)> {
    let mut sides = BTreeMap::from_iter(old.into_iter().map(|cell| (cell.column, (Some(cell), None))));
    for cell in new {
        let column = cell.column;
        sides.entry(column).or_insert((None, None)).1 = Some(cell);
    }
    sides
}

fn shown(cell: &SheetCell) -> GridCell {
    let has_comma = cell.is_quantity && Language::current() == Language::German;
    let text = if has_comma { with_decimal_comma(&cell.text) } else { cell.text.clone() };
    GridCell {
        column: cell.column,
        runs: flow::runs(&text, &mut Vec::new()),
        formula: cell.formula.as_ref().map(|formula| plain(&format!("={formula}"))).unwrap_or_default(),
        is_number: cell.is_number,
        is_stale: cell.is_stale,
        changed: false,
    }
}

/// `1.250,50 Stk.` for `1,250.50 Stk.`, as a German spreadsheet shows the same cell.
fn with_decimal_comma(text: &str) -> String {
    let swap = |(at, sign): (usize, char)| match sign {
        '.' | ',' if !text[at + 1..].starts_with(|next: char| next.is_ascii_digit()) => sign,
        '.' => ',',
        ',' => '.',
        other => other,
    };
    text.char_indices().map(swap).collect()
}

/// A cell with its old value before its new one. In a row that `has_moved`, every formula names other rows than
/// it did, so only a change beyond their numbers counts.
fn compared(before: Option<&SheetCell>, after: Option<&SheetCell>, has_moved: bool) -> Option<GridCell> {
    let mut cell = shown(after.or(before)?);
    let empty = SheetCell::default();
    let (before, after) = (before.unwrap_or(&empty), after.unwrap_or(&empty));
    let (old, new) = (shown(before), shown(after));
    let gist = |cell: &SheetCell| {
        cell.formula
            .as_deref()
            .map(|formula| if has_moved { without_row_numbers(formula) } else { formula.into() })
    };
    if before.text != after.text {
        cell.runs = [with_look(&old.runs, Look::Removed), with_look(&new.runs, Look::Added)].concat();
        cell.changed = true;
    }
    if gist(before) != gist(after) || cell.changed {
        cell.formula = mark_words(&old.formula, &new.formula);
        cell.changed = true;
    }
    Some(cell)
}

/// `=C*D*1.19` for `=C2*D$2*1.19`.
fn without_row_numbers(formula: &str) -> String {
    let mut gist = String::new();
    for character in formula.chars() {
        if !(character.is_ascii_digit()
            && gist.ends_with(|last: char| last.is_ascii_uppercase() || last == '$'))
        {
            gist.push(character);
        }
    }
    gist
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_signs_within_a_number_are_swapped() {
        assert_eq!(super::with_decimal_comma("-1,250.50 Stk."), "-1.250,50 Stk.");
    }
}
