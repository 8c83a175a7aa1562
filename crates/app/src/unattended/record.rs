//! What is stored of a run. Its JSON is a part of the profile's format.

use std::collections::BTreeSet;
use std::path::PathBuf;

use agent::Limit;
use catalogue::{Language, t, translate};
use gate::Kept;
use jiff::Timestamp;
use policy::{ChatState, Choice, Mode, Rule};
use protocol::tasks::{self, RunInfo};
use protocol::undo::ChangeSet;
use protocol::{Card, Preview, Problem, TurnEnd, visible_line};
use serde::{Deserialize, Serialize};

/// How many characters of a run's message name it.
const TITLE_LENGTH: usize = 80;

/// A run, from its start until it is dismissed.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Run {
    pub chat: String,
    pub folder: PathBuf,
    pub task: Option<String>,
    pub title: String,
    pub started: Timestamp,
    pub updated: Timestamp,
    pub mode: Mode,
    pub grants: Vec<Rule>,
    pub variables: Vec<String>,
    pub limits: Vec<Limit>,
    pub kept: Kept,
    /// The tag of the language that its cards are in.
    pub language: String,
    /// The id of the card that asks whether to go on, should the process end. It is that of the card last answered, so
    /// that the same answer can simply be given again.
    pub interruption_card: String,
    /// The files that lay in its task's directory when it began.
    pub arrivals: BTreeSet<String>,
    /// Whether it has ever had to wait.
    pub has_waited: bool,
    /// How its turn ended, unless it is at work.
    pub end: Option<TurnEnd>,
    pub error: Option<String>,
    pub answer: Option<String>,
    pub changes: Vec<ChangeSet>,
}

impl Run {
    /// A run that begins now, with the mode, grants and variables of `state`.
    pub fn new(chat: &str, folder: PathBuf, message: &str, state: &ChatState) -> Self {
        Self {
            chat: chat.to_owned(),
            folder,
            task: None,
            title: title_of(message),
            started: Timestamp::now(),
            updated: Timestamp::now(),
            mode: state.mode,
            grants: state.grants().to_vec(),
            variables: state.variables.clone(),
            limits: Vec::new(),
            kept: Kept::default(),
            language: String::new(),
            interruption_card: gate::new_card_id(),
            arrivals: BTreeSet::new(),
            has_waited: false,
            end: None,
            error: None,
            answer: None,
            changes: Vec::new(),
        }
    }

    /// The state with which its chat goes on.
    pub fn chat_state(&self) -> Result<ChatState, Problem> {
        let mut state = ChatState::new(self.mode, Default::default()).with_rules(self.grants.clone())?;
        state.variables.clone_from(&self.variables);
        Ok(state)
    }

    /// Whether it will never go on.
    pub fn is_over(&self) -> bool {
        self.end.is_some_and(|end| end != TurnEnd::Waiting)
    }

    /// The cards that wait, if no process is at work on it.
    pub fn cards(&self) -> Vec<Card> {
        match self.end {
            Some(TurnEnd::Waiting) if self.language == Language::current().tag() => self.kept.waiting(),
            Some(TurnEnd::Waiting) => self.kept.waiting().into_iter().map(in_todays_language).collect(),
            Some(_) => Vec::new(),
            None => vec![Card {
                card: self.interruption_card.clone(),
                chat: self.chat.clone(),
                title: t!("inbox-interrupted"),
                preview: vec![Preview::Fact { text: t!("inbox-interrupted-means") }],
                choices: vec![Choice::Once, Choice::Deny],
                ..Card::default()
            }],
        }
    }

    /// As a front end shows it. `is_claimed` says whether a process is at work on it.
    pub fn info(self, is_claimed: bool) -> RunInfo {
        let is_at_work = is_claimed && self.end.is_none();
        let cards = if is_at_work { Vec::new() } else { self.cards() };
        let end = if cards.is_empty() { self.end } else { Some(TurnEnd::Waiting) };
        let changed =
            Vec::from_iter(self.changes.iter().rev().map(|changes| changes.summary.as_str())).join("; ");
        let detail = cards.first().map(|card| card.title.clone()).or(self.error).unwrap_or(changed);
        let summary = match visible_line(&detail) {
            detail if detail.is_empty() || is_at_work => tasks::ending(end),
            detail => format!("{}: {detail}", tasks::ending(end)),
        };
        RunInfo {
            folder: visible_line(&self.folder.to_string_lossy()).into_owned(),
            time: self.updated.to_string(),
            chat: self.chat,
            task: self.task,
            title: self.title,
            answer: self.answer,
            changes: self.changes,
            end,
            summary,
            cards,
        }
    }
}

/// The start of a message, as a line that is safe to print.
pub(crate) fn title_of(message: &str) -> String {
    let words = Vec::from_iter(message.split_whitespace().take(TITLE_LENGTH)).join(" ");
    let mut title = String::from_iter(words.chars().take(TITLE_LENGTH));
    title.extend((title.len() < words.len()).then_some('…'));
    visible_line(&title).into_owned()
}

/// The scheduler may have spoken another language than the user.
fn in_todays_language(mut card: Card) -> Card {
    let facts = card.preview.iter_mut().filter_map(|part| match part {
        Preview::Fact { text } => Some(text),
        _ => None,
    });
    let reasons = card.reasons.iter_mut().map(|reason| &mut reason.text);
    for text in facts.chain(reasons).chain(&mut card.scopes).chain(&mut card.notice).chain([&mut card.title])
    {
        *text = translate(text);
    }
    card
}
