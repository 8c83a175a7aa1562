//! Brings the whole baseline up to date, by way of the index.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use index::{Changed, Feed, Index};
use policy::Rules;

use crate::baseline::BaselineEntry;
use crate::state::State;
use crate::survey::{Attribution, AuditSource, LookOptions, Survey, Task};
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
pub(crate) struct IndexCursor {
    feed: Feed,
    /// The rules whose guarded paths are all in the baseline.
    revision: Option<u64>,
    /// Whether anything has changed since generated directories were last judged.
    has_changed_since_check: bool,
}

impl IndexCursor {
    pub fn new(index: &Index) -> Self {
        Self { feed: index.follow(|| ()), revision: None, has_changed_since_check: true }
    }
}

impl Journal {
    /// Copies what is not yet in the journal, so that the first command need not. It reports its
    /// progress if it takes a while. The process may end at any time; what is done stays done.
    pub fn prepare(&self, rules: &Rules, report: impl Fn(Progress)) -> Result<()> {
        self.start_copying_ahead();
        self.build_baseline(rules, report)
    }

    /// From now on, every file in the baseline is to have a copy.
    pub(crate) fn start_copying_ahead(&self) {
        let index_cursor = self.0.index_cursor.lock();
        if !self.0.copies_ahead.swap(true, Ordering::Relaxed) {
            index_cursor.feed.rewind();
        }
    }

    /// Like [`prepare`](Self::prepare) for commands that will be paused, which need no copies.
    pub fn build_baseline(&self, rules: &Rules, report: impl Fn(Progress)) -> Result<()> {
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

    /// Takes every change made so far into the baseline. With `walk_up_to`, a folder of at most that many
    /// entries is walked if events leave a doubt; in a larger one, the guarded paths are looked at instead.
    pub(crate) fn catch_up(
        &self,
        rules: &Rules,
        walk_up_to: Option<usize>,
        report: impl FnMut(usize),
    ) -> Result<()> {
        let mut index_cursor = self.0.index_cursor.lock();
        let is_certain = match walk_up_to {
            Some(most) => self.index().refresh_thoroughly(most)?,
            None => self.index().refresh().map(|()| true)?,
        };
        // Before the feed is read, so that the feed holds the directories that lead to these paths.
        let protected = self.index().protected_as_known(rules);
        let changed = index_cursor.feed.take();
        let look_at_guarded =
            !is_certain || changed == Changed::Everything || index_cursor.revision != Some(rules.revision());
        let mut tasks = match &changed {
            Changed::Everything => vec![Task::Compare(PathBuf::new())],
            Changed::Paths(paths) => {
                paths.iter().map(|path| Task::Look(path.clone(), LookOptions::WRITTEN)).collect()
            }
        };
        if look_at_guarded {
            let guarded = protected.iter().filter(|entry| guards(entry.protection));
            let inside = guarded.filter_map(|entry| entry.path.strip_prefix(self.index().root()).ok());
            tasks.extend(inside.map(|path| Task::Look(path.to_owned(), LookOptions::GUARDED)));
        }
        if changed == Changed::Everything {
            for git in self.index().git_folders() {
                tasks.extend(
                    git_state::STATE.iter().map(|name| Task::Look(git.join(name), LookOptions::TREE)),
                );
            }
        }
        if tasks.is_empty() && !look_at_guarded {
            return Ok(());
        }
        index_cursor.has_changed_since_check = true;
        match self.apply_changes(rules, tasks, &changed, report) {
            Ok(()) => index_cursor.revision = Some(rules.revision()),
            Err(error) => {
                index_cursor.feed.rewind();
                return Err(error);
            }
        }
        Ok(())
    }

    fn apply_changes(
        &self,
        rules: &Rules,
        mut tasks: Vec<Task>,
        changed: &Changed,
        report: impl FnMut(usize),
    ) -> Result<()> {
        if *changed == Changed::Everything {
            let uncovered =
                self.store().begin()?.seen_at_edges()?.into_iter().filter(|(_, seen)| !seen.is_tracked);
            tasks.extend(uncovered.map(|(path, _)| Task::Look(path, LookOptions::ENTRY)));
        }
        let mut survey = Survey::new(self, rules, Attribution::Calls(None))?;
        survey.add(tasks);
        let mut tx = survey.run(report)?;
        match changed {
            Changed::Everything => survey.audit_tree(&mut tx, Path::new(""), AuditSource::Index)?,
            Changed::Paths(paths) => survey.audit_paths(&mut tx, paths.iter())?,
        }
        tx.commit()
    }

    /// Starts to track directories that are no longer generated. Their files would look new, so this waits
    /// until no command is running that they could be attributed to.
    pub(crate) fn track_former_generated(&self, rules: &Rules) -> Result<()> {
        let mut index_cursor = self.0.index_cursor.lock();
        if !index_cursor.has_changed_since_check {
            return Ok(());
        }
        let mut tx = self.store().begin()?;
        if tx.open_calls(self.directory())?.iter().any(|call| call.kind.is_command()) {
            return Ok(());
        }
        let mut survey = Survey::new(self, rules, Attribution::Nobody)?;
        for (path, seen) in tx.seen_at_edges()? {
            let index = self.index();
            let is_still = || index.is_generated(&path) || index.children(&path).is_none();
            if seen.state.generated && !is_still() && !survey.disk.is_generated(&path) {
                let entry = BaselineEntry { state: State { generated: false, ..seen.state }, ..seen };
                tx.set_seen(&path, Some(&seen), Some(&entry))?;
                survey.look_now(&mut tx, &path, LookOptions::TREE)?;
                survey.audit_tree(&mut tx, &path, AuditSource::Index)?;
            }
        }
        tx.commit()?;
        index_cursor.has_changed_since_check = false;
        Ok(())
    }
}
