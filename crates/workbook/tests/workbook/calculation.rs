use proptest::prelude::*;
use serde_json::json;

use crate::{File, SHEET, formula};

/// A1 is 1, and these formulas with their stored values follow in the row.
fn stored(formulas: &[(&str, &str)]) -> File {
    let cell = |(text, value): &(&str, &str)| format!("<c><f>{}</f>{value}</c>", ooxml::escape(text));
    File::with_xml(
        &format!("<row><c><v>1</v></c>{}</row>", formulas.iter().map(cell).collect::<String>()),
        "",
    )
}

#[test]
fn values_follow_through_sheets_and_names() {
    let mut file = File::new(json!({ "cells": { "A1": [40, 2] } }));
    file.edit(json!({ "sheet": "It's", "cells": { "A1": 100 } }));
    file.add_to_workbook(r#"<definedNames><definedName name="Both">Sheet1!$A$1:$B$1</definedName><definedName name="Rate">1+1</definedName></definedNames>"#);
    file.edit(json!({ "sheet": "Sums", "cells": { "A1": [formula("SUM(both)*Rate"), formula("A1+SUM('Sheet1:It''s'!A1)")] } }));
    let report = file.edit(json!({ "cells": { "A1": 41 } }));
    assert_eq!(file.values("Sums!A1 Sums!B1"), "86 227");
    assert!(report.to_string().contains("'Sums'!A1 = 86 (was 84)"), "{report}");
    assert!(!file.part("xl/workbook.xml").contains("fullCalcOnLoad"));
}

#[test]
fn a_value_that_cannot_be_reproduced_goes_stale_and_stays_so() {
    let mut file = stored(&[
        ("A1*2", "<v>3</v>"),
        ("B1+1", "<v>4</v>"),
        ("A1+1", "<v>2</v>"),
        ("MACRO(5)", "<v>9</v>"),
        ("E1+A1", "<v>10</v>"),
    ]);
    for (number, values) in [(5, "_ _ 6 9 14"), (6, "_ _ 7 9 15")] {
        let report = file.edit(json!({ "cells": { "A1": number } }));
        assert_eq!(file.values("B1 C1 D1 E1 F1"), values);
        assert_eq!(report.stale.iter().map(|(cell, _)| cell.as_str()).collect::<Vec<_>>(), ["B1", "C1"]);
    }
    file.has("xl/workbook.xml", &[r#"fullCalcOnLoad="1""#]);
    file.edit(json!({ "cells": { "G1": formula("IFERROR(C1,0)") } }));
    assert_eq!(file.values("G1"), "_");
    file.edit(json!({ "cells": { "B1": formula("A1*3") } }));
    assert_eq!(file.values("B1"), "18");
}

#[test]
fn what_only_excel_can_calculate_is_never_guessed() {
    for text in
        ["IFERROR(MACRO(A1),2)", "A1+[1]Other!A1", "A1+INT(RAND())+1", "IF(A1=1,2,B1)", "A1+SUM(Gone[Net])"]
    {
        let mut file = stored(&[(text, "<v>2</v>")]);
        assert_eq!(file.edit(json!({ "cells": { "A1": 5 } })).stale.len(), 1, "{text}");
        assert!(!file.part(SHEET).contains("<v>2</v>"), "{text}");
    }
    let mut file = stored(&[("A1*2", "<v>2</v>")]);
    file.add_to_workbook(r#"<calcPr fullPrecision="0"/>"#);
    assert_eq!(file.edit(json!({ "cells": { "A1": 5 } })).stale.len(), 1);
}

#[test]
fn cells_that_no_reference_names_are_followed_too() {
    let mut file = stored(&[("INDIRECT(\"A\"&1)", "<v>1</v>"), ("OFFSET(D1,0,-3)", "<v>1</v>")]);
    file.edit(json!({ "cells": { "A1": 5 } }));
    assert_eq!(file.values("B1 C1"), "5 5");
}

#[test]
fn placeholders_of_libraries_do_not_count_as_values() {
    for placeholder in ["<v>0</v>", "<v/>", ""] {
        let mut file = stored(&[("A1*2", placeholder), ("B1+1", placeholder)]);
        file.add_to_workbook(r#"<calcPr fullCalcOnLoad="1"/>"#);
        file.edit(json!({ "cells": { "D1": formula("C1*10") } }));
        assert_eq!(file.values("D1"), "30");
    }
}

#[test]
fn subtotals_leave_out_each_other_and_hidden_rows_are_left_to_excel() {
    let mut file = File::new(
        json!({ "cells": { "A1": [[1], [formula("SUBTOTAL(9,A1:A1)")], [2], [formula("SUBTOTAL(9,A1:A3)")]] } }),
    );
    file.edit(json!({ "cells": { "A3": 5 } }));
    assert_eq!(file.values("A4"), "6");
    file.change(|package| {
        package
            .write(SHEET, package.read(SHEET).unwrap().replace(r#"<row r="1""#, r#"<row hidden="1" r="1""#))
            .unwrap()
    });
    assert_eq!(file.edit(json!({ "cells": { "A3": 6 } })).stale.len(), 1);
}

#[test]
fn an_array_formula_fills_all_its_cells() {
    let rows = r#"<row><c><v>1</v></c><c><f t="array" ref="B1:B2">A1:A2*2</f><v>2</v></c><c><f>B2+1</f><v>5</v></c></row><row><c><v>2</v></c><c><v>4</v></c></row>"#;
    let mut file = File::with_xml(rows, "");
    file.edit(json!({ "cells": { "A2": 10 } }));
    assert_eq!(file.values("B1 B2 C1"), "2 20 21");
}

/// The values are Excel's, and `_` is a formula that is left to it.
#[test]
fn a_new_formula_gets_excels_value_or_none() {
    let rows = json!([["x", 1], [null, 2], ["y", 4]]);
    for (text, value) in [
        ("0.1+0.2-0.3", "0"),
        ("-0.3+(0.1+0.2)", "0"),
        ("1-(2-3)", "2"),
        ("\"a\"-\"a\"", "#VALUE!"),
        ("TEXT(1.005,\"0.00\")&TEXT(2,\"0\")&TEXT(\"a\",\"0\")", "1.012a"),
        ("SUM(B1:B3*B1:B3)", "21"),
        ("TODAY()", "46112"),
        ("LET(n,B3,n*2)", "8"),
        ("COUNTIF(B1:B3,\"<>2\")", "2"),
        ("COUNTIF(A1:A3,\"<>x\")", "_"),
        ("COUNTIF(A1:A1,\"<>y\")", "1"),
        ("SUMIF(A1:A3,\"y\",B1)", "_"),
        ("MATCH(9,B1:B3)+VLOOKUP(3,B1:C3,1,TRUE)", "5"),
        ("MATCH(9,B1:B4)", "_"),
        ("IFERROR(VLOOKUP(MAX(3,LEN(\",)\")),B:B,1),0)", "_"),
        ("HLOOKUP(1,B1:C2,2)", "_"),
        ("VLOOKUP(2,B:B,1,FALSE)", "2"),
        ("1/3&\"\"", "_"),
        ("D1+1", "_"),
    ] {
        assert_eq!(
            File::new(json!({ "cells": { "A1": rows, "D1": formula(text) } })).values("D1"),
            value,
            "{text}"
        );
    }
    let file = File::new(json!({ "cells": { "A1": rows, "D1": formula("=xlookup(\"y\",A:A,B:B)") } }));
    assert_eq!([file.formulas("D1"), file.values("D1")], ["_xlfn.XLOOKUP(\"y\",A:A,B:B)", "4"]);
}

#[test]
fn a_long_chain_is_followed_to_its_end() {
    let mut file = File::new(json!({ "cells": { "A1": 1, "A2:A5000": formula("A1+1") } }));
    file.edit(json!({ "cells": { "A1": 2 } }));
    assert_eq!(file.values("A5000"), "5001");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    /// Each formula adds up a range of the rows above it, which a plain loop can do too.
    #[test]
    fn calculating_what_changed_equals_calculating_all(
        cells in prop::collection::vec(prop::option::of((any::<prop::sample::Index>(), 0..3_usize)), 2..300),
        changed in any::<prop::sample::Index>(),
    ) {
        let range = |row: usize| cells[row].filter(|_| row > 0).map(|(top, more)| (top.index(row), (top.index(row) + more).min(row - 1)));
        let entry = |row| [range(row).map_or(json!(row), |(top, bottom)| formula(&format!("SUM(A{}:A{})", top + 1, bottom + 1)))];
        let mut file = File::new(json!({ "cells": { "A1": (0..cells.len()).map(entry).collect::<Vec<_>>() } }));
        let changed = changed.index(cells.len());
        file.edit(json!({ "cells": { format!("A{}", changed + 1): 1000, "B1": formula("SUM(A:A)") } }));
        let mut values: Vec<usize> = Vec::new();
        for row in 0..cells.len() {
            values.push(if row == changed { 1000 } else { range(row).map_or(row, |(top, bottom)| values[top..=bottom].iter().sum()) });
        }
        prop_assert_eq!(file.values("B1"), values.iter().sum::<usize>().to_string());
    }
}

#[test]
fn a_formula_that_is_filled_down_gives_what_each_would_by_itself() {
    let numbers = json!([[1], [2], [4], [8], [16]]);
    for text in
        ["A1*$A$5", "SUM(A$3:A1)", "SUM($A$1:A1)+ROW()", "SUM(A1:A2)", "SUM(A:A)-A1", "OFFSET(A1,1,0)+0"]
    {
        let filled = File::new(json!({ "cells": { "A1": numbers, "B1:B5": formula(text) } }));
        for cell in ["B2", "B3", "B4", "B5"] {
            let alone =
                File::new(json!({ "cells": { "A1": numbers, cell: formula(&filled.formulas(cell)) } }));
            assert_eq!(filled.values(cell), alone.values(cell), "{text} in {cell}");
        }
    }
}

/// The rows of `text` with `{n}` for each row's number, beside the number of the row.
fn column_of(text: &str, rows: std::ops::RangeInclusive<u32>) -> File {
    let row = |n: u32| {
        let text = ooxml::escape(text).replace("{n}", &n.to_string());
        format!(r#"<row r="{n}"><c r="A{n}"><v>{n}</v></c><c r="B{n}"><f>{text}</f></c></row>"#)
    };
    File::with_xml(&String::from_iter(rows.map(row)), "")
}

#[test]
fn a_formula_that_only_looks_filled_down_is_not_taken_for_a_copy() {
    for (text, values) in [
        ("A{n}+{n}+$C$1", "3 5 7"),
        ("A{n}+A$1+C$1", "3 4 5"),
        ("A${n}+C1", "2 3 4"),
        ("\"A{n}\"&C$1", "A11 A21 A31"),
    ] {
        let mut file = column_of(text, 1..=3);
        file.edit(json!({ "cells": { "C1": 1 } }));
        assert_eq!(file.values("B1 B2 B3"), values, "{text}");
    }
}

#[test]
fn a_tables_own_row_is_followed_down_to_its_end() {
    let mut file = column_of("Sales[[#This Row],[Net]]*$C$1", 2..=5);
    let table = r#"<table displayName="Sales" ref="A1:B4"><tableColumn name="Net"/><tableColumn name="Tax"/></table>"#;
    file.attach(SHEET, "table", "xl/tables/table1.xml", table);
    file.edit(json!({ "cells": { "C1": 10 } }));
    assert_eq!(file.values("B2 B3 B4 B5"), "20 30 40 _");
    file.edit(json!({ "cells": { "A3": 7 } }));
    assert_eq!(file.values("B2 B3 B4"), "20 70 40");
}

fn outdated(file: &File) -> String {
    let view = workbook::View::open(&file.0).unwrap();
    Vec::from_iter(view.outdated().iter().map(|(_, area)| area.to_string())).join(" ")
}

#[test]
fn nothing_is_calculated_from_a_value_that_was_out_of_date() {
    for (text, value) in [("ROUND(A1*2,0)", "<v>8</v>"), ("TODAY()-46100", "<v>8</v>"), ("NOW()", "<v>8</v>")]
    {
        let mut file = stored(&[(text, value), ("MACRO(B1)", "<v>9</v>"), ("A1+1", "<v>2</v>")]);
        let report = file.edit(json!({ "cells": { "E1": [formula("C1+1"), formula("D1+1")] } }));
        assert_eq!(file.values("B1 E1 F1"), "8 _ 3", "{text}");
        assert!(report.to_string().contains("stale before this edit: 2, from B1 on"), "{report}");
    }
    let mut file = stored(&[("TODAY()-46100", "<v>12</v>")]);
    file.edit(json!({ "cells": { "C1": formula("B1+1") } }));
    assert_eq!(file.values("C1"), "13");
}

#[test]
fn a_value_is_outdated_only_if_the_engine_can_be_sure() {
    let found = |formulas: &[(&str, &str)]| outdated(&stored(formulas));
    assert_eq!(
        found(&[("IF(A1>0,5,6)", "<v>6</v>"), ("MACRO(B1)", "<v>1</v>"), ("A1", "<v>1</v>")]),
        "B1 C1"
    );
    assert_eq!(found(&[("A1/3", "<v>0.333333333333333</v>"), ("A1/3", "<v>0.33333</v>")]), "C1");
    assert_eq!(found(&[("A1*2", ""), ("B1+1", "<v>3</v>"), ("B1+2", "<v>3</v>")]), "D1");
    for unsure in ["SQRT(A1)", "A1&\"\"", "TODAY()", "\"1,5x\"+A1", &format!("A1{}", "+0".repeat(500))] {
        assert_eq!(found(&[(unsure, "<v>7</v>"), ("IFERROR(B1,0)", "<v>7</v>")]), "", "{unsure}");
    }
    assert_eq!(found(&[(&format!("A1{}", "+0".repeat(499)), "<v>7</v>")]), "B1");
    assert_eq!(found(&[("MACRO(A1)", ""), ("B1+1", "<v>7</v>")]), "");
}

#[test]
fn the_search_for_outdated_values_ends_after_two_million_cells() {
    let row = |_| "<row><c><v>1</v></c><c><f>COUNT($C$1:$IU$1000)</f><v>7</v></c></row>";
    let file = File::with_xml(&String::from_iter((0..1000).map(row)), "");
    assert_eq!(outdated(&file).split(' ').count(), 2_000_000 / (253 * 1000 - 16));
}

/// A range whose rows are relative is given to the engine as it is written.
#[test]
fn a_range_gives_the_same_without_its_empty_rows() {
    let data = File::new(json!({ "cells": { "A1": [[1, 10], [2, null], [4, 30], [8, "x"]] } }));
    for text in [
        "VLOOKUP(4,{A:B},2,0)",
        "VLOOKUP(3,{A:B},2,0)",
        "1+MATCH(8,{A:A},0)",
        "XMATCH(8,{A:A})",
        "MAX({B:B})-MIN({A:B})",
        "AVERAGE({B:B})",
        "COUNT({B:B})&COUNTA({B:B})",
        "MEDIAN({A:A})",
        "LARGE({A:A},2)*SMALL({A:A},2)",
        "AND({A:A})",
        "OR({B:B})",
        "RANK(2,{A:A})",
        "SUMPRODUCT({A:A},{B:B})",
        "SUMPRODUCT({A:A},B1:B90)",
        "XLOOKUP(4,{A:A},{B:B})",
        "XLOOKUP(4,{A:A},B1:B90)",
        "ROWS({A:A})",
        "COUNTBLANK({B:B})",
        "INDEX({A:A},80)+1",
    ] {
        let [fixed, relative] = ["$", ""].map(|sign| {
            let range = |text: String, [left, right]: [&str; 2]| text.replace(&format!("{{{left}:{right}}}"), &format!("{left}{sign}1:{right}{sign}90"));
            let mut file = data.clone();
            file.edit(json!({ "cells": { "D1": formula(&[["A", "A"], ["A", "B"], ["B", "B"]].into_iter().fold(text.into(), range)) } }));
            file.values("D1")
        });
        assert!(fixed == relative && fixed != "_", "{text}: {fixed}, {relative}");
    }
}
