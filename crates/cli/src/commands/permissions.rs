//! `snotra permissions`: the six rows, and the folder's settings.

use anstyle::Style;
use catalogue::t;
use policy::Outcome;
use protocol::permissions::{
    ListNames, ListedNames, ListedRule, Overview, ResetPermissions, SetDefaultMode, SetOrdinary, SetSandbox,
    SetSandboxPath, SetSandboxVariable, SetSensitive, ShowPermissions,
};
use protocol::{Level, words};

use super::rules;
use crate::command_line::tasks::{Edit, Permissions, Sandbox};
use crate::draw::{ACCENT, BAD, BOLD, CAREFUL, GOOD, Line, PLAIN, QUIET, notice, paragraph, table};
use crate::failure::Result;
use crate::session::Session;

/// Makes the change, if there is one, and shows how things stand.
pub async fn perform(session: &mut Session, action: Option<Permissions>) -> Result {
    let changes = action.is_some();
    match action {
        None => {}
        Some(Permissions::Mode { mode }) => session.request(SetDefaultMode { mode }).await?,
        Some(Permissions::Sandbox(Sandbox::On)) => session.request(SetSandbox { on: true }).await?,
        Some(Permissions::Sandbox(Sandbox::Off)) => session.request(SetSandbox { on: false }).await?,
        Some(Permissions::Sandbox(Sandbox::Path { action, path })) => {
            session.request(SetSandboxPath { path, given: action == Edit::Add }).await?;
        }
        Some(Permissions::Sandbox(Sandbox::Variable { action, name })) => {
            session.request(SetSandboxVariable { name, given: action == Edit::Add }).await?;
        }
        Some(Permissions::Sensitive { action, pattern }) => {
            session.request(SetSensitive { pattern, sensitive: action == Edit::Add }).await?;
        }
        Some(Permissions::Ordinary { action, pattern }) => {
            session.request(SetOrdinary { pattern, ordinary: action == Edit::Add }).await?;
        }
        Some(Permissions::Names) => {
            let groups = session.request(ListNames {}).await?;
            return session.show(&groups, |width| {
                Vec::from_iter(groups.iter().map(|group| names(group, width))).join(&Line::default())
            });
        }
        Some(Permissions::Reset) => {
            session.request(ResetPermissions {}).await?;
            return session.done(&t!("cli-permissions-reset"));
        }
    }
    if changes && session.app.folder().is_none() {
        return session.done(&t!("cli-saved"));
    }
    let overview = session.request(ShowPermissions { chat: session.chat.clone() }).await?;
    session
        .show(&overview, |width| if changes { settings(&overview, width) } else { whole(&overview, width) })
}

/// The colour of an outcome.
pub fn style_of(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Run => GOOD,
        Outcome::Ask => CAREFUL,
        Outcome::Refuse => BAD,
    }
}

fn whole(overview: &Overview, width: usize) -> Vec<Line> {
    let mut lines = paragraph(BOLD, &overview.folder.to_string_lossy(), width);
    lines.extend(overview.warning.iter().flat_map(|warning| notice(Level::Warning, warning, width)));
    lines.push(Line::default());
    let row = |row: &protocol::permissions::Row| {
        vec![Line::plain(&row.name), Line::new(style_of(row.outcome), &row.state), Line::new(QUIET, &row.why)]
    };
    lines.extend(table(&Vec::from_iter(overview.rows.iter().map(row)), width));
    lines.extend(list(&t!("cli-blocks"), overview.rows.iter().flat_map(|row| &row.blocks), width));
    lines.extend(list(&t!("cli-grants"), overview.rows.iter().flat_map(|row| &row.grants), width));
    lines.extend(list(&t!("cli-chat-grants"), overview.chat_grants.iter(), width));
    lines.push(Line::default());
    lines.extend(settings(overview, width));
    lines
}

fn names(group: &ListedNames, width: usize) -> Vec<Line> {
    let mut lines = paragraph(BOLD, &format!("{}: {}", group.effect, group.reason), width);
    lines.extend(paragraph(PLAIN, &group.patterns.join("  "), width));
    for (label, patterns) in [(t!("names-only"), &group.only), (t!("names-except"), &group.exceptions)] {
        if !patterns.is_empty() {
            lines.extend(paragraph(QUIET, &format!("{label} {}", patterns.join("  ")), width));
        }
    }
    lines
}

/// Rules under a heading. One that binds several classes is listed once.
fn list<'a>(heading: &str, listed: impl Iterator<Item = &'a ListedRule>, width: usize) -> Vec<Line> {
    let mut seen = std::collections::HashSet::new();
    let row = |rule: &ListedRule| vec![Line::spaces(2).and(ACCENT, &rule.id), rules::in_this_folder(rule)];
    let rows = Vec::from_iter(listed.filter(|rule| seen.insert(&rule.id)).map(row));
    if rows.is_empty() {
        Vec::new()
    } else {
        [vec![Line::default(), Line::new(BOLD, heading)], table(&rows, width)].concat()
    }
}

fn settings(overview: &Overview, width: usize) -> Vec<Line> {
    let sandbox = &overview.sandbox;
    let paths = Vec::from_iter(sandbox.paths.iter().map(|path| path.to_string_lossy()));
    let rows = [
        (t!("cli-default-mode"), Line::plain(&words::mode(overview.default_mode))),
        (
            t!("cli-sandbox"),
            if sandbox.on { Line::plain(&t!("cli-on")) } else { Line::new(CAREFUL, &t!("cli-off")) },
        ),
        (t!("cli-sandbox-paths"), Line::plain(&paths.join(", "))),
        (t!("cli-sandbox-variables"), Line::plain(&sandbox.variables.join(", "))),
        (t!("cli-sensitive-patterns"), Line::plain(&overview.sensitive.join(", "))),
        (t!("cli-ordinary-patterns"), Line::plain(&overview.ordinary.join(", "))),
    ];
    let rows = rows.into_iter().filter(|(_, value)| !value.is_empty());
    table(&Vec::from_iter(rows.map(|(name, value)| vec![Line::new(PLAIN, &name), value])), width)
}
