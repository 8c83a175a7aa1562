//! Letters, slides and books.

use documents::{Error, Request};

use super::{R, assert_has, marked, member, package, read, zip};
use crate::text;

const WORD: &str = "word/document.xml";

fn word(body: &str, parts: &[(&str, &[u8])]) -> Vec<u8> {
    let document = format!("<document {R}><body>{body}</body></document>");
    package(
        &[&[(WORD, document.as_bytes())], parts].concat(),
        &Vec::from_iter(parts.iter().map(|(name, _)| (WORD, "part", *name))),
    )
}

pub fn a_letter_says_the_same_in_every_format() {
    for format in ["docx", "odt", "doc", "rtf"] {
        let text = text(&marked(format)).unwrap().replace('\t', " ");
        let parts = [
            "Frist: [deleted by Ada: drei][inserted by Bob: sechs] Monate\n",
            "Preis ~~100~~80 für 10^(2)\nDosis 5 µg, Łódź 東京\nSichtbar[hidden: geheim]\n",
            "Art: Karte [Drop-down: Bar / Karte]\n",
            "1. Prüfen\n",
            "2. Zahlen\n",
            "| Artikel | Menge | Preis |\n| --- | --- | --- |\n| Äpfel |  | 1,20 € |\n",
            "[Picture",
            " by Ada]: Stimmt das?\n",
            "[Header]: Müller & Söhne\n",
        ];
        assert_has(&text, &parts);
        // LibreOffice does not write these into RTF.
        if format != "rtf" {
            assert_has(&text, &["# Vertrag\n", "Bezahlt ☑\n", ": Im Kasten"]);
        }
    }
    assert!(documents::is_picture(&member(&marked("docx"), "image1.png").unwrap()));
}

pub fn a_deck_says_the_same_in_every_format() {
    for (format, chart) in
        [("pptx", "Umsatz: Q1 = 10; Q2 = 12.5"), ("odp", "| Q2 | 12.5 |"), ("ppt", "[Embedded, not read]")]
    {
        let table =
            "## Slide 2 of 2 (hidden)\n### Zahlen\n| Artikel | Preis |\n| --- | --- |\n| Käse | 7,50 € |\n";
        let first = ["## Slide 1 of 2\n### Überblick\n", "Fläche 10^(2)\nNotes: Langsam sprechen\n"];
        assert_has(&text(&marked(format)).unwrap(), &[first[0], first[1], table, chart]);
        let pages =
            |pages: &str| read(&marked(format), Request { pages: Some(pages.into()), ..Request::default() });
        assert!(pages("2-").unwrap().starts_with(table));
        assert!(matches!((pages("3"), pages("0"), pages("x")), (Err(Error::Explained(_)), Err(_), Err(_))));
    }
}

pub fn word_marks_forms_rows_and_equations() {
    let run = |style: &str, text: &str| format!("<r><rPr>{style}</rPr><t>{text}</t></r>");
    let (one, two) = (run("", "1"), run("", "2"));
    let list = "<sdtPr><dropDownList><listItem value='1'/><listItem displayText='zwei' value='2'/></dropDownList></sdtPr>";
    for (content, expected) in [
        (one.clone() + &run("<vertAlign val='superscript'/>", "st"), "1st"),
        (two.clone() + &run("<vertAlign val='superscript'/>", "n"), "2^(n)"),
        (run("", "H") + &run("<vertAlign val='subscript'/>", "2"), "H2"),
        (one.clone() + &run("<vertAlign val='subscript'/>", "2"), "1_(2)"),
        (run("<strike/>", "100") + &run("<strike val='0'/>", "80"), "~~100~~80"),
        (
            format!(
                "<oMath><f><num>{one}</num><den>{two}</den></f><nary><naryPr><chr val='∑'/></naryPr><e>{two}</e></nary></oMath>"
            ),
            "(1)/(2)∑ 2",
        ),
        ("<r><sym font='Symbol' char='F06D'/><sym font='Webdings' char='F021'/></r>".into(), "µ[Symbol]"),
        ("<r><checkBox><default val='1'/><checked val='0'/></checkBox></r>".into(), "☐"),
        (format!("<sdt>{list}<sdtContent>{one}</sdtContent></sdt>"), "1 [Drop-down: 1 / zwei]"),
        (
            r#"<r><instrText> HYPERLINK "https://example.com" </instrText><t>here</t></r>"#.into(),
            "<https://example.com> here",
        ),
        (format!("<pPr><rPr><del author='Ada'/></rPr></pPr>{one}"), "1[deleted by Ada: ¶]"),
        (
            format!("<ins author='Ada'><del author='Bob'>{one}</del></ins>"),
            "[inserted by Ada: [deleted by Bob: 1]]",
        ),
        (run("<rPrChange author='Ada'/>", "1"), "1\n[Tracked changes of formatting, not shown, by]: Ada"),
    ] {
        assert_eq!(text(&word(&format!("<p>{content}</p>"), &[])).unwrap().trim_end(), expected);
    }
    let row = format!(
        "<tr><trPr><del author='Ada'/></trPr><tc><p>{one}</p></tc><tc><tcPr><vMerge/></tcPr><p/></tc></tr>"
    );
    assert_has(
        &text(&word(&format!("<tbl>{row}</tbl>"), &[])).unwrap(),
        &["| [deleted by Ada: 1] | [merged] |"],
    );

    let watermark = b"<hdr><p><r><pict><shape><textpath string='ENTWURF'/></shape></pict></r></p></hdr>";
    let file = package(
        &[(WORD, b"<document/>"), ("word/header.xml", watermark)],
        &[(WORD, "header", "word/header.xml")],
    );
    assert_eq!(text(&file).unwrap(), "[Header]: [Watermark: ENTWURF]\n");
}

