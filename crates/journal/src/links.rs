//! Keeps a file that is about to be deleted or replaced, by giving it another name in the journal.
//!
//! That takes no time and no room at any size, and the file comes back with its dates, attributes and other names.
//! A link is named by the file's inode, size and time, so it is found from any state of that very file, under
//! whichever path the file was last seen. The table `copies` does the same for a large file that was copied late.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use dir::Dir;
use index::{Kind, Stamp};

use crate::disk::Disk;
use crate::private::create_private_directory;
use crate::state::Hash;
use crate::store::Tx;
use crate::{Change, Journal, Result, State};

pub(crate) const LINKS: &str = "links";

/// The directory of those links.
pub(crate) struct Links {
    pub directory: Dir,
    path: PathBuf,
}

impl Links {
    pub fn open(journal: &Path) -> io::Result<Self> {
        let path = journal.join(LINKS);
        create_private_directory(&path)?;
        Ok(Self { directory: Dir::open_ambient_dir(&path, cap_std::ambient_authority())?, path })
    }

    /// Links the file at `path`, and says whether that link is new. It fails if the journal is on another drive, or the file is another user's.
    pub fn keep(&self, disk: &mut Disk, path: &Path, state: &State) -> io::Result<bool> {
        let (parent, name) = disk.entry(path)?;
        match parent.hard_link(name, &self.directory, link_name(state)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            linked => linked.map(|()| true),
        }
    }

    /// [`keep`](Self::keep) in one step, for a real path. It fails if another file has just taken that place.
    pub fn keep_by_path(&self, real: &Path, state: &State) -> io::Result<bool> {
        match std::fs::hard_link(real, self.path.join(link_name(state))) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            Err(error) => Err(error),
            Ok(()) if self.stamp(state).is_ok_and(|link| link.inode == state.inode) => Ok(true),
            Ok(()) => {
                self.forget(state);
                Err(io::Error::other("the file has changed"))
            }
        }
    }

    /// The stamp of the link or clone that keeps this state.
    pub fn stamp(&self, state: &State) -> io::Result<Stamp> {
        self.directory.symlink_metadata(link_name(state)).map(|found| Stamp::of(&found))
    }

    /// Keeps a file as a clone, where the file system has them. Unlike a link, that outlasts a write into the file.
    pub fn keep_clone(
        &self,
        journal: &Journal,
        disk: &mut Disk,
        path: &Path,
        state: &State,
    ) -> io::Result<()> {
        let name = link_name(state);
        if self.stamp(state).is_ok_and(|kept| kept.inode != state.inode) {
            return Ok(());
        }
        let unfinished = format!("{name}.{}", std::process::id());
        reflink_copy::reflink(journal.index().root().join(path), self.path.join(&unfinished))?;
        let mut finish = || {
            if !disk.stamp(path)?.is_some_and(|now| State::new(&now, None).is_identical(state)) {
                return Err(io::Error::other("the file has changed"));
            }
            // Windows wants a file to be open for writing, which its mode may forbid.
            let _ = self.directory.open(&unfinished)?.into_std().set_modified(state.date());
            self.directory.rename(&unfinished, &self.directory, &name)
        };
        finish().inspect_err(|_| drop(self.directory.remove_file(&unfinished)))
    }

    pub fn forget(&self, state: &State) {
        // What stays is removed by the next clean-up.
        let _ = self.directory.remove_file(link_name(state));
    }
}

pub(crate) fn link_name(state: &State) -> String {
    format!("{}-{}-{}", state.inode, state.size, state.modified)
}

impl Tx<'_> {
    pub fn link_path(&self, state: &State) -> PathBuf {
        self.packs.directory.with_file_name(LINKS).join(link_name(state))
    }

    /// The bytes of a linked file, unless it was written since.
    pub fn read_link(&self, state: &State) -> Option<Vec<u8>> {
        let path = self.link_path(state);
        let bytes = std::fs::read(&path).ok()?;
        Stamp::at(&path)
            .is_ok_and(|now| (now.size, now.modified) == (state.size, state.modified))
            .then_some(bytes)
    }

    /// Notes the copy of a file that may have been recorded without one.
    pub fn note_late_copy(&self, state: &State, hash: &Hash) -> Result<()> {
        self.run("INSERT OR IGNORE INTO copies VALUES (?, ?)", (link_name(state), hash)).map(drop)
    }

    /// Adds to a change's states what has been kept of them since they were recorded.
    pub fn add_what_is_kept(&self, change: &mut Change) -> Result<()> {
        for state in change.before.iter_mut().chain(&mut change.after) {
            if state.kind == Kind::File && state.content.is_none() {
                let sql = "SELECT hash FROM copies WHERE file = ?";
                state.content = self.one(sql, [link_name(state)], |row| row.get(0))?;
                state.is_linked = state.content.is_none() && self.link_path(state).exists();
            }
        }
        Ok(())
    }

    /// Removes the links and late copies of files that no turn and no open call can need.
    pub fn drop_unused_links(&self) -> Result<()> {
        let directory = self.packs.directory.with_file_name(LINKS);
        let links = directory.read_dir().into_iter().flatten().flatten();
        let links = Vec::from_iter(links.filter_map(|link| link.file_name().into_string().ok()));
        let copies: Vec<String> = self.all("SELECT file FROM copies", (), |row| row.get(0))?;
        // A command that runs has links that no change names yet.
        if (links.is_empty() && copies.is_empty())
            || self.one("SELECT 1 FROM calls WHERE open", (), |_| Ok(()))?.is_some()
        {
            return Ok(());
        }
        let sql = "SELECT before FROM turn_changes WHERE before IS NOT NULL
                   UNION ALL SELECT after FROM turn_changes WHERE after IS NOT NULL";
        let used = HashSet::<String>::from_iter(self.all(sql, (), |row| Ok(link_name(&row.get(0)?)))?);
        for name in links.iter().filter(|name| !used.contains(*name)) {
            std::fs::remove_file(directory.join(name))?;
        }
        for name in copies.iter().filter(|name| !used.contains(*name)) {
            self.run("DELETE FROM copies WHERE file = ?", [name])?;
        }
        Ok(())
    }
}
