//! Which models the user could choose: those of providers with a key or an address, and of local servers.

use std::time::Duration;

use futures::future::join_all;
use models::{LocalServer, SUGGESTED_MODEL};
use profile::settings::Settings;
use protocol::Problem;
use protocol::models::{FindModels, Provider, ProviderInfo};
use url::Url;

use super::connect::Access;
use crate::{App, Serve};

/// Any program may be listening on a usual port, also one that never answers.
const PROBE_TIMEOUT: Duration = Duration::from_secs(5);

impl Serve<FindModels> for App {
    async fn serve(&self, _: FindModels) -> Result<Vec<ProviderInfo>, Problem> {
        let settings = self.settings()?;
        let is_set_up = |local: &LocalServer| {
            let own = settings.base_url(local.provider).filter(|_| is_in_use(local.provider, &settings));
            own.is_some_and(|own| local.is_at(&own))
        };
        let known = Provider::ALL.into_iter().filter(|provider| is_in_use(*provider, &settings));
        let (known, local) = tokio::join!(
            join_all(known.map(|provider| self.ask_provider(provider, &settings))),
            join_all(models::local_servers().filter(|local| !is_set_up(local)).map(probe)),
        );
        let mut found = Vec::from_iter(local.into_iter().chain(known).flatten());
        found.sort_by_key(|info| (info.models.is_empty(), info.suggestion.is_none()));
        Ok(found)
    }
}

/// Ollama has an address on every computer, but is only worth a word if it runs or the user relies on it.
fn is_in_use(provider: Provider, settings: &Settings) -> bool {
    provider != Provider::Ollama
        || settings.providers.contains_key(&provider)
        || settings.model.as_ref().is_some_and(|model| model.provider == provider)
}

impl App {
    async fn ask_provider(&self, provider: Provider, settings: &Settings) -> Option<ProviderInfo> {
        let failed = |url: &Url, problem: Problem| ProviderInfo {
            problem: Some(problem.message),
            ..info(provider, url)
        };
        Some(match self.access(provider, settings).transpose()? {
            Ok(access) if access.lacks_key() => {
                ProviderInfo { needs_key: true, ..info(provider, &access.url) }
            }
            Ok(access) => list(&access).await.unwrap_or_else(|problem| failed(&access.url, problem)),
            Err(problem) => failed(&settings.base_url(provider)?, problem),
        })
    }
}

/// Asks a usual port for its models. Whatever listens there gets no key.
async fn probe(local: LocalServer) -> Option<ProviderInfo> {
    let access = Access::bare(local.provider, local.url);
    tokio::time::timeout(PROBE_TIMEOUT, list(&access)).await.ok()?.ok()
}

async fn list(access: &Access) -> Result<ProviderInfo, Problem> {
    let listed = access.server()?.models().await.map_err(|error| error.to_string())?;
    let able = listed.into_iter().filter(|model| model.tools != Some(false)).map(|model| model.name);
    let models = Vec::from_iter(able.filter(|name| protocol::visible_line(name) == **name));
    let suggestion =
        (access.provider == Provider::Ollama && models.is_empty()).then(|| SUGGESTED_MODEL.to_owned());
    Ok(ProviderInfo { models, suggestion, ..info(access.provider, &access.url) })
}

fn info(provider: Provider, url: &Url) -> ProviderInfo {
    let label = match provider {
        Provider::OpenAi => "OpenAI",
        Provider::Anthropic => "Anthropic",
        Provider::Gemini => "Google Gemini",
        Provider::Ollama => "Ollama",
        Provider::Compat => match models::local_servers().find(|local| local.is_at(url)) {
            Some(local) => local.program,
            None => url.host_str().unwrap_or_default(),
        },
    };
    ProviderInfo {
        provider: provider.to_string(),
        label: label.to_owned(),
        address: url.as_str().trim_end_matches('/').to_owned(),
        local: net::is_loopback(url),
        needs_key: false,
        models: Vec::new(),
        suggestion: None,
        problem: None,
    }
}
