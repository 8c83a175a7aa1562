//! Tables keep their columns.

use proptest::prelude::*;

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
