//! The rules that decide what runs, what asks and what is refused.
//!
//! A tool describes a call as a [`Plan`]. [`decide`] holds it against the [`Rules`] of the open folder and
//! the [`ChatState`], and returns a [`Verdict`] that names its reasons. [`loosens`] judges a change to the
//! stored [`Permissions`].
//!
//! This crate does no I/O. Whatever it must know about the disk, the trash or the sandbox travels in the plan.

mod address;
pub mod budget;
mod class;
mod command;
mod decide;
pub mod git_config;
mod glob;
mod hook;
mod intent;
mod loosens;
mod names;
mod offer;
mod permissions;
mod plan;
mod rule;
mod rule_set;
mod rules;
pub mod secrets;
mod server;
mod task;
mod tools;
mod verdict;

pub use address::{Endpoint, HostPattern, is_local};
pub use class::{Class, Mode, Outcome};
pub use command::CommandLine;
pub use decide::{ChatState, decide};
pub use glob::Pattern;
pub use hook::{Hook, HookEvent};
pub use intent::{Arrival, ChangeListener, Consent, Intent};
pub use loosens::{KeyAddress, Loosening, Protective, Replaced, loosens};
pub use names::{NameGroup, NameTag, built_in_names};
pub use permissions::{FolderPermissions, Permissions};
pub use plan::{Change, Effect, Gap, Plan, Provider, Risk, Run, Target};
pub use rule::{BadRule, Rule, RuleKind, Subject};
pub use rules::{Hidden, Indirect, Places, Protection, ReadOnly, Rules, Trust};
pub use server::{OPEN_FOLDER, Server, Transport};
pub use task::{Task, Trigger};
pub use tools::{BuiltInTool, ToolKind};
pub use verdict::{Cause, Choice, Reason, Scope, Step, Verdict};
