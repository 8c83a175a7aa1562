//! The folder as it was last seen. All processes share it, so a change is noticed exactly once.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use index::{Kind, Stamp};

use crate::Result;
use crate::state::{State, bytes_of, path_from};
use crate::store::Tx;

/// One entry as it was last seen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BaselineEntry {
    pub state: State,
    /// The stamp's `changed`, or `None` if the entry was too fresh for that to prove anything.
    pub changed: Option<i64>,
    /// False inside a generated directory. Entries there are known only if a file tool named them or they are
    /// skills, blocked paths or auto-run config.
    pub is_tracked: bool,
}

impl BaselineEntry {
    /// Whether the entry with this stamp is certain to be as it was seen.
    pub fn is_current(&self, stamp: &Stamp) -> bool {
        self.changed == Some(stamp.changed)
            && self.state.mode == stamp.mode
            && self.state.is_identical(&State::new(stamp, None))
    }

    /// Whether it is a directory whose entries are tracked.
    pub fn tracks_entries(&self) -> bool {
        self.is_tracked && self.state.is_directory() && !self.state.generated
    }

    /// Its share of the totals `copied` and `uncopied`.
    fn share(&self) -> (u64, u64) {
        match self.state.content {
            Some(_) => (self.state.size, 0),
            None => (0, u64::from(self.is_tracked && !self.state.is_directory())),
        }
    }

    fn from_row(row: &rusqlite::Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self { state: row.get(0)?, changed: row.get(1)?, is_tracked: row.get(2)? })
    }

    fn with_path(row: &rusqlite::Row<'_>) -> rusqlite::Result<(PathBuf, Self)> {
        Ok((path_from(row.get(3)?).join(path_from(row.get(4)?)), Self::from_row(row)?))
    }
}

fn key(path: &Path) -> (&[u8], &[u8]) {
    (path.parent().map_or(&[], bytes_of), path.file_name().map_or(&[], |name| name.as_encoded_bytes()))
}

impl Tx<'_> {
    pub fn seen(&self, path: &Path) -> Result<Option<BaselineEntry>> {
        self.one(
            "SELECT state, changed, covered FROM baseline WHERE parent = ? AND name = ?",
            key(path),
            BaselineEntry::from_row,
        )
    }

    pub fn state_at(&self, path: &Path) -> Result<Option<State>> {
        Ok(self.seen(path)?.map(|seen| seen.state))
    }

    /// The entries directly in a directory.
    pub fn seen_in(&self, directory: &Path) -> Result<Vec<(PathBuf, BaselineEntry)>> {
        let sql = "SELECT state, changed, covered, parent, name FROM baseline WHERE parent = ?";
        self.all(sql, [bytes_of(directory)], BaselineEntry::with_path)
    }

    pub fn was_empty(&self, directory: &Path) -> Result<bool> {
        Ok(self.one("SELECT 1 FROM baseline WHERE parent = ?", [bytes_of(directory)], |_| Ok(()))?.is_none())
    }

    /// The entries at any depth below a directory.
    pub fn seen_below(&self, directory: &Path) -> Result<Vec<(PathBuf, BaselineEntry)>> {
        let bound = |next: u8| [bytes_of(directory), &[next]].concat();
        let sql =
            "SELECT state, changed, covered, parent, name FROM baseline WHERE parent >= ? AND parent < ?";
        let deeper = self.all(
            sql,
            [bound(MAIN_SEPARATOR as u8), bound(MAIN_SEPARATOR as u8 + 1)],
            BaselineEntry::with_path,
        )?;
        Ok([self.seen_in(directory)?, deeper].concat())
    }

    /// The generated directories, and the entries that are known inside them.
    pub fn seen_at_edges(&self) -> Result<Vec<(PathBuf, BaselineEntry)>> {
        let sql = "SELECT state, changed, covered, parent, name FROM baseline INDEXED BY baseline_edges
                   WHERE generated OR NOT covered";
        self.all(sql, (), BaselineEntry::with_path)
    }

    /// The tracked files that have no copy.
    pub fn seen_without_copy(&self) -> Result<Vec<(PathBuf, BaselineEntry)>> {
        let sql = "SELECT state, changed, covered, parent, name FROM baseline
                   WHERE covered AND substr(state, 1, 32) = zeroblob(32)";
        let mut entries = self.all(sql, (), BaselineEntry::with_path)?;
        entries.retain(|(_, seen)| seen.state.kind == Kind::File);
        Ok(entries)
    }

    /// Replaces what the baseline holds for a path, which is `earlier`.
    pub fn set_seen(
        &mut self,
        path: &Path,
        earlier: Option<&BaselineEntry>,
        now: Option<&BaselineEntry>,
    ) -> Result<()> {
        let (parent, name) = key(path);
        match now {
            _ if now == earlier => return Ok(()),
            Some(BaselineEntry { state, changed, is_tracked }) => self.run(
                "INSERT OR REPLACE INTO baseline VALUES (?, ?, ?, ?, ?, ?)",
                (parent, name, state, changed, is_tracked, state.generated),
            )?,
            None => self.run("DELETE FROM baseline WHERE parent = ? AND name = ?", (parent, name))?,
        };
        let (less, more) =
            (earlier.map_or((0, 0), BaselineEntry::share), now.map_or((0, 0), BaselineEntry::share));
        self.totals.copied = (self.totals.copied + more.0).saturating_sub(less.0);
        self.totals.uncopied = (self.totals.uncopied + more.1).saturating_sub(less.1);
        Ok(())
    }
}
