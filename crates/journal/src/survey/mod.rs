//! Compares paths on the disk with the baseline, copies what is new and attributes what has changed.
//!
//! The index only says where to look. What goes into the baseline is read from the disk while the
//! journal is locked, so an older observation can never replace a newer one.
//!
//! A long survey commits as it goes, and the process may die after any commit. So the baseline is a
//! whole tree at each of them: an entry is added after its directory, and a directory goes together
//! with all that was below it. The next comparison from the top then finds whatever was left to do.

mod audit;
mod entry;
mod read_ahead;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use policy::Rules;

use crate::attribution::OpenCall;
use crate::budget::{CopyPriority, SMALL_FILE};
use crate::disk::Disk;
use crate::store::Tx;
use crate::{Journal, Result, State};
pub(crate) use audit::AuditSource;
use read_ahead::{Content, ReadAhead};

/// Files above this size wait until the smaller ones have had their share of the budget.
const SMALL: u64 = 64 << 10;

/// How long a survey keeps the journal to itself while a call in this process waits for it.
const SHORT_TRANSACTION: Duration = Duration::from_millis(5);

/// A survey that has come this far is worth a second thread.
const LONG: usize = 50;

/// How to look at a path.
#[derive(Clone, Copy)]
pub(crate) struct LookOptions {
    pub priority: CopyPriority,
    /// Also inside a generated directory.
    pub anywhere: bool,
    /// Read it even if its stamp is the same: a write through a memory map may leave that as it was.
    pub reread: bool,
    pub enter: Enter,
    /// The largest file that is copied although the journal does not copy ahead.
    pub copies_up_to: Option<u64>,
}

/// When to look at the entries of a directory too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Enter {
    Never,
    IfChanged,
    Always,
}

impl LookOptions {
    pub const ENTRY: Self = Self {
        priority: CopyPriority::Changed,
        anywhere: false,
        reread: false,
        enter: Enter::IfChanged,
        copies_up_to: None,
    };
    pub const WRITTEN: Self = Self { reread: true, ..Self::ENTRY };
    pub const TREE: Self = Self { priority: CopyPriority::Present, enter: Enter::Always, ..Self::ENTRY };
    pub const GUARDED: Self = Self { copies_up_to: Some(u64::MAX), ..Self::TREE };
    pub const NAMED: Self =
        Self { priority: CopyPriority::Named, anywhere: true, reread: true, ..Self::GUARDED };
    pub const ALONE: Self = Self { anywhere: true, enter: Enter::Never, ..Self::ENTRY };
    pub const SMALL: Self =
        Self { priority: CopyPriority::Named, copies_up_to: Some(SMALL_FILE), ..Self::ALONE };
    pub const ABOUT_TO_REPLACE: Self =
        Self { priority: CopyPriority::AboutToReplace, copies_up_to: Some(u64::MAX), ..Self::ALONE };
}

pub(crate) enum Task {
    Look(PathBuf, LookOptions),
    /// Look at whatever the index says is not as in the baseline, in and below this directory.
    Compare(PathBuf),
}

/// Which calls a survey attributes its findings to.
#[derive(Clone, Copy)]
pub(crate) enum Attribution {
    /// The open calls, of which this one is finishing.
    Calls(Option<i64>),
    /// Nobody: the journal made these changes itself.
    Nobody,
}

/// A comparison in progress.
pub(crate) struct Survey<'a> {
    journal: &'a Journal,
    rules: &'a Rules,
    pub attribute_to: Attribution,
    pub disk: Disk,
    /// The last is done first.
    tasks: Vec<Task>,
    large: BTreeMap<Reverse<(u64, PathBuf)>, LookOptions>,
    /// Directories that this survey has met for the first time and read whole.
    fresh: HashSet<PathBuf>,
    /// The answer of `tracks_entries` for the directory last asked about.
    recent: Option<(PathBuf, bool)>,
    calls: Option<Vec<OpenCall>>,
    read_ahead: Option<ReadAhead>,
    /// What was read ahead for the path that is being looked at.
    offer: Option<Content>,
    /// How many entries are done.
    pub done: usize,
}

impl<'a> Survey<'a> {
    pub fn new(journal: &'a Journal, rules: &'a Rules, attribute_to: Attribution) -> Result<Self> {
        let disk = Disk::open(journal.index().root())?;
        let (tasks, large, fresh) = Default::default();
        Ok(Self {
            journal,
            rules,
            attribute_to,
            disk,
            tasks,
            large,
            fresh,
            recent: None,
            calls: None,
            read_ahead: None,
            offer: None,
            done: 0,
        })
    }

    /// Adds tasks, to be done in this order and before those added earlier.
    pub fn add(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        self.tasks.extend(tasks.into_iter().rev());
    }

