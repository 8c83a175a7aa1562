//! Changes to skills, blocked paths and files that run by themselves: a person keeps them, or they are set aside.

use std::path::Path;

use index::Kind;
use policy::Rules;

use crate::call::{CallKind, CallLock};
use crate::clock::{now, now_in_nanoseconds};
use crate::state::{bytes_of, is_unchanged, split_paths};
use crate::store::Tx;
use crate::{
    Change, Direction, Journal, OnConflict, Outcome, Result, Revert, Reverted, State, TurnId, is_guarded,
};

/// Guarded changes that wait for an answer. If this is dropped, [`Journal::unanswered`] finds it again.
pub struct Review {
    journal: Journal,
    lock: CallLock,
    changes: Vec<Change>,
}

impl Review {
    /// A review if there is something to ask about; otherwise the call is done with.
    pub(crate) fn new(journal: &Journal, lock: CallLock, changes: Vec<Change>) -> Option<Self> {
        if !changes.is_empty() {
            return Some(Self { journal: journal.clone(), lock, changes });
        }
        lock.release();
        None
    }

    /// Those of the guarded changes that can have an effect.
    pub(crate) fn worth_asking(tx: &mut Tx<'_>, mut guarded: Vec<Change>) -> Vec<Change> {
        guarded.retain(|change| !does_nothing(change) && !is_new_plain_config(tx, change));
        guarded
    }

    /// What to ask about.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter()
    }

    /// Leaves the files as they are.
    pub fn keep(self) {
        self.lock.release();
    }

    /// Puts back what was there before. What is there now becomes a turn of its own that never
    /// expires, and redoing that turn restores it.
    pub fn set_aside(self, rules: &Rules) -> Result<Option<Reverted>> {
        let tx = self.journal.store().begin()?;
        // Another review may have put some of them back while this one waited for its answer.
        let changes = self.journal.guarded_changes(&tx, self.lock.call, rules)?;
        let sql = "SELECT turn, chat FROM calls JOIN turns ON turns.id = turn WHERE calls.id = ?";
        let Some((origin, chat)) = tx.one(sql, [self.lock.call], |row| <(i64, String)>::try_from(row))?
        else {
            self.lock.release();
            return Ok(None);
        };
        let sql = "INSERT INTO turns (chat, started, audited) VALUES (?, ?, ?)";
        let aside = tx.insert(sql, (chat, now(), now_in_nanoseconds()))?;
        changes.iter().try_for_each(|change| tx.add_to_turn(aside, change, false))?;
        tx.commit()?;

        let revert = Revert {
            turn: Some(TurnId(aside)),
            on_conflict: OnConflict::Overwrite(changes.iter().map(|change| change.path.clone()).collect()),
            ..Revert::last(Direction::Undo)
        };
        let Outcome::Reverted(reverted) = self.journal.revert(&revert, rules)? else {
            self.lock.release();
            return Ok(None);
        };
        let mut tx = self.journal.store().begin()?;
        withdraw(&tx, origin, &reverted.changes)?;
        self.update_pending_reviews(&mut tx, &changes)?;
        tx.commit()?;
        self.lock.release();
        Ok(Some(reverted))
    }

    /// Tells the other calls that have yet to be reviewed what the last accepted state of each path
    /// is. Otherwise denying their changes could restore the very content that was denied here.
    fn update_pending_reviews(&self, tx: &mut Tx<'_>, denied: &[Change]) -> Result<()> {
        let (journal, open) = (self.journal.directory(), tx.open_calls(self.journal.directory())?);
        let others = Vec::from_iter(CallLock::all(journal).filter(|call| *call != self.lock.call));
        for Change { path, before, .. } in denied {
            for call in &others {
                // A command that began earlier knows an earlier state still.
                let sql = "UPDATE call_changes SET before = ?1 WHERE call = ?2 AND path = ?3
                           AND (call > ?4 OR (SELECT kind FROM calls WHERE id = ?2) IN (?5, ?6))";
                tx.run(
                    sql,
                    (before, call, bytes_of(path), self.lock.call, CallKind::Job, CallKind::UnpausedJob),
                )?;
            }
            // A job that keeps writing the file may have been faster than the restore.
            let change =
                Change { path: path.clone(), before: *before, after: tx.seen(path)?.map(|seen| seen.state) };
            if !change.is_directory() && !is_unchanged(change.before.as_ref(), change.after.as_ref()) {
                self.journal.attribute(tx, &change, false, &open, None)?;
            }
        }
        Ok(())
    }
}

