//! The permissions as they hold in one folder, and what they say about a path.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::glob::{fold, relative, text_of};
use crate::names::{self, NameTag, within};
use crate::rule_set::{Blocks, CaseInsensitiveGlobs, Grants, NormalizedPath};
use crate::{Class, FolderPermissions, Permissions, Rule, RuleKind};

/// The real paths around which the rules are drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Places {
    /// The open folder.
    pub folder: PathBuf,
    /// The user's home.
    pub home: PathBuf,
    /// Snotra's profile.
    pub profile: PathBuf,
}

impl Places {
    /// Whether a path is home, lies above it, or is a drive's root.
    pub fn is_too_wide(&self, path: &Path) -> bool {
        path.parent().is_none() || within(&fold(&text_of(&self.home)), &fold(&text_of(path)))
    }

    /// A path as people read it: from the folder if it is inside, else from home or the root.
    pub fn show(&self, path: &Path) -> String {
        match (path.strip_prefix(&self.folder), path.strip_prefix(&self.home)) {
            (Ok(inside), _) if inside.as_os_str().is_empty() => ".".to_owned(),
            (Ok(inside), _) => text_of(inside),
            (_, Ok(in_home)) => format!("~/{}", text_of(in_home)),
            _ => text_of(path),
        }
    }
}

/// Real paths that are guarded because something points to them, whatever their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Indirect {
    /// What another program runs or obeys.
    pub auto_run_config: Vec<PathBuf>,
    /// Where a credential store really is.
    pub sensitive: Vec<PathBuf>,
}

impl Indirect {
    /// Where the credential stores and start-up files in `home` lead. `real` follows the links in a path.
    pub fn behind_links(home: &Path, real: impl Fn(&Path) -> Option<PathBuf>) -> Self {
        let elsewhere =
            |name: &str| Some(home.join(name)).and_then(|path| real(&path).filter(|real| *real != path));
        let sensitive = Vec::from_iter(names::in_home(NameTag::Sensitive).filter_map(elsewhere));
        let obeyed = names::in_home(NameTag::Startup)
            .chain([".gitconfig", ".config/git/config"])
            .filter_map(elsewhere);
        Self { auto_run_config: obeyed.chain(sensitive.clone()).collect(), sensitive }
    }
}

/// How far the stored permissions can be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Trust {
    /// The signature holds, or nothing has been stored yet.
    Signed,
    /// The signing key is out of reach for now.
    Locked,
    /// The signature fails, or the store is missing or unreadable.
    Broken,
}

/// What guards a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Protection {
    /// Why broad listings and commands must not see it.
    pub hidden: Option<Hidden>,
    /// Why commands must not write it.
    pub read_only: Option<ReadOnly>,
    /// Whether a change to it asks in every mode.
    pub is_auto_run_config: bool,
    /// Whether a block names it, if only for one tool or class.
    pub named_by_block: bool,
}

impl Protection {
    /// Whether anything guards the path, so that moving or deleting its parent must be judged for it too.
    pub fn any(self) -> bool {
        self != Self::default()
    }
}

/// Why a path is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    /// It belongs to Snotra's profile.
    Profile,
    /// A block forbids reading it.
    Blocked,
    /// It is sensitive by name. A card can open it.
    Sensitive,
}

/// Why a path is read-only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadOnly {
    /// It belongs to a skill.
    Skill,
    /// It is a credential store or start-up file in home.
    Startup,
    /// A block forbids changing it.
    Blocked,
    /// It is git's hooks or config. A card can open it.
    Git,
}

/// The permissions of one folder, compiled.
#[derive(Debug)]
pub struct Rules {
    places: Places,
    settings: FolderPermissions,
    trust: Trust,
    revision: u64,
    hiding_rules: Vec<String>,
    folded: Folded,
    sensitive: CaseInsensitiveGlobs,
    /// Where the user has lifted the built-in patterns for sensitive files.
    ordinary: CaseInsensitiveGlobs,
    is_zip: fn(&Path) -> bool,
    pub(crate) blocks: Blocks,
    pub(crate) grants: Grants,
}

#[derive(Debug)]
struct Folded {
    folder: String,
    home: String,
    profile: String,
    skills: Vec<String>,
    auto_run_config: Vec<String>,
    sensitive: Vec<String>,
}

/// What blocks do to a path, besides hiding it.
#[derive(Default)]
struct Blocked {
    named: bool,
    unwritable: bool,
}

