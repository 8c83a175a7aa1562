//! Giving formulas their new values after an edit, or none.
//!
//! Only formulas that rest on a changed cell are calculated. The engine is trusted with one of them only
//! if it also arrives, from the cells as they were, at the value that Excel stored. Otherwise the formula
//! goes stale, and so does each that rests on it: it loses its value, and Excel is asked for a new one.

mod corrections;
mod engine;
mod expand;
mod readers;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::panic::resume_unwind;

use engine::{Failure, Outcome};
pub use engine::{check_syntax, needs_arrays, stored_function_name};
pub use expand::Expanded;
use readers::Readers;

use crate::address::{Address, Area, sheet_prefix};
use crate::book::{Book, Content};
use crate::grid::{Cell, Formula, FormulaKind};
use crate::references::copied;
use crate::report::{MOST_LISTED, MOST_TOLD};
use crate::shift::{Shift, ShiftKind};
use crate::value::Value;
use crate::{Change, Error, Report, Result};

/// A sheet's number and a cell on it.
type Place = (usize, Address);

/// One formula to calculate.
struct Task {
    sheet: usize,
    /// The cells that it fills.
    area: Area,
    kind: FormulaKind,
    is_new: bool,
    formula: Expanded,
}

impl Task {
    fn new(content: &Content, (sheet, address): Place, formula: &Formula) -> Self {
        let mut expanded = Expanded::new(content, sheet, address, &formula.text);
        expanded.obstacle =
            expanded.obstacle.take().or_else(|| corrections::obstacle(content, sheet, &expanded.text));
        if formula.is_stale {
            expanded.obstacle.get_or_insert_with(|| "it was stale already".into());
        } else if content.rounds_as_shown {
            expanded.obstacle = Some("the workbook rounds values as they are shown".into());
        }
        if matches!(formula.kind, FormulaKind::DataTable { .. }) {
            expanded.reads = vec![(sheet, Area::ALL)];
            expanded.obstacle = Some("it is a what-if table".into());
        }
        Self {
            sheet,
            area: formula.area(address),
            kind: formula.kind,
            is_new: formula.is_new,
            formula: expanded,
        }
    }

    fn at(content: &Content, place: Place) -> Option<Self> {
        Some(Self::new(content, place, content.sheets[place.0].grid.cell(place.1)?.formula.as_ref()?))
    }

    fn is_array(&self) -> bool {
        matches!(self.kind, FormulaKind::Array { .. })
    }

    /// Whether the engine would read the two alike. It does not wrap references around the sheet's edge, and it
    /// sorts the ends of a range.
    fn is_copy_of(&self, above: &Self) -> bool {
        let distance = self.area.top.checked_sub(above.area.top);
        let is_shifted = |((_, own), (_, other)): (&(usize, Area), &(usize, Area))| {
            let edges = [own.top.checked_sub(other.top), own.bottom.checked_sub(other.bottom)];
            edges == [Some(0); 2] || edges == [distance; 2]
        };
        self.is_array() == above.is_array()
            && self.formula.reads.iter().all(|(_, area)| *area != Area::ALL)
            && self.formula.reads.iter().zip(&above.formula.reads).all(is_shifted)
            && copied(&above.formula.text, above.area.first(), self.area.first()) == self.formula.text
    }

    fn place(&self) -> Place {
        (self.sheet, self.area.first())
    }
}

fn all_formulas(content: &Content) -> impl Iterator<Item = (Place, &Formula)> {
    let sheets = content.sheets.iter().enumerate();
    sheets.flat_map(|(number, sheet)| {
        sheet.grid.formulas().map(move |(address, formula)| ((number, address), formula))
    })
}

