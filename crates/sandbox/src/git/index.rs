//! Asks git's index which files git already holds.
//!
//! Git itself is not asked: it would run what the repository's config names, outside the sandbox. An
//! index that cannot be read holds nothing, so the file stays hidden.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use git::Links;
use parking_lot::Mutex;
use sha1::Digest;

use super::{Repository, by_work_tree};

/// No key file is larger, and a file that is stays hidden.
const MAX_FILE: u64 = 4 << 20;

/// A blob's SHA-1 or SHA-256.
type Id = Vec<u8>;

/// What each work tree's index said last, kept until it or the question changes.
#[derive(Debug, Default)]
pub(crate) struct Indexes(Mutex<HashMap<PathBuf, Answer>>);

#[derive(Debug, Default)]
struct Answer {
    index: Option<(SystemTime, u64)>,
    asked: Vec<PathBuf>,
    ids: Vec<(PathBuf, Id)>,
}

impl Indexes {
    /// Those of `paths` whose present bytes are what git has for them. Only one who knows the bytes can put
    /// their id in the index, so a command cannot unmask a file this way.
    pub fn held(&self, paths: &[PathBuf]) -> HashSet<PathBuf> {
        let mut answers = self.0.lock();
        let mut held = HashSet::new();
        for (root, paths) in by_work_tree(paths, Path::new("")) {
            let Some(repository) = Repository::at(root).filter(|_| root.is_absolute()) else { continue };
            let index = repository.dirs.own.join("index").metadata().ok();
            let index = index.and_then(|file| Some((file.modified().ok()?, file.len())));
            let answer = answers.entry(root.to_owned()).or_default();
            if answer.index != index || answer.asked != paths {
                let wanted: HashSet<_> =
                    paths.iter().filter_map(|path| path.strip_prefix(root).ok()).collect();
                let ids = entries(&repository, |name| wanted.contains(name));
                *answer = Answer { index, asked: paths.into_iter().map(Path::to_owned).collect(), ids };
            }
            held.extend(
                answer.ids.iter().filter(|(path, id)| has_id(path, id)).map(|(path, _)| path.clone()),
            );
        }
        held
    }
}

/// Those of `paths` in the work tree at `root` that have an entry, hold a file that has one, or are in a commit.
pub(super) fn tracked(root: &Path, paths: &[&Path]) -> Vec<PathBuf> {
    let Some(repository) = Repository::at(root).filter(|_| root.is_absolute()) else { return Vec::new() };
    let wanted: HashSet<_> = paths.iter().filter_map(|path| path.strip_prefix(root).ok()).collect();
    let entries = entries(&repository, |name| name.ancestors().any(|path| wanted.contains(path)));
    let found: HashSet<_> = entries.iter().flat_map(|(path, _)| path.ancestors()).collect();
    let inside = Vec::from_iter(paths.iter().filter_map(|path| path.strip_prefix(root).ok()));
    let (staged, others): (Vec<_>, Vec<_>) =
        inside.into_iter().partition(|path| found.contains(&*root.join(path)));
    let committed = if others.is_empty() { others } else { git::ever_committed(&repository.dirs, &others) };
    staged.into_iter().chain(committed).map(|path| root.join(path)).collect()
}

fn has_id(path: &Path, id: &[u8]) -> bool {
    let mut content = Vec::new();
    if git::open(path, Links::Refuse)
        .is_none_or(|file| file.take(MAX_FILE).read_to_end(&mut content).is_err())
    {
        return false;
    }
    let blob = [format!("blob {}\0", content.len()).as_bytes(), &content].concat();
    (content.len() as u64) < MAX_FILE
        && (sha1::Sha1::digest(&blob)[..] == *id || sha2::Sha256::digest(&blob)[..] == *id)
}

/// The entries whose name is `wanted`, by their absolute path.
fn entries(repository: &Repository, wanted: impl Fn(&Path) -> bool) -> Vec<(PathBuf, Id)> {
    let mut found = Vec::new();
    git::read_index(&repository.dirs, |name, id| {
        if wanted(&name) {
            found.push((repository.root.join(name), id.to_vec()));
        }
    });
    found
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_is_held_only_while_its_bytes_are_the_ones_in_the_index() {
        for (format, version) in [("sha1", 2), ("sha1", 4), ("sha256", 2), ("sha256", 4)] {
            let scratch = tempfile::tempdir().unwrap();
            let root = scratch.path().canonicalize().unwrap();
            let script = format!(
                "git init -q --object-format={format} && mkdir keys && for n in a/ b/ same changed; do echo x > keys/${{n%/}}.pem; done \
                 && echo y > keys/{long} && git add -A && echo z > keys/announced.pem && git add -N keys/announced.pem \
                 && git update-index --index-version {version} && echo y > keys/changed.pem && echo x > keys/new.pem",
                long = "b".repeat(200)
            );
            assert!(
                std::process::Command::new("sh")
                    .args(["-c", &script])
                    .current_dir(&root)
                    .status()
                    .unwrap()
                    .success()
            );
            let paths =
                ["same", "changed", "new", "announced"].map(|name| root.join(format!("keys/{name}.pem")));
            let indexes = Indexes::default();
            assert_eq!(indexes.held(&paths), HashSet::from([paths[0].clone()]), "{format} {version}");
            assert_eq!(crate::tracked_by_git(&[root.join("keys"), paths[2].clone()]), [root.join("keys")]);

            fs::write(&paths[0], "a real secret now").unwrap();
            assert!(indexes.held(&paths).is_empty());
        }
    }
}
