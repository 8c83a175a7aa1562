//! Between our messages and `rig-core`, which speaks the formats of OpenAI, Anthropic, Gemini and Ollama.

mod answer;
mod history;
mod request;
mod transport;

use protocol::models::Provider;
use rig_core::DynModel;
use rig_core::operation::Completion;
use rig_core::providers::anthropic::wire::AnthropicConfig;
use rig_core::providers::gemini::GeminiConfig;
use rig_core::providers::ollama::OllamaConfig;
use rig_core::providers::openai::OpenAIConfig;

use crate::facts::Facts;
use crate::{Answer, Error, Listener, Remote, Request};
use transport::Transport;

/// Asks once. It is `None` for Chat Completions, which is not spoken here.
pub(crate) async fn ask(
    remote: &Remote,
    facts: &Facts,
    request: Request<'_>,
    listener: Listener<'_>,
) -> Option<Result<Answer, Error>> {
    let stream = connect(remote, facts)?.stream(request::write(remote, facts, request));
    Some(answer::read(remote, stream, listener).await)
}

/// The encoder and decoder for a model. It gets no key: [`crate::Server`] adds that.
fn connect(remote: &Remote, facts: &Facts) -> Option<DynModel<Completion>> {
    let (server, model) = (&remote.server, remote.model.as_str());
    let (base, http) = (server.base(), Transport::new(remote, facts));
    Some(match server.provider {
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
        Provider::Compat => return None,
    })
}
