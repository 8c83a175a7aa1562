//! Which models the user could choose: those of providers with a key or an address, and of local servers.

use std::time::Duration;

use catalogue::t;
use futures::future::join_all;
use models::SUGGESTED_MODEL;
use profile::environment;
use profile::settings::Settings;
use protocol::Problem;
use protocol::models::{CheckModel, FindModels, Preset, Provider, ProviderInfo, ServerName};
use url::Url;

use super::connect::{self, Access};
use crate::{App, Serve};

/// Any program may be listening on a usual port, also one that never answers.
const PROBE_TIMEOUT: Duration = Duration::from_secs(5);
/// How many of a server's models are named to someone who has asked for another.
const MODELS_NAMED: usize = 8;

impl Serve<CheckModel> for App {
    async fn serve(&self, CheckModel { address, name, key }: CheckModel) -> Result<(), Problem> {
        let (url, settings) = (connect::address(&address)?, self.settings()?);
        let server = self.server_meant(Provider::Compat.into(), &url, &settings)?;
        let stored = self.access(&server, None, &settings).ok().flatten();
        let mut access = stored
            .filter(|access| connect::is_same(&access.url, &url))
            .unwrap_or_else(|| Access::bare(server, url));
        access.key = key.or(access.key);
        let listed = access.server()?.models().await.map_err(|error| error.to_string())?;
        if listed.is_empty() || listed.iter().any(|model| model.name == name) {
            return Ok(());
        }
        let names =
            Vec::from_iter(listed.iter().take(MODELS_NAMED).map(|model| protocol::visible_line(&model.name)));
        Err(t!("model-not-listed", name = protocol::visible_line(&name), models = names.join(", ")).into())
    }
}

impl Serve<FindModels> for App {
    async fn serve(&self, _: FindModels) -> Result<Vec<ProviderInfo>, Problem> {
        let settings = self.settings()?;
        let own = settings.providers.keys().filter(|server| server.preset().is_none()).cloned();
        let servers = Preset::ALL.map(Preset::server).into_iter().chain(own);
        let (in_use, unused): (Vec<_>, Vec<_>) = servers.partition(|server| is_in_use(server, &settings));
        // A preset's place may have been set up under another name, such as `compat`.
        let addresses = Vec::from_iter(in_use.iter().filter_map(|server| settings.base_url(server.clone())));
        let is_vacant = |preset: &Preset| !addresses.iter().any(|url| is_place_of(*preset, url));
        let (hosted, local): (Vec<_>, Vec<_>) = unused
            .iter()
            .filter_map(ServerName::preset)
            .filter(is_vacant)
            .partition(|preset| preset.needs_key());
        let asked = in_use.iter().cloned().chain(hosted.into_iter().map(Preset::server));
        let (known, local) = tokio::join!(
            join_all(asked.map(|server| self.ask_provider(server, &settings))),
            join_all(local.into_iter().map(|preset| self.probe(preset))),
        );
        let mut found = Vec::from_iter(local.into_iter().chain(known).flatten());
        for info in &mut found {
            info.removable = settings.providers.keys().any(|server| server.as_str() == info.provider);
        }
        found.sort_by_key(|info| (info.models.is_empty(), info.suggestion.is_none()));
        Ok(found)
    }
}

/// Whether the user has set a server up or relies on it. A local one that is neither is worth a word only if it runs.
fn is_in_use(server: &ServerName, settings: &Settings) -> bool {
    settings.providers.contains_key(server)
        || environment::gateway(server.as_str()).is_some()
        || settings.model.as_ref().is_some_and(|model| model.server == *server)
}

/// Whether `url` is where a preset usually is. This computer has several names.
fn is_place_of(preset: Preset, url: &Url) -> bool {
    let is_same_port =
        |usual: Url| net::is_loopback(&usual) && net::is_loopback(url) && usual.port() == url.port();
    preset.is_at(url) || preset.url().is_some_and(is_same_port)
}

impl App {
    async fn ask_provider(&self, server: ServerName, settings: &Settings) -> Option<ProviderInfo> {
        let failed = |url: &Url, problem: Problem| ProviderInfo {
            problem: Some(problem.message),
            ..info(&server, url)
        };
        Some(match self.access(&server, None, settings).transpose()? {
            Ok(access) if access.lacks_key() => {
                ProviderInfo { needs_key: true, ..info(&server, &access.url) }
            }
            Ok(access) => self.list(&access).await.unwrap_or_else(|problem| failed(&access.url, problem)),
            Err(problem) => failed(&settings.base_url(server.clone())?, problem),
        })
    }

    /// Asks a usual port for its models. Whatever listens there gets no key.
    async fn probe(&self, preset: Preset) -> Option<ProviderInfo> {
        let access = Access::bare(preset.server(), preset.url()?);
        tokio::time::timeout(PROBE_TIMEOUT, self.list(&access)).await.ok()?.ok()
    }

    async fn list(&self, access: &Access) -> Result<ProviderInfo, Problem> {
        let listed = access.server()?.models().await.map_err(|error| error.to_string())?;
        let able = listed.into_iter().filter(|model| model.tools != Some(false)).map(|model| model.name);
        let mut models = Vec::from_iter(able.filter(|name| protocol::visible_line(name) == **name));
        if let Some(vendor) = Preset::at(&access.url).or(access.name.preset()) {
            self.model_table().put_retired_last(vendor.name, &mut models);
        }
        let is_empty_ollama = access.name.api() == Provider::Ollama && models.is_empty();
        let suggestion = is_empty_ollama.then(|| SUGGESTED_MODEL.to_owned());
        Ok(ProviderInfo { models, suggestion, ..info(&access.name, &access.url) })
    }
}

fn info(server: &ServerName, url: &Url) -> ProviderInfo {
    let label = match server.preset() {
        None => server.as_str(),
        Some(preset) if !preset.label.is_empty() => preset.label,
        Some(_) => match Preset::ALL.into_iter().find(|preset| is_place_of(*preset, url)) {
            Some(preset) => preset.label,
            None => url.host_str().unwrap_or_default(),
        },
    };
    ProviderInfo {
        provider: server.to_string(),
        label: label.to_owned(),
        address: url.as_str().trim_end_matches('/').to_owned(),
        local: net::is_loopback(url),
        needs_key: false,
        removable: false,
        models: Vec::new(),
        suggestion: None,
        problem: None,
    }
}
