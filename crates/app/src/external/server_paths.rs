//! The paths that a local server is given when it is added.

use std::path::{Path, PathBuf};

use catalogue::t;
use paths::RealPath;
use policy::{Change, ChatState, Effect, Mode, Outcome, Plan, Rules, Target, Transport, decide};
use protocol::{Problem, words};

use crate::App;

impl App {
    /// Makes a local server's paths real, and refuses those that are never available.
    ///
    /// The files and folders that its command names are added for reading, since it could not even start
    /// without its script. The confirmation shows them.
    pub(super) fn settle_paths(&self, transport: &mut Transport) -> Result<(), Problem> {
        let Transport::Local { command, read, write, .. } = transport else { return Ok(()) };
        // Servers' instructions give one line, and people paste it where the program goes.
        if let [line] = &command[..]
            && !cfg!(windows)
            && self.real(line.as_ref()).is_err()
        {
            *command =
                shlex::split(line).filter(|words| !words.is_empty()).unwrap_or_else(|| command.clone());
        }
        let profile = self.profile();
        // Without an open folder, the profile stands in for it: no path there is available anyway.
        let rules = profile.permissions().rules(self.folder().unwrap_or(profile.directory()))?;
        for (paths, writes) in [(&mut *read, false), (&mut *write, true)] {
            for path in paths {
                *path = available(&self.real(path)?, writes, &rules)?;
            }
        }
        for (position, word) in command.iter_mut().enumerate() {
            let Some(path) = self.named_by(word, position == 0) else { continue };
            let is_given = read.iter().chain(write.iter()).any(|given| path.starts_with(given));
            let is_plain =
                sandbox::is_shareable(&path) && rules.protection(&path, path.is_dir()).hidden.is_none();
            if !is_given && is_plain && available(&path, false, &rules).is_ok() {
                read.push(path);
            }
        }
        Ok(())
    }

    /// The real path that a word of a command names, if any. A server does not start in the open folder, so
    /// a path from there is spelt out.
    fn named_by(&self, word: &mut String, is_program: bool) -> Option<PathBuf> {
        if word == "." {
            *word = policy::OPEN_FOLDER.to_owned();
            return None;
        }
        // `run`, `@scope/package` and `package@1.2` are no paths, whatever the folder holds.
        let ending = Path::new(word).extension().and_then(|ending| ending.to_str());
        let is_file = !is_program && ending.is_some_and(|ending| ending.chars().all(char::is_alphabetic));
        if !(is_file || word.starts_with(['.', '~']) || Path::new(word).is_absolute()) {
            return None;
        }
        let (whole, real) = (self.whole(word.as_ref()), self.real(word.as_ref()).ok()?);
        // A program may go by the name under which it is started, as a virtual environment's Python does.
        *word = if is_program { &whole } else { &real }.to_str()?.to_owned();
        // The sandbox has the system's programs anyway.
        Some(real).filter(|real| !is_program || real.starts_with(self.profile().home()))
    }

    fn whole(&self, path: &Path) -> PathBuf {
        match path.strip_prefix("~") {
            Ok(in_home) => self.profile().home().join(in_home),
            Err(_) => self
                .folder()
                .map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned)
                .join(path),
        }
    }

    fn real(&self, path: &Path) -> Result<PathBuf, Problem> {
        let missing = |error: std::io::Error| {
            t!("mcp-bad-path", path = path.display().to_string(), cause = error.to_string())
        };
        Ok(self.whole(path).real_path().map_err(missing)?)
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
