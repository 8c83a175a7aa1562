//! Carries `rig-core`'s requests through a [`Server`], within our limits.

use bytes::Bytes;
use futures::TryStreamExt;
use reqwest::header::AUTHORIZATION;
use rig_core::http_client::{
    Error, HttpClientExt, LazyBody, MultipartForm, Request, Response, Result, StreamingResponse,
};

use super::separate::Separator;
use crate::Server;

/// Its errors are our own [`crate::Error`], boxed.
#[derive(Clone)]
pub(super) struct Transport(Server);

impl Transport {
    pub(super) fn new(server: &Server) -> Self {
        Self(server.clone())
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
            let request = self.0.client.post(url.trim_end_matches("&key=")).headers(head.headers).body(body);

            let response = self.0.send(request).await.map_err(Error::instance)?;
            let headers = response.headers().clone();
            let mut calls = Separator::default();
            let lines = self.0.lines(response).map_ok(move |line| calls.pass(line)).map_err(Error::instance);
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
