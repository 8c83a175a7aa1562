//! The user's keys, each bound to the one address that may receive it.

use catalogue::t;
use confirm::Asker;
use policy::{KeyAddress, loosens};
use protocol::Problem;
use protocol::permissions::{KeyInfo, KeyList};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::files;
use crate::vault::{Index, Vault};

/// The variable from which each key may also come.
const VARIABLES: [(&str, &str); 7] = [
    ("openai", "OPENAI_API_KEY"),
    ("anthropic", "ANTHROPIC_API_KEY"),
    ("gemini", "GEMINI_API_KEY"),
    ("ollama", "OLLAMA_API_KEY"),
    ("compat", "SNOTRA_API_KEY"),
    ("brave", "BRAVE_API_KEY"),
    ("tavily", "TAVILY_API_KEY"),
];

/// The keys of providers and services, and the secrets of MCP servers.
pub struct Keys {
    vault: Vault,
}

/// A key and its address lie in one secret, so that editing a file cannot send the key elsewhere.
#[derive(Serialize, Deserialize)]
struct Bound {
    address: String,
    /// Without a key of its own, the entry vouches for the address to the key in the environment.
    key: Option<String>,
}

/// An address that wants a key, and who chose it.
#[derive(Clone, Copy)]
pub enum Address<'a> {
    /// The service's own, or one that the person gave who started this run. A key in the environment may go there.
    Vouched(&'a Url),
    /// One from the settings, which the window can change.
    Configured(&'a Url),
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

    /// The names of the keys that Snotra uses.
    pub fn names() -> impl Iterator<Item = &'static str> {
        VARIABLES.iter().map(|(name, _)| *name)
    }

    /// Whether a variable is one from which keys come, and which no command may therefore inherit.
    pub fn is_key_variable(variable: &str) -> bool {
        VARIABLES.iter().any(|(_, own)| own.eq_ignore_ascii_case(variable))
    }

    /// The key `name`, if it may go to `address`.
    pub fn for_address(&self, name: &str, address: Address) -> Result<Lookup, Problem> {
        let (Address::Vouched(url) | Address::Configured(url)) = address;
        let from_environment = from_environment(name);
        if let (Some(key), Address::Vouched(_)) = (&from_environment, address) {
            return Ok(Lookup::Key(key.clone()));
        }
        let address = origin(url);
        Ok(match (self.bound(&self.vault.index()?, name)?, from_environment) {
            (Some(bound), other) if bound.address == address => {
                bound.key.or(other).map_or(Lookup::Missing, Lookup::Key)
            }
            (Some(Bound { address: known, key: Some(_) }), _) => Lookup::Elsewhere(
                t!("key-other-address", name = name, known = known, address = address).into(),
            ),
            (_, Some(_)) => Lookup::Elsewhere(t!("key-no-address", name = name, address = address).into()),
            (_, None) => Lookup::Missing,
        })
    }

    /// Stores a key for an address. Whoever has the key may send it where they like, so nobody is asked.
    pub fn set(&self, name: &str, address: &Url, key: &str) -> Result<(), Problem> {
        let key = Some(key.trim()).filter(|key| !key.is_empty()).ok_or_else(|| t!("key-empty"))?;
        let is_assignment = key.split_once('=').is_some_and(|(name, _)| name.ends_with("_KEY"));
        if is_assignment || key.contains(['\n', '\r']) || key.starts_with(['"', '\'']) {
            return Err(t!("key-not-alone").into());
        }
        let _lock = self.vault.lock()?;
        self.bind(name, &Bound { address: origin(address), key: Some(key.to_owned()) })
    }

    /// Lets a stored key, or the one in the environment, go to another address once a person has agreed.
    pub async fn move_to(&self, name: &str, address: &Url, asker: Asker) -> Result<(), Problem> {
        let at = |address: String| KeyAddress { name: name.to_owned(), address };
        let current = || match self.bound(&self.vault.index()?, name)? {
            Some(bound) => Ok(bound),
            None if from_environment(name).is_some() => Ok(Bound { address: String::new(), key: None }),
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
        stored
            .chain(VARIABLES.iter().filter_map(|(name, _)| from_environment(name)))
            .filter(|key| is_secret(key))
            .collect()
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

fn from_environment(name: &str) -> Option<String> {
    let (_, variable) = VARIABLES.iter().find(|(own, _)| *own == name)?;
    Some(std::env::var(variable).ok()?.trim().to_owned()).filter(|key| !key.is_empty())
}

fn origin(url: &Url) -> String {
    url.origin().ascii_serialization()
}
