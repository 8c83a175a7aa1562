//! What a command asks for beyond its default view, and the effects by which that is judged.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use catalogue::t;
use folder::Target;
use gate::BadCall;
use policy::{Change, Effect, Endpoint, Hidden, ReadOnly};
use runner::{ExtraAccess, MAX_EXTRA_ACCESS, Repository};

use crate::Context;
use crate::files::Planner;

/// Needs as the model wrote them.
#[derive(Default)]
pub(super) struct RequestedAccess {
    pub cwd: Option<String>,
    pub read: Vec<String>,
    pub write: Vec<String>,
    pub connect: Vec<u16>,
    pub serve: Vec<u16>,
    pub unsandboxed: bool,
    pub runs_git: bool,
}

/// Needs, resolved: for the sandbox, for the rules and for the card.
#[derive(Default)]
pub(super) struct ResolvedAccess {
    pub extra_access: ExtraAccess,
    pub directory: Option<PathBuf>,
    pub effects: Vec<Effect>,
    pub facts: Vec<String>,
}

impl RequestedAccess {
    pub fn resolve(self, tool: &'static str, context: &Context) -> Result<ResolvedAccess, BadCall> {
        let planner = Planner::new(tool, context)?;
        let Planner { folder, rules, .. } = &planner;
        let resolve =
            |path: &String| folder.resolve(path).map_err(|error| BadCall(format!("{path}: {error}.")));
        if self.read.len() + self.write.len() + self.connect.len() + self.serve.len() > MAX_EXTRA_ACCESS {
            return Err(BadCall(format!(
                "Name at most {MAX_EXTRA_ACCESS} paths and ports. A folder covers what is in it."
            )));
        }

        let mut resolved = ResolvedAccess::default();
        resolved.extra_access.unsandboxed = self.unsandboxed;
        let mut read = self.read.iter().map(resolve).collect::<Result<Vec<_>, _>>()?;
        let write = self.write.iter().map(resolve).collect::<Result<Vec<_>, _>>()?;
        if let Some(directory) =
            self.cwd.as_ref().map(resolve).transpose()?.filter(|cwd| cwd.path() != folder.path())
        {
            resolved.facts.push(t!("command-in-directory", path = rules.places().show(directory.path())));
            resolved.directory = Some(directory.path().to_owned());
            let is_asked_for =
                read.iter().chain(&write).any(|need| directory.path().starts_with(need.path()));
            read.extend(Some(directory).filter(|directory| directory.relative().is_none() && !is_asked_for));
        }
        let is_wanted = |root: &Path| self.runs_git || read.iter().any(|target| target.path() == root);
        if !self.unsandboxed
            && let Some(repository) = Repository::around(tool, &context.gate, is_wanted)
        {
            read.retain(|target| target.path() != repository.root);
            resolved.effects.extend(repository.effects);
            resolved.facts.push(repository.fact);
            resolved.extra_access.repository = Some(repository.root);
        }
        read.into_iter().for_each(|target| resolved.add_path(&target, false, &planner));
        write.into_iter().for_each(|target| resolved.add_path(&target, true, &planner));
        resolved.add_ports(&self.connect, &self.serve)?;
        Ok(resolved)
    }
}

impl ResolvedAccess {
    fn add_path(&mut self, target: &Target, writes: bool, planner: &Planner) {
        let rules = &planner.rules;
        let holds_secret = target.read(1 << 20).is_ok_and(|content| policy::secrets::found_in(&content));
        self.effects.extend(match writes {
            true => planner.changing(target, Change::Open, holds_secret),
            false => planner.reading(target, holds_secret),
        });
        // A masked folder, such as `.git/hooks`, opens whole or not at all, and the card must say so.
        let is_masked = |folder: &&Path| {
            let protection = rules.protection(folder, true);
            protection.hidden == Some(Hidden::Sensitive)
                || writes && protection.read_only == Some(ReadOnly::Git)
        };
        let inside = target
            .path()
            .ancestors()
            .skip(1)
            .take(target.relative().map_or(0, |way| way.iter().count().saturating_sub(1)));
        let masked = inside.take_while(is_masked).last();
        let effect =
            |target| if writes { Effect::Change(target, Change::Open) } else { Effect::Read(target) };
        self.effects.extend(masked.map(policy::Target::directory).map(effect));
        let opened = masked.unwrap_or(target.path());
        let path = rules.places().show(opened);
        self.facts.push(if writes {
            t!("command-writes", path = path)
        } else {
            t!("command-reads", path = path)
        });
        (if writes { &mut self.extra_access.write } else { &mut self.extra_access.read })
            .push(opened.to_owned());
    }

    fn add_ports(&mut self, connect: &[u16], serve: &[u16]) -> Result<(), BadCall> {
        let [connect, serve] = [connect, serve].map(|ports| BTreeSet::from_iter(ports.iter().copied()));
        if connect.contains(&0) || serve.contains(&0) || !connect.is_disjoint(&serve) {
            return Err(BadCall("Each port is a number from 1 to 65535, in either connect or serve.".into()));
        }
        self.effects.extend(connect.iter().map(|&port| Effect::Connect(Endpoint::localhost(port))));
        self.facts.extend(connect.iter().map(|port| t!("command-connects", port = port.to_string())));
        self.facts.extend(serve.iter().map(|port| t!("command-serves", port = port.to_string())));
        (self.extra_access.connect, self.extra_access.serve) =
            (Vec::from_iter(connect), Vec::from_iter(serve));
        Ok(())
    }
}
