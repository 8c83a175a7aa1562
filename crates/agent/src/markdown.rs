//! A chat as a Markdown document: the messages, the answers and a line for each step.

use catalogue::t;
use protocol::chats::{ChatView, Item};
use protocol::{Step, StepEnd};

pub(crate) fn document(chat: &ChatView) -> String {
    let date = chat.info.updated.get(..10).unwrap_or_default();
    let mut blocks =
        vec![format!("# {}", plain(&chat.info.title)), format!("{} · {date}", plain(&chat.info.model))];
    let (mut users_turn, mut in_list) = (false, false);
    for item in &chat.items {
        let block = match item {
            Item::User { text, images: 0, .. } => text.trim().to_owned(),
            Item::User { text, images, .. } => {
                format!("{}\n\n*{}*", text.trim(), t!("export-images", count = *images))
            }
            Item::Answer { text } => text.trim().to_owned(),
            Item::Step { step, note: None, end: Some(StepEnd::Failed), .. } => {
                format!("- {} ({})", plain(&step.title), t!("cli-step-failed"))
            }
            Item::Step { step, note: None, .. } => format!("- {}", plain(&step.title)),
            Item::Step { step, note: Some(note), .. } => {
                format!("- {} ({})", plain(&step.title), plain(note))
            }
            Item::Changes { changes } => format!("> {}", plain(&changes.summary)),
            Item::Notice { text } => format!("> {}", plain(text)),
            Item::Reasoning { .. } => continue,
        };
        let by_helper = matches!(item, Item::Step { step: Step { helper: Some(_), .. }, .. });
        let block = if by_helper { format!("  {block}") } else { block };
        let (by_user, is_step) = (matches!(item, Item::User { .. }), matches!(item, Item::Step { .. }));
        if by_user != std::mem::replace(&mut users_turn, by_user) {
            blocks.push(format!("## {}", if by_user { t!("export-user") } else { "Snotra".to_owned() }));
        }
        match blocks.last_mut() {
            Some(list) if is_step && in_list => *list += &format!("\n{block}"),
            _ => blocks.push(block),
        }
        in_list = is_step;
        if let Item::Step { step: Step { code: Some(code), .. }, .. } = item {
            // Indented, it is a block of code within the step's item, whatever it holds.
            let indent = " ".repeat(if by_helper { 8 } else { 6 });
            blocks.push(Vec::from_iter(code.lines().map(|line| format!("{indent}{line}"))).join("\n"));
            in_list = false;
        }
    }
    blocks.join("\n\n") + "\n"
}

/// One line that Markdown shows as it is.
fn plain(text: &str) -> String {
    let mut line = String::new();
    for letter in protocol::visible_line(text).chars() {
        line.extend("\\`*_[]<>&~|".contains(letter).then_some('\\'));
        line.push(letter);
    }
    line
}
