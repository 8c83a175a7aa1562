//! Documents as they are shown, and a turn's changes marked in them.

use std::fs;
use std::path::Path;

use testkit::{Value, World, as_starter, call, edit, json, say, shell};

use crate::desk::{Desk, key, world};
use crate::screens::audit;

/// Puts one of the `documents` crate's samples into the folder.
pub fn put_sample(world: &World, name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../documents/tests/samples").join(name);
    world.put(name, as_starter(|| fs::read(path)).unwrap());
}

/// A PDF with one line on each page.
fn pdf(lines: &[String]) -> String {
    let kids = String::from_iter((0..lines.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)));
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} >>", lines.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>".to_owned(),
    ];
    for line in lines {
        let (text, next) = (format!("BT /F 14 Tf 20 360 Td ({line}) Tj ET"), objects.len() + 2);
        let fonts = "/Resources << /Font << /F 3 0 R >> >>";
        objects.push(format!(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 300 400] {fonts} /Contents {next} 0 R >>"
        ));
        objects.push(format!("<< /Length {} >>\nstream\n{text}\nendstream", text.len()));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (count, start) = (objects.len() + 1, file.len());
    format!(
        "{file}xref\n0 {count}\n{table}trailer\n<< /Size {count} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n"
    )
}

fn report() -> String {
    pdf(&Vec::from_iter(
        (1..=120).map(|page| format!("Chapter {page} {}", if page == 90 { "Lighthouse" } else { "" })),
    ))
}

#[test]
fn a_pdf_shows_its_pages_with_search_zoom_and_a_jump() {
    let world = world();
    world.put("report.pdf", report());
    let desk = Desk::open(world);

    desk.click("[role=treeitem]", "report.pdf");
    desk.see("[data-page='1'] img[src^='data:image/']", "");
    desk.see("[data-page='1'] .words", "Chapter 1");
    desk.see_no("[data-page='10']", "");
    desk.click("aside input[aria-label=Page]", "");
    desk.press(&[key::CONTROL, "a"]);
    desk.type_into("aside input[aria-label=Page]", &format!("40{}", key::ENTER));
    desk.see("[data-page='40'] .words", "Chapter 40");

    desk.press(&[key::CONTROL, "f"]);
    desk.type_into("aside [role=search] input", "90 lightHOUSE");
    desk.see("[data-page='90'] mark.current", "");
    desk.see("aside [role=search]", "1 of 1");
    audit(&desk, "pages");
    desk.press(&[key::ESCAPE]);
    desk.see("aside .pages:focus", "");

    let width = || desk.run("return document.querySelector('[data-page]').offsetWidth", json!([])).as_u64();
    let fitting = width();
    desk.press(&["+"]);
    assert!(width() > fitting);
    desk.see_value("aside input[aria-label=Page]", "90");

    desk.see("[data-page='90'] .words", "Lighthouse");
    desk.run(
        "getSelection().selectAllChildren(document.querySelector('[data-page=\"90\"] span:last-of-type'))",
        json!([]),
    );
    desk.click("aside button", "Send the selection");
    desk.see("#composer:focus", "");
    desk.see_value("#composer", "@report.pdf (page 90)\n> Lighthouse\n\n");
}

#[test]
fn a_scan_is_shown_and_searched() {
    let world = world();
    put_sample(&world, "letter-scan.pdf");
    let desk = Desk::open(world);

    desk.click("[role=treeitem]", "letter-scan.pdf");
    desk.see("[data-page='1'] img", "");
    desk.click("aside button", "Search this file");
    desk.type_into("aside [role=search] input", "notice period");
    if documents::Tesseract::is_installed() {
        desk.see("[data-page='1'] mark.current", "");
    } else {
        desk.see("aside [role=search]", "One scanned page was not searched");
    }
}

#[test]
fn a_workbook_is_a_grid_with_its_sheets_and_formulas() {
    let world = world();
    put_sample(&world, "marked.xlsx");
    let desk = Desk::open(world);

    desk.click("[role=treeitem]", "marked.xlsx");
    desk.see("[data-row='3'][data-column='0']", "01.03.2024");
    desk.see("[role=gridcell] .struck", "Miete");
    desk.click("[role=gridcell]", "1000.00");
    desk.see("aside output", "=SUM(C4:C6)");
    audit(&desk, "grid");
    desk.press(&[key::UP]);
    desk.press(&[key::SHIFT, key::RIGHT]);
    desk.press(&[key::CONTROL, "c"]);
    testkit::wait_until("the cells are copied", || {
        testkit::Output::of(desk.world.program("xclip").args(["-o", "-selection", "clipboard"])).stdout
            == "100.50\t10%"
    });
    desk.press(&[key::CONTROL, "l"]);
    desk.see("#composer:focus", "");
    desk.see_value("#composer", "@marked.xlsx (Kosten!C6:D6)\n> 100.50\t10%\n\n");

    desk.click("aside summary", "Comments");
    desk.see("aside details", "Erhöht im März");
    desk.press(&[key::CONTROL, "f"]);
    desk.type_into("aside [role=search] input", "quelle");
    desk.see("[aria-pressed=true]", "Alte Werte");
    desk.see("[role=gridcell].cursor", "Quelle");
}

