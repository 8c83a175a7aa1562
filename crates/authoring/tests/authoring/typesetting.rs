//! Word files as PDF.

use crate::fixtures::*;

crate::tests![
    no_word_is_lost_between_pages,
    a_letterhead_is_on_every_page,
    what_is_left_out_is_named,
    a_slide_becomes_a_page_unless_it_is_hidden,
    east_asian_text_needs_no_font,
];

fn pdf(docx: &[u8]) -> (authoring::Pdf, String) {
    let pdf = authoring::to_pdf(docx).unwrap();
    let text = text(&pdf.bytes);
    (pdf, text)
}

fn no_word_is_lost_between_pages() {
    let words = |name: &str, count: usize| {
        Vec::from_iter((0..count).map(|number| format!("{name}{number}x"))).join(" ")
    };
    let rows: String = (0..70).map(|number| format!("| row{number}x | 1 |\n")).collect();
    let markdown = format!(
        "# Schäfer & Söhne\n\n{}[^a]\n\n| Head | Sum |\n|---|---|\n{rows}| {} | 2 |\n\n![](logo.png) {}\n\n[^a]: {}",
        words("body", 900),
        words("cell", 900),
        "W".repeat(300),
        words("note", 1500),
    );
    let (made, text) = pdf(&docx(&markdown));
    for (name, count) in [("body", 900), ("row", 70), ("cell", 900), ("note", 1500)] {
        assert!((0..count).all(|number| text.matches(&format!("{name}{number}x")).count() == 1), "{name}");
    }
    assert!(
        made.pages > 5
            && text.matches("Head").count() > 2
            && text.matches('W').count() == 300
            && text.contains("Schäfer & Söhne")
    );
}

fn a_letterhead_is_on_every_page() {
    let field = |name: &str| format!(r#"<w:fldSimple w:instr="{name}">{}</w:fldSimple>"#, run("", "9"));
    let footer = format!(
        "<w:p>{}{}{}{}</w:p>",
        run("", "Firm, sheet "),
        field("PAGE"),
        run("", " of "),
        field("NUMPAGES")
    );
    let (made, text) = pdf(&with_xml(&docx("One\n\n\\newpage\n\nTwo"), "word/footer.xml", &footer));
    assert!(
        made.pages == 2 && text.contains("Firm, sheet 1 of 2") && text.contains("Firm, sheet 2 of 2"),
        "{text}"
    );
}

fn what_is_left_out_is_named() {
    let (made, text) =
        pdf(&tracked(&with_xml(&docx("March"), BODY, "<w:p><w:oMath/></w:p>"), "March", "April"));
    assert!(text.contains("April") && !text.contains("March"));
    assert!(
        ["equations", "tracked"].iter().all(|word| made.differences.iter().any(|own| own.starts_with(word)))
    );
    // No font has a letter of this script yet.
    assert!(authoring::to_pdf(&docx("\u{16d43}")).unwrap_err().to_string().starts_with("no font"));
}

fn east_asian_text_needs_no_font() {
    assert!(
        authoring::to_pdf(&docx("請求書です")).unwrap().differences.iter().all(|own| !own.contains("boxes"))
    );
}

fn a_slide_becomes_a_page_unless_it_is_hidden() {
    let deck = pptx(
        "# Plan\n\n## Secret\n\n## Costs\n\n1. Rent\n2. Gas\n\n| Item |\n|---|\n| Water |\n\n![](logo.png)",
    );
    let mut package = ooxml::Package::open(&deck).unwrap();
    package
        .edit("ppt/slides/slide2.xml", |slide, splices| splices.set_attribute(slide, "show", "0"))
        .unwrap();
    let deck = package.save().unwrap();
    let (made, text) = pdf(&made_on(authoring::Format::Pdf, "", Some(&deck)).unwrap().bytes);
    assert!(made.pages == 2 && !text.contains("Secret") && made.differences[0].starts_with("hidden"));
    assert!(["Plan", "2.", "Gas", "Water"].iter().all(|word| text.contains(word)), "{text}");
    assert_eq!(authoring::preview(&deck, None).unwrap().pages, 3);
}
