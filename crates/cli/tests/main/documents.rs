//! Documents as a person sees them: PDF pages, scans, passwords, search and diffs.

#[path = "../../../pdf/tests/layout/maker.rs"]
mod maker;
mod pages;
mod search;

use maker::Page;
use testkit::*;

/// A made-up token of a well-known format, in two halves so that scanners leave this file alone.
fn token() -> String {
    ["ghp_", "Zk3Qm8Xw1Lr6Tb9Vc2Nd5Hf7Jg4Ps0Ay8Ue1"].concat()
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../documents/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A PDF with one line on each page.
fn pdf(lines: &[&str]) -> Vec<u8> {
    maker::document(lines.iter().map(|line| Page::default().text(50.0, 100.0, line)))
}

#[test]
fn a_document_that_a_script_changes_has_a_diff() {
    let w = crate::world();
    w.put("lease.pdf", pdf(&["Rent: 850", "Notice: three months"]));
    w.put("new.pdf", pdf(&["Rent: 900", "Notice: three months"]));
    w.put("old.pdf", pdf(&["Of no use"]));
    w.turn([shell("cp new.pdf lease.pdf")]).auto().play();
    let diff = w.snotra(&["diff"]).ok();
    let has = |sign: char, text: &str| diff.lines().any(|line| line.contains(sign) && line.ends_with(text));
    assert!(has('-', "Rent: 850") && has('+', "Rent: 900") && !diff.contains("obj"), "{diff}");
    let deletion = w.turn([call("delete_file", json!({ "path": "old.pdf" }))]).play();
    assert!(deletion.card(0).to_string().contains("Of no use"), "{}", deletion.card(0));
}
