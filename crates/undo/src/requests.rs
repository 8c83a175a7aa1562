//! Lists what turns changed, and undoes and redoes them.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use catalogue::t;
use journal::{CallKind, Direction, Journal, OnConflict, Outcome, Revert, Turn, UndoStatus};
use protocol::undo::{
    ChangeSet, DiscardSetAside, ListChangedFiles, ListChanges, Redo, Restored, ShowDiff, Undo,
};
use protocol::{Event, FileDiff, Problem};

use crate::describe::{diffs_with_moves, uncut};
use crate::moves::with_other_ends;
use crate::outcome::{for_model, question, report};
use crate::{FolderJournal, part_of, shown, whole};

impl FolderJournal {
    /// What each turn has changed.
    pub async fn list_changes(&self, ListChanges { chat }: ListChanges) -> Result<Vec<ChangeSet>, Problem> {
        let rules = self.rules()?;
        let list = move |journal: &Journal| {
            if journal.has_orphans() {
                journal.close_orphans(&rules)?;
            }
            let turns = journal.turns()?.into_iter();
            let wanted = turns.filter(|turn| chat.as_ref().is_none_or(|chat| *chat == turn.chat));
            wanted.map(|turn| whole(journal, &turn)).collect()
        };
        self.with(list).await
    }

    /// What one turn has changed, with every file.
    pub async fn list_changed_files(
        &self,
        ListChangedFiles { turn, chat }: ListChangedFiles,
    ) -> Result<ChangeSet, Problem> {
        let turn = self.find_turn(turn).await?;
        let list = move |journal: &Journal| {
            for turn in candidates(journal, turn, chat.as_ref())? {
                let changes = uncut(journal, &turn)?;
                if changes.count > 0 {
                    return Ok(Some(changes));
                }
            }
            Ok(None)
        };
        self.with(list).await?.ok_or_else(|| t!("undo-no-changes").into())
    }

    /// The diffs of a turn, a call or a path.
    pub async fn show_diff(
        &self,
        ShowDiff { turn, chat, path, call }: ShowDiff,
    ) -> Result<Vec<FileDiff>, Problem> {
        let (turn, wanted) = (self.find_turn(turn).await?, self.find_path(path.as_deref()).await?);
        let show = move |journal: &Journal| {
            for turn in candidates(journal, turn, chat.as_ref())? {
                let mut changes = match &call {
                    Some(call) => journal.changes_of_call(turn.id, call)?,
                    None => journal.changes_of_turn(turn.id)?.into_iter().map(|one| one.change).collect(),
                };
                if let Some(path) = &wanted {
                    let paths = BTreeSet::<PathBuf>::from_iter(with_other_ends(path, &changes));
                    changes.retain(|change| change.path.starts_with(path) || paths.contains(&change.path));
                }
                if changes.iter().any(|change| journal::repository_of(&change.path).is_none()) {
                    return Ok(Some(diffs_with_moves(journal, &changes)));
                }
            }
            Ok(None)
        };
        self.with(show).await?.ok_or_else(|| match path {
            Some(path) => t!("undo-no-change-to", path = path).into(),
            None => t!("undo-no-changes").into(),
        })
    }

    /// Reads through the journal, and fails if it is damaged.
    pub async fn check(&self) -> Result<(), Problem> {
        self.with(|journal| journal.check()).await
    }

    /// Undoes a turn, or a path of it.
    pub async fn undo(&self, undo: Undo) -> Result<Restored, Problem> {
        self.revert(Direction::Undo, undo, None).await
    }

    /// Undoes a turn that has moved to another `chat`, whose model is then the one to be told.
    pub async fn undo_in(&self, chat: &str, undo: Undo) -> Result<Restored, Problem> {
        self.revert(Direction::Undo, undo, Some(chat.to_owned())).await
    }

    /// Brings back what was undone.
    pub async fn redo(&self, Redo(redo): Redo) -> Result<Restored, Problem> {
        self.revert(Direction::Redo, redo, None).await
    }

    /// Removes what is kept for a turn, or files that were set aside, for good.
    pub async fn discard_set_aside(&self, DiscardSetAside { turn }: DiscardSetAside) -> Result<(), Problem> {
        let found = self.find_turn(Some(turn.clone())).await?.map(|turn| turn.id);
        let discard = move |journal: &Journal| found.map_or(Ok(false), |turn| journal.discard(turn));
        match self.with(discard).await? {
            true => Ok(()),
            false => Err(t!("undo-not-discarded", turn = turn).into()),
        }
    }

