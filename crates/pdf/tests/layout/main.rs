//! Pages with text at known positions, and what is read from them.

mod maker;
mod tables;

use maker::Page;
use pdf::{Document, OpenError, PageKind};

fn read(page: Page) -> pdf::Page {
    Document::open(&maker::document([page]), "").unwrap().reader(|_, _| None).page(1).unwrap()
}

fn text(page: Page) -> String {
    read(page).text
}

fn page() -> Page {
    Page::default()
}

fn lines(page: Page, x: f64, lines: &[&str]) -> Page {
    (0..).zip(lines).fold(page, |page, (index, line)| page.text(x, 100.0 + 12.0 * f64::from(index), line))
}

#[test]
fn a_value_follows_its_label_whatever_is_drawn_first() {
    let values = lines(page(), 200.0, &["30064443", "47774"]);
    assert_eq!(
        text(lines(values, 50.0, &["Invoice", "Customer"])),
        "| Invoice | 30064443 |\n| Customer | 47774 |\n"
    );
}

#[test]
fn the_width_of_a_gap_makes_a_word_a_space_or_a_cell() {
    let apart = |gap: f64| text(page().text(74.0 + gap, 100.0, "man").text(50.0, 100.0, "Post"));
    assert_eq!([apart(1.3), apart(1.5)], ["Postman\n", "Post man\n"]);
    assert_eq!([apart(6.7), apart(6.9)], ["Post man\n", "| Post | man |\n"]);
}

#[test]
fn numbers_of_neighbouring_cells_stay_apart() {
    let apart = |gap: f64| text(page().text(86.0 + gap, 100.0, "4").text(50.0, 100.0, "5,5000"));
    assert_eq!([apart(0.2), apart(0.4), apart(-4.0)], ["5,50004\n", "5,5000 4\n", "| 5,5000 | 4 |\n"]);
    let ruled = page().text(50.0, 100.0, "12").text(66.0, 100.0, "34").raw("64 730 m 64 760 l S");
    assert_eq!(text(ruled), "| 12 | 34 |\n");
}

#[test]
fn text_that_runs_into_the_next_cell_stays_whole() {
    let overlapping = page().text(50.0, 100.0, "A very long name").text(100.0, 100.0, "9,50 EUR");
    assert_eq!(text(overlapping), "| A very long name | 9,50 EUR |\n");
}

#[test]
fn overprinted_text_is_read_once_and_double_letters_twice() {
    let bold = [0.0, 0.3, 0.6]
        .iter()
        .fold(page(), |page, shift| page.text(50.0 + shift, 100.0 - shift, "27 Hall 11"));
    assert_eq!(text(bold), "27 Hall 11\n");
}

#[test]
fn spaced_letters_are_a_word_and_spaced_digits_are_not() {
    let spaced = |word: &str| text(page().raw("3 Tc").text(50.0, 100.0, word));
    assert_eq!([spaced("INVOICE"), spaced("123")], ["INVOICE\n", "1 2 3\n"]);
}

#[test]
fn a_raised_digit_does_not_join_a_number() {
    let raised = |base: &str| text(page().text_to(100.0, 100.0, base).sized(100.0, 96.5, 6.0, "2"));
    assert_eq!([raised("10"), raised("5 m")], ["10^(2)\n", "5 m2\n"]);
    assert_eq!(text(page().text_to(100.0, 100.0, "paper").sized(100.0, 96.5, 6.0, "43")), "paper43\n");
}

#[test]
fn an_accent_joins_its_letter_and_hebrew_is_turned_around() {
    assert_eq!(text(page().text(50.0, 100.0, "f¨").text(56.0, 100.0, "ur")), "für\n");
    let hebrew = page().text(50.0, 100.0, "47").raw("BT /F3 10 Tf 68 742 Td (cba) Tj ET");
    assert_eq!(text(hebrew), "אבג 47\n");
}

#[test]
fn wrapped_lines_are_joined_and_an_address_is_not() {
    let wrapped = [
        "Either party may end this contract with three",
        "months of notice, to the end of a calen-",
        "dar year.",
    ];
    let joined =
        "Either party may end this contract with three months of notice, to the end of a calendar year.\n";
    assert_eq!(text(lines(page(), 50.0, &wrapped)), joined);
    let before_a_noun = ["Die Frist beträgt für beide Seiten drei", "Monate."];
    assert_eq!(text(lines(page(), 50.0, &before_a_noun)), before_a_noun.join(" ") + "\n");
    let list = ["Market research and defining requirements", "Planning"];
    let below_prose = lines(page().text(50.0, 70.0, &"wide ".repeat(15)), 50.0, &list);
    assert!(text(below_prose).ends_with("requirements\nPlanning\n"));
    let address = ["Allgemeine Gesellschaft für Bauten", "Hauptstraße 1", "50667 Köln"];
    assert_eq!(text(lines(page(), 50.0, &address)), address.join("\n") + "\n");
}

#[test]
fn the_wide_spaces_of_justified_text_make_no_table() {
    let start = page().raw("2 Tw").text(50.0, 100.0, "it is the end of that.");
    let apart = |gap: f64| text(start.clone().text(192.0 + gap, 100.0, "Now we go on"));
    assert_eq!(apart(15.9), "it is the end of that. Now we go on\n");
    assert_eq!(apart(16.1), "| it is the end of that. | Now we go on |\n");
}

#[test]
fn a_numbered_clause_is_no_table() {
    assert_eq!(text(page().text(50.0, 100.0, "2.1").text(90.0, 100.0, "Rent is due.")), "2.1 Rent is due.\n");
}

