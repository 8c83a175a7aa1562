//! Asks git's index which files git already holds.
//!
//! Git itself is not asked: it would run what the repository's config names, outside the sandbox. An
//! index that cannot be read holds nothing, so the file stays hidden.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use parking_lot::Mutex;
use sha1::Digest;

use super::{Repository, by_work_tree, open_plain};
use crate::layout::path_from;

/// No key file is larger, and a file that is stays hidden.
const MAX_FILE: u64 = 4 << 20;
/// The bytes of times, mode and size before an entry's id.
const STAT: usize = 40;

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
    /// Those of `paths` whose present bytes are what git has for them. Only one who knows the bytes
    /// can put their id in the index, so a command cannot uncover a file this way.
    pub fn held(&self, paths: &[PathBuf]) -> HashSet<PathBuf> {
        let mut answers = self.0.lock();
        let mut held = HashSet::new();
        for (root, paths) in by_work_tree(paths, Path::new("")) {
            let Some(repository) = Repository::at(root).filter(|_| root.is_absolute()) else { continue };
            let index = repository.own.join("index").metadata().ok();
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

/// Those of `paths` in the work tree at `root` that have an entry, or hold a file that has one.
pub(super) fn tracked(root: &Path, paths: &[&Path]) -> Vec<PathBuf> {
    let Some(repository) = Repository::at(root).filter(|_| root.is_absolute()) else { return Vec::new() };
    let wanted: HashSet<_> = paths.iter().filter_map(|path| path.strip_prefix(root).ok()).collect();
    let entries = entries(&repository, |name| name.ancestors().any(|path| wanted.contains(path)));
    let found: HashSet<_> = entries.iter().flat_map(|(path, _)| path.ancestors()).collect();
    paths.iter().filter(|path| found.contains(*path)).map(|path| path.to_path_buf()).collect()
}

fn has_id(path: &Path, id: &[u8]) -> bool {
    let mut content = Vec::new();
    if open_plain(path).is_none_or(|file| file.take(MAX_FILE).read_to_end(&mut content).is_err()) {
        return false;
    }
    let blob = [format!("blob {}\0", content.len()).as_bytes(), &content].concat();
    (content.len() as u64) < MAX_FILE
        && (sha1::Sha1::digest(&blob)[..] == *id || sha2::Sha256::digest(&blob)[..] == *id)
}

/// The entries whose name is `wanted`, by their absolute path.
fn entries(repository: &Repository, wanted: impl Fn(&Path) -> bool) -> Vec<(PathBuf, Id)> {
    let config = open_plain(&repository.common.join("config")).map(|file| BufReader::new(file.take(1 << 16)));
    let mut lines = config.into_iter().flat_map(|config| config.lines().map_while(Result::ok));
    let id_length = if lines.any(|line| line.trim() == "objectformat = sha256") { 32 } else { 20 };
    let mut found = Vec::new();
    if let Some(index) = open_plain(&repository.own.join("index")) {
        let _ = read_entries(BufReader::new(index), id_length, |name, id| {
            let name = path_from(name.to_vec());
            if wanted(&name) {
                found.push((repository.root.join(name), id.to_vec()));
            }
        });
    }
    found
}

/// Reads versions 2 to 4 of the format that `gitformat-index(5)` describes.
fn read_entries(mut index: impl BufRead, id_length: usize, mut each: impl FnMut(&[u8], &[u8])) -> Option<()> {
    let mut word = || bytes::<4>(&mut index).map(u32::from_be_bytes);
    let (signature, version, count) = (word()?, word()?, word()?);
    if signature.to_be_bytes() != *b"DIRC" || !(2..=4).contains(&version) {
        return None;
    }
    let (mut start, mut name) = (vec![0; STAT + id_length], Vec::new());
    for _ in 0..count {
        index.read_exact(&mut start).ok()?;
        let is_extended = bytes::<2>(&mut index)?[0] & 0x40 != 0;
        if is_extended {
            bytes::<2>(&mut index)?;
        }
        // Version 4 says how much of the previous name to drop, and has no padding.
        let kept = if version == 4 { name.len().checked_sub(offset(&mut index)?)? } else { 0 };
        name.truncate(kept);
        (&mut index).take(1 << 16).read_until(0, &mut name).ok()?;
        if version < 4 {
            let length = start.len() + if is_extended { 4 } else { 2 } + name.len();
            index.read_exact(&mut [0; 8][..length.next_multiple_of(8) - length]).ok()?;
        }
        name.pop().filter(|&end| end == 0)?;
        each(&name, &start[STAT..]);
    }
    Some(())
}

fn bytes<const N: usize>(from: &mut impl Read) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    from.read_exact(&mut bytes).ok().map(|()| bytes)
}

/// Git's variable-length number: seven bits a byte, and one more for each further byte.
fn offset(from: &mut impl Read) -> Option<usize> {
    let mut value = 0_usize;
    loop {
        let [byte] = bytes(from)?;
        value += usize::from(byte & 0x7f);
        if byte & 0x80 == 0 {
            return Some(value);
        }
        value = value.checked_add(1)?.checked_mul(0x80)?;
    }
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

    #[test]
    fn a_broken_index_holds_nothing() {
        for index in [&b""[..], b"DIRC\0\0\0\x09\0\0\0\x01", b"DIRC\0\0\0\x02\xff\xff\xff\xffshort"] {
            assert_eq!(read_entries(index, 20, |_, _| panic!("no entry")), None);
        }
    }
}
