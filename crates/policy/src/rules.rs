//! The permissions as they hold in one folder, and what they say about a path.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::glob::{fold, relative, text_of};
use crate::names::{self, CREDENTIAL_STORES, STARTUP_FILES, within};
use crate::rule_set::{Blocks, Grants, Spelt, WideGlobs};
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
    pub acts_later: bool,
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
    folded: Folded,
    sensitive: WideGlobs,
    pub(crate) blocks: Blocks,
    pub(crate) grants: Grants,
}

#[derive(Debug)]
struct Folded {
    folder: String,
    home: String,
    profile: String,
    skills: Vec<String>,
}

impl Rules {
    /// Compiles what holds in `places.folder`. Unless `trust` is [`Trust::Signed`], only what forbids does.
    pub fn new(permissions: &Permissions, places: Places, trust: Trust) -> Result<Self, globset::Error> {
        static REVISIONS: AtomicU64 = AtomicU64::new(1);
        let permissions = if trust == Trust::Signed { permissions } else { &permissions.restrictions() };
        let here = |rules: &[Rule]| -> Vec<Rule> {
            let holds = |rule: &&Rule| rule.folder.as_ref().is_none_or(|folder| *folder == places.folder);
            rules.iter().filter(holds).cloned().collect()
        };
        let settings = permissions.folder(&places.folder);
        let spell = |path: &PathBuf| fold(&text_of(path));
        let folded = Folded {
            folder: spell(&places.folder),
            home: spell(&places.home),
            profile: spell(&places.profile),
            skills: settings.skills.values().map(spell).collect(),
        };
        Ok(Self {
            blocks: Blocks::new(here(&permissions.blocks), &folded.home)?,
            grants: Grants::new(here(&permissions.grants))?,
            sensitive: WideGlobs::new(
                &Vec::from_iter(permissions.sensitive.iter().enumerate()),
                &folded.home,
            )?,
            revision: REVISIONS.fetch_add(1, Ordering::Relaxed),
            places,
            settings,
            trust,
            folded,
        })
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

    /// The block that keeps a tool of this class from being offered, if there is one.
    pub fn block_on(&self, tool: &str, class: Class) -> Option<&Rule> {
        self.blocks.whole().find(|block| block.binds(RuleKind::Block, tool, class))
    }

    /// What guards an absolute real path. What hides a directory or makes it read-only holds below it too.
    pub fn protection(&self, path: &Path, is_dir: bool) -> Protection {
        let path = self.spell(path, is_dir);
        let sensitive = self.is_sensitive(&path);
        let (mut unreadable, mut unwritable, mut named_by_block) = (false, false, false);
        for block in
            self.blocks.whole().filter(|block| block.tool.is_none()).chain(self.blocks.on_path(&path))
        {
            named_by_block |= block.subject.is_some();
            // Listings and commands cannot tell tools apart, so a block for one tool that reads binds them all.
            let changes_only = block.tool.as_deref().is_some_and(|tool| CHANGING_TOOLS.contains(&tool));
            match block.class {
                _ if changes_only => {}
                None | Some(Class::Read) => unreadable = true,
                Some(Class::Sensitive) => unreadable |= sensitive,
                Some(Class::Change) => unwritable = true,
                Some(Class::Irreversible | Class::Execute | Class::External) => {}
            }
        }
        let hidden = [
            (self.is_profile(&path), Hidden::Profile),
            (unreadable, Hidden::Blocked),
            (sensitive, Hidden::Sensitive),
        ];
        let read_only = [
            (self.is_skill(&path), ReadOnly::Skill),
            (self.is_startup(&path), ReadOnly::Startup),
            (unwritable, ReadOnly::Blocked),
            (names::steers_git(&path.absolute, is_dir), ReadOnly::Git),
        ];
        Protection {
            hidden: hidden.into_iter().find_map(|(holds, why)| holds.then_some(why)),
            read_only: read_only.into_iter().find_map(|(holds, why)| holds.then_some(why)),
            acts_later: self.acts_later(&path),
            named_by_block,
        }
    }

    pub(crate) fn spell(&self, path: &Path, is_dir: bool) -> Spelt {
        let absolute = fold(&text_of(path));
        Spelt { relative: relative(&absolute, &self.folded.folder), absolute, is_dir }
    }

    pub(crate) fn is_profile(&self, path: &Spelt) -> bool {
        within(&path.absolute, &self.folded.profile) || names::is_process(&path.absolute)
    }

    pub(crate) fn holds_profile(&self, path: &Spelt) -> bool {
        within(&self.folded.profile, &path.absolute)
    }

    pub(crate) fn is_sensitive(&self, path: &Spelt) -> bool {
        names::is_sensitive(&path.absolute, path.is_dir)
            || self
                .in_home(path)
                .is_some_and(|path| CREDENTIAL_STORES.iter().any(|store| within(path, store)))
            || !self.sensitive.owners(path).is_empty()
    }

    pub(crate) fn is_skill(&self, path: &Spelt) -> bool {
        names::is_skill(&path.absolute)
            || self.folded.skills.iter().any(|skill| within(&path.absolute, skill))
    }

    pub(crate) fn is_startup(&self, path: &Spelt) -> bool {
        self.in_home(path).is_some_and(|path| never_written().any(|entry| within(path, entry)))
    }

    pub(crate) fn holds_startup(&self, path: &Spelt) -> bool {
        self.in_home(path).is_some_and(|path| never_written().any(|entry| within(entry, path)))
    }

    pub(crate) fn acts_later(&self, path: &Spelt) -> bool {
        names::acts_later(&path.absolute, path.is_dir)
            || names::makes_git_folder(&path.absolute, path.is_dir)
            || names::steers_git(&path.absolute, path.is_dir)
    }

    fn in_home<'a>(&self, path: &'a Spelt) -> Option<&'a str> {
        path.absolute.strip_prefix(&self.folded.home)?.strip_prefix('/')
    }
}

/// The tools that give the model nothing of a file's content without an effect on that very file.
const CHANGING_TOOLS: [&str; 5] = ["write_file", "edit_file", "move_file", "delete_file", "generate_image"];

fn never_written() -> impl Iterator<Item = &'static str> {
    CREDENTIAL_STORES.iter().chain(STARTUP_FILES).copied()
}
