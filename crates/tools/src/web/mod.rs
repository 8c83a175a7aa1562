//! Pages, web search and images.

mod fetch;
mod image;
mod search;
mod services;

use std::sync::Arc;

use catalogue::t;
use futures::future::BoxFuture;
use gate::{BadCall, Output};
use policy::Endpoint;
use profile::Profile;
use protocol::Preview;
pub use services::{image_address, image_model, search_address, search_name};
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::Context;
use crate::pages::Pages;
use crate::tool::{AnyTool, Kit};

/// `fetch_url`, and the services that are set up.
pub(crate) struct Web {
    pub pages: Pages,
    pub profile: Arc<Profile>,
}

impl Kit for Web {
    fn tools<'a>(&'a self, _: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        let settings = self.profile.settings().load().unwrap_or_default();
        let mut tools: Vec<Arc<dyn AnyTool>> = vec![Arc::new(fetch::FetchUrl(self.pages.clone()))];
        tools.extend(
            services::search(&settings, &self.profile).map(|setup| Arc::new(search::WebSearch(setup)) as _),
        );
        tools.extend(
            services::images(&settings, &self.profile)
                .map(|setup| Arc::new(image::GenerateImage(setup)) as _),
        );
        Box::pin(async { tools })
    }
}

/// Where a request to `url` goes.
pub(crate) fn endpoint(url: &Url) -> Result<Endpoint, BadCall> {
    Endpoint::of(url).ok_or_else(|| BadCall("The address names no host.".into()))
}

/// Who would get what a card shows.
pub(crate) fn recipient(name: &str, url: &Url, endpoint: &Endpoint) -> Preview {
    let endpoint = endpoint.to_string();
    let text = match url.scheme() {
        "https" => t!("send-to", name = name, endpoint = endpoint),
        _ => t!("send-to-unencrypted", name = name, endpoint = endpoint),
    };
    Preview::Fact { text }
}

/// What `work` gives, or the output for its failure or for the user's stop.
pub(crate) async fn unless_stopped<T, E: ToString>(
    stop: &CancellationToken,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, Output> {
    match stop.run_until_cancelled(work).await {
        Some(outcome) => outcome.map_err(|error| Output::failed(error.to_string())),
        None => Err(Output::failed("The user stopped this. What was sent may have had its effect.")),
    }
}

/// Runs what waits for the disk or for a helper process.
pub(crate) async fn blocking<T: Send + 'static, E: ToString + Send + 'static>(
    work: impl FnOnce() -> Result<T, E> + Send + 'static,
) -> Result<T, String> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|error| error.to_string())?
        .map_err(|error| error.to_string())
}
