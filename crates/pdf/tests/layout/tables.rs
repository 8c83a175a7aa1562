//! Tables keep their columns.

use pdf::Document;
use proptest::prelude::*;

use crate::maker::{self, Page};
use crate::{page, text};

#[test]
fn a_heading_within_a_statement_does_not_fuse_debit_and_credit() {
    let statement = page()
        .text(50.0, 100.0, "Text")
        .text(300.0, 100.0, "Debit")
        .text(420.0, 100.0, "Credit")
        .text(50.0, 125.0, "Rent")
        .text_to(400.0, 125.0, "850.00")
        .text(200.0, 150.0, "The following entries were booked in the next month")
        .text(50.0, 175.0, "Salary")
        .text_to(520.0, 175.0, "2,400.00");
    let read = text(statement);
    for row in ["| Text | Debit | Credit |\n| Rent | 850.00 |  |\n", "| Salary |  | 2,400.00 |\n"] {
        assert!(read.contains(row), "{read}");
    }
}

#[test]
fn headers_that_nearly_touch_are_parted() {
    let header =
        page().text(50.0, 100.0, "Item").text(150.0, 100.0, "Count").text(250.0, 100.0, "VAT Gross price");
    let table = header
        .text(50.0, 112.0, "Ink")
        .text(150.0, 112.0, "2")
        .text(250.0, 112.0, "21%")
        .text_to(340.0, 112.0, "9.50");
    assert_eq!(text(table), "| Item | Count | VAT | Gross price |\n| Ink | 2 | 21% | 9.50 |\n");
}

#[test]
fn blocks_side_by_side_are_read_in_turn_and_a_filled_in_form_is_not() {
    let beside = |pitch: f64| {
        let left = crate::lines(page(), 50.0, &["Name", "Street", "Town"]);
        let right = (0..).zip(["Ada", "Lane", "Bath"]);
        text(right.fold(left, |page, (index, line)| page.text(300.0, 98.0 + pitch * f64::from(index), line)))
    };
    assert_eq!(beside(15.0), "Name\nStreet\nTown\n\nAda\nLane\nBath\n");
    assert_eq!(beside(12.0), "| Name | Ada |\n| Street | Lane |\n| Town | Bath |\n");
}

#[test]
fn full_cells_are_parted_where_no_space_is_drawn() {
    let with_padding = |padding: f64| {
        let row = page().text(50.0, 100.0, "Hire of a car").text(200.0, 100.0, "2 days");
        text(row.text(236.0 + padding, 100.0, "19 %").text(400.0, 100.0, "46.20"))
    };
    assert_eq!(with_padding(3.6), "| Hire of a car | 2 days | 19 % | 46.20 |\n");
    assert_eq!(with_padding(3.4), "| Hire of a car | 2 days 19 % | 46.20 |\n");
}

#[test]
fn a_sentence_that_is_wrapped_in_its_cell_is_joined() {
    let clause = [
        "Either party may end this lease with three",
        "months of notice to the end of any calen-",
        "dar year.",
    ];
    let table = crate::lines(page().text(50.0, 100.0, "Notice"), 150.0, &clause);
    let joined =
        "Either party may end this lease with three months of notice to the end of any calendar year.";
    assert_eq!(
        text(table.text(50.0, 136.0, "Rent").text(150.0, 136.0, "850")),
        format!("| Notice | {joined} |\n| Rent | 850 |\n")
    );
    let items = crate::lines(page().text(50.0, 100.0, "1"), 150.0, &["Ink", "black"]);
    assert_eq!(text(items), "| 1 | Ink |\n|  | black |\n");
}

#[test]
fn a_header_stays_with_rows_that_have_more_cells() {
    let header = page().text(50.0, 100.0, "Date").text(120.0, 100.0, "Text").text_to(520.0, 100.0, "Amount");
    let cells = [(52.5, "24/07"), (122.5, "Cafe"), (250.0, "Bath"), (330.0, "UK"), (496.0, "2.90")];
    let table = cells.iter().fold(header, |page, (x, cell)| page.text(*x, 125.0, cell));
    assert_eq!(text(table), "| Date | Text |  |  | Amount |\n| 24/07 | Cafe | Bath | UK | 2.90 |\n");
}

