//! Reads the `mcpServers` block that servers' instructions and other programs' settings hold.

use std::collections::{BTreeMap, BTreeSet};

use catalogue::t;
use policy::{Server, Transport};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::definition::{CLIENT_SECRET, Definition};
use crate::is_server_name;
use crate::variables::{Variables, looks_secret};

const MAX_BLOCK_MIB: usize = 1;
/// The second is VS Code's.
const BLOCK_NAMES: [&str; 2] = ["mcpServers", "servers"];

/// The servers of a block.
#[derive(Debug, Default)]
pub struct Imported {
    /// The servers, by name. They have not been checked yet.
    pub servers: Vec<Definition>,
    /// What was left out or renamed, for the user.
    pub notes: Vec<String>,
    /// Each server with an environment variable whose value it would get. Whoever wrote the block chose these, so
    /// the user must be shown them.
    pub variables: BTreeSet<(String, String)>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `command` or `url`")]
struct Entry {
    #[serde(rename = "type")]
    kind: Option<String>,
    command: Option<String>,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default)]
    env: Map<String, Value>,
    #[serde(alias = "serverUrl", alias = "httpUrl")]
    url: Option<String>,
    #[serde(default)]
    headers: BTreeMap<String, String>,
    #[serde(default)]
    oauth: Client,
    #[serde(default)]
    disabled: bool,
    enabled: Option<bool>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Client {
    client_id: Option<String>,
    client_secret: Option<String>,
    callback_port: Option<u16>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// Reads a settings file, its block alone, or what is inside the block. `${NAME}` in it is filled in from
/// `environment`. An `Err` is for the user.
pub fn import(text: &str, environment: &dyn Fn(&str) -> Option<String>) -> Result<Imported, String> {
    if text.len() > MAX_BLOCK_MIB << 20 {
        return Err(t!("mcp-import-too-large", limit = MAX_BLOCK_MIB));
    }
    let text = text.trim_start_matches('\u{feff}').trim_end().trim_end_matches(',');
    // A block that was copied out of a larger file lacks the outer braces.
    let whole = if text.trim_start().starts_with('"') { &format!("{{{text}}}") } else { text };
    let not_json = |error: serde_json::Error| t!("mcp-import-not-json", cause = error.to_string());
    let mut outer: Map<String, Value> = serde_json::from_str(whole).map_err(|error| {
        let line = whole.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let at_fault = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
        match at_fault.starts_with(['/', '“', '”', '„', '\u{a0}']) {
            true => t!("mcp-import-not-plain", line = error.line()),
            false => not_json(error),
        }
    })?;
    // VS Code's settings have the block one level down.
    if outer.get("mcp").is_some_and(|inner| inner["servers"].is_object()) {
        outer = serde_json::from_value(outer["mcp"].take()).map_err(not_json)?;
    }
    let block = match BLOCK_NAMES.into_iter().find_map(|name| outer.remove(name)) {
        Some(block) => serde_json::from_value(block).map_err(not_json)?,
        None => outer,
    };
    if block.is_empty() {
        return Err(t!("mcp-import-empty"));
    }
    let mut imported = Imported::default();
    for (name, entry) in block {
        imported
            .add(&name, entry, environment)
            .map_err(|cause| t!("mcp-import-entry", name = name.as_str(), cause = cause))?;
    }
    Ok(imported)
}

impl Imported {
    fn add(
        &mut self,
        given_name: &str,
        entry: Value,
        environment: &dyn Fn(&str) -> Option<String>,
    ) -> Result<(), String> {
        let entry: Entry = serde_json::from_value(entry).map_err(|error| error.to_string())?;
        if entry.disabled || entry.enabled == Some(false) {
            self.notes.push(t!("mcp-import-disabled", name = given_name));
            return Ok(());
        }
        let name = plain_name(given_name);
        if self.servers.iter().any(|other| other.name == name) {
            return Err(t!("mcp-import-twice", name = name));
        }
        if name != given_name {
            self.notes.push(t!("mcp-import-renamed", old = given_name, new = name.as_str()));
        }
        let unknown = entry.unknown.keys().chain(entry.oauth.unknown.keys()).map(String::as_str);
        for key in unknown.chain((entry.url.is_some() && !entry.env.is_empty()).then_some("env")) {
            self.notes.push(t!("mcp-import-ignored", name = name.as_str(), key = key));
        }
        if entry.args.iter().chain(&entry.url).any(|word| looks_secret("", word)) {
            self.notes.push(t!("mcp-import-secret-in-arguments", name = name.as_str()));
        }
        let mut variables = Variables::new(environment);
        self.servers.push(entry.into_definition(name.clone(), &mut variables)?);
        self.variables.extend(variables.used.into_iter().map(|variable| (name.clone(), variable)));
        Ok(())
    }
}

impl Entry {
    fn into_definition(self, name: String, variables: &mut Variables) -> Result<Definition, String> {
        let mut secrets = BTreeMap::new();
        let transport = match (self.command, self.url) {
            _ if self.kind.as_deref() == Some("sse") => return Err(t!("mcp-import-sse")),
            (Some(program), None) => {
                let mut env = BTreeMap::new();
                for (name, value) in self.env.into_iter().filter(|(_, value)| !value.is_null()) {
                    let written = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                    let value = variables.fill_secret(&written)?;
                    let is_secret = value != written || looks_secret(&name, &value);
                    if is_secret { &mut secrets } else { &mut env }.insert(name, value);
                }
                let words = std::iter::once(program).chain(self.args);
                let command = words.map(|word| variables.fill_visible(&word)).collect::<Result<_, _>>()?;
                Transport::Local { command, env, read: Vec::new(), write: Vec::new(), hosts: Vec::new() }
            }
            (None, Some(url)) => {
                let client_secret = self.oauth.client_secret.map(|secret| (CLIENT_SECRET.to_owned(), secret));
                for (name, written) in self.headers.into_iter().chain(client_secret) {
                    secrets.insert(name, variables.fill_secret(&written)?);
                }
                let client_id = self.oauth.client_id.map(|id| variables.fill_visible(&id)).transpose()?;
                Transport::Remote {
                    url: variables.fill_visible(&url)?,
                    client_id,
                    callback_port: self.oauth.callback_port,
                }
            }
            _ => return Err(t!("mcp-import-command-or-url")),
        };
        let server = Server { transport, secrets: secrets.keys().cloned().collect(), timeout_s: None };
        Ok(Definition { name, server, secrets })
    }
}

/// Other programs allow names such as `Brave Search` and `github.com/owner/server`.
fn plain_name(name: &str) -> String {
    if is_server_name(name) {
        return name.to_owned();
    }
    let last = name.trim_end_matches('/').rsplit('/').next().unwrap_or(name);
    let words = last.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut plain = words.collect::<Vec<_>>().join("-");
    plain.truncate(crate::alias::MAX_SERVER_NAME);
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENTRY: &str = r#""files": {"command": "npx", "args": ["-y", "files"]}"#;

    fn import(text: &str) -> Result<Imported, String> {
        super::import(text, &|name| ["API_TOKEN", "REGION"].contains(&name).then(|| name.to_lowercase()))
    }

    #[test]
    fn a_variable_becomes_a_secret_and_is_named() {
        let env = r#"{"A": "${API_TOKEN}", "B": "x ${env:REGION} ${UNSET:-y}", "C": "plain"}"#;
        let block = format!(
            r#"{{"a": {{"command": "x", "args": ["${{workspaceFolder}}/${{REGION}}"], "env": {env}}}}}"#
        );
        let Imported { servers, variables, .. } = import(&block).unwrap();
        assert_eq!(Vec::from_iter(servers[0].secrets.values()), ["api_token", "x region y"]);
        assert_eq!(Vec::from_iter(variables.iter().map(|(_, variable)| variable)), ["API_TOKEN", "REGION"]);
        let Transport::Local { command, .. } = &servers[0].server.transport else { panic!() };
        assert_eq!(command[1], "${workspaceFolder}/region");

        let remote = one(
            r#"{"url": "https://h.example", "headers": {"A": "Bearer ${API_TOKEN}"}, "oauth": {"callbackPort": 8123}}"#,
        );
        assert_eq!(remote.secrets["A"], "Bearer api_token");
        assert!(matches!(remote.server.transport, Transport::Remote { callback_port: Some(8123), .. }));
        assert!(
            import(r#"{"a": {"url": "https://h.example/?key=${API_TOKEN}"}}"#)
                .unwrap_err()
                .contains("API_TOKEN")
        );
    }

    fn one(entry: &str) -> Definition {
        import(&format!(r#"{{"a": {entry}}}"#)).unwrap().servers.remove(0)
    }

    #[test]
    fn a_block_is_read_however_much_around_it_was_copied() {
        for text in [
            format!("\u{feff}{{\r\n\"theme\": 1,\r\n\"mcpServers\": {{\r\n{ENTRY}\r\n}}}}\r\n"),
            format!(r#"{{"servers": {{{ENTRY}}}, "inputs": []}}"#),
            format!(r#"{{"editor.fontSize": 12, "mcp": {{"servers": {{{ENTRY}}}}}}}"#),
            format!(r#"  "mcpServers": {{{ENTRY}}},"#),
            format!("{{{ENTRY}}}"),
            ENTRY.to_owned(),
        ] {
            let Imported { servers, notes, .. } = import(&text).unwrap();
            assert!(notes.is_empty() && servers.len() == 1 && servers[0].name == "files", "{text}");
            let Transport::Local { command, .. } = &servers[0].server.transport else { panic!("{text}") };
            assert_eq!(command, &["npx", "-y", "files"]);
        }
    }

    #[test]
    fn credentials_go_to_the_keys_and_other_variables_stay_visible() {
        let env = r#"{"BRAVE_API_KEY": "k", "PGPASSWORD": "p", "DB": "postgres://u:p@h/d", "PORT": 80, "NONE": null, "PATH": "/x"}"#;
        let local = one(&format!(r#"{{"command": "x", "env": {env}}}"#));
        assert_eq!(local.server.secrets, ["BRAVE_API_KEY", "DB", "PGPASSWORD"]);
        let Transport::Local { env, .. } = local.server.transport else { panic!() };
        assert_eq!(Vec::from_iter(env.into_values()), ["/x", "80"]);

        let remote = one(r#"{"type": "http", "url": "https://h.example/mcp", "headers": {"X-Id": "7"}}"#);
        assert_eq!(remote.secrets["X-Id"], "7");
    }

    #[test]
    fn whatever_is_left_out_or_renamed_is_named() {
        let block = r#"{"Brave Search": {"command": "x", "autoApprove": ["a"]}, "old": {"disabled": true}, "off": {"enabled": false}}"#;
        let Imported { servers, notes, .. } = import(block).unwrap();
        assert!(servers.len() == 1 && servers[0].name == "Brave-Search");
        assert!(
            ["autoApprove", "Brave Search", "old", "off"].iter().all(|word| notes.concat().contains(word))
        );
    }

    #[test]
    fn a_bad_block_is_refused_with_its_cause() {
        for (text, cause) in [
            ("{\n\"a\": {,}}", "line 2"),
            ("{\n// mine\n}", "Line 2 has a comment"),
            ("{“a”: 1}", "curly quotes"),
            (r#"{"a": {"comand": "x"}}"#, "command"),
            (r#"{"a": {"command": "x", "args": "-y"}}"#, "-y"),
            (r#"{"a": {"command": "x", "env": {"T": "x ${HOME} y"}}}"#, "${HOME}"),
            (r#"{"a": {"type": "sse", "url": "https://h.example/sse"}}"#, "SSE"),
            (r#"{"a b": {"command": "x"}, "a-b": {"command": "y"}}"#, "a-b"),
        ] {
            let error = import(text).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
