//! Passwords and PINs that people have written down: after a label, or in a column under one.
//!
//! A password has no format, so its label has to find it. But code, forms and manuals are full of the same
//! words, and false alarms teach people to click. So the value must stand alone and look like something that
//! a person chose: `Passwort: Sommer26!` counts, and `password: String,` or `Password: ********` does not.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;
use std::sync::LazyLock;

use regex_automata::MatchKind;
use regex_automata::util::prefilter::Prefilter;

/// Every label contains one of these.
const PARTS_OF_LABELS: [&str; 13] = [
    "asswor",
    "ASSWOR",
    "ennwort",
    "ENNWORT",
    "assphrase",
    "asscode",
    "eheimzahl",
    "PIN",
    "Pin",
    "PUK",
    "PW:",
    "Pw:",
    "pw:",
];
/// German puts other words in front of these: `Masterpasswort`.
const GERMAN_LABELS: [&str; 2] = ["passwort", "kennwort"];
const LABELS: [&str; 5] = ["password", "passwords", "passphrase", "passcode", "pw"];
const PIN_LABELS: [&str; 3] = ["pin", "puk", "geheimzahl"];
/// What stands beside a password in a list.
const ACCOUNT_LABELS: [&str; 16] = [
    "user", "nutzer", "login", "mail", "account", "konto", "url", "site", "seite", "dienst", "service",
    "portal", "anbieter", "karte", "card", "bank",
];
/// What examples, forms and type annotations have in the place of a password.
const NO_PASSWORDS: [&str; 26] = [
    "passw",
    "kennwort",
    "secret",
    "example",
    "beispiel",
    "changeme",
    "xxx",
    "***",
    "...",
    "string",
    "array",
    "hash",
    "required",
    "optional",
    "erforderlich",
    "vergessen",
    "unknown",
    "unbekannt",
    "hidden",
    "redacted",
    "123456",
    "abc123",
    "test",
    "sha256",
    "base64",
    "bcrypt",
];

/// A longer line is no entry of a list.
const LONGEST_LINE: usize = 1000;
/// A table must show a password within this many rows.
const ROWS_JUDGED: usize = 20;

static FINDER: LazyLock<Prefilter> =
    LazyLock::new(|| Prefilter::new(MatchKind::LeftmostFirst, &PARTS_OF_LABELS).expect("they are constants"));

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Password,
    Pin,
}

/// How much a value looks like a password.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likeness {
    Unlike,
    /// A word, which needs an account beside it to count.
    Possible,
    Likely,
}

/// The spans of passwords in a text, in order.
pub(crate) fn find(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (mut next, mut found) = (0, VecDeque::new());
    std::iter::from_fn(move || {
        while found.is_empty() {
            let hit = FINDER.find(text, (next..text.len()).into())?;
            let word = word_around(text, hit.start);
            next = word.end.max(hit.end);
            let Some(label) = label(&text[word.clone()]) else { continue };
            let Some(line) = line_around(text, word.start) else { continue };
            found.extend(column_under(text, &line, &word, label));
            if found.is_empty() {
                found.extend(value_after(text, &line, &word, label));
            }
            next = found.back().map_or(next, |last: &Range<usize>| last.end);
        }
        found.pop_front()
    })
}

fn word_around(text: &[u8], at: usize) -> Range<usize> {
    let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let before = text[..at].iter().rev().take(40).take_while(in_word).count();
    at - before..at + text[at..].iter().take(40).take_while(in_word).count()
}

/// The line without its end, unless it is too long.
fn line_around(text: &[u8], at: usize) -> Option<Range<usize>> {
    let in_line = |byte: &&u8| !matches!(byte, b'\n' | b'\r');
    let before = text[..at].iter().rev().take(LONGEST_LINE).take_while(in_line).count();
    let after = text[at..].iter().take(LONGEST_LINE).take_while(in_line).count();
    (before + after < LONGEST_LINE).then_some(at - before..at + after)
}

fn lower(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).to_lowercase()
}

