//! A card: all that would happen, and why Snotra asks.

use catalogue::t;
use policy::{Cause, Choice};
use protocol::{Card, Preview, Span, words};

use super::{ACCENT, BOLD, CAREFUL, Line, PLAIN, QUIET, diff, notice, paragraph, table};

/// The line that leaves a question unanswered. An `n` could be its answer.
const SKIP: &str = "-";

/// The whole card, however long. Every row starts with the frame, so no content can pose as something else.
pub fn card(card: &Card, width: usize) -> Vec<Line> {
    let width = width.saturating_sub(2);
    let classes = Vec::from_iter(card.classes.iter().map(|class| words::class(*class))).join(", ");
    let classes = Line::new(QUIET, if classes.is_empty() { "" } else { " · " }).and(CAREFUL, &classes);
    // A command's title only repeats the start of what follows in full.
    let repeats = card.preview.iter().any(|part| matches!(part, Preview::Code { .. }));
    let room = if repeats { width.saturating_sub(classes.width()).max(width / 2) } else { usize::MAX };
    let title = if card.options().is_some() { t!("question-heading") } else { card.title.clone() };
    let mut body = Line::new(BOLD, &title).cut(room).join(&classes).wrap(width);
    body.extend(
        card.helper
            .iter()
            .flat_map(|helper| paragraph(QUIET, &t!("helper-asks", helper = &helper.title), width)),
    );
    for (position, part) in card.preview.iter().enumerate() {
        let is_fact = |part: &Preview| matches!(part, Preview::Fact { .. });
        if position == 0 || !is_fact(part) || !is_fact(&card.preview[position - 1]) {
            body.push(Line::default());
        }
        body.extend(preview(part, width));
    }
    body.push(Line::default());
    if let Some(provider) = &card.provider {
        body.extend(paragraph(CAREFUL, &t!("cli-card-provider", provider = provider), width));
    }
    let reasons = card.reasons.iter().filter(|reason| reason.cause != policy::Cause::Question);
    body.extend(reasons.flat_map(|reason| paragraph(QUIET, &reason.text, width)));
    body.extend(card.notice.iter().flat_map(|text| notice(protocol::Level::Warning, text, width)));
    body.pop_if(|line| line.is_empty());

    let frames = std::iter::once("╭ ").chain(std::iter::repeat("│ "));
    let framed = frames.zip(&body).map(|(frame, line)| Line::new(CAREFUL, frame).join(line));
    framed.chain([Line::new(CAREFUL, "╰")]).collect()
}

/// The key that gives a choice. It counts only alone on its line, with Return.
pub fn key(choice: Choice) -> char {
    match choice {
        Choice::Once => '1',
        Choice::Chat => '2',
        Choice::Always => '3',
        Choice::Deny => 'n',
    }
}

/// What is offered to type for a choice on this card. Leaving the sandbox takes the word `yes`, which then stands
/// for the confirmation too.
pub fn offered_key(card: &Card, choice: Choice) -> String {
    if choice == Choice::Once && leaves_sandbox(card) { t!("confirm-yes") } else { key(choice).to_string() }
}

/// Whether this line is that word, on such a card.
pub fn is_typed_yes(card: &Card, line: &str) -> bool {
    yes_words(card).any(|yes| yes == line.to_lowercase())
}

/// The spellings of that word, if this card takes it.
pub fn yes_words(card: &Card) -> impl Iterator<Item = String> {
    ["yes".to_owned(), t!("confirm-yes")].into_iter().filter(move |_| leaves_sandbox(card))
}

fn leaves_sandbox(card: &Card) -> bool {
    card.reasons.iter().any(|reason| reason.cause == Cause::Unsandboxed)
}

/// The options of a question, each with its key, and the key that skips it.
pub fn options(options: &[String]) -> Vec<(String, Line)> {
    let numbered =
        options.iter().zip(1..).map(|(option, number): (_, u32)| (number.to_string(), Line::plain(option)));
    numbered.chain([(SKIP.to_owned(), Line::plain(&t!("question-skip")))]).collect()
}

/// What a line says to a question: one of its options by number, or else itself. `None` skips the question.
pub fn answer_in(line: &str, options: &[String]) -> Option<String> {
    let line = line.trim();
    let option = line.parse::<usize>().ok().and_then(|number| options.get(number.checked_sub(1)?));
    (line != SKIP).then(|| option.map_or(line, String::as_str).to_owned())
}

/// What a choice means on this card, with the scope at position `scope`.
pub fn choice(card: &Card, choice: Choice, scope: usize) -> Line {
    let label = Line::plain(&words::choice_on(card, choice));
    match card.scopes.get(scope).filter(|_| matches!(choice, Choice::Chat | Choice::Always)) {
        Some(scope) => label.and(PLAIN, ": ").and(ACCENT, scope),
        None => label,
    }
}

/// Names the parts of a command line that no grant covers, since not everyone sees their colour.
pub fn uncovered(spans: &[Span]) -> Option<String> {
    let parts = Vec::from_iter(spans.iter().filter(|span| span.uncovered).map(|span| span.text.trim()));
    (!parts.is_empty()).then(|| t!("cli-card-uncovered", parts = parts.join(" … ")))
}

fn preview(preview: &Preview, width: usize) -> Vec<Line> {
    let indented = |lines: Vec<Line>| {
        let rows =
            lines.into_iter().flat_map(|line| line.fold(width.saturating_sub(2)).into_iter().enumerate());
        // A broken row is marked, since a new line in a command starts another one.
        rows.map(|(part, row)| Line::new(QUIET, if part == 0 { "  " } else { "↪ " }).join(&row))
    };
    match preview {
        Preview::Diff(file) => diff::file(file, width),
        Preview::Claim { label, text } => {
            let quoted = Line::new(PLAIN.italic(), text).wrap(width.saturating_sub(2));
            let quoted = quoted.iter().map(|row| Line::new(QUIET, "┆ ").join(row));
            paragraph(QUIET, label, width).into_iter().chain(quoted).collect()
        }
        Preview::Table { columns, rows } => {
            let headings = Vec::from_iter(columns.iter().map(|column| Line::new(BOLD, column)));
            let rows = rows.iter().map(|row| row.iter().map(|cell| Line::plain(cell)).collect());
            table(&Vec::from_iter([headings].into_iter().chain(rows)), width)
        }
        Preview::Code { text, spans, .. } if spans.is_empty() => {
            indented(Line::each(ACCENT, text).collect()).collect()
        }
        Preview::Code { spans, .. } => {
            let note = paragraph(CAREFUL, &uncovered(spans).unwrap_or_default(), width);
            indented(highlighted(spans)).chain(note).collect()
        }
        Preview::Data { label, text } => paragraph(BOLD, label, width)
            .into_iter()
            .chain(indented(Line::each(PLAIN, text).collect()))
            .collect(),
        Preview::Question { text, .. } => paragraph(PLAIN, text, width),
        Preview::Plan { text } => super::markdown::render(text, width),
        Preview::Fact { text } => paragraph(PLAIN, text, width),
    }
}

fn highlighted(spans: &[Span]) -> Vec<Line> {
    let (mut lines, mut line) = (Vec::new(), Line::default());
    for span in spans {
        let style = if span.uncovered { CAREFUL.bold().underline() } else { ACCENT };
        for (position, piece) in span.text.split('\n').enumerate() {
            if position > 0 {
                lines.push(std::mem::take(&mut line));
            }
            line = line.and(style, piece);
        }
    }
    lines.push(line);
    lines
}
