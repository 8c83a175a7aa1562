//! The private home and `/tmp`, which stand where the user's own are.
//!
//! A write there succeeds, and the user never sees it. That is right for a cache, and a silent loss for
//! `cp report.pdf ../sent/`. So the folders that merely lead to the user's files are read-only, and for what
//! lands in the private home all the same, the caller can ask afterwards.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::layout::{Kind, Layout, Share};

const TEMP: &str = "/tmp";
/// Programs keep their own files here, as they do under a name with a dot.
const PROGRAMS_OWN: [&str; 8] = ["go", "snap", "Library", "R", "perl5", "node_modules", "nltk_data", "texmf"];

fn is_programs_own(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || PROGRAMS_OWN.iter().any(|own| name == *own)
}

/// The read-only way from a private folder among `shares` down to `path`, unless `path` lies directly in it.
pub(crate) fn way_to(path: &Path, shares: &[Share]) -> Option<Share> {
    let private =
        shares.iter().filter(|share| matches!(share.kind, Kind::Private(_)) && path.starts_with(&share.path));
    let private = &private.max_by_key(|share| share.path.as_os_str().len())?.path;
    let top = path.strip_prefix(private).ok()?.iter().next().filter(|top| !is_programs_own(top))?;
    Some(Share::new(private.join(top), Kind::EmptyParent)).filter(|way| way.path != path)
}

/// The names in `folder` under which `layout` mounts something. They hold nothing that a command wrote.
fn mount_points<'a>(layout: &'a Layout, folder: &'a Path) -> impl Iterator<Item = &'a OsStr> {
    layout.shares.iter().filter_map(move |share| share.path.strip_prefix(folder).ok()?.iter().next())
}

/// When each entry of the private home that a user might look for was last changed.
#[derive(Debug, Default)]
pub struct HomeState(BTreeMap<OsString, SystemTime>);

/// An entry at the top of the private home that is no program's own.
#[derive(Debug)]
pub struct HomeEntry {
    /// Its name.
    pub name: String,
    /// Whether it is new or has changed.
    pub is_changed: bool,
    /// Whether a command finds it as `../NAME`.
    pub is_beside_folder: bool,
}

impl HomeState {
    /// The state of the folder that `layout` has in the place of `home`.
    pub(crate) fn of(layout: &Layout, home: &Path) -> Self {
        let Some(Share { kind: Kind::Private(real), .. }) =
            layout.share_of(home).filter(|share| share.path == home)
        else {
            return Self::default();
        };
        let mounted = BTreeSet::from_iter(mount_points(layout, home));
        let mut state = Self::default();
        for entry in real.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name();
            if !is_programs_own(&name)
                && !mounted.contains(name.as_os_str())
                && let Ok(time) = entry.metadata().and_then(|found| found.modified())
            {
                state.0.insert(name, time);
            }
        }
        state
    }

    pub(crate) fn compared_with(self, before: &Self, is_beside_folder: bool) -> Vec<HomeEntry> {
        let entry = |(name, time): (OsString, SystemTime)| HomeEntry {
            is_changed: before.0.get(&name) != Some(&time),
            name: name.to_string_lossy().into_owned(),
            is_beside_folder,
        };
        self.0.into_iter().map(entry).collect()
    }
}

/// The folder that commands have as `/tmp`.
#[derive(Clone, Debug)]
pub struct TempFolder {
    real: PathBuf,
    /// The names in it that have served as mount points for the computer's own files.
    mount_points: BTreeSet<OsString>,
}

impl TempFolder {
    pub(crate) fn new(real: PathBuf) -> Self {
        Self { real, mount_points: BTreeSet::new() }
    }

    pub(crate) fn note(&mut self, layout: &Layout) {
        self.mount_points.extend(mount_points(layout, TEMP.as_ref()).map(OsStr::to_owned));
    }

    /// Where `path` really is, if it is, or lies in, something that a command has made in `/tmp`.
    /// `/tmp` itself is the commands' as soon as they have made anything there.
    pub fn real_path(&self, path: &Path) -> Option<PathBuf> {
        let inside = path.strip_prefix(TEMP).ok().filter(|inside| inside.iter().all(|name| name != ".."))?;
        let is_made = |name: &OsStr| {
            !self.mount_points.contains(name) && self.real.join(name).symlink_metadata().is_ok()
        };
        let found = match inside.iter().next() {
            Some(top) => is_made(top),
            None => self.real.read_dir().ok()?.flatten().any(|entry| is_made(&entry.file_name())),
        };
        found.then(|| self.real.join(inside))
    }

    /// What commands call this real path, if it lies in here.
    pub fn name_of(&self, real: &Path) -> Option<PathBuf> {
        Some(Path::new(TEMP).iter().chain(real.strip_prefix(&self.real).ok()?).collect())
    }
}
