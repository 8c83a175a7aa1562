//! The parts of Ollama's API that no other provider has: a model's details, and pulling one.

use std::collections::HashMap;
use std::pin::pin;

use futures::{StreamExt, stream};
use reqwest::header::HeaderMap;
use serde_json::{Value, json};

use crate::facts::Facts;
use crate::{Error, Failure, Listed, Server, limits};

/// The model to offer when Ollama has none that calls tools: 2.5 GB, so it runs on a laptop.
pub const SUGGESTED_MODEL: &str = "qwen3:4b";

/// Ollama sets memory aside for the whole context, so a model's full size must be asked for.
const DEFAULT_CONTEXT_SIZE: u64 = 32_768;

/// How far a pull has come.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pulled {
    pub bytes: u64,
    /// Zero until it is known. It grows as Ollama learns of further files.
    pub total: u64,
}

impl Server {
    /// Has this Ollama download `model`. Dropping the future stops it; the next pull goes on from there.
    pub async fn pull(&self, model: &str, mut listener: impl FnMut(Pulled)) -> Result<(), Error> {
        let request = self.client.post(format!("{}/api/pull", self.base())).json(&json!({"model": model}));
        let mut lines = pin!(self.lines(self.send(request).await?));
        let mut files = HashMap::new();
        while let Some(line) = limits::patiently(self, lines.next()).await? {
            let status: Value = serde_json::from_slice(&line?).unwrap_or_default();
            if status["error"].is_string() {
                return Err(self.rejected(None, &HeaderMap::new(), &status.to_string()));
            }
            if status["status"] == "success" {
                return Ok(());
            }
            if let (Some(file), Some(total)) = (status["digest"].as_str(), status["total"].as_u64()) {
                files.insert(file.to_owned(), (status["completed"].as_u64().unwrap_or(0), total));
            }
            let sum = |part: fn(&(u64, u64)) -> u64| files.values().map(part).fold(0, u64::saturating_add);
            listener(Pulled { bytes: sum(|file| file.0), total: sum(|file| file.1) });
        }
        Err(self.error(Failure::BrokenOff, ""))
    }

    pub(crate) async fn ollama_facts(&self, model: &str, context_size: Option<u64>) -> Result<Facts, Error> {
        let details = self.details(model).await?;
        Ok(Facts {
            context_size: Some(details.context_size(context_size)),
            sees_images: details.can("vision").unwrap_or(true),
            reasons: details.can("thinking").unwrap_or(false),
            takes_reasoning_budget: false,
        })
    }

    /// Ollama's list does not say what a model can do.
    pub(crate) async fn with_ollama_details(&self, models: Vec<Listed>) -> Vec<Listed> {
        let detailed = |model: Listed| async move {
            let Ok(details) = self.details(&model.name).await else { return Some(model) };
            let (context_size, tools) = (Some(details.context_size(None)), details.can("tools"));
            (details.can("completion") != Some(false)).then_some(Listed { context_size, tools, ..model })
        };
        stream::iter(models).map(detailed).buffered(4).filter_map(std::future::ready).collect().await
    }

    async fn details(&self, model: &str) -> Result<Details, Error> {
        let request = self.client.post(format!("{}/api/show", self.base())).json(&json!({"model": model}));
        self.look_up(request).await.map(Details)
    }
}

struct Details(Value);

impl Details {
    fn can(&self, capability: &str) -> Option<bool> {
        Some(self.0["capabilities"].as_array()?.iter().any(|listed| listed == capability))
    }

    /// The user's wish, else the model file's, and never more than the model was trained for.
    fn context_size(&self, wish: Option<u64>) -> u64 {
        let info = &self.0["model_info"];
        let architecture = info["general.architecture"].as_str().unwrap_or_default();
        let trained = info[format!("{architecture}.context_length")].as_u64().unwrap_or(u64::MAX);
        let parameters = self.0["parameters"].as_str().unwrap_or_default();
        let in_file = parameters.lines().find_map(|line| line.strip_prefix("num_ctx")?.trim().parse().ok());
        wish.or(in_file).unwrap_or(DEFAULT_CONTEXT_SIZE).min(trained)
    }
}
