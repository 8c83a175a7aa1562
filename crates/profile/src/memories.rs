//! The notes that later chats are given, in `memories.json`.
//!
//! The file is not signed: like the user's own `AGENTS.md`, it is only text for the model and allows nothing.

use std::path::{Path, PathBuf};

use catalogue::t;
use protocol::Problem;
use protocol::memory::Memory;
use serde::{Deserialize, Serialize};

use crate::{Profile, files};

const VERSION: u64 = 1;
/// Every request carries them, so there are at most so many for a folder, and as many for everywhere.
const MOST: usize = 50;
/// The characters of one.
const LONGEST: usize = 400;

/// The memories of a profile, as seen from one folder or from none.
pub struct Memories<'a> {
    profile: &'a Profile,
    folder: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u64,
    #[serde(default)]
    last_id: u32,
    #[serde(default)]
    memories: Vec<Stored>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    id: u32,
    /// Without one, it holds everywhere.
    folder: Option<String>,
    text: String,
}

impl Profile {
    /// The memories that hold in `folder`.
    pub fn memories(&self, folder: Option<&Path>) -> Memories<'_> {
        Memories { profile: self, folder: folder.map(|folder| folder.to_string_lossy().into_owned()) }
    }
}

impl Memories<'_> {
    /// All of them, the oldest first.
    pub fn list(&self) -> Result<Vec<Memory>, Problem> {
        let here = self.read()?.memories.into_iter().filter(|memory| self.holds_here(memory));
        Ok(here
            .map(|Stored { id, folder, text }| Memory { id, text, everywhere: folder.is_none() })
            .collect())
    }

    /// The text as [`Self::add`] would store it, or why it would not.
    pub fn check(&self, text: &str, everywhere: bool) -> Result<String, Problem> {
        let text = self.on_one_line(text)?;
        is_new(&self.read()?, &self.scope(everywhere)?, &text).map(|_| text)
    }

    /// Adds one, unless it is there already.
    pub fn add(&self, text: &str, everywhere: bool) -> Result<(), Problem> {
        let (text, folder) = (self.on_one_line(text)?, self.scope(everywhere)?);
        self.change(|file| {
            if is_new(file, &folder, &text)? {
                file.last_id += 1;
                file.memories.push(Stored { id: file.last_id, folder, text });
            }
            Ok(())
        })
    }

    /// Gives one another text.
    pub fn edit(&self, id: u32, text: &str) -> Result<(), Problem> {
        let text = self.on_one_line(text)?;
        self.change(|file| self.position(file, id).map(|at| file.memories[at].text = text))
    }

    /// Removes one.
    pub fn remove(&self, id: u32) -> Result<(), Problem> {
        self.change(|file| self.position(file, id).map(|at| drop(file.memories.remove(at))))
    }

    /// Gives the folder the memories that it had at its `earlier` path.
    pub fn follow_move(&self, earlier: &Path) -> Result<(), Problem> {
        let earlier = Some(earlier.to_string_lossy().into_owned());
        // A damaged file must not keep the folder from opening. Its chats say what is wrong with it.
        if !self.read().is_ok_and(|file| file.memories.iter().any(|memory| memory.folder == earlier)) {
            return Ok(());
        }
        self.change(|file| {
            for memory in file.memories.iter_mut().filter(|memory| memory.folder == earlier) {
                memory.folder.clone_from(&self.folder);
            }
            Ok(())
        })
    }

    fn on_one_line(&self, text: &str) -> Result<String, Problem> {
        let line = Vec::from_iter(text.split_whitespace()).join(" ");
        let holds_key = self.profile.keys().all().iter().any(|key| line.contains(key.as_str()));
        if holds_key || policy::secrets::found_in(text) {
            return Err(t!("memory-holds-secret").into());
        }
        match line.chars().count() {
            0 => Err(t!("memory-empty").into()),
            1..=LONGEST => Ok(line),
            count => Err(t!("memory-too-long", count = count, limit = LONGEST).into()),
        }
    }

    fn scope(&self, everywhere: bool) -> Result<Option<String>, Problem> {
        match &self.folder {
            _ if everywhere => Ok(None),
            Some(folder) => Ok(Some(folder.clone())),
            None => Err(t!("folder-none").into()),
        }
    }

    fn holds_here(&self, memory: &Stored) -> bool {
        memory.folder.is_none() || memory.folder == self.folder
    }

    fn position(&self, file: &File, id: u32) -> Result<usize, Problem> {
        let found = file.memories.iter().position(|memory| memory.id == id && self.holds_here(memory));
        found.ok_or_else(|| t!("memory-unknown", id = id).into())
    }

    fn path(&self) -> PathBuf {
        self.profile.directory.join("memories.json")
    }

    fn read(&self) -> Result<File, Problem> {
        let path = self.path();
        let Some(bytes) = files::read(&path).map_err(files::problem(&path))? else {
            return Ok(File { version: VERSION, last_id: 0, memories: Vec::new() });
        };
        let file: File = serde_json::from_slice(&bytes).map_err(files::problem(&path))?;
        if file.version > VERSION { Err(files::too_new(&path, file.version)) } else { Ok(file) }
    }

    fn change(&self, edit: impl FnOnce(&mut File) -> Result<(), Problem>) -> Result<(), Problem> {
        let (_turn, path) = (files::lock(&self.profile.directory)?, self.path());
        let mut file = self.read()?;
        edit(&mut file)?;
        files::replace(&path, &serde_json::to_vec_pretty(&file).map_err(files::problem(&path))?)
    }
}

/// Whether `folder` has no memory with this text yet. It fails if there is no room for another.
fn is_new(file: &File, folder: &Option<String>, text: &str) -> Result<bool, Problem> {
    let others = || file.memories.iter().filter(|memory| memory.folder == *folder);
    if others().any(|memory| memory.text == text) {
        Ok(false)
    } else if others().count() >= MOST {
        Err(t!("memory-full", limit = MOST).into())
    } else {
        Ok(true)
    }
}
