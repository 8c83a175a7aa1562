//! Where git's HEAD is, read from git's files. Running git would run what its config names.

use std::fs;
use std::path::Path;

/// A value that changes when HEAD moves, if the folder is in a repository.
pub(crate) fn of(folder: &Path) -> Option<Vec<u8>> {
    let root = folder.ancestors().find(|directory| directory.join(".git").exists())?;
    let git::Dirs { own: git, common } = git::Dirs::of(root)?;
    let head = read(&git.join("HEAD"))?;
    let commit = head.strip_prefix("ref: ").and_then(|branch| {
        read(&common.join(branch))
            .or_else(|| packed(&read(&common.join("packed-refs"))?, branch))
            .or_else(|| read(&git.join("reftable").join("tables.list")))
    });
    Some(blake3::hash(format!("{head}\n{}", commit.unwrap_or_default()).as_bytes()).as_bytes().to_vec())
}

fn packed(references: &str, branch: &str) -> Option<String> {
    references.lines().find_map(|line| Some(line.strip_suffix(branch)?.strip_suffix(' ')?.to_owned()))
}

/// A command can make any of these a pipe or a huge file.
fn read(path: &Path) -> Option<String> {
    fs::metadata(path).ok().filter(|file| file.is_file() && file.len() < 64 << 20)?;
    Some(fs::read_to_string(path).ok()?.trim_end().to_owned())
}
