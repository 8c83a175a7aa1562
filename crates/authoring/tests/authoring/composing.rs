//! Word files from Markdown.

use authoring::{Format, Region, Sources};

use crate::fixtures::*;

crate::tests![
    markdown_reads_back,
    a_short_line_end_is_meant,
    paper_is_that_of_the_region,
    a_letterhead_keeps_its_parts_and_its_styles,
    bad_sources_are_named,
];

fn markdown_reads_back() {
    let file = docx(
        "# Title\n\nA <b> & [link](https://example.com/?a=1&b=2) [no](file:///etc/x)[^n]\n\n3. c\n   - d\n4. e\n\nthen\n\n1. again\n\n| A | B |\n|---|---|\n| x<br>y | 5 € |\n\n[^n]: Note.",
    );
    let expected = "# Title\nA <b> & [link](https://example.com/?a=1&b=2) no[footnote 1]\n3. c\n  - d\n4. e\nthen\n1. again\n| A | B |\n| --- | --- |\n| x<br>y | 5 € |\n[footnote 1]: Note.";
    assert_eq!(text(&file), expected);
    assert_eq!(part(&file, BODY).matches(r#"<w:jc w:val="right"/>"#).count(), 2);
    assert!(text(&docx("a[^n]\n\n[^n]: [b](https://example.com/b)")).ends_with("[b](https://example.com/b)"));
    let hebrew = part(&docx("שלום abc"), BODY);
    assert!(hebrew.contains("<w:bidi/>") && hebrew.matches("<w:rtl/>").count() == 1);
    assert_eq!(authoring::pictures_in("![a](x.png) ![b](x.png) `![c](y.png)`"), ["x.png"]);
}

fn a_short_line_end_is_meant() {
    let breaks =
        |length: usize| part(&docx(&format!("{}\nnext", "x".repeat(length))), BODY).contains("<w:br/>");
    assert!(breaks(69) && !breaks(70));
}

fn paper_is_that_of_the_region() {
    for (locale, width) in
        [("en_US.UTF-8", 12_240), ("fr-CA", 12_240), ("en-GB", 11_906), ("ca", 11_906), ("C", 11_906)]
    {
        let sources = Sources { markdown: "a", template: None, pictures: &[], region: Region::of(locale) };
        assert!(
            part(&authoring::compose(Format::Docx, sources).unwrap().bytes, BODY)
                .contains(&format!(r#"w:w="{width}""#)),
            "{locale}"
        );
    }
}

fn a_letterhead_keeps_its_parts_and_its_styles() {
    let plain = docx("Sender\n\n{{content}}\n\nSignature");
    let mut package = ooxml::Package::open(&plain).unwrap();
    let styles = format!(
        r#"<w:styles {WORD}><w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style></w:styles>"#
    );
    package.write("word/styles.xml", styles).unwrap();
    package
        .set_content_type(
            BODY,
            "application/vnd.openxmlformats-officedocument.wordprocessingml.template.main+xml",
        )
        .unwrap();
    let template = package.save().unwrap();
    let letter = made_on(Format::Docx, "# Reminder\n\n> Please pay.", Some(&template)).unwrap();
    assert_eq!(
        formats(&letter.bytes),
        "BodyText: Sender\nberschrift1: Reminder\nQuote: Please pay.\nBodyText: Signature"
    );
    assert_eq!(changed_parts(&template, &letter.bytes), ["[Content_Types].xml", BODY, "word/styles.xml"]);
    assert!(letter.notes.is_empty() && part(&letter.bytes, "word/styles.xml").contains(r#"styleId="Quote""#));
    let below = made_on(Format::Docx, "New", Some(&docx("Sender"))).unwrap();
    assert!(text(&below.bytes) == "Sender\nNew" && below.notes[0].contains("own text stays"));
}

fn bad_sources_are_named() {
    let why = |format, markdown, template: Option<&[u8]>| {
        made_on(format, markdown, template).unwrap_err().to_string()
    };
    assert!(why(Format::Docx, "![](broken.png)", None).starts_with("broken.png is damaged"));
    assert!(why(Format::Docx, "a", Some(&pptx("# a"))).contains("DOCX or DOTX"));
    assert!(why(Format::Pptx, "a", Some(b"text")).contains("template"));
}
