//! The user's keys, each bound to the one address that may receive it.

use catalogue::t;
use confirm::Asker;
use policy::{KeyAddress, Loosening, Replaced, loosens};
use protocol::Problem;
use protocol::models::{Preset, Provider, ServerName};
use protocol::permissions::{KeyInfo, KeyList};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::vault::{Index, Vault};
use crate::{environment, files};

/// The keys of providers and services, and the secrets of MCP servers.
pub struct Keys {
    vault: Vault,
}

/// A key and its address lie in one secret, so that editing a file cannot send the key elsewhere.
#[derive(PartialEq, Serialize, Deserialize)]
struct Bound {
    address: String,
    /// Without a key of its own, the entry vouches for the address to the key in the environment.
    key: Option<String>,
}

/// An address that wants a key, and who chose it.
#[derive(Clone, Copy)]
pub enum Address<'a> {
    /// The service's own, or one that the person gave who started this run. A key in the environment may go there,
    /// except that a gateway's never goes to the vendor.
    Vouched(&'a Url),
    /// One from the settings, which the window can change.
    Configured(&'a Url),
    /// One that a chat has stayed with, and the [`Keys::fingerprint`] of the key that it sent there.
    Remembered(&'a Url, &'a str),
}

impl<'a> Address<'a> {
    fn url(self) -> &'a Url {
        let (Self::Vouched(url) | Self::Configured(url) | Self::Remembered(url, _)) = self;
        url
    }
}

/// What there is for an address.
pub enum Lookup {
    /// Its key.
    Key(String),
    /// No key of this name.
    Missing,
    /// There is a key, but not for this address. The problem says how to move it.
    Elsewhere(Problem),
}

impl Keys {
    pub(crate) fn new(vault: Vault) -> Self {
        Self { vault }
    }

    /// Keeps a new profile's secrets in its own files. A scratch profile must leave nothing in the keyring.
    pub fn avoid_keyring(&self) -> Result<(), Problem> {
        let _lock = self.vault.lock()?;
        self.vault.save(self.vault.index()?)
    }

