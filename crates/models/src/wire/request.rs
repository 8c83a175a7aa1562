//! Our request as `rig-core`'s.

use protocol::models::{Provider, Reasoning};
use rig_core::completion::{self, CompletionRequest, Effort, OnUnsupported, ToolDefinition};
use serde_json::json;

use super::history::{History, name};
use crate::facts::{self, Facts};
use crate::{Remote, Request};

/// Encodes `request` for `remote`.
pub(crate) fn write(remote: &Remote, facts: &Facts, request: Request<'_>) -> CompletionRequest {
    let mut written = CompletionRequest::new("")
        .accept_unknown_finish_reasons(true)
        // A reasoning level is a wish that outlives a change of model, so one without it ignores it.
        .on_unsupported(OnUnsupported::Ignore);
    written.chat_history = History::write(remote, facts, request);
    written.tools = (request.tools.iter())
        .map(|tool| ToolDefinition::new(name(&tool.name), &tool.description, tool.parameters.clone()))
        .collect();

    let reasoning = remote.options.reasoning;
    match remote.server.provider {
        Provider::OpenAi => written.additional_params = Some(json!({"store": false})),
        Provider::Ollama => {
            // Left alone, Ollama reads a few thousand tokens and silently drops the rest.
            let mut parameters = json!({"num_ctx": facts.context_size, "truncate": false, "shift": false});
            if let Some(reasoning) = reasoning.filter(|_| facts.reasons) {
                parameters["think"] = match reasoning {
                    Reasoning::Off => false.into(),
                    level if remote.model.contains("gpt-oss") => level.name().into(),
                    _ => true.into(),
                };
            }
            written.additional_params = Some(parameters);
            return written;
        }
        Provider::Anthropic | Provider::Gemini | Provider::Compat => {}
    }
    // Many new models refuse to be told not to reason, and only the table says which.
    let is_known = || facts::listed(remote.server.provider, &remote.model).is_some();
    let reasoning = reasoning.filter(|level| facts.reasons && (*level != Reasoning::Off || is_known()));
    written.options.reasoning = reasoning.map(|level| effort(level, facts));
    written
}

fn effort(level: Reasoning, facts: &Facts) -> completion::Reasoning {
    let (effort, tokens) = match level {
        Reasoning::Off => return completion::Reasoning::Off,
        Reasoning::Low => (Effort::Low, 2048),
        Reasoning::Medium => (Effort::Medium, 8192),
        Reasoning::High => (Effort::High, 24_576),
    };
    if facts.takes_reasoning_budget { completion::Reasoning::Budget { tokens } } else { effort.into() }
}
