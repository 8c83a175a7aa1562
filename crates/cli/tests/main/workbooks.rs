//! Workbooks and the pages of PDFs, and what scripts lose of Office files.

use ooxml::Package;
use testkit::{KEY, Step, World, call, json, read, shell, write};

use crate::world;

const SHEET: &str = "xl/worksheets/sheet1.xml";

fn set(path: &str, cell: &str, number: u32) -> Step {
    call("edit_sheet", json!({ "path": path, "cells": { cell: number } }))
}

fn with_workbook() -> World {
    let mut w = world();
    let rows = json!([["Item", "Net"], ["Rent", 40], ["Tea", 2], ["Total", { "formula": "SUM(B2:B3)" }]]);
    let path = std::env::var("PATH").unwrap();
    w.set_env("PATH", "/nowhere");
    w.turn([call(
        "edit_sheet",
        json!({ "path": "a.xlsx", "cells": { "A1": rows }, "chart": { "data": "A1:B3" } }),
    )])
    .auto()
    .play();
    w.set_env("PATH", &path);
    w
}

/// The workbook with `old` replaced in one of its parts.
fn altered(w: &World, part: &str, old: &str, new: &str) -> Vec<u8> {
    let file = w.bytes("a.xlsx").unwrap();
    let mut package = Package::open(&file).unwrap();
    let xml = package.read(part).unwrap();
    assert!(xml.contains(old), "{xml}");
    package.write_unchecked(part, xml.replace(old, new));
    package.save().unwrap()
}