    /// The names of the keys that need no setting up.
    pub fn names() -> impl Iterator<Item = &'static str> {
        environment::key_variables().map(|(name, _)| name)
    }

    /// Whether a variable is one from which keys come, and which no command may therefore inherit.
    pub fn is_key_variable(variable: &str) -> bool {
        variables().any(|own| own.eq_ignore_ascii_case(variable))
    }

    /// What lets a chat tell later that this very key has gone to this address before. It does not reveal the key.
    pub fn fingerprint(key: &str, address: &Url) -> String {
        let mut hasher = blake3::Hasher::new_derive_key("Snotra key fingerprint");
        hasher.update(format!("{} {key}", origin(address)).as_bytes()).finalize().to_hex()[..16].to_owned()
    }

    /// The key `name`, if it may go to `address`.
    pub fn for_address(&self, name: &str, address: Address) -> Result<Lookup, Problem> {
        let from_environment = environment::key(name);
        if let Some(key) = from_environment.as_ref().filter(|key| goes_unasked(name, key, address)) {
            return Ok(Lookup::Key(key.clone()));
        }
        let (index, address) = (self.vault.index()?, origin(address.url()));
        let bound = self.bound(&index, name)?;
        if let Some(Bound { key, .. }) = bound.as_ref().filter(|bound| bound.address == address) {
            return Ok(key.clone().or(from_environment).map_or(Lookup::Missing, Lookup::Key));
        }
        // A compatible server can be known under two names, as when `--base-url` names one that is set up.
        if is_compatible(name) {
            for other in names(&index).filter(|other| is_compatible(other)) {
                if let Some(Bound { address: its_own, key: Some(key) }) = self.bound(&index, other)?
                    && its_own == address
                {
                    return Ok(Lookup::Key(key));
                }
            }
        }
        Ok(match (bound, from_environment) {
            (Some(Bound { address: known, key: Some(_) }), _) => Lookup::Elsewhere(
                t!("key-other-address", name = name, known = known, address = address).into(),
            ),
            (_, Some(_)) => Lookup::Elsewhere(t!("key-no-address", name = name, address = address).into()),
            (_, None) => Lookup::Missing,
        })
    }

    /// Stores a key for an address. Whoever has the key may send it where they like, but one that is stored under
    /// this name is given up only once `asker` has a person's word. Without an asker, they have given it.
    pub async fn set(
        &self,
        name: &str,
        address: &Url,
        key: &str,
        asker: Option<Asker>,
    ) -> Result<(), Problem> {
        let key = Some(key.trim()).filter(|key| !key.is_empty()).ok_or_else(|| t!("key-empty"))?;
        let is_assignment = key.split_once('=').is_some_and(|(name, _)| name.ends_with("_KEY"));
        if is_assignment || key.contains(['\n', '\r']) || key.starts_with(['"', '\'']) {
            return Err(t!("key-not-alone").into());
        }
        let new = Bound { address: origin(address), key: Some(key.to_owned()) };
        let lost = || -> Result<Vec<Loosening>, Problem> {
            let old = self.bound(&self.vault.index()?, name)?.filter(|old| old.key.is_some() && *old != new);
            let old = old.map(|old| KeyAddress { name: name.to_owned(), address: old.address });
            Ok(Vec::from_iter(old.map(|old| Loosening::Replace(Replaced::Key(old)))))
        };
        let unconfirmed = |cause: Problem| t!("replace-unconfirmed", name = name, cause = cause.message);
        let confirmed = match asker {
            Some(asker) => Some(asker.confirm(lost()?).await.map_err(unconfirmed)?),
            None => None,
        };
        let _lock = self.vault.lock()?;
        if let Some(confirmed) = confirmed {
            confirmed.spend(&lost()?)?;
        }
        self.bind(name, &new)
    }

    /// Lets a stored key, or the one in the environment, go to another address once a person has agreed.
    pub async fn move_to(&self, name: &str, address: &Url, asker: Asker) -> Result<(), Problem> {
        let at = |address: String| KeyAddress { name: name.to_owned(), address };
        let current = || match self.bound(&self.vault.index()?, name)? {
            Some(bound) => Ok(bound),
            None if environment::key(name).is_some() => Ok(Bound { address: String::new(), key: None }),
            None => Err(Problem::from(t!("key-unknown", name = name))),
        };
        let new = at(origin(address));
        let confirmed = asker.confirm(loosens(&at(current()?.address), &new)).await?;
        let _lock = self.vault.lock()?;
        let Bound { address: old, key } = current()?;
        confirmed.spend(&loosens(&at(old), &new))?;
        self.bind(name, &Bound { address: new.address, key })
    }

    /// Removes a stored key.
    pub fn remove(&self, name: &str) -> Result<(), Problem> {
        let _lock = self.vault.lock()?;
        match self.vault.remove(&format!("key/{name}"))? {
            true => Ok(()),
            false => Err(t!("key-unknown", name = name).into()),
        }
    }

    /// The stored keys, without their values.
    pub fn list(&self) -> Result<KeyList, Problem> {
        let (index, mut keys) = (self.vault.index()?, Vec::new());
        for name in names(&index) {
            keys.extend(self.bound(&index, name)?.map(|bound| KeyInfo {
                name: name.to_owned(),
                address: bound.address,
                from_environment: bound.key.is_none(),
            }));
        }
        Ok(KeyList { keys, in_keyring: self.vault.uses_keyring()? })
    }

    /// Every key within reach, stored or in the environment, so that screening can look for them.
    /// Placeholders are left out.
    pub fn all(&self) -> Vec<String> {
        let index = self.vault.index().unwrap_or_default();
        let stored = names(&index).filter_map(|name| self.bound(&index, name).ok()??.key);
        stored.chain(variables().filter_map(environment::value)).filter(|key| is_secret(key)).collect()
    }

    /// A secret of an MCP server. The signed permissions say where it may go.
    pub fn secret(&self, name: &str) -> Result<Option<String>, Problem> {
        Ok(self.vault.get(&format!("secret/{name}"))?)
    }

    /// Stores a secret of an MCP server, or with `None` removes it.
    pub fn set_secret(&self, name: &str, value: Option<&str>) -> Result<(), Problem> {
        let (_lock, name) = (self.vault.lock()?, format!("secret/{name}"));
        match value {
            Some(value) => self.vault.set(&name, value),
            None => self.vault.remove(&name).map(drop),
        }
    }

    fn bound(&self, index: &Index, name: &str) -> Result<Option<Bound>, Problem> {
        let stored = self.vault.get_from(index, &format!("key/{name}"))?;
        Ok(stored.and_then(|json| serde_json::from_str(&json).ok()))
    }

    fn bind(&self, name: &str, bound: &Bound) -> Result<(), Problem> {
        let json = serde_json::to_string(bound).map_err(files::problem(&self.vault.path()))?;
        self.vault.set(&format!("key/{name}"), &json)
    }
}

/// Local servers take any key, and people give them `lm-studio` or `sk-no-key-required`. Those are only words.
fn is_secret(key: &str) -> bool {
    key.len() >= 24 || key.len() >= 8 && key.contains(|letter: char| letter.is_ascii_digit())
}

fn names(index: &Index) -> impl Iterator<Item = &str> {
    index.entries.keys().filter_map(|name| name.strip_prefix("key/"))
}

fn variables() -> impl Iterator<Item = &'static str> {
    environment::key_variables().flat_map(|(_, variables)| variables.iter().copied())
}

/// Whether this is the name of a key for a Chat Completions server, and not for another API or a service.
fn is_compatible(name: &str) -> bool {
    let is_service = Preset::named(name).is_none() && Keys::names().any(|known| known == name);
    !is_service && name.parse::<ServerName>().is_ok_and(|server| server.api() == Provider::Compat)
}

/// Whether the `key` that the environment has under `name` may go to `address` with nobody's confirmation.
fn goes_unasked(name: &str, key: &str, address: Address) -> bool {
    let url = address.url();
    if let Some(gateway) = environment::gateway(name) {
        if gateway.url.is_some_and(|gateway| gateway.origin() == url.origin()) {
            return true;
        }
        if Preset::named(name).is_some_and(|vendor| vendor.is_at(url)) {
            return false;
        }
    }
    match address {
        Address::Vouched(_) => true,
        Address::Configured(_) => false,
        Address::Remembered(_, fingerprint) => fingerprint == Keys::fingerprint(key, url),
    }
}

fn origin(url: &Url) -> String {
    url.origin().ascii_serialization()
}
