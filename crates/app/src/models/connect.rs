//! From a model's name to the model: its address, its key and what the settings say of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use agent::{Brief, Chat, ChatServer, OtherModel};
use catalogue::t;
use models::{Model, Options, Remote, Server};
use parking_lot::Mutex;
use profile::settings::Settings;
use profile::{Address, Keys, Lookup, environment};
use protocol::models::{ModelName, Preset, ServerName};
use protocol::{Event, Level, Problem};
use url::Url;

use crate::App;

/// The models that have been used in this process.
#[derive(Default)]
pub(crate) struct Connections {
    /// Each is kept, with its connection and what it has found out, until its set-up changes.
    remotes: Mutex<BTreeMap<(ModelName, Url), Kept>>,
    /// The server that this run's own address is for: the first one used. No other's key may go there.
    redirected: OnceLock<ServerName>,
    /// The chats of which the user has been told that they stay with an earlier address.
    told_of: Mutex<BTreeSet<String>>,
    scripted: OnceLock<Arc<dyn Model>>,
}

struct Kept {
    access: Access,
    options: Options,
    remote: Arc<Remote>,
}

/// Where a server is, and what it gets with each request.
#[derive(Clone, PartialEq)]
pub(super) struct Access {
    pub name: ServerName,
    pub url: Url,
    pub key: Option<String>,
    pub headers: BTreeMap<String, String>,
}

impl Access {
    /// A server that is sent nothing of the user's.
    pub(super) fn bare(name: ServerName, url: Url) -> Self {
        Self { name, url, key: None, headers: BTreeMap::new() }
    }

    /// Whether this is a provider's own service, which answers nobody without a key.
    pub(super) fn lacks_key(&self) -> bool {
        self.key.is_none() && needs_key(&self.name) && is_usual(&self.name, &self.url)
    }

    pub(super) fn server(&self) -> Result<Server, Problem> {
        let headers = self.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let mut url = self.url.clone();
        // Azure's portal and variable give a resource's address without the path of its API.
        let is_azure = self.name.as_str() == "azure"
            || url.domain().is_some_and(|host| host.ends_with(".openai.azure.com"));
        if is_azure && url.path() == "/" {
            url.set_path("/openai/v1");
        }
        let server = Server::new(self.name.api(), url, self.key.as_deref(), headers);
        let server = server.map_err(|error| error.to_string())?;
        Ok(match &self.key {
            Some(key) if environment::is_bearer_token(key) => server.with_key_as_bearer_token(),
            _ => server,
        })
    }

    fn for_chat(&self) -> ChatServer {
        let fingerprint = self.key.as_ref().map(|key| Keys::fingerprint(key, &self.url));
        ChatServer { address: self.url.to_string(), key_fingerprint: fingerprint.unwrap_or_default() }
    }
}

impl App {
    /// Has `model` answer in every chat, whatever model the chat names. This is no request: it is for the tour.
    pub fn script_model(&self, model: Arc<dyn Model>) {
        self.shared.chats.connections.scripted.get_or_init(|| model);
    }

    /// Where a chat that chooses this model now would be held. It fails if a key or an address is missing.
    pub(crate) fn server_of(&self, model: &ModelName) -> Result<Option<ChatServer>, Problem> {
        if self.shared.chats.connections.scripted.get().is_some() {
            return Ok(None);
        }
        Ok(Some(self.usable_access(&model.server, None, &self.settings()?)?.for_chat()))
    }

