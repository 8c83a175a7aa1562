//! What git needs in order to work in a view, and to lose nothing there.
//!
//! A command can write to a repository, so no path that is read from one is believed: it is shared
//! only if what it leads to points back.

mod index;
mod settings;

use std::fs;
use std::path::{Path, PathBuf};

use git::{Config, Dirs, Links};
pub(crate) use index::Indexes;
use paths::RealPath;
pub(crate) use settings::Settings;

use crate::layout::{Kind, Share};

/// What decides, in a git folder, which programs git runs.
const PROTECTED: &[&str] = &["config", "config.worktree", "commondir", "gitdir", "hooks"];

/// A work tree and its git folders.
#[derive(Debug)]
pub(crate) struct Repository {
    root: PathBuf,
    dirs: Dirs,
}

impl Repository {
    /// The repository whose work tree begins at `root`.
    pub fn at(root: &Path) -> Option<Self> {
        let marker = root.join(".git");
        let kind = marker.symlink_metadata().ok()?;
        if kind.is_dir() {
            return Some(Self { root: root.to_owned(), dirs: Dirs { own: marker.clone(), common: marker } });
        }
        let own = git::gitdir_in(&marker, Links::Refuse)?;
        let common = if git::path_in(&own.join("gitdir"), Links::Refuse).is_some_and(|back| back == marker) {
            own.parent().filter(|folder| folder.ends_with("worktrees"))?.parent()?.to_owned()
        } else if work_tree_named_in(&own).is_some_and(|back| back == root) {
            own.clone()
        } else {
            return None;
        };
        // A command could have made both ends of the pointer, but not this folder's shape.
        let is_git_folder = common.join("HEAD").is_file() && common.join("objects").is_dir();
        is_git_folder.then(|| Self { root: root.to_owned(), dirs: Dirs { own, common } })
    }

    /// Adds the git folder, and the `.git` file of each linked worktree: `git gc` would unregister a
    /// worktree that it cannot see.
    pub fn share(&self, kind: Kind, shares: &mut Vec<Share>) {
        shares.push(Share::new(&self.dirs.common, kind));
        for folder in subfolders(&self.dirs.common.join("worktrees")) {
            let marker =
                git::path_in(&folder.join("gitdir"), Links::Refuse).filter(|marker| marker.ends_with(".git"));
            let marker = marker
                .filter(|marker| git::gitdir_in(marker, Links::Refuse).is_some_and(|back| back == folder));
            shares.extend(marker.map(|marker| Share::new(marker, Kind::ReadOnly)));
        }
    }

    /// The file that would give the repository other hooks and another config, if a command made it. No mount
    /// can mask it beforehand, and git itself never puts one there.
    pub fn redirection(&self) -> Option<PathBuf> {
        Some(self.dirs.common.join("commondir")).filter(|path| path.symlink_metadata().is_err())
    }

    /// The names of the hooks that git may run here. A config that includes another may have any.
    fn hooks(&self) -> Vec<String> {
        let config = Config::read(&self.dirs.common.join("config"), Links::Follow);
        let paths =
            |section, key| config.as_ref().map(|config| config.paths(section, key)).unwrap_or_default();
        let folders = paths("core", "hooksPath").into_iter().map(|folder| self.root.join(folder));
        let files =
            folders.chain([self.dirs.common.join("hooks")]).flat_map(fs::read_dir).flatten().flatten();
        let names = files.filter_map(|file| file.file_name().into_string().ok());
        let includes = ["include", "includeIf"].iter().any(|section| !paths(section, "path").is_empty());
        names.filter(|name| !name.contains('.')).chain(includes.then(|| "pre-commit".into())).collect()
    }

    /// The hooks and config of the repository, of its worktrees and of its submodules.
    pub fn protected(&self) -> Vec<PathBuf> {
        let mut protected = Vec::new();
        if self.dirs.own != self.root.join(".git") {
            protected.push(self.root.join(".git"));
        }
        // Only what exists can be masked.
        let _ = fs::create_dir(self.dirs.common.join("hooks"));
        let mut folders = vec![self.dirs.common.clone()];
        while let Some(folder) = folders.pop() {
            if !folder.join("HEAD").exists() {
                // A submodule's name may hold slashes.
                folders.extend(subfolders(&folder));
                continue;
            }
            for path in PROTECTED.iter().map(|name| folder.join(name)) {
                if let Ok(kind) = path.symlink_metadata() {
                    protected.extend(kind.is_symlink().then(|| path.real_path().ok()).flatten());
                    protected.push(path);
                }
            }
            folders.extend(subfolders(&folder.join("worktrees")).chain(subfolders(&folder.join("modules"))));
        }
        protected
    }
}

/// The root of the repository that `folder` lies in, unless `folder` is one itself.
pub fn enclosing_repository(folder: &Path) -> Option<PathBuf> {
    let root = folder.ancestors().find(|root| root.join(".git").exists()).filter(|&root| root != folder)?;
    Repository::at(root).map(|repository| repository.root)
}

/// Those of `paths` that git tracks or has tracked, or something in them. Its history then holds their content.
pub fn tracked_by_git(paths: &[PathBuf]) -> Vec<PathBuf> {
    let groups = by_work_tree(paths, Path::new("")).into_iter();
    groups.flat_map(|(root, paths)| index::tracked(root, &paths)).collect()
}

/// The directories of objects in which git has one of `paths`.
pub fn histories_holding(paths: &[PathBuf]) -> Vec<PathBuf> {
    let stores = repositories_holding(paths)
        .flat_map(|repository| ["objects", "lfs"].map(|name| repository.dirs.common.join(name)));
    stores.filter(|store| store.is_dir()).collect()
}

/// The names of the hooks of the repositories in which git has one of `paths`.
pub fn hooks_of_histories_holding(paths: &[PathBuf]) -> Vec<String> {
    repositories_holding(paths).flat_map(|repository| repository.hooks()).collect()
}

fn repositories_holding(paths: &[PathBuf]) -> impl Iterator<Item = Repository> {
    let groups = by_work_tree(paths, Path::new("")).into_iter();
    let holding = groups.filter(|(root, paths)| !index::tracked(root, paths).is_empty());
    holding.filter_map(|(root, _)| Repository::at(root))
}

/// Groups paths by the innermost work tree that each lies in, or else under `fallback`.
pub(crate) fn by_work_tree<'a>(paths: &'a [PathBuf], fallback: &'a Path) -> Vec<(&'a Path, Vec<&'a Path>)> {
    let mut is_root = std::collections::HashMap::new();
    let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
    for path in paths {
        let mut folders = path.ancestors().skip(1);
        let root = folders.find(|folder| {
            *is_root.entry(folder.as_os_str()).or_insert_with(|| folder.join(".git").exists())
        });
        groups.entry(root.unwrap_or(fallback)).or_default().push(path.as_path());
    }
    groups.into_iter().collect()
}

/// The work tree that a submodule's git folder says it belongs to.
fn work_tree_named_in(git_folder: &Path) -> Option<PathBuf> {
    let named = Config::read(&git_folder.join("config"), Links::Refuse)?.paths("core", "worktree").pop()?;
    git_folder.join(named).real_path().ok()
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries =
        folder.symlink_metadata().is_ok_and(|kind| kind.is_dir()).then(|| fs::read_dir(folder).ok());
    let entries = entries.flatten().into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).map(|entry| entry.path())
}
