//! The rules as data in, verdict out.

#[cfg(unix)]
mod bash;
mod commands;
mod hosts;
mod laws;
mod paths;
mod powershell;
mod secrets;
mod table;

use std::path::PathBuf;

use policy::*;

const HOME: &str = if cfg!(windows) { r"C:\home\ada" } else { "/home/ada" };
const FOLDER: &str = if cfg!(windows) { r"C:\home\ada\work\project" } else { "/home/ada/work/project" };

/// Permissions and a chat, to put plans to.
#[derive(Clone, Debug, Default)]
struct Case {
    permissions: Permissions,
    chat: ChatState,
    untrusted: bool,
}

impl Case {
    fn new(mode: Mode) -> Self {
        Self { chat: ChatState::new(mode, Provider::default()), ..Self::default() }
    }

    fn with(mut self, kind: RuleKind, class: Option<Class>, subject: Option<Subject>) -> Self {
        let rule = Rule { folder: Some(FOLDER.into()), class, subject, ..Rule::default() };
        rule.check(kind).unwrap();
        self.permissions.add(kind, rule);
        self
    }

    fn block(self, subject: Subject) -> Self {
        self.with(RuleKind::Block, None, Some(subject))
    }

    fn grant(self, subject: Subject) -> Self {
        self.with(RuleKind::Grant, None, Some(subject))
    }

    fn rules(&self) -> Rules {
        let places = Places {
            folder: FOLDER.into(),
            home: HOME.into(),
            profile: PathBuf::from(HOME).join("apps").join("profile"),
        };
        Rules::new(&self.permissions, places, if self.untrusted { Trust::Broken } else { Trust::Signed })
            .unwrap()
    }

    fn verdict(&self, effect: Effect) -> Verdict {
        decide(&Plan { tool: "tool".into(), effects: vec![effect] }, &self.rules(), &self.chat)
    }

    fn outcome(&self, effect: Effect) -> Outcome {
        self.verdict(effect).outcome
    }
}

/// A path that ends in a slash is a directory.
fn target(path: &str) -> Target {
    let real: PathBuf = PathBuf::from(FOLDER).join(path.replace("~/", "/home/ada/")).components().collect();
    Target { is_dir: path.ends_with('/'), version: "1".into(), ..Target::file(real) }
}

fn read(path: &str) -> Effect {
    Effect::Read(target(path))
}

fn edit(path: &str) -> Effect {
    Effect::Change(target(path), Change::Edit)
}

fn create(path: &str) -> Effect {
    Effect::Change(target(path), Change::Create)
}

fn run(line: &str) -> Effect {
    Effect::Run(Run { line: Some(CommandLine::parse(line)), ..Run::default() })
}

fn endpoint(host: &str) -> Endpoint {
    Endpoint::new(host, 443).unwrap()
}

fn glob(pattern: &str) -> Subject {
    Subject::Path(pattern.into())
}

fn command(words: &str) -> Subject {
    Subject::Command(words.into())
}
