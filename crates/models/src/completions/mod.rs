//! Chat Completions, the format of every compatible server.
//!
//! Unlike the other formats it does not go through `rig-core`, for two reasons. Nearly all that differs between
//! servers is in this format. And that library reads its whole catalogue of models before it encodes a request,
//! which takes longer than all the rest of Snotra's start.

mod calls;
mod request;
mod stream;

use reqwest::header::CONTENT_TYPE;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::facts::Facts;
use crate::rejected::Quirk;
use crate::{Answer, Error, Listener, Remote, Request, Server};

/// What goes back with an answer to the model that made it, beside the answer's text and calls.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Extras {
    /// The message's fields that held reasoning, as they came.
    reasoning: Map<String, Value>,
    /// Mistral's reasoning, which is a part of the content.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    thinking: String,
    /// For each call, its id and its fields beyond the usual, such as Gemini's signature.
    calls: Vec<Map<String, Value>>,
}

/// Asks once.
pub(crate) async fn ask(
    remote: &Remote,
    facts: &Facts,
    request: Request<'_>,
    listener: Listener<'_>,
) -> Result<Answer, Error> {
    let server = &remote.server;
    let post = server.client.post(format!("{}/chat/completions", server.base()));
    let post = post.header(CONTENT_TYPE, "application/json").body(request::write(remote, facts, request));
    let response = crate::limits::patiently(server, server.send(post)).await??;
    stream::read(remote, response, listener).await
}

/// The quirks that need no refusal to be found out.
pub(crate) fn known_quirks(server: &Server, model: &str) -> Vec<Quirk> {
    let mut quirks = Vec::new();
    // Mistral's rule on roles is in its models' templates too, whoever serves them.
    if server.is_preset("mistral") || ["stral", "xtral"].iter().any(|end| model.to_lowercase().contains(end))
    {
        quirks.push(Quirk::RolesAlternate);
    }
    if server.is_preset("mistral") {
        quirks.push(Quirk::NoStreamOptions);
    }
    if server.is_preset("deepseek") {
        quirks.push(Quirk::WantsReasoningBack);
    }
    quirks
}
