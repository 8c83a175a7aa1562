//! A run in the inbox, and the cards that it waits for.

use catalogue::t;
use policy::{Choice, Trigger};
use protocol::tasks::RunInfo;
use protocol::{Card, Preview};

use super::{ACCENT, BOLD, Line, PLAIN, QUIET, card, local_time, marked, paragraph, table};

/// Which run it is, and how it stands or what it waits for.
pub fn run(run: &RunInfo, width: usize) -> Vec<Line> {
    let mark = Line::new(ACCENT, &format!("{}  ", run.chat));
    let indented = |style, text: &str| marked(Line::spaces(mark.width()), style, text, width);
    let mut lines = marked(mark.clone(), BOLD, &run.title, width);
    lines.extend(indented(QUIET, &format!("{} · {}", local_time(&run.time, "%Y-%m-%d %H:%M"), run.folder)));
    if run.cards.is_empty() {
        lines.extend(indented(PLAIN, &run.summary));
    }
    lines.extend(cards(&run.cards, width));
    lines
}

/// Each card, with the command for each of its answers.
pub fn cards(cards: &[Card], width: usize) -> Vec<Line> {
    let with_answers = |waiting: &Card| {
        let mut rows = Vec::new();
        for choice in &waiting.choices {
            let scopes =
                if matches!(choice, Choice::Chat | Choice::Always) { waiting.scopes.len() } else { 1 };
            for scope in 0..scopes.max(1) {
                let option = if scope == 0 { String::new() } else { format!(" --scope {}", scope + 1) };
                let command = format!("snotra inbox answer {} {}{option}", waiting.card, choice.id());
                rows.push(vec![Line::new(ACCENT, &command), card::choice(waiting, *choice, scope)]);
            }
        }
        let mut lines = [card::card(waiting, width), table(&rows, width)].concat();
        if waiting.preview.iter().any(|part| matches!(part, Preview::Question { .. })) {
            lines.extend(paragraph(PLAIN, &t!("cli-inbox-question", card = &waiting.card), width));
        }
        lines
    };
    cards.iter().flat_map(with_answers).collect()
}

/// How to add a task that the model has proposed.
pub fn proposal(prompt: &str, trigger: &Trigger) -> String {
    let mut words = vec!["snotra", "task", "add"];
    match trigger {
        Trigger::Every { when } => words.extend(["--every", when.as_str()]),
        Trigger::Arrival { directory } => words.extend(["--on-arrival", directory.as_str()]),
        Trigger::ByHand => {}
    }
    words.extend(["--", prompt]);
    t!("cli-task-proposed", command = shlex::try_join(words).unwrap_or_default())
}
