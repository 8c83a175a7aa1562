//! One call, from before it runs until its changes are known.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use index::Kind;
use policy::Rules;

use crate::access::{Access, is_locked};
use crate::call::{Call, CallKind, CallLock};
use crate::clock::{now, now_in_nanoseconds};
use crate::disk::Disk;
use crate::links::Links;
use crate::state::{bytes_of, join_paths};
use crate::store::Tx;
use crate::survey::{Attribution, AuditSource, LookOptions, Survey};
use crate::{Change, Journal, Repository, Result, Review, Risks, State, head};

/// A call that is running. If this is dropped unfinished, its changes are found as after a crash.
pub struct Recording {
    journal: Journal,
    lock: CallLock,
    call: Call,
    began: SystemTime,
    repositories: Vec<Repository>,
    linked: Vec<(PathBuf, State)>,
    /// What to ask about before the call starts.
    pub risks: Risks,
}

/// What a call has done.
pub struct Recorded {
    /// What undo covers.
    pub changes: Vec<Change>,
    /// A command's changes to skills, blocked paths and auto-run config.
    pub review: Option<Review>,
    /// The repositories whose history a command deleted.
    pub lost: Vec<Repository>,
}

impl Journal {
    /// Makes sure that the earlier state of whatever the call can change is in the journal.
    pub fn begin(&self, call: Call, rules: &Rules) -> Result<Recording> {
        if call.kind == CallKind::Command {
            self.start_copying_ahead();
        }
        if call.kind != CallKind::FileTool {
            self.catch_up(rules, None, |_| ())?;
            self.track_former_generated(rules)?;
        }
        let repositories = if call.kind.is_command() { self.link_repositories()? } else { Vec::new() };
        let mut tx = self.look_at_named(&call.paths, rules, None)?;
        let risks = self.risks(&mut tx, &call, rules)?;
        let lock = self.open_call(&tx, &call)?;
        tx.commit()?;
        Ok(Recording {
            journal: self.clone(),
            lock,
            call,
            began: SystemTime::now(),
            repositories,
            linked: Vec::new(),
            risks,
        })
    }

    pub(crate) fn open_call(&self, tx: &Tx<'_>, call: &Call) -> Result<CallLock> {
        let turn = self.turn_for(tx, call)?;
        let id = tx.insert(
            "INSERT INTO calls (turn, key, kind, paths, writes_outside, open) VALUES (?, ?, ?, ?, ?, TRUE)",
            (turn, &call.id, call.kind, join_paths(&call.paths), call.writes_outside),
        )?;
        Ok(CallLock::create(self.directory(), id)?)
    }

    fn look_at_named<'a>(&'a self, paths: &[PathBuf], rules: &'a Rules, call: Option<i64>) -> Result<Tx<'a>> {
        if paths.is_empty() {
            return self.store().begin();
        }
        let mut survey = Survey::new(self, rules, Attribution::Calls(call))?;
        survey.add_named(paths);
        let mut tx = survey.run(|_| ())?;
        for path in paths {
            survey.audit_tree(&mut tx, path, AuditSource::Disk)?;
        }
        Ok(tx)
    }

    fn turn_for(&self, tx: &Tx<'_>, call: &Call) -> Result<i64> {
        match tx.one("SELECT id FROM turns WHERE chat = ? AND key = ?", [&call.chat, &call.turn], |row| {
            row.get(0)
        })? {
            Some(turn) => Ok(turn),
            None => tx.insert(
                "INSERT INTO turns (chat, key, started, audited, head) VALUES (?, ?, ?, ?, ?)",
                (&call.chat, &call.turn, now(), now_in_nanoseconds(), head::of(self.index().root())),
            ),
        }
    }

    /// Finishes the calls whose process has died. What changed since may be theirs or the user's, so
    /// undoing it asks.
    pub fn close_orphans(&self, rules: &Rules) -> Result<()> {
        let open = self.store().begin()?.open_calls(self.directory())?;
        // A job's changes are found when somebody looks.
        if open.iter().any(|call| matches!(call.kind, CallKind::Keeping | CallKind::UnpausedJob)) {
            self.catch_up(rules, None, |_| ())?;
        }
        for call in open.iter().filter(|call| call.orphaned) {
            if call.kind == CallKind::FileTool {
                self.remove_unfinished_beside(&call.paths)?;
            } else {
                self.catch_up(rules, None, |_| ())?;
            }
            let mut tx = self.look_at_named(&call.paths, rules, None)?;
            self.look_outside(&mut tx, call.id, rules)?;
            tx.close_call(call.id)?;
            tx.commit()?;
        }
        Ok(())
    }