impl Rules {
    /// Compiles what holds in `places.folder`. Unless `trust` is [`Trust::Signed`], only what forbids does.
    pub fn new(permissions: &Permissions, places: Places, trust: Trust) -> Result<Self, globset::Error> {
        static REVISIONS: AtomicU64 = AtomicU64::new(1);
        let permissions = if trust == Trust::Signed { permissions } else { &permissions.restrictions() };
        let is_here = |grant: &&Rule| grant.folder.as_ref().is_none_or(|folder| *folder == places.folder);
        let settings = permissions.folder(&places.folder);
        let spell = |path: &PathBuf| fold(&text_of(path));
        let folded = Folded {
            folder: spell(&places.folder),
            home: spell(&places.home),
            profile: spell(&places.profile),
            skills: settings.skills.values().map(spell).collect(),
            auto_run_config: Vec::new(),
            sensitive: Vec::new(),
        };
        let is_near = |own: &PathBuf| own.starts_with(&places.folder) || places.folder.starts_with(own);
        let hides = |block: &&Rule| {
            matches!(block.subject, Some(crate::Subject::Path(_)))
                && matches!(block.class, None | Some(Class::Read | Class::Sensitive))
                && block.folder.as_ref().is_none_or(is_near)
        };
        let hiding_blocks = permissions.blocks.iter().filter(hides).map(|block| block.id(RuleKind::Block));
        Ok(Self {
            hiding_rules: hiding_blocks.chain(permissions.sensitive.iter().cloned()).collect(),
            blocks: Blocks::new(&permissions.blocks, &places.folder, &folded.home)?,
            grants: Grants::new(permissions.grants.iter().filter(is_here).cloned().collect())?,
            sensitive: CaseInsensitiveGlobs::new(
                &Vec::from_iter(permissions.sensitive.iter().map(String::as_str).enumerate()),
                &folded.home,
            )?,
            ordinary: CaseInsensitiveGlobs::new(
                &Vec::from_iter(settings.ordinary.iter().map(String::as_str).enumerate()),
                &folded.home,
            )?,
            is_zip: |_| false,
            revision: REVISIONS.fetch_add(1, Ordering::Relaxed),
            places,
            settings,
            trust,
            folded,
        })
    }

    /// The same rules, guarding these paths too. One that holds the whole open folder is the user's choice.
    pub fn guarding(mut self, indirect: &Indirect) -> Self {
        let spell = |paths: &[PathBuf]| {
            let narrow = paths.iter().filter(|path| !self.places.folder.starts_with(path));
            narrow.map(|path| fold(&text_of(path))).collect()
        };
        (self.folded.auto_run_config, self.folded.sensitive) =
            (spell(&indirect.auto_run_config), spell(&indirect.sensitive));
        self
    }

    /// The same rules, with a way to learn whether a file is a ZIP archive. It is asked about `*.key` alone,
    /// where nothing else tells a Keynote presentation from a private key. Without it, both are sensitive.
    pub fn with_zip_check(self, is_zip: fn(&Path) -> bool) -> Self {
        Self { is_zip, ..self }
    }

    /// The folder, home and profile.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// The folder's default mode, sandbox settings and skills.
    pub fn settings(&self) -> &FolderPermissions {
        &self.settings
    }

    /// How far the stored permissions can be believed.
    pub fn trust(&self) -> Trust {
        self.trust
    }

    /// A number that no other compiled rules in this process have, for caches of [`Self::protection`].
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The ids of the user's blocks, and their own patterns for sensitive files, that hide paths here. What a
    /// chat has said without one of them may quote a file that is hidden now.
    pub fn hiding_rules(&self) -> &[String] {
        &self.hiding_rules
    }

    /// The block that keeps a tool of this class from being offered, if there is one.
    pub fn block_on(&self, tool: &str, class: Class) -> Option<&Rule> {
        self.blocks.whole().find(|block| block.binds(RuleKind::Block, tool, class))
    }

    /// The blocks whose pattern matches an absolute real path.
    pub fn blocks_on_path(&self, path: &Path, is_dir: bool) -> Vec<&Rule> {
        self.blocks.on_path(&self.spell(path, is_dir)).collect()
    }

