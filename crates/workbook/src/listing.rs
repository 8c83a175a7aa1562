//! The entered cells as a person would check them: new rows as a table, each other cell before and after, and
//! formulas and styles once for each area.

use std::collections::{BTreeMap, BTreeSet};

use ironcalc_base::number_format::format_number;

use crate::address::{Address, Area, column_name};
use crate::book::Book;
use crate::editor::Editor;
use crate::grid::Cell;
use crate::report::MOST_LISTED;
use crate::value::Value;
use crate::{Change, styles};

/// More do not fit on a card side by side.
const MOST_COLUMNS: usize = 10;
const MOST_AREAS: usize = 20;

impl Book<'_> {
    /// A value before and after, each in its style. What a format would round away is shown too.
    pub fn compare(&self, cell: String, pair: [(&Value, u32); 2]) -> Change {
        let [before, after] = pair.map(|(value, style)| self.shown(value, style));
        let is_hidden = before == after && pair[0].0 != pair[1].0;
        let [before, after] =
            if is_hidden { pair.map(|(value, _)| value.to_string()) } else { [before, after] };
        Change { cell, before, after }
    }

    fn shown(&self, value: &Value, style: u32) -> String {
        let look = self.styles.get(style);
        match value {
            Value::Number(number) if !look.format.is_empty() && !look.shows_date() => {
                // 355.215 is stored a hair too low, and Excel rounds it up all the same.
                let nudged =
                    if number.fract() == 0.0 { *number } else { number * (1.0 + 4.0 * f64::EPSILON) };
                let text = format_number(nudged, &look.format, "en").text;
                // A format may hide a number, or show its sign by a colour alone.
                let is_whole =
                    text.contains(char::is_numeric) && (*number >= 0.0 || text.contains(['-', '(']));
                if is_whole { text.trim().into() } else { value.to_string() }
            }
            _ => self.describe_value(value, style),
        }
    }
}

impl Editor<'_> {
    pub fn list_entered(&mut self) {
        let (book, grid) = (&self.book, &self.book.content.sheets[self.sheet].grid);
        let cells =
            || self.entered.iter().filter_map(|(address, old)| Some((*address, old, grid.cell(*address)?)));
        let is_added = |(_, old, new): &(Address, &Cell, &Cell)| old.is_empty() && !new.is_empty();
        let columns: BTreeSet<u32> = cells().filter(is_added).map(|(address, ..)| address.column).collect();
        let columns = Vec::from_iter(columns);
        let has_table = (2..=MOST_COLUMNS).contains(&columns.len());

        let (mut rows, mut changes, mut unlisted) = (BTreeMap::<u32, Vec<String>>::new(), Vec::new(), 0);
        let (mut formulas, mut last_in_column) =
            (Vec::<(Area, String)>::new(), BTreeMap::<u32, usize>::new());
        let (mut formats, mut weights) = (BTreeMap::<String, Vec<Address>>::new(), [Vec::new(), Vec::new()]);
        for (count, cell @ (address, old, new)) in cells().enumerate() {
            let (was, is) = (book.styles.get(old.style), book.styles.get(new.style));
            if is.is_bold != was.is_bold {
                weights[usize::from(is.is_bold)].push(address);
            }
            if is.format != was.format
                && ![styles::DATE, styles::DATE_AND_TIME, styles::TIME].contains(&&*is.format)
            {
                formats
                    .entry(if is.format.is_empty() { "General".into() } else { is.format })
                    .or_default()
                    .push(address);
            }
            if count >= MOST_LISTED {
                unlisted += 1;
                continue;
            }
            let mut change =
                book.compare(address.to_string(), [(&old.value, old.style), (&new.value, new.style)]);
            let texts = [old, new].map(|cell| cell.formula.as_ref().map(|_| book.describe(cell)));
            if has_table && is_added(&cell) {
                let place = columns.partition_point(|column| *column < address.column);
                rows.entry(address.row).or_insert_with(|| vec![String::new(); columns.len()])[place] =
                    change.after;
                let above = last_in_column.get(&address.column).and_then(|place| formulas.get_mut(*place));
                match (above.filter(|(area, _)| area.bottom + 1 == address.row), &texts[1]) {
                    (Some((area, _)), _) if self.repeated_formula(address).is_some() => area.bottom += 1,
                    (_, Some(text)) => {
                        last_in_column.insert(address.column, formulas.len());
                        formulas.push((address.into(), text.clone()));
                    }
                    _ => {}
                }
                continue;
            }
            if texts[0] != texts[1] {
                for (shown, formula) in [&mut change.before, &mut change.after].into_iter().zip(texts) {
                    *shown =
                        formula.map_or(shown.clone(), |formula| format!("{shown} [{formula}]").trim().into());
                }
            }
            if change.before != change.after {
                changes.push(change);
            }
        }
        let listing = &mut self.report.listing;
        listing.columns = columns.into_iter().filter(|_| has_table).map(column_name).collect();
        listing.rows = rows.into_iter().collect();
        listing.formulas = formulas.into_iter().map(|(area, formula)| (area.to_string(), formula)).collect();
        listing.formats = formats.into_iter().map(|(code, cells)| (areas(&cells), code)).collect();
        [listing.not_bold, listing.bold] = weights.map(|cells| areas(&cells));
        listing.changes.splice(0..0, changes);
        listing.unlisted += unlisted;
        self.report.entered = self.entered.len();
    }
}

/// Cells, which are in order, as a list of few areas such as `A1:F1, D2:D9`.
fn areas(cells: &[Address]) -> String {
    let (mut areas, mut open) = (Vec::<Area>::new(), BTreeMap::<(u32, u32), usize>::new());
    for run in cells.chunk_by(|a, b| a.row == b.row && a.column + 1 == b.column) {
        let run = Area::from(run[0]).union(run[run.len() - 1].into());
        match open.get(&(run.left, run.right)).map(|place| &mut areas[*place]) {
            Some(above) if above.bottom + 1 == run.top => above.bottom += 1,
            _ => {
                open.insert((run.left, run.right), areas.len());
                areas.push(run);
            }
        }
    }
    let more = (areas.len() > MOST_AREAS).then(|| "…".to_owned());
    Vec::from_iter(areas.iter().take(MOST_AREAS).map(Area::to_string).chain(more)).join(", ")
}
