//! Workbooks and charts, laid out to be looked at.

use serde_json::{Value, json};

use crate::fixtures::*;

crate::tests![a_sheet_shows_what_excel_would, range_chooses_the_sheet_and_the_start, each_chart_is_drawn];

fn edited(file: &[u8], request: Value) -> Vec<u8> {
    let setting = json!({ "create": file.is_empty().then_some("Workbook"), "today": "2026-03-31" });
    let (request, setting) =
        (serde_json::from_value(request).unwrap(), serde_json::from_value(setting).unwrap());
    authoring::edit_workbook(file, request, setting).unwrap().1
}

fn seen(file: &[u8], range: Option<&str>) -> (String, String) {
    let pdf = authoring::preview(file, range).unwrap();
    (text(&pdf.bytes), pdf.differences.join("; "))
}

fn a_sheet_shows_what_excel_would() {
    let amount = json!({ "value": 1234.5, "format": "#,##0.00" });
    let cells = json!([["Cut off before its end", amount, amount], ["Runs on to its finish"]]);
    let file = edited(&[], json!({ "cells": { "A1": cells }, "widths": { "A": 8, "B": 12, "C": 4 } }));
    let (text, _) = seen(&file, None);
    assert!(text.contains("Cut") && !text.contains("end") && text.contains("finish"), "{text}");
    assert!(text.matches("1,234.50").count() == 1 && text.contains("###"), "{text}");
}

fn range_chooses_the_sheet_and_the_start() {
    let file = edited(&[], json!({ "cells": { "A80": "inside" } }));
    assert!(!seen(&file, None).1.contains("at most"));
    let file = edited(
        &edited(&file, json!({ "cells": { "A81": "beyond" } })),
        json!({ "sheet": "B", "cells": { "A1": "second" } }),
    );
    let (text, differences) = seen(&file, None);
    assert!(text.contains("inside") && text.contains("second") && !text.contains("beyond"), "{text}");
    assert!(differences.contains("at most 80 rows"));
    let (text, _) = seen(&file, Some("Sheet1!A81:C90"));
    assert!(text.contains("beyond") && !text.contains("inside") && !text.contains("second"), "{text}");
    assert!(authoring::preview(&file, Some("Nowhere!A1")).unwrap_err().to_string().contains("range is"));
}

fn each_chart_is_drawn() {
    let data = edited(&[], json!({ "cells": { "A1": [["Item", "Net"], ["Rent", 570], ["Tea", 30]] } }));
    for kind in ["column", "bar", "line", "pie"] {
        let file = edited(&data, json!({ "chart": { "type": kind, "data": "A1:B3", "title": "Costs" } }));
        let (text, differences) = seen(&file, None);
        assert!(text.contains("Costs") && text.matches("Rent").count() == 2, "{kind}: {text}");
        assert!(
            (kind == "pie" || text.contains("600")) && differences.contains("charts are drawn"),
            "{text}"
        );
    }
}
