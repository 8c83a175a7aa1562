//! The user's preferences: one TOML file, which they may edit by hand.
//!
//! Nothing in it loosens a protection, so it is not signed. It holds no keys.

mod file;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use catalogue::Language;
use policy::budget::Budget;
use protocol::models::{ModelName, Price, Provider, Reasoning, ServerName};
use protocol::usage::Budgets;
use serde::{Deserialize, Serialize};
use url::Url;

pub use file::{SettingsError, SettingsFile};

const DEFAULT_STEP_LIMIT: u32 = 100;
const DEFAULT_TASK_BUDGET: Budget = Budget { cost: Some(2.0), tokens: Some(3_000_000), steps: Some(200) };
const RECENT_FOLDERS: usize = 12;

/// Everything in `settings.toml`. A key that is left out has its default; an unknown one is an error.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The version of the file's format.
    version: Option<u32>,
    /// The model of new chats.
    pub model: Option<ModelName>,
    /// How hard models think. `None` leaves it to each model.
    pub reasoning: Option<Reasoning>,
    /// `None` follows the system.
    #[serde(with = "language")]
    pub language: Option<Language>,
    /// After how many steps a turn asks whether to go on. Zero never asks.
    pub step_limit: Option<u32>,
    /// The latest first.
    pub recent_folders: Vec<PathBuf>,
    pub providers: BTreeMap<ServerName, ProviderSettings>,
    pub models: BTreeMap<ModelName, ModelSettings>,
    /// Web search is offered only if this is set.
    pub search: Option<SearchSettings>,
    /// Image generation is offered only if this is set.
    pub images: Option<ImageSettings>,
    budgets: BudgetSettings,
    pub prices: Prices,
}

/// `[budgets.chat]`, `[budgets.task]` and `[budgets.month]`
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BudgetSettings {
    #[serde(skip_serializing_if = "Budget::is_unlimited")]
    chat: Budget,
    #[serde(skip_serializing_if = "Budget::is_unlimited")]
    task: Budget,
    #[serde(skip_serializing_if = "Budget::is_unlimited")]
    month: Budget,
}

/// `[prices]`: what one use of a service costs, in US dollars.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prices {
    #[serde(deserialize_with = "policy::budget::dollars")]
    pub search: Option<f64>,
    #[serde(deserialize_with = "policy::budget::dollars")]
    pub picture: Option<f64>,
}

/// `[providers.NAME]`. With a name that is no preset's, it sets up a Chat Completions server.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProviderSettings {
    /// In place of the provider's usual address.
    pub base_url: Option<Url>,
    /// Sent with every request to that address, and to no other.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub headers: BTreeMap<String, String>,
}

/// `[models."PROVIDER/NAME"]`
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelSettings {
    /// In tokens.
    pub context_size: Option<std::num::NonZeroU32>,
    pub price: Option<Price>,
}

/// `[search]`
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SearchSettings {
    pub service: SearchService,
    /// SearXNG needs one. For the others it replaces their usual address.
    pub url: Option<Url>,
}

/// A service that searches the web.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SearchService {
    Searxng,
    Brave,
    Tavily,
}

/// `[images]`
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImageSettings {
    pub provider: Provider,
    pub model: String,
    /// In place of the provider's address.
    pub base_url: Option<Url>,
}

impl Settings {
    /// The budgets. That for tasks always has all three limits.
    pub fn budgets(&self) -> Budgets {
        let BudgetSettings { chat, task, month } = self.budgets;
        Budgets { chat, task: task.or(DEFAULT_TASK_BUDGET), month }
    }

    /// Replaces the budgets.
    pub fn set_budgets(&mut self, Budgets { chat, task, month }: Budgets) {
        let task = if task == self.budgets().task { self.budgets.task } else { task };
        self.budgets = BudgetSettings { chat, task, month };
    }

    /// After how many steps a turn asks whether to go on, if it ever does.
    pub fn steps_before_asking(&self) -> Option<u32> {
        Some(self.step_limit.unwrap_or(DEFAULT_STEP_LIMIT)).filter(|limit| *limit > 0)
    }

    /// The address of a model server: the one set here, or else the one in the environment, or else its usual one.
    pub fn base_url(&self, server: impl Into<ServerName>) -> Option<Url> {
        let server = server.into();
        self.own_url(&server).cloned().or_else(|| match crate::environment::gateway(server.as_str()) {
            Some(gateway) => gateway.url,
            None => server.preset()?.url(),
        })
    }

    /// The address that is set here for a model server.
    pub fn own_url(&self, server: &ServerName) -> Option<&Url> {
        self.providers.get(server)?.base_url.as_ref()
    }

    /// Puts `folder` first among the recent ones. TOML cannot hold a name that is not Unicode.
    pub fn remember_folder(&mut self, folder: &Path) {
        if folder.to_str().is_some() {
            self.recent_folders.retain(|recent| recent != folder);
            self.recent_folders.insert(0, folder.to_owned());
            self.recent_folders.truncate(RECENT_FOLDERS);
        }
    }
}

/// A language as its tag.
mod language {
    use catalogue::Language;
    use serde::de::{Error, Unexpected};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(language: &Option<Language>, to: S) -> Result<S::Ok, S::Error> {
        language.map(Language::tag).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Language>, D::Error> {
        let tag = String::deserialize(from)?;
        Language::of(&tag)
            .map(Some)
            .ok_or_else(|| Error::invalid_value(Unexpected::Str(&tag), &"`en` or `de`"))
    }
}
