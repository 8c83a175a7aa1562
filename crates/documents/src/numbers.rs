//! Numbers and dates as a spreadsheet shows them, in cells and in charts.

use ssfmt::ast::FormatPart;
use ssfmt::{FormatOptions, NumberFormat};

/// The format with this code; `None` is the general format.
pub(crate) fn format(code: &str) -> Option<NumberFormat> {
    NumberFormat::parse(code).ok().filter(|_| code != "@" && !code.eq_ignore_ascii_case("general"))
}

pub(crate) fn shown(number: f64, format: Option<&NumberFormat>, options: &FormatOptions) -> String {
    let formatted = format.and_then(|format| format.try_format(as_meant(number, format), options).ok());
    match formatted.filter(|text| !text.trim().is_empty()) {
        // The format may tell a loss by its colour alone.
        Some(text) if number < 0.0 && !text.contains(['-', '−', '(']) && has_digits_but_zero(&text) => {
            format!("-{text}")
        }
        Some(text) => text,
        None => general(number),
    }
}

fn has_digits_but_zero(text: &str) -> bool {
    text.contains(|letter| matches!(letter, '1'..='9'))
}

/// Binary fractions fall just short: 1.005 must still round up, and a hair before midnight is the next day.
fn as_meant(number: f64, format: &NumberFormat) -> f64 {
    const SECONDS_A_DAY: f64 = 86_400.0;
    let shows_fractions =
        format.sections().iter().any(|part| part.metadata.max_subsecond_precision.is_some());
    if format.is_date_format() && !shows_fractions {
        return (number * SECONDS_A_DAY).round() / SECONDS_A_DAY;
    }
    // The library cuts a whole number off where a format counts in thousands.
    let is_scaled = format.sections().iter().any(|section| {
        let mut tail = section.parts.iter().rev().take_while(|part| !matches!(part, FormatPart::Digit(_)));
        tail.any(|part| matches!(part, FormatPart::ThousandsSeparator))
    });
    if number.fract() == 0.0 && !is_scaled { number } else { number * (1.0 + f64::EPSILON) }
}

/// The 15 digits that Excel keeps of a number, whatever the width of its column.
fn general(number: f64) -> String {
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    if rounded == 0.0 || (1e-9..1e21).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:E}")
    }
}

#[test]
fn numbers_round_as_they_do_in_a_spreadsheet() {
    let shown = |number, code| shown(number, format(code).as_ref(), &FormatOptions::default());
    assert_eq!([1.005, -2.675, 1.004].map(|number| shown(number, "0.00")), ["1.01", "-2.68", "1.00"]);
    assert_eq!(shown(45_657.999_999_9, "yyyy-mm-dd hh:mm:ss"), "2025-01-01 00:00:00");
    assert_eq!([shown(1999.0, "#,##0,"), shown(1_999_999.0, "0,,\"M\"")], ["2", "2M"]);
    assert_eq!(
        [shown(99_999_999_999_999.0, "0"), shown(1e13, "0.00")],
        ["99999999999999", "10000000000000.00"]
    );
}

#[test]
fn no_format_hides_a_number_or_its_sign() {
    let shown = |number, code| shown(number, format(code).as_ref(), &FormatOptions::default());
    assert_eq!([shown(-1234.1, "0.00;[Red]0.00"), shown(-5.0, "0;(0)")], ["-1234.10", "(5)"]);
    assert_eq!(shown(-0.25, "[h]:mm"), "-0.25");
}
