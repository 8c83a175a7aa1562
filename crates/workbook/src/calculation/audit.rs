//! Finding stored values that do not fit their formulas, as after a script has changed a cell.
//!
//! A difference may also be the engine's fault. So only formulas of everyday functions are tried, and what
//! differs is only called stale: it is never given the engine's value.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::empty_rows::first_empty_row;
use super::engine;
use super::expand::{Read, TODAY};
use super::graph::dependents;
use super::tasks::Task;
use crate::book::Content;
use crate::references::{Kind, tokens};
use crate::value::Value;

const EVERYDAY_FUNCTIONS: [&str; 25] = [
    "SUM",
    "PRODUCT",
    "AVERAGE",
    "MIN",
    "MAX",
    "COUNT",
    "COUNTA",
    "ABS",
    "INT",
    "ROUND",
    "ROUNDUP",
    "ROUNDDOWN",
    "IF",
    "IFERROR",
    "AND",
    "OR",
    "NOT",
    "SUMIF",
    "SUMIFS",
    "COUNTIF",
    "COUNTIFS",
    "SUMPRODUCT",
    "VLOOKUP",
    "INDEX",
    "MATCH",
];
const LONGEST_FORMULA: usize = 1000;
/// How many cells all formulas together may read beyond [`CELLS_OF_EACH`]. A column of lookups can read billions.
const MOST_CELLS: u64 = 2_000_000;
const CELLS_OF_EACH: u64 = 16;

fn is_everyday(task: &Task, knows_today: bool) -> bool {
    let text = &task.formula.text;
    let is_known = |kind: &Kind| match kind {
        Kind::Function(TODAY) => knows_today,
        Kind::Function(name) => EVERYDAY_FUNCTIONS.contains(name),
        kind => matches!(kind, Kind::Reference(_)),
    };
    // A number that is joined to a text is spelled as the author's region does.
    let joins = |text: &str| text.split('"').step_by(2).any(|code| code.contains('&'));
    task.formula.obstacle.is_none()
        && !task.is_array()
        && text.len() <= LONGEST_FORMULA
        && !joins(text)
        && tokens(text).iter().all(|token| is_known(&token.kind))
}

/// Which of `tasks` the engine can be asked about.
fn checkable(content: &Content, tasks: &[&Task], knows_today: bool) -> Vec<bool> {
    let (mut verdicts, mut budget) = (BTreeMap::new(), MOST_CELLS);
    let first_empty = first_empty_row(content);
    let is_checkable = |task: &&Task| {
        let formula = Arc::as_ptr(&task.formula);
        let cells = task.formula.reads.iter().map(|Read { area, slides, .. }| {
            let is_cut_short =
                !slides && area.top < first_empty && !task.formula.text.contains("SUMPRODUCT(");
            let height = if is_cut_short { area.height().min(first_empty) } else { area.height() };
            u64::from(height) * u64::from(area.width())
        });
        *verdicts.entry(formula).or_insert_with(|| is_everyday(task, knows_today))
            && budget
                .checked_sub(cells.sum::<u64>().saturating_sub(CELLS_OF_EACH))
                .map(|rest| budget = rest)
                .is_some()
    };
    tasks.iter().map(is_checkable).collect()
}

/// Which of `tasks` have a value that their cells do not give, or rest on such a one. Without `today`, formulas that
/// need the date are taken as they are.
pub fn outdated(content: &Content, tasks: &[&Task], today: Option<f64>) -> Vec<bool> {
    let is_checkable = checkable(content, tasks, today.is_some());
    let checked =
        Vec::from_iter(tasks.iter().zip(&is_checkable).filter(|(_, is)| **is).map(|(task, _)| *task));
    let mut outcomes = engine::evaluate(content, &checked, today.unwrap_or_default()).into_iter();
    let results =
        Vec::from_iter(is_checkable.iter().map(|is| if *is { outcomes.next()?.ok()?.pop() } else { None }));
    let stored = |number: usize| tasks[number].stored(content).next().unwrap_or(&Value::Empty);

    // Files keep 15 digits, and programs add up in different orders, so a balance is as far off as its largest term.
    let sizes = results
        .iter()
        .map(|result| if let Some(Value::Number(number)) = result { number.abs() } else { 0.0 });
    let slack = 1e-7 + 1e-13 * sizes.fold(0.0, f64::max);
    let differs = |number: usize| match (&results[number], stored(number)) {
        _ if !tasks[number].has_value => false,
        (None, _) => today.is_some() && tasks[number].formula.text.contains("NOW("),
        (Some(Value::Number(result)), Value::Number(stored)) => {
            (result - stored).abs() > slack + 1e-9 * stored.abs()
        }
        (Some(result), stored) => result != stored,
    };
    let differing = Vec::from_iter((0..tasks.len()).map(differs));
    if !differing.contains(&true) {
        return differing;
    }
    // What rests on a failure of the engine, or on a cell without a value, proves nothing.
    let is_unknown = dependents(tasks, &[], |number| match &results[number] {
        Some(result) => matches!(result, Value::Error(_)) && result != stored(number),
        None => is_checkable[number] || !tasks[number].has_value,
    });
    dependents(tasks, &[], |number| differing[number] && !is_unknown[number])
}
