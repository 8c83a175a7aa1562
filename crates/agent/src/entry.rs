//! The entries of a stored chat. Their JSON is a part of the store's format.

use std::borrow::Cow;

use catalogue::t;
use gate::{Gate, Screened};
use models::{Answer, CallResult, Image};
use protocol::{Step, StepEnd};
use serde::{Deserialize, Serialize};

/// One thing that has happened in a chat.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    /// A message of the user's, and the turn that took it up.
    User { turn: String, text: String, images: Vec<Image> },
    /// Something that only the model is told, such as what the user has undone.
    Note { text: String },
    /// Something that only the user is told, such as why a turn failed.
    Notice { text: String },
    /// What the model said and asked for.
    Answer(Answer),
    /// What came of the first call of the latest answer that has no result yet.
    Result(Outcome),
    /// From here on, the model sees only `keep` bytes of each result before the position `before`.
    Trimmed { before: u64, keep: usize },
    /// From here on, the model sees `text` and `task` in place of the entries before `before`.
    Summary { before: u64, text: String, task: Option<String> },
    /// The next message was edited, and these turns went with its earlier version. Their changes still show.
    Edited { turns: Vec<String> },
    /// Snotra ended during the turn before this. Of the calls without a result, only those `begun` can have had an effect.
    Interrupted { begun: Vec<Begun> },
    /// The state in which the model knows these files. After a summary, it has all of them.
    Seen { files: tools::Fingerprints },
    /// An entry of the helper that works for this call. The chat's own model never sees it.
    Helper { call: String, entry: Box<Entry> },
    /// The turn has paused for a card in the inbox. The calls that have no result have not begun.
    Waiting {},
    /// It goes on as `turn`, with those calls. Once they have results, the model is told what was `undone` meanwhile.
    Resumed { turn: String, undone: Option<String> },
}

/// A call that was permitted, and has begun to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Begun {
    pub call: String,
    pub title: String,
}

/// A call's result, for the model and for the user. A new one can only be made from a [`Screened`].
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    result: CallResult,
    step: Step,
    end: StepEnd,
    note: Option<String>,
}

impl From<&Screened> for Outcome {
    fn from(screened: &Screened) -> Self {
        let result = CallResult {
            text: screened.text().to_owned(),
            images: screened.images().iter().cloned().map(image).collect(),
            failed: screened.end() != StepEnd::Done,
        };
        Self {
            result,
            step: screened.step().clone(),
            end: screened.end(),
            note: screened.note().map(Into::into),
        }
    }
}

impl Outcome {
    pub(crate) fn for_model(self) -> CallResult {
        self.result
    }

    pub(crate) fn for_user(self) -> (Step, StepEnd, Option<String>, String) {
        (self.step, self.end, self.note, self.result.text)
    }

    /// Adds a word from Snotra for the model.
    pub(crate) fn with_remark(mut self, remark: Option<&str>) -> Self {
        self.result.text.extend(remark);
        self
    }

    /// Cuts the result down to about `keep` bytes.
    pub(crate) fn trim(&mut self, keep: usize) {
        crate::shorten::trim(&mut self.result, keep);
    }
}

pub(crate) fn image(image: protocol::chats::Image) -> Image {
    Image { media_type: image.media_type, base64: image.data }
}

/// The id of the call number `index` in the answer at `position`.
pub(crate) fn call_id(turn: &str, position: u64, index: usize) -> String {
    format!("{turn}-{position}-{index}")
}

impl Entry {
    /// One damaged entry must not cost the user the whole chat.
    pub(crate) fn read(json: &str) -> Self {
        serde_json::from_str(json).unwrap_or_else(|_| Self::Notice { text: t!("chat-entry-damaged") })
    }

    /// What a search finds it by.
    pub(crate) fn words(&self) -> &str {
        match self {
            Self::User { text, .. } | Self::Answer(Answer { text, .. }) => text,
            _ => "",
        }
    }

    /// Blanks the user's provider keys, which they may have pasted or the model may have pieced together.
    pub(crate) fn blank_keys(&mut self, gate: &Gate) {
        let blank = |text: &mut String| match gate.without_keys(text) {
            Cow::Owned(blanked) => {
                *text = blanked;
                true
            }
            Cow::Borrowed(_) => false,
        };
        match self {
            Self::User { text, .. }
            | Self::Note { text }
            | Self::Notice { text }
            | Self::Summary { text, .. } => {
                blank(text);
            }
            Self::Answer(answer) => {
                let mut found = blank(&mut answer.text) | blank(&mut answer.reasoning);
                for call in &mut answer.calls {
                    let mut json = call.arguments.as_ref().map(ToString::to_string).unwrap_or_default();
                    found |= blank(&mut call.tool);
                    if blank(&mut json) {
                        (found, call.arguments) = (true, serde_json::from_str(&json).ok());
                    }
                }
                // The provider's own form is signed, so it cannot be changed, only left out.
                answer
                    .native
                    .take_if(|native| found || matches!(gate.without_keys(native.json()), Cow::Owned(_)));
            }
            Self::Helper { entry, .. } => entry.blank_keys(gate),
            Self::Result(_)
            | Self::Trimmed { .. }
            | Self::Seen { .. }
            | Self::Edited { .. }
            | Self::Waiting {}
            | Self::Resumed { .. }
            | Self::Interrupted { .. } => {}
        }
    }
}
