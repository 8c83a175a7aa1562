//! A server's secrets and tokens, which lie with the user's keys.

use std::collections::BTreeMap;
use std::sync::Arc;

use catalogue::t;
use mcp::{CLIENT_SECRET, Definition, RegisteredClient, Remote, Vault};
use policy::{Server, Transport};
use profile::Profile;
use protocol::Problem;

/// The secrets of one server.
pub struct Secrets<'a> {
    /// Where they are stored.
    pub profile: &'a Arc<Profile>,
    /// The server's name.
    pub name: &'a str,
}

impl Secrets<'_> {
    /// The values of the secrets that `server` names.
    pub fn load(&self, server: &Server) -> Result<BTreeMap<String, String>, Problem> {
        let load = |secret: &String| Ok((secret.clone(), self.get(secret)?));
        server.secrets.iter().map(load).collect()
    }

    /// The value of one secret.
    pub fn get(&self, secret: &str) -> Result<String, Problem> {
        let value = self.profile.keys().secret(&self.entry(secret))?;
        value.ok_or_else(|| t!("mcp-no-secret", secret = secret).into())
    }

    /// Stores the secrets of `new`, and removes what only `old` had. Without `new`, none is left.
    pub fn replace(&self, old: Option<&Server>, new: Option<&Definition>) -> Result<(), Problem> {
        let keys = self.profile.keys();
        let entries = |server: &Server| {
            Vec::from_iter(
                server.secrets.iter().map(|secret| self.entry(secret)).chain(self.tokens_entry(server)),
            )
        };
        let kept = new.map(|new| entries(&new.server)).unwrap_or_default();
        for entry in old.into_iter().flat_map(entries).filter(|entry| !kept.contains(entry)) {
            keys.set_secret(&entry, None)?;
        }
        let mut values = new.into_iter().flat_map(|new| &new.secrets);
        values.try_for_each(|(secret, value)| keys.set_secret(&self.entry(secret), Some(value)))
    }

    /// Refuses to hand a server one of the user's provider keys.
    pub fn check(&self, server: &Server, secrets: &BTreeMap<String, String>) -> Result<(), Problem> {
        let mut given = Vec::from_iter(secrets.values());
        match &server.transport {
            Transport::Local { command, env, .. } => given.extend(command.iter().chain(env.values())),
            Transport::Remote { url, .. } => given.push(url),
        }
        let is_given = |key: &String| given.iter().any(|text| text.contains(key));
        if self.profile.keys().all().iter().any(is_given) {
            Err(t!("mcp-provider-key").into())
        } else {
            Ok(())
        }
    }

    /// How to reach a remote server and sign in to it.
    pub fn remote(&self, server: &Server, mut secrets: BTreeMap<String, String>) -> Result<Remote, Problem> {
        let (Transport::Remote { url, client_id, callback_port }, Some(entry)) =
            (&server.transport, self.tokens_entry(server))
        else {
            return Err(t!("mcp-not-remote", name = self.name).into());
        };
        let secret = secrets.remove(CLIENT_SECRET);
        Ok(Remote {
            url: url.parse().map_err(|_| t!("mcp-bad-url", url = url))?,
            client: client_id.clone().map(|id| RegisteredClient { id, secret }),
            callback_port: *callback_port,
            headers: secrets.into_iter().collect(),
            vault: Arc::new(Tokens { profile: self.profile.clone(), entry }),
        })
    }

    fn entry(&self, secret: &str) -> String {
        format!("mcp/{}/{secret}", self.name)
    }

    /// Named after the address, so that a token never follows a server's name to another one.
    fn tokens_entry(&self, server: &Server) -> Option<String> {
        let Transport::Remote { url, client_id, .. } = &server.transport else { return None };
        let owner = blake3::hash(format!("{url} {client_id:?}").as_bytes());
        Some(format!("mcp-tokens/{}/{}", self.name, &owner.to_hex()[..32]))
    }
}

struct Tokens {
    profile: Arc<Profile>,
    entry: String,
}

impl Vault for Tokens {
    fn load(&self) -> Result<Option<String>, String> {
        self.profile.keys().secret(&self.entry).map_err(|problem| problem.message)
    }

    fn save(&self, text: &str) -> Result<(), String> {
        self.profile.keys().set_secret(&self.entry, Some(text)).map_err(|problem| problem.message)
    }
}