    /// What guards an absolute real path. What hides a directory or makes it read-only holds below it too.
    pub fn protection(&self, path: &Path, is_dir: bool) -> Protection {
        let path = self.spell(path, is_dir);
        let (hidden, blocked) = self.hiding(&path);
        let read_only = [
            (self.is_skill(&path), ReadOnly::Skill),
            (self.is_startup(&path), ReadOnly::Startup),
            (blocked.unwritable, ReadOnly::Blocked),
            (names::configures_git(&path.absolute, is_dir), ReadOnly::Git),
        ];
        Protection {
            hidden,
            read_only: read_only.into_iter().find_map(|(holds, why)| holds.then_some(why)),
            is_auto_run_config: self.is_auto_run_config(&path),
            named_by_block: blocked.named,
        }
    }

    /// The part of [`Self::protection`] that a listing or a search needs.
    pub fn hidden(&self, path: &Path, is_dir: bool) -> Option<Hidden> {
        self.hiding(&self.spell(path, is_dir)).0
    }

    fn hiding(&self, path: &NormalizedPath) -> (Option<Hidden>, Blocked) {
        let (sensitive, mut unreadable, mut blocked) = (self.is_sensitive(path), false, Blocked::default());
        let on_path = self.blocks.on_path(path).inspect(|_| blocked.named = true);
        for block in self.blocks.whole().filter(|block| block.tool.is_none()).chain(on_path) {
            // Listings and commands cannot tell tools apart, so a block for one tool that reads binds them all.
            let changes_only = block.tool.as_deref().is_some_and(crate::BuiltInTool::changes_files);
            match block.class {
                _ if changes_only => {}
                None | Some(Class::Read) => unreadable = true,
                Some(Class::Sensitive) => unreadable |= sensitive,
                Some(Class::Change) => blocked.unwritable = true,
                Some(Class::Irreversible | Class::Execute | Class::External) => {}
            }
        }
        let hidden = [
            (self.is_profile(path), Hidden::Profile),
            (unreadable, Hidden::Blocked),
            (sensitive, Hidden::Sensitive),
        ];
        (hidden.into_iter().find_map(|(holds, why)| holds.then_some(why)), blocked)
    }

    pub(crate) fn spell(&self, path: &Path, is_dir: bool) -> NormalizedPath {
        let absolute = fold(&text_of(path));
        let relative = relative(&absolute, &self.folded.folder);
        let from_home = self.in_home(&absolute).map(|rest| format!("~/{rest}"));
        let mut tags = names::tags(from_home.as_ref().unwrap_or(&absolute), &relative, is_dir);
        tags.sensitive = tags.sensitive || tags.sensitive_unless_zip && !(self.is_zip)(path);
        NormalizedPath { absolute, relative, is_dir, tags }
    }

    pub(crate) fn is_profile(&self, path: &NormalizedPath) -> bool {
        within(&path.absolute, &self.folded.profile) || names::is_process(&path.absolute)
    }

    pub(crate) fn holds_profile(&self, path: &NormalizedPath) -> bool {
        within(&self.folded.profile, &path.absolute)
    }

    pub(crate) fn is_sensitive(&self, path: &NormalizedPath) -> bool {
        let is_lifted = || {
            !path.tags.never_written
                && within(&path.absolute, &self.folded.folder)
                && !self.ordinary.owners(path).is_empty()
        };
        path.tags.sensitive && !is_lifted()
            || self.folded.sensitive.iter().any(|store| within(&path.absolute, store))
            || !self.sensitive.owners(path).is_empty()
    }

    pub(crate) fn is_skill(&self, path: &NormalizedPath) -> bool {
        path.tags.skill || self.folded.skills.iter().any(|skill| within(&path.absolute, skill))
    }

    pub(crate) fn is_startup(&self, path: &NormalizedPath) -> bool {
        path.tags.never_written
    }

    pub(crate) fn holds_startup(&self, path: &NormalizedPath) -> bool {
        let mut never_written = names::in_home(NameTag::Sensitive).chain(names::in_home(NameTag::Startup));
        self.in_home(&path.absolute).is_some_and(|path| never_written.any(|entry| within(entry, path)))
    }

    pub(crate) fn is_auto_run_config(&self, path: &NormalizedPath) -> bool {
        path.tags.auto_run
            || self.folded.auto_run_config.iter().any(|obeyed| within(&path.absolute, obeyed))
            || names::configures_git(&path.absolute, path.is_dir)
    }

    fn in_home<'a>(&self, absolute: &'a str) -> Option<&'a str> {
        absolute.strip_prefix(&self.folded.home)?.strip_prefix('/')
    }
}
