//! Progress and the use of tokens.

use catalogue::t;
use protocol::chats::Usage;
use protocol::usage::dollars;

use super::{ACCENT, Line, QUIET};

/// A task in the background, with a bar if its size is known.
pub fn progress(label: &str, done: f64, total: Option<f64>, width: usize) -> Line {
    const BAR: usize = 20;
    let Some(share) = total.filter(|total| *total > 0.0).map(|total| (done / total).clamp(0.0, 1.0)) else {
        let count = if done > 0.0 { format!(" {}", amount(done)) } else { String::new() };
        return Line::new(QUIET, label).and(QUIET, &count).cut(width);
    };
    let full = (share * BAR as f64) as usize;
    let bar = Line::new(ACCENT, &"█".repeat(full)).and(QUIET, &"░".repeat(BAR - full));
    bar.and(QUIET, &format!(" {:3.0}% {label}", (share * 100.0).floor())).cut(width)
}

/// The chat's size and cost, in a few words. Nothing before the first answer.
pub fn usage_in_brief(usage: &Usage) -> Vec<String> {
    let size = (usage.context > 0.0).then(|| match usage.window {
        Some(window) => t!("cli-tokens-of", used = amount(usage.context), window = amount(window)),
        None => t!("cli-tokens", used = amount(usage.context)),
    });
    size.into_iter().chain(usage.cost.map(dollars)).collect()
}

/// The chat's use of tokens, in sentences.
pub fn usage_in_full(usage: &Usage) -> String {
    let totals = t!("cli-usage-totals", input = amount(usage.input), output = amount(usage.output));
    let size = usage
        .window
        .map(|window| t!("cli-usage-window", used = amount(usage.context), window = amount(window)));
    let cost = usage
        .cost
        .map_or_else(|| t!("cli-usage-no-price"), |cost| t!("cli-usage-cost", cost = dollars(cost)));
    Vec::from_iter([Some(totals), size, Some(cost)].into_iter().flatten()).join(" ")
}

fn amount(count: f64) -> String {
    match count {
        ..1e3 => format!("{count:.0}"),
        ..1e4 => decimal(format!("{:.1}k", count / 1e3)),
        ..999_500.0 => format!("{:.0}k", count / 1e3),
        _ => decimal(format!("{:.1}M", count / 1e6)),
    }
}

fn decimal(number: String) -> String {
    number.replace('.', &t!("cli-decimal-mark"))
}
