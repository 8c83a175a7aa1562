//! Notices when a mask of a running command no longer hides or protects its path.
//!
//! A mount is attached to a file, not to its name. When a program outside replaces the file, as editors and
//! git do, the new one is not masked.

use std::path::Path;
use std::time::SystemTime;

use crate::layout::Mask;

/// A file's inode number and creation time. The number alone is not enough, because it can be reused at once.
type Identity = (u64, Option<SystemTime>);

/// Masks, each with the file that it was put on.
#[derive(Debug, Default)]
pub(super) struct Masks(Vec<(Mask, Option<Identity>)>);

impl Masks {
    /// To be called before they are mounted, so that a file replaced meanwhile counts as unmasked.
    pub fn note(masks: &[Mask]) -> Self {
        Self(masks.iter().map(|mask| (mask.clone(), identity(&mask.path))).collect())
    }

    /// The masks whose path has had a new file since the last call.
    pub fn take_lost(&mut self) -> Vec<Mask> {
        let mut lost = Vec::new();
        for (mask, masked) in &mut self.0 {
            let now = identity(&mask.path);
            if std::mem::replace(masked, now) != now && now.is_some() {
                lost.push(mask.clone());
            }
        }
        lost
    }
}

fn identity(path: &Path) -> Option<Identity> {
    let file = path.symlink_metadata().ok()?;
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(&file);
    #[cfg(not(unix))]
    let number = 0;
    Some((number, file.created().ok()))
}
