//! What a column holds: numbers, dates or text, however its cells spell them.
//!
//! `1.234` is a little over one or over a thousand, and `01/02/2024` is in January or February. No cell
//! is judged alone: the column's other cells decide, then the table's other columns. Where nothing
//! does, the column stays text and its description says why.

use rusqlite::types::Value;

use crate::numbers::general;

const CURRENCIES: [&str; 8] = ["€", "$", "£", "¥", "EUR", "USD", "GBP", "CHF"];

pub(super) struct Column {
    pub name: String,
    /// One for each row.
    pub values: Vec<Value>,
}

/// What [`convert`] made of a column.
pub(super) struct Kind {
    pub is_numeric: bool,
    /// For the model.
    pub description: String,
}

/// Turns the columns' texts into numbers and dates where they are such.
pub(super) fn convert(columns: &mut [Column]) -> Vec<Kind> {
    let marks: Vec<Option<char>> = columns.iter().map(decimal_mark).collect();
    let mut known = marks.iter().flatten();
    let shared = known.next().filter(|first| known.all(|mark| mark == *first)).copied();
    let convert = |(column, mark): (&mut Column, &Option<char>)| {
        column.as_dates().or_else(|| column.as_numbers(mark.or(shared))).unwrap_or_else(|| column.as_text(""))
    };
    columns.iter_mut().zip(&marks).map(convert).collect()
}

/// The decimal mark that more of the column's texts can only be read with.
fn decimal_mark(column: &Column) -> Option<char> {
    let only_with = |own: char, other: char| {
        column
            .texts()
            .filter(|text| {
                text.contains(['.', ',']) && number(text, own).is_some() && number(text, other).is_none()
            })
            .count()
    };
    match only_with('.', ',').cmp(&only_with(',', '.')) {
        std::cmp::Ordering::Greater => Some('.'),
        std::cmp::Ordering::Less => Some(','),
        std::cmp::Ordering::Equal => None,
    }
}

impl Column {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.values
            .iter()
            .filter_map(|value| if let Value::Text(text) = value { Some(text.as_str()) } else { None })
    }

    fn filled(&self) -> usize {
        self.values.iter().filter(|value| **value != Value::Null).count()
    }

    /// Replaces each text that `read` has a value for.
    fn replace(&mut self, read: impl Fn(&str) -> Option<Value>) {
        for value in &mut self.values {
            if let Value::Text(text) = value
                && let Some(new) = read(text)
            {
                *value = new;
            }
        }
    }

    fn as_text(&mut self, why: &str) -> Kind {
        for value in &mut self.values {
            if let Value::Real(number) = value {
                *value = Value::Text(general(*number));
            }
        }
        Kind { is_numeric: false, description: format!("text{why}") }
    }

    /// Makes it a column of numbers, if at least half of its cells are.
    fn as_numbers(&mut self, mark: Option<char>) -> Option<Kind> {
        let is_other = |text: &&str| number(text, mark.unwrap_or('.')).is_none();
        let (others, filled) = (self.texts().filter(is_other).count(), self.filled());
        if filled == 0 || others * 2 > filled || self.texts().any(is_code) {
            return None;
        }
        let unclear = self.texts().find(|text| mark.is_none() && number(text, '.') != number(text, ','));
        if let Some(text) = unclear {
            let why =
                format!(", as nothing tells whether {text} has decimals or thousands: use replace and CAST");
            return Some(self.as_text(&why));
        }
        let mut description = String::from("number");
        if mark == Some(',') && self.texts().any(|text| text.contains([',', '.'])) {
            description += ", read with a decimal comma";
        }
        let used: Vec<&str> =
            CURRENCIES.into_iter().filter(|sign| self.texts().any(|text| text.contains(sign))).collect();
        if used.len() > 1 {
            description += &format!(", in mixed currencies: {}", used.join(" "));
        }
        if let Some(example) = self.texts().find(is_other) {
            let example = &example[..example.floor_char_boundary(30)];
            description += &format!("; NULL in place of {others} texts such as \"{example}\"");
        }
        self.replace(|text| Some(number(text, mark.unwrap_or('.')).map_or(Value::Null, Value::Real)));
        Some(Kind { is_numeric: true, description })
    }

    /// Writes its dates as `2024-03-01`, if most of its cells are dates.
    fn as_dates(&mut self) -> Option<Kind> {
        let count = |day_first: bool| self.texts().filter(|text| date(text, day_first).is_some()).count();
        let (by_day, by_month) = (count(true), count(false));
        if by_day.max(by_month) * 2 <= self.filled() {
            return None;
        }
        let unclear = self.texts().find(|text| by_day == by_month && date(text, true) != date(text, false));
        if let Some(text) = unclear {
            let why = format!(", as nothing tells whether {text} starts with the day or the month");
            return Some(self.as_text(&why));
        }
        self.replace(|text| date(text, by_day >= by_month).map(Value::Text));
        self.as_text("");
        Some(Kind { is_numeric: false, description: "date as YYYY-MM-DD".into() })
    }
}

