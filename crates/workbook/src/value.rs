//! What a cell holds, and how texts and dates are stored.

use std::fmt::{self, Write};
use std::sync::Arc;

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time, date};

const SECONDS_A_DAY: f64 = 86_400.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Empty,
    Number(f64),
    Text(Arc<str>),
    Bool(bool),
    /// Such as `#DIV/0!`.
    Error(Arc<str>),
}

impl Value {
    /// Whether the two are equal but for the last digits, in which programs differ.
    pub fn is_close_to(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => (a - b).abs() <= 1e-12 * a.abs().max(b.abs()),
            _ => self == other,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            // Excel shows 15 digits.
            Self::Number(number) => match format!("{number:.14e}").parse::<f64>().unwrap_or(*number) {
                number if number == 0.0 || (1e-9..1e21).contains(&number.abs()) => {
                    write!(out, "{}", number + 0.0)
                }
                number => write!(out, "{number:E}"),
            },
            Self::Text(text) | Self::Error(text) => out.write_str(text),
            Self::Bool(truth) => out.write_str(if *truth { "TRUE" } else { "FALSE" }),
        }
    }
}

/// The day from which a workbook counts its dates.
#[derive(Clone, Copy, PartialEq)]
pub enum Epoch {
    Year1900,
    Year1904,
}

impl Epoch {
    fn start(self) -> DateTime {
        match self {
            Self::Year1900 => date(1899, 12, 30).into(),
            Self::Year1904 => date(1904, 1, 1).into(),
        }
    }

    /// Excel takes 1900 for a leap year, so this is the first number on which all programs agree.
    fn first_number(self) -> f64 {
        if self == Self::Year1900 { 61.0 } else { 0.0 }
    }

    /// The number for a date, a time of day, or both, written as in ISO 8601.
    pub fn number(self, text: &str) -> Option<f64> {
        let text = text.trim_end_matches('Z');
        let Ok(moment) = text.parse::<DateTime>() else {
            let time: Time = text.parse().ok().filter(|_| text.contains(':'))?;
            return Some(time.duration_since(Time::midnight()).as_secs_f64() / SECONDS_A_DAY);
        };
        Some(moment.duration_since(self.start()).as_secs_f64() / SECONDS_A_DAY)
            .filter(|days| *days >= self.first_number())
    }

    pub fn text(self, number: f64) -> Option<String> {
        let since = SignedDuration::try_from_secs_f64((number * SECONDS_A_DAY).round()).ok()?;
        let moment = self.start().checked_add(since).ok()?;
        if (0.0..1.0).contains(&number) {
            return Some(moment.time().to_string());
        }
        let text = if moment.time() == Time::midnight() {
            moment.date().to_string()
        } else {
            format!("{} {}", moment.date(), moment.time())
        };
        (number >= self.first_number()).then_some(text)
    }
}

/// The character that a leading `_x000D_` stands for.
fn escaped_character(text: &str) -> Option<char> {
    let digits = text.strip_prefix("_x")?.get(..5)?.strip_suffix('_')?;
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}

/// A text as the workbook stores it, with what XML cannot hold written as `_x000D_`.
pub fn encode_text(text: &str) -> String {
    let mut encoded = String::with_capacity(text.len());
    for (place, letter) in text.char_indices() {
        let is_control = matches!(letter, '\0'..'\t' | '\x0b'..'\x20' | '\u{fffe}' | '\u{ffff}');
        if is_control || escaped_character(&text[place..]).is_some() {
            let _ = write!(encoded, "_x{:04X}_", u32::from(letter));
        } else {
            encoded.push(letter);
        }
    }
    encoded
}

pub fn decode_text(mut text: &str) -> String {
    let mut decoded = String::with_capacity(text.len());
    while let Some(place) = text.find("_x") {
        let letter = escaped_character(&text[place..]);
        decoded.push_str(&text[..place]);
        decoded.push(letter.unwrap_or('_'));
        text = &text[place + if letter.is_some() { 7 } else { 1 }..];
    }
    decoded + text
}
