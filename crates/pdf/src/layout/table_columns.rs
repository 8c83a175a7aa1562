//! The columns of a table, found from where its cells stand, so that an empty cell keeps its place.
//!
//! Cells are taken from the narrowest to the widest. One that overlaps no column starts a new one, and one
//! that overlaps a single column widens it. One that overlaps several joins them if they could be the same
//! column, and else spans them and changes nothing. So a long heading cannot fuse debit and credit, which
//! narrower cells have already set apart.

use std::collections::BTreeSet;

use super::rows::{Cell, Row};

/// A header that stands this many points to the right of a column of text is that of an empty column.
const FURTHEST_HEADER: f64 = 100.0;

/// The column of each cell.
pub(super) struct Columns {
    pub count: usize,
    /// For each row, the column of each of its cells.
    pub places: Vec<Vec<usize>>,
    columns: Vec<Column>,
}

struct Column {
    left: f64,
    right: f64,
    /// The rows that have a cell in it.
    rows: BTreeSet<usize>,
    /// How many of those cells are numbers.
    numbers: usize,
}

impl Column {
    fn of(cell: &Cell, row: usize) -> Self {
        Self { left: cell.left, right: cell.right, rows: [row].into(), numbers: cell.is_numeric().into() }
    }

    fn absorb(&mut self, other: Self) {
        (self.left, self.right) = (self.left.min(other.left), self.right.max(other.right));
        self.rows.extend(other.rows);
        self.numbers += other.numbers;
    }

    /// Whether this could be nothing but the header of `body`, which is aligned in another way.
    fn is_header_of(&self, body: &Self) -> bool {
        self.numbers == 0 && self.rows.len() <= 2 && self.rows.last() < body.rows.first()
    }
}

impl Columns {
    pub fn of(rows: &[Row]) -> Self {
        let numbered = rows.iter().enumerate();
        let mut cells =
            Vec::from_iter(numbered.flat_map(|(index, row)| row.cells.iter().map(move |cell| (index, cell))));
        cells.sort_by(|(_, a), (_, b)| (a.right - a.left).total_cmp(&(b.right - b.left)));
        // From left to right, and none overlaps another.
        let mut columns: Vec<Column> = Vec::new();
        for (row, cell) in cells {
            let found = overlapped(&columns, cell);
            let met = &columns[found.clone()];
            let reaches_neighbour = met.iter().any(|column| column.rows.contains(&row));
            if !reaches_neighbour && could_be_one(met, cell) && !have_own_headers(met, &rows[0]) {
                let mut joined = Column::of(cell, row);
                for mut column in columns.drain(found.clone()) {
                    column.absorb(joined);
                    joined = column;
                }
                columns.insert(found.start, joined);
            }
        }
        join_headers(&mut columns);
        let places = rows.iter().map(|row| places(&columns, row)).collect();
        Self { count: columns.len(), places, columns }
    }

    /// Parts headers that stand so close together that they were taken for one, and says whether there were any.
    pub fn part_headers(&self, header: &mut Row) -> bool {
        let before = header.cells.len();
        let mut index = 0;
        while let Some(cell) = header.cells.get_mut(index) {
            index += 1;
            let [first, second, ..] = &self.columns[overlapped(&self.columns, cell)] else { continue };
            let distance = |space: f64| (space - first.right).abs().min((space - second.left).abs());
            let is_between = |space: f64| (first.right - cell.size..second.left + 1.0).contains(&space);
            let spaces = cell.spaces.iter().copied().enumerate().filter(|(_, space)| is_between(*space));
            let nearest = spaces.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
            let is_reversed = cell.text.contains(super::is_right_to_left);
            // A long header that ends with its amounts starts well before them.
            let ends_with_second = second.numbers > 0 && (second.right - cell.right).abs() < 1.0;
            let before_second =
                cell.spaces.iter().copied().enumerate().rfind(|(_, space)| is_between(*space));
            // Where a column of text ends is then no sign.
            let is_sign =
                |space: f64| distance(space) < cell.size && !(ends_with_second && first.numbers == 0);
            let nearest = nearest.filter(|(_, space)| is_sign(*space));
            let nearest = nearest.or(before_second.filter(|_| ends_with_second)).filter(|_| !is_reversed);
            if let Some(rest) = nearest.and_then(|(space, _)| cell.split_off(space)) {
                header.cells.insert(index, rest);
            }
        }
        header.cells.len() > before
    }
}

fn overlapped(columns: &[Column], cell: &Cell) -> std::ops::Range<usize> {
    let start = columns.partition_point(|column| column.right <= cell.left);
    start..start + columns[start..].iter().take_while(|column| column.left < cell.right).count()
}

/// Columns are distinct if a row has a cell in two of them, or if text spans two that hold numbers.
fn could_be_one(columns: &[Column], cell: &Cell) -> bool {
    if columns.len() <= 1 {
        return true;
    }
    let mut rows = BTreeSet::new();
    columns.iter().flat_map(|column| &column.rows).all(|row| rows.insert(row))
        && (cell.is_numeric() || columns.iter().filter(|column| column.numbers > 0).count() <= 1)
}

/// Whether `columns` stand below different cells of the first row, if that is a header.
fn have_own_headers(columns: &[Column], first: &Row) -> bool {
    if columns.len() <= 1 || first.cells.iter().any(Cell::is_numeric) {
        return false;
    }
    let header = |column: &Column| {
        first.cells.iter().position(|cell| cell.left < column.right && column.left < cell.right)
    };
    BTreeSet::from_iter(columns.iter().filter_map(header)).len() > 1
}

fn join_headers(columns: &mut Vec<Column>) {
    let mut index = 0;
    while index + 1 < columns.len() {
        let (column, next) = (&columns[index], &columns[index + 1]);
        let gap = next.left - column.right;
        let has_nearer = columns
            .get(index + 2)
            .is_some_and(|body| next.is_header_of(body) && body.left - next.right < gap);
        let is_far_from_text = column.numbers == 0 && gap > FURTHEST_HEADER;
        if column.is_header_of(next) || (next.is_header_of(column) && !has_nearer && !is_far_from_text) {
            let next = columns.remove(index + 1);
            columns[index].absorb(next);
        }
        index += 1;
    }
}

/// A cell that spans columns goes to the first that is still free, or if it is a number to the last that the next
/// cell does not need.
fn places(columns: &[Column], row: &Row) -> Vec<usize> {
    let mut places: Vec<usize> = Vec::with_capacity(row.cells.len());
    for (index, cell) in row.cells.iter().enumerate() {
        let found = overlapped(columns, cell);
        let needed = row
            .cells
            .get(index + 1)
            .map_or(columns.len(), |next| overlapped(columns, next).end.saturating_sub(1));
        let last = found.end.min(needed).saturating_sub(1).max(found.start).min(columns.len() - 1);
        let free = places.last().map_or(0, |before| before + 1);
        let starts_at_edge =
            columns.get(found.start).is_some_and(|first| (first.left - cell.left).abs() < 1.0);
        let place = if cell.is_numeric() && !starts_at_edge { last } else { found.start.max(free).min(last) };
        places.push(place.max(free.saturating_sub(1)));
    }
    places
}
