//! What a program gets beyond its default view.

use std::path::{Path, PathBuf};

use gate::NotPlanned;
use policy::{Change, Effect, Endpoint, Plan};

/// More paths or ports than a person would read on a card.
pub const MAX_EXTRA_ACCESS: usize = 64;

/// What a program gets beyond the default view. The paths are real.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExtraAccess {
    /// The MCP server that it is. A server sees the folder read-only, and has a private home of its own.
    pub server: Option<String>,
    /// Paths to read.
    pub read: Vec<PathBuf>,
    /// Paths to change.
    pub write: Vec<PathBuf>,
    /// The repository around the folder.
    pub repository: Option<PathBuf>,
    /// Ports of this computer to reach.
    pub connect: Vec<u16>,
    /// Ports to open on this computer.
    pub serve: Vec<u16>,
    /// Variables to set.
    pub variables: Vec<(String, String)>,
    /// The names of the user's variables to pass on.
    pub inherited: Vec<String>,
    /// Whether it may change only those paths in the folder that are in `write`.
    pub looks_only: bool,
    /// Whether it may read git's history even if that holds a blocked file.
    pub opens_history: bool,
    /// Whether it runs outside the sandbox.
    pub unsandboxed: bool,
}

impl ExtraAccess {
    /// Fails unless the plan runs a program, and has an effect for each path and port that this opens.
    pub(crate) fn check_planned(&self, plan: &Plan) -> Result<(), NotPlanned> {
        let has = |is_it: &dyn Fn(&Effect) -> bool| plan.effects.iter().any(is_it);
        let reads =
            |path: &Path| has(&|effect| matches!(effect, Effect::Read(target) if target.path == path));
        let writes = |path: &Path| {
            has(&|effect| matches!(effect, Effect::Change(target, Change::Open) if target.path == path))
        };
        if !has(&|effect| matches!(effect, Effect::Run(run) if run.unsandboxed || !self.unsandboxed)) {
            return Err(NotPlanned("running this program".into()));
        }
        if let Some(path) = self.read.iter().chain(&self.repository).find(|path| !reads(path)) {
            return Err(NotPlanned(format!("reading {}", path.display())));
        }
        let git = self.repository.as_ref().map(|root| root.join(".git"));
        if let Some(path) = self.write.iter().chain(&git).find(|path| !writes(path)) {
            return Err(NotPlanned(format!("changing {}", path.display())));
        }
        let connects = |port: u16| plan.effects.contains(&Effect::Connect(Endpoint::localhost(port)));
        match self.connect.iter().find(|&&port| !connects(port)) {
            Some(port) => Err(NotPlanned(format!("connecting to port {port}"))),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use policy::{Run, Target};

    use super::*;

    #[test]
    fn each_need_takes_its_own_effect() {
        let extra_access = ExtraAccess {
            read: vec!["/data".into()],
            write: vec!["/out".into()],
            repository: Some("/repo".into()),
            connect: vec![5432],
            unsandboxed: true,
            ..ExtraAccess::default()
        };
        let effects = vec![
            Effect::Run(Run { unsandboxed: true, ..Run::default() }),
            Effect::Read(Target::directory("/data")),
            Effect::Change(Target::directory("/out"), Change::Open),
            Effect::Read(Target::directory("/repo")),
            Effect::Change(Target::directory("/repo/.git"), Change::Open),
            Effect::Connect(Endpoint::localhost(5432)),
        ];
        let check = |effects| extra_access.check_planned(&Plan { tool: "shell".into(), effects });
        check(effects.clone()).unwrap();
        let lesser = [
            Effect::Run(Run::default()),
            Effect::Read(Target::directory("/data/part")),
            Effect::Read(Target::directory("/out")),
            Effect::Look,
            Effect::Read(Target::directory("/repo/.git")),
            Effect::Connect(Endpoint::localhost(5433)),
        ];
        for (position, effect) in lesser.into_iter().enumerate() {
            let mut effects = effects.clone();
            effects[position] = effect;
            assert!(check(effects).is_err(), "{position}");
        }
    }
}
