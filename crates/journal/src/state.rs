//! What was at a path at one time, and how paths and states are stored.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use index::{Kind, Stamp};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

/// The BLAKE3 hash of some content.
pub(crate) type Hash = [u8; 32];

/// A file, link or directory at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// What it was. Never [`Kind::Special`].
    pub kind: Kind,
    /// Its permission bits.
    pub mode: u16,
    /// Its length in bytes.
    pub size: u64,
    /// A directory whose entries the journal does not cover: a tool has filled it, or it is locked.
    pub generated: bool,
    pub(crate) modified: i64,
    pub(crate) inode: u64,
    /// A file's bytes or a link's target, if the journal has a copy.
    pub(crate) content: Option<Hash>,
    /// Whether the journal has a [link](crate::links) to it instead. This is not stored, but looked up.
    pub(crate) is_linked: bool,
}

const KINDS: [Kind; 4] = [Kind::File, Kind::Directory, Kind::Link, Kind::Special];

impl State {
    pub(crate) fn new(stamp: &Stamp, content: Option<Hash>) -> Self {
        let Stamp { kind, mode, size, modified, inode, .. } = *stamp;
        Self { kind, mode, size, generated: false, modified, inode, content, is_linked: false }
    }

    /// Whether it is a directory.
    pub fn is_directory(&self) -> bool {
        self.kind == Kind::Directory
    }

    /// Whether the journal could make it again.
    pub fn is_copied(&self) -> bool {
        self.content.is_some() || self.is_linked || (self.is_directory() && !self.generated)
    }

    /// Whether both are the very same file or directory, wherever it is and whatever its mode.
    pub fn is_identical(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    /// What [`Self::is_identical`] compares, to look a state up by.
    pub fn identity(self) -> (Kind, u64, u64, i64) {
        (self.kind, self.inode, self.size, self.modified)
    }

    /// When its content last changed.
    pub(crate) fn date(&self) -> SystemTime {
        let distance = Duration::from_nanos(self.modified.unsigned_abs());
        if self.modified < 0 { UNIX_EPOCH - distance } else { UNIX_EPOCH + distance }
    }

    /// The hash of its content, if the journal has a copy.
    pub fn content_hash(self) -> Option<[u8; 32]> {
        self.content
    }

    /// Tells its content from any other: the hash of its copy, or else one of its identity.
    pub(crate) fn content_key(&self) -> Hash {
        self.content
            .unwrap_or_else(|| if self.is_linked { blake3::hash(&self.encode()).into() } else { [1; 32] })
    }

    /// Whether it is known to hold what `earlier` held. Times do not count.
    pub fn has_content_of(&self, earlier: &Self) -> bool {
        self.kind == earlier.kind
            && match earlier.content {
                Some(content) => self.content == Some(content),
                None => self.is_directory() || self.is_identical(earlier),
            }
    }

    fn encode(&self) -> Vec<u8> {
        let kind = KINDS.iter().take_while(|kind| **kind != self.kind).count() as u8;
        [
            &self.content.unwrap_or_default()[..],
            &self.size.to_le_bytes(),
            &self.modified.to_le_bytes(),
            &self.inode.to_le_bytes(),
            &self.mode.to_le_bytes(),
            &[kind, u8::from(self.generated)],
        ]
        .concat()
    }

    fn decode(mut bytes: &[u8]) -> Option<Self> {
        fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
            bytes.split_off(..N)?.try_into().ok()
        }
        let content = Some(take(&mut bytes)?).filter(|hash| *hash != Hash::default());
        let size = u64::from_le_bytes(take(&mut bytes)?);
        let modified = i64::from_le_bytes(take(&mut bytes)?);
        let inode = u64::from_le_bytes(take(&mut bytes)?);
        let mode = u16::from_le_bytes(take(&mut bytes)?);
        let [kind, generated] = take(&mut bytes)?;
        let kind = *KINDS.get(usize::from(kind))?;
        Some(Self { kind, mode, size, generated: generated != 0, modified, inode, content, is_linked: false })
    }
}

impl ToSql for State {
    fn to_sql(&self, to: Assign<'_>) -> rusqlite::Result<()> {
        to.assign_transient_blob(self.encode())
    }
}

impl FromSql for State {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::decode(value.as_blob()?).ok_or(FromSqlError::InvalidType)
    }
}

/// Whether nothing that undo restores differs between the two.
pub(crate) fn is_unchanged(earlier: Option<&State>, later: Option<&State>) -> bool {
    match (earlier, later) {
        (Some(earlier), Some(later)) => later.has_content_of(earlier) && later.mode == earlier.mode,
        (earlier, later) => earlier.is_none() && later.is_none(),
    }
}

/// What happened at one path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The path in the folder.
    pub path: PathBuf,
    /// What was there before, if anything.
    pub before: Option<State>,
    /// What was there afterwards, if anything.
    pub after: Option<State>,
}

impl Change {
    /// Whether a person would call it a change. A new `target` or `__pycache__` is none.
    pub fn is_notable(&self) -> bool {
        self.before.is_some() || !self.after.is_some_and(|after| after.generated)
    }

    /// Whether there is, or was, a directory and nothing else.
    pub fn is_directory(&self) -> bool {
        self.before.iter().chain(&self.after).all(State::is_directory)
    }

    /// Whether a file has got another date and kept its content.
    pub(crate) fn is_redating(&self) -> bool {
        self.before.zip(self.after).is_some_and(|(before, after)| {
            before.kind == Kind::File
                && before.inode == after.inode
                && before.modified != after.modified
                && after.has_content_of(&before)
        })
    }

    /// Whether that is all, so that its mode is the same too.
    pub(crate) fn is_date_only(&self) -> bool {
        self.is_redating() && is_unchanged(self.before.as_ref(), self.after.as_ref())
    }

    /// Reads the columns `path, before, after`.
    pub(crate) fn from_row(row: &rusqlite::Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self { path: path_from(row.get(0)?), before: row.get(1)?, after: row.get(2)? })
    }
}

pub(crate) fn bytes_of(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

pub(crate) fn path_from(bytes: Vec<u8>) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(&bytes).into_owned().into();
}

/// Paths in one column, each ended by a zero byte.
pub(crate) fn join_paths(paths: &[PathBuf]) -> Vec<u8> {
    paths.iter().flat_map(|path| [bytes_of(path), &[0]].concat()).collect()
}

pub(crate) fn split_paths(bytes: &[u8]) -> Vec<PathBuf> {
    bytes
        .split(|byte| *byte == 0)
        .filter(|path| !path.is_empty())
        .map(|path| path_from(path.to_vec()))
        .collect()
}