#[test]
fn a_table_is_the_same_however_it_was_saved_and_at_any_length() {
    let world = world();
    let files: [(&str, &[u8]); 4] = [
        ("plain.csv", "Käse,\"1,5\"\nGrüße,\"2,5\"\n".as_bytes()),
        ("german.csv", b"K\xe4se;1,5\r\nGr\xfc\xdfe;2,5\r\n"),
        ("named.csv", "\u{feff}sep=|\r\nKäse|1,5\r\nGrüße|2,5".as_bytes()),
        ("tabs.tsv", "Käse\t1,5\nGrüße\t2,5\n".as_bytes()),
    ];
    files.iter().for_each(|(path, bytes)| drop(world.put(path, bytes)));
    world.put("amounts.csv", "Betrag\n250,00\n-1,50\n");
    world.put("long.csv", String::from_iter((1..=50_000).map(|row| format!("{row};row {row}\n"))));
    let desk = Desk::open(world);

    let texts = |path: &str| {
        let area =
            json!({"source": {"path": path}, "sheet": 0, "top": 0, "rows": 9, "left": 0, "columns": 9});
        let each = |list: &Value, take: &dyn Fn(&Value) -> Value| {
            Value::from_iter(list.as_array().unwrap().iter().map(take))
        };
        each(&desk.request("list_cells", area).unwrap(), &|row| {
            each(&row["cells"], &|cell| cell["runs"][0]["text"].clone())
        })
    };
    for (path, _) in files {
        assert_eq!(texts(path), json!([["Käse", "1,5"], ["Grüße", "2,5"]]), "{path}");
    }
    assert_eq!(texts("amounts.csv"), json!([["Betrag"], ["250,00"], ["-1,50"]]));

    desk.click("[role=treeitem]", "long.csv");
    desk.click("[role=gridcell]", "row 2");
    desk.press(&[key::CONTROL, key::DOWN]);
    desk.see("[role=gridcell].cursor", "row 50000");
    assert!(
        desk.run("return document.querySelectorAll('[role=row]').length", json!([])).as_u64().unwrap() < 40
    );
    desk.click("aside button", "Text");
    desk.see(".cm-line", "1;row 1");
}

#[test]
fn documents_keep_their_structure_and_their_text_stays_text() {
    let world = world();
    ["marked.docx", "marked.pptx"].iter().for_each(|name| put_sample(&world, name));
    let lines = ["15. March", "- 250,00", "=C2*D2*1.19", "# 1 seller", "| a | b |", "<b>[x](y)</b>"];
    let part = |headers: &str, body: &str| format!("--x\n{headers}\n\n{body}\n");
    let attached =
        |name: &str, body| part(&format!("Content-Disposition: attachment; filename={name}"), body);
    let head =
        "From: Ada <ada@example.invalid>\nSubject: Offer\nContent-Type: multipart/mixed; boundary=x\n\n";
    let text = part("Content-Type: text/plain", &lines.join("\n"));
    world.put(
        "offer.eml",
        [head, &text, &attached("prices.csv", "Tea;4"), &attached(".env", "PIN=rye"), "--x--\n"].concat(),
    );
    world.put(
        "logo.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='20'><circle r='9'/></svg>",
    );
    let desk = Desk::open(world);

    desk.click("[role=treeitem]", "offer.eml");
    desk.see("aside .header", "Offer");
    let shown = "return [...document.querySelectorAll('aside p[dir]')].map((line) => line.textContent).filter(Boolean)";
    assert_eq!(desk.run(shown, json!([])), json!(lines));
    audit(&desk, "mail");
    assert_eq!(desk.request("show_file", json!({"path": "offer.eml/.env"})).unwrap()["type"], "none");
    desk.click("aside button", "prices.csv");
    desk.see("[role=gridcell]", "Tea");

    desk.click("[role=treeitem]", "marked.docx");
    desk.see("[data-page='1'] .words", "Vertrag");
    desk.click("aside button", "Text");
    desk.see("aside h3", "Vertrag");
    desk.see("aside .deleted", "drei");
    desk.see("aside td", "1,20 €");
    desk.see("aside p", "Stimmt das?");
    desk.click("[role=treeitem]", "marked.pptx");
    desk.see("[data-page='2'] .words", "Zahlen");

    desk.click("[role=treeitem]", "logo.svg");
    desk.see("aside img[style*='width: 160px']", "");
    desk.click("aside button", "Zoom out");
    desk.see("aside img[style*='width: 120px']", "");
}

