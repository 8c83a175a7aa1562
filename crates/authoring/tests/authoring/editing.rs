//! Edits of Word files.

use authoring::{Edit, Guard};

use crate::fixtures::*;

crate::tests![
    what_stays_keeps_its_format,
    nothing_else_changes,
    new_lines_look_like_their_neighbours,
    paragraphs_are_split_joined_and_removed,
    an_address_keeps_its_line_breaks,
    rows_and_cells,
    headers_notes_and_text_boxes,
    markers_and_odd_spaces_do_not_hinder,
    removing_a_line_loses_nothing_unseen,
    controls_and_fields,
    comments_come_and_go,
    what_cannot_be_done_is_refused,
    signed_and_protected_files_are_reported,
    another_prefix_does_no_harm,
    a_removed_link_or_picture_leaves_the_file,
];

fn what_stays_keeps_its_format() {
    let file = docx("They owe **1.250,00 €** since *last March*.");
    for (old, new, expected) in [
        ("owe 1.250,00", "still owe 1.300,00", "They still owe *1.300,00 €* since _last March_."),
        ("€ since", "€ net since", "They owe *1.250,00 €* net since _last March_."),
        ("March", "Marches", "They owe *1.250,00 €* since _last Marches_."),
        ("They owe 1.250,00 € since", "Since", "Since _last March_."),
        ("They", "**They**", "*They* owe *1.250,00 €* since _last March_."),
        ("They", "<A & \"B\">", "<A & \"B\"> owe *1.250,00 €* since _last March_."),
    ] {
        assert_eq!(formats(&edited(&file, old, new)), format!("BodyText: {expected}"));
    }
    let cut = body(&format!("<w:p>{}<w:proofErr/>{}</w:p>", run("<w:b/>", "Ho"), run("", "use")));
    assert_eq!(formats(&edited(&cut, "House", "Houses")), "*Ho*uses");
}

fn nothing_else_changes() {
    let odd = "<w:p w:rsidR='1' ><!-- kept --><w:r><w:t>caf&#233;</w:t></w:r>\r\n";
    let file = body(&format!("{odd}{}</w:p>{odd}</w:p>", run("<w:i/>", " one")));
    let after = edited(&file, "one", "two");
    assert_eq!(changed_parts(&file, &after), [BODY]);
    assert_eq!(part(&after, BODY), part(&file, BODY).replace(" one", " two"));
}

fn new_lines_look_like_their_neighbours() {
    let file = docx("## Terms\n\nPay *soon*, please.\n\n1. First\n2. Second");
    let after =
        edited(&file, "1. First\n2. Second", "1. First\n2. Between\n3. Second\n## Law\nOurs applies.");
    assert_eq!(
        text(&after),
        "## Terms\nPay soon, please.\n1. First\n2. Between\n3. Second\n## Law\nOurs applies."
    );
    assert!(formats(&after).ends_with("ListParagraph: Second\nHeading2: Law\nBodyText: Ours applies."));
    assert_eq!(changed_parts(&file, &after), [BODY]);

    let typed = body(&format!("<w:p>{}</w:p>{}", run("<w:b/>", "§ 1 Rent"), paragraph("It is due.")));
    let after = edited(&typed, "It is due.", "It is due.\n§ 2 Notice\nThree months.\n- by letter");
    assert_eq!(
        formats(&after),
        "*§ 1 Rent*\nIt is due.\n*§ 2 Notice*\nThree months.\nListParagraph: by letter"
    );
    assert!(text(&after).ends_with("\n- by letter"));
    assert!(formats(&edited(&file, "## Terms", "# Terms")).starts_with("Heading1: Terms\n"));
}

fn paragraphs_are_split_joined_and_removed() {
    let file = docx("One **bold** word. Then *another* one.\n\nLast words.");
    let split = edited(&file, "word. Then", "word.\nThen");
    assert_eq!(
        formats(&split),
        "BodyText: One *bold* word.\nBodyText: Then _another_ one.\nBodyText: Last words."
    );
    assert_eq!(formats(&edited(&split, "word.\nThen", "word. Then")), formats(&file));
    assert_eq!(
        formats(&edited(&split, "Then another one.\n", "")),
        "BodyText: One *bold* word.\nBodyText: Last words."
    );
    assert_eq!(formats(&edited(&docx("Only"), "Only", "")), "BodyText: ");
}

