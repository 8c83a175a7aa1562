//! `fetch_url`.

use catalogue::t;
use gate::{BadCall, Output, Proposal};
use policy::Effect;
use protocol::Preview;
use serde::Deserialize;
use serde_json::json;
use url::Url;
use web::Hop;

use super::{blocking, endpoint, recipient, unless_stopped};
use crate::pages::{MOST_BYTES, Pages};
use crate::tool::{Running, Tool};
use crate::{Context, Spec, Work};

pub(super) struct FetchUrl(pub Pages);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arguments {
    url: String,
}

impl Tool for FetchUrl {
    type Arguments = Arguments;

    fn spec(&self) -> Spec {
        let description = "Get a web page as Markdown; also text, JSON and PDF.";
        Spec::new("fetch_url", description, json!({ "url": { "type": "string" } }), &["url"])
    }

    async fn plan(&self, arguments: Arguments, context: &Context) -> Result<Proposal<Work>, BadCall> {
        let url = web::parse_url(&arguments.url).map_err(|error| BadCall(error.to_string()))?;
        // The gate has seen the arguments, but parsing drops tabs and line ends from an address.
        if context.gate.without_keys(url.as_str()) != url.as_str() {
            return Err(BadCall("Refused: the address holds one of the user's provider keys.".into()));
        }
        let (title, effects) =
            (t!("fetch-title", url = url.as_str()), vec![Effect::Send(Some(endpoint(&url)?))]);
        let (preview, pages) = (preview(&url)?, self.0.clone());
        let work = Work::new(|running| async move {
            match read(url, &running).await {
                Ok(text) => {
                    let note = t!("fetch-note", count = text.chars().count());
                    Output::done(pages.first(text, &running)).noted(note)
                }
                Err(failure) => failure,
            }
        });
        Ok(Proposal::new(title, effects, preview, work))
    }
}

fn preview(url: &Url) -> Result<Vec<Preview>, BadCall> {
    let address = Preview::Data { label: t!("fetch-address"), text: url.to_string() };
    Ok(vec![address, recipient(&t!("fetch-recipient"), url, &endpoint(url)?)])
}

async fn read(url: Url, running: &Running) -> Result<String, Output> {
    let permitted = running.capability.url(url.clone())?;
    let download = unless_stopped(&running.stop, web::fetch(permitted, |hop| allow(hop, running))).await?;
    let moved =
        if download.url == url { String::new() } else { format!("[Redirected to {}]\n", download.url) };
    let text = unless_stopped(&running.stop, blocking(move || download.text(MOST_BYTES))).await?;
    let text = if text.trim().is_empty() { "[It holds no text. A page may need JavaScript.]" } else { &text };
    Ok(moved + text)
}

/// Puts a step that the first card could not show to the gate.
async fn allow(hop: Hop, Running { capability, stop }: &Running) -> Result<(), String> {
    let (Hop::Redirect(url) | Hop::Resolved(url, _)) = &hop;
    let (endpoint, mut preview) =
        endpoint(url).and_then(|to| Ok((to, preview(url)?))).map_err(|bad| bad.0)?;
    let (title, effects) = match &hop {
        Hop::Redirect(_) => {
            (t!("fetch-redirect", url = url.as_str()), vec![Effect::Send(Some(endpoint.clone()))])
        }
        Hop::Resolved(_, addresses) => {
            let list = Vec::from_iter(addresses.iter().map(ToString::to_string)).join(", ");
            preview
                .push(Preview::Fact { text: t!("fetch-resolved", host = endpoint.host(), addresses = list) });
            let effects = addresses.iter().map(|&address| Effect::Send(Some(endpoint.clone().at(address))));
            (t!("fetch-title", url = url.as_str()), effects.collect())
        }
    };
    let allowed = capability.ask(Proposal::new(title, effects, preview, ()), stop).await;
    allowed.map(drop).map_err(|denial| format!("The fetch led to {endpoint}. {denial}"))
}
