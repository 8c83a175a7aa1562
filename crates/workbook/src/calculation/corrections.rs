//! Where the engine is known to differ from Excel. A new formula has no stored value that would give that away.

use ironcalc_base::expressions::parser::{Node, Parser};
use ironcalc_base::expressions::token::{OpSum, OpUnary};
use ironcalc_base::expressions::types::CellReferenceRC;

use super::expand::Read;
use crate::address::Area;
use crate::book::Content;
use crate::references::{Kind, Token, rewrite, tokens};
use crate::value::Value;

/// Excel makes the last subtraction of a formula 0 if the two sides are equal in 15 digits, so that a balance balances.
pub fn cancel_to_zero(tree: Node, parser: &mut Parser, context: &CellReferenceRC) -> Node {
    let Node::OpSumKind { kind, left, right } = &tree else { return tree };
    let negated = |node: Node| Node::UnaryKind { kind: OpUnary::Minus, right: Box::new(node) };
    let mut guarded = parser.parse("IF(1=1,0,1)", context);
    let Node::FunctionKind { args, .. } = &mut guarded else { return tree };
    let [Node::CompareKind { left: one, right: other, .. }, _, otherwise] = args.as_mut_slice() else {
        return tree;
    };
    // Negating turns each side into a number, or into the error that the sum would give.
    **one = negated((**left).clone());
    **other =
        if *kind == OpSum::Minus { negated((**right).clone()) } else { negated(negated((**right).clone())) };
    *otherwise = tree;
    guarded
}

/// 1.005 is stored a hair too low, and Excel's `TEXT` rounds it up all the same.
pub fn round_text_as_excel_does(formula: &str) -> String {
    let nudged = "LAMBDA(_n,_f,TEXT(IF(ISNUMBER(_n),IF(_n-INT(_n),_n*(1+2^-52),_n),_n),_f))";
    rewrite(formula, |token| matches!(token.kind, Kind::Function("TEXT")).then(|| nudged.into()))
}

/// The criterion `"<>x"` matches empty cells and numbers in Excel, but only texts in the engine.
pub fn obstacle(content: &Content, sheet: usize, formula: &str) -> Option<String> {
    for (place, _) in formula.match_indices(",\"<>").chain(formula.match_indices(", \"<>")) {
        let criterion = formula[place..].split_once("<>")?.1;
        if criterion.starts_with("\",")
            || criterion.starts_with("\")")
            || criterion.starts_with(|letter: char| letter.is_ascii_digit())
        {
            continue;
        }
        let range = tokens(&formula[..place]).pop()?;
        let Kind::Reference(reference) = range.kind else { continue };
        let grid =
            &content.sheets[range.sheet().map_or(Some(sheet), |name| content.sheet_named(&name))?].grid;
        // Rows past the last add nothing to a sum, but they do count.
        let last = if formula.contains("COUNTIF") { u32::MAX } else { grid.rows.last()?.number };
        let area = reference.area();
        let area = Area { bottom: area.bottom.min(last).max(area.top), ..area };
        if (grid.cells(area).filter(|(_, cell)| matches!(cell.value, Value::Text(_))).count() as u64)
            < area.size()
        {
            return Some(
                "a \"<>\" criterion over cells that are not all text cannot be calculated here".into(),
            );
        }
    }
    None
}

/// The arguments in `call`, which starts with their bracket.
fn arguments(call: &str) -> Vec<&str> {
    let (mut arguments, mut start, mut depth, mut quote) = (Vec::new(), 1, 0, None);
    for (place, letter) in call.char_indices() {
        match (quote, letter) {
            (Some(open), _) => quote = (letter != open).then_some(open),
            (_, '"' | '\'') => quote = Some(letter),
            (_, '(' | '{') => depth += 1,
            (_, ',' | ')') if depth == 1 => {
                arguments.push(call[start..place].trim());
                start = place + 1;
                if letter == ')' {
                    break;
                }
            }
            (_, ')' | '}') => depth -= 1,
            _ => {}
        }
    }
    arguments
}

/// The sheet and the cells that each lookup of the nearest value goes through, and whether those slide with a copy.
/// Excel passes over empty cells there, and the engine takes them for 0.
pub fn approximate_lookups(content: &Content, sheet: usize, formula: &str) -> Vec<Read> {
    let lookup = |token: Token| {
        let Kind::Function(name @ ("MATCH" | "VLOOKUP" | "HLOOKUP" | "LOOKUP")) = token.kind else {
            return None;
        };
        let arguments = arguments(&formula[token.range.end..]);
        let mode = arguments.get(if name == "MATCH" { 2 } else { 3 });
        if matches!(mode, Some(&("0" | "FALSE" | "FALSE()" | ""))) {
            return None;
        }
        let range = tokens(arguments.get(1)?).into_iter().next()?;
        let Kind::Reference(reference) = range.kind else { return None };
        let area = reference.area();
        let is_across = name == "HLOOKUP" || (name != "VLOOKUP" && area.width() > area.height());
        Some(Read {
            sheet: range.sheet().map_or(Some(sheet), |name| content.sheet_named(&name))?,
            area: if is_across {
                Area { bottom: area.top, ..area }
            } else {
                Area { right: area.left, ..area }
            },
            slides: reference.slides() != Some(false),
        })
    };
    let has_lookup = formula.contains("MATCH(") || formula.contains("LOOKUP(");
    if has_lookup { tokens(formula).into_iter().filter_map(lookup).collect() } else { Vec::new() }
}

/// Whether a result bears the mark of a known difference.
pub fn is_doubtful(formula: &str, value: &Value) -> bool {
    match value {
        // A number that is joined to a text keeps 17 digits in the engine, and 15 in Excel.
        Value::Text(text) => {
            text.split(|letter: char| !letter.is_ascii_digit() && letter != '.').any(|number| {
                number.contains('.')
                    && number.trim_start_matches(['0', '.']).bytes().filter(u8::is_ascii_digit).count() > 15
            })
        }
        // The engine rejects ranges of different sizes, which these two take.
        Value::Error(error) => {
            &**error == "#VALUE!" && (formula.contains("SUMIF(") || formula.contains("AVERAGEIF("))
        }
        _ => false,
    }
}
