//! The way to the memories: anyone may read them, and only a permitted plan adds one.

use policy::Effect;
use profile::Memories;
use protocol::Problem;
use protocol::memory::Memory;

use crate::{Capability, Gate, NotPlanned, ReadOnlyGate};

impl Gate {
    /// The memories that hold in the chat's folder.
    pub fn memories(&self) -> Result<Vec<Memory>, Problem> {
        self.memory().list()
    }

    fn memory(&self) -> Memories<'_> {
        self.0.profile.memories(Some(&self.0.folder))
    }
}

impl ReadOnlyGate {
    /// The text as it would be remembered, or why it cannot be.
    pub fn check_memory(&self, text: &str, everywhere: bool) -> Result<String, Problem> {
        self.0.memory().check(text, everywhere)
    }
}

impl Capability {
    /// Stores the memory that its plan names.
    pub fn remember(&self) -> Result<(), Problem> {
        let planned = self.plan().effects.iter().find_map(|effect| match effect {
            Effect::Remember { text, everywhere } => Some((text, *everywhere)),
            _ => None,
        });
        let (text, everywhere) = planned.ok_or_else(|| NotPlanned("a memory".into()).to_string())?;
        self.gate().0.memory().add(text, everywhere)
    }
}
