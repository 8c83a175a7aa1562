//! Giving formulas their new values after an edit, or none.
//!
//! Only formulas that rest on a changed cell are calculated. The engine is trusted with one of them only
//! if it also arrives, from the cells as they were, at the value that Excel stored. Otherwise the formula
//! goes stale, and so does each that rests on it: it loses its value, and Excel is asked for a new one. The same
//! happens to one that rests on a value which the [`audit`] finds to be out of date.

mod audit;
mod corrections;
mod empty_rows;
mod engine;
mod expand;
mod graph;
mod tasks;

use std::panic::resume_unwind;

use engine::{Failure, Outcome};
pub use engine::{check_syntax, needs_arrays, stored_function_name};
pub use expand::Expanded;
use graph::{dependents, precedents};
use tasks::{Place, Task, all_tasks};

use crate::address::{Area, sheet_prefix};
use crate::book::{Book, Content};
use crate::grid::Cell;
use crate::report::{MOST_LISTED, MOST_TOLD};
use crate::shift::{Shift, ShiftKind};
use crate::value::Value;
use crate::{Change, Error, Report, Result};

/// By sheet, the formulas whose stored value is not what their cells give.
pub fn outdated_areas(content: &Content) -> Vec<(usize, Area)> {
    let all = all_tasks(content);
    if all.iter().all(|task| !task.has_value) {
        return Vec::new();
    }
    let is_outdated = audit::outdated(content, &Vec::from_iter(&all), None);
    all.iter().zip(is_outdated).filter(|(_, is)| *is).map(|(task, _)| (task.sheet, task.area)).collect()
}

/// Notes, ahead of a shift on `sheet`, the formulas whose value it can change.
pub fn mark_affected(content: &mut Content, sheet: usize, shift: &Shift) {
    let distance = |row: u32| shift.row(row).map(|moved| i64::from(moved) - i64::from(row));
    let is_affected = |task: &Task| {
        let formula = &task.formula;
        let own = if task.sheet == sheet { distance(task.area.top) } else { Some(0) };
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
        (formula.is_positional && own != Some(0)) || task.reads().any(|read| is_read_affected(&read))
    };
    if shift.kind == ShiftKind::Fill && shift.list.is_none() {
        return;
    }
    for (sheet, address) in all_tasks(content).into_iter().filter(is_affected).map(|task| task.place()) {
        if let Some(formula) = &mut content.sheets[sheet].grid.cell_mut(address, 0).formula {
            formula.is_affected = true;
        }
    }
}

/// Whether a formula cannot count with a stored value: it has none, or it is a subtotal, which other subtotals must
/// know to leave out.
fn must_be_calculated(task: &Task) -> bool {
    !task.has_value || task.formula.is_subtotal && task.formula.text.contains("SUBTOTAL(")
}

/// Of `all`, those that are `wanted`, and after them the formulas that have to be calculated with them.
fn with_precedents<'t>(all: &[&'t Task], wanted: &[bool]) -> Vec<&'t Task> {
    let part = |is_wanted: bool| {
        all.iter().zip(wanted).filter(move |(_, is)| **is == is_wanted).map(|(task, _)| *task)
    };
    let mut tasks = Vec::from_iter(part(true));
    tasks.extend(precedents(&tasks, &Vec::from_iter(part(false).filter(|task| must_be_calculated(task)))));
    tasks
}

/// The outcome of each task that the engine can try.
fn evaluate(content: &Content, tasks: &[&Task], today: f64) -> Vec<Option<Outcome>> {
    let is_tried = |task: &&Task| task.formula.obstacle.is_none();
    let mut outcomes =
        engine::evaluate(content, &Vec::from_iter(tasks.iter().copied().filter(is_tried)), today).into_iter();
    tasks.iter().map(|task| if is_tried(task) { outcomes.next() } else { None }).collect()
}

/// Which of `tasks` have a stored value that the engine does not arrive at in the `original` workbook, with `all` its
/// formulas.
fn not_reproduced(
    content: &Content,
    (original, all): (Content, Vec<Task>),
    tasks: &[&Task],
    today: f64,
) -> Vec<bool> {
    let original = &original;
    let find = |task: &&Task| {
        let cell = content.sheets[task.sheet]
            .grid
            .cell(task.area.first())
            .filter(|_| task.has_value && !task.is_new)?;
        all.binary_search_by_key(&(task.sheet, cell.original_address()?), Task::place).ok()
    };
    let (numbers, mut wanted) = (Vec::from_iter(tasks.iter().map(find)), vec![false; all.len()]);
    numbers.iter().flatten().for_each(|number| wanted[*number] = true);
    let before = with_precedents(&Vec::from_iter(&all), &wanted);
    let mut is_reproduced = vec![false; all.len()];
    for (number, outcome) in
        (0..all.len()).filter(|number| wanted[*number]).zip(evaluate(original, &before, today))
    {
        is_reproduced[number] = matches!(outcome, Some(Ok(values))
            if all[number].stored(original).zip(&values).all(|(stored, value)| stored.is_close_to(value)));
    }
    numbers.into_iter().map(|number| number.is_some_and(|number| !is_reproduced[number])).collect()
}

