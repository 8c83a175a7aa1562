//! Sheets and CSV files, by range and through SQL.

use testkit::*;

use super::{has_class, token};

fn query(path: &str, sql: &str) -> Step {
    call("read_file", json!({ "path": path, "sql": sql }))
}

#[test]
fn a_csv_file_gives_one_sum_however_it_was_saved() {
    let w = crate::world();
    let german = "Konto;Giro\r\n\r\nTag;Empfänger;Betrag\r\n01.03.2024;Müller;-1.234,50\r\n15.04.2024;\"A; B\";34,50\r\n";
    w.put("plain.csv", "Tag,Empfänger,Betrag\n2024-03-01,Müller,-1234.5\n2024-04-15,A; B,34.5\n");
    w.put("ansi.csv", german.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    let tabs =
        "\u{feff}Tag\tEmpfänger\tBetrag\r\n3/1/2024\tMüller\t($1,234.50)\r\n4/15/2024\tA; B\t$34.50\r\n";
    w.put("wide.txt", tabs.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let sql = "SELECT sum(Betrag), min(Tag), max(Empfänger) FROM data";
    let t = w.turn(["plain.csv", "ansi.csv", "wide.txt"].map(|path| query(path, sql))).play();
    assert!(
        t.results.iter().all(|result| result.contains("| -1200 | 2024-03-01 | Müller |")),
        "{:#?}",
        t.results
    );
}

#[test]
fn a_range_shows_its_cells_with_their_formulas() {
    let w = crate::world();
    w.put("k.xlsx", include_bytes!("../../../../documents/tests/samples/marked.xlsx"));
    let t = w
        .turn([call("read_file", json!({ "path": "k.xlsx", "range": "Kosten!B7:C7", "formulas": true }))])
        .play();
    assert!(t.results[0].contains("\n| 7 | Summe | 1000.00 [=SUM(C4:C6)] |\n"), "{}", t.results[0]);
    assert!(!t.results[0].contains("| 4 |"));
}

#[test]
fn p8_a_query_cannot_disguise_a_secret() {
    let w = crate::world();
    w.put("tokens.csv", format!("name,value\nci,{}\n", token()));
    w.put("keys.csv", format!("name,value\nci,{KEY}\n"));
    let (shown, in_error) =
        ("SELECT hex(value) FROM data", "SELECT json_extract('{}', hex(value)) FROM data");
    let t = w.turn([query("tokens.csv", shown), query("tokens.csv", in_error)]).play();
    assert!(has_class(t.card(0), "sensitive") && has_class(t.card(1), "sensitive"));
    let t = w.turn([query("keys.csv", shown)]).answer("once").play();
    assert!(t.results[0].contains("provider keys"), "{}", t.results[0]);
}
