//! `web_search`.

use catalogue::t;
use gate::{BadCall, Output, Proposal};
use policy::Effect;
use protocol::Preview;
use serde::Deserialize;
use serde_json::json;
use web::{Hit, SearchApi, SearchService};

use super::services::Setup;
use super::{endpoint, recipient, unless_stopped};
use crate::tool::{Running, Tool};
use crate::{Context, Spec, Work};

/// The most that Brave and Tavily take.
const MOST_CHARACTERS: usize = 400;

pub(super) struct WebSearch(pub Setup<SearchApi>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arguments {
    query: String,
}

impl Tool for WebSearch {
    type Arguments = Arguments;

    fn spec(&self) -> Spec {
        Spec::new("web_search", "Search the web.", json!({ "query": { "type": "string" } }), &["query"])
    }

    async fn plan(&self, Arguments { query }: Arguments, _: &Context) -> Result<Proposal<Work>, BadCall> {
        if query.trim().is_empty() || query.chars().count() > MOST_CHARACTERS {
            return Err(BadCall(format!("query must have 1 to {MOST_CHARACTERS} characters.")));
        }
        let (setup, title) = (self.0.clone(), t!("web-search-title", query = &query));
        let endpoint = endpoint(&setup.url)?;
        let sent = Preview::Data { label: t!("web-search-query"), text: query.clone() };
        let preview = vec![sent, recipient(setup.name, &setup.url, &endpoint)];
        let work = Work::new(|running| async move {
            search(setup, &query, &running).await.map_or_else(|failure| failure, |hits| listed(&hits))
        });
        Ok(Proposal::new(title, vec![Effect::Send(Some(endpoint))], preview, work))
    }
}

async fn search(setup: Setup<SearchApi>, query: &str, running: &Running) -> Result<Vec<Hit>, Output> {
    let key = setup.key().map_err(Output::failed)?;
    let service = SearchService { api: setup.api, url: running.capability.url(setup.url)?, key };
    unless_stopped(&running.stop, service.search(query)).await
}

fn listed(hits: &[Hit]) -> Output {
    let entries = hits.iter().map(|Hit { title, url, snippet }| format!("{title}\n{url}\n{snippet}"));
    let text =
        if hits.is_empty() { "Nothing was found.".into() } else { Vec::from_iter(entries).join("\n\n") };
    Output::done(text).noted(t!("web-search-note", count = hits.len()))
}
