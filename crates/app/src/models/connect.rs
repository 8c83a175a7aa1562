//! From a model's name to the model: its address, its key and what the settings say of it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use agent::Brief;
use catalogue::t;
use models::{Model, Options, Remote, Server};
use parking_lot::Mutex;
use profile::settings::Settings;
use profile::{Address, Lookup};
use protocol::Problem;
use protocol::models::{ModelName, Provider};
use url::Url;

use crate::App;

/// The models that have been used in this process.
#[derive(Default)]
pub(crate) struct Connections {
    /// Each is kept, with its connection and what it has found out, until its set-up changes.
    remotes: Mutex<BTreeMap<ModelName, Kept>>,
    /// The provider that this run's own address is for: the first one used. No other's key may go there.
    redirected: OnceLock<Provider>,
    scripted: OnceLock<Arc<dyn Model>>,
}

struct Kept {
    access: Access,
    options: Options,
    remote: Arc<Remote>,
}

/// Where a provider's server is, and what it gets with each request.
#[derive(PartialEq)]
pub(super) struct Access {
    pub provider: Provider,
    pub url: Url,
    pub key: Option<String>,
    pub headers: BTreeMap<String, String>,
}

impl Access {
    /// A server that is sent nothing of the user's.
    pub(super) fn bare(provider: Provider, url: Url) -> Self {
        Self { provider, url, key: None, headers: BTreeMap::new() }
    }

    /// Whether this is a provider's own service, which answers nobody without a key.
    pub(super) fn lacks_key(&self) -> bool {
        self.key.is_none() && needs_key(self.provider) && is_usual(self.provider, &self.url)
    }

    pub(super) fn server(&self) -> Result<Server, Problem> {
        let headers = self.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        Server::new(self.provider, self.url.clone(), self.key.as_deref(), headers)
            .map_err(|error| error.to_string().into())
    }
}

impl App {
    /// Has `model` answer in every chat, whatever model the chat names. This is no request: it is for the tour.
    pub fn script_model(&self, model: Arc<dyn Model>) {
        self.shared.chats.connections.scripted.get_or_init(|| model);
    }

    /// What a turn with this model works with.
    pub(crate) fn brief(&self, name: &ModelName) -> Result<Brief, Problem> {
        let (settings, connections) = (self.settings()?, &self.shared.chats.connections);
        let step_limit = settings.steps_before_asking();
        if let Some(model) = connections.scripted.get() {
            let provider = policy::Provider { kind: name.name.clone(), host: "localhost".into(), port: 0 };
            return Ok(Brief { model: model.clone(), provider, step_limit });
        }

        connections.redirected.get_or_init(|| name.provider);
        let access = self.access(name.provider, &settings)?.ok_or_else(|| t!("model-no-address"))?;
        if access.lacks_key() {
            return Err(t!("model-no-key", provider = name.provider.name()).into());
        }
        let provider = policy::Provider {
            kind: name.provider.to_string(),
            host: access.url.host_str().unwrap_or_default().to_owned(),
            port: access.url.port_or_known_default().unwrap_or_default(),
        };
        let own = settings.models.get(name).copied().unwrap_or_default();
        let context_size = own.context_size.map(|size| size.get().into());
        let options = Options { reasoning: settings.reasoning, context_size, price: own.price };

        let mut remotes = connections.remotes.lock();
        let model = match remotes.get(name) {
            Some(kept) if kept.access == access && kept.options == options => kept.remote.clone(),
            _ => Arc::new(Remote::new(access.server()?, &name.name, options)),
        };
        remotes.insert(name.clone(), Kept { access, options, remote: model.clone() });
        Ok(Brief { model, provider, step_limit })
    }

    /// How to reach a provider, if it has an address.
    pub(super) fn access(&self, provider: Provider, settings: &Settings) -> Result<Option<Access>, Problem> {
        let (of_run, configured) = (self.address_of_run(provider)?, settings.base_url(provider));
        let Some(url) = of_run.as_ref().or(configured.as_ref()) else { return Ok(None) };
        let url = address(url.as_str())?;
        let vouched = of_run.is_some() || is_usual(provider, &url);
        let asked = if vouched { Address::Vouched(&url) } else { Address::Configured(&url) };
        let key = match self.profile().keys().for_address(provider.name(), asked)? {
            Lookup::Key(key) => Some(key),
            Lookup::Elsewhere(problem) if needs_key(provider) => return Err(problem),
            // One user may have several compatible servers, of which the local ones want no key.
            Lookup::Elsewhere(_) | Lookup::Missing => None,
        };
        let is_configured = configured.is_some_and(|configured| configured.origin() == url.origin());
        let own = settings.providers.get(&provider).filter(|_| is_configured);
        Ok(Some(Access {
            provider,
            url,
            key,
            headers: own.map(|own| own.headers.clone()).unwrap_or_default(),
        }))
    }

    fn address_of_run(&self, provider: Provider) -> Result<Option<Url>, Problem> {
        let options = &self.shared.options;
        let named = options.model.as_deref().and_then(|model| model.parse::<ModelName>().ok());
        let meant =
            named.map(|model| model.provider).or(self.shared.chats.connections.redirected.get().copied());
        options.base_url.as_deref().filter(|_| meant == Some(provider)).map(address).transpose()
    }
}

/// A provider's address. Paths are appended to it, and a password in it would be shown on cards.
pub(crate) fn address(text: &str) -> Result<Url, Problem> {
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && (url.password(), url.query(), url.fragment()) == (None, None, None)
    };
    text.parse().ok().filter(is_plain).ok_or_else(|| t!("model-address-malformed").into())
}

pub(super) fn needs_key(provider: Provider) -> bool {
    !matches!(provider, Provider::Ollama | Provider::Compat)
}

pub(super) fn is_usual(provider: Provider, url: &Url) -> bool {
    provider.default_url().is_some_and(|usual| usual.origin() == url.origin())
}