fn an_address_keeps_its_line_breaks() {
    let after = edited(
        &docx("Name\nStreet 1\n12345 Town\n\nDear all"),
        "Street 1\n12345 Town",
        "Floor 3\nStreet 1\n99999 City",
    );
    assert_eq!(text(&after), "Name\nFloor 3\nStreet 1\n99999 City\nDear all");
    assert_eq!(formats(&after).lines().count(), 2);
}

fn rows_and_cells() {
    let file = docx("| Item | Sum |\n|---|---|\n| *Rent* | 850 |\n| Gas | |\n| **Total** | 850 |");
    let head = "| Item | Sum |\n| --- | --- |\n";
    for (old, new, rest) in [
        ("| Gas |  |", "| Gas | 20 |", "| Rent | 850 |\n| Gas | 20 |\n| Total | 850 |"),
        ("| Gas |  |\n", "", "| Rent | 850 |\n| Total | 850 |"),
        ("Gas", "A | B\nC", "| Rent | 850 |\n| A \\| B<br>C |  |\n| Total | 850 |"),
        (
            "| Total | 850 |",
            "| Water | 5 |\n| Total | 855 |",
            "| Rent | 850 |\n| Gas |  |\n| Water | 5 |\n| Total | 855 |",
        ),
        ("| Total | 850 |", "| Total | 850 |\nThanks", "| Rent | 850 |\n| Gas |  |\n| Total | 850 |\nThanks"),
    ] {
        assert_eq!(text(&edited(&file, old, new)), format!("{head}{rest}"));
    }
    assert!(
        formats(&edited(&file, "| Rent | 850 |", "| Rent | 850 |\n| Tax | 1 |"))
            .contains("TableText: _Tax_\n")
    );
    assert!(formats(&edited(&file, "| Total | 850 |", "| Tax | 1 |\n| Total | 851 |")).contains("*Total*"));
    assert!(formats(&edited(&file, "| Total", "| Tax | 1 |\n| Total")).contains("TableText: Tax\n"));
    assert!(!part(&edited(&file, &text(&file), ""), BODY).contains("<w:tbl>"));
    assert_eq!(
        text(&edited(&docx("Prices"), "Prices", "Prices\n| a | b |\n|---|---|\n| 1 | 2 |")),
        "Prices\n| a | b |\n| --- | --- |\n| 1 | 2 |"
    );
}

fn headers_notes_and_text_boxes() {
    let content = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("Boxed words"));
    let both = format!(
        r#"<w:p><w:r><m:AlternateContent xmlns:m="m"><m:Choice>{content}</m:Choice><m:Fallback>{content}</m:Fallback></m:AlternateContent></w:r></w:p>"#
    );
    let file = with_xml(&docx("Claim[^a] made.\n\n[^a]: The source."), BODY, &both);
    let file = with_xml(&file, "word/footer.xml", &paragraph("Footer of the firm"));
    assert_eq!(part(&edited(&file, "Boxed", "Framed"), BODY).matches("Framed words").count(), 2);
    assert_eq!(changed_parts(&file, &edited(&file, "Footer", "Foot")), ["word/footer.xml"]);
    assert_eq!(
        changed_parts(&file, &edited(&file, "[Footer]: Footer of", "[Footer]: By")),
        ["word/footer.xml"]
    );
    assert!(text(&edited(&file, "The source", "A book")).contains("A book."));
    assert!(
        text(&edited(&file, "Claim[footnote 1] made", "Point[footnote 1] proved"))
            .contains("Point[footnote 1] proved.")
    );
    assert!(text(&edited(&file, "Claim made", "Point proved")).contains("Point[footnote 1] proved."));
    assert!(!text(&edited(&file, "Claim[footnote 1]", "Claim")).contains("footnote"));
}

