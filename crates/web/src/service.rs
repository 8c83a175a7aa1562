//! What all requests share: bounded answers, and errors in the service's own words.

use std::time::Duration;

use reqwest::header::HeaderValue;
use reqwest::{Client, RequestBuilder, Response};
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use crate::Error;

/// Counted after decompression.
const MAX_ANSWER_MIB: usize = 32;
const MAX_MESSAGE_CHARS: usize = 1_000;
/// Where OpenAI and Gemini, Brave, Tavily and SearXNG put the text of an error.
const MESSAGE_FIELDS: [&str; 4] = ["/error/message", "/error/detail", "/detail/error", "/error"];

/// The body of an answer, unless it is too large.
pub(crate) async fn body(mut response: Response) -> Result<Vec<u8>, Error> {
    let limit = MAX_ANSWER_MIB << 20;
    if response.content_length().is_some_and(|length| length > limit as u64) {
        return Err(Error::TooLarge(MAX_ANSWER_MIB));
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if bytes.len() + chunk.len() > limit {
            return Err(Error::TooLarge(MAX_ANSWER_MIB));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// The error for an answer whose status is not a success.
pub(crate) async fn refusal(response: Response) -> Error {
    let status = response.status();
    let answer: Value =
        body(response).await.ok().and_then(|body| serde_json::from_slice(&body).ok()).unwrap_or_default();
    let message = MESSAGE_FIELDS.into_iter().find_map(|field| answer.pointer(field)?.as_str());
    Error::Status { status, message: shortened(message.unwrap_or_default(), MAX_MESSAGE_CHARS) }
}

/// Sends a request and reads its answer as JSON.
pub(crate) async fn ask<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, Error> {
    let response = request.header("accept", "application/json").send().await?;
    if !response.status().is_success() {
        return Err(refusal(response).await);
    }
    serde_json::from_slice(&body(response).await?)
        .map_err(|error| Error::Unusable(format!("it is not the JSON that this service sends ({error})")))
}

/// A client for one configured service.
pub(crate) fn client(base: &Url, limit: Duration) -> Result<Client, Error> {
    Ok(net::builder_for(base).timeout(limit).build()?)
}

/// `path` below a base address, whether or not that ends in a slash.
pub(crate) fn endpoint(base: &Url, path: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!("{}/{path}", base.path().trim_end_matches('/')));
    url
}

/// A key as a header's value that is never printed.
pub(crate) fn secret_header(key: &str) -> Result<HeaderValue, Error> {
    let mut value = HeaderValue::try_from(key)
        .map_err(|_| Error::Unreachable("its key holds characters that HTTP forbids".into()))?;
    value.set_sensitive(true);
    Ok(value)
}

/// The text on one line, cut between words, so that screening still recognises a key in it.
pub(crate) fn shortened(text: &str, max_chars: usize) -> String {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    let Some((end, _)) = line.char_indices().nth(max_chars) else { return line };
    // Japanese and Chinese have no spaces, and a key has only ASCII.
    let whole_words = line[..end].trim_end_matches(|letter: char| letter.is_ascii_graphic());
    format!("{whole_words}…")
}

#[test]
fn a_text_is_cut_between_words_in_any_script() {
    assert_eq!([shortened("one\n two three", 9), shortened("潮の満ち引き", 3)], ["one two …", "潮の満…"]);
}
