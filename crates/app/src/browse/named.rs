//! Finds the files that an answer names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use folder::Kind;
use policy::Rules;
use protocol::Problem;
use protocol::preview::{FindNamedFiles, NamedFile};

use super::{hidden, inside, with_slashes};
use crate::{App, OpenFolder, Serve};

/// How many names without a directory are looked for in the whole folder, for one text.
const MOST_SEARCHES: usize = 20;
/// How many of the best matches are compared with the name.
const MATCHES: usize = 50;

impl Serve<FindNamedFiles> for App {
    async fn serve(&self, FindNamedFiles { text }: FindNamedFiles) -> Result<Vec<NamedFile>, Problem> {
        self.look(move |open, rules| {
            let mut searched = HashMap::new();
            Ok(preview::named_files(&text, |names| {
                let at_path = names.iter().find_map(|name| Some((*name, shown_file(open, rules, name)?)));
                at_path.or_else(|| {
                    let (name, path) = anywhere(open, names, &mut searched)?;
                    Some((name, shown_file(open, rules, &path.to_string_lossy())?))
                })
            }))
        })
        .await
    }
}

/// The path from the folder, if there is a file at `path` that has a preview.
fn shown_file(open: &OpenFolder, rules: &Rules, path: &str) -> Option<String> {
    let target = inside(open, path).ok()?;
    let is_shown = target.kind() == Kind::File && hidden(rules, &target).is_none();
    target.relative().filter(|_| is_shown).map(with_slashes)
}

/// The one file in any directory whose path ends in the longest of `names` that any file's does.
fn anywhere<'t>(
    open: &OpenFolder,
    names: &[&'t str],
    searched: &mut HashMap<&'t str, Vec<PathBuf>>,
) -> Option<(&'t str, PathBuf)> {
    let shortest = *names.last()?;
    if searched.len() < MOST_SEARCHES && !searched.contains_key(shortest) {
        let ends_so = |path: &Path, is_dir: bool| is_dir || with_slashes(path).ends_with(shortest);
        let found = open.index.find(shortest, MATCHES, ends_so).into_iter();
        searched.insert(shortest, found.filter(|one| !one.is_directory).map(|one| one.path).collect());
    }
    let paths = searched.get(shortest)?;
    let matches = |name: &&'t str| Vec::from_iter(paths.iter().filter(|path| path.ends_with(name)));
    match names.iter().map(|name| (*name, matches(name))).find(|(_, found)| !found.is_empty())? {
        (name, found) if found.len() == 1 => Some((name, found[0].clone())),
        _ => None,
    }
}
