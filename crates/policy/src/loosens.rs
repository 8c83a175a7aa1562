//! The one judge of whether a change needs a person's confirmation.

use std::path::{Path, PathBuf};

use crate::glob::{fold, text_of};
use crate::{Cause, FolderPermissions, Hook, HookEvent, Mode, Permissions, Rule, Server, Task, names};

/// One way in which a change takes protection away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loosening {
    /// A chat goes to a looser mode.
    ChatMode(Mode),
    /// A folder's chats start in a looser mode.
    FolderMode(PathBuf, Mode),
    /// A lasting grant is added.
    Grant(Rule),
    /// A block is removed.
    Unblock(Rule),
    /// A pattern no longer marks files as sensitive.
    NotSensitive(String),
    /// A folder's files that match a pattern are no longer sensitive by a built-in name.
    Ordinary(PathBuf, String),
    /// A folder's commands run outside the sandbox.
    SandboxOff(PathBuf),
    /// A folder's commands may read another path.
    SandboxPath(PathBuf, PathBuf),
    /// A folder's commands inherit a variable.
    SandboxVariable(PathBuf, String),
    /// A skill is enabled for a folder.
    Skill(PathBuf, PathBuf),
    /// A linked skill's real folder is no longer read-only.
    SkillWritable(PathBuf, PathBuf),
    /// A hook is added to a folder, or changed.
    Hook(PathBuf, Hook),
    /// A folder loses a hook that can refuse calls.
    Unhook(PathBuf, Hook),
    /// An MCP server is added or changed.
    Server(String, Server),
    /// An MCP server is given the value of one of the user's environment variables.
    ServerVariable(String, String),
    /// A task is added, changed or taken out of its pause.
    Task(Task),
    /// A key goes to a new address.
    KeyAddress(KeyAddress),
    /// Something that the user has set up is lost to something new of the same name.
    Replace(Replaced),
    /// One command runs outside the sandbox.
    Unsandboxed(String),
    /// The user changes or opens this file by hand, where a tool would have to ask for this cause.
    ByHand(String, Cause),
    /// The user changes a file that is executable.
    ChangeProgram(PathBuf),
    /// The system opens a file that it might run.
    OpenProgram(PathBuf),
    /// All permissions start afresh.
    Reset,
}

/// What a [`Loosening::Replace`] gives up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replaced {
    /// A stored key.
    Key(KeyAddress),
    /// A model server's address.
    Address {
        /// The server.
        name: String,
        /// Where it is now.
        old: String,
        /// Where it would be.
        new: String,
    },
    /// The MCP server of this name, with its secrets.
    McpServer(String),
}

/// Where a key may be sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyAddress {
    /// The key's name.
    pub name: String,
    /// The scheme, host and port.
    pub address: String,
}

/// Something that protects the user, and that can be changed.
pub trait Protective {
    /// Each way in which `new` protects less than `self`.
    fn loosenings_to(&self, new: &Self) -> Vec<Loosening>;
}

/// Every way in which `new` protects less than `old`. If there is none, the change needs no confirmation.
pub fn loosens<P: Protective>(old: &P, new: &P) -> Vec<Loosening> {
    old.loosenings_to(new)
}

impl Protective for Mode {
    fn loosenings_to(&self, new: &Self) -> Vec<Loosening> {
        Vec::from_iter((new > self).then_some(Loosening::ChatMode(*new)))
    }
}

impl Protective for KeyAddress {
    fn loosenings_to(&self, new: &Self) -> Vec<Loosening> {
        Vec::from_iter((new != self).then(|| Loosening::KeyAddress(new.clone())))
    }
}

impl Protective for Permissions {
    fn loosenings_to(&self, new: &Self) -> Vec<Loosening> {
        // Naming every field makes a new one a compile error until it is judged here.
        let Self { blocks, grants, sensitive, folders, servers, tasks } = new;
        let mut lost = Vec::new();
        lost.extend(self.blocks.iter().filter(|old| !blocks.contains(old)).cloned().map(Loosening::Unblock));
        lost.extend(grants.iter().filter(|new| !self.grants.contains(new)).cloned().map(Loosening::Grant));
        lost.extend(self.sensitive.difference(sensitive).cloned().map(Loosening::NotSensitive));
        for folder in self.folders.keys().chain(folders.keys().filter(|new| !self.folders.contains_key(*new)))
        {
            lost.extend(folder_loosenings(folder, &self.folder(folder), new.folder(folder)));
        }
        let changed = servers.iter().filter(|(name, server)| self.servers.get(*name) != Some(server));
        lost.extend(changed.map(|(name, server)| Loosening::Server(name.clone(), server.clone())));
        let looser =
            tasks.iter().filter(|(id, task)| self.tasks.get(*id).is_none_or(|old| task.goes_beyond(old)));
        lost.extend(looser.map(|(_, task)| Loosening::Task(task.clone())));
        lost
    }
}

fn folder_loosenings(folder: &Path, old: &FolderPermissions, new: FolderPermissions) -> Vec<Loosening> {
    let FolderPermissions { mode, sandbox_off, paths, variables, skills, ordinary, hooks } = new;
    let here = || folder.to_owned();
    let mut lost = Vec::new();
    lost.extend((mode > old.mode).then(|| Loosening::FolderMode(here(), mode)));
    lost.extend((sandbox_off && !old.sandbox_off).then(|| Loosening::SandboxOff(here())));
    lost.extend(paths.difference(&old.paths).map(|path| Loosening::SandboxPath(here(), path.clone())));
    lost.extend(
        variables.difference(&old.variables).map(|name| Loosening::SandboxVariable(here(), name.clone())),
    );
    lost.extend(
        ordinary.difference(&old.ordinary).map(|pattern| Loosening::Ordinary(here(), pattern.clone())),
    );
    let added = hooks.iter().filter(|hook| !old.hooks.contains(hook));
    lost.extend(added.map(|hook| Loosening::Hook(here(), hook.clone())));
    let is_lost_guard =
        |hook: &&Hook| hook.event == HookEvent::Before && !hooks.iter().any(|kept| kept.is_like(hook));
    lost.extend(old.hooks.iter().filter(is_lost_guard).map(|hook| Loosening::Unhook(here(), hook.clone())));
    let enabled = skills.iter().filter(|(name, path)| old.skills.get(*name) != Some(path));
    lost.extend(enabled.map(|(_, path)| Loosening::Skill(here(), path.clone())));
    let unguarded = |path: &&PathBuf| {
        !skills.values().any(|kept| kept == *path) && !names::is_skill(&fold(&text_of(path)))
    };
    lost.extend(
        old.skills.values().filter(unguarded).map(|path| Loosening::SkillWritable(here(), path.clone())),
    );
    lost
}
