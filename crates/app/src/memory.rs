//! The memories, in the user's hands.

use profile::Memories;
use protocol::Problem;
use protocol::memory::{AddMemory, EditMemory, ListMemories, Memory, RemoveMemory};

use crate::{App, Serve, Visitor};

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<ListMemories>().visit::<AddMemory>().visit::<EditMemory>().visit::<RemoveMemory>();
}

impl App {
    fn memories(&self) -> Memories<'_> {
        self.profile().memories(self.folder())
    }
}

impl Serve<ListMemories> for App {
    async fn serve(&self, _: ListMemories) -> Result<Vec<Memory>, Problem> {
        let shown =
            |memory: Memory| Memory { text: protocol::visible_line(&memory.text).into_owned(), ..memory };
        Ok(self.memories().list()?.into_iter().map(shown).collect())
    }
}

impl Serve<AddMemory> for App {
    async fn serve(&self, AddMemory { text, everywhere }: AddMemory) -> Result<(), Problem> {
        self.memories().add(&text, everywhere)
    }
}

impl Serve<EditMemory> for App {
    async fn serve(&self, EditMemory { id, text }: EditMemory) -> Result<(), Problem> {
        self.memories().edit(id, &text)
    }
}

impl Serve<RemoveMemory> for App {
    async fn serve(&self, RemoveMemory { id }: RemoveMemory) -> Result<(), Problem> {
        self.memories().remove(id)
    }
}