/// Notes, ahead of a shift on `sheet`, the formulas whose value it can change.
pub fn mark_affected(content: &mut Content, sheet: usize, shift: &Shift) {
    let distance = |row: u32| shift.row(row).map(|moved| i64::from(moved) - i64::from(row));
    let is_affected = |(place, formula): &(Place, &Formula)| {
        let formula = Task::new(content, *place, formula).formula;
        let own = if place.0 == sheet { distance(place.1.row) } else { Some(0) };
        let is_read_affected = |(read, area): &(usize, Area)| {
            let (top, bottom) =
                if *read == sheet { (distance(area.top), distance(area.bottom)) } else { (Some(0), Some(0)) };
            let has_grown = *read == sheet && area.height() > 1 && shift.range(*area) != shift.area(*area);
            // A range that moves as a whole can still meet the formula's own row in another cell.
            has_grown
                || top.is_none()
                || top != bottom
                || (top != own && area.height() > 1)
                || (top != Some(0) && formula.is_positional)
        };
        (formula.is_positional && own != Some(0)) || formula.reads.iter().any(is_read_affected)
    };
    if shift.kind == ShiftKind::Fill && shift.list.is_none() {
        return;
    }
    let affected: Vec<Place> = all_formulas(content).filter(is_affected).map(|(place, _)| place).collect();
    for (sheet, address) in affected {
        if let Some(formula) = &mut content.sheets[sheet].grid.cell_mut(address, 0).formula {
            formula.is_affected = true;
        }
    }
}

/// Which of `tasks` read one of `cells`, directly or through each other, or are among `first` themselves.
fn dependents(tasks: &[Task], cells: &[Place], first: impl Iterator<Item = usize>) -> Vec<bool> {
    let mut readers = Readers::default();
    for (number, task) in tasks.iter().enumerate() {
        for (sheet, area) in &task.formula.reads {
            readers.add(*sheet, *area, number);
        }
    }
    let mut waiting: Vec<usize> =
        first.chain(cells.iter().flat_map(|(sheet, address)| readers.take(*sheet, *address))).collect();
    let mut reached = vec![false; tasks.len()];
    while let Some(number) = waiting.pop() {
        if !std::mem::replace(&mut reached[number], true) {
            let task = &tasks[number];
            waiting.extend(task.area.addresses().flat_map(|address| readers.take(task.sheet, address)));
        }
    }
    reached
}

fn has_stored_value(content: &Content, cell: &Cell) -> bool {
    cell.value != Value::Empty && !(content.may_have_placeholders && cell.value == Value::Number(0.0))
}

/// Adds the formulas that `tasks` read and that cannot count with a stored value: those that have none, and
/// subtotals, which other subtotals must know to leave out.
fn add_precedents(content: &Content, tasks: &mut Vec<Task>) {
    let present: HashSet<Place> = tasks.iter().map(Task::place).collect();
    let is_needed = |((sheet, address), formula): &(Place, &Formula)| {
        let has_value =
            content.sheets[*sheet].grid.cell(*address).is_some_and(|cell| has_stored_value(content, cell));
        !present.contains(&(*sheet, *address)) && (!has_value || formula.text.contains("SUBTOTAL("))
    };
    // By sheet, column and row, each cell that such a formula fills, and the formula's own.
    let mut candidates: BTreeSet<(usize, u32, u32, Address)> = BTreeSet::new();
    for ((sheet, address), formula) in all_formulas(content).filter(is_needed) {
        candidates
            .extend(formula.area(address).addresses().map(|cell| (sheet, cell.column, cell.row, address)));
    }
    let (mut next, mut added) = (0, HashSet::new());
    while next < tasks.len() && !candidates.is_empty() {
        for (sheet, area) in tasks[next].formula.reads.clone() {
            let key = |column: u32, row: u32| (sheet, column, row, Address { row: 0, column: 0 });
            let mut column = area.left;
            while let Some(&found) = candidates
                .range(key(column, area.top)..)
                .next()
                .filter(|found| found.0 == sheet && found.1 <= area.right)
            {
                column = found.1 + u32::from(found.2 > area.bottom);
                if (area.top..=area.bottom).contains(&found.2)
                    && candidates.remove(&found)
                    && added.insert((sheet, found.3))
                {
                    tasks.extend(Task::at(content, (sheet, found.3)));
                }
            }
        }
        next += 1;
    }
}