#[test]
fn the_card_shows_cells_and_totals_and_undo_covers_the_edit() {
    let w = with_workbook();
    let before = w.bytes("a.xlsx");
    let card = w.turn([set("a.xlsx", "B3", 7)]).play().card(0).to_string();
    assert!(card.contains(r#"[["B3","2","7"],["B4","42","47"]]"#), "{card}");
    assert_eq!(w.bytes("a.xlsx"), before);

    let played = w.turn([set("a.xlsx", "B3", 7), read("a.xlsx")]).answer("once").play();
    assert!(played.results[0].contains("B4 = 47 (was 42)") && played.results[1].contains("| Total | 47 |"));
    w.snotra(&["undo"]).ok();
    assert_eq!(w.bytes("a.xlsx"), before);
}

#[test]
fn a_failed_edit_changes_nothing_and_asks_nothing() {
    let w = with_workbook();
    w.put("text.xlsx", "no workbook");
    let before = w.bytes("a.xlsx");
    let steps = [
        set("a.xlsx", "B2", 40),
        set("a.xlsx", "B0", 1),
        set("a.csv", "A1", 1),
        set("text.xlsx", "A1", 1),
        call("edit_sheet", json!({ "path": "a.xlsx", "cels": {} })),
    ];
    let played = w.turn(steps).answer("once").play();
    for (result, why) in
        played.results.iter().zip(["changes nothing", "is no cell", "must end in", "damaged", "cels"])
    {
        assert!(result.contains(why), "{result}");
    }
    assert_eq!(played.asked(), [0; 5]);
    assert_eq!(w.bytes("a.xlsx"), before);
}

#[test]
fn a_protected_sheet_asks_even_in_auto() {
    let w = with_workbook();
    w.put("locked.xlsx", altered(&w, SHEET, "</sheetData>", "</sheetData><sheetProtection sheet=\"1\"/>"));
    let played = w.turn([set("locked.xlsx", "B2", 1)]).auto().play();
    assert!(played.card(0).to_string().contains("protected"));
}

#[test]
fn a_formula_cannot_spell_out_a_secret_or_a_key() {
    let w = with_workbook();
    let token = ["ghp", "Zk3Qm8Xw1Lr6Tb9Vc2Nd5Hf7Jg4Ps0Ay8Ue1"].join("_");
    w.put("token.xlsx", altered(&w, SHEET, "Rent", &token));
    w.put("key.xlsx", altered(&w, SHEET, "Rent", KEY));
    let piece =
        |path| call("edit_sheet", json!({ "path": path, "cells": { "D1": { "formula": "MID(A2,5,9)" } } }));
    let played = w.turn([piece("token.xlsx")]).play();
    assert!(
        played.card(0)["classes"].to_string().contains("sensitive") && !played.results[0].contains("Zk3Qm8")
    );
    let played = w.turn([piece("key.xlsx")]).auto().play();
    assert!(played.results[0].contains("provider keys") && !played.results[0].contains(&KEY[4..13]));
}

#[test]
fn pages_are_merged_split_and_removed() {
    let w = world();
    w.turn([write("a.pdf", "Alpha"), write("b.pdf", "Beta")]).auto().play();
    let pdf = |arguments| call("edit_pdf", arguments);
    let steps = [
        pdf(json!({ "path": "both.pdf", "parts": [{ "path": "b.pdf" }, { "path": "a.pdf", "rotate": 90 }] })),
        pdf(json!({ "path": "out/{n}.pdf", "parts": [{ "path": "both.pdf" }], "split": 1 })),
        read("out/2.pdf"),
        pdf(json!({ "path": "both.pdf", "parts": [{ "pages": "1" }] })),
        read("both.pdf"),
        pdf(json!({ "path": "a.pdf", "fields": { "Name": "x" } })),
    ];
    let played = w.turn(steps).answer("once").play();
    assert!(played.results[1].contains("2 files, out/1.pdf to out/2.pdf"), "{}", played.results[1]);
    assert!(played.results[2].contains("Alpha") && !played.results[2].contains("Beta"));
    assert!(played.card(3).to_string().contains("1 of its pages is removed"));
    assert!(played.results[4].contains("Beta") && !played.results[4].contains("Alpha"));
    assert!(played.results[5].contains("no form fields"));
    w.snotra(&["undo"]).ok();
    assert_eq!((w.bytes("both.pdf"), w.bytes("out/1.pdf")), (None, None));
}

#[test]
fn the_rules_bind_the_sources_of_a_pdf() {
    let w = world();
    w.turn([write("a.pdf", "Alpha")]).auto().play();
    w.put(".env", w.bytes("a.pdf").unwrap());
    w.snotra(&["block", "add", "--path", "a.pdf"]).ok();
    let copy = |path| call("edit_pdf", json!({ "path": "b.pdf", "parts": [{ "path": path }] }));
    assert!(w.turn([copy(".env")]).play().card(0)["classes"].to_string().contains("sensitive"));
    assert!(w.turn([copy("a.pdf")]).auto().play().results[0].contains("block"));
    assert_eq!(w.bytes("b.pdf"), None);
}

#[test]
fn what_a_command_drops_from_an_office_file_is_said() {
    let w = with_workbook();
    let original = w.bytes("a.xlsx").unwrap();
    let versions = [
        (altered(&w, SHEET, "Rent", "Lease"), None),
        (altered(&w, SHEET, "r:id=\"rId1\"", ""), Some("lost 1 chart")),
        (altered(&w, SHEET, "Rent", "R&D"), Some("no longer opens")),
    ];
    for (version, loss) in versions {
        w.put("a.xlsx", &original);
        w.put("saved", version);
        let played = w.turn([shell("cp saved a.xlsx")]).auto().play();
        let summaries = w.snotra(&["changes"]).ok();
        assert_eq!(played.results[0].contains("a.xlsx"), loss.is_some(), "{}", played.results[0]);
        assert!(loss.is_none_or(|loss| summaries.contains(&format!("a.xlsx {loss}"))), "{summaries}");
    }
}

#[test]
fn the_model_can_look_at_what_it_made() {
    let w = with_workbook();
    w.turn([write("a.docx", "# Letter"), write("a.pptx", "## One\n\n## Two")]).auto().play();
    let look = |path: &str| call("read_file", json!({ "path": path, "as_picture": true }));
    let played = w.turn([look("a.docx"), look("a.pptx"), look("a.xlsx")]).play();
    for (result, pages) in played.results.iter().zip(["1.", "1, 2.", "1."]) {
        assert!(
            result.contains(&format!("as pictures: {pages}")) && result.contains("Snotra has laid"),
            "{result}"
        );
    }

    // The cell is too narrow to show all of a secret or a key.
    let token = ["ghp", "Zk3Qm8Xw1Lr6Tb9Vc2Nd5Hf7Jg4Ps0Ay8Ue1"].join("_");
    w.put("token.xlsx", altered(&w, SHEET, ">Item<", &format!(">{token}<")));
    w.put("key.xlsx", altered(&w, SHEET, ">Item<", &format!(">{KEY}<")));
    let played = w.turn([look("token.xlsx"), look("key.xlsx")]).play();
    assert!(
        played.card(0)["classes"].to_string().contains("sensitive")
            && played.results[1].contains("provider keys")
    );
}
