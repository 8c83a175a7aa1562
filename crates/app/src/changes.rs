//! The requests about what turns changed. The `undo` crate does the work.

use protocol::undo::{
    ChangeSet, DiscardSetAside, ListChangedFiles, ListChanges, Redo, Restored, ShowDiff, Undo,
};
use protocol::{FileDiff, Problem};

use crate::{App, Serve, Visitor};

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor
        .visit::<ListChanges>()
        .visit::<ListChangedFiles>()
        .visit::<ShowDiff>()
        .visit::<Undo>()
        .visit::<Redo>()
        .visit::<DiscardSetAside>();
}

impl Serve<ListChanges> for App {
    async fn serve(&self, request: ListChanges) -> Result<Vec<ChangeSet>, Problem> {
        self.open()?.folder_journal.list_changes(request).await
    }
}

impl Serve<ListChangedFiles> for App {
    async fn serve(&self, request: ListChangedFiles) -> Result<ChangeSet, Problem> {
        self.open()?.folder_journal.list_changed_files(request).await
    }
}

impl Serve<ShowDiff> for App {
    async fn serve(&self, request: ShowDiff) -> Result<Vec<FileDiff>, Problem> {
        self.open()?.folder_journal.show_diff(request).await
    }
}

impl Serve<Undo> for App {
    async fn serve(&self, request: Undo) -> Result<Restored, Problem> {
        self.open()?.folder_journal.undo(self.with_inherited_turn(request, false).await?).await
    }
}

impl Serve<Redo> for App {
    async fn serve(&self, Redo(request): Redo) -> Result<Restored, Problem> {
        self.open()?.folder_journal.redo(Redo(self.with_inherited_turn(request, true).await?)).await
    }
}

impl Serve<DiscardSetAside> for App {
    async fn serve(&self, request: DiscardSetAside) -> Result<(), Problem> {
        self.open()?.folder_journal.discard_set_aside(request).await
    }
}
