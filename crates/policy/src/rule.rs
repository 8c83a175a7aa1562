//! One block or grant.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::glob::{Globs, native};
use crate::{Cause, Class, CommandLine, HostPattern};

/// Whether a rule forbids or allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RuleKind {
    /// It refuses calls, whatever else is granted.
    Block,
    /// It lets calls run that would ask.
    Grant,
}

/// A block or a grant. It matches a call when every part that it names does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Rule {
    /// The real path of its folder. Without one, it holds everywhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<PathBuf>,
    /// Its class. Without one, it covers all classes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    /// Its tool. Without one, it covers all tools.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// What it is about. Without one, it covers the class or tool whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<Subject>,
    /// The questions that are asked in every mode and stood on the card that made this grant.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Cause>>")]
    pub lifts: Vec<Cause>,
}

/// What a rule is about. People write the first three; cards make the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// A pattern that reads like a `.gitignore` line. A block's may also start with `~/` or `../`.
    Path(String),
    /// The leading words of a simple command. In a grant, anything more is taken as an exact line.
    Command(String),
    /// A host, with or without a port.
    Host(String),
    /// This exact command line.
    Line(String),
    /// Any command or code in the sandbox, as long as it does not change the folder.
    Looking,
    /// Any command or code in the sandbox.
    Sandboxed,
    /// This one file.
    File(PathBuf),
    /// This directory and all below it.
    Tree(PathBuf),
    /// A sensitive file in one version, to one provider.
    Disclosure {
        /// The file.
        path: PathBuf,
        /// Its version.
        version: String,
        /// The provider.
        provider: String,
    },
}

/// Why a rule cannot be stored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRule {
    /// It names no class, tool or subject.
    #[error("the rule names nothing")]
    Empty,
    /// Its path is no pattern.
    #[error("{pattern}: {cause}")]
    Glob {
        /// The pattern.
        pattern: String,
        /// What the glob parser says.
        cause: String,
    },
    /// Its path starts with `!`. A rule has no exceptions.
    #[error("{0}: a rule cannot be negated")]
    Negated(String),
    /// A grant's path leaves the folder. Only a card grants that.
    #[error("{0}: only a card can grant a path outside the folder")]
    OutsideGrant(String),
    /// Its command is not the plain words of one command.
    #[error("{0}: not the plain words of one command")]
    Command(String),
    /// Its host is no host.
    #[error("{0}: not a host")]
    Host(String),
    /// Its class never meets its subject, so it would never apply.
    #[error("the class {} has no such subject", .0.id())]
    Mismatch(Class),
    /// The class runs anyway or asks every time.
    #[error("the class {} cannot be granted", .0.id())]
    Ungrantable(Class),
    /// It is of a form that only a card makes.
    #[error("only a card makes such a rule")]
    CardOnly,
}

impl Rule {
    /// A short name that follows from the rule's content, so that adding a rule twice adds it once.
    pub fn id(&self, kind: RuleKind) -> String {
        let content = serde_json::to_vec(self).unwrap_or_else(|_| format!("{self:?}").into_bytes());
        let letter = if kind == RuleKind::Block { 'b' } else { 'g' };
        format!("{letter}-{}", &blake3::hash(&content).to_hex()[..8])
    }

    /// Whether this block holds whole in the `open` folder: it is for every folder, that one, or one above it.
    pub fn holds_in(&self, open: &Path) -> bool {
        self.folder.as_ref().is_none_or(|own| open.starts_with(own))
    }

    /// Whether this block guards files of its folder, and so holds for them whichever folder is open.
    pub fn guards_files(&self) -> bool {
        let is_about_files = |class| !matches!(class, Class::Execute | Class::External);
        match self.subject {
            Some(Subject::Path(_)) => true,
            None => self.tool.is_none() && self.class.is_some_and(is_about_files),
            Some(_) => false,
        }
    }

    /// The classes of the calls that this rule can decide.
    pub fn classes(&self, kind: RuleKind) -> Vec<Class> {
        use Class::{Change, Execute, External, Irreversible, Read, Sensitive};
        let possible: &[Class] = match (kind, &self.subject) {
            (_, Some(Subject::Command(_) | Subject::Line(_) | Subject::Looking | Subject::Sandboxed)) => {
                &[Execute]
            }
            (_, Some(Subject::Host(_))) => &[External],
            (RuleKind::Block, None) => &Class::ALL,
            (RuleKind::Block, Some(_)) => &[Read, Sensitive, Change, Irreversible],
            // The other classes run anyway or ask every time.
            (RuleKind::Grant, None) => &[Change, Execute],
            (RuleKind::Grant, Some(Subject::Path(_))) => &[Change],
            (RuleKind::Grant, Some(_)) => &[Read, Sensitive, Change],
        };
        let tool = self.tool.as_deref().unwrap_or_default();
        possible.iter().copied().filter(|class| self.binds(kind, tool, *class)).collect()
    }

    /// Checks a rule that a person wrote, so that none is stored that would never apply.
    pub fn check(&self, kind: RuleKind) -> Result<(), BadRule> {
        let is_grant = kind == RuleKind::Grant;
        match &self.subject {
            _ if !self.lifts.is_empty() => return Err(BadRule::CardOnly),
            None if self.class.is_none() && self.tool.is_none() => return Err(BadRule::Empty),
            None => {}
            Some(Subject::Path(pattern)) => {
                check_pattern(pattern)?;
                if is_grant && ["~/", "../"].iter().any(|start| native(pattern).starts_with(start)) {
                    return Err(BadRule::OutsideGrant(pattern.clone()));
                }
            }
            Some(Subject::Command(text))
                if text.trim().is_empty() || !is_grant && !CommandLine::parse(text).is_plain() =>
            {
                return Err(BadRule::Command(text.clone()));
            }
            Some(Subject::Host(text)) if HostPattern::parse(text).is_none() => {
                return Err(BadRule::Host(text.clone()));
            }
            Some(Subject::Command(_) | Subject::Host(_)) => {}
            Some(_) => return Err(BadRule::CardOnly),
        }
        match self.class.filter(|_| self.classes(kind).is_empty()) {
            None => Ok(()),
            Some(class) if self.classes(RuleKind::Block).is_empty() => Err(BadRule::Mismatch(class)),
            Some(class) => Err(BadRule::Ungrantable(class)),
        }
    }

    /// Whether this rule, whose subject matches, speaks of a tool and a class.
    pub(crate) fn binds(&self, kind: RuleKind, tool: &str, class: Class) -> bool {
        self.tool.as_deref().is_none_or(|own| own.eq_ignore_ascii_case(tool))
            && self.class.is_none_or(|own| own == class || kind == RuleKind::Block && own.covers(class))
    }
}

/// Checks a path pattern, of a rule or for sensitive files.
pub(crate) fn check_pattern(pattern: &str) -> Result<(), BadRule> {
    if pattern.trim().is_empty() {
        return Err(BadRule::Empty);
    }
    if pattern.starts_with('!') {
        return Err(BadRule::Negated(pattern.to_owned()));
    }
    match Globs::new([(0, native(pattern))]) {
        Ok(_) => Ok(()),
        Err(error) => Err(BadRule::Glob { pattern: pattern.to_owned(), cause: error.kind().to_string() }),
    }
}
