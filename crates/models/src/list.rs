//! Which models a server has.

use std::cmp::Reverse;

use protocol::models::Provider;
use serde_json::Value;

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

impl Server {
    /// The models that can hold a chat, the newest first where the server says which that is.
    pub async fn models(&self) -> Result<Vec<Listed>, Error> {
        let (path, list, name) = match self.provider {
            Provider::OpenAi | Provider::Compat => ("/models", "data", "id"),
            Provider::Anthropic => ("/v1/models?limit=1000", "data", "id"),
            Provider::Gemini => ("/v1beta/models?pageSize=1000", "models", "name"),
            Provider::Ollama => ("/api/tags", "models", "name"),
        };
        let document = self.look_up(self.client.get(format!("{}{path}", self.base()))).await?;
        let entries = document[list].as_array().ok_or_else(|| self.error(Failure::Unreadable, ""))?;
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_key(|entry| Reverse(newness(entry)));
        let models = entries.iter().filter_map(|entry| listed(entry[name].as_str()?, entry)).collect();
        Ok(if self.provider == Provider::Ollama { self.with_ollama_details(models).await } else { models })
    }

    /// The window with which LM Studio has loaded a model. It is often far below the model's own, and stands only in
    /// that program's own list. Any other server on a port of its own answers that there is no such page.
    pub(crate) async fn lm_studio_context_size(&self, model: &str) -> Option<u64> {
        let root = self
            .base()
            .strip_suffix("/v1")
            .filter(|_| self.provider == Provider::Compat && self.url.port().is_some())?;
        let list = self.look_up(self.client.get(format!("{root}/api/v1/models"))).await.ok()?;
        list["models"].as_array()?.iter().find_map(|entry| {
            let (mut loaded, is_it) = (entry["loaded_instances"].as_array()?.iter(), entry["key"] == model);
            match loaded.find(|instance| is_it || instance["id"] == model) {
                Some(instance) => instance["config"]["context_length"].as_u64(),
                None => entry["max_context_length"].as_u64().filter(|_| is_it),
            }
        })
    }
}

/// A number that is larger for a newer model. Gemini's list has no dates, but its names begin with a version.
fn newness(entry: &Value) -> u64 {
    let version =
        || entry["name"].as_str()?.strip_prefix("models/gemini-")?.split('-').next()?.parse::<f64>().ok();
    entry["created"].as_u64().or_else(|| version().map(|version| (version * 100.0) as u64)).unwrap_or(0)
}

fn listed(name: &str, entry: &Value) -> Option<Listed> {
    const OTHER_WORK: [&str; 11] = [
        "embed",
        "whisper",
        "tts",
        "transcribe",
        "realtime",
        "moderation",
        "dall-e",
        "gpt-image",
        "sora",
        "gpt-audio",
        "chatgpt-image",
    ];
    const CONTEXT_SIZES: [&str; 7] = [
        "/max_context_length", // Mistral
        "/context_window",     // Groq
        "/meta/n_ctx",         // llama.cpp
        "/max_model_len",      // vLLM
        "/context_length",     // OpenRouter
        "/max_input_tokens",   // Anthropic
        "/inputTokenLimit",    // Gemini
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
        tools: lists("supported_parameters", "tools").or(entry["capabilities"]["function_calling"].as_bool()),
    })
}
