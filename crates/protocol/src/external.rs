//! MCP servers, skills and web services.

use std::collections::BTreeMap;

use policy::{Server, Transport};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Asks for the MCP servers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListServers {}

/// An MCP server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ServerInfo {
    /// Its name.
    pub name: String,
    /// How it is set up.
    pub server: Server,
}

/// Adds an MCP server, once confirmed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AddServer {
    /// Its name.
    pub name: String,
    /// How it is reached.
    pub transport: Transport,
    /// Secret variables or headers, with their values.
    pub secrets: BTreeMap<String, String>,
}

/// Adds the servers of a pasted `mcpServers` block, once confirmed. The reply has their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ImportServers {
    /// The block.
    pub json: String,
}

/// Removes an MCP server and its secrets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveServer {
    /// Its name.
    pub name: String,
}

/// Connects to an MCP server, and lists its tools.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TestServer {
    /// Its name.
    pub name: String,
}

/// Signs in to a remote MCP server in the browser.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SignIn {
    /// Its name.
    pub name: String,
}

/// A tool of an MCP server. A block on its name switches it off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ServerTool {
    /// Its name for the model and for blocks.
    pub name: String,
    /// What the server says of it.
    pub description: String,
    /// The id of the block that switches it off.
    pub block: Option<String>,
}

/// Asks for the skills in the open folder and in home.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListSkills {}

/// A skill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SkillInfo {
    /// Its name.
    pub name: String,
    /// What it is for.
    pub description: String,
    /// Its folder.
    pub path: String,
    /// Whether it is enabled for the open folder.
    pub enabled: bool,
    /// Why it cannot be used.
    pub problem: Option<String>,
}

/// Enables a skill for the open folder, once confirmed, or disables it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetSkill {
    /// Its name.
    pub name: String,
    /// Whether it is enabled.
    pub enabled: bool,
}

/// Asks how web search and image generation are set up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowServices {}

/// How web search and image generation are set up. Their keys are stored with `set_key`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Services {
    /// `searxng`, `brave` or `tavily`.
    pub search: Option<Service>,
    /// `openai` or `gemini`.
    pub images: Option<Service>,
}

/// A web service.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Service {
    /// Which one.
    pub service: String,
    /// Its address, if not the usual one.
    pub address: Option<String>,
    /// For images: the model.
    pub model: Option<String>,
}

/// Sets up web search and image generation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetServices {
    /// Both of them.
    pub services: Services,
}

requests! {
    "list_servers": ListServers => Vec<ServerInfo>,
    "add_server": AddServer => (),
    "import_servers": ImportServers => Vec<String>,
    "remove_server": RemoveServer => (),
    "test_server": TestServer => Vec<ServerTool>,
    "sign_in": SignIn => (),
    "list_skills": ListSkills => Vec<SkillInfo>,
    "set_skill": SetSkill => (),
    "show_services": ShowServices => Services,
    "set_services": SetServices => (),
}
