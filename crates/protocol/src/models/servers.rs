//! The names of model servers, and the servers that Snotra knows by name.

use std::fmt;
use std::str::FromStr;

use catalogue::t;
use serde::{Deserialize, Serialize};
use url::Url;

use super::Provider;

const LONGEST_NAME: usize = 48;

/// The part of a model's name before the slash: a [`Preset`]'s name, or one that the user gave to a server.
/// It also names the server's key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ServerName(String);

/// A server that has a name without being set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    /// Its [`ServerName`].
    pub name: &'static str,
    /// Its name for people.
    pub label: &'static str,
    /// The variables that may hold its key, in the order in which they are tried.
    pub key_variables: &'static [&'static str],
    /// The variables with which other programs are pointed to a gateway in its place.
    pub address_variables: &'static [&'static str],
    url: &'static str,
}

const fn preset(
    (name, label, url): (&'static str, &'static str, &'static str),
    key_variables: &'static [&'static str],
    address_variables: &'static [&'static str],
) -> Preset {
    Preset { name, label, key_variables, address_variables, url }
}

impl Preset {
    /// Every preset, in the order in which they are offered.
    pub const ALL: [Self; 13] = [
        preset(
            ("openai", "OpenAI", "https://api.openai.com/v1"),
            &["OPENAI_API_KEY"],
            &["OPENAI_BASE_URL", "OPENAI_API_BASE"],
        ),
        preset(
            ("anthropic", "Anthropic", "https://api.anthropic.com"),
            &["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
            &["ANTHROPIC_BASE_URL"],
        ),
        preset(
            ("gemini", "Google Gemini", "https://generativelanguage.googleapis.com"),
            &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
            &["GOOGLE_GEMINI_BASE_URL"],
        ),
        preset(("ollama", "Ollama", "http://localhost:11434"), &["OLLAMA_API_KEY"], &["OLLAMA_HOST"]),
        preset(("compat", "", ""), &["SNOTRA_API_KEY"], &[]),
        preset(("openrouter", "OpenRouter", "https://openrouter.ai/api/v1"), &["OPENROUTER_API_KEY"], &[]),
        preset(("azure", "Azure OpenAI", ""), &["AZURE_OPENAI_API_KEY"], &["AZURE_OPENAI_ENDPOINT"]),
        preset(("mistral", "Mistral", "https://api.mistral.ai/v1"), &["MISTRAL_API_KEY"], &[]),
        preset(("groq", "Groq", "https://api.groq.com/openai/v1"), &["GROQ_API_KEY"], &[]),
        preset(("deepseek", "DeepSeek", "https://api.deepseek.com"), &["DEEPSEEK_API_KEY"], &[]),
        preset(("xai", "xAI", "https://api.x.ai/v1"), &["XAI_API_KEY"], &[]),
        preset(("lmstudio", "LM Studio", "http://localhost:1234/v1"), &["LM_API_TOKEN"], &[]),
        preset(("llamacpp", "llama.cpp", "http://localhost:8080/v1"), &["LLAMA_API_KEY"], &[]),
    ];

    /// The preset of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.name == name)
    }

    /// The preset whose usual address has the scheme, host and port of `url`.
    pub fn at(url: &Url) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.is_at(url))
    }

    /// Its usual address, if it has one.
    pub fn url(self) -> Option<Url> {
        self.url.parse().ok()
    }

    /// Whether `url` has the scheme, host and port of its usual address.
    pub fn is_at(self, url: &Url) -> bool {
        self.url().is_some_and(|usual| usual.origin() == url.origin())
    }

    /// Whether it is a service on the internet, which answers nobody without a key.
    pub fn needs_key(self) -> bool {
        self.url.starts_with("https:")
    }

    /// Its name, as models and settings carry it.
    pub fn server(self) -> ServerName {
        ServerName(self.name.to_owned())
    }
}

impl ServerName {
    /// The name as it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The API that it speaks. Any server that is not named after another speaks Chat Completions.
    pub fn api(&self) -> Provider {
        Provider::ALL.into_iter().find(|api| api.name() == self.0).unwrap_or(Provider::Compat)
    }

    /// What Snotra knows of a server of this name.
    pub fn preset(&self) -> Option<Preset> {
        Preset::named(&self.0)
    }

    /// Names for a server at `url`, the best first: `llm-example-com`, `llm-example-com-2` and so on.
    pub fn proposals(url: &Url) -> impl Iterator<Item = Self> {
        let place = format!(
            "{} {}",
            url.host_str().unwrap_or_default(),
            url.port().map_or_else(String::new, |port| port.to_string())
        );
        let words =
            place.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = Vec::from_iter(words).join("-");
        stem.truncate(LONGEST_NAME - 8);
        (1..).map(move |number| Self(if number == 1 { stem.clone() } else { format!("{stem}-{number}") }))
    }
}

impl From<Provider> for ServerName {
    fn from(provider: Provider) -> Self {
        Self(provider.name().to_owned())
    }
}

impl FromStr for ServerName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
        if text.is_empty() || text.len() > LONGEST_NAME || !text.bytes().all(is_plain) {
            return Err(t!("model-server-name-malformed", name = crate::visible_line(text)));
        }
        Ok(Self(text.to_owned()))
    }
}

impl TryFrom<String> for ServerName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<ServerName> for String {
    fn from(server: ServerName) -> Self {
        server.0
    }
}

impl fmt::Display for ServerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
