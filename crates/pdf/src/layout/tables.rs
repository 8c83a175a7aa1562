//! Which rows form a table, and how it is written.
//!
//! A table starts at a row with several cells. It goes on for as long as rows follow closely or line up with
//! it, so that a heading or an empty line in the middle of a statement does not cut the rest off from the header.

use super::carry::Carry;
use super::prose::{self, PARAGRAPH_GAP};
use super::rows::{Cell, Row};
use super::table_columns::Columns;

/// A table survives this many rows in a row that have one cell.
const LONGEST_PAUSE: usize = 12;
/// A row at up to this distance belongs to the table, wherever its cells stand.
const CLOSE: f64 = 1.6;
/// After a gap of this many em, a row is taken to start something new.
const FAR: f64 = 6.0;
/// A row is compared with this many rows before it, and with the one that has the most cells.
const REMEMBERED_ROWS: usize = 12;

/// Writes the rows of one part of a page.
pub(super) fn write(mut rows: &[Row], carry: &mut Carry, text: &mut String) {
    let widest = rows.iter().flat_map(|row| &row.cells).map(|cell| cell.right).fold(f64::MIN, f64::max);
    while !rows.is_empty() {
        let plain = rows.iter().take_while(|row| row.cells.len() == 1).count();
        let (block, rest) = rows.split_at(if plain > 0 { plain } else { table_length(rows) });
        if plain > 0 {
            prose::write(block, widest, text);
        } else {
            write_table(block, carry, text);
        }
        let is_apart = |next: &Row| {
            (plain == 0 && next.cells.len() > 1) || next.distance(&block[block.len() - 1]) > PARAGRAPH_GAP
        };
        if rest.first().is_some_and(is_apart) {
            text.push('\n');
        }
        rows = rest;
    }
}

/// How many of `rows` belong to the table that starts with the first.
fn table_length(rows: &[Row]) -> usize {
    let mut table = vec![&rows[0]];
    let (mut widest, mut length) = (&rows[0], 1);
    for (index, row) in rows.iter().enumerate().skip(1) {
        // In em of the larger text, as a header may have a line of small print below it.
        let (size, size_above) = (row.cells[0].size, rows[index - 1].cells[0].size);
        let distance = (row.baseline() - rows[index - 1].baseline()) / size.max(size_above);
        let is_close = index == length && distance <= CLOSE;
        if let [cell] = row.cells.as_slice() {
            // The further lines of a cell, unless it is the first, belong to the table even at its end.
            let is_indented = cell.left > widest.cells[0].right;
            if index == length && is_indented && row.distance(&rows[index - 1]) <= PARAGRAPH_GAP {
                length += 1;
            } else if index - length >= LONGEST_PAUSE {
                break;
            }
            continue;
        }
        // A few labels and values do not make the lines of text between them a table.
        let is_bridged = index - length <= 2 || widest.cells.len().min(row.cells.len()) > 2;
        // Words after a paragraph, with no entry since the header, are the header of another table.
        let is_new_header = table.len() == 1 && index - length > 2 && !row.cells.iter().any(Cell::is_numeric);
        let recent = &table[table.len().saturating_sub(REMEMBERED_ROWS)..];
        let continues =
            || is_bridged && !is_new_header && lines_up(row, row.distance(&rows[index - 1]), widest, recent);
        if !is_close && !continues() {
            break;
        }
        table.push(row);
        length = index + 1;
        if row.cells.len() > widest.cells.len() {
            widest = row;
        }
    }
    length
}

/// Whether `row` goes on with the table, whose `widest` row is usually its header, at this `distance` from the
/// row above.
fn lines_up(row: &Row, distance: f64, widest: &Row, recent: &[&Row]) -> bool {
    let is_aligned = |cell: &Cell| {
        let mut others = recent.iter().chain([&widest]).flat_map(|row| &row.cells);
        others.any(|other| share_an_edge(cell, other))
    };
    let cells = row.cells.len();
    let aligned = row.cells.iter().filter(|cell| is_aligned(cell)).count();
    let fitting = row.cells.iter().filter(|cell| is_aligned(cell) || stands_below(cell, row, widest)).count();
    // Headers are often set at the left of columns whose numbers are set at the right.
    let follows_header = recent.iter().all(|row| !row.cells.iter().any(Cell::is_numeric));
    let is_total = row.cells.last().is_some_and(|last| last.is_numeric() && is_aligned(last));
    if distance > FAR {
        // Totals at the foot of the page stand below the amounts that they add up.
        is_total && row.cells.iter().filter(|cell| cell.is_numeric()).all(is_aligned)
    } else if !row.cells.iter().any(Cell::is_numeric) {
        // It may well be the header of another table, or a footer.
        aligned == cells
            || (follows_header
                && fitting == cells
                && (cells == widest.cells.len() || distance <= PARAGRAPH_GAP))
    } else if aligned * 3 >= cells * 2 {
        true
    } else if widest.cells.len() >= 3 && cells < widest.cells.len() && aligned * 2 >= cells {
        // The first entry of a column need not overlap its header.
        true
    } else if follows_header {
        fitting >= 2 && (cells <= widest.cells.len() + 1 || fitting >= widest.cells.len().max(3))
    } else {
        (aligned > 0 && fitting * 3 >= cells * 2) || (is_total && cells < widest.cells.len())
    }
}

