//! Where the links with protected names lead.
//!
//! A link holds nothing itself. If `.env` or `AGENTS.md` is one, the file behind it is what a command
//! would read or change under that name.

use std::path::{Path, PathBuf};

use paths::RealPath;

use crate::{Index, Kind, Protected};

/// A link with a protected name that leads to another place in the folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Its own real path.
    pub path: PathBuf,
    /// The real path that it leads to.
    pub target: PathBuf,
}

impl Link {
    /// The name under which it shows a real path, if it does.
    pub fn name_for(&self, real: &Path) -> Option<PathBuf> {
        Some(self.path.iter().chain(real.strip_prefix(&self.target).ok()?).collect())
    }
}

impl Index {
    /// The links among `protected`, and those in its directories of auto-run config, such as git's hooks.
    pub fn links_among(&self, protected: &[Protected]) -> Vec<Link> {
        let (tree, mut paths) = (self.0.tree.read(), Vec::new());
        for Protected { path, kind, protection } in protected {
            match (kind, path.strip_prefix(self.root())) {
                (Kind::Link, _) => paths.push(path.clone()),
                (Kind::Directory, Ok(top))
                    if protection.is_auto_run_config && protection.hidden.is_none() =>
                {
                    tree.visit(top, |below, stamp| {
                        paths.extend((stamp.kind == Kind::Link).then(|| self.root().join(below)));
                        true
                    });
                }
                _ => {}
            }
        }
        drop(tree);
        let links = paths.into_iter().filter_map(|path| Some(Link { target: path.real_path().ok()?, path }));
        // A link to a directory above itself would give its name to everything around it.
        links
            .filter(|link| link.target.starts_with(self.root()) && !link.path.starts_with(&link.target))
            .collect()
    }
}
