//! Tracked changes: making, accepting and rejecting them.

use authoring::Review::{Accept, Reject};
use ooxml::Element;

use crate::fixtures::*;

crate::tests![
    whole_words_are_tracked_with_their_author,
    passing_over_the_setting_of_the_document_is_reported,
    an_edit_within_a_tracked_change_keeps_both,
    single_changes_are_decided,
    rows_and_tables_are_tracked,
    formats_and_moves_are_decided,
];

const CLAUSE: &str = "Notice is **three months** to the end of March.";

fn texts(file: &[u8], element: &str) -> Vec<String> {
    let xml = part(file, BODY);
    let tree = ooxml::parse(&xml).unwrap();
    let text = |node: ooxml::Node| {
        node.descendants().filter(|inner| inner.is_text()).filter_map(|inner| inner.text()).collect()
    };
    tree.root_element().all(element).into_iter().map(text).filter(|text: &String| !text.is_empty()).collect()
}

fn whole_words_are_tracked_with_their_author() {
    let after = tracked(&docx(CLAUSE), "three months to the end of March", "six weeks to the end of May");
    assert_eq!(texts(&after, "del"), ["three months", "March"]);
    assert_eq!(texts(&after, "ins"), ["six weeks", "May"]);
    assert!(part(&after, BODY).contains(r#"w:author="Snotra" w:date="2030-01-31T12:00:00Z""#));
    assert_eq!(formats(&after), "BodyText: Notice is *six weeks* to the end of May.");
}

fn passing_over_the_setting_of_the_document_is_reported() {
    let file = with_xml(&docx(CLAUSE), "word/settings.xml", "<w:trackRevisions/>");
    let bypasses = |file: &[u8], track| {
        authoring::edit(file, edits(&[replace("March", "May")], track)).unwrap().0.bypasses_tracking
    };
    assert!(bypasses(&file, None) && !bypasses(&file, Some(true)) && !bypasses(&docx(CLAUSE), None));
}

fn an_edit_within_a_tracked_change_keeps_both() {
    let file = docx(CLAUSE);
    let once = tracked(&file, "March", "the next full year");
    let twice = tracked(
        &once,
        "[deleted by Snotra: March][inserted by Snotra: the next full",
        "[deleted by Snotra: March][inserted by Snotra: the last full",
    );
    assert_eq!(
        text(&apply(&twice, review("", Accept))),
        "Notice is three months to the end of the last full year."
    );
    assert_eq!(formats(&apply(&twice, review("", Reject))), formats(&file));
    assert!(!part(&twice, BODY).contains("</w:ins></w:ins>"));
}

fn single_changes_are_decided() {
    let both = tracked(&docx(CLAUSE), "three months to the end of March", "six weeks to the end of May");
    let after = apply(&both, review("[deleted by Snotra: March][inserted by Snotra: May]", Reject));
    assert_eq!(
        (texts(&after, "del"), texts(&after, "ins")),
        (vec!["three months".into()], vec!["six weeks".into()])
    );
    assert_eq!(text(&apply(&after, review("", Accept))), "Notice is six weeks to the end of March.");
    assert!(refusal(&both, review("Notice", Accept)).contains("no tracked change"));

    let lines = tracked(&docx("One\n\nFour"), "One", "One\nTwo\nThree");
    assert_eq!(
        formats(&apply(&apply(&lines, review("Two", Reject)), review("", Accept))).replace("BodyText: ", ""),
        "One\nThree\nFour"
    );
}

fn formats_and_moves_are_decided() {
    let bolded = run(r#"<w:b/><w:rPrChange w:id="1"><w:rPr><w:i/></w:rPr></w:rPrChange>"#, "a");
    let moved = |kind: &str| {
        format!(r#"<w:{kind}RangeStart w:id="2"/><w:{kind} w:id="3">{}</w:{kind}>"#, run("", "m"))
    };
    let file = body(&format!("<w:p>{}{bolded}{}</w:p>", moved("moveFrom"), moved("moveTo")));
    for (decision, expected) in [(Accept, "*a*m"), (Reject, "m_a_")] {
        let after = apply(&file, review("", decision));
        assert_eq!(formats(&after), expected);
        assert!(!part(&after, BODY).contains("w:id"));
    }
    assert!(refusal(&file, review("am", Accept)).contains("two places"));

    let item = format!(r#"<w:p><w:pPr><w:numPr><w:ins w:id="1"/></w:numPr></w:pPr>{}</w:p>"#, run("", "a"));
    let control = body(&format!(
        r#"<w:customXmlInsRangeStart w:id="2"/><w:sdt><w:sdtContent>{item}</w:sdtContent></w:sdt>"#
    ));
    for (decision, stays) in [(Accept, true), (Reject, false)] {
        let xml = part(&apply(&control, review("", decision)), BODY);
        assert!(xml.contains("<w:sdt>") == stays && xml.contains("numPr") == stays && xml.contains(">a<"));
    }
}

fn rows_and_tables_are_tracked() {
    let file = docx("Prices\n\n| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n\nEnd\n\nLast");
    for (old, new) in
        [("| 1 | 2 |\n", ""), ("| 3 | 4 |", "| 3 | 5 |\n| 6 | 7 |"), ("End", "End\n| c |\n| --- |\n| 8 |")]
    {
        let after = tracked(&file, old, new);
        assert_eq!(formats(&apply(&after, review("", Accept))), formats(&edited(&file, old, new)));
        assert_eq!(formats(&apply(&after, review("", Reject))), formats(&file));
    }
}
