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
    /// Its tools as it last listed them for the open folder, if it has.
    pub tools: Option<Vec<ServerTool>>,
    /// What its latest test in this process has found, if it has had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub tested: Option<ServerTest>,
    /// Why that test failed, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub problem: Option<String>,
}

/// Adds an MCP server or replaces the one of that name, once confirmed. It starts nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AddServer {
    /// Its name.
    pub name: String,
    /// How it is reached.
    pub transport: Transport,
    /// Secret variables or headers, with their values. An empty value keeps the stored one. For a remote
    /// server, `client_secret` is no header but its OAuth client's secret.
    pub secrets: BTreeMap<String, String>,
    /// How many seconds it may take for one answer, if not 120.
    #[serde(default)]
    #[ts(optional)]
    pub timeout_s: Option<u32>,
}

/// Adds the servers of a pasted `mcpServers` block, once confirmed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ImportServers {
    /// The block. A file becomes text through `folder::text::decode`.
    pub json: String,
    /// What the user has given for the variables in it that are not set.
    #[serde(default)]
    #[ts(optional)]
    pub values: Option<BTreeMap<String, String>>,
}

/// Asks which variables an import would need that are not set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListUnsetVariables {
    /// The block. Without one, it is about the servers of an [`ImportSetup`].
    #[serde(default)]
    #[ts(optional)]
    pub json: Option<String>,
}

/// What an import did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ImportedServers {
    /// The names of the servers that were added.
    pub names: Vec<String>,
    /// What was left out or renamed.
    pub notes: Vec<String>,
}

/// Removes an MCP server and its secrets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveServer {
    /// Its name.
    pub name: String,
}

/// Connects to an MCP server, and lists its tools. Each host that a local server wants on the way is put up
/// for confirmation, so a terminal front end leaves the keyboard alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TestServer {
    /// Its name.
    pub name: String,
    /// Whether to give up after a few seconds, and not to wait for a download.
    #[serde(default)]
    #[ts(optional)]
    pub brief: Option<bool>,
}

/// Ends the tests of an MCP server that are under way. They fail, and leave no finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CancelServerTest {
    /// Its name.
    pub name: String,
}

/// How a server answered a test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerTest {
    /// It works.
    Connected {
        /// The revision of the protocol that it speaks.
        revision: String,
        /// Its tools.
        tools: Vec<ServerTool>,
    },
    /// It wants a [`SignIn`] first.
    NeedsSignIn,
}

/// Signs in to a remote MCP server in the browser. A notice names the page, and the reply comes once the user
/// has agreed there.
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

/// Switches a server's tool off everywhere, or on again once confirmed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetServerTool {
    /// Its name, as in [`ServerTool`].
    pub name: String,
    /// Whether it is offered to the model.
    pub enabled: bool,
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

/// Enables the skills and adds the MCP servers that the open folder has for other agents, once confirmed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ImportSetup {
    /// What the user has given for the variables that are not set.
    pub values: BTreeMap<String, String>,
}

/// What has been taken over from other agents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ImportedSetup {
    /// The skills that were enabled.
    pub skills: Vec<String>,
    /// The servers that were added, and what was left out.
    pub servers: ImportedServers,
    /// All of that in sentences, one a line.
    pub summary: String,
}

/// Asks for the slash commands that stand for a message: Snotra's own, and those written in Markdown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListPrompts {}

/// A slash command that stands for a message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PromptInfo {
    /// What is typed after the slash.
    pub name: String,
    /// What it is for.
    pub description: String,
}

/// Asks for the message that such a command stands for. There is none if no command has this name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ExpandPrompt {
    /// Its name.
    pub name: String,
    /// The rest of its line.
    pub arguments: String,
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
    "import_servers": ImportServers => ImportedServers,
    "list_unset_variables": ListUnsetVariables => Vec<String>,
    "remove_server": RemoveServer => (),
    "test_server": TestServer => ServerTest,
    "cancel_server_test": CancelServerTest => (),
    "set_server_tool": SetServerTool => (),
    "sign_in": SignIn => (),
    "list_skills": ListSkills => Vec<SkillInfo>,
    "set_skill": SetSkill => (),
    "import_setup": ImportSetup => ImportedSetup,
    "list_prompts": ListPrompts => Vec<PromptInfo>,
    "expand_prompt": ExpandPrompt => Option<String>,
    "show_services": ShowServices => Services,
    "set_services": SetServices => (),
}
