//! What `search` and `list` show, and that they say what they pass over.

use testkit::*;

use super::search;

#[test]
fn links_binary_files_and_ignored_directories_are_named() {
    let w = crate::world();
    w.put("../drive/offer.txt", "heron\n");
    w.put("export.txt", b"h\0e\0r\0o\0n\0");
    w.put(".gitignore", "build/\n");
    w.put("build/offer.txt", "");
    w.sh("ln -s ../drive clients");
    let steps = [
        search("heron"),
        call("list", json!({ "glob": "**/offer.txt" })),
        call("search", json!({ "pattern": "heron", "path": "export.txt", "encoding": "utf-16le" })),
        call("search", json!({ "pattern": "heron", "glob": "*.md" })),
    ];
    let t = w.turn(steps).play();
    for result in &t.results[..2] {
        assert!(result.contains("given as path: clients]") && result.contains("[Git-ignored"), "{result}");
    }
    assert!(t.results[0].contains("with encoding: export.txt]"), "{}", t.results[0]);
    assert_eq!(t.results[2], "export.txt:1:heron\n");
    assert!(t.results[3].contains("No file fits the glob"), "{}", t.results[3]);
}

#[test]
fn a_name_with_brackets_and_a_decomposed_letter_are_found() {
    let w = crate::world();
    w.put("Invoices [2026]/a.txt", "Mu\u{308}ller\n");
    let glob = "Invoices [2026]/*";
    let steps =
        [call("list", json!({ "glob": glob })), call("search", json!({ "pattern": "Müller", "glob": glob }))];
    assert_eq!(
        w.turn(steps).play().results,
        ["Invoices [2026]/a.txt\n", "Invoices [2026]/a.txt:1:Mu\u{308}ller\n"]
    );
}

#[test]
fn context_lines_and_files_only_are_those_of_grep() {
    let w = crate::world();
    // Long enough for matches and their context to lie on both sides of the ends of blocks.
    let is_hit = |n: usize| n % 1311 < 2 || n % 1311 == 5 || n == 20_000;
    let line = |n: usize| format!("{:<49}\n", if is_hit(n) { "hit" } else { "-" });
    w.put("a.txt", String::from_iter((1..=20_000).map(line)));
    w.put("b.txt", "one\nhit\n");
    w.put("c.txt", "none\n");
    for context in [1, 3] {
        let t = w.turn([call("search", json!({ "pattern": "hit", "context": context }))]).play();
        assert_eq!(t.results[0].trim(), w.sh(&format!("grep -n -C{context} hit a.txt b.txt")));
    }
    let t = w.turn([call("search", json!({ "pattern": "hit", "files_only": true }))]).play();
    assert_eq!(t.results[0], "a.txt\nb.txt\n");
}
