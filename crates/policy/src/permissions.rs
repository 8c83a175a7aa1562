//! What the user has decided for good. The profile stores it signed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::rule::check_pattern;
use crate::{BadRule, Hook, Mode, Rule, RuleKind, Server, Subject, Task};

/// All lasting permissions of a profile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Permissions {
    /// What is never done.
    pub blocks: Vec<Rule>,
    /// What runs without a card.
    pub grants: Vec<Rule>,
    /// The user's own patterns for sensitive files.
    pub sensitive: BTreeSet<String>,
    /// What is set for single folders, by real path.
    pub folders: BTreeMap<PathBuf, FolderPermissions>,
    /// MCP servers, by name.
    pub servers: BTreeMap<String, Server>,
    /// Tasks, by id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub tasks: BTreeMap<String, Task>,
}

/// What is set for one folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FolderPermissions {
    /// The mode in which its chats start.
    pub mode: Mode,
    /// Whether its commands run outside the sandbox.
    pub sandbox_off: bool,
    /// Further real paths that its commands may read.
    pub paths: BTreeSet<PathBuf>,
    /// The names of variables that its commands inherit.
    pub variables: BTreeSet<String>,
    /// Its enabled skills: the name, and the real path of the skill's folder.
    pub skills: BTreeMap<String, PathBuf>,
    /// Patterns for its files that are not sensitive by a built-in name.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub ordinary: BTreeSet<String>,
    /// Its hooks, in the order in which they run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hooks: Vec<Hook>,
}

impl Permissions {
    /// The blocks or the grants.
    pub fn rules(&self, kind: RuleKind) -> &[Rule] {
        match kind {
            RuleKind::Block => &self.blocks,
            RuleKind::Grant => &self.grants,
        }
    }

    /// Adds a rule unless it is there already.
    pub fn add(&mut self, kind: RuleKind, rule: Rule) {
        if !self.rules(kind).contains(&rule) {
            self.rules_mut(kind).push(rule);
        }
    }

    /// Removes the rule with this id, and returns it.
    pub fn remove(&mut self, kind: RuleKind, id: &str) -> Option<Rule> {
        let position = self.rules(kind).iter().position(|rule| rule.id(kind) == id)?;
        Some(self.rules_mut(kind).remove(position))
    }

    /// Adds a pattern for sensitive files.
    pub fn add_sensitive(&mut self, pattern: &str) -> Result<(), BadRule> {
        check_pattern(pattern)?;
        self.sensitive.insert(pattern.to_owned());
        Ok(())
    }

    /// Lifts the built-in patterns for sensitive files from what matches `pattern` in `folder`.
    pub fn add_ordinary(&mut self, folder: &Path, pattern: &str) -> Result<(), BadRule> {
        Rule { subject: Some(Subject::Path(pattern.to_owned())), ..Rule::default() }
            .check(RuleKind::Grant)?;
        self.folder_mut(folder).ordinary.insert(pattern.to_owned());
        Ok(())
    }

    /// What is set for a folder, or the defaults.
    pub fn folder(&self, folder: &Path) -> FolderPermissions {
        self.folders.get(folder).cloned().unwrap_or_default()
    }

    /// What is set for a folder, to change it.
    pub fn folder_mut(&mut self, folder: &Path) -> &mut FolderPermissions {
        self.folders.entry(folder.to_owned()).or_default()
    }

    /// What is left when the signature cannot be trusted: only what forbids.
    pub fn restrictions(&self) -> Self {
        let blocks = self.blocks.iter().filter(|block| block.check(RuleKind::Block).is_ok());
        let sensitive = self.sensitive.iter().filter(|pattern| check_pattern(pattern).is_ok());
        Self { blocks: blocks.cloned().collect(), sensitive: sensitive.cloned().collect(), ..Self::default() }
    }

    fn rules_mut(&mut self, kind: RuleKind) -> &mut Vec<Rule> {
        match kind {
            RuleKind::Block => &mut self.blocks,
            RuleKind::Grant => &mut self.grants,
        }
    }
}
