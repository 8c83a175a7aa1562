//! A document's running text as blocks. Only the signs of the notation make structure, so all else stays text.

use catalogue::t;
use documents::screen::notation;
use protocol::preview::{Block, BlockKind, Look, Run};

/// The blocks of a text in the notation for screens.
pub(crate) fn of_notation(text: &str) -> Vec<Block> {
    // A stretch may go on past the end of its line.
    let mut looks = Vec::new();
    text.trim().lines().map(|line| block(line, &mut looks)).collect()
}

/// The blocks of a PDF's pages, whose tables have rows such as `| a | b |`.
pub(crate) fn of_pages(pages: &[String]) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (page, text) in (1..).zip(pages) {
        blocks.push(Block { kind: BlockKind::Page { page }, cells: Vec::new(), changed: false });
        for line in text.trim_end().lines().filter(|line| !line.starts_with("| --- |")) {
            let (kind, cells) = match line.strip_prefix('|').and_then(|row| row.strip_suffix(" |")) {
                Some(row) => (
                    BlockKind::Row,
                    row.split(" |").map(|cell| plain(&cell.trim().replace("\\|", "|"))).collect(),
                ),
                None => (BlockKind::Paragraph, vec![plain(line)]),
            };
            blocks.push(Block { kind, cells, changed: false });
        }
    }
    blocks
}

/// A text without any look.
pub(crate) fn plain(text: &str) -> Vec<Run> {
    let mut runs = Vec::new();
    push(&mut runs, text, &[]);
    runs
}

/// Adds text to the last run if that looks the same.
pub(crate) fn push(runs: &mut Vec<Run>, text: &str, looks: &[Look]) {
    match runs.last_mut() {
        _ if text.is_empty() => {}
        Some(last) if last.looks == looks => last.text.push_str(text),
        _ => runs.push(Run { text: text.into(), looks: looks.to_vec() }),
    }
}

pub(crate) fn text_of(runs: &[Run]) -> String {
    runs.iter().map(|run| run.text.as_str()).collect()
}

fn block(line: &str, looks: &mut Vec<Look>) -> Block {
    // A quotation or a list may stand around a table or a heading.
    let bare = line.trim_start_matches(['>', ' ']);
    let mut characters = bare.chars();
    let (sign, rest) = (characters.next(), characters.as_str());
    let (kind, cells) = match sign {
        Some(notation::CELL) => {
            (BlockKind::Row, rest.split(notation::CELL).map(|cell| runs(cell, looks)).collect())
        }
        Some(notation::HEADING) => {
            let level = characters.next().and_then(|digit| digit.to_digit(10)).unwrap_or(1) as u8;
            (BlockKind::Heading { level }, vec![runs(characters.as_str(), looks)])
        }
        Some(notation::SLIDE) if let Ok(page) = rest.parse() => (BlockKind::Page { page }, Vec::new()),
        Some(notation::FIELD) if let Some((name, value)) = rest.split_once(notation::FIELD) => {
            (BlockKind::Field, vec![plain(&word(name).unwrap_or_else(|| name.into())), plain(value)])
        }
        Some(notation::MEMBER) if let Some((size, name)) = rest.split_once(notation::MEMBER) => {
            (BlockKind::Member { size: size.parse::<u64>().unwrap_or(0) as f64 }, vec![plain(name)])
        }
        _ => (BlockKind::Paragraph, vec![runs(line, looks)]),
    };
    Block { kind, cells, changed: false }
}

/// The runs of `text`, which begins with these `looks`.
pub(crate) fn runs(text: &str, looks: &mut Vec<Look>) -> Vec<Run> {
    let (mut runs, mut characters) = (Vec::new(), text.chars());
    while let Some(character) = characters.next() {
        match character {
            notation::OPEN => match characters.next() {
                Some(notation::LABEL) => {
                    let english =
                        String::from_iter(characters.by_ref().take_while(|next| *next != notation::CLOSE));
                    push(&mut runs, &label(&english), &[Look::Label]);
                }
                Some(notation::INSERTED) => looks.push(Look::Inserted),
                Some(notation::DELETED) => looks.push(Look::Deleted),
                Some(notation::STRUCK) => looks.push(Look::Struck),
                Some(notation::RAISED) => looks.push(Look::Raised),
                Some(notation::LOWERED) => looks.push(Look::Lowered),
                _ => looks.push(Look::Hidden),
            },
            notation::CLOSE => drop(looks.pop()),
            notation::HEADING => drop(characters.next()),
            notation::BREAK => push(&mut runs, "\n", looks),
            notation::CELL | notation::FIELD | notation::MEMBER | notation::SLIDE => {
                push(&mut runs, " ", looks)
            }
            other => push(&mut runs, other.encode_utf8(&mut [0; 4]), looks),
        }
    }
    runs
}

/// A label such as `comment on B7 by Ada` in the user's language.
fn label(english: &str) -> String {
    let (what, author) = english.split_once(" by ").unwrap_or((english, ""));
    let (first, rest) = what.split_once(' ').unwrap_or((what, ""));
    let rest = rest.trim_start_matches("on ").trim_start_matches("at ");
    let what = word(what).or_else(|| Some(format!("{} {rest}", word(first)?))).unwrap_or_else(|| what.into());
    if author.is_empty() { what } else { format!("{what} · {author}") }
}

fn word(english: &str) -> Option<String> {
    Some(match english {
        "Header" => t!("label-header"),
        "Footer" => t!("label-footer"),
        "footnote" => t!("label-footnote"),
        "endnote" => t!("label-endnote"),
        "comment" => t!("label-comment"),
        "reply" => t!("label-reply"),
        "note" => t!("label-note"),
        "hidden" => t!("label-hidden"),
        "Picture" => t!("label-picture"),
        "Drawn" | "Drawing" => t!("label-drawing"),
        "Chart" => t!("label-chart"),
        "Text box" => t!("label-text-box"),
        "Watermark" => t!("label-watermark"),
        "Drop-down" => t!("label-drop-down"),
        "On the slide master" => t!("label-slide-master"),
        "From" => t!("label-from"),
        "Reply-To" => t!("label-reply-to"),
        "To" => t!("label-to"),
        "Date" => t!("label-date"),
        "Subject" => t!("label-subject"),
        _ => return None,
    })
}
