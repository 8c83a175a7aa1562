//! The paths that a local server is given when it is added.

use std::path::{Path, PathBuf};

use catalogue::t;
use policy::{Change, ChatState, Effect, Mode, Outcome, Plan, Rules, Target, Transport, decide};
use protocol::{Problem, words};

use crate::App;

impl App {
    /// Makes a local server's paths real, and refuses those that are never available (P2 to P4).
    ///
    /// The files and folders that its command names are added for reading, since it could not even start
    /// without its script. The confirmation shows them.
    pub(super) fn settle_paths(&self, transport: &mut Transport) -> Result<(), Problem> {
        let Transport::Local { command, read, write, .. } = transport else { return Ok(()) };
        let profile = self.profile();
        // Without an open folder, the profile stands in for it: no path there is available anyway.
        let rules = profile.permissions().rules(self.folder().unwrap_or(profile.directory()))?;
        for (paths, writes) in [(&mut *read, false), (&mut *write, true)] {
            for path in paths {
                *path = available(&self.real(path)?, writes, &rules)?;
            }
        }
        let named = command.iter().skip(1).map(Path::new).filter(|path| path.is_absolute());
        for path in named.filter_map(|path| available(&self.real(path).ok()?, false, &rules).ok()) {
            let is_given = read.iter().chain(write.iter()).any(|given| path.starts_with(given));
            if !is_given
                && sandbox::is_shareable(&path)
                && rules.protection(&path, path.is_dir()).hidden.is_none()
            {
                read.push(path);
            }
        }
        Ok(())
    }

    fn real(&self, path: &Path) -> Result<PathBuf, Problem> {
        let whole = match path.strip_prefix("~") {
            Ok(in_home) => self.profile().home().join(in_home),
            Err(_) => self.folder().unwrap_or(Path::new("")).join(path),
        };
        let missing = |error: std::io::Error| {
            t!("mcp-bad-path", path = path.display().to_string(), cause = error.to_string())
        };
        Ok(whole.canonicalize().map_err(missing)?)
    }
}

fn available(path: &Path, writes: bool, rules: &Rules) -> Result<PathBuf, Problem> {
    let target = Target { is_dir: path.is_dir(), ..Target::file(path) };
    let effect = if writes { Effect::Change(target, Change::Open) } else { Effect::Read(target) };
    let verdict = decide(&Plan { tool: String::new(), effects: vec![effect] }, rules, &ChatState::default());
    match verdict.reasons.first() {
        Some(reason) if verdict.outcome == Outcome::Refuse => {
            Err(words::reason(reason, Mode::default()).text.into())
        }
        _ => Ok(path.to_owned()),
    }
}
