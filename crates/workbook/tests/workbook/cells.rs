use ooxml::{Element, Package};
use proptest::prelude::*;
use serde_json::json;
use workbook::Seal;

use crate::{File, MAIN, SHEET, formula};

#[test]
fn a_number_is_a_number_and_a_string_is_text() {
    let file = File::new(
        json!({ "cells": { "A1": ["=1+1", "007", 7.5, true, { "date": "2026-03-31" }, { "date": "18:00" }] } }),
    );
    assert_eq!(file.values("A1 B1 C1 D1"), "=1+1 007 7.5 true");
    assert_eq!(file.formulas("A1"), "_");
    file.has(SHEET, &[r#"<c r="C1"><v>7.5</v>"#, r#"<c r="E1" s="1"><v>46112</v>"#, "<v>0.75</v>"]);
    file.has("xl/styles.xml", &[r#"numFmtId="14""#, r#"numFmtId="20""#]);
}

#[test]
fn an_edit_changes_its_cell_and_no_other_byte() {
    let rows = "\n <row r='1' ht='30'  customHeight='1'><c r='A1'><v>1.50</v></c> <c r='B1'><v>2</v></c><!-- b --><c><v>3</v></c></row>\n<row><c t='str'><v>x</v></c></row>\n";
    let mut file = File::with_xml(rows, "<extLst><ext uri='x'/></extLst>");
    file.attach(SHEET, "drawing", "xl/drawings/drawing1.xml", "<wsDr  />");
    let before = file.clone();
    file.edit(json!({ "cells": { "B1": 5 } }));
    let expected = before.part(SHEET).replace("<c r='B1'><v>2", "<c r=\"B1\"><v>5");
    assert_eq!(file.part(SHEET), expected);
    for part in Package::open(&before.0).unwrap().parts().iter().filter(|part| *part != SHEET) {
        assert_eq!(file.part(part), before.part(part));
    }
}

#[test]
fn a_style_is_copied_once_and_keeps_the_value() {
    let mut file = File::new(json!({ "cells": { "A1": [1234567.5, 2, 3] } }));
    for cell in ["A1", "B1"] {
        file.edit(json!({ "cells": { cell: { "format": "#,##0.00 \"EUR\"", "bold": true } } }));
    }
    file.has(SHEET, &[r#"<c r="A1" s="1"><v>1234567.5"#, r#"<c r="B1" s="1">"#, r#"<c r="C1">"#]);
    file.has("xl/styles.xml", &[r#"<cellXfs count="2">"#, r#"<fonts count="2">"#, "<b/>", "&quot;EUR&quot;"]);
    file.has(SHEET, &[r#"<col min="1" max="1" width="20""#]);
}

#[test]
fn a_width_splits_the_entry_that_spans_its_column() {
    let mut file = File::default();
    file.edit(json!({}));
    let xml = format!(
        r#"<x:worksheet xmlns:x="{MAIN}"><x:cols><x:col min="1" max="3" width="5" style="0"/></x:cols><x:sheetData/></x:worksheet>"#
    );
    file.change(|package| package.write(SHEET, xml).unwrap());
    file.edit(json!({ "widths": { "B": 30 }, "cells": { "A1": "a" } }));
    file.has(
        SHEET,
        &[
            r#"min="1" max="1" width="5""#,
            r#"min="2" max="2" style="0" width="30""#,
            r#"min="3" max="3" width="5""#,
            "<x:is><x:t",
        ],
    );
}

#[test]
fn what_would_damage_the_file_or_mislead_is_refused() {
    let array = r#"<row r="1"><c r="D1"><f t="array" ref="D1:D2">{1;2}</f><v>1</v></c></row><row r="2"><c r="D2"><v>2</v></c></row>"#;
    let file = File::with_xml(array, r#"<mergeCells><mergeCell ref="A1:B1"/></mergeCells>"#);
    for (cells, reason) in [
        (json!({ "B1": 1 }), "use A1"),
        (json!({ "D2": 1 }), "which one formula fills"),
        (json!({ "XFE1": 1 }), "is no cell"),
        (json!({ "A1048577": 1 }), "is no cell"),
        (json!({ "A3:B3": [1, 2, 3] }), "do not fit"),
        (json!({ "A3": "x".repeat(32_768) }), "32767"),
        (json!({ "A3": 1_234_567_890_123_456_u64 }), "as a string"),
        (json!({ "A3": { "date": "2026-02-30" } }), "is no date"),
        (json!({ "A3": { "value": 1, "format": "0.00 EUR" } }), "no number format"),
        (json!({ "A3": { "colour": "red" } }), "not colour"),
        (json!({ "A3": formula("SUM(A1;A2)") }), "no valid formula"),
        (json!({ "A3": formula("1)+(2") }), "no valid formula"),
        (json!({ "A3": formula("ROUND(1)") }), "number of arguments"),
        (json!({ "A3": formula("Missing!A1") }), "no sheet Missing"),
        (json!({ "A3": formula("Sales[Net]") }), "no name or table Sales"),
        (json!({ "A3": formula("SEQUENCE(2)") }), "several values"),
        (json!({ "A3": formula("_xlfn.webservice(A1)") }), "reaches outside"),
    ] {
        file.refuses(json!({ "cells": cells }), reason);
    }
    file.clone()
        .edit(json!({ "cells": { "XFD1048576": 999_999_999_999_999_u64, "A3": "x".repeat(32_767) } }));
    file.refuses(json!({ "insert_rows": 2 }), "split D1:D2");
    file.refuses(json!({ "sheet": "a/b" }), "a sheet's name");
    file.refuses(json!({ "sheet": "x".repeat(32) }), "a sheet's name");
    assert!(file.clone().edit(json!({ "sheet": "x".repeat(31) })).is_new_sheet);
    File(b"not a workbook".to_vec()).refuses(json!({}), "damaged");
}

#[test]
fn only_what_is_locked_or_signed_needs_agreement() {
    let mut file = File::with_xml(r#"<row r="1"><c r="A1" s="1"/></row>"#, r#"<sheetProtection sheet="1"/>"#);
    file.change(|package| {
        let styles = package
            .read("xl/styles.xml")
            .unwrap()
            .replace("</cellXfs>", r#"<xf><protection locked="0"/></xf></cellXfs>"#);
        package.write("xl/styles.xml", styles).unwrap();
    });
    let seal = |file: &File, request| file.clone().edit(request).seal;
    assert_eq!(seal(&file, json!({ "cells": { "A1": 1 } })), None);
    assert_eq!(seal(&file, json!({ "cells": { "B1": 1 } })), Some(Seal::Protection));
    assert_eq!(seal(&file, json!({ "delete_rows": 1 })), Some(Seal::Protection));
    assert_eq!(seal(&file, json!({ "sheet": "New" })), None);
    file.add_to_workbook(r#"<workbookProtection lockStructure="1"/>"#);
    assert_eq!(seal(&file, json!({ "sheet": "New" })), Some(Seal::Protection));
    file.attach("", "signature", "_xmlsignatures/sig1.xml", "<Signature/>");
    assert_eq!(seal(&file, json!({ "cells": { "A1": 1 } })), Some(Seal::Signature));
}

#[test]
fn a_chart_shows_its_cells_and_follows_them() {
    let rows = json!([["Month", "Note", "Net"], ["Jan", "x", 10], ["Feb", "y", 20]]);
    let mut file = File::new(
        json!({ "cells": { "A1": rows }, "chart": { "type": "line", "data": "A1:A3,C1:C3", "title": "R&D" } }),
    );
    file.has(
        "xl/charts/chart1.xml",
        &["<c:lineChart>", "R&amp;D", "'Sheet1'!$A$2:$A$3", "<c:v>Net</c:v>", "<c:v>20</c:v>"],
    );
    file.edit(json!({ "append": [["Mar", "z", 30]], "cells": { "C3": 25 }, "chart": { "type": "pie", "data": "A1:A4,C1:C4" } }));
    file.has(
        "xl/charts/chart1.xml",
        &["'Sheet1'!$C$2:$C$4", r#"<c:ptCount val="3"/>"#, "<c:v>25</c:v>", "<c:v>30</c:v>"],
    );
    assert_eq!(file.part("xl/drawings/drawing1.xml").matches("<xdr:oneCellAnchor").count(), 2);
    file.refuses(json!({ "chart": { "data": "A1:C4" } }), "B1:B4 holds no numbers");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_text_and_number_read_back(text in "([ -~\\t\\n\\r\\x01ä😀]|_x000D_|\\]\\]>){1,40}", number in -1e18..1e18_f64) {
        let file = File::new(json!({ "cells": { "A1": text, "B1": number } }));
        prop_assert_eq!(file.values("A1"), text);
        prop_assert_eq!(file.values("B1").parse::<f64>().unwrap(), number);
    }
}

#[test]
fn the_card_lists_each_cell_once_and_as_it_is_shown() {
    let mut file = File::default();
    let listing = file
        .edit(json!({ "cells": {
            "A1": [["Item", "Net", "Gross"], ["Rent", 1000], ["Tea", 2]], "A1:C1": { "bold": true },
            "C2:C3": formula("B2*1.5"), "B2:C3": { "format": "#,##0.00" },
        } }))
        .listing;
    assert_eq!(
        json!([
            listing.columns,
            listing.rows[1],
            listing.formulas,
            listing.formats,
            listing.bold,
            listing.changes
        ]),
        json!([
            ["A", "B", "C"],
            [2, ["Rent", "1,000.00", "1,500.00"]],
            [["C2:C3", "=B2*1.5"]],
            [["B2:C3", "#,##0.00"]],
            "A1:C1",
            []
        ])
    );
    let changes = file.edit(json!({ "cells": { "B3": 2.001, "C2": 7 } })).listing.changes;
    assert_eq!(
        Vec::from_iter(
            changes.iter().map(|change| format!("{}: {} to {}", change.cell, change.before, change.after))
        ),
        ["C2: 1,500.00 [=B2*1.5] to 7.00", "B3: 2 to 2.001", "C3: 3 to 3.0015"]
    );
    for (rows, unlisted) in [(500, 0), (501, 1)] {
        let listing = File::default().edit(json!({ "cells": { format!("A1:A{rows}"): 1 } })).listing;
        assert_eq!((listing.changes.len(), listing.unlisted), (500, unlisted));
    }
}

#[test]
fn a_card_rounds_as_excel_does() {
    for (text, shown) in [("3*99.5*1.19", "355.22"), ("-1.005", "-1.01"), ("1.00499999999", "1.00")] {
        let entry = json!({ "formula": text, "format": "#,##0.00" });
        let report = File::default().edit(json!({ "cells": { "A1": entry } }));
        assert_eq!(report.listing.changes[0].after, format!("{shown} [={text}]"));
    }
}

const STRINGS: &str = "xl/sharedStrings.xml";

#[test]
fn a_text_leaves_the_file_with_its_last_cell() {
    let row = |texts: [u32; 2]| {
        format!("<row>{}</row>", texts.map(|text| format!(r#"<c t="s"><v>{text}</v></c>"#)).concat())
    };
    let mut file = File::with_xml(&[[0, 1], [1, 2], [3, 3]].map(row).concat(), "");
    let texts = "<si><t>Anna</t></si><si><r><t>Bert</t></r></si><si><t>Carl</t></si><si><t>Dora</t></si><si><t>spare</t></si>";
    file.attach("xl/workbook.xml", "sharedStrings", STRINGS, &format!("<sst>{texts}</sst>"));
    let left = |file: &File| {
        ["Anna", "Bert", "Carl", "Dora", "spare"].map(|text| u8::from(file.part(STRINGS).contains(text)))
    };
    file.edit(json!({ "cells": { "A1": "new", "B1": 5 } }));
    assert_eq!(left(&file), [0, 1, 1, 1, 1]);
    let mut with_macros = file.clone();
    file.edit(json!({ "delete_rows": 2 }));
    assert_eq!((left(&file), file.values("A1 A2 B2").as_str()), ([0, 0, 0, 1, 1], "new Dora Dora"));

    let macros = format!("<macrosheet><sheetData>{}</sheetData></macrosheet>", row([2, 2]));
    with_macros.change(|package| {
        package.add("xl/macros.xml", "application/xml", macros).unwrap();
        let id = package.add_relationship("xl/workbook.xml", "x/xlMacrosheet", "xl/macros.xml").unwrap();
        let entry = format!(r#"<sheet xmlns:r="{}" name="M" r:id="{id}"/>"#, ooxml::RELATIONSHIPS);
        package
            .edit("xl/workbook.xml", |root, splices| splices.append(root.all("sheets")[0], entry))
            .unwrap();
    });
    with_macros.edit(json!({ "delete_rows": 2 }));
    assert_eq!(left(&with_macros), [0, 0, 1, 1, 1]);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    /// With a space ahead of it, a cell is read by the XML parser and not by the short cut.
    #[test]
    fn cells_that_are_spelled_as_usual_read_like_any_other(
        shapes in prop::collection::vec((0..3_usize, 0..12_usize), 1..60),
        inserted in 1..20_u32,
    ) {
        let contents = [
            "/>", "></c>", "><v>1.5</v></c>", r#" t="str"><f>"a"</f><v>a</v></c>"#, r#" t="b"><v>1</v></c>"#,
            r#" t="str"><f>"a"&amp;"b"</f><v>a&#98;</v></c>"#, r#"><f t="shared" si="0"/><v>2</v></c>"#,
            r#"><f x="a>b">1+1</f><v>2</v></c>"#, "><f>$A$1+1</f><v/></c>", "><f/><v> 3 </v></c>",
            " t=\"str\"><v>a\r\nb</v></c>", r#"><f ca="1">A1</f></c>"#,
        ];
        let edited = |gap: &str| {
            let mut rows = r#"<row r="1"><c r="A1"><v>1</v></c><c r="B1"><f t="shared" si="0" ref="B1:B99">$A$1+1+0*C1</f><v>2</v></c></row>"#.to_owned();
            for (row, (style, content)) in (2..).zip(&shapes) {
                let (style, content) = (["", r#" s="0""#, r#" s='0'"#][*style], contents[*content]);
                rows += &format!(r#"<row r="{row}">{gap}<c r="B{row}"{style}{content}</row>"#);
            }
            let mut file = File::with_xml(&rows, "");
            let report = file.edit(json!({ "insert_rows": inserted + 1, "cells": { "A1": 5 } }));
            (report.to_string(), file.part(SHEET).replace('\t', ""))
        };
        prop_assert_eq!(edited(""), edited("\t"));
    }
}
