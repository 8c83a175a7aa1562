//! A decision, with what it rests on.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Class, Gap, Outcome, Rule};

/// The decision on a plan.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The strictest outcome among the plan's effects.
    pub outcome: Outcome,
    /// All its classes, in the order of [`Class::ALL`].
    pub classes: Vec<Class>,
    /// Every reason for that outcome, the earliest step first. Never empty.
    pub reasons: Vec<Reason>,
    /// For a card: the choices that every one of its reasons allows.
    pub choices: Vec<Choice>,
    /// For a card: what `chat` and `always` may cover, the narrowest first.
    pub scopes: Vec<Scope>,
    /// For a command that asks: the byte ranges of its line that no grant covers.
    pub uncovered: Vec<Range<usize>>,
    /// For a command: whether it is granted only to look, so that each change to the folder is a question of its own.
    pub looks_only: bool,
}

impl Verdict {
    /// A refusal for a cause that lies outside the plan.
    pub fn refusal(cause: Cause) -> Self {
        Self {
            outcome: Outcome::Refuse,
            classes: Vec::new(),
            reasons: vec![Reason { cause, subject: String::new(), rule: cause.rule().to_owned(), by: None }],
            choices: Vec::new(),
            scopes: Vec::new(),
            uncovered: Vec::new(),
            looks_only: false,
        }
    }

    /// Whether one of the reasons has this cause.
    pub fn has(&self, cause: Cause) -> bool {
        self.reasons.iter().any(|reason| reason.cause == cause)
    }
}

/// One reason for an outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Reason {
    /// What kind of reason it is.
    pub cause: Cause,
    /// The path or host that it is about, if any.
    pub subject: String,
    /// The id of the block or grant, or the name of the built-in rule.
    pub rule: String,
    /// That block or grant, to put it into words.
    #[serde(skip)]
    pub by: Option<Box<Rule>>,
}

/// The steps of a decision, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "DecisionStep")]
pub enum Step {
    /// The call is malformed.
    BadCall,
    /// It is never available.
    Never,
    /// A block matches.
    Block,
    /// It asks in every mode.
    EveryMode,
    /// The table of classes and modes, with the grants in force.
    Table,
}

/// The kinds of reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// An unknown tool, bad arguments, or a plan that says nothing.
    BadCall,
    /// The rules could not be read.
    Fault,
    /// Home as a whole, something above it, or a drive's root.
    TooWide,
    /// Writing to a credential store or a start-up file.
    Startup,
    /// Writing to a skill.
    Skill,
    /// Snotra's profile.
    Profile,
    /// One of the user's provider keys.
    ProviderKey,
    /// A block matches.
    Block,
    /// A command line cannot be seen through, and might hide a blocked command.
    MightHide,
    /// The chat is planning, and the call could change something.
    Planning,
    /// A chat that holds sensitive data would store a memory.
    MarkedMemory,
    /// One of the user's hooks has refused the call, or could not judge it.
    HookRefused,
    /// The stored permissions cannot be trusted.
    Untrusted,
    /// A path outside the folder.
    Outside,
    /// Auto-run config: a file that an agent or another program obeys on its own.
    #[serde(rename = "acts_later")]
    AutoRunConfig,
    /// A document that is signed or protected.
    Sealed,
    /// The model has a question, or a plan.
    Question,
    /// A memory acts on later chats.
    Memory,
    /// A hook's script is not the one that was confirmed.
    HookChanged,
    /// An address on this computer or the local network.
    LocalAddress,
    /// The chat has been given sensitive data.
    Marked,
    /// The chat's sensitive data would go to another provider.
    OtherProvider,
    /// A command changed a guarded file.
    ChangedGuarded,
    /// Another program has the file open.
    InUse,
    /// The file cannot be kept for undo.
    NoCopy,
    /// The command asks to run outside the sandbox.
    Unsandboxed,
    /// The sandbox cannot keep a promise.
    Unenforced(Gap),
    /// The chat's mode decides for this class.
    Mode(Class),
    /// A grant matches it.
    Granted,
    /// It is a hook that the user has confirmed.
    Hook,
}

impl Cause {
    /// The step of the decision at which this cause arises.
    pub fn step(self) -> Step {
        match self {
            Self::BadCall | Self::Fault => Step::BadCall,
            Self::TooWide | Self::Startup | Self::Skill | Self::Profile | Self::ProviderKey => Step::Never,
            Self::Block | Self::MightHide | Self::Planning | Self::MarkedMemory | Self::HookRefused => {
                Step::Block
            }
            Self::Mode(_) | Self::Granted | Self::Hook => Step::Table,
            _ => Step::EveryMode,
        }
    }

    /// The name of the built-in rule: mostly the promise that it keeps.
    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::BadCall => "bad-call",
            Self::Fault => "fault",
            Self::TooWide | Self::Startup | Self::Outside => "P2",
            Self::Skill => "P3",
            Self::Profile => "P4",
            Self::ProviderKey => "P5",
            Self::Block | Self::MightHide => "P6",
            Self::Untrusted | Self::Unsandboxed => "P10",
            Self::Marked | Self::OtherProvider | Self::MarkedMemory => "P11",
            Self::AutoRunConfig | Self::LocalAddress | Self::Memory | Self::HookChanged => "P12",
            Self::Hook | Self::HookRefused => "hook",
            Self::Planning => "planning",
            Self::Question => "question",
            Self::Sealed => "sealed",
            Self::Unenforced(_) => "P13",
            Self::ChangedGuarded | Self::InUse | Self::NoCopy => "P14",
            Self::Mode(_) | Self::Granted => "mode",
        }
    }
}

/// An answer to a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// Run this call.
    Once,
    /// Run it, and grant a scope for the rest of the chat.
    Chat,
    /// Run it, and grant a scope for good in this folder.
    Always,
    /// Do not run it.
    Deny,
}

impl Choice {
    /// All of them.
    pub const ALL: [Self; 4] = [Self::Once, Self::Chat, Self::Always, Self::Deny];

    /// Its name on the command line and in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Once => "once",
            Self::Chat => "chat",
            Self::Always => "always",
            Self::Deny => "deny",
        }
    }
}

/// What a `chat` or `always` answer would grant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// The grants. Together they cover the call that raised the card.
    pub grants: Vec<Rule>,
}
