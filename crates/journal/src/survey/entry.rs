//! Looks at one entry.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use index::{Kind, Stamp};

use super::{Attribution, Enter, LookOptions, SMALL, Survey, Task};
use crate::access::{Access, is_locked};
use crate::attribution::OpenCall;
use crate::baseline::BaselineEntry;
use crate::budget::{CopyPriority, SMALL_FILE};
use crate::state::{Change, Hash, State, bytes_of, is_unchanged};
use crate::store::Tx;
use crate::{Result, git_state, is_guarded};

impl Survey<'_> {
    /// Whether a file that has no copy could have one now.
    pub(super) fn is_worth_copying(&self, tx: &mut Tx<'_>, seen: &BaselineEntry, look: LookOptions) -> bool {
        seen.state.content.is_none()
            && !seen.state.is_directory()
            && self.asks_for_copy(look, seen.state.size)
            && self.journal.limits().have_room(tx, look.priority, seen.state.size, 0)
    }

    fn asks_for_copy(&self, look: LookOptions, size: u64) -> bool {
        self.journal.copies_ahead() || look.copies_up_to.is_some_and(|most| size <= most)
    }

    /// Whether a file's new content is needed for a card or a diff.
    fn is_shown(&mut self, tx: &Tx<'_>, path: &Path, size: u64, look: LookOptions) -> Result<bool> {
        let (journal, rules) = (self.journal, self.rules);
        let calls = self.open_calls(tx)?;
        if look.priority > CopyPriority::Changed
            || (look.priority == CopyPriority::Present && calls.is_empty())
        {
            return Ok(false);
        }
        Ok(((size <= SMALL_FILE || git_state::is_state(path))
            && journal.last_call_touching(calls, path).is_some())
            // The first look at the folder may get there before the file tool does.
            || calls.iter().any(|call| call.names(path))
            || is_guarded(rules, &journal.index().root().join(path), false))
    }

    pub(super) fn look(
        &mut self,
        tx: &mut Tx<'_>,
        path: PathBuf,
        look: LookOptions,
        may_wait: bool,
    ) -> Result<()> {
        // What cannot be looked at is not gone, so it stays as it was last seen.
        let read = self.offer.as_ref().filter(|read| read.is_current).map(|read| Ok(Some(read.stamp)));
        let Ok(stamp) = read.unwrap_or_else(|| self.disk.stamp(&path)) else { return Ok(()) };
        let stamp = stamp.filter(|stamp| stamp.kind != Kind::Special);
        let known = tx.seen(&path)?;
        let is_tracked = known.is_some_and(|known| known.is_tracked)
            || (stamp.is_some() && self.tracks_entries(tx, path.parent().unwrap_or(Path::new("")))?);
        let is_wanted = |stamp: Stamp| {
            is_tracked
                || look.anywhere
                || git_state::part_of(&path).is_some_and(|(git, part)| {
                    part.is_state() && self.journal.index().git_folder_of(&path) == Some(git)
                })
                || is_guarded(
                    self.rules,
                    &self.journal.index().root().join(&path),
                    stamp.kind == Kind::Directory,
                )
        };
        if known.is_none() && !stamp.is_some_and(is_wanted) {
            return Ok(());
        }
        let now = match stamp {
            Some(stamp) if stamp.kind == Kind::Directory => {
                let enter = is_wanted(stamp);
                Some(self.directory(tx, &path, &stamp, (known, is_tracked), enter.then_some(look))?)
            }
            Some(stamp) if may_wait && stamp.size > SMALL => {
                self.large.entry(Reverse((stamp.size, path))).or_insert(look).reread |= look.reread;
                return Ok(());
            }
            Some(stamp) => Some(self.file(tx, &path, &stamp, (known, is_tracked), look)?),
            None => None,
        };
        let is_directory = |seen: Option<BaselineEntry>| seen.is_some_and(|seen| seen.state.is_directory());
        if is_directory(known) && !is_directory(now) {
            // At once, so that no commit falls between a directory and its entries.
            self.recent = None;
            for (gone, seen) in tx.seen_below(&path)? {
                self.record(tx, gone, Some(seen), None, seen.is_tracked)?;
            }
        }
        self.record(tx, path, known, now, is_tracked)
    }

    /// Puts what was found into the baseline, and notes a change for the calls that may have made it.
    fn record(
        &mut self,
        tx: &mut Tx<'_>,
        path: PathBuf,
        known: Option<BaselineEntry>,
        now: Option<BaselineEntry>,
        is_tracked: bool,
    ) -> Result<()> {
        self.done += 1;
        let (before, after) = (known.map(|seen| seen.state), now.map(|seen| seen.state));
        tx.set_seen(&path, known.as_ref(), now.as_ref())?;
        match self.attribute_to {
            Attribution::Calls(looking) if !is_unchanged(before.as_ref(), after.as_ref()) => {
                let journal = self.journal;
                journal.attribute(
                    tx,
                    &Change { path, before, after },
                    is_tracked,
                    self.open_calls(tx)?,
                    looking,
                )
            }
            _ => Ok(()),
        }
    }

    fn open_calls(&mut self, tx: &Tx<'_>) -> Result<&[OpenCall]> {
        let calls = self.calls.take().map_or_else(|| tx.open_calls(self.journal.directory()), Ok)?;
        Ok(self.calls.insert(calls))
    }

    fn tracks_entries(&mut self, tx: &mut Tx<'_>, directory: &Path) -> Result<bool> {
        match &self.recent {
            _ if directory.as_os_str().is_empty() => return Ok(true),
            Some((recent, covers)) if recent.as_os_str() == directory.as_os_str() => return Ok(*covers),
            _ => {}
        }
        let mut covers = false;
        if let Some(seen) = tx.seen(directory)?.filter(BaselineEntry::tracks_entries) {
            // A directory that has held the user's files stays tracked, whatever is put into it later.
            covers = self.fresh.contains(directory)
                || !tx.was_empty(directory)?
                || !self.disk.is_generated(directory);
            let judged = BaselineEntry { state: State { generated: !covers, ..seen.state }, ..seen };
            tx.set_seen(directory, Some(&seen), Some(&judged))?;
        }
        self.recent = Some((directory.to_owned(), covers));
        Ok(covers)
    }

    /// How a directory is seen now. With `enter`, its entries are looked at next if they may be new.
    fn directory(
        &mut self,
        tx: &Tx<'_>,
        path: &Path,
        stamp: &Stamp,
        (known, is_tracked): (Option<BaselineEntry>, bool),
        enter: Option<LookOptions>,
    ) -> Result<BaselineEntry> {
        self.recent = None;
        let mut state = State::new(stamp, None);
        let earlier = known.map(|seen| seen.state).filter(State::is_directory);
        state.generated = match earlier {
            Some(earlier) => earlier.generated,
            None => self.journal.index().is_closed(path) || (is_tracked && self.disk.is_generated(path)),
        };
        let may_be_new = |look: &LookOptions| match look.enter {
            Enter::Never => false,
            Enter::IfChanged => earlier != Some(state),
            Enter::Always => true,
        };
        let Some(look) = enter.filter(|look| !state.generated && may_be_new(look)) else {
            return Ok(BaselineEntry { state, changed: Some(stamp.changed), is_tracked });
        };
        let names = self.disk.names(path);
        // What a locked directory holds must not seem new when a command unlocks it.
        if earlier.is_none() && (names.is_err() || is_locked(state.mode)) {
            state.generated = self.open_calls(tx)?.iter().all(|call| !call.kind.is_command());
        }
        if let (Ok(names), false) = (names, state.generated) {
            let mut entries: BTreeSet<_> = names.into_iter().map(|name| path.join(name)).collect();
            match earlier {
                Some(_) => entries.extend(tx.seen_in(path)?.into_iter().map(|(path, _)| path)),
                None => drop(self.fresh.insert(path.to_owned())),
            }
            let look =
                LookOptions { priority: look.priority.min(CopyPriority::Changed), reread: false, ..look };
            self.add(entries.into_iter().map(|entry| Task::Look(entry, look)));
        }
        Ok(BaselineEntry { state, changed: Some(stamp.changed), is_tracked })
    }

    /// How a file or link is seen now, with a copy if there is room for one.
    fn file(
        &mut self,
        tx: &mut Tx<'_>,
        path: &Path,
        stamp: &Stamp,
        (known, is_tracked): (Option<BaselineEntry>, bool),
        look: LookOptions,
    ) -> Result<BaselineEntry> {
        let current = known.filter(|seen| seen.is_current(stamp));
        if let Some(seen) = current.filter(|seen| !look.reread && !self.is_worth_copying(tx, seen, look)) {
            return Ok(BaselineEntry { is_tracked, ..seen });
        }
        let content = match stamp.kind {
            Kind::Link => {
                self.disk.link_target(path).ok().map(|to| tx.store_bytes(bytes_of(&to))).transpose()?
            }
            _ if stamp.placeholder => None,
            _ => self.copy(tx, path, stamp, look, known.map(|seen| seen.state))?,
        };
        if let Some(hash) = &content
            && stamp.size > SMALL_FILE
            && look.copies_up_to.is_some()
        {
            // A turn may have moved it, and recorded that without a copy.
            tx.note_late_copy(&State::new(stamp, None), hash)?;
        }
        let content = content.or(current.and_then(|seen| seen.state.content));
        Ok(BaselineEntry {
            state: State::new(stamp, content),
            changed: stamp.settled.then_some(stamp.changed),
            is_tracked,
        })
    }

    fn copy(
        &mut self,
        tx: &mut Tx<'_>,
        path: &Path,
        stamp: &Stamp,
        look: LookOptions,
        earlier: Option<State>,
    ) -> Result<Option<Hash>> {
        let limits = self.journal.limits();
        let copied = earlier.filter(|state| state.content.is_some()).map(|state| state.size);
        let is_wanted = self.asks_for_copy(look, stamp.size) || self.is_shown(tx, path, stamp.size, look)?;
        // A file that has had a copy goes on having one.
        let priority = if copied.is_some() { look.priority.max(CopyPriority::Named) } else { look.priority };
        let has_room = is_wanted && limits.have_room(tx, priority, stamp.size, copied.unwrap_or(0));
        if let Some(read) =
            self.offer.take().filter(|read| has_room && stamp.proves_unchanged_since(&read.stamp))
        {
            return tx.store_hashed(&read.bytes, read.hash).map(Some);
        }
        // Without room, it still has a copy if this content is stored already.
        let may_be_stored = copied == Some(stamp.size)
            || (priority == CopyPriority::AboutToReplace && stamp.size <= limits.budget);
        let file = match priority {
            _ if !has_room && !may_be_stored => return Ok(None),
            CopyPriority::AboutToReplace if stamp.mode & 0o400 == 0 => {
                let mut access = Access::new(self.journal);
                access.open(path, stamp.mode);
                self.disk.open_file(path, stamp)
            }
            _ => self.disk.open_file(path, stamp),
        };
        match file {
            Ok(file) if has_room => tx.store_file(file, stamp.size),
            Ok(file) => tx.find_file(&file, stamp.size),
            Err(_) => Ok(None),
        }
    }
}
