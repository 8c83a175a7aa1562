//! Why a model gave no answer, told apart by what the user or the loop can do about it.

use std::fmt;
use std::time::Duration;

use catalogue::t;
use protocol::models::Provider;
use reqwest::StatusCode;
use reqwest::header::{HeaderMap, LOCATION};
use serde_json::Value;
use url::{Position, Url};

use crate::{Server, retry};

/// The longest part of a server's own words that an error repeats, in bytes.
const DETAIL_BYTES: usize = 600;

/// A failed request. Its `Display` is a sentence for the user.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    pub failure: Failure,
    /// The host and port that were asked.
    pub server: String,
    /// The server's own words, or the system's.
    pub detail: String,
    /// How long the server asked to be left alone.
    pub retry_after: Option<Duration>,
}

/// The kinds of [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    /// No connection could be made.
    Unreachable,
    /// The server has no key, or does not accept it.
    KeyRefused,
    /// The key holds a character that no header can carry.
    MalformedKey,
    /// So does a header from the settings.
    MalformedHeader,
    /// The account has no credit left. Waiting does not help.
    NoCredit,
    RateLimited,
    /// The quota for the day is used up, whatever short wait the server names.
    DailyQuota,
    /// The server is overloaded or had a fault of its own.
    Unavailable,
    /// The request does not fit into the model's context.
    TooLong,
    /// The model cannot call tools.
    NoTools,
    /// The model writes its calls into the text of its answer.
    CallAsText,
    /// The model cannot see images, or cannot take one of these.
    Image,
    /// Signed reasoning is no longer accepted: what came before it has changed, or the account has.
    Signature,
    /// No such model, or no such API at this address.
    NotFound,
    /// The server points to another address.
    Redirected,
    /// The model or its provider's filter declined to answer.
    Declined,
    /// The answer ended before the server said that it was complete.
    BrokenOff,
    /// The server stopped sending.
    Silent,
    /// The answer is beyond any that a working model gives.
    TooLarge,
    /// The answer is not in the provider's format.
    Unreadable,
    /// The server does not accept the request, for another reason.
    Rejected,
}

impl Error {
    pub(crate) fn new(server: &Url, failure: Failure, detail: &str) -> Self {
        let detail = net::without_html(detail.trim());
        Self {
            failure,
            server: server[Position::BeforeHost..Position::AfterPort].to_owned(),
            detail: detail[..detail.floor_char_boundary(DETAIL_BYTES)].to_owned(),
            retry_after: None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let server = self.server.as_str();
        let long_wait = self.retry_after.filter(|wait| *wait > retry::LONGEST_WAIT);
        let sentence = match (self.failure, long_wait) {
            (Failure::RateLimited | Failure::Unavailable, Some(wait)) => match wait.as_secs().div_ceil(60) {
                minutes @ ..120 => t!("model-wait-minutes", server = server, minutes = minutes),
                minutes => t!("model-wait-hours", server = server, hours = minutes.div_ceil(60)),
            },
            (Failure::Unreachable, _) => t!("model-unreachable", server = server),
            (Failure::KeyRefused, _) => t!("model-key-refused", server = server),
            (Failure::MalformedKey, _) => t!("model-key-malformed", server = server),
            (Failure::MalformedHeader, _) => t!("model-header-malformed", server = server),
            (Failure::NoCredit, _) => t!("model-no-credit", server = server),
            (Failure::RateLimited, _) => t!("model-rate-limited", server = server),
            (Failure::Unavailable, _) => t!("model-unavailable", server = server),
            (Failure::DailyQuota, _) => t!("model-daily-quota", server = server),
            (Failure::CallAsText, _) => t!("model-call-as-text"),
            (Failure::TooLong, _) => t!("model-too-long"),
            (Failure::NoTools, _) => t!("model-no-tools"),
            (Failure::NotFound, _) => t!("model-not-found", server = server),
            (Failure::Redirected, _) => t!("model-redirected", server = server),
            (Failure::Declined, _) => t!("model-declined"),
            (Failure::BrokenOff, _) => t!("model-broken-off", server = server),
            (Failure::Silent, _) => t!("model-silent", server = server),
            (Failure::TooLarge, _) => t!("model-too-large", server = server),
            (Failure::Unreadable, _) => t!("model-unreadable", server = server),
            (Failure::Rejected | Failure::Image | Failure::Signature, _) => {
                t!("model-rejected", server = server)
            }
        };
        if self.detail.is_empty() {
            f.write_str(&sentence)
        } else {
            write!(f, "{sentence} ({})", self.detail)
        }
    }
}

impl std::error::Error for Error {}

impl Server {
    /// The error that a server stated: with an HTTP status, or without one in the middle of a stream.
    pub(crate) fn rejected(&self, status: Option<StatusCode>, headers: &HeaderMap, body: &str) -> Error {
        if status.is_some_and(|status| status.is_redirection()) {
            let target = headers.get(LOCATION).and_then(|target| target.to_str().ok());
            return self.error(Failure::Redirected, target.unwrap_or_default());
        }
        let document: Value = serde_json::from_str(body).unwrap_or_default();
        // Gemini's streaming endpoint wraps its error in a list.
        let document = document.get(0).unwrap_or(&document);
        let status =
            status.map(|status| status.as_u16().into()).or_else(|| document["error"]["code"].as_u64());
        // OpenRouter passes on its provider's words as `raw`.
        let message = [
            "/error/metadata/raw",
            "/error/message",
            "/response/error/message",
            "/error",
            "/message",
            "/detail",
        ]
        .into_iter()
        .find_map(|place| document.pointer(place)?.as_str());
        let detail = match (message, status) {
            (Some(message), _) => message.to_owned(),
            (None, Some(status)) => format!("HTTP {status} {body}"),
            (None, None) => body.to_owned(),
        };
        // OpenAI's failed response repeats our instructions and tools, whose words must not count.
        let stated = document.pointer("/response/error").map_or_else(|| body.to_owned(), Value::to_string);
        let failure = match classify(status, &stated) {
            Failure::Rejected if status.is_none() && self.provider == Provider::Ollama => Failure::BrokenOff,
            failure => failure,
        };
        Error { retry_after: retry::asked_wait(headers, document), ..self.error(failure, &detail) }
    }
}

/// Providers share no error codes, and use 400 or 429 for very different things, so the words decide.
fn classify(status: Option<u64>, body: &str) -> Failure {
    const NO_CREDIT: &[&str] =
        &["insufficient_quota", "credit_balance", "credit balance", "spend_limit", "usage_limit_exceeded"];
    const NO_TOOLS: &[&str] = &[
        "does not support tools",          // Ollama
        "requires --jinja",                // llama.cpp
        "enable-auto-tool-choice",         // vLLM
        "that support tool use",           // OpenRouter
        "function calling is not enabled", // Gemini
        "tools is not supported",          // OpenAI
    ];
    const TOO_LONG: &[&str] = &[
        "context_length_exceeded",
        "context length",
        "context window",
        "context size",
        "context limit",
        "prompt is too long",
        "prompt too long",
        "input is too long",
        "maximum prompt length",
        "maximum number of tokens allowed",
        "request too large",
        "payload size exceeds",
    ];
    let body = body.to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| body.contains(word));
    match status {
        Some(401) => Failure::KeyRefused,
        _ if says(&["api_key_invalid"]) => Failure::KeyRefused,
        _ if status == Some(402) || says(NO_CREDIT) => Failure::NoCredit,
        _ if says(NO_TOOLS) => Failure::NoTools,
        _ if status == Some(413) || says(TOO_LONG) => Failure::TooLong,
        None | Some(400 | 404 | 415 | 422 | 500) if says(&["image", "multimodal"]) => Failure::Image,
        Some(400) if says(&["signature", "encrypted_content"]) => Failure::Signature,
        Some(403) if !says(&["moderation", "flagged", "country", "region"]) => Failure::KeyRefused,
        Some(404) => Failure::NotFound,
        // Gemini names the quota, such as `GenerateRequestsPerDayPerProjectPerModel`.
        Some(429) if says(&["perdayper"]) => Failure::DailyQuota,
        Some(429) => Failure::RateLimited,
        Some(408 | 409 | 500 | 502..=599) => Failure::Unavailable,
        None if says(&["rate_limit", "slow_down"]) => Failure::RateLimited,
        None if says(&["overloaded", "server_error", "api_error"]) => Failure::Unavailable,
        _ => Failure::Rejected,
    }
}

