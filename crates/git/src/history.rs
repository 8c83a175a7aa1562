//! Finds out whether any commit holds a path, also one that git no longer tracks.
//!
//! It goes through every commit among the objects, so one that no branch leads to counts too. Of each commit's trees it
//! reads only those on the way to a path, and each of them once. Objects never change, so a later question about the
//! same paths reads only the packs and loose objects that are new.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use parking_lot::Mutex;

use crate::objects::{Objects, id_from, read_loose};
use crate::{Config, Dirs, Links};

/// A history with more objects would take many seconds to search, and is taken to hold every path.
const MOST_OBJECTS: u64 = 1_000_000;

/// The last search in each git folder.
static SEARCHES: LazyLock<Mutex<HashMap<PathBuf, Search>>> = LazyLock::new(Mutex::default);

/// Those of `paths` that some commit has. They are relative to the work tree.
pub fn ever_committed<'p>(dirs: &Dirs, paths: &[&'p Path]) -> Vec<&'p Path> {
    let id_length =
        Config::read(&dirs.common.join("config"), Links::Refuse).map_or(20, |config| config.id_length());
    let mut objects = Objects::open(&dirs.common, id_length);
    if objects.packs.iter().map(|(_, pack)| pack.count()).sum::<u64>() > MOST_OBJECTS {
        return paths.to_vec();
    }
    let mut searches = SEARCHES.lock();
    let search = searches.entry(dirs.common.clone()).or_default();
    // A history that was rewritten loses the files that it was read from.
    if search.paths != paths || search.evidence.iter().any(|file| !file.exists()) {
        *search = Search::new(paths, id_length);
    }
    search.go_on(&mut objects);
    paths
        .iter()
        .zip(&search.ends)
        .filter(|(_, end)| search.names[**end].is_found)
        .map(|(path, _)| *path)
        .collect()
}

#[derive(Default)]
struct Search {
    paths: Vec<PathBuf>,
    /// The paths as a tree of names. The first is the top of the work tree.
    names: Vec<Name>,
    /// Where each path ends in `names`.
    ends: Vec<usize>,
    id_length: usize,
    /// The packs and loose objects that have been searched.
    done: HashSet<PathBuf>,
    /// Those of them in which a path was found first.
    evidence: Vec<PathBuf>,
}

#[derive(Default)]
struct Name {
    below: HashMap<Vec<u8>, usize>,
    is_found: bool,
}

impl Search {
    fn new(paths: &[&Path], id_length: usize) -> Self {
        let mut names = vec![Name::default()];
        let mut add = |above: usize, name: &std::ffi::OsStr| {
            let next = names.len();
            let at = *names[above].below.entry(name.as_encoded_bytes().to_vec()).or_insert(next);
            names.resize_with(next.max(at + 1), Name::default);
            at
        };
        let ends = paths.iter().map(|path| path.iter().fold(0, &mut add)).collect();
        Self { paths: paths.iter().map(PathBuf::from).collect(), names, ends, id_length, ..Self::default() }
    }

    fn count_found(&self) -> usize {
        self.ends.iter().filter(|end| self.names[**end].is_found).count()
    }

    fn go_on(&mut self, objects: &mut Objects) {
        let packs =
            objects.packs.iter().enumerate().map(|(number, (index, _))| (index.clone(), Some(number)));
        let files = Vec::from_iter(packs.chain(objects.loose().into_iter().map(|file| (file, None))));
        let (mut visited, mut found) = (HashSet::new(), self.count_found());
        for (file, pack) in files {
            if found == self.ends.len() || !self.done.insert(file.clone()) {
                continue;
            }
            let roots: Vec<Vec<u8>> = match pack.map(|number| &mut objects.packs[number].1) {
                Some(pack) => {
                    let commits = pack.commits().unwrap_or_default().into_iter();
                    commits.filter_map(|at| self.tree_of(&pack.read(at)?)).collect()
                }
                None => Vec::from_iter(read_loose(&file, b"comm").and_then(|commit| self.tree_of(&commit))),
            };
            roots.into_iter().for_each(|root| self.walk(objects, root, &mut visited));
            if std::mem::replace(&mut found, self.count_found()) < found {
                self.evidence.push(file);
            }
        }
    }

    /// A commit's first line names its tree.
    fn tree_of(&self, commit: &[u8]) -> Option<Vec<u8>> {
        id_from(commit.strip_prefix(b"tree ")?.get(..self.id_length * 2)?)
    }

