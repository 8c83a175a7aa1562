//! Blocks, grants, keys and the log.

use std::path::PathBuf;

use policy::{Choice, Class, Mode, NameTag, Outcome, Rule, RuleKind, Step, Trust};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Explanation, StepEnd};

/// Asks for the six rows of the open folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowPermissions {
    /// The chat whose mode and grants count. Without one, the folder's default mode does.
    #[serde(default)]
    #[ts(optional)]
    pub chat: Option<String>,
}

/// All that is permitted in a folder, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Overview {
    /// The folder.
    pub folder: PathBuf,
    /// The mode for which the rows are given.
    pub mode: Mode,
    /// The mode in which the folder's chats start.
    pub default_mode: Mode,
    /// How far the stored permissions can be believed.
    pub trust: Trust,
    /// If they cannot: why, and how to recover.
    pub warning: Option<String>,
    /// One row for each class.
    pub rows: Vec<Row>,
    /// What is set for the folder's commands.
    pub sandbox: SandboxSettings,
    /// The user's patterns for sensitive files.
    pub sensitive: Vec<String>,
    /// The patterns for the folder's files that are not sensitive by a built-in name.
    pub ordinary: Vec<String>,
    /// What has been granted for the chat.
    pub chat_grants: Vec<ListedRule>,
}

/// One class, and what happens to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Row {
    /// The class.
    pub class: Class,
    /// Its name.
    pub name: String,
    /// What it covers.
    pub covers: String,
    /// Whether it runs, asks or is off.
    pub outcome: Outcome,
    /// That in a word.
    pub state: String,
    /// Why, in a sentence.
    pub why: String,
    /// The rule behind that.
    pub rule: String,
    /// The built-in tools that can have this class.
    pub tools: Vec<String>,
    /// The switch for the whole class.
    pub switch: Switch,
    /// A switch for each tool whose calls all have this class. Other tools go on working when it is off.
    pub tool_switches: Vec<(String, Switch)>,
    /// The blocks that bind it.
    pub blocks: Vec<ListedRule>,
    /// The grants for it.
    pub grants: Vec<ListedRule>,
}

/// Whether a class or a tool is available.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Switch {
    /// It is.
    On,
    /// A block of its own takes it away.
    Off {
        /// That block's id.
        block: String,
    },
    /// A wider block takes it away.
    Overruled,
}

/// Asks what the blocks on paths in the open folder match now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct MatchBlocks {}

/// What one block matches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct BlockMatches {
    /// The block's id.
    pub id: String,
    /// How many files and directories. What lies in a directory that matches is not counted.
    pub count: u32,
    /// The first few.
    pub examples: Vec<String>,
}

/// Asks for the verdict on a plain act, without a call for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TryRules {
    /// What would be done.
    pub act: Act,
    /// To which path, command line or address. Writing to a directory means writing a new file in it.
    pub subject: String,
    /// The chat whose mode and grants count.
    #[serde(default)]
    #[ts(optional)]
    pub chat: Option<String>,
}

/// What can be tried against the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// Read a file, or list a directory.
    Read,
    /// Write a file.
    Write,
    /// Run a command line.
    Run,
    /// Fetch a page.
    Fetch,
}

/// A block or grant, ready to show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedRule {
    /// Its id.
    pub id: String,
    /// The rule itself.
    pub rule: Rule,
    /// The rule in words, without its folder.
    pub text: String,
    /// What it cannot do, where that matters.
    pub note: Option<String>,
}

/// What is set for a folder's commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SandboxSettings {
    /// Whether they run in the sandbox.
    pub on: bool,
    /// Further paths that they may read.
    pub paths: Vec<PathBuf>,
    /// Variables that they inherit.
    pub variables: Vec<String>,
}

/// Asks for the blocks or grants that hold in the open folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListRules {
    /// Which of the two.
    pub kind: RuleKind,
    /// Whether to add those of other folders.
    pub all: bool,
}

/// Adds a block or, once confirmed, a grant. It names at most one of path, command and host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AddRule {
    /// Which of the two.
    pub kind: RuleKind,
    /// Whether it holds in every folder, or only in the open one.
    pub everywhere: bool,
    /// Its class.
    #[serde(default)]
    #[ts(optional)]
    pub class: Option<Class>,
    /// Its tool.
    #[serde(default)]
    #[ts(optional)]
    pub tool: Option<String>,
    /// A pattern that reads like a `.gitignore` line.
    #[serde(default)]
    #[ts(optional)]
    pub path: Option<String>,
    /// The leading words of a command.
    #[serde(default)]
    #[ts(optional)]
    pub command: Option<String>,
    /// A host.
    #[serde(default)]
    #[ts(optional)]
    pub host: Option<String>,
}

/// Removes a grant or, once confirmed, a block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveRule {
    /// Which of the two.
    pub kind: RuleKind,
    /// Its id.
    pub id: String,
}

/// Takes back what was granted for a chat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RevokeChatGrant {
    /// The chat.
    pub chat: String,
    /// The grant's id.
    pub id: String,
}

/// Sets the mode in which the open folder's chats start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetDefaultMode {
    /// The mode.
    pub mode: Mode,
}

/// Turns the sandbox on or off for the open folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetSandbox {
    /// Whether commands run in it.
    pub on: bool,
}

/// Lets the open folder's commands read another path, or no longer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetSandboxPath {
    /// Absolute, from `~/`, or from the folder.
    pub path: String,
    /// Whether they may.
    pub given: bool,
}