#[cfg(test)]
mod tests {
    use super::Failure::*;
    use super::classify;

    #[test]
    fn each_providers_errors_are_told_apart() {
        let cases = [
            (Some(401), "maximum context length", KeyRefused),
            (Some(400), r#"{"error":{"details":[{"reason":"API_KEY_INVALID"}]}}"#, KeyRefused),
            (Some(429), r#"{"error":{"code":"insufficient_quota"}}"#, NoCredit),
            (Some(429), r#"{"error":{"details":{"error_code":"enforced_spend_limit_reached"}}}"#, NoCredit),
            (Some(429), "Rate limit reached on tokens per min", RateLimited),
            (Some(429), "Request too large for gpt-5 on tokens per min", TooLong),
            (Some(400), "prompt is too long: 213462 tokens > 200000 maximum", TooLong),
            (Some(400), "request (4531 tokens) exceeds the available context size (1024 tokens)", TooLong),
            (
                Some(400),
                "The input token count (9) exceeds the maximum number of tokens allowed (8).",
                TooLong,
            ),
            (Some(413), "<html>", TooLong),
            (Some(400), "registry.ollama.ai/library/smol:latest does not support tools", NoTools),
            (Some(500), "tools param requires --jinja flag", NoTools),
            (Some(404), "No endpoints found that support tool use.", NoTools),
            (Some(404), "model 'x' not found", NotFound),
            (Some(500), "image input is not supported - hint: you may need to provide the mmproj", Image),
            (Some(404), "No endpoints found that support image input", Image),
            (Some(429), r#"{"error":{"code":"project_spend_limit_exceeded"}}"#, NoCredit),
            (Some(400), r#"{"error":{"code":"invalid_encrypted_content"}}"#, Signature),
            (Some(529), "Overloaded", Unavailable),
            (None, r#"{"type":"error","error":{"type":"overloaded_error"}}"#, Unavailable),
            (None, r#"{"response":{"error":{"code":"rate_limit_exceeded"}}}"#, RateLimited),
            (Some(400), "Request payload size exceeds the limit: 20971520 bytes.", TooLong),
            (None, r#"{"code":"image_parse_error"}"#, Image),
            (Some(403), "Your input was flagged", Rejected),
            (Some(400), "unknown parameter", Rejected),
        ];
        for (status, body, expected) in cases {
            assert_eq!(classify(status, body), expected, "{body}");
        }
    }
}
