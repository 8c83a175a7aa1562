//! Finds the user's own package registries, which a command does not know of.
//!
//! The files that name them may hold tokens, so they are not in the view. A package manager then turns to the public
//! registry without a word, and may install a stranger's package of the same name.

use std::path::PathBuf;

use policy::CommandLine;

use crate::Confined;

/// More than any such file has.
const LONGEST_FILE: u64 = 1 << 20;

/// Where one kind of package manager learns of another registry.
struct Manager {
    /// The commands that are known to turn to a registry, with commas between them.
    commands: &'static str,
    /// The hosts of the public one.
    hosts: &'static [&'static str],
    /// Files in home.
    files: &'static [&'static str],
    /// A word in the lines of those that name a registry.
    key: &'static str,
    variables: &'static [&'static str],
}

const MANAGERS: [Manager; 4] = [
    Manager {
        commands: "npm install,npm i,npm ci,npm add,npm update,npm view,npm config,pnpm install,pnpm i,pnpm add,\
                   yarn install,yarn add,bun install,bun add",
        hosts: &["registry.npmjs.org", "registry.yarnpkg.com"],
        files: &[".npmrc", ".yarnrc", ".yarnrc.yml"],
        key: "registry",
        variables: &["npm_config_registry", "NPM_CONFIG_REGISTRY"],
    },
    Manager {
        commands: "pip install,pip3 install,pip download,pip config,uv sync,uv add,uv lock,uv pip install",
        hosts: &["pypi.org"],
        files: &[".config/pip/pip.conf", ".pip/pip.conf", ".config/uv/uv.toml"],
        key: "url",
        variables: &["PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "UV_INDEX_URL", "UV_DEFAULT_INDEX"],
    },
    Manager {
        commands: "cargo add,cargo fetch,cargo update,cargo install",
        hosts: &["index.crates.io"],
        files: &[".cargo/config.toml"],
        key: "://",
        variables: &[],
    },
    Manager {
        commands: "go get,go mod download,go mod tidy",
        hosts: &["proxy.golang.org"],
        files: &[".config/go/env"],
        key: "goproxy",
        variables: &["GOPROXY"],
    },
];

/// What names a registry of the user's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RegistrySetting {
    /// A file, as it is shown.
    File(String),
    /// A variable.
    Variable(&'static str),
}

impl Confined {
    /// The settings that this view lacks, for a command with this line that has turned to these hosts.
    pub fn unseen_registries(&self, line: Option<&CommandLine>, hosts: &[String]) -> Vec<RegistrySetting> {
        let (Ok(rules), Ok(sandbox)) = (self.sandboxes.rules(), self.sandboxes.of(&None)) else {
            return Vec::new();
        };
        let is_used = |manager: &&Manager| {
            hosts.iter().any(|host| manager.hosts.contains(&host.as_str()))
                || line.is_some_and(|line| manager.commands.split(',').any(|command| line.runs(command)))
        };
        let (prepared, mut unseen) = (self.prepared(), Vec::new());
        for manager in MANAGERS.iter().filter(|_| self.is_sandboxed()).filter(is_used) {
            let is_own = |setting: &str| !manager.hosts.iter().any(|public| setting.contains(public));
            let names_registry = |path: &PathBuf| {
                let file = self.sandboxes.folder.resolve(path).ok()?;
                let is_blocked =
                    rules.hidden(file.path(), false).is_some_and(|why| why != policy::Hidden::Sensitive);
                let content =
                    file.read(LONGEST_FILE).ok().filter(|_| !is_blocked && !prepared.shows(file.path()))?;
                let text = String::from_utf8_lossy(&content).to_lowercase();
                let mut settings = text.lines().filter(|line| !line.trim_start().starts_with(['#', ';']));
                Some(settings.any(|line| line.contains(manager.key) && line.contains("://") && is_own(line)))
            };
            let files = manager.files.iter().map(|file| rules.places().home.join(file));
            let files = files.filter(|path| names_registry(path) == Some(true));
            unseen.extend(files.map(|path| RegistrySetting::File(rules.places().show(&path))));

            let is_passed = |name: &str| prepared.view().variables.iter().any(|(passed, _)| passed == name);
            let variables = manager.variables.iter().copied().filter(|name| !is_passed(name));
            let variables =
                variables.filter(|name| sandbox.inherited(name).is_some_and(|value| is_own(&value)));
            unseen.extend(variables.map(RegistrySetting::Variable));
        }
        unseen
    }
}
