//! Edits of OpenDocument texts.

use crate::fixtures::*;

crate::tests![words_keep_their_spans, paragraphs_come_and_go, what_cannot_be_done_is_refused];

const CONTENT: &str = "content.xml";

fn odt(blocks: &str) -> Vec<u8> {
    let mut package = ooxml::Package::empty();
    package.write_bytes("mimetype", b"application/vnd.oasis.opendocument.text".into());
    let xml = format!(
        r#"<o:document-content xmlns:o="o" xmlns:t="t"><o:body><o:text>{blocks}</o:text></o:body></o:document-content>"#
    );
    package.write(CONTENT, xml).unwrap();
    package.save().unwrap()
}

#[track_caller]
fn becomes(before: &str, old: &str, new: &str, after: &str) {
    assert_eq!(part(&edited(&odt(before), old, new), CONTENT), part(&odt(after), CONTENT));
}

fn words_keep_their_spans() {
    let clause = |start: &str, bold: &str, end: &str| {
        format!(r#"<t:p>{start}<t:span t:style-name="B">{bold}</t:span>{end}</t:p>"#)
    };
    let before = clause("R&amp;D:\n  give ", "thr", "ee months");
    becomes(&before, "give three months", "give six months", &clause("R&amp;D:\n  give ", "six", " months"));
    becomes(
        &before,
        "months",
        "months\t<  x",
        &clause("R&amp;D:\n  give ", "thr", "ee months<t:tab/>&lt; <t:s/>x"),
    );
    becomes(&before, "R&D: give", "Für R&D: give", &clause("Für R&amp;D: give ", "thr", "ee months"));
}

fn paragraphs_come_and_go() {
    let (title, body) = ("<t:h>Terms</t:h>", |text: &str| format!(r#"<t:p t:style-name="P">{text}</t:p>"#));
    let before = format!("{title}{}", body("Rent"));
    becomes(&before, "Rent", "Rent\nGas", &format!("{before}{}", body("Gas")));
    becomes(&before, "# Terms", "# Terms\nGas", &format!("{title}{}{}", body("Gas"), body("Rent")));
    becomes(&before, "Rent", "Gas\nRent", &format!("{title}{}{}", body("Gas"), body("Rent")));
    becomes(&before, "Rent\n", "", title);
    let list = |items: &[&str]| {
        format!(
            "<t:list>{}</t:list>",
            String::from_iter(items.iter().map(|item| format!("<t:list-item>{}</t:list-item>", body(item))))
        )
    };
    becomes(&list(&["Rent"]), "1. Rent", "1. Rent\n2. Gas", &list(&["Rent", "Gas"]));
    becomes(&list(&["Rent", "Gas"]), "2. Gas", "", &list(&["Rent"]));
}

fn what_cannot_be_done_is_refused() {
    let file = odt("<t:p>Due <t:date>today</t:date> or never</t:p><t:p>Due soon</t:p>");
    for (old, new, why) in
        [("Due", "Pay", "2 times"), ("Due  or", "x", "not found"), ("or", "or\nand", "whole one")]
    {
        assert!(refusal(&file, replace(old, new)).contains(why), "{old}");
    }
    assert!(
        authoring::edit(&file, edits(&[replace("soon", "late")], Some(true)))
            .unwrap_err()
            .to_string()
            .contains("DOCX")
    );
    let locked = odt(r#"<t:section t:protected="true"><t:p>Rent</t:p></t:section>"#);
    let (outcome, _) = authoring::edit(&locked, edits(&[replace("Rent", "Gas")], None)).unwrap();
    assert_eq!(outcome.guard, Some(authoring::Guard::Protected));
}
