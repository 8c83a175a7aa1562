//! The open folder, as the user looks at it: the tree, the filter, `@` completion and previews.
//!
//! None of this reaches a model, so it passes no gate. It still never leaves the folder, and never
//! shows what a guarded file holds: a window draws what models wrote, and is trusted accordingly.

mod changes;
mod kept;
mod named;
mod previews;

use std::path::Path;
use std::time::Duration;

use crate::OpenFolder;
use catalogue::t;
use folder::{Kind, Target};
use policy::{Hidden, Rules};
use protocol::browse::{Entry, FindFiles, ListDirectory};
use protocol::preview::{FindNamedFiles, ListCells, ListWords, SearchFile, ShowFile, ShowPage, ShowSheet};
use protocol::{Problem, visible_line};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::{App, Serve, Visitor};
pub(crate) use changes::Followed;
pub(crate) use kept::KeptPreviews;

/// How long a first search waits for the index. After that it answers with what is known.
const FIRST_WALK: Duration = Duration::from_millis(80);
const MOST_FOUND: u32 = 1000;

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<ListDirectory>().visit::<FindFiles>().visit::<FindNamedFiles>();
    visitor.visit::<ShowFile>().visit::<ShowPage>().visit::<ListWords>().visit::<SearchFile>();
    visitor.visit::<ShowSheet>().visit::<ListCells>();
}

impl Serve<ListDirectory> for App {
    async fn serve(&self, ListDirectory { path }: ListDirectory) -> Result<Vec<Entry>, Problem> {
        self.shared.followed.follow(self.open()?);
        self.look(move |open, rules| list(open, rules, &path)).await
    }
}

impl Serve<FindFiles> for App {
    async fn serve(&self, FindFiles { query, limit }: FindFiles) -> Result<Vec<Entry>, Problem> {
        let index = &self.open()?.index;
        index.start();
        let walked = async {
            while !index.progress().complete {
                tokio::time::sleep(FIRST_WALK / 40).await;
            }
        };
        let _ = tokio::time::timeout(FIRST_WALK, walked).await;
        self.look(move |open, rules| {
            let hidden =
                |path: &Path, is_dir| rules.protection(&open.folder.path().join(path), is_dir).hidden;
            let offer = |path: &Path, is_dir| hidden(path, is_dir) != Some(Hidden::Profile);
            let found = open.index.find(&query, limit.min(MOST_FOUND) as usize, offer).into_iter();
            Ok(found.map(|f| entry(&f.path, f.is_directory, hidden(&f.path, f.is_directory))).collect())
        })
        .await
    }
}

impl App {
    /// Runs `look` on a thread that may wait for the disk.
    pub(crate) async fn look<T: Send + 'static>(
        &self,
        look: impl FnOnce(&OpenFolder, &Rules) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let open = self.open()?.clone();
        let looked = tokio::task::spawn_blocking(move || look(&open, &*open.rules()?)).await;
        looked.map_err(|error| error.to_string())?
    }
}

/// What `path` leads to, if that is in the folder.
pub(crate) fn inside(open: &OpenFolder, path: &str) -> Result<Target, Problem> {
    // Joined here, so that a file called `~` is not taken for home.
    let target =
        open.folder.resolve(open.folder.path().join(path)).map_err(|error| unreadable(path, &error))?;
    match target.relative() {
        Some(_) => Ok(target),
        None => Err(t!("browse-outside", path = visible_line(path)).into()),
    }
}

fn unreadable(path: &str, error: &std::io::Error) -> String {
    let path = visible_line(if path.is_empty() { "." } else { path });
    match error.kind() {
        std::io::ErrorKind::NotFound => t!("browse-missing", path = path),
        _ => t!("browse-unreadable", path = path, cause = error.to_string()),
    }
}

/// What hides a target, under its real name or one that led to it.
pub(crate) fn hidden(rules: &Rules, target: &Target) -> Option<Hidden> {
    let mut names = std::iter::once(target.path()).chain(target.aliases().iter().map(AsRef::as_ref));
    names.find_map(|name| rules.protection(name, target.kind() == Kind::Dir).hidden)
}

/// Reads the disk and not the index, so that the tree is there before the first walk is done.
fn list(open: &OpenFolder, rules: &Rules, path: &str) -> Result<Vec<Entry>, Problem> {
    let dir = inside(open, path)?;
    if hidden(rules, &dir) == Some(Hidden::Profile) {
        return Ok(Vec::new());
    }
    let child = |(name, kind): (std::ffi::OsString, Kind)| {
        let real = dir.path().join(&name);
        let behind_link = (kind == Kind::Link).then(|| open.folder.resolve(&real).ok()).flatten();
        let (is_dir, hidden) = match behind_link.filter(|target| target.relative().is_some()) {
            Some(target) => (target.kind() == Kind::Dir, hidden(rules, &target)),
            None => (kind == Kind::Dir, rules.protection(&real, kind == Kind::Dir).hidden),
        };
        (hidden != Some(Hidden::Profile) && name != ".git")
            .then(|| entry(&Path::new(path).join(name), is_dir, hidden))
    };
    let mut entries: Vec<_> =
        dir.entries().map_err(|error| unreadable(path, &error))?.into_iter().filter_map(child).collect();
    entries.sort_by_cached_key(|entry| (!entry.is_dir, natural_order(&entry.name), entry.name.clone()));
    Ok(entries)
}

/// Sorts as a file manager does: without regard to case and accents, and `2` before `10`.
fn natural_order(name: &str) -> Vec<u8> {
    let plain = String::from_iter(name.nfd().filter(|letter| !is_combining_mark(*letter)));
    let lower = plain.to_lowercase().replace('ß', "ss");
    let runs = lower.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |run: &[u8]| if run[0].is_ascii_digit() { 20usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied())).collect()
}

fn entry(path: &Path, is_dir: bool, hidden: Option<Hidden>) -> Entry {
    let name = visible_line(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned();
    Entry { path: with_slashes(path), name, is_dir, guarded: hidden.is_some() }
}

pub(crate) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
