//! The columns of a table, found from where its cells stand, so that an empty cell keeps its place.
//!
//! Cells are taken from the narrowest to the widest. One that overlaps no column starts a new one, and one
//! that overlaps a single column widens it. One that overlaps several joins them if they could be the same
//! column, and else spans them and changes nothing. So a long heading cannot fuse debit and credit, which
//! narrower cells have already set apart.

use std::collections::BTreeSet;

use super::rows::{Cell, Row};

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
            if !reaches_neighbour && could_be_one(met, cell) {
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
            let nearest = nearest.filter(|(_, space)| distance(*space) < cell.size && !is_reversed);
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

fn join_headers(columns: &mut Vec<Column>) {
    let mut index = 0;
    while index + 1 < columns.len() {
        let (column, next) = (&columns[index], &columns[index + 1]);
        if column.is_header_of(next) || next.is_header_of(column) {
            let next = columns.remove(index + 1);
            columns[index].absorb(next);
        }
        index += 1;
    }
}

/// A cell that spans columns goes to the first that is still free, or to the last if it is a number.
fn places(columns: &[Column], row: &Row) -> Vec<usize> {
    let mut places: Vec<usize> = Vec::with_capacity(row.cells.len());
    for cell in &row.cells {
        let found = overlapped(columns, cell);
        let last = found.end.saturating_sub(1).max(found.start).min(columns.len() - 1);
        let free = places.last().map_or(0, |before| before + 1);
        let starts_at_edge =
            columns.get(found.start).is_some_and(|first| (first.left - cell.left).abs() < 1.0);
        let place = if cell.is_numeric() && !starts_at_edge { last } else { found.start.max(free).min(last) };
        places.push(place.max(free.saturating_sub(1)));
    }
    places
}
