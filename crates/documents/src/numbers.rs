//! Numbers and dates as a spreadsheet shows them, in cells and in charts.

use ssfmt::ast::{FormatPart, Section};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

const SECONDS_A_DAY: f64 = 86_400.0;
/// The library is wrong from here on: it shows 1.99999999999 as 1.10000000000.
const MOST_DECIMALS: usize = 10;

/// A number format. The default is the general one.
#[derive(Default)]
pub struct Format {
    code: Option<NumberFormat>,
    options: FormatOptions,
}

impl Format {
    pub fn new(code: &str, from_1904: bool) -> Self {
        let date_system = if from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        Self {
            code: NumberFormat::parse(code)
                .ok()
                .filter(|_| code != "@" && !code.eq_ignore_ascii_case("general")),
            options: FormatOptions { date_system, ..FormatOptions::default() },
        }
    }

    /// The format with this number in a workbook, which `stated` its code unless it is built in.
    pub fn numbered(id: u32, stated: Option<&str>, from_1904: bool) -> Self {
        // These follow the region of the computer that shows them, so spell them out unambiguously.
        let code = match (id, stated) {
            (14, _) | (27..=31 | 36 | 50..=58, None) => "yyyy-mm-dd",
            (22, _) => "yyyy-mm-dd hh:mm",
            (_, Some(code)) => code,
            (5 | 6 | 41 | 42, _) => "#,##0",
            (7 | 8 | 43 | 44, _) => "#,##0.00",
            (32..=35, _) => "h:mm:ss",
            (47, _) => "mm:ss.0",
            _ => ssfmt::format_code_from_id(id).unwrap_or("General"),
        };
        Self::new(code, from_1904)
    }

    pub fn is_general(&self) -> bool {
        self.code.is_none()
    }

    pub fn show(&self, number: f64) -> String {
        let Some(code) = &self.code else { return general(number) };
        let formatted = if code.sections().iter().any(|section| decimals(section) > MOST_DECIMALS) {
            with_many_decimals(number, code, &self.options)
        } else {
            code.try_format(as_meant(number, code), &self.options).ok()
        };
        match formatted.filter(|text| !text.trim().is_empty()) {
            Some(text) if number < 0.0 && hides_sign(code, &text) => format!("-{}", text.trim_start()),
            Some(text) => text,
            None => general(number),
        }
    }

    /// A date or a time of day as ISO 8601 has it; `None` if this is the format of another number.
    pub fn iso(&self, number: f64) -> Option<String> {
        let code = self.code.as_ref().filter(|code| code.is_date_format())?;
        let is_duration = code.sections()[0].parts.iter().any(|part| matches!(part, FormatPart::Elapsed(_)));
        let number = (number * SECONDS_A_DAY).round() / SECONDS_A_DAY;
        let iso = match number {
            _ if is_duration => return None,
            ..1.0 => "hh:mm:ss",
            _ if number.fract() == 0.0 => "yyyy-mm-dd",
            _ => "yyyy-mm-dd hh:mm:ss",
        };
        ssfmt::format(number, iso, &self.options).ok()
    }
}

/// Whether nothing but its colour tells `text`, a negative number, from a positive one. Words can tell
/// it too, as in `0.00 "debit";0.00 "credit"`.
fn hides_sign(code: &NumberFormat, text: &str) -> bool {
    let words = |section: &Section| -> String {
        let literals = section.parts.iter().filter_map(|part| match part {
            FormatPart::Literal(text) | FormatPart::EscapedLiteral(text) => Some(text.trim()),
            _ => None,
        });
        literals.collect()
    };
    let has_own_words = match code.sections() {
        [positive, negative, ..] if positive.condition.is_none() => {
            !words(negative).is_empty() && words(negative) != words(positive)
        }
        _ => false,
    };
    !has_own_words && !text.contains(['-', '−', '(']) && text.contains(|letter| matches!(letter, '1'..='9'))
}

