//! `snotra usage` and `snotra budget`.

use catalogue::t;
use policy::budget::Spent;
use protocol::usage::{self, Grouping, SetBudgets, ShowUsage, UsageReport};

use crate::command_line::unattended::{Budgets, Period, Usage};
use crate::draw::{self, ACCENT, BOLD, Line, PLAIN, QUIET};
use crate::failure::Result;
use crate::session::Session;

/// The columns of the longest bar.
const BAR: f64 = 20.0;

pub async fn show(session: &mut Session, Usage { by, days }: Usage) -> Result {
    let report = session.request(ShowUsage { by, days }).await?;
    session.show(&report, |width| {
        let mut lines = if report.rows.is_empty() {
            draw::paragraph(PLAIN, &t!("usage-none", count = days), width)
        } else {
            draw::table(&rows(&report, by), width)
        };
        lines.push(Line::default());
        lines.extend(budgets(&report, width));
        lines
    })
}

pub async fn budget(session: &mut Session, action: Option<Budgets>) -> Result {
    let mut report = session.request(ShowUsage { by: Grouping::Day, days: 1 }).await?;
    if let Some(Budgets::Set { period, limits }) = action {
        *match period {
            Period::Chat => &mut report.budgets.chat,
            Period::Task => &mut report.budgets.task,
            Period::Month => &mut report.budgets.month,
        } = limits.budget();
        session.request(SetBudgets { budgets: report.budgets }).await?;
        report = session.request(ShowUsage { by: Grouping::Day, days: 1 }).await?;
    }
    session.show(&report.budgets, |width| budgets(&report, width))
}

fn rows(report: &UsageReport, by: Grouping) -> Vec<Vec<Line>> {
    // Bars stand for money only if all prices are known.
    let is_priced = !report.total.unpriced && report.total.cost > 0.0;
    let size = |spent: &Spent| if is_priced { spent.cost } else { spent.tokens as f64 };
    let largest = report.rows.iter().map(|row| size(&row.spent)).fold(f64::MIN_POSITIVE, f64::max);
    let figures = |spent: &Spent| [usage::cost(spent), usage::count(spent.tokens), usage::count(spent.steps)];
    let headings = [t!("usage-cost"), t!("usage-tokens"), t!("usage-steps")];
    let mut table = vec![(QUIET, catalogue::format(&format!("usage-by-{}", by.id()), None), headings, 0.0)];
    table.extend(
        report.rows.iter().map(|row| (PLAIN, row.name.clone(), figures(&row.spent), size(&row.spent))),
    );
    table.push((BOLD, t!("usage-total"), figures(&report.total), 0.0));
    let widths =
        [0, 1, 2].map(|column| table.iter().map(|row| row.2[column].chars().count()).max().unwrap_or(0));
    let draw_row = |(style, name, figures, size): (_, String, [String; 3], f64)| {
        let mut cells = vec![Line::new(style, &name)];
        cells.extend(
            figures.iter().zip(widths).map(|(text, width)| Line::new(style, &format!("{text:>width$}"))),
        );
        cells.push(Line::new(ACCENT, &"■".repeat((size / largest * BAR).ceil() as usize)));
        cells
    };
    table.into_iter().map(draw_row).collect()
}

fn budgets(report: &UsageReport, width: usize) -> Vec<Line> {
    let rows = [
        (t!("usage-this-month"), usage::spending(&report.month)),
        (t!("budget-month"), usage::limits(&report.budgets.month)),
        (t!("budget-chat"), usage::limits(&report.budgets.chat)),
        (t!("budget-task"), usage::limits(&report.budgets.task)),
    ];
    draw::table(&rows.map(|(label, text)| vec![Line::new(QUIET, &label), Line::plain(&text)]), width)
}
