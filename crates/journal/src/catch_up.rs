//! Brings the whole baseline up to date, by way of the index.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use index::{Changed, Feed, Index};
use policy::Rules;

use crate::baseline::Seen;
use crate::state::State;
use crate::survey::{Blame, Look, Survey, Task, Witness};
use crate::{Journal, Result, git_state, guards};

/// How far the first comparison of the folder has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The entries that are done.
    pub done: usize,
    /// How many there are.
    pub total: usize,
}

/// This process's place in the index's changes.
pub(crate) struct Follower {
    feed: Feed,
    /// The rules whose guarded paths are all in the baseline.
    revision: Option<u64>,
    /// Whether anything has changed since generated directories were last judged.
    has_moved_on: bool,
}

impl Follower {
    pub fn new(index: &Index) -> Self {
        Self { feed: index.follow(|| ()), revision: None, has_moved_on: true }
    }
}

impl Journal {
    /// Copies what is not yet in the journal, so that the first command need not. It reports its
    /// progress if it takes a while. The process may end at any time; what is done stays done.
    pub fn prepare(&self, rules: &Rules, report: impl Fn(Progress)) -> Result<()> {
        self.start_copying_ahead();
        self.take_stock(rules, report)
    }

    /// From now on, every file in the baseline is to have a copy.
    pub(crate) fn start_copying_ahead(&self) {
        let follower = self.0.follower.lock();
        if !self.0.copies_ahead.swap(true, Ordering::Relaxed) {
            follower.feed.rewind();
        }
    }

    /// Like [`prepare`](Self::prepare) for commands that will be paused, which need no copies.
    pub fn take_stock(&self, rules: &Rules, report: impl Fn(Progress)) -> Result<()> {
        self.restore_true_modes();
        let mut total = None;
        self.catch_up(rules, None, |done| {
            let total = *total.get_or_insert_with(|| self.index().count_ungenerated());
            report(Progress { done: done.min(total), total });
        })?;
        self.close_orphans(rules)?;
        self.link_repositories().map(drop)
    }

    /// How many files outside generated directories have no copy, as of now.
    pub fn uncovered(&self, rules: &Rules) -> Result<u64> {
        self.start_copying_ahead();
        self.catch_up(rules, None, |_| ())?;
        Ok(self.store().begin()?.totals.uncopied)
    }

    /// Absorbs every change made so far. With `walk_up_to`, a folder of at most that many entries is
    /// walked if events leave a doubt; in a larger one, the guarded paths are looked at instead.
    pub(crate) fn catch_up(
        &self,
        rules: &Rules,
        walk_up_to: Option<usize>,
        report: impl FnMut(usize),
    ) -> Result<()> {
        let mut follower = self.0.follower.lock();
        let is_certain = match walk_up_to {
            Some(most) => self.index().refresh_thoroughly(most)?,
            None => self.index().refresh().map(|()| true)?,
        };
        // Before the feed is read, so that the feed holds the directories that lead to these paths.
        let protected = self.index().protected_as_known(rules);
        let changed = follower.feed.take();
        let look_at_guarded =
            !is_certain || changed == Changed::Everything || follower.revision != Some(rules.revision());
        let mut tasks = match &changed {
            Changed::Everything => vec![Task::Compare(PathBuf::new())],
            Changed::Paths(paths) => {
                paths.iter().map(|path| Task::Look(path.clone(), Look::WRITTEN)).collect()
            }
        };
        if look_at_guarded {
            let guarded = protected.iter().filter(|entry| guards(entry.protection));
            let inside = guarded.filter_map(|entry| entry.path.strip_prefix(self.index().root()).ok());
            tasks.extend(inside.map(|path| Task::Look(path.to_owned(), Look::GUARDED)));
        }
        if changed == Changed::Everything {
            for git in self.index().git_folders() {
                tasks.extend(git_state::STATE.iter().map(|name| Task::Look(git.join(name), Look::TREE)));
            }
        }
        if tasks.is_empty() && !look_at_guarded {
            return Ok(());
        }
        follower.has_moved_on = true;
        match self.absorb(rules, tasks, &changed, report) {
            Ok(()) => follower.revision = Some(rules.revision()),
            Err(error) => {
                follower.feed.rewind();
                return Err(error);
            }
        }
        Ok(())
    }

    fn absorb(
        &self,
        rules: &Rules,
        mut tasks: Vec<Task>,
        changed: &Changed,
        report: impl FnMut(usize),
    ) -> Result<()> {
        if *changed == Changed::Everything {
            let uncovered =
                self.store().begin()?.seen_at_edges()?.into_iter().filter(|(_, seen)| !seen.covered);
            tasks.extend(uncovered.map(|(path, _)| Task::Look(path, Look::ENTRY)));
        }
        let mut survey = Survey::new(self, rules, Blame::Calls(None))?;
        survey.add(tasks);
        let mut tx = survey.run(report)?;
        match changed {
            Changed::Everything => survey.audit_tree(&mut tx, Path::new(""), Witness::Index)?,
            Changed::Paths(paths) => survey.audit_paths(&mut tx, paths.iter())?,
        }
        tx.commit()
    }

    /// Covers directories that are no longer generated. Their files are not new, so this waits for a
    /// time when no command could be blamed for them.
    pub(crate) fn cover_former_generated(&self, rules: &Rules) -> Result<()> {
        let mut follower = self.0.follower.lock();
        if !follower.has_moved_on {
            return Ok(());
        }
        let mut tx = self.store().begin()?;
        if tx.open_calls(self.directory())?.iter().any(|call| call.kind.is_command()) {
            return Ok(());
        }
        let mut survey = Survey::new(self, rules, Blame::Nobody)?;
        for (path, seen) in tx.seen_at_edges()? {
            let index = self.index();
            let is_still = || index.is_generated(&path) || index.children(&path).is_none();
            if seen.state.generated && !is_still() && !survey.disk.is_generated(&path) {
                let covered = Seen { state: State { generated: false, ..seen.state }, ..seen };
                tx.set_seen(&path, Some(&seen), Some(&covered))?;
                survey.look_now(&mut tx, &path, Look::TREE)?;
                survey.audit_tree(&mut tx, &path, Witness::Index)?;
            }
        }
        tx.commit()?;
        follower.has_moved_on = false;
        Ok(())
    }
}
