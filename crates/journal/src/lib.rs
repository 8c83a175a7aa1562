//! Earlier states, change sets and undo for one open folder.
//!
//! The [`Journal`] keeps a *baseline*: every entry as it was last seen. [`Journal::begin`] brings it up to
//! date and opens a [`Recording`]; whatever differs when that finishes is the call's [`Change`]s, and part of
//! its turn's. [`Journal::revert`] undoes or redoes a turn, and a [`Review`] keeps or sets aside changes to
//! skills, blocked paths and auto-run config.
//!
//! A file's content gets into the journal in one of two ways. A file tool names its paths, and a paused command tells
//! its [`Keeper`] each of them, so those files are kept just in time. Before any other command, the whole folder is
//! copied ahead, within a budget.
//!
//! Three rules hold throughout. The journal replaces or removes nothing of which it has no copy. It removes a
//! file unasked only with proof that the turn made it. And each step is one transaction of a store that all
//! processes share, so a process can be killed at any moment without damage.
//!
//! Everything here blocks, and paths are relative to the folder.

mod access;
mod attribution;
mod baseline;
mod budget;
mod call;
mod catch_up;
mod clock;
mod disk;
mod drafts;
mod error;
mod git_state;
mod head;
mod history;
mod history_links;
mod keeper;
mod links;
mod migrate;
mod notes;
mod objects;
mod packs;
mod private;
mod recording;
mod repositories;
mod revert;
mod review;
mod risks;
mod state;
mod store;
mod survey;
mod tidy;
mod touched;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use index::Index;
use parking_lot::Mutex;
use policy::{Hidden, Rules};

pub use budget::Limits;
pub use call::{Call, CallKind};
use catch_up::IndexCursor;
pub use catch_up::Progress;
pub use drafts::Draft;
pub use error::{Error, Result};
pub use git_state::repository_of;
pub use history::{Turn, TurnChange, TurnId, UndoStatus};
pub use keeper::{Keeper, Kept};
pub use recording::{Recorded, Recording};
use repositories::Repositories;
pub use repositories::Repository;
pub use revert::{Causes, Direction, Obstacle, OnConflict, Outcome, Revert, Reverted};
pub use review::Review;
pub use risks::Risks;
pub use state::{Change, State};
use store::Store;
use touched::Touched;

/// One folder's journal. Clones share it.
#[derive(Clone)]
pub struct Journal(Arc<Shared>);

struct Shared {
    index: Index,
    store: Store,
    limits: Limits,
    index_cursor: Mutex<IndexCursor>,
    repositories: Mutex<Repositories>,
    repairs: AtomicUsize,
    /// Whether the baseline is to have a copy of every file, because a command cannot be paused.
    copies_ahead: AtomicBool,
    touched: Mutex<Touched>,
    /// The files that paused commands have touched and that have no copy, by inode.
    not_kept_yet: Mutex<HashMap<u64, State>>,
    /// The content that a person has last allowed for each guarded path, before it was written.
    approved: Mutex<HashMap<PathBuf, state::Hash>>,
}

impl Journal {
    /// The journal of the indexed folder, kept below `journals`. Nothing is read or written yet.
    pub fn new(index: Index, journals: &Path, limits: Limits) -> Self {
        let store = Store::new(directory_of(journals, index.root()));
        let (index_cursor, repositories) =
            (IndexCursor::new(&index).into(), Repositories::new(&index).into());
        let (repairs, copies_ahead, touched, not_kept_yet, approved) = Default::default();
        Self(Arc::new(Shared {
            index_cursor,
            repositories,
            index,
            store,
            limits,
            repairs,
            copies_ahead,
            touched,
            not_kept_yet,
            approved,
        }))
    }

    /// The index that it follows.
    pub fn index(&self) -> &Index {
        &self.0.index
    }

    /// Its budget and retention.
    pub fn limits(&self) -> &Limits {
        &self.0.limits
    }

    /// Where it is kept.
    pub fn directory(&self) -> &Path {
        &self.0.store.directory
    }

    /// How many entries the audit has had to correct in this process. In a folder that nobody else
    /// writes to, each is a fault of the survey.
    pub fn repairs(&self) -> usize {
        self.0.repairs.load(Ordering::Relaxed)
    }

    fn copies_ahead(&self) -> bool {
        self.0.copies_ahead.load(Ordering::Relaxed)
    }

    fn store(&self) -> &Store {
        &self.0.store
    }
}

/// Gives a folder that was moved the journal that it had at its `earlier` path. The journal of another folder that
/// once had the new path is put aside, and expires there.
pub fn follow_move(journals: &Path, earlier: &Path, now: &Path) -> std::io::Result<()> {
    let (from, to) = (directory_of(journals, earlier), directory_of(journals, now));
    if !from.exists() {
        return Ok(());
    }
    if to.exists() {
        std::fs::rename(&to, to.with_extension(format!("replaced-{}", clock::now_in_nanoseconds())))?;
    }
    std::fs::rename(from, to)
}

fn directory_of(journals: &Path, folder: &Path) -> PathBuf {
    journals.join(&blake3::hash(state::bytes_of(folder)).to_hex()[..32])
}

/// Whether a real path is a skill, is blocked or runs by itself. Such paths are followed in generated directories too.
pub fn is_guarded(rules: &Rules, path: &Path, is_directory: bool) -> bool {
    guards(rules.protection(path, is_directory))
}

/// [`is_guarded`] for a path whose protection is known.
pub fn guards(protection: policy::Protection) -> bool {
    match protection.hidden {
        Some(Hidden::Profile) => false,
        Some(Hidden::Blocked) => true,
        Some(Hidden::Sensitive) | None => protection.read_only.is_some() || protection.is_auto_run_config,
    }
}
