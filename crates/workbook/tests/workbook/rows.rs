use proptest::prelude::*;
use serde_json::json;

use crate::{File, MAIN, SHEET, formula};

fn invoices() -> File {
    File::new(json!({ "cells": {
        "A1": [["Item", "Net", "Gross", "So far"], ["a", 10], ["b", 20], ["c", 30], ["Total"]],
        "A1:D1": { "bold": true },
        "B2:B4": { "format": "0.00" },
        "C2:C4": formula("B2*2"),
        "D2:D4": formula("SUM(B$2:B2)"),
        "B5:C5": formula("SUM(B2:B4)"),
    } }))
}

#[test]
fn appended_rows_join_the_list_ahead_of_its_total() {
    let mut file = invoices();
    file.edit(json!({ "sheet": "Other", "cells": { "A1": [formula("MAX(Sheet1!B2:B4)"), formula("SUM(Sheet1!B3:B4)")] } }));
    let report = file.edit(json!({ "append": [["d", 40], ["e", 50]] }));
    assert_eq!(report.appended_rows, Some((5, 6)));
    assert_eq!(
        file.formulas("C6 D4 D6 B7 Other!A1 Other!B1"),
        "B6*2 SUM(B$2:B4) SUM(B$2:B6) SUM(B2:B6) MAX(Sheet1!B2:B6) SUM(Sheet1!B3:B4)"
    );
    assert_eq!(file.values("A7 B7 C7 D6 Other!A1"), "Total 150 300 150 50");
    let style = |cell: &str| file.part(SHEET).split(&format!("r=\"{cell}\"")).nth(1).unwrap()[..6].to_owned();
    assert_eq!(style("B6"), style("B4"));
}

#[test]
fn rows_at_either_end_of_a_list_count_in_its_total() {
    for row in [2, 3, 5] {
        let mut file = invoices();
        file.edit(json!({ "insert_rows": row, "cells": { format!("A{row}"): ["new", 5] } }));
        assert_eq!(file.values("B6 C6"), "65 130", "row {row}");
    }
}

