//! Between our messages and `rig-core`, which speaks each provider's format.

mod answer;
mod history;
mod request;
mod separate;
mod transport;

use protocol::models::Provider;
use rig_core::DynModel;
use rig_core::operation::Completion;
use rig_core::providers::anthropic::wire::AnthropicConfig;
use rig_core::providers::gemini::GeminiConfig;
use rig_core::providers::ollama::OllamaConfig;
use rig_core::providers::openai::OpenAIConfig;
use rig_core::providers::openai::wire::{Dialect, OPENROUTER, Quirks};

pub(crate) use answer::read;
pub(crate) use request::write;

use crate::Server;
use transport::Transport;

/// Any Chat Completions server. Some end a stream without naming a reason; arguments that were cut off
/// are caught all the same, because they do not parse.
const COMPAT: Dialect =
    Dialect::gateway("compat", "", "").with_quirks(Quirks::openai().done_without_finish_reason());

/// The encoder and decoder for `model`. It gets no key: [`Server`] adds that.
pub(crate) fn connect(server: &Server, model: &str) -> DynModel<Completion> {
    let (base, http) = (server.base(), Transport::new(server, model));
    match server.provider {
        Provider::OpenAi => OpenAIConfig::new("").with_base_url(base).connect(http).responses(model).erase(),
        Provider::Anthropic => {
            // The API demands a limit for the answer, in which thinking counts. A Claude that the table lacks is a
            // new one, and every other model accepts the lower limit.
            let unlisted = if model.starts_with("claude-") { 64_000 } else { 8192 };
            let mut model = AnthropicConfig::new("").with_base_url(base).connect(http).completion(model);
            let limit = model.wire.default_max_tokens.unwrap_or(unlisted);
            model.wire = model.wire.with_default_max_tokens(limit).with_prompt_caching();
            model.erase()
        }
        Provider::Gemini => GeminiConfig::new("").with_base_url(base).connect(http).completion(model).erase(),
        Provider::Ollama => {
            OllamaConfig::new().with_base_url(base).connect(http).native_completion(model).erase()
        }
        Provider::Compat => {
            let dialect = if is_openrouter(server) { &OPENROUTER } else { &COMPAT };
            OpenAIConfig::with_key(dialect, "").with_base_url(base).connect(http).chat(model).erase()
        }
    }
}

/// OpenRouter has its own words for reasoning and caching, and reports what an answer cost.
fn is_openrouter(server: &Server) -> bool {
    server.url.host_str() == Some("openrouter.ai")
}
