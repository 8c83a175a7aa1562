//! Finds the files that are guarded because something points to them.

use std::fs;
use std::path::{Path, PathBuf};

use policy::{Indirect, OPEN_FOLDER, Permissions, Transport};

const SCRIPTS: [&str; 8] = ["py", "js", "mjs", "cjs", "ts", "sh", "rb", "php"];

/// What links in home lead to, what git's config names, and the scripts of local MCP servers.
pub(crate) fn find(permissions: &Permissions, home: &Path, folder: &Path) -> Indirect {
    // Most of those names do not exist, which is quicker to ask.
    let mut found = Indirect::behind_links(home, |path| path.exists().then(|| path.canonicalize().ok())?);
    let root = folder.ancestors().find(|root| root.join(".git").exists()).unwrap_or(folder);
    // A linked worktree's `.git` is a file that names `worktrees/NAME` in the git folder.
    let linked =
        text_of(&root.join(".git")).trim().strip_prefix("gitdir: ").map(|own| root.join(own).join("../.."));
    let own = linked.unwrap_or_else(|| root.join(".git")).join("config");
    for config in [home.join(".gitconfig"), home.join(".config/git/config"), own] {
        found.acts_later.extend(named_by_git(&config, home, root));
    }
    for server in permissions.servers.values() {
        let Transport::Local { command, .. } = &server.transport else { continue };
        let words =
            command.iter().map(|word| PathBuf::from(word.replace(OPEN_FOLDER, &folder.to_string_lossy())));
        let is_code = |(position, path): &(usize, PathBuf)| {
            path.is_absolute()
                && (*position == 0
                    || path.extension().is_some_and(|own| SCRIPTS.iter().any(|one| own == *one)))
        };
        found.acts_later.extend(words.enumerate().filter(is_code).map(|(_, path)| real(&path)));
    }
    found
}

/// The folder of hooks and the included files. Running git to ask would take longer than most calls do.
fn named_by_git(config: &Path, home: &Path, root: &Path) -> Vec<PathBuf> {
    let (mut named, mut includes) = (Vec::new(), false);
    for line in text_of(config).lines().map(str::trim) {
        if line.starts_with('[') {
            includes = line.to_lowercase().starts_with("[include");
        }
        let Some((key, value)) = line.split_once('=') else { continue };
        let base = match key.trim().to_lowercase().as_str() {
            "hookspath" => root,
            "path" if includes => config.parent().unwrap_or(root),
            _ => continue,
        };
        let value = value.split(['#', ';']).next().unwrap_or_default().trim().trim_matches('"');
        named.push(real(&value.strip_prefix("~/").map_or_else(|| base.join(value), |rest| home.join(rest))));
    }
    named
}

/// A command can leave a pipe or a huge file there.
fn text_of(path: &Path) -> String {
    let is_plain = path.metadata().is_ok_and(|file| file.is_file() && file.len() < 1 << 20);
    String::from_utf8_lossy(&is_plain.then(|| fs::read(path).ok()).flatten().unwrap_or_default()).into_owned()
}

/// The real path of something that may not exist yet.
fn real(path: &Path) -> PathBuf {
    let resolved = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(resolved).map_or_else(|| path.to_owned(), |real| real.components().collect())
}