/// The cells of formulas that the `concerned` ones rest on, and whose values were out of date before the edit.
fn outdated_precedents(content: &Content, all: &[&Task], concerned: &[bool], today: f64) -> Vec<Place> {
    let part = |is_concerned: bool| {
        Vec::from_iter(
            all.iter().zip(concerned).filter(|(_, is)| **is == is_concerned).map(|(task, _)| *task),
        )
    };
    let tasks = precedents(&part(true), &part(false));
    let outdated = tasks.iter().zip(audit::outdated(content, &tasks, Some(today))).filter(|(_, is)| *is);
    outdated.flat_map(|(task, _)| task.area.addresses().map(|address| (task.sheet, address))).collect()
}

/// Calculates what rests on the `changed` cells, reports it as seen from one sheet, and returns the cells that it changed.
pub fn calculate(
    book: &mut Book,
    original: Option<Content>,
    changed: &[Place],
    today: jiff::civil::Date,
    (edited, report): (usize, &mut Report),
) -> Result<Vec<Place>> {
    let content = &book.content;
    let today = content.epoch.number(&today.to_string()).unwrap_or_default();
    let (original_tasks, all, is_concerned) = std::thread::scope(|scope| {
        let tasks = original.as_ref().map(|original| scope.spawn(|| all_tasks(original)));
        let all = all_tasks(content);
        let is_first = |number: usize| all[number].is_new || all[number].is_affected;
        let is_concerned = dependents(&Vec::from_iter(&all), changed, is_first);
        let tasks = tasks.map(|tasks| tasks.join().unwrap_or_else(|panic| resume_unwind(panic)));
        (tasks, all, is_concerned)
    });
    let original = original.zip(original_tasks);
    let all = Vec::from_iter(&all);
    let concerned = is_concerned.iter().filter(|is| **is).count();
    if concerned == 0 {
        return Ok(Vec::new());
    }
    let tasks = with_precedents(&all, &is_concerned);

    let (distrusted, outcomes, outdated) = std::thread::scope(|scope| {
        let tasks = &tasks;
        let check =
            original.map(|original| scope.spawn(move || not_reproduced(content, original, tasks, today)));
        let outcomes = evaluate(content, tasks, today);
        let outdated = outdated_precedents(content, &all, &is_concerned, today);
        let distrusted = check.map(|check| check.join().unwrap_or_else(|panic| resume_unwind(panic)));
        (distrusted.unwrap_or_default(), outcomes, outdated)
    });
    refuse_wrong_formulas(&tasks, &outcomes)?;
    let reason = |number: usize| match &outcomes[number] {
        None => tasks[number].formula.obstacle.as_deref(),
        Some(Err(Failure::Circular)) => Some("it is in or behind a circular reference"),
        Some(Err(Failure::Size)) => Some("its result changes its size"),
        Some(Err(_)) => Some("it cannot be calculated here"),
        Some(Ok(_)) => {
            (distrusted.get(number) == Some(&true)).then_some("its stored value could not be reproduced")
        }
    };
    let reasons = Vec::from_iter((0..tasks.len()).map(reason));
    let is_stale = dependents(&tasks, &outdated, |number| reasons[number].is_some());
    if let Some((sheet, address)) = outdated.first() {
        let (first, count) = (name(content, (*sheet, (*address).into()), edited), outdated.len());
        report
            .notes
            .push(format!("Values of formulas that were stale before this edit: {count}, from {first} on."));
    }

    let (mut written, mut calculated) = (Vec::new(), Vec::new());
    for (number, (task, outcome)) in tasks.iter().zip(outcomes).enumerate().take(concerned) {
        let (reason, is_stale) = (reasons[number], is_stale[number]);
        let mut values =
            outcome.and_then(|outcome| outcome.ok()).filter(|_| !is_stale).unwrap_or_default().into_iter();
        if is_stale {
            report.stale.push((
                name(&book.content, (task.sheet, task.area), edited),
                reason.unwrap_or("it rests on a stale cell").into(),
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
            let is_total = task.reads().any(|(_, area)| area.height() > 1);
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
fn refuse_wrong_formulas(tasks: &[&Task], outcomes: &[Option<Outcome>]) -> Result<()> {
    let failures = [
        (Failure::Arguments, "a function in it has the wrong number of arguments"),
        (Failure::Size, "it gives several values; enter a formula for each cell, or add them up"),
    ];
    for (failure, why) in failures {
        let has_failed = |outcome: &Option<Outcome>| matches!(outcome, Some(Err(own)) if *own == failure);
        let failed = Vec::from_iter(
            tasks.iter().zip(outcomes).filter(|(_, own)| has_failed(own)).map(|(task, _)| task),
        );
        if let Some(task) = failed.first().filter(|_| failed.iter().all(|task| task.is_new)) {
            return Err(Error::new(format!("{}: {why}", task.area)));
        }
    }
    Ok(())
}