    /// What the next turn of `chat` works with. From then on the chat stays with that server.
    pub(crate) fn brief(&self, chat: &Chat) -> Result<Brief, Problem> {
        let (settings, connections) = (self.settings()?, &self.shared.chats.connections);
        let record = chat.record();
        let name = record.model();
        let brief = |model: Arc<dyn Model>, provider: policy::Provider| Brief {
            model,
            model_name: name.to_string(),
            meter: self.meter(&settings, None, self.limits(&settings, record.spent())),
            provider,
            step_limit: settings.steps_before_asking().filter(|_| self.shared.options.budget.steps.is_none()),
            other_model: Arc::new(|_| None),
            errand: None,
        };
        if let Some(model) = connections.scripted.get() {
            let provider = policy::Provider { kind: t!("tour-provider"), host: "localhost".into(), port: 0 };
            return Ok(brief(model.clone(), provider));
        }

        connections.redirected.get_or_init(|| name.server.clone());
        let stayed = match record.server() {
            _ if self.address_of_run(&name.server)?.is_some() => None,
            Some(server) => Some(server.clone()),
            None => server_of_older_chat(chat, &settings)?,
        };
        let access = self.usable_access(&name.server, stayed.as_ref(), &settings)?;
        if stayed.is_some()
            && settings.base_url(name.server.clone()).is_some_and(|now| !is_same(&now, &access.url))
            && connections.told_of.lock().insert(record.id().to_owned())
        {
            let text = t!("model-chat-stays", address = access.url.as_str(), name = name.server.as_str());
            self.shared.events.send(Event::Notice {
                chat: Some(record.id().to_owned()),
                level: Level::Info,
                text,
            });
        }
        let mut server = access.for_chat();
        // A run without the key in its environment must not make the chat forget that the key may go there.
        if let Some(stayed) = stayed.filter(|_| access.key.is_none()) {
            server.key_fingerprint = stayed.key_fingerprint;
        }
        chat.stay_with(server);

        let provider = policy::Provider {
            kind: name.server.api().to_string(),
            host: access.url.host_str().unwrap_or_default().to_owned(),
            port: access.url.port_or_known_default().unwrap_or_default(),
        };
        let other_model = self.other_model(access.clone());
        Ok(Brief { other_model, ..brief(self.remote(name, access, &settings)?, provider) })
    }

    /// Finds the models of the server that a chat is held with, by their `PROVIDER/NAME`.
    fn other_model(&self, access: Access) -> OtherModel {
        let app = self.clone();
        Arc::new(move |wanted| {
            let name = wanted.parse::<ModelName>().ok().filter(|name| name.server == access.name)?;
            let model: Arc<dyn Model> = app.remote(&name, access.clone(), &app.settings().ok()?).ok()?;
            Some((name.to_string(), model))
        })
    }

    fn remote(&self, name: &ModelName, access: Access, settings: &Settings) -> Result<Arc<Remote>, Problem> {
        let own = settings.models.get(name).copied().unwrap_or_default();
        let options = Options {
            reasoning: settings.reasoning,
            context_size: own.context_size.map(|size| size.get().into()),
            price: own.price,
            published: Preset::at(&access.url)
                .or(name.server.preset())
                .and_then(|vendor| self.model_table().find(vendor.name, &name.name)),
        };
        let (mut remotes, place) =
            (self.shared.chats.connections.remotes.lock(), (name.clone(), access.url.clone()));
        let remote = match remotes.get(&place) {
            Some(kept) if kept.access == access && kept.options == options => kept.remote.clone(),
            _ => Arc::new(Remote::new(access.server()?, &name.name, options)),
        };
        remotes.insert(place, Kept { access, options, remote: remote.clone() });
        Ok(remote)
    }

    fn usable_access(
        &self,
        name: &ServerName,
        stayed: Option<&ChatServer>,
        settings: &Settings,
    ) -> Result<Access, Problem> {
        self.shared.chats.connections.redirected.get_or_init(|| name.clone());
        let access = self.access(name, stayed, settings)?.ok_or_else(|| no_address(name))?;
        if access.lacks_key() {
            return Err(t!("model-no-key", provider = name.as_str()).into());
        }
        Ok(access)
    }

