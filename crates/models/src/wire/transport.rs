//! Carries `rig-core`'s requests through a [`Server`], within our limits.

use std::sync::Arc;

use bytes::Bytes;
use futures::TryStreamExt;
use protocol::models::Provider;
use reqwest::header::AUTHORIZATION;
use rig_core::http_client::{
    Error, HttpClientExt, LazyBody, MultipartForm, Request, Response, Result, StreamingResponse,
};
use serde_json::{Map, Value};

use super::separate::Separator;
use crate::{Server, facts};

/// Its errors are our own [`crate::Error`], boxed.
#[derive(Clone)]
pub(super) struct Transport {
    server: Server,
    model: Arc<str>,
}

impl Transport {
    pub(super) fn new(server: &Server, model: &str) -> Self {
        Self { server: server.clone(), model: model.into() }
    }

    /// The encoder always asks OpenAI for encrypted reasoning, which a model that does not reason refuses.
    fn mended(&self, body: Bytes) -> Bytes {
        let refuses = self.server.provider == Provider::OpenAi
            && facts::listed(Provider::OpenAi, &self.model).is_some_and(|spec| !spec.reasoning.supported);
        let fields = refuses.then(|| serde_json::from_slice::<Map<String, Value>>(&body).ok()).flatten();
        fields.map_or(body, |mut fields| {
            fields.remove("include");
            Value::from(fields).to_string().into()
        })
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
                .body(self.mended(body));

            let response = self.server.send(request).await.map_err(Error::instance)?;
            let headers = response.headers().clone();
            let mut calls = Separator::default();
            let lines =
                self.server.lines(response).map_ok(move |line| calls.pass(line)).map_err(Error::instance);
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
