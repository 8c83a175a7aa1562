//! Compares paths on the disk with the baseline, copies what is new and attributes what has changed.
//!
//! The index only says where to look. What goes into the baseline is read from the disk while the
//! journal is locked, so an older observation can never replace a newer one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use index::{Kind, Stamp};
use policy::Rules;

use crate::access::is_locked;
use crate::attribution::OpenCall;
use crate::baseline::Seen;
use crate::budget::Claim;
use crate::disk::Disk;
use crate::state::{Change, Hash, State, bytes_of, is_unchanged};
use crate::store::Tx;
use crate::{CallKind, Journal, Result, is_guarded};

/// Files above this size wait until the smaller ones have had their share of the budget.
const SMALL: u64 = 64 << 10;

/// How long a survey keeps the journal to itself, and how long if a call in this process waits.
const STRETCH: Duration = Duration::from_millis(100);
const SHORT_STRETCH: Duration = Duration::from_millis(5);

/// How to look at a path.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub claim: Claim,
    /// Also inside a generated directory.
    pub anywhere: bool,
    /// Read it even if its stamp is the same: a write through a memory map may leave that as it was.
    pub reread: bool,
    pub enter: Enter,
}

/// When to look at the entries of a directory too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Enter {
    Never,
    IfChanged,
    Always,
}

impl Look {
    pub const ENTRY: Self =
        Self { claim: Claim::Changed, anywhere: false, reread: false, enter: Enter::IfChanged };
    pub const WRITTEN: Self = Self { reread: true, ..Self::ENTRY };
    pub const TREE: Self = Self { claim: Claim::Present, enter: Enter::Always, ..Self::ENTRY };
    pub const NAMED: Self = Self { claim: Claim::Named, anywhere: true, reread: true, enter: Enter::Always };
    pub const ALONE: Self = Self { anywhere: true, enter: Enter::Never, ..Self::ENTRY };
    pub const ENDANGERED: Self = Self { claim: Claim::Endangered, ..Self::ALONE };
}

pub(crate) enum Task {
    Look(PathBuf, Look),
    /// Look at whatever the index says is not as in the baseline, in and below this directory.
    Compare(PathBuf),
}

/// Whom a survey holds responsible for what it finds.
#[derive(Clone, Copy)]
pub(crate) enum Blame {
    /// The open calls, of which this one is finishing.
    Calls(Option<i64>),
    /// Nobody: the journal made these changes itself.
    Nobody,
}

/// A comparison in progress.
pub(crate) struct Survey<'a> {
    journal: &'a Journal,
    rules: &'a Rules,
    pub blame: Blame,
    pub disk: Disk,
    /// The last is done first.
    tasks: Vec<Task>,
    large: BTreeMap<Reverse<(u64, PathBuf)>, Look>,
    /// Directories that this survey has met for the first time and read whole.
    fresh: HashSet<PathBuf>,
    /// The answer of `covers_entries` for the directory last asked about.
    recent: Option<(PathBuf, bool)>,
    calls: Option<Vec<OpenCall>>,
    /// How many entries are done.
    pub done: usize,
}

impl<'a> Survey<'a> {
    pub fn new(journal: &'a Journal, rules: &'a Rules, blame: Blame) -> Result<Self> {
        let disk = Disk::open(journal.index().root())?;
        let (tasks, large, fresh) = Default::default();
        Ok(Self { journal, rules, blame, disk, tasks, large, fresh, recent: None, calls: None, done: 0 })
    }

    /// Adds tasks, to be done in this order and before those added earlier.
    pub fn add(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        self.tasks.extend(tasks.into_iter().rev());
    }

    /// Adds the paths that a call names, and the directories that lead to them.
    pub fn add_named(&mut self, paths: &[PathBuf]) {
        let named: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
        let look = |path: &Path| if named.contains(path) { Look::NAMED } else { Look::ALONE };
        let all = with_ancestors(named.iter().copied());
        self.add(all.into_iter().map(|path| Task::Look(path.to_owned(), look(path))));
    }