#[test]
fn an_appended_total_is_no_entry_and_a_heading_is_no_model() {
    let mut file = File::new(json!({ "cells": { "A1": ["Item", "Net"], "A1:B1": { "bold": true } } }));
    file.edit(json!({ "append": [["a", 1], ["b", 2]], "chart": { "data": "A1:B3" } }));
    file.has(SHEET, &[r#"<c r="B2"><v>1"#]);
    file.edit(json!({ "append": [["c", 3], ["Total", formula("SUM(B2:B4)")]] }));
    file.has("xl/charts/chart1.xml", &["$B$2:$B$4<"]);
    assert_eq!(file.values("B5"), "6");
    file.edit(json!({ "cells": { "B7": [[1], [2], [formula("SUM(B7:B8)")]] } }));
    file.refuses(json!({ "append": [["d", 4]] }), "several lists");
}

#[test]
fn every_kind_of_reference_moves_and_nothing_else_does() {
    let before = r#"LOG10(A5)&"A5"&'Sheet1'!$A$5&Other!A5&[1]Sheet1!A5&SUM(2:5,A:A,A5:A1)&T[A5]&A5_x&1E5&#N/A&#REF!A5"#;
    let after = r#"LOG10(A7)&"A5"&'Sheet1'!$A$7&Other!A5&[1]Sheet1!A5&SUM(2:7,A:A,A7:A1)&T[A5]&A5_x&1E5&#N/A&#REF!A5"#;
    let mut file = File::with_xml(
        &format!(r#"<row r="1"><c r="B1"><f>{}</f><v>1</v></c></row>"#, ooxml::escape(before)),
        "",
    );
    file.edit(json!({ "insert_rows": "3:4" }));
    assert_eq!(file.formulas("B1"), after);
}

#[test]
fn a_reference_to_a_deleted_row_is_reported_as_an_error() {
    let mut file = invoices();
    file.edit(json!({ "cells": { "F1": formula("B3+1") } }));
    let report = file.edit(json!({ "delete_rows": 3 }));
    assert_eq!(file.formulas("F1 B4"), "#REF!+1 SUM(B2:B3)");
    assert!(report.to_string().contains("Calculated:\nF1 = #REF! (was 21)\n"), "{report}");
    assert_eq!(report.listing.deleted[0].before, "b");
}

#[test]
fn shared_formulas_outlive_their_first_cell() {
    let cell = |row: u32, own: &str| {
        format!(
            r#"<row r="{row}"><c r="A{row}"><v>{row}</v></c><c r="B{row}"><f t="shared" si="0"{own}</f><v>{}</v></c></row>"#,
            row * 2
        )
    };
    let file = File::with_xml(&[cell(1, r#" ref="B1:B3">A1*2"#), cell(2, ">"), cell(3, ">")].concat(), "");
    for (request, cells, formulas) in [
        (json!({ "cells": { "B1": 0 } }), "B2 B3", "A2*2 A3*2"),
        (json!({ "delete_rows": 1 }), "B1 B2", "A1*2 A2*2"),
        (json!({ "insert_rows": 2 }), "B1 B4", "A1*2 A4*2"),
    ] {
        let mut file = file.clone();
        file.edit(request);
        assert_eq!(file.formulas(cells), formulas);
    }
    let mut file = file;
    file.edit(json!({ "cells": { "A3": 7 } }));
    file.has(SHEET, &[r#"<f t="shared" si="0"></f><v>14</v>"#]);
}

#[test]
fn what_is_attached_to_rows_moves_with_them() {
    let rest = r#"<autoFilter ref="A1:B9"/><mergeCells count="2"><mergeCell ref="C2:D2"/><mergeCell ref="C5:D6"/></mergeCells>
        <conditionalFormatting sqref="B2:B9"><cfRule><formula>B2&gt;$E$9</formula></cfRule></conditionalFormatting>
        <dataValidations count="1"><dataValidation sqref="A2"><formula1>$F$5:$F$6</formula1></dataValidation></dataValidations>
        <hyperlinks><hyperlink ref="A5" location="Sheet1!A9"/></hyperlinks><rowBreaks count="1"><brk id="6"/></rowBreaks>"#;
    let mut file = File::with_xml(r#"<row r="1"><c r="A1"><v>1</v></c></row>"#, rest);
    file.add_to_workbook(
        r#"<definedNames><definedName name="Rate">Sheet1!$E$9</definedName></definedNames>"#,
    );
    file.attach(
        SHEET,
        "comments",
        "xl/comments1.xml",
        r#"<comments><commentList><comment ref="A2"/><comment ref="A5"/></commentList></comments>"#,
    );
    let note = |row: u32| {
        format!(
            "<shape><ClientData><Anchor>1, 0, {row}, 0, 3, 0, 9, 0</Anchor><Row>{row}</Row></ClientData></shape>"
        )
    };
    file.attach(SHEET, "vmlDrawing", "xl/drawings/notes.vml", &format!("<xml>{}{}</xml>", note(1), note(4)));
    file.attach(
        SHEET,
        "drawing",
        "xl/drawings/drawing1.xml",
        "<wsDr><anchor><from><row>4</row></from><to><row>8</row></to></anchor></wsDr>",
    );
    file.attach("xl/workbook.xml", "calcChain", "xl/calcChain.xml", "<calcChain/>");

    assert_eq!(file.edit(json!({ "delete_rows": 2 })).deleted_comments, 1);
    file.has(
        SHEET,
        &[
            r#"ref="A1:B8""#,
            r#"<mergeCells count="1"><mergeCell ref="C4:D5"/>"#,
            r#"sqref="B2:B8"><cfRule><formula>B2&gt;$E$8"#,
        ],
    );
    file.has(SHEET, &[r#"ref="A4" location="Sheet1!A8""#, r#"<brk id="5"/>"#]);
    assert!(
        !file.part(SHEET).contains("dataValidation")
            && !file.part("xl/_rels/workbook.xml.rels").contains("calcChain")
    );
    file.has("xl/workbook.xml", &["Sheet1!$E$8"]);
    file.has("xl/comments1.xml", &[r#"<commentList><comment ref="A4"/></commentList>"#]);
    file.has("xl/drawings/notes.vml", &["<xml><shape><ClientData><Anchor>1, 0, 3, 0, 3, 0, 8, 0</Anchor><Row>3</Row></ClientData></shape></xml>"]);
    file.has("xl/drawings/drawing1.xml", &["<row>3</row></from><to><row>7</row>"]);
    file.edit(json!({ "insert_rows": 9 }));
    file.has(SHEET, &[r#"sqref="B2:B9""#]);
}

#[test]
fn a_table_grows_fills_its_formulas_and_keeps_its_headings() {
    let mut file = File::new(json!({ "cells": { "A1": [["Item", "Net", "Gross"], ["a", 10]] } }));
    let table = format!(
        r#"<table xmlns="{MAIN}" displayName="Sales" ref="A1:C3" totalsRowCount="1"><autoFilter ref="A1:C2"/><tableColumns><tableColumn name="Item"/><tableColumn name="Net"/><tableColumn name="Gross"><calculatedColumnFormula>Sales[[#This Row],[Net]]*2</calculatedColumnFormula></tableColumn></tableColumns></table>"#
    );
    file.attach(SHEET, "table", "xl/tables/table1.xml", &table);
    file.edit(
        json!({ "cells": { "C2": formula("[@Net]*2"), "E1": formula("SUM(Sales[Gross])"), "A1": "Thing" } }),
    );
    file.edit(json!({ "append": [["b", 5]] }));
    assert_eq!(file.formulas("C2 C3"), "Sales[[#This Row],[Net]]*2 Sales[[#This Row],[Net]]*2");
    assert_eq!(file.values("C3 E1"), "10 30");
    file.has("xl/tables/table1.xml", &[r#"ref="A1:C4""#, r#"<autoFilter ref="A1:C3"/>"#, r#"name="Thing""#]);
    file.refuses(json!({ "cells": { "B1": "Amount" } }), "formulas use that name");
    file.refuses(json!({ "cells": { "A1": "net" } }), "must differ");
    file.refuses(json!({ "cells": { "A1": 5 } }), "must be text");
    for rows in ["1", "2:3", "4"] {
        file.refuses(json!({ "delete_rows": rows }), "must keep");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    /// The formulas stand on another sheet, where they are no totals that would take in new rows.
    #[test]
    fn deleting_inserted_rows_gives_back_every_formula_and_value(
        ranges in prop::collection::vec((1..60_u32, 1..60_u32, any::<bool>()), 1..20),
        first in 1..70_u32,
        count in 1..2000_u32,
    ) {
        let mut file = File::new(json!({ "cells": { "A1": (1..60).map(|number| [number]).collect::<Vec<_>>() } }));
        let sum = |(a, b, fixed): &(u32, u32, bool)| [formula(&format!("SUM(Sheet1!A{}{a}:A{b})+Sheet1!A{b}", if *fixed { "$" } else { "" }))];
        file.edit(json!({ "sheet": "Sums", "cells": { "A1": ranges.iter().map(sum).collect::<Vec<_>>() } }));
        let (before, rows) = (file.clone(), format!("{first}:{}", first + count - 1));
        let cells = (1..=ranges.len()).map(|row| format!("Sums!A{row}")).collect::<Vec<_>>().join(" ");
        file.edit(json!({ "insert_rows": rows }));
        prop_assert_eq!(file.values(&cells), before.values(&cells));
        file.edit(json!({ "delete_rows": rows }));
        prop_assert_eq!(file.part("xl/worksheets/sheet2.xml"), before.part("xl/worksheets/sheet2.xml"));
        prop_assert_eq!(file.part(SHEET), before.part(SHEET));
    }
}
