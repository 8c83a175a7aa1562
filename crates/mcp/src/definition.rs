//! A server that the user wants to add, and what makes it well-formed.

use std::collections::BTreeMap;
use std::fmt;

use catalogue::t;
use policy::{HostPattern, Server, Transport};
use reqwest::header::{HeaderName, HeaderValue};
use url::Url;

use crate::is_server_name;

/// Among a remote server's secrets, the one that is no header but its OAuth client's secret.
pub const CLIENT_SECRET: &str = "client_secret";

/// A server with its name and the values of its secrets.
#[derive(Clone)]
pub struct Definition {
    /// The name in its tools' aliases.
    pub name: String,
    /// What is stored with the permissions.
    pub server: Server,
    /// What is stored with the keys: variables of a local server, headers of a remote one.
    pub secrets: BTreeMap<String, String>,
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definition")
            .field("name", &self.name)
            .field("server", &self.server)
            .finish_non_exhaustive()
    }
}

impl Definition {
    /// Finds what would keep the server from ever working. An `Err` is for the user.
    pub fn check(&self) -> Result<(), String> {
        if !is_server_name(&self.name) {
            return Err(t!("mcp-bad-name", name = self.name.as_str()));
        }
        if self.server.timeout_s == Some(0) {
            return Err(t!("mcp-bad-timeout"));
        }
        match &self.server.transport {
            Transport::Local { command, env, hosts, .. } => {
                if command.first().is_none_or(String::is_empty)
                    || command.iter().any(|word| word.contains('\0'))
                {
                    return Err(t!("mcp-bad-command"));
                }
                if let Some((name, _)) =
                    env.iter().chain(&self.secrets).find(|(name, value)| !is_variable(name, value))
                {
                    return Err(t!("mcp-bad-variable", name = name.as_str()));
                }
                if let Some(host) = hosts.iter().find(|host| HostPattern::parse(host).is_none()) {
                    return Err(t!("mcp-bad-host", host = host.as_str()));
                }
            }
            Transport::Remote { url, .. } => {
                check_url(url)?;
                if let Some((name, _)) = self.secrets.iter().find(|(name, value)| !is_header(name, value)) {
                    return Err(t!("mcp-bad-header", name = name.as_str()));
                }
            }
        }
        Ok(())
    }
}

fn is_variable(name: &str, value: &str) -> bool {
    !name.is_empty() && !name.contains(['=', '\0']) && !value.contains('\0')
}

fn is_header(name: &str, value: &str) -> bool {
    HeaderName::try_from(name).is_ok() && HeaderValue::try_from(value).is_ok()
}

fn check_url(text: &str) -> Result<(), String> {
    match Url::parse(text) {
        Ok(url) if !url.username().is_empty() || url.password().is_some() => Err(t!("mcp-url-with-password")),
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(()),
        _ => Err(t!("mcp-bad-url", url = text)),
    }
}
