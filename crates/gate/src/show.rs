//! A call as the user sees it: as a card, and as a step's line.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use catalogue::t;
use policy::{Choice, Class, Effect, Verdict};
use protocol::planning::Todo;
use protocol::{Card, Preview, Span, Step, visible, visible_line, words};

use crate::{Call, Gate, Origin, Proposal};

/// A title is a line; the card's preview has the rest.
const TITLE_CHARACTERS: usize = 200;
/// Moving a directory can have any number of effects.
const PATHS_IN_A_STEP: usize = 50;

impl Gate {
    /// A card that has nothing but its question.
    pub(crate) fn question(&self, title: &str) -> Card {
        static COUNT: AtomicU64 = AtomicU64::new(1);
        Card {
            card: format!("c{}", COUNT.fetch_add(1, Ordering::Relaxed)),
            chat: self.0.chat.clone(),
            call: None,
            tool: String::new(),
            title: self.title(title),
            classes: Vec::new(),
            reasons: Vec::new(),
            preview: Vec::new(),
            provider: None,
            choices: vec![Choice::Once, Choice::Deny],
            scopes: Vec::new(),
            notice: None,
            helper: None,
        }
    }

    pub(crate) fn card<W>(&self, origin: &Origin, proposal: &Proposal<W>, verdict: &Verdict) -> Card {
        let recipient = proposal.effects.iter().find_map(|effect| match effect {
            Effect::HandOver(provider) => Some(provider.clone()),
            _ => None,
        });
        let scopes = self
            .rules()
            .map(|rules| verdict.scopes.iter().map(|scope| words::scope(scope, rules.places())).collect());
        Card {
            call: origin.call().map(str::to_owned),
            helper: origin.call().and_then(|call| self.helper_of(call)),
            tool: visible_line(origin.tool()).into_owned(),
            classes: verdict.classes.clone(),
            reasons: words::explain(verdict, self.mode()),
            preview: proposal
                .preview
                .iter()
                .map(|part| self.preview(part.clone(), &verdict.uncovered))
                .collect(),
            provider: (verdict.classes.contains(&Class::Sensitive))
                .then(|| recipient.unwrap_or_else(|| self.provider()).to_string()),
            choices: verdict.choices.clone(),
            scopes: scopes.unwrap_or_default(),
            ..self.question(&proposal.title)
        }
    }

    pub(crate) fn step<W>(&self, call: &Call, proposal: Option<&Proposal<W>>) -> Step {
        let tool = self.title(&call.tool);
        let title = proposal
            .map_or_else(|| t!("step-unplanned", tool = &tool), |proposal| self.title(&proposal.title));
        let helper = self.helper_of(&call.id);
        let mut step = Step { call: call.id.clone(), tool, title, helper, ..Step::default() };
        let (Some(proposal), Ok(rules)) = (proposal, self.rules()) else { return step };
        step.code = self.code(&step.title, &proposal.preview);
        let shown = |todo: &Todo| Todo { text: self.title(&todo.text), ..*todo };
        step.todo = proposal.todo.as_ref().map(|list| list.iter().map(shown).collect());
        for effect in proposal.effects.iter().take(PATHS_IN_A_STEP) {
            match effect {
                Effect::Read(target) => step.reads.push(rules.places().show(&target.path)),
                Effect::Change(target, _) => step.changes.push(rules.places().show(&target.path)),
                _ => {}
            }
        }
        step
    }

    /// The step of a call that was never planned. Its title names what the call is about, as the model wrote it.
    pub fn unplanned_step(&self, call: &Call) -> Step {
        let step = self.step::<()>(call, None);
        let arguments: serde_json::Value = serde_json::from_str(&call.arguments).unwrap_or_default();
        let subject = ["command", "code", "url", "query", "pattern", "from", "path", "name", "prompt"]
            .into_iter()
            .find_map(|name| arguments[name].as_str());
        let Some(subject) = subject.filter(|_| !self.holds_key(&call.tool, &call.arguments)) else {
            return step;
        };
        let title = match call.tool.as_str() {
            "shell" => t!("command-run", command = subject),
            "python" => t!("command-run-python", code = subject),
            "read_file" => t!("file-read", path = subject),
            "write_file" => t!("step-unplanned-write", path = subject),
            "edit_file" => t!("file-edit", path = subject),
            "move_file" => t!("step-unplanned-move", path = subject),
            "delete_file" => t!("file-delete", path = subject),
            _ => t!("step-unplanned-on", tool = &step.tool, subject = subject),
        };
        Step { title: self.title(&title), ..step }
    }

