//! What a directory takes along when it is moved, copied or deleted.

use std::io;
use std::path::{Path, PathBuf};

use folder::{Entry, Kind, Target, Version};
use parking_lot::Mutex;
use policy::Effect;

use super::planner::Planner;

/// A card with more reasons than this tells nobody anything.
const MOST_GUARDED: usize = 2000;

/// Everything below a directory.
#[derive(Default)]
pub(super) struct Tree {
    /// Each entry's way from the directory and whether it is one itself, parents first.
    entries: Vec<(PathBuf, bool)>,
    pub bytes: u64,
    pub version: Version,
}

impl Tree {
    /// The tree below `target`, which is empty unless that is a directory.
    pub fn of(target: &Target) -> io::Result<Self> {
        let tree = Mutex::new(Self::default());
        let visit = |entry: &Entry| {
            let (size, version) = entry.state();
            let way = entry.path.strip_prefix(target.path()).unwrap_or(entry.path).to_owned();
            let mut tree = tree.lock();
            tree.entries.push((way, entry.kind == Kind::Dir));
            tree.bytes += if entry.kind == Kind::File { size } else { 0 };
            tree.version = tree.version.join(version);
            true
        };
        if target.kind() == Kind::Dir && target.walk(|| visit)? > 0 {
            return Err(io::Error::other("a directory in it cannot be opened, so its content is unknown"));
        }
        let mut tree = tree.into_inner();
        tree.entries.sort_unstable_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
        Ok(tree)
    }

    /// The ways to its files, in order.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.entries.iter().filter(|(_, is_dir)| !is_dir).map(|(way, _)| way.as_path())
    }

    /// An effect for each path of the tree that is guarded when it lies in `top`, unless the effect
    /// on `top` itself says it all.
    pub fn guarded(
        &self,
        planner: &Planner,
        top: &Target,
        effect: impl Fn(policy::Target) -> Effect,
    ) -> io::Result<Vec<Effect>> {
        let mut effects = Vec::new();
        for name in std::iter::once(top.path()).chain(top.aliases().iter().map(PathBuf::as_path)) {
            let of_top = planner.rules.protection(name, true);
            for (way, is_dir) in &self.entries {
                let protection = planner.rules.protection(&name.join(way), *is_dir);
                if !protection.any() {
                    continue;
                }
                let (path, alias) = (top.path().join(way), (name != top.path()).then(|| name.join(way)));
                let version = planner.folder.at(&path)?.version().to_string();
                let target = policy::Target { path, alias, is_dir: *is_dir, version, ..Default::default() };
                let effect = [effect(target)];
                if planner.refuses(&effect) {
                    return Ok(effect.into());
                }
                if protection != of_top {
                    effects.extend(effect);
                }
            }
        }
        if effects.len() > MOST_GUARDED {
            return Err(io::Error::other(format!(
                "it holds over {MOST_GUARDED} protected files; take it in parts"
            )));
        }
        Ok(effects)
    }
}