    /// Adds the paths that a call names, and the directories that lead to them.
    pub fn add_named(&mut self, paths: &[PathBuf]) {
        let named: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
        let look = |path: &Path| if named.contains(path) { LookOptions::NAMED } else { LookOptions::ALONE };
        let all = with_ancestors(named.iter().copied());
        self.add(all.into_iter().map(|path| Task::Look(path.to_owned(), look(path))));
    }

    /// Does all tasks, and lets others at the journal now and then. The last transaction is left
    /// open, so that the caller can act before anybody else notices a change.
    pub fn run(&mut self, mut report: impl FnMut(usize)) -> Result<Tx<'a>> {
        loop {
            let (mut tx, start) = (self.journal.store().begin()?, Instant::now());
            self.resume();
            loop {
                if !self.step(&mut tx)? {
                    return Ok(tx);
                }
                let held = start.elapsed();
                if held >= self.journal.limits().longest_transaction
                    || (held >= SHORT_TRANSACTION && self.journal.store().is_wanted())
                {
                    break;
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
        self.read_ahead.iter_mut().for_each(ReadAhead::resume);
    }

    /// Looks at one path, and whatever that leads to, within the caller's transaction.
    pub fn look_now(&mut self, tx: &mut Tx<'_>, path: &Path, look: LookOptions) -> Result<Option<State>> {
        self.tasks.push(Task::Look(path.to_owned(), look));
        while self.step(tx)? {}
        tx.state_at(path)
    }

    fn step(&mut self, tx: &mut Tx<'_>) -> Result<bool> {
        if let Some(((path, look), content)) = self.next_read_ahead(tx) {
            self.offer = content;
            self.look(tx, path, look, true)?;
            self.offer = None;
            return Ok(true);
        }
        match self.tasks.pop() {
            Some(Task::Look(path, look)) if look.reread && !look.anywhere && is_in(&self.fresh, &path) => {}
            Some(Task::Look(path, look)) => self.look(tx, path, look, true)?,
            Some(Task::Compare(directory)) => self.compare(tx, &directory)?,
            None => match self.large.pop_last() {
                Some((Reverse((_, path)), look)) => self.look(tx, path, look, false)?,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    /// Hands the next tasks to the second thread, as far as they are files that the first copy wants.
    /// Once that thread exists it holds tasks, so it is asked until it has none.
    fn next_read_ahead(&mut self, tx: &mut Tx<'_>) -> Option<((PathBuf, LookOptions), Option<Content>)> {
        if self.read_ahead.is_none() {
            if !self.journal.copies_ahead() || self.fresh.is_empty() || self.done + self.tasks.len() < LONG {
                return None;
            }
            self.read_ahead = ReadAhead::start(self.journal.index().root()).ok();
        }
        let has_room = self.journal.limits().have_room(tx, CopyPriority::Present, SMALL, 0);
        let is_new = |task: &mut Task| match task {
            Task::Look(path, look) => has_room && !look.reread && is_in(&self.fresh, path),
            Task::Compare(_) => false,
        };
        self.read_ahead.as_mut()?.next(|| match self.tasks.pop_if(is_new)? {
            Task::Look(path, look) => Some((path, look)),
            Task::Compare(_) => None,
        })
    }

    fn compare(&mut self, tx: &mut Tx<'_>, directory: &Path) -> Result<()> {
        let Some(children) = self.journal.index().children(directory) else { return Ok(()) };
        let mut known: BTreeMap<_, _> = tx.seen_in(directory)?.into_iter().collect();
        let mut below = Vec::new();
        for child in children {
            let path = directory.join(child.name);
            match known.remove(&path).filter(|seen| seen.is_current(&child.stamp)) {
                Some(seen) if seen.tracks_entries() => below.push(Task::Compare(path)),
                Some(seen) if !self.is_worth_copying(tx, &seen, LookOptions::TREE) => {}
                _ => {
                    below.push(Task::Look(path, LookOptions::TREE));
                    continue;
                }
            }
            self.done += 1;
        }
        self.add(below);
        self.add(known.into_keys().map(|gone| Task::Look(gone, LookOptions::TREE)));
        Ok(())
    }
}

fn is_in(directories: &HashSet<PathBuf>, path: &Path) -> bool {
    path.parent().is_some_and(|parent| directories.contains(parent))
}

/// The paths and all directories that lead to them, parents first.
pub(crate) fn with_ancestors<'p>(paths: impl Iterator<Item = &'p Path>) -> BTreeSet<&'p Path> {
    let mut all = BTreeSet::new();
    for path in paths {
        for above in path.ancestors() {
            if above.as_os_str().is_empty() || !all.insert(above) {
                break;
            }
        }
    }
    all
}
