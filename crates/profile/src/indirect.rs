//! Finds the files that are guarded because something points to them.

use std::io::Read;
use std::path::{Path, PathBuf};

use paths::RealPath;
use policy::{Indirect, OPEN_FOLDER, Permissions, Transport};

const SCRIPTS: [&str; 8] = ["py", "js", "mjs", "cjs", "ts", "sh", "rb", "php"];

/// What links in home lead to, what git's config names, and the scripts of local MCP servers.
pub(crate) fn find(permissions: &Permissions, home: &Path, folder: &Path) -> Indirect {
    // Most of those names do not exist, which is quicker to ask.
    let mut found = Indirect::behind_links(home, |path| path.exists().then(|| path.real_path().ok())?);
    let root = folder.ancestors().find(|root| root.join(".git").exists()).unwrap_or(folder);
    let own = git::Dirs::of(root).map(|dirs| dirs.common.join("config"));
    for config in [home.join(".gitconfig"), home.join(".config/git/config")].into_iter().chain(own) {
        found.auto_run_config.extend(named_by_git(&config, home, root));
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
        found.auto_run_config.extend(words.enumerate().filter(is_code).map(|(_, path)| real(&path)));
    }
    found
}

/// The folder of hooks and the included files. Running git to ask would take longer than most calls do.
fn named_by_git(config: &Path, home: &Path, root: &Path) -> Vec<PathBuf> {
    let Some(settings) = git::Config::read(config, git::Links::Follow) else { return Vec::new() };
    let beside = config.parent().unwrap_or(root);
    let mut named = Vec::new();
    for (section, key, base) in
        [("core", "hooksPath", root), ("include", "path", beside), ("includeIf", "path", beside)]
    {
        for path in settings.paths(section, key) {
            named.push(real(
                &path.strip_prefix("~").map_or_else(|_| base.join(&path), |rest| home.join(rest)),
            ));
        }
    }
    named
}

/// Whether a file starts like a ZIP archive, as a Keynote presentation does and no key.
pub(crate) fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    let file = git::open(path, git::Links::Follow);
    file.is_some_and(|mut file| file.read_exact(&mut start).is_ok()) && start == *b"PK\x03\x04"
}

/// The real path of something that may not exist yet.
fn real(path: &Path) -> PathBuf {
    let resolved = |above: &Path| Some(above.real_path().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(resolved).map_or_else(|| path.to_owned(), |real| real.components().collect())
}
