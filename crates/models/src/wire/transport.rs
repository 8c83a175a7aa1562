//! Carries `rig-core`'s requests through a [`Server`], within our limits.

use std::collections::BTreeMap;

use bytes::Bytes;
use futures::TryStreamExt;
use protocol::models::{Provider, Reasoning};
use reqwest::header::AUTHORIZATION;
use rig_core::http_client::{
    Error, HttpClientExt, LazyBody, MultipartForm, Request, Response, Result, StreamingResponse,
};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use crate::facts::Facts;
use crate::rejected::Quirk;
use crate::{Remote, Server};

/// Its errors are our own [`crate::Error`], boxed.
#[derive(Clone)]
pub(super) struct Transport {
    server: Server,
    reasons: bool,
    shows_reasoning: bool,
}

impl Transport {
    pub(super) fn new(remote: &Remote, facts: &Facts) -> Self {
        let is_wanted = remote.options.reasoning != Some(Reasoning::Off);
        let shows_reasoning = facts.reasons && is_wanted && !remote.rejected.has(Quirk::NoShownReasoning);
        Self { server: remote.server.clone(), reasons: facts.reasons, shows_reasoning }
    }

    /// The body with what the encoder has no option for. Only the fields that change are parsed.
    fn mended(&self, body: &[u8]) -> Option<Vec<u8>> {
        let mut fields: BTreeMap<&str, Box<RawValue>> = serde_json::from_slice(body).ok()?;
        // The encoder always asks OpenAI for encrypted reasoning, which a model that does not reason refuses.
        if self.server.provider == Provider::OpenAi && !self.reasons {
            fields.remove("include");
        }
        // Unless they are asked, all three keep their reasoning to themselves.
        let read =
            |field: &str| fields.get(field).and_then(|raw| serde_json::from_str::<Value>(raw.get()).ok());
        let (field, mut value, path, wish): (_, _, &[&str], Value) = match self.server.provider {
            _ if !self.shows_reasoning => return serde_json::to_vec(&fields).ok(),
            Provider::OpenAi => {
                ("reasoning", read("reasoning").unwrap_or_default(), &["summary"], "auto".into())
            }
            Provider::Gemini => {
                let config = read("generationConfig").unwrap_or_default();
                ("generationConfig", config, &["thinkingConfig", "includeThoughts"], true.into())
            }
            Provider::Anthropic => {
                let is_on =
                    |thinking: &Value| thinking["type"] == "adaptive" || thinking["type"] == "enabled";
                ("thinking", read("thinking").filter(is_on)?, &["display"], "summarized".into())
            }
            Provider::Ollama | Provider::Compat => return None,
        };
        *path.iter().fold(&mut value, |outer, name| &mut outer[name]) = wish;
        fields.insert(field, to_raw_value(&value).ok()?);
        serde_json::to_vec(&fields).ok()
    }
}

impl HttpClientExt for Transport {
    fn send_streaming<T: Into<Bytes> + Send>(
        &self,
        request: Request<T>,
    ) -> impl Future<Output = Result<StreamingResponse>> + Send {
        let (mut head, body) = request.map(Into::<Bytes>::into).into_parts();
        async move {
            // These carry the empty key that the encoder was given.
            head.headers.remove(AUTHORIZATION);
            head.headers.remove("x-api-key");
            let url = head.uri.to_string();
            let request = self
                .server
                .client
                .post(url.trim_end_matches("&key="))
                .headers(head.headers)
                .body(self.mended(&body).map_or(body, Bytes::from));

            let response = self.server.send(request).await.map_err(Error::instance)?;
            let headers = response.headers().clone();
            let lines = self.server.lines(response).map_err(Error::instance);
            let mut response: StreamingResponse = Response::new(Box::pin(lines));
            *response.headers_mut() = headers;
            Ok(response)
        }
    }

    fn send<T, U>(
        &self,
        _: Request<T>,
    ) -> impl Future<Output = Result<Response<LazyBody<U>>>> + Send + 'static
    where
        T: Into<Bytes> + Send,
        U: From<Bytes> + Send + 'static,
    {
        only_streams()
    }

    fn send_multipart<U: From<Bytes> + Send + 'static>(
        &self,
        _: Request<MultipartForm>,
    ) -> impl Future<Output = Result<Response<LazyBody<U>>>> + Send + 'static {
        only_streams()
    }
}

async fn only_streams<T>() -> Result<T> {
    Err(Error::instance(std::io::Error::from(std::io::ErrorKind::Unsupported)))
}