#[test]
fn a_table_keeps_its_columns_on_pages_without_its_header() {
    let entry = |page: Page, y: f64, right: f64| {
        page.text(50.0, y, "01.03.").text(120.0, y, "Entry").text_to(right, y, "9.50")
    };
    let entries = |page: Page, last: f64, right: f64| entry(entry(page, last - 12.0, right), last, right);
    let first = |last: f64| {
        let header = page().text(50.0, last - 24.0, "Date").text(120.0, last - 24.0, "Text");
        entries(
            header.text_to(400.0, last - 24.0, "Debit").text_to(500.0, last - 24.0, "Credit"),
            last,
            400.0,
        )
    };
    let last_of = |pages: Vec<Page>, from: usize| {
        let document = Document::open(&maker::document(pages), "").unwrap();
        let reader = document.reader(|_, _| None);
        (from..=document.page_count())
            .map(|number| reader.page(number).unwrap().text)
            .fold(String::new(), |_, last| last)
    };
    let credits = |pages: usize| [vec![first(600.0)], vec![entries(page(), 600.0, 500.0); pages]].concat();
    let continued =
        "| Date | Text | Debit | Credit |\n".to_owned() + &"| 01.03. | Entry |  | 9.50 |\n".repeat(2);
    for (pages, from) in [(1, 1), (9, 1), (3, 4)] {
        assert!(last_of(credits(pages), from).ends_with(&continued), "{}", last_of(credits(pages), from));
    }
    // Its header is too far back, the table before it is complete, or it stands in other columns.
    let alone = "| 01.03. | Entry | 9.50 |\n".repeat(2);
    assert_eq!(last_of(credits(4), 5), alone);
    assert_eq!(last_of(vec![first(580.0), entries(page(), 600.0, 500.0)], 1), alone);
    assert_eq!(last_of(vec![first(600.0), entries(page(), 600.0, 260.0)], 1), alone);
}

#[test]
fn each_value_stands_below_its_own_header() {
    let row = |page: Page, y: f64, cells: &[(f64, &str)]| {
        cells.iter().fold(page, |page, (x, cell)| page.text(*x, y, cell))
    };
    let table =
        |header: &[(f64, &str)], body: &[(f64, &str)]| text(row(row(page(), 100.0, header), 112.0, body));
    // A count that reaches below the next header.
    let (header, body) = (
        [(50.0, "Item"), (210.0, "Count"), (270.0, "Per box")],
        [(50.0, "Ink"), (200.0, "100,0000 pcs."), (300.0, "1")],
    );
    assert_eq!(table(&header, &body), "| Item | Count | Per box |\n| Ink | 100,0000 pcs. | 1 |\n");
    // Headers with single spaces between them, and one that misses its value.
    let header = [(50.0, "Kind of tax Taxable_amount"), (260.0, "Rate"), (400.0, "Tax")];
    let body = [(50.0, "VAT"), (170.0, "286,52"), (290.0, "19"), (400.0, "54,44")];
    assert_eq!(
        table(&header, &body),
        "| Kind of tax | Taxable_amount | Rate | Tax |\n| VAT | 286,52 | 19 | 54,44 |\n"
    );
    // The header of an empty column, and one in the middle above short texts.
    let beside = |x: f64| table(&[(x, "Price"), (400.0, "Total")], &[(50.0, "Fibre"), (400.0, "29.99")]);
    assert_eq!(beside(181.0), "|  | Price | Total |\n| Fibre |  | 29.99 |\n");
    assert_eq!(beside(179.0), "| Price | Total |\n| Fibre | 29.99 |\n");
}

#[test]
fn a_header_after_a_paragraph_starts_another_table() {
    let header =
        |page: Page, y: f64| page.text(50.0, y, "Terms").text(200.0, y, "Due").text(300.0, y, "Part");
    let after = |lines: &[&str]| {
        text(header(crate::lines(header(page(), 88.0), 50.0, lines).text(400.0, 140.0, "Tax"), 140.0))
    };
    assert!(after(&["Paid", "By", "Card"]).starts_with("| Terms | Due | Part |\nPaid"));
}

/// An amount, or in one of three cases an empty cell.
fn amount() -> impl Strategy<Value = String> {
    prop_oneof![1 => Just(String::new()), 2 => "-?[1-9][0-9]{0,4},[0-9]{2}"]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Whatever the order of drawing, the alignment and the distance of rows, each cell is read where it stands.
    #[test]
    fn every_cell_is_read_in_its_place(
        rows in prop::collection::vec(("[A-Z][a-z]{2,7}( [a-z]{2,8}){0,2}", [amount(), amount(), amount()]), 2..30),
        (is_header_right, is_body_right) in any::<(bool, bool)>(),
        pitch in 11.0..24.0,
        order in Just(Vec::from_iter(0..200_usize)).prop_shuffle(),
    ) {
        let mut table = vec![["Date", "Text", "Debit", "Credit", "Balance"].map(String::from)];
        for (day, (label, [debit, credit, balance])) in (1..).zip(rows) {
            table.push([format!("{day:02}.03."), label, debit, credit, balance]);
        }
        let mut drawn = page();
        for (row, column) in order.iter().map(|index| (index / 5, index % 5)).filter(|(row, _)| *row < table.len()) {
            let (cell, y) = (&table[row][column], 60.0 + pitch * row as f64);
            let left = [40.0, 100.0, 290.0, 380.0, 470.0][column];
            let is_right = column >= 2 && is_body_right && (row > 0 || is_header_right);
            drawn = if is_right { drawn.text_to(left + 60.0, y, cell) } else { drawn.text(left, y, cell) };
        }
        let expected: String = table.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
        prop_assert_eq!(text(drawn), expected);
    }
}