    /// A tree's entries are each a mode, a space, a name, a zero byte and an id.
    fn walk(&mut self, objects: &mut Objects, root: Vec<u8>, visited: &mut HashSet<(Vec<u8>, usize)>) {
        let mut pending = vec![(root, 0)];
        while let Some((id, at)) = pending.pop() {
            let Some(tree) = visited.insert((id.clone(), at)).then(|| objects.tree(&id)).flatten() else {
                continue;
            };
            let mut rest = &tree[..];
            while let Some(end) = rest.iter().position(|byte| *byte == 0)
                && let Some((entry, next)) = rest.split_at_checked(end + 1 + self.id_length)
            {
                let name = entry[..end].splitn(2, |byte| *byte == b' ').last().unwrap_or_default();
                if let Some(&below) = self.names[at].below.get(name) {
                    self.names[below].is_found = true;
                    if entry.starts_with(b"40000 ") && !self.names[below].below.is_empty() {
                        pending.push((entry[end + 1..].to_vec(), below));
                    }
                }
                rest = next;
            }
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn sh(root: &Path, script: &str) {
        let script =
            format!("export GIT_{{AUTHOR,COMMITTER}}_{{NAME,EMAIL}}=a GIT_CONFIG_GLOBAL=/dev/null; {script}");
        let output =
            std::process::Command::new("bash").args(["-ec", &script]).current_dir(root).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    /// Large trees that change a little, so that packs hold them as deltas.
    const HISTORY: &str = "
        mkdir -p a/b; for n in $(seq 40); do echo $n > top$n; echo $n > a/b/file$n; done
        for n in $(seq 12); do
            rm -f a/b/once*; echo $n > a/b/once$n; git add -A; git commit -qm \"$(seq 200) $n\"
        done
        echo 1 > amended; git add -A; git commit -qm last; git rm -q amended; git commit -q --amend --allow-empty -m last";

    #[test]
    fn a_path_is_found_in_any_commit_however_it_is_stored() {
        let held = ["a/b", "a/b/once1", "a/b/once7", "amended"].map(Path::new);
        let paths =
            [&held[..], &["b", "once7", "a/once7", "a/b/once13", "top1/x", "later"].map(Path::new)].concat();
        for (format, packing) in [
            ("sha1", "true"),
            ("sha1", "git repack -qad"),
            ("sha256", "git -c repack.useDeltaBaseOffset=false repack -qad"),
            (
                "sha1",
                "git repack -qad; p=$(echo .git/objects/pack/*.pack); rm ${p%pack}idx; git index-pack --index-version=2,64 $p",
            ),
        ] {
            let scratch = tempfile::tempdir().unwrap();
            sh(scratch.path(), &format!("git init -q --object-format={format}; {HISTORY}; {packing}"));
            let dirs = Dirs::of(scratch.path()).unwrap();
            assert_eq!(ever_committed(&dirs, &paths), held, "{format} {packing}");

            sh(scratch.path(), "touch later; git add -A; git commit -qm later");
            assert_eq!(ever_committed(&dirs, &paths).last(), paths.last());
            sh(
                scratch.path(),
                "git reset -q --hard HEAD^; git reflog expire --expire=now --all; git gc -q --prune=now",
            );
            assert_eq!(ever_committed(&dirs, &paths), held[..3]);
        }
    }

    #[test]
    fn a_damaged_pack_ends_the_search_and_a_huge_one_holds_everything() {
        let scratch = tempfile::tempdir().unwrap();
        sh(
            scratch.path(),
            &format!("git init -q; {HISTORY}; git repack -qad; chmod u+w .git/objects/pack/*"),
        );
        let (dirs, paths) = (Dirs::of(scratch.path()).unwrap(), [Path::new("a/never")]);
        let index = Objects::open(&dirs.common, 20).packs.remove(0).0;
        let search_with = |file: &Path, at: usize, bytes: &[u8]| {
            let whole = std::fs::read(file).unwrap();
            std::fs::write(file, [&whole[..at], bytes, &whole[at + bytes.len()..]].concat()).unwrap();
            SEARCHES.lock().remove(&dirs.common);
            let found = ever_committed(&dirs, &paths).len();
            std::fs::write(file, whole).map(|()| found).unwrap()
        };
        let pack = index.with_extension("pack");
        for at in (0..pack.metadata().unwrap().len() as usize - 4).step_by(41) {
            assert_eq!(search_with(&pack, at, &[0xe7, 0xff, 0x01]), 0);
        }
        for (count, found) in [(MOST_OBJECTS, 0), (MOST_OBJECTS + 1, 1)] {
            assert_eq!(search_with(&index, 8 + 255 * 4, &(count as u32).to_be_bytes()), found);
        }
    }
}
