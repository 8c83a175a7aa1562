//! What all chats in one folder share.

use std::sync::Arc;

use folder::Folder;
use index::Index;
use policy::Rules;
use profile::Profile;
use protocol::{Events, Problem};
use runner::Sandboxes;
use undo::FolderJournal;

/// An open folder. Opening one reads nothing in it.
pub(crate) struct OpenFolder {
    /// The way to its files.
    pub folder: Folder,
    /// Its one live index.
    pub index: Index,
    /// Its journal.
    pub folder_journal: Arc<FolderJournal>,
    /// The sandbox for its commands.
    pub sandboxes: Arc<Sandboxes>,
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
            folder_journal: Arc::new(FolderJournal::new(&index, profile.clone(), events.clone())),
            sandboxes: Arc::new(Sandboxes::new(folder.clone(), index.clone(), profile.clone())),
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
