//! Models and general settings.

mod names;
mod servers;

pub use names::{ModelName, Price, Provider, Reasoning};
use serde::{Deserialize, Serialize};
pub use servers::{Preset, ServerName};
use ts_rs::TS;

/// Looks for models: keys in the environment or the keyring, and servers on this computer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct FindModels {}

/// A provider, and what was found of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ProviderInfo {
    /// The part of a model's name before the slash.
    pub provider: String,
    /// Its name for people.
    pub label: String,
    /// Its base URL.
    pub address: String,
    /// Whether it runs on this computer.
    pub local: bool,
    /// Whether a key is still missing.
    pub needs_key: bool,
    /// Whether the user has set it up, so that [`RemoveProvider`] can take it away.
    pub removable: bool,
    /// The models that it offers, without the provider's part.
    pub models: Vec<String>,
    /// A model that it could pull, if it has none that is suitable.
    pub suggestion: Option<String>,
    /// Why it could not be asked.
    pub problem: Option<String>,
}

/// Makes a model the one that new chats use. The reply is its name: `compat/NAME` at another address than
/// `compat`'s is a model of another server, which gets a name of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ChooseModel {
    /// `PROVIDER/NAME`.
    pub model: String,
    /// The provider's base URL, if it is to be set. One that is set already is replaced once confirmed.
    #[serde(default)]
    #[ts(optional)]
    pub address: Option<String>,
    /// Whether the user has agreed to that already.
    #[serde(default)]
    #[ts(optional)]
    pub replace: Option<bool>,
}

/// Asks a Chat Completions server for its models, and fails unless it has this one. Nothing is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CheckModel {
    /// The server's base URL.
    pub address: String,
    /// The model, without a provider's part.
    pub name: String,
    /// The key, if not one that is stored for this address.
    #[serde(default)]
    #[ts(optional)]
    pub key: Option<String>,
}

/// Removes a model server's address, headers and key. Its chats stay with its address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveProvider {
    /// The part of its models' names before the slash.
    pub provider: String,
}

/// Brings the table of models' windows and prices up to date. The reply is how many models it has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RefreshModels {
    /// The published list, if it is not to be downloaded.
    #[serde(default)]
    #[ts(optional)]
    pub json: Option<String>,
}

/// Has Ollama download a model, with progress events. The reply comes when it is there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PullModel {
    /// The model's name.
    pub name: String,
}

/// Asks for the general settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowSettings {}

/// The general settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GeneralSettings {
    /// The model that new chats use, if one is set up.
    pub model: Option<String>,
    /// `en` or `de`. Without one, the system's.
    pub language: Option<String>,
    /// How much models reason. Without a level, as they do on their own.
    pub reasoning: Option<String>,
    /// After how many steps a turn asks whether to go on.
    pub step_limit: u32,
    /// The folders that were opened last, the latest first.
    pub recent_folders: Vec<String>,
    /// Where the settings are stored.
    pub file: String,
}

/// Changes the general settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ChangeSettings {
    /// `en` or `de`. Without one, the system's.
    #[serde(default)]
    #[ts(optional)]
    pub language: Option<String>,
    /// `off`, `low`, `medium` or `high`. Without a level, as models do on their own.
    #[serde(default)]
    #[ts(optional)]
    pub reasoning: Option<String>,
    /// After how many steps a turn asks whether to go on.
    pub step_limit: u32,
}

requests! {
    "find_models": FindModels => Vec<ProviderInfo>,
    "choose_model": ChooseModel => String,
    "check_model": CheckModel => (),
    "remove_provider": RemoveProvider => (),
    "refresh_models": RefreshModels => u32,
    "pull_model": PullModel => (),
    "show_settings": ShowSettings => GeneralSettings,
    "change_settings": ChangeSettings => (),
}
