//! Turning a formula as people type it into one as files store it. Excel repairs a file with any other.

use crate::address::Address;
use crate::book::{Content, is_same_name};
use crate::calculation::{Expanded, check_syntax, needs_arrays, stored_function_name};
use crate::grid::{Formula, FormulaKind};
use crate::references::{Kind, rewrite, tokens};
use crate::{Error, Result};

const LONGEST_FORMULA: usize = 8192;
/// With these a workbook would send data or run code when the user opens it, past every rule.
const REACHING_OUT: [&str; 9] =
    ["WEBSERVICE", "IMAGE", "RTD", "DDE", "CALL", "REGISTER", "REGISTER.ID", "IMPORTDATA", "PY"];

pub fn prepare(content: &Content, sheet: usize, address: Address, typed: &str) -> Result<Formula> {
    if typed.chars().count() > LONGEST_FORMULA
        || typed.contains(|letter: char| letter.is_control() && letter != '\n')
    {
        return Err(Error::new(format!(
            "a formula has at most {LONGEST_FORMULA} characters, and no control characters"
        )));
    }
    let mut has_variables = false;
    for token in tokens(typed) {
        let Kind::Function(name) = token.kind else { continue };
        let name = name.to_uppercase().replace("_XLFN.", "").replace("_XLWS.", "");
        if REACHING_OUT.contains(&name.as_str()) {
            return Err(Error::new(format!(
                "{name} reaches outside the workbook, so only the user can enter it"
            )));
        }
        has_variables |= name == "LET" || name == "LAMBDA";
    }
    let is_defined = |name: &str| {
        let tables = content.tables.iter().map(|table| &table.name);
        content.names.iter().map(|known| &known.name).chain(tables).any(|known| is_same_name(known, name))
    };
    let own_table = content.tables.iter().find(|table| table.sheet == sheet && table.area.contains(address));
    let text = rewrite(typed, |token| match token.kind {
        Kind::Function(name) => stored_function_name(name),
        Kind::Name(name) if has_variables && !is_defined(name) && !name.starts_with("_xlpm.") => {
            Some(format!("_xlpm.{name}"))
        }
        Kind::Table { name, selector } => {
            let name = if name.is_empty() { &own_table?.name } else { name };
            Some(match selector.strip_prefix('@') {
                Some("") => format!("{name}[#This Row]"),
                Some(columns) if columns.starts_with('[') => format!("{name}[[#This Row],{columns}]"),
                Some(column) => format!("{name}[[#This Row],[{column}]]"),
                None => format!("{name}[{selector}]"),
            })
        }
        _ => None,
    });
    let expanded = Expanded::new(content, sheet, address, &text);
    if let Some(unknown) = &expanded.unknown {
        return Err(Error::new(format!("the workbook has no {unknown}")));
    }
    check_syntax(&text)?;
    // In a plain formula, Excel would take `A1:A3*2` for the one cell of them in the formula's own row.
    let kind = if needs_arrays(&expanded.text) {
        FormulaKind::Array { area: address.into(), spills: false }
    } else {
        FormulaKind::Plain
    };
    Ok(Formula::new(text, kind))
}