/// The outcome of each task that the engine can try.
fn evaluate(content: &Content, tasks: &[Task], today: f64) -> HashMap<Place, Outcome> {
    let tried: Vec<&Task> = tasks.iter().filter(|task| task.formula.obstacle.is_none()).collect();
    if tried.is_empty() {
        return HashMap::new();
    }
    tried.iter().map(|task| task.place()).zip(engine::evaluate(content, &tried, today)).collect()
}

/// The places of those `tasks` whose stored value the engine does not arrive at in the `original` workbook.
fn not_reproduced(content: &Content, original: &Content, tasks: &[Task], today: f64) -> HashSet<Place> {
    let mut pairs: Vec<(Place, Task)> = Vec::new();
    for task in tasks.iter().filter(|task| !task.is_new) {
        let cell = content.sheets[task.sheet]
            .grid
            .cell(task.area.first())
            .filter(|cell| has_stored_value(content, cell));
        let before = cell
            .and_then(Cell::original_address)
            .and_then(|address| Task::at(original, (task.sheet, address)));
        pairs.extend(before.map(|before| (task.place(), before)));
    }
    let (places, mut before): (Vec<Place>, Vec<Task>) = pairs.into_iter().unzip();
    add_precedents(original, &mut before);
    let outcomes = evaluate(original, &before, today);
    let is_reproduced = |task: &Task| {
        let stored = task.area.addresses().map(|address| original.sheets[task.sheet].grid.value(address));
        matches!(outcomes.get(&task.place()), Some(Ok(values)) if stored.zip(values).all(|(stored, value)| stored.is_close_to(value)))
    };
    places.into_iter().zip(&before).filter(|(_, task)| !is_reproduced(task)).map(|(place, _)| place).collect()
}

/// Calculates what rests on the `changed` cells, reports it as seen from one sheet, and returns the cells that it changed.
pub fn calculate(
    book: &mut Book,
    original: Option<&Content>,
    changed: &[Place],
    today: jiff::civil::Date,
    (edited, report): (usize, &mut Report),
) -> Result<Vec<Place>> {
    let content = &book.content;
    let today = content.epoch.number(&today.to_string()).unwrap_or_default();
    let all: Vec<Task> =
        all_formulas(content).map(|(place, formula)| Task::new(content, place, formula)).collect();
    let first =
        all_formulas(content).enumerate().filter(|(_, (_, formula))| formula.is_new || formula.is_affected);
    let is_concerned = dependents(&all, changed, first.map(|(number, _)| number));
    let mut tasks: Vec<Task> =
        all.into_iter().zip(is_concerned).filter(|(_, is)| *is).map(|(task, _)| task).collect();
    let concerned = tasks.len();
    add_precedents(content, &mut tasks);

    let (distrusted, mut outcomes) = std::thread::scope(|scope| {
        let tasks = &tasks;
        let check =
            original.map(|original| scope.spawn(move || not_reproduced(content, original, tasks, today)));
        let outcomes = evaluate(content, tasks, today);
        let distrusted = check.map(|check| check.join().unwrap_or_else(|panic| resume_unwind(panic)));
        (distrusted.unwrap_or_default(), outcomes)
    });
    refuse_wrong_formulas(&tasks, &outcomes)?;
    let reason = |task: &Task| match outcomes.get(&task.place()) {
        None => task.formula.obstacle.clone(),
        Some(Err(Failure::Circular)) => Some("it is in or behind a circular reference".into()),
        Some(Err(Failure::Size)) => Some("its result changes its size".into()),
        Some(Err(_)) => Some("it cannot be calculated here".into()),
        Some(Ok(_)) => {
            distrusted.contains(&task.place()).then(|| "its stored value could not be reproduced".into())
        }
    };
    let reasons: Vec<Option<String>> = tasks.iter().map(reason).collect();
    let is_stale = dependents(&tasks, &[], (0..tasks.len()).filter(|number| reasons[*number].is_some()));

    let (mut written, mut calculated) = (Vec::new(), Vec::new());
    for ((task, reason), is_stale) in tasks.iter().zip(reasons).zip(is_stale).take(concerned) {
        let mut values = outcomes
            .remove(&task.place())
            .and_then(|outcome| outcome.ok())
            .filter(|_| !is_stale)
            .unwrap_or_default()
            .into_iter();
        if is_stale {
            report.stale.push((
                name(&book.content, (task.sheet, task.area), edited),
                reason.unwrap_or_else(|| "it rests on a stale cell".into()),
            ));
        }
        for address in task.area.addresses() {
            let value = values.next().unwrap_or_default();
            let cell = book.content.sheets[task.sheet].grid.cell_mut(address, 0);
            if let Some(formula) = cell.formula.as_mut().filter(|formula| is_stale && !formula.is_stale) {
                (formula.is_stale, cell.is_changed) = (true, true);
            }
            if value.is_close_to(&cell.value) {
                continue;
            }
            let is_total = task.formula.reads.iter().any(|(_, area)| area.height() > 1);
            let rank = (!matches!(value, Value::Error(_)), !is_total);
            let old = std::mem::replace(&mut cell.value, value);
            cell.is_changed = true;
            written.push((task.sheet, address));
            if !is_stale {
                calculated.push((rank, (task.sheet, address), old, task.is_new));
            }
        }
    }
    calculated.sort_by_key(|(rank, ..)| *rank);
    let calculated = calculated.into_iter().map(|(_, place, old, is_new)| (place, old, is_new));
    tell(book, calculated, edited, report);
    Ok(written)
}

