//! Ending a range such as `A:D` at the last row that is used. Most of the engine's functions would go through all
//! of its million rows, for each formula anew.

use ironcalc_base::expressions::parser::Node;

use crate::book::Content;

/// Empty cells at the end of a range mean nothing to these. Others, such as `ROWS` or `COUNTBLANK`, count them.
const IGNORING_EMPTY_ROWS: [&str; 14] = [
    "VLOOKUP", "MATCH", "XMATCH", "MIN", "MAX", "AVERAGE", "COUNT", "COUNTA", "MEDIAN", "LARGE", "SMALL",
    "AND", "OR", "RANK",
];

/// The first row from which on every sheet is empty.
pub fn first_empty_row(content: &Content) -> u32 {
    content.sheets.iter().filter_map(|sheet| Some(sheet.grid.rows.last()?.number)).max().unwrap_or(0) + 1
}

/// The first and the last row of a range that is the same for each copy of its formula.
fn fixed_rows(node: &mut Node) -> Option<(i32, &mut i32)> {
    match node {
        Node::RangeKind { absolute_row1: true, absolute_row2: true, row1, row2, .. } => Some((*row1, row2)),
        _ => None,
    }
}

/// Ends ranges with the `first_empty` row wherever that leaves the result as it is.
pub fn leave_out_empty_rows(tree: &mut Node, first_empty: i32) {
    let within = match tree {
        Node::FunctionKind { kind, args } => {
            // Ranges that are paired cell by cell must stay of one size.
            let (ranges, are_paired) = match kind.to_xlsx_string().trim_start_matches("_xlfn.") {
                "SUMPRODUCT" => (&mut args[..], true),
                "XLOOKUP" => (args.get_mut(1..3).unwrap_or_default(), true),
                name if IGNORING_EMPTY_ROWS.contains(&name) => (&mut args[..], false),
                _ => (&mut args[..0], false),
            };
            let rows = Vec::from_iter(ranges.iter_mut().map(fixed_rows));
            if !are_paired || rows.windows(2).all(|pair| pair[0] == pair[1]) {
                for (_, last) in rows.into_iter().flatten().filter(|(first, _)| *first < first_empty) {
                    *last = first_empty.min(*last);
                }
            }
            args.iter_mut().collect()
        }
        Node::OpSumKind { left, right, .. }
        | Node::OpProductKind { left, right, .. }
        | Node::OpPowerKind { left, right }
        | Node::OpConcatenateKind { left, right }
        | Node::CompareKind { left, right, .. } => vec![&mut **left, right],
        Node::UnaryKind { right: inner, .. } | Node::ImplicitIntersection { child: inner, .. } => {
            vec![&mut **inner]
        }
        _ => Vec::new(),
    };
    within.into_iter().for_each(|node| leave_out_empty_rows(node, first_empty));
}