    async fn revert(
        &self,
        direction: Direction,
        request: Undo,
        told: Option<String>,
    ) -> Result<Restored, Problem> {
        let (turn, path) =
            (self.find_turn(request.turn).await?, self.find_path(request.path.as_deref()).await?);
        let mut revert = Revert {
            turn: turn.as_ref().map(|turn| turn.id),
            paths: Vec::new(),
            on_conflict: if request.keep_edits == Some(true) { OnConflict::Keep } else { OnConflict::Ask },
            with_later: request.with_later == Some(true),
            chat: request.chat.clone(),
            direction,
        };
        let is_numbered = request.unnumbered != Some(true);
        let (rules, asked) = (self.rules()?, self.asked.lock().take());
        let run = move |journal: &Journal| {
            if let Some(path) = path {
                let turns = candidates(journal, turn, revert.chat.as_ref())?;
                revert.paths = paths_to_revert(journal, &turns, &path, direction)?;
            }
            let mut outcome = journal.revert(&revert, &rules)?;
            if let (Outcome::Conflicts { turn, paths, .. }, true) = (&outcome, request.overwrite) {
                // An answer to a question covers the files that the question named.
                let agreed =
                    asked.filter(|(about, _)| *about == turn.id).map_or(paths.clone(), |(_, named)| named);
                (revert.turn, revert.on_conflict) = (Some(turn.id), OnConflict::Overwrite(agreed));
                outcome = journal.revert(&revert, &rules)?;
            }
            if let Outcome::Reverted(reverted) = &outcome
                && !reverted.changes.is_empty()
            {
                let turns = reverted.later.iter().chain([&reverted.turn]);
                for chat in BTreeSet::from_iter(turns.map(|turn| told.as_ref().unwrap_or(&turn.chat))) {
                    // The files are restored whether or not this fits on the disk.
                    let _ = journal.leave_note(chat, &for_model(reverted, direction, &rules));
                }
            }
            Ok(outcome)
        };
        match self.with(run).await? {
            Outcome::Nothing => Err(match (direction, request.path) {
                (Direction::Undo, None) if request.chat.is_some() => t!("undo-nothing-in-chat"),
                (Direction::Undo, None) => t!("undo-nothing"),
                (Direction::Undo, Some(path)) => t!("undo-nothing-at", path = path),
                (Direction::Redo, None) => t!("redo-nothing"),
                (Direction::Redo, Some(path)) => t!("redo-nothing-at", path = path),
            }
            .into()),
            Outcome::Conflicts { turn, paths, causes } => {
                let conflict = Restored::Conflict {
                    turn: turn.id.0.to_string(),
                    paths: paths.iter().map(|path| shown(path)).collect(),
                    question: question(&causes, is_numbered),
                    later: causes.later_turns.iter().map(|turn| turn.0 as u32).collect(),
                };
                *self.asked.lock() = Some((turn.id, paths));
                Ok(conflict)
            }
            Outcome::Reverted(reverted) => {
                for later in reverted.later.clone() {
                    let chat = later.chat.clone();
                    let changes = self.with(move |journal| whole(journal, &later)).await?;
                    self.events.send(Event::TurnChanges { chat, changes });
                }
                let (turn, done) = (reverted.turn.clone(), reverted.changes.clone());
                let describe = move |journal: &Journal| {
                    let (all, mut restored) =
                        (whole(journal, &turn)?, part_of(journal, &turn, done, CallKind::Keeping)?);
                    for file in &mut restored.files {
                        file.by_command = all.files.iter().any(|one| one.by_command && one.path == file.path);
                    }
                    Ok((all, restored))
                };
                let (changes, restored) = self.with(describe).await?;
                self.events
                    .send(Event::TurnChanges { chat: reverted.turn.chat.clone(), changes: changes.clone() });
                Ok(report(&reverted, direction, changes, restored, is_numbered))
            }
        }
    }

    /// The turn with this id or number.
    pub(crate) async fn find_turn(&self, name: Option<String>) -> Result<Option<Turn>, Problem> {
        let Some(name) = name else { return Ok(None) };
        let turns = self.with(|journal| journal.turns()).await?;
        let by_id = turns.iter().find(|turn| turn.key.as_ref() == Some(&name));
        let found = by_id.or_else(|| turns.iter().find(|turn| turn.id.0.to_string() == name));
        found.cloned().map(Some).ok_or_else(|| t!("undo-unknown-turn", turn = name).into())
    }

    /// The path in the folder that is typed or shown like this. It need not exist, so no link is resolved.
    async fn find_path(&self, text: Option<&str>) -> Result<Option<PathBuf>, Problem> {
        let Some(text) = text else { return Ok(None) };
        let mut real = PathBuf::new();
        for component in self.folder().join(text).components() {
            match component {
                Component::ParentDir => drop(real.pop()),
                other => real.push(other),
            }
        }
        let typed = real.strip_prefix(self.folder()).unwrap_or(&real).to_owned();
        if !text.contains(['⟨', char::REPLACEMENT_CHARACTER]) {
            return Ok(Some(typed));
        }
        // A name with invisible characters or stray bytes comes back as it was shown.
        let search = move |journal: &Journal| {
            for turn in journal.turns()? {
                let mut paths = journal.changes_of_turn(turn.id)?.into_iter().map(|one| one.change.path);
                if let Some(path) = paths.find(|path| Path::new(&shown(path)) == typed) {
                    return Ok(Some(path));
                }
            }
            Ok(Some(typed))
        };
        self.with(search).await
    }
}

/// The turn that was named, or else the turns of the chat or the folder, the latest first.
fn candidates(journal: &Journal, named: Option<Turn>, chat: Option<&String>) -> journal::Result<Vec<Turn>> {
    if let Some(turn) = named {
        return Ok(vec![turn]);
    }
    let is_candidate = |turn: &Turn| turn.key.is_some() && chat.is_none_or(|chat| *chat == turn.chat);
    Ok(journal.turns()?.into_iter().filter(is_candidate).collect())
}

/// `path` with the other ends of its moves, in the first of these turns that has something to revert there.
fn paths_to_revert(
    journal: &Journal,
    turns: &[Turn],
    path: &Path,
    direction: Direction,
) -> journal::Result<Vec<PathBuf>> {
    for turn in turns {
        let mut changes = journal.changes_of_turn(turn.id)?;
        changes.retain(|one| (one.undo_status == UndoStatus::Undone) == (direction == Direction::Redo));
        if changes.iter().any(|one| one.change.path.starts_with(path)) {
            return Ok(with_other_ends(path, &Vec::from_iter(changes.into_iter().map(|one| one.change))));
        }
    }
    Ok(vec![path.to_owned()])
}
