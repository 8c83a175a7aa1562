//! A question to the user, and its answer.

use policy::{Cause, Choice, Class};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{FileDiff, Helper};

/// A call that waits for the user. Invisible characters in it are already spelt out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Card {
    /// Its id. A card that comes again with the same id replaces the first.
    pub card: String,
    /// Its chat.
    pub chat: String,
    /// The call that raised it. A question about the chat itself has none.
    pub call: Option<String>,
    /// The call's tool, or empty.
    pub tool: String,
    /// What would happen, in a line: "Edit notes.txt".
    pub title: String,
    /// The call's classes.
    pub classes: Vec<Class>,
    /// Why it asks.
    pub reasons: Vec<Explanation>,
    /// Exactly what would happen.
    pub preview: Vec<Preview>,
    /// For sensitive data: the provider that would get it, with host and port.
    pub provider: Option<String>,
    /// The answers on offer. None is preselected.
    pub choices: Vec<Choice>,
    /// What `chat` and `always` may cover, in words. The first is the default.
    pub scopes: Vec<String>,
    /// Why the card is back, if an answer to it was not confirmed.
    pub notice: Option<String>,
    /// The helper that asks, if one does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub helper: Option<Helper>,
}

impl Card {
    /// The answers to pick from, if it is a question of the model's.
    pub fn options(&self) -> Option<&[String]> {
        self.preview.iter().find_map(|part| match part {
            Preview::Question { options, .. } => Some(&options[..]),
            _ => None,
        })
    }

    /// The plan that it proposes, if it does.
    pub fn plan(&self) -> Option<&str> {
        self.preview.iter().find_map(|part| match part {
            Preview::Plan { text } => Some(&text[..]),
            _ => None,
        })
    }
}

/// A reason in words, with the rule behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Explanation {
    /// The kind of reason.
    pub cause: Cause,
    /// The id of the block or grant, or the name of the built-in rule.
    pub rule: String,
    /// One sentence.
    pub text: String,
}

/// One part of what a card shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Preview {
    /// A file's new content or its diff.
    Diff(FileDiff),
    /// What the model says that a command does. Nobody has checked it, so it is drawn as a quotation.
    Claim {
        /// The heading, which says whose words these are.
        label: String,
        /// One line.
        text: String,
    },
    /// Many paths that one call changes, all of them.
    Table {
        /// The headings.
        columns: Vec<String>,
        /// For each row, a line of text for each column.
        rows: Vec<Vec<String>>,
    },
    /// A whole command line, or code.
    Code {
        /// `bash`, `powershell` or `python`.
        language: String,
        /// All of it.
        text: String,
        /// The same text in pieces if grants cover only some of it, and else empty. The gate fills this in.
        spans: Vec<Span>,
    },
    /// Data under a heading, shown as it is: what would leave the computer, or an output.
    Data {
        /// The heading.
        label: String,
        /// The data.
        text: String,
    },
    /// A question of the model's. `once` answers it, with one of the options or any other text as the note.
    Question {
        /// The question.
        text: String,
        /// Answers to pick from, each a line. There may be none.
        options: Vec<String>,
    },
    /// The model's plan. `once` accepts it, with the edited plan as the note if the user has changed it.
    Plan {
        /// Markdown.
        text: String,
    },
    /// A short fact: the state of the sandbox, a recipient, files that undo does not cover.
    Fact {
        /// One sentence.
        text: String,
    },
}

impl Preview {
    /// A whole command line, or code.
    pub fn code(language: &str, text: &str) -> Self {
        Self::Code { language: language.to_owned(), text: text.to_owned(), spans: Vec::new() }
    }
}

/// A piece of a command line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Span {
    /// Its text.
    pub text: String,
    /// Whether it is a part that no grant covers.
    pub uncovered: bool,
}

/// Answers a card. `always`, and `once` outside the sandbox, are confirmed on the terminal or in the system
/// dialog before the reply comes, so a terminal front end leaves the keyboard alone until then. If that is
/// declined, the request fails and the card comes again.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// The card's id.
    pub card: String,
    /// One of its choices.
    pub choice: Choice,
    /// For `chat` and `always`: the position of one of its scopes. Without one, the first.
    #[serde(default)]
    #[ts(optional)]
    pub scope: Option<usize>,
    /// For `deny`: a sentence for the model. For `once`: the answer to a question, or the edited plan.
    #[serde(default)]
    #[ts(optional)]
    pub note: Option<String>,
}

requests! {
    "answer": Answer => (),
}