fn markers_and_odd_spaces_do_not_hinder() {
    let file = docx("See [our site](https://example.com/a) for “5\u{a0}kg” at ~~100~~.");
    let after = edited(
        &file,
        "[our site](https://example.com/a) for \"5 kg\" at ~~100~~",
        "[the shop](https://example.com/a) for \"6 kg\" at ~~100~~",
    );
    assert_eq!(text(&after), "See [the shop](https://example.com/a) for “6\u{a0}kg” at ~~100~~.");
    let mail = docx("Write to <ada@example.com>.");
    assert_eq!(text(&edited(&mail, "ada@", "eve@")).matches("ada@").count(), 0);
    assert!(
        part(&edited(&mail, "ada@", "eve@"), "word/_rels/document.xml.rels")
            .contains("mailto:eve@example.com")
    );
    assert_eq!(text(&edited(&body(&paragraph("End ")), "End ", "Stop ")), "Stop");
    let ending = docx("See [this](https://example.com/a)");
    assert_eq!(text(&edited(&ending, "this", "this, too")), "See [this](https://example.com/a), too");
    assert!(
        part(&edited(&ending, "See", "[Shop](https://example.com/b)"), BODY)
            .contains("HYPERLINK \"https://example.com/b\"")
    );
}

fn removing_a_line_loses_nothing_unseen() {
    let start = r#"<w:bookmarkStart w:id="7" w:name="a"/>"#;
    for kept in [
        "<w:pPr><w:sectPr/></w:pPr>",
        "<w:r><w:drawing/></w:r>",
        r#"<w:r><w:br w:type="page"/></w:r>"#,
        r#"<w:r><w:fldChar w:fldCharType="end"/></w:r>"#,
        start,
    ] {
        let file = body(&format!(
            r#"<w:p>{kept}{}</w:p>{}<w:bookmarkEnd w:id="7"/>"#,
            run("", "Gone"),
            paragraph("Stays")
        ));
        let after = edited(&file, "Gone\n", "");
        assert!(part(&after, BODY).contains(kept) && !text(&after).contains("Gone"), "{kept}");
    }
}

