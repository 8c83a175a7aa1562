//! What all chats in one folder share.

use std::sync::Arc;

use folder::Folder;
use index::Index;
use policy::Rules;
use profile::Profile;
use protocol::{Events, Problem};

use crate::commands::Sandboxes;
use crate::undoable::Undoable;

/// An open folder. Opening one reads nothing in it.
pub struct OpenFolder {
    /// The way to its files.
    pub folder: Folder,
    /// Its one live index.
    pub index: Index,
    /// Its journal.
    pub undoable: Undoable,
    /// The sandbox for its commands.
    pub sandboxes: Sandboxes,
    /// The user's profile.
    pub profile: Arc<Profile>,
    /// Where events go.
    pub events: Events,
}

impl OpenFolder {
    /// Everything that tools need in `folder`.
    pub fn new(folder: Folder, profile: Arc<Profile>, events: Events) -> Self {
        let index = Index::new(folder.path(), &[profile.directory()]);
        Self {
            undoable: Undoable::new(&index, &profile, &events),
            sandboxes: Sandboxes::default(),
            folder,
            index,
            profile,
            events,
        }
    }

    /// The rules as they are now.
    pub fn rules(&self) -> Result<Arc<Rules>, Problem> {
        self.profile.permissions().rules(self.folder.path())
    }
}
