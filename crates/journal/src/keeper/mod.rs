//! Keeps each file that a paused command is about to change, at the last moment.
//!
//! The baseline then needs no copies made ahead, and a change belongs exactly to the command that touched its path.
//!
//! | The command is about to | The keeper |
//! |---|---|
//! | delete or replace a file | [links](crate::links) it, or copies it if it cannot |
//! | write into a file, or set its date | clones it, or copies it if it cannot |
//! | move a file, or change its mode | copies a small one, and remembers that a large one is not kept yet |
//!
//! This happens at the first touch of each path, since a later one meets the command's own work. The
//! exception is a path to which a file has been moved that is not kept yet. Such a file is recognised by its
//! inode.

mod finish;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Bound;
use std::path::{Path, PathBuf};

use index::{Kind, Stamp};
use policy::{Intent, Rules};

use crate::call::CallLock;
use crate::git_state;
use crate::links::Links;
use crate::state::join_paths;
use crate::store::Tx;
use crate::survey::{Attribution, Enter, LookOptions, Survey};
use crate::{Call, CallKind, Journal, Result, State};

/// Whether a change may happen.
#[derive(Debug, PartialEq, Eq)]
pub enum Kept {
    /// What it destroys is kept.
    All,
    /// This file could be neither linked nor copied. After [`Keeper::allow_without_copy`] the change can be
    /// put again.
    Not(PathBuf),
}

/// What is about to happen to a file.
#[derive(Clone, Copy, PartialEq)]
enum PendingChange {
    /// Its content stays as it is.
    Stays,
    Overwritten,
    Unlinked,
}

/// The journal's side of one paused command. If this is dropped unfinished, its changes are found as after a crash.
pub struct Keeper {
    journal: Journal,
    lock: CallLock,
    links: Links,
    touched: BTreeSet<PathBuf>,
    /// The entries that the command has made itself.
    created: HashSet<PathBuf>,
    /// The files that it has deleted or replaced, and that have a link.
    linked: Vec<(PathBuf, State)>,
    /// The inodes among those that have lost another name before. Only the link brings both back as one file.
    linked_twice: HashSet<u64>,
    /// The user's files whose date it has set, as they were before.
    redated: HashMap<PathBuf, State>,
    /// Whether each directory met so far is part of a cache or a build folder.
    is_disposable: HashMap<PathBuf, bool>,
    /// The files that may be lost.
    waived: HashSet<PathBuf>,
}

impl Journal {
    /// The keeper for a command whose [recording](Self::begin) has begun.
    pub fn keeper(&self, call: &Call) -> Result<Keeper> {
        let call = Call { kind: CallKind::Keeping, paths: Vec::new(), writes_outside: false, ..call.clone() };
        let tx = self.store().begin()?;
        let (lock, links) = (self.open_call(&tx, &call)?, Links::open(self.directory())?);
        tx.commit()?;
        let (touched, created, linked, linked_twice, redated, is_disposable, waived) = Default::default();
        Ok(Keeper {
            journal: self.clone(),
            lock,
            links,
            touched,
            created,
            linked,
            linked_twice,
            redated,
            is_disposable,
            waived,
        })
    }
}

impl Keeper {
    /// Keeps what this change would destroy.
    pub fn keep(&mut self, intent: &Intent, rules: &Rules) -> Result<Kept> {
        let root = self.journal.index().root();
        let (mut kept, mut touches) = (Kept::All, Vec::new());
        match intent.clone().map(|real| real.strip_prefix(root).map_or_else(|_| real.clone(), Path::to_owned))
        {
            Intent::Create(path) => {
                if !self.is_left_out(&path)? {
                    self.created.insert(path.clone());
                    touches.push(path);
                }
            }
            Intent::Write(path) => {
                kept = self.keep_entry(path, PendingChange::Overwritten, rules, &mut touches)?
            }
            Intent::SetMode(path) => {
                kept = self.keep_entry(path, PendingChange::Stays, rules, &mut touches)?
            }
            // Git dates the objects that it still needs, and nobody wants that undone.
            Intent::SetDate(path) if git_state::part_of(&path).is_some() => {}
            Intent::SetDate(path) => kept = self.keep_redated(path, rules, &mut touches)?,
            Intent::Remove(path) => {
                kept = self.keep_entry(path, PendingChange::Unlinked, rules, &mut touches)?
            }
            Intent::Link(from, to) => kept = self.keep_moved(&from, &to, rules, &mut touches)?,
            Intent::Rename(from, to) => {
                kept = self.keep_moved(&from, &to, rules, &mut touches)?;
                if kept == Kept::All {
                    kept = self.keep_entry(to, PendingChange::Unlinked, rules, &mut touches)?;
                }
            }
            Intent::Exchange(one, other) => {
                for (from, to) in [(&one, &other), (&other, &one)] {
                    if kept == Kept::All {
                        self.created.remove(from);
                        kept = self.keep_moved(from, to, rules, &mut touches)?;
                    }
                }
            }
        }
        if kept == Kept::All {
            touches.retain(|path| self.touched.insert(path.clone()));
            self.lock.append(&join_paths(&touches)).inspect_err(|_| {
                touches.iter().for_each(|path| _ = self.touched.remove(path));
            })?;
        }
        Ok(kept)
    }

