//! Web search through SearXNG, Brave or Tavily.

use std::time::Duration;

use net::PermittedUrl;
use reqwest::StatusCode;
use serde::Deserialize;
use serde_json::json;

use crate::Error;
use crate::service::{ask, client, endpoint, secret_header, shortened};

const TIME_LIMIT: Duration = Duration::from_secs(30);
const MAX_HITS: usize = 10;
const MAX_SNIPPET_CHARS: usize = 1_000;

/// The search APIs that Snotra speaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SearchApi {
    /// An instance of SearXNG with the JSON format switched on.
    Searxng,
    /// The Brave Search API.
    Brave,
    /// The Tavily Search API.
    Tavily,
}

/// A search service that has been set up.
pub struct SearchService {
    /// The API that it speaks.
    pub api: SearchApi,
    /// Its base address.
    pub url: PermittedUrl,
    /// Its key. SearXNG has none.
    pub key: Option<String>,
}

/// One search result.
#[derive(Debug, PartialEq)]
pub struct Hit {
    /// The page's title.
    pub title: String,
    /// The page's address.
    pub url: String,
    /// A passage from it.
    pub snippet: String,
}

/// A list of results, which all three APIs shape alike.
#[derive(Deserialize)]
struct Results {
    results: Vec<Entry>,
    /// SearXNG's pairs of an engine and why it failed.
    #[serde(default)]
    unresponsive_engines: Vec<Vec<String>>,
}

#[derive(Deserialize)]
struct Entry {
    title: Option<String>,
    url: Option<String>,
    content: Option<String>,
    description: Option<String>,
}

/// Brave leaves `web` out when it found nothing.
#[derive(Deserialize)]
struct BraveAnswer {
    web: Option<Results>,
}

impl SearchService {
    /// The best results for a query, ten at most.
    pub async fn search(&self, query: &str) -> Result<Vec<Hit>, Error> {
        let http = client(&self.url, TIME_LIMIT)?;
        let key = self.key.as_deref().unwrap_or_default();
        let found: Results = match self.api {
            SearchApi::Searxng => {
                let request =
                    http.get(endpoint(&self.url, "search")).query(&[("q", query), ("format", "json")]);
                ask(request).await.map_err(explain_searxng)?
            }
            SearchApi::Brave => {
                let request = http
                    .get(endpoint(&self.url, "res/v1/web/search"))
                    .header("x-subscription-token", secret_header(key)?)
                    .query(&[("q", query), ("count", &MAX_HITS.to_string()), ("text_decorations", "false")]);
                let Some(web) = ask::<BraveAnswer>(request).await?.web else { return Ok(Vec::new()) };
                web
            }
            SearchApi::Tavily => {
                let request = http.post(endpoint(&self.url, "search")).bearer_auth(key);
                ask(request.json(&json!({"query": query, "max_results": MAX_HITS}))).await?
            }
        };
        if found.results.is_empty() && !found.unresponsive_engines.is_empty() {
            let engines: Vec<_> = found.unresponsive_engines.iter().map(|engine| engine.join(": ")).collect();
            return Err(Error::Unusable(format!("it is empty, and engines failed ({})", engines.join(", "))));
        }
        Ok(found.results.into_iter().filter_map(Entry::into_hit).take(MAX_HITS).collect())
    }
}

impl Entry {
    fn into_hit(self) -> Option<Hit> {
        Some(Hit {
            title: shortened(&self.title.unwrap_or_default(), MAX_SNIPPET_CHARS),
            url: self.url?,
            snippet: shortened(&self.content.or(self.description).unwrap_or_default(), MAX_SNIPPET_CHARS),
        })
    }
}

/// A new SearXNG instance refuses JSON, with a page that does not say why.
fn explain_searxng(error: Error) -> Error {
    match error {
        Error::Status { status: status @ StatusCode::FORBIDDEN, .. } => Error::Status {
            status,
            message: "SearXNG needs `json` under `search.formats` in settings.yml.".into(),
        },
        other => other,
    }
}