    /// Sends the waiting cards again, in the language that the user has chosen since they were raised.
    pub fn translate_cards(&self) {
        let translate = |text: &mut String| *text = catalogue::translate(text);
        self.0.cards.reword(|card| {
            translate(&mut card.title);
            card.reasons.iter_mut().for_each(|reason| translate(&mut reason.text));
            card.scopes.iter_mut().for_each(translate);
            for part in &mut card.preview {
                match part {
                    Preview::Claim { label: text, .. }
                    | Preview::Data { label: text, .. }
                    | Preview::Fact { text } => translate(text),
                    Preview::Table { columns, .. } => columns.iter_mut().for_each(translate),
                    _ => {}
                }
            }
        });
    }

    /// The command line or code in a preview, safe to print and to log, unless `title` holds all of it.
    pub(crate) fn code(&self, title: &str, preview: &[Preview]) -> Option<String> {
        let code = preview.iter().find_map(|part| match part {
            Preview::Code { text, .. } => Some(visible(&self.blank(text)).into_owned()),
            _ => None,
        });
        code.filter(|code| !title.contains(code.trim()))
    }

    /// A line that is safe to print and to log.
    pub(crate) fn title(&self, title: &str) -> String {
        let first = title.lines().next().unwrap_or_default();
        let blanked = self.blank(first);
        let kept: String = blanked.chars().take(TITLE_CHARACTERS).collect();
        let more =
            if kept.len() < blanked.len() || first.len() < title.trim_end().len() { " …" } else { "" };
        format!("{}{more}", visible_line(&kept))
    }

    fn preview(&self, part: Preview, uncovered: &[Range<usize>]) -> Preview {
        let keys = self.key_finder();
        let show = |text: &str| visible(&keys.blank(text)).into_owned();
        let line = |text: &String| visible_line(&keys.blank(text)).into_owned();
        match part {
            Preview::Claim { label, text } => Preview::Claim { label, text: line(&text) },
            Preview::Table { columns, rows } => Preview::Table {
                columns,
                rows: rows.iter().map(|row| row.iter().map(line).collect()).collect(),
            },
            Preview::Diff(mut diff) => {
                diff.hunks
                    .iter_mut()
                    .flat_map(|hunk| &mut hunk.lines)
                    .for_each(|line| line.text = show(&line.text));
                Preview::Diff(diff)
            }
            Preview::Code { language, text, .. } => {
                Preview::Code { language, spans: spans(&text, uncovered), text: show(&text) }
            }
            Preview::Data { label, text } => {
                Preview::Data { label: visible_line(&label).into_owned(), text: show(&text) }
            }
            Preview::Question { text, options } => {
                Preview::Question { text: show(&text), options: options.iter().map(line).collect() }
            }
            Preview::Plan { text } => Preview::Plan { text: show(&text) },
            Preview::Fact { text } => Preview::Fact { text: line(&text) },
        }
    }
}

/// The line in pieces, or nothing if grants cover none of it.
fn spans(line: &str, uncovered: &[Range<usize>]) -> Vec<Span> {
    let (mut spans, mut at) = (Vec::new(), 0);
    let mut add = |range: Range<usize>, uncovered: bool| {
        let text = line.get(range).filter(|text| !text.is_empty());
        spans.extend(text.map(|text| Span { text: visible(text).into_owned(), uncovered }));
    };
    for range in uncovered {
        let start = range.start.max(at);
        add(at..start, false);
        at = range.end.max(start);
        add(start..at, true);
    }
    add(at..line.len(), false);
    let says_something = !uncovered.is_empty()
        && spans.iter().any(|span| !span.uncovered && span.text.contains(char::is_alphanumeric));
    if says_something { spans } else { Vec::new() }
}