    fn remove_unfinished_beside(&self, paths: &[PathBuf]) -> Result<()> {
        let mut disk = Disk::open(self.index().root())?;
        for directory in BTreeSet::from_iter(paths.iter().filter_map(|path| path.parent())) {
            // Litter that cannot be removed is no reason to hold up an undo.
            let _ = disk.directory(directory).and_then(folder::remove_unfinished);
        }
        Ok(())
    }
}

impl Recording {
    /// Links the files without a copy at and below a path that a file tool is about to put into the trash.
    pub fn link_before_deleting(&mut self, named: &Path) -> Result<()> {
        let (tx, links) = (self.journal.store().begin()?, Links::open(self.journal.directory())?);
        let mut disk = Disk::open(self.journal.index().root())?;
        let itself = tx.seen(named)?.map(|seen| (named.to_owned(), seen));
        for (path, seen) in itself.into_iter().chain(tx.seen_below(named)?) {
            let state = seen.state;
            if state.kind == Kind::File && !state.is_copied() && links.keep(&mut disk, &path, &state).is_ok()
            {
                self.risks.without_copy.remove(&path);
                self.linked.push((path, state));
            }
        }
        Ok(())
    }

    /// Finds what changed while the call ran.
    pub fn finish(self, rules: &Rules) -> Result<Recorded> {
        let (journal, id) = (&self.journal, self.lock.call);
        let mut tx = match self.call.kind {
            CallKind::FileTool => journal.look_at_named(&self.call.paths, rules, Some(id))?,
            _ => self.look_everywhere(rules)?,
        };
        let (changes, guarded) = (tx.changes_of_call(id)?, journal.guarded_changes(&tx, id, rules)?);
        let guarded = Review::worth_asking(&mut tx, guarded);
        let lost = journal.lost_among(self.repositories.clone())?;
        for repository in &lost {
            tx.withdraw_below(id, &repository.path)?;
        }
        for (path, state) in &self.linked {
            if tx.seen(path)?.is_some_and(|now| now.state.inode == state.inode) {
                Links::open(journal.directory())?.forget(state);
            }
        }
        tx.close_call(id)?;
        tx.commit()?;
        Ok(Recorded { changes, review: Review::new(journal, self.lock, guarded), lost })
    }

    fn look_everywhere(&self, rules: &Rules) -> Result<Tx<'_>> {
        let journal = &self.journal;
        // A walk may add a few milliseconds, or about a tenth of the command's own time.
        let affordable = 2_000 + 40 * self.began.elapsed().unwrap_or_default().as_millis() as usize;
        let mut access = Access::new(journal);
        let mut tx = loop {
            journal.catch_up(rules, Some(affordable), |_| ())?;
            let tx = journal.store().begin()?;
            // A command must not hide what it did behind a directory that cannot be listed.
            let mut has_opened = false;
            for change in tx.all_changes_of_call(self.lock.call)? {
                if let Some(after) =
                    change.after.filter(|after| after.is_directory() && is_locked(after.mode))
                {
                    has_opened |= access.open(&change.path, after.mode);
                }
            }
            if !has_opened {
                break tx;
            }
        };
        access.close(|path| {
            Survey::new(journal, rules, Attribution::Calls(None))?
                .look_now(&mut tx, path, LookOptions::ALONE)
                .map(drop)
        })?;
        Ok(tx)
    }
}

impl Tx<'_> {
    /// Takes the files in a git folder out of a call's turn. A deleted repository has a card of its own.
    fn withdraw_below(&self, call: i64, git: &Path) -> Result<()> {
        let inside = git.join("");
        let sql = "DELETE FROM turn_changes
                   WHERE turn = (SELECT turn FROM calls WHERE id = ?1) AND substr(path, 1, length(?2)) = ?2";
        self.run(sql, (call, bytes_of(&inside)))?;
        let sql = "UPDATE call_changes SET undoable = FALSE
                   WHERE call >= ?1 AND substr(path, 1, length(?2)) = ?2";
        self.run(sql, (call, bytes_of(&inside))).map(drop)
    }

    pub fn close_call(&self, call: i64) -> Result<()> {
        let idle =
            "DELETE FROM calls WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM call_changes WHERE call = ?1)";
        if self.run(idle, [call])? == 0 {
            self.run("UPDATE calls SET open = FALSE WHERE id = ?", [call])?;
        }
        Ok(())
    }
}
