//! Image generation through OpenAI's image API, a compatible server, or Gemini.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use net::PermittedUrl;
use reqwest::Client;
use serde_json::{Value, json};

use crate::service::{ask, client, endpoint, secret_header, shortened};
use crate::{Error, ImageFormat};

const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);
const MAX_EXCUSE_CHARS: usize = 500;

/// The image APIs that Snotra speaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImageApi {
    /// `images/generations`, at OpenAI or on a compatible server.
    OpenAi,
    /// `generateContent` with one of Gemini's image models.
    Gemini,
}

/// An image service that has been set up.
pub struct ImageService {
    /// The API that it speaks.
    pub api: ImageApi,
    /// Its base address.
    pub url: PermittedUrl,
    /// The model that draws.
    pub model: String,
    /// Its key. A server of one's own may have none.
    pub key: Option<String>,
}

impl ImageService {
    /// Has one picture drawn. The service may send it in another format than the `wished` one.
    pub async fn generate(&self, prompt: &str, wished: ImageFormat) -> Result<Vec<u8>, Error> {
        let http = client(&self.url, TIME_LIMIT)?;
        let base64 = match self.api {
            ImageApi::OpenAi => self.ask_openai(&http, prompt, wished).await?,
            ImageApi::Gemini => self.ask_gemini(&http, prompt).await?,
        };
        BASE64_STANDARD.decode(base64).map_err(|_| Error::Unusable("its picture is not base64".into()))
    }

    async fn ask_openai(&self, http: &Client, prompt: &str, wished: ImageFormat) -> Result<String, Error> {
        let mut body = json!({"model": self.model, "prompt": prompt});
        // GPT image models always send base64 and refuse to be asked for it. Others send a link.
        if self.model.contains("gpt-image") {
            body["output_format"] = wished.name().into();
        } else {
            body["response_format"] = "b64_json".into();
        }
        let mut request = http.post(endpoint(&self.url, "images/generations")).json(&body);
        if let Some(key) = &self.key {
            request = request.bearer_auth(key);
        }
        let answer: Value = ask(request).await?;
        let picture = answer["data"][0]["b64_json"].as_str();
        picture.map(str::to_owned).ok_or_else(|| Error::Unusable("it holds no picture as `b64_json`".into()))
    }

    async fn ask_gemini(&self, http: &Client, prompt: &str) -> Result<String, Error> {
        let body = json!({
            "contents": [{"parts": [{"text": prompt}]}],
            "generationConfig": {"responseModalities": ["TEXT", "IMAGE"]},
        });
        let model = self.model.trim_start_matches("models/");
        // Users paste the address with and without its version.
        let version = if self.url.path().trim_end_matches('/').ends_with("/v1beta") { "" } else { "v1beta/" };
        let request = http
            .post(endpoint(&self.url, &format!("{version}models/{model}:generateContent")))
            .header("x-goog-api-key", secret_header(self.key.as_deref().unwrap_or_default())?);
        let answer: Value = ask(request.json(&body)).await?;

        let candidate = &answer["candidates"][0];
        // A model that thinks sends its drafts first, marked as thoughts.
        let parts = || {
            candidate["content"]["parts"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|part| part["thought"] != true)
        };
        if let Some(picture) = parts().rev().find_map(|part| part["inlineData"]["data"].as_str()) {
            return Ok(picture.to_owned());
        }
        let reasons = [&answer["promptFeedback"]["blockReason"], &candidate["finishReason"]];
        let excuse: Vec<_> =
            reasons.into_iter().chain(parts().map(|part| &part["text"])).filter_map(Value::as_str).collect();
        Err(Error::Unusable(format!(
            "it holds no picture ({})",
            shortened(&excuse.join(": "), MAX_EXCUSE_CHARS)
        )))
    }
}
