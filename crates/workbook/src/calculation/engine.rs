//! The formula engine, IronCalc. It gets formulas and the values that they read, and never sees the file.

use std::collections::{BTreeMap, HashMap};
use std::panic::resume_unwind;
use std::sync::Arc;

use ironcalc_base::Model;
use ironcalc_base::expressions::parser::static_analysis::add_implicit_intersection;
use ironcalc_base::expressions::parser::stringify::{to_english_string, to_rc_format};
use ironcalc_base::expressions::parser::{Node, Parser, new_parser_english};
use ironcalc_base::expressions::token::{Error as EngineError, get_error_by_english_name};
use ironcalc_base::expressions::types::CellReferenceRC;
use ironcalc_base::language::get_language;
use ironcalc_base::types::{Cell, FormulaValue, SpillValue, Workbook};

use super::corrections;
use super::empty_rows::{first_empty_row, leave_out_empty_rows};
use super::expand::TODAY;
use super::tasks::Task;
use crate::address::{Address, Area};
use crate::book::Content;
use crate::grid::FormulaKind;
use crate::references::{Kind, rewrite, tokens};
use crate::value::Value;
use crate::{Error, Result};

/// The engine goes one call deeper for each operator of a formula.
const STACK: usize = 64 << 20;
/// Their result is an array, whatever their arguments are.
const ARRAY_FUNCTIONS: [&str; 22] = [
    "FILTER",
    "SORT",
    "SORTBY",
    "UNIQUE",
    "SEQUENCE",
    "TRANSPOSE",
    "TEXTSPLIT",
    "VSTACK",
    "HSTACK",
    "TAKE",
    "DROP",
    "TOCOL",
    "TOROW",
    "CHOOSECOLS",
    "CHOOSEROWS",
    "MAP",
    "BYROW",
    "BYCOL",
    "SCAN",
    "MMULT",
    "FREQUENCY",
    "LET",
];

#[derive(Clone, PartialEq)]
pub enum Failure {
    Circular,
    /// The result has another size than the formula's area.
    Size,
    Arguments,
    Unsupported,
}

/// The values of a formula's area, row by row.
pub type Outcome = std::result::Result<Vec<Value>, Failure>;

/// The name as files spell it, such as `_xlfn.XLOOKUP`, if the engine knows the function.
pub fn stored_function_name(name: &str) -> Option<String> {
    match name.to_uppercase().as_str() {
        name @ ("LAMBDA" | "SINGLE") => Some(format!("_xlfn.{name}")),
        name => Some(get_language("en").ok()?.functions.lookup(name)?.to_xlsx_string()),
    }
}

fn context(sheet: &str, address: Address) -> CellReferenceRC {
    CellReferenceRC { sheet: sheet.into(), row: address.row as i32, column: address.column as i32 }
}

/// `formula` as a tree in which each reference stands on one sheet.
fn outline(formula: &str) -> (Node, CellReferenceRC) {
    let plain = rewrite(formula, |token| match token.kind {
        Kind::Reference(reference) => Some(reference.to_string()),
        Kind::Table { .. } => Some("A1".into()),
        Kind::Name(name) => Some(name.into()),
        _ => None,
    });
    let context = context("Sheet", Area::ALL.first());
    (
        new_parser_english(vec![context.sheet.clone()], Vec::new(), HashMap::new()).parse(&plain, &context),
        context,
    )
}

pub fn check_syntax(formula: &str) -> Result<()> {
    let hint = "write it in English, with commas between arguments and a point in numbers";
    // The parser stops without complaint at the end of the first expression, but not within brackets.
    let bare = rewrite(formula, |_| Some("A1".into()));
    let bare: String = bare.split('"').step_by(2).collect();
    let mut depth = 0;
    let is_balanced = bare.chars().all(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth >= 0
    });
    if !is_balanced
        || bare.contains(['@', '|'])
        || matches!(outline(&format!("({formula})")).0, Node::ParseErrorKind { .. })
    {
        return Err(Error::new(format!("={formula} is no valid formula; {hint}")));
    }
    Ok(())
}

