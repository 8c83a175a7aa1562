//! The notes that every later chat is given.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Memory {
    /// Its number, which is never given out again.
    pub id: u32,
    /// What it says, on one line.
    pub text: String,
    /// Whether it holds in every folder, or only in the open one.
    pub everywhere: bool,
}

/// Asks for the memories that hold in the open folder, the oldest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListMemories {}

/// Adds a memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AddMemory {
    /// What it says.
    pub text: String,
    /// Whether it holds in every folder.
    pub everywhere: bool,
}

/// Gives a memory another text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct EditMemory {
    /// Its number.
    pub id: u32,
    /// What it says from now on.
    pub text: String,
}

/// Removes a memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveMemory {
    /// Its number.
    pub id: u32,
}

requests! {
    "list_memories": ListMemories => Vec<Memory>,
    "add_memory": AddMemory => (),
    "edit_memory": EditMemory => (),
    "remove_memory": RemoveMemory => (),
}
