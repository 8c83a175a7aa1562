//! How providers and models are named, and what a user can say about a model.

use std::fmt;
use std::str::FromStr;

use catalogue::t;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{Preset, ServerName};

/// An API that models are served through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    /// OpenAI's Responses API.
    OpenAi,
    /// Anthropic's Messages API.
    Anthropic,
    /// Google's Gemini API.
    Gemini,
    /// Ollama's own API.
    Ollama,
    /// Any server that speaks Chat Completions.
    Compat,
}

impl Provider {
    /// Every provider.
    pub const ALL: [Self; 5] = [Self::OpenAi, Self::Anthropic, Self::Gemini, Self::Ollama, Self::Compat];

    /// The part of a model's name before the slash.
    pub fn name(self) -> &'static str {
        match self {
            Self::OpenAi => "openai",
            Self::Anthropic => "anthropic",
            Self::Gemini => "gemini",
            Self::Ollama => "ollama",
            Self::Compat => "compat",
        }
    }

    /// Its usual address, if it has one.
    pub fn default_url(self) -> Option<Url> {
        Preset::named(self.name())?.url()
    }
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// `PROVIDER/NAME`. The name may hold further slashes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ModelName {
    /// The server that has it.
    pub server: ServerName,
    /// What its server calls it.
    pub name: String,
}

impl FromStr for ModelName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (server, name) = text.split_once('/').unwrap_or_default();
        match server.parse().ok().filter(|_| !name.trim().is_empty() && !name.contains(char::is_control)) {
            Some(server) => Ok(Self { server, name: name.to_owned() }),
            None => Err(t!("model-name-malformed", name = crate::visible_line(text))),
        }
    }
}

impl TryFrom<String> for ModelName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<ModelName> for String {
    fn from(model: ModelName) -> Self {
        model.to_string()
    }
}

impl fmt::Display for ModelName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.server, self.name)
    }
}

/// How much a model reasons before it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reasoning {
    /// Not at all, where that can be switched off.
    Off,
    /// Briefly.
    Low,
    /// A fair amount.
    Medium,
    /// At length.
    High,
}

impl Reasoning {
    /// Every level, the lowest first.
    pub const ALL: [Self; 4] = [Self::Off, Self::Low, Self::Medium, Self::High];

    /// Its name in the settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }
}

/// US dollars for a million tokens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    /// For tokens that are sent.
    pub input: f64,
    /// For tokens that come back.
    pub output: f64,
    /// For sent tokens that the provider had cached, if they cost less.
    pub cached: Option<f64>,
}

impl Price {
    /// What one answer costs. `cached` tokens are a part of `input`.
    pub fn of(self, input: u64, cached: u64, output: u64) -> f64 {
        let fresh = input.saturating_sub(cached) as f64 * self.input;
        (fresh + cached as f64 * self.cached.unwrap_or(self.input) + output as f64 * self.output) / 1e6
    }
}
