//! What git's ignore files name.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::handle::{Handle, Missing};
use crate::kind::Kind;
use crate::text;

const LARGEST_IGNORE_FILE: u64 = 4 << 20;

/// The ignored paths of a folder, whether they exist or not. Each ignore file is read once, when it is first needed.
pub struct Ignored {
    root: PathBuf,
    /// The ignore files in force in each directory, or `None` where the directory is itself ignored.
    directories: HashMap<PathBuf, Option<Ignores>>,
}

impl Ignored {
    /// For the folder at this real path.
    pub fn in_folder(root: &Path) -> Self {
        Self { root: root.to_owned(), directories: HashMap::new() }
    }

    /// Whether this path from the folder is ignored, or lies in a directory that is.
    pub fn contains(&mut self, path: &Path, is_dir: bool) -> bool {
        let Some(parent) = path.parent() else { return false };
        let kind = if is_dir { Kind::Dir } else { Kind::File };
        self.in_force(parent).is_none_or(|ignores| ignores.ignore(&self.root.join(path), kind))
    }

    fn in_force(&mut self, directory: &Path) -> Option<Ignores> {
        if let Some(known) = self.directories.get(directory) {
            return known.clone();
        }
        let real = self.root.join(directory);
        let inherited = directory.parent().map_or(Some(Ignores::default()), |parent| self.in_force(parent));
        let ignores = inherited.filter(|ignores| !ignores.ignore(&real, Kind::Dir)).map(|ignores| {
            match Handle::open(&real) {
                Ok(dir) => ignores.with_files_in(&dir, &real, |_| true),
                Err(_) => ignores,
            }
        });
        self.directories.insert(directory.to_owned(), ignores.clone());
        ignores
    }
}

/// The ignore files in force, innermost last.
#[derive(Clone, Default)]
pub(crate) struct Ignores(Vec<Arc<Gitignore>>);

impl Ignores {
    pub fn with_files_in(mut self, dir: &Handle, path: &Path, has: impl Fn(&str) -> bool) -> Self {
        let files = [(".git", ".git/info", "exclude"), (".gitignore", "", ".gitignore")];
        for (_, below, name) in files.into_iter().filter(|(entry, ..)| has(entry)) {
            self.0.extend(read_ignore_file(dir, path, below, name).map(Arc::new));
        }
        self
    }

    pub fn ignore(&self, path: &Path, kind: Kind) -> bool {
        let mut matches = self.0.iter().rev().map(|file| file.matched(path, kind == Kind::Dir));
        matches.find(|found| !found.is_none()).is_some_and(|found| found.is_ignore())
    }
}

fn read_ignore_file(dir: &Handle, path: &Path, below: &str, name: &str) -> Option<Gitignore> {
    let holder = dir.descend(below.as_ref(), Missing::Fail).ok()?;
    let (file, _) = holder.as_ref().unwrap_or(dir).file(name.as_ref()).ok()?;
    let mut bytes = Vec::new();
    file.take(LARGEST_IGNORE_FILE).read_to_end(&mut bytes).ok()?;
    let mut builder = GitignoreBuilder::new(path);
    for line in text::decode(&bytes)?.lines() {
        // Like git, pass over a line that is no pattern.
        let _ = builder.add_line(None, line);
    }
    builder.build().ok().filter(|rules| !rules.is_empty())
}