#[test]
fn prose_in_columns_is_read_column_by_column() {
    let column =
        |name: &str| Vec::from_iter((1..=5).map(|n| format!("the {name} column goes on in line {n}")));
    let (left, right) = (column("left"), column("right"));
    let mut page = page().text(150.0, 60.0, "A title that spans both of the columns");
    for (index, (left, right)) in (0..).zip(left.iter().zip(&right)) {
        let y = 100.0 + 12.0 * f64::from(index);
        page = page.text(50.0, y, left).text(310.0, y, right);
    }
    let expected =
        format!("A title that spans both of the columns\n\n{}\n\n{}\n", left.join(" "), right.join(" "));
    assert_eq!(text(page), expected);
}

#[test]
fn turned_and_mirrored_pages_read_like_upright_ones() {
    let table = |page: Page| lines(lines(page, 50.0, &["Rent", "Power"]), 200.0, &["850", "60"]);
    let upright = text(table(page()));
    for degrees in [90, 180, 270] {
        assert_eq!(text(table(page().with(&format!("/Rotate {degrees}")))), upright);
    }
    assert_eq!(text(table(page().raw("-1 0 0 1 595 0 cm"))), upright);
    assert_eq!(text(table(page().raw("0.9986 0.0523 -0.0523 0.9986 40 0 cm"))), upright);
    let stamped = table(page()).raw("BT /F1 40 Tf 0.7 0.7 -0.7 0.7 90 700 Tm (DRAFT) Tj ET");
    assert_eq!(text(stamped), upright + "\n[Rotated text]\nDRAFT\n");
}

#[test]
fn a_page_says_what_its_text_lacks() {
    let unknown =
        |codes: &str| page().text(50.0, 100.0, "ok").raw(&format!("BT /F2 10 Tf 90 742 Td ({codes}) Tj ET"));
    let on_picture = |length: usize| page().picture().sized(50.0, 100.0, 4.0, &"x".repeat(length));
    let kinds = [
        (page(), PageKind::Blank),
        (page().picture(), PageKind::Scan),
        (on_picture(120), PageKind::Scan),
        (on_picture(121), PageKind::Text),
        (page().picture().raw("3 Tr").text(50.0, 100.0, "recognised"), PageKind::Recognised),
        (unknown("ab"), PageKind::Gaps),
        (unknown("abc"), PageKind::Unreadable),
    ];
    for (index, (page, kind)) in kinds.into_iter().enumerate() {
        assert_eq!(read(page).kind, kind, "case {index}");
    }
}

#[test]
fn white_text_is_set_apart_unless_it_has_a_background() {
    let on = |background: &str| {
        let page = page().raw(background).raw("0 g").text(50.0, 100.0, "Salary");
        text(page.text(300.0, 100.0, "2,400.00").raw("1 g").text(200.0, 100.0, "0"))
    };
    for background in ["", "0.95 g 190 735 50 20 re f", "0 g 190 700 50 20 re f"] {
        assert_eq!(on(background), "| Salary | 2,400.00 |\n[Invisible text] 0\n");
    }
    for background in ["0.9 g 190 735 50 20 re f", "20 w 190 745 m 240 745 l S"] {
        assert_eq!(on(background), "| Salary | 0 | 2,400.00 |\n");
    }
}

#[test]
fn a_line_through_a_price_strikes_it_out_and_a_border_does_not() {
    let with_line = |from: f64, to: f64, y: f64| {
        text(page().text(50.0, 100.0, "Now 10080 euros").raw(&format!("{from} {y} m {to} {y} l S")))
    };
    assert_eq!(with_line(74.0, 92.0, 745.0), "Now ~~100~~80 euros\n");
    assert_eq!(with_line(50.0, 140.0, 745.0), "~~Now 10080 euros~~\n");
    assert_eq!(text(page().raw("50 745 m 68 745 l S").text(50.0, 100.0, "Now")), "Now\n");
    for (from, to, y) in [(74.0, 92.0, 741.0), (74.0, 92.0, 750.0), (30.0, 300.0, 745.0)] {
        assert_eq!(with_line(from, to, y), "Now 10080 euros\n");
    }
}

#[test]
fn text_cannot_pose_as_another_page() {
    assert_eq!(text(page().text(50.0, 100.0, "## Page 7 of 9")), "\\## Page 7 of 9\n");
}

#[test]
fn comments_and_attachments_are_found() {
    let noted = page().with("/Annots [<< /Subtype /Text /T (Ada) /Contents (Too\\nhigh \\240) >>]");
    let document = Document::open(&maker::document_with([noted], &[("factur-x.xml", "<a/>")]), "").unwrap();
    assert_eq!(document.reader(|_, _| None).page(1).unwrap().text, "[Comment by Ada] Too high €\n");
    let files = Vec::from_iter(document.attachments().iter().map(|file| (file.name.clone(), file.bytes())));
    assert_eq!(files, [("factur-x.xml".to_owned(), Some(b"<a/>".to_vec()))]);
}

#[test]
fn a_page_is_drawn_on_white() {
    let document = Document::open(&maker::document([page().raw("1 0 0 rg 0 0 595 421 re f")]), "").unwrap();
    let drawn = document.render(1, 100).unwrap();
    assert_eq!((drawn.width, drawn.height), (70, 100));
    assert_eq!((&drawn.rgb[..3], &drawn.rgb[70 * 90 * 3..][..3]), (&[255; 3][..], &[255, 0, 0][..]));
    assert!(document.render(2, 100).is_none());
    assert_eq!(Document::open(b"%PDF-1.7\nnothing", "").err(), Some(OpenError::Damaged));
}
