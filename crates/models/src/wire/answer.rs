//! `rig-core`'s stream as our answer or error.

use futures::StreamExt;
use protocol::models::Provider;
use reqwest::header::HeaderMap;
use rig_core::completion::{CompletionResponse, FinishReason};
use rig_core::message::{AssistantContent, ToolCall};
use rig_core::streaming::{CompletionStream, Item, PartKind, StreamEvent};
use rig_core::{ProviderError, http_client};

use crate::limits::{self, Budget};
use crate::message::Tokens;
use crate::{Answer, Call, Ending, Error, Failure, Listener, Native, Progress, Remote, Server, Usage};

/// Reads one attempt to its end.
pub(crate) async fn read(
    remote: &Remote,
    stream: Result<CompletionStream, ProviderError>,
    listener: Listener<'_>,
) -> Result<Answer, Error> {
    let server = &remote.server;
    let fail = |error| failure(server, &error);
    let mut stream = stream.map_err(fail)?;
    let mut budget = Budget::default();
    while let Some(item) = limits::patiently(server, stream.next()).await? {
        let Item::Event(event) = item.map_err(fail)? else { continue };
        match event {
            StreamEvent::Text { text, .. } => {
                budget.add_text(&text);
                listener(Progress::Text(&text));
            }
            StreamEvent::Reasoning { text, .. } => {
                budget.add_text(&text);
                listener(Progress::Reasoning(&text));
            }
            StreamEvent::Start { part, kind: PartKind::ToolCall, .. } => {
                budget.add_arguments(part.index(), "")
            }
            StreamEvent::Arguments { part, json } => budget.add_arguments(part.index(), &json),
            StreamEvent::Start { .. } | StreamEvent::End { .. } => {}
        }
        if budget.is_exceeded() {
            return Err(server.error(Failure::TooLarge, ""));
        }
    }
    answer(remote, stream.finish().await.map_err(fail)?)
}

fn answer(remote: &Remote, response: CompletionResponse) -> Result<Answer, Error> {
    let server = &remote.server;
    let ending = match (response.finish_reason(), response.error.as_deref()) {
        (Some(FinishReason::ContentFilter), reason) => {
            return Err(server.error(Failure::Declined, reason.unwrap_or_default()));
        }
        (_, Some(reason)) => return Err(server.error(Failure::BrokenOff, reason)),
        (Some(FinishReason::Other(reason)), _)
            if let Some(failure) = failure_behind(&reason, server.provider) =>
        {
            return Err(server.error(failure, &reason));
        }
        (Some(FinishReason::Length), _) => Ending::CutOff,
        _ => Ending::Complete,
    };

    let mut calls: Vec<Call> = response.tool_calls().map(call).collect();
    // A call that was cut off before its arguments began looks like one that has none.
    if let (Ending::CutOff, Some(AssistantContent::ToolCall(_)), Some(last)) =
        (ending, response.choice.last(), calls.last_mut())
    {
        last.arguments = None;
    }
    let (text, reasoning, usage) = (response.text(), response.reasoning(), usage(remote, &response));
    let head = response.head();
    let native = serde_json::to_string(&head.with_content(response.choice));
    let native = native.ok().map(|json| Native { made_by: remote.identity.clone(), json });
    Ok(Answer { text, reasoning, calls, ending, usage, native })
}

/// What a finish reason that the decoder does not know means, if the answer must not be used.
fn failure_behind(reason: &str, provider: Provider) -> Option<Failure> {
    match (provider, reason) {
        (Provider::Gemini, "RECITATION" | "LANGUAGE") => Some(Failure::Declined),
        // Such as MALFORMED_FUNCTION_CALL, which another try mostly mends.
        (Provider::Gemini, _) | (_, "error" | "abort" | "schema_enforcement_failed") => {
            Some(Failure::BrokenOff)
        }
        _ => None,
    }
}

/// The decoder completes broken arguments into ones that look valid. They are not what the model meant.
fn call(call: &ToolCall) -> Call {
    let function = &call.function;
    Call {
        tool: function.name.to_string(),
        arguments: function.invalid_arguments.is_none().then(|| function.arguments_value()),
    }
}

fn usage(remote: &Remote, response: &CompletionResponse) -> Usage {
    /// Above this many tokens several providers charge more than the one price that `rig-core` knows.
    const LONG_CONTEXT: u64 = 200_000;
    let reported = &response.usage;
    let tokens = reported.input_tokens.map(|input| Tokens {
        input,
        cached: reported.cached_input_tokens.unwrap_or(0),
        cache_written: reported.cache_creation_input_tokens.unwrap_or(0),
        output: reported.output_tokens.unwrap_or(0),
    });
    let is_list_price = remote.server.is_official() && reported.input_tokens <= Some(LONG_CONTEXT);
    remote.usage(tokens, reported.cost.filter(|_| is_list_price).map(|cost| cost.total))
}

fn failure(server: &Server, error: &ProviderError) -> Error {
    if let Some(reply) = error.provider_response() {
        if reply.refusal {
            return server.error(Failure::Declined, &reply.body);
        }
        let status = reply.status.filter(|status| !status.is_success());
        return server.rejected(status, &HeaderMap::new(), &reply.body);
    }
    match error {
        ProviderError::Http(error) => match &**error {
            http_client::Error::Instance(error) if let Some(ours) = error.downcast_ref::<Error>() => {
                ours.clone()
            }
            other => server.error(Failure::Unreadable, &other.to_string()),
        },
        ProviderError::Truncated => server.error(Failure::BrokenOff, ""),
        ProviderError::Json(_) | ProviderError::Response(_) => {
            server.error(Failure::Unreadable, &error.to_string())
        }
        _ => server.error(Failure::Rejected, &error.to_string()),
    }
}
