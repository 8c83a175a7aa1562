//! Word files, slides and PDFs: made from Markdown, and edited as text.

use testkit::{Step, World, call, edit, json, read, write};

use crate::world;

const LETTER: &str = "# Reminder\n\nSchäfer & Söhne owe **1.250,00 €** since March.\n\n| Item | Sum |\n|---|---|\n| Rent | 850 |\n";

fn on_template(path: &str, content: &str, template: &str) -> Step {
    call("write_file", json!({ "path": path, "content": content, "template": template }))
}

fn with_letter() -> World {
    let w = world();
    w.turn([write("a.docx", LETTER)]).auto().play();
    w
}

#[test]
fn markdown_becomes_each_kind_of_document_with_nothing_installed() {
    let mut w = world();
    w.set_env("PATH", "/nowhere");
    for name in ["a.docx", "a.pptx", "a.PDF"] {
        let played = w.turn([write(name, LETTER), read(name)]).answer("once").play();
        assert!(played.card(0).to_string().contains("Schäfer & Söhne"), "{name}");
        assert!(played.results[1].contains("Schäfer & Söhne") && played.results[1].contains("850"), "{name}");
    }
    let played = w.turn([on_template("b.pdf", "", "a.docx"), read("b.pdf")]).auto().play();
    assert!(played.results[0].contains("Snotra's own layout") && played.results[1].contains("1.250,00 €"));
}

#[test]
fn an_edit_shows_as_text_and_can_be_undone() {
    let w = with_letter();
    let before = w.bytes("a.docx");
    let played = w.turn([edit("a.docx", "owe 1.250,00", "still owe 1.300,00")]).play();
    assert!(played.card(0).to_string().contains("Söhne still owe 1.300,00 € since"));
    assert_eq!(w.bytes("a.docx"), before);

    let edits = json!([{ "old": "March", "new": "April", "comment": "As agreed." }]);
    let change = call("edit_file", json!({ "path": "a.docx", "edits": edits, "track": true }));
    let played = w.turn([change, read("a.docx")]).answer("once").play();
    assert!(
        played.card(0).to_string().contains("accept or reject") && played.results[1].contains("As agreed.")
    );
    w.snotra(&["undo"]).ok();
    assert_eq!(w.bytes("a.docx"), before);
}

#[test]
fn a_failed_edit_changes_nothing_and_asks_nothing() {
    let w = with_letter();
    let before = w.bytes("a.docx");
    w.put("plain.txt", "March");
    let edits = json!([{ "old": "March", "new": "April" }, { "old": "June", "new": "July" }]);
    let steps = [
        call("edit_file", json!({ "path": "a.docx", "edits": edits })),
        call("edit_file", json!({ "path": "plain.txt", "edits": [edits[0]], "track": true })),
        call("edit_file", json!({ "path": "plain.txt", "edits": [{ "old": "March" }] })),
        write("b.docx", "![](missing.png)"),
        write("b.docx", "![](https://example.com/a.png)"),
        on_template("b.txt", "text", "a.docx"),
    ];
    let played = w.turn(steps).answer("once").play();
    for (result, why) in played.results.iter().zip([
        "in edit 2",
        "for Word",
        "no new",
        "does not exist",
        "must be a file",
        "ends in",
    ]) {
        assert!(result.contains(why), "{result}");
    }
    assert_eq!(played.asked(), [0; 6]);
    assert_eq!(
        (w.bytes("a.docx"), w.get("plain.txt").unwrap(), w.bytes("b.docx")),
        (before, "March".into(), None)
    );
}

#[test]
fn the_rules_bind_templates_pictures_and_what_a_document_holds() {
    let w = with_letter();
    w.turn([write(
        "keys.docx",
        &format!("Token: {}", ["ghp", "Zk3Qm8Xw1Lr6Tb9Vc2Nd5Hf7Jg4Ps0Ay8Ue1"].join("_")),
    )])
    .auto()
    .play();
    let played = w.turn([edit("keys.docx", "Token", "Key")]).play();
    assert!(played.card(0)["classes"].to_string().contains("sensitive"));

    w.put("private.png", "");
    for path in ["a.docx", "private.png"] {
        w.snotra(&["block", "add", "--path", path]).ok();
    }
    let played =
        w.turn([on_template("b.pdf", "", "a.docx"), write("c.docx", "![](private.png)")]).auto().play();
    assert!(played.results.iter().all(|result| result.contains("block")), "{:?}", played.results);
    assert_eq!((w.bytes("b.pdf"), w.bytes("c.docx")), (None, None));
}

/// A script stands in for LibreOffice, so that the test can see what it sees.
#[cfg(target_os = "linux")]
#[test]
fn an_installed_converter_is_used_and_sees_no_file() {
    use std::os::unix::fs::PermissionsExt;

    let mut w = with_letter();
    let letter = w.folder.join("a.docx");
    let script = format!(
        "#!/bin/sh\ntest -s in.office && test ! -e '{}' && echo %PDF-converted > in.pdf\n",
        letter.display()
    );
    let program = w.put(w.home.join(".local/bin/soffice"), script);
    std::fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
    w.set_env("PATH", format!("{}:/usr/bin:/bin", program.parent().unwrap().display()));
    let played = w.turn([on_template("b.pdf", "", "a.docx")]).auto().play();
    assert!(played.results[0].contains("LibreOffice laid it out"), "{}", played.results[0]);
    assert_eq!(w.get("b.pdf").unwrap(), "%PDF-converted\n");

    w.put(&program, "#!/bin/sh\nexit 1\n");
    let played = w.turn([on_template("c.pdf", "", "a.docx"), read("c.pdf")]).auto().play();
    assert!(played.results[0].contains("LibreOffice was not used") && played.results[1].contains("Söhne"));
}

#[test]
fn a_signed_file_asks_in_every_mode() {
    let w = with_letter();
    w.sh("python3 -c \"import zipfile; zipfile.ZipFile('a.docx', 'a').writestr('_xmlsignatures/sig1.xml', '<Signature/>')\"");
    let before = w.bytes("a.docx");
    let played = w.turn([edit("a.docx", "March", "April")]).auto().play();
    assert!(played.card(0).to_string().contains("signature invalid") && w.bytes("a.docx") == before);
    let played = w.turn([edit("a.docx", "March", "April"), read("a.docx")]).auto().answer("once").play();
    assert!(played.results[1].contains("April"));
}