fn decimals(section: &Section) -> usize {
    let after_point =
        section.parts.iter().skip_while(|part| !matches!(part, FormatPart::DecimalPoint)).skip(1);
    after_point.take_while(|part| matches!(part, FormatPart::Digit(_))).count()
}

/// The library lays out the whole part with the signs around it, and the decimals are put in here.
fn with_many_decimals(number: f64, code: &NumberFormat, options: &FormatOptions) -> Option<String> {
    let section = code.sections().first()?;
    let scales = |part: &FormatPart| matches!(part, FormatPart::Percent | FormatPart::Scientific { .. });
    if section.parts.iter().any(scales) {
        return None;
    }
    let places = decimals(section);
    let significant = (14 - number.abs().log10().floor().clamp(-400.0, 14.0) as isize) as usize;
    let digits = format!("{:.*}", places.min(significant), number.abs());
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let laid_out = code.try_format((whole.parse::<f64>().ok()? + 0.5).copysign(number), options).ok()?;
    let (before, after) = laid_out.rsplit_once(".5")?;
    let rest = after.trim_start_matches('0');
    Some(format!("{before}.{fraction:0<width$}{rest}", width = after.len() - rest.len() + 1))
}

/// Binary fractions fall just short: 1.005 must still round up, and a hair before midnight is the next day.
fn as_meant(number: f64, format: &NumberFormat) -> f64 {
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
pub(crate) fn general(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return (number as i64).to_string();
    }
    // Most numbers were typed in, and have too few digits to be rounded.
    if (1e-9..1e15).contains(&number.abs())
        && let text = number.to_string()
        && text.len() <= 15
    {
        return text;
    }
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    if (1e-9..1e21).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:E}") }
}

#[cfg(test)]
mod tests {
    fn shown(number: f64, code: &str) -> String {
        super::Format::new(code, false).show(number)
    }

    #[test]
    fn numbers_round_as_they_do_in_a_spreadsheet() {
        assert_eq!([1.005, -2.675, 1.004].map(|number| shown(number, "0.00")), ["1.01", "-2.68", "1.00"]);
        assert_eq!(shown(45_657.999_999_9, "yyyy-mm-dd hh:mm:ss"), "2025-01-01 00:00:00");
        assert_eq!([shown(1999.0, "#,##0,"), shown(1_999_999.0, "0,,\"M\"")], ["2", "2M"]);
        assert_eq!(
            [shown(99_999_999_999_999.0, "0"), shown(1e13, "0.00")],
            ["99999999999999", "10000000000000.00"]
        );
    }

    #[test]
    fn the_general_format_has_15_digits() {
        let numbers =
            [0.1 + 0.2, 1.234_567_890_123_4, 1.234_567_890_123_45, 1.234_567_890_123_456, 1e-9, -9e-10];
        let texts =
            ["0.3", "1.2345678901234", "1.23456789012345", "1.23456789012346", "0.000000001", "-9E-10"];
        assert_eq!(numbers.map(super::general), texts);
    }

    #[test]
    fn any_number_of_decimals_is_right() {
        for places in 1..=14 {
            let code = format!("0.{}", "0".repeat(places));
            for number in [1.999_999_999_998_46, -0.123_456_789_012_34, 0.0, 7.0] {
                assert_eq!(shown(number, &code), format!("{number:.places$}"));
            }
        }
        assert_eq!(shown(1.999_999_999_998_46, "0.000000000000000"), "1.999999999998460");
        assert_eq!(shown(1234.1, "#,##0.000000000000000 \"m\""), "1,234.100000000000000 m");
    }

    #[test]
    fn no_format_hides_a_number_or_its_sign() {
        assert_eq!([shown(-1234.1, "0.00;[Red]0.00"), shown(-5.0, "0;(0)")], ["-1234.10", "(5)"]);
        assert_eq!([shown(-0.25, "[h]:mm"), shown(-5.0, "0 \"€\";[Red]0 \"€\"")], ["-0.25", "-5 €"]);
        assert_eq!(shown(-50.0, "0.00 \"Soll\";0.00 \"Haben\""), "50.00 Haben");
    }
}
