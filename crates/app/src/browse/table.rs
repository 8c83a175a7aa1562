//! The cells of a CSV file, whichever separator its region uses.

use std::collections::HashMap;

use protocol::browse::FileView;

const MOST_ROWS: usize = 1000;
const MOST_COLUMNS: usize = 200;

/// `cut` says whether `text` is only the start of the file.
pub(super) fn of(text: &str, cut: bool) -> FileView {
    // Excel lets a file name its separator in a first line.
    let (text, separators) = match text.split_once('\n') {
        Some((first, rest))
            if let [b's', b'e', b'p', b'=', named] = first.trim_end_matches('\r').as_bytes() =>
        {
            (rest, vec![*named])
        }
        // The last of equals wins: where commas and semicolons both fit, the commas are decimal.
        _ => (text, vec![b'|', b',', b';', b'\t']),
    };
    let mut rows = separators
        .into_iter()
        .map(|separator| rows(text, separator))
        .max_by_key(|rows| fit(rows))
        .unwrap_or_default();
    let cut = cut || rows.len() > MOST_ROWS || rows.iter().any(|row| row.len() > MOST_COLUMNS);
    rows.truncate(MOST_ROWS);
    rows.iter_mut().for_each(|row| row.truncate(MOST_COLUMNS));
    FileView::Table { rows, cut }
}

fn rows(text: &str, separator: u8) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader
        .into_records()
        .flatten()
        .take(MOST_ROWS + 1)
        .map(|row| row.iter().map(String::from).collect())
        .collect()
}

/// The most rows that have the same number of cells, other than one.
fn fit(rows: &[Vec<String>]) -> usize {
    let mut by_width = HashMap::new();
    rows.iter().filter(|row| row.len() > 1).for_each(|row| *by_width.entry(row.len()).or_insert(0) += 1);
    by_width.into_values().max().unwrap_or(0)
}
