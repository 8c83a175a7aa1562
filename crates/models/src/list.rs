//! Which models a server has, and where local servers usually are.

use protocol::models::Provider;
use serde_json::Value;
use url::Url;

use crate::{Error, Failure, Server};

/// A model in a server's list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    pub name: String,
    /// In tokens, if the list says.
    pub context_size: Option<u64>,
    /// Whether it can call tools, if the server says.
    pub tools: Option<bool>,
}

/// A program that serves models on this computer, at the address that it has unless told otherwise.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LocalServer {
    pub program: &'static str,
    pub provider: Provider,
    pub url: Url,
}

impl LocalServer {
    /// Whether `url` names this computer at this program's usual port.
    pub fn is_at(&self, url: &Url) -> bool {
        net::is_loopback(url) && url.port() == self.url.port()
    }
}

/// Where to look for a running server.
pub fn local_servers() -> impl Iterator<Item = LocalServer> {
    [
        ("Ollama", Provider::Ollama, "http://localhost:11434"),
        ("LM Studio", Provider::Compat, "http://localhost:1234/v1"),
        ("llama-server", Provider::Compat, "http://localhost:8080/v1"),
    ]
    .into_iter()
    .filter_map(|(program, provider, url)| Some(LocalServer { program, provider, url: url.parse().ok()? }))
}

impl Server {
    /// The models that can hold a chat, in the server's order.
    pub async fn models(&self) -> Result<Vec<Listed>, Error> {
        let (path, list, name) = match self.provider {
            Provider::OpenAi | Provider::Compat => ("/models", "data", "id"),
            Provider::Anthropic => ("/v1/models?limit=1000", "data", "id"),
            Provider::Gemini => ("/v1beta/models?pageSize=1000", "models", "name"),
            Provider::Ollama => ("/api/tags", "models", "name"),
        };
        let document = self.look_up(self.client.get(format!("{}{path}", self.base()))).await?;
        let entries = document[list].as_array().ok_or_else(|| self.error(Failure::Unreadable, ""))?;
        let models = entries.iter().filter_map(|entry| listed(entry[name].as_str()?, entry)).collect();
        Ok(if self.provider == Provider::Ollama { self.with_ollama_details(models).await } else { models })
    }
}

fn listed(name: &str, entry: &Value) -> Option<Listed> {
    const OTHER_WORK: [&str; 9] =
        ["embed", "whisper", "tts", "transcribe", "realtime", "moderation", "dall-e", "gpt-image", "sora"];
    const CONTEXT_SIZES: [&str; 5] = [
        "/meta/n_ctx",       // llama.cpp
        "/max_model_len",    // vLLM
        "/context_length",   // OpenRouter
        "/max_input_tokens", // Anthropic
        "/inputTokenLimit",  // Gemini
    ];
    let lists = |field: &str, word: &str| Some(entry[field].as_array()?.iter().any(|item| item == word));
    let chats = lists("supportedGenerationMethods", "generateContent") != Some(false)
        && !OTHER_WORK.iter().any(|word| name.contains(word));
    chats.then(|| Listed {
        name: name.strip_prefix("models/").filter(|_| entry["name"] == name).unwrap_or(name).to_owned(),
        context_size: CONTEXT_SIZES
            .iter()
            .find_map(|place| entry.pointer(place)?.as_u64())
            .filter(|size| *size > 0),
        tools: lists("supported_parameters", "tools"),
    })
}
