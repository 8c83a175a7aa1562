//! Running text for formats that have no tree, and tell only where a paragraph, a cell or a row ends.

use crate::markup::{self, Runs};

#[derive(Default)]
pub(crate) struct Story {
    /// The paragraph that has not ended yet.
    pub runs: Runs,
    text: String,
    rows: Vec<Vec<String>>,
    row: Vec<String>,
    cell: String,
}

impl Story {
    /// Takes the text of the paragraph that has just ended.
    pub fn take_runs(&mut self) -> String {
        std::mem::take(&mut self.runs).text()
    }

    pub fn add_line(&mut self, line: &str, is_in_table: bool) {
        if is_in_table {
            self.cell += line;
        } else {
            self.end_table();
            self.text += line;
        }
    }

    pub fn end_cell(&mut self) {
        self.row.push(std::mem::take(&mut self.cell));
    }

    pub fn end_row(&mut self) {
        if !self.cell.is_empty() {
            self.end_cell();
        }
        if !self.row.is_empty() {
            self.rows.push(std::mem::take(&mut self.row));
        }
    }

    fn end_table(&mut self) {
        self.end_row();
        if !self.rows.is_empty() {
            self.text += &format!("\n{}\n", markup::table(&std::mem::take(&mut self.rows)));
        }
    }

    pub fn finish(mut self) -> String {
        let last = markup::paragraph(&self.take_runs(), None, None, 0);
        self.add_line(&last, false);
        self.text
    }
}
