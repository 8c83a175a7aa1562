//! What a model can do, as far as a request depends on it.

use std::sync::Once;

use protocol::models::Provider;
use rig_core::catalog::{Catalog, ModelSpec};
use rig_core::providers::registry::ProviderId;

use crate::{Error, Remote};

pub(crate) struct Facts {
    /// How many tokens a request may have, if that is known without asking for the server's list.
    pub(crate) context_size: Option<u64>,
    pub(crate) sees_images: bool,
    pub(crate) reasons: bool,
    /// The model takes a number of tokens for its reasoning, and no level.
    pub(crate) takes_reasoning_budget: bool,
}

impl Facts {
    pub(crate) async fn of(remote: &Remote) -> Result<Self, Error> {
        let provider = remote.server.provider;
        if provider == Provider::Ollama {
            return remote.server.ollama_facts(&remote.model, remote.options.context_size).await;
        }
        let (published, spec) = (remote.options.published, listed(provider, &remote.model));
        let stated = remote.options.context_size.or(published.map(|model| model.context_size));
        Ok(Self {
            context_size: stated.or_else(|| spec.and_then(room_for_input)),
            sees_images: published
                .map_or(spec.is_none_or(|spec| spec.input.image), |model| model.sees_images),
            reasons: spec.is_none_or(|spec| spec.reasoning.supported),
            takes_reasoning_budget: spec
                .is_some_and(|spec| spec.reasoning.levels.is_empty() && spec.reasoning.budget.is_some()),
        })
    }
}

/// A model's entry in `rig-core`'s catalogue, by which its encoders spell reasoning. It lacks the newest.
pub(crate) fn listed(provider: Provider, model: &str) -> Option<&'static ModelSpec> {
    let vendor = match provider {
        Provider::OpenAi => "openai",
        Provider::Anthropic => "anthropic",
        Provider::Gemini => "gcp.gemini",
        Provider::Ollama | Provider::Compat => return None,
    };
    Catalog::builtin().find(ProviderId::catalog(vendor)?, model)
}

/// A published context window includes the answer.
fn room_for_input(spec: &ModelSpec) -> Option<u64> {
    let window = spec.context_window?;
    Some((window - spec.max_output_tokens.unwrap_or(0).min(window / 3)).into())
}

/// Starts to read that catalogue on another thread, if requests in this provider's format consult it. A program
/// that is about to send one calls this first, and does its own set-up meanwhile.
pub fn warm_up(provider: Provider) {
    static STARTED: Once = Once::new();
    if !matches!(provider, Provider::Ollama | Provider::Compat) {
        // Without the thread, the first request reads the catalogue itself.
        STARTED.call_once(|| drop(std::thread::Builder::new().spawn(Catalog::builtin)));
    }
}
