//! The files that an answer names, each with the page, line or cell that stands beside its name.

use std::sync::LazyLock;

use protocol::preview::{FilePlace, NamedFile};
use regex::{Captures, Regex};

/// How many names in one text are looked up.
const MOST_NAMES: usize = 200;
/// How many words a name may have, and how many bytes.
const MOST_WORDS: usize = 10;
const LONGEST: usize = 255;
/// What may stand right before a name, besides white space.
const OPENERS: &str = "([\"'„“‚‘«»@:,;";
/// The words for a page or a slide, and for a line, with their number.
const COUNTED: &str =
    r"(?:(?<page>pages?|pp?\.|slides?|seiten?|s\.|folien?)|lines?|zeilen?|z\.)[\s=]*(?<number>\d{1,7})\b";
/// What may stand between a name and its place.
const BETWEEN: &str = r#"^["'“”‘’«»]?[ ,:;#(\[–—-]*(?:(?:on|at|in|auf|ab|im)\s+)?"#;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are fixed")
}

/// The names in `text` that `locate` knows. It is given the ways to read one name, the longest first, as a name may
/// have spaces. It returns the one that is a file, and that file's path.
pub fn named_files<'t>(
    text: &'t str,
    mut locate: impl FnMut(&[&'t str]) -> Option<(&'t str, String)>,
) -> Vec<NamedFile> {
    static EXTENSION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"[\w)\]](?:\.[0-9]*[A-Za-z][A-Za-z0-9]*)+\b"));
    let (mut named, mut done, mut units) = (Vec::new(), 0, 0);
    for extension in EXTENSION.find_iter(text).take(MOST_NAMES) {
        let end = extension.end();
        let Some((name, path)) = locate(&readings(&text[done..end])) else { continue };
        let before = &text[done..end - name.len()];
        let start = units + before.encode_utf16().count();
        let place = place_after(&text[end..]).or_else(|| place_before(before));
        named.push(NamedFile { start: start as u32, name: name.into(), path, place });
        (done, units) = (end, start + name.encode_utf16().count());
    }
    named
}

/// The ends of `text` that could be a name, the longest first.
fn readings(text: &str) -> Vec<&str> {
    let line = text.rsplit('\n').next().unwrap_or(text);
    let is_edge = |character: char| character.is_whitespace() || OPENERS.contains(character);
    let after_edges =
        line.char_indices().rev().filter(|(_, one)| is_edge(*one)).map(|(at, one)| at + one.len_utf8());
    let ends = after_edges.chain([0]).map(|start| &line[start..]).take_while(|name| name.len() <= LONGEST);
    let mut readings =
        Vec::from_iter(ends.filter(|name| !name.starts_with(char::is_whitespace)).take(MOST_WORDS));
    readings.reverse();
    readings
}

fn place_after(text: &str) -> Option<FilePlace> {
    static COUNT: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?i){BETWEEN}{COUNTED}")));
    static LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?::|#L)(?<number>\d{1,7})\b"));
    static CELL: LazyLock<Regex> = LazyLock::new(|| {
        let quoted = r#"["'„“‚‘]?(?<sheet>[^\n,!"'„“”‚‘’]{1,31}?)["'“”‘’]?"#;
        let sheet =
            format!(r"(?:(?i:sheet|blatt|tabellenblatt)\s+)?{quoted}(?:!|,\s*(?i:cells?|zellen?)\s+)");
        pattern(&format!(
            r"{BETWEEN}(?:(?i:cells?|zellen?)\s+)?(?:{sheet})?\$?(?<column>[A-Z]{{1,3}})\$?(?<row>\d{{1,7}})\b"
        ))
    });
    if let Some(found) = LINE.captures(text).or_else(|| COUNT.captures(text)) {
        return counted(&found);
    }
    let found = CELL.captures(text)?;
    let column = found["column"].bytes().fold(0, |column, letter| column * 26 + u32::from(letter - b'@')) - 1;
    let sheet = found.name("sheet").map(|name| name.as_str().to_owned());
    Some(FilePlace::Cell { sheet, row: found["row"].parse::<u32>().ok()?.checked_sub(1)?, column })
}

fn place_before(text: &str) -> Option<FilePlace> {
    static COUNT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(
            r#"(?i)\b{COUNTED}\s+(?:of|in|von|aus|der|des)\s+(?:(?:the|der)\s+)?(?:(?:file|datei)\s+)?["'„“‚‘]?$"#
        ))
    });
    counted(&COUNT.captures(text)?)
}

fn counted(found: &Captures) -> Option<FilePlace> {
    let number = found["number"].parse().ok()?;
    Some(if found.name("page").is_some() {
        FilePlace::Page { page: number }
    } else {
        FilePlace::Line { line: number }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(text: &str) -> Vec<NamedFile> {
        let files = ["Offer May (2).pdf", "a.pdf", "src/main.rs", "costs.xlsx"];
        named_files(text, |names| {
            names.iter().find(|name| files.contains(name)).map(|name| (*name, name.to_string()))
        })
    }

    #[test]
    fn a_name_is_found_with_its_spaces_and_only_whole() {
        let found = named("🌍 See Offer May (2).pdf and data.pdf, e.g. (a.pdf).");
        let found = Vec::from_iter(found.iter().map(|file| (file.start, file.name.as_str())));
        assert_eq!(found, [(7, "Offer May (2).pdf"), (45, "a.pdf")]);
    }

    #[test]
    fn the_place_is_read_as_people_write_it() {
        let cell =
            |sheet: Option<&str>| Some(FilePlace::Cell { sheet: sheet.map(Into::into), row: 6, column: 1 });
        let (page, line) = (Some(FilePlace::Page { page: 3 }), Some(FilePlace::Line { line: 42 }));
        for (text, place) in [
            ("a.pdf, page 3", &page),
            ("„a.pdf“ (S. 3)", &page),
            ("a.pdf auf Seite 3", &page),
            ("a.pdf#page=3", &page),
            ("On page 3 of a.pdf", &page),
            ("src/main.rs:42:7", &line),
            ("src/main.rs#L42", &line),
            ("src/main.rs, lines 42-50", &line),
            ("costs.xlsx, cell B7", &cell(None)),
            ("costs.xlsx (Q3!B7)", &cell(Some("Q3"))),
            ("costs.xlsx, 'May 2025'!$B$7", &cell(Some("May 2025"))),
            ("costs.xlsx, Blatt „Mai“, Zelle B7", &cell(Some("Mai"))),
            ("a.pdf has 3 pages", &None),
        ] {
            assert_eq!(&named(text)[0].place, place, "{text}");
        }
    }
}