fn controls_and_fields() {
    let control = |properties: &str, run: String| {
        body(&format!(
            "<w:p><w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{run}</w:sdtContent></w:sdt></w:p>"
        ))
    };
    let prompt = control(
        "<w:showingPlcHdr/><w:dataBinding/>",
        run(r#"<w:rStyle w:val="PlaceholderText"/>"#, "Click here"),
    );
    let (outcome, after) = authoring::edit(&prompt, edits(&[replace("Click here", "Filled")], None)).unwrap();
    assert!(
        ["PlcHdr", "dataBinding", "PlaceholderText"].iter().all(|gone| !part(&after, BODY).contains(gone))
    );
    assert!(outcome.notes[0].contains("tie is cut"));
    assert!(
        refusal(&control(r#"<w:lock w:val="sdtContentLocked"/>"#, run("", "Fixed")), replace("Fixed", "x"))
            .contains("locked")
    );
    let ticked =
        edited(&control(r#"<w:checkbox><w:checked w:val="0"/></w:checkbox>"#, run("", "☐")), "☐", "☑");
    assert!(part(&ticked, BODY).contains(r#"<w:checked w:val="1"/>"#));
    let mark = |kind: &str, data: &str| {
        format!(r#"<w:r><w:fldChar w:fldCharType="{kind}">{data}</w:fldChar></w:r>"#)
    };
    let entries = r#"<w:ffData><w:ddList><w:listEntry w:val="by cash"/><w:listEntry w:val="by card"/></w:ddList></w:ffData>"#;
    let form = body(&format!("<w:p>{}{}{}</w:p>", run("", "Paid "), mark("begin", entries), mark("end", "")));
    assert!(
        text(&edited(&form, "by cash [Drop-down: by cash / by card]", "by card"))
            .starts_with("Paid by card [Drop-down")
    );
    assert!(text(&edited(&form, "by cash", "by cash today")).ends_with("by card] today"));
    assert!(refusal(&form, replace("cash", "cheque")).contains("one of its entries"));
    let date = body(&format!(r#"<w:p><w:fldSimple w:instr="DATE">{}</w:fldSimple></w:p>"#, run("", "1 May")));
    assert!(
        authoring::edit(&date, edits(&[replace("May", "June")], None)).unwrap().0.notes[0].contains("field")
    );
}

fn comments_come_and_go() {
    let file = docx("Pay within **30** days of this.");
    let after = apply(
        &file,
        Edit { old: "within 30 days".into(), comment: Some("Too long?".into()), ..Edit::default() },
    );
    assert!(
        text(&after).starts_with("Pay within 30 days[comment 1] of this.\n[comment 1 by Snotra]: Too long?")
    );
    assert_eq!(formats(&after), formats(&file));
    let gone = edited(&after, "[comment 1 by Snotra]: Too long?", "");
    assert_eq!(text(&gone), text(&file));
    assert!(!part(&gone, BODY).contains("commentRange"));
}

fn what_cannot_be_done_is_refused() {
    let file = docx("a twice, a twice\n\n| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |");
    for (old, new, why) in [
        ("thrice", "x", "not found"),
        ("", "x", "not found"),
        ("twice", "x", "2 times"),
        ("| 1 | 2 |", "| 1 | 2 | 3 |", "2 cells"),
        ("| 1 | 2 |", "| 1 | 2 |\nwords", "must be a row"),
        (", a", "\u{7}", "control character"),
        ("| 3", "| 3", "nothing to do"),
        ("| 3 | 4 |", "| 3 | 4 |\n\n", "blank lines"),
        (", a", ", [Picture a.png]", "cannot be added"),
        (", a[Chart]", ", b", "marker"),
    ] {
        assert!(refusal(&file, replace(old, new)).contains(why), "{old}");
    }
    assert!(text(&apply(&file, Edit { all: true, ..replace("twice", "x") })).starts_with("a x, a x"));
    let mut strict = ooxml::Package::open(&file).unwrap();
    strict
        .write(
            "_rels/.rels",
            part(&file, "_rels/.rels")
                .replace(ooxml::RELATIONSHIPS, "http://purl.oclc.org/ooxml/officeDocument/relationships"),
        )
        .unwrap();
    let strict = strict.save().unwrap();
    assert!(text(&edited(&strict, ", a", ", b")).contains(", b"));
    assert!(
        refusal(&strict, Edit { comment: Some("Why?".into()), ..replace(", a", ", a") }).contains("Strict")
    );
    assert!(refusal(&file[..file.len() / 2], replace("a", "b")).contains("damaged"));
}

fn signed_and_protected_files_are_reported() {
    let guard =
        |file: &[u8], track| authoring::edit(file, edits(&[replace("a", "b")], track)).unwrap().0.guard;
    let protected = |edit: &str, on: u8| {
        with_xml(
            &docx("a"),
            "word/settings.xml",
            &format!(r#"<w:documentProtection w:edit="{edit}" w:enforcement="{on}"/>"#),
        )
    };
    assert_eq!(guard(&protected("readOnly", 1), None), Some(Guard::Protected));
    assert_eq!(guard(&protected("readOnly", 0), None), None);
    assert_eq!(guard(&protected("trackedChanges", 1), None), None);
    assert_eq!(guard(&protected("trackedChanges", 1), Some(false)), Some(Guard::Protected));
    let plain = docx("a");
    let mut signed = ooxml::Package::open(&plain).unwrap();
    signed.write_bytes("_xmlsignatures/sig1.xml", b"<Signature/>".to_vec());
    assert_eq!(guard(&signed.save().unwrap(), None), Some(Guard::Signed));
}

fn another_prefix_does_no_harm() {
    let file = docx("One two");
    let mut package = ooxml::Package::open(&file).unwrap();
    package.write(BODY, part(&file, BODY).replace("w:", "ns0:").replace("xmlns:w=", "xmlns:ns0=")).unwrap();
    let after = tracked(&package.save().unwrap(), "two", "three\nFour");
    assert!(part(&after, BODY).contains(WORD));
    assert_eq!(text(&apply(&after, review("", authoring::Review::Accept))), "One three\nFour");
}

fn a_removed_link_or_picture_leaves_the_file() {
    let file = docx(
        "Start\n\nSee [this](https://example.com/private).\n\nOne ![](logo.png)\n\nTwo ![](logo.png)\n\nEnd",
    );
    let line =
        |start: &str| format!("{}\n", text(&file).lines().find(|line| line.starts_with(start)).unwrap());
    let has_link = |file: &[u8]| part(file, "word/_rels/document.xml.rels").contains("private");
    let has_picture = |file: &[u8]| parts(file).iter().any(|part| part.contains("media"));
    assert!(has_link(&tracked(&file, &line("See"), "")) && !has_link(&edited(&file, &line("See"), "")));
    let with_one = edited(&file, &line("One"), "");
    assert!(has_picture(&with_one) && has_link(&with_one));
    let with_none = edited(&with_one, &line("Two"), "");
    assert!(!has_picture(&with_none) && !part(&with_none, "[Content_Types].xml").contains("media"));
}
