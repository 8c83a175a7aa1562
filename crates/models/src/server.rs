//! A provider's server, and the only code that sends anything to it.

use std::time::Duration;

use bytes::Bytes;
use futures::{Stream, StreamExt, TryStreamExt};
use protocol::models::{Preset, Provider};
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName, HeaderValue};
use reqwest::{RequestBuilder, Response};
use serde_json::Value;
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};
use tokio_util::io::StreamReader;
use url::Url;

use crate::error::{Error, Failure};
use crate::limits;

/// How long a question that needs no thinking may take, such as the list of models.
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(15);

/// An address at which a provider's API is served, with the key and the headers that belong to it.
#[derive(Clone)]
pub struct Server {
    pub(crate) provider: Provider,
    pub(crate) url: Url,
    pub(crate) client: reqwest::Client,
    key: Option<String>,
    headers: HeaderMap,
}

impl Server {
    /// Sends nothing yet. `key` and `headers` go to `url` alone, since no redirect is followed.
    pub fn new<'a>(
        provider: Provider,
        url: Url,
        key: Option<&str>,
        headers: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Error> {
        let fail = |failure| Error::new(&url, failure, "");
        let mut all = HeaderMap::new();
        if let Some(key) = key {
            let (name, value) = match provider {
                Provider::Anthropic => (HeaderName::from_static("x-api-key"), key.to_owned()),
                Provider::Gemini => (HeaderName::from_static("x-goog-api-key"), key.to_owned()),
                _ => (AUTHORIZATION, format!("Bearer {key}")),
            };
            all.insert(name, secret(&value).ok_or_else(|| fail(Failure::MalformedKey))?);
        }
        if provider == Provider::Anthropic {
            all.insert("anthropic-version", HeaderValue::from_static("2023-06-01"));
        }
        for (name, value) in headers {
            let header = HeaderName::try_from(name).ok().zip(secret(value));
            let (name, value) = header.ok_or_else(|| Error::new(&url, Failure::MalformedHeader, name))?;
            all.insert(name, value);
        }
        let client = net::builder_for(&url).build();
        let client = client.map_err(|error| Error::new(&url, Failure::Unreachable, &net::cause(&error)))?;
        Ok(Self { provider, url, client, key: key.map(str::to_owned), headers: all })
    }

    /// The same server, which is sent its key as `Authorization: Bearer`, and not in Anthropic's own header.
    pub fn with_key_as_bearer_token(mut self) -> Self {
        if let Some(token) = self.key.as_ref().and_then(|key| secret(&format!("Bearer {key}"))) {
            self.headers.remove("x-api-key");
            self.headers.insert(AUTHORIZATION, token);
        }
        self
    }

    /// The address that the API's paths are appended to. Users paste it with and without its version.
    pub(crate) fn base(&self) -> &str {
        let url = self.url.as_str().trim_end_matches('/');
        let version = match self.provider {
            Provider::Anthropic | Provider::Ollama => "/v1",
            Provider::Gemini => "/v1beta",
            Provider::OpenAi | Provider::Compat => "",
        };
        url.strip_suffix(version).unwrap_or(url)
    }

    /// Whether this is the provider's own service, to which its published limits and prices apply.
    pub(crate) fn is_official(&self) -> bool {
        Preset::at(&self.url).is_some_and(Preset::needs_key)
    }

    /// Whether this is the usual address of the preset of this name.
    pub(crate) fn is_preset(&self, name: &str) -> bool {
        Preset::named(name).is_some_and(|preset| preset.is_at(&self.url))
    }

    /// Sends a request with this server's key and headers. Any status but success is an error.
    pub(crate) async fn send(&self, request: RequestBuilder) -> Result<Response, Error> {
        let response =
            request.headers(self.headers.clone()).send().await.map_err(|error| self.lost(&error))?;
        if response.status().is_success() {
            return Ok(response);
        }
        let (status, headers) = (response.status(), response.headers().clone());
        let body = self.body(response).await.unwrap_or_default();
        Err(self.rejected(Some(status), &headers, &String::from_utf8_lossy(&body)))
    }

    /// Asks a quick question whose answer is one JSON document.
    pub(crate) async fn look_up(&self, request: RequestBuilder) -> Result<Value, Error> {
        let response = self.send(request.timeout(LOOKUP_TIMEOUT)).await?;
        serde_json::from_slice(&self.body(response).await?)
            .map_err(|error| self.error(Failure::Unreadable, &error.to_string()))
    }

    /// A streamed body, one line at a time with its line end. The decoders take time in the square of
    /// a line that reaches them in pieces.
    pub(crate) fn lines(&self, response: Response) -> impl Stream<Item = Result<Bytes, Error>> + use<> {
        let (server, mut total) = (self.clone(), 0);
        let body = StreamReader::new(response.bytes_stream().map_err(std::io::Error::other));
        let codec =
            AnyDelimiterCodec::new_with_max_length(b"\n".to_vec(), Vec::new(), limits::DOCUMENT_BYTES);
        FramedRead::new(body, codec).map(move |line| {
            let line = line.map_err(|error| match error {
                AnyDelimiterCodecError::MaxChunkLengthExceeded => server.error(Failure::TooLarge, ""),
                AnyDelimiterCodecError::Io(error) => server.error(Failure::BrokenOff, &net::cause(&error)),
            })?;
            total += line.len() + 1;
            if total > limits::STREAM_BYTES || limits::hides_deep_arguments(&line) {
                return Err(server.error(Failure::TooLarge, ""));
            }
            Ok([&line, &b"\n"[..]].concat().into())
        })
    }

    async fn body(&self, response: Response) -> Result<Vec<u8>, Error> {
        let mut chunks = response.bytes_stream();
        let mut body = Vec::new();
        while let Some(chunk) = limits::patiently(self, chunks.next()).await? {
            body.extend_from_slice(&chunk.map_err(|error| self.lost(&error))?);
            if body.len() > limits::DOCUMENT_BYTES {
                return Err(self.error(Failure::TooLarge, ""));
            }
        }
        Ok(body)
    }

    /// An error of this server. Servers quote a wrong key, and the error is shown and stored.
    pub(crate) fn error(&self, failure: Failure, detail: &str) -> Error {
        match self.key.as_deref().filter(|key| !key.is_empty()) {
            Some(key) => Error::new(&self.url, failure, &detail.replace(key, "…")),
            None => Error::new(&self.url, failure, detail),
        }
    }

    /// The error for a request that got no answer, or only a part of one.
    fn lost(&self, error: &reqwest::Error) -> Error {
        let failure = if error.is_connect() { Failure::Unreachable } else { Failure::BrokenOff };
        self.error(failure, &net::cause(error))
    }
}

fn secret(value: &str) -> Option<HeaderValue> {
    let mut value = HeaderValue::from_str(value).ok()?;
    value.set_sensitive(true);
    Some(value)
}