#[test]
fn changes_are_marked_in_place() {
    let world = world();
    ["marked.docx", "marked.xlsx"].iter().for_each(|name| put_sample(&world, name));
    world.put("list.csv", "Tea;4\nMilk;2\nTotal;6\n");
    world.put("notes.txt", "same\n".repeat(900) + "due on Monday\n");
    world.put("icon.png", include_bytes!("../../icons/128x128.png"));
    put_sample(&world, "fax.tif");
    let desk = Desk::open(world);

    let steps = [
        edit("marked.docx", "Monate", "Wochen"),
        call("edit_sheet", json!({"path": "marked.xlsx", "cells": {"C4": 900}})),
        edit("list.csv", "Total;6", "Sugar;1\nTotal;7"),
        edit("notes.txt", "Monday", "Friday"),
        shell("cp fax.tif icon.png"),
        say("Changed."),
    ];
    desk.send("Change them", steps);
    for name in ["marked.docx", "marked.xlsx", "list.csv", "notes.txt", "icon.png"] {
        desk.answer(name, "once");
    }
    desk.see_answer("Changed.");

    desk.click("button", "Show the changes in marked.docx");
    desk.see("aside p.changed del", "Monate");
    desk.see("aside p.changed ins", "Wochen");
    desk.see("aside h3:not(.changed)", "Vertrag");
    audit(&desk, "review");
    desk.click("aside button", "Before");
    desk.see("[data-page='1'] .words", "Monate");

    desk.click("button", "Show the changes in marked.xlsx");
    desk.see("[role=gridcell].cursor del", "850.00");
    desk.see("[role=gridcell].cursor ins", "900.00");
    desk.see("[role=gridcell].changed ins", "1050.00");
    audit(&desk, "review of a sheet");

    desk.click("button", "Show the changes in list.csv");
    desk.see("[role=gridcell].cursor ins", "Sugar");
    desk.see("[role=gridcell]:not(.changed)", "Total");
    desk.click("aside button", "Next change");
    desk.see("[role=gridcell].cursor del", "6");

    desk.click("button", "Show the changes in notes.txt");
    desk.see("[data-line='901'].target ins", "Friday");
    desk.click("button", "Show the changes in icon.png");
    desk.see("aside img[alt=Before]", "");
    desk.see("aside img[alt=After]", "");
}

#[test]
fn a_file_named_in_an_answer_opens_at_its_place() {
    let world = world();
    world.put("reports/Annual report.pdf", report());
    world.put("src/main.py", String::from_iter((1..=500).map(|line| format!("step({line})\n"))));
    put_sample(&world, "marked.xlsx");
    let desk = Desk::open(world);

    let answer =
        "See **Annual report.pdf**, page 90, `src/main.py:400` and marked.xlsx (Kosten!C7), not other.pdf.";
    desk.send("Where?", [say(answer)]);
    desk.click(".answer [role=link]", "Annual report.pdf");
    desk.see("[data-page='90'] .words", "Lighthouse");
    desk.click(".answer [role=link]", "src/main.py");
    desk.see(".cm-activeLine", "step(400)");
    desk.click(".answer [role=link]", "marked.xlsx");
    desk.see("aside output", "=SUM(C4:C6)");
    desk.see_no(".answer [role=link]", "other.pdf");

    desk.click("button", "Close the preview");
    desk.see(":focus:not(body)", "");
}

#[test]
fn a_card_shows_a_documents_text_and_a_sheet_shows_its_new_chart() {
    let desk = Desk::open(world());
    let letter = "# Reminder\n\n| Item | Amount |\n|---|---|\n| Rent a\\|b | 250 |\n";
    let book = json!({
        "path": "sales.xlsx",
        "cells": {"A1": [["Month", "Sales"], ["May", 3], ["June", 5]]},
        "chart": {"type": "column", "data": "A1:B3", "title": "Turnover"},
    });
    let steps = [
        testkit::write("letter.docx", letter),
        testkit::edit("letter.docx", "250", "275"),
        testkit::call("edit_sheet", book),
        say("Made."),
    ];
    desk.send("Make them", steps);
    desk.see("[data-card] .heading", "Reminder");
    desk.see("[data-card] .cells > :first-child", "Rent a\\|b");
    assert!(!desk.shows("[data-card]", "---"));
    desk.answer("Reminder", "once");
    desk.see("[data-card] ins .cells > :last-child mark", "275");
    audit(&desk, "a document's card");
    desk.answer("275", "once");
    desk.answer("sales.xlsx", "once");
    desk.see_answer("Made.");

    desk.click("button", "Show the changes in sales.xlsx");
    desk.see("[role=gridcell] ins", "June");
    desk.click("aside button", "Layout");
    desk.see("aside [data-page] .words", "Turnover");
    audit(&desk, "a sheet's layout");
    desk.press(&[key::CONTROL, "f"]);
    desk.type_into("aside [role=search] input", "june");
    desk.see("[role=gridcell].cursor", "June");
}