    /// Does all tasks, and lets others at the journal now and then. The last transaction is left
    /// open, so that the caller can act before anybody else notices a change.
    pub fn run(&mut self, mut report: impl FnMut(usize)) -> Result<Tx<'a>> {
        loop {
            let (mut tx, start) = (self.journal.store().begin()?, Instant::now());
            self.resume();
            while start.elapsed() < if self.journal.store().is_wanted() { SHORT_STRETCH } else { STRETCH } {
                if !self.step(&mut tx)? {
                    return Ok(tx);
                }
            }
            tx.commit()?;
            report(self.done);
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Forgets what may have changed since the last transaction.
    pub fn resume(&mut self) {
        (self.recent, self.calls) = (None, None);
        self.disk.forget_handles();
    }

    /// Looks at one path, and whatever that leads to, within the caller's transaction.
    pub fn look_now(&mut self, tx: &mut Tx<'_>, path: &Path, look: Look) -> Result<Option<State>> {
        self.tasks.push(Task::Look(path.to_owned(), look));
        while self.step(tx)? {}
        Ok(tx.seen(path)?.map(|seen| seen.state))
    }

    fn step(&mut self, tx: &mut Tx<'_>) -> Result<bool> {
        match self.tasks.pop() {
            Some(Task::Look(path, look))
                if look.reread && !look.anywhere && self.is_in_fresh_directory(&path) => {}
            Some(Task::Look(path, look)) => self.look(tx, path, look, true)?,
            Some(Task::Compare(directory)) => self.compare(tx, &directory)?,
            None => match self.large.pop_last() {
                Some((Reverse((_, path)), look)) => self.look(tx, path, look, false)?,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    fn is_in_fresh_directory(&self, path: &Path) -> bool {
        path.parent().is_some_and(|parent| self.fresh.contains(parent))
    }

    fn compare(&mut self, tx: &mut Tx<'_>, directory: &Path) -> Result<()> {
        let Some(children) = self.journal.index().children(directory) else { return Ok(()) };
        let mut known: BTreeMap<_, _> = tx.seen_in(directory)?.into_iter().collect();
        let mut below = Vec::new();
        for child in children {
            let path = directory.join(child.name);
            match known.remove(&path).filter(|seen| seen.is_current(&child.stamp)) {
                Some(seen) if seen.covers_entries() => below.push(Task::Compare(path)),
                Some(seen) if !self.is_worth_copying(tx, &seen, Claim::Present) => {}
                _ => {
                    below.push(Task::Look(path, Look::TREE));
                    continue;
                }
            }
            self.done += 1;
        }
        self.add(below);
        self.add(known.into_keys().map(|gone| Task::Look(gone, Look::TREE)));
        Ok(())
    }

    /// Whether a file that has no copy could have one now.
    fn is_worth_copying(&self, tx: &mut Tx<'_>, seen: &Seen, claim: Claim) -> bool {
        seen.state.content.is_none()
            && !seen.state.is_directory()
            && self.journal.limits().have_room(tx, claim, seen.state.size, 0)
    }

    fn look(&mut self, tx: &mut Tx<'_>, path: PathBuf, look: Look, may_wait: bool) -> Result<()> {
        // What cannot be looked at is not gone, so it stays as it was last seen.
        let Ok(stamp) = self.disk.stamp(&path) else { return Ok(()) };
        let stamp = stamp.filter(|stamp| stamp.kind != Kind::Special);
        let known = tx.seen(&path)?;
        let covered = known.is_some_and(|known| known.covered)
            || (stamp.is_some() && self.covers_entries(tx, path.parent().unwrap_or(Path::new("")))?);
        let is_wanted = |stamp: Stamp| {
            covered
                || look.anywhere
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
                Some(self.directory(tx, &path, &stamp, (known, covered), enter.then_some(look))?)
            }
            Some(stamp) if may_wait && stamp.size > SMALL => {
                self.large.entry(Reverse((stamp.size, path))).or_insert(look).reread |= look.reread;
                return Ok(());
            }
            Some(stamp) => Some(self.file(tx, &path, &stamp, (known, covered), look)?),
            None => None,
        };
        self.done += 1;
        let (before, after) = (known.map(|seen| seen.state), now.map(|seen| seen.state));
        tx.set_seen(&path, known.as_ref(), now.as_ref())?;
        if before.is_some_and(|state| state.is_directory())
            && !after.is_some_and(|state| state.is_directory())
        {
            self.add(tx.seen_below(&path)?.into_iter().map(|(gone, _)| Task::Look(gone, Look::ENTRY)));
        }
        match self.blame {
            Blame::Calls(looking) if !is_unchanged(before.as_ref(), after.as_ref()) => {
                tx.attribute(&Change { path, before, after }, covered, self.open_calls(tx)?, looking)
            }
            _ => Ok(()),
        }
    }

    fn open_calls(&mut self, tx: &Tx<'_>) -> Result<&[OpenCall]> {
        let calls = self.calls.take().map_or_else(|| tx.open_calls(self.journal.directory()), Ok)?;
        Ok(self.calls.insert(calls))
    }

    fn covers_entries(&mut self, tx: &mut Tx<'_>, directory: &Path) -> Result<bool> {
        match &self.recent {
            _ if directory.as_os_str().is_empty() => return Ok(true),
            Some((recent, covers)) if recent.as_os_str() == directory.as_os_str() => return Ok(*covers),
            _ => {}
        }
        let mut covers = false;
        if let Some(seen) = tx.seen(directory)?.filter(Seen::covers_entries) {
            // A directory that has held the user's files stays covered, whatever is put into it later.
            covers = self.fresh.contains(directory)
                || !tx.was_empty(directory)?
                || !self.disk.is_generated(directory);
            let judged = Seen { state: State { generated: !covers, ..seen.state }, ..seen };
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
        (known, covered): (Option<Seen>, bool),
        enter: Option<Look>,
    ) -> Result<Seen> {
        self.recent = None;
        let mut state = State::new(stamp, None);
        let earlier = known.map(|seen| seen.state).filter(State::is_directory);
        state.generated = match earlier {
            Some(earlier) => earlier.generated,
            None => self.journal.index().is_closed(path) || (covered && self.disk.is_generated(path)),
        };
        let may_be_new = |look: &Look| match look.enter {
            Enter::Never => false,
            Enter::IfChanged => earlier != Some(state),
            Enter::Always => true,
        };
        let Some(look) = enter.filter(|look| !state.generated && may_be_new(look)) else {
            return Ok(Seen { state, changed: Some(stamp.changed), covered });
        };
        let names = self.disk.names(path);
        // What a locked directory holds must not seem new when a command unlocks it.
        if earlier.is_none() && (names.is_err() || is_locked(state.mode)) {
            state.generated = self.open_calls(tx)?.iter().all(|call| call.kind != CallKind::Command);
        }
        if let (Ok(names), false) = (names, state.generated) {
            let mut entries: BTreeSet<_> = names.into_iter().map(|name| path.join(name)).collect();
            match earlier {
                Some(_) => entries.extend(tx.seen_in(path)?.into_iter().map(|(path, _)| path)),
                None => drop(self.fresh.insert(path.to_owned())),
            }
            let look = Look { claim: look.claim.min(Claim::Changed), reread: false, ..look };
            self.add(entries.into_iter().map(|entry| Task::Look(entry, look)));
        }
        Ok(Seen { state, changed: Some(stamp.changed), covered })
    }

    /// How a file or link is seen now, with a copy if there is room for one.
    fn file(
        &mut self,
        tx: &mut Tx<'_>,
        path: &Path,
        stamp: &Stamp,
        (known, covered): (Option<Seen>, bool),
        look: Look,
    ) -> Result<Seen> {
        let current = known.filter(|seen| seen.is_current(stamp));
        if let Some(seen) =
            current.filter(|seen| !look.reread && !self.is_worth_copying(tx, seen, look.claim))
        {
            return Ok(Seen { covered, ..seen });
        }
        let content = match stamp.kind {
            Kind::Link => {
                self.disk.link_target(path).ok().map(|to| tx.store_bytes(bytes_of(&to))).transpose()?
            }
            _ if stamp.placeholder => None,
            _ => self.copy(tx, path, stamp, look.claim, known.map(|seen| seen.state))?,
        };
        let content = content.or(current.and_then(|seen| seen.state.content));
        Ok(Seen {
            state: State::new(stamp, content),
            changed: stamp.settled.then_some(stamp.changed),
            covered,
        })
    }

    fn copy(
        &mut self,
        tx: &mut Tx<'_>,
        path: &Path,
        stamp: &Stamp,
        claim: Claim,
        earlier: Option<State>,
    ) -> Result<Option<Hash>> {
        let limits = self.journal.limits();
        let copied = earlier.filter(|state| state.content.is_some()).map(|state| state.size);
        // A file that has had a copy goes on having one.
        let claim = if copied.is_some() { claim.max(Claim::Named) } else { claim };
        let has_room = limits.have_room(tx, claim, stamp.size, copied.unwrap_or(0));
        // Without room, it still has a copy if this content is stored already.
        let may_be_stored =
            copied == Some(stamp.size) || (claim == Claim::Endangered && stamp.size <= limits.budget);
        let file = match claim {
            _ if !has_room && !may_be_stored => return Ok(None),
            Claim::Endangered => self.disk.open_file_as_owner(path, stamp),
            _ => self.disk.open_file(path, stamp),
        };
        match file {
            Ok(file) if has_room => tx.store_file(file, stamp.size),
            Ok(file) => tx.find_file(&file, stamp.size),
            Err(_) => Ok(None),
        }
    }
}

/// The paths and all directories that lead to them, parents first.
pub(crate) fn with_ancestors<'p>(paths: impl Iterator<Item = &'p Path>) -> BTreeSet<&'p Path> {
    paths.flat_map(Path::ancestors).filter(|path| !path.as_os_str().is_empty()).collect()
}
