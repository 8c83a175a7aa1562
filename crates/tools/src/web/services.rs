//! The search and image services in the settings, and their keys.

use std::sync::Arc;

use profile::settings::{ImageSettings, SearchService, SearchSettings, Settings};
use profile::{Address, Lookup, Profile};
use protocol::models::Provider;
use url::Url;
use web::{ImageApi, SearchApi};

/// A service that is set up. Its key is looked up only for a call.
#[derive(Clone)]
pub(super) struct Setup<Api> {
    pub api: Api,
    /// Its name on cards, which is also its key's.
    pub name: &'static str,
    pub url: Url,
    /// Where it is unless the settings say otherwise. A service with such an address needs a key.
    usual: Option<Url>,
    profile: Arc<Profile>,
}

/// A search service's name in the settings and among the keys.
pub fn search_name(service: SearchService) -> &'static str {
    match service {
        SearchService::Searxng => "searxng",
        SearchService::Brave => "brave",
        SearchService::Tavily => "tavily",
    }
}

/// Where a search service is. SearXNG is nowhere until the user says.
pub fn search_address(search: &SearchSettings) -> Option<Url> {
    let usual = match search.service {
        SearchService::Searxng => None,
        SearchService::Brave => Some("https://api.search.brave.com"),
        SearchService::Tavily => Some("https://api.tavily.com"),
    };
    search.url.clone().or_else(|| usual?.parse().ok())
}

/// Where an image service is: at its own address, or else at its provider's.
pub fn image_address(images: &ImageSettings, settings: &Settings) -> Option<Url> {
    images.base_url.clone().or_else(|| settings.base_url(images.provider))
}

/// The model that draws unless the user names one.
pub fn image_model(provider: Provider) -> Option<&'static str> {
    match provider {
        Provider::OpenAi => Some("gpt-image-2.6-flare"),
        Provider::Gemini => Some("gemini-3.1-flash-image"),
        Provider::Anthropic | Provider::Ollama | Provider::Compat => None,
    }
}

pub(super) fn search(settings: &Settings, profile: &Arc<Profile>) -> Option<Setup<SearchApi>> {
    let search = settings.search.as_ref()?;
    let api = match search.service {
        SearchService::Searxng => SearchApi::Searxng,
        SearchService::Brave => SearchApi::Brave,
        SearchService::Tavily => SearchApi::Tavily,
    };
    let usual = search_address(&SearchSettings { service: search.service, url: None });
    Some(Setup {
        api,
        name: search_name(search.service),
        url: search_address(search)?,
        usual,
        profile: profile.clone(),
    })
}

/// The API comes with the model that draws.
pub(super) fn images(settings: &Settings, profile: &Arc<Profile>) -> Option<Setup<(ImageApi, String)>> {
    let images = settings.images.as_ref()?;
    let api = match images.provider {
        Provider::OpenAi | Provider::Compat => ImageApi::OpenAi,
        Provider::Gemini => ImageApi::Gemini,
        Provider::Anthropic | Provider::Ollama => return None,
    };
    let (name, usual) = (images.provider.name(), images.provider.default_url());
    Some(Setup {
        api: (api, images.model.clone()),
        name,
        url: image_address(images, settings)?,
        usual,
        profile: profile.clone(),
    })
}

impl<Api> Setup<Api> {
    /// The key that may go to this service's address, or why the call cannot be made.
    pub fn key(&self) -> Result<Option<String>, String> {
        let is_usual = self.usual.as_ref().is_some_and(|usual| usual.origin() == self.url.origin());
        let address = if is_usual { Address::Vouched(&self.url) } else { Address::Configured(&self.url) };
        match self.profile.keys().for_address(self.name, address).map_err(|problem| problem.message)? {
            Lookup::Key(key) => Ok(Some(key)),
            _ if self.usual.is_none() => Ok(None),
            Lookup::Elsewhere(problem) => Err(format!("Nothing was sent. Tell the user: {problem}")),
            Lookup::Missing => {
                Err(format!("Nothing was sent: the user has not stored a key for {}.", self.name))
            }
        }
    }
}
