//! What is said in a chat, in a form that belongs to no provider.

use protocol::models::ModelName;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Remote;

/// The longest name of a tool that every provider accepts.
const LONGEST_NAME: usize = 64;

/// One request for an answer.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub system: &'a str,
    /// Oldest first. Each answer is followed by one result for each of its calls, in their order.
    pub messages: &'a [Message],
    /// Empty in a request for a summary.
    pub tools: &'a [Tool],
}

/// A tool as the model is told of it.
#[derive(Debug, Clone, PartialEq)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// A JSON Schema of the arguments.
    pub parameters: Value,
}

/// One message of a chat.
#[derive(Debug, Clone, PartialEq)]
pub enum Message {
    User { text: String, images: Vec<Image> },
    Answer(Answer),
    Result(CallResult),
}

impl Message {
    /// A user's message without images.
    pub fn user(text: impl Into<String>) -> Self {
        Self::User { text: text.into(), images: Vec::new() }
    }

    /// The images in it.
    pub fn images(&self) -> &[Image] {
        match self {
            Self::User { images, .. } | Self::Result(CallResult { images, .. }) => images,
            Self::Answer(_) => &[],
        }
    }
}

/// An image for the model to look at.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Image {
    /// Such as `image/png`.
    pub media_type: String,
    pub base64: String,
}

/// What a model said and asked for in one step.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    pub text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reasoning: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<Call>,
    pub ending: Ending,
    pub usage: Usage,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub native: Option<Native>,
}

impl Answer {
    /// The answer's own form, if it may go back to `remote`: that model made it, and has not rejected it.
    pub(crate) fn native_for(&self, remote: &Remote) -> Option<&str> {
        let native = self.native.as_ref().filter(|native| native.made_by == remote.identity)?;
        Some(native.json()).filter(|json| !remote.rejected.holds(json))
    }
}

/// The counts that an answer's price depends on. Those of the cache are a part of `input`.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Tokens {
    pub(crate) input: u64,
    pub(crate) cached: u64,
    pub(crate) cache_written: u64,
    pub(crate) output: u64,
}

/// The tokens of one answer as its server counted them, or zeros.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub input: u64,
    pub output: u64,
    /// In US dollars, if the price is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
}

/// How an answer ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    #[default]
    Complete,
    /// The model reached its limit for one answer.
    CutOff,
}

/// An answer as its provider sent it, with signed reasoning and call ids. It goes back unchanged to
/// the model that made it. Any other model gets the answer's text and calls.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Native {
    pub(crate) made_by: String,
    pub(crate) json: String,
}

impl Native {
    /// All that it holds, for whoever must look through what is stored.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The scheme, host and port that it came from, if it was `model` that made it.
    pub fn origin_if_made_by(&self, model: &ModelName) -> Option<&str> {
        self.made_by.strip_prefix(&format!("{}/{} at ", model.server.api(), model.name))
    }
}

/// A model's request to run a tool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub tool: String,
    /// A JSON object, or `None` if the arguments were cut off or malformed. Such a call must not run.
    pub arguments: Option<Value>,
}

/// What came of a call.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CallResult {
    pub text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<Image>,
    /// The call failed, was refused or never ran, and `text` says why.
    pub failed: bool,
}

impl CallResult {
    /// Providers refuse an empty result.
    pub(crate) fn text_for_model(&self) -> &str {
        if self.text.trim().is_empty() { "(no output)" } else { &self.text }
    }
}

/// A tool's name as every provider accepts it. A model may have made one up.
pub(crate) fn plain_name(tool: &str) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' };
    if tool.is_empty() { "unnamed".into() } else { tool.chars().map(plain).take(LONGEST_NAME).collect() }
}

/// An id for the call at `position` in the message `number`. Nine letters and digits are the one form of id that
/// every provider accepts.
pub(crate) fn own_call_id(number: usize, position: usize) -> String {
    format!("c{number:05}{position:03}")
}