    /// Whether the command has made this entry, or a tool can make it again.
    pub fn is_commands_own(&mut self, real: &Path) -> Result<bool> {
        let path = real.strip_prefix(self.journal.index().root()).unwrap_or(real);
        Ok(self.created.contains(path) || self.is_left_out(path)?)
    }

    /// Lets changes happen to a file that could not be kept, because a person has agreed.
    pub fn allow_without_copy(&mut self, path: PathBuf) {
        self.waived.insert(path);
    }

    /// Keeps a file as if it were to be written, since only a copy can show afterwards that it was not.
    fn keep_redated(&mut self, path: PathBuf, rules: &Rules, touches: &mut Vec<PathBuf>) -> Result<Kept> {
        let kept = self.keep_entry(path.clone(), PendingChange::Overwritten, rules, touches)?;
        if !self.created.contains(&path)
            && !self.redated.contains_key(&path)
            && !self.is_left_out(&path)?
            && let Some(seen) = self.journal.store().begin()?.seen(&path)?
        {
            self.redated.insert(path, seen.state);
        }
        Ok(kept)
    }

    /// Keeps one entry, and adds it to `touches`.
    fn keep_entry(
        &mut self,
        path: PathBuf,
        pending: PendingChange,
        rules: &Rules,
        touches: &mut Vec<PathBuf>,
    ) -> Result<Kept> {
        let journal = self.journal.clone();
        let is_own = self.touched.contains(&path);
        if (is_own && journal.0.not_kept_yet.lock().is_empty()) || self.is_left_out(&path)? {
            return Ok(Kept::All);
        }
        // The supervisor has resolved the path, so one call can go the whole way.
        let real = journal.index().root().join(&path);
        let stamp = Stamp::at(&real);
        let is_not_kept_yet = |stamp: Stamp| {
            let earlier = journal.0.not_kept_yet.lock().get(&stamp.inode).copied();
            earlier.is_some_and(|earlier| earlier.size == stamp.size)
        };
        if is_own && matches!(&stamp, Ok(stamp) if !is_not_kept_yet(*stamp)) {
            return Ok(Kept::All);
        }
        let mut tx = journal.store().begin()?;
        // The common case of a large deletion: the baseline is right, and the link can be made.
        if pending == PendingChange::Unlinked
            && !git_state::is_state(&path)
            && let Ok(stamp @ Stamp { kind: Kind::File, .. }) = stamp
            && let Some(seen) = tx.seen(&path)?.filter(|seen| seen.is_current(&stamp))
            && let Ok(is_new) = self.links.keep_by_path(&real, &seen.state)
        {
            self.note_link(&path, seen.state, is_new);
            touches.push(path);
            return Ok(Kept::All);
        }
        let mut survey = Survey::new(&journal, rules, Attribution::Calls(None))?;
        if is_own && !survey.disk.stamp(&path)?.is_some_and(is_not_kept_yet) {
            return Ok(Kept::All);
        }
        let look = match pending {
            // Two states of the index are compared by what they stage.
            _ if git_state::is_state(&path) => LookOptions::ABOUT_TO_REPLACE,
            PendingChange::Stays | PendingChange::Overwritten => LookOptions::SMALL,
            PendingChange::Unlinked => LookOptions { copies_up_to: None, ..LookOptions::SMALL },
        };
        let mut kept = Kept::All;
        if let Some(state) = survey.look_now(&mut tx, &path, look)?.filter(|state| state.kind == Kind::File) {
            kept = self.keep_file(&mut tx, &mut survey, &path, state, pending)?;
        }
        tx.commit()?;
        touches.push(path);
        Ok(kept)
    }