/// Whether two cells are aligned at the left, at the right or in the middle.
pub(super) fn share_an_edge(a: &Cell, b: &Cell) -> bool {
    let (left, right) = (a.left - b.left, a.right - b.right);
    [left, right, (left + right) / 2.0].iter().any(|distance| distance.abs() < 0.2 * a.size)
}

/// Whether `cell` of `row` and one cell of `header` overlap each other and nothing else.
fn stands_below(cell: &Cell, row: &Row, header: &Row) -> bool {
    only_overlapping(cell, header).is_some_and(|above| only_overlapping(above, row).is_some())
}

fn only_overlapping<'a>(cell: &Cell, row: &'a Row) -> Option<&'a Cell> {
    let start = row.cells.partition_point(|other| other.right <= cell.left);
    let mut overlapping = row.cells[start..].iter().take_while(|other| other.left < cell.right);
    overlapping.next().filter(|_| overlapping.next().is_none())
}

/// The rows with the columns of their cells. Where a sentence goes on below its cell, with nothing beside
/// it, it is joined to that cell, so that a search finds a phrase that spans the lines.
fn join_wrapped<'c>(rows: &[Row], columns: &'c Columns) -> Vec<(Row, &'c [usize])> {
    let mut margins = vec![f64::MIN; columns.count];
    for (row, places) in rows.iter().zip(&columns.places).filter(|(row, _)| row.cells.len() > 1) {
        for (cell, &place) in row.cells.iter().zip(places) {
            margins[place] = margins[place].max(cell.right);
        }
    }
    let mut joined: Vec<(Row, &[usize])> = Vec::with_capacity(rows.len());
    for (index, (row, places)) in rows.iter().zip(&columns.places).enumerate() {
        if let ([next], Some((last, last_places))) = (row.cells.as_slice(), joined.last_mut())
            && row.distance(&rows[index - 1]) <= CLOSE
            && let Some(line) = rows[index - 1].cells.iter().find(|line| (line.left - next.left).abs() < 1.0)
            && let Some(at) = last.cells.iter().position(|cell| (cell.left - next.left).abs() < 1.0)
            && let margin = margins[last_places[at]].max(next.right)
            && prose::is_wrapped(line, next, margin, margin)
        {
            prose::push_joint(&next.text, &mut last.cells[at].text);
            last.cells[at].text.push_str(&next.text);
        } else {
            joined.push((row.clone(), places.as_slice()));
        }
    }
    joined
}

fn write_table(rows: &[Row], carry: &mut Carry, text: &mut String) {
    let (mut columns, mut parted) = (Columns::of(rows), Vec::new());
    let mut header = rows[0].clone();
    if header.cells.len() >= 3
        && !header.cells.iter().any(Cell::is_numeric)
        && columns.part_headers(&mut header)
    {
        parted = [&[header], &rows[1..]].concat();
        columns = Columns::of(&parted);
    }
    let rows = if parted.is_empty() { rows } else { &parted };
    let Some(earlier) = carry.take(rows, &columns) else { return write_rows(rows, &columns, text) };
    let mut columns = Columns::of(&[&earlier.rows[..], rows].concat());
    columns.places.drain(earlier.header..earlier.rows.len());
    text.push_str("[The table goes on, with its header from an earlier page:]\n");
    write_rows(&[&earlier.rows[..earlier.header], rows].concat(), &columns, text);
}

fn write_rows(rows: &[Row], columns: &Columns, text: &mut String) {
    for (row, places) in join_wrapped(rows, columns) {
        if places == [0] {
            prose::push_line_start(&row.cells[0].text, text);
            text.push('\n');
            continue;
        }
        let count = if let [only] = places { only + 1 } else { columns.count };
        let mut cells = row.cells.iter().zip(places).peekable();
        text.push('|');
        for column in 0..count {
            text.push(' ');
            let mut separator = "";
            while let Some((cell, _)) = cells.next_if(|(_, place)| **place <= column) {
                text.extend([separator, &cell.text.replace('|', "\\|")]);
                separator = "  ";
            }
            text.push_str(" |");
        }
        text.push('\n');
    }
}