    /// How to reach a server, if it has an address: this run's, or else the one that a chat has `stayed` with, or
    /// else the one that is set up.
    pub(super) fn access(
        &self,
        name: &ServerName,
        stayed: Option<&ChatServer>,
        settings: &Settings,
    ) -> Result<Option<Access>, Problem> {
        let (of_run, configured) = (self.address_of_run(name)?, settings.base_url(name.clone()));
        let url = match (&of_run, stayed, &configured) {
            (Some(url), ..) | (None, None, Some(url)) => address(url.as_str())?,
            (None, Some(stayed), _) => address(&stayed.address)?,
            (None, None, None) => return Ok(None),
        };
        let asked = match stayed {
            _ if of_run.is_some() || is_usual(name, &url) => Address::Vouched(&url),
            Some(stayed) => Address::Remembered(&url, &stayed.key_fingerprint),
            None => Address::Configured(&url),
        };
        let key = match self.profile().keys().for_address(name.as_str(), asked)? {
            Lookup::Key(key) => Some(key),
            Lookup::Elsewhere(problem) if needs_key(name) => return Err(problem),
            // A server of the user's own may well want no key.
            Lookup::Elsewhere(_) | Lookup::Missing => None,
        };
        let is_configured = configured.is_some_and(|configured| configured.origin() == url.origin());
        let own = settings.providers.get(name).filter(|_| is_configured);
        let headers = own.map(|own| own.headers.clone()).unwrap_or_default();
        Ok(Some(Access { name: name.clone(), url, key, headers }))
    }

    fn address_of_run(&self, name: &ServerName) -> Result<Option<Url>, Problem> {
        let options = &self.shared.options;
        let named = options.model.as_deref().and_then(|model| model.parse::<ModelName>().ok());
        let meant =
            named.map(|model| model.server).or(self.shared.chats.connections.redirected.get().cloned());
        options.base_url.as_deref().filter(|_| meant.as_ref() == Some(name)).map(address).transpose()
    }
}

/// The server of a chat that was stored before chats remembered theirs. Its answers name the scheme, host and port
/// that they came from, and the rest of the address must be one that is set up or usual.
fn server_of_older_chat(chat: &Chat, settings: &Settings) -> Result<Option<ChatServer>, Problem> {
    let Some(origin) = chat.origin_of_answers()? else { return Ok(None) };
    let own = chat.record().model().server.clone();
    let others = settings.providers.keys().cloned().chain(Preset::ALL.map(Preset::server));
    let servers = [own.clone()].into_iter().chain(others.filter(|other| other.api() == own.api()));
    let addresses =
        servers.flat_map(|server| [settings.base_url(server.clone()), server.preset().and_then(Preset::url)]);
    match addresses.flatten().find(|url| url.origin().ascii_serialization() == origin) {
        Some(url) => Ok(Some(ChatServer { address: url.into(), key_fingerprint: String::new() })),
        None => Err(t!("model-chat-elsewhere", origin = origin).into()),
    }
}

/// Why a server has no address.
pub(super) fn no_address(name: &ServerName) -> Problem {
    match (environment::gateway(name.as_str()), name.preset()) {
        (Some(gateway), _) => t!("model-variable-malformed", variable = gateway.variable).into(),
        (None, Some(_)) => t!("model-no-address", name = name.as_str()).into(),
        (None, None) => {
            let presets = Preset::ALL.map(|preset| preset.name).join(", ");
            t!("model-server-unknown", name = name.as_str(), presets = presets).into()
        }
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

/// Whether two addresses differ at most by a slash at their end.
pub(super) fn is_same(one: &Url, other: &Url) -> bool {
    one.as_str().trim_end_matches('/') == other.as_str().trim_end_matches('/')
}

pub(super) fn needs_key(name: &ServerName) -> bool {
    name.preset().is_some_and(Preset::needs_key)
}

pub(super) fn is_usual(name: &ServerName, url: &Url) -> bool {
    name.preset().is_some_and(|preset| preset.is_at(url))
}
