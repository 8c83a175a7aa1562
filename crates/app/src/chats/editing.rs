//! Editing an earlier message, and what becomes of the files that were changed after it.
//!
//! The chat goes back to before the message and keeps its id, and so the journal's turns. What it was becomes
//! a chat of its own, which names the first as its origin. Both show those turns' changes, and can undo them.

use std::collections::BTreeSet;

use agent::Chat;
use protocol::Problem;
use protocol::chats::{EditMessage, SendMessage};
use protocol::undo::{ChangeSet, ListChanges, Restored, Undo};

use crate::{App, Serve};

/// The files that the model is told of by name.
const NAMED: usize = 20;

impl Serve<EditMessage> for App {
    async fn serve(&self, request: EditMessage) -> Result<Vec<Restored>, Problem> {
        let EditMessage { chat, message, text, images, restore_files } = request;
        let images = match images {
            Some(images) => images,
            None => self.chat(&chat)?.pictures_of(message.into())?,
        };
        self.send(SendMessage { chat, text, images, replace: Some(message) }, restore_files).await
    }
}

impl App {
    /// The changes that a chat may show, the latest first. A journal that cannot be read must not keep it shut.
    pub(crate) async fn changes_of(&self, id: &str) -> Vec<ChangeSet> {
        let list = async |chat: &str| {
            self.request(ListChanges { chat: Some(chat.to_owned()) }).await.unwrap_or_default()
        };
        let mut changes = list(id).await;
        for origin in self.origins_of(id).iter().rev() {
            changes.extend(list(origin).await.into_iter().filter(|changes| !changes.set_aside));
        }
        changes
    }

    fn origins_of(&self, id: &str) -> Vec<String> {
        self.chat(id).map(|chat| chat.record().origins().to_vec()).unwrap_or_default()
    }

    /// The journal knows the turns that a chat has from its origin under that chat. If the request leaves it
    /// open which turn is meant, this names the latest of the chat's that it can take back, or bring back.
    pub(crate) async fn with_inherited_turn(&self, request: Undo, is_redo: bool) -> Result<Undo, Problem> {
        let Some(id) =
            request.chat.as_ref().filter(|id| request.turn.is_none() && !self.origins_of(id).is_empty())
        else {
            return Ok(request);
        };
        let turns = self.chat(id)?.turns()?;
        let is_meant = |changes: &ChangeSet| {
            let is_named = |path: &String| request.path.as_ref().is_none_or(|named| path.starts_with(named));
            turns.contains(&changes.turn)
                && changes.files.iter().any(|file| file.undone == is_redo && is_named(&file.path))
        };
        let mut candidates = self.changes_of(id).await.into_iter().filter(is_meant);
        let found = if is_redo { candidates.next_back() } else { candidates.next() };
        Ok(match found {
            Some(changes) => Undo { turn: Some(changes.turn), chat: None, ..request },
            None => request,
        })
    }

    /// Takes `chat` back to before the message at `position`.
    pub(crate) async fn rewind(
        &self,
        chat: &Chat,
        position: u32,
        restore_files: bool,
    ) -> Result<Vec<Restored>, Problem> {
        let (id, rewound) = (chat.record().id().to_owned(), chat.rewind(position.into())?);
        let dropped = async || {
            let mut changes = self.changes_of(&id).await;
            changes.retain(|changes| rewound.turns.contains(&changes.turn));
            changes
        };
        let mut outcomes = Vec::new();
        if restore_files {
            // A turn that began before the message has done work that the chat still holds.
            let whole =
                |changes: &ChangeSet| !changes.undone && rewound.cut_turn.as_ref() != Some(&changes.turn);
            for changes in dropped().await.into_iter().filter(whole) {
                let undo = Undo { turn: Some(changes.turn), keep_edits: Some(true), ..Undo::default() };
                outcomes.push(self.open()?.folder_journal.undo_in(&rewound.copy, undo).await);
            }
        }
        let changes = dropped().await;
        if !changes.is_empty() {
            chat.note_edit(rewound.turns, self.note_on_kept(&changes)?)?;
        }
        outcomes.into_iter().collect()
    }

    /// What the model must know, as it no longer sees the turns that made these changes.
    fn note_on_kept(&self, changes: &[ChangeSet]) -> Result<Option<String>, Problem> {
        let (open, standing) = (self.open()?, || changes.iter().filter(|changes| !changes.undone));
        if standing().next().is_none() {
            return Ok(None);
        }
        let rules = open.rules()?;
        let kept = standing().flat_map(|changes| &changes.files).filter(|file| !file.undone);
        let paths = BTreeSet::from_iter(kept.map(|file| file.path.as_str()));
        let is_visible =
            |path: &&str| rules.hidden(&open.folder.path().join(path), path.ends_with('/')).is_none();
        let mut names = Vec::from_iter(paths.iter().copied().filter(is_visible).take(NAMED));
        if names.len() < paths.len() || standing().any(|changes| changes.files.len() < changes.count as usize)
        {
            names.push("others");
        }
        Ok(Some(format!(
            "The user has edited the next message. In answer to its earlier version you had changed these files, \
             and they stay changed: {}. Look at them before you go on.",
            names.join(", ")
        )))
    }
}