    fn keep_file(
        &mut self,
        tx: &mut Tx<'_>,
        survey: &mut Survey<'_>,
        path: &Path,
        state: State,
        pending: PendingChange,
    ) -> Result<Kept> {
        let is_kept = match pending {
            PendingChange::Unlinked if let Ok(is_new) = self.links.keep(&mut survey.disk, path, &state) => {
                self.note_link(path, state, is_new);
                return Ok(Kept::All);
            }
            PendingChange::Unlinked => survey
                .look_now(tx, path, LookOptions::ABOUT_TO_REPLACE)?
                .is_some_and(|state| state.is_copied()),
            PendingChange::Stays => state.is_copied(),
            PendingChange::Overwritten => {
                state.is_copied()
                    || self.links.keep_clone(&self.journal, &mut survey.disk, path, &state).is_ok()
                    || survey
                        .look_now(tx, path, LookOptions::ABOUT_TO_REPLACE)?
                        .is_some_and(|state| state.is_copied())
            }
        };
        let mut not_kept_yet = self.journal.0.not_kept_yet.lock();
        if !state.is_copied() && pending != PendingChange::Overwritten {
            not_kept_yet.insert(state.inode, state);
        } else if is_kept {
            not_kept_yet.remove(&state.inode);
        }
        let is_fine =
            is_kept || pending == PendingChange::Stays || state.size == 0 || self.waived.contains(path);
        Ok(if is_fine { Kept::All } else { Kept::Not(path.to_owned()) })
    }

    fn note_link(&mut self, path: &Path, state: State, is_new: bool) {
        self.linked_twice.extend((!is_new).then_some(state.inode));
        self.linked.push((path.to_owned(), state));
        // The deletion may yet fail, and then the file can be written.
        let mut not_kept_yet = self.journal.0.not_kept_yet.lock();
        if state.is_copied() {
            not_kept_yet.remove(&state.inode);
        } else {
            not_kept_yet.insert(state.inode, state);
        }
    }

    /// Takes note of an entry and all below it, which is about to be at `to` as well or instead.
    fn keep_moved(
        &mut self,
        from: &Path,
        to: &Path,
        rules: &Rules,
        touches: &mut Vec<PathBuf>,
    ) -> Result<Kept> {
        let (leaves_sight, journal) = (self.is_left_out(to)?, self.journal.clone());
        if leaves_sight && self.is_left_out(from)? {
            return Ok(Kept::All);
        }
        let below = self.touched.range::<Path, _>((Bound::Included(from), Bound::Unbounded));
        let mut moved = BTreeSet::from_iter(below.take_while(|path| path.starts_with(from)).cloned());
        if self.created.remove(from) && !leaves_sight {
            self.created.insert(to.to_owned());
        } else {
            self.created.remove(to);
            let mut survey = Survey::new(&journal, rules, Attribution::Calls(None))?;
            let mut tx = journal.store().begin()?;
            survey.look_now(&mut tx, from, LookOptions { enter: Enter::Always, ..LookOptions::SMALL })?;
            let itself = tx.seen(from)?.map(|seen| (from.to_owned(), seen));
            // Nothing is kept where it goes, so it counts as deleted.
            let pending = if leaves_sight { PendingChange::Unlinked } else { PendingChange::Stays };
            for (path, seen) in itself.into_iter().chain(tx.seen_below(from)?) {
                if seen.state.kind == Kind::File
                    && !seen.state.is_copied()
                    && let kept @ Kept::Not(_) =
                        self.keep_file(&mut tx, &mut survey, &path, seen.state, pending)?
                {
                    return Ok(kept);
                }
                moved.insert(path);
            }
            tx.commit()?;
        }
        if !leaves_sight {
            let arrival = |path: &PathBuf| to.iter().chain(path.iter().skip(from.iter().count())).collect();
            touches.extend(moved.iter().map(arrival));
        }
        touches.extend(moved);
        Ok(Kept::All)
    }

    /// Whether a tool can make this path again, or it is a part of git's folder that undo leaves alone.
    fn is_left_out(&mut self, path: &Path) -> Result<bool> {
        if let Some((_, part)) = git_state::part_of(path) {
            return Ok(part == git_state::Part::Other);
        }
        let Some(directory) = path.parent().filter(|_| path.is_relative()) else { return Ok(false) };
        if let Some(known) = self.is_disposable.get(directory) {
            return Ok(*known);
        }
        // The baseline decides, since it does not believe a marker that was put among the user's files.
        let (tx, mut above, mut is_disposable) = (self.journal.store().begin()?, PathBuf::new(), false);
        for name in directory {
            above.push(name);
            let Some(seen) = tx.seen(&above)? else { break };
            if seen.state.generated {
                let inside = directory.strip_prefix(&above).unwrap_or(directory);
                is_disposable =
                    self.journal.index().is_generated(&above) && !index::is_dependency(&above, inside);
                break;
            }
        }
        self.is_disposable.insert(directory.to_owned(), is_disposable);
        Ok(is_disposable)
    }
}