/// Whether `formula` calculates with whole ranges where a plain formula takes one cell.
pub fn needs_arrays(formula: &str) -> bool {
    let (mut tree, context) = outline(formula);
    add_implicit_intersection(&mut tree, true);
    let marked = to_english_string(&tree, &context);
    tokens(&marked).iter().any(|token| match token.kind {
        Kind::Reference(reference) => {
            reference.area().size() > 1 && marked[..token.range.start].ends_with('@')
        }
        Kind::Function(name) => ARRAY_FUNCTIONS.contains(&name),
        _ => false,
    })
}

/// Calculates `tasks`. Every other cell that they read counts with its stored value.
pub fn evaluate(content: &Content, tasks: &[&Task], today: f64) -> Vec<Outcome> {
    if tasks.is_empty() {
        return Vec::new();
    }
    let run = || {
        let mut model = load(content, tasks, today).ok()?;
        model.evaluate();
        Some(tasks.iter().map(|task| outcome(&model.workbook, task)).collect())
    };
    let outcomes = std::thread::scope(|scope| {
        let engine = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, run).ok()?;
        engine.join().unwrap_or_else(|panic| resume_unwind(panic))
    });
    outcomes.unwrap_or_else(|| vec![Err(Failure::Unsupported); tasks.len()])
}

fn load(content: &Content, tasks: &[&Task], today: f64) -> std::result::Result<Model<'static>, String> {
    let mut workbook = Model::new_empty("", "en", "UTC", "en")?.workbook;
    let blank = workbook.worksheets.remove(0);
    let mut read: Vec<Option<Area>> = vec![None; content.sheets.len()];
    for (sheet, area) in tasks.iter().flat_map(|task| task.reads()) {
        read[sheet] = Some(read[sheet].map_or(area, |read| read.union(area)));
    }
    for (number, sheet) in content.sheets.iter().enumerate() {
        let mut worksheet = blank.clone();
        (worksheet.name, worksheet.sheet_id) = (sheet.name.clone(), number as u32 + 1);
        let filled: Vec<Area> = tasks
            .iter()
            .filter(|task| task.sheet == number && task.area.size() > 1)
            .map(|task| task.area)
            .collect();
        for (address, cell) in read[number].into_iter().flat_map(|area| sheet.grid.cells(area)) {
            let (row, column) = (address.row as i32, address.column as i32);
            match &cell.value {
                _ if filled.iter().any(|area| area.contains(address)) => {}
                Value::Empty => {}
                Value::Number(number) => worksheet.set_cell_with_number(row, column, *number, 0)?,
                Value::Bool(truth) => worksheet.set_cell_with_boolean(row, column, *truth, 0)?,
                Value::Error(name) => {
                    worksheet.set_cell_with_error(
                        row,
                        column,
                        get_error_by_english_name(name).unwrap_or(EngineError::NIMPL),
                        0,
                    )?;
                }
                Value::Text(text) => {
                    worksheet.set_cell_with_string(row, column, workbook.shared_strings.len() as i32, 0)?;
                    workbook.shared_strings.push(text.to_string());
                }
            }
        }
        workbook.worksheets.push(worksheet);
    }
    let names = content.sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let parser = new_parser_english(names, Vec::new(), HashMap::new());
    let trees = add_formulas(&mut workbook, parser, tasks, today, first_empty_row(content))?;
    let mut model = Model::from_workbook(workbook, "en")?;
    // The engine has parsed its own spelling of each formula. The first parse is the one that is faithful.
    for (parsed, trees) in model.parsed_formulas.iter_mut().zip(trees) {
        for (parsed, tree) in parsed.iter_mut().zip(trees) {
            parsed.0 = Arc::new(tree);
        }
    }
    Ok(model)
}

