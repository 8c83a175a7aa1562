//! `snotra explain` and `snotra log`: decisions, each with the rule behind it.

use catalogue::t;
use policy::Mode;
use protocol::permissions::{Decision, Explain, Explained, ShowLog};
use protocol::{StepEnd, words};

use super::permissions::style_of;
use crate::draw::{self, ACCENT, BOLD, Line, PLAIN, QUIET, table};
use crate::failure::Result;
use crate::output::{Stream, print_json};
use crate::session::Session;

/// How many decisions a terminal gets, unless it asks for more.
const A_SCREENFUL: usize = 30;

pub async fn explain(session: &mut Session, mode: Option<Mode>, tool: String, arguments: String) -> Result {
    let chat = session.chat.clone().filter(|_| mode.is_none());
    let explained = session.request(Explain { tool, arguments, chat, mode }).await?;
    session.show(&explained, |width| verdict(&explained, width))
}

fn verdict(explained: &Explained, width: usize) -> Vec<Line> {
    let outcome = Line::new(style_of(explained.outcome).bold(), &words::outcome(explained.outcome));
    let classes = Vec::from_iter(explained.classes.iter().map(|class| words::class(*class))).join(", ");
    let choices = Vec::from_iter(explained.choices.iter().map(|choice| words::choice(*choice))).join(", ");
    let mut rows =
        vec![(t!("cli-explain-verdict"), outcome), (t!("cli-explain-classes"), Line::plain(&classes))];
    for (position, reason) in explained.reasons.iter().enumerate() {
        let label = if position == 0 { t!("cli-explain-why") } else { String::new() };
        rows.push((label, Line::plain(&reason.text).and(ACCENT, &format!(" [{}]", reason.rule))));
    }
    rows.push((t!("cli-explain-choices"), Line::plain(&choices)));
    rows.push((t!("cli-explain-scopes"), Line::plain(&explained.scopes.join("; "))));
    let rows = rows.into_iter().filter(|(_, value)| !value.is_empty());
    let rows = Vec::from_iter(rows.map(|(label, value)| vec![Line::new(QUIET, &label), value]));
    [draw::paragraph(BOLD, &explained.title, width), table(&rows, width)].concat()
}

pub async fn log(session: &mut Session, limit: Option<usize>, full: bool) -> Result {
    let shortened = limit.is_none() && !session.json && Stream::Out.is_terminal();
    let decisions =
        session.request(ShowLog { limit: if shortened { Some(A_SCREENFUL) } else { limit } }).await?;
    if session.json {
        return decisions.iter().try_for_each(print_json);
    }
    if shortened && decisions.len() == A_SCREENFUL {
        session.remark(&t!("cli-latest-only", count = A_SCREENFUL))?;
    }
    if !full || decisions.is_empty() {
        if decisions.iter().any(|decision| decision.code.is_some()) && Stream::Out.is_terminal() {
            session.remark(&t!("cli-log-cut"))?;
        }
        return session.show_list(&decisions, &t!("cli-no-decisions"), row);
    }
    session.show(&decisions, |width| {
        let with_code = |decision: &Decision| {
            let code = decision.code.iter().flat_map(|code| draw::step::code(code, width));
            Vec::from_iter(table(&[row(decision)], width).into_iter().chain(code))
        };
        decisions.iter().flat_map(with_code).collect()
    })
}

fn row(decision: &Decision) -> Vec<Line> {
    let ending = decision.outcome.filter(|end| matches!(end, StepEnd::Failed | StepEnd::Stopped));
    let sequel = decision.answer.map(words::choice).into_iter().chain(ending.map(draw::step::ending));
    let verdict = Line::new(style_of(decision.verdict), &words::outcome(decision.verdict));
    vec![
        Line::new(QUIET, &draw::local_time(&decision.time, "%m-%d %H:%M:%S")),
        Line::plain(&decision.title),
        sequel.fold(verdict, |line, next| line.and(PLAIN, " → ").and(PLAIN, &next)),
        Line::new(QUIET, &decision.why).and(ACCENT, &format!(" [{}]", decision.rule)),
    ]
}