fn label(word: &[u8]) -> Option<Label> {
    let word = lower(word);
    // Bitwarden's export calls its column `login_password`.
    let word = word.strip_prefix("login_").unwrap_or(&word);
    if PIN_LABELS.contains(&word) {
        return Some(Label::Pin);
    }
    let is_german = !word.contains('_') && GERMAN_LABELS.iter().any(|label| word.ends_with(label));
    (is_german || LABELS.contains(&word)).then_some(Label::Password)
}

fn names_account(text: &[u8]) -> bool {
    let text = lower(text);
    ACCOUNT_LABELS.iter().any(|label| text.contains(label))
}

fn likeness(value: &[u8], label: Label) -> Likeness {
    let text = lower(value);
    let has_digit = value.iter().any(u8::is_ascii_digit);
    if value.iter().all(u8::is_ascii_digit) && (label == Label::Pin || value.len() > 5) {
        let is_example = "1234567890".starts_with(&text) || value.iter().all(|digit| *digit == value[0]);
        return if (4..=12).contains(&value.len()) && !is_example {
            Likeness::Likely
        } else {
            Likeness::Unlike
        };
    }
    let is_code = text.contains(|letter: char| "()[]{}<>\"'`\\".contains(letter) || letter.is_whitespace())
        || text.starts_with(['$', '%', '*', '&', '/', '-', '.', '~', '!', '=', ':'])
        || text.contains("::")
        || text.contains("://");
    if label == Label::Pin
        || is_code
        || !(6..=128).contains(&value.len())
        || !text.contains(char::is_alphabetic)
        || NO_PASSWORDS.iter().any(|word| text.contains(word))
    {
        return Likeness::Unlike;
    }
    let has_sign = text.contains(['!', '#', '$', '%', '&', '*', '+', '@', '§']);
    if has_digit || has_sign {
        Likeness::Likely
    } else if text.contains(['.', '_', '/', ':', '?']) {
        Likeness::Unlike
    } else {
        Likeness::Possible
    }
}

/// The value in `Password: VALUE`, `Passwort für WLAN: VALUE`, `| PIN | VALUE |` or `the password is VALUE`.
fn value_after(text: &[u8], line: &Range<usize>, word: &Range<usize>, label: Label) -> Option<Range<usize>> {
    let skip = |from: usize, bytes: &[u8]| {
        from + text[from..line.end].iter().take_while(|byte| bytes.contains(byte)).count()
    };
    let is_lower_case = text[word.start].is_ascii_lowercase();
    // Markdown may set the label in bold.
    let mut at = skip(word.end, b" *");
    let rest = &text[at..line.end];
    let starts =
        |words: &[&str]| words.iter().find(|word| rest.starts_with(word.as_bytes())).map(|word| word.len());
    let verb = starts(&["is ", "ist ", "lautet ", "is: ", "ist: ", "lautet: "]);
    if let Some(length) = verb.or(starts(&[":**", ":", "|", "\t", ";"])) {
        at += length;
    } else if !is_lower_case && rest.starts_with(b"=") && lower(&text[word.clone()]).ends_with("wort") {
        at += 1;
    } else if !is_lower_case {
        // What the password is for may come first.
        let colon = rest.iter().take(30).position(|byte| *byte == b':')?;
        let is_words =
            rest[..colon].iter().all(|byte| !byte.is_ascii_punctuation() || b"-().".contains(byte));
        let is_known = starts(&["for ", "für ", "(", "-Code", "code", "WLAN", "Wi"]).is_some();
        (is_words && is_known).then_some(())?;
        at += colon + 1;
    } else {
        return None;
    }
    let start = skip(at, b" \t|");
    let mut end = start + text[start..line.end].iter().take_while(|byte| !b" \t|;".contains(byte)).count();
    let after = &text[skip(end, b" ")..line.end];
    if text[start..end].ends_with(b",") {
        // A field in code ends its line with a comma.
        (!after.is_empty() && !is_lower_case).then_some(())?;
        end -= 1;
    } else if text[start..end].ends_with(b".") {
        end -= 1;
    }
    let is_in_code = after == b";"
        || is_lower_case && after.starts_with(b";")
        || after.starts_with(b"=")
        || after.starts_with(b"}");
    let stands_alone = after.first().is_none_or(|byte| b"\t|;(".contains(byte));
    let counts = match likeness(&text[start..end], label) {
        Likeness::Likely => !is_lower_case || stands_alone || verb.is_some(),
        Likeness::Possible => {
            let is_labelled = verb.is_none() && text[word.end..start].contains(&b':');
            let before = &text[word.start.saturating_sub(120)..word.start];
            let mut labels = before.split_inclusive(|byte| *byte == b':').filter(|part| part.ends_with(b":"));
            let is_account = |part: &[u8]| names_account(&part[part.len().saturating_sub(16)..]);
            is_labelled && !is_lower_case && after.is_empty() && labels.any(is_account)
        }
        Likeness::Unlike => false,
    };
    (counts && !is_in_code).then_some(start..end)
}