/// Lets the open folder's commands inherit a variable, or no longer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetSandboxVariable {
    /// The variable's name.
    pub name: String,
    /// Whether they do.
    pub given: bool,
}

/// Adds or removes a pattern for sensitive files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetSensitive {
    /// It reads like a `.gitignore` line.
    pub pattern: String,
    /// Whether files that match it are sensitive.
    pub sensitive: bool,
}

/// Lifts the built-in names for sensitive files from some of the open folder's, once confirmed, or no longer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetOrdinary {
    /// It reads like a `.gitignore` line.
    pub pattern: String,
    /// Whether files that match it are ordinary.
    pub ordinary: bool,
}

/// Asks for the file names that Snotra guards on its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListNames {}

/// Built-in patterns that are guarded for one reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedNames {
    /// What follows from a match.
    pub tag: NameTag,
    /// That in words.
    pub effect: String,
    /// Why, in words.
    pub reason: String,
    /// The patterns.
    pub patterns: Vec<String>,
    /// If there are any, a path must match one of these as well.
    pub only: Vec<String>,
    /// A path that matches one of these is not meant.
    pub exceptions: Vec<String>,
}

/// Starts all permissions afresh, once confirmed. The old store is kept beside the new one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ResetPermissions {}

/// Asks for the verdict on a call, without running it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Explain {
    /// The tool.
    pub tool: String,
    /// Its arguments, as JSON.
    pub arguments: String,
    /// The chat whose mode and grants count.
    #[serde(default)]
    #[ts(optional)]
    pub chat: Option<String>,
    /// Without a chat: the mode, if not the folder's default.
    #[serde(default)]
    #[ts(optional)]
    pub mode: Option<Mode>,
}

/// The verdict on a call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Explained {
    /// The call in a line.
    pub title: String,
    /// Whether it would run, ask or be refused.
    pub outcome: Outcome,
    /// The step of the decision that says so.
    pub step: Step,
    /// Its classes.
    pub classes: Vec<Class>,
    /// Why.
    pub reasons: Vec<Explanation>,
    /// What its card would offer.
    pub choices: Vec<Choice>,
    /// What that card could grant.
    pub scopes: Vec<String>,
}

/// Asks for the latest decisions in the open folder, the oldest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ShowLog {
    /// How many at most. Without a limit, all that are kept.
    #[serde(default)]
    #[ts(optional)]
    pub limit: Option<usize>,
}

/// One line of the decision log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Decision {
    /// When, in RFC 3339.
    pub time: String,
    /// The chat.
    pub chat: String,
    /// The call.
    pub call: String,
    /// Its tool.
    pub tool: String,
    /// The call in a line.
    pub title: String,
    /// The whole command line or code, unless the title holds all of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub code: Option<String>,
    /// Its classes.
    pub classes: Vec<Class>,
    /// Whether it ran, asked or was refused.
    pub verdict: Outcome,
    /// The rule that decided.
    pub rule: String,
    /// That rule's reason, in a sentence.
    pub why: String,
    /// What the user answered, if it asked.
    pub answer: Option<Choice>,
    /// How it ended, if it has.
    pub outcome: Option<StepEnd>,
}

/// Asks which keys are stored. No request returns a key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListKeys {}

/// The stored keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct KeyList {
    /// Each key's name and address.
    pub keys: Vec<KeyInfo>,
    /// Whether they lie in the system keyring, or else in owner-only files.
    pub in_keyring: bool,
}

/// A stored key, without its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct KeyInfo {
    /// Its name: a provider's or a service's.
    pub name: String,
    /// The only address to which it is sent.
    pub address: String,
    /// Whether only the address is stored, for a key from the environment.
    pub from_environment: bool,
}

/// Stores a key for an address. One that it replaces is given up only once confirmed. The reply is the name that
/// it is stored under, which for `compat` is that of the server at the address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SetKey {
    /// Its name: a provider's or a service's.
    pub name: String,
    /// Where it may be sent. Without one, where that provider or service is set up.
    #[serde(default)]
    #[ts(optional)]
    pub address: Option<String>,
    /// The key.
    pub key: String,
    /// Whether the user has agreed already to give up a stored key.
    #[serde(default)]
    #[ts(optional)]
    pub replace: Option<bool>,
}

/// Lets a stored key, or one from the environment, go to another address, once confirmed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct MoveKey {
    /// Its name.
    pub name: String,
    /// The new address.
    pub address: String,
}

/// Removes a stored key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveKey {
    /// Its name.
    pub name: String,
}

requests! {
    "show_permissions": ShowPermissions => Overview,
    "list_rules": ListRules => Vec<ListedRule>,
    "add_rule": AddRule => ListedRule,
    "remove_rule": RemoveRule => ListedRule,
    "revoke_chat_grant": RevokeChatGrant => (),
    "set_default_mode": SetDefaultMode => (),
    "set_sandbox": SetSandbox => (),
    "set_sandbox_path": SetSandboxPath => (),
    "set_sandbox_variable": SetSandboxVariable => (),
    "set_sensitive": SetSensitive => (),
    "set_ordinary": SetOrdinary => (),
    "list_names": ListNames => Vec<ListedNames>,
    "reset_permissions": ResetPermissions => (),
    "explain": Explain => Explained,
    "try_rules": TryRules => Explained,
    "match_blocks": MatchBlocks => Vec<BlockMatches>,
    "show_log": ShowLog => Vec<Decision>,
    "list_keys": ListKeys => KeyList,
    "set_key": SetKey => String,
    "move_key": MoveKey => (),
    "remove_key": RemoveKey => (),
}
