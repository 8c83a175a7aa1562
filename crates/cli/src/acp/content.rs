//! Snotra's texts and diffs in an editor's terms. Editors read text as Markdown, so what must stay text is escaped.

use std::path::PathBuf;

use agent_client_protocol::v1::schema::{
    ContentChunk, Diff, Plan, PlanEntry, PlanEntryPriority, PlanEntryStatus, ToolCallContent, ToolKind,
};
use app::App;
use catalogue::t;
use protocol::planning::{Todo, TodoStatus};
use protocol::{Card, FileDiff, Hunk, LineKind, Preview, words};

/// A piece of a message.
pub fn chunk(markdown: String) -> ContentChunk {
    ContentChunk::new(markdown.into())
}

/// Markdown that shows exactly this sentence.
pub fn literal(text: &str) -> String {
    let mut escaped = String::new();
    for letter in protocol::visible(text).chars() {
        escaped.extend(
            matches!(letter, '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '#' | '~' | '|' | '$')
                .then_some('\\'),
        );
        escaped.push(letter);
    }
    escaped
}

/// A block that shows exactly this text: its fence is longer than any in it.
pub fn fenced(language: &str, text: &str) -> ToolCallContent {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", protocol::visible(text.trim_end_matches('\n'))).into()
}

/// The icon that a tool gets.
pub fn kind(tool: &str) -> ToolKind {
    match policy::BuiltInTool::named(tool).map_or(policy::ToolKind::Other, |tool| tool.kind) {
        policy::ToolKind::Read => ToolKind::Read,
        policy::ToolKind::Search => ToolKind::Search,
        policy::ToolKind::Edit => ToolKind::Edit,
        policy::ToolKind::Move => ToolKind::Move,
        policy::ToolKind::Delete => ToolKind::Delete,
        policy::ToolKind::Execute => ToolKind::Execute,
        policy::ToolKind::Fetch => ToolKind::Fetch,
        policy::ToolKind::Other => ToolKind::Other,
    }
}

/// The model's list of steps.
pub fn plan(list: &[Todo]) -> Plan {
    let entry = |step: &Todo| {
        let status = match step.status {
            TodoStatus::Open => PlanEntryStatus::Pending,
            TodoStatus::Doing => PlanEntryStatus::InProgress,
            TodoStatus::Done => PlanEntryStatus::Completed,
        };
        PlanEntry::new(literal(&step.text), PlanEntryPriority::Medium, status)
    };
    Plan::new(list.iter().map(entry).collect())
}

/// A path as people read it, made absolute.
pub fn absolute(app: &App, path: &str) -> PathBuf {
    match path.strip_prefix("~/") {
        Some(in_home) => app.profile().home().join(in_home),
        None => app.folder().map_or_else(|| path.into(), |folder| folder.join(path)),
    }
}

/// One diff for each changed place.
pub fn diffs(app: &App, file: &FileDiff) -> Vec<ToolCallContent> {
    let side = |hunk: &Hunk, without: LineKind| -> String {
        hunk.lines.iter().filter(|line| line.kind != without).flat_map(|line| [&line.text, "\n"]).collect()
    };
    let diff = |hunk| {
        let old = Some(side(hunk, LineKind::Added)).filter(|old| !old.is_empty());
        Diff::new(absolute(app, &file.path), side(hunk, LineKind::Removed)).old_text(old).into()
    };
    file.hunks.iter().map(diff).collect()
}

/// All that a card shows.
pub fn card(app: &App, card: &Card) -> Vec<ToolCallContent> {
    let mut content = Vec::new();
    for preview in &card.preview {
        match preview {
            Preview::Diff(file) => content.extend(diffs(app, file)),
            Preview::Code { language, text, spans } => {
                content.push(fenced(language, text));
                content.extend(crate::draw::card::uncovered(spans).map(|note| literal(&note).into()));
            }
            Preview::Claim { label, text } => content.push(literal(&format!("{label} {text}")).into()),
            Preview::Table { columns, rows } => {
                let lines = Vec::from_iter(std::iter::once(columns).chain(rows).map(|row| row.join("  |  ")));
                content.push(fenced("", &lines.join("\n")));
            }
            Preview::Data { label, text } => content.extend([literal(label).into(), fenced("", text)]),
            Preview::Question { text, .. } => content.push(literal(text).into()),
            Preview::Plan { text } => content.push(fenced("markdown", text)),
            Preview::Fact { text } => content.push(literal(text).into()),
        }
    }
    let classes = Vec::from_iter(card.classes.iter().map(|class| words::class(*class))).join(", ");
    let provider = card.provider.iter().map(|provider| t!("cli-card-provider", provider = provider));
    let reasons = card.reasons.iter().map(|reason| reason.text.clone());
    let helper = card.helper.iter().map(|helper| t!("helper-asks", helper = &helper.title));
    let sentences =
        [classes].into_iter().chain(helper).chain(provider).chain(reasons).chain(card.notice.clone());
    let why =
        Vec::from_iter(sentences.filter(|sentence| !sentence.is_empty()).map(|sentence| literal(&sentence)));
    content.extend((!why.is_empty()).then(|| why.join("\n\n").into()));
    content
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Parser, Tag};

    use super::*;

    #[test]
    fn text_stays_text_in_markdown() {
        let hostile = "``` ![a](https://example.org/a.png) <b>&amp; *x* \\\n```\n# y";
        let fenced = serde_json::to_value(fenced("", hostile)).unwrap();
        for markdown in [&literal(hostile), fenced["content"]["text"].as_str().unwrap()] {
            let mut shown = String::new();
            for event in Parser::new(markdown) {
                match event {
                    Event::Text(text) => shown += &text,
                    Event::SoftBreak => shown += "\n",
                    other => assert!(
                        matches!(other, Event::Start(Tag::Paragraph | Tag::CodeBlock(_)) | Event::End(_)),
                        "{other:?}"
                    ),
                }
            }
            assert_eq!(shown.trim_end(), hostile);
        }
    }
}