pub fn charts_diagrams_and_embedded_files_are_read() {
    let labels = "<cat><lvl><pt idx='0'><v>Q4</v></pt><pt idx='1'><v>Q1</v></pt><pt idx='2'><v>Q2</v></pt></lvl>\
                  <lvl><pt idx='0'><v>2023</v></pt><pt idx='1'><v>2024</v></pt></lvl></cat>";
    let values =
        "<val><formatCode>0%</formatCode><pt idx='0'><v>0.5</v></pt><pt idx='2'><v>0.25</v></pt></val>";
    let chart = format!(
        "<chartSpace><title><p><r><t>Anteil</t></r></p></title><ser>{labels}{values}</ser></chartSpace>"
    );
    let point = |id: &str| format!("<pt modelId='{id}'><t><p><r><t>{id}</t></r></p></t></pt>");
    let points = ["Bob", "Ada", "Eva"].map(point).concat();
    let links = "<cxn srcId='0' destId='Ada'/><cxn srcId='Ada' destId='Bob' srcOrd='1'/><cxn srcId='Ada' destId='Eva' srcOrd='0'/>";
    let diagram = format!("<dataModel><pt modelId='0' type='doc'/>{points}{links}</dataModel>");
    let objects = "<chart r:id='c.xml'/><relIds r:dm='d.xml'/><OLEObject r:id='e.xlsx'/><OLEObject r:id='f.bin'/><chart r:id='f.bin'/>";
    let parts = [
        ("c.xml", chart.as_bytes()),
        ("d.xml", diagram.as_bytes()),
        ("e.xlsx", &marked("xlsx")),
        ("f.bin", b"\0"),
    ];
    let expected = [
        "[Chart]\nAnteil\nSeries: 2023 Q4 = 50%; 2024 Q2 = 25%\n",
        "[SmartArt:\n- Ada\n  - Eva\n  - Bob]",
        "[Embedded: e.xlsx\n> Sheets: Kosten",
        "\n> | 7 |  | Summe | 1000.00 |\n",
        "[Embedded: f.bin, not read",
        "[Chart: it cannot be read]",
    ];
    assert_has(&text(&word(&format!("<p><r>{objects}</r></p>"), &parts)).unwrap(), &expected);
}

pub fn embedding_ends_two_documents_deep() {
    let around =
        |inner: Vec<u8>| word("<p><r><OLEObject r:id='inner.docx'/></r></p>", &[("inner.docx", &inner)]);
    let two_deep = around(around(word("<p><r><t>Kern</t></r></p>", &[])));
    assert_has(&text(&two_deep).unwrap(), &["> > Kern"]);
    let text = text(&around(two_deep)).unwrap();
    assert!(text.contains("lies too deep") && !text.contains("Kern"), "{text}");

    let with_letters = |count: usize| {
        crate::text(&around(word(&format!("<p><r><t>{}</t></r></p>", "x".repeat(count)), &[])))
    };
    assert!(
        !with_letters(99_999).unwrap().contains("left out")
            && with_letters(100_000).unwrap().contains("left out")
    );
}