/// The cells of a line, without the spaces and quotes around them.
fn cells(text: &[u8], line: &Range<usize>, separator: u8) -> Vec<Range<usize>> {
    let (mut cells, mut start, mut is_quoted) = (Vec::new(), line.start, false);
    for at in line.start..=line.end {
        if at == line.end || text[at] == separator && !is_quoted {
            let is_padding = |byte: &&u8| b" \"*".contains(byte);
            let from = start + text[start..at].iter().take_while(is_padding).count();
            cells.push(from..at - text[from..at].iter().rev().take_while(is_padding).count());
            start = at + 1;
        } else if text[at] == b'"' && separator != b'|' {
            is_quoted = !is_quoted;
        }
    }
    cells
}

/// The passwords in a table, if `line` is its header and `word` the name of a column.
fn column_under(text: &[u8], line: &Range<usize>, word: &Range<usize>, label: Label) -> Vec<Range<usize>> {
    let header = &text[line.clone()];
    let Some(separator) = b"|\t;,".iter().copied().find(|separator| header.contains(separator)) else {
        return Vec::new();
    };
    let names = cells(text, line, separator);
    let column = names.iter().position(|cell| cell.end == word.end && cell.len() < word.len() + 16);
    let is_code =
        header.iter().any(|byte| b"={}'[".contains(byte)) || separator == b',' && header.ends_with(b",");
    let is_call =
        |cell: &Range<usize>| text[cell.clone()].contains(&b'(') != text[cell.clone()].contains(&b')');
    let Some(column) = column.filter(|_| !is_code && !names.iter().any(is_call)) else { return Vec::new() };
    // `| Password | Sommer26 |` is a label with its value.
    if names.get(column + 1).is_some_and(|cell| likeness(&text[cell.clone()], label) == Likeness::Likely) {
        return Vec::new();
    }
    let has_account = names.iter().any(|cell| cell.end != word.end && names_account(&text[cell.clone()]));
    if !has_account && (label == Label::Pin || separator == b',') && !text[word.clone()].starts_with(b"PIN") {
        return Vec::new();
    }

    let (mut values, mut words, mut is_proven, mut end) = (Vec::new(), HashSet::new(), false, line.end);
    for number in 0.. {
        let start = end + text[end..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let row =
            line_around(text, start).filter(|row| start > end && text[row.clone()].contains(&separator));
        let Some(row) = row.filter(|_| is_proven || number < ROWS_JUDGED) else { break };
        end = row.end;
        let Some(cell) = cells(text, &row, separator).into_iter().nth(column) else { continue };
        let value = &text[cell.clone()];
        match likeness(value, label) {
            Likeness::Likely => is_proven = true,
            Likeness::Possible => is_proven |= has_account && words.insert(value) && words.len() > 1,
            Likeness::Unlike => {}
        }
        if value.iter().any(|byte| !b"-:".contains(byte)) {
            values.push(cell);
        }
    }
    if is_proven { values } else { Vec::new() }
}