/// Takes what was put back out of its turn, so that no undo or redo of that brings it back unasked.
fn withdraw(tx: &Tx<'_>, turn: i64, put_back: &[Change]) -> Result<()> {
    for change in put_back {
        let (path, sql) =
            (bytes_of(&change.path), "SELECT before FROM turn_changes WHERE turn = ? AND path = ?");
        let Some(before) = tx.one(sql, (turn, path), |row| row.get::<_, Option<State>>(0))? else { continue };
        if is_unchanged(before.as_ref(), change.after.as_ref()) {
            tx.run("DELETE FROM turn_changes WHERE turn = ? AND path = ?", (turn, path))?;
        } else {
            tx.run(
                "UPDATE turn_changes SET after = ? WHERE turn = ? AND path = ?",
                (change.after, turn, path),
            )?;
        }
    }
    Ok(())
}

/// A directory that comes or goes does nothing by itself, and git runs none of its sample hooks.
fn does_nothing(change: &Change) -> bool {
    is_sample_hook(&change.path)
        || change.is_directory() && (change.before.is_none() || change.after.is_none())
}

pub(crate) fn is_sample_hook(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "sample")
        && path.parent().is_some_and(|parent| parent.ends_with(".git/hooks"))
}

/// Whether this is the config that `git init` writes, which only describes the file system.
fn is_new_plain_config(tx: &mut Tx<'_>, change: &Change) -> bool {
    const FACTS: [&str; 5] = ["filemode", "logallrefupdates", "ignorecase", "precomposeunicode", "symlinks"];
    let is_plain = |line: &str| match line.trim().split_once(" = ") {
        Some(("repositoryformatversion", "0") | ("bare", "false")) => true,
        Some((key, value)) => FACTS.contains(&key) && matches!(value, "true" | "false"),
        None => line == "[core]",
    };
    let is_new = change.before.is_none() && change.path.ends_with(".git/config");
    let config = change.after.filter(|after| is_new && after.kind == Kind::File && after.size < 1000);
    let bytes = config.and_then(|config| tx.read_object(&config.content?).ok());
    bytes.is_some_and(|bytes| String::from_utf8_lossy(&bytes).lines().all(is_plain))
}

impl Journal {
    /// Whether [`unanswered`](Self::unanswered) could find anything. It does not open the journal.
    pub fn has_orphans(&self) -> bool {
        !CallLock::orphans(self.directory()).is_empty()
    }

    /// The reviews that a process did not live to finish.
    pub fn unanswered(&self, rules: &Rules) -> Result<Vec<Review>> {
        self.close_orphans(rules)?;
        let mut tx = self.store().begin()?;
        let open = tx.open_calls(self.directory())?;
        let mut reviews = Vec::new();
        for call in CallLock::orphans(self.directory()) {
            if open.iter().all(|open| open.id != call)
                && let Some(lock) = CallLock::adopt(self.directory(), call)
            {
                let guarded = self.guarded_changes(&tx, call, rules)?;
                reviews.extend(Review::new(self, lock, Review::worth_asking(&mut tx, guarded)));
            }
        }
        Ok(reviews)
    }

    /// A command's guarded changes that still stand, without the paths that its own card allowed.
    pub(crate) fn guarded_changes(&self, tx: &Tx<'_>, call: i64, rules: &Rules) -> Result<Vec<Change>> {
        let sql = "SELECT paths FROM calls WHERE id = ? AND kind NOT IN (?, ?)";
        let Some(allowed) =
            tx.one(sql, (call, CallKind::FileTool, CallKind::Keeping), |row| row.get::<_, Vec<u8>>(0))?
        else {
            return Ok(Vec::new());
        };
        let allowed = split_paths(&allowed);
        let (changes, mut guarded) = (tx.all_changes_of_call(call)?, Vec::new());
        if changes.is_empty() {
            return Ok(guarded);
        }
        let links = self.index().links_among(&self.index().protected_as_known(rules));
        for mut change in changes {
            let real = self.index().root().join(&change.path);
            let content = change.after.and_then(|after| after.content);
            if content.is_some() && content.as_ref() == self.0.approved.lock().get(&change.path) {
                continue;
            }
            let mut names = links.iter().filter_map(|link| link.name_for(&real)).chain([real.clone()]);
            if names.any(|name| is_guarded(rules, &name, change.is_directory()))
                && !allowed.contains(&change.path)
            {
                tx.add_what_is_kept(&mut change)?;
                if !is_unchanged(change.before.as_ref(), tx.state_at(&change.path)?.as_ref()) {
                    guarded.push(change);
                }
            }
        }
        guarded.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(guarded)
    }
}
