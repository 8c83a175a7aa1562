//! The MCP servers that an editor names. They become Snotra's only the usual way: through the system dialog.

use agent_client_protocol::v1::schema::McpServer;
use app::App;
use catalogue::t;
use protocol::external::{ImportServers, ListServers, ServerTest, TestServer};
use serde_json::{Map, Value, json};

use super::Editor;

impl Editor {
    /// Offers the servers that Snotra does not have yet, and gives what the user should know.
    pub(super) async fn adopt(&self, app: &App, servers: &[McpServer]) -> Vec<String> {
        if servers.is_empty() {
            return Vec::new();
        }
        let known = app.request(ListServers {}).await.unwrap_or_default();
        let mut warnings = Vec::new();
        for (name, entry) in servers.iter().filter_map(entry) {
            // An import tidies a name, so only its letters tell whether the server is there already.
            let is_known = known.iter().any(|server| letters(&server.name) == letters(name));
            if !is_known && self.state().servers_offered.insert(name.to_owned()) {
                let added = add(app, name, entry).await;
                warnings.extend(added.err().map(|cause| t!("acp-server-unused", name = name, cause = cause)));
            }
        }
        warnings
    }
}

async fn add(app: &App, name: &str, entry: Value) -> Result<(), String> {
    let json = json!({"mcpServers": {name: entry}}).to_string();
    for name in
        app.request(ImportServers { json, values: None }).await.map_err(|problem| problem.message)?.names
    {
        let test = app
            .request(TestServer { name: name.clone(), brief: Some(true) })
            .await
            .map_err(|problem| problem.message)?;
        if test == ServerTest::NeedsSignIn {
            return Err(t!("cli-server-needs-sign-in", name = name));
        }
    }
    Ok(())
}

/// A server as an entry of an `mcpServers` block. Editors send only the kinds that Snotra has announced.
fn entry(server: &McpServer) -> Option<(&str, Value)> {
    match server {
        McpServer::Stdio(local) => {
            let env = Map::from_iter(
                local.env.iter().map(|variable| (variable.name.clone(), json!(variable.value))),
            );
            Some((&local.name, json!({"command": local.command, "args": local.args, "env": env})))
        }
        McpServer::Http(remote) => {
            let headers = Map::from_iter(
                remote.headers.iter().map(|header| (header.name.clone(), json!(header.value))),
            );
            Some((&remote.name, json!({"url": remote.url, "headers": headers})))
        }
        _ => None,
    }
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "")
}