/// Returns each sheet's formulas, of which those that were filled down count as one.
fn add_formulas(
    workbook: &mut Workbook,
    mut parser: Parser,
    tasks: &[&Task],
    today: f64,
    first_empty: u32,
) -> std::result::Result<Vec<Vec<Node>>, String> {
    let mut trees: Vec<Vec<Node>> = vec![Vec::new(); workbook.worksheets.len()];
    let mut known: HashMap<(usize, String), usize> = HashMap::new();
    let (call, today) = (format!("{TODAY}()"), today.to_string());
    // By sheet and column, the last formula there and its tree.
    let mut above: BTreeMap<(usize, u32), (&Task, usize)> = BTreeMap::new();
    for &task in tasks {
        let (worksheet, trees) = (&mut workbook.worksheets[task.sheet], &mut trees[task.sheet]);
        let filled = above
            .get(&(task.sheet, task.area.left))
            .filter(|(above, _)| Arc::ptr_eq(&task.formula, &above.formula));
        let index = filled.map(|(_, index)| *index).unwrap_or_else(|| {
            let text = corrections::round_text_as_excel_does(&task.formula.text).replace(&call, &today);
            let written_at = Address { row: task.area.top - task.distance, column: task.area.left };
            let context = context(&worksheet.name, written_at);
            let mut tree = parser.parse(&text, &context);
            if !task.is_array() {
                add_implicit_intersection(&mut tree, true);
                leave_out_empty_rows(&mut tree, first_empty as i32);
                tree = corrections::cancel_to_zero(tree, &mut parser, &context);
            }
            let key = (task.sheet, to_rc_format(&tree));
            known.get(&key).copied().filter(|index| trees[*index] == tree).unwrap_or_else(|| {
                worksheet.shared_formulas.push(key.1.clone());
                known.insert(key, trees.len());
                trees.push(tree);
                trees.len() - 1
            })
        });
        above.insert((task.sheet, task.area.left), (task, index));
        let index = index as i32;
        let [row, column, width, height] =
            [task.area.top, task.area.left, task.area.width(), task.area.height()]
                .map(|number| number as i32);
        match task.kind {
            // A new formula is let spill, to find out whether it would.
            FormulaKind::Array { spills, .. } if spills || task.is_new => {
                worksheet.set_cell_with_dynamic_formula(row, column, index, 0, 1, 1)?
            }
            FormulaKind::Array { .. } => {
                worksheet.set_cell_with_array_formula(row, column, index, 0, width, height)?
            }
            _ => worksheet.set_cell_with_formula(row, column, index, 0)?,
        }
    }
    Ok(trees)
}

fn outcome(workbook: &Workbook, task: &Task) -> Outcome {
    let value = |address: Address| {
        let cell = workbook.worksheets[task.sheet].cell(address.row as i32, address.column as i32);
        match cell.as_deref() {
            Some(Cell::ArrayFormula { r: size, v, .. }) => {
                let value = formula_value(v)?;
                if *size == (task.area.width() as i32, task.area.height() as i32) {
                    Ok(value)
                } else {
                    Err(Failure::Size)
                }
            }
            Some(Cell::CellFormula { v, .. }) => formula_value(v),
            Some(Cell::SpillCell { v, .. }) => match v {
                SpillValue::Boolean(truth) => Ok(Value::Bool(*truth)),
                SpillValue::Number(number) => Ok(Value::Number(*number)),
                SpillValue::Text(text) => Ok(Value::Text(text.as_str().into())),
                SpillValue::Error(error) => error_value(error),
            },
            _ => Err(Failure::Unsupported),
        }
    };
    let values: Vec<Value> = task.area.addresses().map(value).collect::<std::result::Result<_, _>>()?;
    if values.iter().any(|value| corrections::is_doubtful(&task.formula.text, value)) {
        Err(Failure::Unsupported)
    } else {
        Ok(values)
    }
}

fn formula_value(value: &FormulaValue) -> std::result::Result<Value, Failure> {
    match value {
        FormulaValue::Boolean(truth) => Ok(Value::Bool(*truth)),
        FormulaValue::Number(number) if number.is_finite() => Ok(Value::Number(*number)),
        FormulaValue::Text(text) => Ok(Value::Text(text.as_str().into())),
        FormulaValue::Error { ei: error, .. } => error_value(error),
        _ => Err(Failure::Unsupported),
    }
}

/// Some errors are Excel's, and others tell of the engine's limits.
fn error_value(error: &EngineError) -> std::result::Result<Value, Failure> {
    match error {
        EngineError::REF | EngineError::VALUE | EngineError::DIV | EngineError::NA | EngineError::NUM => {
            Ok(Value::Error(error.to_string().into()))
        }
        EngineError::CIRC => Err(Failure::Circular),
        EngineError::SPILL => Err(Failure::Size),
        EngineError::ERROR => Err(Failure::Arguments),
        _ => Err(Failure::Unsupported),
    }
}
