//! What a command's view has to do with git.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use catalogue::t;
use gate::ReadOnlyGate;
use paths::RealPath;
use policy::git_config::only_tracking_differs;
use policy::{Change, Effect, Outcome, Plan, ReadOnly, Rules, Target};

/// The repository that the open folder lies in, as something that a command asks for.
///
/// Git needs it whole: with only its git folder, it would commit the deletion of every file that it cannot see.
pub struct Repository {
    /// Its top folder.
    pub root: PathBuf,
    /// What giving it means, for the rules.
    pub effects: Vec<Effect>,
    /// The same for the card.
    pub fact: String,
}

impl Repository {
    /// The enclosing repository, if the rules give it to `tool` unasked, or would ask and it `is_wanted`.
    pub fn around(tool: &str, gate: &ReadOnlyGate, is_wanted: impl Fn(&Path) -> bool) -> Option<Self> {
        let rules = gate.rules().ok().filter(|rules| !rules.settings().sandbox_off)?;
        let root = sandbox::enclosing_repository(&rules.places().folder)?;
        let effects = vec![
            Effect::Read(Target::directory(&root)),
            Effect::Change(Target::directory(root.join(".git")), Change::Open),
        ];
        let plan = Plan { tool: tool.to_owned(), effects };
        match gate.judge(&plan).outcome {
            Outcome::Run => {}
            Outcome::Ask if is_wanted(&root) => {}
            Outcome::Ask | Outcome::Refuse => return None,
        }
        let fact = t!("command-repository", path = rules.places().show(&root));
        Some(Self { root, effects: plan.effects, fact })
    }
}

/// Whether a line seems to use git on a repository that is there already. It only decides whether an
/// enclosing repository is asked for at once, so a wrong guess costs one more step.
pub fn runs_git(line: &str) -> bool {
    let words: Vec<_> =
        line.split(|letter: char| letter.is_whitespace() || ";&|()`\"'".contains(letter)).collect();
    let mut subcommands = words.windows(2).filter(|pair| pair[0] == "git").map(|pair| pair[1]);
    subcommands.find(|&word| word != "--version").is_some_and(|word| !matches!(word, "init" | "clone"))
}

/// Writes git's config for a command, if the `new` one only notes which branch is followed, and says whether it has.
/// The old one is kept first.
///
/// It is written in place, under the lock that git holds: another file of that name would not be read-only.
pub(crate) fn write_if_only_tracking(
    path: &Path,
    new: &[u8],
    rules: &Rules,
    keep: impl FnOnce() -> bool,
) -> io::Result<bool> {
    let protection = rules.protection(path, false);
    let is_only_gits = protection.hidden.is_none() && protection.read_only == Some(ReadOnly::Git);
    if !path.ends_with(".git/config") || !is_only_gits || path.real_path()? != path {
        return Ok(false);
    }
    let (mut file, mut old) = (File::options().read(true).write(true).open(path)?, Vec::new());
    file.read_to_end(&mut old)?;
    if !only_tracking_differs(&old, new) || !keep() {
        return Ok(false);
    }
    file.rewind()?;
    file.write_all(new)?;
    file.set_len(new.len() as u64).map(|()| true)
}