pub fn slides_have_their_comments_and_can_be_picked() {
    let (main, slide) = ("ppt/presentation.xml", "ppt/slide.xml");
    let list = format!("<presentation {R}><sldIdLst><sldId r:id='{slide}'/></sldIdLst></presentation>");
    let body = |text: &str| {
        format!("<txBody><p><pPr><buAutoNum type='alphaLcParenR'/></pPr><r><t>{text}</t></r></p></txBody>")
    };
    let hidden = format!("<sld><sp><nvSpPr><cNvPr hidden='1'/></nvSpPr>{}</sp></sld>", body("Alt"));
    let thread = "<cmLst><cm authorId='1'><replyLst><reply authorId='2'><txBody><p><r><t>Ja</t></r></p></txBody></reply></replyLst>\
                  <text>Stimmt das?</text></cm></cmLst>";
    let parts: [(&str, &[u8]); 5] = [
        (main, list.as_bytes()),
        (slide, hidden.as_bytes()),
        ("comments.xml", thread.as_bytes()),
        ("authors.xml", b"<authors><author id='1' name='Ada'/><author id='2' name='Bob'/></authors>"),
        ("layout.xml", b"<layout><sp><txBody><p><r><t>Vertraulich</t></r></p></txBody></sp></layout>"),
    ];
    let ties = [
        (main, "slide", slide),
        (main, "authors", "authors.xml"),
        (slide, "comments", "comments.xml"),
        (slide, "slideLayout", "layout.xml"),
    ];
    let expected = "## Slide 1 of 1\n[hidden: a) Alt]\n[comment by Ada]: Stimmt das?\n[reply by Bob]: Ja\n\n[On the slide master]: Vertraulich\n";
    assert_eq!(text(&package(&parts, &ties)).unwrap(), expected);
}

pub fn rich_text_follows_its_code_pages() {
    let rtf = br"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial;}{\f2\fcharset128 Mincho;}}
\f0 Gr\'fc\'dfe {\f1\'c4\'e0} {\f2\'93\'8c} \u8364?\u-10179?\u-8704?{\*\unknown skipped}\{{\pict\bin2 }}}{\footnote Fu\'df}\par}";
    assert_eq!(text(rtf).unwrap(), "Grüße Да 東 €😀{[Picture][footnote 1]\n[footnote 1]: Fuß\n");
    let nested =
        |depth: usize| text(format!("{{\\rtf1 {}x{}", "{".repeat(depth - 1), "}".repeat(depth)).as_bytes());
    assert_eq!((nested(1000), nested(1001)), (Ok("x\n".into()), Err(Error::Damaged)));
}

pub fn a_book_is_read_in_the_order_of_its_spine() {
    let book =
        b"<package><title>Titel</title><item id='a' href='a%20b.xhtml'/><item id='b' href='../b.xhtml'/>\
                 <itemref idref='b'/><itemref idref='a'/><itemref idref='c'/></package>";
    let mut parts: Vec<(&str, &[u8])> = vec![
        ("META-INF/container.xml", b"<container><rootfile full-path='text/book.opf'/></container>"),
        ("text/book.opf", book),
        ("text/a b.xhtml", b"<html><body><ol start='3'><li>Drei</li></ol></body></html>"),
        ("b.xhtml", b"<html><head><title/></head><body><h1>Eins</h1></body></html>"),
    ];
    assert_eq!(
        text(&zip(&parts)).unwrap(),
        "[Title]: Titel\n# Eins\n\n3. Drei\n\n[A chapter is missing or damaged.]\n"
    );
    parts.push(("META-INF/encryption.xml", b"<CipherReference URI='text/a%20b.xhtml'/>"));
    assert_has(&text(&zip(&parts)).unwrap_err().to_string(), &["DRM"]);
}

pub fn a_file_that_is_cut_short_never_passes_for_whole() {
    for format in ["odt", "doc", "rtf", "ods", "xls", "odp", "ppt"] {
        let (bytes, whole) = (marked(format), text(&marked(format)));
        for eighths in 1..8 {
            let cut = text(&bytes[..bytes.len() * eighths / 8]);
            assert!(cut == whole || cut == Err(Error::Damaged), "{eighths}/8 of {format}: {cut:?}");
        }
    }
}
