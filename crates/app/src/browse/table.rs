//! The cells of a CSV file, whichever separator its region uses.

use protocol::browse::FileView;

const MOST_ROWS: usize = 1000;
const MOST_COLUMNS: usize = 200;

/// `cut` says whether `text` is only the start of the file.
pub(super) fn of(text: &str, cut: bool) -> FileView {
    let mut rows: Vec<_> = documents::csv_rows(text).take(MOST_ROWS + 1).collect();
    let cut = cut || rows.len() > MOST_ROWS || rows.iter().any(|row| row.len() > MOST_COLUMNS);
    rows.truncate(MOST_ROWS);
    rows.iter_mut().for_each(|row| row.truncate(MOST_COLUMNS));
    FileView::Table { rows, cut }
}