/// Cells as they are named from the sheet that is `edited`.
fn name(content: &Content, (sheet, area): (usize, Area), edited: usize) -> String {
    let prefix = if sheet == edited { String::new() } else { sheet_prefix(&content.sheets[sheet].name) };
    format!("{prefix}{area}")
}

/// Reports formulas that have a new value, each with its old one and whether this edit has entered it.
fn tell(
    book: &Book,
    calculated: impl Iterator<Item = (Place, Value, bool)>,
    edited: usize,
    report: &mut Report,
) {
    for ((sheet, address), old, is_new) in calculated {
        let Some(Cell { value, style, .. }) = book.content.sheets[sheet].grid.cell(address) else { continue };
        let cell = || name(&book.content, (sheet, address.into()), edited);
        report.calculated_count += 1;
        if report.calculated.len() < MOST_TOLD {
            let [before, after] = [&old, value].map(|value| book.describe_value(value, *style));
            report.calculated.push(Change { cell: cell(), before, after });
        }
        match report.listing.changes.len() {
            _ if is_new => {}
            MOST_LISTED.. => report.listing.unlisted += 1,
            _ => report.listing.changes.push(book.compare(cell(), [(&old, *style), (value, *style)])),
        }
    }
}

/// Some mistakes in a new formula show only when it is calculated.
fn refuse_wrong_formulas(tasks: &[Task], outcomes: &HashMap<Place, Outcome>) -> Result<()> {
    let failures = [
        (Failure::Arguments, "a function in it has the wrong number of arguments"),
        (Failure::Size, "it gives several values; enter a formula for each cell, or add them up"),
    ];
    for (failure, why) in failures {
        let failed: Vec<&Task> =
            tasks.iter().filter(|task| outcomes.get(&task.place()) == Some(&Err(failure.clone()))).collect();
        if let Some(task) = failed.first().filter(|_| failed.iter().all(|task| task.is_new)) {
            return Err(Error::new(format!("{}: {why}", task.area)));
        }
    }
    Ok(())
}
