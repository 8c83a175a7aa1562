//! The skills in the open folder and in home.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use catalogue::t;
use folder::{Folder, Kind, Target};
use policy::Rules;

use super::format::{self, Instructions};

const DIRECTORIES: [&str; 2] = [".agents/skills", ".claude/skills"];
const FILE: &str = "SKILL.md";
/// It is loaded whole. Longer material belongs in further files, which the model reads in pages.
const FILE_KIB: u64 = 128;

/// A skill's folder, whether or not what it holds is usable.
pub struct Skill {
    /// Its name.
    pub name: String,
    /// The real path of its folder.
    pub path: PathBuf,
}

impl Skill {
    /// The skills that are enabled for the folder.
    pub fn enabled(rules: &Rules) -> impl Iterator<Item = Self> {
        rules.settings().skills.iter().map(|(name, path)| Self { name: name.clone(), path: path.clone() })
    }

    /// Every skill: the open folder's, then home's, then enabled ones that are no longer in either.
    pub fn all(folder: &Folder, rules: &Rules) -> Vec<Self> {
        let roots = [folder.path(), &rules.places().home];
        let directories =
            roots.into_iter().flat_map(|root| DIRECTORIES.map(|directory| root.join(directory)));
        let found = directories.flat_map(|directory| Self::within(&directory, folder));
        let mut all = Vec::<Self>::new();
        for skill in found.chain(Self::enabled(rules)) {
            if !all.iter().any(|known| known.name == skill.name && known.path == skill.path) {
                all.push(skill);
            }
        }
        all
    }

    fn within(directory: &Path, folder: &Folder) -> Vec<Self> {
        let entries = folder.resolve(directory).and_then(|directory| directory.entries()).unwrap_or_default();
        let skill = |(name, _): (std::ffi::OsString, Kind)| {
            let target =
                folder.resolve(directory.join(&name)).ok().filter(|target| target.kind() == Kind::Dir)?;
            let name = name.into_string().ok().filter(|name| !name.starts_with('.'))?;
            Some(Self { name, path: target.path().to_owned() })
        };
        entries.into_iter().filter_map(skill).collect()
    }

    /// Whether this very folder is enabled under this name.
    pub fn is_enabled(&self, rules: &Rules) -> bool {
        rules.settings().skills.get(&self.name) == Some(&self.path)
    }

    /// What it is for, or for the user why it cannot be used.
    pub fn description(&self, folder: &Folder, rules: &Rules) -> Result<String, String> {
        Ok(self.read(folder, rules)?.1.description)
    }

    pub(super) fn read(&self, folder: &Folder, rules: &Rules) -> Result<(Target, Instructions), String> {
        // Enabling a skill opens its folder to reading and closes it to writing.
        if rules.places().is_too_wide(&self.path) || folder.path().starts_with(&self.path) {
            return Err(t!("skill-too-wide"));
        }
        let unreadable = |error: std::io::Error| match error.kind() {
            ErrorKind::NotFound => t!("skill-no-file"),
            ErrorKind::FileTooLarge => t!("skill-too-large", limit = FILE_KIB),
            _ => t!("skill-unreadable", cause = error.to_string()),
        };
        let named = self.path.join(FILE);
        let file = folder.resolve(&named).map_err(unreadable)?;
        if !file.path().starts_with(&self.path) {
            return Err(t!("skill-links-out"));
        }
        if [&named, file.path()].into_iter().any(|path| rules.protection(path, false).hidden.is_some()) {
            return Err(t!("skill-hidden"));
        }
        let instructions = format::parse(&file.read(FILE_KIB << 10).map_err(unreadable)?, &self.name)?;
        Ok((file, instructions))
    }
}