/// Digits that are no amount, and would not survive as one: a postcode such as `01067`, or a long account.
fn is_code(text: &str) -> bool {
    text.bytes().all(|digit| digit.is_ascii_digit())
        && (text.len() > 15 || (text.len() > 1 && text.starts_with('0')))
}

pub(super) fn is_amount(text: &str) -> bool {
    number(text, '.').or_else(|| number(text, ',')).is_some()
}

/// Whether a cell with this text is data, and so no heading.
pub(super) fn is_value(text: &str) -> bool {
    is_amount(text) || date(text, true).or_else(|| date(text, false)).is_some()
}

/// The number in `-1.234,50 €`, `(12.00)`, `12,00-` or `7 %`, if `mark` is its decimal mark.
fn number(text: &str, mark: char) -> Option<f64> {
    fn without_currency(text: &str) -> &str {
        let text = text.trim();
        CURRENCIES
            .iter()
            .find_map(|sign| text.strip_prefix(sign).or(text.strip_suffix(sign)))
            .unwrap_or(text)
            .trim()
    }
    let text = without_currency(text);
    let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let negative = bracketed.or(text.strip_prefix(['-', '−', '–'])).or(text.strip_suffix('-'));
    let text = without_currency(negative.or(text.strip_prefix('+')).unwrap_or(text));
    let (text, divisor) = text.strip_suffix('%').map_or((text, 1.0), |text| (text.trim_end(), 100.0));
    let (text, exponent) = text
        .split_once(['e', 'E'])
        .filter(|(digits, exponent)| digits.contains(mark) || exponent.starts_with(['+', '-']))
        .unwrap_or((text, "0"));
    let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
    let groups: Vec<&str> = whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let is_grouped = match groups[..] {
        [_] => true,
        // In India, all groups but the last have two digits.
        [first, ref middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                && middle.iter().all(|group| matches!(group.len(), 2 | 3))
        }
        [] => false,
    };
    let whole = groups.concat();
    if !is_grouped || !whole.bytes().chain(fraction.bytes()).all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let value: f64 = format!("{whole}.{fraction}e{exponent}").parse().ok()?;
    Some(if negative.is_some() { -value } else { value } / divisor)
}

/// `2024-03-01`, with any time that follows. With dots, the day always comes before the month.
fn date(text: &str, day_first: bool) -> Option<String> {
    let (day, time) = text.split_once([' ', 'T']).unwrap_or((text, ""));
    let separator = day.chars().find(|letter| matches!(letter, '.' | '/' | '-'))?;
    let [first, second, third] = day.split(separator).collect::<Vec<_>>()[..] else { return None };
    let (year, month, day) = match first.len() {
        4 => (first, second, third),
        _ if day_first || separator == '.' => (third, second, first),
        _ => (third, first, second),
    };
    let (month, day): (u8, u8) = (month.parse().ok()?, day.parse().ok()?);
    let year: u16 = match (year.len(), year.parse().ok()?) {
        (4, year) => year,
        // Excel's rule for two digits. A version such as 1.2.10 is no date.
        (2, year) if separator == '/' || (first.len(), second.len()) == (2, 2) => {
            year + if year < 30 { 2000 } else { 1900 }
        }
        _ => return None,
    };
    let is_date =
        (1..=12).contains(&month) && (1..=31).contains(&day) && (time.is_empty() || time.contains(':'));
    is_date.then(|| format!("{year:04}-{month:02}-{day:02} {time}").trim_end().to_owned())
}
