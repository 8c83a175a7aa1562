//! What the file system says about an entry, in a form that tells whether it has changed.

use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use cap_std::fs::Metadata;

/// What an entry is. Links are never followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A regular file.
    File,
    /// A directory.
    Directory,
    /// A symbolic link.
    Link,
    /// A socket, pipe or device.
    Special,
}

/// An entry's metadata. A directory's stamp leaves out what changes with its entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// What the entry is.
    pub kind: Kind,
    /// Its permission bits. On Windows they only say whether it is read-only.
    pub mode: u16,
    /// Its length in bytes.
    pub size: u64,
    /// When its content last changed, in nanoseconds since 1970. Programs can set this.
    /// For a directory it is when it was made, or 0 if that is not known.
    pub modified: i64,
    /// When anything about it last changed. On Unix, programs cannot set this.
    pub changed: i64,
    /// A number that stays with it when it is renamed.
    pub inode: u64,
    /// Whether it has further names (hard links).
    pub linked: bool,
    /// Whether its content is in a cloud, so that reading it would download it.
    pub placeholder: bool,
    /// Whether it was old enough, when it was looked at, for any later write to change its times.
    pub settled: bool,
}

impl Stamp {
    /// The stamp of metadata that was read just now. On Windows it must be from an open handle, not from a listing.
    pub fn of(metadata: &Metadata) -> Self {
        let kind = match metadata.file_type() {
            kind if kind.is_symlink() => Kind::Link,
            kind if kind.is_dir() => Kind::Directory,
            kind if kind.is_file() => Kind::File,
            _ => Kind::Special,
        };
        let stamp = Self::of_system(kind, metadata);
        match kind {
            Kind::Directory => {
                let age =
                    metadata.created().ok().and_then(|at| at.into_std().duration_since(UNIX_EPOCH).ok());
                // Windows gives a renamed entry the birth of one that just had that name, and NTFS reuses no number.
                let modified = age.filter(|_| !cfg!(windows)).map_or(0, |age| age.as_nanos() as i64);
                Self { size: 0, modified, changed: 0, linked: false, ..stamp }
            }
            _ => Self { settled: is_settled(stamp.changed), ..stamp },
        }
    }

    /// The stamp of what is at a real path. A link at its end is not followed.
    pub fn at(path: &Path) -> io::Result<Self> {
        #[cfg(unix)]
        let metadata = Metadata::from_just_metadata(path.symlink_metadata()?);
        #[cfg(not(unix))]
        let metadata = {
            let (parent, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
            cap_std::fs::Dir::open_ambient_dir(parent, cap_std::ambient_authority())?
                .symlink_metadata(name)?
        };
        Ok(Self::of(&metadata))
    }

    /// Whether the entry is certain to be as it was at the `earlier` stamp.
    pub fn proves_unchanged_since(&self, earlier: &Self) -> bool {
        earlier.settled && Self { settled: true, ..*self } == *earlier
    }

    #[cfg(unix)]
    fn of_system(kind: Kind, metadata: &Metadata) -> Self {
        use cap_std::fs::MetadataExt;
        let nanoseconds = |seconds: i64, rest: i64| seconds.saturating_mul(SECOND).saturating_add(rest);
        Self {
            kind,
            mode: (metadata.mode() & 0o7777) as u16,
            size: metadata.len(),
            modified: nanoseconds(metadata.mtime(), metadata.mtime_nsec()),
            changed: nanoseconds(metadata.ctime(), metadata.ctime_nsec()),
            inode: metadata.ino(),
            linked: metadata.nlink() > 1,
            placeholder: cfg!(target_os = "macos")
                && kind == Kind::File
                && metadata.len() > 0
                && metadata.blocks() == 0,
            settled: true,
        }
    }

    #[cfg(windows)]
    fn of_system(kind: Kind, metadata: &Metadata) -> Self {
        use cap_std::fs::MetadataExt;
        /// `FILE_ATTRIBUTE_OFFLINE`, `…_RECALL_ON_OPEN` and `…_RECALL_ON_DATA_ACCESS`.
        const CLOUD_ATTRIBUTES: u32 = 0x1000 | 0x4_0000 | 0x40_0000;
        /// The start of 1970 in Windows' ticks of 100 nanoseconds since 1601.
        const EPOCH: i64 = 116_444_736_000_000_000;
        let modified = (metadata.last_write_time() as i64).saturating_sub(EPOCH).saturating_mul(100);
        Self {
            kind,
            mode: if metadata.permissions().readonly() { 0o555 } else { 0o755 },
            size: metadata.len(),
            modified,
            changed: modified,
            inode: cap_fs_ext::MetadataExt::ino(metadata),
            linked: cap_fs_ext::MetadataExt::nlink(metadata) > 1,
            placeholder: metadata.file_attributes() & CLOUD_ATTRIBUTES != 0,
            settled: true,
        }
    }
}

const SECOND: i64 = 1_000_000_000;

/// File times move in ticks, and two writes within one tick look like one. A tick is at most
/// 16 ms, or two seconds on a file system that keeps no fractions.
fn is_settled(changed: i64) -> bool {
    let tick = if changed % SECOND == 0 { Duration::from_secs(2) } else { Duration::from_millis(20) };
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    now.as_nanos().abs_diff(changed.max(0) as u128) > tick.as_nanos()
}
